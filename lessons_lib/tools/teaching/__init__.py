"""For teachers: hand out homework, grade it, and see what to reteach. See docs/teaching.md."""
