"""How long a verdict takes, and what it says, on answers that the diagnosis was not tuned on.

With `--show`, it prints each wrong answer's true cause and verdict, for a reader to compare.
"""

import contextlib
import io
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from lessons_lib.exercises import catalogue, judge
from tests.exercises.cells import answer_to

# Written by a model that had seen only the prompts. Each cause is model-labelled.
HELD_OUT = Path(__file__).with_name("held_out_attempts.json")
TUNED_ON = Path(__file__).parents[1] / "exercises" / "attempts.json"


def timed(*arguments):
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):  # some answers print
        return judge(*arguments), time.perf_counter() - start


def main():
    for path in (HELD_OUT,) if "--show" in sys.argv else (HELD_OUT, TUNED_ON):
        seconds, tally = [], Counter()
        for number, attempt in enumerate(json.loads(path.read_bytes())):
            result, took = timed(*answer_to(attempt["slug"], attempt["code"], attempt["name"]))
            seconds.append(took)
            if attempt["right"]:
                tally["right, and passed" if result.passed else "right, and refused"] += 1
                continue
            has_a_cause = result.mistake not in (None, "impossible")
            kind = "passed" if result.passed else "given a cause" if has_a_cause else "given none"
            tally[f"wrong, and {kind}"] += 1
            if "--show" in sys.argv:
                print(f"## {number} {attempt['slug']}\n{attempt['code'].strip()}")
                print(f"TRUE CAUSE: {attempt['cause']}\nVERDICT: {result!r}\n")
        print(f"{path.name}: {dict(sorted(tally.items()))}")
        print(f"  median {statistics.median(seconds):.3f} s, slowest {max(seconds):.2f} s")
    _, took = timed(catalogue.find("write-mae"), lambda *_: np.ones(10**7))
    print(f"A function that returns 10,000,000 values: {took:.2f} s")


if __name__ == "__main__":
    main()
