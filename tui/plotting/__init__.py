"""Plots: their geometry, the still layer that plotext draws, and the strokes that move over it."""
