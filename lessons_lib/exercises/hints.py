"""An exercise's hints and solution, as cards."""

from .cards import Card, Result
from .content import Exercise
from .solutions import solution_code


def hints(exercise: Exercise) -> list[Card]:
    count = len(exercise.hints)
    return [Card(f"Hint {n} of {count}.", text) for n, text in enumerate(exercise.hints, 1)]


def in_turn(exercise: Exercise, given_before: int, after_the_last: str = "") -> Card:
    """The next hint, with what to do for more. After the last, they start again."""
    cards = hints(exercise)
    card = cards[given_before % len(cards)]
    card.message += after_the_last if card is cards[-1] else " Run this again for the next."
    return card


def add_if_wrong(result: Result, exercise: Exercise) -> None:
    if result.status in ("wrong", "crashed"):
        result.hints, result.solution = hints(exercise), solution(exercise)


def solution(exercise: Exercise) -> Card:
    return Card("Solution.", exercise.reasoning, solution_code(exercise))
