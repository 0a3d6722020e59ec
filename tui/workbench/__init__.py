"""The main scene."""
