"""A value typed beside a slider is taken as it was meant, or refused in words."""

import pytest

from lessons_lib import explorers
from lessons_lib.explorers.readouts import shown, step_meant, steps

PERCENTAGES = ["0.1%", "1%", "10%", "95%", "99%", "100%"]


@pytest.mark.parametrize(
    ("typed", "labels", "meant"),
    [
        (" 99 % ", PERCENTAGES, "99%"),
        ("99.0", PERCENTAGES, "99%"),
        (".95", PERCENTAGES[2:], "95%"),
        ("0,1%", PERCENTAGES, "0.1%"),
        ("1,000", ["1", "1000"], "1000"),
        ("0,500", ["0.5", "500"], "0.5"),
        ("90", ["£9", "£90"], "£90"),
        ("−3", ["-3", "3"], "-3"),
        ("50%", ["0.50", "0.55"], "0.50"),
        ("9 TO 1", ["1 to 1", "9 to 1"], "9 to 1"),
        ("4", ["49 to 1", "4 to 1"], "4 to 1"),
        (" 3", ["3rd", "2nd", "1st"], "3rd"),
    ],
)
def test_usual_spellings(typed, labels, meant):
    assert step_meant(typed, labels) == meant


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("97%", "no step at 97%. The nearest are 95% and 99%"),
        ("97", "no step at 97. The nearest are 95% and 99%"),
        ("0.95", "could mean 0.95% or 95%"),
        ("1", "could mean 1% or 100%"),
        ("120", "runs from 0.1% to 100%"),
        ("-1%", "runs from"),
        ("1e999", "runs from"),
        ("nan", "Type a number"),
        ("", "Type a number"),
    ],
)
def test_refusals(typed, refusal):
    with pytest.raises(ValueError, match=refusal):
        step_meant(typed, PERCENTAGES)


@pytest.mark.parametrize("name", explorers.__all__)
def test_every_slider_takes_its_own_labels_and_refuses_nonsense(name):
    explorer = getattr(explorers, name)()
    assert explorer.readouts or name == "leak_switches"  # which has only switches
    for readout in explorer.readouts.values():
        labels = list(steps(readout.slider))
        assert [step_meant(label, labels) for label in labels] == labels
        for label in (labels[-1], labels[0], labels[len(labels) // 2]):
            readout.box.value = label
            assert shown(readout.slider) == readout.box.value == label
            assert explorer.error is None
        numbers = explorer.numbers
        readout.box.value = "<b>lots"
        assert (readout.box.value, explorer.numbers) == (label, numbers)
        assert f"It stays at {label}." in readout.refusal.value
        readout.box.value = labels[0]
        assert readout.refusal.value == ""


def test_the_readout_and_the_results_agree():
    crowd = explorers.thousand_cases()
    crowd.readouts["specificity"].box.value = "99"
    assert crowd.readouts["specificity"].box.value == "99%"
    assert crowd.numbers["Precision (shaded)"] == "9/19 = 47.4%"
    crowd.controls["Flag nobody"].click()
    assert crowd.readouts["specificity"].box.value == "100%"
