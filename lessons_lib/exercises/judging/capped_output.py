"""A loop can print faster than a browser can draw, so what an answer prints is cut short."""

import math
from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class CappedOutput:
    """Stands in for `stream`, until the `characters` or the `lines` that are left run out."""

    stream: Any
    characters: float
    lines: float = math.inf

    def write(self, text: str) -> int:
        if self._has_room():
            shown = text[: int(min(len(text), self.characters))]
            self.characters -= len(text)
            self.lines -= text.count("\n")
            self.stream.write(text if self._has_room() else f"{shown}\n(No more is shown.)\n")
        return len(text)

    def _has_room(self) -> bool:
        return self.characters >= 0 and self.lines >= 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)
