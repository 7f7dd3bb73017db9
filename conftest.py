"""How the tests are shared between cores, and which folders of them are slow."""

import gc
import os
from collections import defaultdict
from pathlib import Path

import pytest

# Each worker has one core. The kernels and commands that it starts inherit these.
for library in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
    os.environ.setdefault(f"{library}_THREADS", "1")

# Every test whose path starts so is slow. Any other slow test has the marker.
SLOW = (
    "tests/browser/",
    "tests/hub/",
    "tests/stored_work/",
    "tests/explorers/",
    "tests/lessons/test_claims_",
    "notebooks/",
)
# These take longest, so they start first, and short groups fill the gaps at the end.
FIRST = ("tests/browser/web/", "tests/browser/", "tests/hub/", "tests/tools/", "tests/installing/")


def pytest_xdist_auto_num_workers(config):
    """A worker for each core, and one more to use the time that they wait for browsers.

    One file gets none, so that `-s` and breakpoints work.
    """
    files = {argument.partition("::")[0] for argument in config.args}
    if len(files) == 1 and Path(*files).is_file():
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores + (config.option.markexpr != "not slow")


def path_of(item):
    return item.nodeid.partition("::")[0]


def solves_a_lesson(item):
    return "solved" in getattr(item, "fixturenames", ())


def group_of(item):
    """The tests of a group run in order on one worker.

    Usually it is a file, whose tests may share a fixture, or a kernel if they are notebook cells.
    """
    if solves_a_lesson(item):  # so that each lesson is solved once, in one process
        return item.callspec.params["lesson"]
    return path_of(item)


def turn_of(group):
    is_quick = not any(item.get_closest_marker("slow") for item in group)
    turns = (turn for turn, start in enumerate(FIRST) if path_of(group[0]).startswith(start))
    return is_quick, next(turns, len(FIRST))


@pytest.hookimpl(tryfirst=True)  # before -m reads the marks
def pytest_collection_modifyitems(items):
    groups = defaultdict(list)
    for item in items:
        groups[group := group_of(item)].append(item)
        item.add_marker(pytest.mark.xdist_group(group))
        if path_of(item).startswith(SLOW) or solves_a_lesson(item):
            item.add_marker(pytest.mark.slow)
    items[:] = [item for group in sorted(groups.values(), key=turn_of) for item in group]


def pytest_collection_finish():
    gc.freeze()  # or every full collection of garbage goes through all the tests and libraries
