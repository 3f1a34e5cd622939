"""Using a model of any kind: reading its file, showing it, and scoring rows with it."""
