"""The marks so far, and the files that carry them."""
