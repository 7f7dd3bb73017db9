# ---
# jupyter:
#   lesson:
#     question: Does the model work as well for everyone?
#     subject: Metrics for each group, Simpson's paradox, fairness
#     minutes: 60
#     needs: ["14"]
#     terms: [Simpson, demographic parity, equal opportunity, equalised odds, predictive parity,
#       proxy feature]
# ---

# %% [markdown]
# # 16 Who does it fail?
#
# A health service tries a screening model on 10,000<!-- all_clinics.total --> patients. Its accuracy is 93.8%<!-- all_clinics.accuracy -->, and its recall is 85%<!-- all_clinics.recall -->. Then a doctor writes from a clinic on an island, to say that she might as well draw names from a hat. Could she be right?
#
# So far we have judged a model on all its cases together, as if it treated them all alike. By the end you will be able to find a group that a model fails, tell a real difference between groups from bad luck, and say what it can mean for a model to be fair. The patients and places are made up or simulated, except where a study is named.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from lessons_lib import explorers, metrics, plots, style, uncertainty
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("lowest-recall-of-a-group")

# %% [markdown]
# ## One total, four clinics
#
# The patients came from four clinics. A **subgroup**<!-- term --> is a set of cases that have something in common, such as a clinic, an age band or a language. We will mostly just say "group". To judge a model on a group, keep only that group's cases, and count the four outcomes as usual. We show the results in a DataFrame, the kind of table that you met in lesson 14.

# %%
clinics = {
    "City": metrics.Counts(tp=534, fn=66, fp=270, tn=5130),
    "Coast": metrics.Counts(tp=308, fn=38, fp=153, tn=2961),
    "Island": metrics.Counts(tp=5, fn=45, fp=45, tn=405),
    "Hills": metrics.Counts(tp=3, fn=1, fp=2, tn=34),
}
all_clinics = metrics.Counts(tp=850, fn=150, fp=470, tn=8530)

by_clinic = {}
for name, c in {**clinics, "All": all_clinics}.items():
    by_clinic[name] = {
        "accuracy": style.fraction(c.tp + c.tn, c.total),
        "recall": style.fraction(c.tp, c.tp + c.fn),
        "false positive rate": style.fraction(c.fp, c.fp + c.tn),
    }

pd.DataFrame(by_clinic).T  # .T turns the table, to give each clinic a row

# %% [markdown]
# The doctor is right. On the Island the model flags 10%<!-- clinics["Island"].recall --> of the ill, and 10%<!-- clinics["Island"].false_positive_rate --> of the healthy. Being ill made no difference to these patients' chance of being flagged, which is just what names from a hat would give. Even the Island's own accuracy, 82%<!-- clinics["Island"].accuracy -->, does not give that away. Suppose that the hat flags one person in ten. A tenth of the patients are ill, and it is right for a tenth of them. Nine tenths are healthy, and it is right for nine tenths of them. So its accuracy is the same: `0.1 × 0.1 + 0.9 × 0.9 = 82%`.
#
# Here are the Island's patients, with the ill ones shaded.

# %%
plots.cases(clinics["Island"], "recall")

# %% [markdown]
# Why did the total not show it? The total recall is an average of the clinics' recalls, in which each clinic counts in proportion to its positives. The Island has only 50<!-- clinics["Island"].tp + clinics["Island"].fn --> of the 1,000<!-- all_clinics.tp + all_clinics.fn -->. The other clinics find `845 / 950 = 88.9%`<!-- (all_clinics.tp - clinics["Island"].tp) / 950 --> of theirs, so the Island's failure takes only about 4<!-- 100 * (845 / 950 - all_clinics.recall) --> points off the total.
#
# The table says where the model fails, and not why. The Island may have an older scanner, or the training set may have had no islanders in it. Finding out means looking at the cases, and asking the doctor.
#
# This happens with real models. In 2018<!-- given -->, Joy Buolamwini and Timnit Gebru tested three commercial systems that guess gender from a photograph. The error for lighter-skinned men was at most 0.8%<!-- given -->. For darker-skinned women it was as high as 34.7%<!-- given --> ([Gender Shades](https://proceedings.mlr.press/v81/buolamwini18a.html)). That group is defined by two things at once, so look at combinations too.

# %% [markdown] tags=["prompt"]
# ### Exercise: the group that was left out
#
# A validation set has 800 positives, and a model's recall on it is 86%. A report adds that 700 of the positives are young people, and that the recall for them is 93%. All the other positives are old people. What is the recall for the old people, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("recall-of-the-rest", answer)

# %% [markdown]
# ## The clinic in the Hills
#
# The Hills clinic has a recall of 75%<!-- clinics["Hills"].recall -->, which is well below the City's 89%<!-- clinics["City"].recall -->. It found 3<!-- clinics["Hills"].tp --> of its 4 positives.

# %%
ask("three-of-four-found")

# %% [markdown]
# Splitting the cases into groups makes every denominator smaller, and so every estimate less sure. Give each group its counts and its own interval, as in lesson 13.

# %%
recalls = {
    "City": uncertainty.wilson(534, 600),
    "Coast": uncertainty.wilson(308, 346),
    "Island": uncertainty.wilson(5, 50),
    "Hills": uncertainty.wilson(3, 4),
}
for name, interval in recalls.items():
    print(f"{name:7}{interval}")

# %% [markdown]
# The Island's interval reaches only 21%<!-- recalls["Island"].high -->, far below the City's, so its failure is not bad luck. In the Hills, the true recall could well be anywhere from 30%<!-- recalls["Hills"].low --> to 95%<!-- recalls["Hills"].high -->. We have not shown that the model fails there, and we have not shown that it works. Keep that row in your report, say that it is too small to judge, and collect more cases from the Hills.<!-- holds: all(recalls[n] == uncertainty.wilson(c.tp, c.tp + c.fn) for n, c in clinics.items()) -->
#
# ### The margin of a disparity
#
# The **disparity**<!-- term --> between groups, on some metric, is the highest group's value minus the lowest group's. Say that a model finds 80<!-- given --> of 100<!-- given --> positives in one group, and 70<!-- given --> of 100 in another. The disparity in recall is 10<!-- 80 - 70 --> points. Could that be luck?
#
# Lesson 13 compared two models case by case. We cannot do that here, since two groups are different people, and each has its own luck. Instead, square each group's standard error, add the squares, and take the square root. That is the standard error of the disparity, and its margin is twice that:
#
# `2 × sqrt(0.8 × 0.2 / 100 + 0.7 × 0.3 / 100) = 0.12`
#
# So the disparity is 10 points, give or take 12<!-- 200 * (0.8 * 0.2 / 100 + 0.7 * 0.3 / 100) ** 0.5 -->. The margin is larger than the disparity, so luck could explain it. The model could be equally good for both groups, or it could be 20<!-- given --> points worse for the second. Like any margin, this one needs plenty of finds and misses in each group. It is also meant for two groups that you chose before you saw the results.
#
# ## Many groups
#
# Suppose that you did not choose beforehand. You split the cases into many groups, and go looking for the worst.

# %%
ask("worst-of-forty-towns")

# %% [markdown]
# Here is a simulated model with a true recall of exactly 80%<!-- given --> in each of 40<!-- len(finds) --> towns. Each town has 30<!-- given --> positives. `rng.binomial(30, 0.8)` gives each of them that chance of being found, and counts the finds.

# %%
rng = np.random.RandomState(0)
finds = rng.binomial(30, 0.8, size=40)  # how many it finds in each town

print(np.sort(finds))
print("worst town:", uncertainty.wilson(finds.min(), 30))

# %% [markdown]
# The worst town has a recall of 63%<!-- finds.min() / 30 -->, and its whole interval is below 80%<!-- given -->.<!-- holds: uncertainty.wilson(finds.min(), 30).high < 0.8 --> It looks like a discovery, but we know that nothing is wrong there. A 95%<!-- given --> interval falls wholly below the truth about one time in forty, and we gave it forty tries.
#
# How often would a search like this raise a false scare? Repeat the whole study 1,000 times.

# %%
rng = np.random.RandomState(1)
worst_finds = rng.binomial(30, 0.8, size=(1000, 40)).min(axis=1)  # one for each study
scares = [uncertainty.wilson(found, 30).high < 0.8 for found in worst_finds]

print("studies in which some town's whole interval is below 80%:", sum(scares))

# %% [markdown]
# About two studies in three accuse an innocent town.<!-- holds: 0.6 < np.mean(scares) < 0.7 --> In lesson 13, the best of many models looked better than it was. For the same reason, the worst of many groups tends to look worse than it is.
#
# Keep looking, since that is how failures like the Island's are found. But name the groups that matter most before you see the results, and say how many you looked at. Treat a surprise as a lead, and check it on fresh cases: bad luck is unlikely to strike the same town again, and a real fault will still be there.
#
# ## Two hospitals, two models
#
# So far we have split up one model's total. Now compare two models, from two hospitals. Each hospital has tried its own model on 500<!-- given --> of its own cases.

# %%
ask("ahead-on-both-kinds")

# %% [markdown]
# | Accuracy | Easy cases | Hard cases | All cases |
# |:--|--:|--:|--:|
# | Model A | `90 / 100 = 90%` | `280 / 400 = 70%` | `370 / 500 = 74%`<!-- (90 + 280) / (100 + 400) --> |
# | Model B | `340 / 400 = 85%` | `65 / 100 = 65%` | `405 / 500 = 81%`<!-- (340 + 65) / (400 + 100) --> |
#
# A leads by 5<!-- 90 - 85 --> points on easy cases and by 5 on hard ones, and trails by 7<!-- 81 - 74 --> in total. Look at the denominators. Four in five of A's cases were hard, and only one in five of B's. So A's total is mostly its accuracy on hard cases, and B's is mostly its accuracy on easy ones. B sat an easier exam.
#
# **Simpson's paradox**<!-- term --> is when a comparison goes one way in every group, and the other way in the total. It can happen when the two totals are made from different mixes of the groups.<!-- more --> More data would not cure it: multiply every count by a thousand, and the percentages stay as they are.
#
# The best cure is to try both models on the same cases. Failing that, work out what each would get on the same mix, and choose the mix that you expect to meet. If half of your cases are easy, you can expect `0.5 × 90% + 0.5 × 70% = 80%` from A, and `0.5 × 85% + 0.5 × 65% = 75%` from B. With so few cases, luck could still explain A's lead,<!-- holds: 0.05 < 2 * (0.25 * (0.9 * 0.1 / 100 + 0.7 * 0.3 / 400 + 0.85 * 0.15 / 400 + 0.65 * 0.35 / 100)) ** 0.5 --> but the mix no longer can. All this assumes that "easy" and "hard" mean the same at both hospitals, and at yours.

# %% [markdown] tags=["prompt"]
# ### Exercise: accuracy on your own mix
#
# In its maker's trial, a model was right on 380 of 400 easy cases, and on 60 of 100 hard ones. At your hospital, 30% of the cases are easy and the rest are hard. Suppose that it does as well on each kind as it did in the trial. What accuracy should you expect, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("accuracy-on-your-mix", answer)

# %% [markdown]
# This is a good place for a break.
#
# ## Equal in what?
#
# The model plainly failed the Island. Now take a harder case: one test, used in two districts of 1,000 people each. Anyone who is flagged gets a letter with an appointment. The illness has a prevalence of 10%<!-- north.prevalence --> in the North, and 40%<!-- south.prevalence --> in the South. In both, the test has a recall of 80%<!-- north.recall --> and a false positive rate of 10%<!-- north.false_positive_rate -->.

# %%
ask("same-test-two-districts")

# %% [markdown]
# Count the people. The North has 100 who are ill and 900<!-- north.fp + north.tn --> who are not, so the test raises `0.8 × 100 = 80`<!-- north.tp --> true alarms and `0.1 × 900 = 90`<!-- north.fp --> false ones. In the South it raises `0.8 × 400 = 320`<!-- south.tp --> true alarms and `0.1 × 600 = 60`<!-- south.fp --> false ones.

# %%
north = metrics.Counts(tp=80, fn=20, fp=90, tn=810)
south = metrics.Counts(tp=320, fn=80, fp=60, tn=540)


def four_figures(c):
    return {
        "share flagged": style.fraction(c.tp + c.fp, c.total),
        "recall": style.fraction(c.tp, c.tp + c.fn),
        "false positive rate": style.fraction(c.fp, c.fp + c.tn),
        "precision": style.fraction(c.tp, c.tp + c.fp),
    }


pd.DataFrame({"North": four_figures(north), "South": four_figures(south)})

# %% [markdown]
# Does this test treat the two districts equally? Here are three things that you could mean. In their names, "parity" means equality.
#
# **Demographic parity**<!-- term: demographic parity --> means that a model flags the same share of every group. It takes no notice of the labels.<!-- more --> It matters to someone who asks, "Does my district get its share of the appointments?" Our test fails it, with 17%<!-- (north.tp + north.fp) / north.total --> against 38%<!-- (south.tp + south.fp) / south.total -->.
#
# **Equalised odds**<!-- term: equalised odds --> means that a model has the same recall in every group, and also the same false positive rate. The word "odds" is used loosely here, for chances. It matters to someone who asks, "If I am ill, am I as likely to be found as anyone else? If I am well, am I as likely to be left in peace?" Our test passes.
#
# **Predictive parity**<!-- term: predictive parity --> means that a model has the same precision in every group. It matters to someone who asks, "Does my letter mean the same as anyone else's?" Our test fails it, with 47.1%<!-- north.precision --> against 84.2%<!-- south.precision -->. Most letters in the North are false alarms, and most in the South are true.
#
# You will also hear of a weaker form of equalised odds. **Equal opportunity**<!-- term: equal opportunity --> means that a model has the same recall in every group, whatever its false positive rates. The name comes from uses where a flag is something that people want, such as a loan or an interview: those who deserve one have the same chance of it in every group. Our test passes this too.

# %% [markdown] tags=["prompt"]
# ### Exercise: precision in two groups
#
# A test has a recall of 90% and a false positive rate of 20%, in the East and the West alike. The prevalence is 5% in the East, and 30% in the West. Give the test's precision in each, as shares from 0 to 1.

# %% tags=["exercise"]
answer = {"east": ..., "west": ...}

check("precision-in-two-groups", answer)

# %% [markdown]
# ## Can you make everything equal?

# %%
ask("three-promises-to-a-council")

# %% [markdown]
# Try it for our two districts, with a threshold for each. The explorer shows the simulated scores behind our table, with the positives above each axis and the negatives below. Its other chart shows how many points apart the districts are on each of four figures.

# %%
explorers.two_districts()

# %% [markdown]
# While the prevalences differ, no pair of thresholds makes all four figures equal and leaves the test useful. Close one disparity, and another opens. A little arithmetic shows that any other test would have the same trouble.
#
# ### Why something must stay unequal
#
# Write $p$ for a group's prevalence. As shares of the whole group:
#
# $$\text{true alarms} = p \times \text{recall} \qquad \text{false alarms} = (1 - p) \times \text{false positive rate}$$
#
# Suppose that two groups have the same recall, and the same false positive rate. Then the one with the higher prevalence has more true alarms for its size, and fewer false ones. So its precision must be higher. The only ways out are a model with no false alarms, whose precision is 100%<!-- given --> in both groups, or one with no true alarms.
#
# The shares flagged will differ too. A useful model flags the ill more often than the healthy, so with the same two rates it flags a larger share of the group with more illness. Even a perfect model would flag 10%<!-- north.prevalence --> of the North and 40%<!-- south.prevalence --> of the South.
#
# So **when prevalences differ, a useful model that raises any false alarms cannot meet all three kinds of equality.** If it has equalised odds, it has neither demographic parity nor predictive parity. We used nothing about how the model works, so this is just as true of a doctor or a committee. It is no excuse for a disparity like the Island's, though: the Island had the same prevalence as every other clinic.<!-- holds: len({c.prevalence for c in clinics.values()}) == 1 -->

# %% [markdown]
# ### Which should you want?
#
# Statistics can measure each disparity, and show what removing it would cost. It cannot say which disparity matters most. That depends on what a flag does to a person, and on what you think people are owed.
#
# If a flag brings treatment, a miss does the harm, and you may care most about equal recall, which is equal opportunity. If a flag brings a fraud investigation, you may care most about the false positive rate. If it brings a job interview, and you doubt the labels, you may care most about the shares flagged. The law may have a view too: in some places and for some uses, a separate threshold for each sex or race is illegal.
#
# Nor is a small disparity enough. A model that finds nobody has the same recall in every group. Report each group's own figures beside the disparities, and make the choice in the open, with the people whom it affects.
#
# ## Where the labels come from
#
# In a health service, the labels usually come from the patients' records.

# %%
ask("a-perfect-match-to-the-records")

# %% [markdown]
# Recall, precision and the false positive rate all take the labels to be the truth. But a label is often a record of what somebody noticed. We want to know who was ill, and we have a list of who was diagnosed.
#
# Say that the town and the countryside each have 1,000 people, of whom 100 are ill. Every ill person in the town is diagnosed. The countryside is far from the hospital, and only 50 are diagnosed there. A model that copies the records exactly has a recall of `50 / 50 = 100%` in the countryside, and really finds `50 / 100 = 50%`. A better model, which found the other 50, would be charged with 50 false alarms.
#
# The labels alone cannot show that anything is wrong. Ask how the labels were made, and check a sample from each group in some better way. Here the records give the countryside half the town's prevalence, so be curious whenever prevalences differ. The difference may be in the records, and not in the people.
#
# In 2019<!-- given -->, Ziad Obermeyer and others studied a model that picked American patients for extra care. It had been trained to predict what their care would cost, as a stand-in for how ill they were. Less was spent on Black patients than on white patients who were just as ill. So at any given score, the Black patients were sicker ([doi:10.1126/science.aax2342](https://doi.org/10.1126/science.aax2342)).
#
# ## Leaving out the column
#
# Suppose that we do not tell the model which group anyone is in.

# %%
ask("delete-the-column")

# %% [markdown]
# Try it on a simulated town and countryside. The illness is equally common in both, but only half of the rural cases are diagnosed. A blood test is higher for the ill, wherever they live.

# %%
rng = np.random.RandomState(0)
rural = rng.rand(20_000) < 0.5
ill = rng.rand(20_000) < 0.2
diagnosed = ill & (~rural | (rng.rand(20_000) < 0.5))  # ~ is "not", & is "and", | is "or"
blood = rng.normal(2.5 * ill, 1)
miles = rng.uniform(0, 12, 20_000) + 10 * rural  # from home to the hospital

# %% [markdown]
# We train three models on the diagnoses of half of the people, each with fewer features than the last. Because this is a simulation, we can measure their recall on the other half against who is really ill. That is about a thousand ill people in each place.<!-- holds: all(950 < np.sum(ill & here & ~training) < 1050 for here in (rural, ~rural)) -->

# %%
features = {
    "blood, miles, rural": [blood, miles, rural],
    "blood, miles": [blood, miles],
    "blood": [blood],
}
training = np.arange(20_000) < 10_000
really_found = {}
for name, columns in features.items():
    X = np.column_stack(columns)
    flags = LogisticRegression().fit(X[training], diagnosed[training]).predict(X)
    really_found[name] = {
        place: metrics.recall_score(ill[here & ~training], flags[here & ~training])
        for place, here in {"town": ~rural, "countryside": rural}.items()
    }

pd.DataFrame(really_found).T.map(style.percent, places=0)  # as whole percentages

# %% [markdown]
# Each row is a model, named by its features. Given the `rural` column, the model learns that country people are less often diagnosed, and finds 68%<!-- really_found["blood, miles, rural"]["town"] --> of the ill in the town against 36%<!-- really_found["blood, miles, rural"]["countryside"] --> in the countryside. Without that column, the figures are 62%<!-- really_found["blood, miles"]["town"] --> and 43%<!-- really_found["blood, miles"]["countryside"] -->. Much of the disparity is still there, because the miles to the hospital nearly give away where you live.
#
# A **proxy feature**<!-- term --> is one that carries information about a case's group, so that a model can treat groups differently without being told who is in which. A postcode, a first name or a job can be one.<!-- more -->
#
# Drop the miles as well, and the disparity is small enough to be luck.<!-- holds: abs(really_found["blood"]["town"] - really_found["blood"]["countryside"]) < 2 * (2 * 0.25 / 1000) ** 0.5 --> But that is because we built a blood test that has nothing to do with where you live. In real data, many features each say a little about the group, and the useful ones are often among them.
#
# That last model finds only about half of the ill in either place.<!-- holds: all(0.45 < share < 0.6 for share in really_found["blood"].values()) --> Have the missing diagnoses made it worse at telling the ill from the healthy? In a simulation, we can compare it with a model that is trained on who is really ill.

# %%
X, truth = blood.reshape(-1, 1), ill[~training]  # the blood test, as a table of one column

taught = {}
for name, labels in {"trained on diagnoses": diagnosed, "trained on the truth": ill}.items():
    model = LogisticRegression().fit(X[training], labels[training])
    scores = model.predict_proba(X[~training])[:, 1]
    taught[name] = {
        "AUC": metrics.roc_auc_score(truth, scores),
        "recall at 0.5": metrics.recall_score(truth, scores >= 0.5),
        "recall at 0.3": metrics.recall_score(truth, scores >= 0.3),
    }

pd.DataFrame(taught).T.round(2)


# %% [markdown]
# They have not. Both models put people in the order of their blood tests, so both have an AUC of 0.96<!-- taught["trained on diagnoses"]["AUC"] -->.<!-- holds: taught["trained on diagnoses"]["AUC"] == taught["trained on the truth"]["AUC"] --> The missing diagnoses have only made the probabilities too low, so that fewer people reach a threshold of a half. Lower it to 0.3<!-- given -->, and the model finds 72%<!-- taught["trained on diagnoses"]["recall at 0.3"] --> of the ill, near the 75%<!-- taught["trained on the truth"]["recall at 0.5"] --> that true labels give at a half. In real life, you would need some better labels to know how far to lower it.
#
# The two models that were given the miles have a worse fault. They tend to give a rural patient a lower score than a town patient with the same blood test, and lowering everyone's threshold does not undo that.
#
# Whether or not the model is given the group, keep that column for judging it. Without it, you cannot measure a disparity at all.
#
# ## Write it
#
# With real data, you have a label, a prediction and a group for each case. Here is the accuracy in one group. It picks out the group's cases first, and checks that there are some.

# %%
def accuracy_in(group, groups, y_true, y_pred):
    pairs = [(label, guess) for g, label, guess in zip(groups, y_true, y_pred) if g == group]
    if not pairs:
        return float("nan")
    return (pairs.count((1, 1)) + pairs.count((0, 0))) / len(pairs)


accuracy_in("a", groups=["a", "b", "a", "b"], y_true=[1, 1, 0, 0], y_pred=[1, 1, 1, 0])


# %% [markdown] tags=["prompt"]
# ### Exercise: write recall for one group
#
# The lists `groups`, `y_true` and `y_pred` give each case's group, label and prediction. Labels and predictions use 1 for positive and 0 for negative. Fill in the blanks to return the recall among the cases whose group is `group`, as a share from 0 to 1. Return `float("nan")` if that group has no positives.

# %% tags=["exercise"]
def recall_in(group, groups, y_true, y_pred):
    pairs = [(label, guess) for g, label, guess in zip(groups, y_true, y_pred) if ...]
    tp = ...
    fn = ...
    if ...:
        return float("nan")
    return ...


check("write-recall-in-a-group", recall_in)


# %% [markdown] tags=["prompt"]
# ### Exercise: write the disparity in shares flagged
#
# The lists `groups` and `y_pred` give each case's group and prediction, where 1 means flagged and 0 means not flagged. There is at least one case, and there may be any number of groups. Work out the share of each group that is flagged. Return the highest share minus the lowest, as a number from 0 to 1.

# %% tags=["exercise"]
def flagging_gap(groups, y_pred):
    return ...


check("write-flagging-gap", flagging_gap)

# %% [markdown]
# In pandas, `groupby` hands you each group's rows in turn. This is all the code that you need for a table of your own. To split by two things at once, give it a list of two columns.

# %%
patients = pd.DataFrame(
    {
        "age": ["young"] * 3 + ["middle"] * 4 + ["old"] * 5,
        "truth": [0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 0],
        "prediction": [0, 1, 0, 1, 0, 0, 0, 1, 1, 1, 0, 1],
    }
)

by_age = {}
for age, rows in patients.groupby("age", dropna=False):  # keep the rows with no age too
    by_age[age] = metrics.count_outcomes(rows["truth"], rows["prediction"])

for age, c in by_age.items():
    print(age, f"found {c.tp} of {c.tp + c.fn}: {uncertainty.wilson(c.tp, c.tp + c.fn)}")

# %% [markdown]
# None of the young patients is ill, so their recall is undefined. That is common in small groups. The fairlearn library makes tables like this with its `MetricFrame`, and measures the disparities. Keep the counts in sight if you use it: its `true_positive_rate` gives 0 for a group with no positives, which looks like a group that the model fails completely.
#
# ## Check the claim

# %%
ask("equal-accuracy-claim")

# %% [markdown]
# ## Discuss
#
# A school uses a model to flag pupils who may fail their exams. Suppose first that a flag brings free tutoring. Then suppose that it moves the pupil to a lower class. Which groups would you look at, and which disparity would worry you most each time? Who made the labels?
#
# ## Summary
#
# - A total can hide a group that the model fails, and totals from different mixes of cases can mislead. Give each group its counts and an interval, and check the worst of many on fresh cases.
# - Equal shares flagged, equal recall and false positive rate, and equal precision are different aims. When prevalences differ, a model that raises both true and false alarms cannot meet them all, and statistics cannot choose for you.
# - Equal accuracy does not show that a model is fair, and nor does leaving out the group's column. The labels may be unfair themselves.

# %% tags=["ending"]
progress("16")

# %% [markdown] tags=["ending"]
# Next: [17 Tune and calibrate](17_tune_and_calibrate.ipynb)
