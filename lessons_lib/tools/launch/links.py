"""Links that open each lesson on Binder, or on a JupyterHub that has nbgitpuller.

Nothing here uses the network.
"""

import re
from urllib.parse import quote, urlencode

from .. import sources
from ..sources import CourseError
from . import addresses, clones

BINDER = "https://mybinder.org"

_TEACHERS_REPOSITORY = (
    "A hub should pull a repository of blank lessons. Run `lessons copy DIR`, commit and push DIR "
    "as a repository of its own, and give its address as REPO_URL. See docs/hub.md."
)


def links(repo_url: str | None, ref: str | None, hub: str | None) -> dict[str, str]:
    """A link for each lesson: to `hub` if there is one, and otherwise to Binder.

    `repo_url` defaults to the remote of the current folder's clone, and `ref` to that
    repository's default branch.
    """
    refuse_a_bad_ref(ref)
    if hub is None:
        return _binder_links(repo_url, ref or "HEAD")
    return _hub_links(repo_url, None if ref == "HEAD" else ref, addresses.hub(hub))


def refuse_a_bad_ref(ref: str | None) -> None:
    if ref is not None and not re.fullmatch(r"[^\s~^:?*\[\\/-][^\s~^:?*\[\\]*", ref):
        raise CourseError("--ref is not a name that git allows. Give a branch or tag, like main.")


def _binder_links(repo_url: str | None, ref: str) -> dict[str, str]:
    if repo_url is None:
        clone, repo_url = clones.top(), clones.remote()
        if not (clone / "binder" / "postBuild").is_file():
            raise CourseError(
                "This clone has no binder/postBuild, so Binder would not install the course. "
                "Give the course's repository as REPO_URL, or use --hub."
            )
    launch = f"{BINDER}/v2/{_binder_spec(addresses.repository(repo_url))}/{quote(ref, safe='')}"
    return {
        lesson: f"{launch}?{_query(urlpath=f'lab/tree/my-lessons/{lesson}.ipynb')}"
        for lesson in sources.lessons()
    }


def _binder_spec(repository: addresses.Address) -> str:
    if repository.host == addresses.GITHUB:
        return f"gh/{quote(repository.project)}"
    if repository.host == addresses.GITLAB:
        return f"gl/{quote(repository.project, safe='')}"
    return f"git/{quote(repository.url, safe='')}"


def _hub_links(repo_url: str | None, ref: str | None, hub: str) -> dict[str, str]:
    if ref and re.fullmatch(r"[0-9a-f]{40}", ref):
        raise CourseError("nbgitpuller cannot pull a commit. Give a branch or tag as --ref.")
    lessons = sources.lessons()
    if repo_url is None:
        clone = clones.top()
        # A teacher may hand the lessons out a few at a time.
        lessons = [lesson for lesson in lessons if (clone / f"{lesson}.ipynb").is_file()]
        if not lessons:
            cause = (
                "This clone is the course itself, whose notebooks show the answers."
                if (clone / "lessons_lib").is_dir()
                else "This clone has no lessons at its top level."
            )
            raise CourseError(f"{cause} {_TEACHERS_REPOSITORY}")
        repo_url = clones.remote()
    repository = addresses.repository(repo_url)
    folder = repository.project.rpartition("/")[2]
    pull = _query(repo=repository.url, branch=ref, targetPath=folder)
    return {
        lesson: f"{hub}/hub/user-redirect/git-pull?{pull}&"
        + _query(urlpath=f"lab/tree/{quote(folder)}/{lesson}.ipynb")
        for lesson in lessons
    }


def _query(**fields: str | None) -> str:
    return urlencode({name: value for name, value in fields.items() if value}, quote_via=quote)
