"""An exam to print, and its key."""
