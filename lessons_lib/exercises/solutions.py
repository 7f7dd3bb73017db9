"""Write out an exercise as code: the stub to start from, and what a learner would end with."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from itertools import takewhile
from types import ModuleType
from typing import Any

from .content import (
    ByHand,
    Exercise,
    FunctionExercise,
    Item,
    MatchedQuestion,
    ProjectPart,
    Question,
)

_IMPORTS = (ast.Import, ast.ImportFrom)
_LONGEST_VALUE = 300  # characters; longer data is imported, and not written out


def stub_cell(item: Item) -> str:
    stub = item.stub if isinstance(item, Exercise) else ""
    stub = textwrap.dedent(stub).strip() or _plain_stub(item)
    gap = "\n\n\n" if isinstance(item, FunctionExercise) else "\n\n"
    return gap.join([stub, _check_line(item)])


def solved_cell(item: Item) -> str:
    code = f'answer = "{item.right_letter}"' if isinstance(item, Question) else solution_code(item)
    return f"{code}\n\n\n{_check_line(item)}"


def solution_code(exercise: Exercise, names_lists: bool = False) -> str:
    """Code that runs alone and defines `answer_name(exercise)`.

    With `names_lists`, a list is written once, and not wherever it is used, which suits a slide.
    """
    if isinstance(exercise, ByHand):
        _, definition = _parsed(exercise.reference)
        numbers, apart = dict(exercise.numbers), []
        for name, value in exercise.numbers.items():
            if exercise.draw and len(repr(value)) > _LONGEST_VALUE:  # each student's own
                apart.append(f"{name} = {numbers.pop(name)!r}")
            elif not exercise.draw and not _can_be_written(value):
                apart.append(f"from {data_module(exercise)} import {name}")
                del numbers[name]
            elif names_lists and isinstance(value, list | tuple):
                apart.append(f"{name} = {numbers.pop(name)!r}")
        code = "\n".join([*apart, _with_numbers(definition, numbers)])
        return _after_what_it_uses(exercise, code)
    return reference_code(exercise)


def reference_code(exercise: Exercise) -> str:
    """Code that runs alone and defines the reference."""
    source, definition = _parsed(exercise.reference)
    # An answers file imports pandas inside a function, for the web's sake. A learner would not.
    imports = list(takewhile(lambda line: isinstance(line, _IMPORTS), definition.body))
    definition.body = definition.body[len(imports) :]
    code = _after_what_it_uses(exercise, _without_annotations(source, definition))
    return "\n\n\n".join(filter(None, ["\n".join(map(ast.unparse, imports)), code]))


def data_module(exercise: Exercise) -> str:
    """Where a solution imports a table or long data from. Loading the exercise makes it."""
    return f"data_for_{exercise.slug}".replace("-", "_")


def _can_be_written(value: Any) -> bool:
    try:
        ast.literal_eval(text := repr(value))
    except (SyntaxError, ValueError):
        return False
    return len(text) <= _LONGEST_VALUE


def _after_what_it_uses(exercise: Exercise, code: str) -> str:
    needed = _what_it_uses(exercise.reference, {exercise.reference.__name__}, data_module(exercise))
    imports = [line for line in needed if line.startswith(("import ", "from "))]
    others = [statement for statement in needed if statement not in imports]
    return "\n\n\n".join(filter(None, ["\n".join(imports), *others, code]))


def answer_name(item: Item) -> str:
    return item.reference.__name__ if isinstance(item, FunctionExercise | ProjectPart) else "answer"


def _check_line(item: Item) -> str:
    return f'check("{item.slug}", {answer_name(item)})'


def _plain_stub(item: Item) -> str:
    if isinstance(item, FunctionExercise):
        header = _without_annotations(*_parsed(item.reference)).splitlines()[0]
        return f"{header}\n    return ..."
    if isinstance(item, MatchedQuestion):
        return 'answer = ""'
    expected = item.reference(**item.numbers) if isinstance(item, ByHand) else None
    if isinstance(expected, dict):
        return "answer = {" + ", ".join(f'"{key}": ...' for key in expected) + "}"
    if isinstance(expected, tuple):
        return f"answer = ({', '.join(['...'] * len(expected))})"
    return "answer = ..."


def _parsed(function: Callable[..., Any]) -> tuple[str, ast.FunctionDef]:
    source = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    return source, definition


def _without_annotations(source: str, definition: ast.FunctionDef) -> str:
    lines = source.splitlines()
    start = definition.body[0].lineno - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    parameters = ast.arguments(
        posonlyargs=[],
        args=[ast.arg(parameter.arg) for parameter in definition.args.args],
        kwonlyargs=[],
        kw_defaults=[],
        defaults=definition.args.defaults,
    )
    return "\n".join([f"def {definition.name}({ast.unparse(parameters)}):", *lines[start:]])


def _with_numbers(definition: ast.FunctionDef, numbers: Mapping[str, Any]) -> str:
    class Substitute(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            if node.id not in numbers:
                return node
            return ast.parse(repr(numbers[node.id]), mode="eval").body

        def visit_Return(self, node: ast.Return) -> ast.stmt:
            assert node.value is not None
            return ast.Assign([ast.Name("answer")], self.visit(node.value), lineno=0)

    return "\n".join(ast.unparse(Substitute().visit(line)) for line in definition.body)


def _what_it_uses(function: Callable[..., Any], seen: set[str], data: str) -> list[str]:
    """Statements for the modules, helpers and data that the function takes from its file."""
    nodes = (node for line in _parsed(function)[1].body for node in ast.walk(line))
    own = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
    used = {node.id for node in nodes if isinstance(node, ast.Name)} - own
    statements = []
    for name in sorted(used & function.__globals__.keys()):
        if name in seen:
            continue
        seen.add(name)
        value = function.__globals__[name]
        if isinstance(value, ModuleType):
            statements.append(f"import {_renamed(value.__name__, name)}")
        elif getattr(value, "__globals__", None) is function.__globals__:
            statements += [*_what_it_uses(value, seen, data), _without_annotations(*_parsed(value))]
        elif callable(value):
            statements.append(f"from {value.__module__} import {_renamed(value.__name__, name)}")
        elif _can_be_written(value):
            statements.append(f"{name} = {value!r}")
        else:
            statements.append(f"from {data} import {name}")
    return statements


def _renamed(real: str, name: str) -> str:
    return real if real == name else f"{real} as {name}"
