"""Data reduced to the size of a screen."""
