"""Run the command that the arguments name, and turn its errors into an exit status."""

import io
import signal
import sys

from ..interrupts import stopping_at_once
from .arguments import open_options, parser


def main(arguments: list[str] | None = None) -> int:
    try:
        with stopping_at_once():
            return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second press stops what is left, quietly
        return 130  # what a shell reports for Ctrl-C


def _run(arguments: list[str]) -> int:
    # Not at the top, since loading takes a second, and Ctrl-C must be quiet during it.
    from ...exercises.catalogue import ContentError
    from ...practice.chosen import ChoiceError
    from ...tables import Refusal
    from ..sources import CourseError
    from . import commands

    if isinstance(sys.stdout, io.TextIOWrapper):  # a label may be beyond the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    opens = not arguments or arguments[0].startswith("-")
    try:
        if opens and not {"-h", "--help"} & set(arguments):
            given, for_jupyterlab = open_options().parse_known_args(arguments)
            commands.open_course(for_jupyterlab, **vars(given))
        else:
            by_name = vars(parser().parse_args(["--help"] if opens else arguments))
            by_name.pop("run")(**by_name)
    except BrokenPipeError:  # as in `lessons links | head`
        return 1
    except (ChoiceError, ContentError, CourseError, Refusal, OSError) as error:
        print(f"lessons: {error}", file=sys.stderr)
        return 1
    return 0
