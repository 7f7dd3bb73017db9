"""Turn a file's bytes into UTF-8 with plain line ends, and say what they were."""

import codecs
import itertools
import re
from dataclasses import dataclass

from .refusals import Fix, Refusal, listed, option

# Given a wider choice, chardet misreads a short list of names. Other encodings must be named.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_BYTES_JUDGED = 2_000_000  # all of a large file would slow its report
_ADVICE = f"Name its encoding with {option('encoding')}, or save it as CSV in UTF-8 or as .xlsx."


@dataclass(frozen=True)
class Text:
    utf8: bytes
    codec: str  # Python's name for the encoding that it was in

    @property
    def encoding(self) -> str:
        """The name that people know.

        >>> Text(b"", "cp1252").encoding, Text(b"", "ascii").encoding
        ('Windows-1252', 'UTF-8')
        """
        if self.codec in ("ascii", "utf-8-sig"):
            return "UTF-8"
        return self.codec.upper().replace("CP125", "Windows-125")

    @property
    def warning(self) -> str | None:
        """Outside Unicode, a wrong encoding gives wrong letters, which only a reader can spot."""
        if self.codec.startswith("utf") or self.utf8.isascii():
            return None
        return (
            f"The text is not Unicode, and was read as {self.encoding}. Names with accents came "
            f"out as {listed(_accented_cells(self.utf8), most=8)}. If those look wrong, name the "
            f"file's encoding with {option('encoding')}, such as cp1250 for Central Europe."
        )


def decode(data: bytes, encoding: str | None = None) -> Text:
    codec = _detected(data) if encoding is None else _codec_named(encoding)
    is_ready = codec == "utf-8" and data.isascii()  # spares a big file two copies
    try:
        utf8 = data if is_ready else data.decode(codec).removeprefix("\ufeff").encode()
    except UnicodeError as error:
        raise _not_text_in(encoding) from error
    if b"\r" in utf8:
        utf8 = utf8.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Characters of the wrong width decode without an error, but gain NULs or lose the line ends.
    if b"\0" in utf8 or (b"\n" in data and b"\n" not in utf8):
        raise _not_text_in(encoding)
    return Text(utf8.removesuffix(b"\x1a"), codec)


def _detected(data: bytes) -> str:
    import chardet  # here, so that a lesson that reads no file does not wait for it

    found = chardet.detect(data, max_bytes=_BYTES_JUDGED, include_encodings=_CANDIDATES)
    if found["encoding"] is None:
        raise _not_text_in(None)
    return codecs.lookup(found["encoding"]).name.replace("ascii", "utf-8")  # which includes it


def _codec_named(encoding: str) -> str:
    try:
        "".encode(encoding)  # unlike a lookup, this refuses codecs that are not for text
    except (LookupError, TypeError, ValueError) as error:
        raise Refusal(
            f"There is no encoding called {encoding!r}. Give {option('encoding')} a name such as "
            "utf-8, cp1252, cp1250, mac-roman or shift-jis."
        ) from error
    return codecs.lookup(encoding).name


def _not_text_in(encoding: str | None) -> Refusal:
    if encoding is None:
        return Refusal(
            f"This was not recognised as text in Unicode or Windows-1252. {_ADVICE}",
            Fix("If it is Windows-1252", encoding="cp1252"),
            Fix("If it is UTF-8", encoding="utf-8"),
        )
    return Refusal(f"This is not {encoding} text. {_ADVICE}")


def _accented_cells(utf8: bytes) -> list[str]:
    r"""The different ones, among the first thousand accents.

    >>> _accented_cells('1;"Zoë Müller"\n2;Ng\n3;José'.encode())
    ['Zoë Müller', 'José']
    """
    cells = []
    for accent in itertools.islice(re.finditer(rb"[\x80-\xff]+", utf8), 1000):
        at, edge = accent.start(), rb'[\n\t,;|"]'
        before, after = utf8[max(0, at - 120) : at], utf8[at : at + 120]
        cell = re.split(edge, before)[-1] + re.split(edge, after)[0]
        cells.append(cell.decode(errors="ignore").strip(" "))
    return list(dict.fromkeys(cells))
