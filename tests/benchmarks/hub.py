"""Students run lesson 06 at once on a hub (Linux): python -m tests.benchmarks.hub [STUDENTS]"""

import sys
import tempfile
import time
from pathlib import Path

import nbformat

from lessons_lib.tools import sources
from lessons_lib.tools.copies import solved_lessons
from tests.hub.classroom import CHROMIUM, PROXY, classroom, wait_for_lesson

LESSON = sources.resolve("06", sources.lessons())
START = "void (window.finished = jupyterapp.commands.execute('notebook:run-all-cells'))"


def megabytes(processes):
    """Resident memory, and the same with each shared page divided among those who share it."""
    readings = [process.memory_full_info() for process in processes]
    return sum(r.rss for r in readings) / 1e6, sum(r.pss for r in readings) / 1e6


def measure(room, students):
    nbformat.write(solved_lessons.solved(LESSON), room.teachers_folder / f"{LESSON}.ipynb")
    room.commit()
    labs = [wait_for_lesson(room.log_in(student, LESSON)) for student in students]
    start = time.perf_counter()
    for lab in labs:
        lab.page.evaluate(START)
    for lab in labs:
        assert lab.page.evaluate("window.finished"), "A cell raised."
    print(f"{len(labs)} students ran {LESSON} at once in {time.perf_counter() - start:.0f} s")

    children = {p: p.environ().get("JUPYTERHUB_USER") for p in room.process.children()}
    print(f"{'MB':<14}{'server':>8}{'kernel':>8}{'RSS':>8}{'PSS':>8}")
    for student in students:
        (server,) = [process for process, user in children.items() if user == student]
        kernels = server.children(recursive=True)
        row = [megabytes([server])[0], megabytes(kernels)[0], *megabytes([server, *kernels])]
        print(f"{student:<14}" + "".join(f"{value:8.0f}" for value in row))
    shared = megabytes([room.process, *(process for process, user in children.items() if not user)])
    print(f"{'hub and proxy':<30}" + "".join(f"{value:8.0f}" for value in shared))


if __name__ == "__main__":
    if not (PROXY and CHROMIUM):
        sys.exit("This needs Chromium and configurable-http-proxy. See docs/hub.md.")
    count = int(sys.argv[1]) if sys.argv[1:] else 4
    with tempfile.TemporaryDirectory() as scratch, classroom(Path(scratch)) as room:
        measure(room, [f"student{number + 1}" for number in range(count)])
