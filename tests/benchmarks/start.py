"""From the command to the first picture: python -m tests.benchmarks.start

`lessons` takes turns with plain `jupyter lab`. Each gets a new environment, and starts twice.
"""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from lessons_lib.tools.copies import updating
from start import find_uv
from tests.browser import lab

ROUNDS = 3


def install(scratch):
    os.environ.update(UV_PROJECT_ENVIRONMENT=str(scratch / "venv"), MPLCONFIGDIR=str(scratch))
    sync = [find_uv(), "sync", "--quiet", "--no-dev", "--python", sys.executable]
    subprocess.run(sync, cwd=lab.ROOT, check=True)
    return scratch / "venv" / "bin"


def ours(programs, folder):
    return [programs / "lessons", "--folder", folder]


def plain(programs, folder):
    updating.copy_course(folder)
    options = ["--ip=127.0.0.1", "--allow-root", f"--notebook-dir={folder}"]
    return [
        programs / "jupyter-lab",
        *options,
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
    ]


def seconds_of_each_step(scratch, command):
    times = [time.perf_counter()]
    with lab.server(scratch, command) as address:
        times.append(time.perf_counter())
        with lab.browser(address) as session:
            session.wait_for_kernel()
            times.append(time.perf_counter())
            assert session.run_all()
            session.cell("explorers.always_no").locator(".lesson-live img").wait_for()
            times.append(time.perf_counter())
    return [later - earlier for earlier, later in itertools.pairwise(times)]


if __name__ == "__main__":
    runs = defaultdict(list)
    for _, way in itertools.product(range(ROUNDS), (ours, plain)):
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            command = way(install(scratch), scratch / "my-lessons")
            for start in ("first", "later"):
                steps = seconds_of_each_step(scratch, command)
                runs[start, way.__name__].append([*steps, sum(steps)])
    print(f"{'seconds':<14}", *(f"{s:>8}" for s in ("server", "page", "picture", "all")))
    for key, rows in sorted(runs.items()):
        medians = map(statistics.median, zip(*rows, strict=True))
        print(f"{', '.join(key):<14}", *(f"{seconds:8.1f}" for seconds in medians))
