# ---
# jupyter:
#   lesson:
#     question: Are the right results at the top of the list?
#     subject: Precision at k, reciprocal rank, nDCG
#     minutes: 60
#     needs: ["10", "13"]
#     terms: [nDCG, reciprocal rank, precision at k, recall at k]
# ---

# %% [markdown]
# # 18 Search results
#
# Someone types "keeping bees" into a library's catalogue. The first book on the screen is *The Spelling Bee*. The one that they need comes second, and they may never scroll down at all. How good was that search?
#
# Lesson 05 judged a search by which results it returned. But results come in an order, and people read from the top. By the end you will be able to measure an ordered list, compare two search engines, and see how the better one can come out worse. The same metrics serve for recommendations, and for the search that feeds a language model.
#
# The library and its books are made up, and the larger sets of searches are simulated.
#
# *About 60 minutes (an estimate).*

# %%
import math

import numpy as np

from lessons_lib import example_scores, explorers, metrics, uncertainty
from lessons_lib.practice import ask, check, hint, progress, solution

# %% [markdown]
# ## Predict

# %%
ask("ash-and-birch")

# %% [markdown]
# ## The top of the list
#
# A **query**<!-- term --> is one request to a search engine, such as the words "keeping bees". The engine gives each book a score for that query, and lists the books with the highest score first. A result is **relevant**<!-- term --> if it helps the person who made the query, so the relevant results are the positives of a search.
#
# Here is our list. The catalogue has just 3<!-- sum(grade > 0 for grade in bees) --> relevant books, and all are on it.
#
# | Place | Book | Relevant? |
# |---|---|---|
# | 1 | The Spelling Bee | no |
# | 2 | **Your First Hive** | **yes** |
# | 3 | **The Honeybee** | **yes** |
# | 4<!-- given --> | Keeping Hens | no |
# | 5<!-- given --> | **Catching Swarms** | **yes** |
# | 6<!-- given --> | Bookkeeping | no |
# | 7<!-- given --> | Keeping Fit | no |
# | 8<!-- given --> | Busy Bee Songs | no |
#
# Suppose that the screen has room for five books. Draw a line under the fifth, and treat everything above it as flagged. Precision is then `3 / 5 = 60%`, and recall is `3 / 3 = 100%`. On a phone with room for two, precision is `1 / 2 = 50%` and recall is `1 / 3 = 33.3%`.
#
# The number of places above the line is called $k$. **Precision at k**<!-- term: precision at k; P@k --> is the number of relevant results in the first $k$ places, divided by $k$. **Recall at k**<!-- term: recall at k --> is the number of relevant results in the first $k$ places, divided by the number of relevant ones in the whole collection. You will see them written as P@5 and R@5. Choose $k$ to match how many results people really look at.

# %%
ask("target-for-a-catalogue")

# %% [markdown]
# So precision at $k$ has a ceiling when a query has fewer than $k$ relevant books. Our own list is already at its ceiling of 60%<!-- metrics.precision_at_k([bees], [bees], k=5) --> for five places, with *The Spelling Bee* on top. An engine cannot escape by returning a shorter list: we still divide by $k$.
#
# Recall at $k$ has the opposite trouble. If 40<!-- given --> books are relevant, five places can hold at most `5 / 40 = 12.5%` of them. Before you call either number poor, work out what a perfect order would get.
#
# ## The first good result
#
# Neither metric minds where a book is, so long as it is above the line. But a reader who needs just one book stops at the first that will do. Ours stops in place 2, and we give the search `1 / 2 = 0.5`.
#
# The **reciprocal rank**<!-- term --> of a list is 1 divided by the place of its first relevant result, or 0 if it has none. "Rank" is another word for place, and "reciprocal" means "one over". Slipping from first to second costs a half. Slipping from ninth to tenth costs only `1 / 9 - 1 / 10 = 0.011`, since that reader has a long way to scroll either way.
#
# One query says little about an engine, so we try many. The **mean reciprocal rank**, or **MRR**<!-- term: MRR; mean reciprocal rank -->, is the mean of the queries' reciprocal ranks. If three searches first succeed in place 2, in place 1 and never, it is `(1/2 + 1/1 + 0) / 3 = 0.5`. The failure stays in the mean. Otherwise an engine could improve by returning nothing for the hard queries.

# %% [markdown] tags=["prompt"]
# ### Exercise: MRR by hand
#
# A search engine is tried on some queries. Counting the top result as place 1, it puts relevant results in places `[2, 4]` for one query, and in places `[5, 6, 9]` for another. For the other 2 queries it returns nothing relevant. What is its mean reciprocal rank, from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("mrr-by-hand", answer)

# %% [markdown]
# ## Every good result
#
# A student writing an essay on bees wants all the relevant books, and reciprocal rank ignores all but one. Lesson 09's average precision suits her. Stop at each relevant book, note the precision so far, and take the mean. Our books are in places 2, 3 and 5, which gives `(1/2 + 2/3 + 3/5) / 3 = 0.589`<!-- metrics.average_precision_score(np.array(bees) > 0, falling) -->.
#
# One thing is new. Lesson 09's scanner ranked every bag, but a search can leave a relevant book off its list altogether. That book adds a precision of 0, and still counts in the mean. If the catalogue had a fourth relevant book that was never returned, we would get `(1/2 + 2/3 + 3/5 + 0) / 4 = 0.442`.
#
# The **mean average precision**, or **MAP**<!-- term: MAP; mean average precision -->, is the mean of the queries' average precisions.

# %% [markdown] tags=["prompt"]
# ### Exercise: average precision with books missing
#
# A catalogue has 5 books that are relevant to a query. Counting the top result as place 1, a search puts relevant books in places `[1, 3, 8]`, and does not return the others. What is its average precision for this query, from 0 to 1?

# %% tags=["exercise"]
answer = ...

check("search-average-precision", answer)

# %% [markdown]
# ## Some results are better than others
#
# *Your First Hive* is exactly what our reader wants, while the other two books help a little. A **relevance grade**<!-- term --> says how well a result answers a query: for example 0 for not at all, 1 for partly and 2 for fully. Our first five books have the grades `[0, 2, 1, 0, 1]`<!-- bees[:5] -->.
#
# We can make one number of them in three steps.
#
# **First, say what each book is worth.** That is called its *gain*, and we will simply use its grade.
#
# **Second, count it for less the further down it is.** The custom is to divide the gain by $\log_2(\text{place} + 1)$, which is called *discounting* it. This logarithm has base 2, so it asks what power of 2 gives the number. For place 3, $2^2 = 4$, so $\log_2 4 = 2$ and the gain is halved. In place 1 it is kept whole.

# %%
bees = [0, 2, 1, 0, 1, 0, 0, 0]

print("place   gain   divide by   adds")
for place, gain in enumerate(bees[:5], start=1):
    divisor = math.log2(place + 1)
    print(f"{place:5} {gain:6} {divisor:11.3f} {gain / divisor:6.3f}")

# %% [markdown]
# The **discounted cumulative gain**, or **DCG**<!-- term: DCG; discounted cumulative gain -->, of a list is the sum of its results' gains, each divided by $\log_2(\text{place} + 1)$. "Cumulative" just means added up. Ours is `1.262 + 0.5 + 0.387 = 2.149`.
#
# **Third, compare that with the best possible list.** A query with many good books can reach a large DCG, and one with few cannot, so the sum alone tells us little. Put all the query's relevant books in the ideal order, highest grade first. That is `[2, 1, 1, 0, 0]`<!-- sorted(bees, reverse=True)[:5] -->, whose DCG is `2 / 1 + 1 / 1.585 + 1 / 2 = 3.131`. Our list gets `2.149 / 3.131 = 0.686`<!-- metrics.ndcg_score([bees], [falling], k=5) --> of what it could have.
#
# The **normalised DCG**, or **nDCG**<!-- term: nDCG; normalised discounted cumulative gain -->, is a list's DCG divided by the DCG of the ideal list for the same query.
#
# $$\text{nDCG at } k = \frac{\text{DCG of the first } k \text{ results}}{\text{DCG of the best } k \text{ in the collection, best first}}$$<!-- more -->
#
# It runs from 0 to 1, and any query that has a relevant result can reach 1.<!-- more --> A good book that the engine missed still belongs in the ideal list.

# %% [markdown] tags=["prompt"]
# ### Exercise: work out an nDCG
#
# A search returns four books, whose relevance grades from the top are `[1, 0, 2, 1]`. The catalogue has just one other relevant book, which the search missed, and its grade is 2. What is the nDCG of the first four places, from 0 to 1? Use each grade as the gain, divide it by `log2(place + 1)`, and do not round along the way. That logarithm is `math.log2` in Python, and `ln(place + 1) / ln(2)` on a calculator.

# %% tags=["exercise"]
answer = ...

check("ndcg-by-hand", answer)

# %% [markdown]
# ## Move the results
#
# Each relevant book has a slider for its place. Drag it, or click its handle and press the up and down arrow keys. If it lands on another relevant book, the two swap places. Here reciprocal rank and average precision look at the whole list, and the other three stop at the dashed line. A tick on each bar marks where that metric started.

# %%
explorers.reorder_results()

# %%
ask("fourth-place-to-first")

# %% [markdown]
# Precision and recall at $k$ move only when a relevant book crosses the line, or the line itself moves. Reciprocal rank follows just the first relevant book. Average precision follows them all, wherever they are, and nDCG is the only one to use the grades.
#
# Each metric has a different reader in mind, so choose the one whose reader is most like yours.
#
# | Your reader | Metric | What it ignores |
# |---|---|---|
# | looks over one screen | precision at $k$ | the order on the screen, and all below it |
# | needs everything to be on that screen | recall at $k$ | the same |
# | stops at the first good result | reciprocal rank | all the later results |
# | wants all the good results, early | average precision | how good each one is |
# | wants the best results first | nDCG at $k$ | everything that the engine puts below place $k$ |
#
# This is a good place for a break.
#
# ## Many queries
#
# An engine's results are often stored as one long table, with a row for each query and book, a label and a score. It looks just like the data of lesson 09, so we can work out its AUC.

# %%
ask("one-auc-for-all-searches")

# %% [markdown]
# Count it on two queries with five books each. "Animals" is broad, and 4 of its books are relevant. "Bee stings" is narrow, and only 1 is. A lazy engine never looks at the books. It gives all five a high score for the broad query, and all five a low score for the narrow one.
#
# Together there are 5 relevant rows and 5 irrelevant ones, which make `5 × 5 = 25` pairs. In `4 × 4 = 16` of them, a relevant book on animals beats an irrelevant book from the other search. One pair is lost, and the 8 pairs within a query are ties. The AUC is `(16 + 8 / 2) / 25 = 0.8`<!-- metrics.roc_auc_score([1, 1, 1, 1, 0, 1, 0, 0, 0, 0], [1] * 5 + [0] * 5) -->.
#
# Every win came from comparing two different searches, which no reader ever does. Now try 100<!-- given --> queries of each kind, with 50<!-- given --> books each. The lazy engine still gives higher scores for the broad queries, and puts each query's books in a random order. A careful engine tends to put the relevant ones first, but its scores have a mean near 0 for every query, broad or narrow.

# %%
rng = np.random.RandomState(0)
broad, narrow = [1] * 40 + [0] * 10, [1] * 5 + [0] * 45
relevant = np.array([broad] * 100 + [narrow] * 100)  # a row for each query
breadth = relevant.mean(axis=1, keepdims=True)  # each query's share of relevant books

engines = {
    "lazy": 10 * breadth + rng.normal(size=relevant.shape),
    "careful": 2 * (relevant - breadth) + rng.normal(size=relevant.shape),
}
together, by_query = {}, {}
for name, scores in engines.items():
    together[name] = metrics.roc_auc_score(relevant.ravel(), scores.ravel())  # one long column
    by_query[name] = np.mean([metrics.roc_auc_score(*query) for query in zip(relevant, scores)])
    print(f"{name:8} AUC of all rows {together[name]:.2f}   by query {by_query[name]:.2f}")

# %% [markdown]
# One AUC for all the rows picks the lazy engine.<!-- holds: together["lazy"] > together["careful"] --> Query by query, it gets 0.50<!-- by_query["lazy"] -->, like any guesser, and the careful engine gets 0.93<!-- by_query["careful"] -->. So **work out the metric for each query, and then take the mean**.
#
# ### Comparing two engines
#
# The library is offered a new engine. We simulate 100 queries, with a grade for each of 200<!-- grades.shape[1] --> books, and both engines' scores. Our search metrics take two tables, the grades and the scores, with a row for each query. They return the mean over the rows.
#
# The baseline that matters to the library is its old engine. To see what takes no skill at all, we also measure a random order. For that we give every book the same score. When books tie, our metrics take the mean over all the orders that those books could come in, which is what shuffling them would get on average.

# %%
grades, old, new = example_scores.two_search_engines(queries=100, seed=0)

for name, scores in {"random order": np.zeros(grades.shape), "old": old, "new": new}.items():
    print(
        f"{name:13} precision at 5 {metrics.precision_at_k(grades, scores, k=5):.3f}  ",
        f"MRR {metrics.mean_reciprocal_rank(grades, scores):.3f}  ",
        f"nDCG at 5 {metrics.ndcg_score(grades, scores, k=5):.3f}",
    )

# %% [markdown]
# The new engine leads on all three. Could that be luck? Next week's readers will type other queries, so the luck lies in which queries we happened to try. Each query is therefore one case, and we have 100 cases, however many books each one has.
#
# Lesson 13's paired bootstrap resamples those queries, and works out the gap between the two engines' mean nDCGs on each resample.

# %%
old_each = np.array([metrics.ndcg_score([g], [s], k=5) for g, s in zip(grades, old)])
new_each = np.array([metrics.ndcg_score([g], [s], k=5) for g, s in zip(grades, new)])


def mean_gap(first, second):
    return np.mean(first - second)


ndcg_lead = uncertainty.bootstrap(mean_gap, new_each, old_each)

print(f"better on {sum(new_each > old_each)} queries, worse on {sum(new_each < old_each)}")
print("gap in nDCG at 5:", ndcg_lead)

# %% [markdown]
# The interval is well above 0,<!-- holds: ndcg_lead.low > 0.1 --> so luck is an unlikely explanation for the gap. Even so, the new engine is worse on 25<!-- sum(new_each < old_each) --> queries. With real engines, read those: they may have something in common.
#
# ## Books that nobody has judged
#
# Our simulation knows the grade of every book for every query. A real library could never afford that. It asks a librarian to grade the first few results from the engine that it has, and stores those judgements to use again.
#
# An **unjudged result**<!-- term --> is one that nobody has graded for that query. The usual custom is to count it as irrelevant.<!-- more -->

# %%
ask("last-years-judgements")

# %% [markdown]
# Here are the same two engines. At first only the old one's top five have been judged, and the sliders buy more judgements. The dashed lines show the true precision, which a real library would not know.

# %%
explorers.unjudged_results()

# %% [markdown]
# On the old judgements, the new engine's precision at 5 is measured as 8.8%<!-- explorers.unjudged_results().figure.axes[2].patches[1].get_height() -->, when it is really 74.8%<!-- metrics.precision_at_k(grades, new, k=5) -->. It is punished for finding good books that the old engine missed. These two engines make unrelated mistakes, so their lists hardly overlap. Two versions of one engine would share more results, and the error would be smaller.
#
# While some results are unjudged, the true precision lies somewhere between counting every unjudged result as irrelevant and counting every one as relevant. That is the grey part of the bar. So report the share of the top $k$ that is unjudged, and if it could change the winner, judge those results.
#
# A **judging pool**<!-- term --> is the top results of all the engines being compared, put together and graded without knowing which engine found them. A pool of everyone's top five makes precision at 5 exact. It does not do so for recall, average precision or nDCG, which also depend on the good books that are outside the pool.
#
# ## The same metrics elsewhere
#
# ### Recommenders
#
# A **recommender**<!-- term --> is a model that lists the things that a person may like, with no query typed. The person takes the place of the query. Hide the books that each reader borrowed last month, make a list from their earlier loans alone, and count the hidden books as the relevant ones. Work out the metric for each reader, and take the mean.
#
# Nearly everything here is unjudged. A reader who did not borrow a book may never have seen it, and what they did see was partly chosen by the old recommender. A random order is also too easy a baseline. Compare with giving everybody the most borrowed books.
#
# ### Search that feeds a language model
#
# A language model is a model that writes text. In **retrieval-augmented generation**, or **RAG**<!-- term: RAG; retrieval-augmented generation -->, a search finds $k$ passages for a question, and a language model is given them to write its answer from. The reader of the list is now a program.

# %%
ask("passages-for-an-assistant")


# %% [markdown]
# Sometimes any one relevant passage is enough, and the hit rate suits that better. The **hit rate at k**<!-- term --> is the share of queries with at least one relevant result in the first $k$ places. Raising $k$ can never lower the hit rate or recall, but more passages cost more and can distract the model, so compare searches at the $k$ that you will use.
#
# All of this measures the search alone. A language model can be given the right passage and still answer wrongly, so its answers need a check of their own.
#
# ## Write it
#
# A search often returns just a list of names. Here is precision at $k$ for one query in that form. `shown[:k]` is the first $k$ items of the list, or all of them if there are fewer.

# %%
def precision_at(shown, relevant, k):
    found = [book for book in shown[:k] if book in relevant]
    return len(found) / k


shown = ["spelling", "hive", "honeybee", "hens", "swarms"]
precision_at(shown, ["hive", "honeybee", "swarms"], 5)


# %% [markdown] tags=["prompt"]
# ### Exercise: write recall at k
#
# `shown` lists the names of the books that a search returned, from the top, with no repeats. It may have fewer than `k` books. `relevant` lists every book in the catalogue that is relevant to the query, and has at least one.
#
# Fill in the blanks to return the recall at `k`, from 0 to 1.

# %% tags=["exercise"]
def recall_at(shown, relevant, k):
    found = ...
    return ...


check("write-recall-at-k", recall_at)

# %% [markdown] tags=["prompt"]
# ### Exercise: write nDCG at k
#
# `shown` lists the relevance grades of the books that a search returned, from the top. `judged` lists the grades of all the books for this query, returned or not, in any order. At least one of those is above 0. Either list may have fewer than `k` books.
#
# Return the nDCG at `k`, from 0 to 1. Use each grade as the gain, and divide it by `math.log2(place + 1)`, where the top book is in place 1.

# %% tags=["exercise"]
import math


def ndcg_at(shown, judged, k):
    return ...


check("write-ndcg-at-k", ndcg_at)

# %% [markdown]
# ### What the libraries do
#
# scikit-learn's `ndcg_score` takes the same two tables as ours. Even a single query must be a table, so its list goes inside another. The second table holds scores, and not places: pass the places 1, 2, 3 and so on, and you will measure the list upside down.

# %%
import sklearn.metrics

bees = [0, 2, 1, 0, 1, 0, 0, 0]
falling = [8, 7, 6, 5, 4, 3, 2, 1]  # any falling scores will do

for library in (metrics, sklearn.metrics):
    print(f"{library.__name__:20} {library.ndcg_score([bees], [falling], k=5):.3f}")

# %% [markdown]
# Two things often make one program's nDCG differ from another's, so check both before you compare figures.
#
# One is the gain. Some programs, such as LightGBM, use $2^{\text{grade}} - 1$ unless told otherwise. A grade of 2 is then worth 3, and our list gets 0.673<!-- metrics.ndcg_score([2 ** np.array(bees) - 1], [falling], k=5) --> in place of 0.686<!-- metrics.ndcg_score([bees], [falling], k=5) -->.
#
# The other is a query with no relevant book at all. Its nDCG is $0/0$. Here is a perfect engine, on our query and on one like that.

# %%
two_queries = [[2, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0]]

for library in (metrics, sklearn.metrics):
    print(f"{library.__name__:20} {library.ndcg_score(two_queries, [falling, falling], k=5):.3f}")

# %% [markdown]
# scikit-learn counts the second query as 0 without a warning, which halves a perfect engine's nDCG. Ours says `nan`, unless you pass `zero_division=0`. No order can help such a query, so set those queries aside and say how many there were. That is different from a query whose relevant books the engine failed to find, which must stay in.
#
# ## Check the claim

# %%
ask("perfect-ndcg-claim")

# %% [markdown]
# In that search, the five results included every relevant book. That matters, because `ndcg_score` makes its ideal list from the books that you give it. Suppose that a search for our bee books returns the grades `[1, 0, 0, 0, 0]`, and so misses two of the three. Given those five alone, the function says 1.0<!-- metrics.ndcg_score([[1, 0, 0, 0, 0]], [[5, 4, 3, 2, 1]], k=5) -->. Add the two missed books, with scores below all the rest, and you get the true nDCG at 5, which is 0.319<!-- metrics.ndcg_score([[1, 0, 0, 0, 0, 2, 1]], [[5, 4, 3, 2, 1, 0, 0]], k=5) -->.
#
# ## Discuss
#
# The library has no time to grade books, and proposes to count a result as relevant whenever somebody clicks on it. People click on the first result far more than the fifth, partly just because it is first. Which engine will those labels favour? How could you find out how much of a click is due to the place?
#
# ## Summary
#
# - Precision and recall at $k$ count what is in the first $k$ places, in any order. Reciprocal rank follows the first relevant result, average precision follows them all, and nDCG uses their grades too.
# - Work out the metric for each query, and take the mean. Read it beside a baseline and what a perfect order would get, and resample queries for an interval.
# - A relevant result that was missed still counts against the engine. An unjudged one may be good, so judge every engine's top results before you compare them.

# %% tags=["ending"]
progress("18")

# %% [markdown] tags=["ending"]
# Next: [19 Judging the judge](19_judging_the_judge.ipynb)
