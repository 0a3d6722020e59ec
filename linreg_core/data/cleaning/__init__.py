"""Finds the table, its totals, and its numbers and dates, by the same rules for every format."""
