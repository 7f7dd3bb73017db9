"""Judge a part of a project inside its notebook's process, where no held-back label is."""

from typing import Any

from ....audit import CannotAuditError
from ....exercises import ProjectPart, Result, judge_form, on_tables
from ....project import parts
from ....project.data import ProjectData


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
    verdict = {key: getattr(result, key) for key in ("status", "message", "details", "mistake")}
    return {"verdict": verdict | {"value": value, "numbers_of": student}, "right_for": []}


def _audited(answer: Any, data: ProjectData, student: str) -> tuple[Result, float | None]:
    repair = parts.as_repair(data, student)
    if (form := judge_form(repair, answer)).status != "well formed":
        return form, None
    try:
        found = on_tables.audited(repair, answer)
        # A placebo can fail by luck. So a failure stands only if one of two more audits agrees.
        if not found.passed:
            more = (on_tables.audited(repair, answer, seed) for seed in (1, 2))
            found = found if (second := next(more)).flaw or next(more).flaw else second
    except CannotAuditError as error:
        return Result("wrong", str(error)), None
    return on_tables.verdict_on(repair, found), found.real
