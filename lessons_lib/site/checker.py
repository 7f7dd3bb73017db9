"""Run a visitor's answer and judge it. static/worker.js calls this, on Pyodide.

Requests and replies are JSON. Nothing here may import more than the standard library and what
`runtime.write_library` packs.
"""

import ast
import contextlib
import importlib
import io
import itertools
import json
import linecache
import re
import traceback
from typing import Any

from .. import answers
from ..display.cards import card_as_html
from ..display.formulas import with_mathml
from ..exercises import Card, Exercise, Result, aids, answer_name, endless, judge
from ..exercises.diagnosis import errors
from ..exercises.diagnosis.reading import relied_on
from . import loop_limits

_MOST_PRINTED = 5000  # characters
_NOT_HERE = (
    "The Python on this page has the standard library and numpy, but not pandas, scikit-learn or "
    "matplotlib, and your code relies on something that it lacks. Every exercise can be done "
    "without. To use them, open the lesson as a notebook."
)
_FILE = "<answer {}>"
_runs = itertools.count(1)


def html(card: Card) -> str:
    return card_as_html(card, with_mathml)


def needs_numpy(request: str) -> bool:
    """Whether the exercise does, or the `code` if there is any. Loads the lesson's answers."""
    asked = json.loads(request)
    if "slug" not in asked:
        return True  # a typed explorer
    try:
        answers.find(asked["slug"])
    except answers.ContentError as error:
        if getattr(error.__cause__, "name", None) != "numpy":
            raise
        return True
    code = asked.get("code", "")
    used = [*relied_on(code, asked.get("earlier", [])), code]
    return any(re.search(r"\b(numpy|lessons_lib)\b", each) for each in used)


def warm_up(request: str) -> str:
    """Do now what would slow the first verdict."""
    if slug := json.loads(request).get("slug"):
        html(aids.solution(_exercise(slug)))
    return "null"


def typed(request: str) -> str:
    """Which frame an explorer shows for what was typed, and its numbers."""
    asked = json.loads(request)
    module, values = importlib.import_module(asked["module"]), asked["values"]
    numbers = list(module.numbers(**values).items())
    return json.dumps({"position": module.place_of(**values), "numbers": numbers})


def check(request: str) -> str:
    """`earlier` has the code of the cells above, with the visitor's own answers in their places."""
    asked = json.loads(request)
    exercise, printed = _exercise(asked["slug"]), _Rationed()
    run = _Run(exercise)
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        result = run.verdict(asked["code"], asked["earlier"], printed)
    if result.status == "not attempted":
        result.message = "Replace each `...` with your answer, and check it again."
    elif result.status == "crashed" and (run.lacks_a_library or "ModuleNotFound" in result.details):
        result.message = _NOT_HERE
    if result.status in ("wrong", "crashed"):
        result.hints, result.solution = aids.hints(exercise), aids.solution(exercise)
    cards = "".join(map(html, [*run.asked_for, result]))
    return json.dumps({"status": result.status, "html": cards, "printed": printed.getvalue()})


class _Run:
    """One press of Check, with names of its own. It runs only the earlier code that it uses."""

    def __init__(self, exercise: Exercise) -> None:
        self.asked_for: list[Card] = []
        self.lacks_a_library = False
        self._exercise = exercise
        self._handed_in: list[Any] = []
        # Code that is pasted from a notebook may call these.
        self._names: dict[str, Any] = {
            "__name__": "__main__",
            "check": lambda slug, answer=...: self._handed_in.append(answer),
            "hint": lambda slug: self.asked_for.extend(aids.hints(exercise)),
            "solution": lambda slug: self.asked_for.append(aids.solution(exercise)),
            "input": _no_input,
            **loop_limits.NAMES,
        }

    def verdict(self, code: str, earlier: list[str], printed: "_Rationed") -> Result:
        try:
            carried = relied_on(code, earlier)
            for statement in carried:
                self._carry(statement)
            printed.start_again()
            return self._judged(code, carried)
        except endless.Stopped as stop:
            return endless.verdict(stop, self._names)
        except BaseException as error:  # SystemExit too
            return self._crashed(error)

    def _carry(self, statement: str) -> None:
        try:
            self._run(statement)
        except Exception as error:  # an earlier answer may be unfinished, and yet not matter
            self.lacks_a_library |= isinstance(error, ModuleNotFoundError)
        self._handed_in.clear()

    def _judged(self, code: str, carried: list[str]) -> Result:
        name = answer_name(self._exercise)
        self._names.pop(name, None)  # another exercise's answer must never be marked
        self._run(code)
        if self._handed_in:
            return judge(self._exercise, self._handed_in[-1], [*carried, code])
        if name not in self._names:
            start = f"{name} =" if name == "answer" else f"def {name}("
            sentence = f"Your code never sets `{name}`. It needs a line that starts `{start}`."
            return Result("wrong", sentence, mistake="answer-not-set")
        return judge(self._exercise, self._names[name], [*carried, f"{code}\n{name}"])

    def _run(self, code: str) -> None:
        """As in a notebook, a value on the last line is shown."""
        file = _FILE.format(next(_runs))
        linecache.cache[file] = (len(code), None, f"{code}\n".splitlines(keepends=True), file)
        tree = loop_limits.limited(ast.parse(code, file))
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, file, "exec"), self._names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), self._names)
            if value is not None:
                print(repr(value))

    def _crashed(self, error: BaseException) -> Result:
        if "'ellipsis'" in str(error):
            return Result("not attempted", "")
        names = [name for name in self._names if name.isidentifier() and name[0] != "_"]
        found = errors.explain(error, names=names)
        return Result("crashed", found.sentence if found else "", _where_and_what(error))


class _Rationed(io.StringIO):
    def write(self, text: str) -> int:
        if (room := _MOST_PRINTED - self.tell()) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n(No more is shown.)")
        return len(text)

    def start_again(self) -> None:
        self.truncate(self.seek(0))


def _exercise(slug: str) -> Exercise:
    exercise = answers.find(slug)
    assert isinstance(exercise, Exercise)
    return exercise


def _no_input(prompt: object = "") -> str:
    raise RuntimeError("input() cannot be used here. Write the value in your code.")


def _where_and_what(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        places, what = [(error.lineno, error.text)], error.msg
    else:
        steps = traceback.extract_tb(error.__traceback__)
        places = [(s.lineno, s.line) for s in steps if s.filename.startswith(_FILE[:7])]
        what = str(error)
    where = [f"line {number}:  {text.strip()}" for number, text in places[-1:] if text]
    return "\n".join([*where, f"{type(error).__name__}: {what}"[:400]])
