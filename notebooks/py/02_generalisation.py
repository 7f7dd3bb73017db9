# ---
# jupyter:
#   lesson:
#     question: Will it work on cases that it has never seen?
#     subject: Validation sets, overfitting, noise
#     minutes: 45
#     needs: ["01"]
#     terms: [validation, overfit, decision tree, noise, hold_out]
# ---

# %% [markdown]
# # 02 Generalisation
#
# A friend has built a model that calls coin tosses. She wrote down a few facts about each of 500<!-- len(tosses) --> tosses, such as the time and the warmth of the room, and trained the model on them. Then she ran it on those 500 tosses, and it called every one correctly. She is not lying. Would you bet on its next call?
#
# By the end you will be able to measure how a model does on cases that it has never seen, and name three things that hold it back.
#
# *About 45 minutes (an estimate).*

# %%
import numpy as np
from sklearn.tree import DecisionTreeClassifier

from lessons_lib import explorers, splits
from lessons_lib.deliveries import delivery
from lessons_lib.metrics import accuracy_score
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("the-next-tosses")

# %% [markdown]
# ## Build her model
#
# Her model is a decision tree. A **decision tree**<!-- term --> asks a yes-or-no question about one feature, such as "is it above 0.4<!-- given -->?", then another that depends on the answer, and so on until it names a class. Training chooses the questions.<!-- more --> Left to itself, a tree goes on adding questions until it can get no more of its cases right.
#
# We simulate the tosses, and use random numbers as the facts. A **seed**<!-- term: seed; `random_state` --> is a number that makes the random numbers come out the same on every run. Ours is 0. `random_state` is scikit-learn's name for a seed.<!-- more -->

# %%
rng = np.random.RandomState(0)
facts, tosses = rng.rand(500, 3), rng.randint(2, size=500)  # heads is 1 and tails is 0

caller = DecisionTreeClassifier(random_state=0).fit(facts, tosses)
on_old_tosses = accuracy_score(tosses, caller.predict(facts))
print(f"on the tosses that it trained on: {on_old_tosses:.0%}")

# %% [markdown]
# Now toss the coin some more.

# %%
new_facts, new_tosses = rng.rand(5000, 3), rng.randint(2, size=5000)

on_new_tosses = accuracy_score(new_tosses, caller.predict(new_facts))
print(f"on new tosses: {on_new_tosses:.0%}")

# %% [markdown]
# From 100%<!-- on_old_tosses --> to about a half,<!-- holds: abs(on_new_tosses - 0.5) < 0.02 --> which is what guessing gets. The facts were random, so there was nothing to learn. The tree asked enough questions to pick out each old toss, and remembered how it fell.
#
# Learning the accidents of the training cases, which do not carry over to new ones, is called **overfitting**<!-- term -->. Doing well on new cases is called **generalisation**<!-- term -->, and it is the whole aim. Nobody needs a model for the old cases, since we already know their labels.
#
# ## Keep some cases back
#
# You cannot always toss again. So before you train, divide the cases that you have. The **training set**<!-- term --> is the cases that the model learns from. The **validation set**<!-- term: validation set; held out --> is the cases that a model is judged on, which are **held out** of training to stand in for the future. No case may be in both.
#
# `splits.hold_out` picks rows at random for the validation set, and leaves the rest for training.<!-- term: `hold_out` --> Here it holds out 30%<!-- given --> of ten rows, which are numbered from 0.

# %%
splits.hold_out(10, 0.3)


# %% [markdown] tags=["prompt"]
# ### Exercise: write the training rows
#
# A table has `rows` rows, numbered from 0. `validation` lists the numbers of the rows that are held out, in any order. Fill in the blanks to return the training rows: a list of all the other row numbers, in increasing order. So `training_rows(5, [3, 1])` is `[0, 2, 4]`.

# %% tags=["exercise"]
def training_rows(rows, validation):
    training = []
    for row in ...:
        if ...:
            training.append(row)
    return training


check("write-training-rows", training_rows)

# %% [markdown]
# Now try a task where there is something to learn: ten crates of lesson 01's simulated fruit, with colour and weight as the features. With numpy arrays, `X[training]` picks out the rows whose numbers are in `training`.

# %%
X, y = delivery(crates=10, seed=1)
training, validation = splits.hold_out(len(y), 0.3)

tree = DecisionTreeClassifier(random_state=0).fit(X[training], y[training])
right = tree.predict(X) == y  # True or False, for each fruit

print("training:  ", right[training].sum(), "right out of", len(training))
print("validation:", right[validation].sum(), "right out of", len(validation))

# %% [markdown]
# The **training accuracy** is `697 / 700 = 99.6%`<!-- right[training].mean() -->. The **validation accuracy** is `264 / 300 = 88%`<!-- right[validation].mean() -->, and that is our estimate for the next delivery. It beats the majority baseline of 80%<!-- 1 - y.mean() -->, so the tree has learnt something real, along with some accidents.
#
# scikit-learn's `train_test_split` makes the same kind of split. It calls the held-out part "test", a word that we save for lesson 03.

# %% [markdown] tags=["prompt"]
# ### Exercise: accuracy on unseen fruit
#
# A colleague checks a model on 200 fruit, and it is right for 171. Then you find that 120 of those fruit were in its training set, and that it was right for 117 of them. What is its accuracy on the fruit that it had not seen, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("unseen-accuracy-by-hand", answer)

# %% [markdown]
# ## How many questions?
#
# A **parameter**<!-- term: parameter; hyperparameter --> is a setting of a model. One that you choose before training is also called a hyperparameter.<!-- more --> A decision tree's **depth**<!-- term -->, `max_depth`, is the most questions that it may ask about one case. A deeper tree is more **flexible**: it can draw a more intricate rule.<!-- more -->

# %%
ask("deeper-and-deeper")

# %% [markdown]
# The explorer trains on 200<!-- given --> fruit and validates on 2,000<!-- given --> others. The marks are the training fruit, and the tree says Orange in the shaded areas. The dotted line is the tree's first question. Real labels are often typed by tired people, so a share of the labels in both sets has been swapped at random.

# %%
explorers.tree_depth()


# %% [markdown]
# A tree that may ask too few questions cannot draw the real rule, so it does poorly on training fruit and new fruit alike. A model too simple for the pattern is **underfitting**<!-- term -->.
#
# A tree that may ask too many overfits. It builds a strip round each stray label, and then tends to be wrong about the new fruit that land in that strip. So the first thing that harms generalisation is a **poor choice of parameters**, in either direction.

# %% [markdown] tags=["prompt"]
# ### Exercise: choose the depth
#
# Decision trees of several depths were trained to sort fruit. `depths` lists those depths, in increasing order. `training` lists the training accuracy at each depth, and `validation` lists the validation accuracy. Return the depth that you expect to do best on new fruit. If several tie, return the smallest.
#
# Two tools will help: `max(values)` is the largest value in a list, and `values.index(value)` is the first position at which a value occurs.

# %% tags=["exercise"]
def best_depth(depths, training, validation):
    return ...


check("write-best-depth", best_depth)

# %% [markdown]
# ## Noise
#
# The second thing is noise. **Noise**<!-- term: noise --> is variation in the data that the features cannot account for, such as labels swapped at random or a wobbly weighing scale.
#
# Take 100<!-- given --> new fruit, of which 20<!-- given --> have the wrong label, and a perfect model that knows what every fruit really is. It disagrees with those 20 labels, so its accuracy is measured as `80 / 100 = 80%`. To do better it would have to foresee the random swaps. Noise sets a **ceiling**<!-- term --> on the accuracy that any model can expect on new cases. Training accuracy can be higher than the ceiling, because a model can memorise the wrong labels along with the right ones. Real labels are seldom wrong purely at random, and [lesson 19](19_judging_the_judge.ipynb) shows what to do about that.
#
# We can work out this ceiling only because we made the swaps ourselves. In the explorer, even the best validation accuracy stayed below it. One reason is that some apples look just like oranges, and that is noise too. With real data you seldom know where the ceiling is, but it is there all the same.

# %% [markdown] tags=["prompt"]
# ### Exercise: judged by wrong labels
#
# Of 500 validation fruit, a model is truly right about 450. But each label, Orange or Not Orange, has been swapped with a chance of 0.2, whatever the model said. On average, what accuracy will be measured against these labels, as a share from 0 to 1? Count the fruit that it is truly right about and the rest separately.

# %% tags=["exercise"]
answer = ...

check("noisy-labels-by-hand", answer)

# %% [markdown]
# When you know how the noise is made, you can sometimes filter it out. Suppose that a scale adds a fresh **random error** to every reading, as likely up as down. A second scale wobbles just as much, and also has a bias. A **bias**<!-- term --> is an error that is the same every time.

# %%
ask("weigh-it-again")

# %% [markdown]
# Here are both scales, simulated. You need not follow every line; watch the errors as more readings are averaged.

# %%
rng = np.random.RandomState(0)
for readings in (1, 10, 100, 1000):
    wobble = rng.normal(0, 10, size=(2000, readings))  # a row for each fruit
    fair, biased = wobble.mean(axis=1), (wobble + 5).mean(axis=1)
    print(
        f"{readings:4} averaged, typical error:",
        f"fair scale {abs(fair).mean():.1f} g, biased scale {abs(biased).mean():.1f} g",
    )

# %% [markdown]
# The fair scale's error shrinks towards 0, and the biased scale's settles at 5<!-- abs(biased).mean() --> g. So averaging shrinks random error, and does nothing for bias.<!-- holds: abs(fair).mean() < 0.5 and round(abs(biased).mean()) == 5 --> To remove a bias you must find out its size, say by weighing something whose weight is known.
#
# When you do not know how the data was made, you have to assume. Limiting a tree's depth assumes that the real rule is simple and the fine detail is noise. The validation set tells you whether that assumption led to better predictions.
#
# ## A new delivery
#
# Here is a shallow tree, trained and validated on our ten crates. Then comes a delivery of oranges picked early, which are greener.

# %%
X, y = delivery(crates=10, seed=1)  # the same crates and split as before
training, validation = splits.hold_out(len(y), 0.3)

shallow = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X[training], y[training])
promised = accuracy_score(y[validation], shallow.predict(X[validation]))

X_early, y_early = delivery(crates=10, seed=2)
X_early[y_early == 1, 0] -= 25  # lower the colour, column 0, of every orange
delivered = accuracy_score(y_early, shallow.predict(X_early))

print(f"validation: {promised:.1%}   early delivery: {delivered:.1%}")

# %% [markdown]
# Validation promised about nine in ten.<!-- holds: abs(promised - 0.9) < 0.02 --> The shed got 77.5%<!-- delivered -->, which is below the majority baseline.<!-- holds: delivered < 1 - y_early.mean() -->

# %%
ask("early-oranges")

# %% [markdown]
# The third thing that harms generalisation is where the data came from. **Unrepresentative data**<!-- term: unrepresentative data --> means training cases that differ from those that the model will meet. A validation set that is cut from the same cases differs in the same way, so it gives no warning.<!-- more -->
#
# ## How much to hold out?
#
# Every fruit that you hold out is one fewer to learn from. In this explorer, 40<!-- given --> sheds each have 200 fruit of their own. Each holds some out, trains a tree of unlimited depth on the rest, and estimates its accuracy. Because this is a simulation, we can also try each tree on 2,000 later fruit, and see how far out the estimate was. A **point**<!-- term: point; percentage point --> is one percentage point, such as the step from 80%<!-- given --> to 81%<!-- given -->.

# %%
explorers.validation_size()

# %% [markdown]
# The choice is a trade. A larger validation set gives a steadier estimate, because one lucky fruit counts for less.
#
# But it leaves a smaller training set. A tree with few fruit to learn from tends to generalise worse: too little training data invites overfitting.
#
# Holding out 20%<!-- given --> to 30%<!-- given --> is a common compromise, but it is only a custom. It is the number of validation cases that steadies the estimate, so with a million cases a far smaller share will do.
#
# ## Check the claim

# %%
ask("loan-trees-claim")

# %% [markdown]
# ## Discuss
#
# A hospital has several X-rays of each patient. It splits the pictures at random, so no picture is in both sets. Could the validation accuracy still be too hopeful for new patients? How would you split them?
#
# ## Summary
#
# - Training accuracy can come from memory alone. Judge a model on a validation set that shares no case with its training set.
# - Poor parameters, noise and unrepresentative data all harm generalisation. Validation cannot warn you about cases unlike those that you have.
# - Holding out more cases steadies the estimate, and leaves fewer to learn from.

# %% tags=["ending"]
progress("02")

# %% [markdown] tags=["ending"]
# Next: [03 Cross-validation](03_cross_validation.ipynb)
