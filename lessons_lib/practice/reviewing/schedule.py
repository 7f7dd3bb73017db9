"""When each problem is due. FSRS works it out from the record, and nothing else is stored."""

import contextlib
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from ...exercises import catalogue
from ...exercises.catalogue import course_map
from .. import record
from ..record import Entry, Record
from . import problems
from .problems import Problem


@dataclass(frozen=True)
class Memory:
    """`recall` is FSRS's chance that they would get it right today."""

    problem: Problem
    due: date
    recall: float
    was_missed: bool


class Schedule:
    """`memories` has each problem that they have answered, the least well remembered first."""

    def __init__(self, kept: Record, lessons: list[str] | None = None) -> None:
        self.today = _day_of(record.now())
        history = defaultdict(list)
        for entry in kept.history():
            history[entry.slug].append(entry)
        met = []
        for name, lesson in course_map.lessons().items():
            if (lessons is None or name in lessons) and history.keys() & lesson.slugs:
                with contextlib.suppress(catalogue.ContentError):  # a broken lesson harms no other
                    met += [each for each in problems.of_lesson(name) if each.item.slug in history]
        memories = [_memory(each, history[each.item.slug], self.today) for each in met]
        self.memories = sorted(memories, key=lambda memory: memory.recall)
        self.due = [memory for memory in self.memories if memory.due <= self.today]

    def next_review(self) -> list[Problem]:
        """What is due, or else what is weakest. What was missed last time gets a place first."""
        waiting = self.due or self.memories
        missed = [memory.problem for memory in waiting if memory.was_missed]
        return problems.ten_minutes_of(missed, [memory.problem for memory in waiting])

    @property
    def outlook(self) -> str:
        """A sentence or two, or nothing if they have answered nothing."""
        if self.due:
            return f"{_count(len(self.due))} due."
        if not self.memories:
            return ""
        day = min(memory.due for memory in self.memories)
        days, count = (day - self.today).days, sum(memory.due == day for memory in self.memories)
        when = "tomorrow" if days == 1 else f"in {days} days"
        return f"Nothing is due today. {_count(count)} due {when}."


def _memory(problem: Problem, entries: list[Entry], today: date) -> Memory:
    import fsrs  # here, so that a lesson starts without it

    # No steps of a few minutes, since a review is a matter of days.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, days = fsrs.Card(card_id=0), _knew_it_by_day(entries)
    for day, knew_it in days.items():
        rating = fsrs.Rating.Good if knew_it else fsrs.Rating.Again
        card, _ = scheduler.review_card(card, rating, _start_of(day))
    recall = scheduler.get_card_retrievability(card, _start_of(today))
    return Memory(problem, card.due.date(), recall, was_missed=not days[max(days)])


def _knew_it_by_day(entries: list[Entry]) -> dict[date, bool]:
    """Only the first try in a lesson counts, since its reply is on the page for the others."""
    first_try = next((entry for entry in entries if not entry.review), None)
    days: dict[date, bool] = {}
    for entry in entries:
        if entry.review or entry is first_try:
            day = _day_of(entry.when)
            days[day] = days.get(day, True) and entry.status == "right"
    return days


def _day_of(moment: datetime) -> date:
    """By the learner's calendar, so that what is due tomorrow is due from the morning."""
    return moment.astimezone().date()


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def _count(number: int) -> str:
    return "1 problem is" if number == 1 else f"{number} problems are"
