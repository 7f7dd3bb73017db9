"""After an answer sets `sum = 12` or `metrics = {...}`, give later cells the real one back."""

import builtins
import re
from types import ModuleType
from typing import Any

from ..exercises import Card

CHECK_LINE = re.compile(r"""^[^#\n]*\bcheck\(\s*["']([\w-]+)["']""", re.MULTILINE)
_BUILT_IN = (
    "abs all any dict float int len list map max min next print range round set sorted str sum zip"
)


class ToolKeeper:
    """Watches each cell that has a `check` line."""

    def __init__(self, shell: Any) -> None:
        self._names: dict[str, Any] = shell.user_ns
        self._tools: dict[str, Any] = {}
        shell.events.register("pre_run_cell", self._note)
        shell.events.register("post_run_cell", self._put_back)

    def _note(self, cell: Any) -> None:
        if CHECK_LINE.search(cell.raw_cell):
            intact = [name for name in _BUILT_IN.split() if name not in self._names]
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
            Card(
                "A name was already taken.",
                f"Later cells need `{name}` to keep its usual meaning, so it has been put back. "
                f"To keep your own value, give it another name, such as `my_{name}`.",
            ).show()
