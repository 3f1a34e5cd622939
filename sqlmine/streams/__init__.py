"""Frequent items and itemsets of an endless feed, in fixed memory."""
