"""Repairs and analyses as homework, from a teacher's own file and with no model to fit."""

import copy
import json

import pytest

from lessons_lib.exercises import catalogue
from lessons_lib.homework import Homework
from lessons_lib.tools.sources import CourseError
from lessons_lib.tools.teaching import exports
from lessons_lib.tools.teaching.assign import assignments, handouts, selection
from lessons_lib.tools.teaching.run import answer_cells, worker_pool
from lessons_lib.tools.teaching.run.submissions import Cell
from tests.exercises.cells import run

from .classroom import Classroom, answered, cell_of, with_cell

pytestmark = pytest.mark.slow

SOURCE = '''
from lessons_lib import datasets
from lessons_lib.exercises import Repair, WriteAnalysis

def flights():
    table = datasets.table("flights").dropna()[::5]
    return table.assign(late=table["arr_delay"] >= 15)[["sched_dep_time", "dep_delay", "late"]]

def evaluate(flights):
    ranks, late = flights["sched_dep_time"].rank(), flights["late"]
    return 0.5 + (ranks[late].mean() - ranks[~late].mean()) / len(flights)

def late_share(flights):
    return flights["late"].mean()

STUB = """
def evaluate(flights):
    ranks, late = flights["dep_delay"].rank(), flights["late"]
    return 0.5 + (ranks[late].mean() - ranks[~late].mean()) / len(flights)
"""
mine = [
    *(
        Repair(slug=slug, prompt="Mend it.", stub=STUB, reference=evaluate, table=flights,
               label="late", known_later=["dep_delay"])
        for slug in ("mend", "mend-again")
    ),
    WriteAnalysis(slug="share", prompt="What share?", reference=late_share, table=flights),
]
'''
SLUGS = ["mend", "mend-again", "share"]
NAME = "homework_06"
STUDENTS = ["key", "untouched", "flawed", "constant", "typo", "slow", "endless", "own-file", "loop"]


def assign(room, source=SOURCE):
    (room.root / "mine.py").write_text(source, encoding="utf-8")
    options = ["--extra", str(room.root / "mine.py"), "--short", "--exercises", *SLUGS]
    return room.assign("\n".join(["student", *STUDENTS]), *options)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("tables"))
    assert assign(room) == 0
    key = room.key("key", NAME)
    sound = "".join(cell_of(key, "mend")["source"]).rpartition("check(")[0]
    first_line = "def evaluate(flights):\n"
    repairs = {
        "flawed": sound.replace('["sched_dep_time"]', '["dep_delay"].abs()'),
        "constant": f"{first_line}    return 0.62",
        "typo": sound.replace("sched_dep_time", "sched_dep_tim"),
        # Its calls together take longer than a statement or one call may.
        "slow": sound.replace(first_line, f"{first_line}    import time; time.sleep(0.6)\n"),
        "endless": f"{first_line}    while True: pass",
    }
    room.hand_in("key", key)
    room.hand_in("untouched", (room.hw / assignments.release_name(NAME)).read_bytes())
    for student, code in repairs.items():
        room.hand_in(student, answered(copy.deepcopy(key), "mend", code, "evaluate"))
    loop = "while True: check('share', late_share)"
    room.hand_in("loop", with_cell(copy.deepcopy(key), loop, len(key["cells"])))
    reads = "import pandas as pd\nwhole = pd.read_csv('data/flights.csv')"
    room.hand_in("own-file", answered(with_cell(key, reads), "mend", f"whole\n{sound}", "evaluate"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker_pool, "SECONDS_PER_CELL", 3)
        patch.setattr(worker_pool, "SECONDS_PER_CALL", 3)
        room.marks = room.grade()
    return room


def test_each_answer_gets_its_mark_and_an_endless_one_costs_no_other(graded):
    assert {name: (row["score"], row["status"]) for name, row in graded.marks.items()} == {
        **dict.fromkeys(["key", "slow", "own-file"], ("3", "graded")),
        **dict.fromkeys(["flawed", "constant", "typo"], ("2", "graded")),
        "untouched": ("0", "graded"),
        "endless": ("2", "timeout"),
        "loop": ("2", "timeout"),  # the last cell that checks an answer is the one that counts
    }


def test_feedback_and_the_class_page_name_the_flaw(graded):
    for student, words in {"flawed": "known too late", "constant": "whatever the labels"}.items():
        assert words in graded.page(f"feedback/{student}.html")
        assert words in graded.page("class.html")
    assert "in line: ranks, late" in graded.page("feedback/typo.html")
    assert graded.page("feedback/untouched.html").count("Not attempted.") == len(SLUGS)


def test_a_student_is_given_the_table_and_no_solution(graded):
    cells = json.loads(graded.page(assignments.release_name(NAME)))["cells"]
    text = "\n".join("".join(cell["source"]) for cell in cells)
    assert all(f'homework.table_for("{slug}")' in text for slug in SLUGS)
    assert "sched_dep_time" not in text


def test_a_name_that_two_answers_share_finds_only_a_cell_just_below(graded):
    selection.own_exercises(graded.root / "mine.py")
    stub = catalogue.find("mend").stub
    mine = Cell("mine", "def evaluate(flights):\n    return 1")
    cells = [*(Cell(slug, f'{stub}\ncheck("{slug}", evaluate)') for slug in SLUGS[:2]), mine]
    assert answer_cells.find(SLUGS[:2], cells) == {"mend": [0], "mend-again": [1, 2]}
    assert answer_cells.find(["mend-again"], cells, handout=[mine]) == {"mend-again": [1]}


def test_a_table_from_a_file_of_the_teachers_is_refused(room, capsys):
    (room.root / "private.csv").touch()
    opens = f"def flights():\n    open({str(room.root / 'private.csv')!r}).close()\n"
    assert assign(room, SOURCE.replace("def flights():\n", opens)) == 1
    assert "with --data" in capsys.readouterr().err


@pytest.mark.parametrize("medium", ["paper", "moodle", "canvas"])
def test_a_quiz_leaves_them_out_and_says_why(graded, medium):
    with pytest.raises(CourseError, match="share: it is marked by running it on a table"):
        exports.export(["06_six_in_a_thousand"], medium, 1, SLUGS, graded.root / "mine.py")


def test_a_lessons_cell_reads_its_table_with_no_data_folder_beside_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"homework": Homework(NAME, "ada")}
    exec(handouts.as_handed_out('import pandas\nrows = pandas.read_csv("data/flights.csv")'), names)
    assert len(names["rows"]) == 15_000


def test_a_students_check_says_that_a_repair_is_untouched():
    catalogue.add_own(SOURCE, "mine.py", is_audited=True)
    repair, check = catalogue.find("mend"), Homework(NAME, "ada").check
    assert "as you were given it" in check("mend", run(repair.stub)["evaluate"]).message
    assert check("mend", repair.reference).status == "well formed"
