"""What the site takes from npm and PyPI, and the library that it packs for a browser."""
