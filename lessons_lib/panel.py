"""A box of widgets that also leaves something to read where no kernel runs."""

from abc import ABC, abstractmethod
from importlib.resources import files
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

_CSS, _SCRIPT, _REOPENED = (
    files("lessons_lib").joinpath(name).read_text(encoding="utf-8")
    for name in ("panel.css", "panel.js", "panel_reopened.css")
)
_PIXEL = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"


class Panel(ABC):
    """`controls` maps names to widgets, and `widget` is the whole box."""

    def __init__(self, controls: dict[str, Any], children: list[Any], kind: str) -> None:
        self.controls = controls
        # An HTML widget runs no <script>, but it does run an image's onload.
        setup = text(
            f'<style>{_CSS}</style><img alt="" src="{_PIXEL}" onload="{_SCRIPT}">', "setup"
        )
        self.widget = box([*children, setup], "panel").add_class(f"lesson-{kind}")

    @abstractmethod
    def still(self) -> dict[str, Any]:
        """What a reader without a kernel sees, by MIME type."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # Written out because the widgets of ipywidgets 7 have no _repr_mimebundle_.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {WIDGET_VIEW: view, **self.still()}

    def _ipython_display_(self) -> None:
        bundle = self._repr_mimebundle_()
        alt = {"image/png": {"alt": bundle["text/plain"]}} if "image/png" in bundle else {}
        display(bundle, metadata=alt, raw=True)
        request = getattr(get_ipython(), "parent_header", {})
        if "cellId" in request.get("metadata", {}):  # from JupyterLab, and not from nbval
            display({"text/html": f'<style class="lesson-reopened">{_REOPENED}</style>'}, raw=True)


def box(children: list[Any], css_class: str) -> Any:
    return ipywidgets.Box(children).add_class(f"lesson-{css_class}")


def text(html: str, css_class: str) -> Any:
    return ipywidgets.HTML(html).add_class(f"lesson-{css_class}")
