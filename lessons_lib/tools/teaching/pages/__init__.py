"""Pages of marks, for the teacher and for each student."""
