# ---
# jupyter:
#   lesson:
#     question: How do you choose a model without fooling yourself?
#     subject: Folds, test sets, leakage
#     minutes: 60
#     needs: ["02"]
#     terms: [cross-validat, folds, test set, leakage, standardis, pipeline, naive Bayes,
#       oversampl, stratif]
# ---

# %% [markdown]
# # 03 Cross-validation
#
# Two students try the same kind of model on the same 178<!-- len(y_wine) --> wines. Both keep training and validation apart, and neither miscounts. One reports an accuracy of about 30%<!-- ordered.mean -->, and the other 96%<!-- stratified.mean -->. How can that be?
#
# By the end you will be able to cross-validate a model, choose between models, and spot two ways of getting a figure that is too good.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, explorers, plots, splits
from lessons_lib.metrics import accuracy_score
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("every-wine")

# %% [markdown]
# ## Take turns
#
# In **$k$-fold cross-validation**<!-- term: cross-validation; k-fold cross-validation -->, you cut the rows into $k$ groups that do not overlap. In each round, hold out one group, train a new model on the rest, and find its accuracy on that group.<!-- more --> Then take the mean of the $k$ accuracies.<!-- more --> The groups of rows that take turns to be held out in cross-validation are called **folds**<!-- term: folds -->.
#
# Here are 10<!-- given --> rows in 5<!-- given --> **ordered** folds, cut just as the rows come. Each round trains on 8<!-- 10 - 10 / 5 --> rows and validates on 2.

# %%
plots.folds(splits.ordered_folds(10, k=5))

# %% [markdown] tags=["prompt"]
# ### Exercise: cross-validate by hand
#
# You cut 60 cases into three equal folds. In the three rounds of cross-validation, a model gets 17, 19 and 12 of the held-out cases right. What is the cross-validated accuracy, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("three-folds-by-hand", answer)


# %% [markdown] tags=["prompt"]
# ### Exercise: write a k-fold splitter
#
# A table has `rows` rows, numbered from 0. Fill in the blanks to cut them, in order, into `k` folds, where `k` is at most `rows`. Return a list of the folds, each a list of row numbers. The folds are the same size, except that any rows left over go to the first folds, one each. So `k_folds(8, 3)` is `[[0, 1, 2], [3, 4, 5], [6, 7]]`.
#
# In Python, `8 // 3` divides and rounds down, and `8 % 3` is the remainder.

# %% tags=["exercise"]
def k_folds(rows, k):
    folds, start = [], 0
    for fold in range(k):
        size = ...
        if ...:  # this fold takes one of the rows left over
            size += 1
        folds.append(list(range(start, start + size)))
        start = ...
    return folds


check("write-k-folds", k_folds)

# %% [markdown]
# You can draw your own folds<!-- notebook --><!-- web: in the notebook, though not on this page -->: run `plots.folds(k_folds(23, 5), rows=23)` in a new cell.
#
# ## The two students
#
# The wines are real, measured by M. Forina and others. Each has 13<!-- X_wine.shape[1] --> chemical features, and its class is one of three **cultivars**, or kinds of vine. The model is naive Bayes. **Naive Bayes**<!-- term: naive Bayes --> learns the typical values of each feature in each class, and picks the class that makes a case least surprising.
#
# The first student used three ordered folds. Look at their labels: each line is a fold, and each digit is one wine's class.

# %%
X_wine, y_wine = datasets.wine()
thirds = splits.ordered_folds(len(y_wine), k=3)

for fold in thirds:
    print(*y_wine[fold], sep="")

# %%
ask("first-wine-fold")

# %% [markdown]
# `splits.cross_validate` runs the rounds, with a new copy of the model for each.

# %%
from sklearn.naive_bayes import GaussianNB

ordered = splits.cross_validate(GaussianNB(), X_wine, y_wine, thirds)
ordered

# %% [markdown]
# The file is sorted by class, so each round trains on one mix of wines and validates on another. There are other ways to cut it.
#
# - **Shuffled**<!-- term: shuffled folds --> folds put the rows in a random order first.
# - **Stratified**<!-- term: stratified folds --> folds give each fold the same mix of classes, as nearly as possible. That matters most when a class is rare.<!-- more -->
# - **Leave-one-out**<!-- term: leave-one-out --> cross-validation has a fold for every row. It trains on almost everything, at the cost of a model for each row.<!-- more -->
#
# The explorer starts with the first student's folds. It shows which wines each round holds out, and how the model does on them.

# %%
explorers.wine_folds()

# %% [markdown]
# The first student's model was sound, and the folds were at fault. A round is a fair trial only if its training rows have enough of every class that it is judged on.
#
# The second student used stratified folds, and five or ten of those are the usual choice. They suit rows that have nothing to do with each other. If several rows come from one patient, or the rows are in order of time, these folds can make a useless model look excellent, and you need those of [lesson 15](15_groups_and_time.ipynb).
#
# scikit-learn's `cross_val_score` does the same job as ours. Given a classifier and a plain `cv=3`, it stratifies without saying so, though it does not shuffle. `KFold` gives ordered folds.

# %%
from sklearn.model_selection import KFold, cross_val_score

even_thirds = splits.stratified_folds(y_wine, k=3)
stratified = splits.cross_validate(GaussianNB(), X_wine, y_wine, even_thirds)
print(f"our stratified folds: {stratified.mean:.0%}")

for name, cv in (("cv=3", 3), ("cv=KFold(3)", KFold(3))):
    accuracies = cross_val_score(GaussianNB(), X_wine, y_wine, cv=cv)
    print(f"scikit-learn, {name}: {accuracies.mean():.0%}")

# %% [markdown]
# This is a good place for a break.
#
# ## Choose a model
#
# The Wisconsin breast cancer data, from W. Wolberg, W. N. Street and O. Mangasarian, describes the cells of 569<!-- len(y_all) --> real breast lumps with 30<!-- X_all.shape[1] --> features. We make malignant (cancerous) the positive class, 1; scikit-learn's own copy codes it as 0.
#
# First we lock a fifth of the cases away. You will soon see why.

# %%
X_all, y_all = datasets.breast_cancer()
kept, locked = splits.hold_out(len(y_all), 0.2)
X, y = X_all[kept], y_all[kept]
folds = splits.stratified_folds(y, k=5)

# %% [markdown]
# There are three candidates, and all get the same folds.
#
# - Naive Bayes treats each feature as separate evidence. It tends to suit few cases, and features that do not repeat each other.
# - A **random forest**<!-- term --> is a model in which many varied decision trees vote. It tends to suit tables with mixed units, and features that act together.<!-- more -->
# - A **support vector machine**<!-- term: support vector machine; SVM --> (SVM) is a model that draws a boundary between the classes, and keeps it as far as it can from the nearest cases. It tends to suit up to some thousands of cases, with features on similar scales.<!-- more -->

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC

forest = RandomForestClassifier(n_estimators=30, random_state=0)  # 30 trees
models = {"naive Bayes": GaussianNB(), "random forest": forest, "SVM": SVC()}

means = {}
for name, model in models.items():
    means[name] = splits.cross_validate(model, X, y, folds).mean
    print(f"{name:14} {means[name]:.0%}")

# %% [markdown]
# ### Standardise the features
#
# The SVM comes last,<!-- holds: min(means, key=means.get) == "SVM" --> at 90%<!-- means["SVM"] -->. It measures distances between cases, and here some features run into the thousands while others stay below 1,<!-- holds: X.max() > 2000 and X.max(axis=0).min() < 1 --> so the large ones drown the rest. The cure is to standardise them. **Standardising**<!-- term: standardising --> a feature means subtracting its mean, and dividing by its spread. Every feature then has a mean of 0 and a spread of 1, so none drowns the others.<!-- more -->
#
# The **standard deviation**<!-- term --> measures the spread of some values: it is their typical distance from their mean. Take the values `[3, 9, 11, 17]`, whose mean is `(3 + 9 + 11 + 17) / 4 = 10`. Their distances from it are `[7, 1, 1, 7]`. Square those, take the mean of the squares, and then take the square root: `sqrt((49 + 1 + 1 + 49) / 4) = 5`<!-- np.std([3, 9, 11, 17]) -->. So the value 3 is standardised to `(3 − 10) / 5 = −1.4`, which says how many standard deviations it lies from the mean, and on which side.
#
# Those means and spreads are learnt from data, so they count as training. A held-out case is treated just as a new one would be.

# %% [markdown] tags=["prompt"]
# ### Exercise: standardise a held-out case
#
# In one round of cross-validation, a feature has a mean of 14 and a spread (standard deviation) of 4 in the training rows. In the held-out fold it has a mean of 16 and a spread of 5. One held-out case has the value 23. What is its standardised value?

# %% tags=["exercise"]
answer = ...

check("standardise-held-out-by-hand", answer)

# %% [markdown]
# A **pipeline**<!-- term --> joins steps, such as standardising and then classifying, into one model, so that each round of cross-validation learns every step from its own training rows.
#
# ### Tune a parameter
#
# We will also tune a parameter. To **tune**<!-- term: tuning --> a parameter is to try several values, and keep the one that does best. The SVM's `C` is 1 unless you change it, and a larger `C` fits the training cases more closely. To see that, the cell also trains each model on all five folds, and prints its training accuracy.

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = X_all[kept], y_all[kept]  # the same cases and folds as before
folds = splits.stratified_folds(y, k=5)

tuned, on_training = {}, {}
for C in (0.01, 0.1, 1, 10, 100):
    pipeline = make_pipeline(StandardScaler(), SVC(C=C))
    tuned[C] = splits.cross_validate(pipeline, X, y, folds).mean
    on_training[C] = accuracy_score(y, pipeline.fit(X, y).predict(X))
    print(f"C = {C:<5} cross-validated {tuned[C]:.1%}   training {on_training[C]:.1%}")

# %% [markdown]
# Standardising takes the SVM from last to first,<!-- holds: tuned[1] > max(means.values()) --> at 97%<!-- tuned[1] -->. The rise is large, but the SVM's lead over the forest is small enough that other cases might reverse it.<!-- holds: tuned[1] - means["random forest"] < 0.03 -->
#
# The smallest `C` underfits: even on its own training cases, it only matches the majority baseline.<!-- holds: max(abs(a[0.01] - (1 - y.mean())) for a in (tuned, on_training)) < 0.001 --> The largest overfits: its training accuracy has climbed to 100%<!-- on_training[100] -->, while its cross-validated accuracy has fallen to 94.5%<!-- tuned[100] -->.
#
# We will take `C = 1`,<!-- holds: max(tuned, key=tuned.get) == 1 --> though its lead over `C = 10` is only 3<!-- (tuned[1] - tuned[10]) * len(y) --> cases, which other folds could reverse.
#
# ### Which model do you keep?

# %%
ask("five-fitted-models")

# %% [markdown]
# The models from the rounds were there only to measure how well a choice works, and each of them missed one fold. Once you have chosen, train a new model on all the folds.
#
# ## Can you trust the winner?
#
# We have just tried eight models<!-- holds: len(means) + len(tuned) == 8 --> and kept the best. Try that with models that have no skill at all.

# %%
ask("twenty-coins")

# %% [markdown]
# Ten calls can be right or wrong in 1,024<!-- 2**10 --> equally likely ways, and 56<!-- sum(bin(way).count("1") >= 8 for way in range(1024)) --> of those have at least 8 right. The coins are independent, which means that one's luck has no effect on another's. So to find the chance that all 20<!-- given --> fall short, multiply their 20 chances together. That is a power, which Python writes as `**`.

# %%
one_falls_short = 1 - 56 / 1024
twenty_fall_short = one_falls_short**20

print(f"one coin falls short:     {one_falls_short:.3f}")
print(f"all 20 fall short:        {twenty_fall_short:.3f}")
print(f"at least one reaches 80%: {1 - twenty_fall_short:.3f}")

# %% [markdown] tags=["prompt"]
# ### Exercise: a lucky winner
#
# You try 12 useless models. Each, independently, has a chance of 0.06 of beating your target by luck. What is the chance, from 0 to 1, that at least one does?

# %% tags=["exercise"]
answer = ...

check("lucky-winner-by-hand", answer)

# %% [markdown]
# Each model's figure is part skill and part luck, and the model that comes top is likely to have had good luck. Its luck will not follow it to new cases, so on average the winner's figure is too high.
#
# That is why we locked cases away. A **test set**<!-- term --> is a set of cases that takes no part in training or in choosing a model. Make your choices first, and then use it only to measure.<!-- more --> If you change the model because of what the test set shows, it has helped you to choose, and its figure can be too high as well.

# %%
X, y = X_all[kept], y_all[kept]
final = make_pipeline(StandardScaler(), SVC(C=1)).fit(X, y)
test_accuracy = accuracy_score(y_all[locked], final.predict(X_all[locked]))
print(f"test accuracy: {test_accuracy:.1%} of {len(locked)} cases")

# %% [markdown]
# Report this figure, 98.2%<!-- test_accuracy -->. It happens to be above the cross-validated one.<!-- holds: test_accuracy > tuned[1] --> That can happen. With few candidates and hundreds of cases, the winner's figure is only a little too high on average. And a test set has luck of its own: here one case moves the accuracy by nearly a point.<!-- holds: 0.008 < 1 / len(locked) < 0.01 -->
#
# ## Check the claim

# %%
ask("gene-study-claim")

# %% [markdown]
# ## Leakage
#
# We can repeat the gene study with random numbers for genes and coin tosses for labels. `SelectKBest` keeps the features that go best with the labels that it is given. Its `k` counts features, not folds.

# %%
from sklearn.feature_selection import SelectKBest

rng = np.random.RandomState(0)
genes, ill = rng.rand(100, 5000), rng.randint(2, size=100)
patients = splits.stratified_folds(ill, k=5)

chosen_first = SelectKBest(k=20).fit_transform(genes, ill)
leaky = splits.cross_validate(GaussianNB(), chosen_first, ill, patients)

chosen_inside = make_pipeline(SelectKBest(k=20), GaussianNB())
honest = splits.cross_validate(chosen_inside, genes, ill, patients)

print(f"genes chosen before the split: {leaky.mean:.0%}")
print(f"genes chosen in each round:    {honest.mean:.0%}")

# %% [markdown]
# The first figure, 91%<!-- leaky.mean -->, cannot be real skill, since these genes say nothing about the labels. The second is near a half, which is what guessing gets, give or take some luck.<!-- holds: abs(honest.mean - 0.5) < 0.12 --> When information from held-out cases reaches the training, it is called **leakage**<!-- term -->.
#
# Here is another common step. **Oversampling**<!-- term: oversampling --> adds copies of the cases in a rare class, so that a model pays them more attention.

# %%
ask("when-to-oversample")

# %% [markdown]
# If you make the copies before you cut the folds, a held-out case can have a copy in training. That is leakage too, so copy only the training rows of each round. The same rule covers standardising and choosing genes: every step that learns from the data belongs inside the rounds.
#
# ### A column that is known too late
#
# The gene study's model is meant to say who is ill before a doctor has decided. Suppose that the hospital's records have one more column, `treated`, which says whether the patient was given the drug for the illness. We simulate that too: the ill patients get the drug and the others do not, with 4<!-- (treated != ill).sum() --> exceptions.
#
# This time every step is inside the rounds, and we try three kinds of fold. Before you run the cell, guess which of them will bring the accuracy back to a half.

# %%
treated = ill.copy()
treated[::25] = 1 - ill[::25]  # every 25th patient is an exception
records = np.column_stack([genes, treated])

with_drug = {}
for kind, cut in {
    "ordered": splits.ordered_folds(100, k=5),
    "shuffled": splits.shuffled_folds(100, k=5),
    "stratified": patients,
}.items():
    with_drug[kind] = splits.cross_validate(chosen_inside, records, ill, cut).mean
    print(f"{kind + ' folds:':17} {with_drug[kind]:.0%}")

# %% [markdown]
# None of them does: all three give 96%<!-- with_drug["ordered"] -->.<!-- holds: np.ptp(list(with_drug.values())) < 0.001 --> The model has learnt that treated patients are ill, and that is just as true in the held-out rows. Splitting decides which *rows* the model sees, and this column is in every row. So no way of splitting can catch it, and nor can a test set that is locked away from the same records.
#
# Now use the model as it was meant to be used, on 500<!-- len(new_ill) --> new simulated patients. No doctor has seen them yet, so none has been treated.

# %%
new = np.random.RandomState(1000)
new_genes, new_ill = new.rand(500, 5000), new.randint(2, size=500)
on_arrival = np.column_stack([new_genes, np.zeros(500)])

in_use = accuracy_score(new_ill, chosen_inside.fit(records, ill).predict(on_arrival))
print(f"new patients, not yet treated: {in_use:.1%}")

# %% [markdown]
# It is right for 53.2%<!-- in_use --> of them, which is what guessing gets, give or take some luck.<!-- holds: abs(in_use - 0.5) < 0.045 --> The drug is given *after* the diagnosis, so the column was little more than a copy of the label.
#
# A feature that is known only after the outcome is another kind of leakage, since it hands the model the answer.<!-- more: leakage --> To find one, ask of each column: would I have this value at the moment when the prediction is needed? In [lesson 21](21_too_good_to_be_true.ipynb) you will find such a column in real data, and repair the code that uses it.
#
# ## Discuss
#
# Your test accuracy is disappointing. You change the model and test it again, and after a week of this the figure looks good. What has the test set turned into, and what could you honestly report?
#
# ## Summary
#
# - Cross-validation holds out each fold in turn, and averages the results. If the rows are sorted by class, shuffle or stratify.
# - Use it to choose a model and its parameters. Then train the winner on all the folds, and judge it on a test set that had no part in the choice.
# - Standardise, select features and oversample inside each round, using its training rows alone. Leave out any column that is known only after the outcome, since no split can catch it.

# %% tags=["ending"]
progress("03")

# %% [markdown] tags=["ending"]
# Next: [04 The confusion matrix](04_confusion_matrix.ipynb)
