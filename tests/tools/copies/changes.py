"""Random changes to a lesson's cells. `fresh` gives text that is in no other cell."""

import copy

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from lessons_lib.tools import sources

TAGS = ["exercise", "raises-exception"]


def revise(cells, rng, fresh):
    """Change a lesson as an author might."""
    cells = copy.deepcopy(cells)
    for _ in range(rng.randrange(15)):
        n = rng.randrange(len(cells))
        cell, lines = cells[n], cells[n].source.split("\n")
        how = rng.choice(["add", "reword", "extend", "split", "drop", "move"])
        if how == "add":
            cells.insert(n, rng.choice([new_code_cell, new_markdown_cell])(next(fresh)))
        elif sources.exercise_in(cell):
            cell.metadata.tags = TAGS
            cell.source = f"{next(fresh)}\n{cell.source}" if how == "extend" else cell.source
        elif how == "drop":
            del cells[n]
        elif how == "move":
            cells.insert(rng.randrange(len(cells)), cells.pop(n))
        elif how == "split" and len(lines) > 1:
            cut = rng.choice([k for k, line in enumerate(lines) if line.strip()][1:] or [1])
            cells.insert(n, copy.deepcopy(cell))
            cells[n].update(source="\n".join(lines[:cut]), id=next(fresh))
            cell.update(source="\n".join(lines[cut:]), id=next(fresh))
        else:
            k = rng.randrange(len(lines))
            lines[k : k + (how == "reword")] = [next(fresh)]
            cell.update(source="\n".join(lines), id=next(fresh))
    return cells


def work_on(cells, rng, fresh):
    """Change a lesson as a learner might, on purpose or not."""
    cells = copy.deepcopy(cells)
    for _ in range(rng.randrange(15)):
        n = rng.randrange(len(cells))
        cell = cells[n]
        how = rng.choice(["add", "edit", "retype", "copy", "split", "join", "drop", "move", "raw"])
        if how == "add":
            cells.insert(n, rng.choice([new_code_cell, new_markdown_cell])(next(fresh)))
        elif how in ("edit", "retype"):
            cell.source = f"{next(fresh)}\n{cell.source if how == 'edit' else ''}"
        elif how in ("copy", "split"):
            cells.insert(n, copy.deepcopy(cell))
            if how == "split":
                cells[n].source, _, cell.source = cell.source.partition("\n")
        elif how == "join" and n:
            cells[n - 1].source += f"\n\n{cells.pop(n).source}"
        elif how == "drop":
            del cells[n]
        elif how == "move":
            cells.insert(rng.randrange(len(cells)), cells.pop(n))
        elif how == "raw":
            cells[n] = nbformat.v4.new_raw_cell(cell.source, metadata=cell.metadata)
            cells[n].id = cell.get("id", "none")
    if rng.random() < 0.3:
        for cell in cells:
            cell.pop("id", None)
    return cells
