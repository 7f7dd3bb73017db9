# %% [markdown]
# # 00 Start here
#
# Someone tells you that their model is right 99.4%<!-- THOUSAND_NOBODY.accuracy --> of the time. Should you be impressed?
#
# This course teaches you to answer that kind of question. A **metric** is a number that says how good a model's predictions are. You will work out the common ones by hand, write them in Python, and learn what each one hides. You need a little Python and school algebra.
#
# *About 10 minutes (an estimate).*
#
# ## Run a cell
#
# The grey box below is a **cell** of code. Click in it and press **Shift+Enter**. That runs it and moves on to the next cell. Run every cell as you reach it, from the top down.

# %%
from lessons_lib import explorers
from lessons_lib.practice import ask, check, hint, solution

print("Ready.")

# %% [markdown]
# ## Answer a question
#
# Lessons ask you to predict before they explain. Nobody is marking you, and a wrong guess makes the answer easier to remember. Run the cell and choose an option; in JupyterLab, the text below it is blurred until you do. Then try the others, since each has its own reply.

# %%
ask("first-surprise")

# %% [markdown]
# ## Move a slider
#
# Here is a model that looks at nobody and says "healthy" every time. Each mark is one person.
#
# Drag the slider, or click its handle and use the arrow keys. **Find the setting where the model is right only half the time.** Is it a worse model there, or is it the same model in a different crowd?

# %%
explorers.always_no()

# %% [markdown]
# The model never changed, and it never found anyone. Its share of right answers only told you how rare the illness was.
#
# ## Check an exercise
#
# In another town of 2,000<!-- people --> people, 30<!-- ill --> are ill. The same model calls them all healthy. What share of its answers are right?
#
# Replace the three dots with your answer, then run the cell. A share is a number from 0 to 1, and Python can do the arithmetic: for one in four, write `1 / 4`. If you round an answer yourself, keep at least three digits after any leading zeros. Try a wrong answer too, and read what it tells you.

# %% tags=["exercise"]
answer = ...

check("first-share", answer)

# %% [markdown]
# ## Get a hint
#
# Every exercise has a name, which you can see in its `check` line. Give that name to `hint`, and run the cell again for a stronger hint. In the lessons, add a cell for this with the **+** button on the toolbar.
#
# If the hints are not enough, `solution("first-share")` shows the answer and the reasoning.

# %%
hint("first-share")

# %% [markdown]
# ## The course
#
# The minutes are estimates. Go in order if you can; the last column says what each lesson relies on.
#
# | Lesson | The question that it answers | Minutes | Needs |
# |:--|:--|--:|:--|
# | [01 Oranges and baselines](01_oranges_and_baselines.ipynb) | How well can you do by guessing? | 45 | 00 |
# | [02 Generalisation](02_generalisation.ipynb) | Will it work on cases that it has never seen? | 45 | 01 |
# | [03 Cross-validation](03_cross_validation.ipynb) | How do you choose a model without fooling yourself? | 60 | 02 |
# | [04 The confusion matrix](04_confusion_matrix.ipynb) | What kinds of mistake does a model make? | 40 | 01 |
# | [05 Cancer screening](05_cancer_screening.ipynb) | Can you trust an alarm, and what gets missed? | 40 | 04 |
# | [06 Six in a thousand](06_six_in_a_thousand.ipynb) | What changes when positives are rare? | 45 | 05 |
# | [07 F-scores](07_f_scores.ipynb) | Can one number stand for precision and recall? | 60 | 03, 06 |
# | [08 The ROC curve](08_roc_curve.ipynb) | What can one model do at every threshold? | 60 | 03, 06 |
# | [09 AUC](09_auc.ipynb) | How well does a model put cases in order? | 45 | 08 |
# | [10 Log loss](10_log_loss.ipynb) | Can you trust a model's probabilities? | 60 | 07, 09 |
# | [11 Costs and thresholds](11_costs_and_thresholds.ipynb) | Where should the threshold go? | 60 | 10 |
# | [12 Regression errors](12_regression_errors.ipynb) | When you predict a number, how wrong are you? | 60 | 03 |
# | [13 How sure can you be?](13_how_sure.ipynb) | How far could a metric be from the truth? | 45 | 03, 07 |
# | [14 Your own model](14_your_own_model.ipynb) | Is your model any good? | 45 | 11, 12, 13 |
#
# ## Keep your work
#
# Save with **Ctrl+S**, or **Cmd+S** on a Mac. On your own computer, your lessons stay in the `my-lessons` folder, and an update to the course never overwrites one that you have edited.
#
# **Binder keeps nothing.** It also stops after about 10 minutes without activity. Use **File > Download** before each break. To carry on later, drag the downloaded notebook into the file list on the left. Binder has little memory, so when you finish a lesson choose **File > Close and Shut Down Notebook**.
#
# **When you come back to a lesson**, Python may have forgotten everything that you ran. Questions and sliders stop responding or are replaced by a message, and cells stop with a `NameError`. Your answers are still there. Choose **Run > Run All Cells** to bring the lesson back to life.
#
# Next: [01 Oranges and baselines](01_oranges_and_baselines.ipynb)
