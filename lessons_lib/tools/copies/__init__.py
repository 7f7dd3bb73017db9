"""The learner's copy of the course: making it, updating it, and moving work in and out."""
