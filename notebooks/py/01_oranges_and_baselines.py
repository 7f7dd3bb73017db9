# ---
# jupyter:
#   lesson:
#     question: How well can you do by guessing?
#     subject: Classifiers, accuracy, guessing
#     minutes: 45
#     needs: ["00"]
#     terms: [baseline, classifier, accuracy]
# ---

# %% [markdown]
# # 01 Oranges and baselines
#
# A packing shed has a machine that picks the oranges out of mixed fruit. Its maker says that it gives the right answer for 70%<!-- rule_accuracy --> of the fruit. Is it worth buying?
#
# By the end you will be able to say what a classifier is, measure how often it is right, and work out the figure that it has to beat.
#
# *About 45 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict
#
# Commit to an answer before you read on.

# %%
ask("seventy-percent")

# %% [markdown]
# ## A crate of fruit
#
# Here is a crate of 100<!-- len(fruit) --> fruit: 20<!-- fruit.is_orange.sum() --> oranges, and 80<!-- (fruit.is_orange == 0).sum() --> apples, pears and apricots. The fruit is simulated. A program made up the measurements, so that everyone who takes this course gets the same crate.

# %%
fruit = datasets.fruit()
fruit

# %% [markdown]
# A **case**<!-- term --> is one thing that we want an answer about, such as one fruit, and it gets one row of the table. The **features**<!-- term: feature --> of a case are the things that were measured about it. Here they are weight in grams, colour from 0 (green) to 100<!-- given --> (deep orange), and shape, which is width divided by height. The id only names the row, so it is no feature.
#
# The last column holds the labels. A case's **label**<!-- term --> is the right answer for that case. The possible labels, such as the kinds of fruit, are called **classes**<!-- term: class -->.
#
# A **classifier** is a function that takes the features of a case and returns a class. With $n$ features and $m$ classes, it is written
#
# $$f : X \to y$$
#
# where $X$ holds the $n$ features and $y$ is one of the $m$ classes. The answer that a model returns for a case is its **prediction**<!-- term -->. A classifier is one kind of **model**<!-- term -->, the general word for anything that makes predictions.
#
# Our crate has several kinds of fruit, but the shed asks only one thing: orange or not? A task with just two classes is called **binary classification**<!-- term -->. The class that we are looking for is called **positive**<!-- term --> and written 1. Everything that is not in the class we are looking for is **negative**<!-- term -->, and written 0.

# %%
ask("what-is-positive")

# %% [markdown]
# ## Look before you build
#
# A feature is useful if it goes with the label. The quickest way to find out is to draw the data.

# %%
plots.fruit_scatter(fruit, "colour", "shape")

# %% [markdown]
# The oranges gather on the right, so colour helps. Shape sets the tall, narrow pears apart at the bottom, but the other fruit are about as round as oranges.<!-- notebook --> Change `"shape"` to `"weight"` and run the cell again: can you find the apricots, which have the colour of an orange but are much lighter?<!-- web: Weight would pick out the apricots, which have the colour of an orange but are much lighter. -->
#
# These features came ready in a table. Often they must be **extracted** from something raw, such as a picture. Here are some simulated pictures of apples and pears.

# %%
pictures, kinds = datasets.fruit_pictures()
plots.gallery(pictures, kinds)

# %% [markdown]
# To a computer, each picture is a grid of pixels, and each pixel is three numbers: how much red, green and blue it has. The next cell boils each picture down to two features. You need not follow every line; look at what comes out.

# %%
for picture, kind in zip(pictures, kinds):
    is_fruit = picture.min(axis=2) < 1  # the pixels that are not white background
    red, green, blue = picture[is_fruit].mean(axis=0)
    width, height = is_fruit.any(axis=0).sum(), is_fruit.any(axis=1).sum()
    print(f"{kind:5}   redness {red - green:5.2f}   shape {width / height:.2f}")

# %%
ask("useful-feature")


# %% [markdown]
# ## Count the right answers
#
# Back to the crate. This is all that the shed's machine does:

# %%
def machine(colour):
    return 1 if colour >= 50 else 0


y_true = fruit.is_orange.tolist()
y_pred = [machine(colour) for colour in fruit.colour]

print("label:     ", y_true[:10])
print("prediction:", y_pred[:10])

# %% [markdown]
# The names `y_true` for the labels and `y_pred` for the predictions are a habit that you will meet everywhere.
#
# Compare the two rows, place by place. Of these first 10<!-- given --> fruit, the prediction matches the label for 6<!-- sum(t == p for t, p in zip(y_true[:10], y_pred)) -->. The share of a model's answers that are right is called its **accuracy**<!-- term -->. So on these fruit the accuracy is `6 / 10 = 60%`.

# %% [markdown] tags=["prompt"]
# ### Exercise: accuracy by hand
#
# A machine that says Orange or Not Orange is tried on 15 oranges and 45 other fruit. It is right for 12 of the oranges and 27 of the others. What is its accuracy, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("accuracy-by-hand", answer)


# %% [markdown]
# Now let Python count.

# %% [markdown] tags=["prompt"]
# ### Exercise: write accuracy
#
# Fill in the two blanks, so that the function returns the accuracy as a share from 0 to 1. `y_true` lists the labels, which may be numbers or words, and `y_pred` lists the predictions for the same cases. The lists have the same length and are never empty. `zip` walks through them side by side.

# %% tags=["exercise"]
def accuracy(y_true, y_pred):
    right = 0
    for label, prediction in zip(y_true, y_pred):
        if ...:
            right += 1
    return ...


check("write-accuracy", accuracy)

# %% [markdown]
# The course's library has the same function. Here it is on the whole crate, and the maker was telling the truth.<!-- notebook -->
#
# The cell starts by fetching the crate again. All the cells of a notebook share their names, so if your answer set `fruit` or `y_true`, it replaced ours. You will see the same precaution after other exercises, and it leaves you free to choose your own names.<!-- web: -->

# %%
fruit = datasets.fruit()
y_true = fruit.is_orange.tolist()
y_pred = [machine(colour) for colour in fruit.colour]

rule_accuracy = metrics.accuracy_score(y_true, y_pred)
rule_accuracy

# %% [markdown]
# ## Build the guesser first
#
# An accuracy means little until you have something to compare it with. A **baseline**<!-- term --> is the simplest thing that you would otherwise do, if you did not have the model. Measure it before you build anything clever.<!-- more --> At work it is often the system that is already in use.<!-- more --> Our shed has no such system, so its baseline is a guess that ignores the features.
#
# One way is to guess evenly: toss a coin, or roll a die with one side for each class. Whatever the label is, one of the $m$ equally likely guesses is right, so on average the accuracy is $1/m$. That is a half with two classes, and a tenth with ten.

# %%
ask("best-blind-guess")

# %% [markdown]
# Count it out for a crate of 100 with 90<!-- given --> other fruit and 10 oranges. On average:
#
# | Baseline | Right, of 90 others | Right, of 10 oranges | Accuracy |
# |:--|--:|--:|--:|
# | Toss a coin | `0.5 × 90 = 45` | `0.5 × 10 = 5` | 50%<!-- (45 + 5) / 100 --> |
# | Guess in proportion: say Orange one time in ten | `0.9 × 90 = 81` | `0.1 × 10 = 1` | 82%<!-- (81 + 1) / 100 --> |
# | Always say Not Orange | 90 | 0 | 90%<!-- 90 / 100 --> |
#
# The last one is the one to beat. The **majority baseline**<!-- term --> is the model that always names the biggest class. No way of guessing blind has a higher accuracy on average.<!-- more -->
#
# Those are averages. Any one crate brings luck with it, in the guesses and in the fruit that happens to arrive. The explorer shows how often each accuracy comes up. Its middle slider says how many times larger the biggest class is than each of the others. The usual range is where a guesser's accuracy falls for at least 95<!-- given --> crates in 100.

# %%
explorers.guessers()

# %% [markdown]
# A guesser has no skill, so its accuracy comes from the crate and from luck. Classes are **balanced**<!-- term: balanced classes --> when each has the same number of cases. The further they are from that, the higher the baseline that a model has to beat.
#
# Luck can lift any guesser well above its average. So before you take a high accuracy as a sign of skill, ask how many cases it was measured on.

# %% [markdown] tags=["prompt"]
# ### Exercise: guessing in proportion
#
# A crate holds 30 oranges and 90 other fruit. For each fruit, a guesser says Orange or Not Orange at random. Its chance of saying Orange equals the share of oranges in the crate. What is its accuracy on average, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("proportional-guess", answer)


# %% [markdown] tags=["prompt"]
# ### Exercise: write the majority baseline
#
# `y_true` is a list of labels, which may be numbers or words. It is never empty, and may have any number of classes. Return the accuracy of always predicting the commonest label, as a share from 0 to 1.
#
# Two tools will help: `set(y_true)` gives each class once, and `y_true.count(label)` counts one class. You may add lines above the `return`.

# %% tags=["exercise"]
def majority_accuracy(y_true):
    return ...


check("write-majority-baseline", majority_accuracy)

# %% [markdown]
# scikit-learn, the most widely used Python library for this work, calls its baselines "dummies". Its models all work alike: `fit` learns from cases, and `predict` makes predictions.

# %%
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score

fruit = datasets.fruit()
y_true = fruit.is_orange.tolist()
X = np.column_stack([fruit.weight, fruit.colour, fruit.shape])  # a row for each case

dummy = DummyClassifier(strategy="most_frequent").fit(X, y_true)
dummy_accuracy = accuracy_score(y_true, dummy.predict(X))
print(dummy_accuracy)

# %% [markdown]
# So a cardboard sign that says Not Orange has an accuracy of 80%<!-- dummy_accuracy --> on our crate, and the machine has 70%<!-- rule_accuracy -->.
#
# ## Train a better rule
#
# **Training**<!-- term: training --> means choosing a model's rule by looking at cases whose labels are known. For a classifier, that rule is the function $f$. A program usually does the choosing. Here you do it, with a rule that has two settings. It starts as the machine's rule, and says Orange in the shaded area.

# %%
explorers.draw_a_rule()

# %% [markdown]
# A rule can beat the baseline, but no setting gets every fruit right,<!-- holds: all((((fruit.colour >= c) & (fruit.weight >= w)) != fruit.is_orange).any() for c in range(101) for w in range(20, 251, 5)) --> because some apples have the colour and weight of an orange. You chose your rule by looking at these very fruit, so it may do less well on the next crate. Lesson 02 shows how to check.
#
# ## Below the baseline
#
# Here is one more count for the shed's machine.

# %%
y_pred = [machine(colour) for colour in fruit.colour]
oranges_found = sum(label == 1 and prediction == 1 for label, prediction in zip(y_true, y_pred))
print(f"The machine found {oranges_found} of the {sum(y_true)} oranges.")

# %%
ask("below-the-baseline")

# %% [markdown]
# An accuracy below the baseline is a warning, but the model may still have skill. Accuracy counts every mistake alike, so it hides that the machine finds every orange and the sign finds none.
#
# ## Check the claim

# %%
ask("mail-filter-claim")

# %% [markdown]
# ## Discuss
#
# Think of a yes-or-no prediction in your own work or studies. Roughly how accurate would it be to say "no" every time? Who would be let down by that model?
#
# ## Summary
#
# - A classifier maps features to a class. Its accuracy is the share of cases that it gets right.
# - Work out a baseline first: the simplest thing that you would otherwise do. Guessing evenly gets $1/m$, and always naming the biggest class gets that class's share.
# - An accuracy below the baseline is a warning, and a reason to look at which mistakes the model makes.

# %% tags=["ending"]
progress("01")

# %% [markdown] tags=["ending"]
# Next: [02 Generalisation](02_generalisation.ipynb)
