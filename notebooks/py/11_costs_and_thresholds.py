# ---
# jupyter:
#   lesson:
#     question: Where should the threshold go?
#     subject: Expected cost, choosing a threshold
#     minutes: 60
#     needs: ["10"]
#     terms: [expected cost]
# ---

# %% [markdown]
# # 11 Costs and thresholds
#
# You work for a bank, and a card payment is waiting. Your model says that it might be fraud. You can block it or allow it. Either choice could be a mistake, and the two mistakes have different prices. The bank and its prices are made up.
#
# By the end you will be able to turn such prices into a threshold, choose a threshold when nobody will name a price, and tell which of two models is cheaper to use.
#
# *About 60 minutes (an estimate).*

# %%
from lessons_lib import datasets, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("waiting-payment")

# %% [markdown]
# ## Put a price on the matrix
#
# Fraud is the positive class, and to flag a payment is to block it. So a blocked honest payment is a false positive, or false alarm. It costs the bank £10<!-- given -->, in phone calls and goodwill. An allowed fraud is a false negative, or miss, and costs £90<!-- given -->. A right decision costs nothing.
#
# Suppose that the bank tries two thresholds on 1,000<!-- given --> payments, of which 100<!-- given --> are fraud.
#
# | Threshold | False alarms | Misses | Accuracy | Total cost (£) |
# |:--|--:|--:|--:|--:|
# | High | 20<!-- given --> | 60<!-- given --> | `920 / 1000 = 92%` | `10 × 20 + 90 × 60 = 5600` |
# | Low | 200<!-- given --> | 10 | `790 / 1000 = 79%` | `10 × 200 + 90 × 10 = 2900` |
#
# The low threshold makes far more mistakes, and costs about half as much. Its mistakes are the cheap kind.
#
# Divide by the number of payments, and the low threshold costs `2900 / 1000 = 2.90` pounds for each. That is an estimate of its expected cost. A model's **expected cost**<!-- term --> is the mean cost of its mistakes per case, in the long run. With $c_{FP}$ for the cost of a false alarm, $c_{FN}$ for the cost of a miss, and $N$ cases:<!-- more -->
#
# $$\text{cost per case} = \frac{c_{FP} \times FP + c_{FN} \times FN}{N}$$<!-- more -->
#
# If both costs are 1, this is the error, 1 minus the accuracy. So when you judge by accuracy, you are assuming that a miss and a false alarm cost the same.
#
# Cost has its baselines. Allowing everything costs `90 × 100 / 1000 = 9` pounds a payment, and blocking everything happens to cost the same, `10 × 900 / 1000 = 9`. A model has to beat the cheaper of the two.

# %% [markdown] tags=["prompt"]
# ### Exercise: cost per case
#
# A bank uses a model to flag payments that may be fraud. A false alarm costs £5, a miss costs £120, and a right decision costs nothing. The model has TP = 32, FN = 8, FP = 60 and TN = 400. What is the cost per payment, in pounds?

# %% tags=["exercise"]
answer = ...

check("cost-per-case-by-hand", answer)

# %% [markdown]
# ## Where the two choices cost the same
#
# Back to a single payment. You cannot know whether it is fraud. But if the model is calibrated, you know what happens on average to 100 payments like it, and you can price both choices.
#
# | Chance of fraud | Frauds in 100 | Block them all (£) | Allow them all (£) | Cheaper |
# |--:|--:|--:|--:|:--|
# | 0.5<!-- given --> | 50<!-- 0.5 * 100 --> | `50 × 10 = 500` | `50 × 90 = 4500` | block |
# | 0.2<!-- given --> | 20 | `80 × 10 = 800` | `20 × 90 = 1800` | block |
# | 0.1<!-- given --> | 10 | `90 × 10 = 900` | `10 × 90 = 900` | the same |
# | 0.05<!-- given --> | 5<!-- 0.05 * 100 --> | `95 × 10 = 950` | `5 × 90 = 450` | allow |
#
# The choices break even where there are nine honest payments to each fraud, because one miss costs as much as nine false alarms. Above that chance, block. Below it, allow.
#
# In general, for a case with probability $p$, flagging costs $(1 - p) \times c_{FP}$ on average, and not flagging costs $p \times c_{FN}$. Set the two equal and solve for $p$:
#
# $$\text{best threshold} = \frac{c_{FP}}{c_{FP} + c_{FN}}$$
#
# For our bank it is `10 / (10 + 90) = 0.1`. The formula assumes that the probabilities are calibrated, and that right decisions cost nothing.

# %% [markdown] tags=["prompt"]
# ### Exercise: a threshold from two prices
#
# A mail filter flags junk and hides it. Hiding a real message wastes 30 minutes of your time. Letting a piece of junk through wastes 2 minutes. A right decision wastes none. Junk is the positive class, and the filter's probabilities are calibrated. Which threshold, from 0 to 1, wastes the least time on average?

# %% tags=["exercise"]
answer = ...

check("threshold-from-prices", answer)

# %% [markdown]
# ## Explore
#
# Here are 20,000<!-- given --> simulated payments, of which about one in eight is fraud. A false alarm always costs £10. The threshold starts at a half, which is where `predict` puts it for scikit-learn's logistic regression.
#
# The probabilities start calibrated, and you can switch to ones that are too high. Oversampling the frauds before training tends to cause that fault.

# %%
explorers.cost_curve()

# %% [markdown]
# With calibrated probabilities, the formula's threshold is at the lowest point of the cost curve, give or take a little luck. This curve is fairly flat near its lowest point, so prices that were a little wrong would cost the bank little.
#
# With probabilities that are too high, the formula points to the wrong place. But in the explorer the payments are still in the same order, so some other threshold flags the very same payments, at the same low cost. You only have to search for it.

# %%
ask("both-prices-double")


# %% [markdown]
# ## Search for the cheapest threshold
#
# Searching needs no calibration, and works for any kind of score. First, here is the total cost of one threshold. As always, a case is flagged if its score is at the threshold or above.

# %%
def total_cost(y_true, scores, threshold, cost_fp, cost_fn):
    total = 0
    for label, score in zip(y_true, scores):
        if score >= threshold and label == 0:
            total += cost_fp
        if score < threshold and label == 1:
            total += cost_fn
    return total


for threshold in [float("inf"), 0.8, 0.6, 0.3, 0.1]:
    cost = total_cost([1, 0, 1, 0], [0.8, 0.6, 0.3, 0.1], threshold, cost_fp=10, cost_fn=90)
    print(f"threshold {threshold}: £{cost}")


# %% [markdown]
# The cost changes only when the threshold passes a score, so the scores themselves are the thresholds to try. One more is needed: infinity, `float("inf")`, which flags nothing. The search that you write next may call `total_cost`.

# %% [markdown] tags=["prompt"]
# ### Exercise: write the threshold search
#
# `y_true` is a list of labels, 1 for a positive and 0 for a negative. `scores` lists the same cases' scores, in no special order, and some may be equal. A case is flagged if its score is at the threshold or above. Each false alarm costs `cost_fp`, each miss costs `cost_fn`, and a right decision costs nothing.
#
# Try every score as the threshold, and also `float("inf")`, which is infinity and flags nothing. Return the threshold with the lowest total cost. **If several are equally cheap, return the highest of them.**

# %% tags=["exercise"]
def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
    return ...


check("write-cheapest-threshold", cheapest_threshold)

# %% [markdown]
# This is a good place for a break.
#
# ## A threshold for a real model
#
# The Wisconsin data of Wolberg, Street and Mangasarian describes the cell nuclei in samples from breast masses. Imagine a laboratory that sends flagged samples for a second opinion. It counts a false alarm as 1 point, and a missed cancer as 9<!-- given -->. Those prices are made up, and this is not medical advice.

# %%
ask("which-cases-choose")

# %% [markdown]
# We set a test set aside, and use cross-validation on the rest, as in lesson 10. Each of those cases is a validation case once. The model gets only two features, the radius and texture of the nuclei, so that it makes enough mistakes to study. `X_rest[:, columns]` keeps every row, and only the columns listed.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = datasets.breast_cancer()
X_rest, X_test, y_rest, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=1)
RADIUS, TEXTURE, CONCAVITY = 0, 1, 26  # column numbers

model = make_pipeline(StandardScaler(), LogisticRegression())
folds = StratifiedKFold(5, shuffle=True, random_state=1)


def validation_scores(columns):
    table = cross_val_predict(model, X_rest[:, columns], y_rest, cv=folds, method="predict_proba")
    return table[:, 1]


# %% [markdown]
# The library's `counts_by_threshold` gives the counts at every threshold at once, from the highest threshold down. `argmin` gives the position of the first lowest cost, so this is the search that you wrote.

# %%
counts = metrics.counts_by_threshold(y_rest, validation_scores([RADIUS, TEXTURE]))
costs = 1 * counts.fp + 9 * counts.fn
chosen = counts.thresholds[costs.argmin()]

print(f"threshold {chosen:.2f}, cost per case {costs.min() / len(y_rest):.2f}")

# %% [markdown]
# The search picks 0.12<!-- chosen -->, near the formula's `1 / (1 + 9) = 0.1`. Do not expect an exact match. A real model is not perfectly calibrated, and with only 398<!-- len(y_rest) --> cases a few positives can move the cheapest point a long way.
#
# The choice is made, so now we may open the test set. We will come back to it several times, because this lesson shows several ways to choose.
#
# That keeps to the rule of lesson 03 only because the test labels never make a choice: they just measure one that is already made. If you picked whichever method did best on the test set, its figure would tend to be too good. In a real project, settle on one method first, and test that.

# %%
model.fit(X_rest[:, [RADIUS, TEXTURE]], y_rest)
test_scores = model.predict_proba(X_test[:, [RADIUS, TEXTURE]])[:, 1]
on_test = metrics.counts_by_threshold(y_test, test_scores)

test_cost = {}
for name, threshold in {"a half": 0.5, "formula": 0.1, "search": chosen, "flag all": 0}.items():
    got = on_test.at(threshold)
    test_cost[name] = (1 * got.fp + 9 * got.fn) / got.total
    print(f"{name:9} false alarms {got.fp:3}   misses {got.fn:2}   per case {test_cost[name]:.2f}")

# %% [markdown]
# At a half, the model costs 0.81<!-- test_cost["a half"] --> a case, and flagging everyone costs 0.63<!-- test_cost["flag all"] -->. Luck could explain that difference, but there is no sign that the model beats the baseline at this threshold. With either lower threshold, the same model costs about half as much as it did.<!-- holds: all(0.45 < test_cost[k] / test_cost["a half"] < 0.55 for k in ("formula", "search")) --> Do not read much into which of those two is cheaper. Over the whole test set, their costs differ by less than the price of one miss, so a single case could have changed the winner.<!-- holds: abs(test_cost["formula"] - test_cost["search"]) * len(y_test) < 9 -->
#
# The searched threshold cost 0.29<!-- costs.min() / len(y_rest) --> a case in validation, and costs 0.40<!-- test_cost["search"] --> here. Chance alone could explain that rise, since a single miss adds `9 / 171 = 0.05`<!-- 9 / len(y_test) -->. But the validation figure also tends to be too low, because the search favours a threshold that was lucky. Report the test figure.
#
# ## When nobody will name a price
#
# Few people will say how many false alarms a missed cancer is worth. They may give you a rule to meet.
#
# ### A floor on recall
#
# "Find at least 95%<!-- given --> of the cancers" is a recall floor. A **recall floor**<!-- term --> is the lowest recall that you will accept. Of the thresholds that meet it, take the highest, which raises the fewest false alarms.<!-- more -->

# %%
meet_the_floor = [t for t in counts.thresholds if counts.at(t).recall >= 0.95]
floor_threshold = max(meet_the_floor)

print(f"threshold {floor_threshold:.2f}")
for name, cases in {"validation": counts, "test": on_test}.items():
    got = cases.at(floor_threshold)
    print(f"{name:11} recall {got.recall:.1%}   precision {got.precision:.1%}")

# %% [markdown]
# This threshold only just meets the floor on the validation cases, so on new cases its recall may land on either side. Here it falls short.<!-- holds: on_test.at(floor_threshold).recall < 0.95 --> If the floor is a promise, aim for a higher recall on the validation cases, to leave room for bad luck. Do not lower the threshold until the test set passes, because the test set would then be making the choice.
#
# ### A limit on reviews
#
# "We have time for only 40<!-- given --> second opinions" is a review limit. A **review limit**<!-- term --> is the most cases that may be flagged, because someone must look at each. Sort the cases by score and take the top 40. The threshold is wherever the list ends, and choosing it needs no labels.

# %%
top_forty = on_test.at(sorted(test_scores, reverse=True)[39])  # the 40th highest score
print(f"precision {top_forty.precision:.1%}   recall {top_forty.recall:.1%}")

# %% [markdown]
# That recall looks poor. But the test set has 64<!-- y_test.sum() --> cancers, so with 40 reviews even a perfect model could reach only `40 / 64 = 62.5%`<!-- top_forty.recall -->. To find more, the laboratory needs more time, and a better model would not help.

# %% [markdown] tags=["prompt"]
# ### Exercise: working to a limit
#
# A bank gets 5,000 payments a day, of which 80 are fraud. A model scores each payment for fraud. The staff review the 50 with the highest scores, and 36 of those are fraud. Give the recall, and the best recall that any model could have with that many reviews, as shares from 0 to 1.

# %% tags=["exercise"]
answer = {"recall": ..., "best recall": ...}

check("review-limit-by-hand", answer)

# %% [markdown]
# ## Which model should the laboratory use?
#
# Suppose that it can afford only one measurement: the mean radius of the nuclei, or their worst concavity, which is how deeply the most dented outlines are dented. We make a model from each.

# %%
model = make_pipeline(StandardScaler(), LogisticRegression())  # for validation_scores, as before
folds = StratifiedKFold(5, shuffle=True, random_state=1)

rivals = {"radius": validation_scores([RADIUS]), "concavity": validation_scores([CONCAVITY])}

for name, scores in rivals.items():
    print(f"{name:10} AUC {metrics.roc_auc_score(y_rest, scores):.2f}")

# %%
ask("radius-or-concavity")

# %%
plots.roc(y_rest, rivals)

# %% [markdown]
# The curves cross. Radius is higher on the left: it finds many cancers with hardly a false alarm. Concavity is higher for a stretch near the top: it needs fewer false alarms to find 95%<!-- given --> of the cancers.<!-- holds: np.less(*[min(f for f, t in zip(*metrics.roc_curve(y_rest, rivals[k])[:2]) if t >= 0.95) for k in ("concavity", "radius")]) -->
#
# Your prices, together with the prevalence, decide which part of the curve you will use. Here is each model's total cost on the validation cases, at its own cheapest threshold.

# %%
lowest = {}
for cost_fn in (1, 9):
    for name, scores in rivals.items():
        each = metrics.counts_by_threshold(y_rest, scores)
        lowest[name, cost_fn] = (1 * each.fp + cost_fn * each.fn).min()
        print(f"a miss costs {cost_fn}:  {name:10} {lowest[name, cost_fn]:4}")

# %% [markdown]
# With equal prices, radius is cheaper: 47<!-- lowest["radius", 1] --> against 57<!-- lowest["concavity", 1] -->. With the laboratory's prices it is dearer: 134<!-- lowest["radius", 9] --> against 102<!-- lowest["concavity", 9] -->. On these cases, the model with the lower AUC is the cheaper one.<!-- holds: metrics.roc_auc_score(y_rest, rivals["concavity"]) < metrics.roc_auc_score(y_rest, rivals["radius"]) -->
#
# AUC sums up the whole curve, but you will work at one point on it. If you know your costs, compare models by cost. So the laboratory picks concavity. We have used the test set already, but nothing that it showed went into this choice, so it can still check it.

# %%
checked = {}
for name, column in {"radius": RADIUS, "concavity": CONCAVITY}.items():
    each = metrics.counts_by_threshold(y_rest, rivals[name])
    threshold = each.thresholds[(1 * each.fp + 9 * each.fn).argmin()]  # from validation

    model.fit(X_rest[:, [column]], y_rest)
    scores = model.predict_proba(X_test[:, [column]])[:, 1]
    got = metrics.counts_by_threshold(y_test, scores).at(threshold)
    checked[name] = 1 * got.fp + 9 * got.fn
    print(f"{name:10} false alarms {got.fp}   misses {got.fn}   total cost {checked[name]}")

# %% [markdown]
# Concavity is cheaper here too: 61<!-- checked["concavity"] --> against 84<!-- checked["radius"] -->. That supports the choice, but does not prove it, since three more misses would have put concavity behind.<!-- holds: 2 * 9 < checked["radius"] - checked["concavity"] < 3 * 9 --> Lesson 13 shows how to tell whether such a difference could be luck.
#
# ## Check the claim

# %%
ask("be-very-sure-claim")

# %% [markdown]
# ## Discuss
#
# Our bank priced every miss alike. Should a payment for a coffee and a payment for a car have the same threshold? And the customer who is stranded with a blocked card pays a price that is not in the bank's accounts. Who should get to set the costs?
#
# ## Summary
#
# - Price the two kinds of mistake, and compare thresholds and models by cost per case. The most accurate, or the one with the highest AUC, may not be the cheapest.
# - If probabilities are calibrated and right decisions are free, the best threshold is $c_{FP} / (c_{FP} + c_{FN})$. It is a half only when the costs are equal.
# - Otherwise, search on validation data for the lowest cost or for a recall floor, and report the result on a test set that had no part in the choice.

# %% tags=["ending"]
progress("11")

# %% [markdown] tags=["ending"]
# Next: [12 Regression errors](12_regression_errors.ipynb)
