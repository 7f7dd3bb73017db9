"""A report as HTML, with its pictures inside."""

import warnings
from collections.abc import Iterable

from .. import plots
from ..html_pages import as_text, document, styled, table
from ..plots.canvas import title
from ..plots.matrices import MOST_CLASSES, table_of_classes
from .report import Report

_BASELINE = "The baseline is what a model gets by ignoring the features."


def fragment(report: Report) -> str:
    return styled(_sections(report, level=3))


def page(report: Report) -> str:
    return document(f"Report on {report.name}", _sections(report, level=2))


def _sections(report: Report, level: int) -> str:
    def section(heading: str, body: str) -> str:
        return f"<h{level}>{as_text(heading)}</h{level}>{body}" if body else ""

    parts = [
        section(f"How {report.name} was read", _list(report.reading, "reading")),
        section("Warnings", _list(report.warnings, "warnings")),
    ]
    for heading, rows in report.tables().items():
        parts.append(section(heading, table(rows) + f"<p>{_BASELINE}</p>" * (heading == "Metrics")))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the tables above have every label in full
        pictures = "".join(picture._repr_html_() or "" for picture in _pictures(report))
    parts.append(section("Pictures", pictures))
    return "".join(parts)


def _list(items: Iterable[object], kind: str) -> str:
    entries = "".join(f"<li>{as_text(item)}</li>" for item in items)
    return f'<ul class="lesson-{kind}">{entries}</ul>' if entries else ""


def _pictures(report: Report) -> Iterable[plots.Picture]:
    cases = report.cases
    if cases.task == "regression" and cases.predicted is not None:
        yield plots.residuals(cases.truth, cases.predicted)
    if cases.task == "multiclass" and report.matrix is not None:
        if len(cases.classes) <= MOST_CLASSES:
            yield table_of_classes(report.matrix, [n[:20] for n in cases.classes])
    elif cases.scores is not None and cases.truth.any() and not cases.truth.all():
        yield _titled("ROC curve", plots.roc(cases.truth, cases.scores))
        yield _titled("Precision-recall curve", plots.precision_recall(cases.truth, cases.scores))
        if cases.has_probabilities:
            bins = min(10, max(2, report.n // 20))
            yield _titled("Calibration", plots.calibration(cases.truth, cases.scores, bins=bins))


def _titled(words: str, picture: plots.Picture) -> plots.Picture:
    title(picture.ax, words)
    return picture
