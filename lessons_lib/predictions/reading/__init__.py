"""From a table to cases."""
