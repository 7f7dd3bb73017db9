"""Lesson 15: how far shuffled folds flatter a model, by how many scans a patient has."""

from functools import cache

import numpy as np

from .. import linked_rows, splits, style
from ..metrics.inputs import Array
from ..plots.blocks import Blocks
from ..plots.canvas import new_figure, wrapped
from ..plots.dots import Dots, legend
from ..plots.segments import set_segments
from .controls import stepped_slider
from .runner import Explorer, Numbers

_PATIENTS, _DRAWN = 100, 8
_SHOWN = [10, 11]  # two features in which the drawn patients do not hide each other
_EACH = (1, 2, 3, 5, 10)
_LIKENESS = (0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.99)
_SEED = 2


def _accuracy_of_nearest(distances: Array, y: Array, folds: list[Array]) -> float:
    """Each held-out scan gets the label of the closest scan outside its fold."""
    accuracies = []
    for fold in folds:
        to_training = distances[fold]
        to_training[:, fold] = np.inf
        accuracies.append(np.mean(y[to_training.argmin(axis=1)] == y[fold]))
    return float(np.mean(accuracies))


@cache
def _result(each: int, likeness: float) -> tuple[linked_rows.Scans, float, float, int]:
    """The scans, both estimates, and how many shuffled scans have their patient in training."""
    X, y, patient = scans = linked_rows.scans(_PATIENTS, each, likeness=likeness, seed=_SEED)
    distances = np.sum(X**2, axis=1) - 2 * X @ X.T  # squared, less an amount for each row
    shuffled, grouped = splits.shuffled_folds(len(y)), splits.grouped_folds(patient)
    seen = sum(int(np.isin(patient[fold], np.delete(patient, fold)).sum()) for fold in shuffled)
    by_scan, by_patient = (_accuracy_of_nearest(distances, y, f) for f in (shuffled, grouped))
    return scans, by_scan, by_patient, seen


def same_patient() -> Explorer:
    """Scans that say nothing about illness, cross-validated by shuffled and by grouped folds."""
    results = {(each, alike): _result(each, alike) for each in _EACH for alike in _LIKENESS}

    figure, (cloud, bars) = new_figure(
        2, height=3.2, width_ratios=[1.5, 1], narrow_heights=[2.8, 1.7]
    )
    drawn = np.vstack([r[0].X[: _DRAWN * each, _SHOWN] for (each, _), r in results.items()])
    across, up = zip(drawn.min(axis=0) - 0.15, drawn.max(axis=0) + 0.15, strict=True)
    cloud.set(xlim=across, ylim=up, xticks=[], yticks=[], ylabel="another feature")
    cloud.set_xlabel(f"one feature ({_DRAWN} of the {_PATIENTS} patients)")
    (spokes,) = cloud.plot([], [], color=style.MUTED, linewidth=0.6)
    ill, well = Dots(cloud, style.POSITIVE, 5), Dots(cloud, style.NEGATIVE, 5)
    marks = [(style.POSITIVE, "ill"), (style.NEGATIVE, "well")]
    legend(cloud, marks, ncols=2, loc="lower left", bbox_to_anchor=(-0.03, 1), borderpad=0)
    cloud.set_title(wrapped("lines join one patient's scans", 20), fontsize=9.5, loc="right")

    bars.set(xlim=(-0.6, 1.6), ylim=(0, 102), ylabel=wrapped("cross-validated accuracy (%)", 20))
    bars.set_xticks([0, 1], ["shuffled\nfolds", "grouped\nfolds"])
    bars.set_title("dashed: the truth, on new patients", fontsize=9.5)
    estimates = Blocks(bars, (style.PURPLE, 0.45))
    truth = bars.axhline(50, color=style.INK, linestyle="--")

    def update(each: int, likeness: float) -> Numbers:
        (X, y, _), by_scan, by_patient, seen = results[each, likeness]
        points, is_ill = X[: _DRAWN * each, _SHOWN], y[: _DRAWN * each] == 1
        ill.move_to(*points[is_ill].T)
        well.move_to(*points[~is_ill].T)
        centres = np.repeat(points.reshape(_DRAWN, each, 2).mean(axis=1), each, axis=0)
        set_segments(spokes, centres[:, 0], points[:, 0], centres[:, 1], points[:, 1])
        estimates.move_to([-0.3, 0.7], [0.3, 1.3], 0, [100 * by_scan, 100 * by_patient])
        return {
            "Shuffled folds": style.percent(by_scan, 0),
            "Grouped folds": style.percent(by_patient, 0),
            "Patient also in training, if shuffled": style.fraction(seen, len(y)),
        }

    return Explorer(
        "Some patients' scans, and the accuracy that shuffled folds and grouped folds report.",
        {
            "each": stepped_slider("Scans of each patient", 10, _EACH),
            "likeness": stepped_slider("How alike they are", 0.9, _LIKENESS, style.percent),
        },
        figure,
        [spokes, ill, well, estimates, truth],
        update,
    )
