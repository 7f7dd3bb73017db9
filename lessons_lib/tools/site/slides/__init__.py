"""A deck of slides for each lesson, made from its notebook. docs/teaching.md describes them."""
