"""What runs in a visitor's Python, to judge an answer."""
