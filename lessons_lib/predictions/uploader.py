"""Upload a file in a notebook, and settle how it is read without writing code."""

import contextlib
from collections.abc import Callable
from typing import Any

import ipywidgets

from .. import panel
from ..html_pages import as_text
from ..tables import Refusal, option, read_table
from . import columns, page
from .reading import TASKS
from .report import Report
from .threshold_explorer import threshold_explorer

_AUTOMATIC = ("work it out", "")  # ipywidgets shows a value of None as an empty menu
_COLUMN_MENUS = ("truth", "predicted", "score")


class Uploader(panel.Panel):
    """`report` is the latest report, or None. The controls have the names of the options."""

    def __init__(self, read: Callable[..., Report]) -> None:
        self.report: Report | None = None
        self._read, self._resetting = read, False
        self._menus_are_for: str | None = None  # the sheet, of the present file
        self._file = ipywidgets.FileUpload(description="Upload predictions")
        menus = {"truth": [], "predicted": [], "score": [], "task": TASKS, "decimal": ".,"}
        self._options = {
            name: ipywidgets.Dropdown(options=_menu(list(values)), description=name)
            for name, values in menus.items()
        }
        for name in ("positive", "sheet"):
            self._options[name] = ipywidgets.Text(description=name, continuous_update=False)
        self._options["drop_missing"] = ipywidgets.Checkbox(
            description="drop missing", indent=False
        )
        self._settings = panel.box(list(self._options.values()), "controls")
        self._settings.layout.display = "none"
        self.message, self._threshold = panel.text("", "feedback"), panel.box([], "options")
        self.shown = panel.text("", "result")
        rows = [self._file, self._settings, self.message, self.shown, self._threshold]
        super().__init__({"file": self._file, **self._options}, rows, "uploader")
        self._file.observe(lambda _: self._start_afresh(), "value")
        for control in self._options.values():
            control.observe(lambda _: self._refresh(), "value")

    def still(self) -> dict[str, Any]:
        return {"text/plain": "In a running notebook, this is a button to upload your predictions."}

    def _start_afresh(self) -> None:
        self._resetting, self._menus_are_for = True, None
        for control in self._options.values():
            control.value = False if isinstance(control, ipywidgets.Checkbox) else ""
        self._resetting = False
        self._settings.layout.display = None
        self._refresh()

    def _refresh(self) -> None:
        if self._resetting:
            return
        self.report, self.shown.value, self._threshold.children = None, "", []
        self._say("Reading the file")
        try:
            self._offer_columns()
            chosen = {name: control.value or None for name, control in self._options.items()}
            self.report = report = self._read(self._file, progress=self._say, **chosen)
            self.shown.value = page.fragment(report)
            with contextlib.suppress(Refusal):  # there are no scores to put a threshold on
                self._threshold.children = [threshold_explorer(report).widget]
            self.message.value = ""
        except Exception as error:  # ipywidgets would show it only in the log console
            cause = as_text(self._naming_controls(str(error)))
            self.message.value = f'<p role="alert"><b>No report yet.</b> {cause}</p>'

    def _naming_controls(self, message: str) -> str:
        for name, control in self._options.items():
            message = message.replace(option(name), f'"{control.description}" above')
        return message

    def _offer_columns(self) -> None:
        if (sheet := self._options["sheet"].value) == self._menus_are_for:
            return
        names = read_table(self._file, columns.is_known, sheet=sheet or None).names
        menu = _menu(list(dict.fromkeys(filter(None, names))))
        self._resetting = True
        for role in _COLUMN_MENUS:
            if list(self._options[role].options) != menu:
                self._options[role].options = menu
                self._options[role].value = ""
        self._resetting, self._menus_are_for = False, sheet

    def _say(self, progress: str) -> None:
        self.message.value = f"{progress}…"


def _menu(values: list[str]) -> list[tuple[str, str]]:
    return [_AUTOMATIC, *zip(values, values, strict=True)]
