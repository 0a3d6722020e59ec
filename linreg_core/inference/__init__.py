"""Standard errors, tests, intervals, predictions, diagnostics and resampling."""
