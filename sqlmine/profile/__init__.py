"""Finding dirty data, with a few aggregate queries."""
