"""Time two things in turns, so that a busy machine slows both alike."""

import statistics
import time


def side_by_side(ours, theirs, rounds, clock=time.perf_counter):
    """The median seconds of each."""
    seconds = ([], [])
    for _ in range(rounds + 1):
        for action, record in zip((ours, theirs), seconds, strict=True):
            start = clock()
            action()
            record.append(clock() - start)
    return tuple(statistics.median(record[1:]) for record in seconds)  # the first round warms up


def report(name, ours, theirs, target):
    """For something that ours should beat."""
    verdict = "" if theirs / ours >= target else "  BELOW TARGET"
    _print(name, ours, theirs, f"{theirs / ours:7.1f}× (target {target}×){verdict}")


def report_within(name, ours, floor, aim):
    """For something that ours cannot beat, and should come near."""
    verdict = "" if ours / floor <= aim else "  OVER THE AIM"
    _print(name, ours, floor, f"{ours / floor:7.2f}× as long (aim {aim}×){verdict}")


def _print(name, ours, theirs, ratio):
    print(f"{name:<52}{ours * 1e3:9.3f} ms against {theirs * 1e3:9.3f} ms{ratio}", flush=True)
