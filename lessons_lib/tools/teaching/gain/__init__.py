"""What a class gained between the tests `before` and `after`."""
