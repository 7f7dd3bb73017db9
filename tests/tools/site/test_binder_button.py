import subprocess

import pytest

from lessons_lib.tools.site import building
from lessons_lib.tools.site.pages.writing import Pages

LESSON = "05_cancer_screening"


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "binder").mkdir()
    (tmp_path / "binder" / "postBuild").touch()
    subprocess.run(["git", "init", "-q"], check=True)


def ways_in(tmp_path, ref, said):
    binder = building._binder_links(None, ref, said.append)
    return Pages(tmp_path, "live", binder, {})._ways_in(LESSON).source


@pytest.mark.slow
def test_it_leads_to_the_clones_remote(clone, tmp_path):
    subprocess.run(["git", "remote", "add", "origin", "git@github.com:you/course.git"], check=True)
    said = []
    assert "/v2/gh/you/course/spring?urlpath=" in ways_in(tmp_path, "spring", said)
    assert said == []


def test_it_is_left_out_with_no_remote(clone, tmp_path):
    said = []
    html = ways_in(tmp_path, None, said)
    assert "Binder" not in html
    assert f'href="notebooks/{LESSON}.ipynb" download' in html
    assert "no Binder button" in said[0]
    assert "--repo" in said[0]
