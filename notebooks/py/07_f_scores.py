# ---
# jupyter:
#   lesson:
#     question: Can one number stand for precision and recall?
#     subject: F1, F-beta, averages over classes
#     minutes: 60
#     needs: ["03", "06"]
#     terms: [F1, F-beta, harmonic, macro, cross_val_predict]
# ---

# %% [markdown]
# # 07 F-scores
#
# A wildlife trust has 1,000<!-- steady.total --> sound clips from a forest at night, and an owl calls in 100<!-- steady.tp + steady.fn --> of them. It offers a prize for the model that is best at finding the owls. Precision and recall both matter, but there is only one prize, so the judges need one number. The contest is made up.
#
# By the end you will be able to combine precision and recall, tilt the result towards either, and say what that one number hides.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, examples, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("judging-the-owl-contest")

# %% [markdown]
# ## Try the ordinary mean
#
# Here are the counts for the three teams, Cautious, Steady and Lazy, and what the judges' plan makes of them.

# %%
cautious = metrics.Counts(tp=10, fn=90, fp=0, tn=900)
steady = metrics.Counts(tp=60, fn=40, fp=90, tn=810)
lazy = metrics.Counts(tp=100, fn=0, fp=900, tn=0)

for name, team in {"Cautious": cautious, "Steady": steady, "Lazy": lazy}.items():
    mean = (team.precision + team.recall) / 2
    print(f"{name:9} precision {team.precision:.2f}   recall {team.recall:.2f}   mean {mean:.2f}")

# %% [markdown]
# Lesson 05 showed how cheap a perfect recall is. With a recall of 1, the ordinary mean is at least a half, however bad the precision. The judges need a number that is high only when *both* are.
#
# ## Compare two lists
#
# The trust has a list of the 100 clips with an owl. Steady hands in a list of 150 clips. A perfect team would hand in the trust's list exactly, so ask how much the two lists overlap.

# %%
plots.overlap(steady)

# %% [markdown]
# Between them the lists have `100 + 150 = 250` entries. The 60 true positives are on both, so `2 × 60 = 120` of the entries have a partner on the other list. That is a share of `120 / 250 = 0.48`<!-- steady.f1 -->.
#
# This share is Steady's F1. The **F1 score**, or just **F1**<!-- term: F1; Sørensen–Dice coefficient; Dice coefficient -->, measures how far two lists overlap, the positives and the flagged cases: it is the share of all their entries that have a partner on the other list. ("Score" is only part of its name: it is a metric like the others.) The entries with no partner are the misses and the false alarms, so:
#
# $$F_1 = \frac{2\,TP}{2\,TP + FP + FN}$$<!-- more -->
#
# F1 is 0 when the lists have nothing in common, and 1 when they are the same.<!-- more --> As a measure of the overlap of any two sets, it is also called the **Sørensen–Dice coefficient**.<!-- more -->
#
# Cautious gets `20 / (100 + 10) = 0.18`<!-- cautious.f1 -->, and Lazy gets `200 / (100 + 1000) = 0.18`<!-- lazy.f1 -->. Steady now wins by a long way.

# %% [markdown] tags=["prompt"]
# ### Exercise: F1 by hand
#
# A model listens for owls in 500 sound clips, and 40 of them have an owl. It flags 70 clips, and 28 of those have an owl. What is its F1, from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("f1-by-hand", answer)

# %% [markdown]
# ## Another kind of mean
#
# Precision and recall are still in there. Steady's are $60/150$ and $60/100$: the same top, over the lengths of the two lists. Turn both fractions upside down, and take the ordinary mean: `(150/60 + 100/60) / 2 = 2.083`. Turn that back over, and you have F1: `1 / 2.083 = 0.48`<!-- steady.f1 -->.
#
# Flip, average, flip back. To find the **harmonic mean**<!-- term --> of some numbers, turn each upside down, take the ordinary mean, and turn the result back over. F1 is the harmonic mean of precision and recall.<!-- more --><!-- more: F1 --> With $P$ for precision and $R$ for recall, it tidies up to
#
# $$F_1 = \frac{2 P R}{P + R}$$
#
# A small number turned upside down is large. Cautious's recall becomes `1 / 0.1 = 10`, while its precision stays at 1, so the recall makes up most of their sum. That is why the harmonic mean is pulled towards the *smaller* of the two.
#
# The explorer compares it with the ordinary or **arithmetic mean**, $(P + R)/2$, and with the **geometric mean**, $\sqrt{P R}$. It starts with team Cautious. Each curve follows one of the means as recall goes from 0 to 1, while precision stays where you set it.

# %%
explorers.three_means()

# %% [markdown]
# The harmonic mean is the strictest of the three. F1 is never below the smaller of precision and recall, and never more than double it.
#
# So one good figure cannot rescue a bad one. Even with a perfect recall, a precision of 0.10<!-- given --> gives an F1 of only `2 × 0.1 × 1 / (0.1 + 1) = 0.18`. And if either is 0, so is F1.
#
# ## Three old models
#
# Lesson 06 had 6<!-- THOUSAND_EIGHT.tp + THOUSAND_EIGHT.fn --> positives in 1,000 cases, and three models.
#
# | Model | TP, FN, FP | Accuracy | F1, from the counts |
# |:--|:--|--:|--:|
# | Flag everybody | `6, 0, 994`<!-- four(THOUSAND_EVERYBODY)[:3] --> | 0.6%<!-- THOUSAND_EVERYBODY.accuracy --> | `12 / (12 + 0 + 994) = 0.012`<!-- THOUSAND_EVERYBODY.f1 --> |
# | Flag eight | `5, 1, 3`<!-- four(THOUSAND_EIGHT)[:3] --> | 99.6%<!-- THOUSAND_EIGHT.accuracy --> | `10 / (10 + 1 + 3) = 0.714`<!-- THOUSAND_EIGHT.f1 --> |
# | Flag nobody | `0, 6, 0`<!-- four(THOUSAND_NOBODY)[:3] --> | 99.4%<!-- THOUSAND_NOBODY.accuracy --> | your turn |

# %%
ask("f1-with-no-alarms")

# %% [markdown]
# Accuracy could barely separate the last two models, and F1 leaves no doubt.<!-- holds: THOUSAND_NOBODY.f1 == 0 --> Prefer the count formula: it gives the same answer as the harmonic mean whenever TP is above 0, and it still works when TP is 0. It is undefined only when both lists are empty.
#
# So F1 saw through two useless models. Try it on one more.

# %%
ask("owls-everywhere")

# %% [markdown]
# ## What F1 leaves out
#
# Look for TN in the formula for F1: it is not there. F1 ignores the true negatives, so you could add a million silent clips, all rightly left alone, and it would not move. That is welcome when you are searching for something rare. It also means that F1 can change when you swap which class is called positive.
#
# Beside the nest, Lazy gets every negative wrong, but there are so few of them that F1 hardly notices. So F1 needs a baseline, just as accuracy does. With no other system to compare, use the F1 of flagging everything, which rises with the prevalence:

# %%
for positives in (6, 100, 500, 900):
    flag_all = metrics.Counts(tp=positives, fn=0, fp=1000 - positives, tn=0)
    print(f"{positives:3} positives in 1,000: flagging everything has an F1 of {flag_all.f1:.2f}")

# %% [markdown]
# ## When one mistake is worse
#
# F1 treats precision and recall alike, and the trust may not. **F-beta**<!-- term: F-beta; F2; F0.5 --> is a version of F1 with a setting, the Greek letter $\beta$ (beta), that tilts the balance: it says how much you care about recall, compared with precision. With $\beta = 1$ it is F1.<!-- more --> The other common choices of beta give **F2** and **F0.5**.<!-- more -->

# %%
ask("choosing-a-beta")

# %% [markdown]
# Go back to the two lists. Recall is a share of the list of positives, so to favour recall we make that list count for more. F-beta counts each entry on it $\beta^2$ times, and each entry on the flagged list once. For F2, $\beta^2$ is `2 × 2 = 4`.
#
# Steady has 100 entries on the list of positives and 150 on the flagged list, which now count as `4 × 100 + 150 = 550`. On each list, 60 entries have a partner, and those count as `4 × 60 + 60 = 300`. So its F2 is `300 / 550 = 0.545`<!-- steady.fbeta(2) -->. That has moved from its F1 towards its recall, 0.60<!-- steady.recall -->.
#
# Here is the same sum for any beta. A true positive is on both lists, so it counts $1 + \beta^2$ times. A miss is only on the list of positives, and a false alarm is only on the flagged list.
#
# $$F_\beta = \frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + \beta^2\,FN + FP}$$<!-- more -->
#
# It is tempting to read F2 as "one miss is as bad as four false alarms", but that is not quite so. Start from a perfect list of the 100 owls. Adding `4 × 20 = 80` false alarms gives an F2 of `500 / (500 + 80) = 0.862`<!-- metrics.Counts(tp=100, fn=0, fp=80, tn=820).fbeta(2) -->. Missing 20 owls instead gives `400 / (400 + 4 × 20) = 0.833`<!-- metrics.Counts(tp=80, fn=20, fp=0, tn=900).fbeta(2) -->, which is worse, because each miss also takes away a true positive. So beta says which way you lean, and sets no exact price on a mistake. Lesson 11 shows how to work with prices.
#
# The explorer places the three teams by precision and recall. Every point on the line has the same F-beta as the leader.<!-- holds: [explorers.owl_contest().set(beta=2).numbers[name] for name in ("Cautious", "Steady", "Lazy")] == [f"{team.fbeta(2):.3f}" for team in (cautious, steady, lazy)] -->

# %%
explorers.owl_contest()

# %% [markdown]
# F2 favours recall, and as beta grows, F-beta closes in on recall alone.<!-- more: F-beta --> F0.5 favours precision, and as beta shrinks towards 0, F-beta closes in on precision alone.<!-- more: F-beta --> Each of the three teams can win, so choose beta from what the mistakes mean to you, and choose it *before* you see the results.

# %% [markdown] tags=["prompt"]
# ### Exercise: F2 by hand
#
# A model has TP = 30, FN = 10 and FP = 50. What is its F2, which is F-beta with a beta of 2? Give a number from 0 to 1.

# %% tags=["exercise"]
answer = ...

check("f2-by-hand", answer)


# %% [markdown]
# ## Write it
#
# Here is F1 as it is often written. It is right for Steady, but for a model with no true positives it would divide by zero.

# %%
def fragile_f1(tp, fn, fp):
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    return 2 * precision * recall / (precision + recall)


round(fragile_f1(tp=60, fn=40, fp=90), 3)


# %% [markdown] tags=["prompt"]
# ### Exercise: write F1 from the counts
#
# `tp`, `fn` and `fp` are the numbers of true positives, false negatives and false positives. F1 compares two lists: the actual positives, and the cases flagged. Fill in the blanks to work out `entries`, which is how many entries the two lists have between them, and to return F1, from 0 to 1. It must work when `tp` is 0. When both lists are empty, the function returns `float("nan")`.

# %% tags=["exercise"]
def f1(tp, fn, fp):
    entries = ...
    if entries == 0:
        return float("nan")
    return ...


check("write-f1", f1)


# %% [markdown] tags=["prompt"]
# ### Exercise: write F-beta
#
# `tp`, `fn` and `fp` are the numbers of true positives, false negatives and false positives, and `beta` is a number above 0. Return F-beta, from 0 to 1. It must work for a model that flags nothing. Return `float("nan")` only when all three counts are 0. In Python, `beta**2` is beta squared.

# %% tags=["exercise"]
def fbeta(tp, fn, fp, beta):
    return ...


check("write-fbeta", fbeta)

# %% [markdown]
# Our library and scikit-learn both start from lists of labels and predictions. Here they are on team Steady.

# %%
import sklearn.metrics

y_true, y_pred = examples.as_labels(steady)
for library in (metrics, sklearn.metrics):
    print(
        f"{library.__name__:20}",
        f"F1 {library.f1_score(y_true, y_pred):.3f}",
        f"F2 {library.fbeta_score(y_true, y_pred, beta=2):.3f}",
    )

# %% [markdown]
# This is a good place for a break.
#
# ## More than two classes
#
# With several classes, let each take a turn as the positive class, with all the others negative. That gives one F1 for each class, and there are three usual ways to get back to one number. Take a tiny example, with 10 birds. The model mistakes one owl and the only nightjar for crows, and gets the rest right.
#
# | Class | Cases | TP | FN | FP | F1 |
# |:--|--:|--:|--:|--:|--:|
# | Crow | 6<!-- given --> | 6 | 0 | 2 | `12 / 14 = 0.857` |
# | Owl | 3<!-- given --> | 2 | 1 | 0 | `4 / 5 = 0.8` |
# | Nightjar | 1 | 0 | 1 | 0 | `0 / 1 = 0` |
# | All together | 10 | 8<!-- 6 + 2 --> | 2 | 2 | |
#
# - The **macro** average<!-- term: macro average --> is the ordinary mean of a metric over the classes, so it gives each *class* an equal say. Here it is `(0.857 + 0.8 + 0) / 3 = 0.55`.
# - The **weighted** average<!-- term: weighted average --> of a metric over the classes counts each class once for each of its cases. Here it is `(6 × 0.857 + 3 × 0.8 + 1 × 0) / 10 = 0.75`.
# - The **micro** average<!-- term: micro average --> adds up the counts of all the classes first, and works out the metric once, from the totals. Here it is `16 / (16 + 2 + 2) = 0.8`.
#
# The model got 8 of the 10 birds right, and the micro average is exactly that accuracy. That is always so, when each case has one label and every class is included. Each mistake is a miss for one class and a false alarm for another, so our 2 mistakes make 2 FN and 2 FP. F1's fraction is then twice the right answers over twice the cases: `(2 × 8) / (2 × 10) = 0.8`.

# %% [markdown] tags=["prompt"]
# ### Exercise: two averages by hand
#
# A model that names birds is tried on 70 crows, 25 owls and 5 nightjars. Its F1 is 0.9 for crows, 0.8 for owls and 0.25 for nightjars. Work out the macro and weighted averages of its F1, each from 0 to 1.

# %% tags=["exercise"]
answer = {"macro": ..., "weighted": ...}

check("f1-averages-by-hand", answer)

# %% [markdown]
# ### On real digits
#
# Here is naive Bayes on the handwritten digits of lesson 04, collected by E. Alpaydin and C. Kaynak. `cross_val_predict` runs cross-validation and keeps the predictions, so each case is predicted by a model that was not trained on it.<!-- term: `cross_val_predict` -->

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

pixels, digit = datasets.digits()
folds = StratifiedKFold(5, shuffle=True, random_state=0)
predicted = cross_val_predict(GaussianNB(), pixels, digit, cv=folds)

for average in ("macro", "weighted", "micro"):
    print(f"{average:9} {metrics.f1_score(digit, predicted, average=average):.2f}")

# %% [markdown]
# The ten classes are nearly the same size, so macro and weighted must nearly agree. Here micro is the same too, to two decimal places.<!-- holds: len({round(metrics.f1_score(digit, predicted, average=a), 2) for a in ("macro", "weighted", "micro")}) == 1 --> Now make one class rare. We will keep only the first 15<!-- np.sum(kept == 8) --> of the 174<!-- np.sum(digit == 8) --> eights, and train and validate again.

# %%
ask("fifteen-eights")

# %%
dropped = np.flatnonzero(digit == 8)[15:]  # the places of all the eights after the first 15
kept_pixels, kept = np.delete(pixels, dropped, axis=0), np.delete(digit, dropped)
kept_predicted = cross_val_predict(GaussianNB(), kept_pixels, kept, cv=folds)

for average in ("macro", "weighted", "micro"):
    print(f"{average:9} {metrics.f1_score(kept, kept_predicted, average=average):.2f}")

# %% [markdown]
# Only the macro average has fallen by much, and even it does not say what went wrong. `average=None` gives the F1 of each class, and the confusion matrix gives the reason.

# %%
each_f1 = metrics.f1_score(kept, kept_predicted, average=None)
print("   ".join(f"{d}: {value:.2f}" for d, value in enumerate(each_f1)))

# %%
eights = metrics.count_outcomes(kept == 8, kept_predicted == 8)
print("With 8 as the positive class:", eights)
plots.class_matrix(kept, kept_predicted)

# %% [markdown]
# Read along the row for 8: the model finds 11<!-- eights.tp --> of the 15 eights. Now read down the column: it also calls 88<!-- eights.fp --> other pictures an 8. As in lesson 06, the false alarms swamp a rare class, and its F1 is `22 / (22 + 88 + 4) = 0.19`<!-- each_f1[8] -->.
#
# No one number tells all. If you must rank models, use one. Then say which it is, and show the precision and recall of each class beside it.
#
# ## Check the claim

# %%
ask("f1-mean-claim")

# %% [markdown]
# ## Discuss
#
# Cautious and Lazy have the same F1.<!-- holds: cautious.f1 == lazy.f1 --> Suppose that the trust wants a few clean recordings for its website. Then suppose that it must find every nest before some trees are felled. Is either team of use for either job? What would you publish beside the winner's F1?
#
# ## Summary
#
# - F1 is $2\,TP / (2\,TP + FP + FN)$, the harmonic mean of precision and recall. It ignores true negatives, and its baseline rises with the prevalence.
# - In F-beta, a beta above 1 favours recall, and a beta below 1 favours precision.
# - The macro average gives each class an equal say. The weighted and micro averages can hide a rare class.

# %% tags=["ending"]
progress("07")

# %% [markdown] tags=["ending"]
# Next: [08 The ROC curve](08_roc_curve.ipynb)
