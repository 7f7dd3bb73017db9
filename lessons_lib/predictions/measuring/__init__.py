"""From cases to numbers."""
