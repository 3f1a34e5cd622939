"""Recommendations from ratings or purchases."""
