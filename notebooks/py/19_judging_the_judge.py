# ---
# jupyter:
#   lesson:
#     question: What if the labels come from a judge that makes mistakes?
#     subject: Agreement, kappa, correcting a judge's pass rate
#     minutes: 60
#     needs: ["13"]
#     terms: [kappa, chance agreement, abstention]
# ---

# %% [markdown]
# # 19 Judging the judge
#
# A help desk's chatbot has written 10,000<!-- given --> answers, and you are asked how many are any good. Nobody has time to read them all. So you give them to a language model, a program that reads and writes text, and ask it to mark each one *pass* or *fail*. It passes 66%<!-- given -->. Can you report that 66%<!-- given --> of the answers are good?
#
# Until now we have mostly taken the labels to be the truth. But somebody, or something, had to decide them. By the end you will be able to measure how well a judge agrees with a person, correct a figure for a judge's mistakes, and say when that correction fails.
#
# Every label in this lesson is invented or simulated. No real person or language model marked anything, and nothing is downloaded.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np
import sklearn.metrics

from lessons_lib import examples, explorers, metrics, uncertainty
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("judge-agrees-often")

# %% [markdown]
# ## Agreement by chance
#
# A **judge**<!-- term --> is a person or a program that decides the label of each case, such as whether an answer passes or fails. To test one, have a careful person mark some of the same answers, without seeing its verdicts. A **marker**<!-- term --> is anyone or anything that labels the cases, such as the judge or the person who checks it.
#
# The **agreement**<!-- term --> of two markers is the share of cases to which they give the same label. It is worked out like accuracy, but does not assume that either of them is right.<!-- more -->
#
# Here are two judges, each tried on its own 100<!-- given --> answers. The first had a mixed set, of which the person passed half.
#
# | Mixed set | Judge passes | Judge fails | Total |
# |:--|--:|--:|--:|
# | **Person passes** | 43<!-- mixed.tp --> | 7<!-- mixed.fn --> | 50<!-- mixed.tp + mixed.fn --> |
# | **Person fails** | 8<!-- mixed.fp --> | 42<!-- mixed.tn --> | 50<!-- mixed.fp + mixed.tn --> |
# | **Total** | 51<!-- mixed.tp + mixed.fp --> | 49<!-- mixed.fn + mixed.tn --> | 100<!-- mixed.total --> |
#
# The second had a set in which most answers were good.
#
# | Mostly good set | Judge passes | Judge fails | Total |
# |:--|--:|--:|--:|
# | **Person passes** | 82<!-- mostly_good.tp --> | 8<!-- mostly_good.fn --> | 90<!-- mostly_good.tp + mostly_good.fn --> |
# | **Person fails** | 7<!-- mostly_good.fp --> | 3<!-- mostly_good.tn --> | 10<!-- mostly_good.fp + mostly_good.tn --> |
# | **Total** | 89<!-- mostly_good.tp + mostly_good.fp --> | 11<!-- mostly_good.fn + mostly_good.tn --> | 100<!-- mostly_good.total --> |
#
# They agree with the person equally often: on `43 + 42 = 85` answers, and on `82 + 3 = 85`. Yet the first judge fails 42 of the 50 answers that the person failed, and the second only 3 of the 10.
#
# Agreement needs a baseline. Suppose that the second judge read nothing, and dealt out its 89 passes and 11 fails at random. On average it would pass `90 × 0.89 = 80.1` of the answers that the person passed, and fail `10 × 0.11 = 1.1` of those that the person failed. That is `80.1 + 1.1 = 81.2` agreements in 100, for no work at all.
#
# So 81.2%<!-- 81.2 / 100 --> is what chance alone gives on that set. The **chance agreement**<!-- term --> of two markers is how often they would agree, on average, if one marker's labels were shuffled among the cases.
#
# There is a quicker way to the same figure. The person passes 0.9<!-- 90 / 100 --> of the answers and the judge 0.89<!-- 89 / 100 -->, so by chance both pass `0.9 × 0.89 = 0.801` of them. In the same way, both fail `0.1 × 0.11 = 0.011`. Together that is `0.801 + 0.011 = 81.2%`. For each label, multiply the shares of cases that the two markers gave it, and add up the results.<!-- more -->
#
# For the mixed set, the chance agreement is only `0.5 × 0.51 + 0.5 × 0.49 = 50%`. So the first judge is far ahead of chance, and the second is barely ahead.
#
# ## Cohen's kappa
#
# On the mixed set, chance gives 50 agreements, which leaves room for 50 more. The judge gains 35<!-- 85 - 50 --> of those: `(85 − 50) / (100 − 50) = 0.70`. On the mostly good set, the judge gains only `(85 − 81.2) / (100 − 81.2) = 0.20` of what there was to gain.
#
# **Cohen's kappa**<!-- term: Cohen's kappa; kappa --> says how far two markers' agreement has come along the way from chance agreement to perfect agreement.
#
# $$\text{kappa} = \frac{\text{agreement} - \text{chance agreement}}{1 - \text{chance agreement}}$$<!-- more -->
#
# Kappa is 1 when they always agree, 0 when they agree as often as chance would, and below 0 when they agree less often.<!-- more --> A judge that passes everything gets 0, however high its agreement. If the person passes everything too, there is no room above chance, and kappa is undefined (0/0).<!-- holds: metrics.cohen_kappa_score([1] * 9 + [0], [1] * 10) == 0 and np.isnan(metrics.cohen_kappa_score([1] * 10, [1] * 10)) -->

# %% [markdown] tags=["prompt"]
# ### Exercise: kappa by hand
#
# A person and a judge each mark the same answers as pass or fail. Both pass 130 of them, only the person passes 10, only the judge passes 30, and both fail 30. What is Cohen's kappa, from −1 to 1?

# %% tags=["exercise"]
answer = ...

check("kappa-by-hand", answer)

# %% [markdown]
# ## When the answers change
#
# Our two tables came from two different judges. Now keep one judge, and change the answers that it is given.

# %%
ask("kappa-on-new-answers")

# %% [markdown]
# That judge now passes `0.9 × 0.85 + 0.1 × 0.15 = 78%` of the answers. The chance agreement is `0.9 × 0.78 + 0.1 × 0.22 = 0.724`, and kappa is `(0.85 − 0.724) / (1 − 0.724) = 0.46`. Kappa has fallen from 0.70<!-- (0.85 - 0.5) / (1 - 0.5) -->, though the judge is no worse.
#
# We will call a pass positive, and lay out the counts as a confusion matrix with the person's labels as its rows. So the prevalence is the share of answers that the person passes.
#
# The explorer holds the agreement still while you move the prevalence. Its judge always passes as many of the 200<!-- given --> answers as the person does, though not the same ones. To keep both of those things true, it has to use a different judge at each prevalence: watch the share of the person's fails that the judge catches.

# %%
explorers.kappa_and_prevalence()


# %% [markdown]
# The more lopsided the answers are, the more agreement chance gives for nothing. So the same agreement earns a lower kappa, and a figure that sounds high may show no skill at all.
#
# You might expect any one judge to have its highest kappa on an even mix of answers, but it need not. A judge that passes 90%<!-- given --> of good answers and fails 70%<!-- given --> of bad ones has its highest kappa when 63%<!-- max(range(1, 100), key=lambda p: metrics.cohen_kappa_score(*examples.as_labels(metrics.Counts(tp=9 * p, fn=p, fp=3 * (100 - p), tn=7 * (100 - p))))) / 100 --> of the answers are good. But any judge that makes both kinds of mistake has a kappa near 0 if the answers are almost all good, or almost all bad.
#
# So kappa, like precision, describes a judge and a set of cases together. Be wary of any fixed scale that calls one kappa "good" and another "poor". Compare judges on the same cases, and report the four counts as well.
#
# It also helps to have a second person mark those cases. If two careful people often disagree, the instructions may be unclear, and some of the judge's "mistakes" may be the person's. And a high kappa shows only that two markers are alike: they may be wrong together.
#
# ## Kappa in code
#
# The same recipe works for any number of labels.

# %% [markdown] tags=["prompt"]
# ### Exercise: write kappa
#
# `first` and `second` are lists of the labels that two markers gave to the same cases. Labels may be numbers or text, and `first` has at least two different ones. Fill in the blanks to return Cohen's kappa, from −1 to 1.
#
# The chance agreement has a part for each label: the share of cases that the first marker gave it, times the share that the second did. `first.count(label)` says how many times a label is in `first`.

# %% tags=["exercise"]
def kappa(first, second):
    size = len(first)
    agreement = ...
    chance = 0
    for label in set(first):  # each label once
        chance += ...
    return ...


check("write-kappa", kappa)

# %% [markdown]
# Our library and scikit-learn both call it `cohen_kappa_score`. Here they are on the two sets that we began with.

# %%
mixed = metrics.Counts(tp=43, fn=7, fp=8, tn=42)
mostly_good = metrics.Counts(tp=82, fn=8, fp=7, tn=3)

for name, counts in [("mixed", mixed), ("mostly good", mostly_good)]:
    person, judge = examples.as_labels(counts)
    ours = metrics.cohen_kappa_score(person, judge)
    theirs = sklearn.metrics.cohen_kappa_score(person, judge)
    print(f"{name:12} ours {ours:.2f}, scikit-learn's {theirs:.2f}")

# %% [markdown]
# Kappa is an estimate like any other metric, and lesson 13's bootstrap shows that 100 answers leave plenty of doubt. We try it only on the mixed set, since the other has too few fails for the bootstrap to be trusted.

# %%
uncertainty.bootstrap(metrics.cohen_kappa_score, *examples.as_labels(mixed))

# %% [markdown]
# ## Grades from 1 to 5
#
# Judges are often asked for a grade from 1 to 5<!-- given -->, in place of a pass or a fail.

# %%
ask("near-and-far-grades")

# %%
grades = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]  # the person's
nearby = [1, 2, 1, 2, 3, 3, 4, 5, 4, 5]  # four grades are 1 out
wildly = [1, 5, 2, 4, 3, 3, 2, 4, 1, 5]  # two are 2 out, and two are 4 out

# %% [markdown]
# Plain kappa cannot tell these two judges apart, because it does not ask how large a miss is. To mend that, we first work out kappa from the disagreements.
#
# Each judge disagrees with the person on 40%<!-- np.mean(np.array(grades) != nearby) --> of the answers. With five equally common grades, a shuffled grade would match one time in five, so chance would disagree on 80%<!-- np.mean(np.subtract.outer(grades, nearby) != 0) -->. Each judge therefore has half as much disagreement as chance, and kappa is 1 minus that share: `1 − 0.4 / 0.8 = 0.5`<!-- metrics.cohen_kappa_score(grades, wildly) -->. Our first formula, from the agreements, gives the same: `(0.6 − 0.2) / (1 − 0.2) = 0.5`.
#
# Now let each disagreement cost the distance between the two grades. The nearby judge's average cost is `(1 + 1 + 1 + 1) / 10 = 0.4`, and the wild one's is `(2 + 2 + 4 + 4) / 10 = 1.2`. For chance, pair each of the person's grades with each of the judge's, and the average distance is 1.6<!-- np.abs(np.subtract.outer(grades, nearby)).mean() -->. So the judges get `1 − 0.4 / 1.6 = 0.75` and `1 − 1.2 / 1.6 = 0.25`.
#
# **Weighted kappa**<!-- term: weighted kappa --> is a kappa for grades, in which a disagreement costs more the further apart the two grades are. It is 1 minus the markers' average cost divided by the average cost under chance.<!-- more --> With *linear* weights the cost is the distance, and with *quadratic* weights it is the distance squared.<!-- more -->

# %%
scale = [1, 2, 3, 4, 5]
for weights in [None, "linear", "quadratic"]:
    near = metrics.cohen_kappa_score(grades, nearby, labels=scale, weights=weights)
    wild = metrics.cohen_kappa_score(grades, wildly, labels=scale, weights=weights)
    print(f"{weights or 'no':>9} weights: nearby judge {near:.2f}, wild judge {wild:.2f}")

# %% [markdown]
# The same grades give the nearby judge anything from 0.50<!-- metrics.cohen_kappa_score(grades, nearby) --> to 0.90<!-- near -->. So choose the weights before you look, and say which you used.
#
# Always list the whole scale in `labels`, in order. Without it, scikit-learn sorts the grades that it sees and takes them to be one step apart. If nobody gave a 3, then 2 and 4 become neighbours, and "bad", "good" and "middling" go in alphabetical order. Our library refuses to guess in those cases.
#
# ## When the judge gives no verdict
#
# An **abstention**<!-- term --> is a case on which a judge gives no usable verdict. A person may write "not sure". A language model may refuse, run out of time, or reply with something that your code cannot read.

# %%
ask("judge-gives-no-verdict")

# %% [markdown]
# It is tempting to drop the abstentions. That can flatter the chatbot, since its worst answers may be the ones that go. It can flatter the judge too, since they may be the hardest to mark. This judge is right on six easy answers, and abstains on four hard ones. Leaving "unsure" out of `labels` drops those four without a word, in our library and in scikit-learn.

# %%
person = ["pass"] * 3 + ["fail"] * 3 + ["pass", "pass", "fail", "fail"]
judge = ["pass"] * 3 + ["fail"] * 3 + ["unsure"] * 4

dropped = metrics.cohen_kappa_score(person, judge, labels=["pass", "fail"])
counted = metrics.cohen_kappa_score(person, judge)
print(f"no verdict on {judge.count('unsure')} of {len(judge)} answers")
print(f"kappa is {dropped:.2f} without them, and {counted:.2f} with them as disagreements")

# %% [markdown]
# Either figure is honest if you say which it is. **Always report how many abstentions there were, and what you did with them.**
#
# *This is a good place for a break.*
#
# ## A judge is a screening test
#
# Kappa says how well a judge agrees. It does not say how wrong the help desk's 66%<!-- given --> might be. For that, we will take the person's labels as the truth from here on, and call an answer *good* if the person would pass it.
#
# The judge is then a screening test for good answers, like the one for cancer in lesson 05. Its sensitivity is the share of good answers that it passes, and its specificity is the share of bad answers that it fails.
#
# The **true pass rate**<!-- term --> of a system, such as a chatbot, is the share of its answers that are good. A system's **observed pass rate**<!-- term --> is the share of its answers that a judge passes.

# %%
ask("judge-a-million-answers")

# %% [markdown]
# That judge has a sensitivity of 90%<!-- given --> and a specificity of 70%<!-- given -->. Follow 1,000<!-- given --> answers through it.
#
# | | Answers | The judge passes |
# |:--|--:|--:|
# | Good | 600<!-- given --> | `600 × 0.9 = 540` |
# | Bad | 400<!-- given --> | `400 × 0.3 = 120` |
# | All | 1,000 | `540 + 120 = 660` |
#
# It fails `600 − 540 = 60` good answers and lets 120 bad ones through. The two kinds of mistake do not cancel, so a true pass rate of 60%<!-- 600 / 1000 --> is reported as 66%<!-- 660 / 1000 -->. Here is the same judge, simulated on more and more answers.

# %%
rng = np.random.RandomState(0)

for size in [100, 1_000, 10_000, 100_000]:
    good = rng.uniform(size=size) < 0.6
    passed = rng.uniform(size=size) < np.where(good, 0.9, 0.3)  # 0.9 if good, 0.3 if bad
    print(f"{size:7,} answers:", uncertainty.wilson(passed.sum(), size))

# %% [markdown]
# The interval closes in on 66%<!-- passed.mean() -->, and shuts the truth out.<!-- holds: 0.6 not in uncertainty.wilson(passed.sum(), size) --> This is a bias, like that of the scale in lesson 02, and more readings do not cure it. The cure is the same as for the scale: measure the bias on something that you know.
#
# ## Correcting the pass rate
#
# If every answer were bad, this judge would still pass 30%<!-- 1 - 0.7 -->. If every answer were good, it would pass only 90%<!-- given -->. So whatever the true pass rate, the observed one lies between those two. The judge squeezes every rate into that range, which flatters a poor system and is hard on an excellent one.
#
# To undo the squeeze, ask how far along the range the observed rate lies: `(66 − 30) / (90 − 30) = 60%`. That is the true pass rate. The bottom of the range is 1 minus the specificity and the top is the sensitivity, which gives us a formula.
#
# The **corrected pass rate**<!-- term: corrected pass rate; Rogan–Gladen correction --> estimates the true pass rate from the observed one, by allowing for the judge's sensitivity and specificity.
#
# $$\text{corrected} = \frac{\text{observed} + \text{specificity} - 1}{\text{sensitivity} + \text{specificity} - 1}$$<!-- more -->
#
# In medicine it is known as the Rogan–Gladen correction, and estimates the prevalence of a disease from the results of a screening test.<!-- more -->
#
# The denominator is the width of the range. For a judge that passes good and bad answers equally often it is 0, and no formula can get the truth out of its verdicts. Near 0, a small error in any of the three figures becomes a large one in the result.

# %% [markdown] tags=["prompt"]
# ### Exercise: correct a pass rate
#
# A judge passes 73% of a chatbot's answers. On answers like these, it passes 95% of the good ones (its sensitivity) and fails 60% of the bad ones (its specificity). Estimate the share of the answers that are good, from 0 to 1.

# %% tags=["exercise"]
answer = ...

check("correct-a-pass-rate", answer)


# %% [markdown]
# Nobody hands you the sensitivity and specificity. You measure them on a sample of answers that both the person and the judge have marked. The simplest way is to pick that sample at random. You can instead pick by the judge's verdicts, such as 100 that it passed and 100 that it failed. But then each sampled answer must be counted once for every answer that it stands for, or both rates will be distorted. Our samples are all random.
#
# If you reworded the judge's instructions until it did well on some answers, those were its training set: measure it on others.

# %% [markdown] tags=["prompt"]
# ### Exercise: correct from a labelled sample
#
# A judge passes the share `observed` of a large set of answers. For a small sample of answers, the list `person` has the true labels and the list `judge` has the judge's verdicts, with 1 for a pass and 0 for a fail.
#
# Measure the judge's sensitivity and specificity on the sample, and return the corrected pass rate of the large set, as a share. The sample has both good and bad answers, the sensitivity and specificity add up to more than 1, and the result will be from 0 to 1.

# %% tags=["exercise"]
def corrected_rate(observed, person, judge):
    return ...


check("write-corrected-rate", corrected_rate)

# %% [markdown]
# ## How sure is the corrected rate?
#
# Let us simulate the help desk's whole job, with a true pass rate of 60%<!-- given -->. The judge marks 10,000 answers. Another 200 are picked at random, and marked by both the judge and the person.

# %%
rng = np.random.RandomState(1)


def simulate(size):
    good = rng.uniform(size=size) < 0.6
    return good, rng.uniform(size=size) < np.where(good, 0.9, 0.3)


def correct(observed, counts):
    return (observed + counts.specificity - 1) / (counts.recall + counts.specificity - 1)


_, verdicts = simulate(10_000)  # nobody sees the true labels of these
y_person, y_judge = simulate(200)
measured = metrics.count_outcomes(y_person, y_judge)
estimate = correct(verdicts.mean(), measured)

print(f"sensitivity {measured.recall:.3f}, specificity {measured.specificity:.3f}")
print(f"observed {verdicts.mean():.3f}, corrected {estimate:.3f}")

# %% [markdown]
# The correction took the rate down too far, to 54%<!-- estimate -->. This sample happened to put the sensitivity too high and the specificity too low, so the judge seemed to pass more answers of each kind than it really does.<!-- holds: measured.recall > 0.9 and measured.specificity < 0.7 --> We have removed a bias, and let in the luck of a small sample.
#
# The observed rate, the sensitivity and the specificity are all estimates, and an interval for the corrected rate must carry the doubt in each. So we bootstrap the whole calculation: resample the verdicts, resample the labelled answers, and correct again.

# %%
resampled = []
for _ in range(1000):
    observed = rng.choice(verdicts, size=len(verdicts)).mean()
    rows = rng.randint(len(y_person), size=len(y_person))
    resampled.append(correct(observed, metrics.count_outcomes(y_person[rows], y_judge[rows])))

low, high = np.percentile(resampled, [2.5, 97.5])
print("observed: ", uncertainty.wilson(verdicts.sum(), len(verdicts)))
print(f"corrected: {estimate:.3f} (95% bootstrap interval {low:.3f} to {high:.3f})")

# %% [markdown]
# The observed rate has a narrow interval round the wrong value. The corrected rate has a wide one, from 44%<!-- low --> to 62%<!-- high -->, which holds the truth.<!-- holds: low < 0.6 < high and 0.6 not in uncertainty.wilson(verdicts.sum(), len(verdicts)) --> Never report a corrected rate without its interval.
#
# As in lesson 13, the bootstrap needs several cases in each of the four counts. A corrected rate can also come out below 0 or above 1. Near the ends of the scale luck can do that, and you report 0 or 1 with an interval. If the whole interval is outside, suspect that the measured sensitivity and specificity do not fit these answers.

# %%
ask("narrow-a-corrected-rate")

# %% [markdown]
# ### Was the judge worth having?
#
# We have skipped a baseline. The person's 200 labels are a random sample of the answers, so they estimate the pass rate with no judge at all.

# %%
alone = uncertainty.wilson(y_person.sum(), len(y_person))
alone

# %% [markdown]
# That interval holds the truth too.<!-- holds: alone.low < 0.6 < alone.high --> It is 13<!-- 100 * (alone.high - alone.low) --> points wide, and the corrected one is 18<!-- 100 * (high - low) -->. With a judge as rough as ours, the person alone does better.<!-- holds: alone.high - alone.low < high - low --> The correction uses the labels only to measure the judge, and ignores what they say about the pass rate itself.
#
# So if you have a random sample of the very answers that you care about, look at its own pass rate first. That is the figure to give the help desk, with its interval. (A method called *prediction-powered inference* uses the judge's verdicts to narrow that interval.)
#
# The correction is useful when you have no labels for the answers that you care about. Suppose that next month the judge marks a new batch, and the person marks none. The share of good answers may have changed, so this month's 200 labels no longer tell you the pass rate. They may still tell you how the judge treats good and bad answers, and that is all that the correction needs.
#
# ## Two systems, one judge
#
# The correction assumes that the judge has the same sensitivity and specificity on the new answers as on those where you measured it. That may not be so. Language models used as judges have been found to favour longer answers, and people too can be swayed by a confident tone.
#
# System A is our chatbot, with a true pass rate of 60%<!-- given -->, and on its answers the judge has a specificity of 70%<!-- given -->. System B is worse, but writes long and confident answers, so more of its bad ones get through. The sensitivity is 90%<!-- given --> for both.
#
# The explorer shows the rates that you would get on average, and corrects both systems with A's figures. It takes those figures as exact, so the intervals, drawn as bars, show only the luck of which answers were judged.

# %%
explorers.judged_systems()

# %% [markdown]
# At first, B is 10 points worse and appears to be `75 − 66 = 9` points better.<!-- holds: explorers.judged_systems().numbers["Observed"] == "A 66%, B 75%: B leads" --> That is bias, and not luck. The correction is no help: it lowers A's rate and happens to leave B's where it was, which widens B's false lead to `75 − 60 = 15` points.<!-- holds: explorers.judged_systems().numbers["Corrected"] == "A 60%, B 75%: B leads" -->
#
# A judge need not be perfect to rank two systems. If it beats chance and errs alike on both, it shrinks the gap between them but keeps the order, given enough answers. To learn whether it does err alike, you need a person's labels on a sample from **each** system.
#
# ## Check the claim

# %%
ask("tuned-to-the-judge-claim")

# %% [markdown]
# ## Discuss
#
# Think of a set of labels that you have treated as the truth. Who or what decided them, and how often would a second marker agree? If you could pay for 200 careful labels, which cases would you spend them on?
#
# ## Summary
#
# - High agreement can come by chance. Report kappa with the counts behind it, weight it for grades, and say how many abstentions there were.
# - A judge's mistakes can bias a pass rate, and more verdicts do not remove the bias. If a person has labelled a random sample of the same answers, start from that sample's own pass rate.
# - For answers with no labels, correct the judge's rate by its sensitivity and specificity, and carry their doubt into the interval. That holds only where the judge errs as it did when you measured it, so check it again for each new system.

# %% tags=["ending"]
progress("19")

# %% [markdown] tags=["ending"]
# Next: [20 A whole evaluation](20_a_whole_evaluation.ipynb)
