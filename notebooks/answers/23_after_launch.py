from collections.abc import Callable
from typing import Any

from lessons_lib.exercises import (
    ByHand,
    Line,
    Mistake,
    Option,
    PointToLine,
    Question,
    Slip,
    Task,
    WriteAnalysis,
)
from lessons_lib.exercises.shown_numbers import number_in


def flights_since_june() -> Any:
    from lessons_lib import airline

    return airline.year().query("month >= 7").reset_index(drop=True)


def flights_since_launch() -> Any:
    return flights_since_june().query("month >= 10").reset_index(drop=True)


dashboard_of_inputs = Question(
    "dashboard-of-inputs",
    "A model predicts late flights from the timetable. For six months, a dashboard shows that the "
    "mix of every feature has stayed the same, and so have the chances that it gives. "
    "From that alone, what can you say about the cost of its mistakes?",
    [
        Option(
            "It is steady, since the features are steady",
            "The same features give the same predictions. But a mistake depends on the outcome "
            "too, and the dashboard has none.",
        ),
        Option(
            "It is steady, since none of those chances has moved",
            "The chances are worked out from the features alone. They would stay just the same if "
            "every flight were late.",
        ),
        Option(
            "It is unknown, since the weather may be different",
            "Weather or a strike can change what happens to the very same timetable. Nothing on "
            "that dashboard would show it.",
            right=True,
        ),
        Option(
            "It is unknown, since six months are too few",
            "Six years of that dashboard would tell you no more. Think about what it leaves out.",
        ),
    ],
    title="Six months of a dashboard",
    section="Month by month",
)


def ranking_by_month(flights: Any) -> dict[int, float]:
    from sklearn.metrics import roc_auc_score

    figures = {}
    for month, rows in flights.groupby("month"):
        figures[month] = roc_auc_score(rows["late"], rows["chance"])
    return figures


def _each_month(metric: str, *, of_warnings: bool) -> Callable[[Any], dict[int, float]]:
    def figures(flights: Any) -> dict[int, float]:
        from sklearn import metrics

        output = flights["chance"] >= 0.25 if of_warnings else flights["chance"]
        months = flights.assign(output=output).groupby("month")
        return {m: getattr(metrics, metric)(rows["late"], rows["output"]) for m, rows in months}

    return figures


def _all_months_together(flights: Any) -> dict[int, float]:
    return dict.fromkeys(ranking_by_month(flights), ranking_by_month(flights.assign(month=0))[0])


ranking = WriteAnalysis(
    slug="ranking-by-month",
    title="A figure for each month",
    section="Three kinds of change",
    prompt="`flights` has a row for each flight from July to December, with its `month`, its label "
    "`late`, and the `chance` of being late that a model gave it.\n\n"
    "Measure how well the model ranks each month's flights. Use the usual metric that needs no "
    "threshold, and that a change of prevalence alone would not move. Return a dictionary from "
    "each month's number to its figure.",
    stub="""
        from sklearn import metrics as sk  # as in sk.recall_score(labels, predictions)


        def ranking_by_month(flights):
            figures = {}
            for month, rows in ...:
                figures[month] = ...
            return figures
    """,
    reference=ranking_by_month,
    table=flights_since_june,
    mistakes=[
        Mistake(
            "average-precision",
            _each_month("average_precision_score", of_warnings=False),
            "That is average precision. Like precision, it rises when positives become commoner, "
            "even if the ranking is no better.",
        ),
        Mistake(
            "log-loss",
            _each_month("log_loss", of_warnings=False),
            "That is log loss, which judges the chances themselves. A change of prevalence moves "
            "it, even if the ranking is as good as ever.",
        ),
        Mistake(
            "auc-of-warnings",
            _each_month("roc_auc_score", of_warnings=True),
            "You measured the warnings, which are only yes or no. Give the metric the chances.",
        ),
        Mistake(
            "accuracy",
            _each_month("accuracy_score", of_warnings=True),
            "That is accuracy, which depends on a threshold and on the prevalence.",
        ),
        Mistake(
            "all-months-together",
            _all_months_together,
            "Every month has the same figure, which is the whole table's. Inside the loop, use "
            "the month's own `rows`, and not `flights`.",
        ),
    ],
    hints=[
        'Loop over `flights.groupby("month")`. Which metric compares each positive with each '
        "negative, and so does not care how many there are of either?",
        'It is AUC: `sk.roc_auc_score(rows["late"], rows["chance"])`.',
    ],
    reasoning="AUC is the chance that a late flight outranks a punctual one. If each class looks "
    "as it did, that stays the same, however common late flights become. So a real fall in AUC "
    "means that more than the prevalence has changed.",
)

one_low_month = Question(
    "one-low-month",
    "A model of late flights has had a monthly AUC near 0.66. In the latest month, on 1,600 "
    "flights over 30 days, it is 0.61, the lowest so far. What should you do first?",
    [
        Option(
            "See how much the AUC varies over random sets of days",
            "That shows what luck alone does to a month's figure. Some month has to be the "
            "lowest, and a dip means little until you know the usual size of one.",
            right=True,
        ),
        Option(
            "See how much the AUC varies over random sets of rows",
            "That takes the flights to be independent, but those on one day share their weather. "
            "So it can make an ordinary dip look rare.",
        ),
        Option(
            "Train the model again on the latest month's flights",
            "If the dip was luck, you would swap a good model for one that has learnt a few odd "
            "days. You do not yet know that anything has changed.",
        ),
        Option(
            "Move the threshold until the AUC is back where it was",
            "AUC does not depend on the threshold. And you do not yet know that there is anything "
            "to mend.",
        ),
    ],
    title="The lowest month so far",
    section="When a figure dips",
)


def any_false_alarm(figures: int, months: int, rate: float) -> float:
    return 1 - (1 - rate) ** (figures * months)


any_false_alarm_by_hand = ByHand(
    slug="any-false-alarm-by-hand",
    title="Alarms when nothing is wrong",
    section="Set an alarm",
    prompt="A dashboard checks {{figures}} figures at the end of each month. When nothing has "
    "changed, each check still rings with a chance of {{rate%}}, independently of the others. If "
    "nothing changes for {{months}} months, what is the chance, from 0 to 1, of at least one "
    "alarm?",
    reference=any_false_alarm,
    numbers={"figures": 3, "months": 6, "rate": 0.05},
    draw=lambda rng: {
        "figures": rng.randint(2, 5),
        "months": rng.randint(6, 12),
        "rate": rng.choice([0.01, 0.02, 0.03, 0.04, 0.05]),
    },
    mistakes=[
        Mistake(
            "added",
            lambda figures, months, rate: figures * months * rate,
            "That is the mean number of alarms. It is more than the chance of at least one, "
            "because there may be several.",
        ),
        Mistake(
            "no-alarm",
            lambda **numbers: 1 - any_false_alarm(**numbers),
            "That is the chance that no check rings. Take it from 1.",
        ),
        Mistake(
            "one-figure",
            lambda figures, months, rate: any_false_alarm(1, months, rate),
            "That is for one figure. Every figure is checked in every month.",
        ),
        Mistake(
            "one-month",
            lambda figures, months, rate: any_false_alarm(figures, 1, rate),
            "That is for one month. The checks are made again in each month.",
        ),
        Mistake(
            "added-within-a-month",
            lambda figures, months, rate: any_false_alarm(1, months, figures * rate),
            "You added the chances within a month, which counts a month with two alarms twice. "
            "Treat the figures as you treated the months.",
        ),
    ],
    hints=[
        "How many checks are made in all? First find the chance that every one stays silent.",
        "With `n` checks that each ring with chance `p`, all are silent with chance "
        "`(1 - p) ** n`.",
    ],
    reasoning="A rare false alarm becomes a likely one when you check often enough. So watch a few "
    "figures that matter, and set their limits with the number of checks in mind.",
)


def misses_by_cause(flights: Any) -> tuple[int, int, int]:
    misses = flights[flights["late"] & (flights["chance"] < 0.25)]
    no_arrival = misses["arr_delay"].isna()
    left_late = ~no_arrival & (misses["dep_delay"] >= 15)
    the_rest = ~no_arrival & ~left_late
    return no_arrival.sum(), left_late.sum(), the_rest.sum()


def _causes_among(rows: Any) -> tuple[int, int, int]:
    return misses_by_cause(rows.assign(late=True, chance=0))


def _diverted_twice(flights: Any) -> tuple[int, int, int]:
    no_arrival, _, the_rest = misses_by_cause(flights)
    return no_arrival, len(flights.query("late and chance < 0.25 and dep_delay >= 15")), the_rest


def _by_one_column(flights: Any, column: str) -> tuple[int, int, int]:
    return misses_by_cause(flights.assign(dep_delay=flights[column], arr_delay=flights[column]))


causes = WriteAnalysis(
    slug="misses-by-cause",
    title="Count the misses by cause",
    section="Read the errors",
    prompt="`flights` has a row for each flight, with its label `late` and a model's `chance`. A "
    "flight was warned if its chance was 0.25<!-- given --> or more. `dep_delay` and `arr_delay` "
    "are the minutes by which it left and arrived behind time, and are missing if it never did.\n\n"
    "Sort the model's misses into three kinds, and return the three counts, in this order: those "
    "with no arrival; those that arrived, having left 15<!-- given --> minutes or more behind "
    "time; and the rest.",
    stub="""
        def misses_by_cause(flights):
            misses = flights[...]
            no_arrival = ...
            left_late = ...
            the_rest = ~no_arrival & ~left_late
            return no_arrival.sum(), left_late.sum(), the_rest.sum()
    """,
    reference=misses_by_cause,
    table=flights_since_launch,
    mistakes=[
        Mistake(
            "every-late-flight",
            lambda flights: _causes_among(flights[flights["late"]]),
            "You counted every late flight. A miss is a late flight that was not warned.",
        ),
        Mistake(
            "every-unwarned-flight",
            lambda flights: _causes_among(flights[flights["chance"] < 0.25]),
            "You counted every flight that was not warned. It is a miss only if it was late.",
        ),
        Mistake(
            "the-warned-ones",
            lambda flights: _causes_among(flights[flights["late"] & (flights["chance"] >= 0.25)]),
            "Those are the late flights that were warned. The misses have a chance below the "
            "threshold.",
        ),
        Mistake(
            "counted-twice",
            _diverted_twice,
            "A flight that left late and then had no arrival is in two of your counts. Keep it "
            "out of the second, with `~no_arrival &`.",
        ),
        Mistake(
            "false-alarms-too",
            lambda flights: _causes_among(flights[flights["late"] != (flights["chance"] >= 0.25)]),
            "You counted the false alarms too. A miss is a late flight that was not warned.",
        ),
        Mistake(
            "no-brackets",
            lambda flights: _causes_among(flights[~flights["late"]]),
            "Your mask keeps the punctual flights. That happens if a comparison has no round "
            "brackets of its own, since Python works out `&` before `<`.",
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "arrived-late",
            lambda flights: _by_one_column(flights, "arr_delay"),
            "Every miss that arrived was late arriving, so none is left for the third kind. How "
            "late it left is in `dep_delay`.",
        ),
        Mistake(
            "no-departure",
            lambda flights: _by_one_column(flights, "dep_delay"),
            "Your first count is of the misses that never left. Some left and have no arrival, so "
            "look for the blanks in `arr_delay`.",
        ),
        Mistake(
            "over-15",
            lambda flights: misses_by_cause(flights.assign(dep_delay=flights["dep_delay"] - 1)),
            "A flight that left exactly 15 minutes behind time belongs to the second kind. Use "
            "`>=`.",
        ),
    ],
    hints=[
        'A miss is late and not warned: `flights["late"] & (flights["chance"] < 0.25)`.',
        "Make the other masks from `misses`. `isna()` finds the missing arrivals, and `left_late` "
        "needs two conditions, joined by `&`.",
    ],
    reasoning="Each miss is in just one kind, so the counts add up to all the misses. A kind's "
    "count is the most that you could gain by curing that cause alone.",
)

cleaning_the_labels = PointToLine(
    "cleaning-the-labels",
    "Some labels in a test set may be wrong. This program should report how well a model ranks "
    "the test cases, in spite of that. Which line makes its figure untrustworthy, if any?",
    [
        Line(
            'test["chance"] = model.predict_proba(test[known])[:, 1]',
            "The model only predicts here, from columns that are known in time.",
        ),
        Line(
            'test["error"] = (test["late"] - test["chance"]).abs()',
            "This says how far each chance was from its label. Working that out changes no label, "
            "and removes no row.",
        ),
        Line(
            'suspects = test.nlargest(50, "error")',
            "The largest errors are a sensible place to look for wrong labels. What matters is "
            "what is done with them.",
        ),
        Line(
            "print(suspects)",
            "Reading the worst errors is how faults in the labels are found. It does no harm.",
        ),
        Line(
            "test = test.drop(suspects.index)",
            "This removes the model's worst errors, whether their labels were wrong or not, so "
            "even a useless model would look better. Check labels against another source, and "
            "treat all rows alike.",
            at_fault=True,
        ),
        Line(
            'print(roc_auc_score(test["late"], test["chance"]))',
            "AUC suits a question about ranking, and it is given the labels and the chances. Are "
            "the rows still a fair sample?",
        ),
    ],
    if_none="Try it in your head on labels that are all correct. Would the figure stay the same?",
    title="A program for doubtful labels",
    section="Is the label right?",
)


def confirm_a_carrier(flights: Any) -> tuple[float, float]:
    flights = flights.assign(excess=flights["late"] - flights["chance"])
    searched, fresh = flights[flights["month"] <= 9], flights[flights["month"] >= 10]
    slices = searched.groupby("carrier")["excess"].agg(["size", "mean"])
    worst = slices[slices["size"] >= 100]["mean"].idxmax()
    return slices["mean"][worst], fresh[fresh["carrier"] == worst]["excess"].mean()


def _carrier(
    flights: Any, *, fewest: int = 100, sign: int = 1, check_from: int = 10
) -> tuple[float, float]:
    flights = flights.assign(excess=flights["late"] - flights["chance"])
    slices = flights[flights["month"] <= 9].groupby("carrier")["excess"].agg(["size", "mean"])
    worst = (sign * slices[slices["size"] >= fewest]["mean"]).idxmax()
    checked = flights[(flights["month"] >= check_from) & (flights["carrier"] == worst)]
    return slices["mean"][worst], checked["excess"].mean()


def _fresh_excess(flights: Any) -> Any:
    return (flights["late"] - flights["chance"])[flights["month"] >= 10]


def _beyond_the_rest(flights: Any) -> tuple[float, ...]:
    flights = flights.assign(excess=flights["late"] - flights["chance"])
    parts = flights[flights["month"] <= 9], flights[flights["month"] >= 10]
    slices = parts[0].groupby("carrier")["excess"].agg(["size", "mean"])
    worst = slices[slices["size"] >= 100]["mean"].idxmax()
    means = [part["excess"].groupby(part["carrier"] == worst).mean() for part in parts]
    return tuple(mean[True] - mean[False] for mean in means)


carrier = WriteAnalysis(
    slug="confirm-a-carrier",
    title="Confirm a carrier",
    section="Optional: a weak spot of your own",
    prompt="`flights` has a row for each flight from July to December, with its `month`, its "
    "`carrier`, its label `late` and a model's `chance`. A flight's excess is its label minus its "
    "chance.\n\n"
    "Search July to September, among the carriers with at least 100<!-- given --> flights in those "
    "months, for the one with the highest mean excess. Return two numbers: that mean excess, and "
    "the same carrier's mean excess on the rows that can confirm it.",
    stub="""
        def confirm_a_carrier(flights):
            return ...
    """,
    reference=confirm_a_carrier,
    table=flights_since_june,
    mistakes=[
        Mistake(
            "tiny-carriers",
            lambda flights: _carrier(flights, fewest=1),
            "You searched every carrier. One with a handful of flights can come top by luck "
            "alone, so keep only those with enough.",
        ),
        Mistake(
            "confirmed-on-all",
            lambda flights: _carrier(flights, check_from=7),
            "Your second figure includes the months that picked the carrier, and so includes "
            "their luck. Confirm it on October to December alone.",
        ),
        Mistake(
            "lowest-excess",
            lambda flights: _carrier(flights, sign=-1),
            "That carrier has the lowest excess: its flights were late less often than the model "
            "said. Look for the highest.",
        ),
        Mistake(
            "chance-minus-label",
            lambda flights: tuple(-mean for mean in _carrier(flights, sign=-1)),
            "You took the label from the chance. The excess is the label minus the chance.",
        ),
        Mistake(
            "beyond-the-rest",
            _beyond_the_rest,
            "You subtracted the mean of the other flights. That is a fair comparison, but here "
            "give the carrier's own mean excess.",
        ),
        Mistake(
            "destinations",
            lambda flights: _carrier(flights.assign(carrier=flights["dest"])),
            "You searched the destinations. Group the flights by `carrier`.",
        ),
        Mistake(
            "confirmed-on-every-carrier",
            lambda flights: (_carrier(flights)[0], _fresh_excess(flights).mean()),
            "Your second figure is for all the later flights. Keep only those of the carrier that "
            "you found.",
        ),
    ],
    hints=[
        'Add a column with `flights.assign(excess=flights["late"] - flights["chance"])`, and '
        "split the rows by month.",
        'On the earlier rows, `groupby("carrier")["excess"].agg(["size", "mean"])` gives a table. '
        'Mask it by `"size"`, and take `["mean"].idxmax()`. Then keep that carrier\'s later rows.',
    ],
    reasoning="The carrier is WN, which is Southwest. Its excess does not fade, as a lucky "
    "winner's tends to. On the fresh rows it is further above the other carriers' than luck would "
    "easily put it. "
    "That makes it worth a closer look, and any repair must then be tested on newer flights still.",
)

fewer_late_since_launch = Question(
    "fewer-late-since-launch",
    "From the first of October, an airline gives a spare crew to each flight that a model expects "
    "to be late. Its manager writes:\n\n"
    '> "From January to September, 28% of flights were late. In October and November, only 19% '
    'were. The fall is far beyond the luck of days, so the model has helped."\n\n'
    "The figures are right. Does the claim hold?",
    [
        Option(
            "Yes: the fall is too large to be put down to luck",
            "That shows that something changed. It does not say what, and the model is not the "
            "only thing that was new in October.",
        ),
        Option(
            "No: the season changed along with the model",
            "Before and after differ in their weather and their crowds too. To see what the model "
            "did, you need flights from the same months, kept from it at random.",
            right=True,
        ),
        Option(
            "Yes: the fall began just when the model came in",
            "These two figures do not say when the fall began. And other things can begin in the "
            "same month as a model does.",
        ),
        Option(
            "No: warned flights should be set against the rest",
            "Those two groups differed before any crew was sent, since the model picks the "
            "riskier flights. That comparison could make a real help look like harm.",
        ),
    ],
    title="Before and after",
    section="Did it help?",
)

after_the_price_rise = Question(
    "after-the-price-rise",
    "A model gives each customer's chance of leaving. Since a price rise a year ago, twice as many "
    "have left as it says, in every month. Its AUC is as it was, with a narrow interval. An "
    "analyst writes:\n\n"
    '> "Recalibrating on recent customers is a sensible first step. We can check it on next '
    "month's.\"\n\n"
    "Does the claim hold?",
    [
        Option(
            "No: a steady AUC means that nothing needs mending",
            "AUC looks only at the order. The chances are far too low, so any decision that is "
            "made from them will be off.",
        ),
        Option(
            "No: after so large a change, it needs retraining",
            "Retraining might do no harm. But the model orders the customers as well as it ever "
            "did, so there is a simpler repair to try first.",
        ),
        Option(
            "Yes: the level has moved, and the ranking has not",
            "The change has lasted, it has a likely cause, and the ranking is intact. That is the "
            "case for recalibrating, and later customers are the right check.",
            right=True,
        ),
        Option(
            "Yes: recalibrating will raise the AUC as well as the level",
            "Recalibrating keeps the customers in the same order, so it cannot raise the AUC.",
        ),
    ],
    title="A year after a price rise",
    section="Set an alarm",
)


def recall_from_a_share(one_in: int, left_alone: int, defaults: int, misses: int) -> float:
    caught = one_in * defaults
    return caught / (caught + misses)


recall_from_a_share_by_hand = ByHand(
    slug="recall-from-a-share-by-hand",
    title="Recall when most flags are acted on",
    section="Optional: recall from a random share",
    prompt="A model flags applicants who may not repay a loan. The bank refuses them, except for "
    "one in {{one_in}}, picked at random. Of the {{left_alone}} flagged applicants who got a loan "
    "that way, {{defaults}} did not repay. Everyone who was not flagged got a loan, and "
    "{{misses}} of them did not repay. Estimate the model's recall, from 0 to 1.",
    reference=recall_from_a_share,
    numbers={"one_in": 20, "left_alone": 50, "defaults": 18, "misses": 140},
    draw=lambda rng: {
        "one_in": rng.choice([10, 20, 25]),
        "left_alone": rng.randint(45, 80),
        "defaults": rng.randint(12, 30),
        "misses": 10 * rng.randint(9, 25),
    },
    mistakes=[
        Mistake(
            "not-scaled-up",
            lambda one_in, **numbers: recall_from_a_share(1, **numbers),
            "You counted only the flagged applicants who got a loan. Each of them stands for "
            "others who were refused.",
        ),
        Mistake(
            "precision",
            lambda left_alone, defaults, **_: defaults / left_alone,
            "That estimates the precision: the share of flagged applicants who would not repay.",
        ),
        Mistake(
            "every-flag-right",
            lambda one_in, left_alone, defaults, misses: recall_from_a_share(
                one_in, left_alone, left_alone, misses
            ),
            "You count every flagged applicant as a true positive. Scale up only those who did "
            "not repay.",
        ),
        Mistake(
            "only-the-refused",
            lambda one_in, **numbers: recall_from_a_share(one_in - 1, **numbers),
            "You counted only the flagged applicants who were refused. Those who got a loan were "
            "flagged too, so they are among the true positives.",
        ),
    ],
    hints=[
        "How many of all the flagged applicants would have failed to repay, if each had got a "
        "loan? Those are the true positives.",
        "Scale up the failures among those who were picked. The misses need no scaling, since you "
        "saw them all.",
    ],
    reasoning="The flagged applicants who got a loan were picked at random, so they can stand for "
    "the rest. The estimate rests on a small count, so it is rough.",
)


TASKS = [
    Task(
        "tightest-quiet-limit",
        "monthly_alarm",
        "Watch the share late, and find the tightest limit that rings by luck in under 5%<!-- "
        "given --> of months.",
        lambda s: (s.watch, s.limit) == ("share late", 7),
        "Widen the band one point at a time, and read how many months ring by luck.",
        "A limit of 7<!-- given --> points rings by luck in 3%<!-- reading('monthly_alarm', "
        "'Months that ring by luck', limit=7) --> of months, and one of 6<!-- given --> in 6%<!-- "
        "reading('monthly_alarm', 'Months that ring by luck', limit=6) -->. Even at 7, it rings in "
        "every month from September to December,<!-- holds: "
        "explorers.monthly_alarm().set(limit=7).numbers['Alarms'] == 'Sep, Oct, Nov, Dec' --> so "
        "those changes are hard to put down to luck.",
    ),
    Task(
        "alarm-that-sleeps",
        "monthly_alarm",
        "With the limit at just 1 point, find a figure to watch that never rings.",
        lambda s: s.limit == 1 and s.numbers["Alarms"] == "none",
        "One of the three can be worked out before any flight has landed.",
        "The mean chance never strays by even one point. It needs no labels, and depends only on "
        "the features, which hardly change. An alarm on it would have slept through all six "
        "months.",
    ),
    Task(
        "update-that-loses",
        "monthly_alarm",
        "Find a setting at which updating loses money, by more than its margin.",
        lambda s: (
            -number_in(s.numbers["Saved by updating"], 0)
            > number_in(s.numbers["Saved by updating"], 1)
        ),
        "A loss is a saving below 0, and its margin follows the ±. Try a tight limit on another "
        "figure.",
        "A tight limit on the AUC rings in calm November, but not in September or October. So the "
        "updated model misses the savings of the calm months, and then meets December with "
        "November's chances, which are far too low. A limit of 1 also rings in stormy July, whose "
        "chances are too high for the autumn, and loses even more.<!-- holds: "
        "reading('monthly_alarm', 'Saved by updating', 0, watch='AUC', limit=1) < "
        "reading('monthly_alarm', 'Saved by updating', 0, watch='AUC', limit=2) < 0 --> Acting on "
        "an alarm can do harm.",
    ),
]
