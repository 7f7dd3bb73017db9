from lessons_lib.exercises import ByHand, Mistake, Option, Question, Slip, Task, WriteFunction
from lessons_lib.exercises.random_cases import wide
from lessons_lib.exercises.shown_numbers import number_in

every_wine = Question(
    "every-wine",
    "You are building a model to classify wines. You have so few wines that it hurts to hold any "
    "out. Is there an honest way to use every wine for training, and every wine for validation "
    "too?",
    [
        Option(
            "No: each wine can have just one of the two jobs",
            "For any one model, that is so. But nothing says that you may train only one model.",
        ),
        Option(
            "Yes: train on them all, then validate on them in a new order",
            "A model that has memorised the wines knows them in any order. That would still be "
            "its training accuracy.",
        ),
        Option(
            "Yes: train several times, leaving out different wines",
            "Each model is judged on wines that it never saw, and those wines help to train the "
            "others. This is called cross-validation.",
            right=True,
        ),
    ],
    title="Making the most of a few wines",
    section="Take turns",
)


def mean_of_three_folds(rows: int, first: int, second: int, third: int) -> float:
    size = rows / 3
    return (first / size + second / size + third / size) / 3


three_folds_by_hand = ByHand(
    slug="three-folds-by-hand",
    title="Cross-validate by hand",
    section="Take turns",
    prompt="You cut {{rows}} cases into three equal folds. In the three rounds of "
    "cross-validation, a model gets {{first}}, {{second}} and {{third}} of the held-out cases "
    "right. What is the cross-validated accuracy, as a share from 0 to 1?",
    reference=mean_of_three_folds,
    numbers={"rows": 60, "first": 17, "second": 19, "third": 12},
    draw=lambda rng: {
        "rows": 3 * (size := 5 * rng.randint(4, 10)),
        "first": size - rng.randint(3, 6),
        "second": size - rng.randint(0, 2),
        "third": size - rng.randint(7, 10),
    },
    mistakes=[
        Mistake(
            "best-fold",
            lambda rows, first, second, third: max(first, second, third) / (rows / 3),
            "That is the best fold, which may just have had the easiest cases. Take the mean of "
            "all three.",
        ),
        Mistake(
            "of-all-rows",
            lambda **numbers: mean_of_three_folds(**numbers) / 3,
            "You divided by three once too often. Each round is judged on one fold, which is a "
            "third of the cases.",
        ),
        Mistake(
            "of-training-rows",
            lambda **numbers: mean_of_three_folds(**numbers) / 2,
            "You divided by the size of the training set, which is two folds. The right answers "
            "are out of the one fold that was held out.",
        ),
        Mistake(
            "sum",
            lambda **numbers: mean_of_three_folds(**numbers) * 3,
            "That is the sum of the three accuracies. Divide it by the number of folds.",
        ),
        Mistake(
            "mean-count",
            lambda first, second, third, **_: (first + second + third) / 3,
            "That is the mean number of right answers in a round. Divide by the size of a fold.",
            added_later=True,
        ),
    ],
    hints=[
        "How many cases are held out in each round?",
        "Divide each count by the size of one fold. Then take the mean of the three accuracies.",
    ],
    reasoning="Every case is judged exactly once. With equal folds, the mean of their accuracies "
    "is the same as all the right answers out of all the cases.",
)


def k_folds(rows: int, k: int) -> list[list[int]]:
    folds, start = [], 0
    for fold in range(k):
        size = rows // k
        if fold < rows % k:  # this fold takes one of the rows left over
            size += 1
        folds.append(list(range(start, start + size)))
        start = start + size
    return folds


def _runs(sizes: list[int], gap: int = 0) -> list[list[int]]:
    """Folds of these sizes, one after another, with `gap` rows skipped between them."""
    starts = [sum(sizes[:fold]) + gap * fold for fold in range(len(sizes))]
    return [list(range(start, start + size)) for start, size in zip(starts, sizes)]


def _sizes(rows: int, k: int) -> list[int]:
    return [len(fold) for fold in k_folds(rows, k)]


def _remainder_in_first(rows: int, k: int) -> list[list[int]]:
    ends = [rows - (k - fold) * (rows // k) for fold in range(1, k + 1)]
    return [list(range(start, end)) for start, end in zip([0, *ends], ends, strict=False)]


write_k_folds = WriteFunction(
    slug="write-k-folds",
    title="Write a k-fold splitter",
    section="Take turns",
    prompt="A table has `rows` rows, numbered from 0. Fill in the blanks to cut them, in order, "
    "into `k` folds, where `k` is at most `rows`. Return a list of the folds, each a list of row "
    "numbers. The folds are the same size, except that any rows left over go to the first folds, "
    "one each. So `k_folds(8, 3)` is `[[0, 1, 2], [3, 4, 5], [6, 7]]`.\n\n"
    "In Python, `8 // 3` divides and rounds down, and `8 % 3` is the remainder.",
    stub="""
        def k_folds(rows, k):
            folds, start = [], 0
            for fold in range(k):
                size = ...
                if ...:  # this fold takes one of the rows left over
                    size += 1
                folds.append(list(range(start, start + size)))
                start = ...
            return folds
    """,
    reference=k_folds,
    cases=[(6, 3), (8, 3), (7, 2), (11, 4), (9, 4), (4, 4)],
    draw=lambda rng: ((rows := rng.randint(2, 17)), rng.randint(2, min(rows, 7))),
    wide_draw=lambda rng: wide.part_and_whole(rng, 2, 60)[::-1],
    mistakes=[
        Mistake(
            "remainder-dropped",
            lambda rows, k: _runs([rows // k] * k),
            "The rows left over are in no fold. The first `rows % k` folds each need one more.",
        ),
        Mistake(
            "remainder-in-last",
            lambda rows, k: _runs([rows // k] * (k - 1) + [rows // k + rows % k]),
            "You put all the rows left over in the last fold. Give one each to the first folds.",
        ),
        Mistake(
            "one-extra-too-many",
            lambda rows, k: _runs([rows // k + (fold <= rows % k) for fold in range(k)]),
            "One fold too many takes an extra row. `fold` counts from 0, so use `<`, not `<=`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "extra-for-all",
            lambda rows, k: _runs([rows // k + (rows % k > 0)] * k),
            "When there is a remainder, all your folds take an extra row. Only the first "
            "`rows % k` should: compare `fold` with that.",
        ),
        Mistake(
            "row-skipped",
            lambda rows, k: _runs(_sizes(rows, k), gap=1),
            "A row is skipped after each fold. `range` stops before `start + size`, so the next "
            "fold starts exactly there.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "start-forgotten",
            lambda rows, k: [
                list(range(start, start + size))
                for start, size in zip([0, *_sizes(rows, k)], _sizes(rows, k))
            ],
            "Your folds overlap, because `start = size` forgets the earlier folds. Add `size` "
            "to `start`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "fractional-size",
            lambda rows, k: list(range(rows / k)),
            "Something has the wrong type. The usual cause is `rows / k`, which gives a decimal "
            "where `range` needs a whole number. Use `rows // k`.",
            slip=Slip.PYTHON,
        ),
        Mistake(
            "start-moves-by-one",
            lambda rows, k: [
                list(range(start, start + size)) for start, size in enumerate(_sizes(rows, k))
            ],
            "Your folds overlap, because `start` moves on by only one row. Move it on by `size`.",
        ),
        Mistake(
            "remainder-in-first",
            _remainder_in_first,
            "You put all the rows that are left over in the first fold. Give one each to the first "
            "folds.",
        ),
    ],
    hints=[
        "Every fold gets at least `rows // k` rows, which leaves `rows % k` over.",
        "`fold` counts from 0, so it takes an extra row when it is less than the remainder.",
        "The next fold starts where this one stopped: `size` rows further on.",
    ],
    reasoning="Each fold starts where the last stopped, so every row is held out once. Sharing "
    "out the remainder keeps the sizes within one of each other.",
)

first_wine_fold = Question(
    "first-wine-fold",
    "A file of wines is sorted by class, and cut into three folds just as the rows come. The "
    "first fold has all the wines of class 0, and one of class 1. The other two folds have the "
    "rest of class 1, and all of class 2.<!-- holds: [sorted(set(y_wine[fold])) for fold in "
    "thirds] == [[0, 1], [1], [1, 2]] and y_wine[thirds[0]].sum() == 1 --> In the first round of "
    "cross-validation, the first fold is held out. What accuracy do you expect in that round?",
    [
        Option(
            "Close to 100%",
            "Those wines are nearly all alike, but the model learns from the other two folds. "
            "Which classes does it meet there?",
        ),
        Option(
            "Close to 0%",
            "All 59<!-- (y_wine[thirds[0]] == 0).sum() --> wines of class 0 are held out "
            "together.<!-- holds: 0 not in y_wine[thirds[0][-1] :] --> The model never meets "
            "that class, so it never predicts it.",
            right=True,
        ),
        Option(
            "Close to 33%",
            "That is what guessing evenly gets, but a guesser would sometimes say 0. Would a "
            "model that trained on the other two folds?",
        ),
    ],
    title="The first round on sorted wines",
    section="The two students",
)


def standardised(
    value: int, training_mean: int, training_spread: int, fold_mean: int, fold_spread: int
) -> float:
    return (value - training_mean) / training_spread


standardise_held_out_by_hand = ByHand(
    slug="standardise-held-out-by-hand",
    title="Standardise a held-out case",
    section="Standardise the features",
    prompt="In one round of cross-validation, a feature has a mean of {{training_mean}} and a "
    "spread (standard deviation) of {{training_spread}} in the training rows. In the held-out "
    "fold it has a mean of {{fold_mean}} and a spread of {{fold_spread}}. One held-out case has "
    "the value {{value}}. What is its standardised value?",
    reference=standardised,
    numbers={
        "value": 23,
        "training_mean": 14,
        "training_spread": 4,
        "fold_mean": 16,
        "fold_spread": 5,
    },
    draw=lambda rng: {
        "value": rng.randint(20, 27),
        "training_mean": rng.randint(12, 15),
        "training_spread": rng.randint(3, 4),
        "fold_mean": rng.randint(16, 18),
        "fold_spread": rng.randint(5, 6),
    },
    mistakes=[
        Mistake(
            "folds-own-figures",
            lambda value, fold_mean, fold_spread, **_: (value - fold_mean) / fold_spread,
            "You used the held-out fold's own figures. The model learnt on the training rows' "
            "scale, so every case that it meets must be put on that scale.",
        ),
        Mistake(
            "not-divided",
            lambda value, training_mean, **_: value - training_mean,
            "You subtracted the right mean. Now divide by the spread.",
        ),
        Mistake(
            "no-brackets",
            lambda value, training_mean, training_spread, **_: (
                value - training_mean / training_spread
            ),
            "Division comes before subtraction. Put brackets round the subtraction.",
            slip=Slip.BRACKETS,
        ),
    ],
    hints=[
        "A new case arrives alone, with no fold. Which mean and spread would you have for it?",
        "Subtract the training mean from the value, then divide by the training spread.",
    ],
    reasoning="The mean and spread are part of what the model learnt, so they come from the "
    "training rows. The held-out fold's own figures play no part.",
)

five_fitted_models = Question(
    "five-fitted-models",
    "You have chosen a kind of model, and its parameters, by cross-validation with five folds. "
    "That trained five models of the winning kind, one in each round. Which model should you go "
    "on to use?",
    [
        Option(
            "One kept from the round with the best accuracy",
            "The five were judged on different cases, so the best may only have had the easiest "
            "fold. Cross-validation is no contest between its rounds.",
        ),
        Option(
            "One carried on through all five rounds",
            "Each round starts afresh. If learning carried over, later rounds would be judged "
            "on cases that the model had already seen.",
        ),
        Option(
            "One kept from the round nearest the mean",
            "That had a typical fold, which makes it no better a model. Like the others, it "
            "missed a fifth of the cases that it could have learnt from.",
        ),
        Option(
            "One trained afresh on the cases of all five folds",
            "Cross-validation judges a recipe: the kind of model, its steps and its parameters. "
            "Once you have chosen the recipe, give it all the folds to learn from.",
            right=True,
        ),
    ],
    title="After the five rounds",
    section="Which model do you keep?",
)

twenty_coins = Question(
    "twenty-coins",
    "Each of 20 models answers yes or no by tossing its own coin. You validate them all on the "
    "same 10 cases. How likely is it that the best has an accuracy of 80% or more?",
    [
        Option(
            "About 1 in 20",
            "That is about the chance for one model, named in advance. But you look at all 20 "
            "before you pick.",
        ),
        Option(
            "About 1 in 4",
            "Five or six models would give you about that.<!-- holds: "
            "1 - (968 / 1024) ** 5 < 0.25 < 1 - (968 / 1024) ** 6 --> Here luck has 20 tries.",
        ),
        Option(
            "About 2 in 3",
            "It is about 68%<!-- 1 - one_falls_short**20 -->. More often than not, one coin "
            "looks like a good model. On new cases it goes back to being right half the time.",
            right=True,
        ),
        Option(
            "About 99 in 100",
            "Each has about a 1 in 20 chance, but those chances do not simply add up. All 20 "
            "can fall short together.",
        ),
    ],
    title="The best of twenty coins",
    section="Can you trust the winner?",
    ordered=True,
)


def chance_of_a_lucky_winner(models: int, chance: float) -> float:
    all_fall_short = (1 - chance) ** models
    return 1 - all_fall_short


lucky_winner_by_hand = ByHand(
    slug="lucky-winner-by-hand",
    title="A lucky winner",
    section="Can you trust the winner?",
    prompt="You try {{models}} useless models. Each, independently, has a chance of {{chance}} of "
    "beating your target by luck. What is the chance, from 0 to 1, that at least one does?",
    reference=chance_of_a_lucky_winner,
    numbers={"models": 12, "chance": 0.06},
    draw=lambda rng: {"models": rng.randint(6, 30), "chance": rng.randint(2, 9) / 100},
    mistakes=[
        Mistake(
            "added",
            lambda models, chance: models * chance,
            "You added the chances. That gives too much, because the times when two models are "
            "both lucky get counted twice. Start from the chance that none is lucky.",
        ),
        Mistake(
            "none-lucky",
            lambda models, chance: (1 - chance) ** models,
            "That is the chance that they all fall short. Take it from 1.",
        ),
        Mistake(
            "one-model",
            lambda models, chance: chance,
            "That is the chance for one model. Every model that you try is another go.",
        ),
        Mistake(
            "not-all-lucky",
            lambda models, chance: 1 - chance**models,
            "That is the chance that at least one falls short. Raise the chance of falling short "
            "to the power, not the chance of luck.",
        ),
        Mistake(
            "exactly-one",
            lambda models, chance: models * chance * (1 - chance) ** (models - 1),
            "That is the chance that exactly one model is lucky. At least one also covers two or "
            "more. Start from the chance that none is lucky.",
            added_later=True,
        ),
    ],
    hints=[
        'The opposite of "at least one" is "none". What is the chance that one model falls short?',
        "Raise that chance to the power of the number of models, with `**`. Take the result "
        "from 1.",
    ],
    reasoning="Each extra model is another chance to be fooled. Real candidates tend to make "
    "similar mistakes, so the chance of a lucky winner grows more slowly than it does here. It "
    "still grows with the number that you try.",
)

gene_study_claim = Question(
    "gene-study-claim",
    "A study of an illness reports:\n\n"
    '> "We measured 5,000 genes in 100 patients, and kept the 20 genes that went best with the '
    "illness. Then we cross-validated a model on those 20. It was right about nine times in ten, "
    'so it should do about as well on new patients."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: the 20 genes were picked by looking at all 100 patients",
            "Among so many genes, some match these patients' labels by chance. They were chosen "
            "for matching the held-out patients too, so no patient was really unseen.",
            right=True,
        ),
        Option(
            "Yes: each round was judged on patients left out of its training",
            "They were left out of the last step. Which patients were used in the step before?",
        ),
        Option(
            "No: the figure counts only if the folds were stratified",
            "Stratifying gives each fold the same mix of classes. The figure would be just as "
            "misleading with it, since it cannot undo what was done before the folds were cut.",
        ),
    ],
    title="A claim about genes",
    section="Leakage",
)

when_to_oversample = Question(
    "when-to-oversample",
    "You want to cross-validate a model, and also to oversample a rare class by copying its "
    "cases. When should you make the copies?",
    [
        Option(
            "Before cutting the folds, from all the rare cases",
            "Then a case can be held out while its copy is in training. A model that memorises "
            "gets it right, and the accuracy is too good.",
        ),
        Option(
            "After cutting the folds, from each round's training rows",
            "No held-out case then has a copy in training, and the held-out fold keeps the real "
            "mix of classes.",
            right=True,
        ),
        Option(
            "Before or after cutting the folds, as you prefer",
            "Copies may seem to add nothing new. But a copy of a held-out case carries the very "
            "thing that must be kept from the model: that case's label.",
        ),
    ],
    title="When to oversample",
    section="Leakage",
)


TASKS = [
    Task(
        "rescue-with-same-k",
        "wine_folds",
        "Rescue the first student: keep three folds, and get a mean accuracy above 90%<!-- given "
        "-->.",
        lambda s: s.k == 3 and number_in(s.numbers["Mean accuracy"]) > 0.9,
        "Each round holds out wines of one or two colours. How could every fold get all three?",
        "Shuffled folds give 94.9%<!-- reading('wine_folds', 'Mean accuracy', kind='Shuffled') "
        "--> and stratified folds 96.1%<!-- reading('wine_folds', 'Mean accuracy', "
        "kind='Stratified') -->, where ordered ones gave 30.5%<!-- reading('wine_folds', 'Mean "
        "accuracy') -->. The model is the same, but every round now trains on plenty of each "
        "cultivar.",
    ),
    Task(
        "rescue-with-ordered-folds",
        "wine_folds",
        "Now keep the folds ordered, and get above 90%<!-- given --> by changing only their "
        "number.",
        lambda s: s.kind == "Ordered" and number_in(s.numbers["Mean accuracy"]) > 0.9,
        "A round goes wrong when it holds out nearly all of one cultivar.",
        "From 5<!-- given --> folds on,<!-- holds: reading('wine_folds', 'Mean accuracy', k=4) < "
        "0.9 < reading('wine_folds', 'Mean accuracy', k=5) --> each fold is too small to take "
        "nearly all of a cultivar with it. Every round keeps more than ten wines of each to learn "
        "from.<!-- holds: all(np.bincount(np.delete(y_wine, fold)).min() > 10 for k in (5, 6, 8, "
        "10, 178) for fold in splits.ordered_folds(178, k)) -->",
    ),
    Task(
        "kind-stops-mattering",
        "wine_folds",
        "Find the number of folds at which all three kinds give exactly the same result.",
        lambda s: s.k == 178,
        "How small must a fold be before there is nothing in it to shuffle?",
        "This is leave-one-out. With 178<!-- len(y_wine) --> folds, each wine is held out alone, "
        "whatever their order. Each round is either right or wrong, and the mean is `174 / 178 = "
        "97.8%`<!-- reading('wine_folds', 'Mean accuracy', k=178) -->.",
    ),
]
