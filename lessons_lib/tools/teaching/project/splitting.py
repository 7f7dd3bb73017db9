"""Hold back rows as the model would meet them in use: later ones, and from new groups."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....project import data, measures
from ....project.data import Design
from ....tables import Refusal

SHARE_HELD_BACK = 0.25
FEWEST_HELD_BACK, FEWEST_GROUPS, FEWEST_IN_A_CLASS = 100, 20, 10
MOST_LABELLED, MOST_HELD_BACK = 20_000, 5_000
_MOST_MIXED = 0.05  # of the sets of copies, since a few may have been mislabelled
_NEARLY_ALL = 0.9  # of the rows have a value of their own, in a column of IDs
_NEARLY_SORTED = 0.9  # the correlation of each row's label with the next one's


def split(
    frame: Any, design: Design, warn: Callable[[str], None]
) -> tuple[dict[str, bytes], bytes]:
    """The students' files by name, and the file of labels that stays with the teacher."""
    rng = np.random.RandomState(0)
    is_held = _later(frame[design.time]) if design.time else _at_random(frame, design, rng)
    labelled, held = frame[~is_held], frame[is_held]
    if design.groups and (is_known := held[design.groups].isin(labelled[design.groups])).any():
        held = held[~is_known]
        if len(held) < FEWEST_HELD_BACK:
            raise Refusal(
                f"Only {len(held):,} of the later rows have a new {design.groups!r}. If the model "
                "will be used on the ones that it has seen, leave out --groups."
            )
        warn(
            f"Later rows were left out, as their {design.groups!r} is not new: {is_known.sum():,}."
        )
    # Shuffled, since a table is often sorted by its label.
    labelled = labelled.take(rng.permutation(len(labelled))[:MOST_LABELLED])
    held = held.take(rng.permutation(len(held))[:MOST_HELD_BACK])
    if design.time:
        labelled, held = (each.sort_values(design.time, kind="stable") for each in (labelled, held))
    _insist_on_enough(labelled, held, design)
    _refuse_a_telling_id(labelled, design)
    files = {
        data.DESIGN: design.as_json().encode(),
        data.LABELLED: _csv(labelled),
        data.NEW_ROWS: _csv(held.drop(columns=[design.label, *design.known_later])),
    }
    return files, _csv(held[[design.label]])


def _later(times: Any) -> Any:
    """Rows with the same time stay together."""
    share_after = 1 - times.value_counts(normalize=True).sort_index().cumsum()
    if len(share_after) < 3:
        raise Refusal(f"{times.name!r} needs three values: to train, to test and to hold back.")
    return times > (share_after.iloc[1:-1] - SHARE_HELD_BACK).abs().idxmin()


def _at_random(frame: Any, design: Design, rng: np.random.RandomState) -> Any:
    """A row's copies go with it."""
    unit = frame.index.to_series()
    if design.groups or repeats_are_copies(frame, design.label):
        unit = frame.groupby(design.groups or list(frame), dropna=False).ngroup()
    units = rng.permutation(unit.max() + 1)
    return unit.isin(units[: round(SHARE_HELD_BACK * len(units))])


def repeats_are_copies(frame: Any, label: str) -> bool:
    """Where rows that look the same often differ in label, they are separate cases."""
    features = [name for name in frame if name != label]
    repeats = frame[frame.duplicated(features, keep=False)]
    is_mixed = repeats.groupby(features, dropna=False)[label].nunique() > 1
    return bool(is_mixed.sum() <= _MOST_MIXED * len(is_mixed))


def _refuse_a_telling_id(frame: Any, design: Design) -> None:
    """No plain model tries the order of an ID, but a student can."""
    unseen = [design.label, design.time, *design.known_later]
    for name in frame.select_dtypes(exclude="float").columns.drop(unseen, errors="ignore"):
        rows = frame.dropna(subset=[name]).drop_duplicates(name).sort_values(name)
        labels = rows[design.label].rank()
        is_an_id = name == design.groups or len(rows) > _NEARLY_ALL * len(frame)
        can_tell = len(labels) >= FEWEST_HELD_BACK and labels[1:-1].nunique() > 1
        if is_an_id and can_tell and labels.autocorr() > _NEARLY_SORTED:
            raise Refusal(
                f"The order of {name!r} nearly gives the label away, and students would get that "
                "column. If it is an ID, delete it or deal its values out afresh. If it is known "
                "only later, name it with --known-later."
            )


def _insist_on_enough(labelled: Any, held: Any, design: Design) -> None:
    counts = {"rows": (len(held), FEWEST_HELD_BACK)}
    if design.groups:
        counts[f"values of {design.groups!r}"] = (held[design.groups].nunique(), FEWEST_GROUPS)
    if design.measure is not measures.MAE:
        for each in sorted({*labelled[design.label], *held[design.label]}):
            fewest = min((rows[design.label] == each).sum() for rows in (labelled, held))
            counts[f"rows whose {design.label!r} is {each}"] = (fewest, FEWEST_IN_A_CLASS)
    for what, (count, needed) in counts.items():
        if count < needed:
            raise Refusal(
                f"The table is too small. A quarter of it is held back, and one side then has "
                f"{count:,} {what}. It takes {needed} to tell skill from luck."
            )


def _csv(frame: Any) -> bytes:
    return str(frame.to_csv(index=False, lineterminator="\n")).encode(errors="replace")
