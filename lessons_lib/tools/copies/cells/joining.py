"""Join the work that a learner did on one lesson in two places."""

from collections import defaultdict
from dataclasses import dataclass

from nbformat import NotebookNode

from ....practice.record import Entry
from . import matching, notices
from .cell_hashes import of_course, of_learner


@dataclass(frozen=True)
class Side:
    """A lesson in one place, merged with the newest version, and that place's record of it."""

    cells: list[NotebookNode]
    entries: list[Entry]

    def quotes(self, cell: NotebookNode) -> bool:
        label = notices.other_version(cell).source
        return any(each.source == label for each in self.cells)

    def last_try(self, other: "Side", slug: str | None = None) -> tuple[bool, float]:
        """Whether an exercise was last got right, and when. A shared try may be the other's."""
        tries = [entry for entry in self.entries if slug in (None, entry.slug)]
        if not (tries := [entry for entry in tries if entry not in other.entries] or tries):
            return False, 0
        return tries[-1].slug == slug and tries[-1].status == "right", tries[-1].when.timestamp()


def join(course: list[NotebookNode], ours: Side, theirs: Side) -> list[NotebookNode]:
    """Our cells with theirs among them. Of two versions of a cell, one is only quoted."""
    blanks = {cell.id: of_course(cell) for cell in course}

    def is_written(cell: NotebookNode) -> bool:
        return cell.id not in blanks or of_learner(cell).content != blanks[cell.id].content

    def claim(
        cell: NotebookNode, side: Side, rival: NotebookNode, other: Side
    ) -> tuple[object, ...]:
        slug = blanks[cell.id].slug if cell.id in blanks else None
        return (
            is_written(cell),
            side.quotes(rival),  # these two have met before
            slug and side.last_try(other, slug),
            _has_all_of(cell, rival),
            side.last_try(other),
        )

    cells, twins = list(ours.cells), matching.twins(theirs.cells, ours.cells)
    above: dict[int, list[NotebookNode]] = defaultdict(list)
    below: dict[int, list[NotebookNode]] = defaultdict(list)
    added: list[NotebookNode] = []
    previous = -1
    for i, brought in enumerate(theirs.cells):
        if i not in twins:
            added.append(brought)
            continue
        n = twins[i]
        mine, place = cells[n], below[previous]
        if of_learner(mine).content != of_learner(brought).content:
            loser = brought
            if claim(brought, theirs, mine, ours) > claim(mine, ours, brought, theirs):
                # The cells that lead up to the version in use run last, since it may need them.
                cells[n], loser, place = brought, mine, above[n]
            is_there = _has_all_of(cells[n], loser) or ours.quotes(loser) or theirs.quotes(loser)
            if is_written(loser) and not is_there:
                below[n].append(notices.other_version(loser))
        elif brought.get("execution_count") and not mine.get("execution_count"):
            mine.update(execution_count=brought.execution_count, outputs=brought.get("outputs", []))
        place += added
        added, previous = [], n
    joined = [each for n, cell in enumerate(cells) for each in (*above[n], cell, *below[n])]
    return [*below[-1], *joined, *added]


def _has_all_of(cell: NotebookNode, part: NotebookNode) -> bool:
    """Code counts in whole lines, since `x = 10` is no addition to `x = 1`."""
    edge = "" if part.cell_type == "markdown" else "\n"
    return f"{edge}{part.source.strip()}{edge}" in f"\n{cell.source}\n"
