"""How often luck or drift costs a sound student a mark: python -m tests.benchmarks.project_marks

It takes three numbers: the sound students for each table, how many of those have the placebo tests
as well, which take most of the time, and the students with each kind of leak.
"""

import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from lessons_lib import datasets, uncertainty
from lessons_lib.project import parts
from lessons_lib.tools.sources import CourseError
from lessons_lib.tools.teaching.marks.grades import Answer, Grade
from lessons_lib.tools.teaching.project import judging, marking, setting
from lessons_lib.tools.teaching.project.reading import Request
from tests.tools.teaching import project_students


def tables():
    """Each is a name, a DataFrame and the options. Other months and orders hold back other rows."""
    flights = pd.concat(map(datasets.table, ["flights", "flights_sealed"]))
    flights["late"] = ~(flights["arr_delay"] < 15)
    later = ["tailnum", "dep_delay", "air_time", "arr_delay"]
    by_day = {"label": "late", "groups": "date", "known_later": later}
    yield "flights, as ready-made", flights, by_day | {"time": "date"}
    yield "flights to August", flights[flights["month"] <= 8], by_day | {"time": "date"}
    yield "flights, days at random", flights, by_day

    tests = datasets.table("covid_tests").query("result != 'invalid'")
    by_person = {
        "label": "result",
        "groups": "subject_id",
        "known_later": ["ct_result", "col_rec_tat"],
    }
    yield "COVID tests, in time", tests, by_person | {"time": "pan_day"}

    houses = datasets.table("ames_houses")
    yield "house prices, in time", houses, {"label": "price", "time": "year_sold"}
    yield "house prices, at random", houses, {"label": "price"}
    yield "600 house prices", houses.sample(600, random_state=1), {"label": "price"}
    bands = houses.assign(price=pd.qcut(houses["price"], 3, labels=["low", "middle", "high"]))
    yield "three bands of price", bands, {"label": "price"}


def graded(project, seed, leak, is_audited):
    """As `lessons grade` would, but in this process."""
    data, student = project.held_back.data, f"s{seed}"
    names = {"np": np, "pd": pd, "table": data.sample_for(student), "new_rows": data.new_rows}
    np.random.seed(seed)  # noqa: NPY002
    exec("\n".join(project_students.answers(data, seed, leak).values()), names)
    grade = Grade(student, setting.NAME, 10)
    for slug, part in parts.PARTS.items():
        if part is parts.EVALUATION and not is_audited:
            grade.results[slug] = Answer("right", value=names["figure"])
        else:
            verdict = judging.verdict_on(part, names[part.reference.__name__], data, student)
            grade.results[slug] = Answer(**verdict["verdict"])
    marking.mark(grade, project)
    return grade


def leaks_for(design):
    possible = [True, design.known_later, design.groups == "date"]
    return [leak for leak, can in zip(project_students.LEAKS, possible, strict=True) if can]


def main(students=100, audited=20, leaky=3):
    warnings.simplefilter("ignore")
    lost, tried = Counter(), Counter()
    for number, (name, frame, options) in enumerate(tables()):
        with tempfile.TemporaryDirectory() as scratch:
            frame.to_csv(path := Path(scratch, "table.csv"), index=False)
            try:
                project, _ = setting.prepare(Request(path, **options), None, lambda _: None)
            except CourseError as error:
                print(f"{name}: refused. {error}")
                continue
        data = project.held_back.data
        measure = data.design.measure
        chance = measure.chance(data.labelled[data.design.label])
        print(f"{name}: drift {measure.shown(project.findings.drift)}", flush=True)
        for place in range(students):
            grade = graded(project, 1000 * number + place, None, place < audited)
            claim = grade.results[parts.CLAIM.slug]
            # A model that fails its own test too has not lost by luck.
            has_skill = all(measure.gain(claim.value[end], chance) > 0 for end in ("low", "high"))
            passes = {
                "Claim": claim.passed,
                f"Baseline, {'after' if has_skill else 'without'} a gain in their own test": (
                    grade.results[parts.PREDICTIONS.slug].passed
                ),
            }
            if place < audited:
                passes["Placebos"] = grade.results[parts.EVALUATION.slug].passed
            tried.update(list(passes))
            for mark in (mark for mark, has_passed in passes.items() if not has_passed):
                lost[mark] += 1
                happened = grade.results[parts.PREDICTIONS.slug].given
                print(f"  {grade.student} lost {mark}: {claim.given}; then {happened}", flush=True)
        for leak in leaks_for(data.design):
            grades = [graded(project, seed, leak, audited > 0) for seed in range(leaky)]
            held = sum(grade.results[parts.CLAIM.slug].passed for grade in grades)
            marks = [grade.earned for grade in grades]
            print(f"  leak by {leak}: marks of 7 {marks}; claims that held {held}", flush=True)
    for title, count in tried.items():
        share = uncertainty.wilson(lost[title], count)
        print(f"{title}: lost by {lost[title]} of {count} sound students, {share}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
