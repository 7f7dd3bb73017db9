"""Every setting at which an explorer is drawn ahead of time, in blocks that are fetched whole."""

import itertools
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from ....display import guest_lists
from ....explorers.readouts import shown, steps
from ....explorers.runner import Explorer
from ...sources import CourseError

Setting = tuple[int, ...]  # the position of each control

_FEW_SCORES = (0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 1)
_THRESHOLDS = tuple(n / 100 for n in range(101) if n % 5 == 0 or 60 < n < 70)
# The steps that are kept where there would be too many. test_tasks.py does each of the
# lesson's tasks with them.
COARSER: dict[str, dict[str, tuple[float, ...]]] = {
    "one_threshold": {
        "separation": (0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4),
        "prevalence": (0.01, 0.02, 0.05, 0.2, 0.5, 0.9),
    },
    "pair_grid": dict.fromkeys("abc", _FEW_SCORES),
    "two_districts": {
        "north": _THRESHOLDS,
        "south": _THRESHOLDS,
        "prevalence": (0.1, 0.2, 0.3, 0.4, 0.5),
    },
}
# For an explorer with a text box: the module with its `texts`, `place_of` and `numbers`.
TYPED = {"names_game": guest_lists}

_MOST_SETTINGS = 12_000
_MOST_IN_A_BLOCK = 120  # a phone waits for a whole block before it shows one frame


@dataclass(frozen=True)
class Axis:
    """A control. `kind` is "slider", "choice" or "text", and a text's one label is its hint."""

    name: str
    title: str
    kind: str
    labels: list[str]
    values: list[Any]
    start: int


class Grid:
    """`edges` is the length of a block along each axis, so that every slider crosses few blocks."""

    def __init__(self, name: str, explorer: Explorer) -> None:
        self.name, self._knock_on = name, explorer.knock_on
        kept = COARSER.get(name, {})
        self.axes = [_axis(key, each, kept.get(key)) for key, each in explorer.inputs.items()]
        self.start = tuple(axis.start for axis in self.axes)
        if (count := math.prod(len(axis.values) for axis in self.axes)) > _MOST_SETTINGS:
            raise CourseError(
                f"The explorer {name} has {count:,} settings, and the site takes up to "
                f"{_MOST_SETTINGS:,}. Give it fewer steps in COARSER, in site/drawing/grids.py."
            )
        settings = [each for setting in self._reachable() for each in self._with_texts(setting)]
        self.sizes = [max(positions) + 1 for positions in zip(*settings, strict=True)]
        self.edges = _edges(self.sizes)
        self.blocks: dict[Setting, list[Setting]] = defaultdict(list)
        for setting in sorted(settings):
            block = tuple(at // edge for at, edge in zip(setting, self.edges, strict=True))
            self.blocks[block].append(setting)

    def values_at(self, setting: Setting) -> dict[str, Any]:
        placed = list(zip(self.axes, setting, strict=True))
        values = {axis.name: axis.values[at] for axis, at in placed if axis.kind != "text"}
        return values | {
            axis.name: _texts(self.name, **values)[at] for axis, at in placed if axis.kind == "text"
        }

    def positions_of(self, values: dict[str, Any]) -> dict[str, int | str]:
        """As the page's controls hold them: a position, or for a text box its text."""
        axes = {axis.name: axis for axis in self.axes}
        return {
            name: value if axes[name].kind == "text" else axes[name].values.index(value)
            for name, value in values.items()
        }

    def knock_ons(self, setting: Setting) -> dict[tuple[str, int], dict[str, int | str]]:
        """For each move from here that moves other controls too, where they go."""
        if self._knock_on is None:
            return {}
        before = self.values_at(setting)
        return {
            (axis.name, position): self.positions_of(others)
            for axis, at in zip(self.axes, setting, strict=True)
            for position, value in enumerate(axis.values)
            if position != at and (others := self._knock_on(before, axis.name, value))
        }

    def _reachable(self) -> set[Setting]:
        if self._knock_on is None:
            return set(itertools.product(*(range(len(axis.values)) for axis in self.axes)))
        found, waiting = {self.start}, [self.start]
        while waiting:
            for after in set(self._one_move_from(waiting.pop())) - found:
                found.add(after)
                waiting.append(after)
        return found

    def _one_move_from(self, setting: Setting) -> list[Setting]:
        knock_ons = self.knock_ons(setting)
        moves = [(axis.name, at) for axis in self.axes for at in range(len(axis.values))]
        changes = [{name: at} | knock_ons.get((name, at), {}) for name, at in moves]
        return [
            tuple(
                0 if axis.kind == "text" else int(change.get(axis.name, at))
                for axis, at in zip(self.axes, setting, strict=True)
            )
            for change in changes
        ]

    def _with_texts(self, setting: Setting) -> list[Setting]:
        for place, axis in enumerate(self.axes):
            if axis.kind == "text":
                others = self.values_at(setting)
                del others[axis.name]
                count = len(_texts(self.name, **others))
                return [(*setting[:place], at, *setting[place + 1 :]) for at in range(count)]
        return [setting]


@cache  # there can be a thousand, and every frame needs one of them
def _texts(explorer: str, /, **others: Any) -> list[str]:
    return list(TYPED[explorer].texts(**others))


def _axis(name: str, control: Any, kept: tuple[float, ...] | None) -> Axis:
    if hasattr(control, "readout"):
        kind = "slider"
        options = {k: v for k, v in steps(control).items() if kept is None or v in kept}
    elif hasattr(control, "options"):
        kind = "choice"
        options = dict(o if isinstance(o, tuple) else (o, o) for o in control.options)
    else:
        return Axis(name, control.description, "text", [control.placeholder], [""], 0)
    start = list(options).index(shown(control))
    return Axis(name, control.description, kind, list(options), list(options.values()), start)


def _edges(sizes: list[int]) -> list[int]:
    """Cut whichever axis has the longest blocks, until they are small enough.

    >>> _edges([14]), _edges([101, 9, 6]), _edges([100, 100])
    ([14], [5, 5, 3], [10, 12])
    """
    cuts = [1] * len(sizes)
    while True:
        edges = [math.ceil(size / cut) for size, cut in zip(sizes, cuts, strict=True)]
        if math.prod(edges) <= _MOST_IN_A_BLOCK:
            return edges
        cuts[edges.index(max(edges))] += 1
