"""Write each lesson's deck into the site, with reveal.js to show it."""

import re
import shutil
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode

from ....display.templating import renderer
from ...authoring import headers
from ...files import write_text
from .. import cells
from ..drawing.frames import Outline, Recipe
from ..fetching import npm, runtime
from ..pages import panels
from .deck import slides_of
from .solving import settings_for_tasks

FOLDER = "slides"
REVEAL = npm.Package(
    "reveal.js@6.0.2",
    "2f0c20bfb02447a198a1ebe8a8c097a5437d035caa38f2820bf4ba887a3eac91",
    ("dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js", "LICENSE"),
    "_static/reveal-6.0.2",
)
_render = renderer(__package__)
_IN_THE_SITE = re.compile(r'(?<==")(?=_images/|_static/|_python/)')


def write(
    notebooks: dict[str, NotebookNode], outlines: dict[Recipe, Outline], site: Path, live: str
) -> None:
    """`live` is the address of the site's scripts and frames, which must have been drawn."""
    npm.fetch([REVEAL], site)
    shutil.copytree(Path(__file__).with_name("static"), site / live / FOLDER, dirs_exist_ok=True)
    for name, notebook in notebooks.items():
        header = headers.of(name, notebook)
        explorers = {
            recipe: Markup(panels.explorer(recipe, outlines[recipe], cell, site, live))
            for index, cell in enumerate(notebook.cells)
            if (recipe := cells.recipe_at(notebook, index))
        }
        solved = {
            recipe: settings_for_tasks(recipe.name, outlines[recipe], site / live / recipe.name)
            for recipe in explorers
        }
        page = _render(
            "deck.html",
            header=header,
            slides=slides_of(header, notebook, site),
            explorers=explorers,
            solved=solved,
            outlines=outlines,
            live=live,
            reveal=REVEAL.folder,
            python=runtime.FOLDER,
        )
        # A <base> would do this, but reveal.js would then put the site's address in the bar.
        write_text(_IN_THE_SITE.sub("../", page), site / FOLDER / f"{name}.html")
