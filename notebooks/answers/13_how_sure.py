import math
from random import Random

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import wide
from lessons_lib.exercises.shown_numbers import number_in

lucky_five_of_six = Question(
    "lucky-five-of-six",
    "A model finds 5 of the 6 positives in a validation set. Suppose that in the long run it "
    "finds only half of all positives. How often would it find at least 5 out of 6, just by luck?",
    [
        Option(
            "About 1 time in 1,000",
            "It is far commoner than that. Think of tossing six coins: are five heads so rare?",
        ),
        Option(
            "About 1 time in 100",
            "Even six out of six is commoner than that, at 1 time in 64<!-- 2**6 -->.",
        ),
        Option(
            "About 1 time in 10",
            "It is like tossing six coins. Of the 64<!-- 2**6 --> ways that they can fall, one "
            "has six heads and six have five: `7 / 64 = 11%`. So a model that misses half of all "
            "positives could have given this result by luck.",
            right=True,
        ),
        Option(
            "About 1 time in 2",
            "Luck is not that generous. Such a model most often finds two, three or four.",
        ),
    ],
    title="Five out of six",
    section="A metric is an estimate",
    ordered=True,
)

more_negatives = Question(
    "more-negatives",
    "You measure a model's recall on a validation set with 6 positives and 994 negatives. Then "
    "you add 9,000 more negatives. What does that do to the standard error of recall?",
    [
        Option(
            "It stays the size that it was",
            "Recall is out of the positives, and there are still only 6. The new cases make you "
            "surer of specificity, and tell you nothing about recall.",
            right=True,
        ),
        Option(
            "It shrinks to a third or so",
            "That is what ten times the *positives* would do. Which cases are in recall's "
            "denominator?",
        ),
        Option(
            "It shrinks to a tenth or so",
            "In a standard error, the number of cases is under a square root, so ten times the "
            "cases could never do that. And these cases are not in recall's denominator.",
        ),
    ],
    title="Adding more negatives",
    section="A metric is an estimate",
    ordered=True,
)


def margin_of_recall(tp: int, fn: int, fp: int, tn: int) -> float:
    recall = tp / (tp + fn)
    return 2 * math.sqrt(recall * (1 - recall) / (tp + fn))


margin_by_hand = ByHand(
    slug="margin-by-hand",
    title="A margin by hand",
    section="A metric is an estimate",
    prompt="A model has TP = {{tp}}, FN = {{fn}}, FP = {{fp}} and TN = {{tn}}. What is the margin "
    "of its recall? Take the margin to be two standard errors, and give it as a share from 0 to "
    "1. If you use Python, `x ** 0.5` is the square root of `x`.",
    reference=margin_of_recall,
    numbers={"tp": 135, "fn": 45, "fp": 70, "tn": 1750},
    draw=lambda rng: {
        "tp": rng.randint(90, 200),
        "fn": rng.randint(25, 60),
        "fp": rng.randint(61, 99),
        "tn": rng.randint(1200, 2400),
    },
    mistakes=[
        Mistake(
            "all-cases",
            lambda tp, fn, fp, tn: 2 * math.sqrt(tp * fn / (tp + fn) ** 2 / (tp + fn + fp + tn)),
            "Under the square root, you divided by all the cases. Recall is out of the positives, "
            "so divide by TP + FN.",
        ),
        Mistake(
            "true-positives-for-n",
            lambda tp, fn, **_: 2 * math.sqrt(fn / (tp + fn) ** 2),
            "Under the square root, you divided by TP. Recall is out of all the positives, so "
            "divide by TP + FN.",
            added_later=True,
        ),
        Mistake(
            "exact-z",
            lambda **counts: margin_of_recall(**counts) * 0.98,
            "You multiplied the standard error by the more exact figure, which is a little under "
            "2. Here, use 2.",
        ),
        Mistake(
            "one-standard-error",
            lambda **counts: margin_of_recall(**counts) / 2,
            "That is one standard error. The margin is two of them.",
        ),
        Mistake(
            "no-root",
            lambda tp, fn, **_: 2 * tp * fn / (tp + fn) ** 3,
            "Take the square root before you double.",
        ),
        Mistake(
            "precision",
            lambda tp, fn, fp, tn: margin_of_recall(tp, fp, fn, tn),
            "That is the margin of precision. Recall is TP out of TP + FN.",
        ),
    ],
    hints=[
        "Work out the recall first, and call it *p*. Call its denominator *n*.",
        "With those two, the margin is `2 * (p * (1 - p) / n) ** 0.5`.",
    ],
    reasoning="Only the positives bear on recall, so its margin depends on how many of them there "
    "are, however many negatives there may be.",
)

what_the_interval_says = Question(
    "what-the-interval-says",
    "On a validation set, a model's recall is 80%, with a 95% confidence interval from 71%<!-- "
    "uncertainty.wilson(80, 100).low --> to 87%<!-- uncertainty.wilson(80, 100).high -->. What "
    "does the interval say?",
    [
        Option(
            "The true recall has to be between 71% and 87%",
            "About one such interval in twenty misses the true value. Nothing in an interval "
            "shows whether it is one of those.",
        ),
        Option(
            "The model gets about 95% of its cases right",
            "The 95% is about the method of making intervals. It is not a metric of the model.",
        ),
        Option(
            "Recall will be in that range on 95% of new sets",
            "The interval is for the true recall. A new set's recall is another estimate, with "
            "luck of its own. If the set is small, its recall could easily land outside.",
        ),
        Option(
            "Any true recall from 71% to 87% fits our result",
            "Any of them could well have given our result. A value outside is not impossible, "
            "but it would make our validation set an unusual one.",
            right=True,
        ),
    ],
    title="Reading an interval",
    section="Wilson's interval",
)


def wilson(part: int, whole: int) -> tuple[float, float]:
    z = 1.96
    centre = (part + z**2 / 2) / (whole + z**2)
    reach = z * (part * (whole - part) / whole + z**2 / 4) ** 0.5 / (whole + z**2)
    return centre - reach, centre + reach


def _centred_on(centre: float, part: int, whole: int) -> tuple[float, float]:
    low, high = wilson(part, whole)
    return centre - (high - low) / 2, centre + (high - low) / 2


def _centre_and_reach(part: int, whole: int) -> tuple[float, float]:
    low, high = wilson(part, whole)
    return (low + high) / 2, (high - low) / 2


write_wilson = WriteFunction(
    slug="write-wilson",
    title="Write Wilson's interval",
    section="Optional: a formula for Wilson's interval",
    prompt="Fill in the blanks to work out Wilson's interval for a share: `part` cases out of "
    "`whole`, such as the positives found out of all the positives. `whole` is at least 1. The "
    "interval reaches equally far on both sides of this centre:\n\n"
    "$$\\text{centre} = \\frac{\\text{part} + z^2/2}{\\text{whole} + z^2}$$\n\n"
    'Here $z$ is 1.96<!-- given -->, the more exact form of the two in "two standard errors". The '
    "reach, from the centre to each end, is written for you. Return the two ends as shares from "
    "0 to 1, the lower first.",
    stub="""
        def wilson(part, whole):
            z = 1.96
            centre = ...
            reach = z * (part * (whole - part) / whole + z**2 / 4) ** 0.5 / (whole + z**2)
            return ..., ...
    """,
    reference=wilson,
    cases=[(5, 6), (80, 100), (6, 6), (1, 20), (0, 4)],
    draw=lambda rng: (rng.randint(0, whole := rng.randint(1, 30)), whole),
    wide_draw=lambda rng: wide.part_and_whole(rng, 0, 500),
    mistakes=[
        Mistake(
            "centred-on-the-estimate",
            lambda part, whole: _centred_on(part / whole, part, whole),
            "Your two ends lie round the plain share. They should lie round Wilson's centre, "
            "which adds `z**2 / 2` to the top and `z**2` to the bottom. That pulls it towards a "
            "half, and keeps both ends between 0 and 1.",
        ),
        Mistake(
            "z-not-squared",
            lambda part, whole: _centred_on((part + 1.96 / 2) / (whole + 1.96), part, whole),
            "The centre uses `z**2`, both above the line and below it.",
        ),
        Mistake(
            "no-brackets",
            lambda part, whole: _centred_on(part + 1.96**2 / 2 / whole + 1.96**2, part, whole),
            "Put brackets round the whole top of the centre's fraction, and the whole bottom.",
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "no-brackets-below",
            lambda part, whole: _centred_on((part + 1.96**2 / 2) / whole + 1.96**2, part, whole),
            "The bottom of the centre's fraction needs brackets too: `(whole + z**2)`.",
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "z-doubled",
            lambda part, whole: _centred_on((part + 1.96) / (whole + 1.96 * 2), part, whole),
            "Your centre doubles `z`. Write `z**2`, with two stars, to square it.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "centre-and-reach",
            _centre_and_reach,
            "Those are the centre and the reach. The ends lie one reach below the centre, and one "
            "reach above it.",
        ),
        Mistake(
            "upper-first",
            lambda part, whole: wilson(part, whole)[::-1],
            "The ends are right. Return the lower one first.",
            slip=Slip.FORM,
        ),
    ],
    hints=[
        "In Python, z squared is `z**2`. The top and the bottom each need brackets.",
        "The ends are `centre - reach` and `centre + reach`.",
    ],
    reasoning="The formula acts as if you had about four more cases, with two of them in `part`, "
    "which pulls the centre towards a half. That matters with few real cases. With many, the "
    "interval is close to the plain share, give or take two standard errors.",
)

resample_six_of_six = Question(
    "resample-six-of-six",
    "A model finds all 6 of the 6 positives in a validation set. You use the bootstrap, and work "
    "out the recall on many resamples of that set. Among the resamples that have a positive in "
    "them, what recalls do you get?",
    [
        Option(
            "Values from about 60% up to 100%",
            "That is what Wilson's interval says, and it is sensible. But where would a resample "
            "get a miss from?",
        ),
        Option(
            "The same value of 100% each time",
            "Every positive that can be drawn was found, so every resample with a positive in it "
            "has a recall of 100%. The bootstrap sees no variation, and so claims no doubt.",
            right=True,
        ),
        Option(
            "Values all the way from 0% to 100%",
            "That would at least be cautious. The resamples only repeat the cases that we have, "
            "and none of those is a miss.",
        ),
    ],
    title="Resampling six out of six",
    section="The bootstrap",
)

two_intervals = Question(
    "two-intervals",
    "A new model and an old one are tried on the same 200<!-- len(labels) --> cases. Only the new "
    "one is right on 14<!-- np.sum(new > old) --> of them, and only the old one on 2<!-- "
    "np.sum(old > new) -->. Their accuracies are 87%<!-- new.mean() --> and 81%<!-- old.mean() "
    "-->. You put a 95% confidence interval round each accuracy, and the two intervals "
    "overlap.<!-- holds: uncertainty.wilson(new.sum(), 200).low in uncertainty.wilson(old.sum(), "
    "200) --> Which conclusion about the two models is best supported?",
    [
        Option(
            "They are equally good, since each interval reaches into the other",
            "Failing to show a difference never shows that there is none. And look at the cases "
            "where they disagree.",
        ),
        Option(
            "It is too soon to say, since 200 cases leave the intervals wide",
            "The overlap does not show that. They disagree on `14 + 2 = 16` cases, and the new "
            "one wins 14. Would equally good models split them so unevenly?",
        ),
        Option(
            "The new one is better, since 14 against 2 is hard to get by luck",
            "Equally good models would seldom split their disagreements so unevenly. The overlap "
            "does not count against that, because each interval is about one model alone. Two "
            "intervals can overlap when the difference is clear, all the more when the models "
            "were tried on the same cases. Put an interval on the difference instead.",
            right=True,
        ),
    ],
    title="Two intervals that overlap",
    section="Is one model better than another?",
)


def lead_on(rows: list[int], y_true: list[int], first: list[int], second: list[int]) -> float:
    first_right = sum(first[i] == y_true[i] for i in rows)
    second_right = sum(second[i] == y_true[i] for i in rows)
    return (first_right - second_right) / len(rows)


def _resample(rng: Random) -> tuple[list[int], ...]:
    size = rng.randint(2, 6)
    rows = rng.choices(range(size), k=rng.randint(1, 7))
    return rows, *(rng.choices([0, 1], k=size) for _ in range(3))


write_paired_lead = WriteFunction(
    slug="write-paired-lead",
    title="One paired resample",
    section="Is one model better than another?",
    prompt="A paired bootstrap compares two models on one resample after another. Write the step "
    "that it repeats.\n\n"
    "`y_true` is a list of labels, which are 0s and 1s. `first` and `second` list two models' "
    "predictions for the same cases. `rows` is the resample: a list of positions in those lists. "
    "It can be of any length but is never empty, and a position counts each time that it appears. "
    "Return the first model's accuracy minus the second's, on those rows. That is a number "
    "from −1 to 1.",
    reference=lead_on,
    cases=[
        ([0, 1, 1, 3], [1, 0, 1, 0], [1, 0, 0, 0], [1, 1, 1, 0]),
        ([2, 2, 2, 0, 4], [1, 1, 0, 0, 1], [1, 1, 1, 0, 1], [0, 1, 0, 1, 1]),
        ([0, 1, 2], [0, 1, 1], [0, 1, 1], [0, 0, 0]),
        ([1, 0], [0, 1, 1], [0, 1, 1], [0, 0, 0]),
    ],
    draw=_resample,
    wide_draw=wide.resample,
    mistakes=[
        Mistake(
            "whole-set",
            lambda rows, y_true, *models: lead_on(list(range(len(y_true))), y_true, *models),
            "That is the lead on the original set, which would be the same in every resample. "
            "Use the positions in `rows`.",
        ),
        Mistake(
            "repeats-once",
            lambda rows, *columns: lead_on(list(set(rows)), *columns),
            "You counted a repeated row once. In a resample it counts each time that it was drawn.",
        ),
        Mistake(
            "first-rows",
            lambda rows, *columns: lead_on(list(range(len(rows))), *columns),
            "You used positions 0, 1, 2 and so on. Use the positions that `rows` holds: "
            "`for i in rows`.",
        ),
        Mistake(
            "counts-ones",
            lambda rows, y_true, *models: lead_on(rows, [1] * len(y_true), *models),
            "You counted each prediction of 1 as right. A prediction is right when it equals the "
            "label in `y_true`.",
        ),
        Mistake(
            "out-of-all-cases",
            lambda rows, y_true, *models: lead_on(rows, y_true, *models) * len(rows) / len(y_true),
            "You divided by the number of labels. Each accuracy is out of the rows that you were "
            "given, so divide by `len(rows)`.",
        ),
        Mistake(
            "backwards",
            lambda *arguments: -lead_on(*arguments),
            "That is the second model's accuracy minus the first's.",
        ),
        Mistake(
            "no-sign",
            lambda *arguments: abs(lead_on(*arguments)),
            "Keep the sign. Without it, no interval for the difference could reach below 0.",
        ),
        Mistake(
            "count",
            lambda rows, *columns: lead_on(rows, *columns) * len(rows),
            "That is the difference in right answers. Divide by the number of rows.",
        ),
    ],
    hints=[
        "Loop with `for i in rows`. The first model is right when `first[i] == y_true[i]`.",
        "Count each model's right answers over the same `rows`, subtract, and divide by "
        "`len(rows)`.",
    ],
    reasoning="A case that both models get right, or both get wrong, adds nothing to the "
    "difference. Only their disagreements move it, which is why pairing gives a narrower interval "
    "for models that mostly agree.",
)


def cases_needed(recall: float, margin: float, prevalence: float) -> float:
    positives = 4 * recall * (1 - recall) / margin**2
    return positives / prevalence


plan_a_validation_set = ByHand(
    slug="plan-a-validation-set",
    title="Plan a validation set",
    section="How many cases do you need?",
    prompt="You are planning a validation set to measure a model's recall. You expect a recall of "
    "{{recall%}}, and want a margin of {{margin}} either way, where the margin is two standard "
    "errors. The prevalence is {{prevalence%}}. How many cases, positive and negative together, "
    "should you plan to collect?",
    reference=cases_needed,
    numbers={"recall": 0.9, "margin": 0.03, "prevalence": 0.02},
    draw=lambda rng: {
        "recall": rng.randint(60, 92) / 100,
        "margin": rng.randint(2, 6) / 100,
        "prevalence": rng.randint(1, 9) / 100,
    },
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "positives-only",
            lambda recall, margin, prevalence: cases_needed(recall, margin, 1),
            "That is how many *positives* you need. How many cases does it take to get them?",
        ),
        Mistake(
            "times-prevalence",
            lambda recall, margin, prevalence: cases_needed(recall, margin, 1 / prevalence),
            "You multiplied by the prevalence. Rarer positives mean more cases, so divide.",
        ),
        Mistake(
            "margin-not-squared",
            lambda **numbers: cases_needed(**numbers) * numbers["margin"],
            "The margin must be squared: halving it takes four times the cases.",
        ),
    ],
    hints=[
        "Write each percentage as a share. With the recall as `p`, the number of positives that "
        "you need is `4 * p * (1 - p) / margin**2`.",
        "Positives are the prevalence times the cases, so divide by the prevalence.",
    ],
    reasoning="The margin fixes how many positives you need, and the prevalence fixes how many "
    "cases it takes, on average, to collect them.",
)

best_of_many_claim = Question(
    "best-of-many-claim",
    "A team writes:\n\n"
    '> "We tried 300 settings on our validation set and kept the best. Its accuracy there is 91%, '
    "with a 95% interval from 88% to 93%. So on new cases it will very likely get at least "
    '88%."\n\n'
    "The interval's arithmetic is right. Does the claim hold?",
    [
        Option(
            "No: the setting was chosen on the very same cases",
            "The winner of so many was probably lucky on this set, and its interval is built "
            "round that lucky figure. Measure the winner on a test set that played no part in the "
            "choice.",
            right=True,
        ),
        Option(
            "No: an accuracy calls for a bootstrap interval",
            "Resamples of the same set carry the same luck, so they would give much the same "
            "interval.",
        ),
        Option(
            "Yes: the interval already makes room for luck",
            "It allows for the luck of one model that was fixed beforehand. This one was picked "
            "out of many for doing well on these very cases.",
        ),
    ],
    title="A promise from an interval",
    section="What an interval leaves out",
)


TASKS = [
    Task(
        "width-under-twenty",
        "repeated_intervals",
        "With Wilson's interval at a true recall of 90%<!-- given -->, find the fewest positives "
        "that give an average width under 20<!-- given --> points.",
        lambda s: (s.method, s.recall, s.positives) == ("Wilson", 0.9, 50),
        "Add positives one step at a time, and read the average width.",
        "With 30<!-- given --> positives the width is 21<!-- reading('repeated_intervals', "
        "'Average width', positives=30) --> points, and with 50<!-- given --> it is 17<!-- "
        "reading('repeated_intervals', 'Average width', positives=50) -->. So it takes dozens of "
        "positives to know even a high recall to within about ten points either way.",
    ),
    Task(
        "width-of-ten",
        "repeated_intervals",
        "At a true recall of 50%<!-- given -->, bring the average width down to 10<!-- given --> "
        "points.",
        lambda s: s.recall == 0.5 and number_in(s.numbers["Average width"]) <= 10,
        "See what 100<!-- given --> positives give, and guess how many it will take to halve that.",
        "With 100 positives, Wilson's interval is 19<!-- reading('repeated_intervals', 'Average "
        "width', positives=100, recall=0.5) --> points wide, and it takes 400<!-- given --> to "
        "bring that to 10<!-- reading('repeated_intervals', 'Average width', positives=400, "
        "recall=0.5) -->. The intervals are narrower, but in the long run they miss about as "
        "often.",
    ),
    Task(
        "positives-for-the-bootstrap",
        "repeated_intervals",
        "With the bootstrap (next section) at a true recall of 95%<!-- given -->, find the fewest "
        "positives that take “In the long run” above 90%<!-- given -->.",
        lambda s: (s.method, s.recall, s.positives) == ("bootstrap", 0.95, 50),
        "That figure is the share of all such intervals that hold the truth. Start from 6<!-- "
        "given --> positives, and go up.",
        "It takes 50 positives. With 30, the bootstrap holds the truth only 78%<!-- "
        "reading('repeated_intervals', 'In the long run', method='bootstrap', recall=0.95, "
        "positives=30) --> of the time, though 30 are enough at a true recall of 90%<!-- given "
        "-->.<!-- holds: reading('repeated_intervals', 'In the long run', method='bootstrap', "
        "positives=30) > 0.9 --> The rarer the misses, the more positives it takes to see some.",
    ),
]
