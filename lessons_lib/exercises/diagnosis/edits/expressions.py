"""The wrong sign, comparison or function, things the wrong way round, and a step more or less."""

import ast
import itertools
from collections.abc import Iterator

from ...mistake_names import MistakeName
from ..programs import Swaps, altered, names_in, written
from .edit import Edit, Setting, called, is_sum

_VERBS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
_SIGNS = {ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!="}
_SIGNS |= {ast.In: "in", ast.NotIn: "not in"}
_INSTEAD = {
    ("max", "min"): "{0} finds the largest, where the smallest is needed.",
    ("min", "max"): "{0} finds the smallest, where the largest is needed.",
    ("sum", "len"): "{0} adds the items up, where their number is needed.",
    ("len", "sum"): "{0} counts every item, whatever it is. They should be added up.",
    ("sum", "mean"): "{0} gives the total, where the mean is needed.",
    ("mean", "sum"): "{0} gives the mean, where the total is needed.",
    ("median", "mean"): "{0} gives the middle value, where the mean is needed.",
    ("log10", "log"): "{0} is a logarithm in base 10, and the natural one is needed.",
    ("log2", "log"): "{0} is a logarithm in base 2, and the natural one is needed.",
    ("log", "log2"): "{0} is the natural logarithm, and the one in base 2 is needed.",
    ("any", "all"): "{0} is true if just one item is. All of them must be.",
    ("all", "any"): "{0} is true only if every item is. One should be enough.",
    ("append", "extend"): "{0} adds a whole list as one item.",
    ("extend", "append"): "{0} adds the items one by one, so they do not stay together as a list.",
    ("set", "list"): "{0} keeps just one of each value, so repeats are lost.",
}
_INSTEAD |= {
    (f"{start}{one}{end}", f"{start}{other}{end}"): _INSTEAD[one, other]
    for one, other in (("max", "min"), ("min", "max"))
    for start, end in (("arg", ""), ("nanarg", ""), ("idx", ""), ("", "imum"))
}
_NOT_WANTED = {
    "abs": "{0} throws the sign away, and the sign matters here.",
    "sqrt": "{0} takes a square root, which is not wanted here.",
    "set": _INSTEAD["set", "list"],
    "unique": _INSTEAD["set", "list"],
    "sorted": "{0} changes the order of the items, and their order matters here.",
    "sort": "{0} changes the order of the items, and their order matters here.",
    "reversed": "{0} reverses the order of the items, and their order matters here.",
}
_LEFT_OUT: dict[str, tuple[MistakeName, str]] = {
    "-x": (
        "wrong-sign",
        "{0:what} has the wrong sign. A minus is missing, or there is one too many.",
    ),
    "1 - x": ("complement", "You use {0:what} where 1 minus it is needed."),
    "abs(x)": ("signs-kept", "{0:what} can be negative, and its size is needed: `abs` is missing."),
    "x ** 2": ("not-squared", "{0:what} should be squared."),
    "x ** 0.5": ("no-root", "The square root of {0:what} is missing."),
    "x - 1": ("off-by-one", "{0:what} is one too large."),
    "x + 1": ("off-by-one", "{0:what} is one too small."),
}


def comparisons(setting: Setting) -> Iterator[Edit]:
    swaps: Swaps
    for node in setting.program.nodes:
        match node:
            case ast.Compare(_, [sign], _) if type(sign) in _SIGNS:
                for other, template in _other_comparisons(_SIGNS[type(sign)]):
                    (new,) = (kind() for kind, text in _SIGNS.items() if text == other)
                    swaps = {node: altered(node, ops=[new])}
                    yield Edit("wrong-comparison", swaps, template, [node], (type(sign), other))
            case ast.BoolOp(sign) | ast.BinOp(op=ast.BitAnd() | ast.BitOr() as sign):
                is_and = isinstance(sign, ast.And | ast.BitAnd)
                kinds = (
                    (ast.Or, ast.And) if isinstance(node, ast.BoolOp) else (ast.BitOr, ast.BitAnd)
                )
                template = (
                    "{0} needs every part to be true, where one should be enough."
                    if is_and
                    else "{0} is true when just one part is, and every part must be."
                )
                swaps = {node: altered(node, op=kinds[not is_and]())}
                yield Edit("and-or", swaps, template, [node], is_and)
    for node in setting.expressions("truth"):
        if isinstance(setting.parent(node), ast.If | ast.IfExp | ast.comprehension):
            template = "The condition {0} is the wrong way round: it picks the opposite cases."
            yield Edit("opposite-condition", {node: written("not x", x=node)}, template, [node])


def _other_comparisons(sign: str) -> Iterator[tuple[str, str]]:
    if sign in (">", "<"):
        yield f"{sign}=", "{0} is false when the two are equal, and that case should count too."
    if sign in (">=", "<="):
        yield sign[0], "{0} is also true when the two are equal, and that case should not count."
    opposite = {"==": "!=", "!=": "==", "in": "not in", "not in": "in"}
    if sign in opposite:
        yield opposite[sign], "{0} picks the opposite cases to the ones that are wanted."
    for other in {"<": (">", ">="), ">": ("<", "<=")}.get(sign[0], ()):
        yield other, f"The `{sign}` in {{0}} points the wrong way, so it picks the wrong cases."


def operators(setting: Setting) -> Iterator[Edit]:
    for line in (each for each in setting.program.nodes if isinstance(each, ast.AugAssign)):
        adds = isinstance(line.op, ast.Add)
        template = f"{{0}} should {'subtract' if adds else 'add'}."
        flipped = altered(line, op=ast.Sub() if adds else ast.Add())
        yield Edit("wrong-sign", {line: flipped}, template, [line], adds)
    for node in (each for each in setting.program.nodes if isinstance(each, ast.BinOp)):
        sign = type(node.op)
        others = {
            other: f"{{0:what}} should {verb}, not {_VERBS[sign]}."
            for other, verb in _VERBS.items()
            if sign in _VERBS and other is not sign
        }
        if sign is ast.Mult:
            others = {ast.Pow: "{0:what} multiplies. A power is needed, which is `**`."} | others
        elif sign is ast.Pow:
            others = {ast.Mult: "{0:what} is a power. To multiply, use a single `*`."}
        elif sign is ast.Div and not setting.is_by_hand:
            others[ast.FloorDiv] = "{0} gives a decimal, where a whole number is needed. Use `//`."
        elif sign is ast.Mod:
            others = dict.fromkeys(
                [ast.FloorDiv, ast.Div], "{0} is a remainder, and should divide."
            )
        elif sign is ast.FloorDiv:
            others = {ast.Mod: "{0} divides, where the remainder is needed, which is `%`."}
        for other, template in others.items():
            swaps = {node: altered(node, op=other())}
            alike = (sign, other, ast.dump(node.right) if ast.Pow in (sign, other) else "")
            if (
                other is ast.Pow
                and isinstance(left := node.left, ast.BinOp)
                and isinstance(left.op, ast.Mult | ast.Div)
            ):
                # Written with a second *, it would have bound to the last factor alone.
                tight = altered(left, right=ast.BinOp(left.right, other(), node.right))
                shown = altered(node, left=left.right)
                yield Edit("wrong-operator", {node: tight}, template, [shown], alike)
            else:
                yield Edit("wrong-operator", swaps, template, [node], alike)


def calls(setting: Setting) -> Iterator[Edit]:
    for node in (each for each in setting.program.nodes if isinstance(each, ast.Call)):
        name, field = called(node), "id" if isinstance(node.func, ast.Name) else "attr"
        for (old, new), template in _INSTEAD.items():
            if old == name:
                swaps = {node.func: altered(node.func, **{field: new})}
                slip: MistakeName = "wrong-base" if "log" in old else "wrong-function"
                yield Edit(slip, swaps, template, [node], (old, new))
        options = {each.arg: each for each in node.keywords}
        for option in node.keywords:
            rest = [each for each in node.keywords if each is not option]
            template = "In {0}, the option {1} changes the result, and should not be there."
            if option.arg == "reverse":
                template = "{0} goes from the highest to the lowest, which is the wrong way."
            yield Edit(
                "wrong-option", {node: altered(node, keywords=rest)}, template, [node, option]
            )
        if name in ("sorted", "sort") and "reverse" not in options:
            more = [*node.keywords, ast.keyword("reverse", ast.Constant(True))]
            template = "{0} goes from the lowest to the highest, which is the wrong way."
            yield Edit("wrong-order", {node: altered(node, keywords=more)}, template, [node])
        if name in ("var", "std") and "ddof" not in options:
            more = [*node.keywords, ast.keyword("ddof", ast.Constant(0))]
            template = "In pandas, {0} divides by one less than the number of values."
            yield Edit("wrong-option", {node: altered(node, keywords=more)}, template, [node], "")
        if name == "enumerate" and len(node.args) == 1 and not options:
            template = "{0} counts from 0, and the count should start at 1."
            new = altered(node, args=[*node.args, ast.Constant(1)])
            yield Edit("off-by-one", {node: new}, template, [node])
        if name == "log" and len(node.args) == 2:
            template = "The second number in {0} is a base, and the natural logarithm is needed."
            yield Edit(
                "wrong-base", {node: altered(node, args=node.args[:1])}, template, [node], ""
            )
        if name in ("max", "min") and len(node.args) == 1 and "key" not in options:
            for table in (n for n, kind in setting.names_at(node).items() if kind == "dict"):
                key = ast.keyword("key", written(f"{table}.get"))
                template = (
                    "{0} compares the names themselves, and not their values. It needs `key=`."
                )
                yield Edit("no-key", {node: altered(node, keywords=[key])}, template, [node], table)


def reordered(setting: Setting) -> Iterator[Edit]:
    name: MistakeName
    swaps: Swaps
    for node in setting.program.nodes:
        match node:
            case ast.BinOp(
                left, ast.Div() | ast.Sub() | ast.Pow() | ast.FloorDiv() | ast.Mod(), right
            ):
                name, template = "wrong-way-round", "{0:what} is the wrong way round."
                if isinstance(node.op, ast.Div):
                    name, template = "upside-down", "The fraction {0:what} is upside down."
                elif isinstance(node.op, ast.Sub):
                    template = "{0:what} subtracts the wrong way round, which changes its sign."
                swaps = {node: altered(node, left=right, right=left)}
                yield Edit(name, swaps, template, [node], "" if is_sum(node) else None)
            case ast.IfExp(test, one, other) | ast.If(test, one, [_, *_] as other):
                template = "What you do when {0} and what you do otherwise are the wrong way round."
                swaps = {node: altered(node, body=other, orelse=one)}
                yield Edit("wrong-way-round", swaps, template, [test])
            case ast.Subscript(ast.Subscript(table, row) as inner, column):
                template = "{0} has the row and the column the wrong way round."
                swaps = {node: altered(node, value=altered(inner, slice=column), slice=row)}
                yield Edit("wrong-way-round", swaps, template, [node], ast.unparse(table))
        for field in ("elts", "args", "values"):
            items = getattr(node, field, None)
            is_in_order = isinstance(node, ast.BoolOp) or _zips_in_order(node, setting)
            if isinstance(items, list) and len(items) <= 5 and not is_in_order:
                for first, second in itertools.combinations(items, 2):
                    swapped = [{first: second, second: first}.get(each, each) for each in items]
                    template = "{0} and {1} are the wrong way round."
                    swaps = {first: first, node: altered(node, **{field: swapped})}
                    alike = None if isinstance(node, ast.arguments) else type(node)
                    yield Edit("wrong-way-round", swaps, template, [first, second], alike)


def _zips_in_order(node: ast.AST, setting: Setting) -> bool:
    """Whether it pairs up lists in the order in which the function is given them."""
    names = names_in(node)[1:]
    return called(node) == "zip" and names == [n for n in setting.names_at(node) if n in names]


def steps_too_many(setting: Setting) -> Iterator[Edit]:
    for node in setting.program.nodes:
        match node:
            case ast.BinOp(left, sign, right):
                yield from _without_a_side(node, left, sign, right)
            case ast.UnaryOp(ast.USub(), operand):
                template = "The minus sign in {0} should not be there."
                yield Edit("wrong-sign", {node: operand}, template, [node], "")
            case ast.Call(args=[first, *_]) if called(node) in _NOT_WANTED:
                template = _NOT_WANTED[called(node)]
                yield Edit("extra-step", {node: first}, template, [node], called(node))
            case ast.Call(args=[_, _, *_] as several) if called(node) in ("max", "min", "clip"):
                for kept in several[:2]:
                    template = "{0} cuts off values that should be left as they are."
                    yield Edit("extra-step", {node: kept}, template, [node], cost=2)
            case ast.Subscript(items, ast.Slice()):
                template = "The slice in {0} leaves items out, or reorders them."
                yield Edit("extra-step", {node: items}, template, [node], "slice")
            case ast.BoolOp(_, parts):
                for part in parts:
                    rest = [each for each in parts if each is not part]
                    new = altered(node, values=rest) if rest[1:] else rest[0]
                    template = "{0} should not be a part of the condition {1}."
                    yield Edit("needless-condition", {node: new}, template, [part, node], cost=0.5)
            case ast.comprehension(ifs=[test, *others]):
                template = "The condition {0} leaves out cases that should count."
                swaps = {test: test, node: altered(node, ifs=others)}
                yield Edit("needless-condition", swaps, template, [test])


def _without_a_side(
    node: ast.AST, left: ast.expr, sign: ast.AST, right: ast.expr
) -> Iterator[Edit]:
    kind, amount = type(sign), ast.unparse(right)
    if kind in (ast.Add, ast.Sub) and amount == "1":
        size = "large" if kind is ast.Add else "small"
        yield Edit("off-by-one", {node: left}, f"{{0:what}} is one too {size}.", [node], kind)
    elif kind is ast.Pow:
        step = {"2": "squared", "0.5": "under a square root"}.get(amount, "raised to a power")
        yield Edit("extra-step", {node: left}, f"{{0:what}} should not be {step}.", [left], amount)
    elif kind in _VERBS:
        verb = _VERBS[kind] + " by" * (kind in (ast.Mult, ast.Div))
        template = f"In {{0}} you {verb} {{1:what}}, which does not belong there."
        yield Edit("extra-term", {node: left}, template, [node, right], (kind, amount))
    if kind is ast.Sub and ast.unparse(left) == "1":
        template = "You use {0} where {1:what} itself is needed, and not 1 minus it."
        yield Edit("complement", {node: right}, template, [node, right], "")
    elif kind in (ast.Add, ast.Mult):
        verb = "add" if kind is ast.Add else "multiply by"
        template = f"In {{0}} you {verb} {{1:what}}, which does not belong there."
        yield Edit("extra-term", {node: right}, template, [node, left], (kind, ast.unparse(left)))


def steps_left_out(setting: Setting) -> Iterator[Edit]:
    numbers = list(setting.expressions("number", "array"))
    for step, (name, template) in _LEFT_OUT.items():
        for node in numbers:
            is_plain = name == "off-by-one" or getattr(node, "value", None) in (0, 1, 2)
            is_plain &= isinstance(node, ast.Constant)
            if is_plain or not (setting.is_by_hand or setting.varies(node)):
                continue  # `other_numbers` says it better
            alike: object = (step, node.id if isinstance(node, ast.Name) else type(node))
            is_a_count = name == "off-by-one" and isinstance(setting.values[node][0], int)
            swaps, adds = {node: written(step, x=node)}, not (is_a_count or name == "complement")
            yield Edit(name, swaps, template, [node], alike, cost=1, adds_a_step=adds)
    for node in setting.expressions("list", "iterator"):
        for step, template in (
            ("len(x)", "{0} is a list, where the number of its items is needed."),
            ("sum(x)", "{0} is several values, and they should be added up."),
            ("sorted(x)", "{0} is not in order, and needs to be sorted."),
            ("sorted(x, reverse=True)", "{0} needs to be sorted, from the highest to the lowest."),
            ("set(x)", "{0} has repeats, and each value should count only once."),
            ("np.array(x)", "{0} is a plain list, which does not compare or add item by item."),
        ):
            if "np." not in step or isinstance(setting.parent(node), ast.Compare | ast.BinOp):
                swaps = {node: written(step, x=node)}
                alike = step if "np." in step else None
                yield Edit("missing-step", swaps, template, [node], alike, cost=1)
