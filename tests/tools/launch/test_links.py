import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

from lessons_lib.tools import sources
from lessons_lib.tools.launch import addresses
from lessons_lib.tools.launch.links import links
from lessons_lib.tools.sources import CourseError

LESSON = "05_cancer_screening"
HUB = "https://hub.example.org"
REPO = "https://example.org/ada/class.git"
GENERIC = "git/https%3A%2F%2Fexample.org%2Fada%2Fclass.git"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "no-config"))
    monkeypatch.setattr(addresses, "GITHUB", "github.example.org")
    monkeypatch.setattr(addresses, "GITLAB", "gitlab.example.org")


def git(*arguments):
    subprocess.run(["git", *arguments], check=True, capture_output=True)


def clone(folder, files, **remotes):
    git("init", "-b", "main")
    for name, url in remotes.items():
        git("remote", "add", name, url)
    for file in files:
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).touch()


def binder(spec):
    return f"https://mybinder.org/v2/{spec}?urlpath=lab%2Ftree%2Fmy-lessons%2F{LESSON}.ipynb"


@pytest.mark.parametrize(
    ("repo", "spec"),
    [
        ("https://github.example.org/ada/class", "gh/ada/class"),
        ("https://www.GitHub.example.org/ada/class.git/", "gh/ada/class"),
        ("git@github.example.org:ada/class.git", "gh/ada/class"),
        ("ssh://git@ssh.github.example.org:443/ada/class.git", "gh/ada/class"),
        ("git@gitlab.example.org:school/ada/class.git", "gl/school%2Fada%2Fclass"),
        (REPO, GENERIC),
        ("ssh://git@example.org:2222/ada/class.git", GENERIC),
        ("example.org:/ada/class.git", GENERIC),
        ("https://example.org:8443/class", "git/https%3A%2F%2Fexample.org%3A8443%2Fclass"),
    ],
)
def test_binder_links(repo, spec):
    made = links(repo, None, None)
    assert list(made) == sources.lessons()
    assert made[LESSON] == binder(f"{spec}/HEAD")


def test_a_ref_is_quoted():
    assert links(REPO, "term/1#a", None)[LESSON] == binder(f"{GENERIC}/term%2F1%23a")
    assert parse_qs(urlsplit(links(REPO, "term/1&a", HUB)[LESSON]).query) == {
        "repo": [REPO],
        "branch": ["term/1&a"],
        "targetPath": ["class"],
        "urlpath": [f"lab/tree/class/{LESSON}.ipynb"],
    }


@pytest.mark.parametrize("ref", [None, "HEAD"])
def test_a_hub_finds_the_default_branch_itself(ref):
    assert "branch" not in links(REPO, ref, HUB)[LESSON]


@pytest.mark.parametrize("prefix", ["", ":8443/jupyter", "/myhub"])
@pytest.mark.parametrize("page", ["", "/", "/hub/", "/hub/login?next=%2F", "/user/ada/lab"])
def test_a_hubs_address_may_be_one_of_its_pages(prefix, page):
    link = links(REPO, None, HUB + prefix + page)[LESSON]
    assert link.startswith(f"{HUB}{prefix}/hub/user-redirect/git-pull?")


@pytest.mark.parametrize("hub", [None, HUB])
@pytest.mark.parametrize(
    "remote",
    [
        "https://ada:secret@example.org/ada/class.git",
        "https://secret@example.org/ada/class.git",
        "https://ada:x@secret@example.org/ada/class.git",
        "https://example.org/ada/class.git?token=secret",
        "ada:secret@example.org:ada/class.git",
    ],
)
def test_credentials_are_dropped(tmp_path, remote, hub):
    clone(tmp_path, ["binder/postBuild", f"{LESSON}.ipynb"], origin=remote)
    assert links(None, None, hub)[LESSON] == links(REPO, None, hub)[LESSON]


@pytest.mark.parametrize(
    ("repo", "ref", "hub", "says"),
    [
        ("https://ada:12/secret@example.org/class", None, None, "students can reach"),
        ("https://ada:secret#x@example.org/class", None, None, "students can reach"),
        ("ftp://ada:secret@example.org/class", None, None, "students can reach"),
        ("../class", None, HUB, "students can reach"),
        ("C:\\class", None, None, "students can reach"),
        ("https://example.org", None, None, "students can reach"),
        ("", None, None, "students can reach"),
        ("git@work:ada/class", None, None, "ssh alias"),
        ("https://github.example.org/ada/class/tree/main", None, None, "web page"),
        ("https://gitlab.example.org/ada/class/-/tree/main", None, HUB, "web page"),
        (REPO, "", None, "--ref"),
        (REPO, "two words", HUB, "--ref"),
        (REPO, "0a" * 20, HUB, "cannot pull a commit"),
        (REPO, None, "hub.example.org", "--hub"),
        (REPO, None, "", "--hub"),
        (None, None, None, "not in a git clone"),
    ],
)
def test_refusals_say_why_and_repeat_no_password(repo, ref, hub, says):
    with pytest.raises(CourseError, match=says) as refusal:
        links(repo, ref, hub)
    assert "secret" not in str(refusal.value)


def test_the_courses_clone_serves_binder_but_not_a_hub(tmp_path, monkeypatch):
    clone(tmp_path, ["binder/postBuild", "lessons_lib/cli.py"], origin=REPO)
    monkeypatch.chdir("lessons_lib")
    assert links(None, None, None)[LESSON] == binder(f"{GENERIC}/HEAD")
    with pytest.raises(CourseError, match=r"show the answers.*lessons copy DIR"):
        links(None, None, HUB)


def test_a_teachers_clone_serves_a_hub_but_not_binder(tmp_path):
    clone(tmp_path, [f"{LESSON}.ipynb"], school=REPO)
    assert links(None, None, HUB) == {LESSON: links(REPO, None, HUB)[LESSON]}
    with pytest.raises(CourseError, match="no binder/postBuild"):
        links(None, None, None)


def test_the_remote_that_the_branch_tracks_comes_before_origin(tmp_path):
    clone(tmp_path, ["binder/postBuild"], origin="https://example.org/other", mine=REPO)
    assert "other" in links(None, None, None)[LESSON]
    git("config", "branch.main.remote", "mine")
    assert links(None, None, None)[LESSON] == binder(f"{GENERIC}/HEAD")


@pytest.mark.parametrize(("names", "says"), [("", "no remote"), ("ab", "several remotes")])
def test_a_clone_without_an_obvious_remote(tmp_path, names, says):
    clone(tmp_path, ["binder/postBuild"], **dict.fromkeys(names, REPO))
    with pytest.raises(CourseError, match=says):
        links(None, None, None)


def test_without_git(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CourseError, match="git is not installed"):
        links(None, None, None)
