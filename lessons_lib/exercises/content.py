"""What a lesson's file in `answers/` is made of. Texts are Markdown."""

import inspect
import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from .attempts import Attempt, attempt
from .mistake_names import Slip
from .text import filled_in, range_in_words, without_comments
from .values import is_finite, plain, same, written_as

_DRAWN_CASES, _WIDE_CASES, _DRAWN_NUMBERS = 60, 150, 30
_USUAL_LIMITS = [(0, 1), (-1, 1), (0, 100)]


@dataclass(frozen=True)
class Mistake:
    """A wrong version of the reference, taking the same arguments, and what to say to it.

    Homework skips a draw on which two answers coincide. A mistake that is added to a `ByHand`
    in use must have no say in that, or students' numbers would change: mark it `added_later`.
    Give `slip` if it is no misconception, so that the teacher is not told to reteach it.
    """

    name: str
    compute: Callable[..., Any]
    sentence: str
    added_later: bool = False
    slip: Slip | None = None


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`reference` gives the expected values, and its source is the solution shown.

    `stub` is the code to start from, with `...` for blanks; without one, a plain one is made.
    `section` is the heading, in the lesson, of the part that teaches it. `limits` are the least
    and the most that an answer could be, which a prompt that says "from 0 to 1" need not repeat.
    Homework's `check` holds an answer to them only if the prompt states them.
    """

    slug: str
    title: str = ""
    section: str = ""
    prompt: str = ""
    stub: str = ""
    reference: Callable[..., Any]
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    reasoning: str = ""
    limits: tuple[float, float] | None = None

    @property
    def stated_limits(self) -> tuple[float, float] | None:
        """The range that the prompt asks for. With two, it is unclear which value has which."""
        prompt = " ".join(without_comments(self.prompt).lower().replace("-", "−").split())
        stated = [
            each
            for each in ([self.limits] if self.limits else _USUAL_LIMITS)
            if re.search(rf"\b{re.escape(range_in_words(*each))}(?![.,]?\d)", prompt)
        ]
        return stated[0] if len(stated) == 1 else None

    def right_answers(self) -> list[Any]:
        """The reference's plain values, on the problem as it stands and on others like it."""
        raise NotImplementedError

    @property
    def text(self) -> str:
        """The prompt, as the learner reads it."""
        return without_comments(inspect.cleandoc(self.prompt))

    @property
    def markdown(self) -> str:
        return f"### Exercise: {_mid_sentence(self.title or self.slug)}\n\n{self.text}"


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """Any kind whose answer is a function, with the name and arguments of `reference`."""


@dataclass(frozen=True, kw_only=True)
class WriteFunction(FunctionExercise):
    """The learner writes `reference`. Each case is a tuple of arguments; put an easy one first.

    `draw` makes a small random case that keeps to the prompt, to catch what no one thought of.
    `wide_draw` makes larger ones in another way. They give no mark, but a mend must pass them.
    """

    cases: Sequence[tuple[Any, ...]]
    draw: Callable[[random.Random], tuple[Any, ...]] | None = None
    wide_draw: Callable[[random.Random], tuple[Any, ...]] | None = None

    @cached_property
    def all_cases(self) -> list[tuple[Any, ...]]:
        rng = random.Random(self.slug)
        return [*self.cases, *(self.draw(rng) for _ in range(_DRAWN_CASES) if self.draw)]

    @cached_property
    def wide_answers(self) -> list[tuple[tuple[Any, ...], Attempt]]:
        rng, draw = random.Random(f"{self.slug}/wide"), self.wide_draw or self.draw
        cases = [draw(rng) for _ in range(_WIDE_CASES) if draw]
        return [(case, attempt(self.reference, case)) for case in cases]

    def right_answers(self) -> list[Any]:
        return [attempt(self.reference, case).value for case in self.all_cases]


@dataclass(frozen=True, kw_only=True)
class ByHand(Exercise):
    """The learner works out `reference(**numbers)`. `draw` makes other numbers of the same kind.

    The prompt has a place, such as {{people}}, for each number. Hints, reasoning and sentences
    name no numbers, so that they suit every draw.
    """

    numbers: Mapping[str, Any]
    draw: Callable[[random.Random], Mapping[str, Any]] | None = None

    def __post_init__(self) -> None:
        # A number taken from a table is numpy's, and would be written as np.int64(3).
        own = {k: v.item() if getattr(v, "ndim", 1) == 0 else v for k, v in self.numbers.items()}
        object.__setattr__(self, "numbers", own)

    @property
    def text(self) -> str:
        return filled_in(super().text, self.numbers)

    @property
    def first_mistakes(self) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if not mistake.added_later]

    def right_answers(self) -> list[Any]:
        drawn = (self.numbers_for(str(seed)) for seed in range(_DRAWN_NUMBERS) if self.draw)
        return [plain(self.reference(**numbers)) for numbers in [self.numbers, *drawn]]

    def is_well_posed(self, numbers: Mapping[str, Any]) -> bool:
        """Whether the answer exists, and it and the first mistakes can be told apart."""
        versions = [self.reference, *(mistake.compute for mistake in self.first_mistakes)]
        try:
            answers = [plain(version(**numbers)) for version in versions]
        except ArithmeticError:
            return False
        return is_finite(answers[0]) and not any(
            same(written_as(one), written_as(other))
            for i, one in enumerate(answers)
            for other in answers[:i]
        )

    def numbers_for(self, seed: str) -> Mapping[str, Any]:
        """Well-posed numbers that depend on the seed alone."""
        if self.draw is None:
            return self.numbers
        rng = random.Random(f"{self.slug}/{seed}")
        for _ in range(1000):
            if self.is_well_posed(numbers := self.draw(rng)):
                return numbers
        raise ValueError(f"The draws of {self.slug!r} are never well posed.")


@dataclass(frozen=True, kw_only=True)
class TableExercise(FunctionExercise):
    """The learner's function takes one DataFrame. `table` gives it, and is called only to judge."""

    table: Callable[[], Any]

    @cached_property
    def _table(self) -> Any:
        return self.table()

    def fresh_table(self) -> Any:
        return self._table.copy()

    def right_answers(self) -> list[Any]:
        return [plain(self.reference(self.fresh_table()))]


@dataclass(frozen=True, kw_only=True)
class WriteAnalysis(TableExercise):
    """The learner writes `reference`, which works out a number, or several, from the table.

    It is tried on parts of the table too. It must agree to three digits, or within `tolerance`.
    """

    tolerance: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Repair(TableExercise):
    """The learner mends or writes an evaluation. Any that passes `audit.placebo` is right.

    The fields are that function's arguments. `reference` is one sound answer, and `mistakes` are
    flawed ones, which must be refused. No sound answer gets a better real figure than `ceiling`.
    """

    label: str
    groups: str | None = None
    known_later: Sequence[str] = ()
    metric: str = "AUC"
    chance: float | None = None
    perfect: float | None = None
    ceiling: float | None = None


@dataclass(frozen=True, kw_only=True)
class ProjectPart(Exercise):
    """It has no one right answer. `reference` has the answer's name, and checks only its form."""

    marks: int


@dataclass(frozen=True)
class Option:
    """`text` goes on a button, so it is plain text."""

    text: str
    feedback: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """`needs_lesson` marks one that makes sense only in its place, such as beside an explorer.

    `ordered` marks options that are a scale in words, which may be reversed but not shuffled.
    """

    slug: str
    text: str
    options: Sequence[Option]
    _: KW_ONLY
    title: str = ""
    section: str = ""
    needs_lesson: bool = False
    ordered: bool = False

    @property
    def markdown(self) -> str:
        """The question with its options, to be answered in code."""
        options = [f"- **{letter})** {option.text}" for letter, option in self.lettered.items()]
        advice = 'Give a letter in quotes, such as `"a"`.'
        return without_comments("\n".join([self.text, "", *options, "", advice]))

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip("abcdefgh", self.options, strict=False))

    def label(self, letter: str) -> str:
        return f"{letter}) {without_comments(self.lettered[letter].text)}"

    def name_of(self, letter: str) -> str:
        """What a sentence calls the option."""
        return f"{letter})"

    def letter_in(self, answer: object) -> str | None:
        """The option's letter, however it was typed."""
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else ""
        return letter if letter in self.lettered else None

    @property
    def right_letter(self) -> str:
        return next(letter for letter, option in self.lettered.items() if option.right)

    @property
    def advice_if_blank(self) -> str:
        return "Replace `...` with the letter of your choice, in quotes."

    @property
    def advice_if_unknown(self) -> str:
        letters = ", ".join(f'`"{each}"`' for each in self.lettered)
        return f"Answer with one of these letters: {letters}."


@dataclass(frozen=True, kw_only=True)
class MatchedQuestion(Question):
    """A question of the test `before` or `after`. `lesson` teaches its idea, and never shows it."""

    lesson: str

    @property
    def markdown(self) -> str:
        options = [f"- **{letter})** {option.text}" for letter, option in self.lettered.items()]
        heading = f"## {int(self.slug[-2:])}. {self.title}"
        return "\n".join([heading, "", self.text, "", *options])

    @property
    def advice_if_blank(self) -> str:
        return "Type the letter of your choice between the quotes."


Item = Exercise | Question


def _mid_sentence(title: str) -> str:
    """The title without its capital, unless that belongs to an abbreviation.

    >>> [_mid_sentence(title) for title in ("A Brier score", "Write MAE", "MAE by hand", "F1")]
    ['a Brier score', 'write MAE', 'MAE by hand', 'F1']
    """
    return title[0].lower() + title[1:] if title[1:2].islower() or title[1:2] == " " else title
