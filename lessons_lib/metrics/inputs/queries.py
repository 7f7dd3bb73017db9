"""Search results: a row for each query, and a column for each result."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Flags, Floats, as_array, check_paired, finite_floats


def grades_by_query(y_true: ArrayLike, y_score: ArrayLike) -> list[tuple[Floats, Floats]]:
    """The grades and the scores of each query's results."""
    grades, scores = _query_table(y_true, "y_true"), _query_table(y_score, "y_score")
    if grades.shape != scores.shape:
        raise ValueError(
            f"y_true has shape {grades.shape} and y_score has shape {scores.shape}. They need "
            "the same shape: a row for each query, and a column for each result."
        )
    check_paired(y_true, y_score, len(grades), len(scores), "y_score")
    columns, others = getattr(y_true, "columns", None), getattr(y_score, "columns", None)
    if columns is not None and others is not None and list(columns) != list(others):
        raise ValueError(
            "y_true and y_score have different pandas columns, so they may not be the same "
            "results. To align them by name, pass y_score[y_true.columns]. "
            "To pair them by position, pass y_score.to_numpy()."
        )
    if grades.min() < 0:
        raise ValueError(
            f"y_true has {_first_cell(grades, grades < 0)}, but a grade cannot be below 0. "
            "Give an irrelevant result 0, and check the order of the arguments."
        )
    return list(zip(grades, scores, strict=True))


def relevance_by_query(y_true: ArrayLike, y_score: ArrayLike) -> list[tuple[Flags, Floats]]:
    """Which of each query's results have a grade above 0, and their scores."""
    queries = grades_by_query(y_true, y_score)
    table = np.array([grades for grades, _ in queries])
    if (table % 1).any():
        raise ValueError(
            f"y_true has {_first_cell(table, table % 1 > 0)}, which looks like a score, not a "
            "whole grade. Say what is relevant with a threshold, such as "
            "np.array(y_true) >= 0.5, and check the order of the arguments."
        )
    return [(grades > 0, scores) for grades, scores in queries]


def _query_table(values: ArrayLike, name: str) -> Floats:
    rows = values if isinstance(values, list | tuple) else ()
    if len({len(row) for row in rows if isinstance(row, list | tuple | np.ndarray)}) > 1:
        raise ValueError(
            f"The rows of {name} differ in length. Fill up the short ones with results of grade "
            "0, whose scores are lower than any other in their row."
        )
    table = as_array(values, name)
    if table.ndim != 2 or table.shape[0] < 1 or table.shape[1] < 2:
        raise ValueError(
            f"{name} has shape {table.shape}, but it needs a row for each query and a column for "
            "each result, with at least one query and two results. For a single query, put its "
            "list inside another, as in [[0, 2, 1]]."
        )
    if table.dtype.kind == "f" and not np.isfinite(table).all():
        fix = {
            "y_true": "Grade that result, or give it 0 and report how many were unjudged.",
            "y_score": "Give a result that was not returned a score below all the others.",
        }
        raise ValueError(
            f"{name} has a missing or infinite value: "
            f"{_first_cell(table, ~np.isfinite(table))}. {fix[name]}"
        )
    return finite_floats(table, name)


def _first_cell(table: Array, flags: Flags) -> str:
    row, column = np.argwhere(flags)[0]
    return f"{table[row, column]:g} in row {row}, column {column} (counting from 0)"
