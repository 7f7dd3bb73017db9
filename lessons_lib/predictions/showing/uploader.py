"""Upload a file in a notebook, and settle how it is read without writing code."""

import contextlib
import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, Self

import ipywidgets
import traitlets

from ...display import panel
from ...display.templating import renderer
from ...tables import Fix, Refusal, limits, option
from ...tables.first_line import FIRST_LINES
from ..reading import fix_commands
from ..reading.choices import AGAINST_OF, SCORE_OF, TASKS, Account, Choices
from ..reading.columns.column_list import reference
from ..reading.files.sources import read_sources
from .file_button import FileButton
from .report import Report
from .threshold_explorer import threshold_explorer

_render = renderer(__package__)
_AUTOMATIC = ("work it out", "")  # ipywidgets shows a value of None as an empty menu
_NONE = ("none", False)
# What each menu offers before the file's columns.
_COLUMN_MENUS: dict[str, list[tuple[str, Any]]] = {
    "truth": [_AUTOMATIC],
    "predicted": [_AUTOMATIC, _NONE],
    "score": [_AUTOMATIC, _NONE],
    "against": [("none", "")],
    "by": [("none", "")],
    "cluster": [("none", "")],
    "ignore": [],
}
_TEXTS = {
    "positive": "",
    "threshold": "such as 0.3",
    "sheet": "",
    "encoding": "",
    "labels": "such as A; B; C",
    "recode": "such as 1=sick; 0=well",
    "drop_rows": "such as split=train",
    "costs": "miss, then alarm: 5 1",
}
_DECIDE_THE_COLUMNS = ("sheet", "encoding", "first_line")


class Uploader(panel.Panel):
    """`report` is the latest report, or None. The controls have the names of the options."""

    def __init__(self, read: Callable[..., Report]) -> None:
        self.report: Report | None = None
        self._read, self._resetting = read, False
        self._menus_are_for: dict[str, Any] | None = None  # how the present file was read
        self._file, self._second_file = (
            FileButton(self._expect, self._refuse, description=words, most_bytes=limits.MOST_BYTES)
            for words in ("Upload predictions", "Add a second file")
        )
        self._second_file.layout = {"display": "none", "margin": "0 0 0 8px"}
        self._options = _controls()
        self._settings = panel.box(list(self._options.values()), "controls")
        self._settings.layout.display = "none"
        self.message, self._threshold = panel.text("", "feedback"), panel.box([], "options")
        self.fixes = panel.box([], "options")
        self.shown = panel.text("", "result")
        files = {"file": self._file, "second_file": self._second_file}
        rows = [ipywidgets.HBox(list(files.values())), self._settings, self.message]
        rows += [self.fixes, self.shown, self._threshold]
        super().__init__(files | self._options, rows, "uploader")
        self._file.observe(lambda _: self._forget_the_second_file(), "value")
        self._second_file.observe(lambda _: self._start_afresh(), "value")
        for control in self._options.values():
            control.observe(lambda _: self._refresh(), "value")

    def still(self) -> dict[str, Any]:
        return {"text/plain": "In a running notebook, this is a button to upload your predictions."}

    def _identity(self) -> Hashable:
        return None if self._file.value else "uploader"

    def _take_over_from(self, earlier: Self) -> None:
        self._file.value = earlier._file.value
        self._second_file.value = earlier._second_file.value
        # First what fills the menus.
        for name in sorted(self._options, key=lambda name: name not in _DECIDE_THE_COLUMNS):
            with contextlib.suppress(traitlets.TraitError):  # a column of another sheet
                self._options[name].value = earlier._options[name].value

    def _expect(self, name: str, size: int) -> None:
        if size > self._file.most_bytes:
            most = f"{self._file.most_bytes / 1e6:,.0f} MB"
            self._refuse(f"{name} is larger than {most}, which is the limit. Use a part of it.")
        else:
            self._say(f"Receiving {name}")

    def _forget_the_second_file(self) -> None:
        if self._second_file.value:
            self._second_file.value = ()  # which starts afresh
        else:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._resetting, self._menus_are_for = True, None
        for role, first in _COLUMN_MENUS.items():
            self._options[role].options = first
        for control in self._options.values():
            control.value = _blank(control)
        self._resetting = False
        for widget in (self._settings, self._second_file):
            widget.layout.display = None if self._file.value else "none"
        self._refresh()

    def _refresh(self) -> None:
        if self._resetting:
            return
        self.report, self.shown.value, self._threshold.children = None, "", []
        self.fixes.children = []
        if not self._file.value:
            return
        self._say("Reading the file")
        try:
            self._offer_columns()
            self.report = report = self._read(*self._files(), progress=self._say, **self._chosen())
            report.warnings = [
                replace(each, text=self._naming_controls(each.text)) for each in report.warnings
            ]
            self.shown.value = report._repr_html_()
            with contextlib.suppress(Refusal):  # there are no scores to put a threshold on
                self._threshold.children = [threshold_explorer(report).widget]
            self.message.value = ""
        except Refusal as refusal:
            self._refuse(self._naming_controls(refusal.cause))
            self.fixes.children = [self._button_for(f) for f in refusal.fixes if not f.has_a_blank]
        except Exception as error:  # ipywidgets would show it only in the log console
            self._refuse(self._naming_controls(str(error)))

    def _files(self) -> list[FileButton]:
        return [each for each in (self._file, self._second_file) if each.value]

    def _chosen(self) -> dict[str, Any]:
        chosen = {name: each.value for name, each in self._options.items() if each.value != ""}
        parsers = {"threshold": _number, "costs": _costs, "recode": _recoding}
        parsers |= {"drop_rows": _items, "labels": _items}
        for name, parse in parsers.items():
            if name in chosen:
                chosen[name] = parse(chosen[name])
        return chosen

    def _button_for(self, fix: Fix) -> Any:
        button = ipywidgets.Button(description=f"{fix.when}, press here", layout={"width": "auto"})
        button.on_click(lambda _: self._apply(fix))
        return button

    def _apply(self, fix: Fix) -> None:
        options = fix_commands.applied(fix, self._chosen())
        self._resetting = True
        try:
            for name in fix.options.keys() & self._options.keys():
                control, value = self._options[name], options[name]
                if isinstance(value, dict):
                    value = [f"{label}={true}" for label, true in value.items()]
                if name in _TEXTS and isinstance(value, list | tuple):
                    value = "; ".join(value)
                control.value = _blank(control) if value is None else value
        finally:
            self._resetting = False
        self._refresh()

    def _refuse(self, cause: str) -> None:
        self.message.value = _render("upload_refusal.html", cause=cause)

    def _naming_controls(self, message: str) -> str:
        for name, control in self._options.items():
            message = message.replace(option(name), f'"{control.description}" above')
        return message

    def _offer_columns(self) -> None:
        chosen: dict[str, Any] = {
            name: self._options[name].value or None for name in _DECIDE_THE_COLUMNS
        }
        if chosen == self._menus_are_for:
            return
        try:
            table, _ = read_sources(self._files(), Choices(drop_missing=True), Account(), **chosen)
        except Refusal:
            return  # reading it for the report says why
        columns = [reference(table, column) for column in range(len(table.names))]
        self._resetting = True
        for role, first in _COLUMN_MENUS.items():
            control, menu = self._options[role], [*first, *zip(columns, columns, strict=True)]
            if list(control.options) != menu:
                control.options = menu
                control.value = _blank(control)
        self._resetting, self._menus_are_for = False, chosen

    def _say(self, progress: str) -> None:
        self.message.value = _render("paragraph.html", words=f"{progress}…")


def _controls() -> dict[str, Any]:
    def menu(name: str, values: Sequence[str] = ()) -> Any:
        options = [*_COLUMN_MENUS.get(name, [_AUTOMATIC]), *zip(values, values, strict=True)]
        return ipywidgets.Dropdown(options=options)

    def text(name: str) -> Any:
        return ipywidgets.Text(placeholder=_TEXTS[name], continuous_update=False)

    controls = {
        **{name: menu(name) for name in ("truth", "predicted", "score")},
        "task": menu("task", TASKS),
        "decimal": menu("decimal", ".,"),
        "score_of": menu("score_of", SCORE_OF),
        "first_line": menu("first_line", FIRST_LINES),
        **{name: text(name) for name in _TEXTS},
        **{name: menu(name) for name in ("against", "by", "cluster")},
        "against_of": menu("against_of", AGAINST_OF),
        "ignore": ipywidgets.SelectMultiple(rows=3),
        "drop_missing": ipywidgets.Checkbox(indent=False),
        "exact_labels": ipywidgets.Checkbox(indent=False),
    }
    for name, control in controls.items():
        control.description = name.replace("_", " ")
    return controls


def _blank(control: Any) -> Any:
    blanks = {ipywidgets.Checkbox: False, ipywidgets.SelectMultiple: ()}
    return blanks.get(type(control), "")


def _costs(text: str) -> tuple[float, float]:
    try:
        miss, alarm = map(float, re.split(r",?\s+|;\s*", text.strip()))
    except ValueError as error:
        raise Refusal(f"Give {option('costs')} two numbers, such as 5 1, not {text!r}.") from error
    return miss, alarm


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError as error:
        raise Refusal(f"Give {option('threshold')} a number, such as 0.3, not {text!r}.") from error


def _items(text: str) -> list[str]:
    return [each.strip() for each in text.split(";") if each.strip()]


def _recoding(text: str) -> dict[str, str]:
    return dict(map(fix_commands.pair, _items(text)))
