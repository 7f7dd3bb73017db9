"""A table that has been read, and that can say where each of its rows came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..metrics.inputs import Array, Floats
from . import numerals
from .refusals import Fix, Refusal, option


@dataclass
class Table:
    """Columns are given by position, since names may be empty or repeated."""

    name: str
    names: list[str]
    frame: Any  # a DataFrame, indexed by the rows' positions in the source
    locate: Callable[[int], str]
    notes: list[str] = field(default_factory=list)
    decimal: str | None = None  # the mark that the user chose
    decimal_seen: str | None = None  # the mark that the file's other cells use
    encoding_warning: str | None = None
    has_header: bool = True  # or else the names are #1, #2 and so on
    first_case: list[str] = field(default_factory=list)  # as written, if there is no header
    picked_rows: frozenset[int] = frozenset()  # the columns by which rows were matched or left out
    _numbers: dict[int, Floats] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.frame)

    def place(self, row: int) -> str:
        """Where the row is, such as "line 5"."""
        return self.locate(int(self.frame.index[row]))

    def cell(self, row: int, column: int) -> str:
        place = self.place(row)
        return f"{place[0].upper()}{place[1:]}, column {self.names[column]!r},"

    def sample(self, column: int) -> Array:
        """The same thousand rows of any column: numbers if it is typed, and otherwise texts."""
        # Drawn, because the rows may be sorted.
        rows = np.random.default_rng(0).choice(len(self), min(len(self), 1_000), replace=False)
        cells = self.frame[column].iloc[np.sort(rows)]
        if self.is_typed(column):
            return np.asarray(cells.to_numpy(dtype=float, na_value=np.nan))
        return np.array([str(cell).strip()[:200] for cell in cells.astype(object).fillna("")])

    def is_typed(self, column: int) -> bool:
        return bool(self.frame[column].dtype.kind in "iuf")

    def distinct(
        self, column: int, gaps: Sequence[str] = numerals.MISSING
    ) -> tuple[Array, list[str]]:
        """Which of the column's different texts each row has, and those. One of `gaps` is -1."""
        try:
            codes, values = self.frame[column].factorize()
        except TypeError as error:
            raise Refusal(
                f"Each cell of column {self.names[column]!r} holds several values. From "
                "predict_proba, take the positive class's column, such as [:, 1]. For several "
                "labels to a case, use scikit-learn's MultiLabelBinarizer."
            ) from error
        texts = [str(value).strip() for value in values.tolist()]
        missing = np.isin(np.array(texts, dtype=object), gaps)
        if missing.any():
            codes = np.append(np.where(missing, -1, np.cumsum(~missing) - 1), -1)[codes]
        return codes, [text for text, gone in zip(texts, missing, strict=True) if not gone]

    def looks_numeric(self, column: int) -> bool:
        """Whether most of the column is numbers. `numbers` points out the rest."""
        if self.is_typed(column):
            return True
        cells = self.frame[column].head(200).dropna()
        texts = [text for cell in cells if (text := str(cell).strip()) not in numerals.MISSING]
        return 2 * sum(map(numerals.is_number, texts)) > len(texts)

    def numbers(self, column: int) -> Floats:
        """The column as numbers, with nan where one is missing."""
        if column in self._numbers:
            return self._numbers[column]
        if self.is_typed(column):
            values = self.frame[column].to_numpy(dtype=float, na_value=np.nan)
        else:
            values = self._parsed(column)
        if (huge := (values > 1e60) | (values < -1e60)).any():
            raise Refusal(f"{self.cell(int(huge.argmax()), column)} is infinite or far too large.")
        return self._numbers.setdefault(column, np.asarray(values))

    def _parsed(self, column: int) -> Floats:
        codes, texts = self.distinct(column)

        def refuse(text: str, why: str, *fixes: Fix) -> Refusal:
            row = int(np.argmax(codes == texts.index(text)))
            return Refusal(f"{self.cell(row, column)} has {text[:60]!r}, {why}", *fixes)

        marks = {self.decimal} if self.decimal else numerals.decimal_marks(texts)
        mark = min(marks, default=self.decimal_seen)
        if mark is None and (unclear := next(filter(numerals.is_ambiguous, texts), None)):
            fixes = [Fix(f"If it is {numerals.parse(unclear, m):g}", decimal=m) for m in ".,"]
            raise refuse(unclear, f"which can be read two ways. Use {option('decimal')}.", *fixes)
        values = [numerals.parse(text, mark or ".") for text in texts]
        if None in values:
            using = f" with {mark!r} as the decimal mark" if mark else ""
            raise refuse(texts[values.index(None)], f"which is not a number{using}.")
        if any("%" in text for text in texts):
            for text, value in zip(texts, values, strict=True):
                if value and "%" not in text:
                    raise refuse(text, "among percentages. Write them all in one way.")
        return np.array([*values, np.nan])[codes]
