"""Find the code behind an answer. Code that could do more than work out a value is left alone."""

import ast
import builtins
import importlib
import inspect
import itertools
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from ..cell_code import names_bound_at
from ..content import Exercise
from ..solutions import reference_code, stub_cell
from ..values import is_number
from .programs import Program, cloned, names_in, nodes_of
from .running import BUILT_IN

_LIBRARIES = re.compile(
    r"(math|statistics|fractions|decimal|_?collections|itertools|_?operator|_?functools|numpy"
    r"|pandas|sklearn\.metrics|lessons_lib\.metrics)(?!\.random)(\.|$)"
)
# What reads or writes files, draws, changes a setting, or never ends.
_ACTS = re.compile(
    r"_|random|sample|save|load|dump|read_|tofile|fromfile|memmap|to_(?!list|numpy|dict|frame)"
    r"|set(?!default|diff)|[gs]etcontext|options|plot|hist$|eval|query|cycle|repeat$"
)
_USUAL_MODULES = {"math": "math", "statistics": "statistics", "np": "numpy", "pd": "pandas"}
_USUAL_NAMES = {"Fraction": "fractions", "Decimal": "decimal", "Counter": "collections"}
_MOST_NODES = 1500


def of_function(function: Callable[..., Any]) -> Program | None:
    """The function, with the learner's other functions that it calls."""
    lines: list[tuple[int, str]] = []
    given: dict[str, Any] = {}
    waiting, names = [function], []
    while waiting:
        each = waiting.pop()
        if not (found := _definition(each)):
            return None
        name, text, first = found
        names.append(name)
        lines = [*enumerate(text.splitlines(), first), *lines]
        tree = ast.parse(text)
        for used in set(names_in(tree)) - _made_in(tree) - {*names, *given}:
            if used not in each.__globals__:
                if used not in BUILT_IN and hasattr(builtins, used):
                    return None
            elif _is_inert(value := each.__globals__[used]):
                given[used] = value
            elif getattr(value, "__globals__", None) is not each.__globals__:
                return None
            elif value not in waiting:
                waiting.append(value)
    return _program(lines, names[0], given)


def of_working(cells: Sequence[str], slug: str) -> Program | None:
    """The statements that lead to a by-hand answer. The last cell may have its `check` line."""
    statements = [(node, cell.splitlines()) for cell in cells for node in _statements(cell)]
    for place, (node, text) in reversed(list(enumerate(statements))):
        if answer := _handed_in(node, slug, is_last=place == len(statements) - 1):
            statements = statements[:place]
            lines = [(answer.lineno, f"answer = {ast.unparse(answer)}")]
            if isinstance(answer, ast.Name):
                lines, result, needed = [], answer.id, {answer.id}
            else:
                result, needed = "answer", set(names_in(answer)) - _made_in(answer)
                if answer.lineno == answer.end_lineno:  # to keep the learner's own brackets
                    own = text[answer.lineno - 1].encode()[
                        answer.col_offset : answer.end_col_offset
                    ]
                    lines = [(answer.lineno, f"answer = {own.decode()}")]
            break
    else:
        lines, result, needed = [], "answer", {"answer"}

    made: set[str] = set()  # a name that is set only in a loop or an `if` still counts as needed
    for node, text in reversed(statements):
        if needed & _changed_by(node):
            made |= _made_in(node)
            lines, needed = [*_own_lines(node, text), *lines], _needed_before(node, needed)
    try:
        given = {name: _usual(name) for name in needed - made - BUILT_IN}
    except KeyError:
        return None
    return _program(lines, result, given)


def of_reference(exercise: Exercise) -> Program:
    return Program(ast.parse(reference_code(exercise)), exercise.reference.__name__)


def from_stub(program: Program, exercise: Exercise) -> set[ast.AST]:
    """What the learner was given and has left in its place, which cannot be their fault."""
    return set(_matched(_statements(stub_cell(exercise)), program.tree.body) or ())


def _matched(ours: Any, theirs: Any) -> list[ast.AST] | None:
    """The nodes that two pieces of code share, or None unless they differ only in the blanks."""
    if isinstance(ours, ast.Constant) and ours.value is ...:
        return []
    if type(ours) is not type(theirs):
        return None
    if isinstance(ours, list) and any(isinstance(each, ast.stmt) for each in [*ours, *theirs]):
        best = (max((_matched(a, b) or [] for b in theirs), key=len, default=[]) for a in ours)
        return [node for nodes in best for node in nodes]
    if isinstance(ours, ast.AST):
        inside = _matched(*([v for _, v in ast.iter_fields(each)] for each in (ours, theirs)))
        return None if inside is None else [theirs, *inside]
    if isinstance(ours, list) and len(ours) == len(theirs):
        parts = list(map(_matched, ours, theirs))
        return None if None in parts else [node for part in parts for node in part or ()]
    return [] if ours == theirs else None


def steps_of(reference: Program) -> dict[str, ast.expr]:
    """The names that are set just once, outside any loop, and what each comes to."""
    definition = reference.tree.body[-1]
    assert isinstance(definition, ast.FunctionDef)
    times = Counter(
        node.id if isinstance(node, ast.Name) else node.arg
        for node in nodes_of(definition)
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    )
    steps: dict[str, ast.expr] = {}
    for line in definition.body:
        match line:
            case ast.Assign([ast.Name(name)], value) if times[name] == 1 and names_in(value):
                steps[name] = cloned(value, steps)
    return steps


def with_powers(program: Program) -> Program | None:
    """The program with `**` for each `^`. It is read again, since the two bind differently."""
    if not any(isinstance(getattr(node, "op", None), ast.BitXor) for node in program.nodes):
        return None
    tree = ast.parse("\n".join(text.replace("^", "**") for _, text in program.lines))
    return Program(tree, program.result, program.lines, program.given)


def _program(lines: list[tuple[int, str]], result: str, given: dict[str, Any]) -> Program | None:
    try:
        tree = ast.parse("\n".join(text for _, text in lines))
    except SyntaxError:
        return None
    nodes = list(nodes_of(tree))
    is_usable = lines and len(nodes) < _MOST_NODES and not any(map(_acts, nodes))
    return Program(tree, result, lines, given) if is_usable else None


def _definition(function: Callable[..., Any]) -> tuple[str, str, int] | None:
    """Its name, its text and the number of its first line."""
    try:
        lines, first = inspect.getsourcelines(function)
        text = textwrap.dedent("".join(lines))
        statement = ast.parse(text).body[0]
    except (OSError, TypeError, SyntaxError, IndexError):
        return None
    if not inspect.isfunction(function) or function.__closure__:
        return None
    match statement:
        case ast.FunctionDef(name, decorator_list=[]) if name == function.__name__:
            return name, text, first
        case ast.Assign([ast.Name(name)], ast.Lambda()):
            return name, text, first
    return None


def _acts(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name("itertools" | "it"), "count") | ast.alias("count"):
            return True
        case ast.Attribute(_, name, use):
            return bool(_ACTS.match(name)) or not isinstance(use, ast.Load)
        case ast.Import(names):
            return not all(_LIBRARIES.match(each.name) for each in names)
        case ast.ImportFrom(module, names):
            return not all(
                _LIBRARIES.match(f"{module}.{each.name}") and not _ACTS.match(each.name)
                for each in names
            )
    return isinstance(node, ast.ClassDef | ast.With | ast.Await | ast.Global | ast.LShift)


def _is_inert(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return bool(_LIBRARIES.match(value.__name__))
    if isinstance(value, list | tuple | set | dict):
        items = value.values() if isinstance(value, dict) else value
        return len(value) < 200 and all(is_number(e) or isinstance(e, str) for e in items)
    if callable(value) and value is not itertools.count:
        home = getattr(value, "__module__", None) or type(value).__module__
        return bool(_LIBRARIES.match(home)) and not _ACTS.match(getattr(value, "__name__", "_"))
    return is_number(value) or isinstance(value, str) or value is None


def _usual(name: str) -> Any:
    """A guess at a name that was imported long ago. A wrong guess gives another value."""
    if name in _USUAL_MODULES:
        return sys.modules[_USUAL_MODULES[name]]
    return vars(importlib.import_module(_USUAL_NAMES.get(name, "math")))[name]


def _statements(cell: str) -> list[ast.stmt]:
    try:
        return ast.parse(cell).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _own_lines(node: ast.stmt, text: list[str]) -> list[tuple[int, str]]:
    """Without any other statement that shares a line with it."""
    own = ast.get_source_segment("\n".join(text), node) or ""
    return list(enumerate(own.splitlines(), node.lineno))


def _handed_in(statement: ast.stmt, slug: str, is_last: bool) -> ast.expr | None:
    for node in nodes_of(statement):
        match node:
            case ast.Call(_, [ast.Constant(name), answer]) if name == slug:
                return answer
    is_typed = is_last and isinstance(statement, ast.Expr) and "print" not in names_in(statement)
    return statement.value if is_typed else None  # type: ignore[attr-defined]


def _made_in(code: ast.AST) -> set[str]:
    return names_bound_at(nodes_of(code))


def _needed_before(statement: ast.stmt, needed_after: set[str]) -> set[str]:
    if isinstance(statement, ast.Assign | ast.Import | ast.ImportFrom | ast.FunctionDef):
        needed_after = needed_after - _made_in(statement)
    is_a_scope = isinstance(statement, ast.FunctionDef)
    own = _made_in(statement) if is_a_scope else _loop_names(statement)
    return needed_after | (set(names_in(statement)) - own)


def _loop_names(code: ast.AST) -> set[str]:
    """The names that are surely set inside a statement before it reads them."""
    loops = [node for node in nodes_of(code) if isinstance(node, ast.For | ast.comprehension)]
    names = {name for loop in loops for name in names_in(loop.target, ast.Store)}
    for node in nodes_of(code):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Assign) and node is not code:
            names |= _made_in(node) - set(names_in(node))
    return names


def _changed_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    names = _made_in(statement)
    for node in nodes_of(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                names.add(name)
            case ast.Subscript(ast.Name(name), ctx=ast.Store()):
                names.add(name)
            case ast.comprehension(target):
                names -= set(names_in(target, ast.Store))
    return names
