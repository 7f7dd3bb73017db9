"""Draw an explorer's frames into files. Each function here runs in a process of its own.

docs/formats.md describes a block's file.
"""

import base64
import contextlib
import gzip
import json
import re
import signal
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from markupsafe import Markup

from ....display import tasks
from ....exercises.tasks import slugs_done_at
from ....explorers.runner import Explorer, Numbers
from ....paths import NOTEBOOKS
from ....plots.canvas import narrow
from .grids import COARSER, TYPED, Axis, Grid, Setting

# In pixels. The room is what is left by the browser's bars and ours, the numbers and a task.
_PHONE_PICTURE_WIDTH, _PHONE_ROW, _PHONE_ROOM = 362, 68, 420

LAYOUTS: dict[str, Callable[[], contextlib.AbstractContextManager[None]]] = {
    "wide": contextlib.nullcontext,
    "narrow": narrow,
}
_POSITIONS = re.compile(r' (?:d|x|y)="[^"]*"')
_BEYOND_HUNDREDTHS = re.compile(r"(?<=\.\d\d)\d+")


@dataclass(frozen=True)
class Recipe:
    """`statements` are those from earlier cells that the cell's `expression` relies on."""

    name: str
    statements: tuple[str, ...]
    expression: str


@dataclass(frozen=True)
class Outline:
    """What a page needs to know of an explorer. `script` is for explorer.js."""

    description: str
    axes: list[Axis]
    presets: dict[str, dict[str, int | str]]
    numbers: Numbers
    tasks: Markup
    task_sentences: list[str]
    sizes: dict[str, tuple[int, int]]  # of the picture, by layout
    is_coarser: bool
    script: dict[str, Any]
    blocks_left: list[Setting]

    @property
    def is_tall(self) -> bool:
        """Whether a phone has no room for a task under the picture and its controls."""
        width, height = self.sizes["narrow"]
        rows = len(self.axes) + bool(self.presets)
        return _PHONE_PICTURE_WIDTH * height / width + _PHONE_ROW * rows > _PHONE_ROOM


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command itself deals with Ctrl-C
    matplotlib.rcParams["svg.hashsalt"] = "frames"  # or no two frames would share a name


def outline(recipe: Recipe, folder: Path) -> Outline:
    """Also writes the backgrounds and the start's block, since some explorers are slow to make."""
    explorer, grid = made(recipe, "wide")
    (folder / recipe.name).mkdir(parents=True)
    sizes, pictures = {}, {}
    values = {axis.name: axis.values for axis in grid.axes}
    for layout in LAYOUTS:
        own, _ = made(recipe, layout)
        (folder / recipe.name / f"{layout}.svg").write_bytes(base64.b64decode(own.background))
        width, height = (round(inches * 100) for inches in own.figure.get_size_inches())
        sizes[layout] = width, height
        pictures[layout] = {
            "viewBox": "0 0 {:g} {:g}".format(*own.figure.bbox.size),
            "drags": [drag.geometry(values[drag.control]) for drag in own.drags],
        }
    first = next(block for block, settings in grid.blocks.items() if grid.start in settings)
    write_block(recipe, first, folder)
    script = {
        "sizes": grid.sizes,
        "edges": grid.edges,
        "hasKnockOns": explorer.knock_on is not None,
        "pictures": pictures,
    }
    if recipe.name in TYPED:
        module = TYPED[recipe.name].__name__
        script["typed"] = {"explorer": recipe.name, "module": module, "values": values}
    return Outline(
        explorer.description,
        grid.axes,
        {label: grid.positions_of(dict(values)) for label, values in explorer.presets.items()},
        explorer.numbers,
        tasks.as_html(explorer.tasks),
        [task.plain_sentence for task in explorer.tasks],
        sizes,
        recipe.name in COARSER,
        script,
        [block for block in grid.blocks if block != first],
    )


def write_block(recipe: Recipe, block: Setting, folder: Path) -> None:
    for layout, laid_out in LAYOUTS.items():
        with laid_out():
            packed = _packed(*made(recipe, layout), block)
        # Some hosts unpack a file that ends in .gz, and some do not.
        (folder / recipe.name / f"{layout}-{key(block)}.bin").write_bytes(packed)


def _packed(explorer: Explorer, grid: Grid, block: Setting) -> bytes:
    packer, frames = _Packer(), {}
    for setting in grid.blocks[block]:
        values = grid.values_at(setting)
        svg, numbers = explorer.drawn_at(**values)
        frames[key(setting)] = {
            "layers": [packer.place_of(layer) for layer in layers_in(svg)],
            "numbers": list(numbers.items()),
            "tasks": slugs_done_at(explorer.tasks, values, numbers),
            "knockOns": {key(move): others for move, others in grid.knock_ons(setting).items()},
        }
    content = {"tags": list(packer.tags), "layers": packer.runs, "frames": frames}
    return gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)


@cache
def made(recipe: Recipe, layout: str = "wide") -> tuple[Explorer, Grid]:
    names: dict[str, Any] = {}
    with LAYOUTS[layout](), contextlib.chdir(NOTEBOOKS):  # where data/ is
        exec("\n".join(recipe.statements), names)
        explorer: Explorer = eval(recipe.expression, names)
    return explorer, Grid(recipe.name, explorer)


def key(parts: Iterable[object]) -> str:
    return "-".join(map(str, parts))


def layers_in(svg: str) -> list[str]:
    """The children of its root, so that a page need replace only those that change."""
    body = svg.partition("</metadata>\n")[2].rpartition("</svg>")[0]
    # A group's name counts the groups before it, so it would make like layers differ.
    return re.split(r"^(?= <[^/])", re.sub(r'<g id="[^"]*"', "<g", body), flags=re.MULTILINE)[1:]


def shortened(svg: str) -> str:
    """Positions to a hundredth of a point. Finer digits cannot be seen, and do not compress.

    >>> shortened('<use x="1.234567" transform="scale(0.015625)"/>')
    '<use x="1.23" transform="scale(0.015625)"/>'
    """
    return _POSITIONS.sub(lambda found: _BEYOND_HUNDREDTHS.sub("", found[0]), svg)


class _Packer:
    """Keeps each layer once, as runs from a list that has each tag once.

    gzip alone looks back only 32 kB, which is less than one frame of 1,000 dots. Those are one
    path, so each stroke of a path counts as a tag.
    """

    def __init__(self) -> None:
        self.tags: dict[str, int] = {}
        self.runs: list[list[int]] = []
        self._places: dict[str, int] = {}

    def place_of(self, layer: str) -> int:
        if layer not in self._places:
            self._places[layer] = len(self.runs)
            self.runs.append(self._runs_of(shortened(layer)))
        return self._places[layer]

    def _runs_of(self, layer: str) -> list[int]:
        """A start and a length, for each run."""
        runs: list[int] = []
        for tag in re.split(r"^(?= +<|M )", layer, flags=re.MULTILINE)[1:]:
            place = self.tags.setdefault(tag, len(self.tags))
            if runs and runs[-2] + runs[-1] == place:
                runs[-1] += 1
            else:
                runs += [place, 1]
        return runs
