"""Result tables, and the ways they leave the engine."""
