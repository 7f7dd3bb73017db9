"""What newcomers write because it reads well, though it means something else to Python."""

import ast
from collections.abc import Iterator

from ..programs import altered, nodes_of, written
from .edit import Edit, Setting, called

_NAN = ("float('nan')", "float('NaN')", "math.nan", "np.nan", "numpy.nan", "nan")


def in_arithmetic(setting: Setting) -> Iterator[Edit]:
    for node in setting.program.nodes:
        match node:
            case ast.BinOp(ast.BinOp(base, ast.Pow(), ast.Constant(1)), ast.Div(), ast.Constant(2)):
                template = (
                    "`** 1/2` is no square root. Python raises to a power before it divides, so "
                    "this halves {0}. The `1/2` needs brackets."
                )
                root = written("x ** 0.5", x=base)
                yield Edit("halved-for-root", {node: root}, template, [base], "", is_certain=True)
            case ast.BinOp(
                ast.BinOp(_, _, ast.BinOp(base, ast.Pow(), ast.Constant(1))) as before,
                ast.Div(),
                ast.Constant(2),
            ):
                template = (
                    "`** 1/2` is no square root. Python raises {0} to the power 1, and then halves "
                    "the result. The `1/2` needs brackets."
                )
                root = altered(before, right=written("x ** 0.5", x=base))
                yield Edit("halved-for-root", {node: root}, template, [base], "", is_certain=True)
            case ast.BinOp(_, ast.FloorDiv(), _):
                template = "`//` divides and then rounds down, so {0} loses its fraction. Use `/`."
                yield Edit("rounds-down", {node: altered(node, op=ast.Div())}, template, [node], "")
            case ast.UnaryOp(ast.USub(), ast.BinOp(base, ast.Pow(), ast.Constant(2)) as square):
                template = (
                    "Python squares before it applies a minus sign, so {0} is negative. To square "
                    "a negative number, put it in brackets."
                )
                new = altered(square, left=altered(node, operand=base))
                yield Edit("negative-square", {node: new}, template, [node], "")
            case ast.BinOp(x, ast.Mult(), ast.Constant(100)) | ast.BinOp(
                ast.Constant(100), ast.Mult(), x
            ):
                template = "Multiplying by 100 gives a percentage. Give the share, so 100% is 1."
                limits = setting.exercise.stated_limits
                certain = node in setting.program.answers and limits in ((0, 1), (-1, 1))
                yield Edit("percentage", {node: x}, template, [], "", is_certain=certain)
            case ast.Call(args=[x, *_]) if called(node) in ("round", "int", "floor", "ceil"):
                template = "{0} rounds too much away. Leave the value as it is."
                yield Edit("rounded", {node: x}, template, [node], "")


def in_conditions(setting: Setting) -> Iterator[Edit]:
    for node in setting.program.nodes:
        match node:
            case ast.Compare(left, [sign], [right]) if ast.unparse(right) in _NAN:
                template = (
                    "{0} cannot find `nan`, which is not equal to anything, even to another `nan`. "
                    "Use `math.isnan`."
                )
                is_equal = isinstance(sign, ast.Eq | ast.Is)
                new = written("math.isnan(x)" if is_equal else "not math.isnan(x)", x=left)
                yield Edit("compares-with-nan", {node: new}, template, [node], "", is_certain=True)
            case ast.Compare(_, [ast.Is() | ast.IsNot() as sign], [other]) if (
                ast.unparse(other) != "None"
            ):
                template = (
                    "{0} asks whether two things are the very same object, and equal values need "
                    "not be. Compare with `==` or `!=`."
                )
                new = altered(node, ops=[ast.Eq() if isinstance(sign, ast.Is) else ast.NotEq()])
                yield Edit("is-for-equals", {node: new}, template, [node], "")
            case ast.BoolOp(
                ast.Or(), [ast.Compare(_, [ast.Eq()]) as first, ast.Constant() as alone]
            ):
                template = "In {0}, {1} is not compared with anything. It needs {2}."
                both = altered(node, values=[first, second := altered(first, comparators=[alone])])
                parts = [node, alone, second]
                yield Edit("compared-once", {node: both}, template, parts, is_certain=True)
            case ast.Compare(_, [ast.In()], [text]) if setting.kind(text) == "str":
                template = "{0} is also true when one name is just a part of the other. Use `==`."
                yield Edit(
                    "wrong-comparison", {node: altered(node, ops=[ast.Eq()])}, template, [node]
                )
            case ast.UnaryOp(ast.Not(), ast.Name() as name) if any(
                each is None for each in setting.values.get(name, [])
            ):
                template = "{0} is true when {1} is 0, as well as when it is `None`. Use `is None`."
                yield Edit("none", {node: written("x is None", x=name)}, template, [node, name])
            case ast.BoolOp(_, [*others, ast.Compare(left, [_], [_]) as last]) if not all(
                isinstance(each, ast.Compare) for each in others
            ):
                template = (
                    "In {0}, only {1} is compared. The rest just count as true unless they are 0. "
                    "Each needs a comparison of its own."
                )
                each = [e if isinstance(e, ast.Compare) else altered(last, left=e) for e in others]
                new = altered(node, values=[*each, last])
                yield Edit("compared-once", {node: new}, template, [node, left])
            case ast.Compare(a, [one, two], [ast.BinOp(b, ast.BitAnd() | ast.BitOr() as by, c), d]):
                template = (
                    "`&` and `|` are worked out before `==` or `<`, so in {0} Python starts with "
                    "{1}. Put each comparison in brackets."
                )
                new = ast.BinOp(ast.Compare(a, [one], [b]), by, ast.Compare(c, [two], [d]))
                parts = [node, node.comparators[0]]
                yield Edit("missing-brackets", {node: new}, template, parts, "", is_certain=True)
            case ast.Constant(str(text)) if text in ("0", "1"):
                template = "{0} is text, and never equals the number {1}. Leave out the quotes."
                yield Edit("text", {node: ast.Constant(int(text))}, template, [node, text], "")


def with_lists(setting: Setting) -> Iterator[Edit]:
    for node in setting.program.nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if setting.kind(value) == "iterator":
                template = (
                    "{0} can be gone through only once. After its first use {1} is empty, and it "
                    "has no length or `count`. Make a list of it."
                )
                new = written("list(x)", x=value)
                yield Edit("used-up", {value: new}, template, [value, name])
            case ast.Assign([target], ast.Call(ast.Attribute(owner, method)) as call) if method in (
                "append",
                "extend",
                "sort",
                "reverse",
            ):
                template = (
                    "{0} changes the list and gives back `None`, so {1} becomes `None`. Call it on "
                    "a line of its own."
                )
                lines: list[ast.stmt] = [ast.Expr(call)]
                if ast.unparse(owner) != ast.unparse(target):
                    lines.append(altered(node, value=owner))
                yield Edit("gives-none", {node: lines}, template, [call, target], is_certain=True)
            case ast.Expr(ast.Call(ast.Name("sorted"), [ast.Name(name), *_]) as call):
                template = "{0} makes a sorted copy, which is thrown away. {1} stays as it was."
                kept = ast.Assign([ast.Name(name, ast.Store())], call)
                yield Edit("thrown-away", {node: kept}, template, [call, name], is_certain=True)
            case ast.BoolOp(ast.And(), items) if called(setting.parent(node)) == "count":
                template = (
                    "{0} is one value, and not a pair. A pair has a comma, in round brackets."
                )
                new = ast.Tuple(items, ast.Load())
                yield Edit("and-for-pair", {node: new}, template, [node], "", is_certain=True)
            case ast.List(items, ast.Load()) if _is_compared(node, setting):
                template = "{0} is a list, and never equals a pair in round brackets."
                new = ast.Tuple(items, ast.Load())
                yield Edit("list-for-pair", {node: new}, template, [node], "")
            case ast.BinOp(
                ast.List([ast.List() | ast.BinOp(ast.List()) as row]), ast.Mult(), times
            ):
                template = "{0} holds the very same row each time, so changing one changes all."
                new = written("[row for _ in range(times)]", row=row, times=times)
                yield Edit("same-row", {node: new}, template, [node], is_certain=True)
            case ast.Assign([_, _, *_] as targets, ast.List() as empty):
                template = "{0} and {1} are two names for one list, so what goes in one is in both."
                apart: list[ast.stmt] = [ast.Assign([each], empty) for each in targets]
                yield Edit("same-row", {node: apart}, template, targets[:2], is_certain=True)
            case ast.For(ast.Tuple(), ast.Tuple(lists)) | ast.comprehension(
                ast.Tuple(), ast.Tuple(lists)
            ):
                template = "{0} goes through one whole list, then the next. `zip` pairs them up."
                new = ast.Call(ast.Name("zip", ast.Load()), lists, [])
                yield Edit("no-zip", {node.iter: new}, template, [node.iter])
        yield from _every_pair(node)


def _every_pair(node: ast.AST) -> Iterator[Edit]:
    """Two loops where one `zip` is wanted, and the other way round."""
    nested = "A loop inside a loop pairs every item of {0} with every item of {1}. Use `zip`."
    zipped = "`zip` pairs the first of {0} with the first of {1}, and so on. Every pair is wanted."

    def joined(outer: ast.For | ast.comprehension, inner: ast.For | ast.comprehension) -> ast.AST:
        both = ast.Tuple([outer.target, inner.target], ast.Store())
        loop: ast.AST = altered(
            inner, target=both, iter=written("zip(a, b)", a=outer.iter, b=inner.iter)
        )
        return loop

    match node:
        case ast.For(body=[ast.For() as inner]):
            yield Edit("no-zip", {node: joined(node, inner)}, nested, [node.iter, inner.iter])
        case ast.ListComp(_, [outer, inner]) | ast.GeneratorExp(_, [outer, inner]):
            new = altered(node, generators=[joined(outer, inner)])
            yield Edit("no-zip", {node: new}, nested, [outer.iter, inner.iter], "")
        case ast.For(ast.Tuple([a, b]), ast.Call(ast.Name("zip"), [first, second])):
            new = altered(node, target=a, iter=first, body=[altered(node, target=b, iter=second)])
            yield Edit("zip-for-pairs", {node: new}, zipped, [first, second])
        case ast.ListComp(_, [loop]) | ast.GeneratorExp(_, [loop]):
            match loop:
                case ast.comprehension(
                    ast.Tuple([a, b]), ast.Call(ast.Name("zip"), [first, second])
                ):
                    loops = [altered(loop, target=a, iter=first, ifs=[])]
                    loops.append(altered(loop, target=b, iter=second))
                    new = altered(node, generators=loops)
                    yield Edit("zip-for-pairs", {node: new}, zipped, [first, second], "")


def _is_compared(node: ast.AST, setting: Setting) -> bool:
    parent = setting.parent(node)
    is_pair = all(isinstance(each, ast.Constant) for each in list(nodes_of(node))[1:])
    return is_pair and (isinstance(parent, ast.Compare) or called(parent) == "count")
