"""Lesson 02: fruit that is held out steadies the estimate, and is lost to training."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .. import splits, style
from ..deliveries import delivery
from ..metrics.inputs import Floats
from ..plots.blocks import Blocks
from ..plots.canvas import is_narrow, new_figure
from ..plots.dots import Dots, legend
from .controls import stepped_slider
from .runner import Explorer, Numbers

SHEDS, FRUIT = 40, 200
SIZES = (5, 10, 20, 40, 60, 100, 150, 180, 190)
_ESTIMATE = style.Mark("estimate, from the validation set", style.PURPLE, "o")
_LATER = style.Mark("accuracy on 2,000 later fruit", style.INK, "s", filled=False)


@dataclass(frozen=True)
class Sheds:
    """The accuracy of each shed's tree, on three sets of fruit."""

    training: Floats
    validation: Floats
    later: Floats


@cache
def try_in_every_shed(seed: int = 0) -> dict[int, Sheds]:
    """What happens with each size of validation set. Each shed has its own fruit."""
    from sklearn.tree import DecisionTreeClassifier

    X_all, y_all = delivery(SHEDS * FRUIT // 100, seed)
    X_later, y_later = delivery(20, seed + 1000)

    def accuracies(shed: int, size: int) -> list[float]:
        X, y = X_all[shed * FRUIT :][:FRUIT], y_all[shed * FRUIT :][:FRUIT]
        training, validation = splits.hold_out(FRUIT, size / FRUIT, seed=shed)
        tree = DecisionTreeClassifier(random_state=0).fit(X[training], y[training])
        right = tree.predict(X) == y
        later = tree.predict(X_later) == y_later
        return [right[training].mean(), right[validation].mean(), later.mean()]

    return {
        size: Sheds(*np.transpose([accuracies(shed, size) for shed in range(SHEDS)]))
        for size in SIZES
    }


def validation_size() -> Explorer:
    """Forty sheds' estimates of their trees' accuracy, beside how the trees go on to do."""
    results, shed = try_in_every_shed(), np.arange(1, SHEDS + 1)
    lowest = min(min(each.validation.min(), each.later.min()) for each in results.values())

    figure, (ax,) = new_figure(height=3.2, narrow_heights=[3.2])
    ax.set(xlim=(0, SHEDS + 1), ylim=(100 * lowest - 4, 103), xticks=[1, *shed[9::10]])
    ax.set(xlabel=f"shed (each has {FRUIT} fruit of its own)", ylabel="accuracy (%)")
    key = [(mark, mark.name) for mark in (_ESTIMATE, _LATER)]
    legend(ax, key, ncols=1 if is_narrow() else 2, loc="lower left", bbox_to_anchor=(0, 0.98))
    gaps = Blocks(ax, style.MUTED, snap=False)
    later, estimates = Dots(ax, _LATER, 7), Dots(ax, _ESTIMATE, 4.5)

    def update(size: int) -> Numbers:
        sheds = results[size]
        estimates.move_to(shed, 100 * sheds.validation)
        later.move_to(shed, 100 * sheds.later)
        gaps.move_to(shed - 0.04, shed + 0.04, 100 * sheds.validation, 100 * sheds.later)
        out_by = 100 * np.abs(sheds.validation - sheds.later).mean()
        return {
            "Left to train on": f"{FRUIT - size} fruit",
            "Mean training accuracy": style.percent(sheds.training.mean()),
            "Mean later accuracy": style.percent(sheds.later.mean()),
            "Estimates are out by": f"{style.decimal(out_by, 1)} points on average",
        }

    return Explorer(
        f"{SHEDS} sheds each train a tree. A line joins each shed's estimate of its accuracy to "
        "the accuracy that the tree has on later fruit.",
        {"size": stepped_slider("Fruit held out for validation", 10, SIZES)},
        figure,
        [gaps, later, estimates],
        update,
    )
