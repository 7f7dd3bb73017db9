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
from types import ModuleType
from typing import Any, NamedTuple

from ....display.cards import card_as_html
from ....display.formulas import with_mathml
from ....exercises import ByHand, Card, Exercise, Result, answer_name, catalogue, hints, judge
from ....exercises.cell_code import BUILT_INS_TO_PUT_BACK
from ....exercises.diagnosis import errors
from ....exercises.judging import timeout_verdict
from ....exercises.judging.capped_output import CappedOutput
from ....exercises.tasks import slugs_done_at
from . import boxes, loop_limits
from .cell_names import filled_by, linked_to, names_in

_MOST_PRINTED = 5000  # characters
_WHAT_IS_HERE = (
    "The Python on this page has the standard library and numpy, but not pandas, scikit-learn or "
    "matplotlib. This exercise can be done without them. To use them, open the lesson as a "
    "notebook."
)
_FILE = "<answer {}>"
_runs = itertools.count(1)


class Cell(NamedTuple):
    """The whole of an exercise's box, or with no `slug` one statement of the lesson's own code."""

    code: str
    slug: str = ""

    @property
    def as_in_a_notebook(self) -> str:
        if not self.slug:
            return self.code
        return f'{self.code}\n\ncheck("{self.slug}", {answer_name(_exercise(self.slug))})'


def html(card: Card) -> str:
    return card_as_html(card, with_mathml)


def needs_numpy(request: str) -> bool:
    """Whether the exercise does, or the `code` if there is any. Loads the lesson's answers."""
    asked = json.loads(request)
    if "slug" not in asked:
        return True  # a typed explorer
    try:
        catalogue.find(asked["slug"])
    except catalogue.ContentError as error:
        if getattr(error.__cause__, "name", None) != "numpy":
            raise
        return True
    own = Cell(asked.get("code", ""), asked["slug"])
    used = [*_linked(own, [Cell(**each) for each in asked.get("earlier", [])]), own]
    return any(re.search(r"\b(numpy|lessons_lib)\b", each.code) for each in used)


def warm_up(request: str) -> str:
    """Do now what would slow the first verdict."""
    if slug := json.loads(request).get("slug"):
        html(hints.solution(_exercise(slug)))
    return "null"


def typed(request: str) -> str:
    """Which frame an explorer shows for what was typed, its numbers, and the tasks it does."""
    asked = json.loads(request)
    module, values = importlib.import_module(asked["module"]), asked["values"]
    numbers = module.numbers(**values)
    done = slugs_done_at(catalogue.tasks_for(asked["explorer"]), values, numbers)
    place = module.place_of(**values)
    return json.dumps({"position": place, "numbers": list(numbers.items()), "tasks": done})


def check(request: str) -> str:
    """`earlier` has each `Cell` above the exercise, in order."""
    asked = json.loads(request)
    exercise, printed = _exercise(asked["slug"]), CappedOutput(io.StringIO(), _MOST_PRINTED)
    own, earlier = Cell(asked["code"], asked["slug"]), [Cell(**each) for each in asked["earlier"]]
    run = _Run(exercise, earlier)
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        for cell in _linked(own, earlier):
            run.carry(cell)
        printed.stream, printed.characters = io.StringIO(), _MOST_PRINTED  # theirs is not shown
        result = run.verdict(own)
    if result.status == "not attempted":
        result.message = "Replace each `...` with your answer, and check it again."
    hints.add_if_wrong(result, exercise)
    cards = "".join(map(html, [*run.asked_for, result]))
    return json.dumps({"status": result.status, "html": cards, "printed": printed.getvalue()})


def diagnose(request: str) -> str:
    """The whole verdict on what is in a by-hand exercise's boxes."""
    asked = json.loads(request)
    exercise = _exercise(asked["slug"])
    assert isinstance(exercise, ByHand)
    result = boxes.diagnosis(exercise, asked["boxes"], asked.get("likely"))
    return json.dumps({"status": result.status, "html": html(result)})


def _linked(own: Cell, earlier: list[Cell]) -> list[Cell]:
    """No other could change the verdict, and they might be slow or need numpy."""
    places = linked_to(own.as_in_a_notebook, [each.code for each in earlier])
    return [earlier[place] for place in places]


class _Run:
    """One press of Check, with names of its own."""

    def __init__(self, exercise: Exercise, earlier: list[Cell]) -> None:
        self.asked_for: list[Card] = []
        self._exercise, self._earlier = exercise, earlier
        self._handed_in: dict[str, Any] = {}
        # The names that the lesson's code could not import, and those that it could not work out.
        self._not_imported: set[str] = set()
        self._not_made: set[str] = set()
        # Code that is pasted from a notebook may call these.
        self._names: dict[str, Any] = {
            "__name__": "__main__",
            "check": lambda slug, answer=...: self._handed_in.update({slug: answer}),
            "hint": lambda slug: self.asked_for.extend(hints.hints(exercise)),
            "solution": lambda slug: self.asked_for.append(hints.solution(exercise)),
            "input": _no_input,
            **loop_limits.NAMES,
        }

    def carry(self, cell: Cell) -> None:
        if cell.slug:
            self._carry_answer(cell.code)
        else:
            self._carry_statement(cell.code)
        self._handed_in.clear()
        self.asked_for.clear()

    def verdict(self, own: Cell) -> Result:
        try:
            result = self._judged(own)
        except timeout_verdict.Stopped as stop:
            return timeout_verdict.verdict(stop, self._names)
        except BaseException as error:  # SystemExit too
            result = self._crashed(error)
        if result.status == "crashed":
            result.message = self._with_what_is_lacking(result)
        return result

    def _carry_answer(self, code: str) -> None:
        """As in a notebook, an error ends only its cell, and `sum = 12` lasts only that long."""
        before = dict(self._names)
        with contextlib.suppress(BaseException):
            self._run(code)
        for name, value in list(self._names.items()):
            if callable(value) or isinstance(value, ModuleType):
                continue
            if isinstance(before.get(name), ModuleType):
                self._names[name] = before[name]
            elif name in BUILT_INS_TO_PUT_BACK and name not in before:
                del self._names[name]

    def _carry_statement(self, code: str) -> None:
        try:
            self._run(code)
        except (ModuleNotFoundError, NameError):
            names = names_in(code)
            self._not_imported |= names.sets - names.variables
            self._not_made |= (spoilt := names.variables | filled_by(code))
            for name in names.sets | spoilt:  # an old or half-made value would mislead
                self._names.pop(name, None)
        except (Exception, timeout_verdict.Stopped):
            pass  # an earlier answer has changed something that it uses

    def _judged(self, own: Cell) -> Result:
        name = answer_name(self._exercise)
        cells = [each.as_in_a_notebook for each in self._earlier]
        self._run(own.code)
        if own.slug in self._handed_in:
            return judge(self._exercise, self._handed_in[own.slug], [*cells, own.code])
        if name in self._names:
            result = judge(self._exercise, self._names[name], [*cells, own.as_in_a_notebook])
            if result.passed or name in names_in(own.code).sets:  # or it is another exercise's
                return result
        start = f"{name} =" if name == "answer" else f"def {name}("
        sentence = f"Your code never sets `{name}`. It needs a line that starts `{start}`."
        return Result("wrong", sentence, mistake="answer-not-set")

    def _with_what_is_lacking(self, result: Result) -> str:
        """The message of a crash. Its details have Python's own words."""
        if found := re.search(r"No module named '(\w+)", result.details):
            return f"There is no module called `{found[1]}` here. {_WHAT_IS_HERE}"
        found = re.search(r"NameError: name '(\w+)'", result.details)
        if found and found[1] in self._not_imported:
            return f"The lesson's `{found[1]}` works only in a notebook. {_WHAT_IS_HERE}"
        if found and found[1] in self._not_made:
            return (
                f"{result.message} The lesson's own `{found[1]}` exists only in a notebook, and "
                "this exercise does not need it."
            )
        return result.message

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
        known = set(self._names).union(*(names_in(each.code).sets for each in self._earlier))
        known -= {getattr(error, "name", ""), *self._not_imported, *self._not_made}
        names = sorted(name for name in known if name.isidentifier() and name[0] != "_")
        found = errors.explain(error, names=names)
        return Result("crashed", found.sentence if found else "", _where_and_what(error))


def _exercise(slug: str) -> Exercise:
    exercise = catalogue.find(slug)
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
