"""A student's own page: each problem as they saw it, their answer, and the right one."""

from .... import style
from ....display.formulas import with_mathml
from ....display.option_labels import option_html
from ....display.templating import renderer
from ....exercises import (
    ByHand,
    Item,
    MatchedQuestion,
    ProjectPart,
    Question,
    Repair,
    answer_name,
    catalogue,
    solution_code,
)
from ....exercises.catalogue import course_map, matched_tests
from ....exercises.cell_code import slug_checked_in
from ....exercises.judging import NOT_FINISHED
from ....exercises.personal import personal
from ....exercises.values import shown
from ....project.parts import PARTS, RECOMMENDATION
from ..assign.assignments import Assignment
from ..assign.rosters import Student
from ..marks.grades import Answer, Grade
from ..run.explanations import IF_A_SLIP

_render = renderer(__package__)
_VERDICTS = {
    "right": "Right.",
    "wrong": "Wrong.",
    "crashed": "Your code gave no answer.",
    "not attempted": "Not attempted.",
}


def page(assignment: Assignment, student: Student, grades: list[Grade]) -> str:
    homework = [
        {
            "title": assignment.title(grade.lesson),
            "grade": grade,
            "advice": [
                each if grade.given_score is None else each.removesuffix(IF_A_SLIP)
                for each in grade.advice
            ],
            "ideas": _by_idea(grade) if _keeps_its_answers(grade) else [],
            "problems": [
                _problem(slug, answer)
                for slug, answer in grade.results.items()
                if slug not in PARTS and not _keeps_its_answers(grade)
            ],
            "parts": [_part(PARTS[s], a) for s, a in grade.results.items() if s in PARTS],
        }
        for grade in grades
    ]
    return _render("feedback_page.html", student=student, homework=homework)


def where_taught(item: Item) -> str:
    """
    >>> where_taught(catalogue.find("write-bayes"))
    '"From counts to Bayes\\' rule", in lesson 06 Six in a thousand'
    """
    section = f'"{item.section}"' if item.section else ""
    lesson = item.lesson if isinstance(item, MatchedQuestion) else course_map.lesson_with(item.slug)
    title = f"lesson {course_map.lessons()[lesson].title}" if lesson else ""
    return ", in ".join(filter(None, [section, title]))


def _keeps_its_answers(grade: Grade) -> bool:
    """The first test's answers would teach those of the second."""
    return grade.lesson == matched_tests.BEFORE


def _by_idea(grade: Grade) -> list[tuple[str, str, str]]:
    rows = []
    for idea in matched_tests.ideas():
        slugs = [question.slug for question in idea.questions(grade.lesson)]
        if right := [grade.results[slug].passed for slug in slugs if slug in grade.results]:
            lessons = ", ".join(lesson.name[:2] for lesson in idea.lessons)
            rows.append((idea.title, f"{sum(right)} of {len(right)}", lessons))
    return rows


def _part(part: ProjectPart, answer: Answer) -> dict[str, object]:
    is_words = part is RECOMMENDATION and answer.value
    message = _VERDICTS[answer.status] if answer.status == "not attempted" else answer.message
    return {
        "title": part.title,
        "answer": answer,
        "marks": f"{answer.earned:g} of {part.marks}",
        "message": with_mathml(message),
        "words": answer.value if is_words else "",
        "comment": answer.details if is_words else "",
        "details": "" if is_words else answer.details,
    }


def _problem(slug: str, answer: Answer) -> dict[str, object]:
    item = personal(catalogue.find(slug), answer.numbers_of)
    given, right, working = answer.given, "", ""
    if isinstance(item, Question):
        given, right = (_option(item, letter) for letter in (given, item.right_letter))
        reasoning = item.lettered[item.right_letter].feedback
    else:
        working, reasoning = solution_code(item), item.reasoning
        right = shown(item.reference(**item.numbers)) if isinstance(item, ByHand) else ""
    is_begun = answer.message == NOT_FINISHED
    verdict = NOT_FINISHED if is_begun else _VERDICTS[answer.status]
    return {
        "title": catalogue.title_of(slug),
        "text": with_mathml(item.text),
        "options": [option_html(item, each) for each in item.lettered]
        if isinstance(item, Question)
        else [],
        "answer": answer,
        "verdict": "Partly right." if answer.marks else verdict,
        "share": f"{style.rounded(answer.marks, 2):g}" if answer.marks else "",
        "message": "" if is_begun else with_mathml(answer.message),
        # Those of a by-hand answer repeat the numbers and the value, which the page has.
        "details": "" if isinstance(item, ByHand) and answer.status == "wrong" else answer.details,
        "code": "" if isinstance(item, Question) and given else _without_check(answer.source, item),
        "given": given,
        "right_is_called": "One sound answer" if isinstance(item, Repair) else "The right answer",
        "right": right,
        "working": working,
        "reasoning": with_mathml(reasoning),
        "reread": where_taught(item),
    }


def _option(question: Question, letter: str) -> str:
    return question.label(letter) if letter in question.lettered else letter


def _without_check(source: str, item: Item) -> str:
    """A `check` line stays if the answer was written in it.

    >>> share = catalogue.find("first-share")
    >>> _without_check("answer = 1\\n\\ncheck('first-share', answer)", share)
    'answer = 1'
    >>> _without_check('check("first-share", 1)', share)
    'check("first-share", 1)'
    """
    usual_end = f", {answer_name(item)})"
    lines = source.split("\n")
    kept = (line for line in lines if not (slug_checked_in(line) and line.endswith(usual_end)))
    return "\n".join(kept).strip()
