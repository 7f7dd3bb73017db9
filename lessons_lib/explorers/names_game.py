"""Lesson 05: be the model. Retrieve names from memory, and get a precision and a recall."""

from typing import Any

from .. import style
from ..display import guest_lists
from ..plots.canvas import is_narrow, new_figure
from ..plots.dots import Dots, legend
from .controls import choice, slider, typed_text
from .runner import Explorer, Numbers

_KEY = {
    "tp": "woman, named (TP)",
    "fn": "woman, forgotten (FN)",
    "fp": "man, named (FP)",
    "tn": "man, left out (TN)",
}


def _start_again(before: dict[str, Any], moved: str, value: Any) -> dict[str, Any]:
    return {"stage": guest_lists.STUDY, "typed": ""} if moved == "guest_list" else {}


def names_game() -> Explorer:
    """See ten guests, then name the five women from memory."""
    figure, (ax,) = new_figure(height=2.1, narrow_heights=[2.1])
    ax.set(xlim=(-0.5, 4.5), ylim=(1.5, -0.5))
    ax.set_axis_off()
    places = [(i % 5, i // 5) for i in range(10)]
    for x, y in places:
        ax.bar(x, 0.9, 0.94, y - 0.45, color="#f3f5f7", edgecolor=style.FAINT)
    size = 9.5 if is_narrow() else 11
    cards = [ax.text(x, y + 0.1, "", ha="center", va="center", fontsize=size) for x, y in places]
    marks = {outcome: Dots(ax, mark, 8) for outcome, mark in style.OUTCOMES.items()}
    key = [(style.OUTCOMES[outcome], words) for outcome, words in _KEY.items()]
    across = 2 if is_narrow() else 4
    legend(ax, key, ncols=across, loc="upper center", bbox_to_anchor=(0.5, 0), fontsize=9)

    def update(guest_list: int, stage: str, typed: str) -> Numbers:
        guests, outcomes = guest_lists.guests(guest_list), guest_lists.outcomes(guest_list, typed)
        for card, (name, is_woman) in zip(cards, guests.items(), strict=True):
            shown = f"{name}\n({'woman' if is_woman else 'man'})"
            card.set_text("?" if stage == guest_lists.TYPE else shown)
        for outcome, dots in marks.items():
            own = [place for place, o in zip(places, outcomes, strict=True) if o == outcome]
            dots.move_to([x for x, _ in own], [y - 0.29 for _, y in own])
            dots.set_visible(stage == guest_lists.MARK)
        return guest_lists.numbers(guest_list, stage, typed)

    return Explorer(
        "Ten cards with the names of five women and five men, to study, hide and mark.",
        {
            "guest_list": slider("Guest list", 1, 1, len(guest_lists.GUEST_LISTS)),
            "stage": choice("Step", guest_lists.STAGES),
            "typed": typed_text("The women were", "names, with spaces or commas between"),
        },
        figure,
        [*cards, *marks.values()],
        update,
        knock_on=_start_again,
    )
