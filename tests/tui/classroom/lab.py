"""A lesson of two steps."""

LESSON = """version = 1
title = "Lab"
data.sample = "mtcars"
[[step]]
text = "Say why."
goal.sentence = true
[[step]]
text = "Fit it."
goal.sse_within = 0.01
"""
