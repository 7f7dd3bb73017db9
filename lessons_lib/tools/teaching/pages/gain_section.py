"""The part of the term's page that compares the tests `before` and `after`."""

from markupsafe import Markup

from .... import style
from ....display.templating import renderer
from ....plots.canvas import narrow
from ..gain.comparison import WELL_KNOWN, Comparison, points
from ..gain.picture import gain_picture

_render = renderer(__package__)


def gain_section(comparison: Comparison) -> Markup:
    pictures = {}
    if comparison.ideas:
        pictures["on-a-laptop"] = gain_picture(comparison)._repr_html_()
        with narrow():
            pictures["on-a-phone"] = gain_picture(comparison)._repr_html_()
    html = _render(
        "gain.html",
        comparison=comparison,
        pictures=pictures,
        well_known=WELL_KNOWN,
        percent=style.percent,
        points=points,
    )
    return Markup(html)
