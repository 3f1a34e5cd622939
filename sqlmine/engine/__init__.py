"""Connections, dialects, rendering, scratch tables and the SQL log."""
