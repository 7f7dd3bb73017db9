"""A report on predictions: its content, as text, JSON and HTML."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ...display.templating import renderer
from ...tables import Fix, Refusal, option, printable
from ...uncertainty import Interval
from ..cases import Cases
from ..measuring.comparison import Comparison, refuse_if_nothing_is_shared, rival_cases
from ..measuring.costs import checked
from ..measuring.findings import find
from ..measuring.subgroups import Group
from .sections import MATRIX, Rows, Section, sections
from .warnings import cautions

_render = renderer(__package__)


class Report:
    """`metrics` maps names to values, and `intervals` maps the same names to `Interval`s.

    Where they were asked for, `difference` has an `Interval` for each metric, `groups` has a
    `Group` for each name, and `cheapest` has the `threshold` and `cost` of the cheapest rule.
    With `labels`, `other_outputs` counts each model's outputs that are none of them.
    """

    def __init__(
        self,
        name: str,
        cases: Cases,
        reading: list[str],
        threshold: float | None = None,
        *,
        costs: tuple[float, float] | None = None,
    ) -> None:
        if costs is not None and cases.allows_others:
            raise Refusal(
                f"With {option('labels')}, an output may be neither a miss nor a false alarm, so "
                "it has no cost.",
                Fix("Without costs", costs=None),
            )
        self.costs = None if costs is None else checked(costs, cases)
        self.name, self.reading = name, list(reading)
        self.task, self.n = cases.task, len(cases.truth)
        has_scores = cases.task == "binary" and cases.scores is not None
        if threshold is not None and not has_scores:
            raise Refusal(
                f"A threshold needs two classes and their scores. See {option('score')}.",
                Fix("To judge the file's own predictions", threshold=None),
            )
        asked_threshold = threshold
        if threshold is None and has_scores and cases.predicted is None and cases.has_probabilities:
            threshold = 0.5
        if threshold is not None and cases.scores is not None:
            if not isinstance(threshold, int | float | np.number) or not math.isfinite(threshold):
                raise Refusal(f"The threshold must be a number, not {threshold!r}.")
            instead = "" if cases.predicted is None else ", in place of the file's predictions"
            self.reading.append(f"A score of {threshold:g} or more is flagged{instead}.")
            cases = replace(cases, predicted=cases.scores >= threshold)
        self.cases, self.threshold = cases, threshold
        rival = self._rival(asked_threshold)
        self._found = found = find(cases, rival, self.costs)
        self.intervals, self.baselines, self.matrix = found.intervals, found.baselines, found.matrix
        self.metrics = {key: float(each.estimate) for key, each in self.intervals.items()}
        self.difference = found.comparison.difference if found.comparison else {}
        self.groups, self.cheapest = found.groups, found.cheapest
        self.other_outputs = found.other_outputs
        self.warnings = list(cautions(cases, rival, found))

    def _rival(self, threshold: float | None) -> Cases | None:
        if self.cases.rival is None:
            return None
        theirs, cut = rival_cases(self.cases, threshold)
        refuse_if_nothing_is_shared(self.cases, theirs)
        if cut is not None and self.cases.predicted is not None:
            column = self.cases.rival.column
            self.reading.append(f"In column {column!r}, a score of {cut:g} or more is flagged.")
        return theirs

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON: whatever is undefined is None."""
        groups = {name: _group_as_dict(group) for name, group in self.groups.items()}
        return {
            "task": self.task,
            "n": self.n,
            "metrics": {key: _or_none(value) for key, value in self.metrics.items()},
            "intervals": {key: _as_dict(each) for key, each in self.intervals.items()},
            "baselines": {key: _or_none(value) for key, value in self.baselines.items()},
            "classes": self.cases.classes,
            "positive": self.cases.classes[1] if self.task == "binary" else None,
            "threshold": None if self.threshold is None else float(self.threshold),
            "matrix": None if self.matrix is None else self.matrix.tolist(),
            "warnings": [vars(warning) for warning in self.warnings],
            "reading": self.reading,
            **_difference_as_dict(self._found.comparison),
            **({"other_outputs": self.other_outputs} if self.other_outputs else {}),
            **({"groups": groups} if groups else {}),
        }

    def tables(self) -> dict[str, Rows]:
        """By title. The first row of each is its header."""
        return {section.title: section.rows for section in self._sections() if section.rows}

    def __repr__(self) -> str:
        lists = {
            f"How {self.name} was read": self.reading,
            "Warnings": list(map(str, self.warnings)),
        }
        blocks = [[title, *(f"- {x}" for x in items)] for title, items in lists.items() if items]
        blocks += [[s.title, *s.lead, *_aligned(s.rows), *s.notes] for s in self._sections()]
        return "\n\n".join("\n".join(map(printable, lines)) for lines in blocks)

    def to_html(self) -> str:
        """One whole page, with its pictures inside."""
        return _render("report_page.html", **self._for_a_page())

    def _repr_html_(self) -> str:
        return _render("report.html", **self._for_a_page(), level=3)

    def _sections(self) -> list[Section]:
        return list(sections(self.cases, self._found))

    def _for_a_page(self) -> dict[str, Any]:
        from .pictures import pictures_as_html  # here, so that --json does not wait for matplotlib

        pictures = pictures_as_html(self.cases, self._found)
        return {
            "report": self,
            "sections": self._sections(),
            "pictures": pictures,
            "matrix": MATRIX,
        }


def _or_none(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _as_dict(interval: Interval) -> dict[str, Any]:
    ends = {"low": _or_none(interval.low), "high": _or_none(interval.high)}
    return ends | {key: vars(interval)[key] for key in ("method", "level", "undefined", "note")}


def _difference_as_dict(comparison: Comparison | None) -> dict[str, Any]:
    if comparison is None:
        return {}
    return {
        "difference": {
            key: {part: _or_none(getattr(each, part)) for part in ("estimate", "low", "high")}
            for key, each in comparison.difference.items()
        }
    }


def _group_as_dict(group: Group) -> dict[str, Any]:
    return {
        "n": group.n,
        "metrics": {key: _or_none(value) for key, value in group.metrics.items()},
        "intervals": {key: _as_dict(each) for key, each in group.intervals.items()},
        **_difference_as_dict(group.comparison),
        **({"other_outputs": group.other_outputs} if group.other_outputs else {}),
    }


def _aligned(rows: Rows) -> list[str]:
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
