"""What the explorers of lesson 12 draw and say."""

import numpy as np
import pytest

from lessons_lib import explorers

from .settings import values_of


def test_sunday_reaches_half_of_the_area_before_half_of_the_length():
    explorer = explorers.one_late_bus()
    assert explorer.set(sunday=5).numbers["Sunday's share of the area"] == "25/50 = 50%"
    assert explorer.set(sunday=11).numbers["Sunday's share of the length"] == "11/22 = 50%"


def test_no_number_shows_the_direction():
    explorer = explorers.one_late_bus()
    assert explorer.set(sunday=9).numbers == explorer.set(sunday=-9).numbers


@pytest.mark.parametrize("sunday", [-12, 0, 6, 12])
def test_the_mean_length_is_mae_and_the_mean_area_is_mse(sunday):
    explorer = explorers.one_late_bus().set(sunday=sunday)
    lengths, squares = explorer.figure.axes
    heights = [bar.get_height() for bar in lengths.patches]
    areas = [square.get_width() * square.get_height() for square in squares.patches]
    assert heights[-1] == sunday
    assert areas == [height**2 for height in heights]
    assert explorer.numbers["MAE"] == f"{np.mean(np.abs(heights)):.2f}"
    assert explorer.numbers["MSE"] == f"{np.mean(areas):.2f}"
    boxes = [square.get_bbox() for square in squares.patches]
    assert not any(box.overlaps(boxes[-1]) for box in boxes[:-1])


def test_the_best_poster_is_the_median_for_mae_and_the_mean_for_mse():
    explorer = explorers.one_number_poster()
    posters = values_of(explorer.controls["poster"])
    for longest, mean in zip(values_of(explorer.controls["longest"]), range(6, 11), strict=True):
        shown = {poster: explorer.set(poster=poster, longest=longest).numbers for poster in posters}
        assert (shown[0]["Median wait"], shown[0]["Mean wait"]) == ("5", str(mean))
        for loss, best in {"MAE": 5, "MSE": mean}.items():
            first, second = sorted((float(n[loss]), poster) for poster, n in shown.items())[:2]
            assert first[1] == best
            assert first[0] < second[0]  # so the digits shown are enough to find it


@pytest.mark.parametrize(("poster", "longest"), [(0, 41), (7.5, 27), (15, 13), (15, 41)])
def test_each_marker_is_on_its_curve_and_each_curve_is_in_view(poster, longest):
    explorer = explorers.one_number_poster().set(poster=poster, longest=longest)
    for ax in explorer.figure.axes[1:]:
        curve, marker, _ = ax.lines
        assert marker.get_xydata()[0] == pytest.approx(
            [poster, np.interp(poster, *curve.get_data())]
        )
        assert curve.get_ydata().max() < ax.get_ylim()[1]


def test_the_dots_on_the_mae_curve_are_its_corners():
    curve = explorers.one_number_poster().set(longest=13).figure.axes[1].lines[0]
    posters, losses = curve.get_data()
    corners = posters[1:-1][np.diff(losses, 2) > 1e-9]
    assert posters[curve.get_markevery()].tolist() == corners.tolist() == [2, 3, 4, 5, 6, 9, 13]
