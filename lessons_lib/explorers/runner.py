"""Turn controls, a figure and an update function into a live picture.

The figure's fixed parts are drawn once. On each change only the moving artists are drawn, as a
small SVG laid over that background.
"""

import base64
import contextlib
import io
import textwrap
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, Self

import ipywidgets
import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Bbox

from .. import style
from ..display import panel
from ..display.templating import renderer
from ..exercises import Task
from ..plots.canvas import encoded
from .dragging import Drag, Handles
from .readouts import Readout, shown

_render = renderer(__package__)
Numbers = dict[str, str]
KnockOn = Callable[[dict[str, Any], str, Any], dict[str, Any]]


class Explorer(panel.Panel):
    """A picture that follows its controls.

    `update` takes each control's value by name, moves the artists in `moving`, and returns the
    numbers to show, by label. It must change nothing else in the figure, axis limits included.
    `description` says what the picture shows. Each of `presets` is a button that sets controls.
    `knock_on` is for a control that moves others. It takes the values before a move, the control's
    name and its new value, and returns the values that the others must take. Each of
    `drags` lets a slider be moved in the picture.
    """

    def __init__(
        self,
        description: str,
        controls: Mapping[str, Any],
        figure: Figure,
        moving: Iterable[Artist],
        update: Callable[..., Numbers],
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        knock_on: KnockOn | None = None,
        drags: Iterable[Drag] = (),
    ) -> None:
        self.description, self.figure = description, figure
        self.moving = sorted(moving, key=Artist.get_zorder)
        self.error: Exception | None = None
        self.inputs, self.presets, self.knock_on = dict(controls), dict(presets or {}), knock_on
        self.drags = list(drags)
        self._update, self._setting_several = update, False
        self.tasks: list[Task] = []
        self.after_drawing: list[Callable[[], None]] = []
        self.numbers = update(**self.values)

        self.background = self._background()
        background = panel.text(self._layer(self.background, "", {}), "background")
        self.live = panel.text(self._frame(), "live")
        buttons = {label: self._preset(label, values) for label, values in self.presets.items()}
        rows = [panel.box(list(buttons.values()), "presets")] if buttons else []
        for name, control in controls.items():  # before the readouts, so the picture is sent first
            control.observe(partial(self._follow, name), "value")
        self.readouts = {name: Readout(c) for name, c in controls.items() if hasattr(c, "readout")}
        inputs = [self.readouts[n].widget if n in self.readouts else c for n, c in controls.items()]
        settings = panel.box([*rows, panel.box(inputs, "controls")], "settings")
        handles = [Handles(self.drags, controls).add_class("lesson-over")] if self.drags else []
        stage = panel.box([background, self.live, *handles], "stage")
        layout = panel.box([settings, stage], "layout")
        super().__init__({**controls, **buttons}, [layout], "explorer")

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.inputs.items()}

    def set(self, **values: Any) -> "Explorer":
        """Move several controls and draw once. Raises whatever the drawing raised."""
        within_another, self._setting_several = self._setting_several, True
        try:
            for name, value in values.items():
                self.inputs[name].value = value
        finally:
            self._setting_several = within_another
            self._redraw()
        if self.error:
            raise self.error
        return self

    def drawn_at(self, **values: Any) -> tuple[str, Numbers]:
        """The moving layer as SVG, and the numbers, for every control's value. No control moves."""
        numbers = self._update(**values)
        return self._svg(), numbers

    def still(self) -> dict[str, Any]:
        settings = {c.description: shown(c) for c in self.inputs.values()}
        lines = [f"Settings: {_listed(settings)}", _listed(self.numbers)]
        lines += [f"Task {n}. {task.plain_sentence}" for n, task in enumerate(self.tasks, 1)]
        # These go into the picture too, since a viewer shows only one MIME type.
        wrapped = [part for line in lines for part in textwrap.wrap(line, 104)]
        caption = self.figure.text(0.015, -0.02, "\n".join(wrapped), va="top", parse_math=False)
        caption.set(fontsize=8.5, color=style.INK, linespacing=1.4)
        width, height = self.figure.get_size_inches()
        area = Bbox.from_extents(0, -0.15 - 0.18 * len(wrapped), width, height)
        png = encoded(self.figure, "png", dpi=100, bbox_inches=area)
        caption.remove()
        return {"image/png": png, "text/plain": "\n".join([self.description, *lines])}

    def _identity(self) -> Hashable:
        ranges = [
            [getattr(control, trait, None) for trait in ("options", "min", "max", "step")]
            for control in self.inputs.values()
        ]
        return repr([self.description, self.values, ranges])

    def _take_over_from(self, earlier: Self) -> None:
        if earlier.error is None and earlier.values != self.values:
            self.set(**earlier.values)

    def _preset(self, label: str, values: Mapping[str, Any]) -> Any:
        button = ipywidgets.Button(description=label)
        button.on_click(lambda _: self.set(**values))
        return button

    def _follow(self, name: str, change: Mapping[str, Any]) -> None:
        before = self.values | {name: change["old"]}
        if self.knock_on and (others := self.knock_on(before, name, change["new"])):
            self.set(**others)
        else:
            self._redraw()

    def _redraw(self) -> None:
        if self._setting_several:
            return
        try:
            self.numbers = self._update(**self.values)
            self.live.value = self._frame()
            for follow in self.after_drawing:
                follow()
            self.error = None
        except Exception as error:  # ipywidgets would show it only in the log console
            self.error = error
            self.live.value = _render("explorer_error.html", kind=type(error).__name__, error=error)

    def _background(self) -> str:
        self.figure.set_dpi(72)  # RendererSVG works in points
        was_visible = [artist.get_visible() for artist in self.moving]
        for artist in self.moving:
            artist.set(visible=False, zorder=artist.get_zorder() + 100)  # on top in the still too
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")  # so that the layers cannot drift apart
        background = encoded(self.figure, "svg")
        for artist, visible in zip(self.moving, was_visible, strict=True):
            artist.set_visible(visible)
        return background

    def _frame(self) -> str:
        layer = base64.b64encode(self._svg().encode()).decode("ascii")
        return self._layer(layer, self.description, self.numbers)

    def _svg(self) -> str:
        svg = io.StringIO()
        renderer = _Renderer(self.figure.bbox.width, self.figure.bbox.height, svg)
        with _text_as_text():
            for artist in self.moving:
                artist.draw(renderer)
        renderer.finalize()
        return svg.getvalue()

    def _layer(self, svg: str, description: str, numbers: Numbers) -> str:
        width, height = (round(inches * 100) for inches in self.figure.get_size_inches())
        return _render(
            "explorer_layer.html",
            svg=svg,
            description=description,
            numbers=numbers,
            width=width,
            height=height,
        )


class _Renderer(RendererSVG):
    """matplotlib remembers the size of a text for each renderer, and every frame has a new one."""

    _size_of = staticmethod(lru_cache(4096)(TextToPath().get_text_width_height_descent))

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self._size_of(s, prop, ismath)


@contextlib.contextmanager
def _text_as_text() -> Iterator[None]:
    """Outlines of letters take three times as long. `rc_context` would copy every setting."""
    before, matplotlib.rcParams["svg.fonttype"] = matplotlib.rcParams["svg.fonttype"], "none"
    try:
        yield
    finally:
        matplotlib.rcParams["svg.fonttype"] = before


def _listed(pairs: Mapping[str, str]) -> str:
    return "; ".join(f"{label}: {value}" for label, value in pairs.items())
