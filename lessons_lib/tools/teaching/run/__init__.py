"""Run what was handed in, one confined notebook at a time, and mark it."""
