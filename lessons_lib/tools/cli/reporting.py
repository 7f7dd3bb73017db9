"""`lessons report`. A refusal ends with the command that settles it."""

import os
import sys
from json import dumps
from pathlib import Path
from typing import Any

from ...predictions import read_predictions
from ...predictions.reading import fix_commands
from ...tables import Refusal


def report(
    file: Path, more_files: list[Path], json: bool, html: Path | None, **options: Any
) -> None:
    options["recode"] = dict(map(fix_commands.pair, options["recode"] or []))
    options["costs"] = options["costs"] and tuple(options["costs"])
    given = options | {"html": html, "json": json}
    files = [file, *more_files]
    if len(files) > 2:
        raise Refusal(
            "A report reads one file, or two: the truth and the predictions. To leave out several "
            "columns, put --ignore before each."
        )
    try:
        made = read_predictions(*files, progress=_to_stderr, **options)
    except Refusal as refusal:
        fix_commands.advise(refusal, given, lambda fixed: _command(files, fixed))
        raise
    if html:
        if html.exists() and any(map(html.samefile, files)):
            raise Refusal("--html names a file that is being read. Choose another name.")
        html.write_text(made.to_html(), encoding="utf-8", errors="replace")
    if json:  # a program that takes only the numbers would hide these
        doubts = [doubt.text for doubt in made.cases.doubts]
        for text in filter(None, [*doubts, made.cases.encoding_warning]):
            _to_stderr(f"lessons: warning: {text}")
    print(dumps(made.to_dict(), indent=2, allow_nan=False) if json else made)


def _command(files: list[Path], options: dict[str, Any]) -> str:
    names = [f"./{name}" if name.startswith("-") else name for name in map(str, files)]
    words = [*program(), "report", *names, *fix_commands.arguments(options)]
    return fix_commands.shell_line(words)


def program() -> list[str]:
    """start.py names its environment, whose `lessons` is not on the user's own PATH."""
    environment = os.environ.get("UV_PROJECT_ENVIRONMENT")
    if not environment or not (start := Path(environment).parent / "start.py").is_file():
        return ["lessons"]
    path = "start.py" if start.parent == Path.cwd() else str(start)
    return ["python" if os.name == "nt" else "python3", path, "lessons"]


def _to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
