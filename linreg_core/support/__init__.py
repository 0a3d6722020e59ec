"""General utilities with no statistics in them."""
