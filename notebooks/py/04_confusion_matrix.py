# ---
# jupyter:
#   lesson:
#     question: What kinds of mistake does a model make?
#     subject: The four outcomes
#     minutes: 40
#     needs: ["01"]
#     terms: [confusion matri, true positive, false positive, false negative, flag]
# ---

# %% [markdown]
# # 04 The confusion matrix
#
# A fruit sorter can go wrong in two ways. It can send a pear to the orange-juice press, or it can throw an orange in with the pears. The shed's owner minds one of these much more than the other, but accuracy adds them together.
#
# By the end you will be able to sort any predictions into four outcomes, get accuracy back from them, and read the same table for ten classes.
#
# *About 40 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("same-accuracy")

# %% [markdown]
# ## Four outcomes
#
# Orange is our positive class. When a model predicts positive, we say that it **flags**<!-- term: flag --> the case. A fruit is an orange or not, and is flagged or not, which makes four outcomes.
#
# | The fruit is | The model says | Outcome | In plain words |
# |:--|:--|:--|:--|
# | an orange | Orange | **true positive** (TP) | a find |
# | an orange | Not Orange | **false negative** (FN) | a miss |
# | something else | Orange | **false positive** (FP) | a false alarm |
# | something else | Not Orange | **true negative** (TN) | rightly left alone |
#
# Read each name backwards. The second word is *what the model said*. The first word is *whether it was right*. Whatever the task:
#
# - A true positive (TP), or find, is a positive case that the model flags.<!-- term: true positive; TP; find -->
# - A false negative (FN), or miss, is a positive case that the model does not flag.<!-- term: false negative; FN; miss -->
# - A false positive (FP), or false alarm, is a negative case that the model flags.<!-- term: false positive; FP; false alarm -->
# - A true negative (TN) is a negative case that the model does not flag.<!-- term: true negative; TN -->

# %%
ask("name-the-outcome")

# %% [markdown]
# ## Count them
#
# Take the simulated crate from lesson 01: 100<!-- len(fruit) --> fruit, of which 20<!-- fruit.is_orange.sum() --> are oranges and 80<!-- (fruit.is_orange == 0).sum() --> are not. We will compare two models that each flag 50<!-- machine.tp + machine.fp --> fruit.
#
# The first tosses a coin. On average it flags half of the oranges and half of the rest. That makes 10<!-- coin.tp --> true positives and 10<!-- coin.fn --> false negatives, then 40<!-- coin.fp --> false positives and 40<!-- coin.tn --> true negatives.
#
# Set out in a square, the counts of true positives, false negatives, false positives and true negatives are called a **confusion matrix**<!-- term -->. It shows which classes the model confuses.<!-- more --> Its boxes are called cells.

# %%
coin = metrics.Counts(tp=10, fn=10, fp=40, tn=40)
plots.matrix(coin, ["Orange", "Not Orange"])

# %% [markdown]
# Each **row** is an actual class, and each **column** is a predicted class.<!-- more --> So the top row adds up to the 20 oranges, and the left column to the 50 fruit that were flagged.
#
# The small marks mean the same throughout this course. Circles are actual positives, and squares are actual negatives. A mark is filled in if the model flagged it.
#
# The second model is the machine from lesson 01, which flags a fruit when its colour is at least 50<!-- given -->.

# %%
fruit = datasets.fruit()
y_true = fruit.is_orange
y_pred = (fruit.colour >= 50).astype(int)

machine = metrics.count_outcomes(y_true, y_pred)
plots.matrix(machine, ["Orange", "Not Orange"])

# %% [markdown]
# It flags as many fruit as the coin, but it chooses them far better. All 20 oranges are among them, along with 30<!-- machine.fp --> false alarms.

# %% [markdown] tags=["prompt"]
# ### Exercise: fill in a matrix
#
# A crate has 200 fruit, of which 45 are oranges, the positive class. A model flags 60 fruit as oranges, and 36 of those really are. Work out the four counts of its confusion matrix: TP, FN, FP and TN. It helps to draw the matrix on paper.

# %% tags=["exercise"]
answer = {"tp": ..., "fn": ..., "fp": ..., "tn": ...}

check("fill-the-matrix", answer)

# %% [markdown]
# ## Accuracy, from the matrix
#
# The matrix is four counts, so it is not itself a metric. If one model has fewer misses and another has fewer false alarms, their matrices do not say which is better. Metrics are made from the four counts, and accuracy is the first.
#
# The right answers are the two *true* cells, on the diagonal from top left to bottom right. For the coin, that is `(10 + 40) / 100 = 50%`<!-- coin.accuracy -->. For the machine, it is `(20 + 50) / 100 = 70%`<!-- machine.accuracy -->. In general:
#
# $$\text{accuracy} = \frac{TP + TN}{TP + FN + FP + TN}$$
#
# The share of a classifier's answers that are wrong is its **error**<!-- term: error (of a classifier) -->, which is $1 - \text{accuracy}$. The machine's is `(0 + 30) / 100 = 30%`<!-- machine.error -->. Neither figure says how many of the mistakes are misses and how many are false alarms. So two models with the same accuracy can find very different numbers of oranges.
#
# You can also skip the matrix. Write 1 for each prediction that matches its label and 0 for each that does not, then take the mean. With numpy arrays, `==` compares place by place, so this takes one line. The two routes agree:

# %%
fruit = datasets.fruit()  # the machine's crate again
y_true, y_pred = fruit.is_orange, (fruit.colour >= 50).astype(int)

print("mean of the matches:", np.mean(y_true == y_pred))
print("(TP + TN) / total:  ", (machine.tp + machine.tn) / machine.total)

# %% [markdown] tags=["prompt"]
# ### Exercise: the error
#
# A model has TP = 18, FN = 7, FP = 13 and TN = 87. What is its error, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("error-by-hand", answer)

# %% [markdown]
# ## Move the rule
#
# The machine's rule has one setting: how orange a fruit must be to get flagged. Predict what it does, then try it.

# %%
ask("stricter-rule")

# %% [markdown]
# The same 100 fruit appear twice below: once by colour, and once by outcome. Move the line, and follow a fruit as it changes cells.

# %%
explorers.four_cells()


# %% [markdown]
# In the matrix, fruit only ever move sideways. A fruit's row says what it really is, and the model chooses only its column. Moving the line trades one kind of mistake for the other, and here no setting gets rid of both.<!-- holds: all(((fruit.colour >= c) != y_true).any() for c in range(101)) -->
#
# ## Write it
#
# Here is one cell of the matrix, counted in plain Python:

# %%
def true_positives(y_true, y_pred):
    return sum(label == 1 and prediction == 1 for label, prediction in zip(y_true, y_pred))


true_positives([1, 1, 0, 0, 1], [1, 0, 1, 0, 1])


# %% [markdown]
# `sum` counts each `True` as 1 and each `False` as 0.

# %% [markdown] tags=["prompt"]
# ### Exercise: count the misses
#
# `y_true` lists the labels, and `y_pred` lists the predictions for the same cases. Both use 1 for positive and 0 for negative. Fill in the blanks to return the number of false negatives.

# %% tags=["exercise"]
def false_negatives(y_true, y_pred):
    return sum(label == ... and prediction == ... for label, prediction in zip(y_true, y_pred))


check("write-false-negatives", false_negatives)


# %% [markdown] tags=["prompt"]
# ### Exercise: write the matrix
#
# Write a function that counts the whole confusion matrix. `y_true` lists the labels, and `y_pred` lists the predictions for the same cases. Both use 1 for positive and 0 for negative. Return the four counts as a list of two rows: `[[tp, fn], [fp, tn]]`. An outcome that never happens has a count of 0.

# %% tags=["exercise"]
def matrix(y_true, y_pred):
    return ...


check("write-matrix", matrix)

# %% [markdown]
# ## The matrix in scikit-learn
#
# You have already seen our version, `metrics.count_outcomes`. Here is scikit-learn's, on the machine's predictions. Compare it with the machine's picture above.

# %%
from sklearn.metrics import confusion_matrix

fruit = datasets.fruit()  # the machine's crate again
y_true, y_pred = fruit.is_orange, (fruit.colour >= 50).astype(int)

print(confusion_matrix(y_true, y_pred))

# %%
ask("sklearn-layout")

# %% [markdown]
# scikit-learn puts class 0 first, so its top left cell is TN. Books and programs differ on the layout, and some swap the rows with the columns too. Read the labels on a matrix before you read its numbers. To get our layout from scikit-learn, list the positive class first:

# %%
print(confusion_matrix(y_true, y_pred, labels=[1, 0]))

# %% [markdown]
# ## Apples and oranges
#
# Often you are told a model's accuracy, and are not shown its matrix.

# %%
ask("ninety-seven-percent")

# %% [markdown]
# So accuracy is not a bad metric, and sometimes it is enough. A very high accuracy leaves room for only a few mistakes. When every class has far more cases than that, the mistakes cannot spoil any class, even if they all fall on the same one.
#
# ## More than two classes
#
# With $m$ classes the matrix has $m$ rows and $m$ columns. Here is real data: 1,797<!-- len(digit) --> handwritten digits, collected by E. Alpaydin and C. Kaynak. Each is a picture of 64<!-- pixels.shape[1] --> pixels.

# %%
pixels, digit = datasets.digits()
plots.gallery(pixels[:10].reshape(-1, 8, 8), digit[:10])

# %% [markdown]
# Our model is a simple one. From the first 1,000<!-- given --> pictures, it works out what the average 0 looks like, the average 1, and so on. It gives each of the other 797<!-- len(actual) --> pictures the label of the average that it is closest to. You need not follow the code.

# %%
averages = np.array([pixels[:1000][digit[:1000] == d].mean(axis=0) for d in range(10)])
predicted = [((averages - picture) ** 2).sum(axis=1).argmin() for picture in pixels[1000:]]
actual = digit[1000:]

print(f"accuracy: {metrics.accuracy_score(actual, predicted):.1%}")
plots.class_matrix(actual, predicted)

# %% [markdown]
# The right answers still lie on the diagonal, and accuracy is still their sum divided by the total. Every other cell is one particular confusion; an empty cell means that it never happened.

# %%
ask("read-the-digits")

# %% [markdown]
# ## Check the claim
#
# Two claims, of a kind that you will find in tutorials.

# %%
ask("first-accuracy-claim")

# %%
ask("second-accuracy-claim")

# %% [markdown]
# ## Discuss
#
# One shed presses its oranges for juice, and every other fruit that gets in harms the taste. Another sells rare oranges at a high price, and has someone check every flagged fruit by hand. Where would each shed put the line in the explorer? Would either choose the setting with the highest accuracy?
#
# ## Summary
#
# - A yes-or-no prediction has four outcomes: TP, FN, FP and TN. In our matrices, rows are actual and columns are predicted.
# - Accuracy is the diagonal divided by the total, and error is the rest.
# - Models with the same accuracy can make very different mistakes. The matrix shows which.

# %% tags=["ending"]
progress("04")

# %% [markdown] tags=["ending"]
# Next: [05 Cancer screening](05_cancer_screening.ipynb)
