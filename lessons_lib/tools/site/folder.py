"""Put a built site in its folder, and touch nothing there that an earlier build did not write."""

import json
import os
import shutil
from pathlib import Path

from ..files import write_text
from ..sources import CourseError

LIST = ".lessons-site.json"
FORMAT = 1


def written_before(folder: Path) -> set[str]:
    """The files of the last build. Refuses a folder that is neither empty nor a site of ours."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise CourseError(f"{folder} is not a folder. Choose a new or empty one.")
    if not (folder / LIST).exists():
        if folder.exists() and any(folder.iterdir()):
            raise CourseError(
                f"{folder} has files that `lessons site` did not write. "
                "Choose a new or empty folder."
            )
        return set()
    try:
        listed = json.loads((folder / LIST).read_bytes())
        if listed["format"] == FORMAT and all(_is_inside(folder, name) for name in listed["files"]):
            return set(listed["files"])
    except (ValueError, KeyError, TypeError):
        pass
    raise CourseError(
        f"{folder / LIST} is damaged or from a newer release, so it is not clear which files are "
        "the site's. Choose a new or empty folder."
    )


def place(built: Path, folder: Path) -> None:
    old = written_before(folder)
    new = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}
    for name in sorted(new - old):
        if os.path.lexists(folder / name) or not _is_inside(folder, name):
            raise CourseError(f"The site needs the name {folder / name}, which is taken. Move it.")
    _list(old | new, folder)  # first, so that a build that is cut short can be run again
    for name in sorted(new):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).unlink(missing_ok=True)  # or it would write through a link
        shutil.copyfile(built / name, folder / name)
    for name in old - new:
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
                (folder / parent).rmdir()
    _list(new, folder)


def _list(files: set[str], folder: Path) -> None:
    write_text(json.dumps({"format": FORMAT, "files": sorted(files)}, indent=1), folder / LIST)


def _is_inside(folder: Path, name: str) -> bool:
    return (folder / name).parent.resolve().is_relative_to(folder.resolve())
