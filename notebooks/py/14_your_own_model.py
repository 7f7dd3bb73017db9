# ---
# jupyter:
#   lesson:
#     question: Is your model any good?
#     subject: A report on your predictions; choosing a metric
#     minutes: 45
#     needs: ["11", "12", "13"]
#     terms: []
# ---

# %% [markdown]
# # 14 Your own model
#
# A courier has a model that warns of late deliveries, and a file of its predictions. The manager asks you one thing: *is it any good?* Nobody tells you which metric to use. That is how the question comes in real life.
#
# By the end you will be able to get a report on any model's predictions, read it in the right order, and choose the metric that fits the job. Bring a file of your own if you have one.
#
# *About 45 minutes (an estimate).*

# %%
from lessons_lib import metrics, predictions
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## What a predictions file needs
#
# You do not need the model, only a table with a row for each case. Here is the top of the courier's file, which is simulated.

# %%
print(*predictions.SAMPLE_FILE.read_text().splitlines()[:5], sep="\n")

# %% [markdown]
# One column holds the truth. Another holds the predictions, or the scores, or you may have both. The cases must be ones that the model was not trained or tuned on. No report can check that for you.

# %%
ask("what-the-file-cannot-say")

# %% [markdown]
# Precision and recall are about one class, and a file does not say which. The courier is looking for late deliveries, so we name `"late"` as the positive class.
#
# ## Read the report

# %%
report = predictions.read_predictions(predictions.SAMPLE_FILE, positive="late")
report

# %% [markdown]
# Take it in this order.
#
# 1. **How it was read.** Check the columns, the positive class and the number of rows. If one is wrong, so is everything below it.
# 2. **Any warnings.** They point out what could make the figures misleading.
# 3. **Each metric beside its baseline and its interval.** The baseline shows what you would get with no skill, and the interval shows how much luck there may be in the figure. For accuracy, the report uses the majority baseline: the share of the cases that are in the bigger class.
# 4. **The matrix**, for the kinds of mistake.
# 5. **The pictures.** The ROC and precision-recall curves show what other thresholds could do. The calibration curve shows whether the probabilities can be believed.
#
# The report also has a metric that you met briefly in lesson 05. **Negative predictive value**<!-- term: negative predictive value --> is the share of the cases that were not flagged that really are negative. Precision says how far you can trust a warning, and this says how far you can trust the lack of one.
#
# There are more ways to make an interval than the two in lesson 13, and you read them all alike. **DeLong's interval**<!-- term --> is a confidence interval that is made for AUC. The **jackknife**<!-- term --> is a relative of the bootstrap, which leaves out each case in turn, and sees how far the metric moves. The square-and-add interval is for balanced accuracy, and joins the Wilson intervals of recall and specificity. The report picks a method to suit each metric, so its intervals can differ a little from those that you would get with lesson 13's bootstrap.

# %%
ask("courier-verdict")

# %% [markdown]
# An accuracy of 91.6%<!-- report.metrics["accuracy"] --> sounds good, until you see that never warning anyone gets 89.8%<!-- report.baselines["accuracy"] -->. Of 51<!-- report.matrix[1].sum() --> late deliveries, the model warned of only 16<!-- report.matrix[1, 1] -->.
#
# But AUC judges the order of the scores, while accuracy and recall judge one threshold. So a high AUC with a low recall is a reason to try another threshold before you try another model.
#
# The file's predictions flag a delivery when its probability is at least a half. That would suit the courier if both kinds of mistake cost the same. But suppose that a needless warning costs the courier £2, and a late delivery with no warning costs £10<!-- given -->.
#
# Lesson 11's formula turns those prices into a threshold of `2 / (2 + 10) = 0.17`. Move the explorer's threshold down to that, and watch the misses, the false alarms and the accuracy.

# %%
predictions.live_threshold(report)

# %% [markdown]
# Take the courier's prices of £2 and £10. At a half, the false alarms and misses cost `2 × 7 + 10 × 35 = 364`<!-- 2 * report.matrix[0, 1] + 10 * report.matrix[1, 0] --> pounds. At 0.17<!-- 2 / 12 --> they cost `2 × 71 + 10 × 17 = 312`<!-- np.dot([0, 10, 2, 0], four(metrics.count_outcomes(report.cases.truth, report.cases.scores >= 0.17))) -->. On these deliveries, the new threshold is `364 − 312 = 52` pounds cheaper, although accuracy falls to 82.4%<!-- metrics.accuracy_score(report.cases.truth, report.cases.scores >= 0.17) -->.
#
# Could that saving be luck? Both thresholds were tried on the same cases, so use lesson 13's paired bootstrap. `report.cases` holds the truth and the scores that were read from the file.

# %%
from lessons_lib import uncertainty


def courier_cost(y_true, y_pred):
    counts = metrics.count_outcomes(y_true, y_pred)
    return 2 * counts.fp + 10 * counts.fn


late, chance = report.cases.truth, report.cases.scores
courier_saving = uncertainty.bootstrap_difference(courier_cost, late, chance >= 0.5, chance >= 0.17)
courier_saving

# %% [markdown]
# The interval is for the saving in pounds on 500<!-- len(report.cases.truth) --> deliveries, and it includes 0.<!-- holds: 0 in courier_saving and courier_saving.estimate == 52 --> So the saving could be luck, and this file does not show that the new threshold saves money in the long run. The reason to expect a saving is lesson 11's formula.
#
# That formula assumes calibrated probabilities, so look at the calibration curve in the report before you rely on it. You could search with the slider for the cheapest threshold instead. But then you would have tuned it on these cases, and its cost here would tend to be too low. Confirm it on fresh ones.

# %% [markdown] tags=["prompt"]
# ### Exercise: accuracy and its baseline
#
# A model that warns of late deliveries has TP = 24, FN = 36, FP = 16 and TN = 324. Work out its accuracy, and the accuracy of the majority baseline on the same cases. Give shares from 0 to 1.

# %% tags=["exercise"]
answer = {"accuracy": ..., "baseline": ...}

check("accuracy-beside-baseline", answer)

# %% [markdown]
# ## Bring your own
#
# ### From a file
#
# You can upload a CSV, TSV or Excel (`.xlsx`) file<!-- notebook --> below<!-- web: in this lesson's notebook -->. It can have two classes, many classes, or amounts. If something is unclear, such as which column is the truth, you are asked. With no file of your own, read on.
#
# The file goes to the computer that runs<!-- notebook --> this<!-- web: the --> notebook. On Binder that is a public service, so upload nothing private there.

# %%
from lessons_lib import predictions

predictions.upload()

# %% [markdown]
# For a large file, or one that is already beside<!-- notebook --> this<!-- web: the --> notebook, give its path, and name any columns that are not recognised:
#
# ```python
# predictions.read_predictions("results.csv", truth="diagnosis", score="risk", positive="ill")
# ```
#
# ### From a model in Python
#
# A **DataFrame**<!-- term --> is the pandas library's kind of table. Put the truth and the scores in one. Here is the whole route, with logistic regression on the Wisconsin breast cancer data of W. Wolberg, W. N. Street and O. Mangasarian.

# %%
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessons_lib import datasets

X, y = datasets.breast_cancer()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.4, random_state=0)
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)

table = pd.DataFrame({"truth": y_test, "probability": model.predict_proba(X_test)[:, 1]})
own_report = predictions.read_predictions(table)
own_report.intervals["recall"]


# %% [markdown]
# That is the recall at a threshold of a half, which the report uses when it has only probabilities.<!-- holds: own_report.metrics["recall"] == metrics.recall_score(y_test, (table.probability >= 0.5).astype(int)) --> Put `own_report` alone in a cell<!-- notebook --><!-- web: of the notebook --> to see all of it.
#
# The easiest thing to get wrong there is the `[:, 1]`. `predict_proba` gives a column for each class, in the order of `model.classes_`, which is sorted. With the labels `"late"` and `"on time"`, column 1 would be the wrong one.

# %% [markdown] tags=["prompt"]
# ### Exercise: take the right column
#
# `classes` is a list of a model's classes, and `positive` is one of them. `rows` is a list with one list of probabilities for each case, in the order of `classes`. Return a list of each case's probability of the class `positive`.
#
# `classes.index(positive)` finds its position. These are plain lists and not numpy arrays, so go through the rows one at a time.

# %% tags=["exercise"]
def scores_for(positive, classes, rows):
    return ...


check("write-scores-for", scores_for)

# %% [markdown]
# ## Which metric?
#
# A report gives many metrics, and they need not agree on which of two models is better. Choose by what the predictions are *for*, and choose before you see the results. Here are three made-up contests.
#
# ### Cracked parts

# %%
cautious = metrics.Counts(tp=30, fn=20, fp=5, tn=945)
eager = metrics.Counts(tp=46, fn=4, fp=60, tn=890)

for name, c in {"cautious": cautious, "eager": eager}.items():
    print(f"{name:9} accuracy {c.accuracy:.1%}   F1 {c.f1:.2f}   F2 {c.fbeta(2):.2f}")

# %%
ask("cracked-parts")

# %% [markdown]
# When one kind of mistake is far dearer than the other, do not count how many metrics each model wins. Price the mistakes: multiply the misses and the false alarms by what each costs, add them up, and compare the models' totals.

# %% [markdown] tags=["prompt"]
# ### Exercise: price two models
#
# A factory uses a model to find faulty parts. A miss costs £200 and a false alarm costs £15. On the same cases, model A has 18 misses and 10 false alarms. Model B has 6 misses and 70 false alarms. How many pounds are saved on those cases by using B in place of A?

# %% tags=["exercise"]
answer = ...

check("price-two-models", answer)

# %% [markdown]
# ### Rain
#
# Two forecasters give a chance of rain on ten days. A 1 means that it rained.

# %%
rained = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0]
timid = [0.55, 0.54, 0.53, 0.52, 0.51, 0.49, 0.48, 0.47, 0.46, 0.45]
frank = [0.9, 0.9, 0.8, 0.8, 0.4, 0.6, 0.2, 0.2, 0.1, 0.1]

for name, p in {"timid": timid, "frank": frank}.items():
    auc, loss = metrics.roc_auc_score(rained, p), metrics.log_loss(rained, p)
    print(f"{name:6} AUC {auc:.2f}   log loss {loss:.2f}")

# %%
ask("the-roofer")

# %% [markdown]
# If only the order of the cases will be used, AUC can judge it. If someone will calculate with the probabilities, judge the probabilities themselves, as log loss does.
#
# ### Journey times
#
# Two apps predict five journeys, in minutes.

# %%
took = [20, 30, 25, 40, 60]
steady = [26, 24, 31, 34, 54]
sharp = [21, 29, 26, 41, 40]

for name, guess in {"steady": steady, "sharp": sharp}.items():
    mae, mse = metrics.mean_absolute_error(took, guess), metrics.mean_squared_error(took, guess)
    print(f"{name:7} MAE {mae:.1f}   MSE {mse:.1f}")

# %%
ask("two-journey-apps")

# %% [markdown]
# MAE counts every minute alike, and MSE magnifies the large errors. So MSE is the closer fit when one large error is worse than many small ones.
#
# ### Picking the winner
#
# Once you have chosen a metric, check which way it points. Higher is better for recall or AUC, and lower is better for a loss or an error.
#
# Check for undefined values too, which Python shows as `nan`. Every test of whether `nan` is higher or lower than a number comes out false, so `max` and `min` can pick it by accident. Leave those models out first.

# %% [markdown] tags=["prompt"]
# ### Exercise: pick the best model
#
# `results` is a dictionary from each model's name to its value of one metric. Return the name of the best model. `higher_is_better` is `True` for a metric such as recall, and `False` for one such as log loss. A value may be `nan`, which means undefined, and such a model must never win; `math.isnan(value)` tests for it. At least one value is a number, and there are no ties.

# %% tags=["exercise"]
import math


def best_model(results, higher_is_better):
    return ...


check("write-best-model", best_model)

# %% [markdown]
# ## Check the claim

# %%
ask("twelve-metrics-claim")

# %% [markdown]
# ## Every metric on one page
#
# Each baseline here is what you get from a guess that ignores the features.
#
# | Metric | The question that it answers | Best | Baseline | What it hides | Lesson |
# |:--|:--|:--|:--|:--|:--|
# | Accuracy | How often is it right? | 1 | the biggest class's share | the kinds of mistake | [01](01_oranges_and_baselines.ipynb), [04](04_confusion_matrix.ipynb) |
# | Precision | Can I trust an alarm? | 1 | the prevalence | misses | [05](05_cancer_screening.ipynb) |
# | Recall | What share of the positives is found? | 1 | 1, by flagging all | false alarms | [05](05_cancer_screening.ipynb) |
# | Specificity | What share of the negatives is cleared? | 1 | 1, by flagging none | misses | [05](05_cancer_screening.ipynb) |
# | Balanced accuracy | How does it do on the average class? | 1 | a half, for two classes | a low precision | [06](06_six_in_a_thousand.ipynb) |
# | MCC | Do predictions go with labels? | 1 | 0, or undefined | the kinds of mistake | [06](06_six_in_a_thousand.ipynb) |
# | F1, F-beta | Are precision and recall both good? | 1 | that of flagging all | true negatives | [07](07_f_scores.ipynb) |
# | AUC | Do positives outrank negatives? | 1 | a half | calibration, costs, and curves that cross | [08](08_roc_curve.ipynb), [09](09_auc.ipynb) |
# | Average precision | Is the top of the ranking clean? | 1 | about the prevalence | calibration and costs | [09](09_auc.ipynb) |
# | Log loss | Are the probabilities good? | 0 | that of always giving the prevalence | whether a few sure mistakes dominate | [10](10_log_loss.ipynb) |
# | Brier score | The same, gentler on sure mistakes | 0 | that of always giving the prevalence | errors in tiny probabilities | [10](10_log_loss.ipynb) |
# | Expected cost | What will its mistakes cost? | 0 | the cheaper of flagging all or none | doubt about the costs | [11](11_costs_and_thresholds.ipynb) |
# | MAE | How far off is it, on average? | 0 | that of always giving the median | direction, and rare large errors | [12](12_regression_errors.ipynb) |
# | MSE, RMSE | The same, with large errors magnified | 0 | that of always giving the mean | direction, and the usual error | [12](12_regression_errors.ipynb) |
# | R² | What share of the baseline's MSE is gone? | 1 | 0 | the size of the errors | [12](12_regression_errors.ipynb) |
#
# To keep this table beside you, open it as a [page to print](metrics-on-one-page.html), which has formulas too.
#
# A baseline is the simplest thing that you would otherwise do, and that is not always a blind guess. For a forecast, it may be to repeat the latest value, as in [lesson 15](15_groups_and_time.ipynb). At work it is often the system that is in use now, so measure that on the same cases too.
#
# Each of these metrics is a total over all the cases, and can hide a group of people that the model fails. [Lesson 16](16_who_does_it_fail.ipynb) shows how to look.
#
# ## Discuss
#
# Take a model that you use or plan to build. Who acts on its predictions, and what does each kind of mistake cost them? Write down your metric, its baseline, and the value that would be good enough, before you measure anything.
#
# ## Summary
#
# - Judge a model on cases that it has not seen, and first check that they were read as you meant.
# - Choose the metric from what the predictions are for, before you see the results.
# - Report it with its baseline and its interval.
#
# That is the end of part one. It has taken each case to be independent, each label to be true, and one total to speak for everyone. Part two shows what to do when they are not, and its lessons can be taken in any order.

# %% tags=["ending"]
progress("14")

# %% [markdown] tags=["ending"]
# Next: [15 Groups and time](15_groups_and_time.ipynb)
