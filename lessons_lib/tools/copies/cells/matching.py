"""Say which cell is which, between a lesson as handed out, as saved, and as it is now."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from nbformat import NotebookNode

from ... import sources
from .cell_hashes import HashedCell, of_learner


class _Pairs(dict[int, int]):
    """Positions in one list, paired with positions in another. Earlier rules come first."""

    def __init__(self, left: Sequence[HashedCell], right: Sequence[HashedCell]) -> None:
        self.left, self.right = left, right

    def add(self, score: Callable[[HashedCell, HashedCell], float], near: bool = False) -> None:
        """Pair the free cells that score above 0, best first. `near` keeps a guess to its gap."""
        taken = set(self.values())
        scored = [
            (-score(self.left[i], self.right[j]), i, j)
            for i in range(len(self.left))
            if i not in self
            for j in (self._gap(i) if near else range(len(self.right)))
            if j not in taken
        ]
        for minus_score, i, j in sorted(scored):
            if minus_score < 0 and i not in self and j not in self.values():
                self[i] = j

    def _gap(self, i: int) -> range:
        before = max((k for k in self if k < i), default=None)
        after = min((k for k in self if k > i), default=None)
        start = 0 if before is None else self[before] + 1
        return range(start, len(self.right) if after is None else self[after])


def successors(old: Sequence[HashedCell], new: Sequence[HashedCell]) -> dict[int, int]:
    """The new cell that takes the place of each old one, unless the course has dropped it."""

    def alike(a: HashedCell, b: HashedCell) -> bool:
        return a.kind == b.kind and not a.slug and not b.slug

    pairs = _Pairs(old, new)
    pairs.add(lambda a, b: a.slug is not None and a.slug == b.slug)
    pairs.add(lambda a, b: a.content == b.content and 1 + (a.id == b.id))
    pairs.add(lambda a, b: alike(a, b) and a.shared_with(b), near=True)
    pairs.add(lambda a, b: alike(a, b) and _is_most_of(a, b))
    pairs.add(alike, near=True)
    return pairs


def origins(
    cells: Sequence[NotebookNode], old: Sequence[HashedCell], texts: dict[HashedCell, str]
) -> dict[int, int]:
    """The old cell that each of a learner's `cells` began as. Their own cells have none.

    `texts` has what the old cells have become. It is all that shows a lone edited line's origin.
    """
    saved = [of_learner(cell) for cell in cells]
    cell_of = dict(zip(saved, cells, strict=True))

    def fits(a: HashedCell, b: HashedCell) -> bool:
        """A stray key makes a cell raw or Markdown. An answer belongs to its own exercise."""
        if a.slug and a.kind != "markdown":
            return a.slug == b.slug
        return a.kind in (b.kind, "raw") or (a.slug is not None and a.slug == b.slug)

    def likeness(a: HashedCell, b: HashedCell) -> float:
        if not fits(a, b):
            return 0
        if b.slug:
            return sources.has_tag(cell_of[a], sources.EXERCISE_TAG)
        ratio = SequenceMatcher(None, cell_of[a].source, texts.get(b, ""), autojunk=False).ratio()
        return ratio if ratio > 0.6 else 0

    pairs = _Pairs(saved, old)
    pairs.add(lambda a, b: a.id == b.id and (a.lines == b.lines or fits(a, b)))
    pairs.add(lambda a, b: a.lines == b.lines)
    pairs.add(lambda a, b: a.slug is not None and a.slug == b.slug and a.kind != "markdown")
    pairs.add(lambda a, b: fits(a, b) and _is_most_of(b, a) and b.shared_with(a), near=True)
    pairs.add(likeness, near=True)
    return pairs


def twins(left: Sequence[NotebookNode], right: Sequence[NotebookNode]) -> dict[int, int]:
    """The same cell in two copies of one version of a lesson."""
    pairs = _Pairs([*map(of_learner, left)], [*map(of_learner, right)])
    pairs.add(lambda a, b: a.id == b.id)
    pairs.add(lambda a, b: a.content == b.content, near=True)
    pairs.add(lambda a, b: a.content == b.content and a.kind != "code")  # code may be needed twice
    return pairs


def _is_most_of(part: HashedCell, whole: HashedCell) -> bool:
    return 2 * part.shared_with(whole) >= len(set(part.lines))
