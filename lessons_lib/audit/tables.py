"""Tables in which there is nothing to learn, except through one flaw.

The outcomes are changed: the label, and the columns that are known later. Every feature's values
are real ones, so code that runs on the real table can run on these.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.random import Generator

from ..metrics.inputs import Array
from . import inputs

Recipe = Callable[[Generator], Any]


class Outcomes:
    """A table, with the columns that a placebo may change."""

    def __init__(
        self,
        table: Any,
        label: Hashable,
        groups: Hashable | None,
        known_later: str | Sequence[Hashable],
        is_auc: bool,
    ) -> None:
        self.table, self.label, self.groups = table, label, groups
        self.known_later: list[Hashable] = list(
            [known_later] if isinstance(known_later, str) else known_later
        )
        inputs.check_columns(table, label, groups, self.known_later)
        inputs.check_size(table, label, groups, is_auc)
        self._is_auc = is_auc
        self._has_label = table[label].notna().to_numpy()

    def placebos(self) -> dict[str, Recipe]:
        recipes: dict[str, Recipe] = {"labels": self._shuffled}
        if self.known_later:
            recipes["known-later"] = self._given_away
        if self._has_copies():
            recipes["copies"] = partial(self._by_group, self._numbered(list(self.table)))
        if self.groups is not None:
            recipes["groups"] = partial(self._by_group, self._numbered([self.groups]))
            recipes["groups-alike"] = partial(self._made_alike, self._numbered([self.groups]))
        return recipes

    def nearly_alike(self, rng: Generator) -> Any:
        """As "groups-alike", but rows keep their own values in the column that varies most."""
        group_of_row = self._numbered([self.groups])
        features = self._ranks.drop(columns=[self.label, *self.known_later])
        column = features.groupby(group_of_row).nunique().sum().idxmax()
        return self._made_alike(group_of_row, rng, kept=[column])

    def likeliest_features(self) -> list[Hashable]:
        """First those that go most with the real label, since a model is likeliest to use them."""
        strength = self._correlations.drop([self.label, *self.known_later], errors="ignore").abs()
        return list(strength.sort_values(ascending=False, kind="stable").index)

    def with_signal_in(self, feature: Hashable, rng: Generator) -> Any:
        """The positive control: the labels are put in the order of one feature."""
        donors = rng.permutation(len(self.table))
        rows = rng.permutation(np.flatnonzero(self._has_label[donors]))
        donors[self._towards_high_labels(rows, feature)] = self._towards_high_labels(
            donors[rows], self.label
        )
        return self._with_outcomes_of(donors, donors)

    def _shuffled(self, rng: Generator) -> Any:
        donors = rng.permutation(len(self.table))
        return self._with_outcomes_of(donors, self._others(donors, rng))

    def _by_group(self, group_of_row: Array, rng: Generator) -> Any:
        """All the rows of a group get the outcomes that are drawn for it."""
        odds = np.ones(len(self.table))
        if self._is_auc:  # whose chance is a half at any prevalence, so give it plenty of positives
            labels = self._ranks[self.label]
            odds = self._has_label / labels.groupby(labels.to_numpy()).transform("size").to_numpy()
        donors = rng.choice(len(odds), group_of_row.max() + 1, p=odds / odds.sum())
        return self._with_outcomes_of(donors[group_of_row], self._others(donors, rng)[group_of_row])

    def _others(self, donors: Array, rng: Generator) -> Array:
        """The rows to take the later columns from, so that those say nothing of the labels.

        A row with no label keeps its own, since their gaps usually go with that one.
        """
        others = donors.copy()
        others[self._has_label[donors]] = rng.permutation(donors[self._has_label[donors]])
        return others

    def _made_alike(
        self, group_of_row: Array, rng: Generator, kept: Sequence[Hashable] = ()
    ) -> Any:
        """Each group's rows are copies of one of them, so even a simple model can recognise it."""
        rows = rng.permutation(len(self.table))
        one_of_each = rows[np.unique(group_of_row[rows], return_index=True)[1]]
        table = self._by_group(group_of_row, rng)
        alike = table.take(one_of_each[group_of_row]).set_axis(table.index)
        for column in kept:
            alike[column] = table[column]
        return alike

    def _given_away(self, rng: Generator) -> Any:
        """Shuffled labels, with each later column's values put in the order of those labels."""
        donors = rng.permutation(len(self.table))
        table = self._with_outcomes_of(donors, donors)
        ranks = self._ranks[self.label].to_numpy()[donors]
        for column in self.known_later:
            is_known = self._has_label & self.table[column].notna().to_numpy()
            rows = rng.permutation(np.flatnonzero(is_known[donors]))
            by_label = rows[np.argsort(ranks[rows])]
            sources = donors.copy()
            sources[by_label] = self._towards_high_labels(donors[rows], column)
            # A gap can give a label away too. Dropping such rows changes the prevalence, which
            # an AUC alone can bear.
            if self._is_auc and len(gaps := np.flatnonzero(self._has_label & ~is_known)):
                positives = rows[ranks[rows] == ranks[self._has_label[donors]].max()]
                sources[positives[::2]] = gaps[0]
            table[column] = self.table[column].take(sources).set_axis(table.index)
        return table

    def _with_outcomes_of(self, for_label: Array, for_later: Array) -> Any:
        table = self.table.copy()
        for column in [self.label, *self.known_later]:
            rows = for_label if column == self.label else for_later
            table[column] = self.table[column].take(rows).set_axis(table.index)
        return table

    def _has_copies(self) -> bool:
        """If rows that look the same ever differ in label, they are separate cases."""
        look_the_same = self._ranks.drop(columns=self.label).duplicated().sum()
        return bool(0 < look_the_same == self._ranks.duplicated().sum())

    def _numbered(self, columns: list[Hashable]) -> Array:
        """For each row, a number that it shares with the rows that match it in these columns."""
        return np.unique(self._ranks[columns].to_numpy(), axis=0, return_inverse=True)[1].ravel()

    def _towards_high_labels(self, rows: Array, column: Hashable) -> Array:
        """Sorted by the column, the way round that a rule made for the real table would expect."""
        way = -1 if self._correlations.get(column, 0) < 0 else 1
        return rows[np.argsort(way * self._ranks[column].to_numpy()[rows], kind="stable")]

    @cached_property
    def _correlations(self) -> Any:
        """Of each column that varies, with the real label."""
        ranks = self._ranks[self._has_label]
        return ranks.loc[:, ranks.nunique() > 1].corrwith(ranks[self.label])

    @cached_property
    def _ranks(self) -> Any:
        """Every column as numbers, in the same order: text goes by the alphabet."""
        words = self.table.select_dtypes(exclude=["number", "bool", "datetime", "datetimetz"])
        ranks = self.table.astype(dict.fromkeys(words, str)).rank(na_option="top")
        return ranks.astype(float)
