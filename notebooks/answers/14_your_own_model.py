import math
from collections.abc import Callable
from random import Random

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide

what_the_file_cannot_say = Question(
    "what-the-file-cannot-say",
    'A courier\'s file has a row for each delivery. One column says whether it was really "late" '
    'or "on time", and another says which of those a model predicted. Before a program can work '
    "out precision and recall from this file, what must you tell it?",
    [
        Option(
            "Which kind of model was used",
            "A metric compares predictions with the truth. It makes no difference what made them.",
        ),
        Option(
            "Which class is the positive one",
            'Nothing in the labels "late" and "on time" says which you are looking for. The '
            "precision of one can be far from the precision of the other, so you have to say.",
            right=True,
        ),
        Option(
            "How many deliveries were really late",
            "It can count those for itself, in the column of true labels.",
        ),
    ],
    title="What a file does not say",
    section="What a predictions file needs",
)

courier_verdict = Question(
    "courier-verdict",
    "A courier's model gives each delivery a score, and warns that it will be late if the score "
    "reaches a threshold. A report on the model shows:\n\n"
    "- Accuracy is 91.6%<!-- report.metrics['accuracy'] -->, and its baseline is 89.8%<!-- "
    "report.baselines['accuracy'] -->.\n"
    "- Recall is 31%<!-- report.metrics['recall'] -->.\n"
    "- AUC is 0.85<!-- report.metrics['roc_auc'] -->, and its whole confidence interval is above "
    "0.7.<!-- holds: report.intervals['roc_auc'].low > 0.7 -->\n\n"
    "The manager wants a warning of most late deliveries, and asks whether the model is any good. "
    "What do you say?",
    [
        Option(
            "It is probably fit to use as it is, given its high accuracy",
            "Never warning anyone is right about nine times in ten too. And the model warns of "
            "fewer than a third of the late deliveries.<!-- holds: report.metrics['recall'] < 1 / "
            "3 -->",
        ),
        Option(
            "It probably has no skill, given how close its baseline is",
            "Accuracy judges one threshold. The whole interval for AUC is far above a half, so "
            'the scores do know something.<!-- holds: report.intervals["roc_auc"].low > 0.7 -->',
        ),
        Option(
            "It probably needs another threshold, given its AUC",
            'An AUC of 0.85<!-- report.metrics["roc_auc"] --> shows skill, and a recall of '
            '31%<!-- report.metrics["recall"] --> shows that little of it is being used. The '
            "model may not need replacing. Try another threshold first.",
            right=True,
        ),
    ],
    title="A verdict for the manager",
    section="Read the report",
)


def beside_baseline(tp: int, fn: int, fp: int, tn: int) -> dict[str, float]:
    total = tp + fn + fp + tn
    return {"accuracy": (tp + tn) / total, "baseline": max(tp + fn, fp + tn) / total}


accuracy_beside_baseline = ByHand(
    slug="accuracy-beside-baseline",
    title="Accuracy and its baseline",
    section="Read the report",
    prompt="A model that warns of late deliveries has TP = {{tp}}, FN = {{fn}}, FP = {{fp}} and "
    "TN = {{tn}}. Work out its accuracy, and the accuracy of the majority baseline on the same "
    "cases. Give shares from 0 to 1.",
    reference=beside_baseline,
    numbers={"tp": 24, "fn": 36, "fp": 16, "tn": 324},
    draw=lambda rng: {
        "tp": rng.randint(15, 40),
        "fn": rng.randint(25, 50),
        "fp": rng.randint(8, 24),
        "tn": rng.randint(250, 420),
    },
    mistakes=[
        Mistake(
            "coin",
            lambda **c: beside_baseline(**c) | {"baseline": 0.5},
            "The accuracy is right. A half is what tossing a coin gets; the majority baseline "
            "always names the bigger class.",
        ),
        Mistake(
            "smaller-class",
            lambda **c: beside_baseline(**c) | {"baseline": (c["tp"] + c["fn"]) / sum(c.values())},
            "The accuracy is right. Your baseline is the share of positives, which are the "
            "smaller class. The majority baseline always names the bigger one.",
            added_later=True,
        ),
        Mistake(
            "true-negatives-only",
            lambda **c: beside_baseline(**c) | {"baseline": c["tn"] / sum(c.values())},
            "The accuracy is right. But flagging nothing gets *every* negative right, and that "
            "includes those that this model made into false positives.",
        ),
        Mistake(
            "predicted-negatives",
            lambda tp, fn, fp, tn: beside_baseline(tp, fp, fn, tn),
            "The accuracy is right. For the baseline you added TN and FN, the cases that were "
            "not flagged. The actual negatives are TN and FP.",
        ),
    ],
    hints=[
        "The baseline does not depend on the model. How many cases are in each actual class?",
        "The positives are TP + FN, and the negatives are FP + TN. Divide the larger by the total.",
    ],
    reasoning="A confusion matrix carries its own baseline, since its rows add up to the sizes of "
    "the classes.",
)


def scores_for(positive: object, classes: list[object], rows: list[list[float]]) -> list[float]:
    column = classes.index(positive)
    return [row[column] for row in rows]


def _table_of_scores(rng: Random) -> tuple[object, list[object], list[list[float]]]:
    classes = drawn.classes(rng)
    rng.shuffle(classes)
    tenths = [rng.choices(classes, k=10) for _ in range(rng.randint(1, 5))]
    return rng.choice(classes), classes, [[row.count(c) / 10 for c in classes] for row in tenths]


write_scores_for = WriteFunction(
    slug="write-scores-for",
    title="Take the right column",
    section="From a model in Python",
    prompt="`classes` is a list of a model's classes, and `positive` is one of them. `rows` is a "
    "list with one list of probabilities for each case, in the order of `classes`. Return a list "
    "of each case's probability of the class `positive`.\n\n"
    "`classes.index(positive)` finds its position. These are plain lists and not numpy arrays, so "
    "go through the rows one at a time.",
    reference=scores_for,
    cases=[
        ("late", ["late", "on time"], [[0.7, 0.3], [0.1, 0.9], [0.4, 0.6]]),
        (1, [0, 1], [[0.8, 0.2], [0.25, 0.75]]),
        ("pear", ["apple", "orange", "pear"], [[0.5, 0.3, 0.2], [0.1, 0.3, 0.6], [0, 0.9, 0.1]]),
    ],
    draw=_table_of_scores,
    limits=(0, 1),
    wide_draw=wide.table_of_scores,
    mistakes=[
        Mistake(
            "always-column-one",
            lambda positive, classes, rows: [row[1] for row in rows],
            "You took column 1 whatever the classes are. Look up where `positive` is in `classes`.",
        ),
        Mistake(
            "largest",
            lambda positive, classes, rows: [max(row) for row in rows],
            "That is the probability of whichever class is likeliest. A sure negative would then "
            "get a high score. Take the same class's column for every case.",
        ),
        Mistake(
            "class-as-position",
            lambda positive, classes, rows: [row[positive] for row in rows],
            "`positive` is a class, and a list needs a position. Get that from "
            "`classes.index(positive)`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "first-case-only",
            lambda *arguments: scores_for(*arguments)[0],
            "That is the first case's probability alone. Collect one from every row in a list, "
            "and return the list after the loop.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "a-row",
            lambda positive, classes, rows: rows[classes.index(positive)],
            "That is one case's row. You want one entry from every row.",
        ),
    ],
    hints=[
        "Find the position of the positive class once, before you look at the rows.",
        "With that position in `column`, `[row[column] for row in rows]` takes it from each row.",
    ],
    reasoning="Looking the class up works for any labels. With two classes, the wrong column "
    "turns an AUC into 1 minus itself, so an AUC far below a half is a sign of this slip.",
)

cracked_parts = Question(
    "cracked-parts",
    "A factory tries two models, Cautious and Eager, on the same engine parts.\n\n"
    "- Cautious misses 20<!-- cautious.fn --> cracks and raises 5<!-- cautious.fp --> false "
    "alarms. Its accuracy is 97.5%<!-- cautious.accuracy -->, its F1 is 0.71<!-- cautious.f1 --> "
    "and its F2 is 0.64<!-- cautious.fbeta(2) -->.\n"
    "- Eager misses 4<!-- eager.fn --> cracks and raises 60<!-- eager.fp --> false alarms. Its "
    "accuracy is 93.6%<!-- eager.accuracy -->, its F1 is 0.59<!-- eager.f1 --> and its F2 is "
    "0.75<!-- eager.fbeta(2) -->.\n\n"
    "A missed crack ruins an engine. A false alarm costs ten minutes of inspection. Which model "
    "should the factory use?",
    [
        Option(
            "Cautious, since it wins on two metrics out of three",
            "Metrics do not vote. Neither accuracy nor F1 knows how much more a miss costs here "
            "than a false alarm.",
        ),
        Option(
            "Eager, since its extra mistakes are the cheap kind",
            "It saves 16<!-- cautious.fn - eager.fn --> engines for 55<!-- eager.fp - cautious.fp "
            "--> more false alarms. F2 leans the right way, and real costs would be better still.",
            right=True,
        ),
        Option(
            "Cautious, since it has much the higher precision",
            "That would matter if alarms were dear. Here they are cheap, and it lets 20<!-- "
            "cautious.fn --> cracks through.",
        ),
    ],
    title="A model to find cracks",
    section="Cracked parts",
)


def saving(miss_cost: int, alarm_cost: int, fn_a: int, fp_a: int, fn_b: int, fp_b: int) -> int:
    cost_of_a = fn_a * miss_cost + fp_a * alarm_cost
    cost_of_b = fn_b * miss_cost + fp_b * alarm_cost
    return cost_of_a - cost_of_b


price_two_models = ByHand(
    slug="price-two-models",
    title="Price two models",
    section="Cracked parts",
    prompt="A factory uses a model to find faulty parts. A miss costs £{{miss_cost}} and a false "
    "alarm costs £{{alarm_cost}}. On the same cases, model A has {{fn_a}} misses and {{fp_a}} "
    "false alarms. Model B has {{fn_b}} misses and {{fp_b}} false alarms. How many pounds are "
    "saved on those cases by using B in place of A?",
    reference=saving,
    numbers={"miss_cost": 200, "alarm_cost": 15, "fn_a": 18, "fp_a": 10, "fn_b": 6, "fp_b": 70},
    draw=lambda rng: {
        "miss_cost": 10 * rng.randint(20, 40),
        "alarm_cost": rng.randint(8, 18),
        "fn_a": rng.randint(16, 25),
        "fp_a": rng.randint(5, 15),
        "fn_b": rng.randint(3, 8),
        "fp_b": rng.randint(50, 85),
    },
    mistakes=[
        Mistake(
            "misses-only",
            lambda **n: saving(**n | {"alarm_cost": 0}),
            "That is what B saves on misses. Take away what its extra false alarms cost.",
        ),
        Mistake(
            "costs-swapped",
            lambda miss_cost, alarm_cost, **n: saving(alarm_cost, miss_cost, **n),
            "You charged the misses at the price of a false alarm, and the other way round.",
        ),
        Mistake(
            "no-brackets",
            lambda **n: saving(**n | {"fp_b": -n["fp_b"]}),
            "You took away the cost of B's misses, but added the cost of its false alarms. Put "
            "brackets round the whole of B's cost.",
            added_later=True,
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "backwards",
            lambda **n: -saving(**n),
            "That is B's cost minus A's. The saving is A's cost minus B's.",
        ),
    ],
    hints=[
        "Work out each model's total cost separately.",
        "A model's cost is its misses times their price, plus its false alarms times theirs.",
    ],
    reasoning="B makes more mistakes, so it has the lower accuracy. But they are cheap mistakes, "
    "and it is the cheaper model.",
)

the_roofer = Question(
    "the-roofer",
    "Two forecasters, Timid and Frank, give a chance of rain on the same ten days.\n\n"
    "- Timid's chances run from 0.45<!-- min(timid) --> to 0.55<!-- max(timid) -->, with an AUC "
    "of 1<!-- metrics.roc_auc_score(rained, timid) --> and a log loss of 0.64<!-- "
    "metrics.log_loss(rained, timid) -->.\n"
    "- Frank's run from 0.1<!-- min(frank) --> to 0.9<!-- max(frank) -->, with an AUC of 0.96<!-- "
    "metrics.roc_auc_score(rained, frank) --> and a log loss of 0.31<!-- metrics.log_loss(rained, "
    "frank) -->.\n\n"
    "A roofer multiplies the chance of rain by the damage that rain would do, to decide whether "
    "to pay for a cover. Which metric should choose the roofer's forecaster?",
    [
        Option(
            "Log loss, which prefers Frank",
            "The roofer uses the numbers themselves, and log loss judges those. Timid ranks the "
            "days perfectly but calls each one a toss-up. Ten days are far too few to be sure of "
            "either forecaster, though.",
            right=True,
        ),
        Option(
            "AUC, which prefers Timid",
            "AUC would suit someone who only picks the driest days of the ten. It ignores the "
            "size of the numbers, and the roofer multiplies by them.",
        ),
        Option(
            "Log loss, which prefers Timid",
            "It is the right metric, but a loss is better when it is lower.",
        ),
    ],
    title="A forecaster for a roofer",
    section="Rain",
)

two_journey_apps = Question(
    "two-journey-apps",
    "Two apps, Steady and Sharp, predict the times of the same five journeys.\n\n"
    "- Steady is out by `[6, 6, 6, 6, 6]`<!-- abs(np.subtract(took, steady)) --> minutes, for an "
    "MAE of 6<!-- metrics.mean_absolute_error(took, steady) --> and an MSE of 36<!-- "
    "metrics.mean_squared_error(took, steady) -->.\n"
    "- Sharp is out by `[1, 1, 1, 1, 20]`<!-- abs(np.subtract(took, sharp)) --> minutes, for an "
    "MAE of 4.8<!-- metrics.mean_absolute_error(took, sharp) --> and an MSE of 80.8<!-- "
    "metrics.mean_squared_error(took, sharp) -->.\n\n"
    "You allow ten spare minutes to catch a flight. A small error costs you nothing, and a large "
    "one is a disaster. Which of these metrics is closer to what you care about?",
    [
        Option(
            "MAE, since it follows the error on a usual day",
            "Sharp is closer on most days. But it was once out by 20 minutes, and MAE counts "
            "that the same as twenty errors of one minute.",
        ),
        Option(
            "Either, since both measure the size of the errors",
            "They weigh the sizes differently, and here they choose different apps.",
        ),
        Option(
            "MSE, since it leans on the error of the worst day",
            "Squaring makes Sharp's one large error outweigh all of Steady's small ones. Neither "
            "metric knows that late is worse than early, so look at the residuals too.",
            right=True,
        ),
    ],
    title="An app for catching a flight",
    section="Journey times",
)


def best_model(results: dict[str, float], higher_is_better: bool) -> str:
    names = [name for name in results if not math.isnan(results[name])]
    if higher_is_better:
        return max(names, key=lambda name: results[name])
    return min(names, key=lambda name: results[name])


def _starting_from(lowest: float) -> Callable[[dict[str, float], bool], str | None]:
    """A search whose highest so far starts at 0, and whose lowest so far starts at `lowest`."""

    def search(results: dict[str, float], higher_is_better: bool) -> str | None:
        name = best_model(results, higher_is_better)
        beats_the_start = results[name] > 0 if higher_is_better else results[name] < lowest
        return name if beats_the_start else None

    return search


def _results(rng: Random) -> tuple[dict[str, float], bool]:
    names = rng.sample(["bayes", "forest", "logistic", "nobody", "tree"], rng.randint(1, 5))
    values = drawn.on_any_scale(rng, len(names), rng.sample)
    undefined = rng.sample(names, rng.randint(0, len(names) - 1))
    results = {n: math.nan if n in undefined else v for n, v in zip(names, values, strict=True)}
    return results, rng.random() < 0.5


write_best_model = WriteFunction(
    slug="write-best-model",
    title="Pick the best model",
    section="Picking the winner",
    prompt="`results` is a dictionary from each model's name to its value of one metric. Return "
    "the name of the best model. `higher_is_better` is `True` for a metric such as recall, and "
    "`False` for one such as log loss. A value may be `nan`, which means undefined, and such a "
    "model must never win; `math.isnan(value)` tests for it. At least one value is a number, and "
    "there are no ties.",
    stub="""
        import math


        def best_model(results, higher_is_better):
            return ...
    """,
    reference=best_model,
    cases=[
        ({"forest": 0.81, "bayes": 0.92, "logistic": 0.88}, True),
        ({"forest": 0.31, "bayes": 0.95, "logistic": 0.24}, False),
        ({"nobody": math.nan, "eight": 0.625, "everybody": 0.006}, True),
        ({"broken": math.nan, "steady": 36.0, "sharp": 80.8}, False),
        ({"b": -0.4, "a": -0.1}, True),
        ({"b": -15000.0, "a": -14000.0}, True),
        ({"a": 15000.0, "b": 14000.0}, False),
    ],
    draw=_results,
    wide_draw=wide.results,
    mistakes=[
        Mistake(
            "always-highest",
            lambda results, higher_is_better: best_model(results, True),
            "You always take the highest. For a loss or an error, the lowest wins.",
        ),
        Mistake(
            "nan-wins",
            lambda results, higher: (max if higher else min)(results, key=results.get),
            "A model with `nan` won. Every comparison with `nan` is false, so once it is in the "
            "lead nothing overtakes it. Leave those models out first.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "starts-at-zero",
            _starting_from(0),
            "No model was chosen. If your best so far starts at 0, no loss can get below it. "
            "Start from the first model that has a number.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "highest-starts-at-zero",
            _starting_from(math.inf),
            "No model was chosen when all the values were negative, as R² can be. If your "
            "highest so far starts at 0, start it at `-math.inf`.",
        ),
        Mistake(
            "value",
            lambda results, higher_is_better: results[best_model(results, higher_is_better)],
            "That is the best value. Return the name of the model that has it.",
            slip=Slip.FORM,
        ),
        Mistake(
            "alphabetical",
            lambda results, higher: (max if higher else min)(results),
            "`max` and `min` of a dictionary compare its names. Add `key=results.get` to compare "
            "the values.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "nan-as-zero",
            lambda results, higher: (max if higher else min)(
                results, key=lambda name: 0 if math.isnan(results[name]) else results[name]
            ),
            "You count `nan` as 0, which can win: when lower is better, or when every value is "
            "negative. Leave those models out instead.",
        ),
    ],
    hints=[
        "First make a list of the names whose value is not `nan`.",
        "`max(names, key=results.get)` gives the name with the highest value. `min` is alike.",
    ],
    reasoning="Always ask which way a metric points, and what happened to the cases where it was "
    "undefined. Both slips crown the wrong model without any error message.",
)

twelve_metrics_claim = Question(
    "twelve-metrics-claim",
    "A team writes:\n\n"
    '> "We worked out twelve metrics for our model and for the old one. Ours has the higher '
    'specificity, so that is the one that we report. It shows that ours is the better model."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: accuracy is the metric that settles which is better",
            "Accuracy may or may not suit their task. No metric is the right one for every job.",
        ),
        Option(
            "No: the metric was picked after the results were known",
            "Almost any model wins on something: flagging nobody has a perfect specificity. "
            "Choose the metric from the job beforehand, and show the others too.",
            right=True,
        ),
        Option(
            "Yes: a win on a standard metric shows which is better",
            "Specificity is a standard metric, but flagging nobody wins on it. And how did the "
            "team come to choose it from the twelve?",
        ),
    ],
    title="Twelve metrics, one reported",
    section="Which metric?",
)

TASKS = [
    Task(
        "warn-of-three-quarters",
        "live_threshold",
        "Warn of at least three quarters of the late deliveries, with as few needless warnings as "
        "you can.",
        lambda s: s.threshold == 0.12,
        "This is a floor on recall. Lower the threshold until you meet it, and go no further.",
        "A threshold of 0.12<!-- given --> warns of `39 / 51 = 76.5%`<!-- "
        "metrics.recall_score(report.cases.truth, report.cases.scores >= 0.12) --> of them.<!-- "
        "holds: metrics.recall_score(report.cases.truth, report.cases.scores >= 0.13) < 0.75 --> "
        "But its interval reaches down to 63.2%<!-- uncertainty.wilson(39, 51).low -->, and you "
        "chose it on these very cases. So you cannot promise the manager three quarters.",
    ),
    Task(
        "threshold-for-medicines",
        "live_threshold",
        "For medicines, a miss costs £38<!-- given --> and a needless warning still costs £2. Set "
        "the threshold that those prices call for.",
        lambda s: s.threshold == 0.05,
        "Divide the cost of a false alarm by the two costs added together.",
        "It is `2 / (2 + 38) = 0.05`. Over half of these deliveries then get a warning,<!-- holds: "
        "np.mean(report.cases.scores >= 0.05) > 0.5 --> and accuracy falls to 54.8%<!-- "
        "metrics.accuracy_score(report.cases.truth, report.cases.scores >= 0.05) -->, far below "
        "its baseline. When one mistake is so much dearer than the other, accuracy is no guide.",
    ),
]
