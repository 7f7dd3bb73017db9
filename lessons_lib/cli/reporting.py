"""`lessons report`. A refusal ends with the command that settles it."""

import os
import sys
from json import dumps
from pathlib import Path
from typing import Any

from ..predictions import read_predictions
from ..predictions.reading import fix_commands
from ..predictions.reading.joining import how_to_join
from ..tables import Refusal


def report(
    file: Path, more_files: list[Path], json: bool, html: Path | None, **options: Any
) -> None:
    options["recode"] = dict(map(fix_commands.label_pair, options["recode"] or []))
    options["costs"] = options["costs"] and tuple(options["costs"])
    given = options | {"html": html, "json": json}
    if more_files:
        raise _about_joining(file, more_files, given)
    try:
        made = read_predictions(file, progress=_progress, **options)
    except Refusal as refusal:
        fix_commands.advise(refusal, given, lambda fixed: _command(str(file), fixed))
        raise
    if html:
        if html.exists() and html.samefile(file):
            raise Refusal("--html names the predictions file itself. Choose another name.")
        html.write_text(made.to_html(), encoding="utf-8", errors="replace")
    print(dumps(made.to_dict(), indent=2, allow_nan=False) if json else made)


def _about_joining(file: Path, more_files: list[Path], given: dict[str, Any]) -> Refusal:
    if len(more_files) > 1:
        return Refusal(
            "A report reads one table. Give it one file, or two to see how to join them. "
            "To leave out several columns, put --ignore before each."
        )
    assumption, code, joined = how_to_join(file, more_files[0])
    # A shell would read $ and the like inside double quotes. Otherwise they are easier on the eye.
    is_plain = code.isprintable() and not set(code) & set('"$`!\\%')
    quoted = f'"{code}"' if is_plain else fix_commands.shell_line([code])
    join = f"{fix_commands.shell_line([sys.executable])} -c {quoted}"
    return Refusal(f"{assumption}:\n  {join}\n  {_command(joined, given)}")


def _command(file: str, options: dict[str, Any]) -> str:
    file = f"./{file}" if file.startswith("-") else file
    return fix_commands.shell_line([*_program(), "report", file, *fix_commands.arguments(options)])


def _program() -> list[str]:
    """start.py names its environment, whose `lessons` is not on the user's own PATH."""
    environment = os.environ.get("UV_PROJECT_ENVIRONMENT")
    if not environment or not (start := Path(environment).parent / "start.py").is_file():
        return ["lessons"]
    path = "start.py" if start.parent == Path.cwd() else str(start)
    return ["python" if os.name == "nt" else "python3", path, "lessons"]


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
