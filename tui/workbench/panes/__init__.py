"""Panes: each draws one thing on the part of the canvas that it is given."""
