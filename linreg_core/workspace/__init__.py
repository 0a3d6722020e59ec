"""The state of a sitting at the workbench, and the edits to it."""
