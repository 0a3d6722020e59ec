"""Dialogs: each is a plain value, and one Textual screen shows them all."""
