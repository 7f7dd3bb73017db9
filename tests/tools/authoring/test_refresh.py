"""An author follows docs/authoring.md, in a course that has only lesson 00."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from lessons_lib.tools import sources

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
LESSON, ANSWERS = re.findall(r"```python\n(.*?)```", GUIDE, flags=re.DOTALL)[:2]
SCRIPT, ANSWERS_FILE = re.findall(r"^`(\S+\.py)`", GUIDE, flags=re.MULTILINE)[:2]
NUMBER = re.search(r"lessons refresh (\d+)", GUIDE)[1]


class Author:
    def __init__(self, root):
        self.root = root
        later = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "lessons_lib", root / "lessons_lib", ignore=later)
        later = shutil.ignore_patterns("0[1-9]_*", "[1-9][0-9]_*")
        shutil.copytree(ROOT / "notebooks", root / "notebooks", ignore=later)
        shutil.copy(ROOT / "README.md", root)

    def write(self, lesson=LESSON, answers=ANSWERS):
        (self.root / SCRIPT).write_text(lesson, encoding="utf-8")
        (self.root / ANSWERS_FILE).write_text(answers, encoding="utf-8")

    def python(self, code):
        environment = os.environ | {"PYTHONPATH": str(self.root)}
        command = [sys.executable, "-c", code]
        return subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True
        )

    def refresh(self, lesson=NUMBER):
        return self.python(
            f"from lessons_lib.tools import cli; exit(cli.main(['refresh', '{lesson}']))"
        )

    def files(self):
        kinds = (".py", ".ipynb", ".json", ".md")
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.suffix in kinds}

    def cells(self, lesson):
        notebook = nbformat.read(self.root / "notebooks" / f"{lesson}.ipynb", as_version=4)
        return [cell.source for cell in notebook.cells]


@pytest.fixture(scope="module")
def drafting(tmp_path_factory):
    author = Author(tmp_path_factory.mktemp("course"))
    assert author.refresh("00").returncode == 0
    return author


def test_the_guides_lesson_comes_after_the_last_of_the_whole_course():
    """The other tests leave out the later lessons, so they would not see a clash."""
    assert int(NUMBER) == int(sources.lessons()[-1][:2]) + 1
    assert set(re.findall(r"(\d+)(?:_errors| Errors| DIR)", GUIDE)) == {NUMBER}


def test_the_guides_lesson_joins_the_course(tmp_path):
    author = Author(tmp_path)
    author.write()
    done = author.refresh()
    assert done.stdout.split()[1::2] == ["20_errors.ipynb", "00_start_here.ipynb"], done.stderr
    cells = author.cells("20_errors")
    assert cells[0].endswith("*About 20 minutes (an estimate).*")
    assert cells[-4:] == [
        "### Exercise: a blunder rate by hand\n\n"
        "A model is wrong on 6 of 80 cases. What share does it get wrong?",
        'answer = ...\n\ncheck("blunder-rate", answer)',
        'progress("20")',
        "That is the end of the course. Back to the [map](00_start_here.ipynb).",
    ]
    first = "\n".join(author.cells("00_start_here"))
    assert "| [20 Errors](20_errors.ipynb) | How often is a model wrong? | 20 | 00 |" in first
    assert first.endswith("Next: [20 Errors](20_errors.ipynb)")
    row = "| [20 Errors](notebooks/20_errors.ipynb) | The share of mistakes | 20 |\n\n"
    assert row in (tmp_path / "README.md").read_text(encoding="utf-8")
    first_entry = (
        "from lessons_lib.tools.authoring import glossary; print(glossary.entries()[0].definition)"
    )
    assert author.python(first_entry).stdout.startswith(
        "The **blunder rate** is the share of cases"
    )

    before = author.files()
    assert author.refresh().stdout == "Refreshed 20_errors.ipynb\n"
    assert author.files() == before

    author.write(answers=ANSWERS.replace("{{cases}}", "{{csaes}}"))
    done = author.refresh()
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "blunder-rate: its prompt has {{csaes}}" in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("return wrong / cases", "return wrong /", r"20_errors.py, line \d+: SyntaxError"),
        ("by_hand = ByHand", "by_hand = Byhand", r"line \d+: NameError"),
        ('"same-mistakes"', '"first-share"', "'first-share', which 00_start_here has"),
        ('"same-mistakes"', '"blunder-rate"', "'blunder-rate' 2 times"),
        ("{{cases}}", "{{case}}", "{{case}}, which is not one of its numbers"),
        ('ask("same-mistakes")', "", "must use 'same-mistakes' once"),
        ('check("blunder-rate")', 'check("blunder")', "has no such Exercise"),
        ("#     minutes: 20\n", "", "must give exactly these"),
        ("[blunder rate]", "[blunder rate", "not valid YAML"),
        ("**blunder rate**", "blunder rate", "no sentence has it in bold"),
        ("rate** is", "rate**<!-- term: blunder rate; metric --> is", "so does 00_start_here"),
        ('["00"]', "[07]", "needs 07, which is not an earlier lesson"),
        ("wrong = 5", "wrong = 5 / 0", "20_errors stopped"),
    ],
)
def test_a_faulty_draft_gets_a_message_and_changes_nothing(drafting, old, new, message):
    drafting.write(LESSON.replace(old, new), ANSWERS.replace(old, new))
    before, done = drafting.files(), drafting.refresh()
    assert done.returncode == 1
    assert re.search(rf"lessons: .*{message}", done.stderr, flags=re.DOTALL)
    assert "lessons_lib/tools" not in done.stderr  # no traceback of ours
    assert drafting.files() == before


@pytest.mark.parametrize(("old", "new"), [("def ", "df "), ("blunder-rate", "first-share")])
def test_a_faulty_draft_harms_no_other_lesson(drafting, old, new):
    drafting.write(answers=ANSWERS.replace(old, new))
    done = drafting.python(
        "from lessons_lib.practice import check\n"
        "print(check('first-share', 0.985).passed, check('same-mistakes', 'c'))"
    )
    assert done.stdout.startswith("True ")
    assert "could not be loaded" in done.stdout
    assert "20_errors.py" in done.stdout
