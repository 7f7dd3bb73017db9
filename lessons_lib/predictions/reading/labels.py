"""Read the columns of labels, and make sure that they name the classes in the same way.

Two codings of the same classes would pass for a model that is nearly always wrong.
"""

import re

import numpy as np

from ...metrics.inputs import Array
from ...tables import Fix, Refusal, Table, listed, option
from . import names
from .choices import Account, Choices
from .classes import Classes, in_natural_order, key, side_of
from .columns import Columns
from .glance import Glance
from .suggestions import naming

_SEVERAL_LABELS = (
    "Cells such as {!r} seem to hold several labels, and each combination counts here as one "
    "class. For that kind of task, use scikit-learn's MultiLabelBinarizer and multilabel metrics."
)


class Labels:
    """`codes` has, for each column that was read, each row's number in `classes`."""

    def __init__(
        self, table: Table, glance: Glance, columns: Columns, choices: Choices, account: Account
    ) -> None:
        self._table, self._glance, self._columns = table, glance, columns
        self._choices, self._account = choices, account
        self.classes = Classes(columns.layout.before_labels, choices.exact_labels)
        codes, texts = self.classes.texts_in(table, columns.truth)
        self._several = _with_several_labels(texts[:2_000])
        if self._several:
            account.warn(_SEVERAL_LABELS.format(self._several[:60]))
        if not choices.exact_labels and table.is_typed(columns.truth):
            self._warn_of_lost_zeros(texts)
        self.truth = self.classes.number(columns.truth, codes, texts)
        self.codes = {columns.truth: self.truth}
        self._true_names = list(self.classes.names)
        self._recoded: dict[str, int] = {}
        self._model_is_recoded = False
        for label, meaning in choices.recode.items():
            if (number := self.classes.find(meaning)) is None:
                raise Refusal(
                    f"{option('recode')} takes a prediction to a true label, and {str(meaning)!r} "
                    f"is not one of {listed(self._true_names)}.",
                    Fix("To see what is needed", recode=None),
                )
            self._recoded[key(label)] = number
            self.classes.equate(label, number)

    def read(self, column: int, role: str) -> None:
        """Read a model's column, which the option `role` names."""
        codes, texts = self.classes.texts_in(self._table, column)
        self._equate_yes_and_one(texts)
        # Of two models, one that already writes the true labels needs no recoding.
        is_meant = role == "predicted" and not self._recodes_only_other_columns(texts)
        if is_meant or any(map(self._is_foreign, texts)):
            self._model_is_recoded |= role == "predicted"
            texts = self._in_true_labels(texts)
        before = len(self.classes)
        self.codes[column] = self.classes.number(column, codes, texts)
        if self._true_names and (self.codes[column] >= len(self._true_names)).any():
            self._judge_foreign_labels(column, role, before)

    def named_by_columns(self, labels: list[str]) -> list[str]:
        """The classes of columns such as p_0 and p_1, which may be in the model's own code."""
        is_coded = self._model_is_recoded or any(map(self._is_foreign, labels))
        if is_coded and all(key(label) in self._recoded for label in labels):
            return self._in_true_labels(labels)
        return labels

    def _in_true_labels(self, texts: list[str]) -> list[str]:
        return [
            self._true_names[self._recoded[key(t)]] if key(t) in self._recoded else t for t in texts
        ]

    def _warn_of_lost_zeros(self, texts: list[str]) -> None:
        """The cells are numbers by now, so nothing shows whether two codes were merged."""
        if code := next((text for text in texts if re.fullmatch(r"\d+\.\d*[1-9]", text)), None):
            self._account.warn(
                f"The labels were read as numbers, so {code} and {code}0 would be one class. Take "
                f"them as written with {option('exact_labels')}."
            )

    def _recodes_only_other_columns(self, our_texts: list[str]) -> bool:
        """Whether `recode` gives a code for every class, and our labels are not in that code."""
        return len(set(self._recoded.values())) == len(self._true_names) and any(
            key(text) not in self._recoded for text in our_texts
        )

    def _is_foreign(self, text: str) -> bool:
        return key(text) not in map(key, self._true_names)

    def _equate_yes_and_one(self, texts: list[str]) -> None:
        ours, theirs = (
            {side_of(label): label for label in labels} for labels in (self._true_names, texts[:9])
        )
        if None in ours or None in theirs or len(ours) < len(self._true_names) or self._recoded:
            return
        if len(theirs) < len(set(map(key, texts))):
            return
        pairs = [(t, ours[side]) for side, t in theirs.items() if side in ours]
        if pairs := [(text, true) for text, true in pairs if self.classes.find(text) is None]:
            for text, true in pairs:
                self.classes.equate(text, self._true_names.index(true))
            same = " and ".join(f"{text!r} as {true!r}" for text, true in pairs)
            self._account.note(f"The predictions are written differently, so read {same}.")

    def _judge_foreign_labels(self, column: int, role: str, classes_before: int) -> None:
        codes, known, every = self.codes[column], len(self._true_names), self.classes.names
        if len(every) == 2 and every[0].isdigit() == every[1].isdigit():
            return  # the cases have one of two classes
        both = (codes >= 0) & (self.truth >= 0)
        matrix = np.bincount(codes[both] * known + self.truth[both], minlength=len(every) * known)
        matrix = matrix.reshape(len(every), known)
        meanings = _likely_meanings(matrix, every)
        gain = sum(matrix[pair] for pair in meanings.items()) - np.trace(matrix)
        is_recoded = bool(meanings) and gain >= max(2, 0.1 * matrix.sum())
        shares_labels = bool(matrix[:known].any())
        is_new = role == "against" and len(every) > classes_before
        row = int((codes >= (classes_before if is_new else known)).argmax())
        found = (
            f"{self._table.cell(row, column)} has {every[codes[row]]!r}, but the true labels are "
            f"{listed(self._true_names)}."
        )
        advice = f"If the same classes are written in two ways, pair them with {option('recode')}."
        insists = self._choices.task == "multiclass"
        if shares_labels and not is_new and (insists or (known > 2 and not is_recoded)):
            if is_recoded or matrix[known:].sum() > 0.2 * matrix.sum():
                self._account.warn(f"{found} All such predictions count as wrong. {advice}")
            return
        fixes = []
        if shares_labels and not is_new and not is_recoded:
            fixes.append(
                Fix(f"If {every[codes[row]]!r} is another class", task="multiclass", positive=None)
            )
        elif meanings and (is_recoded or not shares_labels):
            fixes.append(self._recoding({every[i]: every[j] for i, j in meanings.items()}))
        if role == "predicted":
            fixes = self._other_columns(column, fixes)
        elif not fixes:
            fixes = [Fix("Without a second model", against=None)]
        raise Refusal(
            f"{found} {advice} If another column is the truth, name it with {option('truth')}. "
            f"If these are scores, use {option('score')}."
            + (f" {_SEVERAL_LABELS.format(self._several[:60])}" if self._several else ""),
            *fixes,
        )

    def _recoding(self, meanings: dict[str, str]) -> Fix:
        pairs = [f"{label!r} means {true!r}" for label, true in meanings.items()]
        when = f"If {', '.join(pairs[:5])}{', and so on' * (len(pairs) > 5)}"
        return Fix(when, recode={**self._choices.recode, **meanings}, task=None)

    def _other_columns(self, predicted: int, fixes: list[Fix]) -> list[Fix]:
        """The file may have the truth, or the predictions, in the other's coding too."""
        table, glance, truth = self._table, self._glance, self._columns.truth
        others = self._columns.unused

        def with_no_task(**roles: int) -> list[Fix]:
            fix = naming(table, **roles)
            return [Fix(fix.when, **fix.options, task=None)]

        def within(part: int, whole: int) -> bool:
            return glance[part].counts.keys() <= glance[whole].counts.keys()

        for other in others:
            if glance.are_twins(other, truth) and within(predicted, other):
                return with_no_task(truth=other)
            if glance.are_twins(other, predicted) and within(other, truth):
                return with_no_task(predicted=other)
        if len(self._true_names) == 2 and glance[predicted].are_amounts:
            fix = naming(table, score=predicted)
            return [Fix(fix.when, **fix.options, predicted=None)]
        is_sure = self._choices.truth or names.TRUTH.fullmatch(names.squeezed(table.names[truth]))
        fit = {i: glance.fit(i, predicted) for i in others if within(predicted, i)}
        if is_sure or not fit or max(fit.values()) < 0.2:
            return fixes
        other_truth = with_no_task(truth=max(fit, key=fit.__getitem__))
        as_many = len(glance[truth].counts) == len(glance[predicted].counts)
        return [*other_truth, *fixes] if as_many else [*fixes, *other_truth]


def _likely_meanings(matrix: Array, labels: list[str]) -> dict[int, int]:
    """The true class that each predicted label may stand for. The matrix's rows are predicted."""
    known = matrix.shape[1]
    used = np.flatnonzero(matrix.any(axis=1)).tolist()
    strays, unclaimed = [i for i in used if i >= known], set(range(known)) - set(used)
    if len(strays) > len(unclaimed):
        return {}
    by_agreement = {}
    for stray in sorted(strays, key=lambda i: -matrix[i].max()):
        by_agreement[stray] = max(sorted(unclaimed), key=lambda j: matrix[stray, j])
        unclaimed.remove(by_agreement[stray])
    by_agreement |= {i: i for i in used if i < known}
    if len(used) < known:
        return by_agreement
    # Encoders number the classes in sorted order.
    in_order = [
        sorted(each, key=lambda i: in_natural_order(labels[i])) for each in (used, range(known))
    ]
    by_order = dict(zip(*in_order, strict=True))
    right = [sum(matrix[pair] for pair in each.items()) for each in (by_order, by_agreement)]
    return by_order if right[0] >= right[1] else by_agreement


def _with_several_labels(texts: list[str]) -> str | None:
    """A label that is a list, or is made of other labels.

    >>> _with_several_labels(["cat", "cat;dog"])
    'cat;dog'
    >>> _with_several_labels(["Salem, OR", "red", "red fox"])
    """
    labels = set(texts)
    for text in texts:
        parts, spaced = re.split(r"\s*[,;|]\s*", text), re.split(r"\s*[ +/&]\s*", text)
        is_list = re.fullmatch(r"""[\[{(]['"].*[\]})]|\[\w+([, ]+\w+)+\]""", text)
        if is_list or (len(parts) > 1 and labels & set(parts)):
            return text
        if len(spaced) > 1 and labels >= set(spaced):
            return text
    return None
