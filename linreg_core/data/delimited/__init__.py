"""Splits delimited and space-aligned text into cells."""
