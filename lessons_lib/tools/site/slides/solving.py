"""Find a setting that does each task, among the frames that have been drawn, and picture it."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....exercises import catalogue
from ...files import write_text
from ..drawing.frames import Outline, key

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'viewBox="{}">{}</svg>'
)


@dataclass(frozen=True)
class Still:
    """An explorer at one setting, for paper and wherever else it cannot move.

    `file` is in the explorer's folder, and is drawn over its background.
    """

    file: str
    positions: dict[str, int]
    settings: dict[str, str]
    numbers: dict[str, str]


def frames_in(folder: Path) -> Iterator[tuple[list[int], dict[str, Any]]]:
    """Each of an explorer's settings, as its controls' positions, with its frame."""
    for block in sorted(folder.glob("wide-*.bin")):
        for name, frame in _read(block)["frames"].items():
            yield [int(position) for position in name.split("-")], frame


def stills_of(name: str, outline: Outline, folder: Path) -> dict[str, Still]:
    """By the slug of the task that each does, and under "" the first setting."""
    settings = {"": [axis.start for axis in outline.axes]} | _solved(name, outline, folder)
    return {slug: _still(setting, outline, folder) for slug, setting in settings.items()}


def _solved(name: str, outline: Outline, folder: Path) -> dict[str, list[int]]:
    """Each moves the fewest controls, and shows what the explanation quotes if it can."""
    quoted = {task.slug: _numbers_in(task.shows) for task in catalogue.tasks_for(name)}
    ranked: dict[str, list[tuple[int, int, float, list[int]]]] = {}
    for setting, frame in frames_in(folder):
        if not frame["tasks"]:
            continue
        placed = zip(outline.axes, setting, strict=True)
        moved = [(axis, at) for axis, at in placed if at != axis.start and axis.kind != "text"]
        distance = sum(abs(at - axis.start) / len(axis.labels) for axis, at in moved)
        words = [axis.labels[at] for axis, at in moved] + [value for _, value in frame["numbers"]]
        shown = _numbers_in(" ".join(words))
        for slug in frame["tasks"]:
            rank = len(moved), -len(shown & quoted[slug]), distance
            ranked.setdefault(slug, []).append((*rank, setting))
    return {slug: min(each)[-1] for slug, each in ranked.items()}


def _still(setting: list[int], outline: Outline, folder: Path) -> Still:
    block = [at // edge for at, edge in zip(setting, outline.script["edges"], strict=True)]
    content = _read(folder / f"wide-{key(block)}.bin")
    frame, file = content["frames"][key(setting)], f"still-{key(setting)}.svg"
    runs = [number for layer in frame["layers"] for number in content["layers"][layer]]
    tags = [
        tag
        for start, length in zip(runs[::2], runs[1::2], strict=True)
        for tag in content["tags"][start : start + length]
    ]
    view_box = outline.script["pictures"]["wide"]["viewBox"]
    write_text(_SVG.format(view_box, "".join(tags)), folder / file)
    placed = [pair for pair in zip(outline.axes, setting, strict=True) if pair[0].kind != "text"]
    return Still(
        file,
        # With a text box it is a game, and what to type is up to the room.
        {} if "typed" in outline.script else {axis.name: at for axis, at in placed},
        {axis.title: axis.labels[at] for axis, at in placed},
        dict(frame["numbers"]),
    )


def _read(block: Path) -> Any:
    return json.loads(gzip.decompress(block.read_bytes()))


def _numbers_in(words: str) -> set[float]:
    return set(map(float, _NUMBER.findall(words.replace(",", ""))))
