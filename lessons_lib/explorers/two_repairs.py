"""Lesson 17: a sigmoid repair needs few cases, and an isotonic one can mend more faults."""

from collections.abc import Callable

import numpy as np

from .. import metrics, style
from ..metrics.inputs import Array, Floats
from ..plots.canvas import is_narrow, new_figure, title
from ..plots.curves import calibration_bins, calibration_frame
from .controls import choice, slider, stepped_slider
from .layout import key_on_top, rearrange
from .runner import Explorer, Numbers

_NEW_CASES = 20_000
_SIZES = (30, 100, 300, 1000, 3000, 10_000)
_SAMPLES = 5
_BINS = 10
# Each turns the logarithm of the true odds into that of the model's, and keeps the order.
_FAULTS: dict[str, Callable[[Floats], Floats]] = {
    "Too high": lambda true: true + np.log(9),
    "Too sure": lambda true: 3 * true,
    "Lopsided": lambda true: np.where(true > 0, 3 * true, true / 4),
}


def _probability(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _simulated(rng: np.random.RandomState, cases: int) -> tuple[Floats, Array]:
    """The logarithm of each case's true odds, and its label."""
    log_odds = rng.normal(-0.5, 1.8, cases)
    return log_odds, rng.uniform(size=cases) < _probability(log_odds)


def repaired(scores: Floats, positive: Array, new_scores: Floats) -> dict[str, Floats]:
    """Learn both repairs as `CalibratedClassifierCV` does, and apply them to `new_scores`."""
    # Here, because it would double every lesson's start-up time.
    from sklearn.isotonic import IsotonicRegression
    from sklearn.linear_model import LogisticRegression

    # Platt's method takes each label to be a little short of certain, so each case counts as
    # part positive and part negative.
    share = np.where(positive, 1 - 1 / (positive.sum() + 2), 1 / ((~positive).sum() + 2))
    sigmoid = LogisticRegression(C=1e9, tol=1e-8).fit(
        np.tile(scores, 2).reshape(-1, 1),
        np.repeat([1, 0], len(scores)),
        sample_weight=np.append(share, 1 - share),
    )
    isotonic = IsotonicRegression(y_min=0, y_max=1, out_of_bounds="clip").fit(scores, positive)
    return {
        "Sigmoid": sigmoid.predict_proba(new_scores.reshape(-1, 1))[:, 1],
        "Isotonic": isotonic.predict(new_scores).clip(0, 1),
    }


def two_repairs(seed: int = 0) -> Explorer:
    """Simulated probabilities, repaired on a sample of cases and checked on new ones."""
    rng = np.random.RandomState(seed)
    new_log_odds, new_labels = _simulated(rng, _NEW_CASES)
    samples = [_simulated(rng, max(_SIZES)) for _ in range(_SAMPLES)]

    figure, axes = new_figure(2, height=3.3)
    before, after = {}, {}
    for ax, method in zip(axes, ("Sigmoid", "Isotonic"), strict=True):
        calibration_frame(ax)
        title(ax, f"{method} repair")
        (before[method],) = ax.plot([], [], "s--", color=style.MUTED, markersize=3, linewidth=1)
        (after[method],) = ax.plot([], [], "o-", color=style.SERIES[0], markersize=5)
    key, words = [before["Sigmoid"], after["Sigmoid"]], ["before", "after"]
    if is_narrow():
        rearrange(figure, [(2.55, axes)])  # two squares would be no larger if they were stacked
        axes[1].set(ylabel="", yticklabels=[])
        key_on_top(axes[0], key, words, ncols=2)
    else:
        figure.legend(key, words, frameon=False, loc="outside right center", fontsize=9.5)

    def update(fault: str, cases: int, sample: int) -> Numbers:
        log_odds, labels = (column[:cases] for column in samples[sample - 1])
        new_scores = _FAULTS[fault](new_log_odds)
        faulty = _probability(new_scores)
        repairs = repaired(_FAULTS[fault](log_odds), labels, new_scores)
        for method, mended in repairs.items():
            before[method].set_data(*calibration_bins(new_labels, faulty, _BINS)[:2])
            after[method].set_data(*calibration_bins(new_labels, mended, _BINS)[:2])
        return {
            name: f"Brier {style.decimal(metrics.brier_score_loss(new_labels, p))}, "
            f"AUC {style.decimal(metrics.roc_auc_score(new_labels, p))}"
            for name, p in ({"Before": faulty} | repairs).items()
        }

    return Explorer(
        f"Calibration curves on {_NEW_CASES:,} new simulated cases, before and after a sigmoid "
        "repair and an isotonic repair. Both repairs are learned from one sample of other cases.",
        {
            "fault": choice("Fault", list(_FAULTS)),
            "cases": stepped_slider("Cases for repair", 100, _SIZES, "{:,}".format),
            "sample": slider("Sample", 1, 1, _SAMPLES),
        },
        figure,
        [*before.values(), *after.values()],
        update,
    )
