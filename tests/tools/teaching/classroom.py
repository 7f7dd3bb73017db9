"""A teacher's folder, and students who hand in keys that they may have damaged."""

import csv
import json
import sys
import zipfile
from contextlib import nullcontext
from unittest import mock

from lessons_lib.tools import cli
from lessons_lib.tools.teaching.run import grading

LESSON = "06_six_in_a_thousand"
LESSONS = [sys.executable, "-c", "from lessons_lib.tools import cli; raise SystemExit(cli.main())"]


class Classroom:
    def __init__(self, root):
        self.root, self.hw, self.submissions = root, root / "hw", root / "submissions"
        self.submissions.mkdir(exist_ok=True)

    def assign(self, roster, *options, lesson=LESSON):
        """Only a teacher's own exercises have their key run, since that takes seconds."""
        path = self.root / "roster.csv"
        path.write_text(roster, encoding="utf-8")
        command = ["assign", *lesson.split(), "--roster", str(path), "--out", str(self.hw)]
        with nullcontext() if "--extra" in options else mock.patch.object(grading, "check_a_key"):
            return cli.main([*command, *options])

    def key(self, student, lesson=LESSON):
        return json.loads((self.hw / "keys" / student / f"{lesson}.ipynb").read_bytes())

    def hand_in(self, student, notebook, name="work.ipynb"):
        (self.submissions / student).mkdir(exist_ok=True)
        data = notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode()
        (self.submissions / student / name).write_bytes(data)

    def zipped(self, files, name="download.zip"):
        with zipfile.ZipFile(self.root / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in files.items():
                data = content if isinstance(content, str | bytes) else json.dumps(content)
                archive.writestr(zipfile.ZipInfo(member), data)
        return self.root / name

    def try_to_grade(self, submissions=None, *options):
        return cli.main(["grade", str(self.hw), str(submissions or self.submissions), *options])

    def grade(self, submissions=None, *options):
        assert self.try_to_grade(submissions, *options) == 0
        header, *rows = self.rows("grades.csv")
        return {row[0]: dict(zip(header, row, strict=True)) for row in rows}

    def rows(self, name):
        with (self.hw / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def page(self, name):
        return (self.hw / name).read_text(encoding="utf-8")


def cell_of(notebook, slug):
    return next(cell for cell in notebook["cells"] if cell.get("id") == slug)


def answered(notebook, slug, code, name="answer"):
    cell_of(notebook, slug)["source"] = f'{code}\ncheck("{slug}", {name})'
    return notebook


def with_cell(notebook, code, position=2):
    notebook["cells"].insert(position, {"cell_type": "code", "source": code})
    return notebook
