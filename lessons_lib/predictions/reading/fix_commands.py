"""Write a refusal's fixes as something to paste: a command for a shell, or a call for Python."""

import os
import re
import shlex
import subprocess
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...tables import Fix, Refusal, option, printable


def applied(fix: Fix, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, as the fix changes them. A list is added to the given one."""
    options = dict(given)
    for name, value in fix.options.items():
        options[name] = [*as_list(given.get(name)), *value] if isinstance(value, list) else value
    return options


def as_list(value: Any) -> list[Any]:
    """For an option that takes one column or several."""
    if isinstance(value, list | tuple | set):
        return list(value)
    return [] if value is None else [value]


def pair(text: str, name: str = "recode", example: str = "1=sick") -> tuple[str, str]:
    """The two sides of the value of an option such as `recode`.

    >>> pair("1=sick"), pair("0=<=50K"), pair("<=50K=0")
    (('1', 'sick'), ('0', '<=50K'), ('<=50K', '0'))
    """
    if not (sides := re.fullmatch(r"(.*?[^<>=])=(.+)", str(text))):
        raise Refusal(f"Give {option(name)} a pair, such as {example}, not {text!r}.")
    return sides[1], sides[2]


def advise(
    refusal: Refusal, given: Mapping[str, Any], write: Callable[[dict[str, Any]], str]
) -> None:
    refusal.advice = "".join(
        f"\n{fix.when}:\n  {write(applied(fix, given))}" for fix in refusal.fixes
    )


def python_call(sources: Sequence[Any], options: Mapping[str, Any]) -> str:
    """With ... for a source that is not a path.

    >>> python_call(["p.csv"], {"truth": "ill", "score": None, "drop_missing": False})
    "predictions.read_predictions('p.csv', truth='ill')"
    """
    files = [repr(os.fspath(s)) if isinstance(s, str | os.PathLike) else "..." for s in sources]
    keywords = [
        f"{name}={value!r}"
        for name, value in options.items()
        if _is_set(value) or (value is False and name in ("predicted", "score"))
    ]
    return f"predictions.read_predictions({', '.join([*files, *keywords])})"


def arguments(options: Mapping[str, Any]) -> list[str]:
    """As the command takes them.

    >>> arguments({"positive": "-x", "ignore": ["a", "b"], "costs": [5.0, 1.0], "json": True})
    ['--positive=-x', '--ignore', 'a', '--ignore', 'b', '--costs', '5.0', '1.0', '--json']
    """
    found = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if not _is_set(value):
            continue
        are_plain_labels = name == "labels" and not any(str(v).startswith("-") for v in value)
        if value is True or name == "costs" or are_plain_labels:
            found += [flag, *([] if value is True else map(str, value))]
            continue
        is_pairs = isinstance(value, Mapping)
        for each in (
            [f"{k}={v}" for k, v in value.items()] if is_pairs else map(str, as_list(value))
        ):
            found += [f"{flag}={each}"] if each.startswith("-") else [flag, each]
    return found


def shell_line(words: list[str]) -> str:
    words = list(map(printable, words))
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _is_set(value: Any) -> bool:
    is_empty = isinstance(value, list | tuple | Mapping) and not value
    return value is not None and value is not False and not is_empty
