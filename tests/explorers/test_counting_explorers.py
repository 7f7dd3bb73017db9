"""What the explorers of lessons 00, 01 and 04 to 06 draw and say."""

import numpy as np
import pytest
from scipy.stats import binom

from lessons_lib import examples, explorers
from lessons_lib.explorers.binomial import chances_of_each_total
from lessons_lib.plots.dots import Dots


def dots_drawn(explorer):
    """The number of dots of each outcome, in each axes that has any."""
    drawn = {}
    for dots in (artist for artist in explorer.moving if isinstance(artist, Dots)):
        outcome = "".join(word[0] for word in dots.mark.name.split())
        drawn.setdefault(dots.axes, {})[outcome] = len(dots.points)
    return list(drawn.values())


def test_always_no():
    explorer = explorers.always_no().set(ill=500)
    assert explorer.numbers["Right answers"] == "500/1,000 = 50%"
    assert dots_drawn(explorer) == [{"tp": 0, "fn": 500, "fp": 0, "tn": 500}]


def test_draw_a_rule_rings_the_wrong_fruit():
    explorer = explorers.draw_a_rule().set(colour=67, weight=110)
    assert explorer.numbers["Accuracy"] == "96/100 = 96%"
    (rings,) = explorer.figure.axes[0].lines
    assert len(rings.get_xdata()) == 4


def test_guessers_start_at_nine_to_one_and_agree_when_balanced():
    explorer = explorers.guessers()
    assert [text[:3] for text in explorer.numbers.values()] == ["50%", "82%", "90%"]
    assert set(explorer.set(classes=5, imbalance=1).numbers.values()) == {"20%, usually 12% to 28%"}
    assert explorer.set(classes=2, size=10).numbers["Guess evenly"] == "50%, usually 20% to 80%"


def test_chances_are_binomial():
    expected = binom.pmf(np.arange(501), 500, 0.98)
    assert chances_of_each_total(500, 0.98) == pytest.approx(expected)


def test_four_cells_starts_as_the_worked_example_in_both_panels():
    assert dots_drawn(explorers.four_cells()) == [vars(examples.ORANGES_FINDS_ALL)] * 2


@pytest.mark.parametrize(
    ("name", "preset", "counts"),
    [
        ("hundred_people", "Flag nobody", examples.CANCER_NOBODY),
        ("hundred_people", "Flag everybody", examples.CANCER_EVERYBODY),
        ("hundred_people", "Flag one sure case", examples.CANCER_ONE_CASE),
        ("thousand_cases", "Flag everybody", examples.THOUSAND_EVERYBODY),
        ("thousand_cases", "Flag eight", examples.THOUSAND_EIGHT),
        ("thousand_cases", "Flag nobody", examples.THOUSAND_NOBODY),
    ],
)
def test_presets_draw_the_worked_examples(name, preset, counts):
    explorer = getattr(explorers, name)()
    explorer.controls[preset].click()
    assert dots_drawn(explorer) == [vars(counts)]


def test_mammography_gives_the_published_precision():
    explorer = explorers.thousand_cases()
    explorer.controls["Mammography"].click()
    assert explorer.numbers["Precision in a very large crowd"] == "4.4%"


def test_names_game_accepts_a_name_with_its_accent():
    explorer = explorers.names_game().set(stage="3. Mark it", typed="Lucía Lucia Tomás")
    assert list(explorer.numbers.values()) == ["1/2 = 50%", "1/5 = 20%", "none"]


def test_names_game_hides_the_names_and_marks_each_once():
    explorer = explorers.names_game().set(stage="2. Hide and type")
    assert "Ingrid" not in str(explorer.numbers) + str(explorer.figure.axes[0].texts[:])
    explorer.set(stage="3. Mark it", typed="INGRID,ingrid Priya and Omar; Zoë")
    assert list(explorer.numbers.values()) == ["2/4 = 50%", "2/5 = 40%", "Zoë"]
    assert explorer.set(guest_list=2).values == {"guest_list": 2, "stage": "1. Study", "typed": ""}
