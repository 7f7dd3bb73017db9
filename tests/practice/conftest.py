import pytest

from lessons_lib.practice import record
from lessons_lib.tools import sources
from lessons_lib.tools.copies import updating


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A learner's copy, in which this process is a kernel."""
    with monkeypatch.context() as patch:
        patch.setattr(sources, "lessons", lambda: ["00_start_here"])
        updating.copy_course(tmp_path)
    monkeypatch.setattr(record, "STARTED_IN", tmp_path)
    return tmp_path
