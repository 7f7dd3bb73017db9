from lessons_lib.exercises import ByHand, Mistake, Option, Question, Task

first_surprise = Question(
    "first-surprise",
    "A model examines 1,000 people, of whom 6 are ill. It is right for 99.4% of the people. What "
    "is the smallest number of the ill people that it could have found?",
    [
        Option(
            "All 6",
            "It may have, but it need not. Being right for 99.4% of 1,000 people leaves room "
            "for 6 mistakes. Who could those be?",
        ),
        Option(
            "5 of the 6",
            "It is nearly always right about people in general, and nearly all of them are "
            "healthy. The figure does not say how it does on the few who are ill.",
        ),
        Option(
            "3 of the 6",
            "The figure does not promise even that. Work out what happens if the model calls "
            "everyone healthy.",
        ),
        Option(
            "0 of the 6",
            "A model that calls everyone healthy is wrong only about the 6 who are ill. That "
            "makes it right for `994 / 1000 = 99.4%` of people, and of no use to anyone.",
            right=True,
        ),
    ],
    title="A model that is nearly always right",
    section="Move a slider",
    ordered=True,
)


def share_right(people: int, ill: int) -> float:
    return (people - ill) / people


first_share = ByHand(
    slug="first-share",
    title="The share of right answers",
    section="Move a slider",
    prompt="In a town of {{people}} people, {{ill}} are ill. A model calls them all healthy. What "
    "share of its answers are right? Give a number from 0 to 1.",
    reference=share_right,
    numbers={"people": 2000, "ill": 30},
    draw=lambda rng: {"people": 500 * rng.randint(3, 12), "ill": rng.randint(20, 90)},
    mistakes=[
        Mistake(
            "share-wrong",
            lambda people, ill: ill / people,
            "That is the share of answers that are wrong. The model is right about everyone else.",
        ),
        Mistake(
            "count",
            lambda people, ill: people - ill,
            "That is how many answers are right. Divide by the number of people to get a share.",
        ),
    ],
    hints=[
        "The model is right about every healthy person, and wrong about every ill one.",
        "Subtract to count the healthy people. Then divide by the number of people in the town.",
    ],
    reasoning="The model is right about exactly the healthy people, so the share of right answers "
    "is the share of people who are healthy.",
)


TASKS = [
    Task(
        "right-half-the-time",
        "always_no",
        "Find the setting where the model is right only half the time.",
        lambda s: s.ill == 500,
        "The model is wrong about every ill person, and right about everyone else.",
        "With 500<!-- given --> of the 1,000<!-- given --> ill, it is right about the other half. "
        "It is no worse a model than before. It is the same model in a different crowd.",
    ),
    Task(
        "right-nearly-always",
        "always_no",
        "Make the model look as good as you can.",
        lambda s: s.ill == 1,
        "Its only mistakes are the people who are ill.",
        "With just one person ill, it is right 99.9%<!-- reading('always_no', 'Right answers', "
        "ill=1) --> of the time, and it misses the one person who needed it. The rarer the "
        "illness, the better this useless model looks.",
    ),
]
