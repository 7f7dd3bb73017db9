# ---
# jupyter:
#   lesson:
#     question: How do the lessons work?
#     subject: How the lessons work
#     minutes: 15
#     needs: []
#     terms: []
# ---

# %% [markdown]
# # 00 Start here
#
# Someone tells you that their model is right 99.4%<!-- THOUSAND_NOBODY.accuracy --> of the time. Should you be impressed?
#
# This course teaches you to answer that kind of question. A **metric**<!-- term --> is a number that says how good a model's predictions are. You will work out the common ones by hand, write them in Python, and learn what each one hides. You need a little Python and school algebra.
#
# *About 15 minutes (an estimate).*<!-- notebook -->
#
# ## Run a cell
#
# The grey box below is a **cell** of code. Click in it and press **Shift+Enter**. That runs it and moves on to the next cell. Run every cell as you reach it, from the top down. Text like this is a cell too, and Shift+Enter steps past it.<!-- web: -->

# %%
from lessons_lib import explorers
from lessons_lib.practice import ask, check, hint, progress, solution

print("Ready.")

# %% [markdown]
# ## Answer a question
#
# Lessons ask you to predict before they explain. Nobody is marking you, and a wrong guess makes the answer easier to remember.<!-- notebook --> Run the cell and choose an option; in JupyterLab, the text below it is blurred until you do, or until you move further down. Then try the others, since each has its own reply. When you have finished, Shift+Enter takes you on.<!-- web: Choose an option, and the lesson goes on. Then try the others, since each has its own reply. -->

# %%
ask("first-surprise")

# %% [markdown]
# ## Move a slider
#
# Here is a model that looks at nobody and says "healthy" every time. Each mark is one person.
#
# Drag the slider, or click its handle and use the arrow keys. You can also<!-- notebook --> type a value in the box beside it, and press Enter.<!-- web: pick a value from the list beside it. -->
#
# A live picture like this is called an **explorer**, and has a few tasks at its foot. Stop on a setting that does one, and it is ticked and explained. **Nudge** helps you along, and **Explanation** tells you at once. The numbered buttons go from task to task. Tasks are for practice, so you can finish a lesson without them.

# %%
explorers.always_no()

# %% [markdown]
# Wherever the slider is, the model finds nobody. Its share of right answers tells you about the crowd, and nothing about its skill.
#
# ## Check an exercise
#
# In the exercise below,<!-- notebook --> replace the three dots with your answer, then run the cell. A share is a number from 0 to 1, and Python can do the arithmetic:<!-- web: type your answer in the box, then press **Check**. A share is a number from 0 to 1, and the box can do the arithmetic: --> for one in four, write `1 / 4`. If you round an answer yourself, keep at least three digits after any leading zeros.<!-- notebook -->
#
# Leave out the % sign. In Python it means the remainder after dividing, so `25%` is an error. Write `0.25` instead.<!-- web: -->
#
# Try a wrong answer too, and read what it tells you.

# %% [markdown] tags=["prompt"]
# ### Exercise: the share of right answers
#
# In a town of 2,000 people, 30 are ill. A model calls them all healthy. What share of its answers are right? Give a number from 0 to 1.

# %% tags=["exercise"]
answer = ...

check("first-share", answer)

# %% [markdown]
# ## Get a hint
#
# There is help for every exercise: a hint, a stronger hint, and the solution.<!-- notebook --> The reply to a wrong answer has a button for each.
#
# You can also ask before you have tried. Every exercise has a name, which you can see in its `check` line. Give that name to `hint`, as below, and run the cell again for the next hint. `solution("first-share")` shows the answer and the reasoning. In the lessons, add a cell for these with the **+** button on the toolbar.<!-- web: Their buttons are under the exercise, and you can use them before you have tried. -->

# %%
hint("first-share")

# %% [markdown]
# ## When something goes wrong<!-- notebook -->
#
# | What you see | What to do |
# |:--|:--|
# | A cell shows `[*]` beside it, and nothing else will run. | Python is still working on that cell. Press the stop button on the toolbar, which is the small square. An answer that never ends is stopped for you after a few seconds. |
# | Some text has turned into a grey box, full of signs such as `#` and `*`. | A double click opens text for editing, and shows the Markdown that it is written in. Press Shift+Enter to turn it back. |
# | You typed, and a cell vanished or changed, or a window opened. | Click inside a cell before you type. Otherwise each key is a command: X cuts the cell, for example. Press Escape, and then Z once for each change that you want to undo. |
# | A cell stops with a `NameError`. | Check the spelling of the name. If that is right, a cell above has not been run: press **Carry on** on the toolbar. |
#
# <!-- web: A number is checked at once. Code is checked by a Python that runs in your browser, which also looks for the cause of an unusual mistake. It is a large download, so the first time may take a little while. An answer that never ends is stopped for you after a few seconds. If anything stops responding, reload the page: your answers will still be there. -->
#
# ## Without a mouse<!-- notebook -->
#
# The Up and Down keys move from cell to cell. Enter lets you type in a cell, and Escape takes you out again.
#
# To reach a question or a slider, move to its cell and press Tab until the control that you want has an outline. Enter presses a button, and the arrow keys move a slider. Escape goes back to the cell, and Shift+Enter goes on to the next.<!-- web: Tab moves from one control to the next. Enter presses a button, and the arrow keys move a slider. In an exercise, Enter checks a number, and Shift+Enter checks code. While you are writing a function, Tab indents the line, so press Escape first to move on. -->
#
# ## The course
#
# Part one, up to lesson 14, teaches the metrics. Part two is about the trouble that real models and real data bring. In part three you do the work yourself, on real tables. The minutes are estimates. Go in order if you can.<!-- notebook --> The last column says what each lesson relies on.<!-- web: The map at the foot of this page says what each lesson relies on. The lessons have boxes of code, called **cells**. On these pages each has been run for you, and its result is below it. -->

# %% [markdown] tags=["map"]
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
# | [15 Groups and time](15_groups_and_time.ipynb) | What if the rows are not independent? | 60 | 12, 13 |
# | [16 Who does it fail?](16_who_does_it_fail.ipynb) | Does the model work as well for everyone? | 60 | 14 |
# | [17 Tune and calibrate](17_tune_and_calibrate.ipynb) | How do you tune and repair a model without fooling yourself? | 60 | 11, 13 |
# | [18 Search results](18_search_results.ipynb) | Are the right results at the top of the list? | 60 | 10, 13 |
# | [19 Judging the judge](19_judging_the_judge.ipynb) | What if the labels come from a judge that makes mistakes? | 60 | 13 |
# | [20 A whole evaluation](20_a_whole_evaluation.ipynb) | How do you get from a table to a recommendation? | 60 | 14, 15 |
# | [21 Too good to be true](21_too_good_to_be_true.ipynb) | Can you believe a colleague's splendid figure? | 60 | 20 |
# | [22 The wrong question](22_the_wrong_question.ipynb) | Can a figure be right and still mislead? | 60 | 21 |
# | [23 After launch](23_after_launch.ipynb) | Is the model still working, and did it help? | 60 | 17, 20 |
# | [24 Testing a language model](24_testing_a_language_model.ipynb) | How do you test a model that answers in words? | 60 | 14, 15, 19, 20 |

# %% [markdown]
# ## Keep your work<!-- notebook -->
#
# In JupyterLab a lesson is saved as you go. The course also notes your choices, tries and ticked tasks, in a folder called `my-record` beside your lessons. It sends them nowhere. When the course is updated, your lessons get the corrections and keep your answers.
#
# **When you come back to a lesson**, Python has forgotten everything that you ran, but your answers are still there. Press **Carry on**, at the top of the lesson. It runs the cells again, and takes you to the first step that you have not done. In a program other than JupyterLab, use its Run All command.
#
# **Binder keeps nothing.** It also stops after about 10 minutes without activity. Before each break, press **Download my work** on the toolbar, which gives you all your lessons and your record in one file. Next time, press **Bring work back** and choose that file. Binder has little memory, so when you finish a lesson choose **File > Close and Shut Down Notebook**.<!-- web: Your choices, answers and ticked tasks are saved as you go, in this browser alone, and are sent nowhere. Clearing its data removes them, as does closing a private window. Each lesson is also a notebook, in which you can change and run every piece of code. A notebook keeps its own record, and does not see your answers here. -->
#
# ## Your progress
#
# This map shows what you have done in each lesson, and what is next. Every lesson ends with its own part of it.

# %% tags=["ending"]
progress()

# %% [markdown] tags=["ending"]
# Next: [01 Oranges and baselines](01_oranges_and_baselines.ipynb)
