"""Ask which column is meant: list them all, and leave a place in the command for the answer."""

from ....tables import Blank, Fix, Refusal, Table, numerals

COLUMN = Blank("COLUMN")
_HOLDS = {"truth": "the truth", "predicted": "the predictions", "score": "the scores"}
_MOST_VALUES, _LONGEST_VALUE = 4, 20


def which_column(table: Table, cause: str, *fixes: Fix) -> Refusal:
    return Refusal(cause, *fixes, columns=[_described(table, i) for i in range(len(table.names))])


def to_fill(*roles: str, **options: object) -> Fix:
    """The command, with COLUMN for each of these options."""
    wanted = " and ".join(_HOLDS.get(role, "the one that you mean") for role in roles)
    return Fix(f"Name {wanted} in place of {COLUMN}", **dict.fromkeys(roles, COLUMN), **options)


def reference(table: Table, column: int) -> str:
    """What to type for a column: its name, or its position where that would not do."""
    name = " ".join(table.names[column].split())
    is_plain = name and name.isprintable() and table.names.count(table.names[column]) == 1
    return name if is_plain else f"#{column + 1}"


def _described(table: Table, column: int) -> tuple[str, str, str]:
    texts = [f"{c:.12g}" if isinstance(c, float) else c for c in table.sample(column).tolist()]
    values = [text for text in dict.fromkeys(texts) if text not in numerals.MISSING]
    kind = "text" if values else "empty"
    if table.looks_numeric(column) and values:
        kind = "whole numbers" if all(v.lstrip("-").isdigit() for v in values) else "numbers"
    shown = [
        text if numerals.is_number(text) and "," not in text else repr(text[:_LONGEST_VALUE])
        for text in values[:_MOST_VALUES]
    ]
    more = ["..."] * (len(values) > _MOST_VALUES)
    name, typed = table.names[column], reference(table, column)
    is_by_position = name and typed != " ".join(name.split())
    return repr(typed) + f" ({name[:60]!r})" * bool(is_by_position), kind, ", ".join(shown + more)
