"""Guided labs: their format, their goals, and a learner’s way through one."""
