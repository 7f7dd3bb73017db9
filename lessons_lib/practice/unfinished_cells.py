"""Give a verdict on an answer's cell that loops for ever, or fails, before its `check` line."""

from collections.abc import Callable
from typing import Any

from ..exercises import Item, Result
from ..exercises.cell_code import CHECK_LINE
from ..exercises.diagnosis import errors
from ..exercises.judging.timeout_verdict import Stopped
from .watchdog import Watchdog


class CellWatcher:
    """`on_stop` shows the verdict on a cell that did not finish, given its slug and source."""

    def __init__(
        self,
        shell: Any,
        find: Callable[[str], Item | None],
        on_stop: Callable[[str, str, Result], None],
    ) -> None:
        self._names: dict[str, Any] = shell.user_ns
        self._find, self._on_stop = find, on_stop
        self._watchdog: Watchdog | None = None
        self._slug = ""
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)

    def _before(self, cell: Any) -> None:
        if not self._watchdog and (call := CHECK_LINE.search(cell.raw_cell)):
            self._slug = call[1]
            self._watchdog = Watchdog(
                lambda frame: frame.f_globals is self._names, self._find(self._slug)
            )

    def _after(self, outcome: Any) -> None:
        watchdog, self._watchdog = self._watchdog, None
        if watchdog is None:
            return
        watchdog.close()
        if outcome and isinstance(stop := outcome.error_in_exec, Stopped):
            self._on_stop(self._slug, outcome.info.raw_cell, watchdog.clean_up(stop, self._names))
        elif outcome and (error := outcome.error_before_exec or outcome.error_in_exec):
            names = [name for name in self._names if not name.startswith("_")]
            if "'ellipsis'" not in str(error) and (found := errors.explain(error, names=names)):
                result = Result("crashed", found.sentence, mistake=found.name)
                self._on_stop(self._slug, outcome.info.raw_cell, result)
