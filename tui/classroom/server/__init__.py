"""Seats, and the ways into them."""
