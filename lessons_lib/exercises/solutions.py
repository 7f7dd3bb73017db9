"""Write out an exercise's reference as the code that a learner would type."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from .content import ByHand, Exercise, Question, WriteFunction


def solution_code(exercise: Exercise) -> str:
    """Code that runs alone and defines `answer_name(exercise)`."""
    source = textwrap.dedent(inspect.getsource(exercise.reference))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    if isinstance(exercise, ByHand):
        code = _with_numbers(definition, exercise.numbers)
    else:
        code = _without_annotations(definition, source)
    imports = _imports(exercise.reference, definition)
    return f"{imports}\n\n\n{code}" if imports else code


def answer_name(item: Exercise | Question) -> str:
    return item.reference.__name__ if isinstance(item, WriteFunction) else "answer"


def _without_annotations(definition: ast.FunctionDef, source: str) -> str:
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


def _imports(function: Callable[..., Any], definition: ast.FunctionDef) -> str:
    nodes = (node for line in definition.body for node in ast.walk(line))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return "\n".join(
        f"import {module.__name__}" + ("" if module.__name__ == name else f" as {name}")
        for name in sorted(names)
        if isinstance(module := function.__globals__.get(name), ModuleType)
    )
