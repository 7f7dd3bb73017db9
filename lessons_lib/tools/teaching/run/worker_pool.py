"""Hand jobs to workers, one for each core, and read what came of them."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, Self

import psutil

from ...sources import CourseError
from . import confinement
from .processes import stop

SECONDS_PER_CELL = 20.0  # of processor time in one statement, or of waiting
SECONDS_PER_CELL_OF_A_PROJECT = 120.0
SECONDS_PER_CALL = 60.0  # of an answer that is given a table, and may fit models
MOST_MEMORY = 1_500_000_000
MOST_WRITTEN = 50_000_000  # bytes, in all of one run's files
# A fork starts with the libraries loaded. Elsewhere it is unsafe, or there is none.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_PASSED_ON = {
    *("PATH", "PATHEXT", "SYSTEMROOT", "WINDIR", "LANG", "LC_ALL", "LC_CTYPE", "TZ"),
    *(
        "LD_LIBRARY_PATH",
        "DYLD_LIBRARY_PATH",
        "PYTHONHOME",
        "OPENBLAS_CORETYPE",
        "OPENBLAS_L2_SIZE",
    ),
    *confinement.places.HOME_SETTINGS,
}
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # so that `n_jobs` needs no other process
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",  # so that grading again gives the same marks
    "PYTHONIOENCODING": "utf-8:replace",  # a kernel prints any character, whatever the locale
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",  # or its warning would bury the cause of a fault
    "PIP_NO_INDEX": "1",  # or `%pip install` would wait for a network that it cannot have
}


class RunError(CourseError):
    """No notebook can be run, for a reason that is no student's fault."""


def workers() -> int:
    """One for each core, as far as the temporary disk has room for what they may write."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    folder, needed = tempfile.gettempdir(), 4 * MOST_WRITTEN  # a run is stopped a little late
    if (free := shutil.disk_usage(folder).free) < needed:
        raise RunError(
            f"Running notebooks needs {needed / 1e6:.0f} MB free in {folder}, which has "
            f"{free / 1e6:.0f} MB. Make room there, or set TMPDIR to another folder."
        )
    return min(cores or 1, free // needed)


class WorkerPool:
    """Each thread that calls `run` gets a worker of its own. Leaving the block stops them all.

    No notebook can read what is `private`, even if Python's path leads there.
    """

    def __init__(self, private: list[Path]) -> None:
        self._workers: dict[int, _Worker] = {}
        self._lock, self._is_closed = threading.Lock(), False
        self._limits = {
            "most_seconds": SECONDS_PER_CELL,
            "most_seconds_in_a_call": SECONDS_PER_CALL,
            "most_memory": MOST_MEMORY,
            "most_written": MOST_WRITTEN,
            "start_method": START_METHOD,
            "kernel_support": confinement.kernel_support(),
            "private": [str(path.resolve()) for path in [*private, Path(tempfile.gettempdir())]],
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
        for worker in self._workers.values():
            worker.close()

    def run(self, job: dict[str, Any]) -> tuple[list[dict[str, Any]], str]:
        """The runner's events, and "done", "timeout", "memory", "disk" or "crashed"."""
        with self._lock:
            if self._is_closed:
                raise CourseError("Grading was stopped.")
            if (worker := self._workers.get(threading.get_ident())) is None:
                worker = self._workers[threading.get_ident()] = _Worker()
        events, ending = worker.run(self._limits | job)
        if ending == "crashed":  # something else may have killed it, so it must happen twice
            events, ending = worker.run(self._limits | job)
        return events, ending


class _Worker:
    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._errors = Path(self._scratch.name, "errors")
        with self._errors.open("wb") as errors:
            self.process = psutil.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.limits", str(os.getpid())],
                cwd=self._scratch.name,
                env=_environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                start_new_session=True,  # so that it is still there to clear up after a kill
            )

    def run(self, job: dict[str, Any]) -> tuple[list[dict[str, Any]], str]:
        with contextlib.suppress(OSError):  # it has stopped, and so will not answer
            print(json.dumps(job), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()).endswith("\n"):
            raise RunError(f"The process that runs the notebooks stopped. {self._last_words()}")
        answer = json.loads(line)
        if "fault" in answer:
            raise RunError(answer["fault"])
        return answer["events"], answer["ending"]

    def _last_words(self) -> str:
        try:
            return self._errors.read_text(encoding="utf-8", errors="replace")[-1000:]
        except OSError:
            return ""

    def close(self) -> None:
        stop(self.process)
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()
        self._scratch.cleanup()


def _environment() -> dict[str, str]:
    """Only what Python needs, since any other variable may hold a password or a token."""
    kept = {name: value for name, value in os.environ.items() if name in _PASSED_ON}
    paths = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return kept | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, paths))}
