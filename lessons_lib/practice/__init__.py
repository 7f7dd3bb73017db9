"""What a learner calls: check, hint, solution, ask, progress, review and another.

`load` adds a teacher's own exercises.
"""

from IPython.core.getipython import get_ipython

from .calls import another, ask, check, hint, load, progress, review, show_stopped, solution
from .restore_builtins import ToolKeeper
from .unfinished_cells import CellWatcher

__all__ = ["another", "ask", "check", "hint", "load", "progress", "review", "solution"]

if _shell := get_ipython():
    CellWatcher(_shell, show_stopped)
    ToolKeeper(_shell)
