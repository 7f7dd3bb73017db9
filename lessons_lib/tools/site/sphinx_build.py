"""Run Sphinx. This file is also the extension that gives it our formulas, scripts and veils."""

import io
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ...display.formulas import formula
from ...exercises import catalogue
from ...exercises.catalogue import course_map
from . import runtime

_LEAST_VEILED = 4  # blocks, such as paragraphs
_STATIC = Path(__file__).with_name("static")
_SETTINGS: dict[str, Any] = {
    "project": "metrics-lessons",
    "extensions": ["myst_nb", "sphinx.ext.githubpages", __name__],
    "nb_execution_mode": "off",  # the notebooks come with their outputs
    "nb_code_prompt_show": "Show the lesson's imports",
    "nb_code_prompt_hide": "Hide the lesson's imports",
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 4,
    "smartquotes": False,
    "html_theme": "sphinx_book_theme",
    "html_title": "metrics-lessons",
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_search_summary": False,  # an extract could give a prediction away
    "templates_path": [str(_STATIC.with_name("templates"))],
    "html_theme_options": {
        "home_page_in_toc": True,
        "use_download_button": False,
        "use_fullscreen_button": False,
        "show_prev_next": False,
        "back_to_top_button": False,  # which would float over an explorer
        "navbar_persistent": [],  # a second search button
        "secondary_sidebar_items": [],  # and so could a list of headings
        "article_header_end": ["answers.html", "article-header-buttons.html"],
        "footer_content_items": ["unsaved.html"],
        "pygments_light_style": "github-light-high-contrast",
        "pygments_dark_style": "github-dark-high-contrast",
    },
}


def run(sources: Path, site: Path, live: str) -> list[str]:
    """Write the pages into `site`, and return Sphinx's warnings."""
    warnings, own = io.StringIO(), live.removeprefix("_static/")
    lessons = list(course_map.lessons().values())
    titles = {slug: catalogue.title_of(slug) for lesson in lessons for slug in lesson.slugs}
    context = {"default_mode": "auto", "lessons": lessons, "titles": titles}
    settings = _SETTINGS | {"html_context": context, "html_favicon": str(_STATIC / "orange.svg")}
    with patch_docutils(), docutils_namespace():
        doctrees = sources.with_name("doctrees")
        app = Sphinx(sources, None, site, doctrees, "html", settings, None, warnings)
        for sheet in (
            "page",
            "dark",
            "maths",
            "panels",
            "exercises/exercise",
            "explorers/explorer",
        ):
            app.add_css_file(f"{own}/{sheet}.css", priority=900)
        app.add_js_file(f"{own}/early.js")
        attributes: dict[str, Any] = {"type": "module", "data-python": runtime.FOLDER}
        app.add_js_file(f"{own}/page.js", **attributes)
        app.connect("html-page-context", partial(_preload_modules, live))
        app.build()
    _lighten(site)
    return re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue()).splitlines()


def setup(app: Sphinx) -> None:
    """The theme would fetch MathJax from another host. A browser draws MathML by itself."""
    app.add_html_math_renderer("mathml", (_write_formula, None), (_write_formula, None))
    app.connect("doctree-resolved", _veil)


def _preload_modules(
    live: str, app: Sphinx, name: str, template: str, context: dict[str, Any], page: object
) -> None:
    """Otherwise each import is found only when the module before it has arrived."""
    entries = {"early.js", "page.js", "worker.js"}
    scripts = {path.relative_to(_STATIC).as_posix() for path in _STATIC.rglob("*.js")}
    modules = sorted(scripts - entries)
    links = [f'<link rel="modulepreload" href="{live}/{module}">' for module in modules]
    context["metatags"] = "\n".join([context.get("metatags", ""), *links])


def _write_formula(writer: Any, node: nodes.Element) -> None:
    if isinstance(node, nodes.math_block):
        start = writer.starttag(node, "div", CLASS="lesson-formula")
        writer.body.append(f"{start}{formula(node.astext(), 'block')}</div>")
    else:
        writer.body.append(formula(node.astext(), "inline"))
    raise nodes.SkipNode


def _veil(app: Sphinx, page: nodes.document, name: str) -> None:
    """What follows a question often answers it. Mark it, as far as the next thing to do."""
    blocks = list(_blocks_in(page))
    for place, question in enumerate(blocks):
        if "lesson-part-question" not in question["classes"]:
            continue
        slug = re.findall(r'data-slug="([^"]+)"', question.astext())[0]
        for count, block in enumerate(blocks[place + 1 :]):
            if _is_the_ending(block) or (count >= _LEAST_VEILED and _starts_a_step(block)):
                break
            block["classes"] += ["lesson-veiled", f"after-{slug}"]


def _blocks_in(parent: nodes.Element) -> Iterator[nodes.Element]:
    for child in parent.children:
        if isinstance(child, nodes.section):
            yield from _blocks_in(child)
        elif isinstance(child, nodes.Element):
            yield child


def _starts_a_step(block: nodes.Element) -> bool:
    is_an_exercise = isinstance(block, nodes.title) and block.astext().startswith("Exercise:")
    return is_an_exercise or "lesson-part-question" in block["classes"]


def _is_the_ending(block: nodes.Element) -> bool:
    return "lesson-part-steps" in block["classes"]


def _lighten(site: Path) -> None:
    # The theme has its icons twice: in a font, and in this script of 1.5 MB.
    (site / "_static/scripts/fontawesome.js").write_bytes(b"")
    for folder in ("_sources", "_static/locales"):
        shutil.rmtree(site / folder, ignore_errors=True)
    for path in [*site.glob("_static/**/*.map"), site / ".buildinfo"]:
        path.unlink(missing_ok=True)
