# ---
# jupyter:
#   lesson:
#     question: Can you trust an alarm, and what gets missed?
#     subject: Precision, recall, specificity
#     minutes: 40
#     needs: ["04"]
#     terms: [precision, recall, specificity, sensitivity]
# ---

# %% [markdown]
# # 05 Cancer screening
#
# A clinic screens 100<!-- clinic.total --> people for a cancer that 5<!-- clinic.tp + clinic.fn --> of them have. One person gets a letter that says "please come back for more tests", and asks: *how likely is it that I have cancer?* The doctor asks something else: *how many of the people with cancer did we find?*
#
# Accuracy answers neither. By the end you will be able to answer both, with precision and recall, and you will know which is which. The clinic and its numbers are made up.
#
# *About 40 minutes (an estimate).*

# %%
from lessons_lib import examples, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("which-test-is-more-accurate")

# %% [markdown]
# ## What each outcome means
#
# Having cancer is the positive class, and a person who is flagged gets the letter. The four outcomes are now four very different things to happen to someone.
#
# | Outcome | The person | What follows |
# |:--|:--|:--|
# | True positive | has cancer, and is flagged | The cancer is found, and treatment can begin. |
# | False negative | has cancer, and is cleared | They go home reassured, and the cancer stays untreated. |
# | False positive | has no cancer, and is flagged | They face worry and more tests, for nothing. |
# | True negative | has no cancer, and is cleared | They go home reassured, and rightly. |
#
# Accuracy counts a missed cancer and a needless appointment as one mistake each. We need metrics that keep them apart.
#
# ## Out of whom?
#
# Each metric in this lesson picks out one group of people, and asks what share of that group the test got right.
#
# ### Precision: start from the people flagged
#
# Here is the clinic's test, with one mark for each person. The shading covers everyone who got the letter.

# %%
clinic = metrics.Counts(tp=4, fn=1, fp=6, tn=89)
plots.cases(clinic, "precision")

# %% [markdown]
# The letter went to 10<!-- clinic.tp + clinic.fp --> people. Of those, 4<!-- clinic.tp --> have cancer and 6<!-- clinic.fp --> do not. So the answer for the person with the letter is `4 / (4 + 6) = 40%`<!-- clinic.precision -->.
#
# That share is the test's precision. **Precision**<!-- term: precision; positive predictive value; PPV --> is the share of the flagged cases that are positive. It says how far you can trust an alarm.<!-- more --> In medicine it is called the **positive predictive value**, or PPV.<!-- more -->
#
# $$\text{precision} = \frac{TP}{TP + FP}$$<!-- more -->
#
# ### Recall: start from the people with cancer
#
# The doctor is looking at a different group.

# %%
plots.cases(clinic, "recall")

# %% [markdown]
# Of the 5 people with cancer, the test found 4 and missed 1. That is `4 / (4 + 1) = 80%`<!-- clinic.recall -->.
#
# That is the test's recall. **Recall**<!-- term: recall; sensitivity --> is the share of the positives that were flagged. In medicine it is called **sensitivity**.<!-- more -->
#
# $$\text{recall} = \frac{TP}{TP + FN}$$<!-- more -->
#
# The same 4 people are on top of both fractions. Only the **denominator**, the number below the line, has changed. Whenever you lose track of a metric, ask: *out of whom?*
#
# ### Specificity: start from the people without cancer

# %%
plots.cases(clinic, "specificity")

# %% [markdown]
# Of the 95<!-- clinic.tn + clinic.fp --> people without cancer, 89<!-- clinic.tn --> were cleared: `89 / (89 + 6) = 93.7%`<!-- clinic.specificity -->.
#
# **Specificity**<!-- term: specificity --> is the share of the negatives that were not flagged. It does for the negatives what recall does for the positives.<!-- more -->
#
# $$\text{specificity} = \frac{TN}{TN + FP}$$<!-- more -->
#
# ### A fourth group: the people cleared
#
# A person who gets no letter has a question too: *can I trust the all-clear?* The test cleared 90<!-- clinic.tn + clinic.fn --> people, and 89 of them have no cancer: `89 / (89 + 1) = 98.9%`. Medical papers give this beside the PPV, and call it the negative predictive value, or NPV. It tends to be high whenever an illness is rare. Clearing everybody, with no test at all, would get `95 / 100 = 95%`.

# %%
ask("out-of-whom")

# %% [markdown]
# Now go back to the broken test from the start of the lesson.

# %%
ask("no-alarms")

# %% [markdown] tags=["prompt"]
# ### Exercise: precision and recall by hand
#
# A clinic screens 400 people, of whom 20 have cancer. Its test flags 50 people, and 15 of those have cancer. Give the test's precision and its recall, as shares from 0 to 1.

# %% tags=["exercise"]
answer = {"precision": ..., "recall": ...}

check("precision-and-recall-by-hand", answer)

# %% [markdown] tags=["prompt"]
# ### Exercise: specificity by hand
#
# A clinic screens 250 people, of whom 10 have cancer. Its test finds 7 of the cancers, and also flags 36 people who have no cancer. What is its specificity, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("specificity-by-hand", answer)

# %% [markdown]
# ## Three ways to cheat
#
# Suppose that you were paid by one metric alone. How little work could you get away with?
#
# Play the test yourself. The sliders choose who gets flagged. Three of the buttons jump to extreme tests: before you press each, guess which metric it makes perfect.

# %%
explorers.hundred_people()

# %% [markdown]
# Here are the three extremes side by side.
#
# | Test | TP, FN, FP, TN | Accuracy | Precision | Recall | Specificity |
# |:--|:--|--:|--:|--:|--:|
# | Flag nobody | `0, 5, 0, 95`<!-- four(CANCER_NOBODY) --> | 95%<!-- CANCER_NOBODY.accuracy --> | undefined | 0%<!-- CANCER_NOBODY.recall --> | 100%<!-- CANCER_NOBODY.specificity --> |
# | Flag everybody | `5, 0, 95, 0`<!-- four(CANCER_EVERYBODY) --> | 5%<!-- CANCER_EVERYBODY.accuracy --> | 5%<!-- CANCER_EVERYBODY.precision --> | 100%<!-- CANCER_EVERYBODY.recall --> | 0%<!-- CANCER_EVERYBODY.specificity --> |
# | Flag one sure case | `1, 4, 0, 95`<!-- four(CANCER_ONE_CASE) --> | 96%<!-- CANCER_ONE_CASE.accuracy --> | 100%<!-- CANCER_ONE_CASE.precision --> | 20%<!-- CANCER_ONE_CASE.recall --> | 100%<!-- CANCER_ONE_CASE.specificity --> |
#
# Every row is perfect at something, and none is a test that you would want. The first two take no skill at all. The third takes a little, since the test must pick out one person who really has cancer, but it misses all the others. So report recall together with precision or specificity, and be wary of anyone who quotes only one.
#
# A test that flags nobody has a precision of $0/0$. There are no alarms to be right or wrong about, so precision has no value. A metric is **undefined**<!-- term: undefined; `nan` --> when working it out would mean dividing by zero. Python has a special value for that, `float("nan")`, short for "not a number".<!-- more -->
#
# ## Be the model
#
# Precision and recall come from the study of search. A search engine picks some pages out of many. Precision asks how many of its results are relevant, and recall asks how many of the relevant pages are among its results. Neither minds which result comes first; [lesson 18](18_search_results.ipynb) has metrics that do.
#
# Your memory is a search engine too. Study the ten guests below for ten seconds. Then choose **Hide and type**, type the names of the five women, and choose **Mark it**. The women are the positives, and each name that you type is a flag. There are three guest lists, so you can play again.

# %%
explorers.names_game()

# %%
ask("search-results")


# %% [markdown]
# ## Write it
#
# Here is specificity, from lists of labels and predictions. It counts the two outcomes in its denominator, and checks for $0/0$ before it divides.

# %%
def specificity(y_true, y_pred):
    pairs = list(zip(y_true, y_pred))  # (label, prediction) for each case
    tn = pairs.count((0, 0))
    fp = pairs.count((0, 1))
    if tn + fp == 0:
        return float("nan")
    return tn / (tn + fp)


y_true, y_pred = examples.as_labels(clinic)  # the clinic's 100 people, as 0s and 1s
round(specificity(y_true, y_pred), 3)


# %% [markdown] tags=["prompt"]
# ### Exercise: write recall
#
# `y_true` lists the labels, and `y_pred` lists the predictions for the same cases. Both use 1 for positive and 0 for negative. Fill in the blanks to return the recall, as a share from 0 to 1. Each item of `pairs` is (label, prediction). When recall is undefined, the function returns `float("nan")`.

# %% tags=["exercise"]
def recall(y_true, y_pred):
    pairs = list(zip(y_true, y_pred))
    tp = pairs.count(...)
    fn = pairs.count(...)
    if tp + fn == 0:
        return float("nan")
    return ...


check("write-recall", recall)


# %% [markdown] tags=["prompt"]
# ### Exercise: write precision
#
# `y_true` lists the labels, and `y_pred` lists the predictions for the same cases. Both use 1 for positive and 0 for negative. Return the precision, as a share from 0 to 1. Return `float("nan")` when precision is undefined.

# %% tags=["exercise"]
def precision(y_true, y_pred):
    return ...


check("write-precision", precision)

# %% [markdown]
# Our library and scikit-learn use the same names, and agree on the clinic's test. The labels always come first: swap the two lists, and you swap precision with recall.

# %%
import sklearn.metrics

y_true, y_pred = examples.as_labels(clinic)
for library in (metrics, sklearn.metrics):
    print(
        f"{library.__name__:20}",
        f"precision {library.precision_score(y_true, y_pred)}",
        f"recall {library.recall_score(y_true, y_pred)}",
    )

# %% [markdown]
# They part ways on the test that flags nobody. We return `nan`. Unless you say otherwise, scikit-learn returns 0 and prints a warning; its `zero_division` setting chooses the value.

# %%
no_flags = [0] * len(y_true)

print("ours:        ", metrics.precision_score(y_true, no_flags))
print("scikit-learn:", sklearn.metrics.precision_score(y_true, no_flags, zero_division=0))

# %% [markdown]
# ## Check the claim

# %%
ask("letter-claim")

# %% [markdown]
# Watch for the version of that letter which says "so there is an 80%<!-- clinic.recall --> chance that you have cancer". It gives the recall where the precision is needed, and it is a common mistake.
#
# ## Discuss
#
# A first screening test is cheap and harmless, and anyone it flags gets a second test. The second test decides who has surgery. Which metric matters most for each test? What would you want to know before you let the first test's precision fall further?
#
# ## Summary
#
# - Precision is out of the cases flagged. Recall is out of the positives. Specificity is out of the negatives.
# - A test can be perfect on any one of them and still be of little use, so never report one alone.
# - When a denominator is empty, the metric is undefined.

# %% tags=["ending"]
progress("05")

# %% [markdown] tags=["ending"]
# Next: [06 Six in a thousand](06_six_in_a_thousand.ipynb)
