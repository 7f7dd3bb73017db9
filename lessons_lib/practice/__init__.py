"""What a learner calls: check, hint, solution, ask, table_for, progress, review and another.

`take_test` gives a test before or after the course. `load` adds a teacher's own exercises.
"""

from IPython.core.getipython import get_ipython

from .calls import (
    another,
    ask,
    check,
    find,
    hint,
    load,
    progress,
    review,
    show_stopped,
    solution,
    table_for,
    take_test,
)
from .restore_builtins import ToolKeeper
from .unfinished_cells import CellWatcher

__all__ = [
    "another",
    "ask",
    "check",
    "hint",
    "load",
    "progress",
    "review",
    "solution",
    "table_for",
    "take_test",
]

if _shell := get_ipython():
    CellWatcher(_shell, find, show_stopped)
    ToolKeeper(_shell)
