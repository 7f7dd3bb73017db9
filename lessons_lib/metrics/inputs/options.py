"""Single values, such as a count or a choice among names."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any


def whole_number(value: Any, name: str, least: int = 0) -> int:
    """A Python int, which cannot overflow as numpy's can."""
    if not isinstance(value, Real) or not math.isfinite(value) or value % 1 or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(math.floor(value))  # noqa: RUF046 - floor may keep a numpy type


def real_number(value: Any, name: str, least: float = -math.inf) -> float:
    if not isinstance(value, Real) or not float(value) >= least:
        bound = f", {least:g} or more" if least > -math.inf else ""
        raise ValueError(f"{name} must be a number{bound}, but it is {value!r}.")
    return float(value)


def stand_in(zero_division: Any) -> float:
    """What to give for 0/0. An infinity would turn back into nan in a search's arithmetic."""
    if not isinstance(zero_division, Real) or math.isinf(zero_division):
        raise ValueError(
            f"zero_division is the value to give for 0/0, but it is {zero_division!r}. "
            "Pass a finite number such as 0, or leave it out to get nan."
        )
    return float(zero_division)


def option(value: object, name: str, allowed: Sequence[object]) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be one of {shown(allowed)}, but it is {value!r}.")


def last_place(k: object) -> int | None:
    """How many places count. None is all of them."""
    return None if k is None else whole_number(k, "k", least=1)


def shown(values: Sequence[object]) -> str:
    return ", ".join(map(repr, values[:10])) + (", ..." if len(values) > 10 else "")
