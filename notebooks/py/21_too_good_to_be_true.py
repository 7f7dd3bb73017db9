# ---
# jupyter:
#   lesson:
#     question: Can you believe a colleague's splendid figure?
#     subject: Finding and repairing leaks, placebo tests
#     minutes: 60
#     needs: ["20"]
#     terms: [target encoding]
# ---

# %% [markdown]
# # 21 Too good to be true
#
# A colleague has left you five short notebooks. Each ends in a splendid figure, and each is about to go to someone who will act on it. The code runs, and every notebook holds out some rows for testing. Which figures would you put your name to?
#
# By the end you will be able to find a leak in someone else's code, repair it, and test the repair. The colleague and the jobs are made up, and we wrote the notebooks ourselves. The data is real.
#
# *About 60 minutes (an estimate).*

# %%
import pandas as pd
from scipy.stats import pearsonr
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessons_lib import audit, explorers
from lessons_lib.practice import ask, check, hint, progress, solution, table_for

# %% [markdown]
# ## Predict

# %%
ask("five-folds-claim")

# %%
ask("standardised-first")


# %% [markdown]
# ## How to read a notebook
#
# An evaluation is a rehearsal of how a model will be used. It leaks when the model gets some help in rehearsal that it will not get in use. So read the use first, and then put three questions to the code.
#
# 1. Will every feature be known at the moment of the prediction?
# 2. Has any step learnt from the held-out rows, and above all from their labels?
# 3. Are the held-out rows as new to the model as its real cases will be?
#
# For each notebook, you will point to the line at fault, if there is one, predict the honest figure, and repair what needs it. Any of them may be sound. `table_for` fetches each one's table, which we cut from the files that `data/README.md` describes.
#
# ## The first notebook: abnormal sales
#
# A tax office wants to pick out abnormal house sales, such as foreclosures, where its records do not say which kind a sale was. The table has 2,930<!-- len(table_for("review-sales")) --> sales in Ames, Iowa, compiled by Dean De Cock, and 190<!-- table_for("review-sales")["abnormal"].sum() --> were abnormal.
#
# `pd.concat` stacks a list of tables, one under another. `train_test_split` holds out a random quarter of the rows. The forest's `20` is its number of trees.

# %%
def evaluate_sales(sales):
    features = ["price", "living_area", "lot_area", "year_built"]
    rare = sales[sales["abnormal"] == 1]
    sales = pd.concat([sales] + [rare] * 13)
    train, test = train_test_split(sales, random_state=0)
    forest = RandomForestClassifier(20, random_state=0)
    forest.fit(train[features], train["abnormal"])
    scores = forest.predict_proba(test[features])[:, 1]
    return roc_auc_score(test["abnormal"], scores)


sales_claim = evaluate_sales(table_for("review-sales"))
print(f"AUC {sales_claim:.2f}")

# %%
ask("sales-line")

# %%
ask("sales-in-use")

# %% [markdown]
# Your colleague oversampled, as in lesson 03, so each abnormal sale is in the table 14<!-- 1 + 13 --> times. For a held-out one to be new to the forest, its 13<!-- given --> copies must all be held out too, which happens less than once in a million.<!-- holds: 0.25**13 < 1e-6 --> So the forest has only to remember. The same happens when a table has repeated rows by accident, as when two files that overlap are stacked.
#
# You can show the fault without reading the code. Shuffle the labels, so that there is nothing to learn, and run the whole evaluation again. An honest one must now report about 0.5<!-- given -->. `sample(frac=1)` gives all of a column in a random order, and `to_numpy` stops pandas from putting it back in order.

# %%
nonsense = table_for("review-sales")
nonsense["abnormal"] = nonsense["abnormal"].sample(frac=1, random_state=0).to_numpy()

on_nonsense = evaluate_sales(nonsense)
print(f"AUC with the labels shuffled: {on_nonsense:.2f}")

# %% [markdown]
# It does just as well on nonsense,<!-- holds: on_nonsense > 0.99 --> so its figure is no evidence of skill.
#
# A **placebo test**<!-- term --> runs an evaluation on a table whose labels have been made random, to see whether it still reports skill. Like a dummy pill in a drug trial, the table should have no effect.<!-- more --> The repairs in this lesson are checked in that way, so yours need not look like ours.<!-- notebook --> Run the cell once as it stands, to see it fail.<!-- web: -->

# %% [markdown] tags=["prompt"]
# ### Exercise: review the model of abnormal sales
#
# A tax office wants to set aside abnormal house sales, such as foreclosures, when it studies prices. It will use the model on other finished sales from the same town and years, whose records do not say which kind they were.
#
# `sales` has one row for each sale, numbered by `sale_id`. `price` is in dollars, `living_area` and `lot_area` are in square feet, and `year_built` is a year. The label, `abnormal`, is 1 or 0.
#
# A colleague wrote this evaluation. Change it so that it returns an honest AUC for that use.

# %% tags=["exercise"]
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split


def evaluate_sales(sales):
    features = ["price", "living_area", "lot_area", "year_built"]
    rare = sales[sales["abnormal"] == 1]
    sales = pd.concat([sales] + [rare] * 13)
    train, test = train_test_split(sales, random_state=0)
    forest = RandomForestClassifier(20, random_state=0)
    forest.fit(train[features], train["abnormal"])
    scores = forest.predict_proba(test[features])[:, 1]
    return roc_auc_score(test["abnormal"], scores)


check("review-sales", evaluate_sales)


# %% [markdown]
# Our repair gets 0.67<!-- evaluate_sales(table_for("review-sales")) -->. Yours may differ by a tenth or so, since only about 50<!-- given --> abnormal sales are held out.
#
# A function that always returned 0.5<!-- given --> would pass every placebo. So the check needs one more table. A **positive control**<!-- term --> is a table with a signal planted in it, which a working evaluation must find.
#
# ## The second notebook: swabs
#
# As each swab is taken, a hospital wants to know how likely it is to be positive for COVID-19<!-- given -->. The table has the first valid tests of 3,076<!-- len(table_for("review-swabs")) --> people at the Children's Hospital of Philadelphia in 2020<!-- given -->. Amrom Obstfeld made the data anonymous, and Peter Higgins published it. It was altered to protect the patients, so draw no medical conclusions.
#
# `drop` leaves out the columns that it names. `SimpleImputer` fills each missing value with its column's mean.

# %%
def evaluate_swabs(swabs):
    y = swabs["positive"]
    X = swabs.drop(columns=["positive", "subject_id"])
    early = swabs["pan_day"] < 80
    model = make_pipeline(
        SimpleImputer(),
        StandardScaler(),
        LogisticRegression(),
    )
    model.fit(X[early], y[early])
    scores = model.predict_proba(X[~early])[:, 1]
    return roc_auc_score(y[~early], scores)


swabs_claim = evaluate_swabs(table_for("review-swabs"))
print(f"AUC {swabs_claim:.2f}")

# %%
ask("swabs-line")

# %%
ask("swabs-in-use")

# %% [markdown]
# Our library's `audit.placebo` shuffles the labels for you, several times over, since one run can be lucky. A placebo fails only if its runs are clearly above chance. The test needs the function, the table, and the name of the label. **Will it catch this leak?**

# %%
untold = audit.placebo(evaluate_swabs, table_for("review-swabs"), label="positive")
untold

# %% [markdown]
# It does not.<!-- holds: untold.passed --> Shuffling cuts the label's link with every column, fair or not. To the test, `ct_result` is just a very good feature, because nothing in a table says when a column was filled in.
#
# You have to tell it, by listing the late columns in `known_later=`. It then makes a second placebo: the labels are shuffled, and those columns are rearranged to give the new labels away. A model that uses them shines, and any other is left guessing. The exercise's check does that. It also makes sure that each day's swabs stay on one side of the split, as they do now.

# %% [markdown] tags=["prompt"]
# ### Exercise: review the model of swabs
#
# From now on, as each swab is taken, a hospital wants to know how likely it is to be positive for COVID-19, so that the likeliest can be sent to the laboratory first.
#
# `swabs` has one row for each person, numbered by `subject_id`. `pan_day` is the day of the pandemic, `age` is in years, and `drive_thru_ind` is 1 at a drive-through site. `col_rec_tat` is the hours that the swab took to reach the laboratory, and `ct_result` is the number of cycles that the laboratory's machine ran before it found the virus or gave up. The label, `positive`, is 1 or 0.
#
# A colleague wrote this evaluation. Change it so that it returns an honest AUC for that use.

# %% tags=["exercise"]
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def evaluate_swabs(swabs):
    y = swabs["positive"]
    X = swabs.drop(columns=["positive", "subject_id"])
    early = swabs["pan_day"] < 80
    model = make_pipeline(
        SimpleImputer(),
        StandardScaler(),
        LogisticRegression(),
    )
    model.fit(X[early], y[early])
    scores = model.predict_proba(X[~early])[:, 1]
    return roc_auc_score(y[~early], scores)


check("review-swabs", evaluate_swabs)


# %% [markdown]
# Our repair gets about 0.66<!-- given -->.<!-- holds: abs(evaluate_swabs(table_for("review-swabs")) - 0.66) < 0.01 --> Your colleague never chose to use the laboratory's reading: it came in with "everything but the label". So name the features that you want, and for each one, ask someone who knows when it is recorded.
#
# ## The third notebook: arrivals
#
# Once a flight has left the gate, an airline wants to tell the people who are meeting it whether it will arrive late. The table has those of lesson 20's flights that left. `assign` gives a copy of a table with a column added.

# %%
def evaluate_arrivals(flights):
    flights = flights.assign(hour=flights["sched_dep_time"] // 100)
    features = ["hour", "distance", "dep_delay"]
    train = flights[flights["month"] <= 6]
    test = flights[flights["month"] > 6]
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit(train[features], train["late"])
    scores = model.predict_proba(test[features])[:, 1]
    return roc_auc_score(test["late"], scores)


arrivals_claim = evaluate_arrivals(table_for("review-arrivals"))
print(f"AUC {arrivals_claim:.2f}")

# %%
ask("arrivals-line")

# %%
ask("arrivals-in-use")


# %% [markdown]
# We tried it on lesson 20's sealed months, and the figure holds up, at 0.87<!-- in_autumn -->. The column that was forbidden in lesson 20 is fair here, because the prediction is made later. Whether a column leaks depends on the use.
#
# A high figure is a reason to look, and no proof of a leak. This one is high because the job is easy: flights that leave late arrive late. An optional section at the end has the evidence.
#
# This is a good place for a break.
#
# ## The fourth notebook: prices
#
# The tax office also wants to estimate the price of sales in Ames where it was not recorded. A house's `kind` joins its neighbourhood, year of building and number of rooms.
#
# The label is an amount, and your colleague reports the correlation of the estimates with the prices. A correlation is 1 if one rises in a perfectly straight line with the other, and about 0 if they are unrelated. `pearsonr(a, b).statistic` works it out, and `cross_val_predict` gives each row its estimate from the round in which it was held out.
#
# After `groupby`, `transform("mean")` gives every row the mean of its group. `copy` makes a separate table, to which a column can safely be added.

# %%
def evaluate_prices(houses):
    y = houses["price"]
    X = houses[["living_area", "lot_area", "year_built"]].copy()
    X["typical"] = y.groupby(houses["kind"]).transform("mean")
    folds = KFold(5, shuffle=True, random_state=0)
    model = LinearRegression()
    estimates = cross_val_predict(model, X, y, cv=folds)
    return pearsonr(y, estimates).statistic


prices_claim = evaluate_prices(table_for("review-prices"))
print(f"correlation {prices_claim:.2f}")

# %%
ask("prices-line")

# %%
ask("prices-in-use")

# %% [markdown]
# **Target encoding**<!-- term: target encoding --> replaces a category, such as a kind of house, by the mean label of the rows in that category. It learns from the labels, so it is part of training.<!-- more -->
#
# Take a kind with two houses, which sold for 100<!-- given --> and 200<!-- given --> thousand dollars. Both get `(100 + 200) / 2 = 150`, so each one's own price has half the weight in its feature. And 928<!-- (table_for("review-prices")["kind"].value_counts() == 1).sum() --> of our houses are the only one of their kind. For those, `typical` is the price itself.
#
# Cross-validation cannot help, because the harm is done before the folds are cut. Choosing features by all the labels, as with lesson 03's genes, is the same fault.
#
# The quick repair is to leave the column out. To learn what your colleague's model is really worth, keep it, but split first and take the means from the training rows. `column.map(means)` looks up each of a column's values in the result of a `groupby`, and gives a missing value where it finds none. `fillna(number)` fills those in: use the mean of all the training prices.

# %% [markdown] tags=["prompt"]
# ### Exercise: review the model of prices
#
# A tax office wants to estimate the price of other house sales from the same town and years, whose price was not recorded.
#
# `houses` has one row for each sale. `kind` is text that joins the house's neighbourhood, year of building and number of rooms. `living_area` and `lot_area` are in square feet, and `year_built` is a year. The label, `price`, is in dollars.
#
# A colleague wrote this evaluation. Change it so that it returns an honest correlation for that use.

# %% tags=["exercise"]
from scipy.stats import pearsonr
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict


def evaluate_prices(houses):
    y = houses["price"]
    X = houses[["living_area", "lot_area", "year_built"]].copy()
    X["typical"] = y.groupby(houses["kind"]).transform("mean")
    folds = KFold(5, shuffle=True, random_state=0)
    model = LinearRegression()
    estimates = cross_val_predict(model, X, y, cv=folds)
    return pearsonr(y, estimates).statistic


check("review-prices", evaluate_prices)


# %% [markdown]
# Measured honestly, your colleague's model gets about 0.7<!-- evaluate_prices(table_for("review-prices")) -->, which is worse than the 0.81<!-- (lambda t: pearsonr(t["price"], cross_val_predict(LinearRegression(), t[["living_area", "lot_area", "year_built"]], t["price"], cv=KFold(5, shuffle=True, random_state=0))).statistic)(table_for("review-prices")) --> that it gets without the column. So the leak flattered the figure, and hid a worse model too. Each training row still has its own price in `typical`, and the model trusts that column too much. scikit-learn's `TargetEncoder` avoids this, by encoding each training row from other rows.
#
# ## The fifth notebook: new patients
#
# The hospital wants another model, for people whom it has never tested. To have plenty of tests of each person, your colleague kept the 552<!-- table_for("review-patients")["subject_id"].nunique() --> people who had three or more.
#
# `get_dummies` does the work of lesson 20's `OneHotEncoder`. `tests.index` holds the rows' numbers, and `loc` picks rows by those numbers, or by a mask.

# %%
def evaluate_patients(tests):
    columns = ["age", "gender", "payor_group", "drive_thru_ind"]
    X = pd.get_dummies(tests[columns])
    y = tests["positive"]
    train, test = train_test_split(tests.index, random_state=0)
    forest = RandomForestClassifier(20, random_state=0)
    forest.fit(X.loc[train], y.loc[train])
    scores = forest.predict_proba(X.loc[test])[:, 1]
    return roc_auc_score(y.loc[test], scores)


patients_claim = evaluate_patients(table_for("review-patients"))
print(f"AUC {patients_claim:.2f}")

# %%
ask("patients-line")

# %%
ask("patients-in-use")

# %% [markdown]
# This is the fault of lesson 15's scans, in a real table: the same person is on both sides of the split. Shuffling the labels would not show it, since that also breaks the link between one person's results. So there is a third placebo, which you ask for with `groups="subject_id"`. It gives each person one random label, for all their rows. Only a model that has met the person can do better than chance. If that passes, the test tries again with each person's rows made alike, so that even a simple model could recognise them.
#
# For the repair, `column.unique()` lists a column's values once each, and `column.isin(values)` is the mask of the rows that have one of those values.

# %% [markdown] tags=["prompt"]
# ### Exercise: review the model for new patients
#
# A hospital wants to know how likely a COVID-19 test is to be positive, before it is done. It will use the model on people whom it has never tested.
#
# `tests` has one row for each test. `subject_id` is the person's number, `pan_day` is the day of the pandemic, and `age` is in years. `gender` and `payor_group`, which says who pays, are text. `drive_thru_ind` is 1 at a drive-through site. The label, `positive`, is 1 or 0.
#
# A colleague wrote this evaluation. Change it so that it returns an honest AUC for that use.

# %% tags=["exercise"]
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split


def evaluate_patients(tests):
    columns = ["age", "gender", "payor_group", "drive_thru_ind"]
    X = pd.get_dummies(tests[columns])
    y = tests["positive"]
    train, test = train_test_split(tests.index, random_state=0)
    forest = RandomForestClassifier(20, random_state=0)
    forest.fit(X.loc[train], y.loc[train])
    scores = forest.predict_proba(X.loc[test])[:, 1]
    return roc_auc_score(y.loc[test], scores)


check("review-patients", evaluate_patients)

# %% [markdown]
# Our repair gets about 0.55<!-- given -->.<!-- holds: abs(evaluate_patients(table_for("review-patients")) - 0.55) < 0.06 --> Only 44<!-- table_for("review-patients").query("positive == 1")["subject_id"].nunique() --> of these people were ever positive, so a single split can give anything from about 0.4<!-- given --> to 0.7<!-- given -->, and our figure is too close to a half to show any skill.
#
# This notebook claimed the lowest AUC of all, and it leaked. The model of arrivals claimed a higher one, and was sound.<!-- holds: patients_claim < min(sales_claim, swabs_claim, arrivals_claim) --> The size of a figure alone cannot tell you whether to believe it.
#
# ## All the leaks in one place
#
# The explorer has a small forest that predicts late flights on the evening before. It shows the AUC on the real table, and on the three placebos that you have met. The groups are days. Each switch changes one step of the evaluation, and its first button is "off". The aircraft's late share is a target encoding: each flight is given the share of its aircraft's flights that were late.

# %%
explorers.leak_switches()

# %% [markdown]
# In the explorer, a leak that shows on shuffled labels shows on the other placebos too, since their labels are also random. So read from the top, and repair the first failure. Then run them all again, since one leak can hide another. A figure that has fallen after a repair may still be too high.
#
# ## What a placebo cannot see

# %%
ask("all-passed-claim")


# %% [markdown]
# Here is the model of arrivals with a fault put in, which you met at the start: it standardises before the split. The cell is also a pattern to take to work. Put the whole evaluation in a function of the table, since a step that is done outside it cannot be tested. Then name the label, the groups that will be new in use, and every column that comes too late.

# %%
def standardise_then_split(flights):
    flights = flights.assign(hour=flights["sched_dep_time"] // 100)
    X = StandardScaler().fit_transform(flights[["hour", "distance", "dep_delay"]])  # every row
    y, early = flights["late"], flights["month"] <= 6
    model = LogisticRegression().fit(X[early], y[early])
    return roc_auc_score(y[~early], model.predict_proba(X[~early])[:, 1])


departed = pd.read_csv("data/flights.csv")
departed = departed[~departed["dep_delay"].isna()]
departed["late"] = (departed["arr_delay"] >= 15) | departed["arr_delay"].isna()

small_leak = audit.placebo(
    standardise_then_split,
    departed,
    label="late",
    groups="date",
    known_later=["air_time", "arr_delay"],
)
small_leak

# %% [markdown]
# It passes, and its figure differs from the sound one by less than 0.001<!-- given -->.<!-- holds: small_leak.passed and abs(small_leak.real - arrivals_claim) < 0.001 --> Not every leak is large. Mend this one, since a pipeline makes that easy, but do not throw out a colleague's result for it. To know the size of a leak, repair it and measure again.
#
# Without our library, you can still shuffle the labels in one line, as we did for the first notebook.
#
# A failed placebo is strong evidence of a leak. A pass says less, since placebos cannot see:
#
# - a leak that gains your model little, like this one;
# - a late column or a group that you did not name;
# - a leak in a step that was done before the table reached your function;
# - whether the table, the metric and the baseline suit the job.
#
# ## Check the claim

# %%
ask("often-tested-claim")

# %% [markdown]
# That was the table of the fifth notebook. An evaluation can leak nothing and still answer the wrong question, which is the subject of the next lesson.
#
# ## Discuss
#
# Your colleague has already shown the model of swabs to the hospital. Write the two sentences that you would send them. What would you run first, so that they need not take your word for it?
#
# Think of a table from your own work or studies. Which columns are filled in after the outcome, and which rows belong together? Who would know?
#
# ## Summary
#
# - Read the use first. Then look for a column that is known too late, a step that learns from held-out labels, and copies or related rows on both sides. Cross-validation alone prevents none of them.
# - A high figure need not be a leak, and a leak need not be large. Repair the code, and measure again.
# - A sound evaluation does no better than chance on a placebo, apart from luck. A pass covers only the steps, columns and groups that you gave the test, and does not show that the figure answers your question.

# %% tags=["ending"]
progress("21")

# %% [markdown] tags=["ending"]
# Next: [22 The wrong question](22_the_wrong_question.ipynb)

# %% [markdown]
# ## Optional: look into a high figure
#
# Here is how we tried the model of arrivals on the file that you opened at the end of lesson 20. We keep the same training months, and put the autumn in place of the summer.

# %%
autumn = pd.read_csv("data/flights_sealed.csv")
autumn = autumn[~autumn["dep_delay"].isna()]  # the flights that left
late = (autumn["arr_delay"] >= 15) | autumn["arr_delay"].isna()
autumn["late"] = late.astype(int)  # as 1 or 0, like the other table

departed = table_for("review-arrivals")
first_half = departed[departed["month"] <= 6]
in_autumn = evaluate_arrivals(pd.concat([first_half, autumn]))
print(f"AUC from October to December: {in_autumn:.2f}")

# %% [markdown]
# Even when you find no leak, you should be able to say where a high figure comes from. A quick way is to try each column alone.

# %% [markdown] tags=["prompt"]
# ### Exercise: review the model of arrivals
#
# A colleague's model of late arrivals has a high AUC on the flights of July to September. Find out where that comes from, with no model at all.
#
# `flights` has one row for each flight that left, from January to September. `month` is a number, `sched_dep_time` is the timetable's time of departure, written as hours and minutes, and `distance` is in miles. `dep_delay` is how many minutes late the flight left the gate. The label, `late`, is 1 if it arrived a quarter of an hour or more behind time, or has no arrival, and otherwise 0.
#
# For the flights of July to September, take each of `sched_dep_time`, `distance` and `dep_delay` in turn as the score, just as it stands. Return a dictionary from each column's name to its AUC, even if that is below a half.

# %% tags=["exercise"]
from sklearn.metrics import roc_auc_score


def each_alone(flights):
    return ...


check("review-arrivals", each_alone)

# %% [markdown]
# `dep_delay` alone gets 0.90<!-- each_alone(table_for("review-arrivals"))["dep_delay"] -->, as the whole model does. So the figure is honest as long as that one column is known in time, which it is. But the model ranks the flights no better than the column does, and your report should say so.<!-- holds: abs(each_alone(table_for("review-arrivals"))["dep_delay"] - arrivals_claim) < 0.002 -->

# %% [markdown]
# ## Optional: placebos for other figures
#
# For a figure that is not an AUC, tell `audit.placebo` what no skill and perfect skill would get, as in `metric="Correlation", chance=0, perfect=1`.
#
# For an amount, test a correlation even if you will report R² or MAE, since those two can hide a leak. On shuffled labels a model can fit only noise, which makes its errors larger than those of a constant guess. A leak makes them smaller again, and the two effects can cancel. Fitting noise leaves a correlation near 0, so there the leak stands out.

# %% [markdown]
# ## Optional: two leaks by hand
#
# It takes few copies to spoil a split. With one extra copy and a quarter of the rows held out, a held-out row's twin is in training three times in four.

# %% [markdown] tags=["prompt"]
# ### Exercise: the chance of a copy in training
#
# Before a split, 3 extra copies of each positive row are added to a table. Then each row is held out with a chance of 40%, independently of the others. The rest are for training. Take one held-out positive row. What is the chance, from 0 to 1, that at least one row just like it is in training?

# %% tags=["exercise"]
answer = ...

check("copy-in-training-by-hand", answer)

# %% [markdown]
# A target encoding leaks most in small categories. Among a hundred houses, one's own price has a hundredth of the weight in the mean. Among four, it has a quarter.

# %% [markdown] tags=["prompt"]
# ### Exercise: a mean without the house itself
#
# A table has 4 houses of one kind, and their mean price is 210 thousand dollars. One of them, which sold for 300 thousand, is held out. The others are all in training. What is the mean price that an honest evaluation would give it as a feature, in thousands of dollars?

# %% tags=["exercise"]
answer = ...

check("mean-of-the-others-by-hand", answer)
