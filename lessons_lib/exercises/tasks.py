"""Something to find with an explorer. A lesson's tasks are in its file of answers."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from .text import without_comments


@dataclass(frozen=True)
class Task:
    """`explorer` is the name of its function. The three texts are Markdown.

    `test` is given a setting, which has each control's value as an attribute, and in `numbers` the
    text that is shown beside the picture, by label. `nudge` helps without telling. `shows` is the
    explanation, which opens when the task is done.

    >>> task = Task("bus-on-time", "one_late_bus", "Make Sunday's bus punctual.",
    ...             lambda s: s.sunday == 0, "Its bar must vanish.", "It adds nothing to MAE.")
    >>> task.is_done_at({"sunday": 0}, {}), task.is_done_at({"sunday": 9}, {})
    (True, False)
    """

    slug: str
    explorer: str
    sentence: str
    test: Callable[[Any], object]
    nudge: str
    shows: str

    @property
    def plain_sentence(self) -> str:
        """For a picture's caption, which cannot show Markdown."""
        return re.sub(r"[*`$]", "", without_comments(self.sentence))

    def is_done_at(self, values: Mapping[str, Any], numbers: Mapping[str, str]) -> bool:
        # A slider's arithmetic can give 0.30000000000000004 for 0.3.
        exact = {k: round(v, 9) if isinstance(v, float) else v for k, v in values.items()}
        return bool(self.test(SimpleNamespace(**exact, numbers=numbers)))


def slugs_done_at(
    tasks: Iterable[Task], values: Mapping[str, Any], numbers: Mapping[str, str]
) -> list[str]:
    return [task.slug for task in tasks if task.is_done_at(values, numbers)]
