import math
import textwrap
from typing import Any

from lessons_lib.exercises import (
    ByHand,
    Line,
    Mistake,
    Option,
    PointToLine,
    Question,
    Repair,
    Task,
    WriteAnalysis,
)
from lessons_lib.exercises.shown_numbers import number_in

_WHICH_LINE = " At which line does a leak begin, if any?"
_YOUR_JOB = (
    "A colleague wrote this evaluation. Change it so that it returns an honest {} for that use."
)


def _stub(imports: str, signature: str, program: PointToLine) -> str:
    """The program that the learner has just read, as a function to repair."""
    body = textwrap.indent(program.code, "    ")
    return f"{textwrap.dedent(imports).strip()}\n\n\ndef {signature}:\n{body}"


five_folds_claim = Question(
    "five-folds-claim",
    "A colleague prepares a table of features, and passes it to `cross_val_score` with five "
    'folds. They say: "Every row is held out once, so nothing can leak." What does '
    "cross-validation really make sure of?",
    [
        Option(
            "No step of the work has seen a held-out label",
            "The table was prepared before the folds were cut. Cross-validation has no say in "
            "what that step looked at.",
        ),
        Option(
            "No held-out row has a close relative in training",
            "Plain folds deal out rows, and know nothing of who or what each row is about. Copies "
            "and relatives can land on both sides.",
        ),
        Option(
            "No round trains on a row that it holds out",
            "That is all. It does not know how the columns were made, when they become known, or "
            "which rows belong together. A leak by any of those ways is in all five rounds.",
            right=True,
        ),
        Option(
            "No feature is one that would be unknown in use",
            "It is given columns of numbers. Nothing in them says when each becomes known.",
        ),
    ],
    title="Held out five times",
    section="How to read a notebook",
)

# Notebook 1


def abnormal_sales() -> Any:
    from lessons_lib import datasets

    houses = datasets.table("ames_houses")
    sales = houses[["price", "living_area", "lot_area", "year_built"]].reset_index(names="sale_id")
    return sales.assign(abnormal=(houses["sale_condition"] == "Abnorml").astype(int))


sales_line = PointToLine(
    "sales-line",
    "A model is to pick out abnormal house sales, such as foreclosures, among other finished "
    "sales from the same town and years. `sales` has one row for each sale, and `abnormal` is 1 "
    "or 0. This program reports an AUC of 1.00." + _WHICH_LINE,
    [
        Line(
            'features = ["price", "living_area", "lot_area", "year_built"]',
            "The model is for finished sales, so all four are known by then, even the price.",
        ),
        Line(
            'rare = sales[sales["abnormal"] == 1]',
            "This picks out some rows by their label, which harms nothing in itself. It depends "
            "on what is done with them.",
        ),
        Line(
            "sales = pd.concat([sales] + [rare] * 13)",
            "This oversamples before the split. Each abnormal sale is now in the table many "
            "times, so the split deals copies of it to both sides.",
            at_fault=True,
        ),
        Line(
            "train, test = train_test_split(sales, random_state=0)",
            "The model is for the same town and years, so a random split suits a table of "
            "separate sales. Check that it is given one.",
        ),
        Line(
            "forest = RandomForestClassifier(20, random_state=0)",
            "A forest can learn its training rows by heart. That is no leak, so long as it is "
            "tested on other sales.",
        ),
        Line(
            'forest.fit(train[features], train["abnormal"])',
            "The forest learns from the training rows alone, as it should.",
        ),
        Line(
            "scores = forest.predict_proba(test[features])[:, 1]",
            "This scores the test rows, and is not shown their labels.",
        ),
        Line(
            'return roc_auc_score(test["abnormal"], scores)',
            "This sets the test rows' scores beside their own labels, as it should.",
        ),
    ],
    if_none="Could four plain facts about a house tell every foreclosure from every other sale? "
    "Follow one abnormal sale through the program.",
    title="The program for abnormal sales",
    section="The first notebook: abnormal sales",
)

sales_in_use = Question(
    "sales-in-use",
    "The forest for abnormal sales reported an AUC of 1.00. What do you expect on sales that it "
    "has never met?",
    [
        Option(
            "About 0.65",
            "Most of what the forest seemed to know was memory. By these four facts, a foreclosed "
            "house looks much like any other.",
            right=True,
        ),
        Option(
            "About 0.85",
            "That supposes that much of the figure was skill. But a forest that can look up the "
            "answers gets the same figure with no skill at all.",
        ),
        Option(
            "About 1.00",
            "A new sale will have no copy in the training rows for the forest to recognise.",
        ),
    ],
    title="The model of abnormal sales in use",
    section="The first notebook: abnormal sales",
    needs_lesson=True,
    ordered=True,
)


def evaluate_sales(sales: Any) -> Any:
    import pandas as pd
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import train_test_split

    features = ["price", "living_area", "lot_area", "year_built"]
    train, test = train_test_split(sales, random_state=0)
    rare = train[train["abnormal"] == 1]
    train = pd.concat([train] + [rare] * 13)
    forest = RandomForestClassifier(20, random_state=0)
    forest.fit(train[features], train["abnormal"])
    scores = forest.predict_proba(test[features])[:, 1]
    return roc_auc_score(test["abnormal"], scores)


review_sales = Repair(
    slug="review-sales",
    title="Review the model of abnormal sales",
    section="The first notebook: abnormal sales",
    prompt="A tax office wants to set aside abnormal house sales, such as foreclosures, when it "
    "studies prices. It will use the model on other finished sales from the same town and years, "
    "whose records do not say which kind they were.\n\n"
    "`sales` has one row for each sale, numbered by `sale_id`. `price` is in dollars, "
    "`living_area` and `lot_area` are in square feet, and `year_built` is a year. The label, "
    "`abnormal`, is 1 or 0.\n\n" + _YOUR_JOB.format("AUC"),
    stub=_stub(
        """
        import pandas as pd
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.metrics import roc_auc_score
        from sklearn.model_selection import train_test_split
        """,
        "evaluate_sales(sales)",
        sales_line,
    ),
    reference=evaluate_sales,
    table=abnormal_sales,
    label="abnormal",
    ceiling=0.9,
    hints=[
        "Follow one abnormal sale through the function. Can it end up in both `train` and `test`?",
        "Split first. Then take `rare` from `train`, and add the copies to `train` alone. If "
        "`rare` still comes from `sales`, it brings the held-out sales into training.",
    ],
    reasoning="Split first, and copy only training rows. Then no test sale has been seen before. "
    "Leaving out the oversampling is a sound repair too.",
)

# Notebook 2


def first_swabs() -> Any:
    from lessons_lib import datasets

    tests = datasets.table("covid_tests")
    first = tests[tests["result"] != "invalid"].drop_duplicates("subject_id").iloc[::4]
    swabs = first[["subject_id", "pan_day", "age", "drive_thru_ind", "col_rec_tat", "ct_result"]]
    return swabs.assign(positive=(first["result"] == "positive").astype(int)).reset_index(drop=True)


_SWAB_COLUMNS = (
    "`swabs` has one row for each person, numbered by `subject_id`. `pan_day` is the day of the "
    "pandemic, `age` is in years, and `drive_thru_ind` is 1 at a drive-through site. "
    "`col_rec_tat` is the hours that the swab took to reach the laboratory, and `ct_result` is "
    "the number of cycles that the laboratory's machine ran before it found the virus or gave "
    "up. The label, `positive`, is 1 or 0."
)

swabs_line = PointToLine(
    "swabs-line",
    "As each swab is taken, a model is to say how likely it is to be positive for COVID-19. "
    f"{_SWAB_COLUMNS} This program reports an AUC of 0.99." + _WHICH_LINE,
    [
        Line(
            'y = swabs["positive"]',
            "This is the label. It comes later than the prediction, as every label does.",
        ),
        Line(
            'X = swabs.drop(columns=["positive", "subject_id"])',
            "This keeps every other column as a feature. Two of them come from the laboratory, "
            "after the swab is taken, and `ct_result` is the very reading that decides the label.",
            at_fault=True,
        ),
        Line(
            'early = swabs["pan_day"] < 80',
            "Training on the earlier days and testing on the later ones imitates use, and nobody "
            "is in the table twice.",
        ),
        Line(
            "model = make_pipeline(\n"
            "    SimpleImputer(),\n"
            "    StandardScaler(),\n"
            "    LogisticRegression(),\n"
            ")",
            "Filling in missing values and standardising are inside the pipeline, so they learn "
            "only from the rows that it is trained on.",
        ),
        Line(
            "model.fit(X[early], y[early])",
            "The model learns from the earlier days alone, as it should.",
        ),
        Line(
            "scores = model.predict_proba(X[~early])[:, 1]",
            "`~early` picks the rows that are not early, so these are swabs that the model was "
            "not trained on.",
        ),
        Line(
            "return roc_auc_score(y[~early], scores)",
            "This sets the later swabs' scores beside their own labels, as it should.",
        ),
    ],
    if_none="The two sets of rows are kept well apart. But picture the nurse with the swab in "
    "hand. Could they fill in everything that the model asks for?",
    title="The program for swabs",
    section="The second notebook: swabs",
)

swabs_in_use = Question(
    "swabs-in-use",
    "The model of swabs reported an AUC of 0.99. What do you expect of one that has only what is "
    "known when the swab is taken?",
    [
        Option(
            "About 0.50",
            "A leak does not mean that there is nothing else to learn. A person's age says a "
            "little about who is positive in this table.",
        ),
        Option(
            "About 0.65",
            "Age says a little. The rest of the figure was the laboratory's own answer, read back.",
            right=True,
        ),
        Option(
            "About 0.90",
            "If a person's age, the day and the kind of site could do that, there would be far "
            "less need of a laboratory.",
        ),
    ],
    title="The model of swabs in use",
    section="The second notebook: swabs",
    needs_lesson=True,
    ordered=True,
)


def evaluate_swabs(swabs: Any) -> Any:
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    y = swabs["positive"]
    X = swabs[["pan_day", "age", "drive_thru_ind"]]
    early = swabs["pan_day"] < 80
    model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
    model.fit(X[early], y[early])
    scores = model.predict_proba(X[~early])[:, 1]
    return roc_auc_score(y[~early], scores)


review_swabs = Repair(
    slug="review-swabs",
    title="Review the model of swabs",
    section="The second notebook: swabs",
    prompt="From now on, as each swab is taken, a hospital wants to know how likely it is to be "
    "positive for COVID-19, so that the likeliest can be sent to the laboratory first.\n\n"
    f"{_SWAB_COLUMNS}\n\n" + _YOUR_JOB.format("AUC"),
    stub=_stub(
        """
        from sklearn.impute import SimpleImputer
        from sklearn.linear_model import LogisticRegression
        from sklearn.metrics import roc_auc_score
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        """,
        "evaluate_swabs(swabs)",
        swabs_line,
    ),
    reference=evaluate_swabs,
    table=first_swabs,
    label="positive",
    groups="pan_day",
    known_later=["col_rec_tat", "ct_result"],
    ceiling=0.9,
    hints=[
        "Go through the columns one by one. Which have a value at the moment when the swab is "
        "taken?",
        'Name the columns that you want, as in `swabs[["age", ...]]`. Leave out the label, '
        "and the two that come from the laboratory. Keep the split by day.",
    ],
    reasoning="Neither `ct_result` nor `col_rec_tat` exists until the swab has reached the "
    "laboratory. List the features that you want, so that no column gets in by default.",
)

# Notebook 3


def departed_flights() -> Any:
    from lessons_lib import datasets

    flights = datasets.table("flights").dropna(subset="dep_delay")
    late = (flights["arr_delay"] >= 15) | flights["arr_delay"].isna()
    departed = flights[["month", "sched_dep_time", "distance", "dep_delay"]]
    return departed.assign(late=late.astype(int)).reset_index(drop=True)


_FLIGHT_COLUMNS = (
    "`flights` has one row for each flight that left, from January to September. `month` is a "
    "number, `sched_dep_time` is the timetable's time of departure, written as hours and minutes, "
    "and `distance` is in miles. `dep_delay` is how many minutes late the flight left the gate. "
    "The label, `late`, is 1 if it arrived a quarter of an hour or more behind time, or has no "
    "arrival, and otherwise 0."
)

arrivals_line = PointToLine(
    "arrivals-line",
    "Once a flight has left the gate, a model is to tell the people who are meeting it whether it "
    f"will arrive late. {_FLIGHT_COLUMNS} This program reports an AUC of 0.90." + _WHICH_LINE,
    [
        Line(
            'flights = flights.assign(hour=flights["sched_dep_time"] // 100)',
            "This comes before the split, but each row's hour is worked out from that row alone. "
            "It learns nothing from other rows, or from a label.",
        ),
        Line(
            'features = ["hour", "distance", "dep_delay"]',
            "Ask when this model is used. By the time that a flight has left the gate, all three "
            "are known.",
        ),
        Line(
            'train = flights[flights["month"] <= 6]',
            "Training on the earlier months imitates use, and keeps each day's flights together.",
        ),
        Line(
            'test = flights[flights["month"] > 6]',
            "These months all come after the training ones, and share no flight or day with them.",
        ),
        Line(
            "model = make_pipeline(StandardScaler(), LogisticRegression())",
            "Standardising is inside the pipeline, so it learns from the training rows alone.",
        ),
        Line(
            'model.fit(train[features], train["late"])',
            "The model learns from the earlier months alone, as it should.",
        ),
        Line(
            "scores = model.predict_proba(test[features])[:, 1]",
            "This scores the later flights, and is not shown their labels.",
        ),
        Line(
            'return roc_auc_score(test["late"], scores)',
            "This sets the later flights' scores beside their own labels, as it should.",
        ),
    ],
    if_none="The evaluation is sound. `dep_delay` would be a leak in a model for the evening "
    "before, but this one is used after the flight has left.",
    title="The program for arrivals",
    section="The third notebook: arrivals",
)

arrivals_in_use = Question(
    "arrivals-in-use",
    "The model of arrivals reported an AUC of 0.90 for July to September. What do you expect on "
    "the flights that left from October to December?",
    [
        Option(
            "About 0.55",
            "A figure collapses when the model has relied on something that it will not have in "
            "use. What would this one have to do without?",
        ),
        Option(
            "About 0.70",
            "A high figure is a reason to look for a leak. If there is none, it is no reason to "
            "expect a fall as large as this.",
        ),
        Option(
            "About 0.85",
            "A new season can move the figure a little. But a flight that leaves late tends to "
            "arrive late in any month.",
            right=True,
        ),
    ],
    title="The model of arrivals in use",
    section="The third notebook: arrivals",
    needs_lesson=True,
    ordered=True,
)


def each_alone(flights: Any) -> Any:
    from sklearn.metrics import roc_auc_score

    test = flights[flights["month"] > 6]
    columns = ["sched_dep_time", "distance", "dep_delay"]
    return {column: roc_auc_score(test["late"], test[column]) for column in columns}


review_arrivals = WriteAnalysis(
    slug="review-arrivals",
    title="Review the model of arrivals",
    section="Optional: look into a high figure",
    prompt="A colleague's model of late arrivals has a high AUC on the flights of July to "
    "September. Find out where that comes from, with no model at all.\n\n"
    f"{_FLIGHT_COLUMNS}\n\n"
    "For the flights of July to September, take each of `sched_dep_time`, `distance` and "
    "`dep_delay` in turn as the score, just as it stands. Return a dictionary from each column's "
    "name to its AUC, even if that is below a half.",
    stub="""
        from sklearn.metrics import roc_auc_score


        def each_alone(flights):
            return ...
    """,
    reference=each_alone,
    table=departed_flights,
    mistakes=[
        Mistake(
            "every-month",
            lambda flights: each_alone(flights.assign(month=7)),
            "Those are the AUCs for all the months. To compare them with the model's, use the "
            "same flights: July to September.",
        ),
        Mistake(
            "june-too",
            lambda flights: each_alone(flights.assign(month=flights["month"] + 1)),
            "You have included June. Keep only the months after it.",
        ),
        Mistake(
            "july-left-out",
            lambda flights: each_alone(flights.assign(month=flights["month"] - 1)),
            "You have left out July. Keep every month after June.",
        ),
        Mistake(
            "earlier-months",
            lambda flights: each_alone(flights.assign(month=13 - flights["month"])),
            "Those are the AUCs for January to June. Keep the months after June.",
        ),
    ],
    hints=[
        'Keep the later months with `test = flights[flights["month"] > 6]`.',
        "AUC needs only an order, so any column of numbers can be the score: "
        '`roc_auc_score(test["late"], test["distance"])`.',
    ],
    reasoning="A column that does nearly as well as the model explains the model's figure. Then "
    "there is one thing to ask: will that column be known when the model is used?",
)

# Notebook 4


def priced_houses() -> Any:
    from lessons_lib import datasets

    houses = datasets.table("ames_houses")
    kind = houses[["neighbourhood", "year_built", "rooms"]].astype(str).agg(" ".join, axis=1)
    return houses.assign(kind=kind)[["kind", "living_area", "lot_area", "year_built", "price"]]


_HOUSE_COLUMNS = (
    "`houses` has one row for each sale. `kind` is text that joins the house's neighbourhood, "
    "year of building and number of rooms. `living_area` and `lot_area` are in square feet, and "
    "`year_built` is a year. The label, `price`, is in dollars."
)

prices_line = PointToLine(
    "prices-line",
    "A model is to estimate the price of other sales from the same town and years, whose price "
    f"was not recorded. {_HOUSE_COLUMNS} This program reports a correlation of 0.95 "
    "between its estimates and the prices." + _WHICH_LINE,
    [
        Line(
            'y = houses["price"]',
            "This is the label, and giving it a name does no harm.",
        ),
        Line(
            'X = houses[["living_area", "lot_area", "year_built"]].copy()',
            "All three can be known for a house whose price is not.",
        ),
        Line(
            'X["typical"] = y.groupby(houses["kind"]).transform("mean")',
            "Each mean is taken over the whole table, so it includes the house's own price. That "
            "price is then among the features when the house is held out.",
            at_fault=True,
        ),
        Line(
            "folds = KFold(5, shuffle=True, random_state=0)",
            "The model is for the same town and years, so shuffled folds imitate its use. It will "
            "meet kinds of house that it knows then, too.",
        ),
        Line(
            "model = LinearRegression()",
            "This only chooses the model, which has learnt nothing yet.",
        ),
        Line(
            "estimates = cross_val_predict(model, X, y, cv=folds)",
            "Each round trains a fresh model on four folds, and estimates the fifth. It can "
            "only be as honest as what it is given.",
        ),
        Line(
            "return pearsonr(y, estimates).statistic",
            "This sets each house's held-out estimate beside its own price, as it should.",
        ),
    ],
    if_none="Imagine a sale whose price you do not know. Could you work out its features in just "
    "the way that this program does?",
    title="The program for prices",
    section="The fourth notebook: prices",
)

prices_in_use = Question(
    "prices-in-use",
    "The model of prices reported a correlation of 0.95. Without the column `typical`, it gets "
    "0.81. Suppose that it is trained just as it is, and then meets new sales. Each gets its "
    "kind's mean price in training, or the overall mean if its kind is new. What do you expect?",
    [
        Option(
            "Clearly below 0.81",
            "In training, `typical` is partly the answer, so the model learns to rely on it and "
            "to neglect the other columns. On new sales it is a far poorer guide.",
            right=True,
        ),
        Option(
            "Very close to 0.81",
            "That is what it would get if it ignored `typical`. But how useful did that column "
            "look in training?",
        ),
        Option(
            "Clearly above 0.81",
            "The prices of similar houses do say something. But the model learnt how far to "
            "trust this column from rows in which it held their own price.",
        ),
    ],
    title="The model of prices in use",
    section="The fourth notebook: prices",
    needs_lesson=True,
    ordered=True,
)


def evaluate_prices(houses: Any) -> Any:
    from scipy.stats import pearsonr
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import train_test_split

    train, test = train_test_split(houses, random_state=0)
    means = train.groupby("kind")["price"].mean()
    train = train.assign(typical=train["kind"].map(means))
    test = test.assign(typical=test["kind"].map(means).fillna(train["price"].mean()))
    features = ["living_area", "lot_area", "year_built", "typical"]
    model = LinearRegression().fit(train[features], train["price"])
    return pearsonr(test["price"], model.predict(test[features])).statistic


review_prices = Repair(
    slug="review-prices",
    title="Review the model of prices",
    section="The fourth notebook: prices",
    prompt="A tax office wants to estimate the price of other house sales from the same town and "
    "years, whose price was not recorded.\n\n"
    f"{_HOUSE_COLUMNS}\n\n" + _YOUR_JOB.format("correlation"),
    stub=_stub(
        """
        from scipy.stats import pearsonr
        from sklearn.linear_model import LinearRegression
        from sklearn.model_selection import KFold, cross_val_predict
        """,
        "evaluate_prices(houses)",
        prices_line,
    ),
    reference=evaluate_prices,
    table=priced_houses,
    label="price",
    metric="Correlation",
    chance=0,
    perfect=1,
    hints=[
        "Which rows' prices go into a held-out house's features? It should be training rows alone.",
        'Split first, with `train_test_split`. Then `means = train.groupby("kind")["price"].mean()`'
        " has each kind's mean price in training.",
        'Give both `train` and `test` the column, from the same `means`: `test["kind"].map(means)`'
        ' looks up each kind. Add `.fillna(train["price"].mean())` for the kinds that training did '
        "not have. Then fit on `train`, and predict `test`.",
    ],
    reasoning="The means are learnt from the labels, so they must come from the training rows "
    "alone. This solution keeps the colleague's model, to find what it is worth. Dropping the "
    "column is sound too, and so is scikit-learn's `TargetEncoder` inside a pipeline.",
)

# Notebook 5


def repeated_tests() -> Any:
    from lessons_lib import datasets

    tests = datasets.table("covid_tests")
    valid = tests[tests["result"] != "invalid"]
    often = valid[valid.groupby("subject_id")["result"].transform("size") >= 3]
    kept = often[["subject_id", "pan_day", "age", "gender", "payor_group", "drive_thru_ind"]]
    return kept.assign(positive=(often["result"] == "positive").astype(int)).reset_index(drop=True)


_TEST_COLUMNS = (
    "`tests` has one row for each test. `subject_id` is the person's number, `pan_day` is the day "
    "of the pandemic, and `age` is in years. `gender` and `payor_group`, which says who pays, are "
    "text. `drive_thru_ind` is 1 at a drive-through site. The label, `positive`, is 1 or 0."
)

patients_line = PointToLine(
    "patients-line",
    "A model is to say how likely a COVID-19 test is to be positive, for people whom the "
    f"hospital has never tested. {_TEST_COLUMNS} This program reports an AUC of 0.79."
    + _WHICH_LINE,
    [
        Line(
            'columns = ["age", "gender", "payor_group", "drive_thru_ind"]',
            "All four are known before the test, for a stranger as for anyone else.",
        ),
        Line(
            "X = pd.get_dummies(tests[columns])",
            "This makes a column of 0s and 1s for each value of the text. It comes before the "
            "split, but it sees no label, and a value that training lacks teaches nothing.",
        ),
        Line(
            'y = tests["positive"]',
            "This is the label, and giving it a name does no harm.",
        ),
        Line(
            "train, test = train_test_split(tests.index, random_state=0)",
            "This deals out tests, and a person can have several. So the forest is measured "
            "mostly on people whom it has met, though it is meant for strangers.",
            at_fault=True,
        ),
        Line(
            "forest = RandomForestClassifier(20, random_state=0)",
            "A forest can learn its training rows by heart. That is no leak, so long as it is "
            "tested as it will be used.",
        ),
        Line(
            "forest.fit(X.loc[train], y.loc[train])",
            "The forest learns from the training rows alone, as it should.",
        ),
        Line(
            "scores = forest.predict_proba(X.loc[test])[:, 1]",
            "This scores the held-out rows, and is not shown their labels.",
        ),
        Line(
            "return roc_auc_score(y.loc[test], scores)",
            "This sets the held-out rows' scores beside their own labels, as it should.",
        ),
    ],
    if_none="No row is on both sides, and every feature is known in time. But who is the model "
    "for, and who is it measured on?",
    title="The program for new patients",
    section="The fifth notebook: new patients",
)

patients_in_use = Question(
    "patients-in-use",
    "The forest for new patients reported an AUC of 0.79. It was never shown `subject_id`. What "
    "do you expect on people whom it has never met?",
    [
        Option(
            "About 0.35",
            "That is worse than guessing. Meeting strangers takes away an advantage, but it does "
            "not turn the order upside down.",
        ),
        Option(
            "About 0.55",
            "The forest needs no number to recognise a person. An age, a gender and who pays rule "
            "out nearly everyone else.",
            right=True,
        ),
        Option(
            "About 0.75",
            "Hiding the number does not hide the person. How many people in the table share one "
            "exact age, one gender and one payer?",
        ),
    ],
    title="The model for new patients in use",
    section="The fifth notebook: new patients",
    needs_lesson=True,
    ordered=True,
)


def evaluate_patients(tests: Any) -> Any:
    import pandas as pd
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.model_selection import GroupKFold, cross_val_score

    columns = ["age", "gender", "payor_group", "drive_thru_ind"]
    X = pd.get_dummies(tests[columns])
    y = tests["positive"]
    people = tests["subject_id"]
    forest = RandomForestClassifier(20, random_state=0)
    aucs = cross_val_score(forest, X, y, groups=people, cv=GroupKFold(4), scoring="roc_auc")
    return aucs.mean()


review_patients = Repair(
    slug="review-patients",
    title="Review the model for new patients",
    section="The fifth notebook: new patients",
    prompt="A hospital wants to know how likely a COVID-19 test is to be positive, before it is "
    "done. It will use the model on people whom it has never tested.\n\n"
    f"{_TEST_COLUMNS}\n\n" + _YOUR_JOB.format("AUC"),
    stub=_stub(
        """
        import pandas as pd
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.metrics import roc_auc_score
        from sklearn.model_selection import train_test_split
        """,
        "evaluate_patients(tests)",
        patients_line,
    ),
    reference=evaluate_patients,
    table=repeated_tests,
    label="positive",
    groups="subject_id",
    hints=[
        "What will be new when the model is used? Hold out just that.",
        "`train_test_split` knows nothing of groups, so give it the people to split: "
        '`known, strangers = train_test_split(tests["subject_id"].unique(), random_state=0)`.',
        "Those are people's numbers, and `loc` needs rows. "
        '`train = tests["subject_id"].isin(known)` is the mask of the training rows, and '
        "`test = ~train` is the rest. Or import `GroupKFold` and `cross_val_score` from "
        '`sklearn.model_selection`, and give the second `cv=GroupKFold(4)`, `scoring="roc_auc"` '
        'and `groups=tests["subject_id"]`.',
    ],
    reasoning="The model is for strangers, so hold out whole people. A split by day is not "
    "enough here, since one person can be tested both before and after the cut.",
)

# What placebos cannot see

standardised_first = Question(
    "standardised-first",
    "A logistic regression with three features is trained on 10,000 cases, and gets an "
    "AUC of 0.90 on 5,000 others. You find that the features were standardised before the split, "
    "with the mean and spread of all the rows. You repair that. What will the AUC be now?",
    [
        Option(
            "About 0.50",
            "That would mean that the leak was the whole figure. But no label was passed on: only "
            "a mean and a spread for each column.",
        ),
        Option(
            "About 0.80",
            "Think about what got through: a mean and a spread for each column. Would the "
            "training rows alone have given very different ones?",
        ),
        Option(
            "About 0.90",
            "It is a leak, but a tiny one. The training rows alone give nearly the same means and "
            "spreads, and neither says anything about a label.",
            right=True,
        ),
    ],
    title="Standardised before the split",
    section="What a placebo cannot see",
    ordered=True,
)

all_passed_claim = Question(
    "all-passed-claim",
    "A colleague reports an AUC of 0.97 for a forest that can learn its training rows by heart. "
    'They say: "I shuffled the labels and ran the whole evaluation again, many times. It gave '
    'about 0.5." Which fault would that test have missed?',
    [
        Option(
            "It measures the model on its own training rows",
            "This forest can learn shuffled labels by heart too, so it would have got well over a "
            "half.",
        ),
        Option(
            "It has a feature that is recorded after the outcome",
            "Shuffling cuts that feature's link to the label, along with every honest link. So "
            "the figure falls to a half either way. Someone must know when each column is filled "
            "in.",
            right=True,
        ),
        Option(
            "It copies the rare class's rows before a random split",
            "The copies would be made after the shuffle, and would share their shuffled label. "
            "The forest would recognise them just as well.",
        ),
        Option(
            "It works out a feature from the labels of every row",
            "That feature would be worked out afresh from the shuffled labels, and would give "
            "those away just as well.",
        ),
    ],
    title="A half on shuffled labels",
    section="What a placebo cannot see",
)

often_tested_claim = Question(
    "often-tested-claim",
    "A table has the COVID-19 tests of people who were tested at least three times. An "
    "evaluation holds out whole people, finds a planted signal, and gives chance on every "
    'placebo. A colleague says: "So its AUC is what we can expect for anyone who walks in." Is '
    "that sound?",
    [
        Option(
            "Yes, since it is measured on people who are new to it",
            "They are new to the model, but they all come from the same table. Who got into that "
            "table?",
        ),
        Option(
            "Yes, since it finds a signal only when there is one",
            "That shows that the code measures this table fairly. Every placebo is made from the "
            "same rows, so none can show who is missing from them.",
        ),
        Option(
            "No, since several rows for one person make a leak",
            "Several rows do no such harm when they all stay on one side of the split, as they do "
            "here.",
        ),
        Option(
            "No, since it leaves out people who were seldom tested",
            "People who are tested again and again are a special crowd. The figure is honest for "
            "people like them, and no placebo can say how it carries over to others.",
            right=True,
        ),
    ],
    title="Anyone who walks in",
    section="What a placebo cannot see",
)

# Two leaks by hand


def chance_of_a_copy_in_training(added: int, held_out: float) -> float:
    return 1 - held_out**added


copy_in_training_by_hand = ByHand(
    slug="copy-in-training-by-hand",
    title="The chance of a copy in training",
    section="Optional: two leaks by hand",
    prompt="Before a split, {{added}} extra copies of each positive row are added to a table. "
    "Then each row is held out with a chance of {{held_out%}}, independently of the others. The "
    "rest are for training. Take one held-out positive row. What is the chance, from 0 to 1, "
    "that at least one row just like it is in training?",
    reference=chance_of_a_copy_in_training,
    numbers={"added": 3, "held_out": 0.4},
    draw=lambda rng: {"added": rng.randint(2, 4), "held_out": rng.randint(20, 49) / 100},
    mistakes=[
        Mistake(
            "all-held-out",
            lambda added, held_out: held_out**added,
            "That is the chance that all the others are held out too. You want the opposite.",
        ),
        Mistake(
            "all-in-training",
            lambda added, held_out: (1 - held_out) ** added,
            "That is the chance that all the others are in training. One is enough to leak.",
        ),
        Mistake(
            "itself-too",
            lambda added, held_out: 1 - held_out ** (added + 1),
            "You counted the row itself. It is known to be held out, so only the others are left "
            "to chance.",
        ),
        Mistake(
            "one-copy",
            lambda added, held_out: 1 - held_out,
            "That is the chance for just one of the others. Work out the chance that they are all "
            "held out, and take it from 1.",
        ),
        Mistake(
            "added-up",
            lambda added, held_out: added * (1 - held_out),
            "You added the chances of the others. Several can be in training at once, so that "
            "counts some outcomes more than once. Start from the chance that all are held out.",
        ),
    ],
    hints=[
        "There is only one way for it not to happen: all the other rows like it are held out too.",
        "Multiply the chance of being held out by itself, once for each of the others. Take the "
        "result from 1.",
    ],
    reasoning="The row escapes only if every other row like it is held out as well. That soon "
    "becomes very unlikely as copies are added.",
)


def mean_of_the_others(houses: int, mean: int, own: int) -> float:
    return (houses * mean - own) / (houses - 1)


mean_of_the_others_by_hand = ByHand(
    slug="mean-of-the-others-by-hand",
    title="A mean without the house itself",
    section="Optional: two leaks by hand",
    prompt="A table has {{houses}} houses of one kind, and their mean price is {{mean}} thousand "
    "dollars. One of them, which sold for {{own}} thousand, is held out. The others are all in "
    "training. What is the mean price that an honest evaluation would give it as a feature, in "
    "thousands of dollars?",
    reference=mean_of_the_others,
    numbers={"houses": 4, "mean": 210, "own": 300},
    draw=lambda rng: {
        "houses": rng.randint(3, 6),
        "mean": 10 * rng.randint(18, 24),
        "own": 10 * rng.randint(27, 34),
    },
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "own-price-included",
            lambda houses, mean, own: mean,
            "That mean includes the held-out house's own price, which is the leak.",
        ),
        Mistake(
            "still-counted",
            lambda houses, mean, own: (houses * mean - own) / houses,
            "You took its price out of the total, but still counted it among the houses.",
        ),
        Mistake(
            "total",
            lambda houses, mean, own: houses * mean - own,
            "That is the total price of the others. Divide by how many they are.",
        ),
    ],
    hints=[
        "The mean times the number of houses is their total price.",
        "Take the held-out price from the total, and divide by the number of houses that are left.",
    ],
    reasoning="Only training prices may go into the feature. A house's own price pulls the mean "
    "towards the answer, and the fewer houses there are of its kind, the harder it pulls.",
)


def _placebos_failed(setting: Any) -> int:
    """How many are well above chance. The real table's figure comes first."""
    _, *placebos = setting.numbers.values()
    return sum(number_in(auc) > 0.6 for auc in placebos)


TASKS = [
    Task(
        "honest-switches",
        "leak_switches",
        "Find an honest evaluation: one that leaves all three placebos near chance, under 0.6<!-- "
        "given -->.",
        lambda s: _placebos_failed(s) == 0,
        "Read the name of the placebo that fails. Which step could let the model learn that?",
        "With the split by date, and without `dep_delay` or the aircraft's share, the real table "
        "gives about 0.6<!-- reading('leak_switches', 'The real table', at_random=False) -->. A "
        "random split gives 0.71<!-- reading('leak_switches', 'The real table') -->, but it puts "
        "each day's flights on both sides, so the forest learns which days were bad.",
    ),
    Task(
        "oversample-without-a-leak",
        "leak_switches",
        "Oversample before the split, and keep all three placebos near chance, under 0.6<!-- "
        "given -->.",
        lambda s: s.copies and _placebos_failed(s) == 0,
        "Copies leak when they land on both sides of the split. What would keep them together?",
        "A flight's copies share its date, so a split by date keeps them together. With a random "
        "split, the same copies lift even shuffled labels to 0.81<!-- reading('leak_switches', "
        "'Labels shuffled', copies=True) -->. Whether one step leaks can depend on another.",
    ),
    Task(
        "one-placebo-fails",
        "leak_switches",
        "Get the real table to 0.85<!-- given --> or more, with only one placebo far above chance.",
        lambda s: number_in(s.numbers["The real table"]) >= 0.85 and _placebos_failed(s) == 1,
        "Which leak would shuffling the labels fail to show?",
        "With `dep_delay` as a feature and the split by date, the real table gives about 0.9<!-- "
        "reading('leak_switches', 'The real table', delay=True, at_random=False) -->, and shuffled "
        "labels show nothing wrong. But nobody knows the delay on the evening before. Only the "
        "placebo made for that column catches it.",
    ),
    Task(
        "every-placebo-fails",
        "leak_switches",
        "With the split by date, lift all three placebos far above chance.",
        lambda s: not s.at_random and _placebos_failed(s) == 3,
        "Which feature is made from the labels themselves, whatever they are?",
        "The aircraft's late share is worked out before the split, so it holds each flight's own "
        "label. That works just as well for random labels. With this switch alone, shuffled labels "
        "get 0.93<!-- reading('leak_switches', 'Labels shuffled', aircraft=True, at_random=False) "
        "-->.",
    ),
]
