"""The cells of a lesson in a copy: which is which, and how two versions are put together."""
