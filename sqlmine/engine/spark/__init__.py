"""Spark 4, classic or through Spark Connect."""
