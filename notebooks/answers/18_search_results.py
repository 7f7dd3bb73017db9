import math
from collections.abc import Callable
from random import Random
from typing import Any

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Task, WriteFunction
from lessons_lib.exercises.random_cases import wide
from lessons_lib.exercises.shown_numbers import number_in

ash_and_birch = Question(
    "ash-and-birch",
    "Two search engines show the same five books, of which three are relevant. Ash puts the "
    "three relevant books first. Birch puts them last.\n\n"
    "A report compares the engines by the precision of their first five results, which is called "
    "precision at 5. What does it find?",
    [
        Option(
            "Ash is ahead, since its relevant books come sooner",
            "Ash is the better engine to use. But precision is the share of the five that are "
            "relevant. Count that share for each engine.",
        ),
        Option(
            "They are level, since both show the same five books",
            "Each gets `3 / 5 = 60%`. Precision at 5 asks which books are among the first five, "
            "and never where. To reward Ash, you need a smaller number of places, or a metric "
            "that looks at the order.",
            right=True,
        ),
        Option(
            "Either can be ahead, since their scores are not given",
            "The scores decide which books come first, and you have been told that already. "
            "From there on, precision only counts books.",
        ),
    ],
    title="Five books in two orders",
    section="The top of the list",
)

target_for_a_catalogue = Question(
    "target-for-a-catalogue",
    "Most people who search a library's catalogue want one particular title, so their query has "
    "exactly one relevant book. On such queries the engine has a mean precision at 5 of 0.19. "
    "The manager sets a target of 0.8. What do you tell her?",
    [
        Option(
            "A much better engine would reach her target",
            "Imagine a perfect engine. It puts the one relevant book first. What can it put in "
            "the other four places?",
        ),
        Option(
            "Counting ten places would bring the target nearer",
            "More places do not bring more relevant books. The most that an engine could get "
            "would fall to `1 / 10 = 0.1`.",
        ),
        Option(
            "The engine misses the book in most of these searches",
            "A search that finds the book gets `1 / 5 = 0.2`, and one that misses it gets 0. "
            "What share must be finding it, for the mean to be 0.19?",
        ),
        Option(
            "The engine is already near the best that it could get",
            "With one relevant book, the most is `1 / 5 = 0.2`. The engine already has the book "
            "in its first five for `0.19 / 0.2 = 95%` of these queries. That is its recall at 5, "
            "which would make a far better target.",
            right=True,
        ),
    ],
    title="A target for precision",
    section="The top of the list",
)


def mean_reciprocal_rank(first: list[int], second: list[int], failed: int) -> float:
    total = 1 / min(first) + 1 / min(second)
    return total / (2 + failed)


def _two_successes(rng: Random) -> dict[str, Any]:
    first, second = (sorted(rng.sample(range(1, 11), found)) for found in (2, 3))
    return {"first": first, "second": second, "failed": rng.randint(2, 4)}


mrr_by_hand = ByHand(
    slug="mrr-by-hand",
    title="MRR by hand",
    section="The first good result",
    prompt="A search engine is tried on some queries. Counting the top result as place 1, it puts "
    "relevant results in places {{first}} for one query, and in places {{second}} for another. "
    "For the other {{failed}} queries it returns nothing relevant. What is its mean reciprocal "
    "rank, from 0 to 1?",
    reference=mean_reciprocal_rank,
    numbers={"first": [2, 4], "second": [5, 6, 9], "failed": 2},
    draw=_two_successes,
    mistakes=[
        Mistake(
            "failures-left-out",
            lambda first, second, failed: mean_reciprocal_rank(first, second, 0),
            "You left out the searches that found nothing relevant. Each has a reciprocal rank "
            "of 0, and still counts in the mean.",
        ),
        Mistake(
            "every-relevant-result",
            lambda first, second, failed: sum(1 / p for p in first + second) / (2 + failed),
            "You counted every relevant result. Reciprocal rank looks only at the first for each "
            "query.",
        ),
        Mistake(
            "mean-place-first",
            lambda first, second, failed: 2 / (min(first) + min(second)),
            "You took the mean of the places, and then one over that. Take one over each place "
            "first, with 0 for a failed search, and then the mean.",
        ),
        Mistake(
            "last-relevant-result",
            lambda first, second, failed: mean_reciprocal_rank(first[-1:], second[-1:], failed),
            "You used each query's last relevant result. The reader stops at the first.",
        ),
    ],
    hints=[
        "For each query, only the relevant result nearest the top matters.",
        "Take one over its place, or 0 for a query with nothing relevant. Add those up, and "
        "divide by the number of all the queries.",
    ],
    reasoning="Each query gets one over the place of its first relevant result. A failed search "
    "gets 0, and stays in the mean.",
)


def search_average_precision(places: list[int], relevant: int) -> float:
    precisions = [found / place for found, place in enumerate(places, start=1)]
    return sum(precisions) / relevant


search_average_precision_by_hand = ByHand(
    slug="search-average-precision",
    title="Average precision with books missing",
    section="Every good result",
    prompt="A catalogue has {{relevant}} books that are relevant to a query. Counting the top "
    "result as place 1, a search puts relevant books in places {{places}}, and does not return "
    "the others. What is its average precision for this query, from 0 to 1?",
    reference=search_average_precision,
    numbers={"places": [1, 3, 8], "relevant": 5},
    draw=lambda rng: {"places": sorted(rng.sample(range(1, 11), 3)), "relevant": rng.randint(4, 8)},
    mistakes=[
        Mistake(
            "only-those-found",
            lambda places, relevant: search_average_precision(places, len(places)),
            "You divided by the relevant books that were returned. Each one that was missed adds "
            "a precision of 0, so divide by all the relevant books in the catalogue.",
        ),
        Mistake(
            "one-book-each-time",
            lambda places, relevant: sum(1 / place for place in places) / relevant,
            "You counted one book at each stop. Precision counts all the relevant books so far.",
        ),
        Mistake(
            "recall",
            lambda places, relevant: len(places) / relevant,
            "That is the recall, which takes no notice of the places. Work out the precision at "
            "each relevant book.",
        ),
    ],
    hints=[
        "Stop at each relevant book. Divide the relevant books so far by the place.",
        "Add up those precisions. A book that was never returned adds nothing to the sum, but "
        "it counts in what you divide by.",
    ],
    reasoning="There is one precision for each relevant book in the catalogue, and it is 0 for "
    "a book that was missed. Otherwise, returning one sure book would be a perfect search.",
)


def ndcg_of_four(shown: list[int], missed: int) -> float:
    logs = [math.log(place + 1) / math.log(2) for place in range(1, 5)]  # log2(place + 1)
    dcg = sum(grade / log for grade, log in zip(shown, logs))
    ideal = sum(grade / log for grade, log in zip(sorted([*shown, missed], reverse=True), logs))
    return dcg / ideal


def _dcg(gains: list[int], divisor: Callable[[int], float] = lambda p: math.log2(p + 1)) -> float:
    return sum(gain / divisor(place) for place, gain in enumerate(gains, start=1))


def _best(grades: list[int], k: int) -> list[int]:
    return sorted(grades, reverse=True)[:k]


def _against_its_own_books(shown: list[int], judged: list[int], k: int) -> float:
    return _dcg(shown[:k]) / _dcg(_best(shown, k)) if any(shown) else 0


def _with_doubling_gains(shown: list[int], judged: list[int], k: int) -> float:
    return ndcg_at([2**grade - 1 for grade in shown], [2**grade - 1 for grade in judged], k)


# Both exercises on nDCG invite these. Each takes the grades shown, all the grades, and k.
_NDCG_MISTAKES = [
    Mistake(
        "ideal-of-those-shown",
        _against_its_own_books,
        "Your ideal list has only the books that the search returned. It should have the best "
        "in the catalogue, including any that the search missed.",
    ),
    Mistake(
        "not-normalised",
        lambda shown, judged, k: _dcg(shown[:k]),
        "That is the DCG. Divide it by the DCG of the ideal list.",
    ),
    Mistake(
        "divided-by-place",
        lambda shown, judged, k: _dcg(shown[:k], float) / _dcg(_best(judged, k), float),
        "You divided each gain by its place. Divide it by `log2(place + 1)`, which grows more "
        "slowly.",
    ),
    Mistake(
        "no-discount",
        lambda shown, judged, k: sum(shown[:k]) / sum(_best(judged, k)),
        "You added up the grades as they are, so their order makes no difference. Divide each "
        "by `log2(place + 1)` first.",
    ),
    Mistake(
        "ideal-not-discounted",
        lambda shown, judged, k: _dcg(shown[:k]) / sum(_best(judged, k)),
        "You divided by the plain sum of the best grades. The ideal list is discounted too, or "
        "a perfect search could not reach 1.",
    ),
    Mistake(
        "doubling-gains",
        _with_doubling_gains,
        "You used `2 ** grade - 1` as the gain, as some programs do. Here the gain is the grade "
        "itself.",
    ),
]


def _given_one_missed(mistake: Mistake) -> Mistake:
    def compute(shown: list[int], missed: int) -> Any:
        return mistake.compute(shown, [*shown, missed], len(shown))

    return Mistake(mistake.name, compute, mistake.sentence)


def _four_grades(rng: Random) -> dict[str, Any]:
    return {"shown": rng.sample([0, *rng.choices([1, 2, 3], k=3)], 4), "missed": rng.randint(1, 3)}


ndcg_by_hand = ByHand(
    slug="ndcg-by-hand",
    title="Work out an nDCG",
    section="Some results are better than others",
    prompt="A search returns four books, whose relevance grades from the top are {{shown}}. The "
    "catalogue has just one other relevant book, which the search missed, and its grade is "
    "{{missed}}. What is the nDCG of the first four places, from 0 to 1? Use each grade as "
    "the gain, divide it by `log2(place + 1)`, and do not round along the way. That logarithm is "
    "`math.log2` in Python, and `ln(place + 1) / ln(2)` on a calculator.",
    reference=ndcg_of_four,
    numbers={"shown": [1, 0, 2, 1], "missed": 2},
    draw=_four_grades,
    mistakes=[_given_one_missed(mistake) for mistake in _NDCG_MISTAKES],
    hints=[
        "Divide each grade by `log2(place + 1)`, with the top book in place 1, and add them up. "
        "That is the DCG.",
        "For the ideal list, take the best four of all five books, highest grade first. Work out "
        "its DCG in the same way, and divide the search's DCG by it.",
    ],
    reasoning="The search is compared with the best list that the catalogue allows. So it loses "
    "for the book that it missed, as well as for any that are out of order.",
)

fourth_place_to_first = Question(
    "fourth-place-to-first",
    "Each query to a help site has one page that answers it. An update moves that page from "
    "fourth place to first for many queries, and leaves the other queries as they were. Which "
    "metric shows the improvement?",
    [
        Option(
            "Mean reciprocal rank",
            "For each of those queries it rises from `1 / 4 = 0.25` to 1. The page was among the "
            "first five all along, so metrics that only count those five cannot see the change.",
            right=True,
        ),
        Option(
            "Mean precision at 5",
            "One of the first five results was relevant before, and one is now. Both times that "
            "is `1 / 5 = 20%`.",
        ),
        Option(
            "Mean recall at 5",
            "The one relevant page was already among the first five, so recall was already 1.",
        ),
        Option(
            "All three equally",
            "Two of them only count the relevant pages in the first five places. Has that count "
            "changed?",
        ),
    ],
    title="From fourth place to first",
    section="Move the results",
)

one_auc_for_all_searches = Question(
    "one-auc-for-all-searches",
    "A table has a row for each query and book, with a label for whether the book is relevant and "
    "the search engine's score. It covers hundreds of queries, some broad and some narrow. The "
    "AUC of all the rows together is 0.85.\n\n"
    "What does that figure show?",
    [
        Option(
            "About 85% of the pairs within a search are in the right order",
            "The AUC pairs every relevant row with every irrelevant row. With hundreds of "
            "queries, how many of those pairs come from the same search?",
        ),
        Option(
            "The order within a search is better than random, on average",
            "Suppose that the engine only notices which queries are broad, with many relevant "
            "books, and gives all their books high scores. Which pairs would it win?",
        ),
        Option(
            "A relevant row usually outscores an irrelevant one from another search",
            "Nearly all the pairs take their two rows from different searches, so those pairs "
            "decide the AUC. An engine can win most of them by giving high scores to every book "
            "for a broad query, where most are relevant. Within each search, the order could "
            "still be random.",
            right=True,
        ),
        Option(
            "The first result is relevant in about 85% of searches",
            "That would be precision at 1. AUC is a share of pairs of rows, and takes no special "
            "notice of the first place.",
        ),
    ],
    title="An AUC for the whole table",
    section="Many queries",
)

last_years_judgements = Question(
    "last-years-judgements",
    "A librarian graded the first five results of the old search engine for each of 100 queries. "
    "Any other book counts as irrelevant. On those labels, a new engine has a far lower precision "
    "at 5 than the old one. Most of its first five results were never graded.\n\n"
    "What should the library do next?",
    [
        Option(
            "Keep the old engine, which won on the same labels",
            "The labels are the same, but the old engine chose which books got them. Could any "
            "engine, however good, beat it on these labels?",
        ),
        Option(
            "Grade the new engine's first five results as well",
            "So far, a good book counts only if the old engine found it too, so the new one "
            "could never have won. It may be better or worse. Once both engines' first five are "
            "graded, both precisions are exact for these queries.",
            right=True,
        ),
        Option(
            "Grade the old engine's first five for more queries",
            "More queries reduce luck, and this is not luck. Each new query would favour the old "
            "engine in just the same way.",
        ),
        Option(
            "Count the ungraded books as relevant, and compare again",
            "That gives the most that the new engine could get. An engine that returned books at "
            "random would then look nearly perfect.",
        ),
    ],
    title="A new engine on old labels",
    section="Books that nobody has judged",
)

passages_for_an_assistant = Question(
    "passages-for-an-assistant",
    "An assistant answers questions on a library's rules. A search finds ten passages, and a "
    "language model reads all ten and writes the answer. Each question needs facts from two or "
    "three passages, and cannot be answered if one is missing.\n\n"
    "Which metric best shows whether the search gives the model what it needs?",
    [
        Option(
            "Mean reciprocal rank",
            "That is perfect as soon as one relevant passage comes first, even if the others are "
            "never found.",
        ),
        Option(
            "Precision at 1",
            "The model reads all ten passages, and the first alone is never enough.",
        ),
        Option(
            "Recall at 10",
            "It is the share of the needed passages that reach the model, and it is 1 only when "
            "they all do. Since one missing passage spoils an answer, also report the share of "
            "questions for which it is 1.",
            right=True,
        ),
        Option(
            "Recall at 100",
            "That gives credit for a passage in fiftieth place, which the model never sees.",
        ),
    ],
    title="Ten passages for a language model",
    section="Search that feeds a language model",
)


def recall_at(shown: list[str], relevant: list[str], k: int) -> float:
    found = [book for book in shown[:k] if book in relevant]
    return len(found) / len(relevant)


def _found(shown: list[str], relevant: list[str]) -> int:
    return sum(book in relevant for book in shown)


def _names_and_k(rng: Random) -> tuple[list[str], list[str], int]:
    books = ["b1", "b2", "b3", "b10", "b12", "b21", "b30"]
    shown, relevant = (rng.sample(books, rng.randint(1, most)) for most in (6, 4))
    return shown, relevant, rng.randint(1, 6)


write_recall_at_k = WriteFunction(
    slug="write-recall-at-k",
    title="Write recall at k",
    section="The top of the list",
    prompt="`shown` lists the names of the books that a search returned, from the top, with no "
    "repeats. It may have fewer than `k` books. `relevant` lists every book in the catalogue that "
    "is relevant to the query, and has at least one.\n\n"
    "Fill in the blanks to return the recall at `k`, from 0 to 1.",
    stub="""
        def recall_at(shown, relevant, k):
            found = ...
            return ...
    """,
    reference=recall_at,
    cases=[
        (["a", "b", "c", "d"], ["b", "d", "e"], 2),
        (["a", "b", "c", "d", "e"], ["c", "a", "d", "f", "g"], 3),
        (["a", "b"], ["b"], 5),
        (["a", "b", "c"], ["c"], 2),
        (["c", "a"], ["a", "b", "c", "d"], 1),
    ],
    draw=_names_and_k,
    wide_draw=wide.search_results,
    mistakes=[
        Mistake(
            "precision",
            lambda shown, relevant, k: _found(shown[:k], relevant) / k,
            "Dividing by `k` gives precision. Recall divides by the number of relevant books.",
        ),
        Mistake(
            "whole-list",
            lambda shown, relevant, k: _found(shown, relevant) / len(relevant),
            "You counted relevant books anywhere in the list. Only the first `k` places count.",
        ),
        Mistake(
            "of-those-returned",
            lambda shown, relevant, k: _found(shown[:k], relevant) / (_found(shown, relevant) or 1),
            "You divided by the relevant books that the search returned. Those that it missed "
            "count too.",
        ),
        Mistake(
            "capped-at-k",
            lambda shown, relevant, k: _found(shown[:k], relevant) / min(k, len(relevant)),
            "You divided by no more than `k`. Recall divides by all the relevant books, even "
            "when they could not all fit in `k` places.",
        ),
        Mistake(
            "past-the-end",
            lambda shown, relevant, k: sum(shown[i] in relevant for i in range(k)) / len(relevant),
            "You look at `k` places, but `shown` may have fewer books than that. The slice "
            "`shown[:k]` stops at the end of the list.",
        ),
    ],
    hints=[
        "`shown[:k]` is the first `k` books. Keep those that are `in relevant`.",
        "Divide the number that you kept by the number of relevant books in the catalogue.",
    ],
    reasoning="Precision and recall at `k` count the same books. Precision divides by the "
    "places, and recall by the relevant books, whether or not the search returned them.",
)


def ndcg_at(shown: list[int], judged: list[int], k: int) -> float:
    best = sorted(judged, reverse=True)
    dcg = sum(grade / math.log2(place + 1) for place, grade in enumerate(shown[:k], start=1))
    ideal = sum(grade / math.log2(place + 1) for place, grade in enumerate(best[:k], start=1))
    return dcg / ideal


def _grades_and_k(rng: Random) -> tuple[list[int], list[int], int]:
    grades = [rng.randint(1, 3), *rng.choices([0, 0, 1, 2, 3], k=rng.randint(1, 6))]
    shown = rng.sample(grades, rng.randint(1, len(grades)))
    return shown, rng.sample(grades, len(grades)), rng.randint(1, 6)


write_ndcg_at_k = WriteFunction(
    slug="write-ndcg-at-k",
    title="Write nDCG at k",
    section="Some results are better than others",
    prompt="`shown` lists the relevance grades of the books that a search returned, from the top. "
    "`judged` lists the grades of all the books for this query, returned or not, in any order. At "
    "least one of those is above 0. Either list may have fewer than `k` books.\n\n"
    "Return the nDCG at `k`, from 0 to 1. Use each grade as the gain, and divide it by "
    "`math.log2(place + 1)`, where the top book is in place 1.",
    stub="""
        import math


        def ndcg_at(shown, judged, k):
            return ...
    """,
    reference=ndcg_at,
    cases=[
        ([0, 2, 1], [1, 0, 2], 3),
        ([1, 0, 1], [0, 1, 2, 1], 3),
        ([1, 2, 0, 3], [1, 3, 0, 2, 2], 2),
        ([2, 1], [1, 2], 5),
        ([1], [1, 1, 3], 3),
        ([0, 0, 1], [0, 1, 0], 2),
        ([1, 2, 2], [2, 3, 1, 3, 2, 0], 4),
    ],
    draw=_grades_and_k,
    wide_draw=wide.graded_results,
    mistakes=[
        *_NDCG_MISTAKES,
        Mistake(
            "ideal-not-cut",
            lambda shown, judged, k: _dcg(shown[:k]) / _dcg(_best(judged, len(judged))),
            "Your ideal list runs past place `k`, so even a perfect search may not reach 1. Cut "
            "both lists at `k`.",
        ),
        Mistake(
            "k-ignored",
            lambda shown, judged, k: ndcg_at(shown, judged, len(judged)),
            "You used the whole of both lists. Only the first `k` places of each count.",
        ),
        Mistake(
            "cut-before-sorting",
            lambda shown, judged, k: _dcg(shown[:k]) / (_dcg(_best(judged[:k], k)) or math.nan),
            "You cut `judged` at `k` before you sorted it, which may throw away the best books. "
            "Sort first.",
        ),
    ],
    hints=[
        "`enumerate(shown[:k], start=1)` gives each place with its grade. Add up the discounted "
        "grades for the DCG.",
        "`sorted(judged, reverse=True)` is the ideal order. Work out the DCG of its first `k` "
        "in the same way, and divide the search's DCG by that.",
    ],
    reasoning="The same sum is worked out twice: for the list that was shown, and for the best "
    "list there could have been. Both stop at place `k`, so a perfect search gets exactly 1.",
)

perfect_ndcg_claim = Question(
    "perfect-ndcg-claim",
    "A catalogue has just two books that are relevant to a query, with the grades 2 and 1. A "
    "search returns five books, whose grades from the top are `[2, 1, 0, 0, 0]`. A colleague "
    "writes:\n\n"
    '> "Precision at 5 is only 40%. But `ndcg_score([[2, 1, 0, 0, 0]], [[5, 4, 3, 2, 1]], k=5)` '
    'gives 1.0, and no list of five books could be better."\n\n'
    "The code does give 1.0<!-- metrics.ndcg_score([[2, 1, 0, 0, 0]], [[5, 4, 3, 2, 1]], k=5) "
    "-->. Does the claim hold?",
    [
        Option(
            "Yes: the ideal list has the same grades in this order",
            "Both relevant books are at the top, with the better one first. The catalogue has "
            "nothing better for the other three places, so even a perfect search has a precision "
            "at 5 of `2 / 5 = 40%`.",
            right=True,
        ),
        Option(
            "No: the second table has to hold the places, from 1 to 5",
            "The highest score is shown first, so falling scores are right. Passing the places "
            "would turn the list upside down.",
        ),
        Option(
            "No: nDCG is 1 whenever the first result is relevant",
            "That describes reciprocal rank. nDCG adds up the gain in every place, and compares "
            "the sum with the best possible. What would the best five books be?",
        ),
        Option(
            "No: an irrelevant book has to be given a grade of −1",
            "An irrelevant book has a grade of 0. It does its harm by taking a place that a "
            "better book could have had. Is there any better book?",
        ),
    ],
    title="A claim about five results",
    section="Some results are better than others",
)


def _places(setting: Any) -> list[int]:
    """Where the three relevant books are, from the top."""
    return sorted([setting.hive, setting.honeybee, setting.swarms])


TASKS = [
    Task(
        "ideal-order",
        "reorder_results",
        "Put the books in the ideal order.",
        lambda s: s.hive == 1 and _places(s) == [1, 2, 3],
        "Which books would the reader want to see first? They are not all equally useful.",
        "With the grades 2, 1 and 1 on top, reciprocal rank, average precision and nDCG all reach "
        "1. Precision at 5<!-- given --> cannot: with only three relevant books, its ceiling is `3 "
        "/ 5 = 60%`.",
    ),
    Task(
        "only-ndcg-notices",
        "reorder_results",
        "With k at 5, change nDCG while the other four metrics stay at their ticks.",
        lambda s: s.k == 5 and _places(s) == [2, 3, 5] and s.hive != 2,
        "The relevant books start in places 2, 3<!-- given --> and 5. Keep those places filled.",
        "Swap *Your First Hive* with another relevant book, and the relevant books still fill "
        "places 2, 3 and 5. That is all that the other four metrics see. Only nDCG knows that the "
        "best book has moved down.",
    ),
    Task(
        "first-right-rest-wrong",
        "reorder_results",
        "With k at 5, keep the reciprocal rank at 1, and make nDCG as low as you can.",
        lambda s: s.k == 5 and _places(s)[0] == 1 and _places(s)[1] > 5 and s.hive != 1,
        "Reciprocal rank needs just one relevant book, and does not mind which.",
        "With a partly useful book on top and the other two below the line, reciprocal rank is "
        "perfect, while nDCG at 5 is `1 / 3.131 = 0.319`. Move those two to other places below "
        "the line, and only average precision can notice.",
    ),
    Task(
        "dig-down-the-old-lists",
        "unjudged_results",
        "Judging only the old engine's results, get the new engine measured as the better one.",
        lambda s: (
            s.new_depth == 0
            and number_in(s.numbers["New engine's precision at 5"], 0)
            > number_in(s.numbers["Old engine's precision at 5"], 0)
        ),
        "Leave the new engine's slider at 0. Its good books are somewhere in the old engine's "
        "lists, but how far down?",
        "You must judge at least the old engine's top 100<!-- given -->, which is 10,000<!-- "
        "reading('unjudged_results', 'Judgements made', old_depth=100) --> judgements. At a depth "
        "of 100 the new engine is ahead, and is still measured too low. Digging down the old lists "
        "is a slow cure.",
    ),
    Task(
        "exact-with-few-judgements",
        "unjudged_results",
        "Measure both engines' precision at 5 exactly, with fewer than 1,000<!-- given --> "
        "judgements.",
        lambda s: (
            s.numbers["New engine's top 5 unjudged"] == "0%"
            and number_in(s.numbers["Judgements made"]) < 1000
        ),
        "Which books does precision at 5 depend on? Judge those and no others.",
        "Judging both top fives takes only 953<!-- reading('unjudged_results', 'Judgements made', "
        "new_depth=5) --> judgements, since a book on both lists is judged once. No other book can "
        "affect precision at 5, so both figures are exact.",
    ),
]
