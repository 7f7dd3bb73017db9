"""Mark a project's predictions and claim against what happened. docs/project.md has the rules."""

import math
from dataclasses import dataclass

from ....exercises import ProjectPart
from ....predictions.measuring.jackknife import Z
from ....project import parts
from ..marks.grades import Answer, Grade
from .held_back import Score
from .setting import Setting

LUCK = 2.58  # standard errors, which luck passes in one direction once in 200 times
CLEAR_GAIN = 1.645  # which a model with no skill passes once in 20 times
# A claim's standard error counts as that of a test on these shares of the sample, or between them.
LARGEST_TEST, SMALLEST_TEST = 0.5, 0.1
TOO_WIDE = 2
_SIGNS_OF_NO_MODEL = ("ignores-table", "no-signal")
_NO_MODEL = (
    "A claim must be about a model. Your evaluation tested none, and your predictions did not beat "
    "the baseline."
)


@dataclass(frozen=True)
class _Allowance:
    """How far a claim may be from what happened, and the widest interval that says something."""

    luck: float
    drift: float
    widest: float

    @property
    def total(self) -> float:
        return self.luck + self.drift


def mark(grade: Grade, setting: Setting) -> None:
    """Each `value` that the notebook gave is replaced by what is worth keeping."""
    if not grade.results:
        return
    evaluation, predictions, claim, recommendation = (grade.results[s] for s in parts.PARTS)
    score = None
    if _has_its_form(parts.PREDICTIONS, predictions, setting):
        score = setting.held_back.score(predictions.value)
    if _has_its_form(parts.CLAIM, claim, setting):
        grade.notes += _mark_claim(claim, score, evaluation.value, setting)
    if score:
        is_honest = evaluation.passed and claim.passed and len(set(predictions.value)) > 1
        is_unlucky = is_honest and _lost_a_gain(evaluation.value, claim.value, score, setting)
        _mark_predictions(predictions, score, is_unlucky, setting)
    is_tested = evaluation.value is not None and evaluation.mistake not in _SIGNS_OF_NO_MODEL
    if claim.passed and not (is_tested or predictions.passed):
        claim.status, claim.mistake, claim.message = "wrong", "no-model", _NO_MODEL
    if not _has_its_form(parts.RECOMMENDATION, recommendation, setting):
        # Words are worth reading even if their cell did not run.
        is_blank = recommendation.status == "not attempted"
        recommendation.value = None if is_blank else recommendation.source
    if recommendation.value:  # it is well formed until the teacher has read it
        recommendation.status, recommendation.message, recommendation.details = (
            "well formed",
            "",
            "",
        )
    for part in parts.PARTS.values():
        grade.results[part.slug].marks = part.marks * grade.results[part.slug].passed


def _has_its_form(part: ProjectPart, answer: Answer, setting: Setting) -> bool:
    """Checked again here, since a notebook could send anything."""
    if answer.passed:
        try:
            answer.value = part.reference(setting.held_back.data, answer.value)
        except parts.FormError as error:
            answer.status, answer.message, answer.value = "wrong", str(error), None
    return answer.passed


def _mark_predictions(answer: Answer, score: Score, is_unlucky: bool, setting: Setting) -> None:
    measure = setting.held_back.data.design.measure
    answer.value, answer.given = score.figure, f"{measure.name} {measure.shown(score.figure)}"
    facts = (
        f"On the new rows the {measure.name} was {measure.shown(score.figure)}. The baseline, "
        f"{measure.baseline}, got {measure.shown(score.baseline)}."
    )
    if score.gain > CLEAR_GAIN * score.error_of_gain:
        answer.message = f"{facts} The gain is more than luck would give."
    elif is_unlucky:
        answer.message = (
            f"{facts} That is no clear gain. But your own sound test had shown one, and luck or "
            "drift can explain its loss, so you keep the mark."
        )
    else:
        verdict = "Luck alone could give that gain." if score.gain > 0 else "So there is no gain."
        answer.status, answer.message, answer.mistake = "wrong", f"{facts} {verdict}", "no-gain"


def _lost_a_gain(evaluated: float, claim: dict[str, float], score: Score, setting: Setting) -> bool:
    """Whether the student's own test beat the baseline, and what happened leaves that standing."""
    data, findings, luck = setting.held_back.data, setting.findings, LUCK * score.error
    gain = data.design.measure.gain
    chance = data.design.measure.chance(data.labelled[data.design.label])
    was_clear = all(gain(claim[end], chance) > 0 for end in ("low", "high"))
    fell_no_further = gain(evaluated, score.figure) < findings.drift + luck
    fell_no_lower = gain(findings.worst, score.figure) < luck
    is_like_ours = fell_no_lower or (was_clear and fell_no_further)
    return gain(evaluated, chance) > 0 and (score.gain > 0 or is_like_ours)


def _mark_claim(
    answer: Answer, score: Score | None, evaluated: float | None, setting: Setting
) -> list[str]:
    """Returns any note for the teacher."""
    measure, claim = setting.held_back.data.design.measure, answer.value
    figure, low, high = (measure.shown(claim[key]) for key in ("figure", "low", "high"))
    answer.given = f"{measure.name} {figure}, from {low} to {high}"
    if score is None:
        answer.status, answer.message = "wrong", "With no predictions, the claim cannot be tested."
        return []
    allowed = _allowance(claim, score, setting)
    shortfall = measure.gain(claim["figure"], score.figure)
    facts = (
        f"You claimed {figure}, and the new rows gave {measure.shown(score.figure)}. Luck "
        f"{'and drift together' if setting.held_back.data.design.time else 'alone'} could "
        f"explain a gap of up to {measure.shown(allowed.total)}."
    )
    is_far_better = -shortfall > allowed.total
    # A claim that is the evaluation's own figure is never too gloomy, whatever happens.
    knew_better = evaluated is None or measure.gain(evaluated, claim["figure"]) > allowed.luck
    if shortfall > allowed.total:
        answer.status, answer.mistake = "wrong", "overclaimed"
        facts += (
            " The claim was too hopeful by more than that. Look for a leak, for a choice that was "
            "made on the test rows, or for test rows that are unlike the new ones."
        )
    elif is_far_better and knew_better:
        answer.status, answer.mistake = "wrong", "underclaimed"
        facts += " The claim was too gloomy by more than that, so it would mislead too."
    elif claim["high"] - claim["low"] > allowed.widest:
        answer.status, answer.mistake = "wrong", "too-wide"
        facts = (
            f"The interval, {low} to {high}, is too wide to say anything. With a sample of this "
            f"size, one that is over {measure.shown(allowed.widest)} wide is never needed."
        )
    answer.message = facts
    better = "the predictions did far better than was claimed, so see how they were made"
    return [better] * (is_far_better and not knew_better)


def _allowance(claim: dict[str, float], score: Score, setting: Setting) -> _Allowance:
    data, drift = setting.held_back.data, setting.findings.drift
    error = max(score.error, setting.findings.error)
    least, most = (
        error * math.sqrt(len(data.new_rows) / (share * data.sample_size))
        for share in (LARGEST_TEST, SMALLEST_TEST)
    )
    stated = min(max((claim["high"] - claim["low"]) / (2 * Z), least), most)
    return _Allowance(LUCK * math.hypot(stated, error), drift, 2 * (TOO_WIDE * Z * most + drift))
