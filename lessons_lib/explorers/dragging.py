"""Controls that are places on an axis, and so can be dragged in the picture."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

import anywidget
import numpy as np
import traitlets
from matplotlib.axes import Axes

from .readouts import steps


@dataclass(frozen=True)
class Drag:
    """The slider called `control` follows a pointer `along` one axis of `ax`.

    `place` turns its value into a position on that axis, where the two differ. `across` is the
    stretch of the other axis in which it can be taken hold of, where that is not the whole of it.
    """

    control: str
    ax: Axes
    along: Literal["x", "y"] = "x"
    place: Callable[[Any], float] = float
    across: tuple[float, float] | None = None

    def geometry(self, values: Iterable[Any]) -> dict[str, Any]:
        """For handles.js, once the figure is laid out, with a place for each of `values`."""
        other: Literal["x", "y"] = "y" if self.along == "x" else "x"
        return {
            "control": self.control,
            "along": self.along,
            "places": self._shares(self.along, [self.place(value) for value in values]),
            "across": sorted(self._shares(other, self.across or self._limits(other))),
            "isMark": self.across is not None,
        }

    def _limits(self, axis: str) -> tuple[float, float]:
        return self.ax.get_xlim() if axis == "x" else self.ax.get_ylim()

    def _shares(self, axis: str, positions: Iterable[float]) -> list[float]:
        """Positions on an axis, as shares of the picture from its left or its top."""
        (left, _), (bottom, _) = self._limits("x"), self._limits("y")
        points = [(each, bottom) if axis == "x" else (left, each) for each in positions]
        x, y = (self.ax.transData.transform(points) / self.ax.figure.bbox.size).T
        return list(map(float, np.round(x if axis == "x" else 1 - y, 5)))


class Handles(anywidget.AnyWidget):
    """What lies over a notebook's picture, and moves its sliders.

    The page sends one move, and no other until `moves_made` has risen, so none wait in the kernel.
    """

    _esm = files(__package__).joinpath("handles.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("handles.css").read_text(encoding="utf-8")
    drags: Any = traitlets.List().tag(sync=True)
    shape: Any = traitlets.Float().tag(sync=True)
    positions: Any = traitlets.Dict().tag(sync=True)
    moves_made: Any = traitlets.Int(0).tag(sync=True)

    def __init__(self, drags: list[Drag], controls: Mapping[str, Any]) -> None:
        self._sliders = {drag.control: controls[drag.control] for drag in drags}
        self._values = {name: [*steps(each).values()] for name, each in self._sliders.items()}
        width, height = drags[0].ax.figure.bbox.size
        super().__init__(
            drags=[drag.geometry(self._values[drag.control]) for drag in drags],
            shape=width / height,
            positions=self._positions(),
        )
        for slider in self._sliders.values():
            slider.observe(lambda _: self.set_trait("positions", self._positions()), "value")
        self.on_msg(self._move)

    def _positions(self) -> dict[str, int]:
        """The nearest, since code can set a slider between its steps."""
        return {
            name: int(np.abs(np.subtract(self._values[name], slider.value)).argmin())
            for name, slider in self._sliders.items()
        }

    def _move(self, _: object, message: dict[str, Any], buffers: object) -> None:
        name = message["control"]
        with self.hold_sync(), self._sliders[name].hold_sync():  # so the picture is sent first
            self.moves_made += 1
            self._sliders[name].value = self._values[name][message["position"]]
