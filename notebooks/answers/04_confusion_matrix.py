import math

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

same_accuracy = Question(
    "same-accuracy",
    "Two sorters each say Orange or Not Orange. They are tried on one crate of 100 fruit, of "
    "which 20 are oranges. Each has an accuracy of 80%. At most, how far apart can they be in the "
    "number of oranges that they find?",
    [
        Option(
            "0 oranges apart",
            "Each would find `0.8 × 20 = 16` if it were right about 80% of the oranges. But "
            "accuracy is 80% of all the fruit, and it does not say where the 20 mistakes fall.",
        ),
        Option(
            "4 oranges apart",
            "Each makes 20 mistakes, and there are 20 oranges. What if all of one sorter's "
            "mistakes were on the oranges?",
        ),
        Option(
            "20 oranges apart",
            "One misses all 20 oranges and is right about everything else. The other finds them "
            "all, and also lets in 20 other fruit. Each makes 20 mistakes.",
            right=True,
        ),
    ],
    title="Two sorters with the same accuracy",
    section="Accuracy, from the matrix",
    ordered=True,
)

name_the_outcome = Question(
    "name-the-outcome",
    "A mail filter looks for junk, which is the positive class. It lets a junk message through to "
    "your inbox. What is the outcome?",
    [
        Option(
            "A false positive",
            "The message is a positive, but the name's second word is what the model said.",
        ),
        Option(
            "A false negative",
            "The model said negative, and that was false. So every false negative is an actual "
            "positive that was missed.",
            right=True,
        ),
        Option(
            "A true negative",
            "The model did say negative. But *true* would mean that it was right, and this "
            "message is junk.",
        ),
        Option(
            "A true positive",
            "It truly is a positive, but a true positive is one that the model flagged.",
        ),
    ],
    title="Name the outcome",
    section="Four outcomes",
)


def four_counts(total: int, oranges: int, flagged: int, found: int) -> dict[str, int]:
    tp = found
    fn = oranges - tp
    fp = flagged - tp
    return {"tp": tp, "fn": fn, "fp": fp, "tn": total - tp - fn - fp}


fill_the_matrix = ByHand(
    slug="fill-the-matrix",
    title="Fill in a matrix",
    section="Count them",
    prompt="A crate has {{total}} fruit, of which {{oranges}} are oranges, the positive class. A "
    "model flags {{flagged}} fruit as oranges, and {{found}} of those really are. Work out the "
    "four counts of its confusion matrix: TP, FN, FP and TN. It helps to draw the matrix on paper.",
    reference=four_counts,
    numbers={"total": 200, "oranges": 45, "flagged": 60, "found": 36},
    draw=lambda rng: {
        "total": 10 * rng.randint(15, 30),
        "oranges": rng.randint(40, 55),
        "flagged": rng.randint(56, 80),
        "found": rng.randint(22, 38),
    },
    limits=(0, math.inf),
    mistakes=[
        Mistake(
            "swapped",
            lambda total, oranges, flagged, found: four_counts(total, flagged, oranges, found),
            "You swapped FN and FP. A false negative is an orange that was not flagged. A false "
            "positive was flagged, and is no orange.",
        ),
        Mistake(
            "whole-row",
            lambda **n: four_counts(**n) | {"tn": n["total"] - n["oranges"]},
            "Your TN is every fruit that is not an orange. Some of those were flagged: take away "
            "the false positives.",
        ),
        Mistake(
            "whole-column",
            lambda **n: four_counts(**n) | {"tn": n["total"] - n["flagged"]},
            "Your TN is every fruit that was not flagged. Some of those are oranges: take away "
            "the false negatives.",
        ),
        Mistake(
            "subtracted-twice",
            lambda **n: four_counts(**n) | {"tn": n["total"] - n["oranges"] - n["flagged"]},
            "For TN you took away the oranges and the flagged fruit. The true positives are in "
            "both groups, so they were taken away twice.",
        ),
        Mistake(
            "all-flags-false",
            lambda total, oranges, flagged, found: {
                "tp": found,
                "fn": oranges - found,
                "fp": flagged,
                "tn": total - oranges - flagged,
            },
            "You took all the flagged fruit as false positives, which makes TN wrong too. Some of "
            "them really are oranges.",
            added_later=True,
        ),
    ],
    hints=[
        "Start with TP: the fruit that are oranges and were flagged.",
        "The top row, TP + FN, is all the oranges. The left column, TP + FP, is all the flagged "
        "fruit. The four cells add up to the whole crate.",
    ],
    reasoning="The oranges that were not found are the false negatives. The flagged fruit that "
    "are not oranges are the false positives. All that is left is true negatives.",
)


def error(tp: int, fn: int, fp: int, tn: int) -> float:
    return (fn + fp) / (tp + fn + fp + tn)


error_by_hand = ByHand(
    slug="error-by-hand",
    title="The error",
    section="Accuracy, from the matrix",
    prompt="A model has TP = {{tp}}, FN = {{fn}}, FP = {{fp}} and TN = {{tn}}. What is its error, "
    "as a share from 0 to 1?",
    reference=error,
    numbers={"tp": 18, "fn": 7, "fp": 13, "tn": 87},
    draw=lambda rng: {
        "tp": rng.randint(12, 30),
        "fn": rng.randint(3, 11),
        "fp": rng.randint(8, 25),
        "tn": rng.randint(60, 120),
    },
    mistakes=[
        Mistake(
            "accuracy",
            lambda **counts: 1 - error(**counts),
            "That is the accuracy. The error is the share in the two *false* cells.",
        ),
        Mistake(
            "false-alarms-only",
            lambda tp, fn, fp, tn: fp / (tp + fn + fp + tn),
            "That counts the false positives alone. A miss is a wrong answer too.",
        ),
        Mistake(
            "misses-only",
            lambda tp, fn, fp, tn: fn / (tp + fn + fp + tn),
            "That counts the false negatives alone. A false alarm is a wrong answer too.",
        ),
        Mistake(
            "wrong-over-right",
            lambda tp, fn, fp, tn: (fn + fp) / (tp + tn),
            "You divided the wrong answers by the right ones. Divide by all four cells.",
        ),
        Mistake(
            "count",
            lambda fn, fp, **_: fn + fp,
            "That is the number of wrong answers. Divide it by the sum of all four cells.",
            added_later=True,
        ),
        Mistake(
            "rates-added",
            lambda tp, fn, fp, tn: fn / (tp + fn) + fp / (fp + tn),
            "You added each class's share of mistakes. Those are out of different groups. Add the "
            "mistakes first, and then divide by all the cases.",
            added_later=True,
        ),
    ],
    hints=[
        "Which two of the four outcomes are wrong answers?",
        "Add FN and FP, then divide by the sum of all four counts.",
    ],
    reasoning="The wrong answers are FN and FP, the two cells off the diagonal of the confusion "
    "matrix. With the accuracy, their share adds up to 1.",
)

stricter_rule = Question(
    "stricter-rule",
    "A machine looks for oranges, and flags a fruit when its colour is orange enough. You make "
    "the rule stricter, so that a fruit must be more orange to be flagged. What can happen to the "
    "two kinds of mistake?",
    [
        Option(
            "False positives can fall, and false negatives can rise",
            "A stricter rule only takes flags away. If an orange loses its flag, that is one more "
            "false negative. If any other fruit does, that is one false positive fewer.",
            right=True,
        ),
        Option(
            "False negatives can fall, and false positives can rise",
            "That is what a looser rule does. A stricter one flags fewer fruit, so it cannot "
            "raise a new false alarm.",
        ),
        Option(
            "False positives can fall, and false negatives can fall",
            "The machine is more careful about saying Orange, and so it says Not Orange more "
            "often. That cannot win back an orange that it was already missing.",
        ),
    ],
    title="A stricter rule",
    section="Move the rule",
)


def _cell(y_true: list[int], y_pred: list[int], label: int, prediction: int) -> int:
    return list(zip(y_true, y_pred)).count((label, prediction))


_CASES = [
    ([1, 1, 1, 0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]),
    ([0, 1, 1, 0, 1, 1], [0, 1, 0, 0, 1, 1]),
    ([1, 0, 0], [0, 0, 0]),
    ([1, 1], [1, 1]),
]


def false_negatives(y_true: list[int], y_pred: list[int]) -> int:
    return sum(label == 1 and prediction == 0 for label, prediction in zip(y_true, y_pred))


write_false_negatives = WriteFunction(
    slug="write-false-negatives",
    title="Count the misses",
    section="Four outcomes",
    prompt="`y_true` lists the labels, and `y_pred` lists the predictions for the same cases. "
    "Both use 1 for positive and 0 for negative. Fill in the blanks to return the number of false "
    "negatives.",
    stub="""
    def false_negatives(y_true, y_pred):
        return sum(label == ... and prediction == ... for label, prediction in zip(y_true, y_pred))
    """,
    reference=false_negatives,
    cases=_CASES,
    draw=drawn.labels_and_predictions,
    wide_draw=wide.labels_and_predictions,
    mistakes=[
        Mistake(
            "false-positives",
            lambda y_true, y_pred: _cell(y_true, y_pred, 0, 1),
            "Those are the false positives. In a false negative it is the *prediction* that is "
            "negative.",
        ),
        Mistake(
            "true-negatives",
            lambda y_true, y_pred: _cell(y_true, y_pred, 0, 0),
            "Those are the true negatives: the model said 0 and was right. You want the cases "
            "where it said 0 and was wrong.",
        ),
        Mistake(
            "true-positives",
            lambda y_true, y_pred: _cell(y_true, y_pred, 1, 1),
            "Those are the true positives. A false negative is a positive that was not flagged.",
        ),
        Mistake(
            "nothing-counted",
            lambda y_true, y_pred: 0,
            "Nothing was counted. The lists hold the numbers 1, for positive, and 0, for "
            "negative. Compare with those, without quotes.",
            slip=Slip.PYTHON,
        ),
    ],
    hints=[
        "The second word, *negative*, is what the model said.",
        "The model said 0, and that was false. So what was the label?",
    ],
    reasoning="A false negative has the label 1 and the prediction 0.",
)


def matrix(y_true: list[int], y_pred: list[int]) -> list[list[int]]:
    pairs = list(zip(y_true, y_pred))
    tp, fn = pairs.count((1, 1)), pairs.count((1, 0))
    fp, tn = pairs.count((0, 1)), pairs.count((0, 0))
    return [[tp, fn], [fp, tn]]


write_matrix = WriteFunction(
    slug="write-matrix",
    title="Write the matrix",
    section="Count them",
    prompt="Write a function that counts the whole confusion matrix. `y_true` lists the labels, "
    "and `y_pred` lists the predictions for the same cases. Both use 1 for positive and 0 for "
    "negative. Return the four counts as a list of two rows: `[[tp, fn], [fp, tn]]`. An outcome "
    "that never happens has a count of 0.",
    reference=matrix,
    cases=_CASES,
    draw=drawn.labels_and_predictions,
    wide_draw=wide.labels_and_predictions,
    mistakes=[
        Mistake(
            "swapped",
            lambda y_true, y_pred: matrix(y_pred, y_true),
            "FN and FP have changed places. The top row is the actual positives: those found "
            "(TP), then those missed (FN).",
        ),
        Mistake(
            "negative-first",
            lambda y_true, y_pred: [row[::-1] for row in matrix(y_true, y_pred)[::-1]],
            "The counts are right, but you put class 0 first, so TN is top left. That is "
            "scikit-learn's layout. This exercise asks for TP first.",
            slip=Slip.FORM,
        ),
        Mistake(
            "flat",
            lambda y_true, y_pred: [n for row in matrix(y_true, y_pred) for n in row],
            "The counts are right. Put them in two rows: `[[tp, fn], [fp, tn]]`.",
            slip=Slip.FORM,
        ),
        Mistake(
            "bottom-row-swapped",
            lambda y_true, y_pred: [(rows := matrix(y_true, y_pred))[0], rows[1][::-1]],
            "FP and TN have changed places. The left column is the cases that were flagged, so "
            "the bottom row starts with FP.",
        ),
        Mistake(
            "first-case-only",
            lambda y_true, y_pred: matrix(y_true[:1], y_pred[:1]),
            "Only the first case was counted. If your `return` is inside the loop, move it out, "
            "so that the loop can finish.",
            slip=Slip.PYTHON,
        ),
    ],
    hints=[
        "`zip(y_true, y_pred)` pairs each label with its prediction. Count the pairs of each "
        "kind, and keep the four counts in variables.",
        "As (label, prediction): TP is (1, 1), FN is (1, 0), FP is (0, 1) and TN is (0, 0).",
    ],
    reasoning="Each case is one of four pairs of label and prediction, and each cell counts one "
    "pair. The label picks the row and the prediction picks the column.",
)

sklearn_layout = Question(
    "sklearn-layout",
    "A crate has 20<!-- y_true.sum() --> oranges, labelled 1, and 80<!-- (y_true == 0).sum() --> "
    "other fruit, labelled 0. For a machine that flags oranges, scikit-learn's "
    "`confusion_matrix(y_true, y_pred)` gives `[[50, 30], [0, 20]]`<!-- confusion_matrix(y_true, "
    "y_pred) -->. What is the 50<!-- confusion_matrix(y_true, y_pred)[0, 0] --> at the top left, "
    "which starts the first row?",
    [
        Option(
            "The true positives",
            "That is where this course draws them. But the crate has only 20<!-- y_true.sum() --> "
            "oranges, so there cannot be 50 true positives.",
        ),
        Option(
            "The flagged fruit",
            "The machine does happen to flag 50 fruit, but that is the sum of a column. A cell "
            "counts one outcome.",
        ),
        Option(
            "The true negatives",
            "scikit-learn sorts the classes, so 0 comes before 1 and it prints "
            "`[[TN, FP], [FN, TP]]`. Rows are still actual, and columns predicted.",
            right=True,
        ),
    ],
    title="Reading scikit-learn's matrix",
    section="The matrix in scikit-learn",
)

ninety_seven_percent = Question(
    "ninety-seven-percent",
    "A model sorts a crate of 60 apples and 40 oranges, and its accuracy is 97%. What is the "
    "smallest number of the oranges that it could have found?",
    [
        Option(
            "0 of the 40",
            "Missing them all would be 40 mistakes. How many mistakes does 97% leave room for?",
        ),
        Option(
            "37 of the 40",
            "It made only 3<!-- 100 - 97 --> mistakes, so even at worst it found `37 / 40 = 92.5%` "
            "of the oranges. The same goes for the apples: so few mistakes cannot spoil a class "
            "that large. Its accuracy is also far above the baseline of 60%<!-- 60 / 100 -->.",
            right=True,
        ),
        Option(
            "39 of the 40",
            "That is about 97% of the oranges, but the mistakes need not be shared evenly. What "
            "if they were all on oranges?",
        ),
    ],
    title="Accuracy without the matrix",
    section="Apples and oranges",
)

read_the_digits = Question(
    "read-the-digits",
    "The largest number off the diagonal is "
    "12<!-- (confusion_matrix(actual, predicted) * (1 - np.eye(10))).max() -->. What does it say?",
    [
        Option(
            "12 nines were read as ones",
            "That would be in the row for nine and the column for one, and that cell is empty."
            "<!-- holds: confusion_matrix(actual, predicted)[9, 1] == 0 --> Rows are actual.",
        ),
        Option(
            "12<!-- confusion_matrix(actual, predicted)[1, 9] --> ones were read as nines",
            "The row is the actual digit, and the column is the prediction. No nine was read as "
            "a one, so a confusion need not run both ways.",
            right=True,
        ),
        Option(
            "12% of ones and nines were swapped",
            "The cells are counts of pictures, and each cell counts a mistake in one direction.",
        ),
    ],
    title="Reading the matrix of digits",
    section="More than two classes",
    needs_lesson=True,
)

first_accuracy_claim = Question(
    "first-accuracy-claim",
    "A machine flags the oranges in a crate of fruit. A tutorial compares it with tossing a "
    "coin:\n\n"
    '> "The machine has TP = 20, FN = 0, FP = 30 and TN = 50. So its accuracy is (20 + 30) / 100 '
    "= 50%, no better than the coin's.\"\n\n"
    "Does the claim hold?",
    [
        Option(
            "No: that sum is the share of fruit that were flagged",
            "TP + FP is every fruit that was flagged, so the tutorial counts the 30 false alarms "
            "as if they were right. Accuracy adds TP and TN: `(20 + 50) / 100 = 70%`<!-- "
            "machine.accuracy -->.",
            right=True,
        ),
        Option(
            "Yes: that sum is the share of fruit that were sorted rightly",
            "The 30 are false positives, which are wrong answers. They cannot count towards "
            "accuracy.",
        ),
        Option(
            "No: that sum is the share of fruit that were sorted wrongly",
            "The error is FN + FP over the total. This sum includes the 20 true positives, "
            "which are right answers.",
        ),
    ],
    title="A claim about a machine's accuracy",
    section="Accuracy, from the matrix",
)

second_accuracy_claim = Question(
    "second-accuracy-claim",
    "A tutorial says:\n\n"
    '> "Accuracy is (TP + FN) / total."\n\n'
    "Try that formula on two models that flag the oranges in the same crate of fruit. A coin has "
    "TP, FN, FP and TN of `10, 10, 40, 40`<!-- four(coin) -->, and a machine has `20, 0, 30, "
    "50`<!-- four(machine) -->. Does the claim hold?",
    [
        Option(
            "Yes: it gives the share of answers that are right",
            "It gives 20%<!-- coin.prevalence --> for both models, and their accuracies differ. "
            "FN counts wrong answers: the formula needs TN there.",
        ),
        Option(
            "No: it gives the share of oranges that are found",
            "That would divide TP by the number of oranges. This adds the oranges that were "
            "found to those that were missed.",
        ),
        Option(
            "No: it gives the share of fruit that are oranges",
            "TP + FN is every orange, found or missed. It comes to 20%<!-- machine.prevalence --> "
            "for any model on this crate. One wrong letter has made a formula that ignores the "
            "model.",
            right=True,
        ),
    ],
    title="A formula for accuracy",
    section="Accuracy, from the matrix",
)


TASKS = [
    Task(
        "no-false-positives",
        "four_cells",
        "Find a setting with no false positives.",
        lambda s: number_in(s.numbers["Outcomes"], 2) == 0,
        "A false positive is a square to the right of the line.",
        "The line must be at 89<!-- given --> or more,<!-- holds: fruit.colour.max() == 88 --> and "
        "that costs every orange: TP is 0, and FN is 20<!-- reading('four_cells', 'Outcomes', 1, "
        "colour=89) -->. The fruit with the deepest colour is not an orange, so the only way to "
        "raise no false alarm is to flag nothing.<!-- holds: not "
        "fruit.is_orange[fruit.colour.argmax()] -->",
    ),
    Task(
        "same-accuracy-no-finds",
        "four_cells",
        "At 60<!-- given -->, the accuracy is 81%<!-- reading('four_cells', 'Accuracy', "
        "colour=60) -->. Find a setting with the same accuracy that misses most of the oranges.",
        lambda s: (
            number_in(s.numbers["Accuracy"]) == 0.81 and number_in(s.numbers["Outcomes"], 1) > 10
        ),
        "Accuracy rises as the line moves right, and then it falls again. Go in small steps on "
        "the way down.",
        "At 60 the rule finds 19<!-- reading('four_cells', 'Outcomes', 0, colour=60) --> of the "
        "20 oranges. At 77<!-- given --> it finds 6<!-- reading('four_cells', 'Outcomes', 0, "
        "colour=77) -->, and at 85<!-- given --> only 2<!-- reading('four_cells', 'Outcomes', 0, "
        "colour=85) -->. Each makes 19 mistakes, so accuracy cannot tell them apart. The matrix "
        "can.",
    ),
    Task(
        "empty-a-column",
        "four_cells",
        "Empty the Not Orange column of the matrix, and watch the total of each row as you go.",
        lambda s: (
            number_in(s.numbers["Outcomes"], 1) == 0 and number_in(s.numbers["Outcomes"], 3) == 0
        ),
        "That column holds the fruit to the left of the line.",
        "With the line at 10<!-- fruit.colour.min() --> or less, every fruit is flagged, so there "
        "are 20<!-- reading('four_cells', 'Outcomes', 0, colour=0) --> true positives and 80<!-- "
        "reading('four_cells', 'Outcomes', 2, colour=0) --> false ones. The rows add up to 20 and "
        "80, as they do at every setting. You can empty a column, but never a row.",
    ),
]
