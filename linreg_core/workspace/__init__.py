"""The workbench's state, its edits and its undo history."""
