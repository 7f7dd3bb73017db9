import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ..lab import CHROMIUM, missing
from . import visiting


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once. To save the minutes, set LESSONS_SITE to a build with the same `--repo`."""
    if not (CHROMIUM and shutil.which("npm")):
        missing("The site's tests need Chromium and npm on PATH.")
    if built := os.environ.get("LESSONS_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("www") / "the course"
    command = [Path(sys.executable).with_name("lessons"), "site", folder, "--repo", visiting.REPO]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Drawing the frames" in done.stderr
    assert "Warning" not in done.stderr
    return folder


@pytest.fixture(scope="module")
def served(site):
    with visiting.served(site) as address, visiting.chromium() as browser:
        yield browser, address


@pytest.fixture
def visit(served):
    """Makes visitors, none of whom may meet an error or ask anything of another host."""
    visitors = []

    def visit(**options):
        visitors.append(visiting.Visitor(*served, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
        assert visitor.faults == []
