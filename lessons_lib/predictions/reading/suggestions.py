"""Refusals about which column is what. Each lists the likeliest columns first, and tries one."""

from dataclasses import dataclass

from ...tables import Fix, Refusal, Table, listed, numerals, option
from . import names
from .glance import UNRELATED, Glance

_MOST_COMPARED = 40  # when neither the truth nor the predictions are known, every pair is tried
_HOLDS = {"truth": "the truth", "predicted": "the predictions", "score": "the scores"}


def reference(table: Table, column: int) -> str:
    """What to type for a column: its name, or its position where that would not do."""
    name = " ".join(table.names[column].split())
    is_plain = name and name.isprintable() and table.names.count(table.names[column]) == 1
    return name if is_plain else f"#{column + 1}"


def naming(table: Table, **roles: int) -> Fix:
    claims = [f"{reference(table, i)!r} holds {_HOLDS[role]}" for role, i in roles.items()]
    options = {role: reference(table, column) for role, column in roles.items()}
    return Fix(f"If {' and '.join(claims)}", **options)


@dataclass(frozen=True)
class Suggestions:
    table: Table
    glance: Glance
    roles: dict[str, int]  # those that are settled
    candidates: list[int]

    def several(self, role: str) -> Refusal:
        if role == "truth":
            likely = self._truths()
        else:  # not the one that fits best, which would flatter the model
            likely = sorted(self.candidates, key=lambda i: self._role_of(i) != role)
            if role == "score":
                likely.sort(key=lambda i: not self.glance[i].are_shares)
        found = listed([self.table.names[i] for i in likely], most=len(likely))
        second = "" if role == "truth" else f" A second model goes in {option('against')}."
        return Refusal(
            f"The {role} column could be any of {found}. Choose with {option(role)}.{second}",
            *(naming(self.table, **{role: column}) for column in likely[:3][::-1]),
        )

    def several_pairs(self, pairs: list[tuple[int, int]]) -> Refusal:
        found = listed([self.table.names[guess] for _, guess in pairs], most=len(pairs))
        return Refusal(
            f"There are several sets of predictions: {found}. Choose one with "
            f"{option('truth')} and {option('predicted')}. To judge several labels or outputs "
            "together, use scikit-learn's multilabel and multioutput metrics.",
            *(naming(self.table, truth=t, predicted=p) for t, p in pairs[:3][::-1]),
        )

    def no_truth(self) -> Refusal:
        guess = self.roles.get("predicted", self.roles.get("score"))
        roles: dict[str, int] = {}
        if guess is None:
            roles = self._best_pair()
        elif (likely := self._truths()) and self._could_be_the_truth(likely[0], guess):
            roles = {"truth": likely[0]}
        if any(numerals.parse(name, ".") is not None and "." in name for name in self.table.names):
            roles = {}  # the first line is data
        first = [*roles.values(), *(self._truths() if guess is not None else [])]
        return Refusal(
            f"No column looks like the true labels or values. The columns are {self._all(first)}. "
            f"Name one with {option('truth')}. If those are data, add a line of names above them, "
            "such as actual,predicted. If the truth is in another file, give the command both "
            "files, and it shows how to join them.",
            *([naming(self.table, **roles)] if roles else []),
        )

    def nothing_predicted(self) -> Refusal:
        truth = self.roles["truth"]
        fit = {i: self.glance.fit(truth, i) for i in self.candidates}
        hinted = {i for i in fit if names.hints_at_a_model(self.table.names[i])}
        likely = [i for i in fit if fit[i] > (UNRELATED if i in hinted else 0)]
        likely = [i for i in likely if not self.glance[i].count_the_rows or i in hinted]
        likely.sort(key=lambda i: (self.glance.falls(truth, i), -fit[i]))
        likely.sort(key=lambda i: (i not in hinted, not self._has_the_form(i)))
        fixes = []
        if likely and (likely[0] in hinted or self._has_the_form(likely[0])):
            fixes = [naming(self.table, **self._one_model(truth, likely[0]))]
        return Refusal(
            f"No column looks like the predictions. The columns are "
            f"{self._all([*likely, *hinted])}. Name one with {option('predicted')}, or for two "
            f"classes with {option('score')}.",
            *fixes,
        )

    def no_scores(self) -> Refusal:
        truth = self.roles["truth"]
        likely = [
            i
            for i in self.candidates
            if self._role_of(i) == "score" and self._has_the_form(i)
            if self.glance.fit(truth, i) > 0
        ]
        likely.sort(key=lambda i: self.glance.falls(truth, i))
        likely.sort(key=lambda i: not names.hints_at_scores(self.table.names[i]))
        return Refusal(
            f"A threshold needs two classes and their scores. The columns are {self._all(likely)}. "
            f"Name the scores with {option('score')}.",
            Fix("To judge the file's own predictions", threshold=None),
            *(naming(self.table, score=column) for column in likely[:1]),
        )

    def _all(self, first: list[int]) -> str:
        order = dict.fromkeys([*first, *range(len(self.table.names))])
        return listed([self.table.names[i] for i in order], most=len(order))

    def _truths(self) -> list[int]:
        guess = self.roles.get("predicted", self.roles.get("score"))

        def unlikeliness(column: int) -> tuple[bool, bool, bool, float]:
            name = self.table.names[column]
            fit = 0 if guess is None else self.glance.fit(column, guess)
            is_unfit = self.glance[column].count_the_rows or (
                guess is not None and not self._could_be_the_truth(column, guess)
            )
            return is_unfit, names.hints_at_a_model(name), not names.hints_at_truth(name), -fit

        return sorted((i for i in self.candidates if i != guess), key=unlikeliness)

    def _could_be_the_truth(self, column: int, guess: int) -> bool:
        values = self.glance[column]
        in_other_words = (
            1 < len(values.counts) == len(self.glance[guess].counts) < len(self.table) / 2
        )
        is_close = self.glance.fit(column, guess) > -1
        # An ID shares the labels 0 and 1 by accident.
        is_an_id = values.are_amounts and len(self.glance[guess].counts) <= 2
        return not (values.count_the_rows or is_an_id) and (is_close or in_other_words)

    def _best_pair(self) -> dict[str, int]:
        hinted = [i for i in self.candidates if names.hints_at_a_model(self.table.names[i])]
        ends = [*self.candidates[: _MOST_COMPARED // 4], *self.candidates[-_MOST_COMPARED:]]
        few = [i for i in sorted(set(ends)) if not self.glance[i].count_the_rows]
        fit = {
            (truth, guess): self.glance.fit(truth, guess)
            for guess in hinted[:_MOST_COMPARED] or few
            for truth in few
            if truth != guess and truth not in hinted
            # Between two of a kind nothing tells which is which, and the truth usually comes first.
            if hinted
            or truth < guess
            or self.glance[guess].has_fractions > self.glance[truth].has_fractions
        }
        likely = [pair for pair in fit if fit[pair] > 0 and self._has_the_form(pair[1], pair[0])]
        if not likely:
            return {}

        def likeliness(pair: tuple[int, int]) -> tuple[bool, bool, bool, float]:
            # Labels that the scores give exactly are more often the predictions than the truth.
            is_close = self.glance.close_fit < fit[pair] < 1
            is_named = names.hints_at_truth(self.table.names[pair[0]])
            return is_named, is_close, not self.glance.falls(*pair), fit[pair]

        truth, guess = max(likely, key=likeliness)
        return {"truth": truth, **self._one_model(truth, guess)}

    def _one_model(self, truth: int, guess: int) -> dict[str, int]:
        """A column of labels with the same model's scores, or the other way round."""
        role, model = self._role_of(guess, truth), names.model_named_in(self.table.names[guess])
        others = [
            i
            for i in self.candidates
            if i != truth and names.hints_at_a_model(self.table.names[i])
            if self._role_of(i, truth) != role and self.glance.fit(truth, i) > UNRELATED
        ]
        others.sort(key=lambda i: self.glance.falls(truth, i))
        by_name = [i for i in others if names.model_named_in(self.table.names[i]) == model]
        by_cut = [i for i in others if 1 in (self.glance.fit(i, guess), self.glance.fit(guess, i))]
        found = {self._role_of(i, truth): i for i in [guess, *(by_name or by_cut)[:1]]}
        return dict(sorted(found.items()))

    def _has_the_form(self, guess: int, truth: int | None = None) -> bool:
        """Any feature may go with two classes, but only labels and probabilities look the part."""
        is_score = self._role_of(guess, truth) == "score"
        hinted = names.hints_at_a_model(self.table.names[guess])
        return not is_score or hinted or self.glance[guess].are_shares

    def _role_of(self, guess: int, truth: int | None = None) -> str:
        truth = self.roles.get("truth") if truth is None else truth
        has_two_classes = truth is None or len(self.glance[truth].counts) <= 2
        return "score" if has_two_classes and self.glance[guess].are_amounts else "predicted"
