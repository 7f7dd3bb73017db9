import random
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

Point = tuple[float, float]

two_airports = Question(
    "two-airports",
    "Two airports use the same bag scanner, with the same model inside. Each tries it on the same "
    "ten bags, of which 4<!-- sum(y_true) --> hold a knife. North Airport finds one of the "
    "knives, and South Airport finds all four. The other six bags are harmless. How many of them "
    "do you expect South to flag?",
    [
        Option(
            "Fewer than North, since South is better at sorting the bags",
            "It is the same model, so South cannot be better at telling the bags apart. What "
            "else could make it find more knives?",
        ),
        Option(
            "More than North, since South is quicker to raise the alarm",
            "South has set its scanner to raise the alarm on less suspicion. So it flags every "
            "bag that North does, and more. That catches more knives, and usually more harmless "
            "bags too. It cannot catch fewer of them.",
            right=True,
        ),
        Option(
            "As many as North, since the two of them use the same model",
            "The same model has already given two different answers for the bags with knives. "
            "Whatever changed those answers can change the others too.",
        ),
    ],
    title="Two airports, one scanner",
    section="Before the yes or no",
)


def rates(positives: list[float], negatives: list[float], threshold: float) -> dict[str, float]:
    tp = sum(score >= threshold for score in positives)
    fp = sum(score >= threshold for score in negatives)
    return {"tpr": tp / len(positives), "fpr": fp / len(negatives)}


def _draw_a_trial(rng: random.Random) -> dict[str, Any]:
    """Both classes have a score that is exactly at the threshold."""
    threshold = rng.randint(8, 12)
    others = [twentieths for twentieths in range(1, 20) if twentieths != threshold]
    positives, negatives = (
        [twentieths / 20 for twentieths in sorted([threshold, *drawn], reverse=True)]
        for drawn in (rng.sample(others[4:], 4), rng.sample(others[:-3], 7))
    )
    return {"positives": positives, "negatives": negatives, "threshold": threshold / 20}


def _false_share_of_alarms(
    positives: list[float], negatives: list[float], threshold: float
) -> dict[str, float]:
    tp, fp = (sum(score >= threshold for score in own) for own in (positives, negatives))
    return {"tpr": tp / len(positives), "fpr": fp / (tp + fp)}


def _rates_of_everyone(
    positives: list[float], negatives: list[float], threshold: float
) -> dict[str, float]:
    tp, fp = (sum(score >= threshold for score in own) for own in (positives, negatives))
    return {"tpr": tp / len(positives + negatives), "fpr": fp / len(positives + negatives)}


def _rates_that_add_to_one(
    positives: list[float], negatives: list[float], threshold: float
) -> dict[str, float]:
    tpr = rates(positives, negatives, threshold)["tpr"]
    return {"tpr": tpr, "fpr": 1 - tpr}


rates_by_hand = ByHand(
    slug="roc-rates-by-hand",
    title="The two rates by hand",
    section="Two rates",
    prompt="A scanner looks for knives in bags. The bags with a knife get the scores "
    "{{positives}}, and the harmless bags get {{negatives}}. A bag is flagged if its score is at "
    "the threshold or above, and the threshold is {{threshold}}. Give the true positive rate "
    "(TPR) and the false positive rate (FPR), as shares from 0 to 1.",
    reference=rates,
    numbers={
        "positives": [0.9, 0.75, 0.6, 0.5, 0.3],
        "negatives": [0.8, 0.65, 0.5, 0.45, 0.35, 0.2, 0.15, 0.1],
        "threshold": 0.5,
    },
    draw=_draw_a_trial,
    mistakes=[
        Mistake(
            "strictly-above",
            lambda positives, negatives, threshold: rates(positives, negatives, threshold + 1e-9),
            "You left out the bags whose score equals the threshold. Those are flagged too.",
        ),
        Mistake(
            "specificity",
            lambda **n: rates(**n) | {"fpr": 1 - rates(**n)["fpr"]},
            "TPR is right. Your FPR is the specificity: the share of harmless bags that were "
            "cleared. Count those that were flagged.",
        ),
        Mistake(
            "of-the-alarms",
            _false_share_of_alarms,
            "TPR is right. For FPR you divided by the bags that were flagged. Divide by all the "
            "harmless bags.",
        ),
        Mistake(
            "of-everyone",
            _rates_of_everyone,
            "You divided by all the bags. Each rate is out of one class only.",
        ),
        Mistake(
            "rates-add-to-one",
            _rates_that_add_to_one,
            "You took the FPR to be 1 minus the TPR, which is the share of knives missed. The FPR "
            "is about the harmless bags.",
            added_later=True,
        ),
    ],
    hints=[
        "In each list, count the scores that are at the threshold or above it.",
        "Divide each count by the length of its own list. The bags with a knife give TPR.",
    ],
    reasoning="Both rates ask the same thing, what share was flagged? TPR asks it of the "
    "positives, and FPR of the negatives.",
)

roc_of_a_lottery = Question(
    "roc-of-a-lottery",
    "An airport looks for knives in bags, but has no scanner. It gives each bag a random number "
    "as a score, and tries this on thousands of bags with a knife and thousands without. Where "
    "does its ROC curve run?",
    [
        Option(
            "Close to the bottom edge",
            "That would mean finding hardly any knives. If the airport opens half of the bags at "
            "random, about what share of the knives are in them?",
        ),
        Option(
            "Level, about halfway up",
            "Its TPR is about a half only when it flags half of the bags. What is it when every "
            "bag is flagged?",
        ),
        Option(
            "Higher if knives are common",
            "Opening a tenth of the bags at random finds about a tenth of the knives, whether "
            "they are rare or common. What share of the harmless bags does it open?",
        ),
        Option(
            "Close to the diagonal",
            "Flag a third of the bags at random, and you flag about a third of each class. TPR "
            "and FPR are about equal at every threshold. That is the diagonal from (0, 0) to (1, "
            "1): the baseline for a ROC curve. With only a few positives, luck can take a guesser "
            "far from it.",
            right=True,
        ),
    ],
    title="Random scores",
    section="Walk down the list",
)

raise_the_threshold = Question(
    "raise-the-threshold",
    "A scanner gives three bags the scores 0.9, 0.8 and 0.7. The first and the last hold a knife, "
    "and the middle one is harmless. A bag is flagged if its score is at the threshold or above. "
    "You raise the threshold from 0.7 to 0.8. What happens to precision?",
    [
        Option(
            "It rises, since the surer cases are the ones left",
            "That is the usual trend, but it is no law. Which bag stops being flagged here, and "
            "was it a true alarm or a false one?",
        ),
        Option(
            "It stays the same, since the false alarm remains",
            "FP does stay at 1. But precision is TP / (TP + FP), so count TP again.",
        ),
        Option(
            "It falls, since one of the true alarms is dropped",
            "It goes from `2 / 3 = 66.7%` to `1 / 2 = 50%`, because the bag that you stop "
            "flagging has a knife. Raise the threshold to 0.9, and it jumps to `1 / 1 = 100%`. "
            "Precision can move either way, since its denominator changes too.",
            right=True,
        ),
    ],
    title="Precision and the threshold",
    section="What about precision?",
)

rarer_knives = Question(
    "rarer-knives",
    "You have drawn the ROC curve and the precision-recall curve of a scanner that looks for "
    "knives in bags. Then knives become much rarer. Bags with a knife still get the same sort of "
    "scores as they did, and so do harmless bags. Which curve changes much?",
    [
        Option(
            "Only the precision-recall curve",
            "TPR is a share of the positives and FPR a share of the negatives, so neither depends "
            "on how many there are of each. Precision mixes the two classes, and it falls.",
            right=True,
        ),
        Option(
            "Only the ROC curve",
            "There are fewer true positives, but fewer positives too. Does the *share* of the "
            "knives that are found change?",
        ),
        Option(
            "Both of the curves",
            "The counts change. But look at the denominators of TPR and FPR: does either have "
            "both classes in it?",
        ),
        Option(
            "Neither of the two curves",
            "The model is the same, but the crowd is not. There are now far fewer true alarms for "
            "each false one. What does that do to precision?",
        ),
    ],
    title="When knives become rarer",
    section="One threshold, four views",
)


def precision_at_a_point(knives: int, harmless: int, fpr: float, tpr: float) -> float:
    tp = tpr * knives
    fp = fpr * harmless
    return tp / (tp + fp)


precision_at_a_roc_point = ByHand(
    slug="precision-at-a-roc-point",
    title="From a ROC point to precision",
    section="One threshold, four views",
    prompt="A scanner looks for knives. In one month it sees {{knives}} bags with a knife and "
    "{{harmless}} harmless bags. It works at a point on its ROC curve where the false positive "
    "rate (FPR) is {{fpr}} and the true positive rate (TPR) is {{tpr}}. What is its precision, as "
    "a share from 0 to 1?",
    reference=precision_at_a_point,
    numbers={"knives": 50, "harmless": 20_000, "fpr": 0.02, "tpr": 0.9},
    draw=lambda rng: {
        "knives": 10 * rng.randint(3, 9),
        "harmless": 1000 * rng.randint(8, 30),
        "fpr": rng.randint(1, 5) / 100,
        "tpr": rng.randint(6, 9) / 10,
    },
    mistakes=[
        Mistake(
            "rates-for-counts",
            lambda fpr, tpr, **_: tpr / (tpr + fpr),
            "You put the rates in place of the counts TP and FP, which works only if the classes "
            "are the same size. Turn each rate into a number of bags first.",
        ),
        Mistake(
            "specificity",
            lambda fpr, **_: 1 - fpr,
            "That is the specificity, which is out of the harmless bags. Precision is out of the "
            "bags that were flagged.",
        ),
        Mistake(
            "true-over-false",
            lambda knives, harmless, fpr, tpr: tpr * knives / (fpr * harmless),
            "You divided the true alarms by the false ones. Divide by all the alarms, TP + FP.",
        ),
        Mistake(
            "every-knife-found",
            lambda knives, harmless, fpr, **_: precision_at_a_point(knives, harmless, fpr, 1),
            "You counted every knife as found. TPR says what share of them are.",
        ),
    ],
    hints=[
        "How many bags with a knife are flagged? How many harmless bags?",
        "TP is TPR times the bags with a knife, and FP is FPR times the harmless bags. "
        "Precision is TP / (TP + FP).",
    ],
    reasoning="This point looks good on a ROC curve, and yet many alarms are false. A small "
    "share of a huge class can outnumber a large share of a tiny one.",
)

fixed_list_of_thresholds = Question(
    "fixed-list-of-thresholds",
    "You draw a ROC curve by trying a fixed list of thresholds: 0, 0.02, 0.04 and so on, up to 1. "
    "For one model, the result is close to the true curve. How far off could it be for another "
    "model whose scores are between 0 and 1?",
    [
        Option(
            "Off by 0.02 at the most, in either rate",
            "The *thresholds* are 0.02 apart, and the rates need not be. How many cases could "
            "have their scores between two neighbouring thresholds?",
        ),
        Option(
            "Far off, however many cases there are",
            "Every point that it finds is on the true curve, but it sees nothing between one "
            "threshold and the next. If all of a model's scores lie between two neighbouring "
            "thresholds, the list finds only the two corners, however good the model is.",
            right=True,
        ),
        Option(
            "Far off, but only when the cases are few",
            "More cases do not add thresholds to the list. What matters is how the scores are "
            "spread among the thresholds.",
        ),
    ],
    title="A fixed list of thresholds",
    section="Which thresholds should you try?",
)


def roc_point(y_true: list[int], y_score: list[float], threshold: float) -> Point:
    flagged = [label for label, score in zip(y_true, y_score) if score >= threshold]
    fpr = flagged.count(0) / y_true.count(0)
    tpr = flagged.count(1) / y_true.count(1)
    return fpr, tpr


def _flagged_over(whole: int, y_true: list[int], y_score: list[float], threshold: float) -> Point:
    fpr, tpr = roc_point(y_true, y_score, threshold)
    return fpr * y_true.count(0) / whole, tpr * y_true.count(1) / whole


write_roc_point = WriteFunction(
    slug="write-roc-point",
    title="Write one ROC point",
    section="Two rates",
    prompt="Fill in the blanks to find one point of a ROC curve. `y_true` is a list of labels, 1 "
    "for a positive and 0 for a negative, with both classes in it. `y_score` lists the same "
    "cases' scores. A case is flagged if its score is at `threshold` or above.\n\n"
    "Return the false positive rate and the true positive rate as `(fpr, tpr)`: across first, "
    "then up. Both are shares from 0 to 1.",
    stub="""
        def roc_point(y_true, y_score, threshold):
            flagged = [label for label, score in zip(y_true, y_score) if ...]
            fpr = flagged.count(0) / ...
            tpr = ...
            return fpr, tpr
    """,
    reference=roc_point,
    cases=[
        ([1, 0, 1, 0, 0], [0.9, 0.8, 0.6, 0.4, 0.2], 0.5),
        ([0, 1, 0, 1, 1, 0, 0], [0.1, 0.7, 0.7, 0.3, 0.9, 0.5, 0.2], 0.7),
        ([1, 0, 0], [0.6, 0.4, 0.2], 0.9),
        ([1, 0, 0], [0.6, 0.4, 0], 0),
    ],
    draw=lambda rng: (*(case := drawn.labels_and_scores(rng)), rng.choice([*case[1], 0.45])),
    wide_draw=wide.scores_and_a_threshold,
    mistakes=[
        Mistake(
            "strictly-above",
            lambda y_true, y_score, threshold: roc_point(y_true, y_score, threshold + 1e-9),
            "A score that equals the threshold is flagged too. Use `>=`.",
        ),
        Mistake(
            "flags-the-low",
            lambda y_true, y_score, threshold: roc_point(y_true, [-s for s in y_score], -threshold),
            "You flag the low scores. A higher score means that the case looks more positive.",
        ),
        Mistake(
            "of-everyone",
            lambda y_true, *rest: _flagged_over(len(y_true), y_true, *rest),
            "You divided by all the cases. FPR is out of the negatives, and TPR is out of the "
            "positives.",
        ),
        Mistake(
            "of-the-alarms",
            lambda y_true, y_score, threshold: _flagged_over(
                sum(score >= threshold for score in y_score), y_true, y_score, threshold
            ),
            "You divided by the cases flagged, as precision does. Each rate is out of a whole "
            "class, so count the class in `y_true`.",
        ),
        Mistake(
            "rates-add-to-one",
            lambda *case: (roc_point(*case)[0], 1 - roc_point(*case)[0]),
            "FPR is right, but 1 − FPR is the specificity. TPR is about the other class: the share "
            "of the positives that were flagged.",
        ),
        Mistake(
            "count-for-tpr",
            lambda y_true, *rest: (
                roc_point(y_true, *rest)[0],
                roc_point(y_true, *rest)[1] * y_true.count(1),
            ),
            "FPR is right. Your TPR is still the count TP, so divide it by the number of "
            "positives.",
        ),
    ],
    hints=[
        "`flagged` should hold the labels of the cases whose score is at the threshold or above. "
        "Its 0s are the false positives.",
        "`y_true.count(0)` is the number of negatives. TPR is the same line with 1 in place of 0.",
    ],
    reasoning="The threshold changes only the tops of the two fractions. The denominators are "
    "the sizes of the classes, which no threshold can alter.",
)


def roc_points(y_true: list[int], y_score: list[float]) -> list[Point]:
    ranked = sorted(zip(y_score, y_true), reverse=True)
    positives, negatives = y_true.count(1), y_true.count(0)
    points = [(0.0, 0.0)]
    tp = fp = 0
    for i, (score, label) in enumerate(ranked):
        if label == 1:
            tp += 1
        else:
            fp += 1
        is_last = i == len(ranked) - 1
        if is_last or ranked[i + 1][0] != score:
            points.append((fp / negatives, tp / positives))
    return points


def _a_step_for_each_case(y_true: list[int], y_score: list[float]) -> list[Point]:
    labels = [label for _, label in sorted(zip(y_score, y_true), reverse=True)]
    found = enumerate(accumulate(labels, initial=0))
    return [((flagged - tp) / y_true.count(0), tp / y_true.count(1)) for flagged, tp in found]


def _ends_a_step_if(
    ends: Callable[[list[tuple[float, int]], int], bool], y_true: list[int], y_score: list[float]
) -> list[Point]:
    """The walk, with a point after case `i` of `ranked` only if `ends(ranked, i)`."""
    ranked = sorted(zip(y_score, y_true), reverse=True)
    start, *steps = _a_step_for_each_case(y_true, y_score)
    return [start, *(point for i, point in enumerate(steps) if ends(ranked, i))]


def _slips_in_the_points(walk: Callable[..., list[Point]], suffix: str = "") -> list[Mistake]:
    return [
        Mistake(
            f"axes-swapped{suffix}",
            lambda *cases: [(tpr, fpr) for fpr, tpr in walk(*cases)],
            "Your points are `(tpr, fpr)`. The false positive rate runs across, so it comes first.",
        ),
        Mistake(
            f"counts{suffix}",
            lambda y_true, y_score: [
                (fpr * y_true.count(0), tpr * y_true.count(1)) for fpr, tpr in walk(y_true, y_score)
            ],
            "Those are the counts FP and TP. Divide each by the size of its class.",
        ),
    ]


def _looks_past_the_end(y_true: list[int], y_score: list[float]) -> list[Point]:
    raise IndexError("list index out of range")


write_roc_curve = WriteFunction(
    slug="write-roc-curve",
    title="Write the ROC curve",
    section="Which thresholds should you try?",
    prompt="`y_true` is a list of labels, 1 for a positive and 0 for a negative, with both "
    "classes in it. `y_score` lists the same cases' scores, on any scale. They may come in "
    "any order and may "
    "tie.\n\n"
    "Return the ROC curve as a list of `(fpr, tpr)` points: first `(0, 0)`, then one point with "
    "each *different* score as the threshold, from the highest to the lowest. A case is flagged "
    "if its score is at the threshold or above.\n\n"
    "Walk down the sorted cases, and keep running counts of TP and FP. Get it working without "
    "ties first, then add a point only when the walk reaches the last case of a tie. Give the "
    "rates as shares from 0 to 1.",
    stub="""
        def roc_points(y_true, y_score):
            ranked = sorted(zip(y_score, y_true), reverse=True)
            points = [(0, 0)]
            tp = fp = 0
            for i, (score, label) in enumerate(ranked):  # i counts 0, 1, 2 and so on
                ...
            return ...
    """,
    reference=roc_points,
    cases=[
        ([1, 0, 1], [0.9, 0.8, 0.7]),
        ([0, 1, 0, 1, 0], [0.3, 0.9, 0.6, 0.4, 0.1]),
        ([1, 1, 0, 0], [0.9, 0.6, 0.6, 0.2]),
        ([0, 1, 1, 0, 0, 1, 0], [0.2, 0.8, 0.8, 0.5, 0.2, 0.2, 0.5]),
        ([0, 1, 0], [0.5, 0.5, 0.5]),
        ([1, 0, 0, 1], [0.003, 0.002, 0, 0.001]),
        ([1, 0, 1, 0, 1], [1.0, 1.0, 0.0, 0.0, 0.0]),
    ],
    draw=drawn.labels_and_scores,
    wide_draw=wide.labels_and_scores,
    mistakes=[
        Mistake(
            "splits-ties",
            _a_step_for_each_case,
            "This is right when no scores tie. But you add a point in the middle of a tie, "
            "where no threshold can stop. Add one only if the next score is different, or there "
            "is no next score.",
        ),
        *_slips_in_the_points(roc_points),
        # The prompt says to leave ties until last, so most slips come before they are handled.
        *_slips_in_the_points(_a_step_for_each_case, "-and-splits-ties"),
        Mistake(
            "looks-back-after-the-first",
            partial(_ends_a_step_if, lambda ranked, i: i == 0 or ranked[i - 1][0] != ranked[i][0]),
            "You add the point at the first case of a tie, before the rest are counted. Add it at "
            "the last case, where the next score is different.",
        ),
        Mistake(
            "looks-back",
            partial(_ends_a_step_if, lambda ranked, i: ranked[i - 1][0] != ranked[i][0]),
            "You add the point at the first case of a tie, before the rest are counted. Compare "
            "`score` with the next score, and not with the one before.",
        ),
        Mistake(
            "compares-pairs",
            partial(_ends_a_step_if, lambda ranked, i: ranked[i + 1 : i + 2] != [ranked[i]]),
            "You split a tie where the label changes. Compare only the scores: the next one is "
            "`ranked[i + 1][0]`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "no-last-point",
            lambda *cases: roc_points(*cases)[:-1],
            "The last point, `(1, 1)`, is missing. The lowest score needs its point too, though "
            "no different score follows it.",
        ),
        Mistake(
            "past-the-end",
            _looks_past_the_end,
            "You asked for a place that a list does not have. If it is `ranked[i + 1]`, the last "
            "case has no next one: check first whether `i == len(ranked) - 1`.",
            slip=Slip.PYTHON,
        ),
    ],
    hints=[
        "In the loop, add 1 to `tp` if the label is 1, and to `fp` if it is not. A point is "
        "`(fp / y_true.count(0), tp / y_true.count(1))`.",
        "The next case's score is `ranked[i + 1][0]`. If it equals `score`, the tie is not over, "
        "so add no point yet.",
        "Add a point `if i == len(ranked) - 1 or ranked[i + 1][0] != score`. Return `points` "
        "after the loop.",
    ],
    reasoning="After the sort, each threshold flags what the one before it did and a little "
    "more, so running counts are enough. Waiting for the end of a tie keeps the curve from "
    "depending on the order in which tied cases happen to be listed.",
)

roc_axis_claim = Question(
    "roc-axis-claim",
    "A report says:\n\n"
    '> "A ROC curve plots sensitivity against the false positive rate, also known as specificity. '
    "Our test has a sensitivity of 80% and a specificity of 90%, so it goes at 0.9 across and 0.8 "
    'up."\n\n'
    "Does the claim hold?",
    [
        Option(
            "Yes: the test goes at 0.9 across and 0.8 up",
            "That point is below the diagonal, which would make a good test worse than "
            "guessing. What share of the negatives does it flag?",
        ),
        Option(
            "No: the test goes at 0.1 across and 0.8 up",
            "The false positive rate is 1 − specificity. The test clears 90%<!-- given --> of "
            "the negatives, so it flags `1 - 0.9 = 0.1` of them. The two share a denominator, "
            "but a good test has a high specificity and a low false positive rate.",
            right=True,
        ),
        Option(
            "No: the test goes at 0.8 across and 0.9 up",
            "That puts sensitivity across. It is the true positive rate, so it goes up. Across "
            "goes the share of the negatives that are flagged.",
        ),
        Option(
            "No: the test goes at 0.2 across and 0.8 up",
            "That 0.2 is the share of the *positives* that are missed. The false positive rate "
            "is a share of the negatives.",
        ),
    ],
    title="Placing a test on the ROC axes",
    section="Two rates",
)


TASKS = [
    Task(
        "knife-and-no-false-alarm",
        "roc_walk",
        "Find at least one knife without raising any false alarm.",
        lambda s: 0.85 < s.threshold <= 0.95,
        "The threshold must be above every harmless bag, but not above every bag.",
        "North, with its threshold of 0.9<!-- given -->, works at this point. The path has gone up "
        "one step and not yet across. North troubles no innocent traveller, but it misses three of "
        "the four knives.",
    ),
    Task(
        "every-knife-cheaply",
        "roc_walk",
        "Find all four knives, with as few false alarms as you can.",
        lambda s: 0.3 < s.threshold <= 0.4,
        "Stop as soon as the path reaches the top.",
        "South, with its threshold of 0.4<!-- given -->, works at this point. The last knife has a "
        "lower score than three harmless bags, so finding it means flagging those too. Going lower "
        "adds only false alarms.",
    ),
    Task(
        "wasteful-threshold",
        "roc_walk",
        "Find a wasteful threshold: one that finds three knives, with more false alarms than it "
        "needs to.",
        lambda s: 0.4 < s.threshold <= 0.55,
        "Look for a stretch where the path goes across without going up.",
        "Thresholds from 0.45<!-- given --> to 0.55<!-- given --> find the same three knives as "
        "0.7<!-- given --> does, with more false alarms.<!-- holds: outcomes_at(0.45).tp == "
        "outcomes_at(0.7).tp and outcomes_at(0.55).fp > outcomes_at(0.7).fp --> No airport should "
        "choose them. A step across is worth taking only to reach a later step up.",
    ),
    Task(
        "high-recall-and-its-cost",
        "one_threshold",
        "With the separation at 2, get recall to 95%<!-- given --> or more, and keep the false "
        "positive rate under 50%<!-- given -->.",
        lambda s: (
            s.separation == 2
            and number_in(s.numbers["True positive rate (recall)"]) >= 0.95
            and number_in(s.numbers["False positive rate"]) < 0.5
        ),
        "Lower the threshold a little at a time, and follow it through all four views.",
        "It takes a threshold from about 0.35<!-- given --> to 0.4<!-- given -->, which flags more "
        "than a third of the negatives. The last few positives have scores like those of many "
        "negatives, so they cost the most false alarms to find.",
    ),
    Task(
        "no-better-than-guessing",
        "one_threshold",
        "Find the separation at which no threshold beats guessing.",
        lambda s: s.separation == 0,
        "A guesser has the dotted line for its ROC curve. What would its two histograms look like?",
        "At a separation of 0, the two classes get the same spread of scores. Every threshold "
        "flags about the same share of each, so the ROC curve is the diagonal. No threshold can "
        "rescue such a model.",
    ),
    Task(
        "good-rates-false-alarms",
        "one_threshold",
        "Get recall above 70%<!-- given --> and the false positive rate under 10%<!-- given -->, "
        "and yet make most alarms false.",
        lambda s: (
            number_in(s.numbers["True positive rate (recall)"]) > 0.7
            and number_in(s.numbers["False positive rate"]) < 0.1
            and number_in(s.numbers["Precision"]) < 0.5
        ),
        "Most alarms are false when precision is under a half. Which slider moves precision and "
        "leaves the two rates alone?",
        "The positives must be rare. Take a separation of 2, a threshold of 0.55<!-- given --> and "
        "a prevalence of 1%<!-- given -->. The false positive rate of 9.5%<!-- "
        "reading('one_threshold', 'False positive rate', prevalence=0.01) --> looks small, but it "
        "is 944<!-- reading('one_threshold', 'False positive rate', 0, prevalence=0.01) --> false "
        "alarms against 76<!-- reading('one_threshold', 'Precision', 0, prevalence=0.01) --> true "
        "ones. The ROC curve looks as good as ever, and only the precision-recall curve warns you.",
    ),
]
