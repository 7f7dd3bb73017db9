"""Turn the course's notebooks into those that Sphinx reads, with HTML in place of each widget."""

import copy
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell, new_notebook

from ...display.templating import renderer
from ...exercises import Question, Result, TableExercise, catalogue, timeout_verdict
from ...exercises.catalogue import course_map
from .. import sources
from ..authoring import glossary_cells, headers, pages_to_print
from ..files import write_notebook, write_text
from . import cells, panels
from .frames import Outline, Recipe

_render = renderer(__package__)
DOWNLOADS = "notebooks"
DATA_ZIP = f"{DOWNLOADS}/data.zip"
_GLOSSARY = "glossary"
_NEEDS_A_KERNEL = ("upload", "review", "another")
_IS_UNDER_EACH_EXERCISE = ("hint", "solution")
_PLAIN_PAGE = re.compile(r"\[([^\]]+)\]\(([\w-]+\.html)\)")
_DATA_FILE = re.compile(r"\[([^\]]+)\]\((data/[\w.#-]+)\)")


@dataclass
class Pages:
    """`live` is the address of the scripts and frames. `binder` is empty with no repository."""

    site: Path
    live: str
    binder: dict[str, str]
    outlines: dict[Recipe, Outline]

    def write(self, notebooks: dict[str, NotebookNode], folder: Path) -> None:
        self._course = [headers.of(name, notebook) for name, notebook in notebooks.items()]
        written = {name: self._lesson(name, notebook) for name, notebook in notebooks.items()}
        written |= {"index": self._front(), _GLOSSARY: self._glossary()}
        metadata = from_dict({"kernelspec": sources.KERNEL, "language_info": {"name": "python"}})
        for name, own in written.items():
            write_notebook(new_notebook(cells=own, metadata=metadata), folder / f"{name}.ipynb")
        for file in pages_to_print.HEADINGS:
            self._write_page_to_print(file)

    def _write_page_to_print(self, file: Path) -> None:
        page = file.read_text(encoding="utf-8")
        back = '<a href="index.html">Back to the lessons</a>'
        page = re.sub(r'(?<=<p class="how-to-print">).*?(?=</p>)', back, page, flags=re.DOTALL)
        font = f'<link rel="stylesheet" href="{self.live}/maths.css">'
        page = page.replace("</head>", f"{font}</head>")
        write_text(page, self.site / file.name)

    def _front(self) -> list[NotebookNode]:
        first = self._course[0]
        contents = "\n".join([*(each.name for each in self._course), _GLOSSARY])
        return [
            _text(_render("front.md", first=first, to_print=pages_to_print)),
            _text("## The lessons"),
            self._map(),
            _text("## The notebooks\n\nEach lesson is also a notebook. This is the first."),
            self._ways_in(first.name),
            _text(f"```{{toctree}}\n:hidden:\n\n{contents}\n```"),
        ]

    def _glossary(self) -> list[NotebookNode]:
        opening, *letters = glossary_cells.cells(
            [each.name for each in self._course],
            lambda heading, _: default_slugify(re.sub(r"[*$]", "", heading)),
        )
        text = opening.source.replace(glossary_cells.HOW_TO_SEARCH, "")
        text = text.replace(f"[map]({self._course[0].name}.ipynb)", "[map](index.ipynb)")
        return [_text(text), self._ways_in(_GLOSSARY), *letters]

    def _lesson(self, name: str, notebook: NotebookNode) -> list[NotebookNode]:
        opening, *rest = [
            cell for i in range(len(notebook.cells)) if (cell := self._cell(name, notebook, i))
        ]
        stopped = Result("crashed", "It ran for too long, or used too much memory.")
        stopped.heading = timeout_verdict.HEADING
        data = _html("data", code=cells.code_in(notebook), stopped=panels.card(stopped))
        return [opening, self._ways_in(name), *rest, data]

    def _cell(self, lesson: str, notebook: NotebookNode, index: int) -> NotebookNode | None:
        cell = notebook.cells[index]
        if "map" in cell.metadata.get("tags", []):
            return None  # a wide table of what the cards under "Your progress" say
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
                return self._map()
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

    def _map(self) -> NotebookNode:
        lessons = {name: _on_the_web(each) for name, each in course_map.lessons().items()}
        return _html("map", course=self._course, lessons=lessons)

    def _ways_in(self, name: str) -> NotebookNode:
        return _html("ways_in", has_code=name != _GLOSSARY, **self._addresses(name))

    def _addresses(self, name: str) -> dict[str, str]:
        first = sources.lessons()[0]
        # Only lessons have links, but the glossary is beside them in the learner's copy.
        beside_first = self.binder.get(first, "").replace(f"{first}.ipynb", f"{name}.ipynb")
        return {
            "binder": self.binder.get(name, beside_first),
            "file": f"{DOWNLOADS}/{name}.ipynb",
            "data": DATA_ZIP if name != _GLOSSARY and cells.reads_data(sources.read(name)) else "",
        }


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
