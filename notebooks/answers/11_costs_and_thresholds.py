import math
from collections.abc import Callable

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

waiting_payment = Question(
    "waiting-payment",
    "A bank's model gives a card payment a 20% chance of being fraud. The model is calibrated, so "
    "that figure can be trusted. Blocking an honest payment costs the bank £10, allowing a fraud "
    "costs £90, and a right decision costs nothing. Which choice costs the bank less on average?",
    [
        Option(
            "Allowing it, since it is much more likely to be honest",
            "That is the choice most likely to be right. But imagine 100 such payments, of "
            "which 20 are fraud. What does it cost to allow them all, and to block them all?",
        ),
        Option(
            "Blocking it, since the prices outweigh the chances",
            "Of 100 such payments, 20 are fraud. Allowing them all costs `20 × 90 = 1800` "
            "pounds, and blocking them all costs `80 × 10 = 800`. The payment is probably "
            "honest, and it is still cheaper to block it.",
            right=True,
        ),
        Option(
            "The two are level, since the chances offset the prices",
            "There is a probability at which they do, but this is not it. Price both choices "
            "for 100 such payments, of which 20 are fraud.",
        ),
    ],
    title="Block it or allow it",
    section="Where the two choices cost the same",
)


def cost_per_case(cost_fp: int, cost_fn: int, tp: int, fn: int, fp: int, tn: int) -> float:
    return (cost_fp * fp + cost_fn * fn) / (tp + fn + fp + tn)


def _bill(cost_fp: int, cost_fn: int, fn: int, fp: int, **_: int) -> int:
    return cost_fp * fp + cost_fn * fn


cost_per_case_by_hand = ByHand(
    slug="cost-per-case-by-hand",
    title="Cost per case",
    section="Put a price on the matrix",
    prompt="A bank uses a model to flag payments that may be fraud. A false alarm costs "
    "£{{cost_fp}}, a miss costs £{{cost_fn}}, and a right decision costs nothing. The model has "
    "TP = {{tp}}, FN = {{fn}}, FP = {{fp}} and TN = {{tn}}. What is the cost per payment, in "
    "pounds?",
    reference=cost_per_case,
    numbers={"cost_fp": 5, "cost_fn": 120, "tp": 32, "fn": 8, "fp": 60, "tn": 400},
    draw=lambda rng: {
        "cost_fp": rng.randint(3, 12),
        "cost_fn": 10 * rng.randint(6, 20),
        "tp": rng.randint(20, 45),
        "fn": rng.randint(4, 15),
        "fp": 5 * rng.randint(6, 18),
        "tn": 50 * rng.randint(6, 16),
    },
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "prices-swapped",
            lambda cost_fp, cost_fn, **counts: cost_per_case(cost_fn, cost_fp, **counts),
            "You have swapped the prices. A false alarm is an FP, and a miss is an FN.",
        ),
        Mistake("total", _bill, "That is the total cost. Divide it by the number of payments."),
        Mistake(
            "per-mistake",
            lambda **n: _bill(**n) / (n["fp"] + n["fn"]),
            "That is the cost per mistake. Divide by all the payments, including those that "
            "were decided rightly.",
        ),
    ],
    hints=[
        "Only two of the four outcomes cost anything. Multiply each of them by its own price.",
        "Add the two amounts, and divide by the sum of all four counts.",
    ],
    reasoning="Only false alarms and misses add to the bill, but it is shared among all the "
    "payments.",
)


def junk_threshold(hidden_real: int, shown_junk: int) -> float:
    cost_fp = hidden_real
    cost_fn = shown_junk
    return cost_fp / (cost_fp + cost_fn)


threshold_from_prices = ByHand(
    slug="threshold-from-prices",
    title="A threshold from two prices",
    section="Where the two choices cost the same",
    prompt="A mail filter flags junk and hides it. Hiding a real message wastes {{hidden_real}} "
    "minutes of your time. Letting a piece of junk through wastes {{shown_junk}} minutes. A right "
    "decision wastes none. Junk is the positive class, and the filter's probabilities are "
    "calibrated. Which threshold, from 0 to 1, wastes the least time on average?",
    reference=junk_threshold,
    numbers={"hidden_real": 30, "shown_junk": 2},
    draw=lambda rng: {"hidden_real": rng.randint(12, 45), "shown_junk": rng.randint(2, 5)},
    mistakes=[
        Mistake(
            "prices-swapped",
            lambda hidden_real, shown_junk: junk_threshold(shown_junk, hidden_real),
            "That would hide a message on slight suspicion. Junk is positive, so hiding a real "
            "message is the false alarm, and its cost goes on top of the fraction.",
        ),
        Mistake(
            "ratio",
            lambda hidden_real, shown_junk: hidden_real / shown_junk,
            "That is one cost divided by the other, and no probability is so high. Divide by the "
            "sum of the two costs.",
        ),
        Mistake(
            "ratio-swapped",
            lambda hidden_real, shown_junk: shown_junk / hidden_real,
            "That is one cost divided by the other. Put the cost of a false alarm on top, and "
            "the sum of the two costs below.",
        ),
        Mistake(
            "a-half",
            lambda **_: 0.5,
            "A half is best when the two mistakes cost the same. Here one is much dearer.",
        ),
        Mistake(
            "one-minus-ratio",
            lambda hidden_real, shown_junk: 1 - shown_junk / hidden_real,
            "You divided one cost by the other, and took that from 1. The threshold is one cost as "
            "a share of the two together.",
            added_later=True,
        ),
    ],
    hints=[
        "Which mistake is the false alarm? It is the one where the filter flags a negative.",
        "Divide the cost of hiding a real message by the sum of the two costs.",
    ],
    reasoning="Here the false alarm is the dear mistake, so the threshold is above a half. The "
    "filter should hide a message only when it is nearly sure.",
)

both_prices_double = Question(
    "both-prices-double",
    "A bank flags payments with a calibrated model. A false alarm used to cost it £10, and a miss "
    "£90. Prices rise, so that a false alarm now costs £20 and a miss £180. What happens to the "
    "threshold that costs the bank least?",
    [
        Option(
            "It halves, since a miss costs twice as much",
            "A dearer miss pulls it down, but a dearer false alarm pushes it up. Work out the "
            "best threshold from both new prices.",
        ),
        Option(
            "It doubles, since a false alarm costs twice as much",
            "The best threshold is the cost of a false alarm divided by the sum of the two costs. "
            "The top of that fraction has doubled. What has happened to the bottom?",
        ),
        Option(
            "It stays put, since each mistake costs twice as much",
            "It was `10 / (10 + 90) = 0.1`, and it is now `20 / (20 + 180) = 0.1`. The bill "
            "doubles at every threshold, so the cheapest is still the cheapest. You need to know "
            "only how many false alarms are as bad as one miss.",
            right=True,
        ),
    ],
    title="When prices rise",
    section="Where the two choices cost the same",
)


def cheapest_threshold(
    y_true: list[int], scores: list[float], cost_fp: float, cost_fn: float
) -> float:
    best, lowest = float("inf"), float("inf")
    for threshold in sorted([*scores, float("inf")], reverse=True):
        fp = sum(s >= threshold and y == 0 for y, s in zip(y_true, scores))
        fn = sum(s < threshold and y == 1 for y, s in zip(y_true, scores))
        cost = cost_fp * fp + cost_fn * fn
        if cost < lowest:  # an equal cost keeps the higher threshold, which came first
            best, lowest = threshold, cost
    return best


def _cost(
    y_true: list[int], scores: list[float], cost_fp: float, cost_fn: float, threshold: float
) -> float:
    wrong = [y for y, score in zip(y_true, scores) if (score >= threshold) != y]
    return cost_fp * wrong.count(0) + cost_fn * wrong.count(1)


def _first_cheapest(
    candidates: Callable[[list[float]], list[float]], *, strictly_above: bool = False
) -> Callable[[list[int], list[float], float, float], float]:
    """A search that tries the candidates in order, and keeps the first of equal costs."""

    def search(y_true: list[int], scores: list[float], cost_fp: float, cost_fn: float) -> float:
        def cost(threshold: float) -> float:
            cut = math.nextafter(threshold, math.inf) if strictly_above else threshold
            return _cost(y_true, scores, cost_fp, cost_fn, cut)

        return min(candidates(scores), key=cost)

    return search


_PRICES = [[1, 2, 3, 4], [1, 2, 3, 4], [3, 5000, 20000]]

write_cheapest_threshold = WriteFunction(
    slug="write-cheapest-threshold",
    title="Write the threshold search",
    section="Search for the cheapest threshold",
    prompt="`y_true` is a list of labels, 1 for a positive and 0 for a negative. `scores` lists "
    "the same cases' scores, in no special order, and some may be equal. A case is flagged if its "
    "score is at the threshold or above. Each false alarm costs `cost_fp`, each miss costs "
    "`cost_fn`, and a right decision costs nothing.\n\n"
    'Try every score as the threshold, and also `float("inf")`, which is infinity and flags '
    "nothing. Return the threshold with the lowest total cost. **If several are equally cheap, "
    "return the highest of them.**",
    reference=cheapest_threshold,
    cases=[
        ([1, 0, 1, 0], [0.8, 0.6, 0.3, 0.1], 10, 90),
        ([1, 0, 1, 0], [0.8, 0.6, 0.3, 0.1], 90, 10),
        ([0, 1, 0, 1, 1], [0.4, 0.2, 0.7, 0.9, 0.5], 1, 5),
        ([1, 1, 0, 0, 0], [0.9, 0.5, 0.5, 0.5, 0.2], 2, 3),  # equal scores are flagged together
        ([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2], 1, 1),  # equal costs
        ([1, 0, 1, 0], [0.35, 0.6, 0.75, 0.1], 4, 4),  # equal costs, with the lower listed first
        ([0, 0, 1], [0.9, 0.6, 0.3], 5, 2),  # flagging nothing is cheapest
        ([0, 1, 1], [-2.5, -0.5, 3.0], 1, 2),  # scores need not be probabilities
        ([1, 0], [0.7, 0.0], 4, 1),
        ([0, 1, 1], [0.8, 0.0, 0.0], 1, 1),
        ([1, 0], [0.7, 1.0], 3, 2),
        ([0, 0, 0, 1, 1], [0.4, 0.0, 0.0, 0.0, 0.3], 3, 3),
        ([1, 0, 0], [0.5, 1.0, 0.8], 1, 3),
    ],
    draw=lambda rng: (*drawn.labels_and_scores(rng), *rng.choices(rng.choice(_PRICES), k=2)),
    wide_draw=lambda rng: (*wide.labels_and_scores(rng), *rng.sample(range(1, 999), 2)),
    mistakes=[
        Mistake(
            "lowest-of-equals",
            _first_cheapest(lambda scores: sorted([*scores, math.inf])),
            "When two thresholds cost the same, you return the lower. Return the higher.",
        ),
        Mistake(
            "first-of-equals",
            _first_cheapest(lambda scores: [math.inf, *scores]),
            "When two thresholds cost the same, you return whichever is listed first. The scores "
            "are in no special order, so sort them from high to low.",
        ),
        Mistake(
            "last-of-equals",
            _first_cheapest(lambda scores: [math.inf, *reversed(scores)]),
            "When two thresholds cost the same, you return whichever is listed last. The scores "
            "are in no special order, so sort them first.",
        ),
        Mistake(
            "always-flags-something",
            _first_cheapest(lambda scores: sorted(scores, reverse=True)),
            'Sometimes it is cheapest to flag nothing. Try `float("inf")` as well as the scores.',
        ),
        Mistake(
            "strictly-above",
            _first_cheapest(
                lambda scores: sorted([*scores, math.inf], reverse=True), strictly_above=True
            ),
            "You flag only the scores above the threshold. A score that equals it is flagged "
            "too, so use `>=`.",
        ),
        Mistake(
            "prices-swapped",
            lambda y_true, scores, fp, fn: cheapest_threshold(y_true, scores, fn, fp),
            "You have swapped the prices. A flagged negative costs `cost_fp`, and a positive "
            "that is not flagged costs `cost_fn`.",
        ),
        Mistake(
            "the-banks-prices",
            lambda y_true, scores, cost_fp, cost_fn: cheapest_threshold(y_true, scores, 10, 90),
            "You always charge 10 for a false alarm and 90 for a miss. Use the `cost_fp` and "
            "`cost_fn` that your function is given.",
        ),
        Mistake(
            "returns-the-cost",
            lambda *case: _cost(case[0], case[1], case[2], case[3], cheapest_threshold(*case)),
            "That is the lowest cost. Return the threshold that gives it.",
            slip=Slip.FORM,
        ),
        Mistake(
            "the-formula",
            lambda y_true, scores, cost_fp, cost_fn: cost_fp / (cost_fp + cost_fn),
            "That threshold comes from the prices alone, which works only for calibrated "
            "probabilities. Here, try each threshold on the cases that you are given.",
        ),
    ],
    hints=[
        "Loop over the thresholds, and keep two things: the lowest cost so far, and the "
        "threshold that gave it.",
        '`sorted(scores + [float("inf")], reverse=True)` lists the thresholds from high to low. '
        "In that order, replace your best only when a cost is strictly lower.",
    ],
    reasoning="Any other threshold flags the same cases as one of these, so the search misses "
    "nothing. Of equally cheap thresholds, the highest flags the fewest cases.",
)

which_cases_choose = Question(
    "which-cases-choose",
    "A laboratory has a model that flags samples, and a price for each kind of mistake. It has "
    "split its cases into training, validation and test sets. On which should it search for the "
    "cheapest threshold?",
    [
        Option(
            "The validation cases",
            "A threshold is a choice like any other. Make it on cases that the model was not "
            "trained on, and keep the test set to measure the result.",
            right=True,
        ),
        Option(
            "The training cases",
            "There are most of them, but a model's scores tend to look better on the cases that "
            "it has learned from. A threshold that suits those may not suit new ones.",
        ),
        Option(
            "The test cases",
            "The model has never seen them, but the search would. It would pick a threshold that "
            "suits their luck, and the cost that you report would tend to be too low.",
        ),
    ],
    title="Where to search for a threshold",
    section="A threshold for a real model",
)


def recalls_at_a_limit(payments: int, frauds: int, reviews: int, found: int) -> dict[str, float]:
    return {"recall": found / frauds, "best recall": reviews / frauds}


review_limit_by_hand = ByHand(
    slug="review-limit-by-hand",
    title="Working to a limit",
    section="A limit on reviews",
    prompt="A bank gets {{payments}} payments a day, of which {{frauds}} are fraud. A model "
    "scores each payment for fraud. The staff review the {{reviews}} with the highest scores, and "
    "{{found}} of those are fraud. Give the recall, and the best recall that any model could have "
    "with that many reviews, as shares from 0 to 1.",
    reference=recalls_at_a_limit,
    numbers={"payments": 5000, "frauds": 80, "reviews": 50, "found": 36},
    draw=lambda rng: {
        "payments": 1000 * rng.randint(3, 9),
        "frauds": 5 * rng.randint(14, 25),
        "reviews": 5 * rng.randint(8, 12),
        "found": rng.randint(21, 38),
    },
    mistakes=[
        Mistake(
            "perfect-is-one",
            lambda **n: recalls_at_a_limit(**n) | {"best recall": 1.0},
            "The recall is right. But there are more frauds than reviews, so even a perfect "
            "model cannot get them all reviewed.",
        ),
        Mistake(
            "precision",
            lambda **n: recalls_at_a_limit(**n) | {"recall": n["found"] / n["reviews"]},
            "The best recall is right, but your first number is the precision. Recall is out of "
            "all the frauds.",
        ),
        Mistake(
            "both-precision",
            lambda reviews, found, **_: {"recall": found / reviews, "best recall": 1.0},
            "Those are the precision and the best precision. Recall is out of all the frauds, "
            "whether or not they were reviewed.",
        ),
        Mistake(
            "precision-for-best",
            lambda **n: recalls_at_a_limit(**n) | {"best recall": n["found"] / n["reviews"]},
            "The recall is right, but your second number is this model's precision. A perfect "
            "model spends every review on a fraud. What share of all the frauds is that?",
            added_later=True,
        ),
        Mistake(
            "share-reviewed",
            lambda **n: recalls_at_a_limit(**n) | {"best recall": n["reviews"] / n["payments"]},
            "The recall is right. Your second number is the share of payments reviewed, which is "
            "the recall of picking at random. A perfect model spends every review on a fraud.",
        ),
    ],
    hints=[
        "Both numbers are out of all the frauds. The number of payments is not needed.",
        "With a perfect model, every payment reviewed is a fraud. How many frauds is that?",
    ],
    reasoning="Each review can find one fraud at most. When there are more frauds than reviews, "
    "read recall beside that ceiling.",
)

radius_or_concavity = Question(
    "radius-or-concavity",
    "Two models look for cancer in the same samples. They are named after the measurement that "
    "each uses, radius and concavity. Radius has the higher AUC.<!-- holds: "
    "metrics.roc_auc_score(y_rest, rivals['radius']) > metrics.roc_auc_score(y_rest, "
    "rivals['concavity']) --> A miss costs 9 and a false alarm costs 1, and each model gets its "
    "own cheapest threshold. What can you say about their costs?",
    [
        Option(
            "Radius costs less, since it puts more of the pairs in order",
            "It does rank more pairs rightly. But with misses this dear, you must find most of "
            "the cancers. What matters is how many false alarms that takes, and AUC does not say.",
        ),
        Option(
            "They cost the same, since each is at its cheapest threshold",
            "Each model is at its own best, but one best can be better than another. A threshold "
            "cannot mend the order of the cases.",
        ),
        Option(
            "The curves' shapes decide, since each is used at one point",
            "AUC is the area under the ROC curve, and an area does not say where a curve is high. "
            "If one curve were above the other all the way along, that model would be at least as "
            "cheap at any prices. So look at the curves.",
            right=True,
        ),
    ],
    title="From AUC to cost",
    section="Which model should the laboratory use?",
)

be_very_sure_claim = Question(
    "be-very-sure-claim",
    "A bank blocks the payments that its model flags as fraud. The model is calibrated, and a "
    "right decision costs nothing. A manager says:\n\n"
    '> "A miss costs our bank nine times as much as a false alarm. So we block a payment even '
    "when the model gives it an 85% chance of being honest. We make more mistakes that way, but "
    'on average we save money."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: with so much at stake, the threshold belongs at 0.9",
            "`9 / (9 + 1) = 0.9` puts the cost of a miss on top of the fraction. It would be the "
            "threshold if false alarms were the dear mistake. A higher threshold flags fewer "
            "payments, so it misses more frauds.",
        ),
        Option(
            "Yes: with prices like these, the threshold belongs at 0.1",
            "To avoid dear misses, act on less suspicion: the threshold is `1 / (1 + 9) = 0.1`. "
            "Of 100<!-- given --> such payments, 15<!-- 100 - 85 --> are fraud. Blocking them all "
            "costs 85<!-- given --> false alarms, and allowing them all costs as much as `15 × 9 "
            "= 135` false alarms.",
            right=True,
        ),
        Option(
            "No: with a calibrated model, the threshold belongs at 0.5",
            "A half gives a calibrated model the fewest mistakes on average. The fewest mistakes "
            "are the cheapest only when both kinds cost the same.",
        ),
        Option(
            "No: with more mistakes to pay for, the bill has to go up",
            "Blocking those payments does make more mistakes. But it swaps a few dear ones for "
            "many cheap ones. Price both choices for 100<!-- given --> such payments.",
        ),
    ],
    title="A threshold for high stakes",
    section="Where the two choices cost the same",
)


TASKS = [
    Task(
        "halve-the-bill",
        "cost_curve",
        "With calibrated probabilities and a miss at £90<!-- given -->, get the cost per payment "
        "under £3.50<!-- given -->.",
        lambda s: (
            (s.probabilities, s.cost_fn) == ("calibrated", 90)
            and number_in(s.numbers["Cost per payment"]) < 3.5
        ),
        "Which kind of mistake makes up most of the cost? Watch the accuracy as you cut it.",
        "A threshold of 0.1<!-- given --> costs £3.27<!-- reading('cost_curve', 'Cost per "
        "payment', threshold=0.1) -->, where a half costs £7.44<!-- reading('cost_curve', 'Cost "
        "per payment') -->. Yet accuracy falls from 89.8%<!-- reading('cost_curve', 'Accuracy') "
        "--> to 76.5%<!-- reading('cost_curve', 'Accuracy', threshold=0.1) -->. The bank makes "
        "more mistakes, and saves money because they are the cheap kind.",
    ),
    Task(
        "when-a-half-is-best",
        "cost_curve",
        "With calibrated probabilities, find the cost of a miss for which a half is the best "
        "threshold.",
        lambda s: (s.probabilities, s.cost_fn) == ("calibrated", 10),
        "Change the cost of a miss, and watch where the solid curve is lowest.",
        "A half is best when a miss costs £10<!-- given -->, the same as a false alarm: `10 / (10 "
        "+ 10) = 0.5`. So to leave the threshold at a half is to assume that the two mistakes are "
        "equally bad.",
    ),
    Task(
        "cheap-though-too-high",
        "cost_curve",
        "With probabilities that are too high and a miss at £10<!-- given -->, get the cost per "
        "payment under £1.10<!-- given -->.",
        lambda s: (
            (s.probabilities, s.cost_fn) == ("too high", 10)
            and number_in(s.numbers["Cost per payment"]) < 1.1
        ),
        "Trust the solid curve, and not the formula's line.",
        "The formula says a half, which now costs £2.07<!-- reading('cost_curve', 'Cost per "
        "payment', cost_fn=10, probabilities='too high') -->. A threshold of 0.87<!-- given --> "
        "costs £1.02<!-- reading('cost_curve', 'Cost per payment', cost_fn=10, probabilities='too "
        "high', threshold=0.87) -->, as little as a half does with calibrated probabilities.<!-- "
        "holds: reading('cost_curve', 'Cost per payment', cost_fn=10) == 1.02 --> Probabilities "
        "that are too high need a higher threshold.",
    ),
]
