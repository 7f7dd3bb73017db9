"""Grade 60 submissions, against running each in a kernel: python -m tests.benchmarks.grading"""

import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lessons_lib.tools.teaching import folders
from lessons_lib.tools.teaching.assign import assigning
from lessons_lib.tools.teaching.run import grading

LESSON, STUDENTS, SAMPLE = "06_six_in_a_thousand", 60, 3

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        roster, hw = Path(scratch, "roster.csv"), Path(scratch, "hw")
        roster.write_text(
            "\n".join(["student", *(f"s{i}" for i in range(STUDENTS))]), encoding="utf-8"
        )
        with folders.changing(hw, print) as changes:
            assignment, _, _ = assigning.assign(changes, assigning.Homework([LESSON]), roster)

        start = time.perf_counter()
        marks, _ = grading.grade(assignment, hw, hw / "keys", lambda message: None)
        ours = time.perf_counter() - start
        assert [mark.score for mark in marks] == [marks[0].max_score] * STUDENTS

        start = time.perf_counter()
        for key in sorted(hw.glob("keys/*/*"))[:SAMPLE]:
            NotebookClient(nbformat.read(key, as_version=4), kernel_name="python3").execute()
        kernel = (time.perf_counter() - start) / SAMPLE
    each = ours * os.cpu_count() / STUDENTS
    print(f"{STUDENTS} submissions in {ours:.0f} s on {os.cpu_count()} cores")
    print(f"{each:.2f} s of a core each, against {kernel:.2f} s in a kernel: {kernel / each:.1f}×")
