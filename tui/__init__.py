"""The terminal app, the command line and the classroom."""
