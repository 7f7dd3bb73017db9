"""How far a learner has come, as a map for a notebook and as text for a terminal."""

from collections import defaultdict
from dataclasses import dataclass

from .. import style
from ..display.templating import renderer
from ..exercises import catalogue
from ..exercises.catalogue import course_map
from .record import FOLDER, REVIEW_NOTEBOOK, Entry, Record
from .reviewing.schedule import Schedule

_render = renderer(__package__)


@dataclass(frozen=True)
class StepProgress:
    step: course_map.Step
    entries: list[Entry]

    @property
    def title(self) -> str:
        return catalogue.title_of(self.step.slug)

    @property
    def label(self) -> str:
        return f"{'Question' if self.step.is_question else 'Exercise'}: {self.title}"

    @property
    def is_done(self) -> bool:
        """Any choice finishes a question, since one should be free to predict wrongly."""
        return any(self.step.is_question or entry.status == "right" for entry in self.entries)

    @property
    def state(self) -> str:
        statuses = [entry.status for entry in self.entries]
        if self.step.is_question:
            return "answered" if statuses else "not answered"
        if "right" in statuses:
            tries = statuses.index("right") + 1
            return "right first time" if tries == 1 else f"right in {tries} tries"
        if statuses:
            return f"not right yet, after {len(statuses)} {'tries' if statuses[1:] else 'try'}"
        return "not tried"


@dataclass(frozen=True)
class LessonProgress:
    lesson: course_map.Lesson
    steps: list[StepProgress]

    @property
    def next_step(self) -> StepProgress | None:
        return next((step for step in self.steps if not step.is_done), None)

    @property
    def state(self) -> str:
        if not any(step.entries for step in self.steps):
            return "not started"
        done = sum(step.is_done for step in self.steps)
        return f"{done} of {len(self.steps)} steps done" if self.next_step else "finished"


class Progress:
    """The whole course or those `chosen` from it, or with `lesson`, that lesson's part."""

    def __init__(
        self, record: Record, lesson: str | None = None, chosen: list[str] | None = None
    ) -> None:
        entries, by_slug = record.entries(), defaultdict(list)
        for entry in entries:
            by_slug[entry.slug].append(entry)
        self.lessons = [
            LessonProgress(each, [StepProgress(step, by_slug[step.slug]) for step in each.required])
            for each in course_map.lessons().values()
            if chosen is None or each.name in chosen
        ]
        self.part = next((each for each in self.lessons if each.lesson.name == lesson), None)
        self.up_next = self._first_unfinished_from(self.part or self._worked_on_last(entries))
        # Without a folder there is no notebook to review in.
        self.due = Schedule(record, chosen).outlook if record.folder else ""
        self.review_file = f"{REVIEW_NOTEBOOK}.ipynb"
        self.warnings = _warnings(record)

    @property
    def way_on(self) -> str:
        if self.up_next is None or self.up_next.next_step is None:
            return "You have finished every lesson."
        if self.up_next is self.part:
            return f'The first step that is left is "{self.up_next.next_step.title}".'
        if self.up_next.state == "not started":
            return f"Next: {self.up_next.lesson.title}."
        return f'Next: {self.up_next.lesson.title}, at "{self.up_next.next_step.title}".'

    def _worked_on_last(self, entries: list[Entry]) -> LessonProgress:
        homes = {step.step.slug: each for each in self.lessons for step in each.steps}
        return next((homes[e.slug] for e in reversed(entries) if e.slug in homes), self.lessons[0])

    def _first_unfinished_from(self, start: LessonProgress) -> LessonProgress | None:
        at = self.lessons.index(start)
        return next((e for e in self.lessons[at:] + self.lessons[:at] if e.next_step), None)

    def __repr__(self) -> str:
        if self.part:
            heading = [f"{self.part.lesson.title}: {self.part.state}"]
            rows = [(each.label, each.state) for each in self.part.steps]
        else:
            heading, rows = [], [(each.lesson.title, each.state) for each in self.lessons]
        width = max((len(title) for title, _ in rows), default=0)
        table = [f"{title:{width}}  {state}" for title, state in rows]
        due = [f"Review, in {self.review_file}: {self.due}"] if self.due else []
        return "\n".join([*heading, *table, "", self.way_on, *due, *self.warnings])

    def _repr_html_(self) -> str:
        return _render("progress.html", progress=self, style=style)


def _warnings(record: Record) -> list[str]:
    warnings = []
    if record.folder and record.unsaved:
        warnings.append(
            f"Your latest answers could not be written to {FOLDER}, so this map will forget them "
            "when Python restarts. The folder may be read-only, or the disk full."
        )
    if names := sorted(record.unreadable):
        more = f" and {len(names) - 1} more" if names[1:] else ""
        warnings.append(
            f"A part of {FOLDER} could not be read, and is not counted here: {names[0]}{more}. "
            "It has been left as it is."
        )
    return warnings
