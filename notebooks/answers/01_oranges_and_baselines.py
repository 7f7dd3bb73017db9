from random import Random
from typing import Any

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

seventy_percent = Question(
    "seventy-percent",
    "A machine looks at mixed fruit, and says Orange or Not Orange for each one. It is right for "
    "70% of the fruit. What do you need to know, to say whether you could do as well without "
    "looking?",
    [
        Option(
            "How many different answers the machine can give",
            "It can give two, so a tossed coin would be right half the time. But you could also "
            "give the same answer every time. How would that do, if oranges were rare?",
        ),
        Option(
            "How common oranges are among the fruit it is given",
            "The mix of fruit decides how well you can do without looking. If oranges are rare, "
            "you can be right about most of the fruit with no skill at all.",
            right=True,
        ),
        Option(
            "How often a good machine is expected to be right",
            "There is no pass mark that suits every task. If half the fruit were oranges, no "
            "blind guesser could expect to reach 70%.",
        ),
    ],
    title="Is the machine any good?",
    section="Build the guesser first",
)

what_is_positive = Question(
    "what-is-positive",
    "A machine watches a belt of fruit, most of which is fresh, and sounds an alarm at each "
    "rotten one. Which is the natural positive class?",
    [
        Option(
            "Fresh, because that is the good outcome",
            "Positive does not mean good. A positive test for an illness is bad news.",
        ),
        Option(
            "Fresh, because that is the larger class",
            "Size does not decide it. In fact the positive class is often the rare one.",
        ),
        Option(
            "Rotten, because that is what it has to detect",
            "Positive means that the thing you are looking for is there, whether it is welcome or "
            "not. It is a choice, so always say which class you chose.",
            right=True,
        ),
    ],
    title="Which class is positive?",
    section="A crate of fruit",
)

useful_feature = Question(
    "useful-feature",
    "What is the least that you need, to tell all these apples from all these pears?",
    [
        Option(
            "Redness alone",
            "The reddest fruit are apples, but look at the green apples: their redness falls "
            "among that of the pears.",
        ),
        Option(
            "Shape alone",
            "Every apple here is wider than it is tall, and every pear is taller than it is wide. "
            "Colour is what catches the eye, but shape is what goes with the label.",
            right=True,
        ),
        Option(
            "Both together",
            "Read down the shape column. Is there a value with all the apples above it and all "
            "the pears below?",
        ),
    ],
    title="Telling apples from pears",
    section="Look before you build",
    needs_lesson=True,
)


def accuracy_of_two_groups(
    oranges: int, others: int, oranges_right: int, others_right: int
) -> float:
    return (oranges_right + others_right) / (oranges + others)


accuracy_by_hand = ByHand(
    slug="accuracy-by-hand",
    title="Accuracy by hand",
    section="Count the right answers",
    prompt="A machine that says Orange or Not Orange is tried on {{oranges}} oranges and "
    "{{others}} other fruit. It is right for {{oranges_right}} of the oranges and "
    "{{others_right}} of the others. What is its accuracy, as a share from 0 to 1?",
    reference=accuracy_of_two_groups,
    numbers={"oranges": 15, "others": 45, "oranges_right": 12, "others_right": 27},
    draw=lambda rng: {
        "oranges": rng.randint(15, 25),
        "others": rng.randint(45, 70),
        "oranges_right": rng.randint(8, 14),
        "others_right": rng.randint(25, 42),
    },
    mistakes=[
        Mistake(
            "oranges-only",
            lambda oranges, oranges_right, **_: oranges_right / oranges,
            "That is the share of the oranges that it got right. Accuracy counts every fruit: "
            "saying Not Orange to a pear is a right answer too.",
        ),
        Mistake(
            "mean-of-groups",
            lambda oranges, others, oranges_right, others_right: (
                (oranges_right / oranges + others_right / others) / 2
            ),
            "You averaged the two groups' shares, as if the groups were the same size. Accuracy "
            "gives each fruit the same weight: add up the right answers, then divide once.",
        ),
        Mistake(
            "share-wrong",
            lambda **numbers: 1 - accuracy_of_two_groups(**numbers),
            "That is the share of wrong answers. Accuracy is the share of right ones.",
        ),
        Mistake(
            "count",
            lambda oranges_right, others_right, **_: oranges_right + others_right,
            "That is the number of right answers. Divide it by the number of fruit.",
        ),
    ],
    hints=[
        "How many right answers are there altogether? How many fruit?",
        "Add the two numbers of right answers, and divide by the sum of the two groups. "
        "Put brackets round each sum.",
    ],
    reasoning="Accuracy is all the right answers, of either class, divided by all the cases.",
)


def accuracy(y_true: list[Any], y_pred: list[Any]) -> float:
    right = 0
    for label, prediction in zip(y_true, y_pred):
        if label == prediction:
            right += 1
    return right / len(y_true)


def _labels_of_any_kind(rng: Random) -> tuple[list[object], list[object]]:
    classes, size = drawn.classes(rng), rng.randint(1, 8)
    return rng.choices(classes, k=size), rng.choices(classes, k=size)


write_accuracy = WriteFunction(
    slug="write-accuracy",
    title="Write accuracy",
    section="Count the right answers",
    prompt="Fill in the two blanks, so that the function returns the accuracy as a share from 0 "
    "to 1. `y_true` lists the labels, which may be numbers or words, and `y_pred` lists the "
    "predictions for the same cases. The lists have the same length and are never empty. `zip` "
    "walks through them side by side.",
    stub="""
        def accuracy(y_true, y_pred):
            right = 0
            for label, prediction in zip(y_true, y_pred):
                if ...:
                    right += 1
            return ...
    """,
    reference=accuracy,
    cases=[
        ([1, 0, 0, 1, 0], [1, 0, 1, 1, 0]),
        ([0, 0, 0, 1], [0, 0, 0, 0]),
        ([1, 1, 0], [0, 0, 1]),
        (["pear", "apple", "orange"], ["pear", "orange", "orange"]),
    ],
    draw=_labels_of_any_kind,
    wide_draw=wide.two_labellings,
    mistakes=[
        Mistake(
            "count",
            lambda y_true, y_pred: sum(t == p for t, p in zip(y_true, y_pred)),
            "That is the number of right answers. Divide it by the number of cases.",
        ),
        Mistake(
            "share-wrong",
            lambda y_true, y_pred: 1 - accuracy(y_true, y_pred),
            "You counted the cases where label and prediction differ. Count those where they "
            "are equal.",
        ),
        Mistake(
            "positives-only",
            lambda y_true, y_pred: sum(t == p == 1 for t, p in zip(y_true, y_pred)) / len(y_true),
            "You counted only the cases where both are 1. Any match is a right answer, whatever "
            "the class.",
        ),
        Mistake(
            "whole-lists",
            lambda y_true, y_pred: float(y_true == y_pred),
            "Nothing was counted as right. Compare `label` with `prediction`, which are one case. "
            "`y_true == y_pred` asks whether the whole lists are equal.",
            slip=Slip.PYTHON,
        ),
    ],
    hints=[
        "An answer is right when `label` and `prediction` are equal. Python tests that with `==`.",
        "After the loop, `right` is a count. `len(y_true)` is the number of cases.",
    ],
    reasoning="Count the matches and divide by the number of cases. Nothing in that depends on "
    "which class is positive, or on how many classes there are.",
)

best_blind_guess = Question(
    "best-blind-guess",
    "In a crate, 9 fruit in 10 are not oranges. You must say Orange or Not Orange for each fruit, "
    "without looking at any of them. Which plan is right most often, on average?",
    [
        Option(
            "Say Not Orange for each of the fruit",
            "Each time you say Orange blind, you are wrong 9 times in 10, so it never pays.",
            right=True,
        ),
        Option(
            "Say Orange at random, one time in ten",
            "Your answers would have the right mix, but they would land on the wrong fruit. "
            "Of the fruit that you called Orange, 9 in 10 would be something else.",
        ),
        Option(
            "Say Orange at random, half the time",
            "A coin is right half the time whatever is in the crate. It makes no use of what you "
            "know about the mix.",
        ),
        Option(
            "Any plan does as well as another",
            "That would be so if the classes were the same size. Try each plan on 10 fruit, of "
            "which one is an orange.",
        ),
    ],
    title="Guessing without looking",
    section="Build the guesser first",
)


def guess_in_proportion(oranges: int, others: int) -> float:
    total = oranges + others
    oranges_right = oranges * (oranges / total)
    others_right = others * (others / total)
    return (oranges_right + others_right) / total


proportional_guess = ByHand(
    slug="proportional-guess",
    title="Guessing in proportion",
    section="Build the guesser first",
    prompt="A crate holds {{oranges}} oranges and {{others}} other fruit. For each fruit, a "
    "guesser says Orange or Not Orange at random. Its chance of saying Orange equals the share of "
    "oranges in the crate. What is its accuracy on average, as a share from 0 to 1?",
    reference=guess_in_proportion,
    numbers={"oranges": 30, "others": 90},
    draw=lambda rng: {"oranges": rng.randint(10, 45), "others": rng.randint(70, 160)},
    mistakes=[
        Mistake(
            "coin",
            lambda **_: 0.5,
            "That is what a fair coin gets. This guesser says Not Orange more often than Orange, "
            "and so it is right about more of the bigger class.",
        ),
        Mistake(
            "majority",
            lambda oranges, others: others / (oranges + others),
            "That is what always saying Not Orange gets. This guesser sometimes says Orange, and "
            "is usually wrong when it does.",
        ),
        Mistake(
            "others-only",
            lambda oranges, others: (others / (oranges + others)) ** 2,
            "That counts its right answers on the other fruit. Add the oranges that it gets "
            "right by luck.",
        ),
        Mistake(
            "lucky-oranges-only",
            lambda oranges, others: (oranges / (oranges + others)) ** 2,
            "That counts only the oranges that it gets right. Add its right answers on the other "
            "fruit.",
        ),
        Mistake(
            "oranges-only",
            lambda oranges, others: oranges / (oranges + others),
            "That is its chance of saying Orange, and so of being right about an orange. It is "
            "right about the other fruit more often. Count both groups.",
        ),
        Mistake(
            "count",
            lambda oranges, others: guess_in_proportion(oranges, others) * (oranges + others),
            "That is how many fruit it gets right on average. Divide by the number of fruit.",
            added_later=True,
        ),
    ],
    hints=[
        "First find its chance of saying Orange, and its chance of saying Not Orange.",
        "Multiply the size of each class by the chance of naming that class. Add the two, and "
        "divide by the number of fruit.",
    ],
    reasoning="Say that a tenth of the fruit are oranges. It says Orange for a tenth of those, "
    "and Not Orange for nine tenths of the rest, so its accuracy is `0.1 × 0.1 + 0.9 × 0.9 = "
    "0.82`. For any crate, square each class's share and add the squares. The result lies between "
    "the accuracy of tossing a coin and that of always naming the bigger class.",
)


def majority_accuracy(y_true: list[Any]) -> float:
    sizes = [y_true.count(label) for label in set(y_true)]
    return max(sizes) / len(y_true)


write_majority_baseline = WriteFunction(
    slug="write-majority-baseline",
    title="Write the majority baseline",
    section="Build the guesser first",
    prompt="`y_true` is a list of labels, which may be numbers or words. It is never empty, and "
    "may have any number of classes. Return the accuracy of always predicting the commonest "
    "label, as a share from 0 to 1.\n\n"
    "Two tools will help: `set(y_true)` gives each class once, and `y_true.count(label)` counts "
    "one class. You may add lines above the `return`.",
    reference=majority_accuracy,
    cases=[
        ([0, 0, 1, 0, 0],),
        ([1, 1, 0, 1],),
        ([2, 0, 2, 1, 2, 1, 0],),
        (["pear", "apple", "apple", "orange", "apple"],),
    ],
    draw=lambda rng: (rng.choices(drawn.classes(rng), k=rng.randint(1, 9)),),
    wide_draw=lambda rng: wide.two_labellings(rng)[1:],
    mistakes=[
        Mistake(
            "always-zero",
            lambda y_true: y_true.count(0) / len(y_true),
            "You assumed that 0 is the commonest class. Count every class, and take the biggest.",
        ),
        Mistake(
            "two-classes-only",
            lambda y_true: max(y_true.count(0), y_true.count(1)) / len(y_true),
            "That works when the classes are 0 and 1. Loop over `set(y_true)` to cover any.",
        ),
        Mistake(
            "even-guess",
            lambda y_true: 1 / len(set(y_true)),
            "That is the accuracy of guessing evenly. The majority baseline gets the biggest "
            "class's share.",
        ),
        Mistake(
            "largest-label",
            lambda y_true: y_true.count(max(y_true)) / len(y_true),
            "That is the share of the class that comes last, which need not be the commonest. You "
            "want the largest count: not the largest label, nor the count that a loop ends on.",
        ),
        Mistake(
            "count",
            lambda y_true: max(map(y_true.count, y_true)),
            "That is the size of the biggest class. Divide it by the number of cases.",
        ),
        Mistake(
            "commonest-label",
            lambda y_true: max(y_true, key=y_true.count),
            "That is the commonest label, which is what the baseline predicts. Return the share "
            "of the cases that have it.",
        ),
        Mistake(
            "of-classes",
            lambda y_true: max(map(y_true.count, y_true)) / len(set(y_true)),
            "You divided by the number of classes. Divide by the number of cases, `len(y_true)`.",
        ),
    ],
    hints=[
        "The baseline is right for every case in the biggest class, and for no others.",
        "`[y_true.count(label) for label in set(y_true)]` lists the size of each class. "
        "`max` picks the biggest.",
    ],
    reasoning="Always naming one class is right for exactly the cases in that class. So the "
    "baseline's accuracy is the biggest class's share, and you need no predictions to find it.",
)

below_the_baseline = Question(
    "below-the-baseline",
    "In a crate of 100<!-- len(y_true) --> fruit, 20<!-- sum(y_true) --> are oranges. A machine "
    "finds all 20<!-- oranges_found -->, and has an accuracy of 70%<!-- rule_accuracy -->. The "
    "baseline is a cardboard sign that always says Not Orange, and its accuracy is 80%<!-- "
    "dummy_accuracy -->. What should you conclude?",
    [
        Option(
            "The machine has no skill at telling oranges from other fruit",
            "It found every orange while turning away more than half of the other fruit. A blind "
            "guesser could not expect to do both.",
        ),
        Option(
            "The sign is a better way than the machine to collect oranges",
            "The sign is right more often, but it never finds an orange.",
        ),
        Option(
            "One of the two accuracies has been worked out wrongly",
            "Both are right. The sign is right about the 80<!-- y_true.count(0) --> fruit that "
            "are not oranges, and a real model can be less accurate than a baseline.",
        ),
        Option(
            "The machine is doing something that blind guessing cannot do",
            "It keeps every orange, and still turns away more than half of the other fruit. It "
            "makes more mistakes than the sign, but of another kind, and accuracy cannot tell the "
            "kinds apart.",
            right=True,
        ),
    ],
    title="The machine and the cardboard sign",
    section="Below the baseline",
)

mail_filter_claim = Question(
    "mail-filter-claim",
    "A mail filter is tried at a firm where one message in ten is junk. Its makers say:\n\n"
    '> "Our filter tells junk mail from real mail with 85% accuracy. There are two classes, so '
    'the most that you could expect from guessing is 50%."\n\n'
    "Does the claim hold?",
    [
        Option(
            "Yes: with two classes, the best blind guess gets 50%",
            "A coin gets 50%, but there can be better ways to guess. What would a filter get by "
            "letting everything through?",
        ),
        Option(
            "No: with junk so rare, a blind guess can get 90%",
            "Letting everything through is right for nine messages in ten, so the filter is below "
            "the majority baseline. The claim would be fair if half of the mail were junk.",
            right=True,
        ),
        Option(
            "No: with junk so rare, a tossed coin gets just 10%",
            "A coin is right about half the junk and half the real mail, so it gets 50% on "
            "average whatever the mix. The mix does matter to a baseline that always names the "
            "bigger class.",
        ),
    ],
    title="A claim about a mail filter",
    section="Build the guesser first",
)


TASKS = [
    Task(
        "guessers-level",
        "guessers",
        "Make all three guessers equally good.",
        lambda s: s.imbalance == 1,
        "Two of the guessers gain from knowing which class is biggest. Take that advantage away.",
        "When the classes are the same size, there is no biggest class to favour, so every "
        "guesser gets $1/m$. That is 50%<!-- reading('guessers', 'Guess evenly', 0, imbalance=1) "
        "--> with 2 classes, and 20%<!-- reading('guessers', 'Always the biggest class', 0, "
        "imbalance=1, classes=5) --> with 5<!-- given -->.",
    ),
    Task(
        "lucky-coin",
        "guessers",
        "Make the usual range for guessing evenly stretch up to 80%<!-- given -->.",
        lambda s: number_in(s.numbers["Guess evenly"]) >= 0.8,
        "Keep to 2 classes. Does luck count for more in a large crate, or in a small one?",
        "With 10<!-- given --> fruit, a coin gets 8<!-- given --> or more right in about one "
        "crate in 18<!-- 1024 / 56 -->. With 100 fruit, its usual range stops at 60%<!-- "
        "reading('guessers', 'Guess evenly') -->. Luck evens out as the cases add up.",
    ),
    Task(
        "blind-and-nearly-perfect",
        "guessers",
        "Give one of the guessers an average accuracy above 97%<!-- given -->.",
        lambda s: number_in(s.numbers["Always the biggest class"], 0) > 0.97,
        "Which guesser does best when one class is far bigger than the rest?",
        "With 2 classes at 49<!-- given --> to 1, always naming the bigger one gets `49 / 50 = "
        "98%`<!-- reading('guessers', 'Always the biggest class', 0, imbalance=49) -->. On such a "
        "crate, a model with an accuracy of 97%<!-- given --> is below its baseline.",
    ),
    Task(
        "beat-the-sign",
        "draw_a_rule",
        "Beat the majority baseline with the colour alone, leaving the weight at its lowest.",
        lambda s: s.weight == 20 and number_in(s.numbers["Accuracy"]) > 0.8,
        "The ringed fruit are the mistakes. Which way must the edge of the shading move to leave "
        "most of them out?",
        "The machine's line was too far to the left. Moving it to the right loses some oranges, "
        "but shuts out more of the other fruit. At 70<!-- given -->, the accuracy is 88%<!-- "
        "reading('draw_a_rule', 'Accuracy', colour=70) -->, which is the most that colour alone "
        "can do.<!-- holds: max(reading('draw_a_rule', 'Accuracy', colour=c) for c in range(101)) "
        "== 0.88 -->",
    ),
    Task(
        "rule-with-two-features",
        "draw_a_rule",
        "Use both colour and weight to reach an accuracy of 95%<!-- given --> or more.",
        lambda s: number_in(s.numbers["Accuracy"]) >= 0.95,
        "Get the best that you can from the colour. Then look for ringed fruit that are much "
        "lighter than any orange.",
        "The weight keeps out the apricots, which have the colour of an orange but are much "
        "lighter. A second feature helps when it separates cases that the first one mixes up.",
    ),
]
