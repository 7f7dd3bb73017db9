"""What to look for in an answer's cell. Notebooks, the web edition and grading must agree on it."""

import ast
import re
from collections.abc import Iterable, Iterator

CHECK_LINE = re.compile(r"""^[^#\n]*\bcheck\(\s*["']([\w-]+)["']""", re.MULTILINE)
_BUILT_IN = (
    "abs all any dict float int len list map max min next print range round set sorted str sum zip"
)
BUILT_INS_TO_PUT_BACK = _BUILT_IN.split()  # after an answer such as `sum = 12`
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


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


def names_set_by(code: ast.AST, *, with_imports: bool = True) -> set[str]:
    """The global names that it binds or deletes, or that its functions can. It need not compile.

    >>> sorted(names_set_by(ast.parse("import a.b; c = [d for d in e]\\ndef f(): g = 1")))
    ['a', 'c', 'f']
    """
    names = {name for node in ast.walk(code) if isinstance(node, ast.Global) for name in node.names}
    nodes = (n for n in _at_the_top_of(code) if with_imports or not isinstance(n, ast.alias))
    return names | names_bound_at(nodes)


def names_bound_at(nodes: Iterable[ast.AST]) -> set[str]:
    """Those that these very nodes bind or delete, in whatever scope."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
                names.add(name)
            case ast.alias(module, other_name):
                names.add(other_name or module.partition(".")[0])
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                names.add(name)
    return names


def _at_the_top_of(code: ast.AST) -> Iterator[ast.AST]:
    waiting = [code]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _SCOPES):
            waiting += ast.iter_child_nodes(node)
