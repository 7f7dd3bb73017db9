"""Fetch files from npm's packages, each pinned by its version and hash."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ...sources import CourseError


class Package(NamedTuple):
    """`name` ends in @ and the version. `sha256` is of the file that `npm pack` gives.

    `files` are paths in the package, the licence among them. They go side by side in `folder`.
    """

    name: str
    sha256: str
    files: tuple[str, ...]
    folder: str


def fetch(packages: Sequence[Package], into: Path) -> None:
    """npm does the fetching, so its cache, mirror and proxy apply."""
    if not (npm := shutil.which("npm")):
        raise CourseError(
            "The site needs npm, to fetch the Python that runs in a browser. "
            "It comes with Node.js: https://nodejs.org"
        )
    hashes = {package.name: package.sha256 for package in packages}
    with downloaded([npm, "pack", "--prefer-offline", "--ignore-scripts"], hashes) as archives:
        for package in packages:
            _unpack(archives[package.name], package.files, into / package.folder)


@contextmanager
def downloaded(command: list[str], hashes: dict[str, str]) -> Iterator[dict[str, Path]]:
    """Run the command on the names in `hashes`, in an empty folder, and give each one's file."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [*command, *hashes], cwd=folder, capture_output=True, text=True, errors="replace"
        )
        files = {hashlib.sha256(f.read_bytes()).hexdigest(): f for f in Path(folder).iterdir()}
        for name in (name for name, sha256 in hashes.items() if sha256 not in files):
            if not done.returncode:
                raise CourseError(f"{name} is not the file that the course was tested with.")
            said = "\n".join(done.stderr.strip().splitlines()[-4:])
            raise CourseError(f"Could not fetch {name}. Check your network connection.\n{said}")
        yield {name: files[sha256] for name, sha256 in hashes.items()}


def _unpack(package: Path, names: tuple[str, ...], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(package) as archive:
        for name in names:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            # Many hosts do not know that .mjs is JavaScript, and a browser then refuses it.
            (folder / Path(name).name.replace(".mjs", ".js")).write_bytes(member.read())
