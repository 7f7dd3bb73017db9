# ---
# jupyter:
#   lesson:
#     question: What changes when positives are rare?
#     subject: Rare positives, MCC, Bayes' rule
#     minutes: 45
#     needs: ["05"]
#     terms: [prevalence, balanced accuracy, MCC, Bayes' rule]
# ---

# %% [markdown]
# # 06 Six in a thousand
#
# Many things worth finding are rare: a tumour, a stolen card, a cracked part. Suppose that 6<!-- eight.tp + eight.fn --> cases in 1,000<!-- eight.total --> are positive. At that rate, how do you tell a good test from a useless one, and how far can you trust an alarm?
#
# By the end you will be able to judge a model when positives are rare, and work out what its precision will be in a different crowd.
#
# *About 45 minutes (an estimate).*

# %%
from lessons_lib import examples, explorers, metrics, plots, style
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict
#
# Answer from instinct, before you work anything out.

# %%
ask("gap-in-accuracy")

# %% [markdown]
# ## Three models
#
# Two of our models do no work: one flags everybody, and one flags nobody. The third flags eight cases, and 5<!-- eight.tp --> of them are positive. Here it is, with its eight alarms shaded.

# %%
everybody = metrics.Counts(tp=6, fn=0, fp=994, tn=0)
eight = metrics.Counts(tp=5, fn=1, fp=3, tn=991)
nobody = metrics.Counts(tp=0, fn=6, fp=0, tn=994)

plots.cases(eight, "precision")

# %% [markdown]
# Everything of interest happens in one corner. The rest is true negatives, and accuracy counts every one of them. A percentage is out of a hundred, so to turn a count out of 1,000 into a percentage, divide it by ten.
#
# | Model | Accuracy | Precision | Recall |
# |:--|--:|--:|--:|
# | Flag everybody | `6 / 1000 = 0.6%`<!-- everybody.accuracy --> | `6 / 1000 = 0.6%`<!-- everybody.precision --> | `6 / 6 = 100%`<!-- everybody.recall --> |
# | Flag eight | `996 / 1000 = 99.6%`<!-- eight.accuracy --> | `5 / 8 = 62.5%`<!-- eight.precision --> | `5 / 6 = 83.3%`<!-- eight.recall --> |
# | Flag nobody | `994 / 1000 = 99.4%`<!-- nobody.accuracy --> | undefined | `0 / 6 = 0%`<!-- nobody.recall --> |
#
# By accuracy, the model that works is barely ahead of the one that flags nobody. Precision and recall leave out the true negatives, and they show the difference at once.
#
# Accuracy still has its uses.

# %%
ask("when-accuracy-suits")

# %% [markdown]
# Accuracy suits a task in which both kinds of mistake cost the same, and it is easiest to read when the classes are balanced. Whatever the task, put the majority baseline beside it.
#
# ## Two metrics that give the rare class its say
#
# ### Balanced accuracy
#
# Accuracy gives each *case* an equal say, so the bigger class drowns out the smaller. **Balanced accuracy**<!-- term: balanced accuracy --> gives each *class* an equal say. Find the share of the positives that the model got right, and the share of the negatives, and take their mean.<!-- more -->
#
# For "flag eight" that is `(5/6 + 991/994) / 2 = 91.5%`<!-- eight.balanced_accuracy -->. You know both shares already:
#
# $$\text{balanced accuracy} = \frac{\text{recall} + \text{specificity}}{2}$$<!-- more -->
#
# A model that ignores the features flags positives and negatives at the same rate, on average. If it flags a fifth of the cases at random, it finds about a fifth of the positives and clears about four fifths of the negatives: `(0.2 + 0.8) / 2 = 50%`. Flagging more raises its recall, and lowers its specificity by just as much. So its balanced accuracy is 50%<!-- nobody.balanced_accuracy --> on average, however rare the positives are.

# %% [markdown] tags=["prompt"]
# ### Exercise: balanced accuracy by hand
#
# A model has TP = 6, FN = 4, FP = 99 and TN = 891. What is its balanced accuracy, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("balanced-accuracy-by-hand", answer)

# %% [markdown]
# ### The Matthews correlation coefficient
#
# The **Matthews correlation coefficient**, or **MCC**<!-- term: MCC; Matthews correlation coefficient -->, measures how closely the predictions go with the labels. It is 1 when all are right, 0 when they are unrelated, and −1 when all are wrong.<!-- more -->
#
# Multiply the two right cells of the matrix, and take away the product of the two wrong cells. For "flag eight" that gives `5 × 991 − 3 × 1 = 4952`. Then divide by a number that brings the result into range: the square root of the two column totals and the two row totals, all multiplied together. That gives `4952 / sqrt(8 × 992 × 6 × 994) = 0.72`<!-- eight.mcc -->.
#
# $$\text{MCC} = \frac{TP \times TN - FP \times FN}{\sqrt{(TP + FP)(TN + FN)(TP + FN)(TN + FP)}}$$<!-- more -->

# %%
ask("mcc-of-nobody")

# %%
for name, model in {"everybody": everybody, "eight": eight, "nobody": nobody}.items():
    balanced, correlation = style.percent(model.balanced_accuracy), style.decimal(model.mcc, 2)
    print(f"flag {name:10} balanced accuracy {balanced:6} MCC {correlation}")


# %% [markdown]
# Both lazy models get a balanced accuracy of 50%<!-- everybody.balanced_accuracy -->, the same as tossing a coin, and their MCC is undefined. So neither metric makes them look better than guessing. Remember that for balanced accuracy with two classes, no skill means a half, and not 0.
#
# Balanced accuracy takes no notice of precision, so it can be high while most alarms are false. MCC is near 1 only when precision and recall both are.

# %% [markdown] tags=["prompt"]
# ### Exercise: write MCC
#
# `tp`, `fn`, `fp` and `tn` are the four counts of a confusion matrix. Fill in the blanks to return the Matthews correlation coefficient (MCC), from −1 to 1. Return `float("nan")` when MCC is undefined. `x ** 0.5` is the square root of `x`.

# %% tags=["exercise"]
def mcc(tp, fn, fp, tn):
    totals = (tp + fp) * (tn + fn) * (tp + fn) * (tn + fp)
    if totals == 0:
        return ...
    return ...


check("write-mcc", mcc)

# %% [markdown]
# Here are ours and scikit-learn's, from lists of labels. Where MCC is undefined, scikit-learn reports 0.

# %%
import sklearn.metrics

for name, model in {"eight": eight, "nobody": nobody}.items():
    y_true, y_pred = examples.as_labels(model)
    ours = metrics.matthews_corrcoef(y_true, y_pred)
    theirs = sklearn.metrics.matthews_corrcoef(y_true, y_pred)
    print(f"flag {name:7} ours {ours:4.2f}   scikit-learn {theirs:4.2f}")

# %% [markdown]
# ## The same test in another crowd
#
# The share of cases that are positive is called the **prevalence**<!-- term -->. So far it has been `6 / 1000 = 0.6%`<!-- eight.prevalence -->. Next we hold the test still and change the prevalence. We will use the medical word for recall, sensitivity.

# %%
ask("precision-travels")

# %% [markdown]
# Now try a test for a rare illness. Again, answer without working it out.

# %%
ask("ninety-percent-test")

# %% [markdown]
# Percentages of percentages are hard to think about. Whole people are easy. So imagine 1,000 people, and count.
#
# 1. **Split them by the truth.** The prevalence is the share who are ill.
# 2. **Test the ill.** The sensitivity is the share of them who are flagged.
# 3. **Test the well.** The specificity is the share of them who are cleared, and the rest are flagged.
# 4. **Look at everyone flagged.** Precision is the share of them who are ill.

# %%
ill_people, well_people = 0.01 * 1000, 0.99 * 1000
tp = 0.9 * ill_people
fp = (1 - 0.9) * well_people

print(f"1. {ill_people:.0f} are ill, and {well_people:.0f} are well.")
print(f"2. The test flags 90% of {ill_people:.0f}, which is {tp:.0f} true alarms.")
print(f"3. It flags 10% of {well_people:.0f}, which is {fp:.0f} false alarms.")
print(f"4. Precision is {tp:.0f} / ({tp:.0f} + {fp:.0f}) = {tp / (tp + fp):.1%}.")

# %% [markdown]
# The explorer starts with those 1,000 people. The shaded ones are the alarms: everyone whom the test flags. You can change the crowd, by its prevalence, or the test, by its sensitivity and specificity.

# %%
explorers.thousand_cases()

# %% [markdown]
# The test is wrong about only a small share of the well. But when positives are rare, that small share can outnumber all of the ill.
#
# So precision describes a test and a crowd together. And when positives are rare and a test already finds most of them, there are few true alarms left to gain. To raise its precision much, you must cut the false ones.
#
# The picture is rounded to whole people. That is why its precision can differ a little from the figure for a very large crowd.

# %% [markdown] tags=["prompt"]
# ### Exercise: count a crowd
#
# A bank checks 10,000 payments, of which 2% are fraud. Its model for flagging fraud has a sensitivity of 80% and a specificity of 95%. Work out how many payments of each kind it flags. What is its precision, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("count-a-crowd", answer)


# %% [markdown]
# ### From counts to Bayes' rule
#
# The size of the crowd makes no difference to precision. A crowd twice as large has twice the true alarms and twice the false ones, so the share that are true stays the same. You can leave the size out, and count the alarms as shares of the crowd.
#
# $$\text{true alarms} = \text{prevalence} \times \text{sensitivity}$$
#
# $$\text{false alarms} = (1 - \text{prevalence}) \times (1 - \text{specificity})$$
#
# $$\text{precision} = \frac{\text{true alarms}}{\text{true alarms} + \text{false alarms}}$$
#
# These three lines are Bayes' rule. **Bayes' rule**<!-- term --> uses the prevalence to turn "the chance of a flag, if you are ill" into "the chance that you are ill, if you are flagged".

# %% [markdown] tags=["prompt"]
# ### Exercise: write Bayes' rule
#
# A test with a known `sensitivity` and `specificity` is used on a crowd, in which `prevalence` is the share of cases that are positive. All three are shares from 0 to 1. Return the test's precision in that crowd, also as a share. You may assume that the test flags somebody.

# %% tags=["exercise"]
def expected_precision(prevalence, sensitivity, specificity):
    return ...


check("write-bayes", expected_precision)

# %% [markdown]
# ## Real screening
#
# Our made-up rate is close to a real one. A study of 1,682,504<!-- study["mammograms"] --> screening mammograms in the United States counted 5.1<!-- study["found_per_1000"] --> cancers found and 0.8<!-- study["missed_per_1000"] --> missed in every 1,000. It reported a sensitivity of 86.9%<!-- study["sensitivity"] --> and a specificity of 88.9%<!-- study["specificity"] -->. A mammogram counted as flagged if it was read as abnormal.
#
# Those figures are enough to work out the precision, which a medical paper calls the positive predictive value.

# %%
study = examples.MAMMOGRAPHY
ill = study["found_per_1000"] + study["missed_per_1000"]

true_alarms = ill * study["sensitivity"]
false_alarms = (1000 - ill) * (1 - study["specificity"])
print(f"In 1,000 mammograms: {true_alarms:.1f} true alarms and {false_alarms:.1f} false ones.")
print(f"Precision: {true_alarms / (true_alarms + false_alarms):.1%}")

# %% [markdown]
# The study also reports a precision of 4.4%<!-- study["precision"] -->.<!-- holds: round(true_alarms / (true_alarms + false_alarms), 3) == study["precision"] --> About one abnormal mammogram in 23<!-- 1 / study["precision"] --> turned out to be cancer. Press **Mammography** in the explorer to see it.
#
# The two precisions had to agree, apart from rounding. The study's figures all describe the same mammograms, and Bayes' rule only rearranges their counts. It makes a real prediction when you put in the prevalence of another crowd. That prediction holds only if the sensitivity and specificity stay the same there.
#
# A low precision does not make the test useless. It takes a group in which about 6 in 1,000 have cancer, and picks out a much smaller group in which about 44<!-- 1000 * study["precision"] --> in 1,000 do. Those women then have further tests.
#
# The figures are rounded as published by Lehman and others in *Radiology*, 2017<!-- given --> ([doi:10.1148/radiol.2016161174](https://doi.org/10.1148/radiol.2016161174)). This is a lesson on metrics, and is not medical advice.
#
# ## Check the claim

# %%
ask("decimal-places")

# %% [markdown]
# With rare positives, a slip of one decimal place is easy to make and hard to notice. To check a percentage, turn it back into a count.
#
# ## Discuss
#
# A company tests its fraud model on a file in which half of the payments are fraud, and advertises a precision of 95%<!-- given -->. Which other numbers would you ask for, to work out how it will do at your bank?
#
# ## Summary
#
# - When positives are rare, accuracy mostly counts true negatives. Read it beside the baseline, and look at precision and recall.
# - Always naming the bigger of two classes gets a balanced accuracy of a half, as a coin does, and an undefined MCC.
# - Precision depends on the prevalence as well as the model. To work it out, count a crowd of whole people.

# %% tags=["ending"]
progress("06")

# %% [markdown] tags=["ending"]
# Next: [07 F-scores](07_f_scores.ipynb)
