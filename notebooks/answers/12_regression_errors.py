import math
import random
import statistics

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide

two_judges_of_bus_apps = Question(
    "two-judges-of-bus-apps",
    "Two apps predict how long you will wait for a bus. Ana and Ben compare them on the same "
    "mornings. Ana adds up how many minutes each app was out by. Ben squares each morning's "
    "figure before he adds. Each picks the app with the smaller total. Must they pick the same "
    "one?",
    [
        Option(
            "Yes: a bigger error always has a bigger square",
            "That settles it for one morning. But they add up several. Try an app that is out by "
            "0 and then 3, against one that is out by 2 both times.",
        ),
        Option(
            "Yes: Ben's total is just Ana's total, squared",
            "Ben squares before he adds. For errors of 2 and 2 he gets `4 + 4 = 8`, while Ana's "
            "total squared is `4 × 4 = 16`.",
        ),
        Option(
            "No: one big error counts for more in Ben's total",
            "Squaring keeps single errors in order, but it can change the order of their totals. "
            "Take an app that is out by 0 and then 3, and one that is out by 2 both times. Ana "
            "picks the first, with `0 + 3 = 3` against `2 + 2 = 4`. Ben picks the second, with `4 "
            "+ 4 = 8` against `0 + 9 = 9`.",
            right=True,
        ),
    ],
    title="Two ways to judge an app",
    section="Two mornings, two apps",
)

minutes_to_seconds = Question(
    "minutes-to-seconds",
    "An app predicts how many minutes you will wait for a bus, and you work out its MAE and MSE. "
    "Then you record the same waits and predictions in seconds, so each number is 60 times as "
    "large. What happens to MAE and MSE?",
    [
        Option(
            "Neither of them grows, and neither shrinks",
            "The app is no worse, but these metrics are not shares. An error of 2 minutes is now "
            "written as `2 × 60 = 120`.",
        ),
        Option(
            "One grows 60 times, the other 3,600 times",
            "Each error grows 60 times, and so does MAE. Each square, and so MSE, grows `60 × 60 "
            "= 3600` times. Both metrics have units, so no value is large or small until you know "
            "what was measured.",
            right=True,
        ),
        Option(
            "Both of them grow to 60 times their old size",
            "MAE does. But MSE multiplies each error by itself, and both copies have grown.",
        ),
    ],
    title="From minutes to seconds",
    section="Square them",
)


def mae(y_true: list[float], y_pred: list[float]) -> float:
    sizes = [abs(actual - predicted) for actual, predicted in zip(y_true, y_pred)]
    return sum(sizes) / len(sizes)


def mse(y_true: list[float], y_pred: list[float]) -> float:
    squares = [(actual - predicted) ** 2 for actual, predicted in zip(y_true, y_pred)]
    return sum(squares) / len(squares)


def _mean_residual(y_true: list[float], y_pred: list[float]) -> float:
    return (sum(y_true) - sum(y_pred)) / len(y_true)


def _draw_waits(rng: random.Random) -> dict[str, list[int]]:
    actual = rng.sample(range(5, 21), 4)
    return {"actual": actual, "predicted": [wait + rng.randint(-4, 4) for wait in actual]}


def mae_of_waits(actual: list[float], predicted: list[float]) -> float:
    return sum(abs(a - p) for a, p in zip(actual, predicted)) / len(actual)


mae_by_hand = ByHand(
    slug="mae-by-hand",
    title="MAE by hand",
    section="Drop the signs",
    prompt="On four mornings you waited {{actual}} minutes for a bus. An app had predicted "
    "{{predicted}}. What is its MAE, in minutes?",
    reference=mae_of_waits,
    numbers={"actual": [12, 5, 9, 14], "predicted": [10, 8, 9, 7]},
    draw=_draw_waits,
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "signs-kept",
            lambda actual, predicted: _mean_residual(actual, predicted),
            "You kept the signs, so errors in opposite directions cancelled. Drop each sign "
            "before you add.",
        ),
        Mistake(
            "signs-kept-backwards",
            lambda actual, predicted: -_mean_residual(actual, predicted),
            "You averaged predicted minus actual, signs and all. Drop each sign before you add, "
            "and the order of the subtraction will not matter.",
        ),
        Mistake(
            "total",
            lambda actual, predicted: mae(actual, predicted) * len(actual),
            "That is the total of the absolute errors. Divide it by the number of mornings.",
        ),
        Mistake(
            "one-morning-short",
            lambda actual, predicted: mae(actual, predicted) * len(actual) / (len(actual) - 1),
            "You divided by one morning too few. Every morning counts, even one with no error.",
        ),
        Mistake(
            "squared",
            lambda actual, predicted: mse(actual, predicted),
            "That is MSE. For MAE, drop the signs and do not square.",
        ),
    ],
    hints=[
        "Pair the lists up, place by place. How many minutes was the app out by each morning?",
        "Write each of the four errors without its sign. Then take their mean.",
    ],
    reasoning="MAE is how far out the app was on average, in either direction. It is in minutes, "
    "like the waits.",
)


def mse_and_rmse(residuals: list[int]) -> dict[str, float]:
    mse = sum(residual**2 for residual in residuals) / len(residuals)
    return {"mse": mse, "rmse": mse**0.5}


def _with_its_root(square: float) -> dict[str, float]:
    return {"mse": square, "rmse": math.sqrt(square)}


mse_and_rmse_by_hand = ByHand(
    slug="mse-and-rmse-by-hand",
    title="MSE and RMSE by hand",
    section="Square them",
    prompt="An app predicts how long you will wait for a bus. On four mornings its residuals, "
    "actual minus predicted, are {{residuals}}. Work out its MSE and its RMSE. If you use "
    "Python, `x ** 0.5` is the square root of `x`.",
    reference=mse_and_rmse,
    numbers={"residuals": [1, -3, 5, -1]},
    draw=lambda rng: {
        "residuals": [rng.randint(*ends) for ends in ((1, 3), (-4, -2), (5, 9), (-3, -1))]
    },
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "negative-squares",
            lambda residuals: _with_its_root(statistics.fmean(r * abs(r) for r in residuals)),
            "Your negative residuals gave negative squares. A negative times a negative is "
            "positive. Put brackets round it first: `(-3)**2`.",
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "total",
            lambda residuals: _with_its_root(sum(r**2 for r in residuals)),
            "You added the squares, but did not divide by the number of mornings.",
        ),
        Mistake(
            "mae-squared",
            lambda residuals: _with_its_root(statistics.fmean(map(abs, residuals)) ** 2),
            "You took the mean size first, and squared that. Square each residual, and then "
            "take the mean.",
        ),
        Mistake(
            "root-of-each",
            lambda residuals: (
                mse_and_rmse(residuals) | {"rmse": statistics.fmean(map(abs, residuals))}
            ),
            "MSE is right, but your RMSE is the MAE. Take one square root, of the MSE itself.",
        ),
        Mistake(
            "root-of-the-total",
            lambda residuals: (
                mse_and_rmse(residuals) | {"rmse": math.hypot(*residuals) / len(residuals)}
            ),
            "MSE is right. For RMSE you took the root of the total, and then divided. The root "
            "comes last: take it of the MSE itself.",
            added_later=True,
        ),
    ],
    hints=[
        "Square each residual first. None of the squares is negative.",
        "MSE is the mean of the four squares. RMSE is the square root of that mean.",
    ],
    reasoning="Read the name, root mean squared error, backwards: take the errors, square them, "
    "take the mean, and take the root. RMSE comes out above the mean size of the errors, because "
    "the large ones count for more.",
)

number_on_the_poster = Question(
    "number-on-the-poster",
    "A poster at a bus stop will predict the same wait for everyone. Last week's waits were `[2, "
    "3, 4, 5, 6, 9, 27]`<!-- explorers.one_number_poster().figure.axes[0].lines[1].get_xdata() "
    "--> minutes, with a mean of 8 and a median of 5. Which number on the poster would have given "
    "the lowest MAE last week, and which the lowest MSE?",
    [
        Option(
            "The mean for MAE, and the mean for MSE",
            "Both metrics have mean in their names. But the mean is above five of the seven "
            "waits. What would lowering it by a minute do to each of the absolute errors?",
        ),
        Option(
            "The median for MAE, and the median for MSE",
            "The median leaves an error of `27 − 5 = 22` on the worst day. Think how much its "
            "square would shrink if the number went up by a minute.",
        ),
        Option(
            "The mean for MAE, and the median for MSE",
            "The mean is the one that lies closer to the longest wait. Which metric cares more "
            "about one huge error?",
        ),
        Option(
            "The median for MAE, and the mean for MSE",
            "MSE will accept several slightly larger errors to shrink one huge one, and MAE will "
            "not. So the longest wait pulls MSE's best number up to the mean, while MAE's stays "
            "in the middle.",
            right=True,
        ),
    ],
    title="One prediction for every wait",
    section="One number on a poster",
)

_CASES = [
    ([10, 8, 6], [9, 12, 6]),
    ([10, 8], [8, 10]),
    ([3], [10]),
    ([-2, 4, 0, 1], [3, -1, 0, -2]),
    ([1.5, 2.0, 4.0], [1.0, 2.25, 4.0]),
    ([5, 7], [5, 7]),
    ([4, 4, 1], [2, 2, 2]),
]

write_mae = WriteFunction(
    slug="write-mae",
    title="Write MAE",
    section="Drop the signs",
    prompt="`y_true` is a list of actual values, and `y_pred` lists a model's prediction for each "
    "of them. Fill in the blanks to return the mean absolute error, or MAE. Python's `abs(x)` is "
    "the absolute value of `x`.",
    stub="""
        def mae(y_true, y_pred):
            sizes = [... for actual, predicted in zip(y_true, y_pred)]
            return ...
    """,
    reference=mae,
    cases=_CASES,
    draw=drawn.values_and_predictions,
    limits=(0, math.inf),
    wide_draw=wide.values_and_predictions,
    mistakes=[
        Mistake(
            "signs-kept",
            _mean_residual,
            "That is the mean residual, in which errors can cancel. Put `abs` round each one.",
        ),
        Mistake(
            "abs-too-late",
            lambda y_true, y_pred: abs(_mean_residual(y_true, y_pred)),
            "You took the absolute value after adding, when the errors had already cancelled. "
            "Take it of each residual.",
        ),
        Mistake(
            "abs-too-early",
            lambda y_true, y_pred: _mean_residual([*map(abs, y_true)], [*map(abs, y_pred)]),
            "You took the absolute values before subtracting. Subtract first: the sign to drop "
            "is the residual's.",
        ),
        Mistake(
            "total",
            lambda y_true, y_pred: mae(y_true, y_pred) * len(y_true),
            "That is the total of the absolute errors. Divide it by the number of cases.",
        ),
        Mistake("squared", mse, "That is MSE. For MAE, use `abs` and do not square."),
    ],
    hints=[
        "A residual is actual minus predicted. Each one loses its sign before you take the mean.",
        "Each size is `abs(actual - predicted)`. Return their sum divided by their number.",
    ],
    reasoning="Each sign goes before anything is added, so nothing can cancel. MAE is 0 only "
    "when every prediction is exactly right.",
)

write_mse = WriteFunction(
    slug="write-mse",
    title="Write MSE",
    section="Square them",
    prompt="`y_true` is a list of actual values, and `y_pred` lists a model's prediction for each "
    "of them. Return the mean squared error, or MSE.",
    reference=mse,
    cases=_CASES,
    draw=drawn.values_and_predictions,
    limits=(0, math.inf),
    wide_draw=wide.values_and_predictions,
    mistakes=[
        Mistake(
            "squared-too-late",
            lambda y_true, y_pred: _mean_residual(y_true, y_pred) ** 2,
            "You squared the mean, when the errors had already cancelled. Square each residual.",
        ),
        Mistake(
            "mae-squared",
            lambda y_true, y_pred: mae(y_true, y_pred) ** 2,
            "That is MAE squared, which is another thing. Square each residual before the mean.",
        ),
        Mistake(
            "no-brackets",
            lambda y_true, y_pred: _mean_residual(y_true, [p**2 for p in y_pred]),
            "Python squares before it subtracts, so `actual - predicted**2` squares only the "
            "prediction. Put brackets round the subtraction.",
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "doubled",
            lambda y_true, y_pred: 2 * _mean_residual(y_true, y_pred),
            "`* 2` doubles each residual. Write `**2`, with two stars, to square it.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "first-case-only",
            lambda y_true, y_pred: (y_true[0] - y_pred[0]) ** 2 / len(y_true),
            "Only the first case is counted. A `return` inside a loop ends it, so put yours after "
            "the loop.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "last-case-only",
            lambda y_true, y_pred: (y_true[-1] - y_pred[-1]) ** 2 / len(y_true),
            "Only the last case is counted. Start a total before the loop, and add each square "
            "to it with `+=`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "caret",
            lambda y_true, y_pred: sum((a - p) ^ 2 for a, p in zip(y_true, y_pred)) / len(y_true),
            "In Python, `^` does not mean a power. Write `**2` to square.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "total",
            lambda y_true, y_pred: mse(y_true, y_pred) * len(y_true),
            "That is the total of the squares. Divide it by the number of cases.",
        ),
        Mistake(
            "root",
            lambda y_true, y_pred: math.sqrt(mse(y_true, y_pred)),
            "That is RMSE. For MSE, leave out the square root.",
        ),
    ],
    hints=[
        "A residual is actual minus predicted. `zip(y_true, y_pred)` gives those two for each "
        "case. Square each residual before you take the mean.",
        "Each square is `(actual - predicted) ** 2`. Return their sum divided by their number.",
    ],
    reasoning="Squaring removes the sign, so there is no need for `abs`. It also makes an error "
    "twice as large count four times as much.",
)


def r_squared(actual: list[float], predicted: list[float]) -> float:
    mean = sum(actual) / len(actual)
    model_mse = sum((a - p) ** 2 for a, p in zip(actual, predicted)) / len(actual)
    baseline_mse = sum((a - mean) ** 2 for a in actual) / len(actual)
    return 1 - model_mse / baseline_mse


def _always_the_mean(actual: list[float]) -> list[float]:
    return [statistics.fmean(actual)] * len(actual)


def _squared_correlation(actual: list[int], predicted: list[int]) -> float:
    return statistics.correlation(actual, predicted) ** 2 if len(set(predicted)) > 1 else math.nan


r2_by_hand = ByHand(
    slug="r2-by-hand",
    title="R² by hand",
    section="R²: the baseline built in",
    prompt="On four mornings you waited {{actual}} minutes for a bus. An app had predicted "
    "{{predicted}}. What is its R²? Give a number that is at most 1, and not a percentage.",
    reference=r_squared,
    numbers={"actual": [4, 6, 10, 12], "predicted": [5, 9, 9, 11]},
    draw=_draw_waits,
    limits=(-math.inf, 1),
    mistakes=[
        Mistake(
            "share-left",
            lambda **numbers: 1 - r_squared(**numbers),
            "That is the share of the baseline's squared error that the app leaves. R² is the "
            "share that it removes, so take your answer from 1.",
        ),
        Mistake(
            "not-squared",
            lambda actual, predicted: (
                1 - mae(actual, predicted) / mae(actual, _always_the_mean(actual))
            ),
            "You compared the two MAEs. R² compares squared errors.",
        ),
        Mistake(
            "roots",
            lambda **numbers: 1 - math.sqrt(1 - r_squared(**numbers)),
            "You compared the two RMSEs. R² compares the MSEs, with no square root.",
        ),
        Mistake(
            "lists-swapped",
            lambda actual, predicted: r_squared(predicted, actual),
            "Your baseline measures how spread out the predictions are. It should compare the "
            "actual waits with their own mean.",
        ),
        Mistake(
            "upside-down",
            lambda **numbers: 1 - 1 / (1 - r_squared(**numbers)),
            "The fraction is upside down. The app's MSE goes on top, and the baseline's below.",
            added_later=True,
        ),
        Mistake(
            "total-over-mean",
            lambda **n: 1 - (1 - r_squared(**n)) * len(n["actual"]),
            "You divided the app's *total* squared error by the baseline's *mean* squared error. "
            "Divide both totals by the number of waits.",
            added_later=True,
        ),
        Mistake(
            "mean-over-total",
            lambda **n: 1 - (1 - r_squared(**n)) / len(n["actual"]),
            "You divided the app's *mean* squared error by the baseline's *total* squared error. "
            "Divide both totals by the number of waits.",
            added_later=True,
        ),
        Mistake(
            "squared-correlation",
            _squared_correlation,
            "That is the squared correlation, which forgives predictions that are all too high or "
            "too spread out. R² compares the model's MSE with that of predicting the mean.",
            added_later=True,
        ),
    ],
    hints=[
        "You need two MSEs: the app's, and that of always predicting the mean of the actual waits.",
        "Divide the app's MSE by the mean's MSE, and take the result from 1.",
    ],
    reasoning="The baseline always predicts the mean wait, and R² is the share of its squared "
    "error that the app removes. Both MSEs are in square minutes, so the units cancel.",
)

read_the_residuals = Question(
    "read-the-residuals",
    "The MAE has gone up. What does the picture add?",
    [
        Option(
            "Most predictions are now too low",
            "A dot above the line is a patient whose actual value is above the prediction. Now "
            "98<!-- np.sum(y_valid > y_faulty) --> of the 111<!-- len(y_valid) --> are there, so "
            "the model makes most patients look better off than they will be. MAE said only that "
            "the errors had grown.",
            right=True,
        ),
        Option(
            "Most predictions are now too high",
            "Most of the dots are high, but a dot's height is actual minus predicted. When that "
            "is positive, which of the two is larger?",
        ),
        Option(
            "Most errors have spread, both ways",
            "Compare the two pictures, and mind the numbers on the axes. The cloud has the same "
            "shape as before. Where does it sit?",
        ),
    ],
    title="Reading a picture of residuals",
    section="Look at the residuals",
    needs_lesson=True,
)

five_minus_signs = Question(
    "five-minus-signs",
    "You cross-validate a linear regression with scikit-learn's `cross_val_score`, and pass it "
    '`scoring="neg_mean_squared_error"`. It gives a figure for each of five folds, and their mean '
    "is −2,978<!-- by_fold.mean() -->. All five are negative. What does that tell you?",
    [
        Option(
            "There is a bug: a mean of squares cannot be negative",
            "The code did what you asked. Read the start of the name after `scoring=`.",
        ),
        Option(
            "The model is poor: it does worse than the baseline",
            "That would make R² negative. MSE is never below 0, however bad the model is.",
        ),
        Option(
            "The signs are a convention: higher has to mean better",
            "The tools that choose models in scikit-learn take higher to be better, so it puts a "
            "minus sign on a loss. Whenever a `scoring` name starts with `neg_`, flip the sign "
            "back. Here the mean MSE is 2,978<!-- -by_fold.mean() -->.",
            right=True,
        ),
        Option(
            "The model aims high: most of its residuals are negative",
            "Negative residuals have positive squares. MSE cannot show a direction.",
        ),
    ],
    title="Five negative figures",
    section="Cross-validate it",
)

average_difference_claim = Question(
    "average-difference-claim",
    "An app predicted the wait for a bus on two days. Its maker says:\n\n"
    '> "Our residuals were +2 and −2 minutes. So the average difference between the actual and '
    'predicted waits is exactly 0, and yet our MAE is 2 minutes."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: the two errors cancel, which makes the MAE 0",
            "They cancel in the mean residual. But an MAE of 0 would mean that every prediction "
            "was perfect, and the app was out on both days.",
        ),
        Option(
            "Yes: the signs are dropped, which makes the MAE 2",
            "The mean residual is 0, so on these days the app leant neither way. That says "
            "nothing about how far out it was. MAE does, because it drops the signs first: `(2 + "
            "2) / 2 = 2`.",
            right=True,
        ),
        Option(
            "No: the errors are squared, which makes the MAE 4",
            "That does stop the errors from cancelling, but it is MSE. What does the A in MAE "
            "stand for?",
        ),
    ],
    title="Two days of residuals",
    section="Drop the signs",
)

mae_gradient_claim = Question(
    "mae-gradient-claim",
    "Some notes on training a model say:\n\n"
    "> \"MSE's gradient is easy to work out, but you need linear programming to work out MAE's "
    'gradient."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: MAE's slope comes straight from the errors' signs",
            "Raise a prediction a little, and its absolute error falls by that much if it was "
            "too low, and rises if it was too high. So the slope is just a sign, except at the "
            "corner. A linear programme does another job: it finds a linear model's best weights "
            "exactly.",
            right=True,
        ),
        Option(
            "No: MAE has no slope for any method to work out",
            "Its curve is made of straight pieces, and each piece has a slope. Only the corners "
            "have no single slope.",
        ),
        Option(
            "No: MSE's gradient is the one that needs a programme",
            "MSE's curve is a smooth bowl. The slope of a squared error is simply in proportion "
            "to the error.",
        ),
        Option(
            "Yes: a linear programme is used to train for MAE",
            "It can be, but think about what it gives you. Is that a slope, or a trained model?",
        ),
    ],
    title="The gradients of MAE and MSE",
    section="Optional: train for MAE instead",
)


TASKS = [
    Task(
        "half-of-the-length",
        "one_late_bus",
        "Make Sunday exactly half of the total length.",
        lambda s: abs(s.sunday) == 11,
        "Sunday's bar must be as long as the other six put together.",
        "The other six days add up to `2 + 3 + 1 + 1 + 3 + 1 = 11` minutes, so Sunday must be 11 "
        "minutes out. It then makes up half of the MAE, but already `121 / 146 = 83%` of the MSE.",
    ),
    Task(
        "half-of-the-area",
        "one_late_bus",
        "Make Sunday exactly half of the total area.",
        lambda s: abs(s.sunday) == 5,
        "Sunday's square must be as large as the other six put together.",
        "The other six squares add up to `4 + 9 + 1 + 1 + 9 + 1 = 25`, so an error of just 5<!-- "
        "given --> minutes matches them all. One bad day takes over the MSE much sooner than it "
        "takes over the MAE.",
    ),
    Task(
        "same-numbers-another-sunday",
        "one_late_bus",
        "Find another residual for Sunday that gives exactly the same numbers as 9<!-- given --> "
        "minutes does.",
        lambda s: s.sunday == -9,
        "A residual is the actual wait minus the predicted one. Must a bus be late?",
        "A bus that comes 9 minutes sooner than predicted counts the same as one that comes 9 "
        "minutes later. Neither MAE nor MSE shows the direction of an error.",
    ),
    Task(
        "poster-for-mae",
        "one_number_poster",
        "Find the number for the poster that has the lowest MAE.",
        lambda s: s.poster == 5,
        "Follow the MAE curve down to its lowest corner.",
        "MAE is lowest at the median, 5<!-- reading('one_number_poster', 'Median wait') -->, with "
        "three waits on each side. Change the longest wait, and the whole curve moves up or down, "
        "but its lowest point stays at 5.",
    ),
    Task(
        "poster-for-mse",
        "one_number_poster",
        "With a longest wait of 27<!-- given --> minutes, find the number for the poster that has "
        "the lowest MSE.",
        lambda s: (s.longest, s.poster) == (27, 8),
        "The MSE curve is nearly flat at the bottom, so watch the figure as well.",
        "MSE is lowest at the mean, 8<!-- reading('one_number_poster', 'Mean wait') -->. That is "
        "longer than five of the seven waits, because the one long wait pulls so hard.",
    ),
    Task(
        "poster-dragged-by-outlier",
        "one_number_poster",
        "Put 10<!-- given --> on the poster, and change the longest wait until no other number has "
        "a lower MSE.",
        lambda s: (s.longest, s.poster) == (41, 10),
        "The dot on the MSE curve must end up at its lowest point. Which way does a longer wait "
        "pull that?",
        "A longest wait of 41<!-- given --> takes the mean to `(2 + 3 + 4 + 5 + 6 + 9 + 41) / 7 = "
        "10`. One bus has moved MSE's best number, while MAE's is still 5.",
    ),
]
