"""An assignment's folder: `assignment.json`, the notebook to hand out, and each student's key."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from ....exercises import catalogue
from ....exercises.catalogue import matched_tests
from ....project import parts
from ... import sources
from ...files import notebook_bytes
from ...sources import CourseError
from ..folders import Changes
from ..marks.grades import Grade
from ..project import handout as project_handout
from ..project.setting import LABELS_FILE, Setting
from . import data_files, handouts, matched_handout, selection
from .rosters import Roster, Student

FORMAT = 3
RECORD, EXTRA = "assignment.json", "extra.py"


@dataclass
class Assignment:
    """`lessons` maps each homework's name to the slugs that are marked.

    The name is a lesson's or a test's, unless `short` maps it to the lessons that its problems come
    from, or the folder holds a `project`. `extra` is a teacher's own file, and `data` has the files
    beside the notebook. In homework that is `with_shares`, each value earns a share of a mark.
    """

    lessons: dict[str, list[str]]
    students: list[Student]
    roster: Roster
    extra: str = ""
    short: dict[str, list[str]] = field(default_factory=dict)
    with_shares: list[str] = field(default_factory=list)
    data: dict[str, bytes] = field(default_factory=dict)
    project: Setting | None = None

    @property
    def extra_digest(self) -> str:
        return hashlib.sha256(self.extra.encode()).hexdigest()[:16] if self.extra else ""

    def has_changed_since(self, grade: Grade) -> bool:
        """Whether the teacher's own exercises were changed after it was marked."""
        return bool(grade.results) and grade.extra_digest not in ("", self.extra_digest)

    def lessons_in(self, name: str) -> list[str]:
        return self.short.get(name, [name])

    def title(self, name: str) -> str:
        return "Project" if self.project else selection.title_of(self.lessons_in(name))

    def max_score(self, name: str) -> int:
        return sum(parts.PARTS[slug].marks if self.project else 1 for slug in self.lessons[name])

    def notebook(self, name: str, key_for: str = "") -> NotebookNode:
        slugs, id_name = self.lessons[name], self.roster.id_name
        if name in matched_tests.NAMES:
            cells = matched_handout.cells(name, slugs, key_for)
        elif self.project:
            cells = project_handout.cells(self.project, id_name, key_for)
        else:
            cells = handouts.homework(
                name, self.short.get(name), slugs, id_name, key_for, self.extra
            )
            cells[0].source += handouts.more_instructions(name in self.with_shares, list(self.data))
        return handouts.notebook_of(cells, is_key_with_data=bool(key_for and self.data))


def insist_on(folder: Path) -> None:
    if not (folder / RECORD).is_file():
        raise CourseError(f"{folder} has no {RECORD}. Give the folder that `lessons assign` made.")


def load(folder: Path) -> Assignment:
    path = folder / RECORD
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            raise CourseError(f"{folder} was made by a newer version of the course. Update yours.")
        data = {n: (folder / data_files.FOLDER / n).read_bytes() for n in saved.get("data", [])}
        assignment = Assignment(
            saved["lessons"],
            [Student(**student) for student in saved["students"]],
            Roster(**saved["roster"]),
            short=saved.get("short", {}),
            with_shares=saved.get("with_shares", []),
            data=data,
        )
        if saved.get("project"):
            labels = (folder / LABELS_FILE).read_bytes()
            assignment.project = Setting.from_saved(saved["project"], data, labels)
            catalogue.add(parts.PARTS.values())
            return assignment
        own: list[str] = []
        if (folder / EXTRA).exists():
            assignment.extra, own = selection.own_exercises(folder / EXTRA, data)
        for name, slugs in assignment.lessons.items():
            known = [*sources.lessons(), *matched_tests.NAMES]
            lessons = [sources.resolve(each, known) for each in assignment.lessons_in(name)]
            selection.chosen(slugs, lessons, own)
    except catalogue.ContentError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CourseError(f"{path} is damaged: {error}. Restore it, or assign afresh.") from error
    return assignment


def write(assignment: Assignment, changes: Changes) -> None:
    """No notebook or file of data is overwritten."""
    saved = {
        "format": FORMAT,
        "lessons": assignment.lessons,
        "students": list(map(asdict, assignment.students)),
        "roster": asdict(assignment.roster),
        "short": assignment.short,
        "with_shares": assignment.with_shares,
        "data": list(assignment.data),
        "project": assignment.project and assignment.project.as_saved(),
    }
    changes.write(RECORD, json.dumps(saved, indent=1, ensure_ascii=False) + "\n")
    if assignment.extra:
        changes.write(EXTRA, assignment.extra)
    if assignment.project:
        changes.write(LABELS_FILE, assignment.project.labels)
    for name, content in assignment.data.items():
        for file in (f"{data_files.FOLDER}/{name}", f"release/{name}"):
            if not (changes.folder / file).exists():
                changes.write(file, content)
    for name in assignment.lessons:
        keys = {f"keys/{s.folder}/{name}.ipynb": s.id for s in assignment.students}
        for file, key_for in {release_name(name): "", **keys}.items():
            if not (changes.folder / file).exists():
                changes.write(file, notebook_bytes(assignment.notebook(name, key_for)))


def release_name(name: str) -> str:
    return f"release/{name}.ipynb"
