"""What a learner has answered, kept in `my-record/` beside their lessons.

Each answer is a small file that is written once and never changed. So two kernels need no lock, a
damaged file costs one entry, and two records are joined by putting their files together.
"""

import json
import os
import secrets
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from glob import escape
from pathlib import Path

FORMAT = 1
FOLDER = "my-record"
EARLIER = "earlier-versions"  # its notebooks are marked as the lessons are, but it is no copy
COPY_KEY = "metrics_lessons"  # in the metadata of each notebook in a learner's copy
SOLVED_KEY = f"{COPY_KEY}_solved"
REVIEW_NOTEBOOK = "review"

STARTED_IN = Path.cwd()  # a kernel starts in its notebook's folder, and may be moved later


@dataclass(frozen=True)
class Entry:
    """`answer` is an option's letter, a value or a function's source. `status` is the verdict's.

    `review` marks an answer to other numbers or shuffled options, which is no try at the lesson's.
    """

    slug: str
    when: datetime
    answer: str
    status: str
    mistake: str | None = None
    review: bool = False


@dataclass
class Record:
    """With no `folder`, or one that cannot be written, entries last as long as the kernel."""

    folder: Path | None = None
    unsaved: list[Entry] = field(default_factory=list)
    unreadable: set[str] = field(default_factory=set)

    def entries(self, slug: str | None = None) -> list[Entry]:
        """The `history` of the lessons themselves."""
        return [entry for entry in self.history(slug) if not entry.review]

    def history(self, slug: str | None = None) -> list[Entry]:
        """The entries for one exercise or question, or else all, from the first to the latest."""
        found = [*filter(None, map(self._read, self._files(slug))), *self.unsaved]
        return sorted((e for e in found if slug in (None, e.slug)), key=lambda entry: entry.when)

    def add(self, slug: str, answer: str, status: str, mistake: str | None = None) -> None:
        """Running an answer again, as Run All does, is no new try."""
        if [(e.answer, e.status) for e in self.entries(slug)[-1:]] != [(answer, status)]:
            self._keep(Entry(slug, self._next_time(slug), answer, status, mistake))

    def add_review(self, slug: str, answer: str, status: str, mistake: str | None = None) -> None:
        self._keep(Entry(slug, self._next_time(slug), answer, status, mistake, review=True))

    def _next_time(self, slug: str) -> datetime:
        """Later than its other entries, although a clock may go back."""
        return max([now(), *(e.when + timedelta(microseconds=1) for e in self.history(slug))])

    def _keep(self, entry: Entry) -> None:
        if not self._write(entry):
            self.unsaved.append(entry)

    def _files(self, slug: str | None) -> list[Path]:
        try:
            return list(self.folder.glob(f"{escape(slug or '')}*.json")) if self.folder else []
        except OSError:
            return []

    def _read(self, path: Path) -> Entry | None:
        try:
            saved = json.loads(path.read_bytes())
            texts = [saved[key] for key in ("slug", "when", "answer", "status")]
            if saved["format"] == FORMAT and all(isinstance(text, str) for text in texts):
                slug, when, answer, status = texts
                moment = datetime.fromisoformat(when).astimezone(UTC)
                is_review = saved.get("review") is True
                return Entry(slug, moment, answer, status, saved.get("mistake"), is_review)
        except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
            pass
        self.unreadable.add(path.name)
        return None

    def _write(self, entry: Entry) -> bool:
        if self.folder is None:
            return False
        saved = {"format": FORMAT, **asdict(entry), "when": entry.when.isoformat()}
        draft = self.folder / f"{entry.slug}.{entry.when:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.tmp"
        try:
            self.folder.mkdir(exist_ok=True)
            draft.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")
            draft.replace(draft.with_suffix(".json"))
        except OSError:
            return False
        return True


def now() -> datetime:
    return datetime.now(UTC)


@cache
def current() -> Record:
    """This kernel's record. Only a learner's copy has one on disk."""
    is_kept = is_learners_folder(STARTED_IN) and not _is_marked(own_notebook(), SOLVED_KEY)
    return Record(STARTED_IN / FOLDER if is_kept else None)


def own_notebook() -> Path:
    """The file that this kernel was started for. It may have been renamed, or there may be none."""
    return STARTED_IN / Path(os.environ.get("JPY_SESSION_NAME", "")).name


def is_learners_folder(folder: Path) -> bool:
    return folder.name != EARLIER and any(_is_marked(p, COPY_KEY) for p in folder.glob("*.ipynb"))


def _is_marked(notebook: Path, key: str) -> bool:
    try:
        return key in json.loads(notebook.read_bytes())["metadata"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return False
