"""Each function's `wide_draw`: longer lists, finer values and other scales than its `draw` gives.

They share no code with `drawn.py`, so that what one overlooks the other may find. The tests fail
if a changed answer passes an exercise's own cases, and is wrong on these.
"""

import math
from random import Random
from typing import Any

Case = tuple[Any, ...]


def _size(rng: Random) -> int:
    return rng.randint(3, 14)


def _bits(rng: Random, size: int) -> list[int]:
    share = rng.random()
    return [int(rng.random() < share) for _ in range(size)]


def _both_classes(rng: Random) -> list[int]:
    return sorted([0, 1, *_bits(rng, _size(rng))], key=lambda _: rng.random())


def _numbers(rng: Random, size: int) -> list[float]:
    """About any centre and on any scale, with some repeated."""
    scale, centre = 10 ** rng.randint(-1, 3), rng.uniform(-3, 3)
    return rng.choices([round(rng.gauss(centre, 1) * scale, 3) for _ in range(size)], k=size)


def _words(rng: Random, size: int) -> list[str]:
    """So few letters that many are a part of another."""
    words = ["".join(rng.choices("xy", k=rng.randint(1, 3))) for _ in range(rng.randint(2, 9))]
    return rng.choices(words, k=size)


def _shares(rng: Random, size: int) -> list[float]:
    return [rng.uniform(0.001, 0.999) for _ in range(size)]


def _rows_of_shares(rng: Random, classes: int) -> list[list[float]]:
    rows = [[rng.choice([0, w, w]) for w in _shares(rng, classes - 2)] for _ in range(_size(rng))]
    rows = [rng.sample([*row, *_shares(rng, 2)], classes) for row in rows]
    return [[weight / sum(row) for weight in row] for row in rows]


def counts(rng: Random, how_many: int) -> Case:
    return tuple(int(rng.expovariate(rng.choice([2, 0.3, 0.01]))) for _ in range(how_many))


def shares(rng: Random) -> Case:
    return tuple(_shares(rng, 3))


def labels_and_predictions(rng: Random) -> Case:
    return _bits(rng, size := _size(rng)), _bits(rng, size)


def labels_and_scores(rng: Random) -> Case:
    return (labels := _both_classes(rng)), _numbers(rng, len(labels))


def labels_and_probabilities(rng: Random) -> Case:
    rows = _rows_of_shares(rng, 3)
    return [*_bits(rng, len(rows)), 1], [*(rng.choice([row[0], 1 - row[0]]) for row in rows), 0.5]


def two_labellings(rng: Random) -> Case:
    first = ["x", "xx", *_words(rng, _size(rng))]
    return first, [rng.choice(pair) for pair in zip(first, _words(rng, len(first)), strict=True)]


def two_lists_of_names(rng: Random) -> Case:
    return _words(rng, _size(rng)), _words(rng, _size(rng))


def values_and_predictions(rng: Random) -> Case:
    return _numbers(rng, size := _size(rng)), _numbers(rng, size)


def held_out_rows(rng: Random) -> Case:
    return (rows := rng.randint(15, 60)), rng.sample(range(rows), rng.randint(1, rows - 1))


def part_and_whole(rng: Random, least: int, most: int) -> Case:
    return tuple(sorted([rng.randint(least, most), rng.randint(2, most)]))


def depths(rng: Random) -> Case:
    size = _size(rng)
    validation = rng.choices(_shares(rng, size), k=size)
    return sorted(rng.sample(range(1, 99), size)), _shares(rng, size), validation


def scores_and_a_threshold(rng: Random) -> Case:
    labels, scores = labels_and_scores(rng)
    return labels, scores, rng.choice(scores) + rng.choice([0, rng.gauss(0, 1)])


def curve(rng: Random) -> Case:
    size = _size(rng)
    return tuple([0, *sorted(rng.choices(_shares(rng, size), k=size)), 1] for _ in range(2))


def rows_of_forecasts(rng: Random) -> Case:
    rows = _rows_of_shares(rng, classes := rng.randint(2, 7))
    return [rng.sample([1] + [0] * (classes - 1), classes) for _ in rows], rows


def resample(rng: Random) -> Case:
    size = _size(rng)
    return rng.choices(range(size), k=_size(rng)), *(_bits(rng, size) for _ in range(3))


def table_of_scores(rng: Random) -> Case:
    classes = list(dict.fromkeys([*_words(rng, 4), "yx", "x"]))
    return rng.choice(classes), classes, _rows_of_shares(rng, len(classes))


def results(rng: Random) -> Case:
    values = dict.fromkeys(_numbers(rng, _size(rng)))
    mixed = sorted([*values, *[math.nan] * rng.randint(0, 3)], key=lambda _: rng.random())
    return {f"m{rng.random()}": value for value in mixed}, rng.random() < 0.5


def patients_and_a_draw(rng: Random) -> Case:
    return (patients := _words(rng, _size(rng))), rng.choices(patients, k=_size(rng))


def forward_round(rng: Random) -> Case:
    gap, origin = sorted(rng.sample(range(40), 2))
    return origin, rng.randint(1, 40), gap


def one_group_of_cases(rng: Random) -> Case:
    y_true, y_pred = labels_and_predictions(rng)
    return rng.choice(groups := _words(rng, len(y_true))), groups, y_true, y_pred


def candidates(rng: Random) -> Case:
    """Only copies have equal means, since rounding could break another tie either way."""
    scale, centre, folds = 10 ** rng.randint(-1, 3), rng.uniform(-3, 3), rng.randint(1, 5)
    values = [rng.choice([math.nan, x, x]) for x in _shares(rng, 6 * folds)]
    kinds = [[(centre + value) * scale for value in values[start::6]] for start in range(6)]
    return [list(each) for each in rng.choices(kinds, k=_size(rng))], rng.choice([0, 1, centre])


def search_results(rng: Random) -> Case:
    shown, relevant = (list(dict.fromkeys(each)) for each in two_lists_of_names(rng))
    return shown, relevant, rng.randint(1, 8)


def graded_results(rng: Random) -> Case:
    judged = [rng.randrange(6) for _ in range(_size(rng))] + [rng.randint(1, 5)]
    return rng.sample(judged, rng.randint(1, len(judged))), judged, _size(rng)


def judged_sample(rng: Random) -> Case:
    while True:
        person, slips = _both_classes(rng), rng.random() / 2
        judge = [label ^ (rng.random() < slips) for label in person]
        low, high = (
            sum(j for p, j in zip(person, judge, strict=True) if p == label) / person.count(label)
            for label in (0, 1)
        )
        if high > low:
            return rng.uniform(low, high), person, judge
