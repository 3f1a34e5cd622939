"""Job files: several commands whose results are published together."""
