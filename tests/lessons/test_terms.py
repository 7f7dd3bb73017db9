"""A term is used only in the lesson that introduces it, and in those that need that lesson."""

import re
from functools import cache

from lessons_lib.exercises import catalogue
from lessons_lib.exercises.text import without_comments
from lessons_lib.tools import sources
from lessons_lib.tools.authoring import refresh

from . import running


@cache
def words_of(lesson):
    # The map and the ending look ahead.
    ahead = (sources.MAP_TAG, sources.ENDING_TAG)
    cells = sources.blank(lesson).cells
    texts = [cell.source for cell in cells if not any(sources.has_tag(cell, tag) for tag in ahead)]
    texts += running.texts_of_tasks(lesson)
    for item in catalogue.of_lesson(lesson):
        texts += [item.title, *running.texts_of(item)]
    return without_comments("\n".join(texts))


@cache
def course():
    return {header.number: header for header in refresh.refreshed_lessons()}


def uses(lesson, term):
    return re.search(rf"\b{re.escape(term)}", words_of(lesson), re.IGNORECASE) is not None


def leading_to(number):
    return {number}.union(*map(leading_to, course()[number].needs))


def test_a_lesson_uses_the_terms_that_its_header_lists(lesson):
    assert [term for term in course()[lesson[:2]].terms if not uses(lesson, term)] == []


def test_a_lesson_uses_terms_only_from_the_lessons_that_it_needs(lesson):
    others = [course()[number] for number in course().keys() - leading_to(lesson[:2])]
    assert [(h.number, term) for h in others for term in h.terms if uses(lesson, term)] == []
