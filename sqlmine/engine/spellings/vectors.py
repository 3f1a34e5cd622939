class VectorSpellings:
    """What distances and similarities need."""
