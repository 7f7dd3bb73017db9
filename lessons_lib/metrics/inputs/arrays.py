"""Columns and tables: their shapes, their types, and what is missing from them."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]


def number_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Floats, Floats]:
    """Two columns of finite float64 numbers, so that small integer types cannot wrap round."""
    actual, predicted = numbers(y_true, "y_true"), numbers(y_pred, "y_pred")
    check_paired(y_true, y_pred, len(actual), len(predicted), "y_pred")
    return actual, predicted


def numbers(values: ArrayLike, name: str) -> Floats:
    return finite_floats(one_column(as_array(values, name), name), name)


def group_numbers(groups: ArrayLike, y_true: ArrayLike | None = None) -> Array:
    """Each row's group as a number from 0. Given `y_true`, the two must pair up."""
    table = as_array(groups, "groups", any_type=True)
    if table.shape[1:] not in ((), (1,)):
        raise ValueError(f"groups has shape {table.shape}. Pass one name or number for each row.")
    if table.dtype.kind == "f":
        numbers(table, "groups")  # refuses missing values
    if table.dtype.kind in "mM" and np.isnat(table).any():
        raise _missing("groups", first(np.isnat(table)), "NaT")
    if y_true is not None:
        check_paired(y_true, groups, len(np.asarray(y_true)), len(table), "groups")
    try:
        return np.unique(table.reshape(-1), return_inverse=True)[1]
    except TypeError as error:
        raise ValueError(f"groups cannot be sorted: {error}. Convert them to text.") from None


def as_array(values: ArrayLike, name: str, *, any_type: bool = False) -> Array:
    """An array of all numbers or all text, with nothing left out.

    With `any_type`, the values may instead be all of another type, such as dates.
    """
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise _missing(name, first(np.ma.getmaskarray(values)), "masked")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all alike.") from None
    if array.ndim == 0:
        raise ValueError(
            f"{name} must be a list or array with one entry for each case, "
            f"but its type is {type(values).__name__}."
        )
    # From a list, numpy would quietly turn ["a", 1, nan] into ["a", "1", "nan"].
    if array.dtype.kind in "OT" or (array.dtype.kind == "U" and array is not values):
        array = _unmixed(np.asarray(values, dtype=object), name, any_type)
    if array.dtype.kind not in "biufU" and not any_type:
        raise ValueError(f"{name} holds {array.dtype} values. Convert them to numbers or text.")
    return array


def _unmixed(objects: Array, name: str, any_type: bool) -> Array:
    types = set(map(type, objects.flat))
    if all(issubclass(kind, str) for kind in types):
        return objects.astype(str)
    if all(issubclass(kind, int | np.integer | np.bool_) for kind in types):
        return np.array(objects.tolist())
    for position, value in np.ndenumerate(objects):
        is_nan = isinstance(value, float | np.floating) and math.isnan(value)
        if value is None or is_nan or type(value).__name__ in ("NAType", "NaTType"):
            raise _missing(name, position[0], value)
    if all(issubclass(kind, Real | np.bool_) for kind in types):
        return objects.astype(np.float64)
    if any_type and len(types) == 1:
        return objects
    names = ", ".join(sorted(kind.__name__ for kind in types))
    raise ValueError(f"{name} holds values of type {names}. Use only numbers, or only text.")


def one_column(array: Array, name: str) -> Array:
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"{name} has shape {array.shape}, but this metric takes one value for each case. "
            "Pass a single column."
        )
    return array.reshape(-1)


def finite_floats(array: Array, name: str) -> Floats:
    if array.dtype.kind == "U" and array.size:
        raise ValueError(
            f"{name} holds text, such as {array.flat[0].item()!r}. Convert it to numbers first."
        )
    numbers = array.astype(np.float64, copy=False)
    finite = np.isfinite(numbers)
    if not finite.all():
        raise _missing(name, first(~finite), numbers[~finite][0])
    return numbers


def check_paired(y_true: object, other: object, rows: int, other_rows: int, name: str) -> None:
    if rows != other_rows or rows == 0:
        raise ValueError(
            f"y_true has length {rows} and {name} has length {other_rows}. "
            "They need one entry each for every case, and at least one case."
        )
    index, other_index = getattr(y_true, "index", None), getattr(other, "index", None)
    both_pandas = hasattr(index, "equals") and hasattr(other_index, "equals")
    if both_pandas and index is not None and not index.equals(other_index):
        raise ValueError(
            f"y_true and {name} have different pandas indexes, so their rows may not be the same "
            f"cases. To align them by index, pass {name}.reindex(y_true.index). "
            f"To pair them by position, pass {name}.to_numpy()."
        )


def first(flags: Flags) -> int:
    return int(np.argwhere(flags)[0, 0])


def _missing(name: str, position: int, value: object) -> ValueError:
    return ValueError(
        f"{name} has a missing or infinite value ({value}) at position {position}, counting "
        "from 0. Fill it in, or remove that case from both inputs."
    )
