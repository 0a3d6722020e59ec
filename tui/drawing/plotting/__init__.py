"""Plots: their geometry, the still layer that plotext draws, and the overlay that move over it."""
