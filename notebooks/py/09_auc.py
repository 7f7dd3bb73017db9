# ---
# jupyter:
#   lesson:
#     question: How well does a model put cases in order?
#     subject: Ranking, average precision
#     minutes: 45
#     needs: ["08"]
#     terms: [AUC, average precision, calibrat]
# ---

# %% [markdown]
# # 09 AUC
#
# An airport has a shortlist of bag scanners, and has not yet settled on a threshold. The buyer does not want a folder of curves. She wants one number for each scanner.
#
# Two inspectors offer her one. Ada draws the ROC curve on squared paper and measures it. Ben draws nothing: he plays a game with the bags, two at a time. By the end you will be able to work out both numbers, and to tell the buyer what they leave out. The airport is made up.
#
# *About 45 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, example_scores, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("knives-always-higher")

# %% [markdown]
# ## Ada measures
#
# Here are the ten bags of lesson 08 again. There are 4<!-- sum(y_true) --> with a knife, and 6<!-- y_true.count(0) --> harmless ones. After their scores comes their ROC curve.

# %%
y_true, y_score = example_scores.ten_bags()

print("knife:   ", [score for label, score in zip(y_true, y_score) if label == 1])
print("harmless:", [score for label, score in zip(y_true, y_score) if label == 0])
plots.roc_squares(y_true, y_score)

# %% [markdown]
# A good curve climbs early, and so has a lot of room beneath it. Ada measures that room. The **area under the curve**, or **AUC**<!-- term: AUC; area under the curve -->, is the area beneath the whole ROC curve, from (0, 0) to (1, 1).
#
# Her paper is 6 squares wide and 4 high. She counts the squares under the curve one column at a time, from the left: `1 + 3 + 3 + 4 + 4 + 4 = 19`. The whole sheet has an area of 1, so the AUC is `19 / 24 = 0.792`<!-- metrics.roc_auc_score(y_true, y_score) -->.
#
# A curve through the top left corner has the whole sheet beneath it, and an AUC of 1. A guesser's diagonal cuts the sheet in half, for an AUC of 0.5<!-- metrics.roc_auc_score(y_true, [0] * 10) -->.
#
# ## Ben plays
#
# Ben picks one bag with a knife and one harmless bag. If the knife has the higher score, the scanner wins that pair. He plays every such pair, and reports the share that it wins.
#
# The knife with the score 0.95<!-- y_score[0] --> beats all 6 harmless bags. The knife with 0.8<!-- y_score[2] --> loses to the harmless bag with 0.85<!-- y_score[1] -->, and beats the other 5<!-- sum(s < y_score[2] for t, s in zip(y_true, y_score) if t == 0) -->. Play the last two knives yourself.

# %%
ask("ada-and-ben")

# %% [markdown]
# The explorer names the knives A to D, and draws the two inspectors' work together. On Ada's paper, each row belongs to one positive, and each column to one negative. So each square is one of Ben's pairs.
#
# The curve is drawn by lesson 08's walk: highest score first, up for a knife, and right for a harmless bag. Take the first column, which belongs to the harmless bag with 0.85<!-- y_score[1] -->. Knife A has a higher score, so the pencil has already climbed A's row when it crosses that column. Their square ends up under the curve. Knife B has a lower score, so the pencil crosses the column before it climbs B's row. Their square is left above the curve.
#
# The same goes for every pair. The squares under the curve are the pairs that the knife wins, so Ada and Ben are counting the same thing.
#
# Ben needs one more rule, for two bags with the same score. A tie counts as half a win. That is fair: a scanner that cannot choose between two bags might as well toss a coin.
#
# Move a knife's score, and watch both counts change together.

# %%
explorers.pair_grid()

# %% [markdown]
# Whatever the scores, Ada's area equals Ben's share. So you can work out an AUC without drawing the curve:
#
# $$\text{AUC} = \frac{\text{pairs won} + \frac{1}{2} \times \text{pairs tied}}{\text{positives} \times \text{negatives}}$$<!-- more -->
#
# In words, **AUC is the chance that a positive picked at random has a higher score than a negative picked at random**, with ties counting half.<!-- more --> It measures how well the model **ranks** the cases, which means putting them in order.

# %% [markdown] tags=["prompt"]
# ### Exercise: AUC by hand
#
# A scanner looks for knives in bags. It gives the bags with a knife the scores `[0.9, 0.6, 0.4]`, and the harmless bags `[0.7, 0.6, 0.5, 0.2, 0.1]`. What is its AUC, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("auc-by-hand", answer)

# %%
ask("auc-of-a-tenth")

# %% [markdown]
# ## Tamper with the scores
#
# A scanner's maker is tempted to adjust its scores before the inspectors arrive.

# %%
ask("halve-every-score")

# %% [markdown]
# The explorer has four ways to change the scores. Each bag moves from its old score to a new one, while the threshold stays where it is. A dot on the curve marks the threshold.

# %%
explorers.warp_scores()

# %% [markdown]
# Some changes leave the order of the bags alone. A change to the scores is **strictly increasing**<!-- term --> if a higher score always stays higher. Every pair keeps its winner, so the curve and its area stay as they were. Only the threshold's dot slides along the curve, and it can slide all the way to either end. So even a scanner with an AUC of 1 can flag nothing, and miss every knife.
#
# To move the AUC, a change must alter the result of at least one pair.
#
# ### Scores or decisions
#
# One such change is easy to make by accident: turning each score into a decision, 0 or 1, as `predict` does. Any two cases with the same decision then tie, and the order between them is lost. So work out AUC from the scores, which `predict_proba` gives.
#
# ## What the buyer is not told
#
# AUC needs no threshold and no particular scale, so you can work it out for any model that gives scores. But the model with the higher AUC is not always the better one to use. AUC sees nothing but the order, and it sums up the whole curve, of which you will use only one point. Here are three things that it leaves out.
#
# ### Whether the scores can be believed
#
# Here are two of the logistic regressions from lesson 08, fitted again to the Wisconsin breast masses of W. Wolberg, W. N. Street and O. Mangasarian. One is the full model, and the other is the timid one, whose weights are so near 0 that it gives every case nearly the same score.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = datasets.breast_cancer()
X_train, X_valid, y_train, y_valid = train_test_split(
    X, y, test_size=0.4, stratify=y, random_state=1
)

# %%
scores = {}
for name, worth in {"full": 1, "timid": 0.000001}.items():
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight={0: worth, 1: worth}))
    model.fit(X_train, y_train)
    scores[name] = model.predict_proba(X_valid)[:, 1]
    area = metrics.roc_auc_score(y_valid, scores[name])
    found = metrics.count_outcomes(y_valid, scores[name] >= 0.5).tp
    print(f"{name:5}  AUC {area:.2f}   at 0.5 it finds {found} of {y_valid.sum()} cancers")

full_scores = scores["full"]  # kept for the end of the lesson

# %% [markdown]
# By AUC they are close, yet at the usual threshold one of them finds no cancer at all.<!-- holds: scores["timid"].max() < 0.5 --> Look at the 50<!-- given --> cases that the timid model ranks highest. `np.argsort` gives the positions of the scores from lowest to highest, so those cases are the last 50.

# %%
top = np.argsort(scores["timid"])[-50:]

print(f"mean probability given:  {scores['timid'][top].mean():.0%}")
print(f"share that is malignant: {y_valid[top].mean():.0%}")

# %% [markdown]
# A model is **calibrated**<!-- term: calibrated --> if its probabilities come true as often as they say: of the cases given 0.8<!-- given -->, about 80%<!-- given --> are positive. The timid model is far from it, and its AUC gives no warning. Lesson 10 shows how to catch this.
#
# ### Which mistakes it makes
#
# Two more scanners are tried on ten bags with 4 knives. Each list has the labels in the order that the scanner ranks the bags, highest score first.

# %%
first = [1, 1, 1, 0, 0, 0, 0, 0, 0, 1]
second = [0, 1, 1, 0, 1, 1, 0, 0, 0, 0]
falling = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]  # any falling scores will do

print("first: ", metrics.roc_auc_score(first, falling))
print("second:", metrics.roc_auc_score(second, falling))

# %%
ask("two-scanners-one-auc")

# %% [markdown]
# These two scanners' ROC curves **cross**. With no false alarms allowed, the first finds 3<!-- first.index(0) --> knives and the second finds none.<!-- holds: second[0] == 0 --> With two allowed, the first still finds 3<!-- sum(first[:5]) -->, and the second finds all 4<!-- sum(second[:6]) -->.
#
# When curves cross, each model is better at some false positive rates, and even the one with the lower AUC may be better at yours. So look at the curves before you choose by AUC. Lesson 11 has a real example.
#
# ### How rare the positives are
#
# Like the curve that it comes from, AUC takes no notice of prevalence. The precision-recall curve does, and it has a one-number summary of its own.
#
# Walk down our ten bags, highest score first. The knives are in places `1, 3, 4, 7`<!-- np.flatnonzero(y_true) + 1 -->. Stop at each knife, and note the precision so far: 1 of 1, then 2 of 3<!-- given -->, then 3 of 4, then 4 of 7<!-- given -->.
#
# The **average precision**<!-- term --> is the mean of the precisions found by going down the cases, highest score first, and stopping at each positive. Here it is `(1/1 + 2/3 + 3/4 + 4/7) / 4 = 0.747`<!-- metrics.average_precision_score(y_true, y_score) -->. It is the area under the steps of the precision-recall curve.<!-- more -->
#
# Now make knives rarer, by adding 19<!-- given --> more copies of each harmless bag.

# %%
y_true, y_score = example_scores.ten_bags()
harmless = [score for label, score in zip(y_true, y_score) if label == 0]
crowd = (y_true + [0] * len(harmless) * 19, y_score + harmless * 19)

for labels, given in [(y_true, y_score), crowd]:
    print(
        f"{len(labels):3} bags   AUC {metrics.roc_auc_score(labels, given):.3f}  ",
        f"average precision {metrics.average_precision_score(labels, given):.3f}",
    )

# %% [markdown]
# The scanner wins the same share of the pairs. But far more harmless bags now come before the later knives, and average precision shows it.
#
# The two have different baselines. Random scores get an AUC of 0.5<!-- given --> on average, whatever the prevalence. With plenty of positives, their average precision is close to the prevalence, so report the prevalence beside it.

# %% [markdown] tags=["prompt"]
# ### Exercise: average precision by hand
#
# A scanner looks for knives. It ranks 12 bags, highest score first, with no ties. Counting the top bag as place 1, the bags with a knife are in places `[2, 3, 8]`. What is its average precision, from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("average-precision-by-hand", answer)

# %% [markdown]
# ## Write it
#
# Ben's game needs every positive to meet every negative. A loop inside a loop does that:

# %%
for knife in [0.9, 0.4]:
    for bag in [0.7, 0.2]:
        print(knife, "against", bag, "wins" if knife > bag else "does not win")


# %% [markdown] tags=["prompt"]
# ### Exercise: write AUC from pairs
#
# `y_true` is a list of labels, 1 for a positive and 0 for a negative, with both classes in it. `y_score` lists the same cases' scores, in any order and on any scale. Return the AUC, from 0 to 1, by counting pairs of cases. A pair whose scores tie counts half.

# %% tags=["exercise"]
def auc_by_pairs(y_true, y_score):
    positives = [score for label, score in zip(y_true, y_score) if label == 1]
    negatives = ...
    return ...


check("write-auc-by-pairs", auc_by_pairs)


# %% [markdown]
# ### The area, strip by strip
#
# Ada's number can be found without squared paper. Between one point of the curve and the next lies an upright strip. Its top may slope, so its area is its width times the *mean* of its two heights. Add up the strips, and you have the AUC.

# %% [markdown] tags=["prompt"]
# ### Exercise: write the area under the curve
#
# `fpr` and `tpr` are lists of false positive rates and true positive rates. They give the points of a ROC curve in order, from (0, 0) to (1, 1), and straight lines join the points.
#
# Fill in the blanks to return the area under the curve, from 0 to 1. The loop adds up the upright strips that lie between one point and the next. The top of a strip may slope.

# %% tags=["exercise"]
def area_under(fpr, tpr):
    area = 0
    for i in range(1, len(fpr)):  # the strip from point i - 1 to point i
        width = ...
        height = ...
        area += width * height
    return area


check("write-area-under-roc", area_under)

# %% [markdown]
# ### What the libraries do
#
# Our library counts pairs as Ben does, though it sorts the scores first to save time. scikit-learn measures the area as Ada does. On the real model's scores they agree, and so do the two average precisions.

# %%
import sklearn.metrics

for library in (metrics, sklearn.metrics):
    print(
        f"{library.__name__:20}",
        f"AUC {library.roc_auc_score(y_valid, full_scores):.3f}  ",
        f"average precision {library.average_precision_score(y_valid, full_scores):.3f}",
    )

# %% [markdown]
# ## Check the claim

# %%
ask("auc-recipe-claim")

# %% [markdown]
# ## Discuss
#
# The airport has staff to open only one bag in a hundred. Which part of the ROC curve will it ever use? How much of the AUC comes from that part, and what would you give the buyer instead?
#
# ## Summary
#
# - AUC is the area under the ROC curve. It is also the share of positive-negative pairs in the right order, with ties counting half.
# - It is 1 when every pair is right, 0 when every pair is wrong, and about 0.5<!-- given --> for a guesser. Work it out from scores, and not from decisions.
# - It sees only the order, so it says nothing about the threshold, costs or calibration. If two curves cross, the higher AUC may not suit you better. When positives are rare, add average precision.

# %% tags=["ending"]
progress("09")

# %% [markdown] tags=["ending"]
# Next: [10 Log loss](10_log_loss.ipynb)
