"""The class's database, and what is read from it."""
