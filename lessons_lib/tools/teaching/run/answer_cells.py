"""Find the ID and the answers in a student's notebook, however they have rearranged it."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ....exercises import FunctionExercise, answer_name, catalogue, stub_cell
from ....exercises.cell_code import CHECK_LINE, has_blank_in
from .submissions import Cell

_TEXT = r"""[rfu]?(?:"([^"\n]*)"|'([^'\n]*)')"""
_TYPED_ID = re.compile(
    rf"""^ *STUDENT_ID *(?::\s*\w+ *)?= *(?:{_TEXT}|(\w+)(?![\w(]))"""
    rf"""|^[^#\n]*(?:Homework\([^,()]*,|Project\()\s*{_TEXT}""",
    re.MULTILINE,
)
_MADE_FOR = re.compile(r"""\bHomework\(\s*["'](\w+)["']""")


def typed_id(cells: list[Cell]) -> str:
    """The last one that is not empty, or "" if there is none."""
    typed = ["".join(match).strip() for c in cells for match in _TYPED_ID.findall(c.source)]
    return next(filter(None, reversed(typed)), "")


def made_for(cells: list[Cell]) -> str:
    """The name of the homework that the notebook was handed out as, or ""."""
    return next((name for cell in cells for name in _MADE_FOR.findall(cell.source)), "")


def find(slugs: list[str], cells: list[Cell], handout: Sequence[Cell] = ()) -> dict[str, list[int]]:
    """Each slug's cells: by their `check` line, or else by the cell's id or the function's name.

    A name does not tell if several answers have it, or in a cell that is the `handout`'s own.
    A cell that is no longer code is taken only if there is no other.
    """
    names = {slug: answer_name(catalogue.find(slug)) for slug in slugs}
    given = {cell.source for cell in handout if cell.id not in slugs}
    found = {}
    for slug, name in names.items():
        is_function = isinstance(catalogue.find(slug), FunctionExercise)
        sets = re.compile(rf"def {name}\(" if is_function else rf"(?m)^(def {name}\(|{name} *=)")
        setting = [
            n for n, c in enumerate(cells) if sets.search(c.source) and c.source not in given
        ]
        name_tells = name != "answer" and list(names.values()).count(name) == 1
        checking = [n for n, cell in enumerate(cells) if checks(cell.source, slug)]
        likely = [n for n, c in enumerate(cells) if c.id == slug or (name_tells and n in setting)]
        if checking and not any(is_filled_in(cells[n], slug) for n in checking):
            checking += _written_apart(setting, None if name_tells else checking[-1], cells)
        code = ([n for n in numbers if cells[n].is_code] for numbers in (checking, likely))
        found[slug] = next(
            filter(None, code), checking or [n for n in likely if cells[n].id == slug]
        )
    return found


def _written_apart(setting: list[int], stub: int | None, cells: list[Cell]) -> list[int]:
    """Those that set the answer and have no `check` line: anywhere, or else soon after the stub."""
    unchecked = [n for n, cell in enumerate(cells) if not CHECK_LINE.search(cell.source)]
    if stub is not None:
        unchecked = list(takewhile(unchecked.__contains__, range(stub + 1, len(cells))))
    return [n for n in unchecked if cells[n].is_code and n in setting]


def mended(cells: list[Cell], found: dict[str, list[int]]) -> dict[int, Cell]:
    """The code, by place, with each answer made code again and any lost `check` line put back."""
    code = {number: cell for number, cell in enumerate(cells) if cell.is_code}
    for slug, numbers in found.items():
        name = answer_name(catalogue.find(slug))
        for number in numbers:
            cell = code.setdefault(number, cells[number])
            if not checks(cell.source, slug) and re.search(rf"(?m)^[^#\n]*\b{name}\b", cell.source):
                code[number] = replace(cell, source=f'{cell.source}\ncheck("{slug}", {name})')
    return dict(sorted(code.items()))


def is_filled_in(cell: Cell, slug: str) -> bool:
    """Whether it is more than the stub. Dots in a comment, or beside working code, are no blank."""
    try:
        tree = ast.parse(cell.source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    has_blank = has_blank_in(tree, harmless=(ast.Expr, ast.Subscript))
    stub = ast.parse(stub_cell(catalogue.find(slug)))
    return bool(tree.body) and not has_blank and ast.dump(tree) != ast.dump(stub)


def checks(source: str, slug: str) -> bool:
    return slug in CHECK_LINE.findall(source)
