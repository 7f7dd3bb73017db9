"""The tools whose columns are not named in the usual ways, or do not mean the usual things."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """The patterns are for whole names of columns, in any letter case."""

    tool: str
    marks: tuple[str, ...] = ()  # a file of this tool has a column for each
    predicted: str | None = None  # a group in it is the name of the truth's column
    score: str | None = None
    scores_the_prediction: bool = False  # the score is for whichever class was predicted
    before_labels: str = ""
    extras: str | None = None  # they look like predictions, and need no warning


LAYOUTS = (
    Layout(
        "Weka",
        marks=("inst#?", "actual", "predicted"),
        predicted="predicted",
        score="prediction",
        scores_the_prediction=True,
        before_labels=r"\d+:",
    ),
    Layout(
        "PyCaret",
        marks=("prediction_label", "prediction_score"),
        predicted="prediction_label",
        score="prediction_score",
        scores_the_prediction=True,
    ),
    Layout(
        "KNIME or RapidMiner", marks=(r"prediction ?\(.+\)",), predicted=r"prediction ?\((.+)\)"
    ),
    Layout("mlr3", marks=("truth", "response", r"row_ids?|prob\..+"), predicted="response"),
    Layout("Spark", marks=("rawprediction", "prediction"), extras="rawprediction"),
    Layout(
        "Azure ML",
        marks=("scored labels",),
        predicted="scored labels",
        score="scored probabilities",
    ),
)
PLAIN = Layout("")


def layout_of(names: list[str]) -> Layout:
    """The first that fits.

    >>> layout_of(["row_ids", "truth", "response"]).tool, layout_of(["y", "response"]).tool
    ('mlr3', '')
    """
    for layout in LAYOUTS:
        if all(any(fits(mark, name) for name in names) for mark in layout.marks):
            return layout
    return PLAIN


def fits(pattern: str | None, name: str) -> re.Match[str] | None:
    return None if pattern is None else re.fullmatch(pattern, name, re.IGNORECASE)
