from collections.abc import Callable
from random import Random
from typing import Any

from lessons_lib.exercises import ByHand, Mistake, Option, Question, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

lowest_recall_of_a_group = Question(
    "lowest-recall-of-a-group",
    "A screening model finds 850 of the 1,000 ill people in a validation set, so its recall is "
    "85%. Of those ill people, 50 live on an island. How low could its recall on the island be?",
    [
        Option(
            "0%",
            "The model missed `1000 − 850 = 150` people, so all 50 islanders could be among them. "
            "It would only need to find `850 / 950 = 89.5%` of the others.",
            right=True,
        ),
        Option(
            "35%",
            "It could be lower still. Count the people whom the model missed: is there room "
            "among them for every islander?",
        ),
        Option(
            "75%",
            "Luck alone could give that, if the model worked equally well everywhere. But "
            "nothing in the total says that it does.",
        ),
        Option(
            "85%",
            "That is the recall of everyone together. The misses need not be spread evenly "
            "between the island and the mainland.",
        ),
    ],
    title="Recall on the island",
    section="One total, four clinics",
)


def recall_of_the_rest(positives: int, recall: float, young: int, young_recall: float) -> float:
    found = recall * positives
    young_found = young_recall * young
    return (found - young_found) / (positives - young)


def _two_age_groups(rng: Random) -> dict[str, float]:
    """Every count is a whole number of people, and the older group has some finds."""
    positives, old = rng.choice([(500, 100), (800, 100), (1000, 200), (1500, 200), (2000, 300)])
    young_percent, fall = rng.randint(86, 96), rng.randint(3, 7)
    return {
        "positives": positives,
        "recall": (young_percent - fall) / 100,
        "young": positives - old,
        "young_recall": young_percent / 100,
    }


recall_of_the_rest_by_hand = ByHand(
    slug="recall-of-the-rest",
    title="The group that was left out",
    section="One total, four clinics",
    prompt="A validation set has {{positives}} positives, and a model's recall on it is "
    "{{recall%}}. A report adds that {{young}} of the positives are young people, and that the "
    "recall for them is {{young_recall%}}. All the other positives are old people. What is the "
    "recall for the old people, as a share from 0 to 1?",
    reference=recall_of_the_rest,
    numbers={"positives": 800, "recall": 0.86, "young": 700, "young_recall": 0.93},
    draw=_two_age_groups,
    mistakes=[
        Mistake(
            "groups-count-equally",
            lambda recall, young_recall, **_: 2 * recall - young_recall,
            "That would be right if the total were halfway between the two groups. But the young "
            "have more of the positives, so they count for more. Work in numbers of people.",
        ),
        Mistake(
            "same-as-the-total",
            lambda recall, **_: recall,
            "That is the recall for everyone together. The young do better than that, so the old "
            "must do worse.",
        ),
        Mistake(
            "out-of-all-positives",
            lambda positives, recall, young, young_recall: (
                recall - young_recall * young / positives
            ),
            "You divided the old people who were found by all the positives. A group's recall is "
            "out of that group's own positives.",
        ),
        Mistake(
            "share-missed",
            lambda **numbers: 1 - recall_of_the_rest(**numbers),
            "That is the share of the old positives who were missed. Recall is the share found.",
        ),
    ],
    hints=[
        "Turn each recall into a number of people. How many were found in all, and how many of "
        "those were young?",
        "The rest of those found were old. Divide them by the number of old positives.",
    ],
    reasoning="Counts add up across groups, and shares do not. Take the young people's finds from "
    "all the finds, and their positives from all the positives, and only then divide. A small "
    "fall in the total can mean a large one in a small group.",
)

three_of_four_found = Question(
    "three-of-four-found",
    "A model's recall is 89% at a large clinic. At a small clinic it finds 3 of the 4 positives, "
    "which is 75%. What should a report say about the small clinic?",
    [
        Option(
            "That the model works less well there",
            "One more find would have made it `4 / 4 = 100%`. A model with a true recall of 89% "
            "misses at least one of four positives `1 − 0.89 × 0.89 × 0.89 × 0.89 = 37%` of the "
            "time.",
        ),
        Option(
            "That the model works just as well there",
            "It may do, but four positives cannot show that. A model that finds only half of "
            "all positives would find three or more of four nearly one time in three.",
        ),
        Option(
            "That the model is nearly untested there",
            "Wilson's interval runs from 30%<!-- uncertainty.wilson(3, 4).low --> to 95%<!-- "
            "uncertainty.wilson(3, 4).high -->, which allows a good model or a bad one. Showing "
            "the counts tells the reader that more cases are needed.",
            right=True,
        ),
        Option(
            "That the overall recall applies there too",
            "The overall recall comes almost wholly from the large clinic. It would be much the "
            "same if the model found nobody at the small one.",
        ),
    ],
    title="A small clinic",
    section="The clinic in the Hills",
)

worst_of_forty_towns = Question(
    "worst-of-forty-towns",
    "A model's true recall is exactly 80% in each of 40 towns. You measure it on 30 positives "
    "from each town. About what recall should you expect to measure in the town that comes out "
    "worst?",
    [
        Option(
            "80%",
            "That is the true recall. Each town's measured recall has luck in it, and you are "
            "picking the unluckiest town.",
        ),
        Option(
            "73%",
            "One standard error is `sqrt(0.8 × 0.2 / 30) = 0.073`, so that is only ordinary bad "
            "luck. Several of the towns will do worse.",
        ),
        Option(
            "63%",
            "One standard error is `sqrt(0.8 × 0.2 / 30) = 0.073`, and the unluckiest of 40 is "
            "usually a little over two of those below the truth. So some town will look badly "
            "served, though the model treats them all alike.",
            right=True,
        ),
        Option(
            "30%",
            "Luck does not go that far with 30 positives. A result like that would be strong "
            "evidence of a real fault, even among 40 towns.",
        ),
    ],
    title="Forty towns",
    section="Many groups",
)

ahead_on_both_kinds = Question(
    "ahead-on-both-kinds",
    "Models A and B are each tried on 500 cases, at different hospitals. Every case is either "
    "easy or hard. A has the higher accuracy on easy cases, and also on hard cases. Could B have "
    "the higher accuracy in total?",
    [
        Option(
            "No, not if A is ahead on both kinds of case",
            "That would follow if both had the same mix of easy and hard cases. But they were "
            "tried at different hospitals.",
        ),
        Option(
            "Yes, but only if the mixes of cases differ",
            "Each total leans towards the kind of case that the model met most. A model that "
            "met mostly easy cases can have the higher total, though it is behind on both kinds.",
            right=True,
        ),
        Option(
            "No, not if the numbers of cases are equal",
            "The totals have the same denominator, but the 500 can be divided very differently "
            "between easy and hard.",
        ),
        Option(
            "Yes, but only if the samples of cases are small",
            "It needs no luck, and could happen with millions of cases. Think about which cases "
            "each model was given.",
        ),
    ],
    title="Easy cases and hard cases",
    section="Two hospitals, two models",
)


def accuracy_on_mix(easy_right: int, easy: int, hard_right: int, hard: int, share: float) -> float:
    easy_accuracy = easy_right / easy
    hard_accuracy = hard_right / hard
    return share * easy_accuracy + (1 - share) * hard_accuracy


def _easy_and_hard(rng: Random) -> dict[str, float]:
    easy, hard = rng.choice([300, 400, 500, 600]), rng.choice([50, 100, 150])
    return {
        "easy_right": easy * rng.randint(86, 97) // 100,
        "easy": easy,
        "hard_right": hard * rng.randint(26, 36) // 50,
        "hard": hard,
        "share": rng.randint(3, 8) / 20,
    }


accuracy_on_your_mix = ByHand(
    slug="accuracy-on-your-mix",
    title="Accuracy on your own mix",
    section="Two hospitals, two models",
    prompt="In its maker's trial, a model was right on {{easy_right}} of {{easy}} easy cases, and "
    "on {{hard_right}} of {{hard}} hard ones. At your hospital, {{share%}} of the cases are easy "
    "and the rest are hard. Suppose that it does as well on each kind as it did in the trial. "
    "What accuracy should you expect, as a share from 0 to 1?",
    reference=accuracy_on_mix,
    numbers={"easy_right": 380, "easy": 400, "hard_right": 60, "hard": 100, "share": 0.3},
    draw=_easy_and_hard,
    mistakes=[
        Mistake(
            "the-trials-total",
            lambda easy_right, easy, hard_right, hard, share: (
                (easy_right + hard_right) / (easy + hard)
            ),
            "That is the accuracy on the trial's mix, which had more easy cases than yours. Work "
            "out the accuracy on each kind, and weight it by your own share of that kind.",
        ),
        Mistake(
            "half-and-half",
            lambda share, **trial: accuracy_on_mix(**trial, share=0.5),
            "That is the plain mean of the two accuracies, which suits a hospital where half of "
            "the cases are easy. Use your hospital's shares.",
        ),
        Mistake(
            "shares-swapped",
            lambda share, **trial: accuracy_on_mix(**trial, share=1 - share),
            "The two shares are the wrong way round. The one that you were given is for the easy "
            "cases.",
        ),
        Mistake(
            "easy-cases-only",
            lambda easy_right, easy, share, **_: share * easy_right / easy,
            "That counts only the right answers on easy cases. Add those on the hard ones.",
        ),
    ],
    hints=[
        "Work out the accuracy on easy cases, and the accuracy on hard cases.",
        "Multiply each by the share of your own cases that are of that kind, and add the two.",
    ],
    reasoning="A total accuracy belongs to a model and a mix of cases together. Keep the model's "
    "accuracy on each kind, and put your own mix in place of the trial's.",
)

same_test_two_districts = Question(
    "same-test-two-districts",
    "An illness has a prevalence of 10% in the North, and 40% in the South. In both districts, a "
    "test has a recall of 80% and a false positive rate of 10%. One person from each district is "
    "flagged. Who is more likely to be ill?",
    [
        Option(
            "The one from the North is more likely",
            "The North has fewer ill people to raise true alarms, and more healthy people to "
            "raise false ones. Try counting 1,000 people in each.",
        ),
        Option(
            "One is just as likely as the other",
            "Two *ill* people are equally likely to be flagged. But this question is out of the "
            "people flagged, so it asks for precision, which depends on the prevalence.",
        ),
        Option(
            "The one from the South is more likely",
            "Out of 1,000 people in each, the precision is `320 / (320 + 60) = 84.2%` in the "
            "South, and `80 / (80 + 90) = 47.1%` in the North. The same test gives alarms that "
            "mean different things.",
            right=True,
        ),
    ],
    title="One test, two districts",
    section="Equal in what?",
)


def precisions(recall: float, fpr: float, east: float, west: float) -> dict[str, float]:
    true_east = east * recall
    false_east = (1 - east) * fpr
    true_west = west * recall
    false_west = (1 - west) * fpr
    return {
        "east": true_east / (true_east + false_east),
        "west": true_west / (true_west + false_west),
    }


def _in_each(formula: Callable[[float, float, float], float]) -> Callable[..., dict[str, float]]:
    """A wrong formula of (prevalence, recall, fpr), used for both groups."""
    return lambda recall, fpr, east, west: {
        "east": formula(east, recall, fpr),
        "west": formula(west, recall, fpr),
    }


precision_in_two_groups = ByHand(
    slug="precision-in-two-groups",
    title="Precision in two groups",
    section="Equal in what?",
    prompt="A test has a recall of {{recall%}} and a false positive rate of {{fpr%}}, in the East "
    "and the West alike. The prevalence is {{east%}} in the East, and {{west%}} in the West. Give "
    "the test's precision in each, as shares from 0 to 1.",
    stub='answer = {"east": ..., "west": ...}',
    reference=precisions,
    numbers={"recall": 0.9, "fpr": 0.2, "east": 0.05, "west": 0.3},
    draw=lambda rng: {
        "recall": rng.randint(14, 19) / 20,
        "fpr": rng.randint(5, 20) / 100,
        "east": rng.randint(3, 12) / 100,
        "west": rng.randint(5, 9) / 20,
    },
    mistakes=[
        Mistake(
            "recall-for-precision",
            _in_each(lambda p, recall, fpr: recall),
            "That is the recall, which is out of the positives. Precision is out of the people "
            "flagged, and they are a different mix in each group.",
        ),
        Mistake(
            "no-prevalence",
            _in_each(lambda p, recall, fpr: recall / (recall + fpr)),
            "That would be the precision if half of each group were positive. Use each group's "
            "prevalence to count its true and false alarms.",
        ),
        Mistake(
            "false-alarms-from-everyone",
            _in_each(lambda p, recall, fpr: p * recall / (p * recall + fpr)),
            "You applied the false positive rate to the whole group. Only the negatives can "
            "raise a false alarm.",
        ),
        Mistake(
            "share-flagged",
            _in_each(lambda p, recall, fpr: p * recall + (1 - p) * fpr),
            "Those are the shares flagged. Precision is the share of those alarms that are true.",
        ),
    ],
    hints=[
        "Imagine a thousand people in the East. How many are positive, and how many negative?",
        "The true alarms are the recall times the positives. The false alarms are the false "
        "positive rate times the negatives. Divide the true alarms by all the alarms, and then "
        "do the same for the West.",
    ],
    reasoning="The group with the higher prevalence has more positives to raise true alarms, and "
    "fewer negatives to raise false ones. So equal recalls and equal false positive rates give "
    "it the higher precision.",
)

three_promises_to_a_council = Question(
    "three-promises-to-a-council",
    "Two groups differ in size, and in the prevalence of an illness. A council wants a screening "
    "model with the same recall, the same false positive rate and the same precision in both. "
    "Any model that you can build will find some of the ill, and raise some false alarms. What "
    "should you tell the council?",
    [
        Option(
            "It can be done, given enough training data",
            "More data may give a better model. But while it raises any false alarms, equal "
            "recalls and false positive rates will give unequal precisions.",
        ),
        Option(
            "It can be done, given a threshold for each group",
            "Two thresholds can make one figure equal, at the price of making another unequal. "
            "The conflict is in the counts, whatever thresholds gave them.",
        ),
        Option(
            "It cannot be done, given the unequal sizes",
            "All three are shares within a group, so its size makes no difference. Double "
            "every count in one group, and its three figures stay as they were.",
        ),
        Option(
            "It cannot be done, given the unequal prevalences",
            "With the same recall and false positive rate, the group with more illness has more "
            "true alarms for its size, and fewer false ones. So its precision is higher. Which "
            "aim to give up is a question of values.",
            right=True,
        ),
    ],
    title="What the council wants",
    section="Why something must stay unequal",
)

a_perfect_match_to_the_records = Question(
    "a-perfect-match-to-the-records",
    "In a town, everyone with an illness is diagnosed. In the countryside, only half of those "
    "with it are. Nobody healthy is diagnosed. The diagnoses are your labels, and a model predicts "
    "every one of them correctly. What will a table of recall for each group show?",
    [
        Option(
            "100% in the town, and 100% in the countryside",
            "The undiagnosed are labelled negative, so missing them counts as being right. The "
            "two recalls are equal, though the model misses half of the ill in the countryside.",
            right=True,
        ),
        Option(
            "100% in the town, and 50% in the countryside",
            "Those are the shares of the ill that it really finds. But the table is made from "
            "the labels. How are the undiagnosed labelled?",
        ),
        Option(
            "75% in the town, and 75% in the countryside",
            "Each group's recall comes from its own cases alone. And the model never disagrees "
            "with a label, so where would a miss come from?",
        ),
    ],
    title="Matching the records",
    section="Where the labels come from",
)

delete_the_column = Question(
    "delete-the-column",
    "A model finds far fewer of the ill in the countryside than in the town. One of its features "
    "says which of the two each person lives in, and there are many others. You delete that "
    "column, and train it again. What does that guarantee?",
    [
        Option(
            "That the two places will have the same recall",
            "The model is no longer told the place. But could another feature, such as the "
            "distance to a hospital, tell it nearly the same thing?",
        ),
        Option(
            "That people with matching features will score the same",
            "That is all that it guarantees. People in the two places may differ in their other "
            "features, which can then stand in for the missing one. Keep the column for judging "
            "the model, and work out each group's recall again.",
            right=True,
        ),
        Option(
            "That any difference left in the recalls will be due to luck",
            "A model can be steadily worse for a group that it is never told about, if the "
            "group's other features differ.",
        ),
        Option(
            "That each place will keep the recall that it had",
            "The people are the same, but the model is a new one, so either recall may rise or "
            "fall. You cannot know without measuring them.",
        ),
    ],
    title="One column fewer",
    section="Leaving out the column",
)


def recall_in(group: str, groups: list[str], y_true: list[int], y_pred: list[int]) -> float:
    pairs = [(label, guess) for g, label, guess in zip(groups, y_true, y_pred) if g == group]
    tp = pairs.count((1, 1))
    fn = pairs.count((1, 0))
    if tp + fn == 0:
        return float("nan")
    return tp / (tp + fn)


def _groups(rng: Random) -> list[str]:
    return drawn.names(rng, ["north", "east", "northeast", "west"], 10)


def _one_group_of_cases(rng: Random) -> tuple[str, list[str], list[int], list[int]]:
    groups = _groups(rng)
    y_true, y_pred = (rng.choices([0, 1], [2, 3], k=len(groups)) for _ in range(2))
    return rng.choice(groups), groups, y_true, y_pred


def _out_of_all_positives(
    group: str, groups: list[str], y_true: list[int], y_pred: list[int]
) -> float:
    found = list(zip(groups, y_true, y_pred)).count((group, 1, 1))
    return found / sum(y_true) if (group, 1) in zip(groups, y_true) else float("nan")


def _zero_when_undefined(
    group: str, groups: list[str], y_true: list[int], y_pred: list[int]
) -> float:
    return recall_in(group, groups, y_true, y_pred) if (group, 1) in zip(groups, y_true) else 0


write_recall_in_a_group = WriteFunction(
    slug="write-recall-in-a-group",
    title="Write recall for one group",
    section="One total, four clinics",
    prompt="The lists `groups`, `y_true` and `y_pred` give each case's group, label and "
    "prediction. Labels and predictions use 1 for positive and 0 for negative. Fill in the blanks "
    "to return the recall among the cases whose group is `group`, as a share from 0 to 1. Return "
    '`float("nan")` if that group has no positives.',
    stub="""
        def recall_in(group, groups, y_true, y_pred):
            pairs = [(label, guess) for g, label, guess in zip(groups, y_true, y_pred) if ...]
            tp = ...
            fn = ...
            if ...:
                return float("nan")
            return ...
    """,
    reference=recall_in,
    cases=[
        ("a", ["a", "a", "a", "b", "b"], [1, 1, 0, 1, 1], [1, 0, 0, 1, 1]),
        ("b", ["b", "a", "b", "b", "a", "b"], [1, 1, 1, 0, 1, 1], [1, 0, 0, 0, 0, 0]),
        ("c", ["a", "c", "b", "c"], [1, 1, 1, 0], [1, 0, 1, 1]),
        ("b", ["a", "b", "b"], [1, 0, 0], [1, 1, 0]),
    ],
    draw=_one_group_of_cases,
    wide_draw=wide.one_group_of_cases,
    mistakes=[
        Mistake(
            "everyone",
            lambda group, groups, *cases: recall_in(group, [group] * len(groups), *cases),
            "That is the recall of all the cases together. Keep only those whose group is `group`.",
        ),
        Mistake(
            "out-of-all-positives",
            _out_of_all_positives,
            "You divided by the positives of every group. A group's recall is out of its own.",
        ),
        Mistake(
            "precision",
            lambda group, groups, y_true, y_pred: recall_in(group, groups, y_pred, y_true),
            "That is the group's precision. A false negative has a label of 1 and a prediction "
            "of 0.",
        ),
        Mistake(
            "zero-when-undefined",
            _zero_when_undefined,
            "A recall of 0 would say that the model missed this group's positives, but it has "
            'none. Return `float("nan")`.',
        ),
    ],
    hints=[
        "Keep a case when `g == group`. Each item of `pairs` is then (label, prediction).",
        "The true positives are `pairs.count((1, 1))`, and the false negatives are "
        "`pairs.count((1, 0))`. Recall is undefined when they add up to 0.",
    ],
    reasoning="Pick out the group first, so that both the top and the bottom of the fraction come "
    "from it. A group can have cases and still have no positives.",
)


def flagging_gap(groups: list[str], y_pred: list[int]) -> float:
    shares = []
    for group in set(groups):
        own = [guess for g, guess in zip(groups, y_pred) if g == group]
        shares.append(sum(own) / len(own))
    return max(shares) - min(shares)


def _flags(groups: list[str], y_pred: list[int]) -> dict[str, int]:
    """How many are flagged in each group, in the order in which the groups first appear."""
    return {group: list(zip(groups, y_pred)).count((group, 1)) for group in groups}


def _shares(groups: list[str], y_pred: list[int]) -> list[float]:
    return [flags / groups.count(group) for group, flags in _flags(groups, y_pred).items()]


def _gap_in_counts(groups: list[str], y_pred: list[int]) -> float:
    flags = _flags(groups, y_pred).values()
    return max(flags) - min(flags)


def _gap_of_first_two(groups: list[str], y_pred: list[int]) -> float:
    shares = _shares(groups, y_pred)[:2]
    return max(shares) - min(shares)


write_flagging_gap = WriteFunction(
    slug="write-flagging-gap",
    title="Write the disparity in shares flagged",
    section="Equal in what?",
    prompt="The lists `groups` and `y_pred` give each case's group and prediction, where 1 means "
    "flagged and 0 means not flagged. There is at least one case, and there may be any number of "
    "groups. Work out the share of each group that is flagged. Return the highest share minus the "
    "lowest, as a number from 0 to 1.",
    reference=flagging_gap,
    cases=[
        (["a", "a", "b", "b", "b", "b"], [1, 1, 1, 0, 0, 0]),
        (["a", "b", "a", "b", "a", "a"], [1, 1, 0, 0, 1, 0]),
        (["a", "a", "b", "b", "b", "c", "c"], [1, 0, 1, 0, 0, 1, 1]),
        (["x", "y", "y", "z", "z"], [0, 1, 1, 1, 0]),
        (["a", "a"], [1, 0]),
    ],
    draw=lambda rng: (groups := _groups(rng), rng.choices([0, 1], k=len(groups))),
    wide_draw=lambda rng: wide.one_group_of_cases(rng)[1:3],
    mistakes=[
        Mistake(
            "counts",
            _gap_in_counts,
            "That is the difference in the numbers flagged. A larger group can have more flags "
            "just by being larger, so divide each number by the size of its group.",
        ),
        Mistake(
            "out-of-everyone",
            lambda groups, y_pred: _gap_in_counts(groups, y_pred) / len(groups),
            "You divided each group's flags by all the cases. Divide by the size of that group.",
        ),
        Mistake(
            "two-groups-only",
            _gap_of_first_two,
            "You compared only two of the groups. Find the share in every group, and take the "
            "highest and the lowest.",
        ),
        Mistake(
            "against-the-total",
            lambda groups, y_pred: max(_shares(groups, y_pred)) - sum(y_pred) / len(y_pred),
            "You compared the highest group with everyone together. Compare it with the lowest "
            "group.",
        ),
    ],
    hints=[
        "`set(groups)` has each group once. Loop over it, and make a list of the shares flagged.",
        "One group's predictions are `[guess for g, guess in zip(groups, y_pred) if g == group]`. "
        "Their sum over their length is its share. Finish with `max` and `min`.",
    ],
    reasoning="A disparity of 0 is demographic parity. The function needs no labels, so it cannot "
    "tell whether the right people were flagged: flagging nobody has a disparity of 0 too.",
)

equal_accuracy_claim = Question(
    "equal-accuracy-claim",
    "A company reports on its model for spotting fraud:\n\n"
    '> "We tested it on 1,000 payments by men and 1,000 by women, with 100 frauds in each. Its '
    'accuracy is 92% for men and 92% for women, so it treats them alike."\n\n'
    "The figures are right. Does the claim hold?",
    [
        Option(
            "No: accuracy lumps misses and false alarms together",
            "Each group has 80<!-- 1000 * (1 - 0.92) --> mistakes. For men they could all be "
            "missed frauds, and for women all false alarms. Then no honest man is accused, and 80 "
            "honest women are. Ask for each group's recall and false positive rate.",
            right=True,
        ),
        Option(
            "Yes: the prevalences match as well as the accuracies",
            "Equal prevalences and accuracies give each group the same number of mistakes. But "
            "accuracy counts a missed fraud and a false accusation alike.",
        ),
        Option(
            "No: a comparison of accuracies takes larger groups",
            "A thousand payments give each accuracy a margin of under 2 points. But even exactly "
            "equal accuracies would not show that the groups are treated alike.",
        ),
        Option(
            "No: a fair report gives one accuracy for all the cases",
            "That would be the same figure, and would say even less. Splitting by group was right, "
            "and the trouble is in the metric.",
        ),
    ],
    title="A report on men and women",
    section="Equal in what?",
)


def _shown_shares(setting: Any, figure: str) -> tuple[float, float]:
    """The North's and the South's, from the counts. Both are nan if either is undefined."""
    text = setting.numbers[f"{figure}, North and South"]
    return number_in(text, 0) / number_in(text, 1), number_in(text, 3) / number_in(text, 4)


def _is_within(points: int, setting: Any, *figures: str) -> bool:
    """Whether each disparity is this small, when it is rounded as in the picture."""
    pairs = (_shown_shares(setting, figure) for figure in figures)
    return all(round(100 * abs(north - south), 9) < points + 0.5 for north, south in pairs)


_ALL_FOUR = ("Share flagged", "Recall", "False positive rate", "Precision")

TASKS = [
    Task(
        "equal-precisions",
        "two_districts",
        "With the South's threshold at 0.5<!-- given --> and its prevalence at 40%<!-- given -->, "
        "bring the precisions within 3<!-- given --> points of each other.",
        lambda s: (s.south, s.prevalence) == (0.5, 0.4) and _is_within(3, s, "Precision"),
        "The North's precision is the lower one. Which way must its threshold go to drop false "
        "alarms?",
        "The precisions meet when the North's threshold is 0.68<!-- given -->. By then its recall "
        "has fallen from 80%<!-- reading('two_districts', 'Recall, North and South', 2) --> to "
        "38%<!-- reading('two_districts', 'Recall, North and South', 2, north=0.68) -->. A letter "
        "now means the same in both districts, and the North's ill pay for that: most of them get "
        "none.",
    ),
    Task(
        "equal-shares-flagged",
        "two_districts",
        "With the North's threshold at 0.5<!-- given --> and the South's prevalence at 40%<!-- "
        "given -->, bring the shares flagged within 3 points.",
        lambda s: (s.north, s.prevalence) == (0.5, 0.4) and _is_within(3, s, "Share flagged"),
        "Which district flags more people? Watch its recall as you change that.",
        "The shares meet when the South's threshold is 0.67<!-- given -->. By then its recall has "
        "fallen to 40%<!-- reading('two_districts', 'Recall, North and South', south=0.67) -->. "
        "Each district gets about as many appointments, and this time it is the South's ill who "
        "pay.",
    ),
    Task(
        "all-four-close",
        "two_districts",
        "With the South's prevalence at 40%<!-- given -->, bring the districts within 2 points of "
        "each other on all four figures.",
        lambda s: s.prevalence == 0.4 and _is_within(2, s, *_ALL_FOUR),
        "Move both thresholds together. Where are there hardly any false alarms left?",
        "Both thresholds must be from about 0.8<!-- given --> to 0.9<!-- given -->, which flags "
        "almost nobody. At least nine in ten of the ill are missed. The districts are treated "
        "alike because the test helps neither.",
    ),
    Task(
        "all-four-close-and-useful",
        "two_districts",
        "Bring the districts within 2 points on all four figures, and still find at least half of "
        "the ill in each.",
        lambda s: _is_within(2, s, *_ALL_FOUR) and min(_shown_shares(s, "Recall")) >= 0.5,
        "The thresholds alone cannot do it. In what do the two districts differ?",
        "Give the South the North's prevalence of 10%<!-- given --> and the same threshold, and "
        "all four figures match. These simulated districts differ in nothing else. But in real "
        "life, nobody has a slider for the prevalence.",
    ),
]
