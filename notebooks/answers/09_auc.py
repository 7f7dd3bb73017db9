import random
from itertools import pairwise
from random import Random

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

knives_always_higher = Question(
    "knives-always-higher",
    "A scanner is tried on some bags. It gives every bag with a knife a higher score than every "
    "harmless bag. It is then set to flag bags at a threshold of 0.5. At worst, how many of the "
    "knives does it miss?",
    [
        Option(
            "Not one of the knives",
            "*Some* threshold gets no bag wrong. But where does it lie? Suppose that the knives "
            "all get 0.4<!-- given --> and the harmless bags all get 0.1<!-- given -->.",
        ),
        Option(
            "A few borderline knives",
            "You have been told the order of the scores, and nothing about their size. They "
            "could all be far below 0.5.",
        ),
        Option(
            "Every one of the knives",
            "If all the scores are below 0.5, it misses every knife. If all are above, it flags "
            "every harmless bag. A perfect order, which is also called an AUC of 1, promises that "
            "a perfect threshold exists for these bags, and not that it is 0.5.",
            right=True,
        ),
    ],
    title="Every knife scores higher",
    section="Tamper with the scores",
)

ada_and_ben = Question(
    "ada-and-ben",
    "A scanner gives four bags with a knife the scores `[0.95, 0.8, 0.7, 0.4]`<!-- [s for t, s in "
    "zip(y_true, y_score) if t == 1] -->, and six harmless bags `[0.85, 0.55, 0.45, 0.3, 0.2, "
    "0.1]`<!-- [s for t, s in zip(y_true, y_score) if t == 0] -->. The area under its ROC curve "
    "is `19 / 24 = 0.792`<!-- metrics.roc_auc_score(y_true, y_score) -->.\n\n"
    "Pair each knife with each harmless bag. The scanner wins a pair if the knife has the higher "
    "score. How does the share of pairs that it wins compare with the area?",
    [
        Option(
            "The share is smaller",
            "Count again. Each of the 4 knives meets each of the 6 harmless bags, and the knife "
            "with the lowest score still beats some of them.",
        ),
        Option(
            "The share is equal",
            "The scanner wins `6 + 5 + 5 + 3 = 19` of the `4 × 6 = 24` pairs. That is no "
            "coincidence: the area under a ROC curve is always the share of pairs won, with any "
            "tie counting half.",
            right=True,
        ),
        Option(
            "The share is greater",
            "Count again. The harmless bag with the highest score beats three of the knives, "
            "and two more harmless bags beat the last knife.",
        ),
    ],
    title="Pairs and area",
    section="Ben plays",
    ordered=True,
)


def share_of_pairs_won(positives: list[float], negatives: list[float]) -> float:
    won = sum(knife > bag for knife in positives for bag in negatives)
    tied = sum(knife == bag for knife in positives for bag in negatives)
    return (won + tied / 2) / (len(positives) * len(negatives))


def _strict_wins(positives: list[float], negatives: list[float]) -> float:
    won = sum(knife > bag for knife in positives for bag in negatives)
    return won / (len(positives) * len(negatives))


def _wins_or_ties(positives: list[float], negatives: list[float]) -> float:
    return 1 - _strict_wins(negatives, positives)


def _losses(positives: list[float], negatives: list[float]) -> float:
    return share_of_pairs_won(negatives, positives)


def _wins_per_case(positives: list[float], negatives: list[float]) -> float:
    return _wins(positives, negatives) / len(positives + negatives)


def _wins(positives: list[float], negatives: list[float]) -> float:
    return share_of_pairs_won(positives, negatives) * len(positives) * len(negatives)


def _ties_left_out(positives: list[float], negatives: list[float]) -> float:
    won, lost = _strict_wins(positives, negatives), _strict_wins(negatives, positives)
    return won / (won + lost)


# Both exercises on pairs invite the same mistakes. Each takes the scores of the two classes.
_PAIR_MISTAKES = [
    Mistake(
        "tie-is-a-loss",
        _strict_wins,
        "You gave nothing for a tie. A positive and a negative with the same score count as "
        "half a win.",
    ),
    Mistake(
        "tie-is-a-win",
        _wins_or_ties,
        "You counted a tie as a whole win. Then a model that gave every case the same score "
        "would be perfect. A tie counts half.",
    ),
    Mistake(
        "ties-left-out",
        _ties_left_out,
        "You left the tied pairs out altogether. They stay in the denominator, and each counts "
        "as half a win.",
    ),
    Mistake(
        "share-lost",
        _losses,
        "That is the share of pairs that the negative wins. Count those in which the positive "
        "has the higher score.",
    ),
    Mistake(
        "of-the-cases",
        _wins_per_case,
        "You divided by the number of cases. Divide by the number of pairs: positives times "
        "negatives.",
    ),
    Mistake(
        "not-divided",
        _wins,
        "That is the number of wins. AUC is a share, so divide by the number of pairs.",
        added_later=True,
    ),
]

_PAIR_MISTAKES_IN_CODE = [
    Mistake(
        "no-brackets",
        lambda positives, negatives: _wins(positives, negatives) / len(positives) * len(negatives),
        "You divided by the positives and then multiplied by the negatives. Put brackets round "
        "the number of pairs: `(len(positives) * len(negatives))`.",
        slip=Slip.BRACKETS,
    ),
    Mistake(
        "returns-in-the-loop",
        lambda positives, negatives: share_of_pairs_won(positives[:1], negatives) / len(positives),
        "Only the first positive gets to play. If `return` is inside a loop, move it left until "
        "it lines up with the first `for`.",
        slip=Slip.PYTHON,
    ),
]


def _draw_scores(rng: random.Random) -> dict[str, list[float]]:
    drawn = {"positives": rng.sample(range(3, 10), 3), "negatives": rng.sample(range(1, 9), 5)}
    return {name: [n / 10 for n in sorted(tenths, reverse=True)] for name, tenths in drawn.items()}


auc_by_hand = ByHand(
    slug="auc-by-hand",
    title="AUC by hand",
    section="Ben plays",
    prompt="A scanner looks for knives in bags. It gives the bags with a knife the scores "
    "{{positives}}, and the harmless bags {{negatives}}. What is its AUC, as a share from 0 to 1?",
    reference=share_of_pairs_won,
    numbers={"positives": [0.9, 0.6, 0.4], "negatives": [0.7, 0.6, 0.5, 0.2, 0.1]},
    draw=_draw_scores,
    mistakes=_PAIR_MISTAKES,
    hints=[
        "Take the knives one at a time. Count the harmless bags with a lower score, and add a "
        "half for each with the same score.",
        "Add up those counts. Divide by the number of pairs, which is the two lists' lengths "
        "multiplied together.",
    ],
    reasoning="Every positive meets every negative once. AUC is the wins, with a half for each "
    "tie, out of all those pairs.",
)

auc_of_a_tenth = Question(
    "auc-of-a-tenth",
    "A colleague tries a model on thousands of cases of each class, and gets an AUC of 0.1. What "
    "does that say about the model's scores?",
    [
        Option(
            "They separate the classes well, in reverse",
            "Pair a positive with a negative, and nine times in ten the negative has the higher "
            "score. Reverse the scores, and the AUC is `1 - 0.1 = 0.9`. Look for swapped labels, "
            "or the wrong column of `predict_proba`. An AUC of 0 means that every pair is in the "
            "wrong order.",
            right=True,
        ),
        Option(
            "They cannot give an AUC as low as that",
            "Guessing gets an AUC of a half, but that is not the lowest. What would the AUC be if "
            "every positive had a lower score than every negative?",
        ),
        Option(
            "They have little to do with the labels",
            "Unrelated scores would put the positive above the negative in about half of the "
            "pairs. To get nine pairs in ten the wrong way round, a model has to know something.",
        ),
        Option(
            "They get about a tenth of the cases right",
            "That would be accuracy, which needs a threshold. AUC is a share of positive-negative "
            "pairs, and not of cases.",
        ),
    ],
    title="An AUC of 0.1",
    section="Ben plays",
)

halve_every_score = Question(
    "halve-every-score",
    "A scanner gives ten bags scores from 0.1<!-- min(y_score) --> to 0.95<!-- max(y_score) -->, "
    "and flags them at a threshold of 0.5. Its AUC for finding knives is 0.79<!-- "
    "metrics.roc_auc_score(y_true, y_score) -->. Suppose that every score is halved. What happens "
    "to the AUC?",
    [
        Option(
            "It is halved, since the area shrinks along with the scores",
            "The axes of a ROC curve are rates, and not scores. Take one bag with a knife and one "
            "harmless bag, and halve both scores. Which is higher now?",
        ),
        Option(
            "It falls to 0.5, since no bag now reaches the threshold",
            "No bag does reach a threshold of 0.5. But do you need to choose a threshold to work "
            "out an AUC?",
        ),
        Option(
            "It falls a little, since the classes are closer together",
            "The scores do move closer together. But AUC asks only whether a knife has a higher "
            "score than a harmless bag, and never by how much.",
        ),
        Option(
            "It stays as it was, since the bags keep their order",
            "AUC is the share of pairs, a knife and a harmless bag, in which the knife has the "
            "higher score. Halving both scores in a pair cannot change which is higher, so the "
            "AUC is the same.",
            right=True,
        ),
    ],
    title="Halving the scores",
    section="Tamper with the scores",
)

two_scanners_one_auc = Question(
    "two-scanners-one-auc",
    "Two scanners rank the same ten bags, highest score first. In these lists, a 1 is a bag with "
    "a knife and a 0 is a harmless bag.\n\n"
    "- The first: `[1, 1, 1, 0, 0, 0, 0, 0, 0, 1]`<!-- first -->\n"
    "- The second: `[0, 1, 1, 0, 1, 1, 0, 0, 0, 0]`<!-- second -->\n\n"
    "Both have an AUC of 0.75<!-- metrics.roc_auc_score(first, falling) -->.<!-- holds: "
    "metrics.roc_auc_score(first, falling) == metrics.roc_auc_score(second, falling) --> An "
    "airport must find every knife, and wants to open as few harmless bags as it can. On this "
    "evidence, which scanner suits it?",
    [
        Option(
            "The first, since its top three bags all have knives",
            "That would suit an airport that can open only three bags. How far down the list "
            "must this one go for the last knife?",
        ),
        Option(
            "The second, since its lowest knife is higher up the list",
            "To reach its last knife, the second opens 2<!-- second[:6].count(0) --> harmless "
            "bags<!-- holds: sum(second[:6]) == 4 --> and the first opens all "
            "6<!-- first.count(0) -->. An airport that could open only three bags would prefer "
            "the first. AUC does not know what a miss or a false alarm costs you.",
            right=True,
        ),
        Option(
            "Either, since the two of them have the same AUC",
            "They put a harmless bag ahead of a knife equally often, but in different places. In "
            "each list, count the 0s before the last 1.",
        ),
    ],
    title="Two scanners with one AUC",
    section="Which mistakes it makes",
)


def average_precision(bags: int, places: list[int]) -> float:
    precisions = [found / place for found, place in enumerate(places, start=1)]
    return sum(precisions) / len(precisions)


def _mean_over_every_bag(bags: int, places: list[int]) -> float:
    stops = range(1, bags + 1)
    return sum(sum(place <= stop for place in places) / stop for stop in stops) / bags


average_precision_by_hand = ByHand(
    slug="average-precision-by-hand",
    title="Average precision by hand",
    section="How rare the positives are",
    prompt="A scanner looks for knives. It ranks {{bags}} bags, highest score first, with no "
    "ties. Counting the top bag as place 1, the bags with a knife are in places {{places}}. What "
    "is its average precision, from 0 to 1?",
    reference=average_precision,
    numbers={"bags": 12, "places": [2, 3, 8]},
    draw=lambda rng: {"bags": rng.randint(11, 15), "places": sorted(rng.sample(range(1, 11), 3))},
    mistakes=[
        Mistake(
            "one-knife-each-time",
            lambda places, **_: sum(1 / place for place in places) / len(places),
            "You counted one knife at each stop. Precision counts all the knives found so far.",
        ),
        Mistake(
            "divided-by-bags",
            lambda bags, places: average_precision(bags, places) * len(places) / bags,
            "The precisions are right, but you divided their sum by the number of bags. There "
            "is one for each knife.",
        ),
        Mistake(
            "stops-at-every-bag",
            _mean_over_every_bag,
            "You took the precision after every bag. Stop only at the bags with a knife.",
        ),
        Mistake(
            "last-precision",
            lambda places, **_: len(places) / places[-1],
            "That is the precision at the last knife. Find it at every knife, and take the mean.",
        ),
    ],
    hints=[
        "At each knife, precision is the knives found so far divided by the bags opened so far.",
        "The bags opened so far is the knife's place. Divide 1 by the first place, 2 by the "
        "second, and so on, then take the mean.",
    ],
    reasoning="Each knife gives one precision. The harmless bags below the last knife never "
    "come into it, so the number of bags is not needed.",
)


def auc_by_pairs(y_true: list[int], y_score: list[float]) -> float:
    positives = [score for label, score in zip(y_true, y_score) if label == 1]
    negatives = [score for label, score in zip(y_true, y_score) if label == 0]
    wins = 0.0
    for positive in positives:
        for negative in negatives:
            if positive > negative:
                wins += 1
            elif positive == negative:
                wins += 0.5
    return wins / (len(positives) * len(negatives))


def _given_labels_and_scores(mistake: Mistake) -> Mistake:
    def compute(y_true: list[int], y_score: list[float]) -> object:
        cases = list(zip(y_true, y_score))
        return mistake.compute(*([s for label, s in cases if label == own] for own in (1, 0)))

    return Mistake(mistake.name, compute, mistake.sentence)


write_auc_by_pairs = WriteFunction(
    slug="write-auc-by-pairs",
    title="Write AUC from pairs",
    section="Ben plays",
    prompt="`y_true` is a list of labels, 1 for a positive and 0 for a negative, with both "
    "classes in it. `y_score` lists the same cases' scores, in any order and on any scale. Return "
    "the AUC, from 0 to 1, by counting pairs of cases. A pair whose scores tie counts half.",
    stub="""
        def auc_by_pairs(y_true, y_score):
            positives = [score for label, score in zip(y_true, y_score) if label == 1]
            negatives = ...
            return ...
    """,
    reference=auc_by_pairs,
    cases=[
        ([1, 0, 1, 0, 0], [0.9, 0.8, 0.6, 0.4, 0.2]),
        ([0, 1, 0, 1, 0, 0], [0.2, 0.6, 0.6, 0.9, 0.7, 0.1]),
        ([1, 0, 0], [0.5, 0.5, 0.5]),
        ([1, 1, 0], [0, 0.3, 0.8]),
        ([1, 1, 1, 0, 0], [0.02, 0.02, 0.001, 0.001, 0.001]),
        ([0, 1, 0, 1], [-3, 12, 4, -1]),
    ],
    draw=drawn.labels_and_scores,
    wide_draw=wide.labels_and_scores,
    mistakes=[_given_labels_and_scores(each) for each in _PAIR_MISTAKES + _PAIR_MISTAKES_IN_CODE],
    hints=[
        "Build `negatives` as `positives` is built. Then loop over the negatives inside a loop "
        "over the positives, and keep a running total.",
        "Add 1 if the positive's score is higher, and a half if the two are equal. After both "
        "loops, divide by `len(positives) * len(negatives)`, in brackets.",
    ],
    reasoning="The function only ever asks which of two scores is higher. That is why AUC needs "
    "no threshold, and works for scores on any scale.",
)


def area_under(fpr: list[float], tpr: list[float]) -> float:
    area = 0.0
    for i in range(1, len(fpr)):
        width = fpr[i] - fpr[i - 1]
        height = (tpr[i - 1] + tpr[i]) / 2
        area += width * height
    return area


def _strips(fpr: list[float], tpr: list[float], left: float, right: float) -> float:
    """The area, if each strip's height is this mix of its left and right heights."""
    edges = pairwise(zip(fpr, tpr))
    return sum((x1 - x0) * (left * y0 + right * y1) for (x0, y0), (x1, y1) in edges)


_HALVE_BOTH = "Only one of the two heights was halved. Add them in brackets, and then divide by 2."


def _curve(rng: Random) -> tuple[list[float], list[float]]:
    size = rng.randint(1, 4)
    fpr, tpr = ([0, *sorted(rng.randint(0, 10) / 10 for _ in range(size)), 1] for _ in range(2))
    return fpr, tpr


write_area_under_roc = WriteFunction(
    slug="write-area-under-roc",
    title="Write the area under the curve",
    section="The area, strip by strip",
    prompt="`fpr` and `tpr` are lists of false positive rates and true positive rates. They give "
    "the points of a ROC curve in order, from (0, 0) to (1, 1), and straight lines join the "
    "points.\n\n"
    "Fill in the blanks to return the area under the curve, from 0 to 1. The loop adds up the "
    "upright strips that lie between one point and the next. The top of a strip may slope.",
    stub="""
        def area_under(fpr, tpr):
            area = 0
            for i in range(1, len(fpr)):  # the strip from point i - 1 to point i
                width = ...
                height = ...
                area += width * height
            return area
    """,
    reference=area_under,
    cases=[
        ([0, 0, 0.5, 0.5, 1], [0, 0.5, 0.5, 1, 1]),
        ([0, 1], [0, 1]),
        ([0, 0.2, 1], [0, 0.7, 1]),
        ([0, 0, 0.25, 0.75, 1], [0, 0.4, 0.8, 0.8, 1]),
        ([0, 1, 1], [0, 0, 1]),
    ],
    draw=_curve,
    wide_draw=wide.curve,
    mistakes=[
        Mistake(
            "right-height",
            lambda fpr, tpr: _strips(fpr, tpr, 0, 1),
            "You used each strip's right-hand height. Under a slope that is too much, like "
            "counting a tie as a win. Take the mean of both heights.",
        ),
        Mistake(
            "left-height",
            lambda fpr, tpr: _strips(fpr, tpr, 1, 0),
            "You used each strip's left-hand height. Under a slope that is too little, like "
            "counting a tie as a loss. Take the mean of both heights.",
        ),
        Mistake(
            "rise-for-height",
            lambda fpr, tpr: _strips(fpr, tpr, -1, 1),
            "You used how much the curve rises across the strip. The strip reaches all the way "
            "down to 0, so add its two heights and halve the sum.",
        ),
        Mistake(
            "not-halved",
            lambda fpr, tpr: _strips(fpr, tpr, 1, 1),
            "That is twice the area. Halve the sum of the two heights.",
        ),
        Mistake(
            "no-brackets",
            lambda fpr, tpr: _strips(fpr, tpr, 0.5, 1),
            _HALVE_BOTH,
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "no-brackets-other-way",
            lambda fpr, tpr: _strips(fpr, tpr, 1, 0.5),
            _HALVE_BOTH,
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "half-the-rise",
            lambda fpr, tpr: _strips(fpr, tpr, -0.5, 0.5),
            "You halved the difference between the two heights. For their mean, halve their sum.",
        ),
        Mistake(
            "edge-for-width",
            lambda fpr, tpr: sum(x * (y0 + y1) / 2 for x, (y0, y1) in zip(fpr[1:], pairwise(tpr))),
            "`fpr[i]` is where the strip ends. For its width, take away where it starts.",
        ),
        Mistake(
            "axes-swapped",
            lambda fpr, tpr: area_under(tpr, fpr),
            "That is the area above the curve. Widths come from `fpr`, and heights from `tpr`.",
        ),
    ],
    hints=[
        "The strip runs across from `fpr[i - 1]` to `fpr[i]`.",
        "Its two heights are `tpr[i - 1]` and `tpr[i]`. Add them in brackets, then divide by 2.",
    ],
    reasoning="A step straight up has no width, and adds nothing. A slope comes from a tie, and "
    "the mean of its two heights gives the tied pairs their half.",
)

auc_recipe_claim = Question(
    "auc-recipe-claim",
    "`model` is a timid logistic regression, which gives every case a probability close to "
    "0.37<!-- scores['timid'].mean() -->. `X_valid` and `y_valid` are the validation cases and "
    "their labels. A colleague writes:\n\n"
    '> "To get the AUC, call `roc_auc_score(y_valid, model.predict(X_valid))`. For this model '
    'that gives exactly 0.5, so it cannot tell the classes apart."\n\n'
    "The code runs with no error, and does give 0.5<!-- metrics.roc_auc_score(y_valid, "
    "model.predict(X_valid)) -->. Does the claim hold?",
    [
        Option(
            "Yes: an AUC of 0.5 is what a guesser would get",
            "From its scores, the same model has an AUC of 0.98<!-- "
            'metrics.roc_auc_score(y_valid, scores["timid"]) -->. What does `predict` return for '
            "each case?",
        ),
        Option(
            "No: the two arguments are in the wrong order",
            "The labels do come first. Look at what is passed second.",
        ),
        Option(
            "No: the call has lost the ranking of the cases",
            "`predict` gives 0s and 1s. Here they are all 0, so every pair ties. Pass "
            "`model.predict_proba(X_valid)[:, 1]`. With other models this slip is harder to "
            "notice: the AUC of decisions is just their balanced accuracy, a believable number "
            "that is usually too low.",
            right=True,
        ),
        Option(
            "No: the AUC has to come from the training cases",
            "AUC belongs on held-out cases, like any metric. The cases are the right ones, but "
            "what is asked of the model?",
        ),
    ],
    title="A recipe for AUC",
    section="Scores or decisions",
)


TASKS = [
    Task(
        "twenty-pairs-won",
        "pair_grid",
        "Make the positives win exactly 20<!-- given --> of the 24<!-- given --> pairs, with none "
        "tied.",
        lambda s: s.numbers["Pairs"].startswith("20 won, 0 tied"),
        "A positive wins one more pair each time that it passes a negative. Watch which square "
        "changes.",
        "With 20 pairs won there are 20 squares under the curve, and both ways of counting give "
        "`20 / 24 = 0.833`. Each time that a positive passes a negative, their square moves under "
        "the curve.",
    ),
    Task(
        "half-a-pair",
        "pair_grid",
        "Make the share won come to exactly 21.5<!-- given --> out of 24.",
        lambda s: number_in(s.numbers["Share won, with ties as half"], 0) == 21.5,
        "Moving D alone is enough. What would leave a pair neither won nor lost?",
        "The half comes from a tie. No threshold can flag one of a tied pair without the other, so "
        "the curve takes a sloping step. That cuts the tied square, or a block of them, in half.",
    ),
    Task(
        "perfect-auc-below-one",
        "pair_grid",
        "Reach an AUC of 1, with no positive's score above 0.9<!-- given -->.",
        lambda s: s.numbers["Pairs"].startswith("24 won") and max(s.a, s.b, s.c, s.d) <= 0.9,
        "Each positive has only to beat the highest negative.",
        "With all four at 0.9<!-- given -->, every positive beats the highest negative, at "
        "0.85<!-- given -->. Raising them further adds nothing. AUC asks who wins each pair, and "
        "never by how much.",
    ),
    Task(
        "miss-all-with-same-auc",
        "warp_scores",
        "Make the scanner miss every knife, while its AUC stays at 0.792<!-- "
        "reading('warp_scores', 'AUC') -->.",
        lambda s: s.numbers["AUC"] == "0.792" and number_in(s.numbers["Recall at 0.5"]) == 0,
        "Every knife must end up below the threshold, with no bag passing another.",
        "Shrink the scores far enough, and none reaches the threshold. The dot slides down to the "
        "bottom left corner, but the curve does not move, since the bags are in the same order.",
    ),
    Task(
        "flag-all-with-same-auc",
        "warp_scores",
        "Make the scanner flag all ten bags, while its AUC stays at 0.792<!-- "
        "reading('warp_scores', 'AUC') -->.",
        lambda s: (
            s.numbers["AUC"] == "0.792"
            and number_in(s.numbers["Recall at 0.5"]) == 1
            and number_in(s.numbers["Accuracy at 0.5"]) == 0.4
        ),
        "Even the lowest score must reach the threshold, without passing any other.",
        "Bend the scores far enough upwards, and all of them pass the threshold. The dot slides to "
        "the top right corner, and accuracy falls to `4 / 10 = 40%`. AUC notices nothing.",
    ),
    Task(
        "auc-raised-by-a-change",
        "warp_scores",
        "Find a change that raises the AUC above 0.8<!-- given -->.",
        lambda s: number_in(s.numbers["AUC"]) > 0.8,
        "Some pair that was lost must stop being lost. Which change can make two scores equal?",
        "Rounding off makes ties. A tie that replaces a loss raises the AUC, and one that replaces "
        "a win lowers it. The gain is only luck: at full strength, the same change lowers the AUC "
        "to 0.708<!-- reading('warp_scores', 'AUC', warp='Round off', strength=1) -->.",
    ),
    Task(
        "auc-below-a-guess",
        "warp_scores",
        "Make the AUC lower than a guesser's 0.5<!-- given -->.",
        lambda s: number_in(s.numbers["AUC"]) < 0.5,
        "The knives must lose most of their pairs.",
        "Turning the scores round by more than half reverses their order. Every win becomes a loss "
        "and every loss a win, which takes the AUC to `1 - 19 / 24 = 0.208`<!-- "
        "reading('warp_scores', 'AUC', warp='Turn round', strength=1) -->.",
    ),
]
