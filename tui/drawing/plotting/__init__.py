"""Plots: their geometry, the static layer that plotext draws, and the overlay that is redrawn in each frame."""
