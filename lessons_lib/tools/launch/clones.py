"""Ask git about the clone that the current folder is in."""

import subprocess
from pathlib import Path

from ..sources import CourseError


def top() -> Path:
    if folder := _git("rev-parse", "--show-toplevel"):
        return Path(folder)
    raise CourseError("This folder is not in a git clone. Give the repository as REPO_URL.")


def remote() -> str:
    remotes = _git("remote").split()
    tracked = _git("config", f"branch.{_git('branch', '--show-current')}.remote")
    for name in (tracked, "origin", *(remotes if len(remotes) == 1 else [])):
        if name in remotes:
            return _git("remote", "get-url", "--", name)
    cause = "several remotes, and none is origin" if remotes else "no remote"
    raise CourseError(f"This clone has {cause}. Give the repository's address as REPO_URL.")


def _git(*arguments: str) -> str:
    """What git prints, which is nothing if it fails."""
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except FileNotFoundError:
        raise CourseError("git is not installed. Give the repository as REPO_URL.") from None
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()
