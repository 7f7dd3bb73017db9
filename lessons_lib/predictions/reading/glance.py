"""A look at some of a table's rows, to tell which columns go together.

It orders advice and raises doubts. It never chooses a column.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...metrics.inputs import Array, Floats
from ...tables import Table, numerals
from .classes import key, side_of

_MOST_ROWS = 1_000
UNRELATED = -math.inf


@dataclass(eq=False)
class Values:
    """One column's cells as `key` spells them, with yes as 1 and no as 0. A missing one is ""."""

    texts: Array
    numbers: Floats | None

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.texts.tolist()))

    @cached_property
    def has_fractions(self) -> bool:
        return self.numbers is not None and bool((np.floor(self.numbers) < self.numbers).any())

    @property
    def are_amounts(self) -> bool:
        """Or else they are labels, whose numbers are few and come up again and again."""
        are_varied = len(self.counts) > max(2, min(20, len(self.texts) // 2))
        return self.numbers is not None and (self.has_fractions or are_varied)

    @property
    def are_shares(self) -> bool:
        if self.numbers is None or not self.has_fractions:
            return False
        return bool(np.nanmin(self.numbers) >= 0 and np.nanmax(self.numbers) <= 1)

    @property
    def count_the_rows(self) -> bool:
        if self.numbers is None or self.has_fractions or len(self.numbers) < 5:
            return False
        return bool(self.numbers[0] in (0, 1) and (np.diff(self.numbers[:20]) == 1).all())


class Glance:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._seen: dict[int, Values] = {}
        self._rows = np.arange(len(table))
        if len(table) > 20 + _MOST_ROWS:  # the first rows, then drawn ones: it may be sorted
            drawn = np.random.default_rng(0).choice(len(table) - 20, _MOST_ROWS, replace=False)
            self._rows = np.append(np.arange(20), np.sort(drawn) + 20)
        # A fit that luck seldom gives.
        self.close_fit = min(0.9, max(0.5, 2.5 / math.sqrt(len(self._rows))))

    def __getitem__(self, column: int) -> Values:
        if column not in self._seen:
            self._seen[column] = self._read(column)
        return self._seen[column]

    def fit(self, truth: int, guess: int) -> float:
        """How well one column predicts another: 1 is perfectly, and 0 no better than a constant."""
        actual, guessed = self[truth], self[guess]
        both = (actual.texts != "") & (guessed.texts != "")
        if not both.any() or len(actual.counts) < 2:
            return UNRELATED
        if guessed.numbers is not None and guessed.are_amounts:
            if len(actual.counts) == 2:
                is_first = actual.texts[both] == actual.texts[both][0]
                return _separation(is_first, guessed.numbers[both])
            if actual.numbers is not None:
                return _share_explained(actual.numbers[both], guessed.numbers[both])
        if actual.has_fractions or not actual.counts.keys() & guessed.counts.keys():
            return UNRELATED
        luck = sum(n * guessed.counts[label] for label, n in actual.counts.items())
        luck_rate = luck / (actual.counts.total() * guessed.counts.total())
        return float(((actual.texts == guessed.texts)[both].mean() - luck_rate) / (1 - luck_rate))

    def falls(self, truth: int, guess: int) -> bool:
        """Whether scores are lower for yes than for no, which `fit` does not mind."""
        actual, scores = self[truth], self[guess].numbers
        if scores is None or actual.counts.keys() != {"0", "1"}:
            return False
        no, yes = (scores[(actual.texts == side) & ~np.isnan(scores)] for side in "01")
        return bool(len(no) and len(yes) and yes.mean() < no.mean())

    def are_twins(self, first: int, second: int) -> bool:
        """Whether two columns of labels say the same thing, perhaps in other words."""
        one, other = self[first].texts.tolist(), self[second].texts.tolist()
        pairs = set(zip(one, other, strict=True))
        return len(pairs) == len(set(one)) == len(set(other)) < len(one)

    def _read(self, column: int) -> Values:
        cells = self._table.frame[column].iloc[self._rows]
        if self._table.is_typed(column):
            numbers = cells.to_numpy(dtype=float, na_value=np.nan)
            numbers = np.where(np.abs(numbers) < 1e60, numbers, np.nan)
            texts = ["" if math.isnan(x) else f"{x:.15g}" for x in numbers.tolist()]
            return Values(np.array(texts, dtype=object), numbers if any(texts) else None)
        gaps = cells.isna().tolist()
        texts = ["" if gap else str(cell)[:200] for cell, gap in zip(cells, gaps, strict=True)]
        keys = {t: "" if t.strip() in numerals.MISSING else key(t) for t in set(texts)}
        spelled = np.array([side_of(keys[t]) or keys[t] for t in texts], dtype=object)
        if not self._table.looks_numeric(column):
            return Values(spelled, None)
        mark = self._table.decimal or self._table.decimal_seen or "."
        numbers = np.array([numerals.parse(text, mark) for text in texts], dtype=float)
        numbers[~(np.abs(numbers) < 1e60)] = np.nan
        spelled[np.isnan(numbers)] = ""
        return Values(spelled, numbers if any(spelled) else None)


def _separation(is_first: Array, scores: Floats) -> float:
    """How far AUC is from 0.5, doubled."""
    first, second = scores[is_first], np.sort(scores[~is_first])
    if not len(second):
        return UNRELATED
    twice_the_wins = np.searchsorted(second, first) + np.searchsorted(second, first, "right")
    return abs(float(twice_the_wins.mean()) / len(second) - 1)


def _share_explained(actual: Floats, guessed: Floats) -> float:
    spread = float(actual.var())
    return 1 - float(np.mean((actual - guessed) ** 2)) / spread if spread else UNRELATED
