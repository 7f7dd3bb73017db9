import pytest

from .classroom import Classroom


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)
