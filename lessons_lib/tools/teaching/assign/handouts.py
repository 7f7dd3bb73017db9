"""Homework as a notebook: a whole lesson or just the problems, blank or as one student's key."""

import ast
import base64
import re
import textwrap
import zlib

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ....exercises import ByHand, TableExercise, catalogue, solved_cell, stub_cell
from ....exercises.catalogue import course_map
from ....exercises.personal import personal
from ....wording import as_code
from ... import sources
from . import data_files, selection

_INSTRUCTIONS = """\
# Homework{subject}

Type {id_name} between the quotes below, and run the cell. Some exercises use numbers that are \
yours alone, so do this first.

This homework has {count} to give, worth a mark each: the cells with a `check` line. Here \
`check` says only whether an answer has the right form. Type each calculation itself, or give at \
least three significant digits. Keep the `check` lines, save the notebook, and hand it in."""
_ID_CELL = """\
from lessons_lib.homework import Homework

STUDENT_ID = {student}

homework = Homework("{name}", STUDENT_ID)
check = homework.check"""
_TOOLS = """\
import math

import numpy as np

from lessons_lib.practice import hint"""
_TABLE_CELL = """\
# The table that your function is given. One call of your function may take up to a minute.
homework.table_for("{slug}")"""
_TO_THE_DATA = f"""\
import os

if os.path.isfile("../../assignment.json"):  # the keys share one copy of the data
    os.chdir("../../{data_files.FOLDER}")"""
_IN_THE_DATA_FOLDER = re.compile(r"""(f?["'])data/""")
_ONLY_IN_PRACTICE = {"check", "progress", "solution"}
_POINTS_TO_THEM = re.compile(r"[^.\n]*(`(solution|progress)\b[^`]*`|and the solution)[^.\n]*\.")


def homework(
    name: str, short: list[str] | None, slugs: list[str], id_name: str, key_for: str, extra: str
) -> list[NotebookNode]:
    """The whole lesson, or just the problems of the lessons in `short`. Then the teacher's own.

    `extra` is the source of those, and `key_for` solves it all for that ID.
    """
    subject = f": {selection.title_of(short)}" if short else ""
    count = f"{len(slugs)} answer{'s' * (len(slugs) > 1)}"
    return [
        new_markdown_cell(_INSTRUCTIONS.format(subject=subject, id_name=id_name, count=count)),
        new_code_cell(_ID_CELL.format(name=name, student=repr(key_for) if key_for else '""')),
        *(_problems_of(short, slugs, key_for) if short else _whole(name, slugs, key_for)),
        *_from_the_teacher(slugs, key_for, extra),
    ]


def _whole(lesson: str, slugs: list[str], key_for: str) -> list[NotebookNode]:
    cells = []
    for cell in sources.blank(lesson).cells:
        slug = sources.exercise_in(cell) or sources.question_in(cell)
        if slug and slug in slugs:
            cells += problem(slug, key_for)
        elif not sources.is_generated(cell):
            is_code = cell.cell_type == "code"
            cell.source = (as_handed_out if is_code else _without_practice)(cell.source)
            cells += [cell] if cell.source else []
    return cells


def _problems_of(lessons: list[str], slugs: list[str], key_for: str) -> list[NotebookNode]:
    has_tables = any(isinstance(catalogue.find(slug), TableExercise) for slug in slugs)
    cells = [new_code_cell(_TOOLS + ", table_for" * has_tables)]
    for lesson in map(course_map.lessons().__getitem__, lessons):
        if own := [slug for slug in slugs if slug in lesson.slugs]:
            cells.append(new_markdown_cell(f"## {lesson.title}"))
            cells += [cell for slug in own for cell in problem(slug, key_for)]
    return cells


def more_instructions(has_shares: bool, data: list[str]) -> str:
    shares = " If you work out several values by hand, each earns its share of the mark."
    files = f"\n\nKeep {as_code(data)} beside this notebook. You need hand in only the notebook."
    return shares * has_shares + files * bool(data)


def notebook_of(cells: list[NotebookNode], *, is_key_with_data: bool) -> NotebookNode:
    if is_key_with_data:
        first_code = next(cell for cell in cells if cell.cell_type == "code")
        first_code.source = f"{_TO_THE_DATA}\n\n{first_code.source}"
    notebook: NotebookNode = new_notebook(cells=cells, metadata={"kernelspec": sources.KERNEL})
    nbformat.validate(notebook)
    return notebook


def as_handed_out(source: str) -> str:
    """A lesson's cell, without the imports that would give the homework away.

    It reads the installed tables, since homework is one file, with no data/ beside it.

    >>> print(as_handed_out('pd.read_csv("data/flights.csv")'))
    pd.read_csv(homework.data / "flights.csv")
    >>> print(as_handed_out("x = 1\\nfrom lessons_lib.practice import (\\n  solution, ask, check)"))
    x = 1
    from lessons_lib.practice import ask
    """
    lines = source.split("\n")
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.ImportFrom) and node.module == "lessons_lib.practice":
            names = (
                [ast.alias("ask"), ast.alias("hint")] if node.names[0].name == "*" else node.names
            )
            node.names = [each for each in names if each.name not in _ONLY_IN_PRACTICE]
            lines[node.lineno - 1 : node.end_lineno] = [ast.unparse(node)] if node.names else []
    return _IN_THE_DATA_FOLDER.sub(r"homework.data / \1", "\n".join(lines))


def default_slugs(lesson: str) -> list[str]:
    """The exercises. Many questions are predictions, which one should be free to get wrong."""
    return [step.slug for step in course_map.lessons()[lesson].steps if not step.is_question]


def _without_practice(prose: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", _POINTS_TO_THEM.sub("", prose)).strip()


def problem(slug: str, key_for: str) -> list[NotebookNode]:
    item = personal(catalogue.find(slug), key_for)
    prompt = new_markdown_cell(item.markdown)
    if isinstance(item, ByHand) and not key_for:
        prompt = new_code_cell(f'homework.prompt("{slug}")  # run this to see the exercise')
    code = solved_cell(item) if key_for else stub_cell(item)
    tags = [sources.EXERCISE_TAG, sources.MAY_FAIL_TAG]
    table = [new_code_cell(_TABLE_CELL.format(slug=slug))] * isinstance(item, TableExercise)
    return [prompt, *table, new_code_cell(code, id=slug, metadata={"tags": tags})]


def _from_the_teacher(slugs: list[str], key_for: str, extra: str) -> list[NotebookNode]:
    own = [slug for slug in slugs if not course_map.lesson_with(slug)]
    problems = [cell for slug in own for cell in problem(slug, key_for)]
    return [new_markdown_cell("## From your teacher"), _carrying(extra), *problems] if own else []


def _carrying(extra: str) -> NotebookNode:
    """Packed, so that the answers are not on the page. That hides them only from a glance."""
    packed = textwrap.fill(base64.b64encode(zlib.compress(extra.encode())).decode(), 96)
    code = f'homework.add(  # run this to load your teacher\'s exercises\n"""{packed}""")'
    cell: NotebookNode = new_code_cell(code, metadata={"jupyter": {"source_hidden": True}})
    return cell
