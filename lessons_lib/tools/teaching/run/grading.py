"""Turn one batch of what a class handed in into marks."""

import hashlib
import io
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ....exercises.catalogue import matched_tests
from ...files import notebook_bytes
from ...interrupts import tidying_up
from ...sources import CourseError
from ..assign import data_files
from ..assign.assignments import Assignment
from ..assign.rosters import Student
from ..marks.grades import Answer, Grade, Stray, Work
from ..project import marking
from . import answer_cells, confinement, explanations, match_students, submissions, worker_pool
from .replays import Replayer
from .submissions import Cell, Upload
from .worker_pool import RunError, WorkerPool


def grade(
    assignment: Assignment, folder: Path, handed_in: Path, progress: Callable[[str], None]
) -> tuple[list[Grade], list[Stray]]:
    """The marks, and the files that match nobody."""
    with (
        submissions.uploads(handed_in) as uploads,
        _grader(assignment, [folder, handed_in]) as grader,
    ):
        progress(confinement.described(confinement.kernel_support()))
        owned: dict[str, list[Upload]] = {student.id: [] for student in assignment.students}
        strays = []
        for upload in uploads:
            if student := match_students.owner(upload.name, assignment.students, assignment.roster):
                owned[student.id].append(upload)
            else:
                strays.append(Stray(handed_in.resolve().name, upload.name, _digest_of(upload)))
        waiting = [
            grader.start(student, name, owned[student.id])
            for name in assignment.lessons
            for student in assignment.students
        ]
        marks = []
        for future in waiting:
            marks.append(done := future.result())
            if done.status != "missing":
                progress(f"{len(marks)} of {len(waiting)}: {done.student!r} {done.status}")
        # If a key fails too, then the fault is this computer's or the homework's.
        for name in dict.fromkeys(each.lesson for each in marks if _lost_a_mark(each)):
            grader.check_a_key(name)
    return marks, strays


def nothing_handed_in(assignment: Assignment) -> list[Grade]:
    return [
        Grade(student.id, name, assignment.max_score(name), "missing")
        for name in assignment.lessons
        for student in assignment.students
    ]


def check_a_key(assignment: Assignment, name: str, folder: Path) -> None:
    """Raise CourseError unless a solved notebook gets full marks, as a student's would."""
    with _grader(assignment, [folder]) as grader:
        grader.check_a_key(name)


@dataclass
class _Grader:
    assignment: Assignment
    threads: ThreadPoolExecutor
    workers: WorkerPool
    data: Path
    # Python 3.11's ast.parse can fail in two threads at once, so they overlap only while waiting.
    _turn: threading.Lock = field(default_factory=threading.Lock)
    _handouts: dict[str, list[Cell]] = field(default_factory=dict)

    def start(self, student: Student, name: str, own: list[Upload]) -> Future[Grade]:
        return self.threads.submit(self._mark, student, name, own)

    def check_a_key(self, name: str) -> None:
        student = self.assignment.students[0]
        key = notebook_bytes(self.assignment.notebook(name, student.id))
        upload = Upload(f"{name}.ipynb", (), lambda: io.BytesIO(key))
        grade = self.start(student, name, [upload]).result()
        if not _has_every_mark(grade):
            failed = [f"{s}: {a.message}" for s, a in grade.results.items() if not _stands(a)]
            raise RunError(
                f"A key to {name} gets {grade.earned or 0:g} of {grade.max_score} here, so a right "
                f"answer would lose marks: {'; '.join((grade.notes or failed)[:3]).rstrip('.')}."
            )

    def _mark(self, student: Student, name: str, own: list[Upload]) -> Grade:
        assignment = self.assignment
        with self._turn:
            grade = Grade(student.id, name, assignment.max_score(name))
            grade.extra_digest = assignment.extra_digest
            cells = _choose_notebook(grade, student, assignment.lessons, own)
            if cells is None:
                return grade
            if name not in self._handouts:
                self._handouts[name] = _code_of(assignment, name)
            typed = answer_cells.typed_id(cells)
            ids = {
                slug: explanations.ids_to_judge_on(student, typed, slug, cells)
                for slug in assignment.lessons[name]
            }
            replay = Replayer(
                cells, self._handouts[name], ids, assignment.extra, self._run
            ).replay()
            explanations.explain(grade, replay, cells, ids)
            if assignment.project:
                explanations.explain_a_projects_id(grade, student, typed)
                marking.mark(grade, assignment.project)
                return grade
            if name not in matched_tests.NAMES:  # a test asks for no ID
                explanations.explain_the_id(grade, replay, student, typed)
            if name not in assignment.with_shares:
                for answer in grade.results.values():
                    answer.marks = None
            return grade

    def _run(self, job: dict[str, Any]) -> tuple[list[dict[str, Any]], str]:
        job = job | {"data": str(self.data), "is_project": bool(self.assignment.project)}
        if self.assignment.project:
            job["most_seconds"] = worker_pool.SECONDS_PER_CELL_OF_A_PROJECT
        self._turn.release()
        try:
            return self.workers.run(job)
        finally:
            self._turn.acquire()


@contextmanager
def _grader(assignment: Assignment, private: list[Path]) -> Iterator[_Grader]:
    try:
        # The workers stop first, which frees the threads after Ctrl-C.
        with (
            tidying_up(),
            data_files.laid_out(assignment.data) as data,
            ThreadPoolExecutor(worker_pool.workers()) as threads,
            WorkerPool(private) as workers,
        ):
            try:
                yield _Grader(assignment, threads, workers, data)
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
    except (RunError, OSError) as error:
        raise CourseError(f"{str(error).strip()}\nNothing was changed.") from error


def _lost_a_mark(grade: Grade) -> bool:
    return grade.status not in ("missing", "unreadable") and not _has_every_mark(grade)


def _has_every_mark(grade: Grade) -> bool:
    return bool(grade.results) and all(map(_stands, grade.results.values()))


def _stands(answer: Answer) -> bool:
    """A recommendation is well formed until the teacher marks it."""
    return answer.status in ("right", "well formed")


def _digest(cells: list[Cell]) -> str:
    return hashlib.sha256(ascii([cell.source for cell in cells]).encode()).hexdigest()


def _digest_of(upload: Upload) -> str:
    try:
        return _digest(upload.cells())
    except submissions.UnreadableError:
        return ""


def _code_of(assignment: Assignment, name: str) -> list[Cell]:
    cells = assignment.notebook(name).cells
    return [Cell(cell.id, cell.source) for cell in cells if cell.cell_type == "code"]


def _choose_notebook(
    grade: Grade, student: Student, homework: dict[str, list[str]], own: list[Upload]
) -> list[Cell] | None:
    """The notebook with the most answers filled in, and of those the newest."""
    candidates, problems = [], []
    for upload in own:
        try:
            cells = upload.cells()
        except submissions.UnreadableError as error:
            problems.append(str(error))
            continue
        found = {name: answer_cells.find(slugs, cells) for name, slugs in homework.items()}
        answers_to = [name for name in homework if any(found[name].values())]
        if (made_for := answer_cells.made_for(cells)) in answers_to:
            answers_to = [made_for]
        if grade.lesson in answers_to:
            filled = sum(
                any(answer_cells.is_filled_in(cells[n], slug) for n in places)
                for slug, places in found[grade.lesson].items()
            )
            is_ours = made_for in ("", grade.lesson)
            rank = (
                bool(filled),
                is_ours,
                filled,
                match_students.upload_number(upload.name, student),
                upload.modified,
                upload.name,
            )
            candidates.append((rank, upload, cells))
        elif not answers_to:
            problems.append(f"{upload.name} has none of the exercises")
    if not candidates:
        grade.status, grade.notes = "unreadable" if problems else "missing", problems[:5]
        grade.advice = [f"Your work could not be marked: {each}." for each in problems[:5]]
        if problems:  # Canvas takes the page that says so only in answer to one of their files
            names = [upload.name for upload in own]
            grade.work.file = max(names, key=lambda n: match_students.upload_number(n, student))
        return None

    rank, upload, cells = max(candidates, key=lambda candidate: candidate[0])
    grade.work = Work(
        upload.name, str(upload.modified), _digest(cells), rank[0], is_other_homework=not rank[1]
    )
    if match_students.is_late(upload.name):
        grade.notes.append("late")
    if len(candidates) > 1:
        grade.notes.append(f"{len(candidates)} notebooks were handed in; graded {upload.name}")
        grade.advice.append(
            f"You handed in {len(candidates)} notebooks. This is for {upload.name}."
        )
    if grade.work.is_other_homework:
        grade.notes.append(f"the notebook was handed out as {answer_cells.made_for(cells)}")
    if damaged := [each for each in problems if ".ipynb is " in each or ".ipynb cannot" in each]:
        grade.notes += damaged[:5]  # it may be the one that they meant
    return cells
