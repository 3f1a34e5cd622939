"""The functions that engines spell differently, a module per topic, each with its spellings side by side."""
