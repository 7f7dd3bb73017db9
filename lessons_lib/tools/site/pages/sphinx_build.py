"""Run Sphinx. This file is also the extension that gives it our formulas and scripts."""

import io
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ....display.formulas import formula
from ....exercises import catalogue
from ....exercises.catalogue import course_map
from ...authoring import pages_to_print
from ..fetching import runtime
from . import previews, search
from .writing import About

_ALWAYS_SHOWN = {"lesson-part-ways-in", "lesson-part-data"}
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
# Two formulas on a line are written apart, so that a phone can put one under the other.
_BETWEEN_FORMULAS = re.compile(r"(?:\\qquad\s*)+")
_SETTINGS: dict[str, Any] = {
    "project": previews.COURSE,
    "extensions": ["myst_nb", "sphinx.ext.githubpages", __name__],
    "nb_execution_mode": "off",  # the notebooks come with their outputs
    "nb_code_prompt_show": "Show the lesson's imports",
    "nb_code_prompt_hide": "Hide the lesson's imports",
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 4,
    "smartquotes": False,
    "suppress_warnings": ["toc.not_included"],  # the map is the table of contents
    "html_theme": "theme",
    "html_theme_path": [str(Path(__file__).parent)],
    "html_additional_pages": {"search": "page.html"},
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_use_index": False,
    "html_permalinks": False,
}
_SHEETS = (
    "colours",
    "pages/text",
    "pages/shown",
    "pages/sheets",
    "pages/layout",
    "pages/front",
    "dark",
    "panels",
    "exercises/exercise",
    "explorers/explorer",
    "tasks",
)


def run(sources: Path, site: Path, live: str, pages: dict[str, About]) -> list[str]:
    """Write the pages into `site`, and return Sphinx's warnings."""
    warnings, own = io.StringIO(), live.removeprefix("_static/")
    lessons = list(course_map.lessons().values())
    modules = _imported_by(site / live / "page.js", set())
    context = {
        "pages": pages,
        "own": own,
        "modules": sorted(script.relative_to(site / live).as_posix() for script in modules),
        "lessons": lessons,
        "titles": {slug: catalogue.title_of(slug) for lesson in lessons for slug in lesson.slugs},
        "to_print": pages_to_print.HEADINGS,
        "search_index": search.INDEX,
    }
    settings = _SETTINGS | {"html_context": context}
    with patch_docutils(), docutils_namespace():
        doctrees = sources.with_name("doctrees")
        app = Sphinx(sources, None, site, doctrees, "html", settings, None, warnings)
        app.builder.search = False  # type: ignore[attr-defined]
        for sheet in _SHEETS:
            app.add_css_file(f"{own}/{sheet}.css")
        app.add_js_file(f"{own}/early.js")
        attributes: dict[str, Any] = {"type": "module", "data-python": runtime.FOLDER}
        app.add_js_file(f"{own}/page.js", **attributes)
        app.build()
        written = sorted(app.env.found_docs)
        search.write_index({name: app.env.get_doctree(name) for name in written}, site / live)
    _remove_the_unused(site)
    return re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue()).splitlines()


def setup(app: Sphinx) -> None:
    """Sphinx would fetch MathJax from another host. A browser draws MathML by itself."""
    app.add_html_math_renderer("mathml", (_write_formula, None), (_write_formula, None))
    app.connect("doctree-resolved", _wrap_tables)
    app.connect("doctree-resolved", _hold_back)


def _imported_by(script: Path, found: set[Path]) -> set[Path]:
    """A page names them all. Otherwise each is found only when the one before it has arrived."""
    for address in _IMPORT.findall(script.read_text(encoding="utf-8")):
        module = Path(os.path.normpath(script.parent / address))
        if module not in found:
            found.add(module)
            _imported_by(module, found)
    return found


def _write_formula(writer: Any, node: nodes.Element) -> None:
    if isinstance(node, nodes.math_block):
        start = writer.starttag(node, "div", CLASS="lesson-formula")
        tex = node.astext()
        parts = [tex] if r"\begin" in tex else _BETWEEN_FORMULAS.split(tex)
        writer.body += [start, *(formula(part, "block") for part in parts), "</div>"]
    else:
        writer.body.append(formula(node.astext(), "inline"))
    raise nodes.SkipNode


def _wrap_tables(app: Sphinx, page: nodes.document, name: str) -> None:
    """In a box that can scroll sideways."""
    for table in list(page.findall(nodes.table)):
        box = nodes.container(classes=["lesson-table"])
        table.parent.replace(table, box)
        box.append(table)


def _hold_back(app: Sphinx, page: nodes.document, name: str) -> None:
    """What follows a question often answers it. Mark each block with the last question above it."""
    slug = None
    for block in _blocks_in(page):
        if not _ALWAYS_SHOWN.isdisjoint(block["classes"]):
            continue
        if slug:
            block["classes"] += ["lesson-veiled", f"after-{slug}"]
        if "lesson-part-question" in block["classes"]:
            slug = re.findall(r'data-slug="([^"]+)"', block.astext())[0]


def _blocks_in(parent: nodes.Element) -> Iterator[nodes.Element]:
    for child in parent.children:
        if isinstance(child, nodes.section):
            yield from _blocks_in(child)
        elif isinstance(child, nodes.Element):
            yield child


def _remove_the_unused(site: Path) -> None:
    shutil.rmtree(site / "_sources", ignore_errors=True)
    for path in [*site.glob("_static/*.css"), site / ".buildinfo", site / "objects.inv"]:
        path.unlink(missing_ok=True)
