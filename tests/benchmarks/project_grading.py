"""Grade a class's projects: python -m tests.benchmarks.project_grading [STUDENTS] [FOLDER]

A fifth of the students have a leak. The rest use five kinds of model in equal shares.
"""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from lessons_lib.tools import cli
from lessons_lib.tools.teaching.assign import assignments
from tests.tools.teaching import project_students
from tests.tools.teaching.classroom import Classroom


def main(students, folder):
    room, names = Classroom(folder), [f"s{number}" for number in range(students)]
    (roster := folder / "roster.csv").write_text("\n".join(["student", *names]), encoding="utf-8")
    assert not cli.main(["assign", "--project=flights", f"--roster={roster}", f"--out={room.hw}"])
    data, leaks = assignments.load(room.hw).project.held_back.data, {}
    for number, name in enumerate(names):
        leaks[name] = None if number % 5 else project_students.LEAKS[number % 3]
        code = project_students.answers(data, number, leaks[name])
        room.hand_in(name, project_students.filled_in(room.key(name, "project"), code))

    start = time.perf_counter()
    rows = room.grade()
    print(f"{students} projects in {(time.perf_counter() - start) / 60:.1f} minutes", end=" ")
    print(f"on {os.cpu_count()} cores")
    print(
        json.dumps(Counter(f"{leaks[s] or 'sound'}: {rows[s]['score']}" for s in names), indent=1)
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 180, Path(*sys.argv[2:3] or [scratch]))
