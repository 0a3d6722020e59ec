"""The one closed grammar behind formulas, filters, typed lines and the answers of lessons."""
