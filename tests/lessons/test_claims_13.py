"""Lesson 13's p-value is the standard one, and its bootstrap task turns out as it says."""

import pytest
from scipy.stats import binomtest

from lessons_lib import explorers

from . import cells


def test_the_p_value_is_that_of_the_two_sided_sign_test():
    assert cells.run("13", "p_value =").p_value == pytest.approx(binomtest(14, 16).pvalue)


def test_the_bootstrap_needs_more_positives_at_a_higher_recall():
    explorer = explorers.repeated_intervals()

    def percent_held(positives, recall):
        shown = explorer.set(method="bootstrap", positives=positives, recall=recall).numbers
        return float(shown["In the long run"].rstrip("%"))

    assert percent_held(30, 0.95) < 85 < 93 <= percent_held(30, 0.9)
