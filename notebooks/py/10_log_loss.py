# ---
# jupyter:
#   lesson:
#     question: Can you trust a model's probabilities?
#     subject: Log loss, calibration, the Brier score
#     minutes: 60
#     needs: ["07", "09"]
#     terms: [log loss, logarithm, Brier, likelihood]
# ---

# %% [markdown]
# # 10 Log loss
#
# Asha and Ben forecast the weather for rival radio stations. Each evening they give the chance of rain for the next day. Here is their week, which is made up. Who did better?
#
# | | Mon | Tue | Wed | Thu | Fri |
# |:--|--:|--:|--:|--:|--:|
# | Asha | 0.8<!-- asha[0] --> | 0.2<!-- asha[1] --> | 0.7<!-- asha[2] --> | 0.4<!-- asha[3] --> | 0.3<!-- asha[4] --> |
# | Ben | 0.99<!-- ben[0] --> | 0.01<!-- ben[1] --> | 0.95<!-- ben[2] --> | 0.05<!-- ben[3] --> | 0.02<!-- ben[4] --> |
# | What happened | wet | dry | wet | dry | wet |
#
# By the end you will be able to measure how good a set of probabilities is, say what figure it has to beat, and recognise a model that is too sure of itself.
#
# *About 60 minutes (an estimate).*

# %%
import math

import numpy as np

from lessons_lib import datasets, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

rained = [1, 0, 1, 0, 1]
asha = [0.8, 0.2, 0.7, 0.4, 0.3]
ben = [0.99, 0.01, 0.95, 0.05, 0.02]

# %% [markdown]
# ## Predict

# %%
ask("two-forecasters")

# %% [markdown]
# ## The probability given to what happened
#
# Accuracy sees only which side of the threshold a forecast is on, and AUC sees only the order of the days. On both counts, Asha and Ben are alike.
#
# Someone who planned a picnic for Friday would see a difference. Asha said that it might well rain. Ben all but promised that it would not.
#
# So ask of each day: *what probability did the forecaster give to the thing that happened?* On a wet day, that is the forecast itself. On a dry day it is the rest: Asha's forecast for Tuesday gave `1 − 0.2 = 0.8` to dry weather.
#
# To get the probability that she gave to the whole week, treat the days as separate bets and multiply, as you would for five coin tosses.
#
# | Forecaster | Probability given to the week that happened |
# |:--|:--|
# | Asha | `0.8 × 0.8 × 0.7 × 0.6 × 0.3 = 0.081`<!-- math.exp(-5 * metrics.log_loss(rained, asha)) --> |
# | Ben | `0.99 × 0.99 × 0.95 × 0.95 × 0.02 = 0.018`<!-- math.exp(-5 * metrics.log_loss(rained, ben)) --> |
# | Someone who always says "fifty-fifty" | `0.5 × 0.5 × 0.5 × 0.5 × 0.5 = 0.031` |
#
# The product of the probabilities that a model gave to what really happened is called the **likelihood**<!-- term -->, and higher is better. Ben was ahead on four days out of five, but Friday puts him behind someone who never looks at the sky.
#
# ## From multiplying to adding
#
# The likelihood has two drawbacks. It shrinks with every day, so you cannot compare a week with a year. And after a few years it is too small for Python to tell from zero.

# %%
print("a week:     ", 0.5**5)
print("three years:", 0.5**1095)

# %% [markdown]
# Taking a mean over the days will cure the first drawback, and logarithms cure the second. A **logarithm**<!-- term --> answers the question "what power gives this number?" Since $10^3 = 1000$, the logarithm of $1000$ in base ten is $3$.<!-- more --> We will use another base. The **natural logarithm**<!-- term: natural logarithm; ln -->, written $\ln$, is the logarithm whose base is the number $e$, about 2.718<!-- math.e -->. In Python it is `math.log`, so our worked sums write it as `log`.
#
# You need only two facts about it. First, it turns multiplying into adding: $\ln(a \times b) = \ln a + \ln b$. Second, $\ln 1$ is 0, and the logarithm of a smaller probability is negative. With a minus sign in front, it makes a loss. A **loss**<!-- term --> is a penalty for a model's predictions: a number that we want to be small.

# %%
for given in [0.99, 0.9, 0.5, 0.1, 0.01, 0.001]:
    print(f"probability given to what happened {given:<6} loss {-math.log(given):.2f}")

# %% [markdown]
# Being sure and right costs almost nothing. Being sure and wrong has no upper limit: each time the probability gets ten times smaller, the loss grows by another 2.30<!-- math.log(10) -->. So one confident mistake can cost more than several hesitant ones, and the forecaster who is right more often can still lose more.
#
# Now take the loss for each day, and then the mean.

# %%
for name, forecasts in {"Asha": asha, "Ben": ben}.items():
    losses = [-math.log(p if wet else 1 - p) for wet, p in zip(rained, forecasts)]
    print(f"{name:5}", np.round(losses, 2), f"mean {np.mean(losses):.3f}")

# %% [markdown]
# The **log loss**<!-- term: log loss; cross-entropy; logistic loss; negative log-likelihood --> is the mean, over the cases, of minus the natural logarithm of the probability given to what happened. Here it is 0.504<!-- metrics.log_loss(rained, asha) --> for Asha and 0.807<!-- metrics.log_loss(rained, ben) --> for Ben. It runs from 0 to infinity, and **lower is better**.<!-- more -->
#
# You can get the same number from the likelihood: take minus its logarithm, and divide by the number of cases. For Asha that is `−log(0.8 × 0.8 × 0.7 × 0.6 × 0.3) / 5 = 0.504`. So on the same cases, the forecaster with the higher likelihood always has the lower log loss. You will see it called the *mean negative log-likelihood*, *logistic loss* and *cross-entropy*.<!-- more -->
#
# For $N$ cases, each with a label $y$ and a probability $p$ of being positive, it is written like this.<!-- more --> The sign $\sum$ means "add up over the cases".<!-- more -->
#
# $$\text{log loss} = -\frac{1}{N} \sum \big[\, y \ln p + (1 - y) \ln(1 - p) \,\big]$$<!-- more -->
#
# The label works as a switch. When $y$ is 1, only $\ln p$ is left. When $y$ is 0, only $\ln(1 - p)$ is left.

# %% [markdown] tags=["prompt"]
# ### Exercise: log loss by hand
#
# A forecaster gives rain a chance of 0.9 on a day that turns out wet, 0.3 on a day that turns out dry, and 0.2 on a day that turns out wet. What is the log loss over those days? Use natural logarithms (ln).

# %% tags=["exercise"]
answer = ...

check("log-loss-by-hand", answer)

# %% [markdown]
# ## The price of confidence
#
# Suppose that your pay depends on your log loss.

# %%
ask("what-to-announce")

# %% [markdown]
# Try it. The explorer makes the same forecast on ten days. It starts as bold as Ben, and the three dry days make up nearly all of the loss.

# %%
explorers.price_of_confidence()

# %% [markdown]
# Log loss rewards honesty. In the long run you do best by announcing the real chance of rain, and can gain nothing by exaggerating or by playing safe.
#
# That is one reason why log loss is used for training as well as for judging. It also responds to every small change in a probability, where accuracy stays still until a case crosses the threshold, so a program can tell whether a small adjustment helped. Logistic regression and most neural networks that classify are trained by making it small. Some forms of expectation-maximisation, a way to train when part of the data is hidden, use it too.
#
# ### The figure to beat
#
# A forecast of a half costs the same whatever the weather: `−log(0.5) = 0.693`.

# %%
ask("dry-town")


# %% [markdown]
# So log loss has a baseline, as accuracy does: give every case the prevalence as its probability. Work that out before you call a log loss good.
#
# ## Write it
#
# A model that gives a probability of 0 to something that then happens has an infinite loss, and `math.log(0)` stops with an error. The usual cure is to clip. **Clipping**<!-- term: clipping --> replaces a probability below some tiny limit by that limit, so that the log loss cannot be infinite.

# %% [markdown] tags=["prompt"]
# ### Exercise: write log loss
#
# `y_true` is a list of labels, 1 for a positive and 0 for a negative. `y_proba` lists each case's probability of being positive. Fill in the blanks to return the log loss. For `math.log`, you need `import math`.
#
# A probability of 0 has no logarithm, so clip: if the probability given to what happened is below `1e-9`, use `1e-9` in its place. That is Python's way to write one billionth. `max(a, b)` gives the larger of two numbers.

# %% tags=["exercise"]
def log_loss(y_true, y_proba):
    total = 0
    for label, p in zip(y_true, y_proba):
        given = ...  # the probability given to what happened
        total += ...
    return ...


check("write-log-loss", log_loss)

# %% [markdown]
# Our library and scikit-learn agree on Asha's week. Both clip at a smaller limit than yours, so a case that is certain and wrong costs about 36<!-- metrics.log_loss([1], [0.0]) --> with them and about 21<!-- -math.log(1e-9) --> with you. When a model gives exact 0s or 1s, its log loss depends on that choice.

# %%
import sklearn.metrics

rained, asha = [1, 0, 1, 0, 1], [0.8, 0.2, 0.7, 0.4, 0.3]  # her week again

for library in (metrics, sklearn.metrics):
    usual, certain_and_wrong = library.log_loss(rained, asha), library.log_loss([1, 0], [0, 1])
    print(f"{library.__name__:20} Asha {usual:.3f}   certain and wrong {certain_and_wrong:.1f}")


# %% [markdown]
# ## More than two classes
#
# In winter there are three kinds of day: dry, rain and snow. A forecast is now a row of three probabilities that add up to 1.
#
# The labels can be written in the same shape. A **1-of-K matrix**<!-- term: 1-of-K matrix; one-hot --> has a row for each case and a column for each of $K$ classes, with a 1 in the column of the class that happened and 0 elsewhere. This is also called *one-hot* coding.<!-- more -->
#
# | What happened | Label: dry, rain, snow | Forecast: dry, rain, snow | Loss |
# |:--|:--|:--|--:|
# | dry | `[1, 0, 0]` | `[0.7, 0.2, 0.1]` | `−log(0.7) = 0.357` |
# | snow | `[0, 0, 1]` | `[0.1, 0.5, 0.4]` | `−log(0.4) = 0.916` |
#
# The idea has not changed: take the probability given to what happened. The log loss is `(0.357 + 0.916) / 2 = 0.64`<!-- metrics.log_loss([0, 2], [[0.7, 0.2, 0.1], [0.1, 0.5, 0.4]], labels=[0, 1, 2]) -->. In the formula, $y_k$ and $p_k$ are the label and the forecast in column $k$. The 0s of the label switch off every column but one.
#
# $$\text{log loss} = -\frac{1}{N} \sum_{\text{cases}} \; \sum_{k=1}^{K} y_k \ln p_k$$
#
# With $K = 2$, the label's row is $[1 - y,\ y]$ and the forecast's row is $[1 - p,\ p]$. The inner sum becomes $(1 - y) \ln(1 - p) + y \ln p$, which is the binary formula again.

# %% [markdown] tags=["prompt"]
# ### Exercise: write multiclass log loss
#
# `y_rows` and `p_rows` are lists with one row for each case. Each row is a list with one entry for each class, and there may be any number of classes. A row of `y_rows` has a 1 for the class that happened and 0 elsewhere, such as `[0, 0, 1]`. The same row of `p_rows` has the probability given to each class, such as `[0.1, 0.5, 0.4]`.
#
# Return the log loss. Clip the probabilities: use `1e-9`, which is one billionth, in place of any that is below `1e-9`. For `math.log`, you need `import math`.

# %% tags=["exercise"]
def multiclass_log_loss(y_rows, p_rows):
    return ...


check("write-multiclass-log-loss", multiclass_log_loss)

# %% [markdown]
# This is a good place for a break.
#
# ## Two real models
#
# Back to the 569<!-- len(y) --> Wisconsin breast masses, collected by Wolberg, Street and Mangasarian. Malignant is positive.
#
# With `cross_val_predict`, as in lesson 07, each case gets its probability from a model that was not trained on it.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = datasets.breast_cancer()
folds = StratifiedKFold(5, shuffle=True, random_state=0)
pipeline = make_pipeline(StandardScaler(), LogisticRegression())

bayes = cross_val_predict(GaussianNB(), X, y, cv=folds, method="predict_proba")[:, 1]
logistic = cross_val_predict(pipeline, X, y, cv=folds, method="predict_proba")[:, 1]

models = {"naive Bayes": bayes, "logistic regression": logistic}
for name, proba in models.items():
    print(f"{name:20} AUC {metrics.roc_auc_score(y, proba):.3f}")

# %%
ask("two-high-aucs")

# %%
baseline = [y.mean()] * len(y)  # the prevalence, for every case
contenders = models | {"baseline": baseline}  # | joins two dictionaries

for name, proba in contenders.items():
    print(f"{name:20} log loss {metrics.log_loss(y, proba):.3f}")

# %% [markdown]
# Naive Bayes has about 8<!-- metrics.log_loss(y, bayes) / metrics.log_loss(y, logistic) --> times the log loss of logistic regression. It does about as badly as the baseline, which never looks at the features.<!-- holds: 0.85 < metrics.log_loss(y, bayes) / metrics.log_loss(y, baseline) < 1 -->
#
# It does make more mistakes: 35<!-- ((bayes >= 0.5) != y).sum() --> against 12<!-- ((logistic >= 0.5) != y).sum() -->, at a threshold of a half. But that is not the whole story. Count the cases on which each model was more than 99.9%<!-- given --> sure, one way or the other.

# %%
for name, proba in models.items():
    given_to_truth = [p if label else 1 - p for label, p in zip(y, proba)]
    right = sum(p > 0.999 for p in given_to_truth)
    wrong = sum(p < 0.001 for p in given_to_truth)
    print(f"{name:20} very sure {right + wrong} times, and wrong in {wrong} of them")

# %% [markdown]
# A model that sure should be wrong less than once in a thousand times. Naive Bayes is wrong 15<!-- (abs(y - bayes) > 0.999).sum() --> times in 529<!-- ((bayes > 0.999) | (bayes < 0.001)).sum() -->, and those few cases make up more than three quarters of its loss.<!-- holds: metrics.log_loss(y[abs(y - bayes) > 0.999], bayes[abs(y - bayes) > 0.999]) * (abs(y - bayes) > 0.999).mean() > 0.75 * metrics.log_loss(y, bayes) --> One of them is so extreme that it is clipped.<!-- holds: (abs(y - bayes) > 1 - 1e-15).sum() == 1 -->
#
# One reason is that naive Bayes treats every feature as separate evidence. But radius, perimeter and area say much the same thing, so it counts one clue several times, and ends up surer than the evidence allows.
#
# ## Calibration curves
#
# Lesson 09 called a model calibrated if its probabilities mean what they say: of the days given a 70%<!-- given --> chance of rain, about 70%<!-- given --> are wet.
#
# To check, draw a picture. For a **calibration curve**<!-- term: calibration curve; reliability diagram; bins -->, or **reliability diagram**, sort the cases into **bins**, which are groups with similar probabilities. For each bin, plot the share of its cases that were positive against their mean probability.<!-- more --> A calibrated model stays near the diagonal.<!-- more -->
#
# The explorer has 5,000<!-- given --> simulated days. Boldness pushes the forecasts towards 0 and 1. A forecaster is **over-confident**<!-- term --> if its probabilities are surer than the results justify. Ours starts that way. One whose probabilities are less sure than the results justify is under-confident. The highest bin is the last dot on the curve.

# %%
explorers.bold_or_timid()

# %% [markdown]
# In the explorer, over-confidence makes the curve flatter than the diagonal, and under-confidence makes it steeper. Log loss charges for both. Accuracy and AUC see neither here, because the order of the days is unchanged and no forecast crosses a half.
#
# Here are the two real models. A bigger dot stands for more cases.

# %%
plots.calibration(y, models, bins=5)

# %% [markdown]
# Do not read much into the zigzag. Naive Bayes has only 12<!-- ((bayes > 0.2) & (bayes <= 0.8)).sum() --> cases in its three middle bins together, so those dots are mostly luck.
#
# Look at the big dots at bottom left. In that bin naive Bayes gives a mean probability of 0.2%<!-- bayes[bayes <= 0.2].mean() -->, and 6%<!-- y[bayes <= 0.2].mean() --> of the masses are malignant. That difference is small on the page, but it is large for the person who is told that there is almost no risk. [Lesson 17](17_tune_and_calibrate.ipynb) shows how to repair such a model.

# %%
ask("same-forecast-daily")

# %% [markdown]
# ## The Brier score
#
# There is another way to charge for a probability: take its distance from the label, and square it. Asha gave 0.8<!-- asha[0] --> on Monday, which was wet, so that day costs `(1 − 0.8) × (1 − 0.8) = 0.04`. The **Brier score**<!-- term --> is the mean, over the $N$ cases, of the squared distance between the probability $p$ and the label $y$. For her week it is `(0.04 + 0.04 + 0.09 + 0.16 + 0.49) / 5 = 0.164`<!-- metrics.brier_score_loss(rained, asha) -->.
#
# $$\text{Brier score} = \frac{1}{N} \sum (p - y)^2$$<!-- more -->
#
# Again lower is better, and again the honest forecast does best in the long run. The difference is that no case can cost more than 1, so it needs no clipping and is gentler on a few confident mistakes.

# %%
for name, proba in contenders.items():
    print(f"{name:20} Brier score {metrics.brier_score_loss(y, proba):.3f}")

# %% [markdown]
# By this measure naive Bayes loses about 3<!-- metrics.brier_score_loss(y, bayes) / metrics.brier_score_loss(y, logistic) --> times as much as logistic regression, and is well ahead of the baseline.<!-- holds: metrics.brier_score_loss(y, bayes) < metrics.brier_score_loss(y, baseline) / 3 --> Prefer log loss when "one in a hundred" and "one in a million" would lead you to act differently. If the unlikely thing then happens, log loss charges `−log(0.01) = 4.6` for the first and `−log(0.000001) = 13.8` for the second. The Brier score charges `0.99 × 0.99 = 0.98` and very nearly 1, so it can hardly tell them apart.

# %% [markdown] tags=["prompt"]
# ### Exercise: a Brier score by hand
#
# A forecaster gives rain a chance of 0.8 on each of 20 days, and 13 of them turn out wet. What is the Brier score, from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("brier-by-hand", answer)

# %% [markdown]
# ## Check the claim

# %%
ask("loss-and-accuracy-claim")

# %% [markdown]
# ## Discuss
#
# One app uses a model to put your messages in order, with the most urgent first. Another tells a patient their risk of an illness. Would an over-confident model do harm in each? And if one label in a thousand were recorded wrongly, what would that do to the log loss of a model that is always very sure?
#
# ## Summary
#
# - Log loss is the mean of $-\ln$ of the probability given to what happened. Lower is better, and confident mistakes cost the most.
# - Read it, and the Brier score, beside the baseline that gives every case the prevalence.
# - A model can rank well and still give poor probabilities. A calibration curve shows whether they mean what they say.

# %% tags=["ending"]
progress("10")

# %% [markdown] tags=["ending"]
# Next: [11 Costs and thresholds](11_costs_and_thresholds.ipynb)
