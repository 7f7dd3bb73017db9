"""Make sense of a table of a model's predictions, and report on it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from ..tables import Refusal, listed, option
from .reading import fix_commands
from .reading.choices import Account, Choices
from .reading.files.sources import read_sources
from .reading.table_to_cases import read_cases
from .showing.report import Report

__all__ = ["SAMPLE_FILE", "Refusal", "Report", "live_threshold", "read_predictions", "upload"]

# Simulated: 500 deliveries, each late with just the probability that the model gives it.
SAMPLE_FILE = Path(__file__).with_name("deliveries.csv")


def read_predictions(
    source: Any,
    second_source: Any = None,
    *,
    truth: str | None = None,
    predicted: str | Sequence[str] | Literal[False] | None = None,
    score: str | Sequence[str] | Literal[False] | None = None,
    positive: object = None,
    task: str | None = None,
    threshold: float | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    drop_missing: bool = False,
    against: str | None = None,
    by: str | None = None,
    cluster: str | None = None,
    costs: tuple[float, float] | None = None,
    ignore: str | Sequence[str] | None = None,
    score_of: str | None = None,
    recode: Mapping[Any, Any] | None = None,
    exact_labels: bool = False,
    against_of: str | None = None,
    drop_rows: str | Sequence[str] | None = None,
    first_line: str | None = None,
    labels: Iterable[object] | None = None,
    progress: Callable[[str], None] = lambda message: None,
) -> Report:
    """Report on a path, an uploaded file or a DataFrame. See docs/your-own-data.md.

    Give two, in either order, if the truth and the predictions are apart.
    Raises `Refusal`, a ValueError, wherever going on would mean guessing.
    """
    if labels is not None:
        labels = (labels,) if isinstance(labels, str) else tuple(labels)
    given = dict(locals())
    del given["source"], given["second_source"], given["progress"]
    sources = [source] if second_source is None else [source, second_source]
    account, table = Account(), None
    choices = Choices(
        truth=truth,
        predicted=_the_last(predicted, "predicted", account),
        score=_the_last(score, "score", account),
        against=against,
        by=by,
        cluster=cluster,
        ignore=fix_commands.as_list(ignore),
        positive=positive,
        task=task,
        score_of=score_of,
        against_of=against_of,
        recode=recode or {},
        labels=None if labels is None else [str(label).strip() for label in labels],
        exact_labels=exact_labels,
        drop_missing=drop_missing,
        drop_rows=fix_commands.as_list(drop_rows),
        wants_scores=threshold is not None,
    )
    try:
        table, choices = read_sources(
            sources,
            choices,
            account,
            sheet=sheet,
            decimal=decimal,
            encoding=encoding,
            first_line=first_line,
            progress=progress,
        )
        if len(table) >= 500_000:
            progress(f"Measuring {len(table):,} rows")
        cases, reading = read_cases(table, choices, account)
        return Report(table.name, cases, reading, threshold, costs=costs)
    except Refusal as refusal:
        if table is not None and table.encoding_warning:  # it may be why a name was not found
            refusal.cause += f" {table.encoding_warning}"
        fix_commands.advise(
            refusal, given, lambda options: fix_commands.python_call(sources, options)
        )
        raise


def _the_last(columns: Any, role: str, account: Account) -> Any:
    """As on any command line. But whoever names two probably wants them compared."""
    *earlier, last = fix_commands.as_list(columns) or [None]
    if earlier := [str(name) for name in earlier if name != last]:
        account.warn(
            f"{option(role)} was given more than once, and only {last!r} was used. To compare it "
            f"with {listed(earlier)}, use {option('against')}."
        )
    return last


def live_threshold(report: Report) -> Any:
    """An explorer that moves the threshold through the report's own scores."""
    from ..explorers.task_list import add_tasks  # here, as in `upload`
    from .showing.threshold_explorer import threshold_explorer

    explorer = threshold_explorer(report)
    if _is_the_lessons(report):
        add_tasks(explorer, "live_threshold")
    return explorer


def _is_the_lessons(report: Report) -> bool:
    """Lesson 14's tasks would be untrue of another file, or of the sample read in another way."""
    if report.name != SAMPLE_FILE.name:
        return False
    return report.to_dict() == read_predictions(SAMPLE_FILE, positive="late").to_dict()


def upload() -> Any:
    """An upload button, with menus to settle how the file is read, and then its report."""
    from .showing.uploader import Uploader  # here, so that the command does not wait for matplotlib

    return Uploader(read_predictions)
