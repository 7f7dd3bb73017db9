"""Draw many straight strokes of one look."""

import numpy as np
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike


def set_segments(line: Line2D, x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike) -> None:
    """A stroke from each (x0, y0) to its (x1, y1). A gap after each lets one line draw them all."""
    ends = np.column_stack(np.broadcast_arrays(x0, y0, x1, y1, np.nan, np.nan))
    line.set_data(*ends.reshape(-1, 2).T)
