"""Turn one batch of what a class handed in into marks."""

import hashlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from . import answer_cells, explanations, owners, submissions
from .assignments import Assignment
from .marks import Grade, Work
from .replays import Replayer
from .rosters import Student
from .submissions import Cell, Upload
from .supervisor import Supervisor


def grade(
    assignment: Assignment, handed_in: Path, progress: Callable[[str], None]
) -> tuple[list[Grade], list[str]]:
    """The marks, and the names of the files that match nobody."""
    handouts = {name: _code_of(assignment, name) for name in assignment.lessons}
    # Python 3.11's ast.parse can fail in two threads at once, so they overlap only while waiting.
    turn = threading.Lock()

    def run(job: dict[str, Any]) -> tuple[list[dict[str, Any]], str]:
        turn.release()
        try:
            return supervisor.run(job)
        finally:
            turn.acquire()

    def mark_in_turn(student: Student, name: str) -> Grade:
        with turn:
            return mark(student, name)

    def mark(student: Student, name: str) -> Grade:
        grade = Grade(student.id, name, len(assignment.lessons[name]))
        grade.extra_digest = assignment.extra_digest
        cells = _choose_notebook(grade, assignment.lessons, owned[student.id])
        if cells is not None:
            typed = answer_cells.typed_id(cells)
            ids = {
                slug: explanations.ids_to_judge_on(student, typed, slug, cells)
                for slug in assignment.lessons[name]
            }
            replay = Replayer(cells, handouts[name], ids, assignment.extra, run).replay()
            explanations.explain(grade, replay, cells, ids)
            explanations.explain_the_id(grade, replay, student, typed)
        return grade

    # The supervisor closes first, which frees the pool's threads after Ctrl-C.
    with (
        submissions.uploads(handed_in) as uploads,
        ThreadPoolExecutor(cores()) as pool,
        Supervisor() as supervisor,
    ):
        owned: dict[str, list[Upload]] = {student.id: [] for student in assignment.students}
        strays: list[str] = []
        for upload in uploads:
            if student := owners.owner(upload.name, assignment.students, assignment.roster):
                owned[student.id].append(upload)
            else:
                strays.append(upload.name)
        waiting = [
            pool.submit(mark_in_turn, s, name) for name in handouts for s in assignment.students
        ]
        marks = []
        try:
            for future in waiting:
                marks.append(done := future.result())
                if done.status != "missing":
                    progress(f"{len(marks)} of {len(waiting)}: {done.student!r} {done.status}")
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return marks, strays


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _code_of(assignment: Assignment, name: str) -> list[Cell]:
    cells = assignment.notebook(name).cells
    return [Cell(cell.id, cell.source) for cell in cells if cell.cell_type == "code"]


def _choose_notebook(
    grade: Grade, homework: dict[str, list[str]], own: list[Upload]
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
                owners.upload_number(upload.name),
                upload.modified,
                upload.name,
            )
            candidates.append((rank, upload, cells))
        elif not answers_to:
            problems.append(f"{upload.name} has none of the exercises")
    if not candidates:
        grade.status, grade.notes = "unreadable" if problems else "missing", problems[:5]
        grade.advice = [f"Your work could not be marked: {each}." for each in problems[:5]]
        return None

    rank, upload, cells = max(candidates, key=lambda candidate: candidate[0])
    digest = hashlib.sha256(ascii([cell.source for cell in cells]).encode()).hexdigest()
    grade.work = Work(
        upload.name, str(upload.modified), digest, rank[0], is_other_homework=not rank[1]
    )
    if owners.is_late(upload.name):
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
