"""A candidate line and its errors, and lines and points that users type."""
