"""Run a lesson solved, once, and ask its kernel about its numbers and its names."""

import json
import symtable
from dataclasses import dataclass
from functools import cache

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from lessons_lib.exercises import PointToLine, Question, catalogue
from lessons_lib.tools import sources
from lessons_lib.tools.copies import solved_lessons

from . import prose

# Notes each finite number that an f-string rounds, and what it shows for it.
_WATCH_FORMATS = """
def _watch_formats():
    import ast, math

    formatted = []

    def note(value, spec):
        if spec.endswith(("f", "%")) and math.isfinite(value):
            formatted.append((format(value, spec).strip(), float(value)))
        return value

    class Watcher(ast.NodeTransformer):
        def visit_FormattedValue(self, node):
            if node.format_spec:
                call = ast.Call(ast.Name("_note", ast.Load()), [node.value, node.format_spec], [])
                node.value = call
            return node

    get_ipython().ast_transformers.append(Watcher())
    return note, formatted

_note, _formatted = _watch_formats()
"""
# Moves names out of the globals. Python then looks in the built-ins, which note that it did.
_WATCH_NAMES = """
class _Hidden(dict):
    values, read = {}, set()

    def hide(self, names):
        for name in names & globals().keys():
            self.values[name] = globals().pop(name)
            self.pop(name, None)

    def __missing__(self, name):
        if name in self.values:
            self.read.add(name)
        return self.values[name]

_hidden = __builtins__ = _Hidden(vars(__builtin__))
"""
IMPORTED_BUT_LIKELY = {"predictions"}  # for a learner to set
_EVALUATE = """
def _evaluate(expressions):
    import functools, json, numpy, re
    from lessons_lib import examples, explorers, metrics

    four = lambda counts: [counts.tp, counts.fn, counts.fp, counts.tn]
    made = functools.cache(lambda name: getattr(explorers, name)())

    def reading(name, label, place=-1, **setting):
        text = made(name)._update(**made(name).values | setting)[label]
        found = re.findall(r"(-?\\d[\\d,]*\\.?\\d*)(%?)", text.replace("−", "-"))
        number, percent = found[place]
        return float(number.replace(",", "")) / (100 if percent else 1)

    names = {**vars(examples), "np": numpy, "explorers": explorers, "metrics": metrics}
    names = {**names, "four": four, "reading": reading, **_hidden.values, **globals()}
    values, read = {}, sorted(_hidden.read)
    for expression in expressions:
        try:
            values[expression] = numpy.asarray(eval(expression, names)).tolist()
        except Exception as error:
            values[expression] = {"error": repr(error)}
    print(json.dumps([values, _formatted, read], default=float))
"""


@dataclass
class Run:
    cells: list
    values: dict
    formatted: list
    read_across_an_exercise: list


def lesson_text(lesson):
    """The Markdown that the lesson's author wrote, with the explorers' tasks."""
    cells = [c for c in sources.read(lesson).cells if not sources.is_generated(c)]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    return "\n\n".join([*texts, *texts_of_tasks(lesson)])


def texts_of_tasks(lesson):
    return [text for t in catalogue.tasks_of(lesson) for text in (t.sentence, t.nudge, t.shows)]


def texts_of(item):
    """What sets the scene, whose numbers are given, and what explains it."""
    if isinstance(item, Question):
        is_program = isinstance(item, PointToLine)
        shown = [f"```\n{item.code}\n```"] if is_program else [o.text for o in item.options]
        scene = [item.text, *shown]
        return "\n\n".join(scene), "\n\n".join(option.feedback for option in item.options)
    return "", "\n\n".join(
        [item.prompt, *item.hints, item.reasoning, *(m.sentence for m in item.mistakes)]
    )


def all_prose(lesson):
    texts = [text for item in catalogue.of_lesson(lesson) for text in texts_of(item)]
    return [prose.read(text) for text in (lesson_text(lesson), *texts)]


def names_set(table, *, nested):
    names = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_parameter()}
    children = table.get_children() if nested else []
    return names.union(*(names_set(child, nested=True) for child in children))


def names_in(source, *, nested=False):
    return names_set(symtable.symtable(source, "<cell>", "exec"), nested=nested)


@cache
def run_solved(lesson):
    texts = all_prose(lesson)
    expressions = [source for text in texts for _, source in text.sourced]
    expressions += [claim for text in texts for claim in text.claims]
    notebook = solved_lessons.solved(lesson)
    cells = notebook.cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    names = IMPORTED_BUT_LIKELY.union(*map(names_in, code))
    notebook.cells = [new_code_cell(_WATCH_NAMES), new_code_cell(_WATCH_FORMATS)]
    for cell in cells:
        notebook.cells.append(cell)
        if sources.exercise_in(cell):
            notebook.cells.append(new_code_cell(f"_hidden.hide({names!r})"))
    notebook.cells.append(last := new_code_cell(f"{_EVALUATE}\n_evaluate({expressions!r})"))
    client = NotebookClient(notebook, timeout=120, kernel_name="python3")
    client.execute(cwd=sources.NOTEBOOKS)  # where data/ is
    printed = "".join(output.text for output in last.outputs if output.get("name") == "stdout")
    return Run(cells, *json.loads(printed))
