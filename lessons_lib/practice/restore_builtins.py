"""After an answer sets `sum = 12` or `metrics = {...}`, give later cells the real one back."""

import builtins
from types import ModuleType
from typing import Any

from ..display.cards import show
from ..exercises import Card
from ..exercises.cell_code import BUILT_INS_TO_PUT_BACK, CHECK_LINE


class ToolKeeper:
    """Watches each cell that has a `check` line."""

    def __init__(self, shell: Any) -> None:
        self._names: dict[str, Any] = shell.user_ns
        self._tools: dict[str, Any] = {}
        shell.events.register("pre_run_cell", self._note)
        shell.events.register("post_run_cell", self._put_back)

    def _note(self, cell: Any) -> None:
        if CHECK_LINE.search(cell.raw_cell):
            intact = [name for name in BUILT_INS_TO_PUT_BACK if name not in self._names]
            self._tools = {name: getattr(builtins, name) for name in intact}
            self._tools |= {n: v for n, v in self._names.items() if isinstance(v, ModuleType)}

    def _put_back(self, _: object) -> None:
        tools, self._tools = self._tools, {}
        for name, tool in tools.items():
            value = self._names.get(name, tool)
            if callable(value) or isinstance(value, ModuleType):
                continue
            if isinstance(tool, ModuleType):
                self._names[name] = tool
            else:
                del self._names[name]
            advice = (
                f"Later cells need `{name}` to keep its usual meaning, so it has been put back. "
                f"To keep your own value, give it another name, such as `my_{name}`."
            )
            show(Card("A name was already taken.", advice))
