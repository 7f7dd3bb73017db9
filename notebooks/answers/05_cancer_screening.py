import math

from lessons_lib.display.guest_lists import MARK
from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in
from lessons_lib.metrics import accuracy_score, count_outcomes

which_test_is_more_accurate = Question(
    "which-test-is-more-accurate",
    "A clinic screens 100 people, of whom 5 have cancer. The clinic's test finds 4 of the 5 "
    "cancers, and wrongly flags 6 of the 95 other people. A broken test flags nobody at all. "
    "Which has the higher accuracy?",
    [
        Option(
            "The clinic's test, by a long way",
            "It is far more useful. But count its mistakes, of both kinds, and then count the "
            "broken test's.",
        ),
        Option(
            "The clinic's test, narrowly",
            "It is narrow, but the other way. The clinic's test makes `1 + 6 = 7` mistakes. "
            "How many does the broken one make?",
        ),
        Option(
            "The broken test, narrowly",
            "It makes 5 mistakes, for an accuracy of 95%<!-- CANCER_NOBODY.accuracy -->. The "
            "clinic's test makes `1 + 6 = 7`, for 93%<!-- clinic.accuracy -->. Accuracy prefers "
            "the test that never finds a cancer.",
            right=True,
        ),
    ],
    title="A working test and a broken one",
    section="What each outcome means",
    ordered=True,
)

out_of_whom = Question(
    "out-of-whom",
    'An airport scanner flags the bags that seem to hold a knife. A traveller asks: "If I have '
    'packed no knife, how likely is my bag to go straight through?" Which metric answers them?',
    [
        Option(
            "Precision",
            'Precision starts from the bags that are flagged. It answers: "If my bag is flagged, '
            'how likely is it to hold a knife?"',
        ),
        Option(
            "Specificity",
            'The words after "if" name the denominator. Here they name the bags with no knife, '
            "which are the negatives, and specificity is the share of them that are not flagged.",
            right=True,
        ),
        Option(
            "Recall",
            'Recall starts from the positives. It answers: "If my bag holds a knife, how likely '
            'is the scanner to flag it?"',
        ),
        Option(
            "Accuracy",
            "Accuracy is out of all the bags. This question is only about bags with no knife.",
        ),
    ],
    title="Which metric answers the question?",
    section="Out of whom?",
)

no_alarms = Question(
    "no-alarms",
    "A test for cancer is given to a group of people, of whom 5% have cancer. It flags nobody. "
    "What is its precision?",
    [
        Option(
            "0, because it found no cancer",
            "Finding no cancer makes its *recall* 0. A precision of 0 would mean that it raised "
            "alarms and all were false.",
        ),
        Option(
            "1, because it raised no false alarm",
            "Raising no false alarm makes its *specificity* 1. A precision of 1 would mean that "
            "it raised alarms and all were true.",
        ),
        Option(
            "0.05, because that share of people has cancer",
            "That is the precision of flagging everybody. Here, who is in the denominator?",
        ),
        Option(
            "It has none, because it raised no alarm",
            "Precision is a share of the people flagged, and there are no such people. You "
            "cannot take a share of nothing.",
            right=True,
        ),
    ],
    title="A test that flags nobody",
    section="Three ways to cheat",
)


def precision_and_recall(people: int, ill: int, flagged: int, found: int) -> dict[str, float]:
    return {"precision": found / flagged, "recall": found / ill}


precision_and_recall_by_hand = ByHand(
    slug="precision-and-recall-by-hand",
    title="Precision and recall by hand",
    section="Out of whom?",
    prompt="A clinic screens {{people}} people, of whom {{ill}} have cancer. Its test flags "
    "{{flagged}} people, and {{found}} of those have cancer. Give the test's precision and its "
    "recall, as shares from 0 to 1.",
    reference=precision_and_recall,
    numbers={"people": 400, "ill": 20, "flagged": 50, "found": 15},
    draw=lambda rng: {
        "people": 50 * rng.randint(6, 14),
        "ill": rng.randint(20, 32),
        "flagged": rng.randint(40, 75),
        "found": rng.randint(11, 19),
    },
    mistakes=[
        Mistake(
            "swapped",
            lambda people, ill, flagged, found: precision_and_recall(people, flagged, ill, found),
            "You have them the wrong way round. Precision is out of the people flagged, and "
            "recall is out of the people with cancer.",
        ),
        Mistake(
            "all-flags-false",
            lambda **n: (
                precision_and_recall(**n) | {"precision": n["found"] / (n["found"] + n["flagged"])}
            ),
            "Recall is right. For precision you took everyone flagged as a false positive. The "
            "number flagged is already TP + FP, so it is the whole denominator.",
        ),
        Mistake(
            "precision-of-everyone",
            lambda **n: precision_and_recall(**n) | {"precision": n["found"] / n["people"]},
            "Recall is right. For precision you divided by everyone screened. Divide by the "
            "people who were flagged.",
        ),
        Mistake(
            "both-of-everyone",
            lambda people, found, **_: {"precision": found / people, "recall": found / people},
            "You divided by everyone screened. Each of these metrics is out of a smaller group.",
        ),
        Mistake(
            "found-counted-twice",
            lambda ill, flagged, found, **_: {
                "precision": found / (found + flagged),
                "recall": found / (found + ill),
            },
            "Both denominators count the true positives twice. The number flagged is already "
            "TP + FP, and the number with cancer is already TP + FN.",
            added_later=True,
        ),
    ],
    hints=[
        "Both fractions have the same people on top: those who have cancer and were flagged.",
        "Precision divides by the people flagged. Recall divides by the people with cancer. One "
        "number in the question is not needed.",
    ],
    reasoning="The true positives are divided by the people flagged for precision, and by the "
    "people with cancer for recall. Neither uses the true negatives, so the total is not needed.",
)


def specificity_from_story(people: int, ill: int, found: int, false_alarms: int) -> float:
    negatives = people - ill
    return (negatives - false_alarms) / negatives


specificity_by_hand = ByHand(
    slug="specificity-by-hand",
    title="Specificity by hand",
    section="Specificity: start from the people without cancer",
    prompt="A clinic screens {{people}} people, of whom {{ill}} have cancer. Its test finds "
    "{{found}} of the cancers, and also flags {{false_alarms}} people who have no cancer. What is "
    "its specificity, as a share from 0 to 1?",
    reference=specificity_from_story,
    numbers={"people": 250, "ill": 10, "found": 7, "false_alarms": 36},
    draw=lambda rng: {
        "people": 10 * rng.randint(20, 40),
        "ill": rng.randint(10, 24),
        "found": rng.randint(5, 9),
        "false_alarms": rng.randint(25, 70),
    },
    mistakes=[
        Mistake(
            "share-flagged",
            lambda **numbers: 1 - specificity_from_story(**numbers),
            "That is the share of people without cancer who were flagged. Specificity is the "
            "share who were cleared.",
        ),
        Mistake(
            "of-everyone",
            lambda people, ill, false_alarms, **_: (people - ill - false_alarms) / people,
            "Your true negatives are right, but you divided by everyone. Divide by the people "
            "without cancer.",
        ),
        Mistake(
            "everyone-negative",
            lambda people, false_alarms, **_: (people - false_alarms) / people,
            "You started from everyone screened. First set aside the people with cancer: "
            "specificity is only about the others.",
        ),
        Mistake(
            "of-those-cleared",
            lambda people, ill, found, false_alarms: (
                (people - ill - false_alarms) / (people - found - false_alarms)
            ),
            "You divided by the people who were cleared, TN + FN. Specificity divides by the "
            "people without cancer, TN + FP.",
        ),
        Mistake(
            "recall",
            lambda ill, found, **_: found / ill,
            "That is recall, or sensitivity. Specificity is about the people without cancer.",
        ),
    ],
    hints=[
        "How many people have no cancer? They are the denominator.",
        "Of the people without cancer, take away those who were flagged. The rest are the true "
        "negatives.",
    ],
    reasoning="Specificity looks only at the people without cancer, so the number of cancers "
    "found plays no part in it.",
)

search_results = Question(
    "search-results",
    "A library has 40 books on bees. You search its catalogue for bees and get 10 results, of "
    "which 9 are about bees. How did the search do?",
    [
        Option(
            "High precision, low recall",
            "You can trust the results: precision is `9 / 10 = 90%`. But most of the books on "
            "bees are not among them: recall is `9 / 40 = 22.5%`. From the page of results you "
            "can judge precision, but you cannot see what was missed.",
            right=True,
        ),
        Option(
            "Low precision, high recall",
            "That would be a long list with nearly all the bee books in it, buried among "
            "others. This list is short and clean.",
        ),
        Option(
            "High precision, high recall",
            "9 of 10 is out of the results, so it is precision. Recall is out of all 40 books "
            "on bees.",
        ),
    ],
    title="Searching for books on bees",
    section="Be the model",
)

_CASES = [
    ([1, 1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0]),
    ([0, 1, 0, 1, 1, 0], [0, 1, 0, 0, 0, 0]),
    ([1, 0, 0, 0], [1, 1, 1, 1]),
    ([1, 0, 0], [0, 1, 0]),
    ([1, 0, 0], [0, 0, 0]),
    ([0, 0, 0], [0, 1, 0]),
]


def recall(y_true: list[int], y_pred: list[int]) -> float:
    pairs = list(zip(y_true, y_pred))
    tp = pairs.count((1, 1))
    fn = pairs.count((1, 0))
    if tp + fn == 0:
        return float("nan")
    return tp / (tp + fn)


def precision(y_true: list[int], y_pred: list[int]) -> float:
    pairs = list(zip(y_true, y_pred))
    tp = pairs.count((1, 1))
    fp = pairs.count((0, 1))
    if tp + fp == 0:
        return float("nan")
    return tp / (tp + fp)


def _true_positives_of_everyone(y_true: list[int], y_pred: list[int]) -> float:
    return count_outcomes(y_true, y_pred).tp / len(y_true)


write_recall = WriteFunction(
    slug="write-recall",
    title="Write recall",
    section="Recall: start from the people with cancer",
    prompt="`y_true` lists the labels, and `y_pred` lists the predictions for the same cases. "
    "Both use 1 for positive and 0 for negative. Fill in the blanks to return the recall, as a "
    "share from 0 to 1. Each item of `pairs` is (label, prediction). When recall is undefined, "
    'the function returns `float("nan")`.',
    stub="""
        def recall(y_true, y_pred):
            pairs = list(zip(y_true, y_pred))
            tp = pairs.count(...)
            fn = pairs.count(...)
            if tp + fn == 0:
                return float("nan")
            return ...
    """,
    reference=recall,
    cases=_CASES,
    draw=drawn.labels_and_predictions,
    wide_draw=wide.labels_and_predictions,
    mistakes=[
        Mistake(
            "precision",
            precision,
            "That is precision: you counted the false positives, `(0, 1)`. A false negative has "
            "the label 1 and the prediction 0.",
        ),
        Mistake(
            "share-missed",
            lambda y_true, y_pred: 1 - recall(y_true, y_pred),
            "That is the share of positives that were missed. Recall is the share found.",
        ),
        Mistake(
            "of-everyone",
            _true_positives_of_everyone,
            "You divided by all the cases. Recall is out of the positives alone, TP + FN.",
        ),
        Mistake(
            "no-brackets",
            lambda y_true, y_pred: (c := count_outcomes(y_true, y_pred)).tp / c.tp + c.fn,
            "Python divides before it adds, so `tp / tp + fn` needs brackets round the sum.",
            slip=Slip.BRACKETS,
        ),
        Mistake(
            "pair-without-brackets",
            lambda y_true, y_pred: list(zip(y_true, y_pred)).count(1, 1),  # type: ignore[call-arg, arg-type]
            "Something has the wrong type. The usual cause is `pairs.count(1, 1)`. A pair needs "
            "brackets of its own: `pairs.count((1, 1))`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "nothing-counted",
            lambda y_true, y_pred: math.nan,
            "You return `nan` every time. If both counts are 0, check that each pair is in round "
            "brackets: `[1, 1]` is a list, and never equals `(1, 1)`.",
            slip=Slip.PYTHON,
        ),
    ],
    hints=[
        "Both counts are of actual positives, so both pairs start with 1. A pair needs its own "
        "brackets, as in `pairs.count((0, 0))`.",
        "TP is `(1, 1)` and FN is `(1, 0)`. Divide TP by their sum.",
    ],
    reasoning="Recall is the true positives out of all the positives. False alarms do not appear "
    "in it, which is why flagging everybody makes it perfect.",
)

write_precision = WriteFunction(
    slug="write-precision",
    title="Write precision",
    section="Precision: start from the people flagged",
    prompt="`y_true` lists the labels, and `y_pred` lists the predictions for the same cases. "
    "Both use 1 for positive and 0 for negative. Return the precision, as a share from 0 to 1. "
    'Return `float("nan")` when precision is undefined.',
    reference=precision,
    cases=_CASES,
    draw=drawn.labels_and_predictions,
    wide_draw=wide.labels_and_predictions,
    mistakes=[
        Mistake(
            "recall",
            recall,
            "That is recall: you divided by the actual positives, TP + FN. Precision divides by "
            "the cases flagged, TP + FP.",
        ),
        Mistake(
            "zero-for-undefined",
            lambda y_true, y_pred: precision(y_true, y_pred) if any(y_pred) else 0,
            "The formula is right. But when nothing is flagged you return 0, which would say "
            'that every alarm was false. Return `float("nan")`.',
        ),
        Mistake(
            "one-for-undefined",
            lambda y_true, y_pred: precision(y_true, y_pred) if any(y_pred) else 1,
            "The formula is right. But when nothing is flagged you return 1, which would say "
            'that every alarm was true. Return `float("nan")`.',
        ),
        Mistake(
            "divides-by-zero",
            lambda y_true, y_pred: count_outcomes(y_true, y_pred).tp / sum(y_pred),
            "The formula is right, but when nothing is flagged it divides by zero. Check for "
            'that first, and return `float("nan")`.',
        ),
        Mistake(
            "undefined-too-often",
            lambda y_true, y_pred: precision(y_true, y_pred) or math.nan,
            "You return `nan` whenever TP is 0. If there were alarms and all were false, "
            "precision is 0. It is undefined only when TP + FP is 0.",
        ),
        Mistake(
            "accuracy",
            accuracy_score,
            "That is accuracy, which is out of everyone. Look only at the cases flagged.",
        ),
        Mistake(
            "checks-the-wrong-sum",
            lambda y_true, y_pred: (
                count_outcomes(y_true, y_pred).tp / sum(y_pred) if any(y_true) else math.nan
            ),
            "The formula is right, but you check whether TP + FN is 0. Check the sum that you "
            "divide by, TP + FP.",
        ),
        Mistake(
            "every-right-prediction",
            lambda y_true, y_pred: (
                accuracy_score(y_true, y_pred) * len(y_true) / (sum(y_pred) or math.nan)
            ),
            "You counted every right prediction, so the true negatives are on top too. Count "
            "only the cases in which the label and the prediction are both 1.",
        ),
    ],
    hints=[
        "Which two outcomes make up the cases that were flagged? `list(zip(y_true, y_pred))` "
        "gives a (label, prediction) pair for each case, and you can count those.",
        "Count TP, `(1, 1)`, and FP, `(0, 1)`. If their sum is 0, precision is undefined.",
    ],
    reasoning="Precision is the true positives out of all the cases flagged. Misses do not appear "
    "in it, which is why flagging one sure case makes it perfect.",
)

letter_claim = Question(
    "letter-claim",
    "A clinic screens 100<!-- clinic.total --> people. Its test finds 4<!-- clinic.tp --> of the "
    "5<!-- clinic.tp + clinic.fn --> who have cancer, and also flags 6<!-- clinic.fp --> who do "
    "not. Everyone flagged gets a letter. The clinic says:\n\n"
    '> "Our test detects 80% of cancers. Even so, if you have had our letter, your chance of '
    'having cancer is less than a half."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: the chance of cancer is the recall, which is 80%",
            "Recall is out of the people with cancer, and this chance is out of the people with a "
            "letter. Those are different groups. How many people had a letter?",
        ),
        Option(
            "Yes: the chance of cancer is the precision, which is 40%<!-- clinic.precision -->",
            "The test does find 80%<!-- clinic.recall --> of cancers. But of the people with a "
            "letter, only `4 / (4 + 6) = 40%` have cancer. Most cancers are flagged, and yet most "
            "flags are not cancers.",
            right=True,
        ),
        Option(
            "No: the chance of cancer is the precision, which is 80%",
            'Precision is the right metric. But "detects 80% of cancers" is out of the cancers, '
            "so that figure is the recall.",
        ),
        Option(
            "No: the chance of cancer is the specificity, which is 94%<!-- clinic.specificity -->",
            "Specificity is out of the people without cancer. Someone with a letter does not "
            "know whether they are in that group. They know only that they were flagged.",
        ),
    ],
    title="A claim in a clinic's letter",
    section="Out of whom?",
)


TASKS = [
    Task(
        "half-the-letters-right",
        "hundred_people",
        "Miss nobody, and make exactly half of the letters false alarms.",
        lambda s: (s.tp, s.fp) == (5, 5),
        "Flag everyone who has cancer first. How many others make them half of the shaded people?",
        "Recall is `5 / 5 = 100%`, and precision is `5 / 10 = 50%`. The same 5 people are on top "
        "of both. Recall is out of those with cancer, and precision is out of those flagged.",
    ),
    Task(
        "specific-and-useless",
        "hundred_people",
        "Send some letters, all to the wrong people, and still have a specificity above 95%<!-- "
        "given -->.",
        lambda s: s.tp == 0 and 1 <= s.fp <= 4,
        "Specificity is out of the 95 people without cancer. How many of them can you afford to "
        "flag?",
        "With 4 false alarms, specificity is still `91 / 95 = 95.8%`, although precision and "
        "recall are both 0. Specificity looks only at the people without cancer, so it cannot "
        "tell that nobody was found.",
    ),
    Task(
        "what-recall-ignores",
        "hundred_people",
        "Shade recall's denominator. Then bring precision below 10%<!-- given -->, while recall "
        "stays at 80%<!-- clinic.recall -->.",
        lambda s: s.shade == "recall" and s.tp == 4 and number_in(s.numbers["Precision"]) < 0.1,
        "One slider changes only people who are outside the shading.",
        "Recall is out of the 5 people with cancer, and nobody else is in its fraction. You can "
        "send the letter to any number of healthy people, and recall will not notice.",
    ),
    Task(
        "name-three-women",
        "names_game",
        "Study the guests, hide them, and name at least three of the five women. Then mark it.",
        lambda s: s.stage == MARK and number_in(s.numbers["Recall"]) >= 0.6,
        "Choose **Hide and type**, type the names in the box, and choose **Mark it**.",
        "Your recall is out of the five women, so each one that you forget lowers it. Your "
        "precision is out of the names that you typed, so each wrong name lowers that.",
    ),
    Task(
        "name-everyone",
        "names_game",
        "Get perfect recall the lazy way: type every name that you can remember, the men's too.",
        lambda s: (
            s.stage == MARK
            and number_in(s.numbers["Recall"]) == 1
            and number_in(s.numbers["Precision"]) < 1
        ),
        "You need all five women, and at least one other name. You may study the list again.",
        "The extra names cost you no recall, but each one is a false positive. Type all ten "
        "guests, and your precision is `5 / 10 = 50%`. A search engine that returns every page "
        "has perfect recall too.",
    ),
]
