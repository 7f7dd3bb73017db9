"""The pages: each notebook is given HTML in place of its widgets, and Sphinx writes it."""
