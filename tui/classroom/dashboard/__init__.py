"""The instructor's dashboard, `linreg teach`."""
