import math
from typing import Any

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

judging_the_owl_contest = Question(
    "judging-the-owl-contest",
    "Three teams compete to find the owls in 1,000<!-- steady.total --> sound clips, of which "
    "100<!-- steady.tp + steady.fn --> have an owl.\n\n"
    "- **Cautious** flags only the loudest hoots: 10<!-- cautious.tp + cautious.fp --> clips, and "
    "all 10<!-- cautious.tp --> have an owl.\n"
    "- **Steady** flags whatever sounds like an owl: 150<!-- steady.tp + steady.fp --> clips, of "
    "which 60<!-- steady.tp --> have one.\n"
    "- **Lazy** flags all 1,000<!-- lazy.tp + lazy.fp --> clips without listening, so it finds "
    "all 100<!-- lazy.tp --> owls.\n\n"
    "The judges plan to add each team's precision to its recall, and halve the sum. Which team "
    "would come last?",
    [
        Option(
            "Lazy",
            "It deserves to. But it flags every owl, so its recall is 1. How low can its mean go?",
        ),
        Option(
            "Steady",
            "Its precision is `60 / 150 = 0.4` and its recall is `60 / 100 = 0.6`, for a mean of "
            "0.5<!-- (steady.precision + steady.recall) / 2 -->. Each of the others is perfect "
            "at one thing, and that alone is worth as much. Steady loses to a team that never "
            "listened.",
            right=True,
        ),
        Option(
            "Cautious",
            "It misses most of the owls. But every clip that it flags has one, so its precision "
            "is 1. How low can its mean go?",
        ),
    ],
    title="Judging the owl contest",
    section="Try the ordinary mean",
)


def f1_from_story(clips: int, owls: int, flagged: int, found: int) -> float:
    return 2 * found / (owls + flagged)


f1_by_hand = ByHand(
    slug="f1-by-hand",
    title="F1 by hand",
    section="Compare two lists",
    prompt="A model listens for owls in {{clips}} sound clips, and {{owls}} of them have an owl. "
    "It flags {{flagged}} clips, and {{found}} of those have an owl. What is its F1, "
    "from 0 to 1?",
    reference=f1_from_story,
    numbers={"clips": 500, "owls": 40, "flagged": 70, "found": 28},
    draw=lambda rng: {
        "clips": 50 * rng.randint(8, 16),
        "owls": rng.randint(35, 50),
        "flagged": rng.randint(65, 95),
        "found": rng.randint(18, 33),
    },
    mistakes=[
        Mistake(
            "counted-once",
            lambda owls, flagged, found, **_: found / (owls + flagged),
            "That is half of F1. Each true positive is both a clip with an owl and a flagged "
            "clip, so it counts twice on top.",
        ),
        Mistake(
            "arithmetic-mean",
            lambda owls, flagged, found, **_: (found / flagged + found / owls) / 2,
            "That is the ordinary mean of precision and recall. For F1, add the number of clips "
            "with an owl to the number flagged, and divide once.",
        ),
        Mistake(
            "no-doubling",
            lambda owls, flagged, found, **_: found / (owls + flagged - found),
            "That is TP / (TP + FP + FN), another measure of overlap. F1 counts the true "
            "positives twice, both above and below the line.",
        ),
        Mistake(
            "all-flags-false",
            lambda owls, flagged, found, **_: 2 * found / (found + owls + flagged),
            "You took every flagged clip as a false positive. The false positives are the "
            "flagged clips that have no owl.",
        ),
        Mistake(
            "accuracy",
            lambda clips, owls, flagged, found: (clips - owls - flagged + 2 * found) / clips,
            "That is accuracy. F1 leaves out the clips that have no owl and were not flagged.",
        ),
        Mistake(
            "geometric-mean",
            lambda owls, flagged, found, **_: found / (owls * flagged) ** 0.5,
            "That is the square root of precision times recall, their geometric mean. F1 is their "
            "harmonic mean.",
            added_later=True,
        ),
        Mistake(
            "totals-as-mistakes",
            lambda owls, flagged, found, **_: 2 * found / (2 * found + owls + flagged),
            "You took all the flagged clips as FP, and all the owls as FN. Both of those totals "
            "already include the true positives.",
            added_later=True,
        ),
    ],
    hints=[
        "F1 compares two lists: the clips with an owl, and the clips flagged. How many entries do "
        "they have between them?",
        "Each owl found is on both lists, so it gives two matching entries. Divide the matching "
        "entries by all the entries. One number in the question is not needed.",
    ],
    reasoning="Take the list of clips with an owl, and the list of clips flagged. F1 is twice "
    "their overlap, divided by the two lengths added together. Clips on neither list play no "
    "part, so the total is not needed.",
)

f1_with_no_alarms = Question(
    "f1-with-no-alarms",
    "Of 1,000 cases, 6 are positive. A model flags nobody, and so misses all 6. What is its F1?",
    [
        Option(
            "Undefined, because its precision is undefined",
            "Its precision is indeed 0/0, so the harmonic mean cannot be worked out. But F1 has "
            "another formula. Try the one that uses TP, FP and FN.",
        ),
        Option(
            "0.5, because it makes just one kind of mistake",
            "F1 gives nothing for avoiding false alarms unless something is found. How many true "
            "positives does this model have?",
        ),
        Option(
            "0.994, because it gets the other cases right",
            "That is its accuracy. The cases that it gets right are all true negatives, which F1 "
            "leaves out.",
        ),
        Option(
            "0, because none of the positives is on its list",
            "F1 is 2 × TP divided by 2 × TP + FP + FN, which here is `0 / 6 = 0`. Only this "
            "formula works, since there is no precision to put into the harmonic mean.",
            right=True,
        ),
    ],
    title="The F1 of flagging nobody",
    section="Three old models",
)

owls_everywhere = Question(
    "owls-everywhere",
    "Team Lazy flags every sound clip as having an owl. In a forest where 1 clip in 10 has one, "
    "its F1 is 0.18<!-- lazy.f1 -->. Beside a nest, 9 clips in 10 have one. Roughly what is "
    "Lazy's F1 there?",
    [
        Option(
            "0.95",
            "In every 10 clips it has 9 true positives, 1 false alarm and no misses: "
            "`18 / (18 + 1 + 0) = 0.95`. When positives are the big class, F1 can flatter a "
            "useless model even more than accuracy does.",
            right=True,
        ),
        Option(
            "0.50",
            "A half is what a coin gets for accuracy, but no fixed F1 marks a guess. Count Lazy's "
            "TP, FP and FN in 10 clips.",
        ),
        Option(
            "0.18",
            "F1 is not immune to the mix of classes. Lazy's recall is still 1, but its precision "
            "is the share of clips with an owl, and that has changed.",
        ),
        Option(
            "0.00",
            "Lazy never gets a negative right, which makes its specificity 0. Does F1 look at the "
            "true negatives?",
        ),
    ],
    title="Owls in nearly every clip",
    section="What F1 leaves out",
)

choosing_a_beta = Question(
    "choosing-a-beta",
    "A wildlife trust is choosing an F-beta to judge models that listen for owls. A missed owl "
    "may lose its tree. A false alarm wastes a minute of a volunteer's time. Which do you expect "
    "to suit the trust?",
    [
        Option(
            "F0.5, because a smaller beta favours recall",
            "Recall is the thing to favour. But a smaller beta favours precision: think of beta "
            "as how much you care about recall.",
        ),
        Option(
            "F2, because a larger beta favours precision",
            "A larger beta does not favour precision. Nor is precision the worry here: a missed "
            "owl lowers recall.",
        ),
        Option(
            "F2, because a larger beta favours recall",
            "Misses lower recall, and beta says how much you care about recall. So F2 leans "
            "towards recall, and F0.5 towards precision.",
            right=True,
        ),
        Option(
            "F0.5, because a smaller beta favours precision",
            "It does favour precision. But that guards against false alarms, which are the cheap "
            "mistake here.",
        ),
    ],
    title="Choosing a beta",
    section="When one mistake is worse",
)


def f2_from_counts(tp: int, fn: int, fp: int) -> float:
    return 5 * tp / (5 * tp + 4 * fn + fp)


f2_by_hand = ByHand(
    slug="f2-by-hand",
    title="F2 by hand",
    section="When one mistake is worse",
    prompt="A model has TP = {{tp}}, FN = {{fn}} and FP = {{fp}}. What is its F2, which is F-beta "
    "with a beta of 2? Give a number from 0 to 1.",
    reference=f2_from_counts,
    numbers={"tp": 30, "fn": 10, "fp": 50},
    draw=lambda rng: {
        "tp": rng.randint(20, 45),
        "fn": rng.randint(5, 15),
        "fp": rng.randint(30, 70),
    },
    mistakes=[
        Mistake(
            "weight-on-false-alarms",
            lambda tp, fn, fp: f2_from_counts(tp, fp, fn),
            "That is F0.5: you put the extra weight on the false alarms. F2 puts it on the misses.",
        ),
        Mistake(
            "beta-not-squared",
            lambda tp, fn, fp: 3 * tp / (3 * tp + 2 * fn + fp),
            "You used beta itself as the weight. The weight is beta squared.",
        ),
        Mistake(
            "f1",
            lambda tp, fn, fp: f1(tp, fn, fp),
            "That is F1. The 2 in its formula is not beta: F1 has a beta of 1.",
        ),
        Mistake(
            "misses-not-weighted",
            lambda tp, fn, fp: 5 * tp / (5 * tp + fn + fp),
            "You weighted the true positives, but not the misses. Multiply FN by beta squared.",
        ),
        Mistake(
            "misses-times-beta",
            lambda tp, fn, fp: 5 * tp / (5 * tp + 2 * fn + fp),
            "You multiplied FN by beta. Its weight is beta squared.",
            added_later=True,
        ),
    ],
    hints=[
        "Beta is 2. Work out beta squared first, and then 1 more than that.",
        "The top is `5 * tp`. Below the line, add `4 * fn` and `fp` to the same amount.",
    ],
    reasoning="F2 leans towards recall. This model has fewer "
    "misses than false alarms, so its F2 is higher than its F1.",
)


def f1(tp: int, fn: int, fp: int) -> float:
    entries = 2 * tp + fp + fn
    if entries == 0:
        return float("nan")
    return 2 * tp / entries


write_f1 = WriteFunction(
    slug="write-f1",
    title="Write F1 from the counts",
    section="Compare two lists",
    prompt="`tp`, `fn` and `fp` are the numbers of true positives, false negatives and false "
    "positives. F1 compares two lists: the actual positives, and the cases flagged. Fill in the "
    "blanks to work out `entries`, which is how many entries the two lists have between them, and "
    "to return F1, from 0 to 1. It must work when `tp` is 0. When both lists are empty, the "
    'function returns `float("nan")`.',
    stub="""
        def f1(tp, fn, fp):
            entries = ...
            if entries == 0:
                return float("nan")
            return ...
    """,
    reference=f1,
    cases=[(3, 1, 3), (60, 40, 90), (4, 0, 0), (0, 6, 0), (0, 2, 3), (0, 0, 0)],
    draw=lambda rng: drawn.counts(rng, 3),
    wide_draw=lambda rng: wide.counts(rng, 3),
    mistakes=[
        Mistake(
            "counted-once",
            lambda tp, fn, fp: f1(tp, fn, fp) / 2,
            "That is half of F1, so even a perfect model falls short of 1. Each true positive is "
            "on both lists, so it counts twice on top.",
        ),
        Mistake(
            "short-lists",
            lambda tp, fn, fp: 2 * tp / (tp + fp + fn),
            "That can be more than 1. The true positives are on both lists, so `entries` must "
            "count them twice too.",
        ),
        Mistake(
            "no-doubling",
            lambda tp, fn, fp: tp / (tp + fp + fn),
            "You counted each true positive once. F1 counts it twice, above and below the line.",
        ),
    ],
    hints=[
        "The list of positives has `tp + fn` entries. How many has the flagged list?",
        "`entries` is the sum of those two lengths, and `2 * tp` of the entries have a match on "
        "the other list.",
    ],
    reasoning="There is only one division, and it fails only when there are no positives and "
    "nothing is flagged. Any other model that finds nothing gets 0.",
)


def fbeta(tp: int, fn: int, fp: int, beta: float) -> float:
    if tp + fn + fp == 0:
        return float("nan")
    weight = beta**2
    return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)


def _through_precision_and_recall(tp: int, fn: int, fp: int, beta: float) -> float:
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


_USE_THE_COUNTS = (
    "That works until TP is 0. Then precision or recall is 0/0, or both are 0, and you divide by "
    "zero. Use the formula that works straight from TP, FN and FP."
)

write_fbeta = WriteFunction(
    slug="write-fbeta",
    title="Write F-beta",
    section="When one mistake is worse",
    prompt="`tp`, `fn` and `fp` are the numbers of true positives, false negatives and false "
    "positives, and `beta` is a number above 0. Return F-beta, from 0 to 1. It must work for a "
    'model that flags nothing. Return `float("nan")` only when all three counts are 0. In Python, '
    "`beta**2` is beta squared.",
    reference=fbeta,
    cases=[
        (3, 1, 3, 1),
        (60, 40, 90, 2),
        (5, 1, 3, 0.5),
        (4, 0, 0, 3),
        (0, 6, 0, 2),
        (0, 2, 3, 1),
        (0, 0, 4, 0.5),
        (0, 0, 0, 2),
        (1, 0, 2, 1),
        (1, 2, 0, 2),
    ],
    draw=lambda rng: (*drawn.counts(rng, 3), rng.choice([0.5, 1, 1.5, 2, 3])),
    wide_draw=lambda rng: (*wide.counts(rng, 3), rng.lognormvariate(0, 1)),
    mistakes=[
        Mistake(
            "weight-on-false-alarms",
            lambda tp, fn, fp, beta: fbeta(tp, fp, fn, beta),
            "Your beta works backwards. Beta squared multiplies FN, so that a larger beta makes "
            "misses matter more.",
        ),
        Mistake(
            "beta-not-squared",
            lambda tp, fn, fp, beta: fbeta(tp, fn, fp, math.sqrt(beta)),
            "That is right only when beta is 1. The weight is `beta**2`, and you used `beta`.",
        ),
        Mistake(
            "misses-not-weighted",
            lambda tp, fn, fp, beta: (1 + beta**2) * tp / ((1 + beta**2) * tp + fn + fp),
            "You weighted the true positives, but not the misses. Multiply FN by `beta**2`.",
        ),
        Mistake(
            "both-weighted",
            lambda tp, fn, fp, beta: fbeta(tp, fn + fp, 0, beta),
            "You multiplied the false alarms by `beta**2` as well. Only the misses get that "
            "weight.",
        ),
        Mistake(
            "sum-squared",
            lambda tp, fn, fp, beta: (
                (1 + beta) ** 2 * tp / ((1 + beta) ** 2 * tp + beta**2 * fn + fp)
            ),
            "You squared `1 + beta`. Square only beta, and then add 1: `(1 + beta**2)`.",
        ),
        Mistake("through-precision-and-recall", _through_precision_and_recall, _USE_THE_COUNTS),
        Mistake(
            "through-precision-and-recall-unless-empty",
            lambda tp, fn, fp, beta: (
                _through_precision_and_recall(tp, fn, fp, beta) if tp + fn + fp else math.nan
            ),
            _USE_THE_COUNTS,
        ),
        Mistake(
            "undefined-too-often",
            lambda tp, fn, fp, beta: fbeta(tp, fn, fp, beta) or math.nan,
            "You return `nan` whenever TP is 0. A model that made mistakes and found nothing "
            "gets 0. F-beta is undefined only when all three counts are 0.",
        ),
        Mistake(
            "undefined-with-no-alarms",
            lambda tp, fn, fp, beta: fbeta(tp, fn, fp, beta) if tp + fp else math.nan,
            "You return `nan` whenever nothing is flagged. That is right for precision. But if "
            "there were positives to find, F-beta can still be worked out from the counts, and is "
            "0.",
        ),
        Mistake(
            "zero-for-undefined",
            lambda tp, fn, fp, beta: fbeta(tp, fn, fp, beta) if tp else 0,
            "The formula is right. But with all three counts at 0 it is 0/0: the model found "
            'nothing because there was nothing to find. Return `float("nan")`.',
        ),
        Mistake(
            "divides-by-zero",
            lambda tp, fn, fp, beta: fbeta(tp, fn, fp, beta) if tp + fn + fp else tp / 0,
            "The formula is right, but when all three counts are 0 it divides by zero. Check for "
            'that first, and return `float("nan")`.',
        ),
    ],
    hints=[
        "Work straight from the counts, without precision or recall. Deal with the undefined case "
        "first, then set `weight = beta**2`.",
        "The top is `(1 + weight) * tp`. The bottom is the top, plus `weight * fn`, plus `fp`. "
        "Put brackets round the whole of the bottom.",
    ],
    reasoning="Beta squared weights the misses. Working from the counts, a model that flags "
    "nothing and misses something gets 0, even though it has no precision.",
)


def macro_and_weighted(
    crows: int, owls: int, nightjars: int, crow_f1: float, owl_f1: float, nightjar_f1: float
) -> dict[str, float]:
    birds = crows + owls + nightjars
    return {
        "macro": (crow_f1 + owl_f1 + nightjar_f1) / 3,
        "weighted": (crows * crow_f1 + owls * owl_f1 + nightjars * nightjar_f1) / birds,
    }


def _weighted_over(divisor: int, numbers: dict[str, Any]) -> dict[str, float]:
    right = macro_and_weighted(**numbers)
    birds = numbers["crows"] + numbers["owls"] + numbers["nightjars"]
    return right | {"weighted": right["weighted"] * birds / divisor}


f1_averages_by_hand = ByHand(
    slug="f1-averages-by-hand",
    title="Two averages by hand",
    section="More than two classes",
    prompt="A model that names birds is tried on {{crows}} crows, {{owls}} owls and {{nightjars}} "
    "nightjars. Its F1 is {{crow_f1}} for crows, {{owl_f1}} for owls and {{nightjar_f1}} for "
    "nightjars. Work out the macro and weighted averages of its F1, each from 0 to 1.",
    reference=macro_and_weighted,
    numbers={
        "crows": 70,
        "owls": 25,
        "nightjars": 5,
        "crow_f1": 0.9,
        "owl_f1": 0.8,
        "nightjar_f1": 0.25,
    },
    draw=lambda rng: {
        "crows": 5 * rng.randint(12, 18),
        "owls": 5 * rng.randint(4, 7),
        "nightjars": rng.randint(5, 9),
        "crow_f1": rng.choice([0.85, 0.9]),
        "owl_f1": rng.choice([0.7, 0.75, 0.8]),
        "nightjar_f1": rng.choice([0.2, 0.25, 0.3, 0.4]),
    },
    mistakes=[
        Mistake(
            "swapped",
            lambda **n: dict(zip(("weighted", "macro"), macro_and_weighted(**n).values())),
            "You have them the wrong way round. The macro average is the one that ignores the "
            "sizes of the classes.",
        ),
        Mistake(
            "weighted-over-classes",
            lambda **n: _weighted_over(3, n),
            "The macro average is right. For the weighted one, you divided by the number of "
            "classes. You have added one F1 for each bird, so divide by the number of birds.",
        ),
        Mistake(
            "weighted-sum",
            lambda **n: _weighted_over(1, n),
            "The macro average is right. Your weighted figure is still a sum: divide it by the "
            "number of birds.",
        ),
    ],
    hints=[
        "The macro average needs only the three F1 values.",
        "For the weighted average, multiply each F1 by the size of its class. Add those up, and "
        "divide by the number of birds.",
    ],
    reasoning="The nightjars have a third of the say in the macro average, and only their small "
    "share of the birds in the weighted one. So the weighted average nearly hides their poor F1.",
)

fifteen_eights = Question(
    "fifteen-eights",
    "A model reads the ten handwritten digits. With classes of nearly the same size, its macro, "
    "weighted and micro averages of F1 agree. You then make the eights rare, so that they are "
    "fewer than one picture in a hundred. Suppose that their F1 turns out to be very poor, and "
    "that the other digits hardly change. Which average will fall furthest?",
    [
        Option(
            "The micro average",
            "The micro average is accuracy. If the other digits hardly change, a handful of "
            "eights can hardly move it.",
        ),
        Option(
            "The weighted average",
            "The weights are the sizes of the classes, so a rare class gets less say, not more.",
        ),
        Option(
            "The macro average",
            "The eights keep a tenth of the say in the macro average, however few they are. In "
            "the weighted average they have less than a hundredth."
            "<!-- holds: np.mean(kept == 8) < 0.01 -->",
            right=True,
        ),
        Option(
            "All three equally",
            "Macro and weighted agreed because the classes were nearly the same size, and micro "
            "happened to be close. Which one still gives the eights a tenth of the say?",
        ),
    ],
    title="Averages with one rare class",
    section="On real digits",
)

f1_mean_claim = Question(
    "f1-mean-claim",
    "A tutorial says:\n\n"
    '> "F1 is the geometric mean of precision and recall. We checked: with both at 0.8, the '
    'geometric mean is 0.8, and so is F1."\n\n'
    "The working in that check is right. Does the claim hold?",
    [
        Option(
            "Yes: F1 is the geometric mean, also called the harmonic mean",
            "They are different means. The geometric mean is the square root of precision times "
            "recall. The harmonic mean is twice their product, divided by their sum. Try both on "
            "two numbers that are far apart.",
        ),
        Option(
            "No: F1 is the harmonic mean, which also passes that check",
            "Every mean of two equal numbers is that number. Try a precision of 1 and a recall "
            "of 0.1<!-- cautious.recall -->. The arithmetic mean is `(1 + 0.1) / 2 = 0.55`, the "
            "geometric mean is `sqrt(1 × 0.1) = 0.32`, and F1 is "
            "`2 × 1 × 0.1 / (1 + 0.1) = 0.18`<!-- cautious.f1 -->.",
            right=True,
        ),
        Option(
            "No: F1 is the arithmetic mean, which also passes that check",
            "The arithmetic mean does pass the check. But with a perfect recall it is at least a "
            "half, however bad the precision. F1 is high only when both are.",
        ),
    ],
    title="A claim about F1 and means",
    section="Another kind of mean",
)


TASKS = [
    Task(
        "means-agree",
        "three_means",
        "Make all three means agree.",
        lambda s: len(set(s.numbers.values())) == 1,
        "Look for the place where the three curves touch.",
        "The three are exactly equal only when precision equals recall. The further apart those "
        "two are, the more it matters which mean you use.",
    ),
    Task(
        "means-far-apart",
        "three_means",
        "Get the arithmetic mean above 0.5<!-- given --> while F1 is below 0.1<!-- given -->.",
        lambda s: (
            number_in(s.numbers["Arithmetic mean"]) > 0.5
            and number_in(s.numbers["Harmonic mean (F1)"]) < 0.1
        ),
        "Where are the curves furthest apart?",
        "One of precision and recall must be nearly perfect, and the other tiny. The arithmetic "
        "mean gives half marks for the good one alone. F1 is pulled down towards the bad one.",
    ),
    Task(
        "f1-of-a-half",
        "three_means",
        "With recall at 1, find a precision that gives an F1 from 0.45<!-- given --> to 0.55<!-- "
        "given -->.",
        lambda s: s.recall == 1 and 0.45 <= number_in(s.numbers["Harmonic mean (F1)"]) <= 0.55,
        "Set the recall first. Then lower the precision, and watch the dot on the solid curve.",
        "It takes a precision of about a third: `2 × (1/3) × 1 / (1/3 + 1) = 0.5`. The arithmetic "
        "mean would give a half for the perfect recall alone, however bad the precision was.",
    ),
    Task(
        "prize-to-cautious",
        "owl_contest",
        "Find a beta that gives the prize to Cautious.",
        lambda s: s.numbers["Leader"] == "Cautious",
        "Which is Cautious good at: precision or recall? Make that one count for more.",
        "Cautious wins at a beta of 0.33<!-- given --> or less, because its precision is perfect. "
        "The smaller beta gets, the flatter the line lies: only height matters, and recall has "
        "almost stopped counting.",
    ),
    Task(
        "prize-to-lazy",
        "owl_contest",
        "Find a beta that gives the prize to Lazy, which flags every clip.",
        lambda s: s.numbers["Leader"] == "Lazy",
        "Which kind of mistake does Lazy never make? Make that kind count for more.",
        "Lazy wins at a beta of 4<!-- given --> or more, because its recall is perfect. The larger "
        "beta gets, the more upright the line stands, and the less precision counts. Lean far "
        "enough, and a useless model takes the prize.",
    ),
]
