"""The web edition. docs/web.md describes it, and `building.build` writes it."""
