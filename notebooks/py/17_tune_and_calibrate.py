# ---
# jupyter:
#   lesson:
#     question: How do you tune and repair a model without fooling yourself?
#     subject: Searches, repairing probabilities, choosing a threshold
#     minutes: 60
#     needs: ["11", "13"]
#     terms: [scorer, grid search, nested cross-validation, learning curve, class weight, isotonic]
# ---

# %% [markdown]
# # 17 Tune and calibrate
#
# A sorting office sends letters whose code begins with an eight to the islands, by air. A model reads the first digit, and flags the likely eights for a person to check. A false alarm wastes 1 minute. A missed eight takes 9 minutes to put right. The office is made up, but the handwriting is real.
#
# A colleague has left you a model, with a note: "Only one digit in ten is an eight, so I balanced the classes." Your job is to get it ready for use, and to say how good it is.
#
# By the end you will be able to do that job with scikit-learn's own tools: tune a model, calibrate it, choose its threshold, and test it once. The lesson's code needs scikit-learn 1.5<!-- given --> or later.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, explorers, metrics, plots, uncertainty
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("weighted-eights")

# %% [markdown]
# ## Lock the test set away
#
# The pictures are the digits of lesson 04, collected by Alpaydin and Kaynak. Before anything else, we set aside a test set. It stays shut until every choice has been made.
#
# Here is your colleague's model. It is a pipeline, so each round of cross-validation learns its standardising from its own training cases. A **class weight** says how many times each case of a class counts in training. With `"balanced"`, an eight counts about 9<!-- (y_rest == 0).sum() / y_rest.sum() --> times as much as another digit.
#
# `StratifiedKFold` makes lesson 03's stratified folds. Our function `validation_scores` gives each picture's probability of being an eight, from the round in which it was held out.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, digit = datasets.digits()
y = (digit == 8).astype(int)
X_rest, X_test, y_rest, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)

five_folds = StratifiedKFold(5, shuffle=True, random_state=0)
eight_finder = make_pipeline(
    StandardScaler(), LogisticRegression(class_weight="balanced", max_iter=1000)
)


def validation_scores(model):
    return cross_val_predict(model, X_rest, y_rest, cv=five_folds, method="predict_proba")[:, 1]


inherited = validation_scores(eight_finder)
print(f"eights {y_rest.mean():.1%}   mean probability {inherited.mean():.1%}")

# %% [markdown]
# Of these 1,257<!-- len(y_rest) --> pictures, 122<!-- y_rest.sum() --> are eights. Add up the model's probabilities, and it expects 186<!-- inherited.sum() -->. We will repair that, but tuning comes first, since a repair suits only the model that it was made for.
#
# ## Say what to measure
#
# Unless you say otherwise, scikit-learn's cross-validation judges a classifier by accuracy. You say otherwise with `scoring=`. A **scorer** is scikit-learn's wrapper for a metric: it asks a fitted model for predictions, measures them, and returns a figure for which higher is better. scikit-learn calls that figure a score, but we keep the word for a model's output.
#
# The common scorers have names, such as `"recall"`, `"roc_auc"` and `"average_precision"`. For a loss, lower is better, so its scorer puts a minus sign on it. That is the `neg` in `"neg_log_loss"`.
#
# For any other metric, such as the office's cost, `make_scorer(metric)` makes a scorer. It assumes two things, unless you tell it otherwise.
#
# - **That higher is better.** For a cost or a loss, add `greater_is_better=False`, which puts on the minus sign. Without it, a search would look for the worst model.
# - **That the metric takes predicted labels.** If it takes scores, as AUC and log loss do, add `response_method="predict_proba"`.
#
# scikit-learn's `cross_validate` takes several scorers at once. The last one here is made wrongly, to show what happens.

# %%
from sklearn.metrics import make_scorer
from sklearn.model_selection import cross_validate


def cost_in_minutes(y_true, y_pred):
    counts = metrics.count_outcomes(y_true, y_pred)
    return (1 * counts.fp + 9 * counts.fn) / counts.total


scorers = {
    "cost": make_scorer(cost_in_minutes, greater_is_better=False),
    "AUC by name": "roc_auc",
    "AUC of scores": make_scorer(metrics.roc_auc_score, response_method="predict_proba"),
    "AUC of labels": make_scorer(metrics.roc_auc_score),  # wrong
}
measured = cross_validate(eight_finder, X_rest, y_rest, cv=five_folds, scoring=scorers)

for name in scorers:
    print(f"{name:14} {measured['test_' + name].mean():6.2f}")

# %% [markdown]
# Without its minus sign, the cost is 0.18<!-- -measured["test_cost"].mean() --> minutes a letter. The last scorer was not told to ask for probabilities, so it got predicted labels, and gave a wrong AUC with no warning. And despite the `test_` in their names, all these figures come from validation folds.
#
# ## Search for a parameter
#
# Logistic regression has a parameter `C`, as lesson 03's support vector machine did. A larger `C` fits the training cases more closely. A **grid search** tries every combination of the parameter values that you list, measures each of these candidates by cross-validation, and keeps the best. `GridSearchCV` then trains the winner on all the cases that it was given.<!-- more -->
#
# We have not chosen a threshold yet, so we search by average precision, which needs none. Inside a pipeline, a parameter's name is its step's name in small letters, two underscores, and its own name. So `C` becomes `logisticregression__C`.

# %%
from sklearn.model_selection import GridSearchCV

grid = {"logisticregression__C": [0.001, 0.01, 0.1, 1, 10]}
search = GridSearchCV(eight_finder, grid, scoring="average_precision", cv=five_folds)
tuned_finder = search.fit(X_rest, y_rest).best_estimator_

for C, mean in zip(grid["logisticregression__C"], search.cv_results_["mean_test_score"]):
    print(f"C = {C:<6} average precision {mean:.3f}")
print(f"best_score_ {search.best_score_:.3f}")

# %%
ask("twenty-trees-search")

# %% [markdown]
# ### Measure the whole search
#
# Our winner is `C = 0.1`.<!-- holds: search.best_params_ == {"logisticregression__C": 0.1} --> Its neighbours are close behind, and other folds might have picked one of them. The folds that gave its figure also chose it, so any luck that helped it to win is in that figure. This is lesson 03's lucky winner again.
#
# The cure is to treat the search as part of training. **Nested cross-validation**<!-- term: nested cross-validation --> runs a whole search inside each round of an outer cross-validation, and measures each round's winner on the outer fold, which that search never saw. It measures a way of choosing, and its rounds may pick different winners.<!-- more --> A search has `fit` and `predict` like any model, so you nest it by passing it to `cross_validate`. Each outer round trains on fewer cases than your final model will, so the nested figure tends to be a little cautious.
#
# First try it where we know the truth. We deal out labels at random, half of each, so no model can expect more than 50%<!-- given --> accuracy on new cases. The candidates are 20<!-- given --> decision trees that differ only in their seed.

# %%
from sklearn.tree import DecisionTreeClassifier

nonsense = np.random.RandomState(0).permutation([0, 1] * 50)
seeds = {"random_state": range(20)}
trees = GridSearchCV(DecisionTreeClassifier(splitter="random"), seeds, cv=five_folds)

trees.fit(X_rest[:100], nonsense)
nested_trees = cross_validate(trees, X_rest[:100], nonsense, cv=five_folds)["test_score"]
print(f"random labels: best_score_ {trees.best_score_:.2f}   nested {nested_trees.mean():.2f}")

# %%
nested = cross_validate(search, X_rest, y_rest, cv=five_folds, scoring="average_precision")
print(f"eights: best_score_ {search.best_score_:.2f}   nested {nested['test_score'].mean():.2f}")

# %% [markdown]
# On random labels, the search claims 68%<!-- trees.best_score_ -->. The nested figure is 57%<!-- nested_trees.mean() -->, which luck can explain: on 100<!-- len(nonsense) --> cases, guessing usually lands between 40%<!-- 0.5 - 2 * 0.05 --> and 60%<!-- 0.5 + 2 * 0.05 -->. Deal the labels again, and the nested figure falls on either side of a half, while `best_score_` is nearly always above it.
#
# On the eights, the two figures are close,<!-- holds: abs(search.best_score_ - nested["test_score"].mean()) < 0.02 --> since we tried five similar candidates on over a thousand cases. The flattery tends to grow with more candidates and fewer cases, and `best_score_` alone cannot tell you how large it is. So report the nested figure or a test set's instead.

# %% [markdown] tags=["prompt"]
# ### Exercise: the work in a nested search
#
# A grid search tries 6 candidates, each by cross-validation with 4 folds. It then trains the winner once more, on all the cases that the search was given. You measure this whole search by an outer cross-validation with 5 folds. How many times is a model trained in all?

# %% tags=["exercise"]
answer = ...

check("nested-fits-by-hand", answer)

# %% [markdown]
# This is a good place for a break.
#
# ## What class weights do
#
# Why were the probabilities too high? Imagine 40<!-- given --> pictures that look much alike, of which 10<!-- given --> are eights. A calibrated model gives them `10 / 40 = 0.25`. Now count each eight 9 times. The model sees 90<!-- 9 * 10 --> eights and 30<!-- 40 - 10 --> others, and learns to say `90 / 120 = 0.75`. Oversampling, with nine copies of each eight, does the same.
#
# There is another way to state a chance, which makes this change simple. The **odds**<!-- term --> of an event are its probability divided by the probability that it does not happen. A probability of 0.75<!-- given --> is odds of `0.75 / 0.25 = 3`, or three to one.<!-- more -->
#
# Without the weights, the odds of an eight were 10 to 30, which is a third. With them, the odds are 90 to 30, which is 3. So counting each eight 9 times multiplies the odds by 9.
#
# To undo that, divide the odds by 9, which takes 3 to a third. Then turn odds back into a probability, with `odds / (1 + odds)`. Here that is `(1 / 3) / (1 + 1 / 3) = 0.25`, where we began.
#
# A real model follows this only roughly. Our tuned one gives a mean probability of 18%<!-- curves["before"].mean() -->, and correcting each picture's probability takes the mean to 8%<!-- (curves["before"] / (9 - 8 * curves["before"])).mean() -->, a little below the true 9.7%<!-- y_rest.mean() -->.

# %% [markdown] tags=["prompt"]
# ### Exercise: undo a class weight
#
# A model was trained with each positive case counting 12 times, and each negative once. Its probabilities are calibrated for that weighted mixture. It gives a new case a probability of 0.8. What is the chance, from 0 to 1, that the case is positive?

# %% tags=["exercise"]
answer = ...

check("undo-weight-by-hand", answer)


# %% [markdown]
# ### When the prevalence changes
#
# Balancing the classes trains a model as if the prevalence were a half. The same correction serves when the prevalence really changes, as when a model moves from a hospital to a screening van.
#
# $$\text{new odds} = \text{old odds} \times \frac{\text{odds of the new prevalence}}{\text{odds of the old prevalence}}$$
#
# Try it on the eights. The old prevalence is a half, which has odds of 1. The new one is a tenth, which has odds of a ninth. So the formula divides each case's odds by 9, as we did before.
#
# The formula assumes that the model was calibrated at the old prevalence, and that each class still looks the same. If the van's cases are milder as well as rarer, you need labelled cases from the van.

# %% [markdown] tags=["prompt"]
# ### Exercise: write the correction for prevalence
#
# A model is calibrated where the prevalence is `old`, and it gives a case the probability `p`. It will be used where the prevalence is `new`, and where each class looks just as it did. Return the case's probability there, from 0 to 1.
#
# The odds of a probability `p` are `p / (1 - p)`. The case's odds change by the same factor as the odds of the prevalence. Both prevalences are above 0 and below 1, but **`p` may be exactly 0 or 1**, and then it stays as it is.

# %% tags=["exercise"]
def at_new_prevalence(p, old, new):
    return ...


check("write-new-prevalence", at_new_prevalence)

# %% [markdown]
# ## Repair the probabilities
#
# Weights are only one cause of bad probabilities. Lesson 10's naive Bayes was over-confident without any. The general repair is to learn a curve that turns each score into the share of such cases that are positive.

# %%
ask("auc-after-repair")

# %% [markdown]
# `CalibratedClassifierCV` can learn two kinds of curve that are worth knowing.
#
# - **Sigmoid calibration**<!-- term: sigmoid calibration; Platt scaling --> repairs probabilities with a smooth S-shaped curve, by fitting a logistic regression to the model's scores. It learns only two numbers: where the curve rises, and how steeply.<!-- more -->
# - **Isotonic calibration**<!-- term: isotonic calibration --> repairs probabilities with a staircase, which may have any shape so long as it never goes down. If 3<!-- given --> of 10 cases are positive at one score, and only 1 of 10 at the next score up, following them would mean going down, so the two scores share one step at `(3 + 1) / 20 = 0.2`.<!-- more -->
#
# A model tends to look better on its own training cases than on new ones, so a curve that was learned from those would trust it too much. The curve needs scores for cases that the model was not trained on. `CalibratedClassifierCV` gets them by cross-validation, which is the `CV` in its name. With `ensemble=False`, it takes three steps.
#
# 1. It scores each case in the round in which that case is held out, as our `validation_scores` does.
# 2. It learns one curve from those scores and their labels.
# 3. It trains the model on all the cases. A new case is scored by that model, and the curve turns the score into a probability.
#
# A repair can overfit too, so we measure it with another cross-validation on the outside.

# %%
from sklearn.calibration import CalibratedClassifierCV

versions = {"before": tuned_finder}
for method in ("sigmoid", "isotonic"):
    versions[method] = CalibratedClassifierCV(
        tuned_finder, method=method, cv=five_folds, ensemble=False
    )

judged, wanted = {}, ["neg_log_loss", "roc_auc"]
for name, model in versions.items():
    got = cross_validate(model, X_rest, y_rest, cv=five_folds, scoring=wanted)
    judged[name] = {"loss": -got["test_neg_log_loss"].mean(), "auc": got["test_roc_auc"].mean()}
    print(f"{name:9} log loss {judged[name]['loss']:.2f}   AUC {judged[name]['auc']:.3f}")

repaired_finder = versions["sigmoid"]

# %%
curves = {name: validation_scores(versions[name]) for name in ("before", "sigmoid")}
plots.calibration(y_rest, curves, bins=5)

# %% [markdown]
# Before the repair, the curve is far below the diagonal: the model says more than happens. The sigmoid brings it close, and cuts the log loss from 0.18<!-- judged["before"]["loss"] --> to 0.11<!-- judged["sigmoid"]["loss"] -->. The AUC is exactly as it was.<!-- holds: abs(judged["before"]["auc"] - judged["sigmoid"]["auc"]) < 1e-9 -->
#
# The staircase has a higher log loss here, so we keep the sigmoid.<!-- holds: judged["isotonic"]["loss"] > judged["sigmoid"]["loss"] and judged["isotonic"]["auc"] < judged["before"]["auc"] --> Its end steps often say exactly 0 or 1, and one mistake there costs a huge log loss. Just two such pictures account for its poor figure.<!-- holds: (abs(validation_scores(versions["isotonic"]) - y_rest) == 1).sum() == 2 and 2 * metrics.log_loss([0, 1], [1, 0]) / len(y_rest) > judged["isotonic"]["loss"] - judged["sigmoid"]["loss"] --> It has also lost a little AUC, because cases on one step are tied.
#
# Is the sigmoid always better? The explorer has three simulated models, each with a different fault. It learns both repairs from one sample, and checks them on 20,000<!-- given --> new cases. What it draws is the calibration curve of those new cases, before and after each repair. A lower Brier score is better.

# %%
explorers.two_repairs()

# %% [markdown]
# Each repair has its weakness. The sigmoid can mend only faults of a simple shape: it can move all the probabilities up or down, and it can make them all bolder or all more timid. The staircase can take any rising shape, but that freedom lets it follow the luck of a small sample. Neither repair is always better, so try both on your own model.
#
# A curve that never goes down cannot reverse a pair that the model has put in the wrong order. At most it can tie them, so do not look to calibration for a better AUC.
#
# ## Choose the threshold
#
# `predict` still flags at a half. `TunedThresholdClassifierCV` does lesson 11's search for you. It tries 100 thresholds by cross-validation, and gives you a model whose `predict` uses the best. Give it your own scorer, or it will aim for balanced accuracy.

# %%
from sklearn.model_selection import TunedThresholdClassifierCV

by_cost = make_scorer(cost_in_minutes, greater_is_better=False)
final_finder = TunedThresholdClassifierCV(repaired_finder, scoring=by_cost, cv=five_folds)
final_finder.fit(X_rest, y_rest)

print(f"threshold {final_finder.best_threshold_:.2f}")

# %% [markdown]
# It picks 0.11<!-- final_finder.best_threshold_ -->. Lesson 11's formula for calibrated probabilities gives `1 / (1 + 9) = 0.1`. The search has luck of its own and will not always land so near, so if you trust the calibration, the formula is a good choice too.
#
# ## Check the claim

# %%
ask("must-balance-claim")

# %% [markdown]
# ### Did the weights help?
#
# Now try our tuned model without its weights. **If it costs more at a threshold of a half, does that show that the weights made a better model?**
#
# `clone` makes an untrained copy of a model, and we take the weights off the copy.

# %%
from sklearn.base import clone

plain_finder = clone(tuned_finder).set_params(logisticregression__class_weight=None)
rivals = {
    "weights": validation_scores(tuned_finder),
    "no weights": validation_scores(plain_finder),
}

costs = {}
for name, scores in rivals.items():
    costs[name] = [cost_in_minutes(y_rest, scores >= threshold) for threshold in (0.5, 0.1)]
    print(f"{name:11} AUC {metrics.roc_auc_score(y_rest, scores):.2f}", end="   ")
    print(f"cost at 0.5: {costs[name][0]:.2f}   cost at 0.1: {costs[name][1]:.2f}")

# %% [markdown]
# At a half, the weights seem a triumph: 0.17<!-- costs["weights"][0] --> minutes a letter against 0.29<!-- costs["no weights"][0] -->. But the two models rank about equally well, and the plain one costs 0.15<!-- costs["no weights"][1] --> at the formula's threshold, which is as good, give or take luck.<!-- holds: 0 in uncertainty.bootstrap_difference(cost_in_minutes, y_rest, rivals["weights"] >= 0.5, rivals["no weights"] >= 0.1) -->
#
# Multiplying the odds by 9 turns a probability of a tenth into a half. So flagging at a half with the weights is much like flagging at a tenth without them: the weights did the work of a lower threshold. Use both together, and you allow for the prices twice: the cost goes back up to 0.27<!-- costs["weights"][1] -->.
#
# Weights or oversampling do sometimes improve a model's ranking, so they can go in your grid as candidates. But rare positives alone are no reason to use them. Next time, start without.
#
# ## Open the test set, once
#
# Every choice is now made: `C`, the repair and the threshold. `final_finder` holds all three, and has seen none of the test cases. We decide now what to measure, and will change nothing afterwards: its cost, and whether its probabilities are calibrated.
#
# First the cost, with a bootstrap interval from lesson 13. Beside it go lesson 11's baselines, and the model that you inherited.

# %%
flagged = final_finder.predict(X_test)
test_cost = uncertainty.bootstrap(cost_in_minutes, y_test, flagged)
colleagues_model = clone(eight_finder).fit(X_rest, y_rest)
flagged_before = colleagues_model.predict(X_test)
extra_cost = uncertainty.bootstrap_difference(cost_in_minutes, y_test, flagged, flagged_before)

print(f"our model     {test_cost.estimate:.2f}, from {test_cost.low:.2f} to {test_cost.high:.2f}")
print(f"inherited     {cost_in_minutes(y_test, flagged_before):.2f}")
print(f"flag nothing  {cost_in_minutes(y_test, np.zeros_like(y_test)):.2f}")
print(f"flag all      {cost_in_minutes(y_test, np.ones_like(y_test)):.2f}")
print("ours minus inherited:", extra_cost)

# %% [markdown]
# This is the figure to report: 0.17<!-- test_cost.estimate --> minutes a letter, with a 95%<!-- given --> interval from 0.10<!-- test_cost.low --> to 0.25<!-- test_cost.high -->, against about 0.9<!-- cost_in_minutes(y_test, np.ones_like(y_test)) --> for either baseline. We have not shown that it is cheaper than the model that you inherited, or dearer: the interval for the difference includes 0.<!-- holds: 0 in extra_cost --> That is no surprise, since your colleague's weight of 9 happened to match the prices.
#
# Now the probabilities. We sort the test pictures into three bands by the probability that our model gives them. If it is calibrated, each band's mean probability should be close to the share that really are eights.

# %%
chances = final_finder.predict_proba(X_test)[:, 1]

bands = []
for low, high in [(0, 0.1), (0.1, 0.5), (0.5, 1)]:
    inside = (low < chances) & (chances <= high)
    said, seen = chances[inside].mean(), uncertainty.wilson(y_test[inside].sum(), inside.sum())
    bands.append((said, seen))
    print(f"{inside.sum():3} pictures   said {said:.3f}   saw {seen}")

expected_before = colleagues_model.predict_proba(X_test)[:, 1].sum()
print(f"eights: {y_test.sum()}   we expected {chances.sum():.0f}   inherited {expected_before:.0f}")

# %% [markdown]
# In each band, what the model said is inside the interval for what we saw.<!-- holds: all(said in seen for said, seen in bands) --> Its probabilities add up to 49<!-- chances.sum() --> eights, and there are 52<!-- y_test.sum() -->, where the inherited model expected 77<!-- expected_before -->. So the test set finds no fault in the repair. It could have missed a modest one, since the upper two bands have few pictures, and intervals over 20<!-- given --> points wide.<!-- holds: all(seen.high - seen.low > 0.2 for _, seen in bands[1:]) -->
#
# What you have gained, then, is better probabilities, a threshold that can follow the prices, and figures from cases that had no part in any choice.
#
# Say where the cases came from, too. These digits were written by just 13<!-- given --> people, and we split the pictures without regard to who wrote them. A stranger's handwriting may well be harder.
#
# ## Discuss
#
# Next year a missed eight costs twice as much, and one letter in five is for the islands. Which steps must you repeat, and which need only arithmetic? And if the test figure had disappointed you, what could you honestly have done next?
#
# A tutorial oversamples its positives, and its recall at a threshold of a half rises from 70%<!-- given --> to 92%<!-- given -->. It says that the model is now far better. What would you ask to see?
#
# ## Summary
#
# - Put every step that learns inside the cross-validation, the search included. Report a nested figure or a test set's, since `best_score_` tends to flatter.
# - Class weights and oversampling inflate the odds. Correct them by formula, or calibrate on cases that the model was not trained on. That mends the probabilities, and does not improve the order.
# - Choose the threshold last, by a scorer that has your costs. Then open the test set, once, and check both the cost and the probabilities.

# %% tags=["ending"]
progress("17")

# %% [markdown] tags=["ending"]
# Next: [18 Search results](18_search_results.ipynb)

# %% [markdown]
# ## Optional: scikit-learn's report
#
# `classification_report` describes our model's predictions on the test set, with each class in turn as the positive one. A class's **support**<!-- term --> is the number of cases that really belong to it.

# %%
from sklearn.metrics import classification_report

print(classification_report(y_test, flagged, target_names=["other", "eight"]))

# %%
ask("report-rows")

# %% [markdown]
# Start with the row for the class that you care about. The model finds 88%<!-- metrics.recall_score(y_test, flagged) --> of the 52<!-- y_test.sum() --> eights, and 55%<!-- metrics.precision_score(y_test, flagged) --> of its flags are right. We accepted a low precision when we made false alarms cheap. The recall in the row for `other` is the specificity.
#
# The `accuracy` row has a single number, although it is printed under `f1-score`. The last two rows are lesson 07's averages, and the weighted one is mostly about the other digits. The whole report is for one threshold, and says nothing of the probabilities.
#
# ## Optional: would more cases help?
#
# The office offers to label more letters. Is that worth the trouble? A **learning curve** shows a metric against the number of training cases, both on those cases and on validation cases. scikit-learn's `learning_curve` gives a row for each size, with a column for each fold.

# %%
from sklearn.model_selection import learning_curve

sizes, on_training, on_validation = learning_curve(
    tuned_finder,
    X_rest,
    y_rest,
    train_sizes=[100, 500, 1000],
    cv=five_folds,
    scoring="average_precision",
    shuffle=True,
    random_state=0,
)
for size, training, validation in zip(sizes, on_training, on_validation):
    print(f"{size:4} cases   training {training.mean():.2f}   validation {validation.mean():.2f}")

# %% [markdown]
# The explorer draws that curve, and those of two other models. One has a larger `C`, and one sees only a single row of pixels. Each curve stops at the number of training cases that you choose.

# %%
explorers.learning_curves()

# %%
ask("curves-have-met")

# %% [markdown]
# A training curve far above the validation curve means overfitting, and more cases tend to bring the two together. Once they have met, more cases of the same kind will do little. Our model's curves are still a little apart. In validation it went from 0.74<!-- on_validation[0].mean() --> to 0.85<!-- on_validation[1].mean() -->, and then doubling the cases took it only to 0.87<!-- on_validation[2].mean() -->. Expect only a small gain from more labels.
#
# ## Optional: why the sigmoid suits logistic regression
#
# The **log-odds**<!-- term --> of an event are the natural logarithm of its odds. A probability of 0.75<!-- given --> has odds of 3, and so log-odds of `log(3) = 1.1`.<!-- more -->
#
# In lesson 08, logistic regression added up its weighted features, and squashed the total into a probability. That total is the log-odds. Sigmoid calibration takes the total, multiplies it by one number and adds another, and only then squashes it.
#
# Go back to the explorer in "Repair the probabilities". Those two numbers are just what two of its faults need. "Too high" has its odds multiplied by 9, which adds `log(9) = 2.2` to every case's log-odds, so the sigmoid takes that off again. "Too sure" has log-odds that are three times too large, so the sigmoid multiplies them by a third.
#
# Some models, such as naive Bayes, give scikit-learn only their probabilities. It then multiplies and adds to those instead, which cannot undo either fault exactly. So the sigmoid may mend less for such a model.
#
# ## Optional: a search by MCC
#
# Suppose that you had no prices, and searched for the threshold by our library's MCC.

# %%
by_mcc = make_scorer(metrics.matthews_corrcoef)
misled = TunedThresholdClassifierCV(tuned_finder, scoring=by_mcc, cv=five_folds)
misled.fit(X_rest, y_rest)

print(f"best_score_ {misled.best_score_:.2f}   flagged {misled.predict(X_rest).mean():.0%}")

# %%
ask("search-returns-nan")

# %% [markdown]
# The lowest threshold flags every case, and there MCC is 0/0. Our library returns `nan`, which is the honest thing to put in a report. But the search picks its winner with numpy's `argmax`, and that takes the first `nan` to be the highest value.
#
# So **a metric that can be `nan` must not steer a search**. Each function in our `metrics` that can come to 0/0 takes `zero_division=`, the value to give in its place. The default is `nan`. `make_scorer` passes the setting on.

# %%
by_mcc = make_scorer(metrics.matthews_corrcoef, zero_division=0)
mended = TunedThresholdClassifierCV(tuned_finder, scoring=by_mcc, cv=five_folds)
mended.fit(X_rest, y_rest)

print(f"best_score_ {mended.best_score_:.2f}   flagged {mended.predict(X_rest).mean():.0%}")


# %% [markdown]
# Choose a value that a useless model would get. For MCC that is 0, which scikit-learn's own MCC gives here unasked. Precision with `zero_division=1` would make flagging nothing look perfect.
#
# `GridSearchCV` treats `nan` differently: it warns you, and puts the candidate last, even if only one of its folds was undefined. After any search, look at `best_score_` and at how many cases are flagged.

# %% [markdown] tags=["prompt"]
# ### Exercise: write a search that nan cannot steer
#
# `results` has one list for each candidate in a search, holding its metric on each fold. Higher is better, and the metric may be any number, even one below 0. Where it was 0/0, the list holds `nan`.
#
# Count each `nan` as `zero_division`, and return the position, from 0, of the candidate with the highest mean. **If several are equal, return the first.** After `import math`, `math.isnan(value)` says whether a value is `nan`.

# %% tags=["exercise"]
def best_candidate(results, zero_division):
    return ...


check("write-best-candidate", best_candidate)
