"""Find a setting that does each task, among the frames that have been drawn."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ....exercises import catalogue
from ..drawing.frames import Outline

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def frames_in(folder: Path) -> Iterator[tuple[list[int], dict[str, Any]]]:
    """Each of an explorer's settings, as its controls' positions, with its frame."""
    for block in sorted(folder.glob("wide-*.bin")):
        for key, frame in json.loads(gzip.decompress(block.read_bytes()))["frames"].items():
            yield [int(position) for position in key.split("-")], frame


def settings_for_tasks(name: str, outline: Outline, folder: Path) -> dict[str, dict[str, int]]:
    """By slug. Each moves the fewest controls, and shows what the explanation quotes if it can."""
    if any(axis.kind == "text" for axis in outline.axes):
        return {}  # it is a game, and what to type is up to the room
    quoted = {task.slug: _numbers_in(task.shows) for task in catalogue.tasks_for(name)}
    ranked: dict[str, list[tuple[int, int, float, list[int]]]] = {}
    for setting, frame in frames_in(folder):
        if not frame["tasks"]:
            continue
        moved = [
            (axis, at) for axis, at in zip(outline.axes, setting, strict=True) if at != axis.start
        ]
        distance = sum(abs(at - axis.start) / len(axis.labels) for axis, at in moved)
        words = [axis.labels[at] for axis, at in moved] + [value for _, value in frame["numbers"]]
        shown = _numbers_in(" ".join(words))
        for slug in frame["tasks"]:
            rank = len(moved), -len(shown & quoted[slug]), distance
            ranked.setdefault(slug, []).append((*rank, setting))
    names = [axis.name for axis in outline.axes]
    return {slug: dict(zip(names, min(each)[-1], strict=True)) for slug, each in ranked.items()}


def _numbers_in(words: str) -> set[float]:
    return set(map(float, _NUMBER.findall(words.replace(",", ""))))
