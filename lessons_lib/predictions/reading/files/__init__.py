"""From one source, or two, to one table."""
