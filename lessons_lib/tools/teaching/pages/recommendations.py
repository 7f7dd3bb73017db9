"""A page on which the teacher reads every recommendation, and marks it by the rubric."""

from dataclasses import asdict

from ....display.templating import renderer
from ....project.parts import CLAIM, EVALUATION, PREDICTIONS, RECOMMENDATION, RUBRIC
from ..assign.assignments import Assignment
from ..marks.grades import Grade, Reading
from ..project import rubric

_render = renderer(__package__)


def page(assignment: Assignment, grades: list[Grade], readings: dict[str, Reading]) -> str:
    names = {student.id: student.name for student in assignment.students}
    assert assignment.project
    held_back = assignment.project.held_back
    baseline = held_back.data.design.measure.shown(held_back.baseline)
    entries = [
        {
            "student": grade.student,
            "name": names[grade.student],
            "version": version,
            "words": grade.results[RECOMMENDATION.slug].value,
            "facts": _facts(grade, baseline),
            "reading": asdict(readings.get(version, Reading({}))),
        }
        for grade in grades
        if (version := rubric.version_of(grade))
    ]
    without = [names[g.student] for g in grades if g.results and not rubric.version_of(g)]
    return _render(
        "recommendations.html",
        entries=entries,
        without=without,
        rubric=RUBRIC,
        marks=rubric.MARKS,
        format=rubric.FORMAT,
    )


def _facts(grade: Grade, baseline: str) -> dict[str, str]:
    evaluation, predictions, claim = (
        grade.results[part.slug] for part in (EVALUATION, PREDICTIONS, CLAIM)
    )
    placebos = "passed" if evaluation.passed else "failed"
    return {
        "Claimed": claim.given or "nothing",
        "Happened": predictions.given or "no predictions",
        "Baseline": baseline,
        "Placebos": "not run" if evaluation.value is None else placebos,
    }
