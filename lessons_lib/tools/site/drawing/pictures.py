"""Still pictures as files, so that a page does not wait for those that are out of sight."""

import base64
import hashlib
import re
import struct
from pathlib import Path

from ....display.templating import renderer
from ....plots.canvas import NARROW_WIDTH
from ...files import write_bytes

_render = renderer(__package__)
_INLINE = re.compile(
    r'<img (?P<attributes>alt="(?P<words>[^"]*)"[^>]*?) width="(?P<width>\d+)"'
    r' src="data:image/png;base64,(?P<png>[^"]+)"(?: data-narrow="(?P<narrow>[^"]+)")?>'
)
_PHONE = round(NARROW_WIDTH * 100)  # pixels


def saved(png: str, site: Path) -> tuple[str, int, int]:
    """The address, width and height of a picture that is given in base64."""
    content = base64.b64decode(png)
    address = f"_images/{hashlib.sha256(content).hexdigest()[:16]}.png"
    write_bytes(content, site / address)
    width, height = struct.unpack(">II", content[16:24])
    return address, width, height


def has_a_wide_one(html: str) -> bool:
    return any(int(found["width"]) > _PHONE for found in _INLINE.finditer(html))


def paired(html: str, narrow_html: str) -> str:
    """The first HTML, with each picture's narrow form from the second, for `taken_out_of`."""
    narrow = {found["words"]: found["png"] for found in _INLINE.finditer(narrow_html)}

    def pair(found: re.Match[str]) -> str:
        if found["words"] not in narrow:
            raise ValueError(f"Its cell no longer draws this: {found['words']}")
        return f'{found[0].removesuffix(">")} data-narrow="{narrow[found["words"]]}">'

    return _INLINE.sub(pair, html)


def taken_out_of(html: str, site: Path) -> str:
    def linked(found: re.Match[str]) -> str:
        address, width, height = saved(found["png"], site)
        shown = int(found["width"])
        return _render(
            "picture.html",
            attributes=found["attributes"],
            wide=(address, shown, round(shown * height / width)),
            narrow=found["narrow"] and saved(found["narrow"], site),
            phone=_PHONE,
        )

    return _INLINE.sub(linked, html)
