"""Inputs that functions are tried on: small ones in `drawn`, and larger ones in `wide`."""
