"""Class labels, and the scores or probabilities that go with them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import (
    Array,
    Flags,
    Floats,
    as_array,
    check_paired,
    finite_floats,
    first,
    one_column,
)
from .options import option, shown, stand_in

Label = str | float | np.generic

# Labels whose positive class goes without saying. In Python, True == 1 and False == 0.
USUAL_CODINGS = ([0, 1], [-1, 1])


def binary_labels(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Label | None
) -> tuple[Flags, Flags]:
    """Which cases are positive, and which were predicted positive."""
    actual, predicted = label_pair(y_true, y_pred)
    positive = _positive_label(_distinct(actual, predicted), pos_label)
    return actual == positive, predicted == positive


def binary_scores(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, name: str = "y_score"
) -> tuple[Flags, Floats]:
    """Which cases are positive, and the score of each case."""
    table = as_array(y_score, name)
    if table.ndim == 2 and table.shape[1] == 2:
        raise ValueError(
            f"{name} has two columns, like the result of predict_proba. Pass only the positive "
            f"class's column: {name}[:, 1] if that class is second in the model's classes_."
        )
    actual, scores = _labels(y_true, "y_true"), finite_floats(one_column(table, name), name)
    check_paired(y_true, y_score, len(actual), len(scores), name)
    return actual == _positive_label(_distinct(actual), pos_label), scores


def label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    """Two columns of labels that can be compared row by row."""
    actual, predicted = _labels(y_true, "y_true"), _labels(y_pred, "y_pred")
    check_paired(y_true, y_pred, len(actual), len(predicted), "y_pred")
    _check_same_kind(actual, predicted, "y_pred")
    return actual, predicted


def numbered_classes(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None, *, pad_binary: bool = False
) -> tuple[Array, Array, int]:
    """Each case's actual and predicted class as a number from 0, and how many classes there are.

    A class that `labels` leaves out gets the number after the last.
    """
    actual, predicted = label_pair(y_true, y_pred)
    if labels is not None:
        classes = _listed_classes(labels, actual)
        if not (np.isin(classes, actual).any() or np.isin(classes, predicted).any()):
            raise ValueError(
                f"None of labels ({shown(classes.tolist())}) occurs in the data, whose labels "
                f"are {shown(_distinct(actual, predicted))}. Check the spelling."
            )
    else:
        seen = _distinct(actual, predicted)
        classes = np.array(_usual_coding(seen) or seen if pad_binary else seen)
    return _positions(actual, classes), _positions(predicted, classes), len(classes)


def check_kappa(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    weights: object,
    zero_division: Any,
) -> None:
    """Kappa's options, and that weights will not have to guess how far apart the grades are."""
    named = weights.tolist() if isinstance(weights, np.ndarray) else weights
    option(named, "weights", [None, "linear", "quadratic"])
    stand_in(zero_division)
    if weights is None or labels is not None:
        return
    seen = _distinct(*label_pair(y_true, y_pred))
    if len(seen) <= 2:  # every disagreement then costs the same, whatever the scale
        return
    is_text = isinstance(seen[0], str)
    if is_text or len(set(np.diff(seen))) > 1:
        fault = "are text, which has no order" if is_text else "are unevenly spaced"
        raise ValueError(
            f"weights needs to know how far apart the grades are, but {shown(seen)} {fault}. "
            "Pass labels=[...] with every grade of the scale in order, even those that nobody gave."
        )


def class_probabilities(
    y_true: ArrayLike, y_proba: ArrayLike, labels: ArrayLike | None, pos_label: Label | None
) -> tuple[Array, Floats]:
    """For one column: which cases are positive. For a table: each case's true column."""
    table = as_array(y_proba, "y_proba")
    if table.ndim == 2 and table.shape[1] > 1:
        actual, probabilities = _labels(y_true, "y_true"), finite_floats(table, "y_proba")
        check_paired(y_true, y_proba, len(actual), len(table), "y_proba")
        _check_probabilities(probabilities)
        return _true_columns(actual, labels, table.shape[1]), probabilities
    is_positive, probabilities = binary_scores(y_true, y_proba, pos_label, "y_proba")
    _check_probabilities(probabilities)
    if labels is not None:
        actual = _labels(y_true, "y_true")
        _true_columns(actual, labels, 2)
        _positive_label(_listed_classes(labels, actual).tolist(), pos_label)
    return is_positive, probabilities


def do_not_add_up(probabilities: Floats) -> Flags:
    """Which rows are further from a sum of 1 than rounding to two decimal places explains."""
    tolerance = min(0.005 * probabilities.shape[1], 0.05) + 1e-9
    return np.asarray(np.abs(probabilities.sum(axis=1) - 1) > tolerance)


def _check_probabilities(values: Floats) -> None:
    if values.min() < 0 or values.max() > 1:
        outside = (values < 0) | (values > 1)
        raise ValueError(
            f"y_proba has {values[outside][0]} at position {first(outside)}, but a probability "
            "lies between 0 and 1. Use predict_proba, or divide percentages by 100."
        )
    if values.ndim == 2:
        off = do_not_add_up(values)
        if off.any():
            raise ValueError(
                f"The row of y_proba at position {first(off)} sums to {values[off][0].sum():g}, "
                "but the probabilities of all classes must sum to 1. Is a column missing?"
            )


def _labels(values: ArrayLike, name: str) -> Array:
    array = one_column(as_array(values, name), name)
    if array.dtype.kind == "f":
        fractional = finite_floats(array, name) != np.floor(array)
        if fractional.any():
            raise ValueError(
                f"{name} has {array[fractional][0]} at position {first(fractional)}, which looks "
                "like a score or probability, not a class label. Turn scores into labels with a "
                f"threshold, such as np.array({name}) >= 0.5, and check the order of the arguments."
            )
    return array


def _distinct(*columns: Array) -> list[Any]:
    """The labels that occur, sorted. Two labels are found without a sort."""
    seen: set[Any] = set()
    for column in columns:
        if column.dtype.kind in "biu":
            low, high = column.min().item(), column.max().item()
            if high - low <= 1:
                seen |= {low, high}
                continue
        others = column[column != column[0]]
        rest = others[:1] if (others == others[:1]).all() else np.unique(others)
        seen.update([column[0].item(), *rest.tolist()])
    return sorted(seen)


def _usual_coding(seen: list[Any]) -> list[int] | None:
    return next((coding for coding in USUAL_CODINGS if set(seen) <= set(coding)), None)


def _positive_label(seen: list[Any], pos_label: Label | None) -> Label:
    if len(seen) > 2:
        raise ValueError(
            f"This needs two classes, but there are {len(seen)} labels: {shown(seen)}. Check their "
            'spelling. For many classes, give precision, recall or an F-score average="macro", '
            "or take one class against the rest with np.array(y_true) == that_label."
        )
    if pos_label is None:
        if _usual_coding(seen):
            return 1
        raise ValueError(
            f"The labels are {shown(seen)}. Say which is the positive class, "
            f"for example pos_label={seen[0]!r}."
        )
    # One label other than pos_label is a sample of negatives, unless it looks like a slip.
    all_negative = (
        len(seen) == 1
        and isinstance(pos_label, str) == isinstance(seen[0], str)
        and str(pos_label).strip().casefold() != str(seen[0]).strip().casefold()
    )
    if pos_label not in seen and not all_negative:
        raise ValueError(f"pos_label is {pos_label!r}, but the labels are {shown(seen)}. Use one.")
    return pos_label


def _check_same_kind(actual: Array, other: Array, name: str) -> None:
    if (actual.dtype.kind == "U") != (other.dtype.kind == "U"):
        raise ValueError(
            f"y_true holds labels such as {actual[0].item()!r} and {name} such as "
            f"{other[0].item()!r}. Text never equals a number: make both text, or both numbers."
        )


def _listed_classes(labels: ArrayLike, actual: Array) -> Array:
    classes = _labels(labels, "labels")
    if len(classes) == 0 or len(np.unique(classes)) < len(classes):
        raise ValueError(f"labels must name each class once, but it is {classes.tolist()}.")
    _check_same_kind(actual, classes, "labels")
    return classes


def _positions(column: Array, classes: Array) -> Array:
    order = np.argsort(classes)
    nearest = order[np.searchsorted(classes[order], column).clip(max=len(classes) - 1)]
    return np.where(classes[nearest] == column, nearest, len(classes))


def _true_columns(actual: Array, labels: ArrayLike | None, columns: int) -> Array:
    if labels is None:
        seen = _distinct(actual)
        classes = np.array(_usual_coding(seen) or seen if columns == 2 else seen)
    else:
        classes = _listed_classes(labels, actual)
    if len(classes) != columns:
        raise ValueError(
            f"y_proba is for {columns} classes, but the labels are {shown(classes.tolist())}. "
            "Pass labels=[...] with the class of each column, in order."
        )
    positions = _positions(actual, classes)
    unlisted = positions == columns
    if unlisted.any():
        raise ValueError(
            f"y_true has {actual[unlisted][0].item()!r} at position {first(unlisted)}, which is "
            f"not in labels ({shown(classes.tolist())}). List every class."
        )
    return positions
