# ---
# jupyter:
#   lesson:
#     question: What if the rows are not independent?
#     subject: Grouped folds, forward splits, naive forecasts
#     minutes: 60
#     needs: ["12", "13"]
#     terms: [grouped folds, forward splits, naive forecast, relative MAE]
# ---

# %% [markdown]
# # 15 Groups and time
#
# A clinic has 1,000<!-- len(y) --> scans, each labelled ill or well. It wants a model that can diagnose new patients. You cross-validate a random forest as in lesson 03, so no scan is ever in training and validation at once. But the scans come from only 100 patients. Does that matter?
#
# Rows are **independent**<!-- term: independent rows --> if each is a separate draw, so that one row's luck tells you nothing about another's. So far we have taken that for granted. But real tables often have many rows for each patient or customer, or a row for each day.
#
# By the end you will be able to split both kinds of table honestly, put an interval on grouped rows, and give a forecast a baseline that is worth beating. All the data in this lesson is simulated.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import explorers, linked_rows, metrics, plots, splits, uncertainty
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("ten-scans-each")

# %% [markdown]
# ## The same patient on both sides
#
# Here is that clinic. It has 100<!-- len(set(patient)) --> patients with 10<!-- len(y) / len(set(patient)) --> scans each, and a scan has 12<!-- X.shape[1] --> features. One patient's scans are much alike, because they show the same body. A coin decided who is ill, so there is nothing to learn: on new patients, every model's true accuracy is 50%<!-- given -->.

# %%
from sklearn.ensemble import RandomForestClassifier

X, y, patient = linked_rows.scans(patients=100, each=10, seed=1)
forest = RandomForestClassifier(n_estimators=30, random_state=0)

shuffled = splits.cross_validate(forest, X, y, splits.shuffled_folds(len(y), k=5))
stratified = splits.cross_validate(forest, X, y, splits.stratified_folds(y, k=5))
print(f"shuffled folds:   {shuffled.mean:.1%}")
print(f"stratified folds: {stratified.mean:.1%}")

# %% [markdown]
# Both kinds of fold report over 90%<!-- given -->, for a model that is no better than a coin.<!-- holds: min(shuffled.mean, stratified.mean) > 0.9 --> To see how the forest does it, take a clinic that is small enough to count. Six patients, A to F, have three scans each. Each line is one round, and shows whose scans are held out and whose are left for training.

# %%
names = np.array(list("AAABBBCCCDDDEEEFFF"))

for fold in splits.shuffled_folds(len(names), k=3):
    print("validation:", *names[fold], "  training:", *np.delete(names, fold))


# %% [markdown]
# In each round, every letter in validation is also in training.<!-- holds: all(set(names[f]) <= set(np.delete(names, f)) for f in splits.shuffled_folds(18, 3)) --> So for each held-out scan, the model has already seen another scan of the same patient, with the label attached. It need not know anything about illness. It has only to recognise the patient, and repeat the label.
#
# This is leakage, although no row is in both sets. The figure is a fair answer to "Can the model recognise a patient that it has met?" The clinic was asking something else: "Can it diagnose a stranger?"
#
# You can check any split for this fault before you train a model.

# %% [markdown] tags=["prompt"]
# ### Exercise: check a split for shared patients
#
# A table has a row for each scan, and a patient may have several. `training` lists the patient of each training row, and `validation` the patient of each validation row. Neither is empty. Return the share of the validation rows, from 0 to 1, whose patient also has a row in training.
#
# For `["A", "B"]` in training and `["A", "A", "C"]` in validation, that is two rows out of three. In Python, `name in training` says whether a name is in that list.

# %% tags=["exercise"]
def share_already_met(training, validation):
    return ...


check("write-share-already-met", share_already_met)

# %% [markdown]
# ## Keep each patient together
#
# The cure is to share out the patients, and let each scan follow its patient. **Grouped folds**<!-- term: grouped folds; `GroupKFold` --> keep all the rows of a group, such as a patient, in the same fold, so that each round validates on groups that its model has never met. In the small clinic, each run of three rows is one patient.

# %%
plots.folds(splits.grouped_folds(list("AAABBBCCCDDDEEEFFF"), k=3))

# %% [markdown]
# Now for the large clinic again. scikit-learn's version is `GroupKFold`, which is told the groups through `groups=`.

# %%
from sklearn.model_selection import GroupKFold, cross_val_score

X, y, patient = linked_rows.scans(patients=100, each=10, seed=1)  # the same scans as before
forest = RandomForestClassifier(n_estimators=30, random_state=0)

grouped = splits.cross_validate(forest, X, y, splits.grouped_folds(patient, k=5))
theirs = cross_val_score(forest, X, y, groups=patient, cv=GroupKFold(5))
print(f"our grouped folds: {grouped.mean:.1%}")
print(f"GroupKFold:        {theirs.mean():.1%}")

# %% [markdown]
# Both are near a half, which is the truth.<!-- holds: max(abs(grouped.mean - 0.5), abs(theirs.mean() - 0.5)) < 0.08 --> They differ because they put different patients together. Take care with scikit-learn: with a plain `cv=5` it ignores `groups=`, and a patient's rows stay together only if their order happens to suit. You must pass a splitter such as `GroupKFold` as well.
#
# The explorer uses a simpler model, which gives each held-out scan the label of the most similar training scan. The labels are still coin tosses. At 0%<!-- given --> alike, a patient's scans are unrelated, and at 100%<!-- given --> they would be copies.

# %%
explorers.same_patient()

# %% [markdown]
# For a patient's label to leak, they must have more than one row, and those rows must be alike enough to be recognised. The grouped figure wobbles round a half at every setting, since 100 patients leave room for luck.

# %%
ask("sold-to-other-hospitals")

# %% [markdown]
# ### Split as the model will be used
#
# Nothing in the features says what the groups are. Ask what will be new when the model is used, and hold out just that.
#
# | The model will meet | Hold out whole |
# |---|---|
# | new patients, at the same hospitals | patients |
# | hospitals that it has never seen | hospitals |
# | new customers | customers |
# | the same customers, next month | later months |
#
# In the last line, it is fair for the model to know a customer, since it will know them in use too. What it must not know is their future. We will come to that after the break.

# %% [markdown]
# ## An interval for grouped rows
#
# Suppose that you train the forest on all 100 patients, and test it on 40<!-- len(set(new_patient)) --> new ones, with 25<!-- len(y_new) / 40 --> scans each. Nothing leaks now. You have 1,000 test rows, and want an interval for the accuracy.

# %%
ask("thousand-rows-forty-patients")

# %% [markdown]
# Start with the extreme, in which a patient's scans are exact copies. The model is then right on all 25 or wrong on all 25, so you have 40 results, each written down 25 times.
#
# Lesson 13's margin, for an accuracy of a half, is `2 × sqrt(0.5 × 0.5 / 1000) = 0.032` if you count the rows. If you count the patients, it is `2 × sqrt(0.5 × 0.5 / 40) = 0.158`. The copies added no evidence, yet they made the margin look five times smaller.

# %% [markdown] tags=["prompt"]
# ### Exercise: a margin when rows repeat
#
# A test set has 12 rows for each of 60 patients. One patient's rows are so alike that a model is always right on all of them or wrong on all of them. Its accuracy is 70%. What is the honest margin of that accuracy? Take the margin to be two standard errors, and give it as a share from 0 to 1.

# %% tags=["exercise"]
answer = ...

check("margin-of-copies-by-hand", answer)


# %% [markdown]
# ### Resample patients
#
# Real scans are alike without being copies, so the honest margin usually lies between those two. The bootstrap can find where, if it imitates the way that the data was collected. The clinic recruited patients, and their scans came with them.
#
# The **grouped bootstrap**<!-- term: grouped bootstrap; cluster bootstrap --> draws whole groups, such as patients, putting each one back after it is drawn, until it has as many groups as the data has. A group brings all its rows each time that it is drawn.<!-- more -->

# %% [markdown] tags=["prompt"]
# ### Exercise: one resample of patients
#
# `patients` lists the patient of each row of a table, whose rows are numbered from 0. A bootstrap has drawn the patients in `drawn`, where a name may appear more than once. Each time that a patient is drawn, all their rows join the resample. Fill in the blanks to return the resample's row numbers, as a sorted list.
#
# So `resampled_rows(["A", "B", "A"], ["A", "A"])` is `[0, 0, 2, 2]`.

# %% tags=["exercise"]
def resampled_rows(patients, drawn):
    rows = []
    for name in drawn:
        for row in range(len(patients)):
            if ...:
                rows.append(...)
    return sorted(rows)


check("write-resampled-patients", resampled_rows)

# %% [markdown]
# Our `bootstrap` does this when you give it `groups=`, and so does `bootstrap_difference`.

# %%
X, y, patient = linked_rows.scans(patients=100, each=10, seed=1)
forest = RandomForestClassifier(n_estimators=30, random_state=0).fit(X, y)

X_new, y_new, new_patient = linked_rows.scans(patients=40, each=25, seed=2)
guesses = forest.predict(X_new)

by_scan = uncertainty.bootstrap(metrics.accuracy_score, y_new, guesses)
by_patient = uncertainty.bootstrap(metrics.accuracy_score, y_new, guesses, groups=new_patient)
print("resampling scans:   ", by_scan)
print("resampling patients:", by_patient)

# %% [markdown]
# The estimate is the same, 41.7%<!-- by_scan.estimate -->, but the second interval is more than three times as wide.<!-- holds: by_patient.high - by_patient.low > 3 * (by_scan.high - by_scan.low) --> The first lies wholly below a half, so it says that the forest is worse than a coin, which we know to be false. The second holds the true 50%<!-- given -->.<!-- holds: by_scan.high < 0.5 and 0.5 in by_patient -->
#
# The grouped bootstrap needs enough groups. With few, its interval tends to be too narrow as well, and below 30<!-- uncertainty.FEWEST_CASES --> our library warns you. When a patient's scans are much alike, the way to a narrower interval is more patients: more scans of the same ones add little.
#
# This is a good place for a break.
#
# ## Rows in time
#
# A bakery has 728<!-- len(shop.sold) --> days of sales. Each evening, it must decide how many loaves to bake for tomorrow. Business is growing, Saturdays are busy, and there are good and bad spells that last for weeks. A **time series**<!-- term --> is a table with a row for each day, hour or other step of time, in order.
#
# Our first model is a random forest with two features: the day's number, and the day of the week. The bakery plans to train it again every three months.

# %%
ask("shuffle-the-days")

# %% [markdown]
# Neighbouring days are alike, as one patient's scans were. With shuffled folds, a model that is asked about a Wednesday has usually trained on the Tuesday before and the Thursday after. That gives it two advantages over the bakery's model. It has seen the future, which the bakery's never can. And it is up to date, while the bakery's may have learnt nothing for three months.
#
# Lesson 03's ordered folds do not cure this, since every round but the last still trains on later days. **Forward splits**<!-- term: forward splits; `TimeSeriesSplit`; rolling origin --> validate a model on a time series: each round trains on the rows before some moment, and validates on the rows that come next. That moment is the origin, and it rolls forward from round to round.<!-- more --> Here are 20<!-- given --> days in four rounds.

# %%
plots.folds(splits.forward_splits(20, k=4))

# %% [markdown]
# The first days are never validated, because nothing comes before them to train on. The rows must already be in order of time: the splitter sees only their positions.
#
# For the bakery we use seven rounds, which validate on 91<!-- len(rounds[0].validation) --> days each. That imitates its plan to train the model again every three months. scikit-learn's `TimeSeriesSplit` makes the very same splits.

# %%
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import TimeSeriesSplit

shop, mae = linked_rows.bakery(), metrics.mean_absolute_error
forest = RandomForestRegressor(n_estimators=30, random_state=0)
any_order, rounds = splits.shuffled_folds(728), splits.forward_splits(728, k=7)

mixed = splits.cross_validate(forest, shop.calendar, shop.sold, any_order, metric=mae)
forward = splits.cross_validate(forest, shop.calendar, shop.sold, rounds, metric=mae)
minus_mae = cross_val_score(
    forest, shop.calendar, shop.sold, cv=TimeSeriesSplit(7), scoring="neg_mean_absolute_error"
)
print(f"shuffled folds:  MAE {mixed.mean:.1f}")
print(f"forward splits:  MAE {forward.mean:.1f}")
print(f"TimeSeriesSplit: MAE {-minus_mae.mean():.1f}")  # scikit-learn gives minus the MAE

# %% [markdown]
# Shuffling promises an error of about 5<!-- mixed.mean --> loaves a day. Used as the bakery plans to use it, the forest is out by about 19<!-- forward.mean -->.
#
# ### Two advantages, one at a time
#
# **Which do you think helped the shuffled forest more: seeing the future, or being up to date?**
#
# To find out, we need a forest that has one advantage without the other. So train it again each night, on all the days so far, and ask it only about tomorrow. That is slow, so we try every tenth day, and measure all three forests on those same 64<!-- len(some_days) --> days.

# %%
some_days = forward.rows[::10]  # forward.rows lists the days that were validated

nightly = []
for day in some_days:
    forest.fit(shop.calendar[:day], shop.sold[:day])  # only the days before this one
    nightly.append(forest.predict(shop.calendar[[day]])[0])

stale_mae = mae(shop.sold[some_days], forward.predictions[np.isin(forward.rows, some_days)])
nightly_mae = mae(shop.sold[some_days], nightly)
shuffled_mae = mae(shop.sold[some_days], mixed.predictions[some_days])
print(f"trained every three months: MAE {stale_mae:4.1f}")
print(f"trained every night:        MAE {nightly_mae:4.1f}")
print(f"shuffled folds:             MAE {shuffled_mae:4.1f}")

# %% [markdown]
# Being up to date cuts the error from 18.6<!-- stale_mae --> to 6.2<!-- nightly_mae -->, which saves about 12<!-- stale_mae - nightly_mae --> loaves a day. Seeing the future as well cuts it to 4.8<!-- shuffled_mae -->, which saves only one or two more.<!-- holds: 1 < nightly_mae - shuffled_mae < 2 --> So here, shuffling misled us mainly by hiding how out of date the forest gets. Your splits must imitate how often the model will be trained, as well as keeping the future from it.
#
# ## Is the forecast any good?
#
# Go back to the forest that is trained every three months. Is its error of 19 loaves good? Here is its R², from lesson 12, over all the days that were validated.

# %%
really_sold = shop.sold[forward.rows]
forest_r2 = metrics.r2_score(really_sold, forward.predictions)
print(f"R² of the forest: {forest_r2:.2f}")

# %% [markdown]
# ### Check the claim

# %%
ask("forecast-r2-claim")

# %% [markdown]
# ### The same as yesterday
#
# R² compares a model with always predicting the mean. But sales grew from about 170<!-- round(shop.sold[:28].mean(), -1) --> loaves a day to over 400<!-- given -->,<!-- holds: shop.sold[-28:].mean() > 400 --> so the mean of all the days is a hopeless forecast, and easy to beat. A baker with no model would do something far more sensible.
#
# A **naive forecast**<!-- term: naive forecast; persistence forecast --> repeats a value that is already known: "the same as yesterday" or, when there is a weekly pattern, "the same as this day last week". It is the usual baseline for a time series.<!-- more -->
#
# Count one by hand. On Monday the bakery sells 100<!-- given --> loaves, and then:
#
# | | Tuesday | Wednesday | Thursday | MAE |
# |---|--:|--:|--:|---|
# | Sold | 104<!-- given --> | 102<!-- given --> | 108<!-- given --> | |
# | The same as yesterday | 100 | 104 | 102 | `(4 + 2 + 6) / 3 = 4` |
# | A model | 101<!-- given --> | 105<!-- given --> | 105 | `(3 + 3 + 3) / 3 = 3` |
#
# The model's error is `3 / 4 = 0.75` of the baseline's. A forecast's **relative MAE**<!-- term --> is its MAE divided by the MAE of a naive forecast, on the same days. Below 1 it beats that baseline, and above 1 it loses.<!-- more -->
#
# $$\text{relative MAE} = \frac{\text{MAE of the model}}{\text{MAE of the naive forecast}}$$<!-- more -->
#
# You may meet a close relative, MASE, which measures the naive forecast's MAE on the training days instead.

# %% [markdown]
# Now put both naive forecasts beside the forest, on the same days. `shop.sold_before(7)` gives, for each day, the sales of a week earlier.

# %%
forecasts = {
    "forest": forward.predictions,
    "same as yesterday": shop.sold_before(1)[forward.rows],
    "same as last week": shop.sold_before(7)[forward.rows],
}
maes = {}
for name, forecast in forecasts.items():
    maes[name] = mae(really_sold, forecast)
    r2 = metrics.r2_score(really_sold, forecast)
    print(f"{name:18} MAE {maes[name]:4.1f}   R² {r2:.2f}")

# %% [markdown]
# The forest loses to both, in spite of its R² of 0.87<!-- forest_r2 -->. Compare a model with the better baseline, which here is last week's. The forest's relative MAE is `18.6 / 7.7 = 2.4`<!-- maes["forest"] / maes["same as last week"] -->, so repeating last week's sales has less than half the error of a forest that is trained every three months.
#
# The explorer shows why, one round at a time. In the chart of loaves sold, the thin line is the sales and the purple line is the forest's forecast. Move the origin along, and watch what the forecast does while sales go on rising.

# %%
explorers.rolling_origin()

# %% [markdown]
# A forest cannot carry a trend on past the days that it has seen. It repeats much the same sales as it last trained on, week after week, while the naive forecast takes in each new day. So the forest tends to fall behind as it gets out of date. How fast depends on what sales happen to do next, so judge a forecast over many origins.
#
# Is the contest unfair, when the baseline sees newer sales than the forest does? No: the bakery knows those sales each evening, so a model that ignores them is wasting them. But the baseline, too, may use only what is known when the forecast is made. If flour had to be ordered a week ahead, "the same as yesterday" would be using a figure that nobody had yet.
#
# ### Use the recent sales
#
# One cure is to train the forest every night. On the 64 days that we tried, that gave an MAE of 6.2<!-- nightly_mae -->, where "the same as last week" has 8.3<!-- mae(shop.sold[some_days], shop.sold_before(7)[some_days]) -->. That is a small sample, but it suggests that the forest is worth keeping if it is kept up to date.
#
# Another cure is to give a model the recent sales as features, so that it hears of each new day without being trained again. We will use a linear regression. How many days back should it look? That is a choice, so as in lesson 03, we must not make it on the days that give our final figure. We choose on the three rounds of the first year, and measure the winner on the four rounds of the second.

# %%
from sklearn.linear_model import LinearRegression

first_year, second_year = rounds[:3], rounds[3:]
linear = LinearRegression()


def last_days(count):
    return np.column_stack([shop.sold_before(days) for days in range(1, count + 1)])


tried = {}
for count in (1, 7, 14, 28):
    trial = splits.cross_validate(linear, last_days(count), shop.sold, first_year, metric=mae)
    tried[count] = trial.mean
    print(f"days of sales: {count:2}   MAE in the first year: {trial.mean:4.1f}")

# %%
recent = last_days(min(tried, key=tried.get))  # the count with the lowest MAE
informed = splits.cross_validate(linear, recent, shop.sold, second_year, metric=mae)

last_week = shop.sold_before(7)
naive_maes = [mae(shop.sold[days], last_week[days]) for _, days in second_year]
relative = informed.mean / np.mean(naive_maes)
print(f"second year: MAE {informed.mean:.1f}, relative MAE {relative:.2f}")
print("relative MAE in each round:", (informed.per_fold / naive_maes).round(2))

# %% [markdown]
# The first year chose 14<!-- min(tried, key=tried.get) --> days of sales. In the second year, that model has a relative MAE of 0.62<!-- relative -->, which means 38%<!-- 1 - relative --> less error than repeating last week. Those days had no part in choosing how far back to look. We did see them while we studied the forest, though, so the bakery should go on checking as new days come in.
#
# Be wary of putting lesson 13's intervals round this figure. They take the cases to be independent, and a bad day for a forecast is often followed by another. Look at the rounds instead. The model beats the baseline in all four, with a relative MAE from 0.57<!-- min(informed.per_fold / naive_maes) --> to 0.82<!-- max(informed.per_fold / naive_maes) -->.

# %% [markdown] tags=["prompt"]
# ### Exercise: relative MAE by hand
#
# A stall sells 50 pies on Monday. From Tuesday to Friday it sells ``[54, 51, 58, 63]``, and a model's forecasts for those four days were ``[49, 57, 55, 71]``. What is the model's relative MAE on those days, against the naive forecast "the same as yesterday"?

# %% tags=["exercise"]
answer = ...

check("relative-mae-by-hand", answer)

# %% [markdown]
# ## Orders that may come back
#
# Now leave the bakery for a shop that sells by post.

# %%
ask("late-returns")

# %% [markdown]
# ### When labels come late
#
# The bakery knows each day's sales by the evening. Often you must wait longer: whether a parcel is sent back, or a bill is paid, may not be known for weeks. On the day that you train such a model, the newest rows have no labels yet.
#
# Say that each label comes two days late, and you train a model on Friday morning. Tuesday's label came last night, but Wednesday's and Thursday's have not come yet. In an old table they have long since been filled in, so it is easy to train on them by mistake.
#
# A **buffer**<!-- term: buffer; `gap=` --> is a run of rows just before each validation set that is left out of training, because their labels would not have come yet. Our `forward_splits` and scikit-learn's `TimeSeriesSplit` both take its length as `gap=`.<!-- more --> They count it in rows, which are days only if there is one row a day. Here is a buffer of two rows.

# %%
plots.folds(splits.forward_splits(20, k=4, gap=2))


# %% [markdown] tags=["prompt"]
# ### Exercise: one round with a buffer
#
# A table has a row for each day, in order, numbered from 0. One round validates on `size` rows, starting at row `origin`. It trains on all the earlier rows, except for the `gap` rows just before `origin`, whose labels would not have come yet. `gap` may be 0, and is less than `origin`. Fill in the blanks to return the two lists of row numbers.
#
# In Python, `range(a, b)` starts at `a` and stops just before `b`.

# %% tags=["exercise"]
def forward_round(origin, size, gap):
    training = list(range(0, ...))
    validation = list(range(..., ...))
    return training, validation


check("write-forward-round", forward_round)

# %% [markdown]
# Features can come late too. Ask of each one whether you would have known it at the moment of the forecast. Tomorrow's weather is in last year's table, but this evening you have only a weather forecast. No way of splitting the rows can mend a feature that comes from the future.
#
# ## Discuss
#
# A bank has five years of monthly rows for each of its customers. It wants one model to warn which of today's customers will miss a payment in the next three months, and another to judge people who apply next year. How would you split the rows for each? Does either need a buffer, and what would you resample to get an interval?
#
# ## Summary
#
# - Split as the model will be used. If it will meet new patients, customers or sites, keep each one's rows in a single fold.
# - When a group's rows are alike, they are worth fewer cases than they seem. For an interval, resample the groups.
# - In time, train on the past and validate on what follows. Train as often as you will in use, and leave a buffer if labels come late. Compare the MAE with a naive forecast's, however high R² may be.

# %% tags=["ending"]
progress("15")

# %% [markdown] tags=["ending"]
# Next: [16 Who does it fail?](16_who_does_it_fail.ipynb)

# %% [markdown]
# ## Optional: how often each interval holds the truth
#
# On one test set of 40 patients, counting scans gave an interval that missed the truth, and resampling patients gave one that held it. That could be a fluke. So try 100<!-- given --> more test sets. For counting scans we use Wilson's interval, which also takes the rows to be independent, and is quicker than resampling them.

# %%
X, y, patient = linked_rows.scans(patients=100, each=10, seed=1)  # the clinic again
forest = RandomForestClassifier(n_estimators=30, random_state=0).fit(X, y)

wilson_held = grouped_held = 0
for clinic_number in range(100):
    X_more, y_more, whose = linked_rows.scans(patients=40, each=25, seed=100 + clinic_number)
    calls = forest.predict(X_more)
    wilson_held += 0.5 in uncertainty.wilson(np.sum(calls == y_more), len(y_more))
    interval = uncertainty.bootstrap(
        metrics.accuracy_score, y_more, calls, groups=whose, resamples=300
    )
    grouped_held += 0.5 in interval

print(f"counting scans:      {wilson_held} of 100 intervals hold the truth")
print(f"resampling patients: {grouped_held} of 100")

# %% [markdown]
# Both promise about 95<!-- given --> in 100, and only the grouped bootstrap comes close.<!-- holds: wilson_held < 60 and grouped_held >= 89 -->
#
# ## Optional: does shuffling always flatter a forecast?
#
# Shuffling flattered the forest mainly by keeping it up to date. The linear regression is kept up to date by its features, so shuffling should do little for it. Here it is both ways, measured on the days of the second year.

# %%
shop, mae = linked_rows.bakery(), metrics.mean_absolute_error  # the bakery again
fortnight = np.column_stack([shop.sold_before(days) for days in range(1, 15)])
ways = {"forward splits": splits.forward_splits(728, k=7), "shuffled": splits.shuffled_folds(728)}

either_way = {}
for name, way in ways.items():
    result = splits.cross_validate(LinearRegression(), fortnight, shop.sold, way, metric=mae)
    either_way[name] = mae(shop.sold[-364:], result.predictions[-364:])
    print(f"{name:15} MAE {either_way[name]:.1f}")

# %% [markdown]
# The two are almost the same.<!-- holds: abs(either_way["shuffled"] - either_way["forward splits"]) < 0.15 --> This model learns one simple rule, and the rule is the same in both years, so training on later days tells it little that is new. But we know that only because we tried forward splits too. They are the safer choice, since they imitate how the model will be used.
