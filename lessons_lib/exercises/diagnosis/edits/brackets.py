"""Brackets that are missing, in the wrong place, or not wanted."""

import ast
import itertools
import re
from collections.abc import Iterator
from functools import partial

from ...mistake_names import MistakeName
from ..findings import quoted
from ..programs import altered, nodes_of, written
from .edit import Edit, Setting, called, is_sum

_VERBS = {"+": "adds", "-": "subtracts", "*": "multiplies", "/": "divides", "//": "divides"}
_VERBS |= {"%": "takes a remainder", "**": "raises to a power"}
_LEVELS = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "%": 2, "**": 3}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
_SIGNS |= {ast.Mod: "%", ast.Pow: "**"}
_MOST_TERMS, _MOST_FOR_ANY_TWO = 24, 7

Span = tuple[int, int]  # of tokens, the last not included


def regrouped(setting: Setting) -> Iterator[Edit]:
    for node in setting.program.nodes:
        if _is_arithmetic(node) and not _is_arithmetic(setting.parent(node)):
            yield from _of_formula(node)
    for node in setting.program.nodes:
        yield from _of_call(node)
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1)):
                yield from _of_position(node, left)
            case ast.BinOp(left, ast.Div()):
                yield from _of_root(node, left)
            case ast.BinOp(ast.BinOp(base, ast.Mult() | ast.Div()) as inside, ast.Pow()):
                template = "The brackets raise all of {0} to the power, and only {1} should be."
                new = altered(inside, left=altered(node, left=base))
                yield Edit("extra-brackets", {node: new}, template, [inside, base])


def _of_formula(formula: ast.AST) -> Iterator[Edit]:
    terms: dict[str, ast.expr] = {}
    tokens = re.findall(r"_\d+|\*\*|//|\S", ast.unparse(_skeleton(formula, terms)))
    if len(terms) > _MOST_TERMS:
        return
    trial = {name: 1.37 + 0.61 * place**0.5 for place, name in enumerate(terms)}
    seen = {_value(tokens, trial)}
    cost = 0 if {"+", "-"} & {*tokens} else 0.5  # `a / b * c` may as well have a wrong operator
    for changed, name, template, parts in _changes(tokens, terms, formula):
        if (value := _value(changed, trial)) not in seen:  # or it is a formula already tried
            seen.add(value)
            new = written(" ".join(changed), **terms)
            yield Edit(name, {formula: new}, template, parts, cost=cost)


def _changes(
    tokens: list[str], terms: dict[str, ast.expr], formula: ast.AST
) -> Iterator[tuple[list[str], MistakeName, str, list[object]]]:
    spans = list(_spans(tokens))
    missing = "Brackets are missing. {0}"
    for span in spans:
        why = partial(_how_it_is_read, tokens, span, formula)
        yield _bracketed(tokens, span), "missing-brackets", missing, [why]
    for first, second in itertools.combinations(spans, 2):
        is_apart = first[1] < second[0]
        if is_apart and (len(terms) <= _MOST_FOR_ANY_TWO or first[1] + 1 == second[0]):
            why = partial(_how_it_is_read, tokens, first, formula)
            changed = _bracketed(_bracketed(tokens, second), first)
            yield changed, "missing-brackets", "Two pairs of brackets are missing. {0}", [why]
    for start, end in _pairs(tokens):
        inside = written(" ".join(tokens[start + 1 : end]), **terms)
        without = [*tokens[:start], *tokens[start + 1 : end], *tokens[end + 1 :]]
        template = "The brackets round {0} have it worked out first, and it should not be."
        yield without, "extra-brackets", template, [inside]
        template = "The brackets round {0} are in the wrong place, so they group the wrong things."
        for span in _spans(without):
            yield _bracketed(without, span), "misplaced-brackets", template, [inside]


def _of_call(node: ast.AST) -> Iterator[Edit]:
    """The bracket that closes a call, such as `2 * sqrt(a) / b` for `2 * sqrt(a / b)`."""
    match node:
        case ast.BinOp(ast.Call(name, [inside]) as call, _, after) | ast.BinOp(
            ast.BinOp(_, ast.Mult(), ast.Call(name, [inside]) as call), _, after
        ):
            template = (
                "A bracket closes too early. {0} is applied to {1} alone, and {2} comes after."
            )
            wider = altered(call, args=[altered(node, left=inside)])
            new = wider if node.left is call else altered(node.left, right=wider)
            yield Edit("misplaced-brackets", {node: new}, template, [name, inside, after])
    if not (isinstance(node, ast.Call) and len(node.args) == 1):
        return
    (inside,) = node.args
    if isinstance(inside, ast.BinOp) and not (called(node) == "abs" and is_sum(inside)):
        template = "A bracket closes too late. {0} is applied to all of {1}, with {2} inside it."
        narrower = altered(inside, left=altered(node, args=[inside.left]))
        yield Edit(
            "misplaced-brackets", {node: narrower}, template, [node.func, inside, inside.right]
        )


def _of_root(node: ast.BinOp, left: ast.expr) -> Iterator[Edit]:
    """`2 * a ** 0.5 / n` for `2 * (a / n) ** 0.5`."""
    match left:
        case (ast.BinOp(base, ast.Pow()) as root) | ast.BinOp(
            _, ast.Mult(), ast.BinOp(base, ast.Pow()) as root
        ):
            wider = altered(root, left=altered(node, left=base))
            new = wider if root is left else altered(left, right=wider)
            template = "The power applies to {0} alone. Dividing by {1} should come before it."
            yield Edit("misplaced-brackets", {node: new}, template, [base, node.right])


def _of_position(node: ast.BinOp, left: ast.expr) -> Iterator[Edit]:
    """`a[i] - 1` for `a[i - 1]`."""
    item = left.right if isinstance(left, ast.BinOp) else left
    if isinstance(item, ast.Subscript) and not isinstance(item.slice, ast.Slice):
        moved = altered(item, slice=altered(node, left=item.slice))
        new = moved if item is left else altered(left, right=moved)
        template = "The 1 is outside the square brackets of {0}, so it changes the value there."
        template += " It should change the position."
        yield Edit("misplaced-brackets", {node: new}, template, [item])


def _is_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.USub)
    return isinstance(node, ast.BinOp) and type(node.op) in _SIGNS


def _skeleton(node: ast.AST, terms: dict[str, ast.expr]) -> ast.expr:
    """The formula with a plain name for each term, which is put in `terms`."""
    assert isinstance(node, ast.expr)
    if not _is_arithmetic(node):
        terms[name := f"_{len(terms)}"] = node
        return ast.Name(name)
    if isinstance(node, ast.UnaryOp):
        return ast.UnaryOp(node.op, _skeleton(node.operand, terms))
    assert isinstance(node, ast.BinOp)
    return ast.BinOp(_skeleton(node.left, terms), node.op, _skeleton(node.right, terms))


def _value(tokens: list[str], trial: dict[str, float]) -> str:
    try:
        return f"{eval(' '.join(tokens), {}, trial):.9g}"  # our own names and signs alone
    except (ArithmeticError, TypeError):
        return " ".join(tokens)


def _spans(tokens: list[str]) -> Iterator[Span]:
    """Each run of tokens that brackets could go round, the shortest first."""
    for length in range(2, len(tokens)):
        for start in range(len(tokens) - length + 1):
            inside = tokens[start : start + length]
            opens = start == 0 or tokens[start - 1] in (*_LEVELS, "(")
            closes = inside[-1] not in (*_LEVELS, "(")
            depths = list(itertools.accumulate((t == "(") - (t == ")") for t in inside))
            if opens and closes and min(depths) >= 0 and depths[-1] == 0:
                yield start, start + length


def _pairs(tokens: list[str]) -> Iterator[Span]:
    opened = []
    for place, token in enumerate(tokens):
        if token == "(":
            opened.append(place)
        elif token == ")":
            yield opened.pop(), place


def _bracketed(tokens: list[str], span: Span) -> list[str]:
    start, end = span
    return [*tokens[:start], "(", *tokens[start:end], ")", *tokens[end:]]


def _how_it_is_read(tokens: list[str], span: Span, formula: ast.AST) -> str:
    start, end = span
    depths = itertools.accumulate((t == "(") - (t == ")") for t in tokens[start:end])
    within = [t for t, depth in zip(tokens[start:end], depths, strict=True) if not depth]
    inside = min((t for t in within if t in _LEVELS), key=_LEVELS.__getitem__, default="+")
    beside = [
        t for t in [*tokens[max(start - 1, 0) : start], *tokens[end : end + 1]] if t in _LEVELS
    ]
    outside = max(beside, key=_LEVELS.__getitem__, default=inside)
    if ["(", *tokens[:start]][-2:] == ["(", "-"] and _LEVELS[inside] == 1:
        rule = "A minus sign in front applies only to the first term"
    elif _LEVELS[outside] > _LEVELS[inside]:
        rule = f"Python {_VERBS[outside]} before it {_VERBS[inside]}"
    else:
        rule = "Python works from left to right"
    is_plain = sum(map(_is_arithmetic, nodes_of(formula))) < 2
    return f"{rule}." if is_plain else f"{rule}, so this is read as {quoted(_spelt_out(formula))}."


def _spelt_out(node: ast.AST) -> str:
    """With the brackets that Python supplies.

    >>> _spelt_out(ast.parse("15 / 15 + 35 + 2 / 3 * 4", mode="eval").body)
    '(15 / 15) + 35 + ((2 / 3) * 4)'
    """
    if not (isinstance(node, ast.BinOp) and _is_arithmetic(node)):
        return ast.unparse(node)

    def part(child: ast.expr, is_left: bool) -> str:
        sign = type(getattr(child, "op", None))
        runs_on = is_left and sign is type(node.op) and sign in (ast.Add, ast.Mult)
        return (
            f"({_spelt_out(child)})" if _is_arithmetic(child) and not runs_on else _spelt_out(child)
        )

    return f"{part(node.left, True)} {_SIGNS[type(node.op)]} {part(node.right, False)}"
