"""A module per command, holding the function of the same name."""
