"""From a file, table or query to a checked relation."""
