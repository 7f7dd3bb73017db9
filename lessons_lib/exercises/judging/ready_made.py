"""Notice an answer that calls the very function that the exercise says to write."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from types import FrameType
from typing import Final

from ..cards import Result

NAME: Final = "ready-made"
_LIBRARIES = ("lessons_lib", "sklearn")


@contextlib.contextmanager
def calls_to(names: Sequence[str]) -> Iterator[list[str]]:
    """Lists those that are called. The code is not read, since it may rename or never use one."""
    called: list[str] = []

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and str(frame.f_globals.get("__name__")).startswith(_LIBRARIES):
            called.extend(part for part in frame.f_code.co_qualname.split(".") if part in names)

    with contextlib.ExitStack() as afterwards:
        if names and sys.getprofile() is None:  # a profiler's own hook could not be put back
            afterwards.callback(sys.setprofile, None)
            sys.setprofile(note)
        yield called


def verdict(name: str) -> Result:
    sentence = (
        f"Your function relies on the ready-made `{name}`, which does the work that this exercise "
        "asks you to write. Take that call out, and work the answer out from the arguments. To "
        "compare the two, call it outside your function."
    )
    return Result("wrong", sentence, mistake=NAME)
