"""Set and mark a project: from a teacher's table to its notebook, key and marks."""
