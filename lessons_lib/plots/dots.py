"""Draw cases as dots: circles for positives, squares for negatives."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike

from ..style import Mark

_OUTLINES: dict[str, Any] = {
    "o": Path.circle(radius=0.54),
    "s": Path(0.9 * (np.asarray(Path.unit_rectangle().vertices) - 0.5), closed=True),
}


class Dots(Artist):
    """A crowd of equal marks, `size` points across, drawn as one path: markers are far slower."""

    def __init__(self, ax: Axes, mark: Mark, size: float = 7) -> None:
        super().__init__()
        self.mark, self.size = mark, size
        self.points = np.empty((0, 2))
        self.set_zorder(3)
        self.set_in_layout(False)
        ax.add_artist(self)

    def move_to(self, x: ArrayLike, y: ArrayLike) -> None:
        self.points = np.column_stack(np.broadcast_arrays(x, y))

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible() or not len(self.points):
            return
        outline = _OUTLINES[self.mark.shape]
        scale = renderer.points_to_pixels(self.size)
        centres = self.get_transform().transform(self.points)
        corners = (centres[:, np.newaxis] + outline.vertices * scale).reshape(-1, 2)
        # Rounding makes the SVG of a thousand dots a third shorter.
        crowd = Path(corners.round(1), np.tile(outline.codes, len(centres)))
        pen = renderer.new_gc()
        pen.set_foreground(self.mark.colour)
        pen.set_linewidth(self.size * (0.2 if self.mark.shape == "o" else 0.11))
        pen.set_snap(False)
        fill = to_rgba(self.mark.colour if self.mark.filled else "white")
        renderer.draw_path(pen, crowd, IdentityTransform(), fill)
        pen.restore()


def legend(ax: Axes, marks: Iterable[tuple[Mark, str]], **placement: Any) -> Legend:
    """A key to the marks. `placement` goes to `Axes.legend`."""
    handles = [
        Line2D(
            [],
            [],
            linestyle="",
            marker=mark.shape,
            color=mark.colour,
            markerfacecolor=mark.colour if mark.filled else "white",
            markeredgewidth=1.3,
            label=label,
        )
        for mark, label in marks
    ]
    spacing: dict[str, Any] = {"fontsize": 9.5, "handletextpad": 0.1, "columnspacing": 1.2}
    return ax.legend(handles=handles, frameon=False, **spacing | placement)
