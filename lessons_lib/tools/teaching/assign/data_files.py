"""Files that go out beside an assignment's notebook, and that each run of it is given."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...sources import CourseError

FOLDER = "data"  # in the assignment's folder: the copies that keys and grading use
MOST_BYTES = 20_000_000  # they count towards what a notebook may write


def read(paths: list[Path], extra: Path | None) -> dict[str, bytes]:
    """Each keeps its place beside the teacher's exercises, which find it by the same name."""
    home, files = (extra.parent if extra else Path()).absolute(), dict[str, bytes]()
    for path in paths:
        if not path.is_file():
            raise CourseError(f"--data takes files, and {path} is not one.")
    insist_on_few_bytes(sum(path.stat().st_size for path in paths))
    for path in map(Path.absolute, paths):
        is_inside = path.is_relative_to(home) and ".." not in path.relative_to(home).parts
        name = path.relative_to(home).as_posix() if is_inside else path.name
        if path.suffix == ".ipynb" or (extra and path.samefile(extra)):
            raise CourseError(
                f"Students are given each file of --data, so {path.name} cannot be one."
            )
        if name.casefold() in map(str.casefold, files):
            raise CourseError(f"Two of the files would both be called {name}. Rename one.")
        files[name] = path.read_bytes()
    return files


def insist_on_few_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise CourseError(
            f"The students' data would be {count / 1e6:,.1f} MB, and the limit is "
            f"{MOST_BYTES / 1e6:.0f} MB. Leave out some rows or columns."
        )


@contextlib.contextmanager
def laid_out(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A temporary folder that holds them."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        yield Path(scratch)
