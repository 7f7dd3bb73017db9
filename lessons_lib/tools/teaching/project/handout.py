"""A project's notebook: blank, or worked on one student's sample."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ....exercises import answer_name, stub_cell
from ....project import parts
from ....project.data import FOLDER
from ....wording import as_code
from ... import sources
from . import worked
from .setting import Setting

_START = """\
Keep the folder `{folder}` beside this notebook. Type {id_name} between the quotes below, and run \
the cell. It gives you a sample of your own."""
_ID_CELL = """\
import numpy as np
import pandas as pd

from lessons_lib.project import Project

STUDENT_ID = {student}

project = Project(STUDENT_ID)
table, new_rows, check = project.table, project.new_rows, project.check"""
_RULES = """\
## What to hand in

Hand in this notebook, with the four parts below filled in. Add any cells that you need. It will \
be run from the top on another computer, so use only numpy, pandas, scipy, matplotlib, \
scikit-learn and `lessons_lib`, and no other file. A statement that takes over two minutes is \
stopped.

Here `check` says only whether a part has the right form. Keep the `check` lines. Before you hand \
in, restart the kernel and run all the cells."""


def cells(setting: Setting, id_name: str, key_for: str) -> list[NotebookNode]:
    made = [
        new_markdown_cell(f"# Project\n\n{setting.brief}".strip()),
        new_markdown_cell(_START.format(folder=FOLDER, id_name=id_name)),
        new_code_cell(_ID_CELL.format(student=repr(key_for) if key_for else '""')),
        new_markdown_cell(_the_task(setting)),
        new_code_cell("table.head()"),
        new_markdown_cell(_RULES),
    ]
    solved = worked.code_for(setting.held_back.data.design, setting.findings.model)
    for part in parts.PARTS.values():
        text = f"### {part.title}: {part.marks} mark{'s' * (part.marks > 1)}\n\n{part.text}"
        answer = f'{solved[part.slug]}\n\n\ncheck("{part.slug}", {answer_name(part)})'
        tags = [sources.EXERCISE_TAG, sources.MAY_FAIL_TAG]
        code = answer if key_for else stub_cell(part)
        made += [
            new_markdown_cell(text),
            new_code_cell(code, id=part.slug, metadata={"tags": tags}),
        ]
    return made


def _the_task(setting: Setting) -> str:
    data, design = setting.held_back.data, setting.held_back.data.design
    label = as_code([design.label])
    facts = [
        f"`table` has {data.sample_size:,} rows with their label, {label}. `new_rows` has "
        f"{len(data.new_rows):,} rows without it.",
        f"For each new row, predict {design.measure.prediction}.",
        f"The figure is the **{design.metric}**. The baseline is {design.measure.baseline}.",
    ]
    if setting.classes:
        zero, one = (as_code([each]) for each in setting.classes)
        facts[0] += f" A label of 1 stands for {one}, and 0 for {zero}."
    if design.time:
        facts.append(f"By {as_code([design.time])}, the new rows are later than all of yours.")
    if design.groups:
        facts.append(f"No {as_code([design.groups])} in the new rows is in your table.")
    if design.known_later:
        facts.append(f"Not yet known when the model is used: {as_code(design.known_later)}.")
    return "\n".join(["## The task\n", *(f"- {fact}" for fact in facts)])
