"""From a formula and a dataset to a fit, and everything that follows from it."""
