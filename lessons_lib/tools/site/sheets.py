"""The pages to print, as pages of the site."""

import re
from pathlib import Path

from ...display.templating import renderer
from .. import sources
from ..authoring import pages_to_print

_render = renderer(__package__)
_LESSONS_CELL = re.compile(r"(?<=>)\d\d(?:, \d\d)*(?=</td>\s*</tr>)")


def markdown(file: Path) -> str:
    """What is under the file's heading, with each lesson's number made a link."""
    body = file.read_text(encoding="utf-8").partition("</h1>")[2].partition("</main>")[0]
    body = _LESSONS_CELL.sub(lambda cell: ", ".join(map(_link, cell[0].split(", "))), body)
    before, table, after = re.split(r"(<table>.*</table>)", body, flags=re.DOTALL)
    heading = pages_to_print.HEADINGS[file]
    return _render(
        "sheet.md", heading=heading, name=file.stem, before=before, table=table, after=after
    )


def _link(number: str) -> str:
    found = [lesson for lesson in sources.lessons() if lesson.startswith(number)]
    return f'<a href="{found[0]}.html">{number}</a>' if found else number
