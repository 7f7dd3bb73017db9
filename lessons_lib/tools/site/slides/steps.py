"""The slides of something for the room to do: a question, an exercise or an explorer's tasks."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from markupsafe import Markup

from ....display.formulas import with_mathml
from ....display.option_labels import option_html
from ....display.templating import renderer
from ....exercises import ByHand, Exercise, PointToLine, Question, TableExercise, Task, catalogue
from ....exercises.solutions import solution_code
from ....exercises.values import plain, shown, written_as
from ..drawing.frames import Recipe
from ..pages import panels
from . import parts
from .blocks import Block
from .parts import Part

_render = renderer(__package__)
_LONGEST_SOLUTION = 18  # lines


@dataclass
class Slide:
    """One slide, or several if its parts need them."""

    kind: str
    heading: Markup
    parts: list[Part] = field(default_factory=list)
    label: str = ""
    recipe: Recipe | None = None
    task: Task | None = None


def question(item: Question, exhibit: list[Part]) -> list[Slide]:
    """The answer has a slide of its own, so that a PDF holds it back too."""
    title, right = parts.inline(item.title), item.right_letter
    about = [
        replace(part, kind=f"{part.kind} asked-about") for part in exhibit if item.needs_lesson
    ]
    replies = [
        with_mathml(f"**{item.label(letter)}**\n\n{option.feedback}")
        for letter, option in item.lettered.items()
        if not option.right
    ]

    def listed(is_answered: bool) -> Part:
        html = _render(
            "options.html",
            text=with_mathml(item.text),
            options={letter: option_html(item, letter) for letter in item.lettered},
            is_program=isinstance(item, PointToLine),
            right=right if is_answered else None,
            reply=with_mathml(item.lettered[right].feedback),
        )
        return Part("options", Markup(html), notes=replies if is_answered else [])

    return [
        Slide("question", title, [*about, listed(False)], "Question"),
        Slide(
            "answer", title, [*(replace(part, notes=[]) for part in about), listed(True)], "Answer"
        ),
    ]


def exercise(item: Exercise) -> list[Slide]:
    """The next slide solves it, unless it is on a table, which needs a computer."""
    title, problem = parts.inline(item.title), _blocks_of(item.text)
    problem[-1].notes = [with_mathml(f"**Hint.** {hint}") for hint in item.hints]
    if isinstance(item, TableExercise):
        return [Slide("problem", title, problem, "For the lab")]

    code = solution_code(item, names_lists=True)
    solution = _blocks_of(item.reasoning)
    if code.count("\n") < _LONGEST_SOLUTION:
        solution.append(parts.code(code))
    else:
        solution[0].notes.append(with_mathml(f"```\n{code}\n```"))
    if isinstance(item, ByHand):
        solution[:0] = [replace(part, kind="text restated", notes=[]) for part in problem[-1:]]
        solution.append(parts.printed(_in_words(plain(item.reference(**item.numbers)))))
    else:
        problem[-1].leads = True
        problem.append(parts.code(panels.stub(item)))
    return [
        Slide("problem", title, problem, "Exercise"),
        Slide("solution", title, solution, "Solution"),
    ]


def beside(explorer: Block, heading: Markup, words: str, site: Path) -> Slide:
    """Words with the explorer that they describe. static/live.js moves it from slide to slide."""
    said = replace(parts.text(words), notes=[with_mathml(words)])
    return Slide("explorer", heading, [said, _still(explorer, site)], recipe=explorer.item)


def tasks(explorer: Block, site: Path) -> list[Slide]:
    recipe, slides = explorer.item, []
    listed = catalogue.tasks_for(recipe.name)
    for number, task in enumerate(listed, 1):
        notes = [with_mathml(f"**Nudge.** {task.nudge}"), with_mathml(task.shows)]
        own = [Part("shows fragment", with_mathml(task.shows), notes=notes), _still(explorer, site)]
        label = f"Task {number} of {len(listed)}"
        slides.append(Slide("explorer", parts.inline(task.sentence), own, label, recipe, task))
    return slides


def _still(explorer: Block, site: Path) -> Part:
    still = explorer.cell.outputs[-1].data
    return Part("still", parts.picture(still["image/png"], still["text/plain"], 720, site).html)


def _blocks_of(markdown: str) -> list[Part]:
    return [parts.text(each) for each in re.split(r"\n\s*\n", markdown)]


def _in_words(answer: object) -> str:
    """
    >>> _in_words({"precision": 0.3, "recall": 2 / 3})
    'precision: 0.3   recall: 0.66667'
    >>> _in_words(20000.000000000004)
    '20000'
    """
    if isinstance(answer, dict):
        return "   ".join(f"{name}: {_in_words(value)}" for name, value in answer.items())
    return shown(written_as(answer, 5)).removesuffix(".0")
