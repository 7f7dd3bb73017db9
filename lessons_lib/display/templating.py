"""HTML from the files in a package's `templates/`. Whatever they are given stays text."""

from collections.abc import Callable
from functools import cache

import jinja2
from markupsafe import Markup, escape


def no_maths(words: object) -> Markup:
    r"""Escaped, and cut up so that a notebook cannot take $x$ or \(x\) for a formula.

    This is a filter for text between tags. MathJax does not look inside attributes.

    >>> print(no_maths("<$5"))
    &lt;<span>$</span>5
    """
    text = str(escape(words))
    return Markup(text.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>"))


@cache
def renderer(package: str) -> Callable[..., str]:
    """Fills in that package's templates, which may include the shared ones in this."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(each) for each in (package, __package__)]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,  # or every frame of an explorer would look at the disk
    )
    environment.filters["no_maths"] = no_maths
    return lambda template, /, **values: environment.get_template(template).render(values)
