import math
from itertools import pairwise
from random import Random
from typing import Any

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

ten_scans_each = Question(
    "ten-scans-each",
    "A clinic has 10 scans of each of 100 patients, and one patient's scans are much alike. A coin "
    "toss labels each patient ill or well, and all their scans get that label. You cross-validate "
    "a random forest on the 1,000 scans, with shuffled folds. What accuracy will it report?",
    [
        Option(
            "Well under 50%",
            "Nothing pushes the forest towards the wrong label. Think about which scans it has "
            "trained on when it meets a held-out one.",
        ),
        Option(
            "About 50%",
            "That is what it would get on new patients. But shuffling scatters each patient's "
            "scans over the folds, so are the held-out patients new?",
        ),
        Option(
            "Well over 50%",
            "Each held-out scan has near twins in training, with the same label. The forest can "
            "recognise the patient, and repeat that label, without knowing anything about illness.",
            right=True,
        ),
    ],
    title="Ten scans each",
    section="The same patient on both sides",
    ordered=True,
)


def share_already_met(training: list[str], validation: list[str]) -> float:
    met = [name for name in validation if name in training]
    return len(met) / len(validation)


def _names(rng: Random, most: int) -> list[str]:
    return drawn.names(rng, ["P1", "P2", "P10", "P11", "P21"], most)


write_share_already_met = WriteFunction(
    slug="write-share-already-met",
    title="Check a split for shared patients",
    section="The same patient on both sides",
    prompt="A table has a row for each scan, and a patient may have several. `training` lists the "
    "patient of each training row, and `validation` the patient of each validation row. Neither "
    "is empty. Return the share of the validation rows, from 0 to 1, whose patient also has a row "
    "in training.\n\n"
    'For `["A", "B"]` in training and `["A", "A", "C"]` in validation, that is two rows out of '
    "three. In Python, `name in training` says whether a name is in that list.",
    reference=share_already_met,
    cases=[
        (["A", "B"], ["A", "A", "C"]),
        (["A", "A", "A", "B", "D"], ["C", "A", "E", "C"]),
        (["A", "B", "B"], ["C", "D"]),
        (["B", "A", "C"], ["A", "B"]),
    ],
    draw=lambda rng: (_names(rng, 6), _names(rng, 5)),
    wide_draw=wide.two_lists_of_names,
    mistakes=[
        Mistake(
            "patients-not-rows",
            lambda training, validation: share_already_met(training, list(set(validation))),
            "That is the share of the validation *patients*. Count rows: a patient with two "
            "validation rows counts twice.",
        ),
        Mistake(
            "patients-over-rows",
            lambda training, validation: len(set(training) & set(validation)) / len(validation),
            "You counted each shared patient once, and divided by the rows. Count every "
            "validation row of such a patient.",
        ),
        Mistake(
            "training-rows",
            lambda training, validation: share_already_met(validation, training),
            "That is the share of the *training* rows. Go through the validation rows, and look "
            "for each one's patient in training.",
        ),
        Mistake(
            "strangers",
            lambda training, validation: 1 - share_already_met(training, validation),
            "That is the share whose patient is *not* in training.",
        ),
        Mistake(
            "count",
            lambda training, validation: sum(name in training for name in validation),
            "That is the number of such rows. Divide by the number of validation rows.",
        ),
        Mistake(
            "once-for-each-match",
            lambda training, validation: sum(map(training.count, validation)) / len(validation),
            "A validation row is counted once for each training row of its patient. It should "
            "count just once, however many there are.",
        ),
        Mistake(
            "side-by-side",
            lambda training, validation: (
                sum(a == b for a, b in zip(training, validation)) / len(validation)
            ),
            "You compare the two lists position by position. A patient may be anywhere in "
            "`training`, so look for each name with `in`.",
        ),
    ],
    hints=[
        "Loop with `for name in validation`, and count the names that are in `training`.",
        "Divide that count by `len(validation)`.",
    ],
    reasoning="If the model is meant for new patients, this share should be 0. On any row that it "
    "counts, the model may be right just because it recognises the patient.",
)

sold_to_other_hospitals = Question(
    "sold-to-other-hospitals",
    "You have X-rays from 12 hospitals, with several of each patient. Each hospital has its own "
    "machine and its own mix of patients, and no patient went to two. Your model will be sold to "
    "other hospitals. Which folds best show how it will do there?",
    [
        Option(
            "Folds that keep each patient's X-rays together",
            "That hides the held-out patients, but the model still trains on their hospitals. It "
            "can learn that one machine's pictures are mostly of ill people, which is no help at "
            "a new hospital.",
        ),
        Option(
            "Folds that keep each hospital's X-rays together",
            "The hospital is what will be new, so hold out whole hospitals. That keeps each "
            "patient together too.",
            right=True,
        ),
        Option(
            "Folds that share out each hospital's X-rays evenly",
            "Then every round has trained on every hospital. The buyers' hospitals will be ones "
            "that the model has never met.",
        ),
        Option(
            "Folds that hide each X-ray's hospital, and shuffle",
            "The pictures themselves can give away the machine and the patient. Removing a name "
            "does not make the rows independent.",
        ),
    ],
    title="A model for other hospitals",
    section="Split as the model will be used",
)

thousand_rows_forty_patients = Question(
    "thousand-rows-forty-patients",
    "A test set has 1,000 scans: 25 from each of 40 patients, none of whom was in training. The "
    "model tends to be right on most of a patient's scans, or wrong on most. You work out "
    "Wilson's interval for its accuracy, out of 1,000. What can you say of that interval?",
    [
        Option(
            "It is too narrow",
            "It takes the scans for 1,000 independent cases. Much of the luck lies in which 40 "
            "patients came, and more scans of those same patients do not average it away.",
            right=True,
        ),
        Option(
            "It is about right",
            "Keeping these patients out of training prevents leakage. It does not make one "
            "patient's scans independent of each other, as the interval assumes.",
        ),
        Option(
            "It is too wide",
            "Scans that agree can look like strong evidence. But a scan that mostly repeats "
            "another adds less than a new patient would, so there is more doubt, not less.",
        ),
    ],
    title="A thousand scans",
    section="An interval for grouped rows",
    ordered=True,
)


def margin_of_copies(patients: int, copies: int, accuracy: float) -> float:
    return 2 * math.sqrt(accuracy * (1 - accuracy) / patients)


margin_of_copies_by_hand = ByHand(
    slug="margin-of-copies-by-hand",
    title="A margin when rows repeat",
    section="An interval for grouped rows",
    prompt="A test set has {{copies}} rows for each of {{patients}} patients. One patient's rows "
    "are so alike that a model is always right on all of them or wrong on all of them. Its "
    "accuracy is {{accuracy%}}. What is the honest margin of that accuracy? Take the margin to be "
    "two standard errors, and give it as a share from 0 to 1.",
    reference=margin_of_copies,
    numbers={"patients": 60, "copies": 12, "accuracy": 0.7},
    draw=lambda rng: {
        "patients": 20 * rng.randint(3, 9),
        "copies": rng.randint(6, 25),
        "accuracy": rng.choice([0.55, 0.6, 0.65, 0.7, 0.75, 0.8]),
    },
    mistakes=[
        Mistake(
            "every-row",
            lambda patients, copies, accuracy: margin_of_copies(patients * copies, 1, accuracy),
            "You counted every row as a case. A patient's rows all give the same result, so "
            "there is only one result for each patient.",
        ),
        Mistake(
            "rows-of-one-patient",
            lambda patients, copies, accuracy: margin_of_copies(copies, 1, accuracy),
            "You divided by the rows of one patient. The independent cases are the patients.",
        ),
        Mistake(
            "one-standard-error",
            lambda **numbers: margin_of_copies(**numbers) / 2,
            "That is one standard error. The margin is two of them.",
        ),
        Mistake(
            "exact-z",
            lambda **numbers: margin_of_copies(**numbers) * 0.98,
            "You multiplied the standard error by the more exact figure, which is a little under "
            "2. Here, use 2.",
        ),
    ],
    hints=[
        "How many separate results are there? Call that number `n`.",
        "With the accuracy as a share `p`, the margin is `2 * (p * (1 - p) / n) ** 0.5`.",
    ],
    reasoning="Writing a result down again adds no evidence. So the standard error is out of the "
    "patients, and the number of rows for each plays no part.",
)


def resampled_rows(patients: list[str], drawn: list[str]) -> list[int]:
    rows = []
    for name in drawn:
        for row in range(len(patients)):
            if patients[row] == name:
                rows.append(row)
    return sorted(rows)


def _patients_and_a_draw(rng: Random) -> tuple[list[str], list[str]]:
    patients = _names(rng, 7)
    distinct = sorted(set(patients))
    return patients, rng.choices(distinct, k=rng.randint(1, 4))


write_resampled_patients = WriteFunction(
    slug="write-resampled-patients",
    title="One resample of patients",
    section="Resample patients",
    prompt="`patients` lists the patient of each row of a table, whose rows are numbered from 0. "
    "A bootstrap has drawn the patients in `drawn`, where a name may appear more than once. Each "
    "time that a patient is drawn, all their rows join the resample. Fill in the blanks to "
    "return the resample's row numbers, as a sorted list.\n\n"
    'So `resampled_rows(["A", "B", "A"], ["A", "A"])` is `[0, 0, 2, 2]`.',
    stub="""
        def resampled_rows(patients, drawn):
            rows = []
            for name in drawn:
                for row in range(len(patients)):
                    if ...:
                        rows.append(...)
            return sorted(rows)
    """,
    reference=resampled_rows,
    cases=[
        (["A", "B", "A"], ["A", "A"]),
        (["A", "A", "B", "C", "C", "C"], ["C", "A", "C"]),
        (["B", "A", "C", "B"], ["C", "B", "A"]),
        (["A", "A", "A", "B"], ["B", "B"]),
    ],
    draw=_patients_and_a_draw,
    wide_draw=wide.patients_and_a_draw,
    mistakes=[
        Mistake(
            "repeats-once",
            lambda patients, drawn: resampled_rows(patients, list(set(drawn))),
            "A patient who was drawn twice brought their rows only once. They must bring them "
            "each time, or the resamples would vary too little.",
        ),
        Mistake(
            "first-row-only",
            lambda patients, drawn: sorted(patients.index(name) for name in drawn),
            "You took only the first row of each patient. A patient brings all their rows.",
        ),
        Mistake(
            "names",
            lambda patients, drawn: sorted(patients[i] for i in resampled_rows(patients, drawn)),
            "Those are the patients' names. Return the numbers of their rows.",
            slip=Slip.FORM,
        ),
    ],
    hints=[
        "For each name that was drawn, the inner loop looks at every row. Which rows are theirs?",
        "If `patients[row] == name`, add the row with `rows.append(row)`.",
    ],
    reasoning="A patient is in or out as a whole, as they were when the data was collected. So the "
    "resamples vary about as much as new sets of patients would. They need not all have the same "
    "number of rows.",
)

shuffle_the_days = Question(
    "shuffle-the-days",
    "A growing shop has two years of daily sales, with good and bad spells that last for weeks. "
    "It will forecast them with a random forest, whose features are the day's number and the day "
    "of the week, and train it again every three months. You cross-validate the forest on the two "
    "years, with shuffled folds. What will they report?",
    [
        Option(
            "A smaller error than the shop will get",
            "A held-out day usually has its neighbours in training, and they show how high sales "
            "were at the time. In use, the forest's newest day is up to three months old, and it "
            "has none of the days that come after.",
            right=True,
        ),
        Option(
            "The same error as the shop will get",
            "Shuffling helps when the order of the rows is an accident. Here the order is part of "
            "the task. How near to a held-out day is the nearest training day, and how near will "
            "it be in use?",
        ),
        Option(
            "A larger error than the shop will get",
            "Each round does lose some training days. But it gains something worth far more, "
            "which is days close to the one that it is asked about.",
        ),
    ],
    title="Shuffling the days",
    section="Rows in time",
    ordered=True,
)


def forward_round(origin: int, size: int, gap: int) -> tuple[list[int], list[int]]:
    training = list(range(origin - gap))
    validation = list(range(origin, origin + size))
    return training, validation


def _runs(training_end: int, start: int, end: int) -> tuple[list[int], list[int]]:
    return list(range(training_end)), list(range(start, end))


write_forward_round = WriteFunction(
    slug="write-forward-round",
    title="One round with a buffer",
    section="When labels come late",
    prompt="A table has a row for each day, in order, numbered from 0. One round validates on "
    "`size` rows, starting at row `origin`. It trains on all the earlier rows, except for the "
    "`gap` rows just before `origin`, whose labels would not have come yet. `gap` may be 0, and "
    "is less than `origin`. Fill in the blanks to return the two lists of row numbers.\n\n"
    "In Python, `range(a, b)` starts at `a` and stops just before `b`.",
    stub="""
        def forward_round(origin, size, gap):
            training = list(range(0, ...))
            validation = list(range(..., ...))
            return training, validation
    """,
    reference=forward_round,
    cases=[(5, 3, 2), (4, 2, 0), (7, 1, 3), (2, 4, 1)],
    draw=lambda rng: (origin := rng.randint(1, 9), rng.randint(1, 6), rng.randrange(origin)),
    wide_draw=wide.forward_round,
    mistakes=[
        Mistake(
            "no-gap",
            lambda origin, size, gap: forward_round(origin, size, 0),
            "You train right up to the origin. The last `gap` of those rows have no labels yet.",
        ),
        Mistake(
            "validation-moved",
            lambda origin, size, gap: forward_round(origin + gap, size, gap),
            "You made the buffer by moving the validation rows later. They start at `origin`, and "
            "the buffer comes off the end of the training rows.",
        ),
        Mistake(
            "gap-too-short",
            lambda origin, size, gap: forward_round(origin, size, gap - 1),
            "You train on one row too many. Exactly `gap` rows lie between the last training row "
            "and the origin.",
        ),
        Mistake(
            "gap-too-long",
            lambda origin, size, gap: forward_round(origin, size, gap + 1),
            "You train on one row too few. `range` already stops just before its end.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "size-as-end",
            lambda origin, size, gap: _runs(origin - gap, origin, size),
            "`size` is how many rows to validate on, and not where they end. Count on from "
            "`origin`.",
        ),
    ],
    hints=[
        "If `gap` were 0, the training rows would be `range(0, origin)`. Stop `gap` rows sooner.",
        "The validation rows start at `origin`, and stop just before `origin + size`.",
    ],
    reasoning="The round imitates standing at the origin. You could train only on the rows whose "
    "labels had come by then, and you would use the model on the rows that come next.",
)

forecast_r2_claim = Question(
    "forecast-r2-claim",
    "A growing shop forecasts each next day's sales. Its analyst writes:\n\n"
    '> "We always trained on the past and validated on later days. Over nearly two years of those '
    'days, R² is 0.87. So the model is far better than having no model."\n\n'
    "The figure is right. Does the claim hold?",
    [
        Option(
            "No: the days were not shuffled before the split",
            "The model will be used on days that come after its training, and the splits imitate "
            "that. They are the part that the analyst got right.",
        ),
        Option(
            "No: a useful forecast has an R² above 0.95",
            "No value of R² is enough by itself. When sales change a lot over the years and "
            "little from day to day, even a poor forecast can get a high one.",
        ),
        Option(
            "No: R² sets the model against the wrong baseline",
            "R² compares the model with always predicting the mean, which is a feeble forecast "
            "for a growing shop. With no model, you would repeat a recent day's sales, and that "
            "might well do better.",
            right=True,
        ),
        Option(
            "Yes: an R² so far above 0 beats the baseline",
            "It beats one baseline, the mean of all the days. Is that how a shopkeeper with no "
            "model would guess tomorrow's sales?",
        ),
    ],
    title="A forecast's R²",
    section="The same as yesterday",
)


def relative_mae(monday: int, sold: list[int], forecasts: list[int]) -> float:
    yesterdays = [monday, *sold[:-1]]
    model_mae = sum(abs(a - b) for a, b in zip(sold, forecasts)) / len(sold)
    naive_mae = sum(abs(a - b) for a, b in zip(sold, yesterdays)) / len(sold)
    return model_mae / naive_mae


def _mae(actual: list[int], forecasts: list[Any]) -> float:
    return float(sum(abs(a - b) for a, b in zip(actual, forecasts)) / len(actual))


def _week_of_sales(rng: Random) -> dict[str, Any]:
    days = [rng.randint(40, 70)]
    for _ in range(4):
        days.append(days[-1] + rng.choice([-7, -5, -4, -2, 3, 4, 6, 8]))
    forecasts = [day + rng.choice([-8, -6, -3, -1, 1, 2, 5, 7]) for day in days[1:]]
    return {"monday": days[0], "sold": days[1:], "forecasts": forecasts}


relative_mae_by_hand = ByHand(
    slug="relative-mae-by-hand",
    title="Relative MAE by hand",
    section="The same as yesterday",
    prompt="A stall sells {{monday}} pies on Monday. From Tuesday to Friday it sells `{{sold}}`, "
    "and a model's forecasts for those four days were `{{forecasts}}`. What is the model's "
    'relative MAE on those days, against the naive forecast "the same as yesterday"?',
    reference=relative_mae,
    numbers={"monday": 50, "sold": [54, 51, 58, 63], "forecasts": [49, 57, 55, 71]},
    draw=_week_of_sales,
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "upside-down",
            lambda **numbers: 1 / relative_mae(**numbers),
            "The model's MAE goes on top, so that a value below 1 beats the baseline.",
        ),
        Mistake(
            "model-only",
            lambda monday, sold, forecasts: _mae(sold, forecasts),
            "That is the model's own MAE. Divide it by the MAE of the naive forecast.",
        ),
        Mistake(
            "always-monday",
            lambda monday, sold, forecasts: _mae(sold, forecasts) / _mae(sold, [monday] * 4),
            "Your baseline repeats Monday all week. It should move on: Wednesday's naive forecast "
            "is what was sold on Tuesday.",
        ),
        Mistake(
            "the-mean",
            lambda monday, sold, forecasts: _mae(sold, forecasts) / _mae(sold, [sum(sold) / 4] * 4),
            "Your baseline is the mean of the four days, which nobody knew beforehand. Forecast "
            "each day by the day before.",
        ),
        Mistake(
            "three-days",
            lambda monday, sold, forecasts: (
                _mae(sold, forecasts) / (sum(abs(a - b) for a, b in pairwise(sold)) / 3)
            ),
            "Your naive forecast leaves out Tuesday. Both MAEs must be on the same four days, and "
            "Tuesday's naive forecast is what was sold on Monday.",
        ),
    ],
    hints=[
        "Write down the naive forecast for each of the four days. Tuesday's is Monday's sales.",
        "Find the MAE of the model and of the naive forecast. Divide the first by the second.",
    ],
    reasoning="Both forecasts are judged on the same days, so the ratio says how much error the "
    "model has for each unit of the baseline's. Above 1, repeating yesterday would have been "
    "better.",
)

late_returns = Question(
    "late-returns",
    "A model predicts whether an order will be sent back, which customers may do for up to a "
    "month. You have a table of last year's orders. With it, you imitate training the model on the "
    "first of June and using it through June. Which orders should it train on?",
    [
        Option(
            "Those from January to the end of May",
            "Those are in the past, but some of their labels are not. On the first of June, you "
            "could not know whether an order from late May would come back.",
        ),
        Option(
            "Those from every month apart from June",
            "That includes July and later, which had not happened when the model was trained.",
        ),
        Option(
            "Those before May, and May's early returns",
            "You would know those labels, but the only recent orders in training would be "
            "returned ones. The model could learn that recent orders always come back.",
        ),
        Option(
            "Those from January to the end of April",
            "Their labels were all settled by the first of June. May's were not, so its orders "
            "are used for neither training nor validation.",
            right=True,
        ),
    ],
    title="Training on the first of June",
    section="When labels come late",
)


TASKS = [
    Task(
        "alike-without-a-leak",
        "same_patient",
        "Keep the scans at least 90%<!-- given --> alike, and bring the shuffled folds below "
        "60%<!-- given -->.",
        lambda s: s.likeness >= 0.9 and number_in(s.numbers["Shuffled folds"]) < 0.6,
        "Watch how many held-out scans have their patient in training.",
        "With one scan each, a held-out patient is never in training, so there is nobody to "
        "recognise. Shuffled folds are honest when every row is a different patient.",
    ),
    Task(
        "many-scans-without-a-leak",
        "same_patient",
        "Keep 10<!-- given --> scans of each patient, and bring the shuffled folds below 60%<!-- "
        "given -->.",
        lambda s: s.each == 10 and number_in(s.numbers["Shuffled folds"]) < 0.6,
        "Every patient will be in training. Can you stop the model from recognising them?",
        "At 20%<!-- given --> alike or less, a scan's closest match is usually a stranger's. The "
        "patient is in training, but the model can seldom tell which one they are. A leak needs "
        "rows that are alike, as well as more than one of them.",
    ),
    Task(
        "fewest-scans-that-leak",
        "same_patient",
        "Push the shuffled folds above 80%<!-- given -->, with as few scans of each patient as you "
        "can.",
        lambda s: s.each == 2 and number_in(s.numbers["Shuffled folds"]) > 0.8,
        "Make the scans very alike. Then start from one scan each, and go up.",
        "Two scans each are plenty, if they are much alike. For 78%<!-- reading('same_patient', "
        "'Patient also in training, if shuffled', each=2) --> of the held-out scans, the "
        "patient's other scan is in training, so the model can copy its label. Even a few repeats "
        "can make a useless model look good.",
    ),
    Task(
        "origin-where-forest-wins",
        "rolling_origin",
        "With 91<!-- given --> days of validation, find an origin at which the forest beats “the "
        "same as yesterday”.",
        lambda s: (s.length, s.back) == (91, 1) and number_in(s.numbers["Relative MAE"]) < 1,
        "It wins when the relative MAE is below 1. Look for a stretch in which sales hardly rise.",
        "The forest wins where sales stay near the level that it last trained on, as they do after "
        "day 280<!-- given -->.<!-- holds: reading('rolling_origin', 'Relative MAE', origin=280) < "
        "1 --> But it wins at only 8<!-- reading('rolling_origin', 'Origins where the forest "
        "wins', 0) --> of the 27<!-- reading('rolling_origin', 'Origins where the forest wins') "
        "--> origins. From day 364<!-- given -->, its error is 3.84<!-- reading('rolling_origin', "
        "'Relative MAE') --> times the baseline's. One origin can give either verdict.",
    ),
    Task(
        "forest-wins-most-origins",
        "rolling_origin",
        "Against “the same as last week”, make the forest win at more than half of the origins.",
        lambda s: (
            s.back == 7
            and 2 * number_in(s.numbers["Origins where the forest wins"], 0)
            > number_in(s.numbers["Origins where the forest wins"])
        ),
        "Look at the chart of errors. When are the forest's smallest: soon after the origin, or "
        "long after?",
        "With 7<!-- given --> days of validation, the forest wins at 16<!-- "
        "reading('rolling_origin', 'Origins where the forest wins', 0, back=7, length=7) --> of "
        "the 27 origins. With 91 days it wins at none.<!-- holds: reading('rolling_origin', "
        "'Origins where the forest wins', 0, back=7) == 0 --> It is a fair match for the baseline "
        "only just after it is trained.",
    ),
]
