"""Merge three ways: a lesson as it was handed out, as the learner saved it, and as it is now."""

import copy
import re
import uuid
from collections import defaultdict
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ... import sources
from . import matching, notices
from .cell_hashes import HashedCell, hashes, of_course, of_learner

_IMPORT = re.compile(r"(from [\w.]+ )?import [\w., *]+(#.*)?")


def merge(
    handed_out: Sequence[HashedCell], saved: Sequence[NotebookNode], course: Sequence[NotebookNode]
) -> list[NotebookNode]:
    """The course's cells in order, with the learner's answers, edits and own cells among them."""
    return _Merge(handed_out, copy.deepcopy(saved), copy.deepcopy(course)).cells()


class _Merge:
    def __init__(
        self,
        old: Sequence[HashedCell],
        saved: Sequence[NotebookNode],
        course: Sequence[NotebookNode],
    ) -> None:
        self.old, self.course = old, list(course)
        self.saved = [cell for cell in saved if cell.source.strip()]
        self.new = [of_course(cell) for cell in course]
        self.successor = matching.successors(old, self.new)
        texts = {old[i]: course[j].source for i, j in self.successor.items()}
        origins = matching.origins(self.saved, old, texts)
        self.origin = {n: i for n, i in origins.items() if not notices.is_label(self.saved[n])}
        # What goes around each of the course's cells. below[-1] is the top of the lesson.
        self.above: dict[int, list[NotebookNode]] = defaultdict(list)
        self.below: dict[int, list[NotebookNode]] = defaultdict(list)

    def cells(self) -> list[NotebookNode]:
        place = -1
        for n, cell in enumerate(self.saved):
            if n in self.origin:
                place = self._end_of(self.origin[n])
                self._place_lesson_cell(cell, self.origin[n], place)
            elif (stub := self._stub_after(n)) is not None:
                self.above[stub].append(self._tagged(cell, stub))
            elif self._repeats_a_corrected_cell(cell):
                self._set_aside(cell, place)
            else:
                self.below[place].append(self._tagged(cell, place))

        merged = list(self.below[-1])
        for j, cell in enumerate(self.course):
            merged += [*self.above[j], cell, *self.below[j]]
        self._give_ids(merged)
        return merged

    def _place_lesson_cell(self, cell: NotebookNode, i: int, place: int) -> None:
        was, j = self.old[i], self.successor.get(i)
        edited = hashes(cell.source) != was.lines
        if j is None:
            if edited:
                self._set_aside(cell, place)
            return

        new = self.course[j]
        if hashes(cell.source) == self.new[j].lines:
            self.course[j] = _in_place_of(new, cell, new.source)
        elif edited and was.slug:
            self.course[j] = _in_place_of(new, cell, cell.source)
            if self._was_corrected(i):
                self.below[j].append(notices.new_start(new))
        elif edited and not self._was_corrected(i) and not self._repeats_a_corrected_cell(cell):
            self.course[j] = _in_place_of(new, cell, cell.source)
        else:
            if new.cell_type == "code":  # the output is out of date, but they did get this far
                new.execution_count = cell.get("execution_count")
            if edited:
                self._set_aside(cell, place)

    def _set_aside(self, cell: NotebookNode, place: int) -> None:
        self.below[place].append(notices.set_aside(cell))
        if cell.cell_type == "code":
            # Their answers may need what they imported. Run first, it cannot undo a correction.
            known = {line for each in (*self.old, *self.new) for line in each.lines}
            imports = filter(_IMPORT.fullmatch, cell.source.splitlines())
            if own := [line for line in imports if hashes(line)[0] not in known]:
                label = "# You had added this to the cell below."
                self.above[place].append(new_code_cell("\n".join([label, *own])))

    def _was_corrected(self, i: int) -> bool:
        return i not in self.successor or self.new[self.successor[i]].lines != self.old[i].lines

    def _repeats_a_corrected_cell(self, cell: NotebookNode) -> bool:
        """Whether copying, splitting or joining cells has left it with lines that are now gone."""
        own = of_learner(cell)
        if own.slug or _is_exercise(cell) or notices.is_label(cell):
            return False
        gone = set(own.lines).difference(*(each.lines for each in self.new))
        for i, was in enumerate(self.old):
            if was.kind == own.kind and not was.slug and gone.intersection(was.lines):
                joined = i not in self.origin.values() and set(was.lines) <= set(own.lines)
                if joined or 2 * own.shared_with(was) > len(set(own.lines)):
                    return True
        return False

    def _end_of(self, i: int) -> int:
        """The last of the new cells that an old one has become, or that came before it."""
        if i not in self.successor:
            return self._end_of(i - 1) if i else -1
        end = self.successor[i]
        if self.old[i].kind == "markdown" and self._was_corrected(i):  # it may have been split
            for j in range(end + 1, len(self.new)):
                if j in self.successor.values():
                    break
                goes_on = j == end + 1 and self.new[j].kind == "markdown"
                if goes_on or self.new[j].shared_with(self.old[i]):
                    end = j
        return end

    def _stub_after(self, n: int) -> int | None:
        """The exercise whose answer this code leads up to, and may be a part of."""
        while n < len(self.saved) and n not in self.origin and self.saved[n].cell_type == "code":
            n += 1
        if n in self.origin and self.old[self.origin[n]].slug:
            return self.successor.get(self.origin[n])
        return None

    def _tagged(self, cell: NotebookNode, near: int) -> NotebookNode:
        """A second try at an exercise, or a part of an answer, gets the exercise's tags too."""
        slug = of_learner(cell).slug
        for j, new in enumerate(self.new):
            is_part = j == near and _is_exercise(cell)
            if cell.cell_type == "code" and new.slug and (new.slug == slug or is_part):
                _add_tags(cell, self.course[j])
        return cell

    def _give_ids(self, merged: list[NotebookNode]) -> None:
        """The course's cells keep theirs, which the next update goes by."""
        taken = {each.id for each in self.new}
        for cell in merged:
            if not any(cell is each for each in self.course):
                cell_id = cell.get("id")
                valid = isinstance(cell_id, str) and re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", cell_id)
                cell.id = cell_id if valid and cell_id not in taken else uuid.uuid4().hex[:8]
                taken.add(cell.id)


def _in_place_of(new: NotebookNode, cell: NotebookNode, source: str) -> NotebookNode:
    """The learner's cell, outputs and all, with the id, type and tags of the course's."""
    if cell.cell_type != new.cell_type:
        cell = copy.deepcopy(new)
    cell.id, cell.source = new.id, source
    _add_tags(cell, new)
    return cell


def _add_tags(cell: NotebookNode, new: NotebookNode) -> None:
    if tags := [*new.metadata.get("tags", []), *cell.metadata.get("tags", [])]:
        cell.metadata.tags = list(dict.fromkeys(tags))


def _is_exercise(cell: NotebookNode) -> bool:
    return sources.has_tag(cell, sources.EXERCISE_TAG)
