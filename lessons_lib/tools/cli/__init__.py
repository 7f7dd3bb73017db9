"""The `lessons` command."""

from .arguments import parser
from .running import main

__all__ = ["main", "parser"]
