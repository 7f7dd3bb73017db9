import re

import pytest

from lessons_lib.tools.site import building
from lessons_lib.tools.site.pages import previews
from lessons_lib.tools.sources import CourseError

PREVIEW = previews.Preview('A "title" <b>', "Is it any good?", "05_cancer_screening")


def tags_at(url):
    head = PREVIEW.tags("05.html", "live", previews.site_address(url))
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', head))


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_a_preview_has_whole_addresses(ending):
    tags = tags_at(f"https://you.example/course{ending}")
    assert tags["url"] == "https://you.example/course/05.html"
    assert tags["image"] == "https://you.example/course/_images/05_cancer_screening.png"


def test_with_no_address_a_preview_has_only_words():
    tags = tags_at(None)
    assert tags["title"] == "A &#34;title&#34; &lt;b&gt;"
    assert tags["description"] == "Is it any good?"
    assert {"url", "image"}.isdisjoint(tags)


@pytest.mark.parametrize(
    "url", ["", "you.example", "https://", "https://[", "https://you.example/#top"]
)
def test_an_address_that_is_not_whole_is_refused_before_anything_is_written(tmp_path, url):
    with pytest.raises(CourseError, match="--url must be"):
        building.build(tmp_path / "site", None, None, url, print)
    assert not (tmp_path / "site").exists()
