"""`linreg teach`."""
