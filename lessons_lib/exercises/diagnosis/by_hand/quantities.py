"""What each number in a by-hand answer stands for, so that the working can be tried on others."""

import ast
import contextlib
import itertools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...content import ByHand
from ...values import exactly, is_finite, is_number, leaves, plain, same, to_digits
from ..edits import Part, is_sum
from ..programs import Program, cloned, nodes_of, written
from ..reading import of_reference, steps_of
from ..running import Runner, TooMuchError
from ..search import Clock

Numbers = Mapping[str, Any]
_OTHER_DRAWS, _MOST_READINGS = 3, 600
_PLAIN = (0, 1, 2)  # more often themselves than one of the problem's numbers
_LITERAL = ast.Constant | ast.UnaryOp | ast.BinOp | ast.List | ast.Tuple


@dataclass(frozen=True)
class Quantity:
    """`values` has one for the learner's numbers, and then one for each other draw."""

    values: Sequence[Any]
    origin: str = "item"  # or "given", "step" of the reference, or "derived" from the given
    formula: ast.expr | None = None  # in the given names


class Quantities:
    def __init__(self, exercise: ByHand, runner: Runner, clock: Clock) -> None:
        self.others, self._runner, self._clock = _other_draws(exercise), runner, clock
        self._constants: set[Any] = {
            1,
            2,
            *(n.value for n in of_reference(exercise).nodes if isinstance(n, ast.Constant)),
        }
        self._numbers, draws = exercise.numbers, [exercise.numbers, *self.others]
        self.all = [*_given(draws), *_steps(exercise, draws, runner), *_derived(draws)]
        answers = [plain(exercise.reference(**numbers)) for numbers in draws]
        self._readable = [each for each in self.all if not same(list(each.values), answers)]

    def parts(self, expected: list[Any]) -> list[Part]:
        """Those that a repair may bring in. An answer itself would mend anything."""
        numbers = {name: written(repr(value)) for name, value in self._numbers.items()}
        parts: dict[str, Part] = {}
        for each in self.all:
            value = each.values[0]
            is_an_answer = each.origin != "given" and any(same(value, e) for e in expected)
            if is_number(value) and each.origin in ("given", "step") and not is_an_answer:
                code = cloned(each.formula, numbers) if each.formula else written(f"{value:.12g}")
                is_given = each.origin == "given"
                part = Part(
                    written(ast.unparse(code)),
                    "number",
                    not (is_given or each.formula),
                    is_given,
                    value,
                )
                parts.setdefault(ast.unparse(code), part)
        for value in sorted(filter(is_number, self._constants)):
            parts.setdefault(str(value), Part(ast.Constant(value), "number"))
        return list(parts.values())

    def stands_for_something(self, value: float) -> bool:
        return value in _PLAIN or any(same(value, each.values[0]) for each in self.all)

    def is_rounded(self, value: float) -> bool:
        """Whether it is no quantity, but the first digits of one."""
        places = len(repr(value).partition(".")[2])
        sizes = (abs(each.values[0]) for each in self.all if is_number(each.values[0]))
        is_short = any(exactly(value, round(size, places)) for size in sizes)
        return places > 1 and is_short and not self.stands_for_something(value)

    def holds_on_other_draws(
        self, before: Program, after: Program, is_right: Callable[[Any, Numbers], bool]
    ) -> bool:
        """Whether, on some reading of its numbers, `after` is right for other draws too."""
        kept = {ast.dump(node) for node in before.nodes if isinstance(node, _LITERAL)}
        for as_wholes in (True, False) if self.others else ():
            slots = dict(self._slots(after.tree, kept, as_wholes))
            names = {node: ast.Name(f"_{place}", ast.Load()) for place, node in enumerate(slots)}
            try:
                code = self._runner.compiled(after.apart(names))
            except (SyntaxError, ValueError, TypeError):
                return False
            for reading in itertools.islice(_readings(list(slots.values())), _MOST_READINGS):
                if not self._clock.is_before(1.15):
                    return False
                with contextlib.suppress(Exception, TooMuchError):
                    if all(
                        is_right(
                            self._runner.run(
                                after, code, **{f"_{n}": v[draw] for n, v in enumerate(reading)}
                            ),
                            numbers,
                        )
                        for draw, numbers in enumerate(self.others)
                    ):
                        return True
        return False

    def _slots(
        self, node: ast.AST, kept: set[str], as_wholes: bool
    ) -> Iterator[tuple[ast.AST, list[Any]]]:
        """Each number, with what it might be on the other draws, the likeliest first."""
        is_one = isinstance(node, ast.Constant) and is_number(node.value)
        # A product or a fraction is read number by number, since its value may match by chance.
        is_whole = isinstance(node, ast.List) or (as_wholes and not _is_a_product(node))
        is_whole &= ast.dump(node) in kept
        if is_one or (is_whole and all(isinstance(each, _LITERAL) for each in nodes_of(node))):
            value = self._value_of(node)
            found = [q.values[1:] for q in self._readable if same(value, q.values[0], to_digits(3))]
            is_given = value in leaves(plain(self._numbers))
            is_given &= value not in [*self._constants, 0, 0.5, 100]
            itself = [[value] * len(self.others)] if is_one and not is_given else []
            choices = [*itself, *found] if value in _PLAIN else [*found, *itself]
            if choices:
                yield node, list({repr(list(each)): each for each in choices}.values())
                return
        for child in ast.iter_child_nodes(node):
            yield from self._slots(child, kept, as_wholes)

    def _value_of(self, literal: Any) -> Any:
        if isinstance(literal, ast.Constant):
            return literal.value
        line = ast.copy_location(ast.Assign([ast.Name("_", ast.Store())], literal), literal)
        try:
            return plain(
                self._runner.run(Program(ast.fix_missing_locations(ast.Module([line], [])), "_"))
            )
        except (Exception, TooMuchError):
            return None


def _is_a_product(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and not is_sum(node)


def _readings(choices: list[list[Any]]) -> Iterator[list[Any]]:
    """The likeliest, then those that differ from it in one place, in two, and so on."""
    for count in range(len(choices) + 1):
        for places in itertools.combinations([n for n, c in enumerate(choices) if c[1:]], count):
            for picks in itertools.product(*(choices[place][1:] for place in places)):
                other = dict(zip(places, picks, strict=True))
                yield [other.get(place, each[0]) for place, each in enumerate(choices)]


def _other_draws(exercise: ByHand) -> list[Numbers]:
    """With lists as long as the learner's, if there are such, so that each item has its match."""
    if exercise.draw is None:
        return []

    def shape(numbers: Numbers) -> list[int]:
        return [len(value) for value in numbers.values() if isinstance(value, list | tuple)]

    rng, found = random.Random(exercise.slug), list[Numbers]()
    drawn = [exercise.draw(rng) for _ in range(200 if shape(exercise.numbers) else 20)]
    for numbers in sorted(drawn, key=lambda each: shape(each) != shape(exercise.numbers)):
        if len(found) < _OTHER_DRAWS and numbers != exercise.numbers:
            found += [numbers] * exercise.is_well_posed(numbers)
    return found


def _given(draws: list[Numbers]) -> Iterator[Quantity]:
    for name in draws[0]:
        values = [plain(numbers[name]) for numbers in draws]
        yield Quantity(values, "given", written(name) if is_number(values[0]) else None)
        if isinstance(values[0], list):
            yield Quantity(list(map(len, values)), "given")
            yield from (Quantity(items) for items in zip(*values, strict=False))


def _steps(exercise: ByHand, draws: list[Numbers], runner: Runner) -> Iterator[Quantity]:
    program = of_reference(exercise)
    traces = runner.traces(program, list(map(dict, draws)))
    steps = steps_of(program)
    for node in (n for n in traces[0] if not isinstance(n, ast.Constant | ast.Name)):
        turns = list(
            zip(*([_small(v) for v in trace.get(node, [])] for trace in traces), strict=False)
        )
        formula = cloned(node, steps)
        is_formula = all(
            isinstance(e, ast.Name | ast.Constant | ast.BinOp) for e in nodes_of(formula)
        )
        for values in (each for each in turns if None not in each):
            if len(traces[0][node]) > 1:
                yield Quantity(values)
            else:
                yield Quantity(values, "step", formula if is_formula else None)


def _small(value: Any) -> Any:
    if isinstance(value, bool) or not (is_number(value) or isinstance(value, list)):
        return None
    return value if is_finite(value := plain(value)) else None


def _derived(draws: list[Numbers]) -> Iterator[Quantity]:
    """What a learner may have worked out in their head."""
    names = [name for name, value in draws[0].items() if is_number(value)]
    shares = [name for name in names if 0 < draws[0][name] < 1]
    counts = [name for name in names if name not in shares]
    lists = [name for name, value in draws[0].items() if isinstance(value, list)]
    formulas = [f"{step} {name}" for name in shares for step in ("1 -", "100 *", "100 - 100 *")]
    formulas += [f"{a} + {b}" for a, b in itertools.combinations(counts, 2)]
    formulas += [
        f"{a} - {b}" for a, b in itertools.permutations(counts, 2) if draws[0][a] > draws[0][b]
    ]
    formulas += [" + ".join(some) for n in (3, 4) for some in itertools.combinations(counts, n)]
    formulas += [f"{a} * {b}" for a, b in itertools.combinations(names, 2)]
    formulas += [f"{a} * (1 - {b})" for a in names for b in shares]
    formulas += [
        f"{a} / {b}" for a, b in itertools.permutations(counts, 2) if 0 < draws[0][a] < draws[0][b]
    ]
    formulas += [f"{a} / ({a} + {b})" for a, b in itertools.permutations(counts, 2)]
    formulas += [f"{a} / ({' + '.join(counts)})" for a in counts if counts[2:]]
    formulas += [f"len({a}) + len({b})" for a, b in itertools.combinations(lists, 2)]
    for formula in formulas:
        with contextlib.suppress(ArithmeticError, TypeError):
            values = [eval(formula, {}, dict(numbers)) for numbers in draws]  # our own text
            yield Quantity(values, "derived")
    for name in lists:
        for items in zip(*(numbers[name] for numbers in draws), strict=False):
            if is_number(items[0]) and not exactly(items[0], abs(items[0])):
                yield Quantity([-item for item in items])
