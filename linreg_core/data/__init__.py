"""Tables of data, and how files become them."""
