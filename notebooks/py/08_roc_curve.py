# ---
# jupyter:
#   lesson:
#     question: What can one model do at every threshold?
#     subject: Thresholds, ROC and precision-recall curves
#     minutes: 60
#     needs: ["03", "06"]
#     terms: [threshold, ROC, logistic regression, predict_proba, false positive rate,
#       histogram]
# ---

# %% [markdown]
# # 08 The ROC curve
#
# Two airports buy the same bag scanner, with the same model inside. They try it on the same bags, and one airport finds far more knives than the other. Nothing is broken, and nobody has miscounted.
#
# By the end you will be able to explain that, and to draw one picture of everything that the scanner can do. The airports and their bags are made up.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, example_scores, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("two-airports")

# %% [markdown]
# ## Before the yes or no
#
# Most classifiers do not go straight to a class. First they work out a score. A **score**<!-- term --> is a number that a model gives to a case, and is higher when the case looks more positive. A score may be the model's estimate of the probability that the case is positive, or just a measure of confidence on some scale of its own.<!-- more -->
#
# Here are the ten bags, highest score first. A knife is 1.

# %%
y_true, y_score = example_scores.ten_bags()

print("label:", *[f"{label:4}" for label in y_true])
print("score:", *[f"{score:4.2f}" for score in y_score])


# %% [markdown]
# To get a decision, someone must choose where to draw the line. The **threshold**<!-- term --> turns scores into decisions: a case is flagged when its score is *at the threshold or above*. You did this in lesson 04, where the score was a fruit's colour.
#
# The threshold is the only thing on which the two airports differ.

# %%
def outcomes_at(threshold):
    y_pred = [score >= threshold for score in y_score]
    return metrics.count_outcomes(y_true, y_pred)


north, south = outcomes_at(0.9), outcomes_at(0.4)
print("North:", north)
print("South:", south)

# %% [markdown]
# South's lower threshold flags every bag that North's does, and more. That holds for any two thresholds, so lowering a threshold never lowers TP, and never lowers FP either.
#
# This means that a confusion matrix describes a model *at one threshold*. So do accuracy, precision and recall.
#
# ## Two rates
#
# South flags `4 / 4 = 100%`<!-- south.recall --> of the bags with a knife. You have met this share before. The **true positive rate**<!-- term: true positive rate; TPR -->, or TPR, is another name for recall: of the positives, the share that were flagged.
#
# It also flags `3 / 6 = 50%`<!-- south.false_positive_rate --> of the harmless bags. The **false positive rate**<!-- term: false positive rate; FPR -->, or FPR, is the share of the negatives that were flagged.
#
# $$\text{TPR} = \frac{TP}{TP + FN} \qquad\qquad \text{FPR} = \frac{FP}{FP + TN}$$
#
# The share of the negatives that were *not* flagged is the specificity, which is also called the **true negative rate**<!-- term -->. So $\text{FPR} = 1 - \text{specificity}$. You want a high TPR and a low FPR.

# %% [markdown] tags=["prompt"]
# ### Exercise: the two rates by hand
#
# A scanner looks for knives in bags. The bags with a knife get the scores `[0.9, 0.75, 0.6, 0.5, 0.3]`, and the harmless bags get `[0.8, 0.65, 0.5, 0.45, 0.35, 0.2, 0.15, 0.1]`. A bag is flagged if its score is at the threshold or above, and the threshold is 0.5. Give the true positive rate (TPR) and the false positive rate (FPR), as shares from 0 to 1.

# %% tags=["exercise"]
answer = {"tpr": ..., "fpr": ...}

check("roc-rates-by-hand", answer)

# %% [markdown]
# ## Walk down the list
#
# Why stop at two thresholds? Take some paper, and draw a grid that is 6<!-- y_true.count(0) --> squares wide, one for each harmless bag, and 4 squares high, one for each knife. FPR runs across it, and TPR runs up.
#
# Start with the threshold above every score. Nothing is flagged, so both rates are 0, and your pencil is at the bottom left. Now lower the threshold past one bag at a time.
#
# | Threshold | The newly flagged bag | FPR | TPR | The pencil moves |
# |--:|:--|--:|--:|:--|
# | 0.95<!-- y_score[0] --> | has a knife | 0/6 | 1/4 | up |
# | 0.85<!-- y_score[1] --> | is harmless | 1/6 | 1/4 | right |
# | 0.80<!-- y_score[2] --> | has a knife | 1/6 | 2/4 | up |
#
# Up for a positive, and right for a negative.<!-- holds: y_true[:3] == [1, 0, 1] --> Finish the walk on paper. Then move the threshold in the explorer down to 0, and see whether its path matches yours.

# %%
explorers.roc_walk()

# %% [markdown]
# With the threshold at 0, the path is complete. It is the scanner's ROC curve. An **ROC curve**<!-- term: ROC curve; receiver operating characteristic --> plots the true positive rate against the false positive rate, at every threshold. The letters stand for *receiver operating characteristic*, a name left over from work on detecting radar signals.<!-- more -->
#
# Every ROC curve runs from (0, 0), where nothing is flagged, to (1, 1), where everything is. A model that puts all the positives first goes straight up to the top left corner, and then across. At any one false positive rate, the higher curve is the better one.

# %%
ask("roc-of-a-lottery")

# %% [markdown]
# Random scores flag about the same share of each class, so a guesser's curve stays near the dotted diagonal.
#
# ## What about precision?
#
# As the threshold rises, both rates can only fall or stay where they are. Predict what precision does.

# %%
ask("raise-the-threshold")

# %% [markdown]
# Precision has a picture too. The **precision-recall curve**<!-- term --> plots precision against recall, at every threshold. Recall now runs across, so the threshold falls from left to right, and the best corner is the top *right*.

# %%
y_true, y_score = example_scores.ten_bags()
plots.precision_recall(y_true, y_score)

# %% [markdown]
# Each dot is a threshold. Precision drops at each harmless bag and climbs at each later knife. It ends at `4 / 10 = 40%`<!-- outcomes_at(0).precision -->, the prevalence, when every bag is flagged. The dotted line marks that level, which is also what flagging at random gets on average.
#
# ## One threshold, four views
#
# With many cases, the steps become too small to see. The next explorer has 10,000<!-- given --> simulated scores. Predict before you touch it.

# %%
ask("rarer-knives")

# %% [markdown]
# The first view is two histograms of the scores: positives above, and negatives hanging below. A **histogram**<!-- term --> is a chart whose bars show how common each range of values is. Each of ours is drawn as shares of its own class, so a rare class looks as big as a common one. The confusion matrix has the real counts, and the dot on each curve marks the same threshold.
#
# The separation is how far apart the model puts the two classes.

# %%
explorers.one_threshold()

# %% [markdown]
# The ROC curve hardly stirs when the prevalence changes, because each of its rates is a share of one class. With a tenth as many positives, you find about a tenth as many, and TPR stays the same. That is useful: the curve carries over to a different crowd, so long as each class gets the same sort of scores there.
#
# It can also make a model look more useful than it is. A small share of a great many negatives can outnumber all the positives, as in lesson 06, and the ROC curve does not show it. When positives are rare, look at the precision-recall curve too.

# %% [markdown] tags=["prompt"]
# ### Exercise: from a ROC point to precision
#
# A scanner looks for knives. In one month it sees 50 bags with a knife and 20,000 harmless bags. It works at a point on its ROC curve where the false positive rate (FPR) is 0.02 and the true positive rate (TPR) is 0.9. What is its precision, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("precision-at-a-roc-point", answer)

# %% [markdown]
# This is a good place for a break.
#
# ## Scores from a real model
#
# **Logistic regression**<!-- term: logistic regression --> is a classifier, despite its name. It multiplies each feature by a weight, adds up the results and one fixed amount, and squashes the total into a probability between 0 and 1.<!-- more --> Training chooses the weights and the amount.<!-- more -->
#
# We will fit it to the 569<!-- len(y) --> Wisconsin breast lumps, or masses, of lesson 03, measured by W. Wolberg, W. N. Street and O. Mangasarian. Malignant is positive, and 228<!-- len(y_valid) --> cases are held out for validation.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = datasets.breast_cancer()
X_train, X_valid, y_train, y_valid = train_test_split(
    X, y, test_size=0.4, stratify=y, random_state=1
)


# %% [markdown]
# The scores come from `predict_proba`. In scikit-learn, a model's `predict_proba` gives its probabilities, with a row for each case and a column for each class.<!-- term: `predict_proba` --> `[:, 1]` takes the column for class 1. We fit one model to all 30<!-- X.shape[1] --> features, and one to only two of them, texture and smoothness. Ignore `worth` for now: at 1 it changes nothing, and we explain it when we need it.

# %%
def fit_and_predict(columns, worth=1):
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight={0: worth, 1: worth}))
    model.fit(X_train[:, columns], y_train)
    return model.predict_proba(X_valid[:, columns])[:, 1]


full, small = fit_and_predict(range(30)), fit_and_predict([1, 4])
plots.roc(y_valid, {"all 30 features": full, "two features": small})

# %% [markdown]
# The full model's curve is nowhere below the other.<!-- holds: all(metrics.roc_curve(y_valid, full)[1][metrics.roc_curve(y_valid, full)[0] <= f].max() >= t for f, t in zip(*metrics.roc_curve(y_valid, small)[:2])) --> Whatever false positive rate you can put up with, it finds at least as many of these cancers. You have compared two models without choosing a threshold. That worked because the curves do not cross. When they do, which model is better depends on the false positive rate that you can put up with.
#
# The familiar `predict` chooses a threshold for you: for logistic regression, it cuts the probabilities at 0.5<!-- given -->. Yes-or-no decisions have one TPR and one FPR, so they give a single point. Ask for their curve, and you get that point joined to the two corners.

# %%
decisions = (small >= 0.5).astype(int)
plots.roc(y_valid, {"scores": small, "decisions only": decisions})


# %% [markdown]
# ## Which thresholds should you try?
#
# One way to draw the curve is to try a fixed list of thresholds, such as $0.00, 0.02, \ldots, 1.00$. No threshold on that list can separate a score of 0.501<!-- given --> from one of 0.519<!-- given -->, so both might as well be 0.50<!-- on_the_list(0.519) -->. We can therefore get the list's curve by rounding every score down to a number on the list, which is what `on_the_list` does.

# %%
def on_the_list(scores):
    return np.floor(scores * 50) / 50  # np.floor rounds down


plots.roc(y_valid, {"every threshold": small, "the fixed list": on_the_list(small)})

# %%
ask("fixed-list-of-thresholds")

# %% [markdown]
# Here is a third model, which we make timid on purpose. When scikit-learn trains a logistic regression, it balances two aims: to fit the training cases, and to keep the weights near 0. Our `worth` says how much the first aim matters.
#
# With `worth` at one millionth, fitting hardly matters, and every weight comes out tiny. The features can then move a score only a little. So every case gets nearly the same score, close to the share of the training cases that are malignant, 37%<!-- y_train.mean() -->.<!-- holds: abs(timid - y_train.mean()).max() < 0.01 -->

# %%
timid = fit_and_predict(range(30), worth=0.000001)

print(f"The scores run from {timid.min():.3f} to {timid.max():.3f}.")
plots.roc(y_valid, {"every threshold": timid, "the fixed list": on_the_list(timid)})

# %% [markdown]
# Its scores are in nearly the right order, but they all lie between 0.36<!-- on_the_list(timid).min() --> and 0.38<!-- on_the_list(timid).max() + 0.02 -->. The list has no threshold between those two, so each of its thresholds flags everything or nothing. That gives only the two corners, joined by the diagonal. The fixed list has made a good model look like a guesser.
#
# Your pencil had the better method. The counts change only when the threshold passes a score, so *the scores themselves* are the thresholds to try. Sort once and walk down the list, and the curve is exact.
#
# One thing needs care. In a **tie**<!-- term -->, several cases have the same score. No threshold can flag one of them without the rest, so they make a single step of the ROC curve together.<!-- more --> If the tie holds both classes, the step is a slope. Here the middle two cases tie:

# %%
plots.roc([1, 1, 0, 0], [0.9, 0.6, 0.6, 0.2])


# %% [markdown]
# ## Write it

# %% [markdown] tags=["prompt"]
# ### Exercise: write one ROC point
#
# Fill in the blanks to find one point of a ROC curve. `y_true` is a list of labels, 1 for a positive and 0 for a negative, with both classes in it. `y_score` lists the same cases' scores. A case is flagged if its score is at `threshold` or above.
#
# Return the false positive rate and the true positive rate as `(fpr, tpr)`: across first, then up. Both are shares from 0 to 1.

# %% tags=["exercise"]
def roc_point(y_true, y_score, threshold):
    flagged = [label for label, score in zip(y_true, y_score) if ...]
    fpr = flagged.count(0) / ...
    tpr = ...
    return fpr, tpr


check("write-roc-point", roc_point)

# %% [markdown]
# Calling that for every score would go through all the cases again each time. One sort is far quicker. `sorted` orders pairs by their first item, so put the score first:

# %%
sorted(zip([0.2, 0.9, 0.6], [0, 1, 0]), reverse=True)


# %% [markdown] tags=["prompt"]
# ### Exercise: write the ROC curve
#
# `y_true` is a list of labels, 1 for a positive and 0 for a negative, with both classes in it. `y_score` lists the same cases' scores, on any scale. They may come in any order and may tie.
#
# Return the ROC curve as a list of `(fpr, tpr)` points: first `(0, 0)`, then one point with each *different* score as the threshold, from the highest to the lowest. A case is flagged if its score is at the threshold or above.
#
# Walk down the sorted cases, and keep running counts of TP and FP. Get it working without ties first, then add a point only when the walk reaches the last case of a tie. Give the rates as shares from 0 to 1.

# %% tags=["exercise"]
def roc_points(y_true, y_score):
    ranked = sorted(zip(y_score, y_true), reverse=True)
    points = [(0, 0)]
    tp = fp = 0
    for i, (score, label) in enumerate(ranked):  # i counts 0, 1, 2 and so on
        ...
    return ...


check("write-roc-curve", roc_points)

# %% [markdown]
# Our library and scikit-learn return three arrays: the false positive rates, the true positive rates and the thresholds. The first threshold is infinity, which flags nothing. Unless you say otherwise, scikit-learn leaves out some points that lie along a straight stretch.

# %%
import sklearn.metrics

y_true, y_score = example_scores.ten_bags()
ours = metrics.roc_curve(y_true, y_score)
theirs = sklearn.metrics.roc_curve(y_true, y_score, drop_intermediate=False)

for name, values in zip(["FPR", "TPR", "threshold"], ours):
    print(f"{name:9}", *[f"{value:4.2f}" for value in values])
print("scikit-learn agrees:", np.allclose(ours, theirs))

# %% [markdown]
# ## Check the claim

# %%
ask("roc-axis-claim")

# %% [markdown]
# ## Discuss
#
# The curve shows what the scanner can do, and not what an airport should do. What would you need to know to choose between North's threshold and South's? Would you choose differently for the scanner at the door of a museum? Lesson 11 comes back to this.
#
# ## Summary
#
# - A model gives scores, and a threshold turns them into decisions. Lowering it never lowers TP or FP.
# - The ROC curve shows TPR against FPR at every threshold. Sort the scores, then step up for a positive and right for a negative.
# - The ROC curve takes no notice of prevalence. When positives are rare, draw the precision-recall curve too.

# %% tags=["ending"]
progress("08")

# %% [markdown] tags=["ending"]
# Next: [09 AUC](09_auc.ipynb)
