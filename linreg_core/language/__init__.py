"""The expression grammar of formulas, filters, typed lines and lesson answers. Nothing in it reaches eval."""
