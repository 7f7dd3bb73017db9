"""A teacher's own exercises, with their own data. docs/homework.md says how to use this file."""

from lessons_lib.exercises import (
    ByHand,
    Line,
    Mistake,
    Option,
    PointToLine,
    Question,
    WriteFunction,
)

# Ten made-up seeds: whether each sprouted, and whether a test said that it would.
SPROUTED = [1, 1, 0, 1, 0, 1, 1, 0, 1, 1]
PASSED = [1, 0, 0, 1, 1, 1, 0, 0, 1, 1]


def share_that_sprout(passed: int, duds: int) -> float:
    return (passed - duds) / passed


# The prompt says "from 0 to 1", so homework's `check` refuses a percentage at once.
precision = ByHand(
    slug="seeds-precision",
    title="Seeds that passed",
    prompt="A test passes {{passed}} seeds as alive, but {{duds}} of those never sprout. Alive is "
    "the positive class. What is the test's precision, as a share from 0 to 1?",
    reference=share_that_sprout,
    numbers={"passed": 80, "duds": 12},
    draw=lambda rng: {"passed": rng.randint(60, 120), "duds": rng.randint(5, 25)},
    mistakes=[
        Mistake(
            "share-of-duds",
            lambda passed, duds: duds / passed,
            "That is the share of the passed seeds about which the test was wrong.",
        )
    ],
    hints=["Of the seeds that passed, how many sprouted?"],
)


def wasted(y_true: list[int], y_pred: list[int]) -> int:
    return list(zip(y_true, y_pred, strict=True)).count((1, 0))


waste = WriteFunction(
    slug="seeds-wasted",
    title="Count the wasted seeds",
    prompt="`y_true` has a 1 for each seed that is alive, and `y_pred` has a 1 for each that "
    "passed the test. The rest are thrown away. Return how many living seeds are thrown away.",
    reference=wasted,
    cases=[(SPROUTED, PASSED), ([0, 0], [1, 0]), ([1, 1, 1], [0, 0, 0])],
)

rare_seeds = Question(
    "seeds-rare",
    "The seeds are the last of a rare plant, so no living one may be thrown away. Alive is the "
    "positive class. Which metric matters most?",
    [
        Option("Precision", "That is about the dead seeds that you plant, which cost little."),
        Option("Recall", "It is the share of the living seeds that the test keeps.", right=True),
    ],
    title="The last seeds",
)

program = PointToLine(
    "seeds-program",
    "This program should find the test's recall. `sprouted` and `passed` have a 1 or a 0 for each "
    "seed, and alive is the positive class. Which line is at fault, if any?",
    [
        Line("pairs = list(zip(sprouted, passed))", "That keeps each seed's two facts together."),
        Line("kept = pairs.count((1, 1))", "Those seeds were alive, and they passed."),
        Line(
            "missed = pairs.count((0, 1))",
            "Those are dead seeds that passed. A missed seed is alive and fails: `(1, 0)`.",
            at_fault=True,
        ),
        Line(
            "recall = kept / (kept + missed)", "Recall is the share of living seeds that is kept."
        ),
    ],
    if_none="Say in words which seeds each line counts.",
    title="A program for recall",
)
