"""Clusters of rows, of sparse vectors and of documents."""
