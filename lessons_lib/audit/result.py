"""What the placebo tests found, in a picture and in words."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from statistics import fmean

import mistune

from .. import plots
from ..plots.placebo_runs import written
from ..wording import as_code
from .inputs import Scale
from .tables import Outcomes

NAMES = {
    "labels": "Labels shuffled",
    "known-later": "Labels shuffled, and given away by the later columns",
    "copies": "A random label for each row and its copies",
    "groups": "A random label for each group",
    "groups-alike": "The same, with each group's rows made alike",
}
_CAUSES = {
    "labels": (
        "**The figure has seen its own labels.** With the labels shuffled there is nothing to "
        "learn, yet it gave {figure} on average, where chance is {chance}. So the labels of the "
        "test rows reach the model, or choose the figure. Look for the label among the features; "
        "for rows that are used both to train and to test; for encoding, selecting or "
        "oversampling before the split; and for the best of several figures being the one "
        "reported."
    ),
    "known-later": (
        "**The model uses something that is known too late.** With random labels that only "
        "{known_later} gave away, it gave {figure} on average, where chance is {chance}. Look for "
        "a feature that is such a column, or is worked out from one. No way of splitting the "
        "rows can mend that."
    ),
    "copies": (
        "**Copies of a row are on both sides of the split.** With one random label for each row "
        "and its exact copies, it gave {figure} on average, where chance is {chance}. Drop the "
        "copies before you split. If they are separate cases that only look the same, add a "
        "column that tells them apart."
    ),
    "groups": (
        "**Related rows are on both sides of the split.** With one random label for each "
        "{groups}, it gave {figure} on average, where chance is {chance}. So a test row's label "
        "can be had from other rows with the same {groups}. Keep those rows together in every "
        "split, and make no feature from their outcomes."
    ),
    "groups-alike": (
        "**Related rows are on both sides of the split.** With one random label for each "
        "{groups}, and rows with the same {groups} made alike, it gave {figure} on average, where "
        "chance is {chance}. This model may gain little by it on the real features, but "
        "another could gain a lot. Keep those rows together in every split."
    ),
    "ignores-table": (
        "**The figure is {real} whatever the labels are.** It must be worked out from the table "
        "that the function is given, with {label} as the label, by a model whose output depends "
        "on the features. Look for a number that is typed in, or a table that is read from "
        "elsewhere."
    ),
    "no-signal": (
        "**It cannot find a signal that is there.** The placebos show no leak. But when the "
        "label was made to follow a feature exactly, it still gave little better than chance, "
        "so that pass means nothing. Check that it takes {label} from the table that it is "
        "given, that each prediction is set against its own row's label, and that the scores "
        "are not the wrong way round."
    ),
}
_UNSEEN = (
    "A pass does not show that the figure is right. Placebos cannot see a small leak, such as "
    "standardising before the split or choosing among a few models on the test set. Nor can they "
    "see a biased sample, a weak baseline, the wrong metric, or a world that changes."
)
_ACCURACY = (
    "**Is the figure an AUC?** On shuffled labels it is near the share of the commonest class, as "
    "an accuracy would be. `score`, and `cross_val_score` with no `scoring`, give an accuracy. If "
    "it is an AUC, read on.\n\n"
)
_FAR_BELOW_CHANCE = -0.1
_HIDDEN = (
    "Here the model fits noise, and so did worse than chance on shuffled labels, which can hide a "
    "larger leak too. An AUC, or for amounts a correlation, is a sharper test, since fitting "
    "noise does not lower it."
)


@dataclass(frozen=True)
class Placebo:
    """`figures` has one for each run."""

    name: str
    figures: list[float]
    failed: bool

    @property
    def mean(self) -> float:
        return fmean(self.figures)


@dataclass(repr=False)
class Audit:
    """`real` is the figure on the real table, and `control` that on one with a planted signal.

    `planted_in` is the feature in which that signal was found, if it was. The control is not run
    once a placebo has failed.
    """

    scale: Scale
    outcomes: Outcomes
    real: float
    placebos: dict[str, Placebo] = field(default_factory=dict)
    control: float | None = None
    planted_in: Hashable | None = None

    @property
    def _failures(self) -> list[str]:
        if self.planted_in is not None:
            return []
        never_moves = {*self.placebos["labels"].figures, self.control} <= {self.real, None}
        # A model that has memorised its test rows does use the table, and is perfect on any.
        if never_moves and self.real != self.scale.perfect:
            return ["ignores-table"]
        return [flaw for flaw, each in self.placebos.items() if each.failed] or ["no-signal"]

    @property
    def flaw(self) -> str | None:
        """The first kind of flaw that was found."""
        return self._failures[0].removesuffix("-alike") if self._failures else None

    @property
    def passed(self) -> bool:
        return not self._failures

    def __bool__(self) -> bool:
        return self.passed

    @property
    def explanation(self) -> str:
        """The verdict, in Markdown."""
        shown, outcomes = self._shown, self.outcomes
        if self.passed:
            assert self.control is not None
            return (
                f"**No leak was found.** The real table gave {shown(self.real)}. No placebo did "
                "clearly better than chance, and a signal planted in "
                f"{as_code([self.planted_in])} was found, at {shown(self.control)}.\n\n"
                f"{_UNSEEN} {self._hidden}"
            ).strip()
        return self._maybe_an_accuracy + "\n\n".join(
            _CAUSES[flaw].format(
                figure=shown(self.placebos[flaw].mean) if flaw in self.placebos else "",
                real=shown(self.real),
                chance=shown(self.scale.chance),
                label=as_code([outcomes.label]),
                groups=as_code([outcomes.groups]),
                known_later=as_code(outcomes.known_later),
            )
            for flaw in self._failures
        )

    def picture(self) -> plots.Picture:
        rows = {"The real table": [self.real]}
        rows |= {each.name: each.figures for each in self.placebos.values()}
        if self.control is not None:
            rows["A planted signal, which must be found"] = [self.control]
        failed = [each.name for each in self.placebos.values() if each.failed]
        failed += list(rows)[-1:] if self.control is not None and not self.passed else []
        return plots.placebos(
            rows, chance=self.scale.chance, metric=self.scale.metric, failed=failed
        )

    def __repr__(self) -> str:
        return f"{self.picture()!r}\n\n{self._in_full.replace('**', '')}"

    def _repr_html_(self) -> str:
        words = mistune.markdown(self._in_full, escape=True)
        return f'{self.picture()._repr_html_()}<div style="max-width:760px">{words}</div>'

    @property
    def _maybe_an_accuracy(self) -> str:
        """An accuracy that is taken for an AUC fails on shuffled labels, with no leak at all."""
        commonest = self.outcomes.table[self.outcomes.label].value_counts(normalize=True).max()
        is_near = -0.4 < (self.placebos["labels"].mean - commonest) / (1 - commonest) < 0.1
        return _ACCURACY if self.scale.is_auc and self.flaw == "labels" and is_near else ""

    @property
    def _hidden(self) -> str:
        """An AUC is not lowered by fitting noise, but an error or an accuracy is."""
        shuffled = self.scale.skill(self.placebos["labels"].mean)
        return _HIDDEN if shuffled < _FAR_BELOW_CHANCE and not self.scale.is_auc else ""

    @property
    def _in_full(self) -> str:
        """For someone who chose the arguments, a pass also says which they left out."""
        missing = {
            "related rows (`groups=`)": self.outcomes.groups is None,
            "columns that are known too late (`known_later=`)": not self.outcomes.known_later,
        }
        kinds = " or ".join(kind for kind, is_missing in missing.items() if is_missing)
        not_tried = f" There was no test for {kinds}, since none were named."
        return self.explanation + (not_tried if kinds and self.passed else "")

    def _shown(self, figure: float) -> str:
        return written(figure, self.scale.chance)
