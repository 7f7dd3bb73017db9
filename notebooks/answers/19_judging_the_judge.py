from collections.abc import Callable
from random import Random
from typing import Any

from lessons_lib import metrics
from lessons_lib.exercises import ByHand, Mistake, Option, Question, Task, WriteFunction
from lessons_lib.exercises.random_cases import drawn, wide
from lessons_lib.exercises.shown_numbers import number_in

judge_agrees_often = Question(
    "judge-agrees-often",
    "A person marks 100 answers from a chatbot, and passes 90 of them. A language model, acting "
    "as a judge, marks the same answers. The two agree on 85. What does that figure show about "
    "the judge?",
    [
        Option(
            "It catches about 85% of the bad answers",
            "The person failed only ten answers. The judge could pass all ten, and still agree on "
            "85 of the rest.",
        ),
        Option(
            "It is well ahead of a judge that reads nothing",
            "It is well ahead of a coin. But try a judge that says pass every time: how often "
            "would that agree with the person?",
        ),
        Option(
            "It agrees less often than passing everything would",
            "A judge that passed everything unread would agree on 90. Even so, 85 could come from "
            "a useful judge or a useless one, and you need all four counts to tell which.",
            right=True,
        ),
        Option(
            "It cannot tell the good answers from the bad ones",
            "That goes too far. It might catch all ten bad answers, at the price of failing "
            "fifteen good ones. The one figure cannot tell you.",
        ),
    ],
    title="Agreeing on 85 answers",
    section="Agreement by chance",
)


def kappa_of_counts(both_pass: int, person_only: int, judge_only: int, both_fail: int) -> float:
    total = both_pass + person_only + judge_only + both_fail
    agreement = (both_pass + both_fail) / total
    person_share = (both_pass + person_only) / total
    judge_share = (both_pass + judge_only) / total
    chance = person_share * judge_share + (1 - person_share) * (1 - judge_share)
    return (agreement - chance) / (1 - chance)


def _shares(both_pass: int, person_only: int, judge_only: int, both_fail: int) -> list[float]:
    """The agreement, and the shares that the person and the judge pass."""
    total = both_pass + person_only + judge_only + both_fail
    return [(both_pass + other) / total for other in (both_fail, person_only, judge_only)]


def _chance(person: float, judge: float) -> float:
    return person * judge + (1 - person) * (1 - judge)


def _beyond(agreement: float, chance: float) -> float:
    return (agreement - chance) / (1 - chance)


def _slip_in_kappa(name: str, formula: Callable[[float, float, float], float], why: str) -> Mistake:
    return Mistake(name, lambda **counts: formula(*_shares(**counts)), why)


kappa_by_hand = ByHand(
    slug="kappa-by-hand",
    title="Kappa by hand",
    section="Cohen's kappa",
    prompt="A person and a judge each mark the same answers as pass or fail. Both pass "
    "{{both_pass}} of them, only the person passes {{person_only}}, only the judge passes "
    "{{judge_only}}, and both fail {{both_fail}}. What is Cohen's kappa, from −1 to 1?",
    reference=kappa_of_counts,
    numbers={"both_pass": 130, "person_only": 10, "judge_only": 30, "both_fail": 30},
    draw=lambda rng: {
        "both_pass": rng.randint(110, 160),
        "person_only": rng.randint(5, 12),
        "judge_only": rng.randint(20, 30),
        "both_fail": rng.randint(31, 45),
    },
    mistakes=[
        _slip_in_kappa(
            "agreement",
            lambda agreement, person, judge: agreement,
            "That is the agreement. Kappa first takes away the part that chance would give.",
        ),
        _slip_in_kappa(
            "chance",
            lambda agreement, person, judge: _chance(person, judge),
            "That is the chance agreement. Now find how far the real agreement is above it, as a "
            "share of the room above it.",
        ),
        _slip_in_kappa(
            "chance-is-a-half",
            lambda agreement, person, judge: _beyond(agreement, 0.5),
            "You took the chance agreement to be a half. Work it out from the share that each "
            "marker passes: two markers who mostly pass will mostly agree.",
        ),
        _slip_in_kappa(
            "chance-passes-only",
            lambda agreement, person, judge: _beyond(agreement, person * judge),
            "Your chance agreement counts only the answers that both pass. They can also both "
            "fail an answer by chance.",
        ),
        _slip_in_kappa(
            "persons-share-twice",
            lambda agreement, person, judge: _beyond(agreement, _chance(person, person)),
            "You used the person's share of passes for both markers. The judge has its own.",
        ),
        _slip_in_kappa(
            "not-divided",
            lambda agreement, person, judge: agreement - _chance(person, judge),
            "That is how far the agreement is above chance. Divide it by the room above chance, "
            "which is 1 minus the chance agreement.",
        ),
    ],
    hints=[
        "Find three shares of all the answers: those on which the two agree, those that the "
        "person passes, and those that the judge passes.",
        "The chance agreement is the two shares of passes multiplied, plus the two shares of "
        "fails multiplied. Kappa is `(agreement - chance) / (1 - chance)`.",
    ],
    reasoning="Chance would give some agreement to any two markers who pass these shares. Kappa "
    "is the share of the rest that these two achieve.",
)

kappa_on_new_answers = Question(
    "kappa-on-new-answers",
    "A judge passes 85% of good answers and fails 85% of bad ones. Last year half of a chatbot's "
    "answers were good, and the judge's kappa against the true labels was 0.70. This year 90% "
    "are good, and the judge treats good and bad answers just as it did. What happens to kappa?",
    [
        Option(
            "It falls",
            "The agreement is still 85%. But now both the labels and the verdicts are mostly "
            "passes, so more of that agreement could come by chance. Kappa falls although the "
            "judge is the same.",
            right=True,
        ),
        Option(
            "It stays the same",
            "The agreement stays at 85%, and so do the sensitivity and specificity. Does the "
            "chance agreement stay the same?",
        ),
        Option(
            "It rises",
            "The chatbot is better, but kappa does not measure the chatbot. What happens to the "
            "chance agreement when nearly everything passes?",
        ),
    ],
    title="The same judge, a year later",
    section="When the answers change",
    ordered=True,
)


def kappa(first: list[Any], second: list[Any]) -> float:
    size = len(first)
    agreement = sum(first[i] == second[i] for i in range(size)) / size
    chance = 0.0
    for label in set(first):
        chance += (first.count(label) / size) * (second.count(label) / size)
    return (agreement - chance) / (1 - chance)


def _agreement(first: list[Any], second: list[Any]) -> float:
    return sum(a == b for a, b in zip(first, second, strict=True)) / len(first)


def _both_by_chance(first: list[Any], second: list[Any]) -> list[float]:
    """For each of the first marker's labels, the chance that both markers give it."""
    return [first.count(x) * second.count(x) / len(first) ** 2 for x in sorted(set(first))]


def _two_markers(rng: Random) -> tuple[list[Any], list[Any]]:
    classes = drawn.classes(rng)
    first = rng.sample(classes, 2) + rng.choices(classes, k=rng.randint(0, 6))
    return first, [rng.choice([label, rng.choice(classes)]) for label in first]


write_kappa = WriteFunction(
    slug="write-kappa",
    title="Write kappa",
    section="Kappa in code",
    prompt="`first` and `second` are lists of the labels that two markers gave to the same cases. "
    "Labels may be numbers or text, and `first` has at least two different ones. Fill in the "
    "blanks to return Cohen's kappa, from −1 to 1.\n\n"
    "The chance agreement has a part for each label: the share of cases that the first marker "
    "gave it, times the share that the second did. `first.count(label)` says how many times a "
    "label is in `first`.",
    stub="""
        def kappa(first, second):
            size = len(first)
            agreement = ...
            chance = 0
            for label in set(first):  # each label once
                chance += ...
            return ...
    """,
    reference=kappa,
    cases=[
        ([1, 1, 1, 0, 0], [1, 1, 1, 1, 0]),
        (["pass", "pass", "pass", "fail"], ["pass", "fail", "fail", "fail"]),
        ([1, 2, 3, 3, 3, 2], [1, 3, 3, 3, 2, 4]),
        ([1, 1, 1, 0], [1, 1, 1, 1]),
        ([1, 0, 1], [0, 1, 0]),
    ],
    draw=_two_markers,
    wide_draw=wide.two_labellings,
    mistakes=[
        Mistake(
            "agreement",
            _agreement,
            "That is the agreement. Kappa first takes away the part that chance would give.",
        ),
        Mistake(
            "not-divided",
            lambda first, second: _agreement(first, second) - sum(_both_by_chance(first, second)),
            "That is how far the agreement is above chance. Divide it by `1 - chance`.",
        ),
        Mistake(
            "equal-shares",
            lambda first, second: _beyond(_agreement(first, second), 1 / len(set(first))),
            "Your chance agreement takes every label to be equally common. Use the share of "
            "cases that each marker really gave it.",
        ),
        Mistake(
            "first-shares-twice",
            lambda first, second: _beyond(
                _agreement(first, second), sum(_both_by_chance(first, first))
            ),
            "You used the first marker's shares twice. Multiply by the second marker's share.",
        ),
    ],
    hints=[
        "The agreement is `sum(first[i] == second[i] for i in range(size)) / size`.",
        "One marker's share for a label is `first.count(label) / size`. Multiply it by the "
        "other's, and finish with `(agreement - chance) / (1 - chance)`.",
    ],
    reasoning="A label that only the second marker used adds nothing to the chance agreement, "
    "since the first marker's share of it is 0. So it is enough to go through the first's labels.",
)

near_and_far_grades = Question(
    "near-and-far-grades",
    "A person grades ten answers from 1 to 5, and so do two judges. All three give each grade "
    "twice, and each judge matches the person on six answers. On the other four, one judge is a "
    "single grade out, and the other is two or more out. How do they compare by plain Cohen's "
    "kappa?",
    [
        Option(
            "The judge with small misses has the higher kappa",
            "It is the better judge. But look at what goes into kappa: does the agreement record "
            "how large a miss was?",
        ),
        Option(
            "The two judges come out with the same kappa",
            "They have the same agreement and the same chance agreement. Plain kappa asks only "
            "whether two grades match, so a near miss costs as much as a wild one.",
            right=True,
        ),
        Option(
            "The judge with large misses has the higher kappa",
            "Larger misses earn no credit. Compare the two judges' agreements, and then their "
            "chance agreements.",
        ),
    ],
    title="Near misses and wild ones",
    section="Grades from 1 to 5",
)

judge_gives_no_verdict = Question(
    "judge-gives-no-verdict",
    "A judge is sent 200 answers. It passes 120, fails 30, and gives no verdict on the other 50. "
    "Suppose that it had given a verdict on those too. What are the lowest and highest shares of "
    "the 200 that it could have passed?",
    [
        Option(
            "From 80% to 100%",
            "It passed `120 / 150 = 80%` of those that it marked, but the other 50 need not be "
            "like them. They may be the longest or most muddled answers, which would pull the "
            "share down.",
        ),
        Option(
            "From 60% to 80%",
            "The low end is right. But `120 / 150 = 80%` supposes that the other 50 are like the "
            "rest. What if it would have passed all of them?",
        ),
        Option(
            "From 60% to 100%",
            "The low end is right. But the judge has already failed 30 answers, and those stay "
            "failed whatever it makes of the other 50.",
        ),
        Option(
            "From 60% to 85%",
            "If all 50 would fail, it is `120 / 200 = 60%`. If all would pass, it is "
            "`170 / 200 = 85%`. To narrow that range, somebody has to look at them.",
            right=True,
        ),
    ],
    title="Fifty missing verdicts",
    section="When the judge gives no verdict",
)

judge_a_million_answers = Question(
    "judge-a-million-answers",
    "Of a chatbot's answers, 60% are good. A judge passes 90% of good answers and 30% of bad "
    "ones. On 1,000 answers it reports a pass rate of 66%. What will it report on a million?",
    [
        Option(
            "About 60%",
            "More answers average away luck, and this error is not luck. Count the good answers "
            "and the bad answers that it passes in each thousand.",
        ),
        Option(
            "About 63%",
            "Nothing pulls the figure towards the truth. The judge treats the millionth answer "
            "just as it treated the first.",
        ),
        Option(
            "About 66%",
            "In every thousand it passes about `540 + 120 = 660`. More answers make you surer of "
            "what the judge says, and bring that no closer to the truth.",
            right=True,
        ),
    ],
    title="A million verdicts",
    section="A judge is a screening test",
    ordered=True,
)


def true_pass_rate(observed: float, sensitivity: float, specificity: float) -> float:
    return (observed + specificity - 1) / (sensitivity + specificity - 1)


correct_by_hand = ByHand(
    slug="correct-a-pass-rate",
    title="Correct a pass rate",
    section="Correcting the pass rate",
    prompt="A judge passes {{observed%}} of a chatbot's answers. On answers like these, it passes "
    "{{sensitivity%}} of the good ones (its sensitivity) and fails {{specificity%}} of the bad "
    "ones (its specificity). Estimate the share of the answers that are good, from 0 to 1.",
    reference=true_pass_rate,
    numbers={"observed": 0.73, "sensitivity": 0.95, "specificity": 0.6},
    draw=lambda rng: {
        "observed": rng.randint(55, 75) / 100,
        "sensitivity": rng.randint(88, 97) / 100,
        "specificity": rng.randint(56, 72) / 100,
    },
    mistakes=[
        Mistake(
            "uncorrected",
            lambda observed, **_: observed,
            "That is the share that the judge passes. It includes bad answers, and leaves out "
            "some good ones.",
        ),
        Mistake(
            "times-sensitivity",
            lambda observed, sensitivity, **_: observed * sensitivity,
            "The sensitivity is a share of the good answers, and not of those that the judge "
            "passes, so you cannot multiply the two.",
        ),
        Mistake(
            "misses-only",
            lambda observed, sensitivity, **_: observed / sensitivity,
            "That allows for the good answers that the judge fails. It also passes bad ones.",
        ),
        Mistake(
            "not-divided",
            lambda observed, specificity, **_: observed + specificity - 1,
            "That is how far the observed rate is above what bad answers alone would get. Divide "
            "by the distance from there to what good answers alone would get.",
        ),
        Mistake(
            "forwards",
            lambda observed, sensitivity, specificity: (
                observed * sensitivity + (1 - observed) * (1 - specificity)
            ),
            "That goes from a true pass rate to an observed one. You have the observed one, and "
            "need to go back.",
        ),
        Mistake(
            "rates-swapped",
            lambda observed, sensitivity, specificity: true_pass_rate(
                observed, specificity, sensitivity
            ),
            "The top of the fraction takes the specificity, since it removes the bad answers "
            "that get through. You used the sensitivity.",
        ),
    ],
    hints=[
        "What share would the judge pass if every answer were bad? And if every answer were good? "
        "Find how far the observed rate lies along the way from one to the other.",
        "With shares from 0 to 1, it is "
        "`(observed + specificity - 1) / (sensitivity + specificity - 1)`.",
    ],
    reasoning="As the true pass rate goes from 0 to 1, the observed one goes in a straight line "
    "from 1 minus the specificity to the sensitivity. The correction reads that line backwards.",
)


def corrected_rate(observed: float, person: list[int], judge: list[int]) -> float:
    on_good = [judge[i] for i in range(len(person)) if person[i] == 1]
    on_bad = [judge[i] for i in range(len(person)) if person[i] == 0]
    sensitivity = on_good.count(1) / len(on_good)
    specificity = on_bad.count(0) / len(on_bad)
    return (observed + specificity - 1) / (sensitivity + specificity - 1)


def _rates(person: list[int], judge: list[int]) -> tuple[float, float]:
    counts = metrics.count_outcomes(person, judge)
    return counts.recall, counts.specificity


def _passed(label: int, person: list[int], judge: list[int]) -> float:
    return list(zip(person, judge)).count((label, 1)) / person.count(label)


def _labelled_sample(rng: Random) -> tuple[float, list[int], list[int]]:
    """The judge is right on most of each class, and the observed rate is one that it could give."""
    tp, fn, fp, tn = rng.randint(3, 6), rng.randint(0, 2), rng.randint(0, 1), rng.randint(2, 4)
    pairs = [(1, 1)] * tp + [(1, 0)] * fn + [(0, 1)] * fp + [(0, 0)] * tn
    rng.shuffle(pairs)
    return rng.randint(35, 59) / 100, [p for p, _ in pairs], [j for _, j in pairs]


write_corrected_rate = WriteFunction(
    slug="write-corrected-rate",
    title="Correct from a labelled sample",
    section="Correcting the pass rate",
    prompt="A judge passes the share `observed` of a large set of answers. For a small sample of "
    "answers, the list `person` has the true labels and the list `judge` has the judge's "
    "verdicts, with 1 for a pass and 0 for a fail.\n\n"
    "Measure the judge's sensitivity and specificity on the sample, and return the corrected pass "
    "rate of the large set, as a share. The sample has both good and bad answers, the sensitivity "
    "and specificity add up to more than 1, and the result will be from 0 to 1.",
    reference=corrected_rate,
    cases=[
        (0.6, [1, 1, 1, 1, 0, 0], [1, 1, 1, 1, 1, 0]),
        (0.7, [1, 1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 1, 1, 0, 1, 1, 0, 0]),
        (0.45, [0, 1, 0, 1, 0, 1, 1], [0, 1, 0, 0, 0, 1, 1]),
        (0.3, [1, 0, 0], [1, 0, 0]),
    ],
    draw=_labelled_sample,
    wide_draw=wide.judged_sample,
    mistakes=[
        Mistake(
            "uncorrected",
            lambda observed, person, judge: observed,
            "That is the judge's own figure. Use the sample to correct it.",
        ),
        Mistake(
            "sample-rate",
            lambda observed, person, judge: sum(person) / len(person),
            "That is the pass rate of the sample, whose mix of good and bad answers may not be "
            "that of the large set. Use the sample to measure the judge, and correct `observed`.",
        ),
        Mistake(
            "judge-as-truth",
            lambda observed, person, judge: true_pass_rate(observed, *_rates(judge, person)),
            "Your two rates are out of the judge's passes and fails. Sensitivity is out of the "
            "answers that the person passed, and specificity out of those that the person failed.",
        ),
        Mistake(
            "rates-swapped",
            lambda observed, person, judge: true_pass_rate(observed, *_rates(person, judge)[::-1]),
            "Sensitivity and specificity have changed places. The top of the fraction takes the "
            "specificity, which is the share of bad answers that the judge fails.",
        ),
        Mistake(
            "forwards",
            lambda observed, person, judge: (
                observed * _passed(1, person, judge) + (1 - observed) * _passed(0, person, judge)
            ),
            "That goes from a true pass rate to an observed one. You have the observed one, and "
            "need to go back.",
        ),
        Mistake(
            "misses-only",
            lambda observed, person, judge: observed / _passed(1, person, judge),
            "That makes up for the good answers that the judge fails. It also passes some bad "
            "ones, so the specificity is needed too.",
        ),
    ],
    hints=[
        "The judge's verdicts on the good answers are "
        "`[judge[i] for i in range(len(person)) if person[i] == 1]`. The sensitivity is the share "
        "of 1s among them.",
        "The specificity is the share of 0s among its verdicts on the bad answers. Then return "
        "`(observed + specificity - 1) / (sensitivity + specificity - 1)`.",
    ],
    reasoning="The sample says how the judge treats each kind of answer, and the large set says "
    "how many it passes. Together they give the mix of good and bad answers in the large set.",
)

narrow_a_corrected_rate = Question(
    "narrow-a-corrected-rate",
    "A judge has marked 10,000 answers. You corrected its pass rate with a sensitivity and a "
    "specificity that were measured on 200 answers, labelled by a person. The interval is too "
    "wide. Which of these would narrow it most, and keep it honest?",
    [
        Option(
            "Have the judge mark 90,000 more answers",
            "The observed rate is already known to within about a point. Nearly all of the doubt "
            "is about the judge, and this does not measure the judge.",
        ),
        Option(
            "Have the person label 600 more of the answers",
            "Nearly all of the doubt is in the sensitivity and specificity. Four times the "
            "labelled answers roughly halves it.",
            right=True,
        ),
        Option(
            "Run the bootstrap with 9,000 more resamples",
            "That finds the ends of the same interval more exactly. It adds no evidence, so the "
            "interval stays about as wide.",
        ),
        Option(
            "Leave the two measured rates out of the resampling",
            "The interval would be much narrower, and would usually miss the truth. The doubt "
            "would still be there, only hidden.",
        ),
    ],
    title="Where to spend the effort",
    section="How sure is the corrected rate?",
)

tuned_to_the_judge_claim = Question(
    "tuned-to-the-judge-claim",
    "A team writes:\n\n"
    "> \"We measured our judge's sensitivity and specificity on 2,000 of the old chatbot's "
    "answers, labelled by people. Then we kept adjusting the chatbot until the judge passed more. "
    "On 50,000 fresh questions, the corrected pass rate has risen from 60% to 75%. That shows "
    'that more of its answers are good."\n\n'
    "Does the claim hold?",
    [
        Option(
            "No: the judge's two rates were measured on the old chatbot alone",
            "The chatbot was adjusted to please this judge, and bad answers that look good please "
            "it too. So the old specificity may no longer hold. People must label a sample of the "
            "new chatbot's answers.",
            right=True,
        ),
        Option(
            "No: a rise of that size is within the luck of the questions asked",
            "With so many, luck moves the observed rate by less than a point. More verdicts from "
            "the same judge would tell the same story, true or not.",
        ),
        Option(
            "No: a judge's pass rate has to be corrected with its kappa",
            "Kappa sums up agreement, and cannot correct a rate. It would also have been measured "
            "on the old chatbot's answers.",
        ),
        Option(
            "Yes: the correction takes the judge's bias out of both pass rates",
            "It removes the bias that the judge had on the old chatbot's answers. Nobody has "
            "checked how it treats the new one's.",
        ),
    ],
    title="A rise of fifteen points",
    section="Two systems, one judge",
)


def _leader(setting: Any, stage: str) -> str:
    """The verdict that ends a line of the explorer, such as "A leads"."""
    return str(setting.numbers[stage].partition(": ")[2])


TASKS = [
    Task(
        "highest-kappa",
        "kappa_and_prevalence",
        "With the agreement at 85%<!-- given -->, make kappa as high as it will go.",
        lambda s: s.agreement == 0.85 and s.numbers["Kappa"] == "0.70",
        "Kappa is high where the agreement is far above the dashed curve.",
        "Kappa peaks at 0.70<!-- reading('kappa_and_prevalence', 'Kappa', prevalence=0.5) --> when "
        "about half of the answers pass, because chance agreement is lowest there, at 50%<!-- "
        "reading('kappa_and_prevalence', 'Chance agreement', prevalence=0.5) -->. When 90%<!-- "
        "given --> pass, the same agreement gives only 0.17<!-- reading('kappa_and_prevalence', "
        "'Kappa') -->.",
    ),
    Task(
        "agreement-worth-nothing",
        "kappa_and_prevalence",
        "At a prevalence of 90%<!-- given -->, find the agreement that gives a kappa of 0.",
        lambda s: s.prevalence == 0.9 and number_in(s.numbers["Kappa"]) == 0,
        "How often would these two markers agree by chance?",
        "An agreement of 82%<!-- given --> sounds good, but it is just what chance gives: `0.9 × "
        "0.9 + 0.1 × 0.1 = 82%`. Such a judge catches only `2 / 20 = 10%`<!-- "
        "reading('kappa_and_prevalence', \"Person's fails that the judge catches\", "
        "agreement=0.82) --> of the person's fails, as it would by failing a tenth of the answers "
        "at random.",
    ),
    Task(
        "agreement-for-a-high-kappa",
        "kappa_and_prevalence",
        "At a prevalence of 90%<!-- given -->, find the least agreement that gives a kappa of "
        "0.70<!-- given --> or more.",
        lambda s: (s.prevalence, s.agreement) == (0.9, 0.95),
        "Raise the agreement one step at a time, and read kappa.",
        "It takes 95%<!-- given -->,<!-- holds: reading('kappa_and_prevalence', 'Kappa', "
        "agreement=0.94) < 0.7 <= reading('kappa_and_prevalence', 'Kappa', agreement=0.95) --> "
        "where 85%<!-- given --> was enough on an even mix of answers. Kappa gives credit only "
        "for agreement beyond chance, and here chance has taken most of the room.",
    ),
    Task(
        "sure-of-the-wrong-winner",
        "judged_systems",
        "Bring the luck in A's observed rate under 1 point, while the judge still puts the worse "
        "system ahead.",
        lambda s: (
            {_leader(s, "True"), _leader(s, "Observed")} == {"A leads", "B leads"}
            and number_in(s.numbers["Luck in A's observed rate"]) < 1
        ),
        "Which slider narrows the intervals? See whether it moves the rates as well.",
        "It takes 10,000<!-- given --> answers or more. They narrow the intervals, and do not move "
        "the rates. More answers remove luck, and leave the judge's bias as it was, so they only "
        "make you surer of the wrong winner.",
    ),
    Task(
        "least-bias-that-misleads",
        "judged_systems",
        "With B's true pass rate at 50%<!-- given -->, find the highest specificity on B at which "
        "B still appears to lead.",
        lambda s: (s.true_rate, s.specificity) == (0.5, 0.55),
        "Raise the specificity until the observed lead passes to A, and then go back a step.",
        "A specificity of 55%<!-- given --> on B, against 70%<!-- given --> on A, is enough to "
        "hide a true gap of 10<!-- given --> points and reverse the order.<!-- holds: "
        "reading('judged_systems', 'Observed', specificity=0.55) > 0.66 > "
        "reading('judged_systems', 'Observed', specificity=0.6) --> A judge need be only somewhat "
        "softer on one system to pick the wrong one.",
    ),
    Task(
        "correction-comes-right",
        "judged_systems",
        "Make the correction give B's true pass rate.",
        lambda s: number_in(s.numbers["Corrected"]) == number_in(s.numbers["True"]),
        "The correction uses the figures that the judge has on A's answers.",
        "It works when the specificity on B is 70%<!-- given -->, as it is on A. Such a judge "
        "would shrink a true gap of 10 points to `10 × (0.9 + 0.7 − 1) = 6`, and the correction "
        "would restore it. Whatever B's true pass rate, the order is right.",
    ),
]
