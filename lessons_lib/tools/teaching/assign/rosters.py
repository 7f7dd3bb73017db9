"""Read a class list: any table with a `student` column, or an export from Canvas or Moodle."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ....exercises.personal import normal_id
from ....tables import Refusal, listed, read_table

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    """`id` is what they are told to type. Any of `other_ids` is accepted too."""

    id: str
    name: str
    folder: str
    other_ids: list[str]
    upload_id: str = ""  # the number in the names of files that Canvas or Moodle hands over

    def is_called(self, typed: str) -> bool:
        return normal_id(typed) in map(normal_id, [self.id, *self.other_ids])


@dataclass(frozen=True)
class Roster:
    """The table as it came, so that it can go back with marks. `ids` has one for each row."""

    kind: str
    id_name: str
    header: list[str]
    rows: list[list[str]]
    ids: list[str]


def read_roster(
    path: Path, encoding: str | None = None, warn: Callable[[str], None] = lambda message: None
) -> tuple[Roster, list[Student]]:
    table = read_table(
        path, lambda name: name.casefold() == "student", encoding=encoding, as_text=True
    )
    header = table.names
    as_it_came = table.frame.fillna("").to_numpy().tolist()
    rows = [[cell.strip() for cell in row] for row in as_it_came]
    folded = [name.casefold() for name in header]
    if "Section" in header and (
        header[:2] == ["Student", "ID"] or header[1:3] == ["FirstName", "ID"]
    ):
        kind, upload = "canvas", header.index("ID")
        id_columns = [header.index(n) for n in ("SIS Login ID", "SIS User ID", "ID") if n in header]
        id_name, name_column = "your Canvas login", 0
        if "SIS Login ID" not in header:
            id_name = f"your {header[id_columns[0]]} in Canvas"
    elif folded.count("student") == 1:
        kind, upload, id_name = "plain", None, "your ID, as it is on the class list"
        id_columns = [folded.index("student")]
        name_column = folded.index("name" if "name" in folded else "student")
    elif moodle_maximum(rows) and all(re.fullmatch(r"\D+\d+", row[0]) for row in rows):
        kind, upload, name_column = "moodle", 0, 1
        id_columns = [i for i in range(len(header)) if all("@" in row[i] for row in rows)][:1]
        id_name = "your email address in Moodle" if id_columns else "your participant number"
    else:
        raise Refusal(
            f"The roster needs one column called 'student', or to be a Canvas gradebook or a "
            f"Moodle grading worksheet. Its columns are {listed(header)}."
        )

    students, ids = [], []
    seen: dict[str, int] = {}
    for number, row in enumerate(rows):
        upload_id = "" if upload is None else re.sub(r"\D", "", row[upload])
        known_by = list(dict.fromkeys(filter(None, [*(row[i] for i in id_columns), upload_id])))
        if not any(row) or (kind == "canvas" and not _is_a_student(header, row, upload_id)):
            ids.append("")
            continue
        if not known_by:
            raise Refusal(f"{table.cell(number, id_columns[0])} is empty. Everyone needs an ID.")
        own_id, *others = known_by
        # Moved columns make a plain roster of it, and pandas writes an ID as 101.0.
        if own_id == "Points Possible" or (kind == "canvas" and upload_id not in row):
            raise Refusal(
                f"This looks like a Canvas gradebook that has been changed: see "
                f"{table.cell(number, upload or id_columns[0])}. Use it just as Canvas exports it."
            )
        guessed = [c for c in [*id_columns, upload] if c is not None and not row[c].isascii()]
        if guessed and table.encoding_warning and encoding is None:
            raise Refusal(
                f"{table.cell(number, guessed[0])} may be {row[guessed[0]]!r}, but the file is not "
                "Unicode, so that is only a guess. Name its encoding with --encoding, such as "
                "cp1252 for Western Europe or cp1250 for Central Europe, or save it as CSV UTF-8."
            )
        if not any(map(str.isalnum, own_id)):
            cell = table.cell(number, id_columns[0])
            raise Refusal(f"{cell} has {own_id!r}. An ID needs a letter or a digit.")
        if (earlier := seen.setdefault(normal_id(own_id), number)) != number:
            where = f"{table.place(earlier)} and {table.place(number)}"
            raise Refusal(f"The ID {own_id!r} is on {where}. Each student needs their own.")
        ids.append(own_id)
        students.append(Student(own_id, row[name_column], safe_folder(own_id), others, upload_id))
    if not students:
        raise Refusal("The roster has no students.")
    if table.encoding_warning:
        warn(table.encoding_warning)
    if kind == "plain":  # nothing goes back, so keep nothing more about the students
        return Roster(kind, id_name, [], [], []), students
    return Roster(kind, id_name, header, as_it_came, ids), students


def _is_a_student(header: list[str], row: list[str], canvas_id: str) -> bool:
    """Not "Points Possible", and not the account behind Canvas's Student View."""
    name = ", ".join(row[: header.index("ID")])
    has_sis_id = "SIS User ID" in header and row[header.index("SIS User ID")]
    return bool(canvas_id and (has_sis_id or name not in ("Student, Test", "Test Student")))


def moodle_maximum(rows: list[list[str]]) -> int | None:
    """The column of the maximum grade, found by its values since headers are translated.

    It has one number all the way down, and comes between the grade and a column of words.
    """
    columns = [{cell.strip() for cell in column} for column in zip(*rows, strict=True)]
    for column in reversed(range(3, len(columns) - 1)):  # an ID number or a group may come earlier
        grades, maximum, following = columns[column - 1 : column + 2]
        if (
            len(maximum) == 1
            and all(map(_NUMBER.fullmatch, [*maximum, *grades - {"", "-"}]))
            and not any(map(_NUMBER.fullmatch, following))
        ):
            return column
    return None


def safe_folder(student_id: str) -> str:
    """The ID itself if every system allows it, or else its letters and a hash.

    >>> safe_folder("ada.l"), safe_folder("../Zoë Ng")[:-7]
    ('ada.l', 'Zoe-Ng')
    """
    is_plain = re.fullmatch(r"[A-Za-z0-9][\w.@-]{0,60}(?<!\.)", student_id, flags=re.ASCII)
    if is_plain and not _RESERVED_ON_WINDOWS.fullmatch(student_id):
        return student_id
    letters = unicodedata.normalize("NFKD", student_id).encode("ascii", "ignore").decode()
    digest = hashlib.sha256(normal_id(student_id).encode()).hexdigest()[:6]
    return "-".join([*re.findall(r"[A-Za-z0-9]+", letters[:40]), digest])
