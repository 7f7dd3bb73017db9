"""The wrong name, number or part of a formula, and a division that was left out."""

import ast
import itertools
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from ...mistake_names import MistakeName
from ..findings import quoted
from ..programs import names_in, nodes_of, written
from .edit import Edit, Part, Setting, called, size_of

Node = TypeVar("Node", bound=ast.AST)
_SHORT = 3  # names and numbers in a part that can be named without giving the formula away
_HOLDS_A_FIRST_VALUE = ast.Assign | ast.Tuple | ast.IfExp
_MISCOUNTED = "Check how you got that number: Python can do the arithmetic for you."


def other_names(setting: Setting) -> Iterator[Edit]:
    uses = []
    for node in setting.program.nodes:
        match node:
            case ast.Name(name, ast.Load()):
                if name in setting.names_at(node):
                    uses.append(node)
                elif setting.kind(node) or name in setting.program.given:
                    continue
                yield from _instead_of(node, setting)
            case ast.AugAssign(ast.Name(name) as target):
                for other in (each for each in setting.names_at(node) if each != name):
                    template = "You add to {0}, where these cases belong in {1}."
                    swaps = {target: ast.Name(other, ast.Store())}
                    yield Edit("wrong-name", swaps, template, [target, other])
    for inside in _by_statement(uses, setting):
        kinds = setting.names_at(inside[0])
        for pair in itertools.combinations(dict.fromkeys(node.id for node in inside), 2):
            if kinds.get(pair[0]) == kinds.get(pair[1]):
                swaps = {
                    n: ast.Name(pair[n.id == pair[0]], ast.Load()) for n in inside if n.id in pair
                }
                yield Edit("wrong-way-round", swaps, "{0} and {1} are the wrong way round.", pair)


def _instead_of(node: ast.Name, setting: Setting) -> Iterator[Edit]:
    for other, kind in setting.names_at(node).items():
        kinds = (setting.kind(node), kind)
        if other != node.id and "function" not in kinds:
            template = f"{_use(node, setting)} {{0}} where {{1}} is needed."
            if kinds == ("list", "number"):
                template += " {0} is a whole list."
            swaps = {node: ast.Name(other, ast.Load())}
            yield Edit("wrong-name", swaps, template, [node, other], (node.id, other))


def other_numbers(setting: Setting) -> Iterator[Edit]:
    numbers = _numbers(setting)
    constants = ((p.code.value, p) for p in setting.parts if isinstance(p.code, ast.Constant))
    choices = {value: part for value, part in constants if not isinstance(value, bool)}
    for node in numbers:
        for value, part in choices.items():
            if part.is_worked_out and not setting.is_stray(node):
                continue
            if value != node.value and (
                part.is_given or value in (0, 1, 2) or not _is_one_or_zero(node, setting)
            ):
                name, template = _wrong_number(node, part, setting)
                parts, alike = [node, part.code], (node.value, value)
                is_ours = setting.is_by_hand and not (part.is_given or setting.is_stray(node))
                yield Edit(name, {node: part.code}, template, parts, alike, is_borrowed=is_ours)
    given = {0, 1, *(value for value, part in choices.items() if part.is_given)}
    for inside in _by_statement([node for node in numbers if node.value in given], setting):
        times = Counter(node.value for node in inside)
        inside.sort(key=lambda node: times[node.value])  # the swap that moves fewest comes first
        for pair in itertools.combinations({node.value: node for node in inside}.values(), 2):
            other = {pair[0].value: pair[1].value, pair[1].value: pair[0].value}
            swaps = {n: ast.Constant(other[n.value]) for n in inside if n.value in other}
            template = "{0:what} and {1:what} are the wrong way round."
            yield Edit("wrong-way-round", swaps, template, pair)


def first_values(setting: Setting) -> Iterator[Edit]:
    """The best so far must start at a value that anything beats."""
    for node in setting.expressions("number") if not setting.is_by_hand else ():
        if not setting.varies(node) and isinstance(setting.parent(node), _HOLDS_A_FIRST_VALUE):
            for start, side in (("-float('inf')", "below"), ("float('inf')", "above")):
                template = f"The best so far starts at {{0}}, but every value may be {side} that. "
                template += "Start at {1}."
                yield Edit("wrong-number", {node: written(start)}, template, [node, start])


def slipped_points(setting: Setting) -> Iterator[Edit]:
    given = {0, 1, 2, *(part.value for part in setting.parts if part.is_given)}
    for node in (n for n in _numbers(setting) if setting.is_by_hand and n.value not in given):
        for times, size in ((0.1, "large"), (10, "small")):
            template = f"{{0}} is ten times too {size}: a decimal point or a 0 has slipped."
            value = float(f"{ast.literal_eval(node) * times:.12g}")
            swaps, is_likely = (
                {node: written(f"{value:.12g}")},
                setting.is_stray(node) or value in given,
            )
            yield Edit(
                "decimal-point", swaps, template, [node], (node.value, times), cost=not is_likely
            )


def _wrong_number(node: ast.Constant, part: Part, setting: Setting) -> tuple[MistakeName, str]:
    parent, own, value = setting.parent(node), node.value, ast.literal_eval(part.code)
    assert isinstance(own, int | float)
    if setting.is_by_hand:
        if part.is_given and abs(own - 100 * value) < 1e-9:
            return "percentage", "{0} is a percentage, and must be written as a share first."
        if part.is_given and 1000 * own == value:
            template = "Python reads {0} here. Write {1:what} with no comma or point in it."
            return "decimal-point", template
    elif isinstance(parent, ast.Subscript) or called(parent) in ("range", "enumerate"):
        template = f"{_use(node, setting)} {{0}} where {{1}} is needed. Python counts from 0."
        return "wrong-position", template
    return _wrong_part(node, part, setting)


def other_short_parts(setting: Setting) -> Iterator[Edit]:
    nodes = setting.expressions("number", "truth", "list")
    for node in (each for each in nodes if _is_replaceable(each, setting)):
        size, kind, text = size_of(node), setting.kind(node), setting.text_of(node)
        is_stray = isinstance(node, ast.Constant) and setting.is_stray(node)
        for part in setting.parts_at(node):
            is_tried = isinstance(node, ast.Name | ast.Constant) and type(node) is type(part.code)
            is_short = is_stray or (max(part.size, size - 2) <= _SHORT and not part.is_worked_out)
            if part.kind == kind and is_short and not (is_tried or _is_a_factor(node, part)):
                name, template = _wrong_part(node, part, setting)
                parts = [node, part.code]
                alike = (text, part) if setting.is_by_hand or size == 1 else None
                swaps = {node: part.code}
                yield Edit(name, swaps, template, parts, alike, cost=1, is_borrowed=not is_stray)


def _is_a_factor(node: ast.expr, part: Part) -> bool:
    """Then the learner's own is right, and another factor is missing from the product."""
    match part.code:
        case ast.BinOp(left, ast.Mult(), right):
            return ast.unparse(node) in (ast.unparse(left), ast.unparse(right))
    return False


def _is_replaceable(node: ast.expr, setting: Setting) -> bool:
    """Ours in the place of most parts would make up for a fault that is somewhere else."""
    if node in setting.program.answers:
        return False
    if setting.is_by_hand:
        return not (setting.varies(node) or _is_one_or_zero(node, setting))
    if isinstance(node, ast.Name) and node.id in names_in(setting.program.tree, ast.Store):
        return False  # it is mended where it is set
    lookups = (each for each in setting.program.above(node) if isinstance(each, ast.Subscript))
    return setting.varies(node) and all(isinstance(each.slice, ast.Slice) for each in lookups)


def not_divided(setting: Setting) -> Iterator[Edit]:
    """A total that was given in place of a mean."""
    template = "{0:what} still has to be divided by {1:what}."
    for node in (n for n in setting.expressions("number") if n in setting.program.answers):
        for part in setting.parts_at(node):
            is_a_count = part.is_given or not isinstance(part.code, ast.Constant)
            if part.kind == "number" and part.size <= _SHORT and is_a_count:
                swaps, parts = {node: written("x / y", x=node, y=part.code)}, [node, part.code]
                yield Edit("not-divided", swaps, template, parts, cost=1.5, adds_a_step=True)


def _wrong_part(node: ast.expr, part: Part, setting: Setting) -> tuple[MistakeName, str]:
    parent = setting.parent(node)
    if setting.is_by_hand and isinstance(node, ast.Constant) and setting.is_stray(node):
        if _is_rounded(node, part):
            return "rounded", "{0} is rounded too much. Leave the arithmetic to Python."
        if part.size <= _SHORT + 1 and not part.is_worked_out:
            template = f"{_use(node, setting)} {{0}} where {{1:what}} is needed. {_MISCOUNTED}"
            return "miscounted", template
        return "miscounted", f"{{0}} is a wrong value. {_MISCOUNTED}"
    if not (setting.is_by_hand or names_in(node)) and isinstance(parent, ast.Assign):
        target = _literally(parent.targets[0])
        return "wrong-number", f"{target} is set to {{0}}, where {{1}} is needed."
    name: MistakeName = "wrong-number" if isinstance(node, ast.Constant) else "wrong-part"
    return name, f"{_use(node, setting)} {{0:what}} where {{1:what}} is needed."


def _is_one_or_zero(node: ast.AST, setting: Setting) -> bool:
    """By hand, these are seldom the fault, though changing one enough would mend anything."""
    return setting.is_by_hand and isinstance(node, ast.Constant) and node.value in (0, 1)


def _is_rounded(node: ast.Constant, part: Part) -> bool:
    if not isinstance(own := node.value, float) or part.value is None:
        return False
    return 0 < abs(own - part.value) < min(10 ** -len(repr(own).partition(".")[2]), abs(own) / 10)


def _use(node: ast.AST, setting: Setting) -> str:
    """What the learner does with it, to start a sentence."""
    parent = setting.parent(node)
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div) and parent.right is node:
        return "You divide by"
    if getattr(parent, "iter", None) is node:
        return "You go through"
    if isinstance(parent, ast.Call | ast.Compare | ast.Subscript | ast.Tuple | ast.BinOp):
        return f"In {_literally(setting.program.as_written(parent))} you use"
    return "You use"


def _literally(node: ast.AST | str) -> str:
    return quoted(node).replace("{", "{{").replace("}", "}}")


def _numbers(setting: Setting) -> list[ast.Constant]:
    numbers = (n for n in nodes_of(setting.program.tree) if isinstance(n, ast.Constant))
    return [n for n in numbers if type(n.value) in (int, float)]


def _by_statement(nodes: list[Node], setting: Setting) -> list[list[Node]]:
    """The nodes of each statement, and then all of them."""
    groups = [list(group) for _, group in itertools.groupby(nodes, setting.program.statement_of)]
    return [*groups, nodes] if groups[1:] else groups
