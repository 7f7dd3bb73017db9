"""For authors: complete a lesson, and keep what is made from the lessons up to date."""
