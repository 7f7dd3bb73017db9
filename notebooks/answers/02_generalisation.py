from random import Random

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import wide
from lessons_lib.exercises.shown_numbers import number_in

the_next_tosses = Question(
    "the-next-tosses",
    "A model is trained to call the tosses of a fair coin, from facts such as the time and the "
    "warmth of the room. It is then right about all 500 tosses that it trained on. How often will "
    "it be right about new tosses?",
    [
        Option(
            "About 100% of the time",
            "Its 500 right calls were not luck. But the model was shown how those tosses fell "
            "before it called them. Could you call them, with the list in your hand?",
        ),
        Option(
            "About 75% of the time",
            "Some of its success would last if the facts told it something about the coin. Does "
            "the warmth of the room say how a fair coin will land?",
        ),
        Option(
            "About 50% of the time",
            "Whatever it calls, a fair coin agrees half the time. Its perfect record shows only "
            "that it can repeat answers that it was given.",
            right=True,
        ),
        Option(
            "About 0% of the time",
            "That would take skill too: you could bet against it and win. Nothing in those facts "
            "helps it to be wrong, any more than to be right.",
        ),
    ],
    title="Calling the next tosses",
    section="Build her model",
    ordered=True,
)


def training_rows(rows: int, validation: list[int]) -> list[int]:
    training = []
    for row in range(rows):
        if row not in validation:
            training.append(row)
    return training


write_training_rows = WriteFunction(
    slug="write-training-rows",
    title="Write the training rows",
    section="Keep some cases back",
    prompt="A table has `rows` rows, numbered from 0. `validation` lists the numbers of the rows "
    "that are held out, in any order. Fill in the blanks to return the training rows: a list of "
    "all the other row numbers, in increasing order. So `training_rows(5, [3, 1])` is `[0, 2, 4]`.",
    stub="""
        def training_rows(rows, validation):
            training = []
            for row in ...:
                if ...:
                    training.append(row)
            return training
    """,
    reference=training_rows,
    cases=[(5, [3, 1]), (6, [4, 5]), (7, [0, 6, 2]), (2, [0])],
    draw=lambda rng: (
        (rows := rng.randint(2, 14)),
        rng.sample(range(rows), rng.randint(1, rows - 1)),
    ),
    wide_draw=wide.held_out_rows,
    mistakes=[
        Mistake(
            "held-out-rows",
            lambda rows, validation: sorted(validation),
            "Those are the validation rows. Keep a row when it is `not in` the validation list.",
        ),
        Mistake(
            "every-row",
            lambda rows, validation: list(range(rows)),
            "You kept every row, so the two sets overlap. `row != validation` compares a number "
            "with a whole list, and is always true. Use `not in`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "from-one",
            lambda rows, validation: training_rows(rows + 1, [0, *validation]),
            "You numbered the rows from 1. They start at 0, as `range(rows)` does.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "one-short",
            lambda rows, validation: training_rows(rows - 1, validation),
            "The last row is missing. `range(rows)` already stops one before `rows`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "loop-over-a-number",
            lambda rows, validation: list(rows),
            "Something has the wrong type. The usual cause is `for row in rows`: `rows` is one "
            "number, so loop over `range(rows)`.",
            slip=Slip.PYTHON,
        ),
    ],
    hints=[
        "`rows` is a number, so you cannot loop over it. `range(rows)` counts from 0.",
        "`row in validation` asks whether a row is held out. You want the opposite: `not in`.",
    ],
    reasoning="A row is for training exactly when it is not held out. So the two sets never "
    "overlap, and no row is wasted.",
)


def unseen_accuracy(checked: int, right: int, seen: int, seen_right: int) -> float:
    return (right - seen_right) / (checked - seen)


unseen_accuracy_by_hand = ByHand(
    slug="unseen-accuracy-by-hand",
    title="Accuracy on unseen fruit",
    section="Keep some cases back",
    prompt="A colleague checks a model on {{checked}} fruit, and it is right for {{right}}. Then "
    "you find that {{seen}} of those fruit were in its training set, and that it was right "
    "for {{seen_right}} of them. What is its accuracy on the fruit that it had not seen, "
    "as a share from 0 to 1?",
    reference=unseen_accuracy,
    numbers={"checked": 200, "right": 171, "seen": 120, "seen_right": 117},
    draw=lambda rng: {
        "checked": (checked := 10 * rng.randint(18, 30)),
        "right": checked - rng.randint(18, 35),
        "seen": (seen := 10 * rng.randint(8, 12)),
        "seen_right": seen - rng.randint(2, 6),
    },
    mistakes=[
        Mistake(
            "everything",
            lambda checked, right, **_: right / checked,
            "That is your colleague's figure, which the training fruit have pushed up. Take "
            "them out of both counts.",
        ),
        Mistake(
            "seen-only",
            lambda seen, seen_right, **_: seen_right / seen,
            "That is its accuracy on the fruit that it trained on. You want the others.",
        ),
        Mistake(
            "of-all-checked",
            lambda checked, right, seen_right, **_: (right - seen_right) / checked,
            "You have the right answers on unseen fruit. Divide by the number of unseen fruit, "
            "not by all that were checked.",
        ),
        Mistake(
            "seen-all-right",
            lambda checked, right, seen, **_: (right - seen) / (checked - seen),
            "You took away a right answer for every training fruit, but it got a few of them "
            "wrong. Take away only those that it got right.",
        ),
        Mistake(
            "count",
            lambda right, seen_right, **_: right - seen_right,
            "That is how many unseen fruit it got right. Divide by the number of unseen fruit.",
            added_later=True,
        ),
    ],
    hints=[
        "How many of the fruit were new to the model? How many of those did it get right?",
        "Take the training fruit from the fruit checked, and their right answers from all the "
        "right answers. Then divide.",
    ],
    reasoning="Only the unseen fruit stand in for the future. Mixing in training fruit pulls the "
    "figure towards the training accuracy, which is why the two sets must not overlap.",
)

deeper_and_deeper = Question(
    "deeper-and-deeper",
    "You train decision trees to pick out oranges by their colour and weight. You start from "
    "depth 1 and go deeper and deeper, always with the same training fruit. Training accuracy "
    "climbs. What do you expect of validation accuracy?",
    [
        Option(
            "It rises at first, and then falls",
            "The first questions find the real pattern. Later ones mostly chase single odd "
            "fruit, and make the rule worse for the new fruit near them.",
            right=True,
        ),
        Option(
            "It rises throughout, but more slowly",
            "It does at first. But once the real pattern is found, what is left for the extra "
            "questions to learn?",
        ),
        Option(
            "It rises at first, and then holds",
            "The extra questions are not harmless. Each can change the answer for a whole patch "
            "of colours and weights. If one odd fruit decided that answer, new fruit in the patch "
            "suffer.",
        ),
        Option(
            "It falls throughout, from depth 1",
            "A tree of depth 1 asks only one question, so it can use colour or weight, but not "
            "both. That is too simple, and a little more depth helps.",
        ),
    ],
    title="Deeper and deeper trees",
    section="How many questions?",
)


def best_depth(depths: list[int], training: list[float], validation: list[float]) -> int:
    position = validation.index(max(validation))
    return depths[position]


def _first_peak(depths: list[int], training: list[float], validation: list[float]) -> int:
    peaks = (d for d, now, then in zip(depths, validation, validation[1:]) if then <= now)
    return next(peaks, depths[-1])


def _trees(rng: Random) -> tuple[list[int], list[float], list[float]]:
    size = rng.randint(2, 7)
    training = sorted(rng.randint(17, 20) / 20 for _ in range(size))
    validation = [rng.choice([0.4, 0.7, 0.8, 0.803, 0.85]) for _ in range(size)]
    return sorted(rng.sample(range(1, 21), size)), training, validation


write_best_depth = WriteFunction(
    slug="write-best-depth",
    title="Choose the depth",
    section="How many questions?",
    prompt="Decision trees of several depths were trained to sort fruit. `depths` lists those "
    "depths, in increasing order. `training` lists the training accuracy at each depth, and "
    "`validation` lists the validation accuracy. Return the depth that you expect to do best on "
    "new fruit. If several tie, return the smallest.\n\n"
    "Two tools will help: `max(values)` is the largest value in a list, and `values.index(value)` "
    "is the first position at which a value occurs.",
    reference=best_depth,
    cases=[
        ([1, 3, 9], [0.8, 0.92, 1.0], [0.79, 0.88, 0.82]),
        ([2, 4, 8, 16], [0.85, 0.9, 0.97, 1.0], [0.8, 0.86, 0.86, 0.78]),
        ([5, 10, 20], [0.7, 0.85, 0.99], [0.69, 0.8, 0.9]),
        ([3, 6], [0.9, 1.0], [0.89, 0.7]),
        ([2, 4, 7], [0.8, 0.9, 0.95], [0.78, 0.75, 0.85]),
    ],
    draw=_trees,
    wide_draw=wide.depths,
    mistakes=[
        Mistake(
            "by-training",
            lambda depths, training, validation: best_depth(depths, training, training),
            "You chose by training accuracy, which favours the tree that memorises most. Choose "
            "by validation accuracy.",
        ),
        Mistake(
            "position",
            lambda depths, training, validation: validation.index(max(validation)),
            "That is the best tree's position in the lists. Look it up in `depths`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "accuracy",
            lambda depths, training, validation: max(validation),
            "That is the best accuracy. Return the depth that reached it.",
            slip=Slip.FORM,
        ),
        Mistake(
            "deepest-of-a-tie",
            lambda depths, training, validation: max(zip(validation, depths))[1],
            "When depths tie, you return the deepest. Return the first of them, the simplest.",
        ),
        Mistake(
            "smallest-gap",
            lambda depths, training, validation: min(
                (t - v, depth) for depth, t, v in zip(depths, training, validation)
            )[1],
            "At that depth the two accuracies are closest. But a tree can be equally "
            "poor on both sets. Choose by validation accuracy alone.",
        ),
        Mistake(
            "first-peak",
            _first_peak,
            "You stop as soon as validation accuracy stops rising. It can dip by luck and then "
            "rise again, so look at every depth.",
        ),
        Mistake(
            "position-plus-one",
            lambda depths, training, validation: validation.index(max(validation)) + 1,
            "That is the best tree's position, counted from 1. The depths may go up in bigger "
            "steps, so look the position up in `depths`.",
            slip=Slip.PYTHON,
        ),
    ],
    hints=[
        "Which accuracy stands in for new fruit? You do not need the other list.",
        "Find the position of the largest validation accuracy. Return what `depths` has there.",
    ],
    reasoning="Validation accuracy is the estimate for new fruit, so training accuracy plays no "
    "part. When the evidence is level, the simpler tree is the usual choice.",
)


def measured_accuracy(fruit: int, truly_right: int, swapped: float) -> float:
    right_and_label_kept = truly_right * (1 - swapped)
    wrong_and_label_swapped = (fruit - truly_right) * swapped
    return (right_and_label_kept + wrong_and_label_swapped) / fruit


noisy_labels_by_hand = ByHand(
    slug="noisy-labels-by-hand",
    title="Judged by wrong labels",
    section="Noise",
    prompt="Of {{fruit}} validation fruit, a model is truly right about {{truly_right}}. But each "
    "label, Orange or Not Orange, has been swapped with a chance of {{swapped}}, whatever the "
    "model said. On average, what accuracy will be measured against these labels, as a share from "
    "0 to 1? Count the fruit that it is truly right about and the rest separately.",
    reference=measured_accuracy,
    numbers={"fruit": 500, "truly_right": 450, "swapped": 0.2},
    draw=lambda rng: {
        "fruit": (fruit := 100 * rng.randint(4, 9)),
        "truly_right": fruit - 20 * rng.randint(2, 6),
        "swapped": rng.choice([0.1, 0.15, 0.2, 0.25, 0.3]),
    },
    mistakes=[
        Mistake(
            "no-lucky-matches",
            lambda fruit, truly_right, swapped: truly_right * (1 - swapped) / fruit,
            "Nearly. When the model is wrong and the label is wrong too, the two agree, and it "
            "is marked right. Add those fruit.",
        ),
        Mistake(
            "ceiling",
            lambda swapped, **_: 1 - swapped,
            "That is what a perfect model would get against these labels. This one makes mistakes "
            "too.",
        ),
        Mistake(
            "true-accuracy",
            lambda fruit, truly_right, **_: truly_right / fruit,
            "That is how often it is truly right. It is marked against the labels, and some of "
            "those are wrong.",
        ),
        Mistake(
            "subtracted",
            lambda fruit, truly_right, swapped: truly_right / fruit - swapped,
            "You took off a right answer for every swapped label. Some swaps fall on fruit that "
            "the model got wrong, and those turn into matches.",
        ),
        Mistake(
            "count",
            lambda **numbers: measured_accuracy(**numbers) * numbers["fruit"],
            "That is how many fruit are marked right on average. Divide by the number of fruit.",
            added_later=True,
        ),
    ],
    hints=[
        "It is marked right when it agrees with the label. That can happen in two ways.",
        "Count the truly right fruit whose label was kept, and the truly wrong fruit whose label "
        "was swapped. Add them, and divide by all the fruit.",
    ],
    reasoning="With two classes, a wrong prediction matches a wrong label. But a good model has "
    "more right answers to lose than wrong ones to gain, so the noise makes it look worse than "
    "it is.",
)

weigh_it_again = Question(
    "weigh-it-again",
    "A scale wobbles: each reading has a fresh random error of about 10 g. It also has a bias, "
    "and reads 5 g too heavy on average. You weigh one orange on it 1,000 times, and take the "
    "mean. How far do you expect that to be from the true weight?",
    [
        Option(
            "About 0 g",
            "It would be on a scale with no bias. Errors cancel only if some are up and others "
            "are down to match. Is that so of the bias?",
        ),
        Option(
            "About 5 g",
            "The wobbles mostly cancel each other. The bias is in every reading, so it is in "
            "their mean too.",
            right=True,
        ),
        Option(
            "About 10 g",
            "That is about the error of one reading. The scale is the same each time, but each "
            "wobble is new. Add up many, and the ups and downs mostly cancel.",
        ),
    ],
    title="Weighing an orange many times",
    section="Noise",
)

early_oranges = Question(
    "early-oranges",
    "A packing shed splits ten crates of fruit into a training set and a validation set. Its "
    "decision tree picks out the oranges well in both. Then comes a delivery of oranges picked "
    "early, which are greener than those in the crates, and the tree does badly. What would have "
    "warned the shed?",
    [
        Option(
            "Validating on a larger share of the ten crates",
            "That gives a steadier estimate for fruit like those crates. There is still no early "
            "delivery among them.",
        ),
        Option(
            "Setting the validation accuracy beside the training accuracy",
            "A large difference between them warns of overfitting. Here the two are close,<!-- "
            "holds: abs(shallow.score(X[training], y[training]) - promised) < 0.05 --> since both "
            "sets came from the same crates.",
        ),
        Option(
            "Validating again after a fresh random split",
            "Any split of these crates has the same kind of fruit on both sides. Where would "
            "the greener oranges come from?",
        ),
        Option(
            "Validating on crates from other times of year",
            "A validation set speaks only for cases like its own. Gather it from the times and "
            "places in which the model will be used.",
            right=True,
        ),
    ],
    title="Oranges picked early",
    section="A new delivery",
)

loan_trees_claim = Question(
    "loan-trees-claim",
    "A bank uses decision trees to predict which loans will be repaid. It reports:\n\n"
    '> "We trained two trees on 5,000 loans, and held out 4,000 others. The deep tree was right '
    "for 99% of the training loans and 92% of those held out. The shallow tree was right for 86% "
    'and 85%. We expect the deep tree to do better on new loans like these."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: the tree to trust is the one whose two figures are closer",
            "Close figures show that a tree has memorised little. They do not show that it has "
            "learnt much: a tree can be equally poor on both sets. Which figures stand in for new "
            "loans?",
        ),
        Option(
            "Yes: the tree to trust is the one that leads on held-out loans",
            "The deep tree has learnt some accidents, and more of the real pattern too. On so "
            "many held-out loans, its lead is far too large to be luck. The two training "
            "accuracies alone could not have settled it, since 99% can come from skill or from "
            "memory.",
            right=True,
        ),
        Option(
            "No: a tree that reaches 99% in training will fail on new loans",
            "Such a figure is a reason to check, and the bank did check. How did each tree do on "
            "the loans that it had not seen?",
        ),
    ],
    title="A claim about two trees",
    section="Keep some cases back",
)


TASKS = [
    Task(
        "best-depth-found",
        "tree_depth",
        "With 10%<!-- given --> of the labels wrong, find a depth with the best validation "
        "accuracy.",
        lambda s: s.noise == 0.1 and s.depth in (2, 3),
        "Follow the solid curve, and ignore the dashed one.",
        "Depths 2 and 3<!-- given --> share the best validation accuracy, 84.5%<!-- "
        "reading('tree_depth', 'Validation accuracy', depth=2) -->.<!-- holds: [d for d in "
        "range(1, 17) if reading('tree_depth', 'Validation accuracy', depth=d) >= 0.845] == [2, "
        "3] --> The thin shaded strips have gone. They were built round single training fruit, "
        "and did harm on new ones.",
    ),
    Task(
        "tree-too-simple",
        "tree_depth",
        "With 10%<!-- given --> of the labels wrong, find a tree so simple that even its training "
        "accuracy is under 80%<!-- given -->.",
        lambda s: s.noise == 0.1 and number_in(s.numbers["Training accuracy"]) < 0.8,
        "Follow the dashed curve. The fewer questions a tree may ask, the less it can fit.",
        "At depth 1 the tree asks only the question on the dotted line, so it cannot use both "
        "colour and weight. Most fruit on each side are labelled Not Orange, so it says Not "
        "Orange whatever the answer, and nothing is shaded.<!-- holds: "
        "explorers.tree_depth().set(depth=1, noise=0.1).moving[0].edges.size == 0 -->",
    ),
    Task(
        "memorise-wrong-labels",
        "tree_depth",
        "Make 20%<!-- given --> of the labels wrong, and still get every training fruit right.",
        lambda s: s.noise == 0.2 and number_in(s.numbers["Training accuracy"]) == 1,
        "The tree needs enough questions to pick out each fruit that has a wrong label.",
        "From depth 14<!-- given -->,<!-- holds: reading('tree_depth', 'Training accuracy', "
        "depth=13, noise=0.2) < 1 --> the tree has memorised every label, wrong ones and all. Its "
        "training accuracy is 100%<!-- reading('tree_depth', 'Training accuracy', depth=14, "
        "noise=0.2) -->, and its validation accuracy is 62%<!-- reading('tree_depth', 'Validation "
        "accuracy', depth=14, noise=0.2) -->. A tree of depth 2 gets 75.7%<!-- "
        "reading('tree_depth', 'Validation accuracy', depth=2, noise=0.2) --> on the same new "
        "fruit.",
    ),
    Task(
        "steady-estimate",
        "validation_size",
        "Get the estimates within 4<!-- given --> points on average, while the later accuracy "
        "stays above 90%<!-- given -->.",
        lambda s: (
            number_in(s.numbers["Estimates are out by"]) <= 4
            and number_in(s.numbers["Mean later accuracy"]) > 0.9
        ),
        "Each line joins an estimate to the truth. What makes the lines shorter?",
        "Holding out from 40<!-- given --> to 100<!-- given --> fruit does it.<!-- holds: [n for "
        "n in (5, 10, 20, 40, 60, 100, 150, 180, 190) if reading('validation_size', 'Estimates "
        "are out by', size=n) <= 4 and reading('validation_size', 'Mean later accuracy', size=n) "
        "> 0.9] == [40, 60, 100] --> With ten held out, one lucky fruit moved an estimate by ten "
        "points. With 40, it moves it by `100 / 40 = 2.5`, and each tree still has plenty to "
        "learn from.",
    ),
    Task(
        "too-little-to-learn-from",
        "validation_size",
        "Bring the later accuracy below 85%<!-- given -->, while the training accuracy stays near "
        "100%<!-- given -->.",
        lambda s: number_in(s.numbers["Mean later accuracy"]) < 0.85,
        "The trees learn only from the fruit that are not held out.",
        "With 190<!-- given --> fruit held out, each tree has just 10<!-- "
        "reading('validation_size', 'Left to train on', size=190) --> to learn from. It fits them "
        "all, but gets only 80.7%<!-- reading('validation_size', 'Mean later accuracy', size=190) "
        "--> of later fruit right, on average. The estimates are close to the truth, and the "
        "truth is that the trees are poor.",
    ),
]
