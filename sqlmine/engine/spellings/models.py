class ModelSpellings:
    """What training and scoring models need."""
