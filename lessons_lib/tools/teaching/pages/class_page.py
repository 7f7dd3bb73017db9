"""A page for the teacher on how the class did."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from .... import style
from ....display.formulas import with_mathml
from ....display.templating import renderer
from ....exercises import MatchedQuestion, Question, Slip, catalogue
from ....exercises.mistake_names import SLIPS
from ....practice.cells import NOT_SET
from ....project.parts import PARTS, RECOMMENDATION
from ..assign.assignments import Assignment
from ..marks.grades import Answer, Grade
from .claims_picture import claims_picture
from .feedback import where_taught

_render = renderer(__package__)
_MOST_MISCONCEPTIONS = 10


def class_page(assignment: Assignment, grades: list[Grade], strays: dict[str, list[str]]) -> str:
    names = {student.id: student.name for student in assignment.students}
    homework = [
        _overview(assignment.title(name), [g for g in grades if g.lesson == name], names)
        for name in assignment.lessons
    ]
    files = [(batch, file) for batch, own in strays.items() for file in own]
    graded = [grade for grade in grades if grade.results]
    return _render(
        "class_page.html",
        homework=homework,
        strays=files,
        claims=assignment.project and claims_picture(graded, assignment.project),
        unread=sum(grade.is_waiting for grade in grades),
    )


def _overview(title: str, grades: list[Grade], names: dict[str, str]) -> dict[str, object]:
    graded = [grade for grade in grades if grade.results]

    def called(grade: Grade) -> str:
        name = names[grade.student]
        return name if name == grade.student else f"{name} ({grade.student})"

    return {
        "title": title,
        "students": len(grades),
        "scored": sum(grade.score is not None for grade in grades),
        "graded": len(graded),
        "success": list(_success(graded)) if graded else [],
        "misconceptions": list(_misconceptions(graded)),
        "slips": [(slip.value, list(map(called, own))) for slip, own in _slips(graded)],
        "odd": [(called(grade), grade) for grade in grades if grade.note],
        "missing": [called(g) for g in grades if g.status == "missing" and g.score is None],
    }


def _success(graded: list[Grade]) -> Iterator[list[object]]:
    for slug in (each for each in graded[0].results if each != RECOMMENDATION.slug):
        tally = Counter(grade.results[slug].status for grade in graded)
        others = [tally["wrong"], tally["crashed"], tally["not attempted"]]
        yield [_name(slug), style.fraction(tally["right"], len(graded)), *others]


def _misconceptions(graded: list[Grade]) -> Iterator[tuple[object, ...]]:
    told = defaultdict(list)
    for grade in graded:
        for slug, answer in grade.results.items():
            if answer.mistake and not _slip_in(slug, answer):
                told[slug, answer.mistake].append(answer.message)
    commonest = sorted(told.items(), key=lambda pair: -len(pair[1]))[:_MOST_MISCONCEPTIONS]
    for (slug, mistake), messages in commonest:
        item = catalogue.find(slug)
        if isinstance(item, MatchedQuestion):
            lead, said = "They were asked", with_mathml(f"{item.text}\n\nThey chose: *{mistake}*")
        else:
            lead = "They were told" if len(set(messages)) == 1 else "One of them was told"
            said = with_mathml(min(messages, key=len))
        verb = "The idea is in" if isinstance(item, MatchedQuestion) else "Reteach"
        place = where_taught(item)
        advice = place and f"{verb} {place}{'' if place.endswith('?') else '.'}"
        yield _name(slug), advice, len(messages), lead, said


def _slips(graded: list[Grade]) -> list[tuple[Slip, list[Grade]]]:
    """Each slip with the students who made it, the commonest first."""
    made_by = defaultdict(list)
    for grade in graded:
        slips = (_slip_in(slug, answer) for slug, answer in grade.results.items())
        for slip in dict.fromkeys(filter(None, slips)):
            made_by[slip].append(grade)
    return sorted(made_by.items(), key=lambda pair: -len(pair[1]))


def _slip_in(slug: str, answer: Answer) -> Slip | None:
    item = catalogue.find(slug)
    if isinstance(item, Question):
        return Slip.PYTHON if answer.mistake == NOT_SET else None
    if written := [each for each in item.mistakes if each.name == answer.mistake]:
        return written[0].slip
    if answer.seen and answer.status == "wrong":  # it was diagnosed on numbers that they never saw
        return Slip.ID
    return SLIPS.get(answer.mistake or "")


def _name(slug: str) -> str:
    title = catalogue.title_of(slug)
    return title if title == slug or slug in PARTS else f"{title} ({slug})"
