"""Edit a key at random, in ways that students do."""

import ast
import random

from nbformat.v4 import new_code_cell

SCRATCH = [
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);",
    "%autosave 60\n%precision 3",
    "from google.colab import drive\ndrive.mount('/content')",
    "from lessons_lib.practice import hint, check",
    "import ipywidgets\ndisplay(ipywidgets.IntSlider())",
    "sum = 3\nanswer = None",
    "def broken(:",
    "1 / 0",
    "import asyncio\nawait asyncio.sleep(0)",
    "%%capture\nprint('hidden')",
]


def _names_in(cells):
    """What the lesson has defined so far."""
    nodes = (node for cell in cells for node in ast.parse(cell.source).body)
    targets = (t for node in nodes if isinstance(node, ast.Assign) for t in node.targets)
    return sorted({target.id for target in targets if isinstance(target, ast.Name)})


def _answer_edits(code, check, name, lesson_name):
    """Each is a list of cells, and leaves a right answer right."""
    return [
        [f"{code}\n{check}"],
        [f"print({lesson_name})\n{code}\n{check}"],
        [f"display({lesson_name})\n{code}\n{check}  # done..."],
        [f"%%time\n{code}\n{check}"],
        [f"%matplotlib inline\n!echo hello\n{code}\n{check}"],
        [code, check],
        [f"{code}\n{name}", check.replace(f", {name})", ", _)")],
        [f"{code}\nkept = []", f"kept.append({name})", check.replace(f", {name})", ", kept[0])")],
        [f"%%writefile {name}_{len(code)}.txt\nnotes", f"{code}\nhomework.{check}"],
        [f"exec({code!r})", check],
        [f"get_ipython().kernel\n{code}\n{check}"],
    ]


def edited(key, slugs, seed):
    """The notebook, and the slugs whose answers were made wrong."""
    rng = random.Random(seed)
    cells, lesson, spoilt = key.cells[:2], [], set()
    for cell in key.cells[2:]:
        if cell.id in slugs:
            code, _, check = cell.source.rpartition("\n")
            name = check.removesuffix(")").rpartition(" ")[2]
            if rng.random() < 0.2:
                spoilt.add(cell.id)
                code = f"def {name}(*_):\n    return -7" if name != "answer" else "answer = -7"
            lesson_name = rng.choice(_names_in(lesson) or ["homework"])
            cells += map(new_code_cell, rng.choice(_answer_edits(code, check, name, lesson_name)))
        elif cell.cell_type == "code":
            lesson.append(cell)
            fate = rng.random()
            if fate > 0.1:
                cells.append(cell)
            elif fate > 0.05:
                cells.append(new_code_cell(f"oops {cell.source}"))
            if rng.random() < 0.15:
                cells.append(new_code_cell(rng.choice(SCRATCH)))
    key.cells = cells
    return key, spoilt
