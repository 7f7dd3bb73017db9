from .. import public_api
from . import lesson_facts


def test_lessons_slugs_draws_and_right_letters_are_those_on_record():
    recorded, current = public_api.recorded(lesson_facts.RECORD), lesson_facts.current()
    assert sorted(recorded - current) == [], public_api.NO_LONGER_TRUE
    assert sorted(current - recorded) == [], public_api.NOT_RECORDED
