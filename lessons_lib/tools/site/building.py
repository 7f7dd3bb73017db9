"""`lessons site`: draw the frames, write the pages, and put them in their folder."""

import hashlib
import importlib.util
import multiprocessing
import os
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import matplotlib

from ...paths import DATA, LIBRARY, NOTEBOOKS
from .. import sources
from ..copies.updating import copy_course
from ..launch import links
from ..sources import CourseError
from . import folder as placing
from .drawing import covers, frames
from .fetching import codemirror, runtime
from .pages import previews

Progress = Callable[[str], None]

_NEEDS = ("sphinx", "myst_nb", "pip")
_AS_IN_A_NOTEBOOK = (
    "tools/launch/lab_extension/dark.css",
    "explorers/handles.js",
    "explorers/handles.css",
    "display/tasks.js",
    "display/tasks.css",
)
_MOST_WORKERS = 8  # each takes about 250 MB


def build(
    folder: Path, repo: str | None, ref: str | None, url: str | None, progress: Progress
) -> None:
    """The folder is not touched until the whole site has been made."""
    if lacking := [name for name in _NEEDS if not importlib.util.find_spec(name)]:
        raise CourseError(
            f"The site needs the `site` extra, and {lacking[0]} is not installed. In a clone, run "
            '`python3 start.py lessons site DIR`, or first `pip install ".[site]"`.'
        )
    address = previews.site_address(url)
    placing.written_before(folder)
    binder = _binder_links(repo, ref, progress)
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise CourseError(f"You cannot write to {folder}. Choose another folder.")
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        progress("Fetching Python for the browser.")
        runtime.fetch(site)
        pool = ProcessPoolExecutor(
            min(os.cpu_count() or 1, _MOST_WORKERS),
            multiprocessing.get_context("spawn"),
            initializer=frames.start_worker,
        )
        try:
            _write(site, Path(scratch, "sources"), binder, address, pool, progress)
        finally:
            pool.shutdown(cancel_futures=True)
        placing.place(site, folder)


def _write(
    site: Path, scratch: Path, binder: dict[str, str], url: str, pool: Executor, progress: Progress
) -> None:
    from . import cells
    from .drawing import narrow_pictures
    from .pages import sphinx_build
    from .pages.writing import DATA_ZIP, DOWNLOADS, Pages
    from .slides import writing as decks

    # Named after what is in it, so that a browser's cache cannot mix two builds.
    live = f"_static/{_fingerprint()}"
    codemirror.fetch(site / live / "codemirror")
    notebooks = {lesson: sources.read(lesson) for lesson in sources.lessons()}
    recipes = [recipe for each in notebooks.values() for recipe in cells.recipes_in(each)]
    narrowing = {name: pool.submit(narrow_pictures.added_to, n) for name, n in notebooks.items()}
    outlining = {r: pool.submit(frames.outline, r, site / live) for r in recipes}
    _wait_for(list(outlining.values()), "Making the explorers", progress)
    outlines = {recipe: job.result() for recipe, job in outlining.items()}
    for name, job in narrowing.items():
        notebooks[name], warnings = job.result()
        for warning in warnings:
            progress(f"Warning: {name}: {warning}")
    drawing = [
        pool.submit(frames.write_block, recipe, block, site / live)
        for recipe, outline in outlines.items()
        for block in outline.blocks_left
    ]
    drawing += [pool.submit(covers.write, *each, site) for each in notebooks.items()]

    progress("Writing the pages.")
    shutil.copytree(Path(__file__).with_name("static"), site / live, dirs_exist_ok=True)
    for shared in _AS_IN_A_NOTEBOOK:
        shutil.copy(LIBRARY / shared, site / live)
    runtime.write_library(site / live / "library.zip")
    copy_course(site / DOWNLOADS)
    runtime.write_data(site / DATA_ZIP)
    about = Pages(site, live, binder, outlines, url).write(notebooks, scratch)
    for warning in sphinx_build.run(scratch, site, live, about):
        progress(f"Warning: {warning}")
    _wait_for(drawing, "Drawing the frames", progress)
    progress("Writing the slides.")
    decks.write(notebooks, outlines, site, live)


def _wait_for(jobs: list[Future[Any]], doing: str, progress: Progress) -> None:
    progress(f"{doing}.")
    told = 0
    for count, job in enumerate(as_completed(jobs), 1):
        job.result()
        if (tenths := 10 * count // len(jobs)) > told:
            told = tenths
            progress(f"  {count} of {len(jobs)}")


def _binder_links(repo: str | None, ref: str | None, progress: Progress) -> dict[str, str]:
    links.refuse_a_bad_ref(ref)
    try:
        return links.links(repo, ref, None)
    except CourseError as error:
        reason = str(error).replace(", or use --hub", "").replace("REPO_URL", "--repo")
        if repo is not None:
            raise CourseError(reason) from None
        progress(f"The pages will have no Binder button. {reason}")
        return {}


def _fingerprint() -> str:
    digest = hashlib.sha256(matplotlib.__version__.encode())
    course = sorted([*NOTEBOOKS.glob("*.ipynb"), *DATA.glob("*.*")])
    for path in [*runtime.own_files().values(), *course]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
