"""The box beside a slider, which shows its value and takes a typed one."""

import math
import re
from typing import Any

import ipywidgets

from ..display import panel
from ..display.templating import renderer

_render = renderer(__package__)
_NUMBER = re.compile(r"£?([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)")
_THOUSANDS = re.compile(r"£?-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


class Readout:
    """`widget` is the slider's row. ipywidgets' own readout misreads whatever has a % sign."""

    def __init__(self, slider: Any) -> None:
        self.slider, slider.readout = slider, False
        self.box = ipywidgets.Text(shown(slider), continuous_update=False)
        self.box.add_class("lesson-readout")
        self.refusal = panel.text("", "refusal")
        self.widget = panel.box([slider, self.box, self.refusal], "slider")
        slider.observe(lambda _: self._show(), "value")
        self.box.observe(lambda change: self._take(change["new"]), "value")

    def _show(self, refusal: str = "") -> None:
        self.box.value = shown(self.slider)
        self.refusal.value = refusal and _render("paragraph.html", words=refusal)

    def _take(self, typed: str) -> None:
        if typed == shown(self.slider):
            return
        values = steps(self.slider)
        try:
            self.slider.value = values[step_meant(typed, list(values))]
        except ValueError as error:
            self._show(f"{error} It stays at {shown(self.slider)}.")
        else:
            self._show()


def shown(control: Any) -> str:
    """A control's value, as the learner sees it."""
    if hasattr(control, "options"):  # not `label`, which is empty until the first change
        chosen = control.options[control.index]
        return str(chosen[0] if isinstance(chosen, tuple) else chosen)
    return _formatted(control.value, control) or "(empty)"


def steps(slider: Any) -> dict[str, Any]:
    """Each value that a slider can take, by its label."""
    if hasattr(slider, "options"):
        return dict(slider.options)
    count = round((slider.max - slider.min) / slider.step) + 1
    values = [round(slider.min + i * slider.step, 12) for i in range(count)]
    return {_formatted(value, slider): value for value in values}


def step_meant(typed: str, labels: list[str]) -> str:
    """The label that was typed, in any usual spelling. A ValueError says why there is none.

    >>> [step_meant(typed, ["90%", "99%"]) for typed in ("99 %", "99", "0.99", "0,9")]
    ['99%', '99%', '99%', '90%']
    """
    if same := [label for label in labels if _squeezed(label) == _squeezed(typed)]:
        return same[0]
    numbers = {label: n for label in labels if (n := _number(label)) is not None}
    number, typed = _number(typed), typed.strip()[:40]
    if len(numbers) < len(labels):
        # A label such as "3rd" or "9 to 1" may be typed as its first number.
        if same := [label for label in labels if re.findall(r"[\d.]+", label)[:1] == [typed]]:
            return same[0]
        raise ValueError(f"This slider takes one of these: {'; '.join(labels)}.")
    if number is None:
        raise ValueError(f"Type a number from {labels[0]} to {labels[-1]}.")
    if labels[0].endswith("%") and not typed.endswith("%"):
        number = _as_share(number, list(numbers.values()))
    if found := [label for label, n in numbers.items() if math.isclose(n, number)]:
        return found[0]
    below = [label for label, n in numbers.items() if n < number]
    if len(below) in (0, len(labels)):
        raise ValueError(
            f"{typed} is off this slider, which runs from {labels[0]} to {labels[-1]}."
        )
    raise ValueError(
        f"This slider has no step at {typed}. The nearest are {below[-1]} and {labels[len(below)]}."
    )


def _as_share(number: float, shares: list[float]) -> float:
    """A number with no % sign, on a slider of percentages: 90 and 0.9 both mean 90%."""
    if 0 < number <= 1 and any(0 < share <= 0.01 for share in shares):
        raise ValueError(f"That could mean {number:g}% or {number * 100:g}%, so add the % sign.")
    return number / 100 if number > 1 else number


def _formatted(value: Any, control: Any) -> str:
    return format(value, getattr(control, "readout_format", ""))


def _squeezed(text: str) -> str:
    return "".join(text.casefold().replace("−", "-").split())


def _number(text: str) -> float | None:
    text = _squeezed(text)
    match = _NUMBER.fullmatch(text.replace(",", "" if _THOUSANDS.fullmatch(text) else "."))
    return float(match[1]) / (100 if match[2] else 1) if match else None
