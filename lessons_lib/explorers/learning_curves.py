"""Lesson 17: more training cases help a model that overfits, and not one that underfits."""

from functools import cache

import numpy as np

from .. import datasets, style
from ..metrics.inputs import Floats
from ..plots.canvas import new_figure
from .controls import choice, stepped_slider
from .dragging import Drag
from .layout import headroom, key
from .runner import Explorer, Numbers

_SIZES = (100, 200, 300, 500, 750, 1000)
_ALL_PIXELS, _FIFTH_ROW = range(64), range(32, 40)
# The pixels that each model sees, and its C.
_MODELS = {"Ours": (_ALL_PIXELS, 0.1), "C = 10": (_ALL_PIXELS, 10), "One row": (_FIFTH_ROW, 0.1)}


@cache
def _measured(pixels: range, c: float, seed: int) -> tuple[Floats, Floats]:
    """Average precision in training and in validation: a row for each size, a column each fold."""
    # Here, because it would double every lesson's start-up time.
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, learning_curve, train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    pictures, digit = datasets.digits()
    is_eight = (digit == 8).astype(int)
    # The lesson's own split, so that its test set stays unseen.
    rest, _, labels, _ = train_test_split(
        pictures[:, pixels], is_eight, test_size=0.3, stratify=is_eight, random_state=seed
    )
    classifier = LogisticRegression(C=c, class_weight="balanced", max_iter=1000)
    _, training, validation = learning_curve(
        make_pipeline(StandardScaler(), classifier),
        rest,
        labels,
        train_sizes=_SIZES,
        cv=StratifiedKFold(5, shuffle=True, random_state=seed),
        scoring="average_precision",
        shuffle=True,
        random_state=seed,
    )
    return training, validation


def learning_curves(seed: int = 0) -> Explorer:
    """Three models that look for handwritten eights, each trained on more and more cases."""
    curves = {name: _measured(*model, seed) for name, model in _MODELS.items()}

    figure, (ax,) = new_figure(height=3.2, narrow_heights=[3.1])
    ax.set(xlim=(50, 1050), ylim=(0, 1.04), xticks=_SIZES)
    ax.set(xlabel="training cases", ylabel="average precision")
    (trained,) = ax.plot([], [], "s--", color=style.SERIES[1], markersize=5, label="training")
    (validated,) = ax.plot([], [], "o-", color=style.SERIES[0], markersize=5, label="validation")
    (each_fold,) = ax.plot([], [], "_", color=style.SERIES[0], alpha=0.5, label="single folds")
    upright = ax.axvline(0, color=style.HIGHLIGHT, linewidth=3, zorder=1)
    headroom(ax, 0.1)
    key(ax, narrow_columns=3)

    def update(model: str, cases: int) -> Numbers:
        sizes = _SIZES[: _SIZES.index(cases) + 1]
        training, validation = (table[: len(sizes)] for table in curves[model])
        trained.set_data(sizes, training.mean(axis=1))
        validated.set_data(sizes, validation.mean(axis=1))
        each_fold.set_data(np.repeat(sizes, validation.shape[1]), validation.ravel())
        upright.set_xdata([cases] * 2)
        last = validation[-1]
        return {
            "Training": style.decimal(training[-1].mean(), 2),
            "Validation": style.decimal(last.mean(), 2),
            "Single folds": f"{style.decimal(last.min(), 2)} to {style.decimal(last.max(), 2)}",
        }

    return Explorer(
        "A learning curve: average precision on the training cases and on the validation cases, "
        "against the number of training cases, for a model that looks for handwritten eights.",
        {
            "model": choice("Model", list(_MODELS)),
            "cases": stepped_slider("Training cases", 500, _SIZES, "{:,}".format),
        },
        figure,
        [trained, validated, each_fold, upright],
        update,
        drags=[Drag("cases", ax)],
    )
