import math

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

gap_in_accuracy = Question(
    "gap-in-accuracy",
    "Of 1,000 cases, 6 are positive. A good model finds 5 of them, with only 3 false alarms. "
    "By how many percentage points does its accuracy beat that of flagging nobody?",
    [
        Option(
            "About 80 points",
            "That is about the gap in *recall*. Accuracy is out of all 1,000 cases, and the two "
            "models agree on nearly all of those.",
        ),
        Option(
            "About 50 points",
            "That is about its lead over a coin. Flagging nobody is a much stronger baseline: "
            "it is wrong only 6 times.",
        ),
        Option(
            "About 5 points",
            "It finds 5 more positives, but each case is only a tenth of a point. And its false "
            "alarms count against it.",
        ),
        Option(
            "About 0.2 points",
            "It makes `1 + 3 = 4` mistakes, and flagging nobody makes 6. Two cases in 1,000 are "
            "0.2<!-- 100 * (eight.accuracy - nobody.accuracy) --> of a point.",
            right=True,
        ),
    ],
    title="The gap in accuracy",
    section="Three models",
)

when_accuracy_suits = Question(
    "when-accuracy-suits",
    "For which of these tasks is accuracy the most suitable metric?",
    [
        Option(
            "Finding the few cracked blades in an airline's engines",
            "Cracks are rare, and a miss costs far more than a false alarm. Accuracy would "
            "reward passing every blade.",
        ),
        Option(
            "Sorting a heap of gloves, half of them left and half right",
            "The classes are about the same size, and one mistake is as bad as the other. "
            "Counting right answers is just what you want, beside a baseline of a half.",
            right=True,
        ),
        Option(
            "Sorting mushrooms, half of them safe and half deadly",
            "The classes are balanced, but the mistakes are not equal. One wastes a mushroom and "
            "the other poisons someone, and accuracy counts them the same.",
        ),
    ],
    title="A task that suits accuracy",
    section="Three models",
)


def balanced_accuracy(tp: int, fn: int, fp: int, tn: int) -> float:
    recall = tp / (tp + fn)
    specificity = tn / (tn + fp)
    return (recall + specificity) / 2


balanced_accuracy_by_hand = ByHand(
    slug="balanced-accuracy-by-hand",
    title="Balanced accuracy by hand",
    section="Balanced accuracy",
    prompt="A model has TP = {{tp}}, FN = {{fn}}, FP = {{fp}} and TN = {{tn}}. What is its "
    "balanced accuracy, as a share from 0 to 1?",
    reference=balanced_accuracy,
    numbers={"tp": 6, "fn": 4, "fp": 99, "tn": 891},
    draw=lambda rng: {
        "tp": rng.randint(4, 12),
        "fn": rng.randint(3, 8),
        "fp": rng.randint(30, 120),
        "tn": rng.randint(800, 950),
    },
    mistakes=[
        Mistake(
            "accuracy",
            lambda tp, fn, fp, tn: (tp + tn) / (tp + fn + fp + tn),
            "That is plain accuracy. Work out the share right in each class separately, and "
            "then take the mean of the two.",
        ),
        Mistake(
            "precision-and-recall",
            lambda tp, fn, fp, tn: (tp / (tp + fn) + tp / (tp + fp)) / 2,
            "You averaged recall with precision. Its partner here is specificity, the share of "
            "the negatives that were right.",
        ),
        Mistake(
            "columns",
            lambda tp, fn, fp, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2,
            "You divided by the cases flagged and the cases cleared. Divide by the sizes of the "
            "actual classes: TP + FN positives, and TN + FP negatives.",
        ),
        Mistake(
            "sum",
            lambda **counts: 2 * balanced_accuracy(**counts),
            "That is recall plus specificity. Divide by 2 for their mean.",
        ),
    ],
    hints=[
        "You need two shares: one out of the positives, and one out of the negatives.",
        "Recall is TP / (TP + FN), and specificity is TN / (TN + FP). Add them and halve.",
    ],
    reasoning="Each class supplies half of the result, so the few positives count for as much as "
    "all the negatives together.",
)

mcc_of_nobody = Question(
    "mcc-of-nobody",
    "A model that flags nobody has TP = 0, FN = 6, FP = 0 and TN = 994. What does the formula for "
    "the Matthews correlation coefficient (MCC) give?",
    [
        Option(
            "Near 1, since nearly all of its answers are right",
            "That is its accuracy. In MCC the true negatives are multiplied by TP, which is 0.",
        ),
        Option(
            "0, since the top of the fraction comes to 0",
            "The top of the fraction is 0, and some libraries do report 0. But below the line, "
            "four totals are multiplied together, and one is TP + FP. What is that total?",
        ),
        Option(
            "No value, since the bottom of the fraction is 0",
            "The top of the fraction, TP × TN − FP × FN, is 0. So is the bottom, where the other "
            "totals are multiplied by TP + FP, and 0/0 is undefined. A prediction that never "
            "changes cannot go with the labels or against them. Flagging everybody gives 0/0 too.",
            right=True,
        ),
        Option(
            "−1, since it misses each of the positives",
            "For −1 it would have to be wrong about every negative as well.",
        ),
    ],
    title="The MCC of flagging nobody",
    section="The Matthews correlation coefficient",
)


def mcc(tp: int, fn: int, fp: int, tn: int) -> float:
    totals = (tp + fp) * (tn + fn) * (tp + fn) * (tn + fp)
    if totals == 0:
        return float("nan")
    return (tp * tn - fp * fn) / math.sqrt(totals)


def _totals(tp: int, fn: int, fp: int, tn: int) -> int:
    return (tp + fp) * (tn + fn) * (tp + fn) * (tn + fp)


write_mcc = WriteFunction(
    slug="write-mcc",
    title="Write MCC",
    section="The Matthews correlation coefficient",
    prompt="`tp`, `fn`, `fp` and `tn` are the four counts of a confusion matrix. Fill in the "
    "blanks to return the Matthews correlation coefficient (MCC), from −1 to 1. Return "
    '`float("nan")` when MCC is undefined. `x ** 0.5` is the square root of `x`.',
    stub="""
        def mcc(tp, fn, fp, tn):
            totals = (tp + fp) * (tn + fn) * (tp + fn) * (tn + fp)
            if totals == 0:
                return ...
            return ...
    """,
    reference=mcc,
    cases=[
        (5, 1, 3, 991),
        (4, 0, 0, 6),
        (0, 3, 7, 0),
        (10, 10, 40, 40),
        (0, 6, 0, 994),
        (1, 0, 0, 1),
    ],
    draw=lambda rng: (*drawn.counts(rng, 3), rng.choice([0, 1, 4, 90])),
    wide_draw=lambda rng: wide.counts(rng, 4),
    mistakes=[
        Mistake(
            "no-root",
            lambda tp, fn, fp, tn: (tp * tn - fp * fn) / _totals(tp, fn, fp, tn),
            "You divided by `totals` itself. Divide by its square root.",
        ),
        Mistake(
            "no-brackets",
            lambda tp, fn, fp, tn: tp * tn - fp * fn / math.sqrt(_totals(tp, fn, fp, tn)),
            "Only `fp * fn` was divided. Put brackets round the whole top of the fraction.",
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "halved-for-root",
            lambda tp, fn, fp, tn: (tp * tn - fp * fn) / _totals(tp, fn, fp, tn) / 2,
            "You divided by `totals` and then by 2. Python reads `totals ** 1/2` as a power of 1 "
            "and then a division, so write `totals ** 0.5`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "backwards",
            lambda *counts: -mcc(*counts),
            "The sign is backwards. Start with the right answers, `tp * tn`, and take away the "
            "wrong ones, `fp * fn`.",
        ),
        Mistake(
            "zero-for-undefined",
            lambda *counts: mcc(*counts) if _totals(*counts) else 0,
            "The formula is right. For 0/0 you return 0, as scikit-learn does. In this course an "
            'undefined metric is `float("nan")`.',
        ),
    ],
    hints=[
        "`totals` is the product under the root. If it is 0, MCC is undefined, so return "
        '`float("nan")`.',
        "The top is `(tp * tn - fp * fn)`, with the brackets. The bottom is `totals ** 0.5`.",
    ],
    reasoning="The top is 0 exactly when positives and negatives are flagged at the same rate. "
    "The bottom is 0 when a row or a column of the matrix is empty.",
)

ninety_percent_test = Question(
    "ninety-percent-test",
    "An illness has a prevalence of 1%. A test for it has a sensitivity of 90% and a specificity "
    "of 90%. You are flagged. About how likely is it that you are ill?",
    [
        Option(
            "90%",
            "That is the chance of being flagged if you are ill. The question runs the other "
            "way, and its answer depends on how many well people are flagged too.",
        ),
        Option(
            "81%",
            "Multiplying the two rates gives that, but it leaves out how rare the illness is. "
            "Most of the people who take this test are well.",
        ),
        Option(
            "50%",
            "That would need as many true alarms as false ones. But the well far outnumber the "
            "ill, and a tenth of them are flagged.",
        ),
        Option(
            "8%<!-- 9 / 108 -->",
            "More than nine alarms in ten are false, though the test is right about nine people "
            "in ten. Of 1,000<!-- given --> people, 10<!-- 0.01 * 1000 --> are ill, and the test "
            "flags `0.9 × 10 = 9` of them. It also flags `0.1 × 990 = 99` of the well. So the "
            "share of alarms that are true is `9 / (9 + 99) = 8.3%`.",
            right=True,
        ),
    ],
    title="Flagged for a rare illness",
    section="The same test in another crowd",
)

precision_travels = Question(
    "precision-travels",
    "A test has a precision of 90% in a hospital, where half of those tested are ill. It is then "
    "offered to the public, of whom few are ill. Its sensitivity and specificity stay the same. "
    "What happens to its precision?",
    [
        Option(
            "It falls",
            "There are fewer ill people to give true alarms, and more well people to give false "
            "ones. Precision belongs to a test and a crowd together. In practice sensitivity and "
            "specificity can shift too, for instance if the hospital's cases are more advanced.",
            right=True,
        ),
        Option(
            "It stays the same",
            "Sensitivity and specificity each look inside one class. Precision mixes the two, "
            "TP from one and FP from the other, so it changes when their sizes do.",
        ),
        Option(
            "It rises",
            "Most of the public are easy to clear, but those who are cleared do not appear in "
            "precision. More well people means more false alarms.",
        ),
    ],
    title="From the hospital to the public",
    section="The same test in another crowd",
)


def precision_in_a_crowd(
    payments: int, prevalence: float, sensitivity: float, specificity: float
) -> float:
    frauds = payments * prevalence
    tp = frauds * sensitivity
    fp = (payments - frauds) * (1 - specificity)
    return tp / (tp + fp)


def expected_precision(prevalence: float, sensitivity: float, specificity: float) -> float:
    true_alarms = prevalence * sensitivity
    false_alarms = (1 - prevalence) * (1 - specificity)
    return true_alarms / (true_alarms + false_alarms)


_BAYES_MISTAKES = [
    Mistake(
        "sensitivity",
        lambda prevalence, sensitivity, specificity, **_: sensitivity,
        "That is the sensitivity, which is out of the positives. Precision is out of all the "
        "alarms, true and false.",
    ),
    Mistake(
        "true-negatives-as-alarms",
        lambda prevalence, sensitivity, specificity, **_: expected_precision(
            prevalence, sensitivity, 1 - specificity
        ),
        "You multiplied the negatives by the specificity, which gives those that are cleared. "
        "The false alarms are the rest: use 1 − specificity.",
    ),
    Mistake(
        "no-prevalence",
        lambda prevalence, sensitivity, specificity, **_: expected_precision(
            0.5, sensitivity, specificity
        ),
        "That would be right if the classes were the same size. Multiply each rate by the size "
        "of its class first.",
    ),
    Mistake(
        "alarms-from-everyone",
        lambda prevalence, sensitivity, specificity, **_: (
            prevalence * sensitivity / (prevalence * sensitivity + 1 - specificity)
        ),
        "You took the false alarms as a share of all the cases. Only a negative can be a false "
        "alarm, so set the positives aside first.",
    ),
    Mistake(
        "true-over-false",
        lambda prevalence, sensitivity, specificity, **_: (
            prevalence * sensitivity / ((1 - prevalence) * (1 - specificity))
        ),
        "You divided the true alarms by the false ones. Divide by all the alarms, true and false.",
    ),
]

count_a_crowd = ByHand(
    slug="count-a-crowd",
    title="Count a crowd",
    section="The same test in another crowd",
    prompt="A bank checks {{payments}} payments, of which {{prevalence%}} are fraud. Its model "
    "for flagging fraud has a sensitivity of {{sensitivity%}} and a specificity of "
    "{{specificity%}}. Work out how many payments of each kind it flags. What is its precision, "
    "as a share from 0 to 1?",
    reference=precision_in_a_crowd,
    numbers={"payments": 10_000, "prevalence": 0.02, "sensitivity": 0.8, "specificity": 0.95},
    draw=lambda rng: {
        "payments": 10_000 * rng.randint(1, 5),
        "prevalence": rng.randint(2, 6) / 100,
        "sensitivity": rng.randint(70, 95) / 100,
        "specificity": rng.randint(88, 98) / 100,
    },
    mistakes=_BAYES_MISTAKES,
    hints=[
        "How many payments are fraud, and how many are honest?",
        "Sensitivity is the share of frauds flagged: those are TP. Specificity is the share of "
        "honest payments cleared, and the rest of them are FP.",
        "Precision is TP / (TP + FP).",
    ],
    reasoning="A large share of a small class gives the true alarms, and a small share of a large "
    "class gives the false ones. Precision is the true alarms out of both together.",
)

_BRACKET_THE_BOTTOM = (
    "Python divided before it added, so the false alarms never got below the line. Put one pair "
    "of brackets round the whole of the bottom: `true_alarms / (true_alarms + false_alarms)`."
)

# Slips in typing the formula, with p for prevalence, se for sensitivity and sp for specificity.
_BRACKET_MISTAKES = [
    Mistake(
        "no-brackets",
        lambda p, se, sp: p * se / p * se + (1 - p) * (1 - sp),
        _BRACKET_THE_BOTTOM,
        slip=Slip.BRACKETS,
    ),
    Mistake(
        "true-over-true",
        lambda p, se, sp: p * se / (p * se) + (1 - p) * (1 - sp),
        _BRACKET_THE_BOTTOM,
        slip=Slip.BRACKETS,
    ),
    Mistake(
        "bottom-closed-early",
        lambda p, se, sp: p * se / (p * se + (1 - p)) * (1 - sp),
        "The bracket round the bottom closes too soon, so `(1 - specificity)` multiplies the "
        "whole fraction. It belongs inside, with `(1 - prevalence)`.",
        slip=Slip.BRACKETS,
    ),
    Mistake(
        "bare-subtractions",
        lambda p, se, sp: p * se / (p * se + 1 - p * 1 - sp),
        "Python multiplies before it subtracts, so each subtraction needs its own brackets: "
        "`(1 - prevalence) * (1 - specificity)`.",
        slip=Slip.BRACKETS,
    ),
]

write_bayes = WriteFunction(
    slug="write-bayes",
    title="Write Bayes' rule",
    section="From counts to Bayes' rule",
    prompt="A test with a known `sensitivity` and `specificity` is used on a crowd, in which "
    "`prevalence` is the share of cases that are positive. All three are shares from 0 to 1. "
    "Return the test's precision in that crowd, also as a share. You may assume that the test "
    "flags somebody.",
    reference=expected_precision,
    cases=[
        (0.01, 0.9, 0.9),
        (0.5, 0.8, 0.6),
        (0.2, 0.5, 0.95),
        (0.0059, 0.869, 0.889),
        (0.006, 1, 0),
        (0.1, 0.7, 1),
    ],
    draw=lambda rng: tuple(rng.randint(1, 99) / 100 for _ in range(3)),
    wide_draw=wide.shares,
    mistakes=[*_BAYES_MISTAKES, *_BRACKET_MISTAKES],
    hints=[
        "Work out two shares of the whole crowd: the true alarms, and the false alarms.",
        "The true alarms are `prevalence * sensitivity`. The false alarms are "
        "`(1 - prevalence) * (1 - specificity)`.",
    ],
    reasoning="Think of a crowd of size 1. Split it into positives and negatives, flag part of "
    "each class, and take the true alarms as a share of all the alarms.",
)

decimal_places = Question(
    "decimal-places",
    "A report compares two models on 1,000 cases, of which 6 are positive. One flags everybody, "
    "and the other flags eight cases. Its two fractions are right:\n\n"
    '> "Flagging everybody has a precision of 6/1000, or 0.06%. Flagging eight has an accuracy of '
    '996/1000, or 96.0%."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: the first percentage is wrong, and the second is right",
            "The first is wrong. Check the second too: 96.0%<!-- given --> of 1,000 is 960<!-- "
            "0.96 * 1000 -->.",
        ),
        Option(
            "No: the first percentage is right, and the second is wrong",
            "The second is wrong. Check the first too: 0.06%<!-- given --> is 6 in 10,000<!-- 6 / "
            "0.0006 -->.",
        ),
        Option(
            "No: the first percentage is wrong, and the second is wrong",
            "A percentage is out of a hundred, so divide a count out of 1,000 by ten: `6 / 1000 = "
            "0.6%` and `996 / 1000 = 99.6%`. The second slip turns `1000 − 996 = 4` mistakes into "
            "`1000 − 960 = 40`, which would make the model less accurate than flagging nobody.",
            right=True,
        ),
        Option(
            "Yes: the first percentage is right, and the second is right",
            "Turn each percentage back into a count out of 1,000, and compare it with the top "
            "of its fraction.",
        ),
    ],
    title="Two percentages to check",
    section="Three models",
)


TASKS = [
    Task(
        "crowd-with-half-true",
        "thousand_cases",
        "Keep sensitivity and specificity at 90%<!-- given -->, and make exactly half of the "
        "alarms true.",
        lambda s: (s.prevalence, s.sensitivity, s.specificity) == (0.1, 0.9, 0.9),
        "You may not change the test, but you may change who takes it.",
        "At a prevalence of 10%<!-- given -->, there are `0.9 × 100 = 90` true alarms and `0.1 × "
        "900 = 90` false ones. At 1%<!-- given -->, the same test had a precision of 8.3%<!-- "
        "reading('thousand_cases', 'Precision (shaded)') -->. Precision depends on the crowd as "
        "well as the test.",
    ),
    Task(
        "miss-nobody-rare",
        "thousand_cases",
        "At a prevalence of 1%<!-- given -->, find a test that misses none of the ill, and yet has "
        "a precision under 10%<!-- given -->.",
        lambda s: (
            s.prevalence == 0.01
            and number_in(s.numbers["In whole people"], 1) == 0
            and number_in(s.numbers["Precision (shaded)"]) < 0.1
        ),
        "A miss is an FN. Which slider decides how many of the ill are flagged?",
        "Only 10<!-- given --> people are ill, so even a perfect sensitivity gives only 10 true "
        "alarms. The false alarms come from the 990<!-- 1000 - 10 --> who are well, and "
        "sensitivity does nothing about those.",
    ),
    Task(
        "mostly-true-alarms",
        "thousand_cases",
        "With the prevalence at 1%<!-- given --> and sensitivity at 90%<!-- given -->, make more "
        "than half of the alarms true.",
        lambda s: (
            (s.prevalence, s.sensitivity) == (0.01, 0.9)
            and number_in(s.numbers["Precision (shaded)"]) > 0.5
        ),
        "There are 9<!-- given --> true alarms. How few must the false ones be, and which slider "
        "decides that?",
        "It takes a specificity above 99%<!-- given -->. Even at 99%<!-- given -->, the test flags "
        "`0.01 × 990 = 9.9` well people on average, against 9 who are ill. To find something rare "
        "with few false alarms, a test must clear almost all of the well.",
    ),
]
