"""The `lessons` command, and all that only it uses. No lesson imports any of this.

nbformat can take seconds to import, so what a kernel or every command needs imports it late.
"""
