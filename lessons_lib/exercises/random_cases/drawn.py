"""Small random inputs that several exercises' functions are tried on."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any


def labels(rng: Random) -> list[int]:
    """Two to seven 0s and 1s, with both classes among them."""
    pool = [0, 1, *rng.choices([0, 1], k=5)]
    return rng.sample(pool[: (size := rng.randint(2, 7))], size)


def labels_and_predictions(rng: Random) -> tuple[list[int], list[int]]:
    size = rng.randint(1, 9)
    return rng.choices([0, 1], k=size), rng.choices([0, 1], k=size)


def classes(rng: Random) -> list[Any]:
    words = [["apple", "orange", "pear", "plum"], ["not spam", "spam"]]
    return list(rng.choice([[0, 1], [0, 1, 2], [3, 10, 500], *words]))


def names(rng: Random, kinds: Sequence[str], most: int) -> list[str]:
    """With repeats. Give `kinds` of which some are a part of another, such as P1 and P10."""
    return rng.choices(rng.sample(kinds, rng.randint(2, len(kinds))), k=rng.randint(1, most))


def scores(rng: Random, size: int) -> list[float]:
    """So fine that rounding would tie them, or on any scale, or so coarse that they often tie."""
    kind = rng.random()
    if kind < 0.2:
        return [rng.randint(500, 509) / 1000 for _ in range(size)]
    if kind < 0.45:
        return on_any_scale(rng, size, rng.choices)
    return [rng.randint(0, 10) / 10 for _ in range(size)]


def on_any_scale(rng: Random, size: int, pick: Callable[..., list[float]]) -> list[float]:
    """All above 0, all below, or mixed. `pick` is `rng.sample` if none may tie."""
    sizes = [0.0, 0.25, 0.75, 1.5, 2.5, 40.0, 4000.0, 5000.0]
    below = [-each for each in sizes[1:]]
    return pick(rng.choice([sizes, below, [*sizes, *below]]), k=size)


def labels_and_scores(rng: Random) -> tuple[list[int], list[float]]:
    return (y_true := labels(rng)), scores(rng, len(y_true))


def counts(rng: Random, how_many: int) -> tuple[int, ...]:
    return tuple(rng.choice([0, 0, 1, 1, 2, 3, 5, 8, 40]) for _ in range(how_many))


def values_and_predictions(rng: Random) -> tuple[list[float], list[float]]:
    size, step = rng.randint(1, 6), rng.choice([1, 1, 0.5, 0.125])
    actual, predicted = ([rng.randint(-4, 9) * step for _ in range(size)] for _ in range(2))
    return actual, predicted
