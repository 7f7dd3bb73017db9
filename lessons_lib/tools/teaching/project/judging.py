"""Judge a part of a project inside its notebook's process, where no held-back label is."""

from typing import Any

from ....audit import CannotAuditError
from ....exercises import ProjectPart, Result, judge_form
from ....exercises.judging import on_tables
from ....project import parts
from ....project.data import ProjectData
from ..run.verdicts import as_stored


def verdict_on(part: ProjectPart, answer: Any, data: ProjectData, student: str) -> dict[str, Any]:
    """Any part but the evaluation is "right" if it has its form. `marking` does the rest."""
    value = None
    try:
        if part is parts.EVALUATION:
            result, value = _audited(answer, data, student)
        else:
            result, value = Result("right", ""), part.reference(data, answer)
    except parts.FormError as error:
        result = error.result
    verdict = as_stored(result) | {"value": value, "numbers_of": student}
    return {"verdict": verdict, "right_for": []}


def _audited(answer: Any, data: ProjectData, student: str) -> tuple[Result, float | None]:
    repair = parts.as_repair(data, student)
    if (form := judge_form(repair, answer)).status != "well formed":
        return form, None
    try:
        found = on_tables.audited(repair, answer)
        # A placebo can fail by luck. So a failure stands only if one of two more audits agrees.
        if not found.passed:
            second = on_tables.audited(repair, answer, seed=1)
            if second.passed and on_tables.audited(repair, answer, seed=2).passed:
                found = second
    except CannotAuditError as error:
        return Result("wrong", str(error)), None
    return on_tables.verdict_on(repair, found), found.real
