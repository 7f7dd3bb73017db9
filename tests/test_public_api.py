from . import public_api


def test_every_name_on_record_still_works():
    recorded = public_api.recorded(public_api.RECORD)
    assert sorted(recorded - public_api.available()) == [], public_api.NO_LONGER_TRUE


def test_every_name_that_users_are_shown_is_on_record():
    recorded = public_api.recorded(public_api.RECORD)
    assert sorted(public_api.shown() - recorded) == [], public_api.NOT_RECORDED
