"""What a page says of itself: to a browser's tab, and to the preview of a link."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from ....display.templating import renderer
from ...authoring.headers import Header
from ...sources import CourseError
from ..drawing import covers

_render = renderer(__package__)
COURSE = "How good is this model?"
_INVITATION = "Predict, explore and work it out, in your browser."


@dataclass(frozen=True)
class Preview:
    """`lesson` is the one whose cover is the page's picture."""

    title: str
    description: str
    lesson: str

    def tags(self, file: str, live: str, url: str) -> str:
        """With no `url` there is no picture, since a preview needs its whole address."""
        picture = covers.address(self.lesson)
        return _render(
            "head.html", page=self, course=COURSE, file=file, picture=picture, live=live, url=url
        )


def of_lesson(header: Header) -> Preview:
    return Preview(header.title, f"{header.question} {header.subject}. {_INVITATION}", header.name)


def of_course(lessons: list[Header]) -> Preview:
    description = f"{len(lessons)} lessons on judging a machine-learning model. {_INVITATION}"
    return Preview(COURSE, description, lessons[0].name)


def site_address(url: str | None) -> str:
    """What `--url` gave, ready for a page's name to be added.

    >>> site_address("https://you.example/course"), site_address(None)
    ('https://you.example/course/', '')
    """
    if url is None:
        return ""
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and not parts.username
    except ValueError:
        is_whole = False
    if not is_whole or any(sign in url for sign in "?# "):
        raise CourseError(
            "--url must be the address that the site will have, such as "
            "https://you.github.io/course/, with no spaces, password, ? or #."
        )
    return url.removesuffix("/index.html").rstrip("/") + "/"
