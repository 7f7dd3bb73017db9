"""Shuffle a question's options, as far as their words allow."""

import random
import re
from dataclasses import replace

from . import PointToLine, Question
from .text import without_comments

_SUMS_UP = re.compile(
    r"(both|neither|either|they (are all|will still)|the two)\b|(all|none|any) of th", re.I
)
_POINTS_AT_AN_OPTION = re.compile(
    r"(?<![\w)])\([a-h]\)|\b(option|choice)s? [a-h1-8]\b|\banswers? (?-i:[b-hA-H1-8])\b"
    r"|\b(first|second|third|fourth|last|previous|next) (two |three )?(option|choice|answer)"
    r"|\b(the|as|see|options?|choices?|answers?) (above|below)\b",
    re.I,
)
# In an option, though not in feedback, these can hardly mean anything but other options.
_NAMES_AN_OPTION = re.compile(
    r"\b[a-h]\)?,? (and|n?or) [a-h]\b|\b(as|only|not) [a-h]\W*$|^the (first|second)(,|$)", re.I
)
_NUMBER = re.compile(r"[-−]?\d[\d,]*(?:\.\d+)?")


def shuffled(question: Question, variant: int | str) -> Question:
    """A scale runs up or down, and a closing option such as "Neither" stays at the end."""
    if has_fixed_order(question):
        return question
    rng = random.Random(f"{question.slug}/paper/{variant}")  # printed keys rely on this seed
    options, free = list(question.options), _free_count(question)
    if _is_a_scale(question):
        options[:free] = options[:free][:: rng.choice([1, -1])]
    else:
        options[:free] = rng.sample(options[:free], free)
    return replace(question, options=options)


def may_take_any_order(question: Question) -> bool:
    has_no_summary = _free_count(question) == len(question.options)
    return has_no_summary and not (has_fixed_order(question) or _is_a_scale(question))


def has_fixed_order(question: Question) -> bool:
    """Whether any of its words refer to an option by letter or by place."""
    if isinstance(question, PointToLine):
        return True
    texts, free = _texts(question), _free_count(question)
    prose = [question.text, *(option.feedback for option in question.options), *texts[:free]]
    return (
        free < 2
        or any(_POINTS_AT_AN_OPTION.search(without_comments(words)) for words in prose)
        or any(_NAMES_AN_OPTION.search(text) or re.search(r"\([a-h]\)", text) for text in texts)
        or any(re.search(r"\b(first|last) (two|three)\b", text) for text in texts)
    )


def _texts(question: Question) -> list[str]:
    return [without_comments(option.text).strip() for option in question.options]


def _free_count(question: Question) -> int:
    """How many options come before those that sum up the others."""
    texts = _texts(question)
    while texts and _SUMS_UP.match(texts[-1]):
        texts.pop()
    return len(texts)


def _is_a_scale(question: Question) -> bool:
    """Whether it says so, or its options are in order of a number in their first three words."""
    if question.ordered:
        return True
    texts = _texts(question)[: _free_count(question)]
    found = [_NUMBER.search(" ".join(text.split()[:3])) for text in texts]
    values = [float(match[0].replace(",", "").replace("−", "-")) for match in found if match]
    return len(set(values)) == len(texts) and sorted(values) in (values, values[::-1])
