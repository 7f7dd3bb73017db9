"""A button that uploads a file of any size, which ipywidgets' own cannot."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import anywidget
import traitlets


def _joined(uploads: list[dict[str, Any]], button: "FileButton") -> list[dict[str, Any]]:
    """The browser sets `value` with the last piece of a file."""
    pieces, button.pieces = button.pieces, []
    return [each | {"content": b"".join([*pieces, each["content"]])} for each in uploads]


class FileButton(anywidget.AnyWidget):
    """`value` is like that of `ipywidgets.FileUpload`.

    `on_start` gets the name and size of a chosen file. One over `most_bytes` never arrives.
    """

    _esm = files(__package__).joinpath("file_button.js").read_text(encoding="utf-8")
    description = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)
    value: Any = traitlets.Any(()).tag(
        sync=True, echo_update=False, from_json=_joined, to_json=lambda *_: []
    )

    def __init__(
        self, on_start: Callable[[str, int], None], on_failure: Callable[[str], None], **traits: Any
    ) -> None:
        super().__init__(**traits)
        self.pieces: list[memoryview] = []
        self._on_start, self._on_failure = on_start, on_failure
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "name" in message:
            self.pieces, self.value = [], ()
            self._on_start(message["name"], message["size"])
        elif "failure" in message:
            self._on_failure(message["failure"])
        else:
            self.pieces += buffers
