"""What an update says to the learner, in their notebook."""

import re
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

_YOURS = "**Your version, from before the update.**"
_OTHER = "**Your other version.**"
_NEW_START = "**This exercise now starts from different code.**"


def updated(kept: Path, cells: list[NotebookNode]) -> str:
    text = (
        "**This lesson has been updated.** Your answers and the cells that you added are still "
        f"here. The file as it was before is {_link(f'{kept.parent.name}/{kept.name}')}."
    )
    if any(cell.source.startswith(_YOURS) for cell in cells):
        text += (
            " Where you and the course both changed a cell, the new cell comes first, and yours "
            "is below it, marked *Your version*."
        )
    return f"{text} You can delete this notice."


def stands_in(other: Path, obstacle: str) -> str:
    return (
        "**Use this file from now on.** It has the newest version of the lesson. "
        f"{_link(other.name)} could not be updated, because {obstacle}. "
        "That file has not been touched, so whatever you wrote in it is still there."
    )


def set_aside(cell: NotebookNode) -> NotebookNode:
    """The learner's version of a corrected cell."""
    if cell.cell_type == "markdown":
        return _quoted(cell, f"{_YOURS} The course has changed this text.")
    return _quoted(
        cell, f"{_YOURS} The course has changed this code, so your version no longer runs."
    )


def other_version(cell: NotebookNode) -> NotebookNode:
    """What Bring work back could not use, of a cell that was written in two places."""
    return _quoted(cell, f"{_OTHER} You wrote the cell above differently in two places.")


def new_start(stub: NotebookNode) -> NotebookNode:
    advice = "Your answer above is as you left it. If it does not pass, start again from this:"
    return _markdown(f"{_NEW_START} {advice}\n\n{_fenced(stub.source)}")


def is_other_version(cell: NotebookNode) -> bool:
    return bool(cell.source.startswith(_OTHER))


def is_label(cell: NotebookNode) -> bool:
    """Whether the course wrote this cell for them. It quotes the lesson, but is no part of it."""
    return bool(cell.source.startswith((_YOURS, _OTHER, _NEW_START)))


def _quoted(cell: NotebookNode, label: str) -> NotebookNode:
    """As Markdown, so that it never runs."""
    if cell.cell_type == "markdown":
        text = f"{label}\n\n{cell.source}\n\n*Your version ends here.*"
    else:
        advice = "Copy anything that you still need into a new cell."
        text = f"{label} {advice}\n\n{_fenced(cell.source)}"
    return _markdown(text, **({"attachments": cell.attachments} if cell.get("attachments") else {}))


def _markdown(text: str, **fields: object) -> NotebookNode:
    cell: NotebookNode = new_markdown_cell(text)
    cell.update(fields)
    return cell


def _link(name: str) -> str:
    return f"[{name}]({quote(name)})"


def _fenced(code: str) -> str:
    fence = "`" + max(["``", *re.findall("`+", code)], key=len)
    return f"{fence}python\n{code}\n{fence}"
