"""Runs a scene in Textual, on a terminal or headless."""
