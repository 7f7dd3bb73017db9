"""Stop a loop that never ends, where there is no second thread to watch it."""

import ast
import time

from ....exercises.judging.timeout_verdict import Stopped

SECONDS = 3.5


def _stop_if_late(started: float) -> None:
    if time.monotonic() - started > SECONDS:
        raise Stopped


# No code can spell these names, so none of the learner's can clash with them.
NAMES = {"<now>": time.monotonic, "<stop if late>": _stop_if_late}


def limited(tree: ast.Module) -> ast.Module:
    """Each loop notes when it starts, and looks at the clock on each round. Run it with `NAMES`."""
    _Limiter().visit(tree)
    return ast.fix_missing_locations(tree)


class _Limiter(ast.NodeTransformer):
    def visit_While(self, loop: ast.While | ast.For) -> list[ast.stmt]:
        self.generic_visit(loop)
        started = f"<start of line {loop.lineno}>"
        note = ast.Assign([ast.Name(started, ast.Store())], _call("<now>"))
        look = ast.Expr(_call("<stop if late>", ast.Name(started, ast.Load())))
        loop.body.insert(0, ast.copy_location(look, loop))
        return [ast.copy_location(note, loop), loop]

    def visit_For(self, loop: ast.For) -> list[ast.stmt]:
        return self.visit_While(loop)


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
