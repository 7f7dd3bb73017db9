"""The index that static/pages/search.js reads. Sphinx's own finds a page, and not its section."""

import json
from pathlib import Path

from docutils import nodes

from ...files import write_text

INDEX = "sections.json"


def write_index(pages: dict[str, nodes.document], folder: Path) -> None:
    entries = [
        _entry(name, page, section)
        for name, page in pages.items()
        for section in page.findall(nodes.section)
    ]
    write_text(json.dumps(entries, ensure_ascii=False, separators=(",", ":")), folder / INDEX)


def _entry(name: str, page: nodes.document, section: nodes.section) -> dict[str, object]:
    """Raw HTML is left out, since it holds replies and solutions. A term is defined in bold."""
    heading, *blocks = [each for each in section if not isinstance(each, nodes.section)]
    texts = [text for block in blocks for text in block.findall(nodes.Text)]
    return {
        "file": f"{name}.html",
        "anchor": section["ids"][0],
        "page": next(page.findall(nodes.title)).astext(),
        "heading": heading.astext(),
        "bold": [text for text in texts if isinstance(text.parent, nodes.strong)],
        "text": " ".join(text for text in texts if not isinstance(text.parent, nodes.raw)),
    }
