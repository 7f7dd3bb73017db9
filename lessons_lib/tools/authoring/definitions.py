"""Find the sentences in which a lesson defines its terms. docs/authoring.md has the rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

from ...exercises.text import without_comments
from .. import sources
from ..sources import CourseError
from .headers import Header

MARK = re.compile(r"<!--\s*(?P<kind>term|more)(?::(?P<names>.*?))?\s*-->")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_HEADING = re.compile(r"#+ (.+)")
_BLOCK_BREAK = re.compile(r"\n\s*\n|\n(?=[-|] |#+ |\d+\. )")
_LIST_MARKER = re.compile(r"\A(?:-|\d+\.) ")
# Comments, code and formulas are matched whole, so that a stop in them ends nothing.
SENTENCE = re.compile(
    r"""(?=\S)
    (?> <!--.*?--> | `[^`]*` | \$\$.*?\$\$ | \$[^$]*\$ | . )*?
    (?: [.?!] [")*]* (?><!--.*?-->)*+ (?=\s+[^\sa-z]) | \Z )""",
    re.VERBOSE | re.DOTALL,
)


@dataclass
class Entry:
    """`definition` is Markdown. `section` is the heading above it, and `cell` its cell's id."""

    term: str
    definition: str
    lesson: str
    section: str
    cell: str
    other_names: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [self.term, *self.other_names]


def entries_in(own: Header, notebook: NotebookNode) -> list[Entry]:
    """Refuses unless each of the header's terms gets an entry."""
    sentences = list(_sentences(own, notebook))
    marked = [name for *_, text in sentences for names in _marks(own, text) for name in names]
    wanted = [term for term in own.terms if not any(_matches(term, name) for name in marked)]
    entries: list[Entry] = []
    for section, cell, sentence in sentences:
        text = without_comments(sentence).strip()
        found = _marks(own, sentence)
        for bold in _BOLD.findall(text):
            if any(_matches(term, bold) for term in wanted):
                wanted = [term for term in wanted if not _matches(term, bold)]
                found.append([bold])
        for mark in MARK.finditer(sentence):
            if mark["kind"] == "more":
                entry = _continued(own, mark, entries)
                entry.definition = _joined(entry.definition, text)
        entries += [Entry(term, text, own.name, section, cell, others) for term, *others in found]
    if wanted:
        raise CourseError(
            f"{own.name}.py lists the term {wanted[0]!r}, and no sentence has it in bold. "
            "docs/authoring.md says how a term gets into the glossary."
        )
    return entries


def _sentences(own: Header, notebook: NotebookNode) -> Iterator[tuple[str, str, str]]:
    """Each after its section and cell. A formula on a line of its own counts as a sentence."""
    section = own.title
    for cell in notebook.cells:
        if cell.cell_type != "markdown" or sources.is_generated(cell):
            continue
        prose = re.sub(r"```.*?```", "", cell.source, flags=re.DOTALL)
        for block in map(str.strip, _BLOCK_BREAK.split(prose)):
            if heading := _HEADING.match(block):
                section, block = without_comments(heading[1]).strip(), block[heading.end() :]
            if not block.startswith("|"):
                for sentence in SENTENCE.findall(_LIST_MARKER.sub("", block)):
                    yield section, cell.id, sentence
            elif MARK.search(block):
                raise CourseError(f"In {own.name}.py, a table's row cannot define a term: {block}")


def _marks(own: Header, sentence: str) -> list[list[str]]:
    """The names of each term that is marked in the sentence."""
    found = []
    for mark in MARK.finditer(sentence):
        if mark["kind"] == "more":
            continue
        bold = re.search(rf"{_BOLD.pattern}\Z", sentence[: mark.start()])
        given = (mark["names"] or (bold[1] if bold else "")).split(";")
        if not (names := [name.strip() for name in given if name.strip()]):
            raise CourseError(
                f"In {own.name}.py, <!-- term --> must follow a word in bold, or name its term: "
                f"{without_comments(sentence)}"
            )
        found.append(names)
    return found


def _continued(own: Header, mark: re.Match[str], so_far: list[Entry]) -> Entry:
    """The entry that a `more` names, or else the latest."""
    name = (mark["names"] or "").strip()
    for entry in reversed(so_far):
        if not name or name in entry.names:
            return entry
    raise CourseError(f"In {own.name}.py, {mark[0]} comes before any such term is defined.")


def _matches(term: str, name: str) -> bool:
    return re.search(rf"\b{re.escape(term)}", name, re.IGNORECASE) is not None


def _joined(before: str, after: str) -> str:
    is_at_a_formula = before.endswith("$$") or after.startswith("$$")
    return before + ("\n\n" if is_at_a_formula else " ") + after
