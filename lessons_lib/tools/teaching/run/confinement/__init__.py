"""Keep a student's notebook to a folder of its own.

On Linux the kernel enforces this (`landlock`, `seccomp`). On every system an audit hook stops what
Python itself is asked to do, and says what was tried.
"""

import os
import sys
import tempfile
from pathlib import Path

from . import landlock, places, seccomp
from .audit_hook import Guard

__all__ = ["WORK", "Guard", "described", "enter", "kernel_support", "places"]

WORK = "work"  # where a notebook starts, inside its folder


def kernel_support() -> int:
    """Landlock's version, or 0 where the kernel cannot confine a notebook."""
    return landlock.version() if sys.platform == "linux" and seccomp.is_available() else 0


def described(support: int) -> str:
    if support:
        return "Each notebook is confined by the Linux kernel, with Landlock and seccomp."
    return (
        "Each notebook is confined by Python's audit hooks, which stop careless code but not a "
        'determined student. See "What a notebook can reach" in docs/homework.md.'
    )


def enter(own: Path, readable: list[Path], most_bytes: int, support: int) -> None:
    """Move this process into its folder for good. Call it before any thread is started."""
    for name in (WORK, "home", "temp"):
        (own / name).mkdir(exist_ok=True)
    os.chdir(own / WORK)
    for name in places.HOME_SETTINGS:
        os.environ.pop(name, None)
    os.environ |= dict.fromkeys(["HOME", "USERPROFILE"], str(own / "home"))
    os.environ |= dict.fromkeys(["TMPDIR", "TEMP", "TMP", "IPYTHONDIR"], str(own / "temp"))
    tempfile.tempdir = None
    sys.dont_write_bytecode = True
    # "" is there in a kernel too, for a module that the notebook writes.
    sys.path[:] = ["", *(each for each in sys.path if places.is_within(each, readable))]
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if support:
        landlock.restrict(readable, [own, Path(os.devnull)], support)
        seccomp.restrict(support)
