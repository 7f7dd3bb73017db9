"""`lessons site` changes only what it wrote, and says why when it cannot build."""

import json

import pytest

from lessons_lib.tools import cli
from lessons_lib.tools.site import building, folder
from lessons_lib.tools.site.fetching import runtime
from lessons_lib.tools.sources import CourseError


def written(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def files_in(root):
    paths = [path for path in root.rglob("*") if path.is_file() and path.name != folder.LIST]
    return {path.relative_to(root).as_posix(): path.read_text() for path in paths}


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"www/index.html": "mine"}, "did not write"),
        ({"www/.git/HEAD": "mine"}, "did not write"),
        ({"www": "mine"}, "not a folder"),
        ({f"www/{folder.LIST}": "{"}, "damaged"),
        ({f"www/{folder.LIST}": '{"format": 2, "files": []}'}, "newer release"),
        ({f"www/{folder.LIST}": '{"format": 1, "files": ["../a"]}', "a": "mine"}, "damaged"),
    ],
)
def test_a_folder_that_is_not_its_own_is_refused(tmp_path, capsys, files, says):
    before = files_in(written(tmp_path, files))
    assert cli.main(["site", str(tmp_path / "www")]) != 0
    assert says in capsys.readouterr().err
    assert files_in(tmp_path) == before


def test_a_rebuild_replaces_a_format_1_site_and_keeps_what_was_added(tmp_path):
    listed = '{"format": 1, "files": ["index.html", "old/frames/0.bin"]}'
    old = {folder.LIST: listed, "index.html": "1", "old/frames/0.bin": "1", "CNAME": "mine"}
    site = written(tmp_path / "www", old)
    folder.place(written(tmp_path / "built", {"index.html": "2", "new/0.bin": "2"}), site)
    assert files_in(site) == {"index.html": "2", "new/0.bin": "2", "CNAME": "mine"}
    assert not (site / "old").exists()
    assert json.loads((site / folder.LIST).read_text())["files"] == ["index.html", "new/0.bin"]


def test_an_added_file_is_not_replaced_by_a_new_page_of_the_same_name(tmp_path):
    site = tmp_path / "www"
    site.mkdir()
    folder.place(written(tmp_path / "built", {"index.html": "1"}), site)
    written(site, {"20.html": "mine"})
    with pytest.raises(CourseError, match=r"20\.html, which is taken"):
        folder.place(written(tmp_path / "built", {"index.html": "2", "20.html": "2"}), site)
    assert files_in(site) == {"index.html": "1", "20.html": "mine"}


def test_without_npm_it_says_so_and_leaves_the_last_site_whole(tmp_path, monkeypatch):
    listed = '{"format": 1, "files": ["index.html"]}'
    site = written(tmp_path, {folder.LIST: listed, "index.html": "1"})
    monkeypatch.setattr(runtime.shutil, "which", lambda _: None)
    with pytest.raises(CourseError, match="needs npm"):
        building.build(site, "https://github.com/you/course", None, None, print)
    assert files_in(site) == {"index.html": "1"}


@pytest.mark.parametrize("options", [["--repo", "my course"], ["--ref", "a b"]])
def test_a_bad_option_is_refused_before_anything_is_made(tmp_path, capsys, options):
    assert cli.main(["site", str(tmp_path / "www"), *options]) != 0
    assert options[0] in capsys.readouterr().err
    assert not (tmp_path / "www").exists()
