"""A quiz to import into Moodle or Canvas."""
