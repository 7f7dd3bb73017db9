"""Lines that are in the wrong place, of the wrong kind, one too many or one too few."""

import ast
from collections.abc import Iterator

from ...mistake_names import MistakeName
from ..programs import altered, names_in, nodes_of
from .edit import Edit, Setting, called

_Loop = ast.For | ast.While


def misplaced(setting: Setting) -> Iterator[Edit]:
    for lines in _blocks(setting):
        for place, line in enumerate(lines):
            if isinstance(line, _Loop | ast.If):
                yield from _moved_out(line)
            if place and isinstance(before := lines[place - 1], _Loop | ast.If):
                yield from _moved_in(before, line)
            if isinstance(line, ast.Assign) and not names_in(line.value):
                yield from _reset_each_time(line, lines[place + 1 :])


def miswritten(setting: Setting) -> Iterator[Edit]:
    for lines in _blocks(setting):
        for place, line in enumerate(lines):
            yield from _of_assignment(line, setting)
            match line:
                case ast.Expr(ast.Call(ast.Name("print"), [*_, value])):
                    template = (
                        "`print` only shows a value, so your function gives back `None`. It needs "
                        "a `return`."
                    )
                    yield Edit("no-return", {line: ast.Return(value)}, template, alike="")
                case ast.If(orelse=[ast.If() as other]):
                    template = "Your `elif` is skipped whenever {0} is true. Both may need to run."
                    apart = [altered(line, orelse=[]), other]
                    yield Edit("elif-for-if", {other: other, line: apart}, template, [line.test])
                case ast.If(orelse=[_, *_]):
                    yield from _as_one_choice(line, lines[:place])


def _as_one_choice(last: ast.If, earlier: list[ast.stmt]) -> Iterator[Edit]:
    template = (
        "Your `else` belongs to the last `if` alone, so it also takes the cases that an earlier "
        "`if` has dealt with. Join them with `elif`."
    )
    joined, gone = altered(last), [last]
    for before in reversed(earlier):
        if not isinstance(before, ast.If) or before.orelse:
            return
        joined = altered(before, orelse=[joined])
        yield Edit("if-for-elif", {**{line: [] for line in gone}, before: joined}, template)
        gone.append(before)


def too_many(setting: Setting) -> Iterator[Edit]:
    for lines in _blocks(setting):
        for line in lines:
            match line:
                case ast.Break() | ast.If(_, [ast.Break()], []):
                    template = "`break` ends the whole loop, so the later items are never reached."
                    yield Edit(
                        "stops-early", {line: [] if lines[1:] else [ast.Continue()]}, template
                    )
                case ast.If(test, [ast.Return()], []):
                    template = "When {0}, you return early. That case needs no rule of its own."
                    yield Edit("needless-case", {line: []}, template, [test])
                case ast.If(test, body, []):
                    template = "The condition {0} leaves out cases that should count."
                    yield Edit("needless-condition", {test: test, line: body}, template, [test])
                case ast.If(test, _, [other, *_]):
                    template = (
                        "Your `else` also counts the cases in which {0} is false. It should not."
                    )
                    new = altered(line, orelse=[])
                    yield Edit("needless-else", {other: other, line: new}, template, [test])


def left_out(setting: Setting) -> Iterator[Edit]:
    """An update that a search for the best needs, as in `if cost < lowest: lowest = cost`."""
    for node in setting.program.nodes:
        if isinstance(node, ast.If) and any(
            isinstance(n, _Loop) for n in setting.program.above(node)
        ):
            for compare in (n for n in nodes_of(node.test) if isinstance(n, ast.Compare)):
                sides = [compare.left, compare.comparators[0]]
                for kept, value in (sides, sides[::-1]):
                    if isinstance(kept, ast.Name):
                        update = ast.Assign([ast.Name(kept.id, ast.Store())], value)
                        template = (
                            "{0} is never updated, so {1} is always compared with its first value."
                        )
                        new = altered(node, body=[*node.body, update])
                        yield Edit("never-updated", {node: new}, template, [kept, value])


def _blocks(setting: Setting) -> Iterator[list[ast.stmt]]:
    for node in setting.program.nodes:
        if isinstance(node, ast.stmt | ast.Module):
            yield from (lines for f in ("body", "orelse") if (lines := getattr(node, f, [])))


def _moved_out(block: ast.For | ast.While | ast.If) -> Iterator[Edit]:
    name: MistakeName
    is_loop = not isinstance(block, ast.If)
    for count in range(1, min(len(block.body), 4)):
        staying, leaving = block.body[:-count], block.body[-count:]
        if not is_loop:
            name, template = (
                "indented-too-far",
                "{0} is inside the `if`, so it runs only sometimes.",
            )
        elif isinstance(leaving[-1], ast.Return):
            name = "return-in-loop"
            template = "Your `return` is inside the loop, so the function ends in the first round."
        else:
            name, template = (
                "indented-too-far",
                "{0} is inside the loop, so it runs in every round.",
            )
        at = leaving[-1] if name == "return-in-loop" else leaving[0]
        swaps = {at: at, block: [altered(block, body=staying), *leaving]}
        can_skip = any(isinstance(each, ast.Continue) for each in nodes_of(block))
        certain = name == "return-in-loop" and count == 1 and not can_skip
        yield Edit(name, swaps, f"{template} Check its indentation.", [at], is_certain=certain)
    if not is_loop:
        return
    starts = [
        line for line in block.body if isinstance(line, ast.Assign) and not names_in(line.value)
    ]
    for moving in [[line] for line in starts] + [starts] * (len(starts) > 1):
        template = (
            "{0} is inside the loop, so it starts again in every round and forgets the earlier "
            "ones. It belongs before the loop."
        )
        rest = [line for line in block.body if line not in moving]
        swaps = {moving[0]: moving[0], block: [*moving, altered(block, body=rest)]}
        yield Edit("reset-in-loop", swaps, template, moving[:1])


def _moved_in(block: ast.For | ast.While | ast.If, line: ast.stmt) -> Iterator[Edit]:
    if isinstance(line, ast.Return | _Loop):
        return
    if isinstance(block, ast.If):
        template = "{0} is outside the `if`, so it runs whether or not the condition holds."
    else:
        template = "{0} is outside the loop, so it runs only once, for the last item."
    wider = altered(block, body=[*block.body, altered(line)])
    swaps = {line: [], block: wider}
    yield Edit("not-indented", swaps, f"{template} Check its indentation.", [line])


def _reset_each_time(start: ast.Assign, later: list[ast.stmt]) -> Iterator[Edit]:
    for loop in (line for line in later if isinstance(line, _Loop)):
        template = (
            "{0} runs only once, before the loop, so each round carries on from the one before. "
            "It must start again in every round."
        )
        new = altered(loop, body=[altered(start), *loop.body])
        yield Edit("never-reset", {start: [], loop: new}, template, [start], alike=None)
        starts = [
            s
            for s in later[: later.index(loop)]
            if isinstance(s, ast.Assign) and not names_in(s.value)
        ]
        if starts:
            new = altered(loop, body=[*map(altered, [start, *starts]), *loop.body])
            yield Edit("never-reset", {start: start, loop: new}, template, [start])


def _of_assignment(line: ast.stmt, setting: Setting) -> Iterator[Edit]:
    in_loop = any(isinstance(each, _Loop) for each in setting.program.above(line))
    match line:
        case ast.Assign([ast.Name() | ast.Subscript() as target], ast.UnaryOp(ast.UAdd(), value)):
            template = "`=+` is not `+=`. It sets {0} to {1} each time, and adds nothing up."
            new: ast.stmt = ast.AugAssign(target, ast.Add(), value)
            yield Edit("not-added-up", {line: new}, template, [target, value], "", is_certain=True)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value) if in_loop:
            template = (
                "`=` replaces {0} in every round, so only the last one counts. To add to it, "
                "use `+=`."
            )
            new = ast.AugAssign(target, ast.Add(), value)
            yield Edit("not-added-up", {line: new}, template, [target], "")
        case ast.Expr(ast.Compare(ast.Name(name), [ast.Eq()], [value])):
            template = "`==` only compares, so {0} does not change. A single `=` sets it."
            new = ast.Assign([ast.Name(name, ast.Store())], value)
            yield Edit("thrown-away", {line: new}, template, [name], "", is_certain=True)
        case ast.Expr(ast.BinOp(ast.Name(name)) as value):
            template = "{0} is worked out and thrown away, so {1} does not change."
            new = ast.Assign([ast.Name(name, ast.Store())], value)
            yield Edit("thrown-away", {line: new}, template, [value, name], "")
    if isinstance(line, ast.Expr) and called(line.value) != "print" and not setting.is_by_hand:
        template = "{0} is worked out, but not given back. It needs a `return`."
        yield Edit("no-return", {line: ast.Return(line.value)}, template, [line.value], "")
