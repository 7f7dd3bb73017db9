"""The marks so far, kept in `marks.json`. A batch changes only the students who are in it.

This is the one source of truth. Every other file that grading writes is made from it.
"""

import ast
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ...sources import CourseError
from ..assign.rosters import Student
from ..run import match_students
from .grades import Answer, Grade, Reading, Row, Stray, Uploaded, Work, as_text

FORMAT = 3
FILE = "marks.json"
_SET_ASIDE = "another file was set aside"


@dataclass
class StoredMarks:
    """`grades` go by student and homework. `column` was named by --column.

    `readings` go by the version of the recommendation, so they last when it is graded again.
    """

    grades: dict[tuple[str, str], Grade] = field(default_factory=dict)
    strays: list[Stray] = field(default_factory=list)
    column: str = ""
    readings: dict[str, Reading] = field(default_factory=dict)

    def add_batch(
        self, batch: str, grades: list[Grade], strays: list[Stray], students: list[Student]
    ) -> list[tuple[Grade, str]]:
        """Returns the work that does not count, each with the reason."""
        by_id = {student.id: student for student in students}
        begun = {g.lesson for g in self.grades.values() if _has_own_work(g)}
        set_aside = []
        for new in grades:
            old = self.grades.setdefault((new.student, new.lesson), _missing(new))
            if new.status == "missing":
                continue
            is_same = new.work.digest == old.work.digest and (
                new.work.digest or old.status == "unreadable"
            )
            was_a_stray = not is_same and self._credit(new.work)
            if is_same:
                _mark_again(old, new)
            elif why := _why_not(old, new, by_id[new.student]):
                set_aside.append((new, why))
                continue
            else:
                _succeed(old, new, is_after_the_first=new.lesson in begun and not was_a_stray)
            new.rows, new.uploaded = old.rows, old.uploaded
            self.grades[new.student, new.lesson] = new
        credited = {(each.file, each.digest) for each in self.strays if each.is_credited}
        self.strays = [each for each in self.strays if each.batch != batch or each.is_credited]
        self.strays += [each for each in strays if (each.file, each.digest) not in credited]
        return set_aside

    def unmatched(self) -> dict[str, list[str]]:
        """Each batch's files that match nobody, and have not been credited since."""
        files: dict[str, list[str]] = {}
        for stray in self.strays:
            if not stray.is_credited:
                files.setdefault(stray.batch, []).append(stray.file)
        return files

    def as_json(self) -> str:
        saved = {"format": FORMAT, **asdict(replace(self, grades={}))}
        saved["grades"] = [asdict(grade) for grade in self.grades.values()]
        return json.dumps(saved, indent=1) + "\n"

    def _credit(self, work: Work) -> bool:
        same = [each for each in self.strays if work.digest and each.digest == work.digest]
        for stray in same:
            stray.is_credited = True
        return bool(same)


def load(folder: Path) -> StoredMarks:
    path = folder / FILE
    if not path.exists():
        return StoredMarks()
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] > FORMAT:
            raise CourseError(f"{path} was made by a newer version of the course. Update yours.")
        if saved["format"] == 1:
            _migrate(saved)
        grades = {(each.student, each.lesson): each for each in map(_grade, saved["grades"])}
        strays = [Stray(**each) for each in saved["strays"]]
        readings = {version: Reading(**each) for version, each in saved.get("readings", {}).items()}
        return StoredMarks(grades, strays, saved["column"], readings)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CourseError(
            f"{path} is damaged: {error}. Restore it, or delete it and grade every batch again."
        ) from error


def _grade(saved: dict[str, Any]) -> Grade:
    parts: dict[str, Any] = {
        "results": {slug: Answer(**answer) for slug, answer in saved["results"].items()},
        "work": Work(**saved["work"]),
        "replaced": [Work(**work) for work in saved["replaced"]],
        "rows": [Row(**row) for row in saved["rows"]],
        "uploaded": Uploaded(**saved["uploaded"]),
    }
    return Grade(**saved | parts)


def _migrate(saved: dict[str, Any]) -> None:
    """Format 1 kept the rows of grades.csv in one list, without their notebooks."""
    saved["strays"] = [
        {"batch": batch, "file": file} for batch, files in saved["strays"].items() for file in files
    ]
    for each in saved["grades"]:
        each |= {"rows": [], "uploaded": {}}
        grade = _grade(each)
        had_one_notebook = not grade.replaced and not any("after" in h for h in grade.history)
        notebook = grade.work.digest if had_one_notebook else "unknown"
        each["rows"] = [
            asdict(Row("", notebook, float(score) if score else None, note))
            for student, lesson, score, _, _, note in saved["rows_written"]
            if (student, lesson) == (as_text(grade.student), grade.lesson)
        ]
        each["rows"].append(asdict(Row("", grade.work.digest, grade.score, as_text(grade.note))))


def _missing(grade: Grade) -> Grade:
    return Grade(grade.student, grade.lesson, grade.max_score, "missing")


def _has_own_work(grade: Grade) -> bool:
    is_marked = grade.status != "missing" and grade.score is not None
    return is_marked and not grade.work.is_other_homework


def _why_not(old: Grade, new: Grade, student: Student) -> str:
    """Why the new notebook does not take the old one's place, or "" if it does."""
    had_answers = old.score is not None and (old.work.has_answers or old.score)
    why = ""
    if _is_older(new.work, old, student):
        return f"{new.work.file} is older than the notebook that counts"
    if had_answers and not (new.results and new.work.has_answers):
        why = f"{new.work.file} has no answers" if new.results else "; ".join(new.notes)
    elif had_answers and new.work.is_other_homework and not old.work.is_other_homework:
        why = f"{new.work.file} is another homework"
    elif old.score is not None and not new.results:
        why = "; ".join(new.notes)
    if why:
        old.history = [*_without(old.history, _SET_ASIDE), f"{_SET_ASIDE}: {why}"]
    return why


def _is_older(new: Work, old: Grade, student: Student) -> bool:
    """By Canvas's numbers, or because this very file has been replaced before."""
    # A later blank would not have replaced it, so nor does one keep it out.
    rivals = [each for each in [old.work, *old.replaced] if each.standing >= new.standing]
    newest = max((match_students.upload_number(each.file, student) for each in rivals), default=0)
    if number := match_students.upload_number(new.file, student):
        if number != newest:
            return number < newest
        return any((each.file, each.digest) == (new.file, new.digest) for each in old.replaced)
    return any(
        (each.file, each.digest) == (new.file, new.digest)
        and (each.modified == new.modified or _date(new) <= _date(old.work))
        for each in old.replaced
    )


def _date(work: Work) -> tuple[int, ...]:
    return tuple(ast.literal_eval(work.modified or "()"))


def _mark_again(old: Grade, new: Grade) -> None:
    new.history, new.corrections = old.history, old.corrections
    new.given_score, new.given_note = old.given_score, old.given_note
    is_another = old.work.digest and old.work not in [new.work, *old.replaced]
    new.replaced = [*old.replaced, old.work] if is_another else old.replaced


def _succeed(old: Grade, new: Grade, is_after_the_first: bool) -> None:
    new.replaced = [*old.replaced, old.work] if old.work.digest else old.replaced
    new.corrections = dict(old.corrections)
    if old.work.digest and old.given_score is not None:
        new.corrections[old.work.digest] = old.given_score
    new.given_score = new.corrections.pop(new.work.digest, None)
    new.history = _without(_without(old.history, _SET_ASIDE), "replaces")
    if old.status == "missing" and is_after_the_first and "late" not in new.notes:
        new.history.append("came after the first batch")
    if old.score is not None and (old.work.digest or old.score != new.score):
        new.history.append(f"replaces an earlier score of {old.score_text}")


def _without(history: list[str], start: str) -> list[str]:
    return [each for each in history if not each.startswith(start)]
