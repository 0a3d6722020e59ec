"""The workbench's mutable state, with one owner for each concern."""
