"""Spaced review: which problems are due, and the panel that gives them one at a time."""
