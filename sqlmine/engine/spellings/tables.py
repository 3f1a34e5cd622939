class TableSpellings:
    """What reading and profiling tables need."""
