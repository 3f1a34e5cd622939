class StreamSpellings:
    """What counting over time needs."""
