"""An explorer's tasks as HTML, for a notebook or a page."""

from markupsafe import Markup

from ..exercises import Task
from .formulas import with_mathml
from .templating import renderer

_render = renderer(__package__)


def as_html(tasks: list[Task]) -> Markup:
    return Markup(_render("tasks.html", tasks=tasks, html=with_mathml) if tasks else "")
