"""Check what a metric was given, and hand back plain arrays. You can skip this folder.

Every refusal is a ValueError that names the cause and the fix.
"""

from .arrays import Array, Flags, Floats, as_array, group_numbers, number_pair, numbers
from .classes import (
    USUAL_CODINGS,
    Label,
    binary_labels,
    binary_scores,
    check_kappa,
    class_probabilities,
    do_not_add_up,
    label_pair,
    numbered_classes,
)
from .options import last_place, option, real_number, stand_in, whole_number
from .queries import grades_by_query, relevance_by_query

__all__ = [
    "USUAL_CODINGS",
    "Array",
    "Flags",
    "Floats",
    "Label",
    "as_array",
    "binary_labels",
    "binary_scores",
    "check_kappa",
    "class_probabilities",
    "do_not_add_up",
    "grades_by_query",
    "group_numbers",
    "label_pair",
    "last_place",
    "number_pair",
    "numbered_classes",
    "numbers",
    "option",
    "real_number",
    "relevance_by_query",
    "stand_in",
    "whole_number",
]
