from lessons_lib.exercises import ByHand, Mistake, Option, Question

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
