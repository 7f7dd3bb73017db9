"""Turn a replay into marks, and say why whenever one was lost for more than a wrong answer."""

import re
from collections.abc import Iterator

from ....exercises import ByHand, catalogue
from ....exercises.diagnosis import errors
from ....exercises.judging import NOT_FINISHED
from ....exercises.personal import normal_id, personal
from ....practice.cells import NOT_SET
from ..assign.rosters import Student
from ..marks.grades import Answer, Grade
from .replays import Event, Ids, Replay
from .submissions import Cell

_STOPS = {
    "timeout": "ran for too long",
    "memory": "used too much memory",
    "disk": "wrote too much",
    "crashed": "stopped Python",
}
_LONGEST_SOURCE = 5_000
IF_A_SLIP = " If that was a slip, tell your teacher."


def ids_to_judge_on(student: Student, typed: str, slug: str, cells: list[Cell]) -> Ids:
    shown_to = [prompt.shown_to for prompt in _prompts(slug, cells)[-1:]]
    used = list(dict.fromkeys(map(normal_id, filter(None, [*shown_to, typed]))))
    known_by = map(normal_id, [student.id, *student.other_ids])
    own = list(dict.fromkeys([*filter(student.is_called, used), *known_by]))
    return own, [each for each in used if each not in own]


def explain(grade: Grade, replay: Replay, cells: list[Cell], ids: dict[str, Ids]) -> None:
    slug_at = {place: slug for slug, place in replay.counted.items()}
    for stop in replay.stops:
        grade.status = stop["cause"]
        culprit = slug_at.get(stop["cell"], "a cell")
        grade.notes.append(f"{culprit} {_STOPS[stop['cause']]}{_at(stop)}")
    reached_out = (f"`{event['line']}` {event['tried']}" for event in replay.reached_out)
    grade.notes += list(dict.fromkeys(reached_out))[:5]
    if not replay.finished:
        grade.advice.append("So many of your cells had to be stopped that none could be marked.")
        return
    for slug, (own, _) in ids.items():
        answer = grade.results[slug] = _answer(slug, replay)
        answer.numbers_of = answer.numbers_of or own[0]
        if slug in replay.counted:
            answer.source = cells[replay.counted[slug]].source[:_LONGEST_SOURCE]
        if not answer.passed:
            answer.seen = _other_numbers(slug, answer.numbers_of, cells)
        grade.notes += _notes_on(slug, answer, replay, cells)
    if any(answer.status == "crashed" for answer in grade.results.values()):
        # The student may have a library or a file that this computer lacks.
        lacking = [e for e in replay.errors if re.match(r"Module|Import|File|EOF", e["error"])]
        for event in [each for each in lacking if each["cell"] not in slug_at][:3]:
            grade.notes.append(f"another cell failed{_at(event)} with {event['error']}")


def explain_the_id(grade: Grade, replay: Replay, student: Student, typed: str) -> None:
    if not typed:
        grade.notes.append("no ID was typed")
        grade.advice.append(f"You typed no ID, so you were marked on the numbers for {student.id}.")
    elif not student.is_called(typed):
        right_for = [judged["right_for"] for judged in replay.judged.values()]
        would_be = sum(normal_id(typed) in ids for ids in right_for)
        grade.notes.append(
            f"the typed ID {typed[:80]!r} is not the uploader's; "
            f"on that ID's numbers the score would be {would_be}"
        )
        grade.advice.append(
            f"You typed the ID {typed[:80]}, but yours is {student.id}, and you were marked on the "
            f"numbers for yours.{IF_A_SLIP}"
        )
        return
    for slug, answer in grade.results.items():
        if answer.seen and answer.status == "wrong":
            right = replay.judged[slug]["right_for"]
            verdict = f", and the answer is right for the ID {right[0][:80]!r}" if right else ""
            grade.notes.append(f"the prompt of {slug} shows another ID's numbers{verdict}")


def explain_a_projects_id(grade: Grade, student: Student, typed: str) -> None:
    """It costs no mark, since any sample will do to predict the new rows."""
    if not student.is_called(typed):
        grade.notes.append(
            f"worked on the sample for {typed[:80]!r}" if typed else "no ID was typed"
        )


def _answer(slug: str, replay: Replay) -> Answer:
    if slug not in replay.counted:
        return Answer("not attempted", "No cell of your notebook answers this.")
    if replay.status(slug) == "not attempted":
        is_begun = replay.judged.get(slug, {}).get("is_begun")
        if is_begun and replay.judged[slug]["verdict"].get("marks"):
            return Answer(**replay.judged[slug]["verdict"] | {"message": NOT_FINISHED})
        return Answer("not attempted", NOT_FINISHED if is_begun else "")
    if judged := replay.judged.get(slug):
        return Answer(**judged["verdict"])
    if stop := _in_its_cell(slug, replay, replay.stops):
        return Answer("crashed", f"It {_STOPS[stop['cause']]}.", stop["line"])
    if error := _in_its_cell(slug, replay, replay.errors):
        details = f"error:   {error['error']}\nin line: {error['line']}"
        said = "The cell stopped before its `check` line."
        if found := errors.meaning_of(error["error"]):
            return Answer("crashed", f"{said} {found.sentence}", details, found.name)
        return Answer("crashed", said, details)
    return Answer("crashed", "The cell never gave an answer to `check`.")


def _notes_on(slug: str, answer: Answer, replay: Replay, cells: list[Cell]) -> Iterator[str]:
    if slug not in replay.counted:
        yield f"no cell answers {slug}"
        return
    if not cells[replay.counted[slug]].is_code:
        yield f"the cell of {slug} had become Markdown or raw text, and was run as code"
    if slug in replay.right_in_a_copy and not answer.passed:
        yield f"{slug} is answered more than once: an earlier cell is right, but the last counts"
    if answer.mistake == NOT_SET:
        yield f"the cell of {slug} never sets `answer`"
    if answer.status != "crashed" or _in_its_cell(slug, replay, replay.stops):
        return
    if error := _in_its_cell(slug, replay, replay.errors):
        yield f"{slug} failed{_at(error)} with {error['error']}"
    elif slug not in replay.judged:
        yield f"the cell of {slug} never calls check"
    elif answer.mistake not in {
        each.name for each in getattr(catalogue.find(slug), "mistakes", [])
    }:
        cause = re.search(r"\b\w*(Error|Exception|Exit)\b.*", answer.details)
        yield f"{slug} failed with {cause[0] if cause else 'an error'}"


def _in_its_cell(slug: str, replay: Replay, events: list[Event]) -> Event | None:
    return next((event for event in events if event["cell"] == replay.counted[slug]), None)


def _at(event: Event) -> str:
    return f" at `{event['line']}`" if event["line"] else ""


def _prompts(slug: str, cells: list[Cell]) -> list[Cell]:
    heading = catalogue.find(slug).markdown.partition("\n")[0]
    asked = re.compile(rf"""prompt\(\s*["']{slug}["']""")
    return [
        cell
        for cell in cells
        if cell.text and (asked.search(cell.source) or cell.source.partition("\n")[0] == heading)
    ]


def _other_numbers(slug: str, own_id: str, cells: list[Cell]) -> str:
    """The problem as it stands in the notebook, if its numbers are not the student's own."""
    exercise, prompts = personal(catalogue.find(slug), own_id), _prompts(slug, cells)
    if not (isinstance(exercise, ByHand) and prompts):
        return ""
    text = prompts[-1].text.partition("\n")[2].strip()[:_LONGEST_SOURCE]
    if prompts[-1].shown_to == own_id or _numbers(text) == _numbers(exercise.text):
        return ""
    return text


def _numbers(text: str) -> list[str]:
    """Without the answer's range, which the same problem lacks in an older handout."""
    return re.findall(r"\d+(?:[.,]\d+)*", re.sub(r"(from (0|−1) to|at most) 1\b", "", text))
