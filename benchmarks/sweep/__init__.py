"""The tables and the commands that benchmarks/topics/sweep.py times."""
