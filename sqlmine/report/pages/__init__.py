"""What the page of each kind of result shows."""
