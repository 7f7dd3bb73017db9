# ---
# jupyter:
#   lesson:
#     question: When you predict a number, how wrong are you?
#     subject: MAE, MSE, RMSE, R², residuals
#     minutes: 60
#     needs: ["03"]
#     terms: [MAE, MSE, residual, gradient, linear regression, median]
# ---

# %% [markdown]
# # 12 Regression errors
#
# An app says that your bus will come in 8<!-- fuzzy[0] --> minutes, and it comes in 10<!-- waited[0] -->. Accuracy would call that wrong, and would say the same if you had waited an hour. You want to know *how* wrong.
#
# Predicting a number, instead of a class, is called **regression**<!-- term -->. By the end you will be able to measure a regression model's errors in two main ways, choose between them, and see what both leave out. The buses are made up, and the patients later on are real.
#
# *About 60 minutes (an estimate).*

# %%
import numpy as np

from lessons_lib import datasets, explorers, metrics, plots
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("two-judges-of-bus-apps")

# %% [markdown]
# ## Two mornings, two apps
#
# One app, Patchy, is sometimes perfect and sometimes well out. The other, Fuzzy, is always a little out.

# %%
waited = np.array([10, 8])  # minutes, on Monday and Tuesday
patchy = np.array([10, 5])
fuzzy = np.array([8, 10])

print("Patchy:", waited - patchy)  # numpy subtracts place by place
print("Fuzzy: ", waited - fuzzy)

# %% [markdown]
# Those differences are the residuals. A **residual**<!-- term: residual; error (in regression) --> is the actual value minus the predicted one. A positive residual means that the prediction was too low, and a negative one that it was too high.<!-- more --> So at the bus stop, a positive residual means that you waited longer than the app said. In regression, "error" means this difference, and not a share of wrong answers.<!-- more -->
#
# Being too low today does not make up for being too high tomorrow, so we must get rid of the signs. There are two usual ways.
#
# ### Drop the signs
#
# A number without its sign is its **absolute value**<!-- term -->, written $|x|$. Patchy is out by `(0 + 3) / 2 = 1.5`<!-- metrics.mean_absolute_error(waited, patchy) --> minutes on average, and Fuzzy by `(2 + 2) / 2 = 2`<!-- metrics.mean_absolute_error(waited, fuzzy) -->. The **mean absolute error**, or **MAE**<!-- term: MAE; mean absolute error -->, is the mean size of the residuals, ignoring their signs. Lower is better, so Patchy wins.
#
# $$\text{MAE} = \text{mean of } |\,\text{actual} - \text{predicted}\,|$$<!-- more -->
#
# ### Square them
#
# A square is never negative either. Patchy gets `(0 × 0 + 3 × 3) / 2 = 4.5`<!-- metrics.mean_squared_error(waited, patchy) -->, and Fuzzy gets `(2 × 2 + (−2) × (−2)) / 2 = 4`<!-- metrics.mean_squared_error(waited, fuzzy) -->. The **mean squared error**, or **MSE**<!-- term: MSE; mean squared error -->, is the mean of the squares of the residuals. Lower is still better, and now Fuzzy wins.
#
# $$\text{MSE} = \text{mean of } (\text{actual} - \text{predicted})^2$$<!-- more -->
#
# Neither verdict is a mistake. If every minute is as annoying as the last, MAE describes you. If one big error is worse than several small ones that add up to the same, MSE is closer.

# %%
ask("minutes-to-seconds")

# %% [markdown]
# MAE is in minutes, like the waits. MSE is in *square* minutes, which nobody can picture. The **root mean squared error**, or **RMSE**<!-- term: RMSE; root mean squared error -->, is the square root of the MSE, which puts it back in the units of the thing predicted. Patchy's is `sqrt(4.5) = 2.12`<!-- metrics.root_mean_squared_error(waited, patchy) -->, and Fuzzy's is `sqrt(4) = 2`<!-- metrics.root_mean_squared_error(waited, fuzzy) -->.
#
# On the same cases, RMSE ranks models just as MSE does. It equals MAE when all the errors are the same size, as Fuzzy's are, and otherwise it is larger.

# %% [markdown] tags=["prompt"]
# ### Exercise: MAE by hand
#
# On four mornings you waited `[12, 5, 9, 14]` minutes for a bus. An app had predicted `[10, 8, 9, 7]`. What is its MAE, in minutes?

# %% tags=["exercise"]
answer = ...

check("mae-by-hand", answer)

# %% [markdown] tags=["prompt"]
# ### Exercise: MSE and RMSE by hand
#
# An app predicts how long you will wait for a bus. On four mornings its residuals, actual minus predicted, are `[1, -3, 5, -1]`. Work out its MSE and its RMSE. If you use Python, `x ** 0.5` is the square root of `x`.

# %% tags=["exercise"]
answer = {"mse": ..., "rmse": ...}

check("mse-and-rmse-by-hand", answer)

# %% [markdown]
# ## One late bus
#
# A case that lies far from the rest is an **outlier**<!-- term -->. Here is a week of residuals, with an outlier on Sunday. Each error is drawn twice: as a length, and as a square with that length for its side.

# %%
explorers.one_late_bus()

# %% [markdown]
# Twice the error makes four times the square. So squaring magnifies large errors, and a single case can make up most of the MSE. That is what you want if large errors are disasters. It is a nuisance if the outlier is only a typing slip in the data.
#
# ## One number on a poster
#
# The bus company has no app. It will print one number on a poster at the stop: "Expect to wait ... minutes". That is a **constant** prediction, the same for every case, and it is the usual baseline for regression. Which number should it be?
#
# Last week's waits were `[2, 3, 4, 5, 6, 9, 27]`<!-- explorers.one_number_poster().figure.axes[0].lines[1].get_xdata() -->. Their mean is `(2 + 3 + 4 + 5 + 6 + 9 + 27) / 7 = 8`. The **median**<!-- term --> of some numbers is the middle one when they are put in order, or halfway between the middle two. Here it is 5.

# %%
ask("number-on-the-poster")

# %% [markdown]
# Check your answer in the explorer. Its two curves show the MAE and the MSE of every number that you could print.

# %%
explorers.one_number_poster()


# %% [markdown]
# Why do the two metrics want different numbers? You can see by counting. Suppose that the number goes from 5 to 6. It gets a minute closer to three waits, and a minute further from four, so MAE rises. Only the number of waits on each side matters, and the sides balance at the median.
#
# Under MSE, distance matters too. The same move shrinks the square for the longest wait by `22 × 22 − 21 × 21 = 43`, and adds only `4 × 4 − 3 × 3 = 7` for the shortest. So a distant wait pulls on the number harder than a near one. The pulls balance where the residuals add up to 0, and that is at the mean. This is why last week's mean is so far above its median: the outlier has dragged it there.
#
# The same goes for any set of cases: no constant has a lower MAE than the median, or a lower MSE than the mean.
#
# ### The shape of the curves
#
# MAE and MSE are both **losses**: numbers that we want to be small. To choose the poster's number is to train a model by hand: you change its one setting until a loss is as low as it will go. Programs often do that by following the gradient. The **gradient**<!-- term --> is the slope of a loss as one of the model's settings changes. The programs take a step downhill, and look again.
#
# The MSE curve is a smooth bowl. Its gradient shrinks steadily to 0 at the bottom, so it says both which way to go and how far off you are.
#
# The MAE curve is made of straight pieces. An absolute error has a slope of −1 on one side of zero and +1 on the other, with a corner between. So the curve has a corner wherever the poster's number equals one of the waits. The explorer marks them with small dots. At a corner there is no single slope.
#
# You can still step downhill. But MAE's slope does not fade smoothly to 0, so it may give no warning that the bottom is close. You must make the steps smaller as you go, or you may hop back and forth across it.
#
# ## Write it
#
# Here is the mean of the residuals, signs and all. It tells you whether a model is too low or too high on average.

# %%
def mean_residual(y_true, y_pred):
    residuals = [actual - predicted for actual, predicted in zip(y_true, y_pred)]
    return sum(residuals) / len(residuals)


mean_residual([10, 8], [10, 5])


# %% [markdown] tags=["prompt"]
# ### Exercise: write MAE
#
# `y_true` is a list of actual values, and `y_pred` lists a model's prediction for each of them. Fill in the blanks to return the mean absolute error, or MAE. Python's `abs(x)` is the absolute value of `x`.

# %% tags=["exercise"]
def mae(y_true, y_pred):
    sizes = [... for actual, predicted in zip(y_true, y_pred)]
    return ...


check("write-mae", mae)


# %% [markdown] tags=["prompt"]
# ### Exercise: write MSE
#
# `y_true` is a list of actual values, and `y_pred` lists a model's prediction for each of them. Return the mean squared error, or MSE.

# %% tags=["exercise"]
def mse(y_true, y_pred):
    return ...


check("write-mse", mse)

# %% [markdown]
# This is a good place for a break.
#
# ## Real patients
#
# Here are 442<!-- len(y) --> people with diabetes, in data published by B. Efron, T. Hastie, I. Johnstone and R. Tibshirani. Each has 10<!-- X.shape[1] --> features, such as age, blood pressure and body mass index. The number to predict measures how far the disease had progressed a year later. It runs from 25<!-- y.min() --> to 346<!-- y.max() -->, and we will call its units points.
#
# Our model is linear regression. **Linear regression**<!-- term: linear regression --> predicts a number: it multiplies each feature by a weight, adds up the results, and adds one fixed amount. Training chooses the weights and the amount that give the lowest MSE on the training set.<!-- more --> The baseline is like our poster: it always predicts the training set's mean.

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

X, y = datasets.diabetes()
X_train, X_valid, y_train, y_valid = train_test_split(X, y, random_state=1)

model = LinearRegression().fit(X_train, y_train)
y_pred = model.predict(X_valid)
baseline = np.full(len(y_valid), y_train.mean())  # the same number for every patient

# %%
for name, predictions in {"baseline": baseline, "linear regression": y_pred}.items():
    print(
        f"{name:18}",
        f"MAE {metrics.mean_absolute_error(y_valid, predictions):.0f}  ",
        f"MSE {metrics.mean_squared_error(y_valid, predictions):.0f}  ",
        f"RMSE {metrics.root_mean_squared_error(y_valid, predictions):.0f}",
    )

# %% [markdown]
# On the validation set, the model is out by 42<!-- metrics.mean_absolute_error(y_valid, y_pred) --> points on average. Alone, that figure would mean little. Beside the baseline's 62<!-- metrics.mean_absolute_error(y_valid, baseline) -->, it says that the features help, and that much is still unknown. (The median, which suits MAE better, gets 60<!-- metrics.mean_absolute_error(y_valid, np.full(len(y_valid), np.median(y_train))) -->.) scikit-learn has these three functions too, under the same names, in `sklearn.metrics`.
#
# ### R²: the baseline built in
#
# Always predicting the validation set's *own* mean would give an MSE of 5,221<!-- y_valid.var() -->, the lowest that any constant can get there. The model's is 2,903<!-- metrics.mean_squared_error(y_valid, y_pred) -->, so it leaves `2903 / 5221 = 0.56` of that squared error, and removes `1 − 0.56 = 0.44`<!-- metrics.r2_score(y_valid, y_pred) -->. **R²**<!-- term: R²; R squared -->, said "R squared", is the share of the squared error that a model removes, compared with always predicting the mean.
#
# $$R^2 = 1 - \frac{\text{MSE of the model}}{\text{MSE of always predicting the mean}}$$<!-- more -->
#
# R² has no units. It is 1 for a perfect model, and 0 for one that is only as good as the mean.<!-- more --> Despite its name, it is negative for a model that is worse.<!-- more --> Our baseline's R² is just below 0, because it predicts the training set's mean, which is a little off the validation set's own.<!-- holds: -0.05 < metrics.r2_score(y_valid, baseline) < 0 -->

# %%
import sklearn.metrics

for library in (metrics, sklearn.metrics):
    print(
        f"{library.__name__:20}",
        f"R² of the model {library.r2_score(y_valid, y_pred):.2f}  ",
        f"of the baseline {library.r2_score(y_valid, baseline):.2f}",
    )

# %% [markdown] tags=["prompt"]
# ### Exercise: R² by hand
#
# On four mornings you waited `[4, 6, 10, 12]` minutes for a bus. An app had predicted `[5, 9, 9, 11]`. What is its R²? Give a number that is at most 1, and not a percentage.

# %% tags=["exercise"]
answer = ...

check("r2-by-hand", answer)

# %% [markdown]
# ### Look at the residuals
#
# None of these metrics says which way a model is wrong. The residuals do, so draw them. Each dot is one patient in the validation set.

# %%
model = LinearRegression().fit(X_train, y_train)  # the same model as before
y_pred = model.predict(X_valid)

plots.residuals(y_valid, y_pred)

# %% [markdown]
# This is roughly what you hope for: a cloud on both sides of the zero line, with no strong slope or bend.
#
# Now we will simulate a fault. A clinic starts to use the model, but its software records every body mass index wrongly.

# %%
X_faulty = X_valid.copy()
X_faulty[:, 2] -= 8  # column 2 is body mass index
y_faulty = model.predict(X_faulty)

print(f"MAE {metrics.mean_absolute_error(y_valid, y_faulty):.0f}")
plots.residuals(y_valid, y_faulty)

# %%
ask("read-the-residuals")

# %% [markdown]
# ### Cross-validate it
#
# One split is one roll of the dice, so check with cross-validation. Here is scikit-learn's figure for each of five folds.

# %%
from sklearn.model_selection import KFold, cross_val_score

X, y = datasets.diabetes()
folds = KFold(5, shuffle=True, random_state=0)
by_fold = cross_val_score(LinearRegression(), X, y, cv=folds, scoring="neg_mean_squared_error")
print(by_fold.round())

# %%
ask("five-minus-signs")

# %% [markdown]
# scikit-learn always takes a higher figure to be better, so it puts a minus sign on a loss, and `neg_` on its name. Flip the sign back, and the mean MSE is 2,978<!-- -by_fold.mean() -->, close to what our one split gave.
#
# ## Check the claim

# %%
ask("average-difference-claim")

# %% [markdown]
# ## Discuss
#
# If a bus comes three minutes later than the app said, you stand in the rain. If it comes three minutes earlier, you miss it. Would you judge the app by MAE, by MSE, or by something of your own? What should that metric do with each sign of residual?
#
# ## Summary
#
# - MAE is the mean size of the errors. MSE is their mean square, which magnifies the large ones, and RMSE puts it back in the original units.
# - The best constant is the median for MAE, and the mean for MSE. R² compares a model's MSE with the mean's.
# - None of them shows the direction of the errors, so draw the residuals too.

# %% tags=["ending"]
progress("12")

# %% [markdown] tags=["ending"]
# Next: [13 How sure can you be?](13_how_sure.ipynb)

# %% [markdown]
# ## Optional: train for MAE instead
#
# The rest of the course does not rely on this part.
#
# Our linear regression was trained for the lowest MSE. The weights that give it are easy to find, because the bottom of a smooth bowl is the place where its slope is 0. A program writes "the slope is 0" as an equation for each weight, and solves the equations.
#
# That does not work for MAE. Its lowest point is usually a corner, as it was for the poster, and a corner has no single slope to set to 0.
#
# So MAE's best weights are found another way. Give each patient an allowance, and require the prediction to be within that allowance of the truth, on either side. A prediction that is 2 points out needs an allowance of at least 2. Now look for the weights and allowances that make the total allowance as small as it can be. Each allowance shrinks until it equals that patient's absolute error, so those weights have the lowest MAE.
#
# The gain is that the absolute values have gone. There is a total to make small, and some limits to keep to, and both use only adding and multiplying by fixed numbers. A problem of that kind is called a **linear programme**.
#
# You never need to solve one by hand. Standard programs find the exact answer, and scikit-learn's `QuantileRegressor` calls one for you.

# %%
from sklearn.linear_model import QuantileRegressor

# quantile=0.5 aims at the median, and alpha=0 leaves MAE as the only aim.
mae_model = QuantileRegressor(quantile=0.5, alpha=0).fit(X_train, y_train)

for name, fitted in {"trained for MSE": model, "trained for MAE": mae_model}.items():
    on_training = fitted.predict(X_train)
    print(
        f"{name}:  ",
        f"training MAE {metrics.mean_absolute_error(y_train, on_training):.1f}  ",
        f"training RMSE {metrics.root_mean_squared_error(y_train, on_training):.1f}",
    )

# %% [markdown]
# On the training set, each wins on the loss that it was trained for.<!-- holds: metrics.mean_absolute_error(y_train, mae_model.predict(X_train)) < metrics.mean_absolute_error(y_train, model.predict(X_train)) and metrics.mean_squared_error(y_train, mae_model.predict(X_train)) > metrics.mean_squared_error(y_train, model.predict(X_train)) --> The differences are small here, where there are no wild outliers,<!-- holds: np.abs(y_train - model.predict(X_train)).max() < 3.5 * np.std(y_train - model.predict(X_train)) --> and on new patients either model could come out ahead.

# %%
ask("mae-gradient-claim")
