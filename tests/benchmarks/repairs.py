"""How often a repair's verdict is right, on answers written without sight of the checker.

Give the number of seeds, and then any slugs to keep to. Seed 0 is the one that `check` uses.
Set OMP_NUM_THREADS=1, so that the times are those of one core.
"""

import contextlib
import io
import json
import resource
import statistics
import sys
import time
import warnings
from collections import Counter
from pathlib import Path

from lessons_lib.audit import CannotAuditError
from lessons_lib.exercises import answer_name, catalogue
from lessons_lib.exercises.judging import on_tables
from tests.exercises import cells

# Written by a model that had seen only the prompts and tables. `flaws` are model-labelled.
ANSWERS = Path(__file__).with_name("held_out_repairs.json")


def verdict(exercise, answer, seed):
    """What it is refused for, or None, and the processor's time."""
    start = time.process_time()
    try:
        flaw = on_tables.verdict_on(exercise, on_tables.audited(exercise, answer, seed)).mistake
    except CannotAuditError as error:
        flaw = str(error)
    return flaw, time.process_time() - start


def outcome(flaws, found):
    if not flaws:
        return "sound, and refused" if found else "sound, and passed"
    if found is None:
        return "flawed, and passed"
    return "flawed, and the right kind" if found in flaws else "flawed, and another kind"


def main(seeds="3", *slugs):
    warnings.simplefilter("ignore")
    tally, seconds = Counter(), []
    for number, each in enumerate(json.loads(ANSWERS.read_bytes())):
        if slugs and each["slug"] not in slugs:
            continue
        exercise = catalogue.find(each["slug"])
        answer = cells.run(each["code"])[answer_name(exercise)]
        for seed in range(int(seeds)):
            with contextlib.redirect_stdout(io.StringIO()):
                found, took = verdict(exercise, answer, seed)
            seconds.append(took)
            tally[said := outcome(each["flaws"], found)] += 1
            if said not in ("sound, and passed", "flawed, and the right kind"):
                print(f"{number} {each['slug']}, seed {seed}: {said} ({found}). {each['about']}")
    print(dict(sorted(tally.items())))
    quick = sum(took < 10 for took in seconds)
    print(f"Median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s.")
    print(f"{quick} of {len(seconds)} verdicts took under 10 s.")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
