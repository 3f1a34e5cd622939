class TextSpellings:
    """Words, patterns and parsing."""
