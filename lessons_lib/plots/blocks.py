"""Draw many rectangles of one colour."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike


class Blocks(PathPatch):
    """Rectangles drawn as one path: a patch for each is far slower. `look` goes to the patch."""

    def __init__(self, ax: Axes, colour: Any, **look: Any) -> None:
        super().__init__(Path(np.empty((0, 2))), facecolor=colour, **{"linewidth": 0} | look)
        self.edges = np.empty((0, 4))
        self.set_in_layout(False)
        ax.add_artist(self)

    def move_to(self, left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
        self.edges = np.column_stack(np.broadcast_arrays(left, right, low, high))
        corners = self.edges[:, [0, 2, 1, 2, 1, 3, 0, 3, 0, 2]].reshape(-1, 2)
        codes = np.array([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY])
        self.set_path(Path(corners, np.tile(codes, len(self.edges))))
