import pytest

from lessons_lib.tools import sources
from lessons_lib.tools.authoring import refresh


@pytest.fixture(params=sorted({*sources.lessons(), *refresh.scripts()}))
def lesson(request):
    return request.param
