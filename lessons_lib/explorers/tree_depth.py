"""Lesson 02: a deeper tree fits its training fruit better, and new fruit only up to a point."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from .. import style
from ..deliveries import delivery, mislabelled
from ..metrics.inputs import Array
from ..plots.blocks import Blocks
from ..plots.canvas import is_narrow, new_figure
from ..plots.dots import Dots, legend
from ..plots.fruit import FEATURES, KEY
from .controls import slider, stepped_slider
from .dragging import Drag
from .layout import headroom
from .runner import Explorer, Numbers

DEPTHS = range(1, 17)
NOISES = (0, 0.1, 0.2, 0.3, 0.4)
TRAINING_CRATES, VALIDATION_CRATES = 2, 20
_WHOLE_PICTURE = (*FEATURES["colour"][1], *FEATURES["weight"][1])


@dataclass(frozen=True)
class Trees:
    """A tree of each depth, fitted to the same fruit, and how many fruit each gets right."""

    X: Array
    y: Array
    first_feature: str  # every depth starts with the same question
    first_cut: float
    orange_boxes: list[Array]
    training_right: Array
    validation_right: Array


@cache
def grow_trees(noise: float, seed: int = 0) -> Trees:
    from sklearn.tree import DecisionTreeClassifier

    X, y = delivery(TRAINING_CRATES, seed)
    X_new, y_new = delivery(VALIDATION_CRATES, seed + 1000)
    y, y_new = mislabelled(y, noise, seed), mislabelled(y_new, noise, seed)
    trees = [DecisionTreeClassifier(max_depth=d, random_state=0).fit(X, y) for d in DEPTHS]
    return Trees(
        X,
        y,
        ("colour", "weight")[trees[0].tree_.feature[0]],
        trees[0].tree_.threshold[0],
        [np.reshape(list(_orange_boxes(t.tree_, 0, _WHOLE_PICTURE)), (-1, 4)) for t in trees],
        np.array([np.sum(tree.predict(X) == y) for tree in trees]),
        np.array([np.sum(tree.predict(X_new) == y_new) for tree in trees]),
    )


def _orange_boxes(tree: Any, node: int, box: tuple[float, ...]) -> Iterator[tuple[float, ...]]:
    """The parts of a box (left, right, low, high) that the tree calls Orange, from this node."""
    if tree.children_left[node] < 0:
        if tree.value[node].argmax() == 1:
            yield box
        return
    below, above = list(box), list(box)
    side = 2 * tree.feature[node]
    below[side + 1] = above[side] = tree.threshold[node]
    yield from _orange_boxes(tree, tree.children_left[node], tuple(below))
    yield from _orange_boxes(tree, tree.children_right[node], tuple(above))


def tree_depth() -> Explorer:
    """A decision tree's rule, and its accuracy on training and validation fruit at each depth."""
    grown = {noise: grow_trees(noise) for noise in NOISES}
    trained_on, validated_on = 100 * TRAINING_CRATES, 100 * VALIDATION_CRATES

    figure, (crate, curves) = new_figure(
        2, height=3.4, width_ratios=[1.15, 1], narrow_heights=[2.4, 2.2]
    )
    (xlabel, xlim), (ylabel, ylim) = FEATURES["colour"], FEATURES["weight"]
    crate.set(xlabel=xlabel, xlim=xlim, ylabel=ylabel, ylim=ylim)
    legend(crate, KEY, ncols=2, loc="lower left", bbox_to_anchor=(0, 0.98))
    boxes = Blocks(crate, (style.VERMILLION, 0.22))
    others, oranges = Dots(crate, style.NEGATIVE, 3.5), Dots(crate, style.POSITIVE, 3.5)
    (question,) = crate.plot([], [], ":", color=style.INK, linewidth=1.6)

    curves.set(xlim=(0.5, DEPTHS[-1] + 0.5), ylim=(40, 102), xticks=[1, *DEPTHS[3::4]])
    curves.set(xlabel="depth of the tree", ylabel="accuracy (%)")
    headroom(curves, 0.2 if is_narrow() else 0.1)
    marker = curves.axvline(0, color=style.HIGHLIGHT, linewidth=7, zorder=1)
    (training,) = curves.plot([], [], "--", color=style.INK, label="training")
    (validation,) = curves.plot([], [], color=style.PURPLE, linewidth=2.2, label="validation")
    curves.legend(ncols=2, loc="lower left", bbox_to_anchor=(0, 0.98), frameon=False, fontsize=9.5)

    def update(depth: int, noise: float) -> Numbers:
        trees, chosen = grown[noise], DEPTHS.index(depth)
        boxes.move_to(*trees.orange_boxes[chosen].T)
        others.move_to(*trees.X[trees.y == 0].T)
        oranges.move_to(*trees.X[trees.y == 1].T)
        cut = [trees.first_cut] * 2
        question.set_data((cut, ylim) if trees.first_feature == "colour" else (xlim, cut))
        marker.set_xdata([depth, depth])
        training.set_data(DEPTHS, 100 * trees.training_right / trained_on)
        validation.set_data(DEPTHS, 100 * trees.validation_right / validated_on)
        return {
            "First question (dotted)": f"{trees.first_feature} above {trees.first_cut:g}?",
            "Training accuracy": style.fraction(trees.training_right[chosen], trained_on),
            "Validation accuracy": style.fraction(trees.validation_right[chosen], validated_on),
        }

    return Explorer(
        "The training fruit by colour and weight, shaded where the tree says Orange. "
        "A dotted line marks the tree's first question. "
        "Curves show its training and validation accuracy at every depth.",
        {
            "depth": slider("Depth of the tree", 12, DEPTHS[0], DEPTHS[-1]),
            "noise": stepped_slider("Labels that are wrong", 0.1, NOISES, style.percent),
        },
        figure,
        [boxes, others, oranges, question, marker, training, validation],
        update,
        drags=[Drag("depth", curves)],
    )
