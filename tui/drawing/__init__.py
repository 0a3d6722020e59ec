"""A grid of cells to draw on, its colours, and how it reaches the terminal."""
