"""Controls that are places on an axis, and so can be dragged in the picture."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from matplotlib.axes import Axes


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
