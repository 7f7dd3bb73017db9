"""A paragraph that is rewritten must not be left beside its new version."""

import re
from collections import Counter

from lessons_lib.exercises.text import without_comments

from . import running


def test_no_long_sentence_is_said_twice(lesson):
    sentences = re.split(r"(?<=[.?])\s+|\n", without_comments(running.lesson_text(lesson)))
    long = Counter(each for each in sentences if len(each.split()) >= 12)
    assert [sentence for sentence, times in long.items() if times > 1] == []
