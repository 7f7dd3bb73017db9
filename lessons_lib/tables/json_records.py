"""Turn JSON into a DataFrame, with a dotted name for each value of a nested object."""

import io
import json
import re
from typing import Any

from .refusals import Refusal

_START = re.compile(rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_NO_RECORDS = (
    "This JSON is damaged, or is not a list of objects, with one for each case. Save it as CSV, "
    "or with pandas' to_json(orient='records')."
)


def is_json(data: bytes) -> bool:
    return bool(_START.match(data))


def json_frame(data: bytes) -> Any:
    """From an object on each line, a list of objects, or an object of such a list or of columns."""
    import pandas as pd

    try:
        if re.match(rb"\s*\{.*\}[ \t]*\n\s*\{", data):
            frame = pd.read_json(io.BytesIO(data), lines=True, dtype=False, precise_float=True)
        else:
            frame = _from_document(json.loads(data))
    except (ValueError, TypeError, RecursionError) as error:
        raise Refusal(_NO_RECORDS) from error
    return pd.concat([_flattened(frame[name]) for name in frame], axis=1)


def _from_document(document: Any) -> Any:
    import pandas as pd

    parts = list(document.values()) if isinstance(document, dict) else [document]
    if not any(isinstance(part, dict | list) for part in parts):
        return pd.DataFrame([document])
    if all(isinstance(part, dict) and all(map(str.isdecimal, part)) for part in parts):
        # As pandas' to_json writes by default. The index may be the IDs.
        return pd.DataFrame(document).rename(index=int).reset_index(names="")
    if all(isinstance(part, list) and dict not in map(type, part) for part in parts):
        return pd.DataFrame(document)
    [records] = [p for p in parts if isinstance(p, list) and {*map(type, p)} == {dict}]
    return pd.DataFrame(records)


def _flattened(column: Any) -> Any:
    import pandas as pd

    if column.dtype != object or {*map(type, column.dropna())} != {dict}:
        return column
    cells = [cell if isinstance(cell, dict) else {} for cell in column]
    return pd.json_normalize(cells).add_prefix(f"{column.name}.")
