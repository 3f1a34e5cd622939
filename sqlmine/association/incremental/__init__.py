"""Keep counts between runs, so that a night's cost follows its new data."""
