"""Guided lessons: their format, their goals, and a learner's progress."""
