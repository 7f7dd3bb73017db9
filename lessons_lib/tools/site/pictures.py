"""Still pictures as files, so that a page does not wait for those that are out of sight."""

import base64
import hashlib
import re
import struct
from pathlib import Path

from ...display.templating import renderer
from ..files import write_bytes

_render = renderer(__package__)
_INLINE = re.compile(r'<img ([^>]*?)src="data:image/png;base64,([^"]+)">')


def saved(png: str, site: Path) -> tuple[str, int, int]:
    """The address, width and height of a picture that is given in base64."""
    content = base64.b64decode(png)
    address = f"_images/{hashlib.sha256(content).hexdigest()[:16]}.png"
    write_bytes(content, site / address)
    width, height = struct.unpack(">II", content[16:24])
    return address, width, height


def taken_out_of(html: str, site: Path) -> str:
    def linked(found: re.Match[str]) -> str:
        address, width, height = saved(found[2], site)
        shape = {"width": width, "height": height}
        return _render("picture.html", attributes=found[1], address=address, **shape)

    return _INLINE.sub(linked, html)
