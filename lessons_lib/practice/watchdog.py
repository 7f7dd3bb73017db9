"""Stop a learner's code that would never end, and say where it was.

A thread does the watching, since Windows has no alarm signal and tracing would slow right answers.
"""

import ctypes
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, ClassVar, NamedTuple

import psutil
from IPython.core.getipython import get_ipython
from IPython.display import clear_output

from ..exercises import Item, Result, TableExercise
from ..exercises.judging import timeout_verdict
from ..exercises.judging.capped_output import CappedOutput
from ..exercises.judging.timeout_verdict import Stopped


class Limits(NamedTuple):
    seconds: float
    cpu_seconds: float  # it must have had these too, so a busy machine stops no right answer
    added_bytes: int


FOR_A_FORMULA = Limits(seconds=3.5, cpu_seconds=1.5, added_bytes=400_000_000)
FOR_A_TABLE = Limits(seconds=180, cpu_seconds=120, added_bytes=700_000_000)  # Binder has 1 GB
# Each with its package, since a learner may give a function of their own the same name.
_WAITS = {
    ("importlib", "_find_and_load"),
    ("ipykernel", "_input_request"),
    ("pydevd", "do_wait_suspend"),
    ("pdb", "interaction"),
    ("lessons_lib", "_quietly"),
}
_IF_ONLY_SLOW = "If the work is only slow, give it a cell of its own, with no `check`."


class Watchdog:
    """Raises `Stopped` in the thread that made it, while a frame that `is_watched` is running."""

    _running: ClassVar[list["Watchdog"]] = []

    def __init__(self, is_watched: Callable[[FrameType], bool], item: Item | None) -> None:
        self.ran_out_of_memory = False
        self._fits_models = isinstance(item, TableExercise)
        self._is_watched, self._thread = is_watched, threading.get_ident()
        self._over = threading.Event()
        self._running.append(self)
        self._output = sys.stdout = CappedOutput(sys.stdout, characters=2_000_000, lines=2000)
        threading.Thread(target=self._watch, daemon=True).start()

    def close(self) -> None:
        self._over.set()
        self._running.remove(self)
        self._output.characters = self._output.lines = math.inf  # for whatever has kept hold of it
        if sys.stdout is self._output:
            sys.stdout = self._output.stream

    def clean_up(self, stop: Stopped, names: dict[str, Any]) -> Result:
        """Drop what the stopped code left, and give the verdict. `names` are its globals."""
        if get_ipython():
            clear_output(wait=True)  # the loop may have printed thousands of lines
        return timeout_verdict.verdict(
            stop, names, self.ran_out_of_memory, _IF_ONLY_SLOW, self._fits_models
        )

    def _watch(self) -> None:
        start, is_overdue = None, False
        limits = FOR_A_TABLE if self._fits_models else FOR_A_FORMULA
        # A bare `except` can swallow one `Stopped`, so they keep coming until one gets through.
        while not self._over.wait(0.005 if is_overdue else 0.05):
            now = time.monotonic(), time.process_time(), psutil.Process().memory_info().rss
            frames = [f for f, _ in traceback.walk_stack(sys._current_frames()[self._thread])]
            # An import, `input`, a debugger, a diagnosis or another watchdog restarts the count.
            if start is None or any(map(_is_waiting, frames)) or self._running[-1:] != [self]:
                start = now
            seconds, cpu_seconds, grown = (b - a for a, b in zip(start, now, strict=True))
            had_its_turn = cpu_seconds > limits.cpu_seconds or _is_asleep(frames[0])
            is_overdue = grown > limits.added_bytes or (seconds > limits.seconds and had_its_turn)
            if is_overdue and any(map(self._is_watched, frames)):
                self.ran_out_of_memory |= grown > limits.added_bytes
                thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(Stopped)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


def judged_in_time(judge: Callable[[], Result], item: Item, answer: object) -> Result:
    """What `judge` says, unless the answer never lets it finish."""
    watchdog = Watchdog(lambda frame: frame.f_code is judge.__code__, item)
    try:
        return judge()
    except Stopped as stop:
        return watchdog.clean_up(stop, getattr(answer, "__globals__", {}))
    finally:
        watchdog.close()


def _is_waiting(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return (package, frame.f_code.co_name) in _WAITS


def _is_asleep(frame: FrameType) -> bool:
    return "sleep" in frame.f_code.co_names
