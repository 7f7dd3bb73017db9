"""Placebo tests: give an evaluation nothing to learn, and see whether it still finds something.

A sound evaluation reports chance on every placebo, however it is written. `tables.py` makes the
placebos, and this file runs them.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from .inputs import CannotAuditError, scale_of
from .result import NAMES, Audit, Placebo
from .running import Runner
from .tables import Outcomes, Recipe

__all__ = ["Audit", "CannotAuditError", "Placebo", "placebo", "placebo_tables"]

# Skill is the share of the way from chance to a perfect figure: an AUC of 0.65 has skill 0.3.
NEGLIGIBLE_SKILL = 0.02
SKILL_OF_A_FOUND_SIGNAL = 0.3
FEWEST_RUNS, MOST_RUNS = 3, 25
FALSE_ALARM_RATE = 0.0005  # for each t-test. It is small, since one is made after every run
SMALLEST_LEAK = 0.6  # in standard deviations of the runs. A smaller one would take too many
MOST_CONTROLS = 20


def placebo(
    evaluate: Callable[[Any], float],
    table: Any,
    label: Hashable,
    *,
    groups: Hashable | None = None,
    known_later: str | Sequence[Hashable] = (),
    metric: str = "AUC",
    chance: float | None = None,
    perfect: float | None = None,
    seed: int = 0,
) -> Audit:
    """Test `evaluate`, which takes a DataFrame and returns the figure that you would report.

    `label` is the column to predict. `groups` is a column whose values will all be new when the
    model is used, such as the patient or the day. `known_later` lists the columns that will not
    be known yet. If the figure is not an AUC, give its name as `metric`, what a model with no
    skill gets as `chance`, and what a faultless one gets as `perfect`.
    """
    scale = scale_of(metric, chance, perfect)
    outcomes = Outcomes(table, label, groups, known_later, scale.is_auc)
    rng = np.random.default_rng(seed)

    with Runner(evaluate, scale, seed) as runner:
        audit = Audit(scale, outcomes, real=runner.on_real(table))
        for flaw, recipe in outcomes.placebos().items():
            if flaw == "groups-alike" and _drops_copies(
                runner, recipe(np.random.default_rng(seed))
            ):
                recipe = outcomes.nearly_alike
            audit.placebos[flaw] = _run_until_clear(runner, NAMES[flaw], recipe, rng)
            if flaw in ("labels", "groups") and audit.placebos[flaw].failed:
                break  # the placebos after it would fail for the same reason

        # A constant would pass every placebo, so a pass needs a positive control as well.
        if not any(each.failed for each in audit.placebos.values()):
            for column in outcomes.likeliest_features()[:MOST_CONTROLS]:
                figure = runner.on("Planted signal", outcomes.with_signal_in(column, rng))
                if figure is not None and scale.skill(figure) >= SKILL_OF_A_FOUND_SIGNAL:
                    audit.control, audit.planted_in = figure, column
                    break
                if figure is not None and audit.control is None:
                    audit.control = figure

        # Or a model that the function shares with other code would be left fitted to a placebo.
        runner.on("The real table", table.copy())
    return audit


def placebo_tables(
    table: Any,
    label: Hashable,
    *,
    groups: Hashable | None = None,
    known_later: str | Sequence[Hashable] = (),
    metric: str = "AUC",
) -> dict[str, Recipe]:
    """For each placebo, a function that draws its table from a numpy Generator."""
    return Outcomes(table, label, groups, known_later, is_auc=metric == "AUC").placebos()


def _drops_copies(runner: Runner, table: Any) -> bool:
    """If it does, rows that are made exactly alike never reach both sides of its split."""
    name, is_copy = NAMES["groups-alike"], table.astype(str).duplicated()
    return runner.on(name, table[~is_copy].copy()) == runner.on(name, table)


def _run_until_clear(
    runner: Runner, name: str, recipe: Recipe, rng: np.random.Generator
) -> Placebo:
    """One run can be lucky, so go on until the runs are clearly at chance, or clearly not."""
    from scipy import stats

    figures: list[float] = []
    for _ in range(2 * MOST_RUNS):
        if (figure := runner.on(name, recipe(rng))) is None:
            continue  # by luck, perhaps, a fold had no positives
        figures.append(figure)
        if (runs := len(figures)) < FEWEST_RUNS:
            continue

        skills = [runner.scale.skill(each) for each in figures]
        excess, spread = np.mean(skills) - NEGLIGIBLE_SKILL, np.std(skills, ddof=1)
        standard_error = spread / np.sqrt(runs)
        if excess > stats.t.isf(FALSE_ALARM_RATE, runs - 1) * standard_error:
            return Placebo(name, figures, failed=True)
        if excess + standard_error <= SMALLEST_LEAK * spread or runs == MOST_RUNS:
            return Placebo(name, figures, failed=False)
    raise runner.gave_no_figure(name)
