"""An exercise's hints and solution, as cards."""

from .cards import Card
from .content import Exercise
from .solutions import solution_code


def hints(exercise: Exercise) -> list[Card]:
    count = len(exercise.hints)
    return [Card(f"Hint {n} of {count}.", text) for n, text in enumerate(exercise.hints, 1)]


def solution(exercise: Exercise) -> Card:
    return Card("Solution.", exercise.reasoning, solution_code(exercise))
