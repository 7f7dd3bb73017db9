"""Small changes to a learner's code, each with the slip that it would undo."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from . import brackets, expressions, habits, parts, statements
from .edit import Edit, Part, Setting, called, clutter, is_sum, kind_of

__all__ = [
    "LIKELY",
    "SMALL",
    "SURE",
    "Edit",
    "Maker",
    "Part",
    "Setting",
    "called",
    "clutter",
    "edits",
    "is_sum",
    "kind_of",
]

Maker = Callable[[Setting], Iterable[Edit]]

# Of two edits that work as well, the earlier is taken, so the likelier slips come first.
SURE: list[Maker] = [
    habits.in_arithmetic,
    habits.in_conditions,
    habits.with_lists,
    statements.misplaced,
    statements.miswritten,
    brackets.regrouped,
]
LIKELY: list[Maker] = [
    expressions.steps_too_many,
    statements.too_many,
    expressions.comparisons,
    expressions.calls,
    expressions.reordered,
    expressions.operators,
    statements.left_out,
    parts.first_values,
    parts.other_names,
    parts.slipped_points,
    parts.other_numbers,
    expressions.steps_left_out,
]
SMALL: list[Maker] = [parts.other_short_parts, parts.not_divided]


def edits(makers: list[Maker], setting: Setting) -> Iterator[Edit]:
    """Each edit alone, and then together with those that undo the same slip elsewhere."""
    for make in makers:
        alike = defaultdict(list)
        for edit in make(setting):
            blamed = [edit.at, *(n for n in edit.swaps if isinstance(n, ast.Name | ast.Constant))]
            if any(node in setting.fixed for node in blamed):
                continue
            yield edit
            if edit.alike is not None:
                statement = setting.program.statement_of(edit.at)
                for scope in (None, setting.sum_with(edit.at), statement, setting.text_of(edit.at)):
                    alike[edit.name, edit.alike, scope].append(edit)
        groups = [_innermost(group, setting) for group in alike.values()]
        distinct = {tuple(map(id, group)): group for group in groups if len(group) > 1}
        yield from map(Edit.together, distinct.values())


def _innermost(group: list[Edit], setting: Setting) -> list[Edit]:
    outer = {node for edit in group for node in setting.program.above(edit.at)}
    return [edit for edit in group if edit.at not in outer]
