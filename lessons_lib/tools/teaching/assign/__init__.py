"""From a roster and some exercises to an assignment's folder."""
