"""Call someone's evaluation many times: quietly, repeatably, and with a line of progress."""

import contextlib
import io
import math
import random
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any, Self

import numpy as np

from .inputs import CannotAuditError, Scale

GAVE_NOTHING = "The function gave back nothing. It must `return` its figure."
_SECONDS_BEFORE_PROGRESS = 1.0


class Runner:
    def __init__(self, evaluate: Callable[[Any], float], scale: Scale, seed: int) -> None:
        if not callable(evaluate):
            raise CannotAuditError("Pass the function itself, with no brackets after its name.")
        self.scale, self._evaluate, self._seed = scale, evaluate, seed
        self._runs: Counter[str] = Counter()
        self._last_trouble = ""

    def __enter__(self) -> Self:
        self._started, self._show = time.monotonic(), _progress_line()
        return self

    def __exit__(self, *_: object) -> None:
        self._show("")

    def on_real(self, table: Any) -> float:
        """Here the function's own errors, warnings and printing come through."""
        return real_figure(self._seeded(table.copy()), self.scale)

    def on(self, name: str, table: Any) -> float | None:
        """None if this table gave no figure."""
        self._runs[name] += 1
        if time.monotonic() - self._started > _SECONDS_BEFORE_PROGRESS:
            self._show(f"Placebo tests. {name}: run {self._runs[name]}.")
        try:
            with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
                warnings.simplefilter("ignore")
                figure = float(self._seeded(table))
        except MemoryError:
            raise
        except Exception as error:
            self._last_trouble = f"it raised {type(error).__name__}: {error}"
            return None
        if not math.isfinite(figure):
            self._last_trouble = f"it returned {figure}"
            return None
        return figure

    def gave_no_figure(self, name: str) -> CannotAuditError:
        return CannotAuditError(
            f'The function runs on the real table, but seldom on the placebo "{name}". Its test '
            "sets may be too small to hold both classes, or it may rely on the real labels. "
            f"Last time, {self._last_trouble}"
        )

    def _seeded(self, table: Any) -> Any:
        with _global_seed(self._seed):
            return self._evaluate(table)


def real_figure(value: Any, scale: Scale) -> float:
    """What an evaluation returned for the real table, if it could be that kind of figure."""
    if value is None:
        raise CannotAuditError(GAVE_NOTHING)
    if isinstance(value, bool) or not isinstance(value, Real):
        raise CannotAuditError(
            f"The function must return one number, and returned a {type(value).__name__}. If you "
            "have a figure for each fold, return their mean."
        )
    if not math.isfinite(figure := float(value)):
        raise CannotAuditError(
            f"The function returned {figure} for the real table. Look for a test set that is "
            "empty or has only one class, or a fold whose model could not be fitted."
        )
    if scale.skill(figure) > 1 + 1e-9 or (scale.is_auc and figure < 0):
        rule = "lies from 0 to 1" if scale.is_auc else f"cannot be better than {scale.perfect:g}"
        negated = " scikit-learn's `neg_` scores need a minus in front." * (
            figure < scale.perfect == 0
        )
        raise CannotAuditError(f"The function returned {figure:g}, but its figure {rule}.{negated}")
    return figure


@contextlib.contextmanager
def _global_seed(seed: int) -> Iterator[None]:
    """scikit-learn and pandas draw from numpy's global generator when they are given no seed."""
    pythons, numpys = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)  # noqa: NPY002


def _progress_line() -> Callable[[str], object]:
    """A function that rewrites one line, in a notebook or a terminal."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if hasattr(get_ipython(), "kernel"):
        line = display({"text/plain": ""}, raw=True, display_id=True)
        return lambda words: line.update({"text/plain": words}, raw=True)
    if sys.stderr.isatty():
        return lambda words: print(f"\r{words:79}\r", end="", file=sys.stderr, flush=True)
    return lambda words: None
