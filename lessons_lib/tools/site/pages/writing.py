"""Turn the course's notebooks into those that Sphinx reads, with HTML in place of each widget."""

import copy
import re
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from markupsafe import Markup
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell, new_notebook

from ....display.templating import renderer
from ....exercises import Question, Result, TableExercise, catalogue
from ....exercises.catalogue import course_map
from ....exercises.judging import timeout_verdict
from ... import sources
from ...authoring import glossary_cells, headers, pages_to_print
from ...files import write_notebook
from .. import cells
from ..drawing import covers
from ..drawing.frames import Outline, Recipe
from . import front, panels, previews

_render = renderer(__package__)
DOWNLOADS = "notebooks"
DATA_ZIP = f"{DOWNLOADS}/data.zip"
_GLOSSARY = "glossary"
_ABOUT_THE_GLOSSARY = "The terms for judging a model, each with the lesson that teaches it."
_NEEDS_A_KERNEL = ("upload", "review", "another")
_IS_UNDER_EACH_EXERCISE = ("hint", "solution")
_PLAIN_PAGE = re.compile(r"\[([^\]]+)\]\(([\w-]+\.html)\)")
_LESSONS_CELL = re.compile(r"(?<=>)\d\d(?:, \d\d)*(?=</td>\s*</tr>)")
_DATA_FILE = re.compile(r"\[([^\]]+)\]\((data/[\w.#-]+)\)")


@dataclass(frozen=True)
class Part:
    """A run of lessons. `first` is the number of its first."""

    first: str
    number: str
    title: str
    subject: str


_PARTS = (
    Part("00", "Part one", "The metrics", "Work out each one by hand, and learn what it hides."),
    Part("15", "Part two", "In practice", "The trouble that real models and real data bring."),
    Part("20", "Part three", "On the job", "Real tables, and nobody to say which metric to use."),
)


@dataclass(frozen=True)
class About:
    """What theme/page.html needs to know of a page. `head` is HTML."""

    kind: str
    title: str
    head: str
    part: str = ""


@dataclass
class Pages:
    """`live` is the address of the scripts and frames, and `url` that of the site, if it is known.

    `binder` is empty with no repository.
    """

    site: Path
    live: str
    binder: dict[str, str]
    outlines: dict[Recipe, Outline]
    url: str = ""

    def write(self, notebooks: dict[str, NotebookNode], folder: Path) -> dict[str, About]:
        self._course = [headers.of(name, notebook) for name, notebook in notebooks.items()]
        written = {name: self._lesson(name, notebook) for name, notebook in notebooks.items()}
        written |= {"index": self._front(), _GLOSSARY: self._glossary()}
        for file in pages_to_print.HEADINGS:
            written[file.stem] = [new_markdown_cell(_sheet(file))]
        metadata = from_dict({"kernelspec": sources.KERNEL, "language_info": {"name": "python"}})
        for name, own in written.items():
            write_notebook(new_notebook(cells=own, metadata=metadata), folder / f"{name}.ipynb")
        return self._about()

    def _about(self) -> dict[str, About]:
        def about(name: str, kind: str, preview: previews.Preview, part: str = "") -> About:
            head = preview.tags(f"{name}.html", self.live, self.url)
            return About(kind, preview.title, head, part)

        course = previews.of_course(self._course)
        glossary = replace(course, title="Glossary", description=_ABOUT_THE_GLOSSARY)
        pages = {
            "index": about("index", "front", course),
            "search": about("search", "searching", replace(course, title="Search")),
            _GLOSSARY: about(_GLOSSARY, "glossary", glossary),
        }
        for file, heading in pages_to_print.HEADINGS.items():
            pages[file.stem] = about(file.stem, "sheet", replace(course, title=heading))
        for each in self._course:
            part = _part_of(each.name)
            label = f"{part.number} · {part.title}"
            pages[each.name] = about(each.name, "lesson", previews.of_lesson(each), label)
        return pages

    def _front(self) -> list[NotebookNode]:
        opening = front.opening(self.outlines, self.site, self.live)
        return [
            _html(
                "front",
                **opening,
                course=previews.COURSE,
                lessons=self._course,
                map=Markup(self._map(level=2)),
                to_print=pages_to_print,
            )
        ]

    def _glossary(self) -> list[NotebookNode]:
        opening, *letters = glossary_cells.cells(
            [each.name for each in self._course],
            lambda heading, _: default_slugify(re.sub(r"[*$]", "", heading)),
        )
        text = opening.source.replace(glossary_cells.HOW_TO_SEARCH, "")
        text = text.replace(f"[map]({self._course[0].name}.ipynb)", "[map](index.html)")
        return [_text(text), *letters, self._ways_in(_GLOSSARY)]

    def _lesson(self, name: str, notebook: NotebookNode) -> list[NotebookNode]:
        own = [cell for i in range(len(notebook.cells)) if (cell := self._cell(name, notebook, i))]
        stopped = Result("crashed", "It ran for too long, or used too much memory.")
        stopped.heading = timeout_verdict.HEADING
        data = _html("data", code=cells.code_in(notebook), stopped=panels.card(stopped))
        return [*_with_the_imports_later(own), self._ways_in(name), data]

    def _cell(self, lesson: str, notebook: NotebookNode, index: int) -> NotebookNode | None:
        cell = notebook.cells[index]
        if "map" in cell.metadata.get("tags", []):
            return None  # a wide table of what the cards under "Your progress" say
        if cell.cell_type != "code" and sources.has_tag(cell, sources.ENDING_TAG):
            return _text(f"```{{container}} lesson-ending\n{cells.for_the_web(cell.source)}\n```")
        if cell.cell_type != "code":
            return _text(cells.for_the_web(cell.source))
        if slug := sources.question_in(cell) or sources.exercise_in(cell):
            item = catalogue.find(slug)
            if isinstance(item, TableExercise):
                return self._table_exercise(lesson, item, cell)
            if isinstance(item, Question):
                return _raw("question", panels.question(item))
            return _raw("exercise", panels.exercise(item))
        if recipe := cells.recipe_at(notebook, index):
            html = panels.explorer(recipe, self.outlines[recipe], cell, self.site, self.live)
            return _raw("explorer", html)
        if (called := cells.called(cell)) == "progress":
            if cell.source == "progress()":
                return _raw("map", self._map(level=3, own=lesson))
            whole = course_map.lessons()[lesson]
            return _html(
                "steps",
                lesson=_on_the_web(whole),
                in_the_notebook=[each for each in whole.required if not cells.runs_here(each.slug)],
                title_of=catalogue.title_of,
            )
        if called in _NEEDS_A_KERNEL:
            return _html("kernel", **self._addresses(lesson))
        return None if called in _IS_UNDER_EACH_EXERCISE else self._code(cell)

    def _code(self, cell: NotebookNode) -> NotebookNode:
        cell = copy.deepcopy(cell)
        if cells.is_setup(cell):
            cell.outputs, cell.metadata.tags = [], ["hide-input"]
        cell.outputs = panels.outputs(cell, self.site)
        return cell

    def _table_exercise(
        self, lesson: str, exercise: TableExercise, cell: NotebookNode
    ) -> NotebookNode:
        html = panels.table_exercise(exercise, cell, self.site, self._addresses(lesson))
        part = _raw("table_exercise", html)
        part.source = f"```python\n{panels.stub(exercise)}\n```\n\n{part.source}"
        return part

    def _map(self, level: int, own: str = "") -> str:
        """`level` is that of its headings, and `own` the lesson whose page it is on."""
        in_parts = groupby(self._course, lambda each: _part_of(each.name))
        return _render(
            "map.html",
            parts=[(part, list(lessons)) for part, lessons in in_parts],
            lessons={name: _on_the_web(each) for name, each in course_map.lessons().items()},
            cover_of=covers.address,
            level=level,
            own=own,
        )

    def _ways_in(self, name: str) -> NotebookNode:
        deck = "" if name == _GLOSSARY else f"slides/{name}.html"
        return _html("ways_in", deck=deck, **self._addresses(name))

    def _addresses(self, name: str) -> dict[str, str]:
        first = sources.lessons()[0]
        # Only lessons have links, but the glossary is beside them in the learner's copy.
        beside_first = self.binder.get(first, "").replace(f"{first}.ipynb", f"{name}.ipynb")
        return {
            "binder": self.binder.get(name, beside_first),
            "file": f"{DOWNLOADS}/{name}.ipynb",
            "data": DATA_ZIP if name != _GLOSSARY and cells.reads_data(sources.read(name)) else "",
        }


def _part_of(lesson: str) -> Part:
    return [part for part in _PARTS if part.first <= lesson][-1]


def _sheet(file: Path) -> str:
    """A page to print, as Markdown, with each lesson's number made a link."""
    body = file.read_text(encoding="utf-8").partition("</h1>")[2].partition("</main>")[0]
    body = _LESSONS_CELL.sub(lambda cell: ", ".join(map(_link, cell[0].split(", "))), body)
    before, table, after = re.split(r"(<table>.*</table>)", body, flags=re.DOTALL)
    heading = pages_to_print.HEADINGS[file]
    return _render(
        "sheet.md", heading=heading, name=file.stem, before=before, table=table, after=after
    )


def _link(number: str) -> str:
    found = [lesson for lesson in sources.lessons() if lesson.startswith(number)]
    return f'<a href="{found[0]}.html">{number}</a>' if found else number


def _with_the_imports_later(own: list[NotebookNode]) -> list[NotebookNode]:
    """Just before the first code that is shown, so that a lesson opens with its puzzle."""
    imports = [cell for cell in own if cell.cell_type == "code" and cells.is_setup(cell)]
    rest = [cell for cell in own if cell not in imports]
    first = next((i for i, cell in enumerate(rest) if cell.cell_type == "code"), None)
    return rest if first is None else [*rest[:first], *imports, *rest[first:]]


def _on_the_web(lesson: course_map.Lesson) -> course_map.Lesson:
    """With only the steps that a visitor can do, so that they can finish it."""
    return replace(lesson, steps=[step for step in lesson.steps if cells.runs_here(step.slug)])


def _text(markdown: str) -> NotebookNode:
    """MyST would take a link to a page that it did not make for a broken one."""
    markdown = _DATA_FILE.sub(rf'<a href="{DOWNLOADS}/\2">\1</a>', markdown)
    cell: NotebookNode = new_markdown_cell(_PLAIN_PAGE.sub(r'<a href="\2">\1</a>', markdown))
    return cell


def _html(part: str, **values: Any) -> NotebookNode:
    return _raw(part, _render(f"{part}.html", **values))


def _raw(part: str, html: str) -> NotebookNode:
    """Search leaves it out, since it may hold answers."""
    fence = "`" * 8
    cell: NotebookNode = new_markdown_cell(
        f"{fence}{{raw}} html\n:class: no-search lesson-part-{part}\n\n{html}\n{fence}"
    )
    return cell
