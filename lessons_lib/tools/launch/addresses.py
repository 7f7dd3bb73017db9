"""Make sense of the address of a repository or a hub, as people paste it.

No message repeats an address, since it may hold a password.
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from ..sources import CourseError

GITHUB = "github.com"
GITLAB = "gitlab.com"


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str  # with its port, if it has one
    path: str

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host}/{self.path}".rstrip("/")

    @property
    def project(self) -> str:
        return unquote(self.path).removesuffix(".git")


def hub(text: str) -> str:
    address = _parse(text.strip())
    if not address or address.scheme not in ("http", "https"):
        raise CourseError("--hub is not a web address. Give one like https://hub.example.org.")
    # What people copy from the address bar is one of the hub's pages.
    prefix = re.sub(r"(^|/)(hub(/(home|login|admin|spawn|token))?|user/.+)$", "", address.path)
    return Address(address.scheme, address.host, prefix).url


def repository(text: str) -> Address:
    """Where a repository can be read without an account."""
    text = text.strip()
    if "://" not in text and (short := re.fullmatch(r"(?:[^/]*@)?([^/:@\\]{2,}):(.+)", text)):
        text = f"ssh://{short[1]}/{short[2]}"
    address = _parse(text)
    if address and address.scheme in ("ssh", "git+ssh"):
        host = re.sub(r":\d+$", "", address.host)  # ssh's port is not the web server's
        if "." not in host:
            raise CourseError(
                "The repository's host is an ssh alias, which only your computer knows. "
                "Give its https address as REPO_URL."
            )
        address = Address("https", host, address.path)
    if not address or address.scheme not in ("http", "https", "git") or not address.project:
        raise CourseError(
            "The repository's address is not one that students can reach. "
            "Give REPO_URL in the form https://example.org/you/course."
        )
    for host in (GITHUB, GITLAB):
        if address.host in (f"www.{host}", f"ssh.{host}", f"altssh.{host}"):
            address = Address(address.scheme, host, address.path)
    if "/-/" in address.path or (address.host == GITHUB and address.path.count("/") != 1):
        raise CourseError(
            "That address is a web page, and not a repository. "
            "End it at the repository's name, and give any branch as --ref."
        )
    return address


def _parse(text: str) -> Address | None:
    """The address without its user, password, query and fragment, or None if it is malformed."""
    try:
        parts = urlsplit(text)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        return None
    # A password with a bare / ? or # ends the host early, and would be taken for the address.
    if not parts.hostname or "@" in parts.path + parts.query + parts.fragment:
        return None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return Address(parts.scheme, host + port, parts.path.strip("/"))
