"""What each of a lesson's cells is to the site."""

import ast
import re

from nbformat import NotebookNode

from ...exercises import TableExercise, catalogue
from ...exercises.text import without_comments
from .. import sources
from .checking.cell_names import linked_to
from .drawing.frames import Recipe

_PRACTICE = "lessons_lib.practice"
_OTHER_WORDING = re.compile(r"<!-- notebook -->.*?<!-- web:(.*?) ?-->", re.DOTALL)


def for_the_web(markdown: str) -> str:
    r"""The text, in the wording that it has for the web where it has two.

    >>> for_the_web("Then<!-- notebook --> run it.<!-- web: press Check. --> 5<!-- given -->")
    'Then press Check. 5'
    >>> for_the_web("## Keys<!-- notebook -->\n\nEnter.<!-- web: Tab. -->")
    '## Keys\n\nTab.'
    """

    def replaced(found: re.Match[str]) -> str:
        is_a_paragraph = found[0].startswith("<!-- notebook -->\n")
        return f"\n\n{found[1].strip()}" if is_a_paragraph else found[1]

    return without_comments(_OTHER_WORDING.sub(replaced, markdown)).strip()


def called(cell: NotebookNode) -> str | None:
    """The function that a cell's last line calls, if that is all that the line does."""
    match ast.parse(cell.source).body[-1:]:
        case [ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name)))]:
            return name
    return None


def is_setup(cell: NotebookNode) -> bool:
    return f"from {_PRACTICE} import" in cell.source


def runs_here(slug: str) -> bool:
    """An exercise on a table needs pandas, which a browser's Python lacks."""
    return not isinstance(catalogue.find(slug), TableExercise)


def reads_data(notebook: NotebookNode) -> bool:
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return any(re.search(r"""["']data/""", source) for source in code)


def recipe_at(notebook: NotebookNode, index: int) -> Recipe | None:
    """None unless the cell is an explorer, which its still picture shows."""
    cell = notebook.cells[index]
    texts = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
    if not any("\nSettings: " in text for text in texts):
        return None
    *above, expression = [code for each in notebook.cells[: index + 1] for code in statements(each)]
    needed = tuple(above[place] for place in linked_to(expression, above))
    return Recipe(called(cell) or expression, needed, expression)


def recipes_in(notebook: NotebookNode) -> list[Recipe]:
    return [recipe for i in range(len(notebook.cells)) if (recipe := recipe_at(notebook, i))]


def code_in(notebook: NotebookNode) -> list[dict[str, str]]:
    """Each `checker.Cell` of a lesson. The page fills in the code of those that are exercises."""
    found = []
    for cell in notebook.cells:
        if (slug := sources.exercise_in(cell)) and runs_here(slug):
            found.append({"slug": slug})
        found += [{"code": code} for code in statements(cell)]
    return found


def statements(cell: NotebookNode) -> list[str]:
    """The lesson's own code, in pieces, so that one which needs a missing library fails alone."""
    if cell.cell_type != "code" or sources.exercise_in(cell):
        return []
    found = []
    for node in ast.parse(cell.source).body:
        match node:
            case ast.ImportFrom(module) if module == _PRACTICE:
                pass
            case ast.ImportFrom(module, names):
                found += [ast.unparse(ast.ImportFrom(module, [name], 0)) for name in names]
            case ast.Expr(ast.Call(ast.Name("ask" | "hint" | "progress" | "print"))):
                pass
            case _:
                found.append(ast.unparse(node))
    return found
