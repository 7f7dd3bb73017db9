"""Someone who knows no machine learning does no better than chance."""

from dataclasses import replace

from . import guesser


def points_above_chance(by_lesson):
    guessed, chance = guesser.against_chance(guesser.guess(by_lesson))
    return 100 * (guessed - chance)


def test_wording_does_not_give_the_answers_away():
    assert abs(points_above_chance(guesser.questions_by_lesson())) <= 5


def test_the_guesser_finds_a_habit_in_a_third_of_the_questions():
    def hedged(question):
        options = [
            replace(o, text=f"{o.text}, perhaps") if o.right else o for o in question.options
        ]
        return replace(question, options=options)

    by_lesson = guesser.questions_by_lesson()
    for questions in by_lesson.values():
        questions[::3] = map(hedged, questions[::3])
    assert points_above_chance(by_lesson) > 15
