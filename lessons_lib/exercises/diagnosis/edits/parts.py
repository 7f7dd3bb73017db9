"""The wrong name, number or part of a formula, and a term that was left out."""

import ast
import itertools
from collections.abc import Iterator
from typing import TypeVar

from ...mistake_names import MistakeName
from ..findings import quoted
from ..programs import names_in, nodes_of, written
from .edit import Edit, Part, Setting, called, is_sum, size_of

Node = TypeVar("Node", bound=ast.AST)
_SHORT = 3  # names and numbers in a part that can be named without giving the formula away
_HOLDS_A_FIRST_VALUE = ast.Assign | ast.Tuple | ast.IfExp
_MISCOUNTED = "Check how you got that number: Python can do the arithmetic for you."
_LEFT_OUT: dict[str, tuple[MistakeName, str]] = {
    "x / y": ("not-divided", "{0:what} still has to be divided by {1:what}."),
    "x + y": ("missing-term", "{0:what} leaves out {1:what}, which should be added."),
    "x - y": ("missing-term", "{1:what} still has to be taken away from {0:what}."),
    "x * y": ("missing-factor", "{0:what} still has to be multiplied by {1:what}."),
    "y[x]": ("position", "{0} is a position in {1}, and the item in that position is needed."),
}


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
    choices = {p.code.value: p for p in setting.parts if isinstance(p.code, ast.Constant)}
    for node in numbers:
        for value, part in choices.items():
            if part.is_worked_out and not setting.is_stray(node):
                continue
            if value != node.value and (
                part.is_given or value in (0, 1, 2) or not _is_one_or_zero(node, setting)
            ):
                name, template = _wrong_number(node, part, setting)
                parts = [node, part.code]
                yield Edit(name, {node: part.code}, template, parts, (node.value, value))
    given = {0, 1, *(value for value, part in choices.items() if part.is_given)}
    for inside in _by_statement([node for node in numbers if node.value in given], setting):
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
    elif isinstance(parent, ast.Subscript) or called(parent) in ("range", "enumerate"):
        template = f"{_use(node, setting)} {{0}} where {{1}} is needed. Python counts from 0."
        return "wrong-position", template
    return _wrong_part(node, part, setting)


def other_short_parts(setting: Setting) -> Iterator[Edit]:
    return _replaced(setting, is_short=True)


def other_long_parts(setting: Setting) -> Iterator[Edit]:
    return _replaced(setting, is_short=False)


def terms_left_out(setting: Setting) -> Iterator[Edit]:
    numbers = list(setting.expressions("number", "array"))
    if not setting.is_by_hand:  # `other_short_parts` has tried what a plain number could become
        numbers = [node for node in numbers if setting.varies(node)]
    for step, (name, template) in _LEFT_OUT.items():
        kind = "list" if name == "position" else "number"
        for node in reversed(numbers):
            if name == "missing-term" and is_sum(setting.parent(node)):
                continue  # the whole sum has been tried
            for part in setting.parts_at(node):
                if getattr(part.code, "value", None) in (0, 1):
                    continue  # `steps_left_out` has tried those that change anything
                if part.kind == kind and part.size <= _SHORT and not part.is_worked_out:
                    swaps, parts = {node: written(step, x=node, y=part.code)}, [node, part.code]
                    yield Edit(name, swaps, template, parts, cost=1.5, adds_a_step=True)


def conditions_left_out(setting: Setting) -> Iterator[Edit]:
    for node in setting.expressions("truth"):
        for part in setting.parts_at(node):
            if part.kind == "truth" and part.size <= _SHORT:
                for joined, fault in (("x and y", "lets in too many"), ("x or y", "misses some")):
                    template = f"The condition {{0}} {fault} cases. It must also look at {{1}}."
                    swaps = {node: written(joined, x=node, y=part.code)}
                    yield Edit("missing-condition", swaps, template, [node, part.code], cost=1.5)


def _replaced(setting: Setting, is_short: bool) -> Iterator[Edit]:
    # These are mended where they are set.
    worked_out = set(names_in(setting.program.tree, ast.Store))
    whole = setting.program.answers  # anything would be mended by replacing one of these
    for node in setting.expressions("number", "truth", "list", "array"):
        is_made_of_them = {*names_in(node)} <= worked_out and names_in(node)
        if node in whole or (is_made_of_them and (isinstance(node, ast.Name) or not is_short)):
            continue
        if _is_one_or_zero(node, setting) or _is_a_position(node, setting):
            continue
        size, kind, text = size_of(node), setting.kind(node), setting.text_of(node)
        is_stray = isinstance(node, ast.Constant) and setting.is_stray(node)
        for part in setting.parts_at(node):
            is_tried = isinstance(node, ast.Name | ast.Constant) and type(node) is type(part.code)
            is_small = is_stray or (max(part.size, size - 2) <= _SHORT and not part.is_worked_out)
            if part.kind == kind and not is_tried and is_short == is_small:
                name, template = _wrong_part(node, part, setting)
                parts = [node, part.code]
                alike = (text, part) if setting.is_by_hand or size == 1 else None
                swaps = {node: part.code}
                yield Edit(name, swaps, template, parts, alike, cost=1, is_borrowed=not is_stray)


def _wrong_part(node: ast.expr, part: Part, setting: Setting) -> tuple[MistakeName, str]:
    parent = setting.parent(node)
    can_be_named = part.size <= _SHORT + setting.is_by_hand and not part.is_worked_out
    if setting.is_by_hand and isinstance(node, ast.Constant) and setting.is_stray(node):
        if _is_rounded(node, part):
            return "rounded", "{0} is rounded too much. Leave the arithmetic to Python."
        if can_be_named:
            template = f"{_use(node, setting)} {{0}} where {{1:what}} is needed. {_MISCOUNTED}"
            return "miscounted", template
        return "miscounted", f"{{0}} is a wrong value. {_MISCOUNTED}"
    if not (setting.is_by_hand or names_in(node)) and isinstance(parent, ast.Assign):
        target = _literally(parent.targets[0])
        return "wrong-number", f"{target} is set to {{0}}, where {{1}} is needed."
    if can_be_named:
        name: MistakeName = "wrong-number" if isinstance(node, ast.Constant) else "wrong-part"
        return name, f"{_use(node, setting)} {{0:what}} where {{1:what}} is needed."
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div):
        if parent.right is node:
            template = "The top of your fraction is right, but you should not divide by {0:what}."
        else:
            template = "You divide by the right thing, but the top, {0:what}, is wrong."
    elif setting.kind(node) == "truth":
        template = "The condition {0} picks the wrong cases."
    elif isinstance(parent, ast.Assign):
        target = _literally(parent.targets[0])
        template = f"{target} is worked out wrongly: it should not be {{0:what}}."
    else:
        template = "{0:what} has the wrong value."
    return "wrong-part", template


def _is_one_or_zero(node: ast.AST, setting: Setting) -> bool:
    """By hand, these are seldom the fault, though changing one enough would mend anything."""
    return setting.is_by_hand and isinstance(node, ast.Constant) and node.value in (0, 1)


def _is_a_position(node: ast.AST, setting: Setting) -> bool:
    """One that is looked up. Another number may equal it, and mean something else."""
    return isinstance(node, ast.Call) and isinstance(setting.parent(node), ast.Subscript)


def _is_rounded(node: ast.Constant, part: Part) -> bool:
    if not isinstance(own := node.value, float) or part.value is None:
        return False
    return 0 < abs(own - part.value) < min(10 ** -len(repr(own).partition(".")[2]), abs(own) / 10)


def _use(node: ast.AST, setting: Setting) -> str:
    """What the learner does with it, to start a sentence."""
    parent = setting.parent(node)
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div) and parent.right is node:
        return "You divide by"
    if isinstance(parent, ast.Call | ast.Compare | ast.Subscript | ast.Tuple | ast.BinOp):
        return f"In {_literally(parent)} you use"
    return "You use"


def _literally(node: ast.AST) -> str:
    return quoted(node).replace("{", "{{").replace("}", "}}")


def _numbers(setting: Setting) -> list[ast.Constant]:
    numbers = (n for n in nodes_of(setting.program.tree) if isinstance(n, ast.Constant))
    return [n for n in numbers if type(n.value) in (int, float)]


def _by_statement(nodes: list[Node], setting: Setting) -> list[list[Node]]:
    """The nodes of each statement, and then all of them."""
    groups = [list(group) for _, group in itertools.groupby(nodes, setting.program.statement_of)]
    return [*groups, nodes] if groups[1:] else groups
