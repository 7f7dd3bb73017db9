"""Run the marker on a notebook, within limits. It guards against accidents, and is no sandbox."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

SECONDS_PER_CELL = 20.0
SECONDS_TO_START = 120.0
MOST_MEMORY = 1_500_000_000
MOST_RUNS = 4
_QUIET = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
# A kernel prints any character, whatever the locale. Without this, printing β could cost a mark.
_AS_IN_A_KERNEL = {"PYTHONIOENCODING": "utf-8:replace"}


@dataclass
class Outcome:
    """`failures` maps each cell that had to be left out to "timeout", "memory" or "crashed"."""

    events: list[dict[str, Any]] | None  # None if no run got to the end
    failures: dict[int, str]


def supervise(job: dict[str, Any]) -> Outcome:
    """When a cell hangs or kills the process, start again without it."""
    failures: dict[int, str] = {}
    for _ in range(MOST_RUNS):
        cells = {number: cell for number, cell in job["cells"].items() if number not in failures}
        events, failure = _run(job | {"cells": cells})
        if failure is None:
            return Outcome(events, failures)
        blamed = next((event["cell"] for event in reversed(events) if "cell" in event), -1)
        failures[blamed] = failure
        if blamed == -1:
            break
    return Outcome(None, failures)


def _run(job: dict[str, Any]) -> tuple[list[dict[str, Any]], str | None]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        job_file, log, desk = (Path(scratch, name) for name in ("job.json", "log", "desk"))
        job_file.write_text(json.dumps(job), encoding="utf-8")
        log.touch()
        desk.mkdir()
        process = psutil.Popen(
            [sys.executable, "-m", f"{__package__}.marker", str(job_file), str(log)],
            cwd=desk,
            env=os.environ | _QUIET | _AS_IN_A_KERNEL | {"IPYTHONDIR": scratch},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # so a flood of output costs nothing
            stderr=subprocess.DEVNULL,
        )
        failure = _watch(process, log)
        events: list[dict[str, Any]] = []
        with contextlib.suppress(OSError, ValueError), log.open(encoding="utf-8") as lines:
            events.extend(map(json.loads, lines))
    return events, None if {"done": True} in events else failure


def _watch(process: Any, log: Path) -> str:
    family, logged, deadline = {process}, 0, time.monotonic() + SECONDS_TO_START
    try:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error, OSError):
                if (size := log.stat().st_size) != logged:
                    logged, deadline = size, time.monotonic() + SECONDS_PER_CELL
                living = [process, *process.children(recursive=True)]
                family.update(living)
                if sum(member.memory_info().rss for member in living) > MOST_MEMORY:
                    return "memory"
            if time.monotonic() > deadline:
                return "timeout"
            time.sleep(0.05)
        return "crashed"
    finally:
        for member in family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        process.wait()
