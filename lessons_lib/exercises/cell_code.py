"""What to look for in an answer's cell. Notebooks, the web edition and grading must agree on it."""

import ast
import re

CHECK_LINE = re.compile(r"""^[^#\n]*\bcheck\(\s*["']([\w-]+)["']""", re.MULTILINE)
_BUILT_IN = (
    "abs all any dict float int len list map max min next print range round set sorted str sum zip"
)
BUILT_INS_TO_PUT_BACK = _BUILT_IN.split()  # after an answer such as `sum = 12`


def slug_checked_in(source: str) -> str | None:
    """From the first line that starts with `check`. Prose may quote one in mid-sentence.

    >>> slug_checked_in("check('a', 1)"), slug_checked_in("Run `check('a', 1)`.")
    ('a', None)
    """
    calls = CHECK_LINE.finditer(source)
    return next((call[1] for call in calls if call[0].lstrip().startswith("check(")), None)


def has_blank_in(code: ast.AST, harmless: tuple[type[ast.AST], ...]) -> bool:
    """Whether it has `...`, other than directly inside one of the `harmless` kinds of node."""
    return any(
        isinstance(child, ast.Constant) and child.value is ...
        for node in ast.walk(code)
        if not isinstance(node, harmless)
        for child in ast.iter_child_nodes(node)
    )
