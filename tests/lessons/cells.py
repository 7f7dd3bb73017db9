"""Run a few of a lesson's own code cells, with its seeds or with others."""

import ast
import inspect
from functools import cache
from types import SimpleNamespace

from lessons_lib import splits
from lessons_lib.tools import sources

SEED_ARGUMENTS = {"seed", "random_state"}


@cache
def code_of(lesson):
    """The text of each code cell that is not a stub."""
    cells = sources.read(sources.resolve(lesson, sources.lessons())).cells
    return [c.source for c in cells if c.cell_type == "code" and not sources.exercise_in(c)]


def run(lesson, *texts, shift=None):
    """The variables that are left by the cell with each text, run in the lesson's order.

    The lesson's imports come first, and its pictures are not drawn. `shift` is added to every seed,
    so 0 is the lesson as written, and seeds that differ go on differing.
    """
    code = code_of(lesson)
    for text in texts:
        if (found := sum(text in cell for cell in code)) != 1:
            raise LookupError(f"{found} code cells of lesson {lesson} contain {text!r}, not 1.")
    statements = [(cell, statement) for cell in code for statement in ast.parse(cell).body]
    imports = [s for _, s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    chosen = [s for cell, s in statements if any(text in cell for text in texts)]
    module = ast.Module(imports + [s for s in chosen if not _only_draws(s)], type_ignores=[])
    if shift is not None and not _shift_seeds(module, shift):
        raise LookupError(f"These cells of lesson {lesson} have no seed to change: {texts}")
    names = {}
    exec(compile(ast.fix_missing_locations(module), f"<lesson {lesson}>", "exec"), names)
    return SimpleNamespace(**names)


def _only_draws(statement):
    return isinstance(statement, ast.Expr) and ast.unparse(statement).startswith("plots.")


def _shift_seeds(module, shift):
    """Add `shift` to each seed, and say how many there were."""
    seeds = 0

    def shifted(seed):
        nonlocal seeds
        seeds += 1
        return ast.BinOp(seed, ast.Add(), ast.Constant(shift))

    for call in [node for node in ast.walk(module) if isinstance(node, ast.Call)]:
        owner, _, name = ast.unparse(call.func).rpartition(".")
        if owner == "splits" and all(keyword.arg != "seed" for keyword in call.keywords):
            # Lessons leave these seeds at their default.
            parameters = inspect.signature(getattr(splits, name)).parameters
            if "seed" in parameters:
                call.keywords.append(ast.keyword("seed", ast.Constant(parameters["seed"].default)))
        if name == "RandomState":
            call.args = [shifted(seed) for seed in call.args]
        for keyword in call.keywords:
            if keyword.arg in SEED_ARGUMENTS:
                keyword.value = shifted(keyword.value)
    return seeds
