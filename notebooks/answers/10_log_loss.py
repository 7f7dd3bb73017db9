import math
from random import Random
from statistics import fmean

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import wide
from lessons_lib.exercises.shown_numbers import number_in

two_forecasters = Question(
    "two-forecasters",
    "From Monday to Friday, Asha gave rain the chances `[0.8, 0.2, 0.7, 0.4, 0.3]`<!-- asha -->, "
    "and Ben gave it `[0.99, 0.01, 0.95, 0.05, 0.02]`<!-- ben -->. It rained on Monday, Wednesday "
    "and Friday.<!-- holds: rained == [1, 0, 1, 0, 1] --> You judge them by accuracy at a "
    "threshold of 0.5, and by AUC. Which of those metrics tells Asha and Ben apart?",
    [
        Option(
            "Accuracy does",
            "Turn each forecast into wet or dry at the threshold. Is there any day on which the "
            "two disagree?",
        ),
        Option(
            "AUC does",
            "AUC sees only the order. Put the five days in order of Asha's forecasts, and then "
            "in order of Ben's.",
        ),
        Option(
            "Both do",
            "Their numbers differ every day. But accuracy sees only which side of the threshold "
            "a number is on, and AUC sees only the order. Compare those.",
        ),
        Option(
            "Neither does",
            "Both are wrong only on Friday, for an accuracy of `4 / 5 = 80%`. They also put the "
            "days in the same order, so both have an AUC of "
            "0.83<!-- metrics.roc_auc_score(rained, asha) -->. Neither metric asks how sure they "
            "were.<!-- holds: list(np.argsort(asha)) == list(np.argsort(ben)) -->"
            "<!-- holds: [p >= 0.5 for p in asha] == [p >= 0.5 for p in ben] -->",
            right=True,
        ),
    ],
    title="Two forecasters, two metrics",
    section="The probability given to what happened",
)


def three_days(first: float, second: float, third: float) -> float:
    return -(math.log(first) + math.log(1 - second) + math.log(third)) / 3


_NO_MINUS = (
    "The size is right, but a log loss is never negative. The logarithm of a probability is 0 or "
    "less, so it needs just one minus sign. Yours is missing, or a second one undoes it."
)
_NO_MEAN = "That is the total loss. Divide by the number of cases to get the mean."
_BASE_TEN = (
    "You used logarithms in base ten. Log loss uses the natural logarithm: ln on a calculator, "
    "and `math.log` in Python."
)

log_loss_by_hand = ByHand(
    slug="log-loss-by-hand",
    title="Log loss by hand",
    section="From multiplying to adding",
    prompt="A forecaster gives rain a chance of {{first}} on a day that turns out wet, {{second}} "
    "on a day that turns out dry, and {{third}} on a day that turns out wet. What is the log loss "
    "over those days? Use natural logarithms (ln).",
    reference=three_days,
    numbers={"first": 0.9, "second": 0.3, "third": 0.2},
    draw=lambda rng: {
        "first": rng.randint(12, 19) / 20,
        "second": rng.randint(2, 8) / 20,
        "third": rng.randint(1, 8) / 20,
    },
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "dry-day-not-flipped",
            lambda first, second, third: three_days(first, 1 - second, third),
            "On the dry day you used the chance of rain. The probability given to what happened "
            "is 1 minus that.",
        ),
        Mistake(
            "favourite",
            lambda first, second, third: three_days(first, second, 1 - third),
            "On the last day you used the probability of dry weather, which the forecaster "
            "expected. But it rained, so use the chance given to rain.",
        ),
        Mistake("no-minus", lambda **numbers: -three_days(**numbers), _NO_MINUS),
        Mistake("no-mean", lambda **numbers: 3 * three_days(**numbers), _NO_MEAN),
        Mistake("base-ten", lambda **numbers: three_days(**numbers) / math.log(10), _BASE_TEN),
        Mistake(
            "mean-first",
            lambda first, second, third: -math.log((first + 1 - second + third) / 3),
            "You took the mean of the probabilities and then the logarithm. Take each day's "
            "logarithm first, or the good days hide the bad one.",
        ),
    ],
    hints=[
        "For each day, write down the probability given to what happened. One of the three is "
        "not the number in the question.",
        "Take `-ln(...)` of each of those, add them up, and divide by the number of days. "
        "In Python, `ln` is `math.log`, after `import math`.",
    ],
    reasoning="Each day costs minus the logarithm of the probability given to what happened. "
    "The last day, when the forecaster expected the wrong weather, costs the most.",
)

what_to_announce = Question(
    "what-to-announce",
    "You have to announce the chance of rain for tomorrow. You know that it rains on 7 out of 10 "
    "days like tomorrow. Which forecast gives you the lowest log loss in the long run?",
    [
        Option(
            "0.5, to keep clear of big losses",
            "No day is dear then, but none is cheap: each costs `−log(0.5) = 0.693`. You know "
            "that rain is likelier than not, and can use that.",
        ),
        Option(
            "0.7, to match the share of wet days",
            "Seven wet days and three dry ones give `−(7 × log(0.7) + 3 × log(0.3)) / 10 = "
            "0.611`. No other forecast does as well: it pays to say what you believe.",
            right=True,
        ),
        Option(
            "0.9, to gain on each of the wet days",
            "The wet days get a little cheaper, and the dry days much dearer: "
            "`−(7 × log(0.9) + 3 × log(0.1)) / 10 = 0.765`.",
        ),
        Option(
            "1, to back the likelier outcome",
            "The wet days are then free. But you have given dry weather a probability of 0, and "
            "the first dry day costs an infinite amount.",
        ),
    ],
    title="Which forecast to announce",
    section="The price of confidence",
)

dry_town = Question(
    "dry-town",
    "In a town where it rains on 1 day in 10, a model gives the chance of rain each day. Its log "
    "loss is 0.45. How good is that?",
    [
        Option(
            "Good, since it is well below a coin toss's 0.693",
            "0.693 is the log loss of saying a half every day. The model beats that, but in this "
            "town a half is a poor guess. What would you say every day, if you knew only how "
            "often it rains?",
        ),
        Option(
            "Fair, since it is right on 55% of the days",
            "Log loss is no share of the days. It can be above 1, and you cannot turn it into "
            "an accuracy.",
        ),
        Option(
            "Poor, since a fixed forecast can do better",
            "Say 0.1<!-- given --> every day, and in ten days you pay for one wet day and nine "
            "dry ones: `−(log(0.1) + 9 × log(0.9)) / 10 = 0.325`. The model does worse than "
            "that.",
            right=True,
        ),
    ],
    title="Log loss in a dry town",
    section="The figure to beat",
)


def log_loss(y_true: list[int], y_proba: list[float]) -> float:
    total = 0.0
    for label, p in zip(y_true, y_proba):
        given = p if label == 1 else 1 - p
        total += -math.log(max(given, 1e-9))
    return total / len(y_true)


def _mean_loss(given: list[float], limit: float = 1e-9) -> float:
    return -sum(math.log(max(p, limit)) for p in given) / len(given)


def _given(y_true: list[int], y_proba: list[float]) -> list[float]:
    return [p if label else 1 - p for label, p in zip(y_true, y_proba)]


_NO_CLIPPING = (
    "The formula is right, but a probability of 0 has no logarithm. Clip it first: if `given` is "
    "the probability given to what happened, use `max(given, 1e-9)`."
)


def _forecasts(rng: Random) -> tuple[list[int], list[float]]:
    others = rng.choices([0.0, 0.001, 0.1, 0.3, 0.5, 0.8, 0.999, 1.0], k=rng.randint(0, 4))
    return rng.choices([0, 1], k=len(others) + 1), [rng.randint(1, 9) / 10, *others]


write_log_loss = WriteFunction(
    slug="write-log-loss",
    title="Write log loss",
    section="From multiplying to adding",
    prompt="`y_true` is a list of labels, 1 for a positive and 0 for a negative. `y_proba` lists "
    "each case's probability of being positive. Fill in the blanks to return the log loss. For "
    "`math.log`, you need `import math`.\n\n"
    "A probability of 0 has no logarithm, so clip: if the probability given to what happened is "
    "below `1e-9`, use `1e-9` in its place. That is Python's way to write one billionth. `max(a, "
    "b)` gives the larger of two numbers.",
    stub="""
        def log_loss(y_true, y_proba):
            total = 0
            for label, p in zip(y_true, y_proba):
                given = ...  # the probability given to what happened
                total += ...
            return ...
    """,
    reference=log_loss,
    cases=[
        ([1, 0], [0.8, 0.4]),
        ([1, 0, 1, 0, 0], [0.9, 0.7, 0.2, 0.1, 0.5]),
        ([0], [0.25]),
        ([1, 0, 1], [1.0, 0.0, 0.5]),
        ([1, 0], [0.0, 0.3]),
        ([0, 1], [1.0, 0.6]),
        ([1, 1], [1e-12, 0.5]),
    ],
    draw=_forecasts,
    limits=(0, math.inf),
    wide_draw=wide.labels_and_probabilities,
    mistakes=[
        Mistake(
            "ignores-the-label",
            lambda y_true, y_proba: _mean_loss(y_proba),
            "You used `p` for every case. When the label is 0, the probability given to what "
            "happened is `1 - p`.",
        ),
        Mistake(
            "sides-swapped",
            lambda y_true, y_proba: log_loss(y_true, [1 - p for p in y_proba]),
            "You used the probability of what did not happen. Use `p` when the label is 1, and "
            "`1 - p` when it is 0.",
        ),
        Mistake("no-minus", lambda y_true, y_proba: -log_loss(y_true, y_proba), _NO_MINUS),
        Mistake(
            "no-mean", lambda y_true, y_proba: len(y_true) * log_loss(y_true, y_proba), _NO_MEAN
        ),
        Mistake(
            "base-ten", lambda y_true, y_proba: log_loss(y_true, y_proba) / math.log(10), _BASE_TEN
        ),
        Mistake(
            "no-logarithm",
            lambda y_true, y_proba: fmean(_given(y_true, y_proba)),
            "That is the mean probability given to what happened. Add up each case's loss, which "
            "is minus the logarithm of that probability.",
        ),
        Mistake(
            "mean-first",
            lambda y_true, y_proba: -math.log(fmean(_given(y_true, y_proba))),
            "You took the mean of the probabilities and then the logarithm. Take each case's "
            "logarithm first, inside the loop.",
        ),
        Mistake(
            "clips-everything",
            lambda y_true, y_proba: _mean_loss(
                [min(p, 1e-9) for p in _given(y_true, y_proba)], limit=0
            ),
            "Every case is charged as if it were certain and wrong. Keep the larger of the "
            "probability and the limit: `max(given, 1e-9)`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "no-clipping",
            lambda y_true, y_proba: _mean_loss(_given(y_true, y_proba), limit=0),
            _NO_CLIPPING,
        ),
        Mistake(
            "clips-too-early",
            lambda y_true, y_proba: _mean_loss(
                _given(y_true, [max(p, 1e-9) for p in y_proba]), limit=0
            ),
            "You clipped `p`, but `1 - p` can be 0 too. Work out the probability given to what "
            "happened, and clip that.",
        ),
        Mistake(
            "clips-only-zero",
            lambda y_true, y_proba: _mean_loss(
                [p or 1e-9 for p in _given(y_true, y_proba)], limit=0
            ),
            "You replace only an exact 0. Replace every probability that is below `1e-9`.",
        ),
    ],
    hints=[
        "`given` is `p` when the label is 1, and `1 - p` when it is 0.",
        "Each case adds `-math.log(max(given, 1e-9))`. At the end, divide by the number of cases.",
    ],
    reasoning="Each case pays for the probability that it gave to what happened. Clipping keeps "
    "the cost of a certain mistake large but finite.",
)

Rows = list[list[float]]


def multiclass_log_loss(y_rows: Rows, p_rows: Rows) -> float:
    total = 0.0
    for y_row, p_row in zip(y_rows, p_rows):
        for y, p in zip(y_row, p_row):
            total += -y * math.log(max(p, 1e-9))
    return total / len(y_rows)


def _picked(y_rows: Rows, p_rows: Rows) -> list[float]:
    return [p_row[y_row.index(1)] for y_row, p_row in zip(y_rows, p_rows)]


def _cells(y_rows: Rows, p_rows: Rows) -> list[tuple[float, float]]:
    return [cell for y_row, p_row in zip(y_rows, p_rows) for cell in zip(y_row, p_row)]


def _rows_of_forecasts(rng: Random) -> tuple[list[list[int]], list[list[float]]]:
    classes, cases = range(rng.randint(2, 5)), range(rng.randint(1, 4))
    y_rows = [
        [int(each == true) for each in classes] for true in rng.choices(classes, k=len(cases))
    ]
    tenths = [[0, 1, *rng.choices(classes, k=8)] for _ in cases]
    return y_rows, [[row.count(each) / 10 for each in classes] for row in tenths]


write_multiclass_log_loss = WriteFunction(
    slug="write-multiclass-log-loss",
    title="Write multiclass log loss",
    section="More than two classes",
    prompt="`y_rows` and `p_rows` are lists with one row for each case. Each row is a list with "
    "one entry for each class, and there may be any number of classes. A row of `y_rows` has a 1 "
    "for the class that happened and 0 elsewhere, such as `[0, 0, 1]`. The same row of `p_rows` "
    "has the probability given to each class, such as `[0.1, 0.5, 0.4]`.\n\n"
    "Return the log loss. Clip the probabilities: use `1e-9`, which is one billionth, in place of "
    "any that is below `1e-9`. For `math.log`, you need `import math`.",
    reference=multiclass_log_loss,
    cases=[
        ([[1, 0, 0], [0, 0, 1]], [[0.7, 0.2, 0.1], [0.1, 0.5, 0.4]]),
        ([[0, 1], [1, 0], [0, 1]], [[0.2, 0.8], [0.6, 0.4], [0.9, 0.1]]),
        ([[0, 0, 1, 0]], [[0.4, 0.3, 0.2, 0.1]]),
        ([[0, 1, 0], [1, 0, 0]], [[0.5, 0.5, 0.0], [1.0, 0.0, 0.0]]),
        ([[0, 0, 1], [0, 1, 0]], [[0.6, 0.4, 0.0], [0.1, 0.8, 0.1]]),
    ],
    draw=_rows_of_forecasts,
    limits=(0, math.inf),
    wide_draw=wide.rows_of_forecasts,
    mistakes=[
        Mistake(
            "mean-of-cells",
            lambda y_rows, p_rows: multiclass_log_loss(y_rows, p_rows) / len(y_rows[0]),
            "You divided by the number of cells in the matrix. Each row is one case, so divide "
            "by the number of rows.",
        ),
        Mistake(
            "mean-of-columns",
            lambda y_rows, p_rows: (
                multiclass_log_loss(y_rows, p_rows) * len(y_rows) / len(y_rows[0])
            ),
            "You divided by the number of classes. Each row is one case, so divide by the number "
            "of rows.",
        ),
        Mistake(
            "favourite",
            lambda y_rows, p_rows: _mean_loss([max(row) for row in p_rows]),
            "You used the largest probability in each row. Use the one in the column where the "
            "label is 1, even when the model favoured another class.",
        ),
        Mistake(
            "binary-in-each-column",
            lambda y_rows, p_rows: (
                sum(len(y) * log_loss(y, p) for y, p in zip(y_rows, p_rows)) / len(y_rows)
            ),
            "You charged for the other columns too, with `1 - p`. Here the classes that did not "
            "happen add nothing.",
        ),
        Mistake(
            "binary-for-each-row",
            lambda y_rows, p_rows: fmean(map(log_loss, y_rows, p_rows)),
            "You treated each column as a yes-or-no case of its own, as a log loss for two "
            "classes does if it is given a row. A row is one case, and only the column whose "
            "label is 1 is charged.",
        ),
        Mistake("no-minus", lambda y_rows, p_rows: -multiclass_log_loss(y_rows, p_rows), _NO_MINUS),
        Mistake(
            "no-mean",
            lambda y_rows, p_rows: len(y_rows) * multiclass_log_loss(y_rows, p_rows),
            _NO_MEAN,
        ),
        Mistake(
            "no-clipping",
            lambda y_rows, p_rows: _mean_loss(_picked(y_rows, p_rows), limit=0),
            _NO_CLIPPING,
        ),
        Mistake(
            "no-clipping-in-any-column",
            lambda y_rows, p_rows: (
                -sum(y * math.log(p) for y, p in _cells(y_rows, p_rows)) / len(y_rows)
            ),
            "The formula is right, but a probability of 0 has no logarithm, even in a column whose "
            "label is 0. Clip each one first, with `max(p, 1e-9)`.",
        ),
        Mistake(
            "label-inside-the-logarithm",
            lambda y_rows, p_rows: (
                -sum(math.log(max(y * p, 1e-9)) for y, p in _cells(y_rows, p_rows)) / len(y_rows)
            ),
            "Every column whose label is 0 is charged as a certain mistake. Take the logarithm "
            "first and multiply by the label afterwards, so that those columns add nothing.",
        ),
    ],
    hints=[
        "Add up a loss for each case, and then take the mean. `for y_row, p_row in zip(y_rows, "
        "p_rows)` gives one case's two rows at a time.",
        "`y_row.index(1)` is the column of the class that happened. Take the probability in that "
        "column of `p_row`, and clip it. The case's loss is minus the logarithm of that.",
    ],
    reasoning="The 1 in each label's row picks out one probability, and only that one is charged. "
    "The others matter because they leave less for the class that happened.",
)

two_high_aucs = Question(
    "two-high-aucs",
    "Two models give probabilities for the same cases, and both have an AUC of about 0.99. What "
    "does that tell you about their log losses?",
    [
        Option(
            "They can be high or low, and far apart",
            "AUC sees only the order of the cases. Log loss also sees how sure a model is, and a "
            "few confident mistakes can make it large while hardly changing the order.",
            right=True,
        ),
        Option(
            "They will both be low, and close to 0",
            "A model could rank perfectly while giving every positive 0.51<!-- given --> and "
            "every negative 0.49<!-- given -->. Its log loss would be `−log(0.51) = 0.67`.",
        ),
        Option(
            "They can be high or low, but about equal",
            "Push one model's probabilities towards 0 and 1, keeping their order. Its AUC stays "
            "the same. What happens to the cost of each mistake?",
        ),
    ],
    title="From AUC to log loss",
    section="Two real models",
)

same_forecast_daily = Question(
    "same-forecast-daily",
    "It rains on 30% of days, and a forecaster gives rain a chance of 0.3 every day. Is she "
    "calibrated?",
    [
        Option(
            "No, and she cannot be unless she sometimes forecasts rain",
            "Calibration uses no threshold. Take all the days on which she said 0.3. What share "
            "of them were wet?",
        ),
        Option(
            "Yes, and another forecaster could have a lower log loss",
            "Her calibration curve is one dot, exactly on the diagonal, and yet she is only the "
            "baseline. Good probabilities are calibrated and also tell the cases apart. Log loss "
            "rewards both.",
            right=True,
        ),
        Option(
            "Yes, and no other forecaster could have a lower log loss",
            "No other fixed forecast could. But someone who can see which days will be wet can "
            "be calibrated too, with forecasts much nearer to 0 and 1.",
        ),
    ],
    title="The same forecast every day",
    section="Calibration curves",
)


def brier_of_one_forecast(forecast: float, days: int, wet: int) -> float:
    return (wet * (forecast - 1) ** 2 + (days - wet) * forecast**2) / days


brier_by_hand = ByHand(
    slug="brier-by-hand",
    title="A Brier score by hand",
    section="The Brier score",
    prompt="A forecaster gives rain a chance of {{forecast}} on each of {{days}} days, and "
    "{{wet}} of them turn out wet. What is the Brier score, from 0 to 1?",
    reference=brier_of_one_forecast,
    numbers={"forecast": 0.8, "days": 20, "wet": 13},
    draw=lambda rng: {
        "forecast": rng.randint(6, 9) / 10,
        "days": rng.choice([20, 25, 30]),
        "wet": rng.randint(11, 19),
    },
    mistakes=[
        Mistake(
            "not-squared",
            lambda forecast, days, wet: (wet * (1 - forecast) + (days - wet) * forecast) / days,
            "That is the mean distance from the label. Square each distance before you add.",
        ),
        Mistake(
            "mean-first",
            lambda forecast, days, wet: (forecast - wet / days) ** 2,
            "You compared the forecast with the share of wet days. Compare it with each day's "
            "own label, 1 or 0, and take the mean afterwards.",
        ),
        Mistake(
            "sides-swapped",
            lambda forecast, days, wet: brier_of_one_forecast(1 - forecast, days, wet),
            "You have the two kinds of day the wrong way round. A wet day's label is 1, so its "
            "distance is 1 minus the forecast.",
        ),
        Mistake("no-mean", lambda **n: n["days"] * brier_of_one_forecast(**n), _NO_MEAN),
    ],
    hints=[
        "There are only two kinds of day. How far is the forecast from 1, and how far from 0?",
        "Square both distances. Multiply each square by the number of days of that kind, add, "
        "and divide by all the days.",
    ],
    reasoning="Every wet day costs the square of the forecast's distance from 1, and every dry "
    "day the square of its distance from 0. The Brier score is the mean over all the days.",
)

loss_and_accuracy_claim = Question(
    "loss-and-accuracy-claim",
    "A report says:\n\n"
    '> "We tried two models on three cases, all positive. Model A gave them 0.6, 0.4 and 0.4, and '
    "model B gave them 0.9, 0.9 and 0.01. At a threshold of 0.5, B is twice as accurate on these "
    'cases. Even so, A has much the better log loss."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: the model with the better log loss gets more cases right",
            "Count them. All three cases are positive, so a model is right wherever its "
            "probability reaches the threshold. Does log loss count mistakes, or ask how bad each "
            "was?",
        ),
        Option(
            "No: B's two confident right answers give it the lower log loss",
            "Those two cost little, but work out the third. A has `−(log(0.6) + 2 × log(0.4)) / 3 "
            "= 0.78`, and B has `−(2 × log(0.9) + log(0.01)) / 3 = 1.61`.",
        ),
        Option(
            "Yes: B's one mistake costs more than the two that A makes",
            "A gets one right and B gets two. A's two mistakes are near the threshold and cost "
            "`−log(0.4) = 0.92` each, while B's one mistake costs `−log(0.01) = 4.61`. A lower "
            "log loss often goes with a higher accuracy, but it need not.",
            right=True,
        ),
        Option(
            "No: the better log loss is the higher one, which B has",
            "B does have the higher log loss. But a loss is a penalty, so lower is better: a "
            "model that is sure and right every time gets 0.",
        ),
    ],
    title="Log loss and accuracy",
    section="From multiplying to adding",
)


TASKS = [
    Task(
        "best-forecast-three-wet",
        "price_of_confidence",
        "With 3<!-- given --> wet days in ten, get the log loss below 0.62<!-- given -->.",
        lambda s: s.wet == 3 and number_in(s.numbers["Log loss of 3 wet and 7 dry"]) < 0.62,
        "A higher forecast makes the wet days cheaper and the dry days dearer. There are more dry "
        "days.",
        "The log loss is lowest at a forecast of 0.3<!-- given -->, where it is 0.611<!-- "
        "reading('price_of_confidence', 'Log loss of 3 wet and 7 dry', wet=3, forecast=0.3) -->. "
        "With 7<!-- given --> wet days, it is lowest at 0.7<!-- given -->. Each time, the best "
        "forecast is the share of days that are wet.",
    ),
    Task(
        "when-boldness-pays",
        "price_of_confidence",
        "With a forecast of 0.99<!-- given -->, get the log loss below 0.4<!-- given -->.",
        lambda s: (
            s.forecast == 0.99
            and number_in(s.numbers[f"Log loss of {s.wet} wet and {10 - s.wet} dry"]) < 0.4
        ),
        "You may not change the forecast, but you may change the weather.",
        "All ten days must be wet. Then the log loss is only 0.010<!-- "
        "reading('price_of_confidence', 'Log loss of 10 wet and 0 dry', wet=10) -->, but a single "
        "dry day takes it to 0.470<!-- reading('price_of_confidence', 'Log loss of 9 wet and 1 "
        "dry', wet=9) -->. A forecast this bold pays only if it is hardly ever wrong.",
    ),
    Task(
        "onto-the-diagonal",
        "bold_or_timid",
        "Find the boldness that gives the lowest log loss.",
        lambda s: s.boldness == 1,
        "Watch the calibration curve as the log loss falls. Which line is it getting close to?",
        "At a boldness of 1 the curve lies along the diagonal, so the forecasts are calibrated. "
        "The log loss is at its lowest, 0.510<!-- reading('bold_or_timid', 'Log loss', boldness=1) "
        "-->. It rises again whichever way you go from there.",
    ),
    Task(
        "too-timid",
        "bold_or_timid",
        "Make the highest bin say less than 75%<!-- given -->, though nearly all of its days are "
        "wet.",
        lambda s: number_in(s.numbers["Highest bin"], 0) < 0.75,
        "You want a forecaster that knows more than it dares to say.",
        "At a boldness of 0.3<!-- given --> or less, the forecasts huddle round a half, and days "
        "that are given about 70%<!-- given --> are nearly all wet. That is under-confidence, and "
        "it makes the curve steeper than the diagonal.",
    ),
]
