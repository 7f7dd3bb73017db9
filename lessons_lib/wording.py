"""Counts, ratios and names, as text for pictures, explorers and verdicts."""

from collections.abc import Hashable, Iterable

from . import style
from .metrics import Counts

# For each metric: the outcomes above the line, those below it, and who those are.
RATIOS = {
    "accuracy": (("tp", "tn"), ("tp", "fn", "fp", "tn"), "everyone"),
    "precision": (("tp",), ("tp", "fp"), "those flagged"),
    "recall": (("tp",), ("fn", "tp"), "the positives"),
    "specificity": (("tn",), ("fp", "tn"), "the negatives"),
}


def as_fraction(counts: Counts, metric: str) -> str:
    """A metric of `RATIOS` with its counts.

    >>> as_fraction(Counts(tp=5, fn=1, fp=3, tn=991), "precision")
    '5/8 = 62.5%'
    """
    above, below, _ = RATIOS[metric]
    return style.fraction(*(sum(getattr(counts, o) for o in part) for part in (above, below)))


def in_words(counts: Counts) -> str:
    return ", ".join(f"{o.upper()} {getattr(counts, o):,}" for o in style.OUTCOMES)


def as_code(columns: Iterable[Hashable]) -> str:
    """As code, so that a column's name is never taken for Markdown or a formula."""
    names = ["`" + " ".join(str(column).replace("`", "'").split()) + "`" for column in columns]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
