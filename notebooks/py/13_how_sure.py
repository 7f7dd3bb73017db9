# ---
# jupyter:
#   lesson:
#     question: How far could a metric be from the truth?
#     subject: Intervals, the bootstrap, comparing models
#     minutes: 45
#     needs: ["03", "07"]
#     terms: [confidence interval, bootstrap, Wilson, standard error, p-value, sign test,
#       McNemar]
# ---

# %% [markdown]
# # 13 How sure can you be?
#
# In lesson 06, a model found 5<!-- eight.tp --> of the 6<!-- eight.tp + eight.fn --> positives among 1,000<!-- eight.total --> cases, and we wrote down a recall of 83.3%<!-- eight.recall -->. Now a hospital wants to use it, and asks you to promise that it will find at least three quarters of their positives. Can you?
#
# By the end you will be able to put an interval round a metric, tell whether one model really beats another, read a p-value, and work out how much data you need.
#
# *About 45 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import examples, explorers, metrics, uncertainty
from lessons_lib.practice import ask, check, hint, progress, solution

eight = metrics.Counts(tp=5, fn=1, fp=3, tn=991)

# %% [markdown]
# ## Predict

# %%
ask("lucky-five-of-six")

# %% [markdown]
# ## A metric is an estimate
#
# What the hospital cares about is the **true recall**: the share that the model would find among all the positives that it will ever meet. What we measured comes from the few positives that happened to be in our validation set. A metric measured on some of the cases is only an **estimate**<!-- term --> of its true value on all of them.
#
# Here is a simulated model whose true recall is 70%<!-- given -->, tried on twelve validation sets with six positives each. `binomial(6, 0.7)` plays out one set: it gives each of six positives that chance of being found, and counts the finds.

# %%
found = np.random.RandomState(7).binomial(6, 0.7, size=12)  # how many it finds in each set
print(*(f"{k}/6" for k in found), sep="  ")

# %% [markdown]
# The model never changed, but its measured recall ran from 33%<!-- found.min() / 6 --> to 100%<!-- found.max() / 6 -->. In real life you get one of these sets, and you do not know whether it was a lucky one.
#
# The **standard error**<!-- term --> says how much an estimate varies from one validation set to another. It is the standard deviation of those estimates: their typical distance from their own mean.<!-- more -->
#
# On average the estimates equal the true recall, if two things hold. The cases must be a random sample of those that the model will meet, and they must have had no part in training or choosing it. Otherwise the estimates can have a bias, like the scale in lesson 02, and be too high or too low on average. The standard error measures only luck, and tells you nothing about bias.
#
# You can estimate the standard error from a single set. Suppose that a model finds 80<!-- given --> of 100<!-- given --> positives. Multiply the share found by the share missed, divide by the number of positives, and take the square root: `sqrt(0.8 × 0.2 / 100) = 0.04`. For any share $p$ out of $n$ cases:
#
# $$\text{standard error} = \sqrt{\frac{p\,(1 - p)}{n}}$$
#
# With no bias, and plenty of finds and misses, about 95%<!-- given --> of estimates fall within two standard errors of the truth. The **margin**<!-- term --> of an estimate, its "give or take", is two standard errors. So we would report this recall as 80%<!-- 80 / 100 -->, give or take 8<!-- 200 * (0.8 * 0.2 / 100) ** 0.5 --> percentage points.

# %%
ask("more-negatives")

# %% [markdown] tags=["prompt"]
# ### Exercise: a margin by hand
#
# A model has TP = 135, FN = 45, FP = 70 and TN = 1,750. What is the margin of its recall? Take the margin to be two standard errors, and give it as a share from 0 to 1. If you use Python, `x ** 0.5` is the square root of `x`.

# %% tags=["exercise"]
answer = ...

check("margin-by-hand", answer)

# %% [markdown]
# ## Wilson's interval
#
# With few finds or few misses, that recipe breaks. For 5 of 6 it reaches up to `5/6 + 2 × sqrt(5/6 × 1/6 / 6) = 114%`. For 6 of 6 it gives a margin of 0, as if six cases could prove a model perfect. The trouble is that it works out the standard error from the estimate, which may be far from the truth.
#
# Wilson's method starts from the other end. Pick a value that the true recall might have, and ask whether a model with that recall could easily have given our result. We say that it could if our result is within about two standard errors of that value. This time the standard error is worked out from the value that we picked.
#
# Try a true recall of a half. Its standard error is `sqrt(0.5 × 0.5 / 6) = 0.204`, and our result is `(5/6 − 0.5) / 0.204 = 1.6` standard errors away. That is under two, so we keep a half as a possibility. For a true recall of 0.3<!-- given -->, the distance is `(5/6 − 0.3) / sqrt(0.3 × 0.7 / 6) = 2.9` standard errors, so we rule that value out.<!-- holds: 0.5 in five_of_six and 0.3 not in five_of_six -->
#
# Do the same for every value from 0 to 1, and those that you keep make up an interval. **Wilson's interval**<!-- term --> for a share, such as recall, is the range of true values that could easily have given the result that you saw. Our library works it out for you.

# %%
five_of_six = uncertainty.wilson(5, 6)
five_of_six

# %% [markdown]
# The true recall could well be anywhere from 44%<!-- five_of_six.low --> to 97%<!-- five_of_six.high -->. You cannot make the hospital its promise. Nor have you shown that the model falls short: you need more positives.
#
# Wilson's is one kind of confidence interval. A 95%<!-- five_of_six.level --> **confidence interval**<!-- term --> is a range of plausible values for the truth, worked out from the cases that you have. The percentage describes the method.<!-- more --> Use it on one unbiased validation set after another, and about 95<!-- given --> intervals in 100 will hold the true value.<!-- more -->
#
# The explorer does just that, for a simulated model whose true recall we know. Each mark is one set's estimate, and the line through it is its interval. Keep to Wilson's interval for now. The other kind, the bootstrap, comes in the next section.

# %%
explorers.repeated_intervals()

# %% [markdown]
# More positives make the intervals narrower. But about one in twenty still misses, since that is what the method is built to allow. With very few positives the share that miss jumps about, because only a few results are possible.

# %%
ask("what-the-interval-says")

# %% [markdown]
# ## The bootstrap
#
# Wilson's interval suits any metric that is a share of cases: accuracy, precision, recall and specificity. F1, balanced accuracy and MCC are not simple shares of cases, so they need another method.
#
# We would like to collect many more validation sets and watch the metric vary. We can fake them. The **bootstrap**<!-- term: bootstrap; resample --> shows how much a metric varies by luck, by working it out on many imitation sets. For each, it draws cases at random from the set that we have, putting each one back after it is drawn, until the new set is as large as the old.<!-- more --> That is one **resample**: some cases appear more than once, and some not at all.<!-- more -->
#
# Here is the F1 of 1,000 resamples, for a model tested on 100 positives. The middle 95%<!-- given --> of them make the interval, and `np.percentile` finds its two ends.

# %%
y_true, y_pred = np.array(examples.as_labels(metrics.Counts(tp=80, fn=20, fp=30, tn=870)))
rng = np.random.RandomState(0)

resampled = []
for _ in range(1000):
    rows = rng.randint(len(y_true), size=len(y_true))  # positions, with repeats
    resampled.append(metrics.f1_score(y_true[rows], y_pred[rows]))

print(np.percentile(resampled, [2.5, 97.5]).round(3))

# %% [markdown]
# Our library does the same for any metric that you give it.

# %%
uncertainty.bootstrap(metrics.f1_score, y_true, y_pred)

# %% [markdown]
# That set had 100 positives. Predict what the bootstrap does with a much smaller one.

# %%
ask("resample-six-of-six")

# %% [markdown]
# A resample cannot contain a kind of case that the set lacks, such as a miss. With 6 positives and a true recall of 90%<!-- given -->, the model finds all six in more than half of all sets.<!-- holds: 0.9**6 > 0.5 --> So the bootstrap's "95%<!-- given -->" interval holds the truth only 45%<!-- float(explorers.repeated_intervals().set(method="bootstrap").numbers["In the long run"][:-1]) / 100 --> of the time, against 98%<!-- float(explorers.repeated_intervals().numbers["In the long run"][:-1]) / 100 --> for Wilson's.
#
# With few positives, a resample may also have none at all, and then its recall is undefined. Our library tells you when that happened.

# %%
uncertainty.bootstrap(metrics.recall_score, *examples.as_labels(eight))

# %% [markdown]
# So the bootstrap needs several misses as well as several finds, and misses are just what a good model seldom makes. To see how many positives it takes, go back to the explorer, switch to **bootstrap**, and do its last task.
#
# ## Is one model better than another?
#
# Two made-up models are tried on the same 200<!-- len(labels) --> cases. Both are right on 160<!-- np.sum((new == 1) & (old == 1)) --> and both are wrong on 24<!-- np.sum((new == 0) & (old == 0)) -->. Only the new one is right on 14<!-- np.sum(new > old) -->, and only the old one on 2. Below, a 1 is a right answer, and `np.repeat` writes out each group in turn.

# %%
labels = np.ones(200, dtype=int)  # all the same, since only right or wrong matters here
new = np.repeat([1, 0, 1, 0], [160, 24, 14, 2])
old = np.repeat([1, 0, 0, 1], [160, 24, 14, 2])

print("new:", uncertainty.wilson(np.sum(new == labels), 200))
print("old:", uncertainty.wilson(np.sum(old == labels), 200))

# %%
ask("two-intervals")

# %% [markdown]
# A set that happens to get many hard cases lowers both models' accuracies together, and hardly changes the difference between them. Each model's own interval includes that shared luck, so comparing the two intervals makes that difference look less sure than it is. Instead, compare them case by case. A **paired** comparison<!-- term: paired comparison --> puts an interval on the **difference** between two models, and gives both the same cases in each resample.

# %%
lead = uncertainty.bootstrap_difference(metrics.accuracy_score, labels, new, old)
lead

# %% [markdown]
# The new model leads by 6<!-- 100 * lead.estimate --> points, and the whole interval is above 0.<!-- holds: lead.low > 0 --> That is good evidence that it is more accurate. Had the interval included 0, we could not have said which was better, which is not the same as saying that they are equal.
#
# ### Could the lead be luck?
#
# The paired interval needs enough cases on which the models disagree. Suppose that there were only five, and the new model was right on all five. The interval would still be above 0, but those five wins could be luck.
#
# If the models were equally good, each disagreement would be like a coin toss. Five tosses can fall in `2 × 2 × 2 × 2 × 2 = 32` ways, and in two of those the same model wins every time. So luck alone gives such a result one time in sixteen, which is more often than the one in twenty that the interval is meant to allow. Do not trust this interval when the models disagree on only a few cases.<!-- holds: uncertainty.bootstrap_difference(metrics.accuracy_score, [1] * 200, [1] * 200, [0] * 5 + [1] * 195).low > 0 and 2 * 0.5**5 == 1 / 16 -->
#
# That chance, `2 / 32 = 0.0625`, is a p-value. A **p-value** is the chance of getting a result at least as extreme as yours, worked out by supposing that there is really no difference. The smaller it is, the harder it is to put the result down to luck.<!-- more -->
#
# The way that we found it has a name too. The **sign test** compares two models by counting the cases on which each does better, and leaving out the ties. Its p-value is the chance that tosses of a fair coin would split at least as unevenly, in either direction.<!-- more --> **McNemar's test**<!-- term --> compares two classifiers' accuracies on the same cases, using only the cases that one gets right and the other gets wrong. Its exact form is the sign test on those cases, though many programs use an approximation.<!-- more -->
#
# Our own two models disagree on `14 + 2 = 16` cases, and the new one wins 14. `math.comb(16, 14)` counts the ways in which 16 tosses can give exactly 14 heads.

# %%
import math

fourteen_or_more = math.comb(16, 14) + math.comb(16, 15) + math.comb(16, 16)
p_value = 2 * fourteen_or_more / 2**16  # doubled, since either model might have led

print(f"p-value {p_value:.3f}")


# %% [markdown]
# Equally good models would split this unevenly only about 4<!-- 1000 * p_value --> times in 1,000. A result is called **significant**<!-- term: significant; statistically significant --> when its p-value is below a limit that was chosen beforehand, usually 0.05<!-- given -->. By that limit, 14 wins against 2 is significant,<!-- holds: p_value < 0.05 --> and five against none is not.
#
# These words are easy to misread.
#
# - A p-value is not the chance that the models are equally good. It starts by supposing that they are.
# - "Significant" does not mean large. With enough cases, a lead too small to matter can be significant, so give the interval too.
# - "Not significant" does not mean equal. You may just have too few cases to tell.
#
# ### Inside the paired bootstrap
#
# The labels for our two models were all 1, to keep things short. In the next exercise they vary, so a prediction of 1 is not always a right answer.

# %% [markdown] tags=["prompt"]
# ### Exercise: one paired resample
#
# A paired bootstrap compares two models on one resample after another. Write the step that it repeats.
#
# `y_true` is a list of labels, which are 0s and 1s. `first` and `second` list two models' predictions for the same cases. `rows` is the resample: a list of positions in those lists. It can be of any length but is never empty, and a position counts each time that it appears. Return the first model's accuracy minus the second's, on those rows. That is a number from −1 to 1.

# %% tags=["exercise"]
def lead_on(rows, y_true, first, second):
    return ...


check("write-paired-lead", lead_on)

# %% [markdown]
# ## How many cases do you need?
#
# The margin's formula can be rearranged to give the number of positives. Say that you expect a recall near 80%<!-- given -->, and want a margin of 5 points. Then you need `4 × 0.8 × 0.2 / (0.05 × 0.05) = 256` positives. In general:
#
# $$\text{positives} = \frac{4\,p\,(1 - p)}{\text{margin}^2}$$
#
# The margin is squared, so to halve it you need four times the positives. The formula is a rough guide for planning. If you have no idea what $p$ will be, use a half, which asks for the most.
#
# At 6 positives in 1,000, collecting 256 takes about `256 / 0.006 = 42667` cases. That is why studies of rare things are so large.

# %% [markdown] tags=["prompt"]
# ### Exercise: plan a validation set
#
# You are planning a validation set to measure a model's recall. You expect a recall of 90%, and want a margin of 0.03 either way, where the margin is two standard errors. The prevalence is 2%. How many cases, positive and negative together, should you plan to collect?

# %% tags=["exercise"]
answer = ...

check("plan-a-validation-set", answer)

# %% [markdown]
# ## Check the claim

# %%
ask("best-of-many-claim")

# %% [markdown]
# ## What an interval leaves out
#
# An interval covers one kind of doubt: the luck of which cases were drawn, for a model that was fixed beforehand. If the model was picked for doing well on those very cases, its figure tends to be too high, and so does the whole interval.
#
# An interval also assumes that the cases are independent, so ten scans of one patient do not count as ten; [lesson 15](15_groups_and_time.ipynb) allows for that. It knows nothing of wrong labels, or of a hospital whose patients differ from yours.
#
# ## Discuss
#
# A leaderboard ranks twenty models by their accuracy on 500<!-- given --> cases, and the top five are within one point of each other. What would you want to see before you called one of them the best?
#
# ## Summary
#
# - A metric is an estimate. How sure it is depends on the cases in its denominator, and four times as many halves the margin. The margin covers luck, and not bias.
# - Use Wilson's interval for a share. Use the bootstrap for other metrics, but not when a class has only a few cases, or the model makes only a few mistakes.
# - To compare two models, put an interval on their difference on the same cases. A small p-value says that luck alone would seldom give such a lead, and not that the lead is large.

# %% tags=["ending"]
progress("13")


# %% [markdown] tags=["ending"]
# Next: [14 Your own model](14_your_own_model.ipynb)

# %% [markdown]
# ## Optional: a formula for Wilson's interval
#
# The rest of the course does not rely on this part.
#
# Wilson's method tries every value that the true share might have. That comes down to a formula, which gives the centre of the interval and how far it reaches on each side.
#
# The centre is very nearly what you get by adding four imaginary cases to yours, of which two are found. For 5 of 6, it is about `(5 + 2) / (6 + 4) = 70%`<!-- (five_of_six.low + five_of_six.high) / 2 -->, and that is the middle of the interval that we found. The imaginary cases are no new evidence, only a way to remember the formula. They pull the centre towards a half, by a lot when you have few cases and hardly at all when you have many.
#
# In the exact formula, the number of imaginary cases is written $z^2$, and is nearly 4<!-- 1.96**2 -->.

# %% [markdown] tags=["prompt"]
# ### Exercise: write Wilson's interval
#
# Fill in the blanks to work out Wilson's interval for a share: `part` cases out of `whole`, such as the positives found out of all the positives. `whole` is at least 1. The interval reaches equally far on both sides of this centre:
#
# $$\text{centre} = \frac{\text{part} + z^2/2}{\text{whole} + z^2}$$
#
# Here $z$ is 1.96, the more exact form of the two in "two standard errors". The reach, from the centre to each end, is written for you. Return the two ends as shares from 0 to 1, the lower first.

# %% tags=["exercise"]
def wilson(part, whole):
    z = 1.96
    centre = ...
    reach = z * (part * (whole - part) / whole + z**2 / 4) ** 0.5 / (whole + z**2)
    return ..., ...


check("write-wilson", wilson)
