"""Which global names a cell uses, and so which earlier cells could change its result."""

import ast
import dis
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from ....exercises.cell_code import names_set_by

_READING = ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME", "DELETE_GLOBAL")


@dataclass
class Names:
    """A cell's functions count as part of it. `variables` are set other than by an import."""

    reads: set[str]
    sets: set[str]
    variables: set[str]


@lru_cache(maxsize=1024)
def names_in(cell: str) -> Names:
    """A cell that cannot be compiled has none, since none of it would run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree, code = ast.parse(cell), compile(cell, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names(set(), set(), set())
    reads = {step.argval for step in _steps_in(code) if step.opname in _READING}
    return Names(reads, names_set_by(tree), names_set_by(tree, with_imports=False))


def linked_to(code: str, earlier: Sequence[str]) -> list[int]:
    """The places of the earlier cells that share a name with the code, or with one that does.

    Reading a variable links a cell, since it may change what the variable holds.

    >>> earlier = ["import math", "a = [math.pi]", "b = a", "b.append(1)", "c = math.e"]
    >>> linked_to("c = 2; print(a, c)", earlier)
    [0, 1, 2, 3]
    """
    cells = list(map(names_in, earlier))
    variables = {name for cell in cells for name in cell.variables}
    wanted, linked = _read_from_outside(code), set[int]()
    while more := {
        place
        for place, cell in enumerate(cells)
        if wanted & (cell.sets | (cell.reads & variables)) or "import *" in earlier[place]
    }.difference(linked):
        linked |= more
        wanted = wanted.union(*(cells[place].reads | cells[place].variables for place in more))
    return sorted(linked)


def filled_by(statement: str) -> set[str]:
    """The names that it changes in place.

    >>> sorted(filled_by("for n in sizes: a[n] = n; b.append(n)"))
    ['a', 'b']
    """
    names = set()
    for node in ast.walk(ast.parse(statement)):
        match node:
            case ast.Subscript(ast.Name(name), ctx=ast.Store()):
                names.add(name)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "update"))):
                names.add(name)
    return names


def _read_from_outside(code: str) -> set[str]:
    """Not the names that it has surely set by the time that it reads them."""
    outside: set[str] = set()
    own: set[str] = set()
    for statement in ast.parse(code).body if names_in(code).reads else []:
        names = names_in(ast.unparse(statement))
        outside |= names.reads - own
        match statement:
            case ast.Assign(targets):
                own |= names_set_by(targets[0])
            case ast.Import() | ast.ImportFrom():
                own |= names.sets
            case ast.FunctionDef(name):
                own.add(name)
    return outside


def _steps_in(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps_in(constant)
