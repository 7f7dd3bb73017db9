import pytest
from hypothesis import settings

from lessons_lib.exercises import catalogue
from lessons_lib.practice import record

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _nothing_from_other_tests(monkeypatch):
    monkeypatch.setattr(catalogue, "_own", {})
    record.current.cache_clear()
