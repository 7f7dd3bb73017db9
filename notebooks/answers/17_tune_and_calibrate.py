import math
from collections.abc import Callable
from random import Random

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

weighted_eights = Question(
    "weighted-eights",
    "One picture in 10 is an eight. A logistic regression is trained to find them, with each "
    "eight counting 9 times, so that the two classes weigh the same. It ranks new pictures well, "
    "and one in 10 of those is an eight too. What do you expect of the mean probability that it "
    "gives them?",
    [
        Option(
            "Well below one in 10",
            "The weights make an overlooked eight dearer in training. Would the model avoid "
            "that by giving lower probabilities, or higher ones?",
        ),
        Option(
            "Close to one in 10",
            "That is what a calibrated model would give. But this one learned from a world in "
            "which eights seemed as common as all the other digits together.",
        ),
        Option(
            "Well above one in 10",
            "It learned as if half of all pictures were eights, and nobody has told it "
            "otherwise. A model can put the cases in a good order and still overstate their "
            "chances.",
            right=True,
        ),
    ],
    title="When each eight counts nine times",
    section="What class weights do",
    ordered=True,
)

twenty_trees_search = Question(
    "twenty-trees-search",
    "`GridSearchCV` tries 20 decision trees by cross-validation, and keeps the most accurate. Its "
    "`best_score_` is that tree's mean accuracy over the validation folds. As an estimate of the "
    "tree's accuracy on new cases, how does `best_score_` tend to come out?",
    [
        Option(
            "Too low",
            "Each round trains on only part of the cases, which does cost a little. But there "
            "is a pull the other way, and it grows with the number of trees tried.",
        ),
        Option(
            "About right",
            "No tree was trained on the fold that measured it. But those same folds picked the "
            "winner. What kind of luck is a winner likely to have had?",
        ),
        Option(
            "Too high",
            "It is the highest of 20 figures that are each part luck, and the luck will not "
            "come again. Measure the winner on cases that had no part in choosing it.",
            right=True,
        ),
    ],
    title="What a search says of its winner",
    section="Measure the whole search",
    ordered=True,
)


def models_trained(candidates: int, inner: int, outer: int) -> int:
    one_search = candidates * inner + 1
    return outer * one_search


nested_fits_by_hand = ByHand(
    slug="nested-fits-by-hand",
    title="The work in a nested search",
    section="Measure the whole search",
    prompt="A grid search tries {{candidates}} candidates, each by cross-validation with "
    "{{inner}} folds. It then trains the winner once more, on all the cases that the search was "
    "given. You measure this whole search by an outer cross-validation with {{outer}} folds. How "
    "many times is a model trained in all?",
    reference=models_trained,
    numbers={"candidates": 6, "inner": 4, "outer": 5},
    # Below a thousand, since an answer is marked to three significant digits.
    draw=lambda rng: {
        "candidates": rng.randint(4, 15),
        "inner": rng.randint(3, 6),
        "outer": rng.randint(3, 10),
    },
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "winner-not-trained",
            lambda candidates, inner, outer: candidates * inner * outer,
            "That counts the trials. Each search also trains its winner once more, and that is "
            "the model which the outer fold measures.",
        ),
        Mistake(
            "one-winner",
            lambda candidates, inner, outer: candidates * inner * outer + 1,
            "You train a winner only once. Each outer round has a search of its own, and so a "
            "winner of its own.",
        ),
        Mistake(
            "one-search",
            lambda candidates, inner, outer: candidates * inner + 1,
            "That is one search. The outer loop runs a whole search in each of its rounds.",
        ),
        Mistake(
            "search-then-validate",
            lambda candidates, inner, outer: candidates * inner + 1 + outer,
            "That searches once and then cross-validates the winner, on cases that helped to "
            "choose it. The search must start afresh in each outer round.",
        ),
    ],
    hints=[
        "Count one search first: every candidate in every inner round, and then the winner.",
        "The outer loop repeats all of that in each of its rounds.",
    ],
    reasoning="Each outer round runs a whole search without its own fold. That is what keeps the "
    "fold out of the choice, and what makes the method slow.",
)

curves_have_met = Question(
    "curves-have-met",
    "A model's learning curve shows its average precision as the training set grows. At 500 cases "
    "and again at 1,000, it gets about 0.4 on the training cases and about 0.4 on the validation "
    "cases. You need 0.8. What is most worth trying?",
    [
        Option(
            "Give it more features to learn from",
            "The model does poorly even on the cases that it learned from, so it underfits. It "
            "needs better features or more flexibility before more cases can help.",
            right=True,
        ),
        Option(
            "Give it more cases to learn from",
            "More cases bring the validation figure up towards the training one. Here the two "
            "have already met, and the last doubling changed nothing.",
        ),
        Option(
            "Give it less freedom to fit the cases",
            "That is a cure for overfitting, in which a model does much better on its training "
            "cases than on others. This one does equally badly on both.",
        ),
    ],
    title="Two level curves",
    section="Optional: would more cases help?",
)


def chance_without_weights(weight: int, stated: float) -> float:
    stated_odds = stated / (1 - stated)
    odds = stated_odds / weight
    return odds / (1 + odds)


undo_weight_by_hand = ByHand(
    slug="undo-weight-by-hand",
    title="Undo a class weight",
    section="What class weights do",
    prompt="A model was trained with each positive case counting {{weight}} times, and each "
    "negative once. Its probabilities are calibrated for that weighted mixture. It gives a new "
    "case a probability of {{stated}}. What is the chance, from 0 to 1, that the case is positive?",
    reference=chance_without_weights,
    numbers={"weight": 12, "stated": 0.8},
    draw=lambda rng: {"weight": rng.randint(3, 20), "stated": rng.randint(11, 19) / 20},
    mistakes=[
        Mistake(
            "probability-divided",
            lambda weight, stated: stated / weight,
            "You divided the probability by the weight. That shrinks the positives but leaves "
            "the total as it was. Divide the odds, and turn them back into a probability.",
        ),
        Mistake(
            "left-as-odds",
            lambda weight, stated: stated / (1 - stated) / weight,
            "Those are the right odds: positives for each negative. A probability is positives "
            "out of all the cases.",
        ),
        Mistake(
            "weighted-again",
            lambda weight, stated: stated * weight / (stated * weight + 1 - stated),
            "You multiplied the odds by the weight. Training has done that already, so divide.",
        ),
        Mistake(
            "taken-as-stated",
            lambda weight, stated: stated,
            "That is the chance in the weighted mixture. Positives are rarer among real cases.",
        ),
    ],
    hints=[
        "Turn the probability into odds: divide it by the probability of a negative.",
        "Divide the odds by the weight. Then the probability is `odds / (1 + odds)`.",
    ],
    reasoning="The weight multiplied the positives and left the negatives alone, so it multiplied "
    "the odds. Dividing the odds undoes that.",
)


def at_new_prevalence(p: float, old: float, new: float) -> float:
    positives = p * new / old
    negatives = (1 - p) * (1 - new) / (1 - old)
    return positives / (positives + negatives)


def _odds_times(p: float, factor: float) -> float:
    return p * factor / (p * factor + 1 - p)


write_new_prevalence = WriteFunction(
    slug="write-new-prevalence",
    title="Write the correction for prevalence",
    section="When the prevalence changes",
    prompt="A model is calibrated where the prevalence is `old`, and it gives a case the "
    "probability `p`. It will be used where the prevalence is `new`, and where each class looks "
    "just as it did. Return the case's probability there, from 0 to 1.\n\n"
    "The odds of a probability `p` are `p / (1 - p)`. The case's odds change by the same factor as "
    "the odds of the prevalence. Both prevalences are above 0 and below 1, but **`p` may be "
    "exactly 0 or 1**, and then it stays as it is.",
    reference=at_new_prevalence,
    cases=[
        (0.5, 0.5, 0.1),
        (0.75, 0.5, 0.1),
        (0.3, 0.1, 0.4),
        (0.6, 0.2, 0.2),
        (0.9, 0.25, 0.01),
        (0.0, 0.3, 0.6),
        (1.0, 0.5, 0.1),
    ],
    draw=lambda rng: (rng.randint(0, 20) / 20, rng.randint(1, 19) / 20, rng.randint(1, 19) / 20),
    wide_draw=wide.shares,
    mistakes=[
        Mistake(
            "probability-scaled",
            lambda p, old, new: p * new / old,
            "You scale the probability itself, which could take it above 1. Scale the odds.",
        ),
        Mistake(
            "ratio-of-prevalences",
            lambda p, old, new: _odds_times(p, new / old),
            "You multiply the odds by `new / old`. The share of negatives changes too, so turn "
            "both prevalences into odds before you divide one by the other.",
        ),
        Mistake(
            "old-and-new-swapped",
            lambda p, old, new: at_new_prevalence(p, new, old),
            "Your correction goes the wrong way. If positives become rarer, the probability must "
            "fall, so the odds of `new` go on top.",
        ),
        Mistake(
            "old-taken-as-a-half",
            lambda p, old, new: at_new_prevalence(p, 0.5, new),
            "That works only if the old classes were balanced. Divide by the odds of `old` too.",
        ),
        Mistake(
            "left-as-odds",
            lambda p, old, new: p if p == 1 else p / (1 - p) * new / (1 - new) * (1 - old) / old,
            "Those are the new odds. Turn them into a probability, with `odds / (1 + odds)`.",
        ),
    ],
    hints=[
        "Multiply the odds of `p` by the odds of `new`, and divide by the odds of `old`.",
        "The probability is then `odds / (1 + odds)`. A `p` of 1 has no odds, since they would "
        "divide by 0, so deal with it first.",
    ],
    reasoning="Think of the cases that get this probability. Their positives change in number as "
    "all positives do, and their negatives as all negatives do. So the case's odds change by the "
    "same factor as the odds of the prevalence.",
)

auc_after_repair = Question(
    "auc-after-repair",
    "A model's probabilities are much too high. You repair them with one smooth rising curve, "
    "which turns each old probability into a new one. On new cases, the log loss falls a long "
    "way. What happens to the AUC on those cases?",
    [
        Option(
            "It goes down",
            "The positives' probabilities fall, but so do the negatives'. AUC asks only which of "
            "each pair is higher.",
        ),
        Option(
            "It stays level",
            "A rising curve keeps every case in its place in the order, and AUC sees only the "
            "order. The repair changes what the numbers mean, and adds no skill at ranking.",
            right=True,
        ),
        Option(
            "It goes up",
            "For AUC to rise, some positive must overtake a negative. Can that happen when both "
            "go through the same rising curve?",
        ),
    ],
    title="AUC and a repair",
    section="Repair the probabilities",
    ordered=True,
)

search_returns_nan = Question(
    "search-returns-nan",
    "You run `TunedThresholdClassifierCV` to find the threshold with the highest MCC, for a model "
    "whose AUC is high. Your MCC function gives `nan` for 0/0. There is no error or warning, but "
    "the result flags nearly every case, and `best_score_` is `nan`. What should you do?",
    [
        Option(
            "Keep that threshold, and use the model as it is",
            "A `nan` is not a high MCC. It says that MCC was undefined there, which happens when "
            "every case gets the same prediction.",
        ),
        Option(
            "Keep that threshold, and calibrate the model",
            "The fault is in the search, and not in the probabilities. Calibrated or not, a low "
            "enough threshold flags every case. What is MCC there?",
        ),
        Option(
            "Count 0/0 as 0, and run the whole search again",
            "Flagging everything makes MCC 0/0, and the search took that `nan` for the highest "
            "value. With 0 in its place, such a threshold counts as no better than guessing.",
            right=True,
        ),
        Option(
            "Count 0/0 as 1, and run the whole search again",
            "That removes the `nan`, but 1 is a perfect MCC. Flagging everything would win again.",
        ),
    ],
    title="A search that flags everything",
    section="Optional: a search by MCC",
)


def best_candidate(results: list[list[float]], zero_division: float) -> int:
    means = []
    for folds in results:
        filled = [zero_division if math.isnan(value) else value for value in folds]
        means.append(sum(filled) / len(filled))
    return means.index(max(means))


def _mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else -math.inf


def _filled(folds: list[float], zero_division: float) -> list[float]:
    return [zero_division if math.isnan(value) else value for value in folds]


def _best_by(
    merit: Callable[[list[float], float], float],
) -> Callable[[list[list[float]], float], int]:
    return lambda results, fill: max(range(len(results)), key=lambda i: merit(results[i], fill))


def _draw_results(rng: Random) -> tuple[list[list[float]], float]:
    """Only copies tie, since a right answer's rounding could break another tie either way."""
    while True:
        values = rng.choice([[0, 0.25, 0.5, 0.75, 1], drawn.on_any_scale(rng, 4, rng.sample)])
        folds, zero_division = rng.randint(1, 4), rng.choice([0, 0.5, 1, *values[:2]])
        results = [rng.choices([math.nan, *values], k=folds) for _ in range(rng.randint(1, 4))]
        means = [_mean(_filled(each, zero_division)) for each in results]
        if len(set(means)) == len(means):
            results += [list(each) for each in rng.sample(results, rng.randint(0, 1))]
            return rng.sample(results, len(results)), zero_division


write_best_candidate = WriteFunction(
    slug="write-best-candidate",
    title="Write a search that nan cannot steer",
    section="Optional: a search by MCC",
    prompt="`results` has one list for each candidate in a search, holding its metric on each "
    "fold. Higher is better, and the metric may be any number, even one below 0. Where it was "
    "0/0, the list holds `nan`.\n\n"
    "Count each `nan` as `zero_division`, and return the position, from 0, of the candidate with "
    "the highest mean. **If several are equal, return the first.** After `import math`, "
    "`math.isnan(value)` says whether a value is `nan`.",
    reference=best_candidate,
    cases=[
        ([[0.25, 0.5], [0.75, 0.5]], 0),
        ([[math.nan, math.nan], [0.5, 0.25]], 0),
        ([[0.5, 0.75], [1.0, math.nan]], 0),
        ([[0.25, 0.25], [math.nan, 1.0], [0.5, 0.25]], 0),
        ([[0.5, 0.5], [0.75, math.nan]], 0.5),
        ([[0.25, 0.25], [0.5, 0.75], [0.75, 0.5]], 0),
        ([[-0.5, -0.25], [-0.25, -0.25]], 0),
        ([[0.75, 0, 0.75, 0.75], [math.nan, math.nan, 0.5, math.nan]], 0.5),
        ([[0, 0], [-0.5, -0.25]], 0),
        ([[-15000, -14000], [-12500, -11500]], 0),
        ([[1, 1], [0.5, 0.75], [2, 2], [1.5, 1]], 0),
        ([[0.125], [0.25], [0.251], [0.252]], 0),
    ],
    draw=_draw_results,
    wide_draw=wide.candidates,
    mistakes=[
        Mistake(
            "nan-left-in",
            _best_by(lambda folds, _: _mean(folds)),
            "A `nan` is getting into your means. Find it with `math.isnan`, since `nan` is equal "
            "to nothing, not even itself.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "folds-skipped",
            _best_by(lambda folds, _: _mean([v for v in folds if not math.isnan(v)])),
            "You leave out the undefined folds, so a candidate is judged only where it worked. "
            "Count each of them as `zero_division`.",
        ),
        Mistake(
            "always-zero",
            lambda results, zero_division: best_candidate(results, 0),
            "You always count `nan` as 0. Use the `zero_division` that your function is given.",
        ),
        Mistake(
            "best-fold",
            _best_by(lambda folds, fill: max(_filled(folds, fill))),
            "You pick the candidate with the best single fold. Compare their means.",
        ),
        Mistake(
            "last-of-equals",
            lambda results, fill: len(results) - 1 - best_candidate(results[::-1], fill),
            "When two candidates have the same mean, you return the later. Return the first.",
        ),
        Mistake(
            "returns-the-mean",
            lambda results, fill: max(_mean(_filled(folds, fill)) for folds in results),
            "That is the highest mean. Return the position of the candidate that has it.",
            slip=Slip.FORM,
        ),
    ],
    hints=[
        "Make a list of the candidates' means. Replace each `nan` before you add up.",
        "`means.index(max(means))` gives the position of the first highest mean.",
    ],
    reasoning="Every candidate is judged on every fold, and each mean is a real number, so the "
    "means can be compared.",
)

report_rows = Question(
    "report-rows",
    "Here is part of the `classification_report` for a model that looks for faulty parts.\n\n"
    "```\n"
    "              precision  recall  support\n"
    "       sound       0.95    0.99      930\n"
    "      faulty       0.70    0.30       70\n"
    "   macro avg       0.82    0.65     1000\n"
    "weighted avg       0.93    0.94     1000\n"
    "```\n\n"
    "What share of the faulty parts does the model find?",
    [
        Option(
            "0.30",
            "That is the recall in the row for faulty parts. The averages look far better, "
            "because they mix in the sound parts, which are easy.",
            right=True,
        ),
        Option(
            "0.65",
            "That is the plain mean of the two classes' recalls. You want one class's own row.",
        ),
        Option(
            "0.70",
            "That is the precision: of the parts that were flagged, the share that are faulty.",
        ),
        Option(
            "0.94",
            "That weights each class's recall by its size, so it is mostly about sound parts. It "
            "always equals the accuracy.",
        ),
    ],
    title="Four rows of a report",
    section="Optional: scikit-learn's report",
)

must_balance_claim = Question(
    "must-balance-claim",
    "A factory uses a logistic regression to flag faulty parts. Its engineer writes:\n\n"
    '> "Only one part in fifty is faulty, yet we did not oversample or weight the classes. At a '
    "threshold of a half, the model missed most of the faults. So we lowered the threshold to "
    "0.04, which cost least in cross-validation. On a large test set, opened once, it cost a third "
    'as much as the cheaper baseline. The model is useful without any balancing."\n\n'
    "The figures are right. Does the claim hold?",
    [
        Option(
            "No: the test set needed equal numbers of each class",
            "A test set should have the prevalence that the model will meet. Balancing it would "
            "give a cost for a factory in which half of the parts are faulty.",
        ),
        Option(
            "Yes: the model beat the baselines on fresh cases",
            "The threshold was chosen by cost, without the test set, and the model then beat the "
            "baselines on the test set. Rare positives do not have to be balanced.",
            right=True,
        ),
        Option(
            "No: positives so rare need class weights in training",
            "The test shows that this model did well without them. Weights would raise its recall "
            "at a threshold of a half, but a lower threshold does that too.",
        ),
        Option(
            "No: a low recall at a half is the mark of a poor model",
            "When faults are rare, even a good model may give few parts a probability above a "
            "half. Judge it at the threshold that suits the costs.",
        ),
    ],
    title="A report on rare faults",
    section="Did the weights help?",
)


TASKS = [
    Task(
        "staircase-follows-luck",
        "two_repairs",
        "With the fault “Too high”, make the isotonic repair leave a Brier score of 0.18<!-- given "
        "--> or more.",
        lambda s: s.fault == "Too high" and number_in(s.numbers["Isotonic"], 0) >= 0.18,
        "Give the repairs little to learn from, and step through the five samples. Which curve "
        "jumps about more?",
        "With only 30<!-- given --> cases, the staircase follows the luck of its sample, and some "
        "samples lead it far astray. On the same sample the sigmoid gets about 0.16<!-- "
        "reading('two_repairs', 'Sigmoid', 0, cases=30) -->. It has only two numbers to learn, so "
        "it is steadier.",
    ),
    Task(
        "fault-beyond-the-sigmoid",
        "two_repairs",
        "With 10,000<!-- given --> cases for the repair, find the fault that the sigmoid cannot "
        "mend.",
        lambda s: (s.fault, s.cases) == ("Lopsided", 10_000),
        "A mended curve lies along the diagonal. Try each fault, and compare the two repairs.",
        "The lopsided model's low probabilities are too timid, and its high ones are too bold. No "
        "sigmoid can mend both, however many cases it has. The staircase can, and from 300<!-- "
        "given --> cases it wins in all five samples.",
    ),
    Task(
        "repair-lowers-auc",
        "two_repairs",
        "Make one of the repairs lower the AUC to less than 0.82<!-- given -->.",
        lambda s: min(number_in(s.numbers[repair]) for repair in ("Sigmoid", "Isotonic")) < 0.82,
        "Ties cost AUC. Which repair makes them, and when does it have the fewest steps? Try each "
        "sample.",
        "On sample 3<!-- given -->, with 30 cases, the staircase has few steps, and all the cases "
        "on a step are tied. The AUC falls from 0.845<!-- reading('two_repairs', 'Before') --> to "
        "0.808<!-- reading('two_repairs', 'Isotonic', cases=30, sample=3) -->. The sigmoid leaves "
        "it alone, and at no setting does either repair raise it.",
    ),
    Task(
        "perfect-in-training",
        "learning_curves",
        "Find a model that looks perfect on 300<!-- given --> training cases.",
        lambda s: s.cases == 300 and number_in(s.numbers["Training"]) == 1,
        "Which model is allowed to fit its training cases most closely?",
        "With `C = 10`, the model is perfect on its 300 training cases, and gets 0.79<!-- "
        "reading('learning_curves', 'Validation', model='C = 10', cases=300) --> in validation. "
        "Ours is not perfect in training, and gets 0.82<!-- reading('learning_curves', "
        "'Validation', cases=300) -->. The best training figure need not belong to the best model.",
    ),
    Task(
        "two-curves-together",
        "learning_curves",
        "With 1,000<!-- given --> training cases, find the model whose two curves end within "
        "0.03<!-- given --> of each other.",
        lambda s: (
            s.cases == 1000
            and abs(number_in(s.numbers["Training"]) - number_in(s.numbers["Validation"])) <= 0.03
        ),
        "Read the training and validation figures of each model. It need not be a good one.",
        "The curves of “One row” meet after a few hundred cases, and it ends at only 0.36<!-- "
        "reading('learning_curves', 'Validation', model='One row', cases=1000) --> in validation. "
        "A small gap shows that a model is not overfitting. It does not show that the model is any "
        "good.",
    ),
]
