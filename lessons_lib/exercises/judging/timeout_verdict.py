"""The verdict on code that had to be stopped, which says where it was."""

import ast
import linecache
import textwrap
import traceback
from typing import Any

from ..cards import Result

HEADING = "Your code did not finish, so it was stopped."
_MOST_LINES = 12
_ENDING_A_WHILE = (
    "A `while` loop ends only when its condition becomes false, so check that every round changes "
    "something that the condition depends on."
)
_ENDING_A_FOR = "A `for` loop never ends if it adds to the list that it is going through."
_UNDER_A_SECOND = "An answer here should take well under a second."
_SMALLER_MODEL = (
    "The check runs your function many times, so use a small model, and no search over many."
)


class Stopped(BaseException):
    """Not an Exception, so that the code which is being stopped does not catch it."""

    def _render_traceback_(self) -> list[str]:
        return ["Stopped."]


def verdict(
    stop: Stopped,
    names: dict[str, Any],
    ran_out_of_memory: bool = False,
    if_only_slow: str = "",
    fits_models: bool = False,
) -> Result:
    """`names` are the globals of the learner's code."""
    steps = traceback.walk_tb(stop.__traceback__)
    places = [(f.f_code.co_filename, n or 1) for f, n in steps if f.f_globals is names]
    traceback.clear_frames(stop.__traceback__)  # which frees a list that grew and grew
    ran = "ran for several minutes" if fits_models else "ran for several seconds"
    cause = "kept using more memory" if ran_out_of_memory else ran
    if fits_models:
        advice, code = _advice_and_code(places, _SMALLER_MODEL, _SMALLER_MODEL)
    else:
        advice, code = _advice_and_code(places, if_only_slow, _UNDER_A_SECOND)
    result = Result("crashed", f"It {cause}. {advice}", code, "never-ends")
    result.heading = HEADING
    return result


def _advice_and_code(
    places: list[tuple[str, int]], if_only_slow: str, slow: str
) -> tuple[str, str]:
    loops = [(file, loop) for file, line in places for loop in _loops_around(file, line)]
    whiles = [each for each in loops if isinstance(each[1], ast.While)]
    if loops:
        file, loop = (whiles or loops)[0]
        ending = _ENDING_A_WHILE if whiles else f"{_ENDING_A_FOR} {if_only_slow}".strip()
        advice = f"It was in the loop below. {ending}"
        return advice, _numbered(file, loop.lineno, loop.end_lineno or loop.lineno)
    if not places:
        return slow, ""
    file, line = places[-1]
    return f"{slow} It was at the line below.", _numbered(file, line, line)


def _loops_around(file: str, line: int) -> list[ast.While | ast.For]:
    """From the outermost inwards."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # a cell with IPython's own syntax in it
        return []
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]
    return [loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or line)]


def _numbered(file: str, first: int, last: int) -> str:
    lines = textwrap.dedent("".join(linecache.getlines(file)[first - 1 : last])).splitlines()
    numbered = [f"line {n:>{len(str(last))}}:  {line}" for n, line in enumerate(lines, first)]
    return "\n".join(numbered[:_MOST_LINES] + ["..."] * (len(lines) > _MOST_LINES))
