"""What each `lessons` command does, and what it prints.

A command that writes notebooks imports its own modules, since nbformat can take seconds to load.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...exercises.catalogue import matched_tests
from ...paths import NOTEBOOKS
from ...practice import chosen, record
from ...practice.progress_map import Progress
from .. import sources
from ..interrupts import tidying_up
from ..launch import lab
from ..launch import links as linking

if TYPE_CHECKING:
    from ..copies.updating import Change


def open_course(for_jupyterlab: list[str], folder: Path = Path("my-lessons")) -> None:
    from ..copies import updating

    if updating.left_off_at(folder) is None:
        lab.warm_up()
    _say_what_changed(folder, updating.copy_course(folder))
    first = folder / f"{sources.lessons()[0]}.ipynb"
    notebook = updating.left_off_at(folder) or updating.file_to_use(first)
    if not notebook.exists():
        raise sources.CourseError(f"There is no {notebook}. Choose another folder with --folder.")
    lab.open_lab(notebook, for_jupyterlab)


def copy(folder: Path, lessons: list[str] | None) -> None:
    from ..copies import lesson_subset, updating

    _insist_on(folder, updating.copy_course(folder, lessons=lessons))
    present, asked = lesson_subset.stored(folder), lessons and lesson_subset.named(lessons)
    if present:
        print(f"It has only these lessons: {', '.join(name[:2] for name in present)}.")
    if asked:
        subset = lesson_subset.Subset(present)
        if kept := [name[:2] for name in subset.names if name not in asked]:
            print(
                f"Kept what was already there: {', '.join(kept)}. "
                "For only the lessons that you named, choose a new folder."
            )
        for gap in subset.gaps():
            _warn(gap)


def solutions(folder: Path) -> None:
    from ..copies.solved_lessons import write_solutions

    _insist_on(folder, write_solutions(folder))


def progress(folder: Path | None) -> None:
    usual = [Path(), Path("my-lessons"), NOTEBOOKS.parent / "my-lessons"]
    found = next(filter(record.is_learners_folder, [folder] if folder else usual), None)
    if found is None:
        raise sources.CourseError(
            f"There is no copy of the course in {folder or 'my-lessons'}. Name yours with --folder."
        )
    lessons = chosen.read(found, sources.lessons())
    print(Progress(record.Record(found / record.FOLDER), chosen=lessons))


def assign(
    lesson: list[str],
    short: bool,
    roster: Path,
    out: Path,
    exercises: list[str] | None,
    extra: Path | None,
    data: list[Path] | None,
    encoding: str | None,
    project: Path | None,
    **of_a_project: Any,
) -> None:
    from ..teaching import folders, grade_batch
    from ..teaching.assign import assigning, assignments, selection
    from ..teaching.project.reading import Request
    from ..teaching.run import grading

    given = {name: value for name, value in of_a_project.items() if value is not None}
    wanted: assigning.Homework | Request
    if project and (lesson or short or exercises or extra or data):
        raise sources.CourseError(
            "A project takes no lessons, --short, --exercises, --extra or --data."
        )
    if project:
        wanted = Request(project, encoding=encoding, **given)
    elif given:
        raise sources.CourseError(f"--{min(given).replace('_', '-')} goes with --project TABLE.")
    elif lesson:
        lessons = selection.lessons_named(lesson)
        wanted = assigning.Homework(lessons, exercises or [], extra, data or [], short)
    else:
        raise sources.CourseError("Name a lesson, such as 05, or give --project TABLE.")
    with folders.changing(out, _progress) as changes:
        assignment, name, new = assigning.assign(
            changes, wanted, roster, encoding=encoding, warn=_warn
        )
        if assignments.release_name(name) in changes.files:
            grading.check_a_key(assignment, name, out)
        accounts = grade_batch.follow_the_roster(changes, assignment)
    print(f"Students: {len(assignment.students)}, of whom {len(new)} are new.")
    if assignment.project:
        print(assignment.project.account)
    else:
        print(f"Marked: {' '.join(assignment.lessons[name])}")
    if name not in matched_tests.NAMES:
        print(f'The notebook asks for "{assignment.roster.id_name}".')
    release = out / assignments.release_name(name)
    handed_out = f"everything in {release.parent}" if assignment.data else release
    print(f"Hand out {handed_out}, and keep the rest private.")
    for account in accounts:
        print(account)


def grade(
    folder: Path,
    submissions: Path | None,
    rubric: Path | None,
    column: str | None,
    replace_marks: bool,
) -> None:
    from ..teaching import grade_batch
    from ..teaching.run import match_students

    outcome = grade_batch.grade_into(
        folder,
        submissions,
        _progress,
        _warn,
        column=column,
        replace_marks=replace_marks,
        rubric_file=rubric,
    )
    for name in outcome.strays:
        print(f"Matches nobody on the roster: {name!r}")
    if any(map(match_students.is_anonymous, outcome.strays)):
        print(
            "Canvas names a file anon_... while its assignment is graded anonymously, so nothing "
            "says whose it is. Turn that off, and download the submissions again."
        )
    for each, why in outcome.set_aside:
        print(f"Kept the mark of {each.student!r}: {_printable(why)}.")
    for each, was in outcome.fallen:
        now = each.score_text or "no score"
        print(f"The mark of {each.student!r} in {each.lesson} fell from {was:g} to {now}.")
    tally = Counter(each.status for each in outcome.grades)
    print(f"In this batch: {len(outcome.batch)}.", end=" ")
    print(f"In all: {', '.join(f'{count} {status}' for status, count in tally.items())}.")
    if noted := sum(bool(each.note) for each in outcome.grades):
        print(f"Notes to read in class.html: {noted}.")
    if unread := sum(each.is_waiting for each in outcome.grades):
        print(f"For you to mark in recommendations.html: {unread}.")
    print("Wrote", ", ".join(map(str, outcome.written)))
    for account in outcome.accounts:
        print(account)


def term(folders: list[Path], out: Path) -> None:
    from ..teaching.pages import term as the_term

    if out.suffix.lower() not in (".html", ".htm"):
        raise sources.CourseError(f"--out names a page, so it must end in .html. {out} does not.")
    written, findings = the_term.write(folders, out, _warn)
    print(*findings, f"Wrote {', '.join(map(str, written))}", sep="\n")


def list_problems(lessons: list[str]) -> None:
    from ..teaching.assign import selection
    from ..teaching.exports import listing

    for line in listing.of_lessons(selection.lessons_named(lessons) or sources.lessons()):
        print(line)


def export(
    lessons: list[str],
    format: str,
    out: Path,
    variants: int,
    exercises: list[str] | None,
    extra: Path | None,
    title: str | None,
    minutes: int | None,
) -> None:
    from ...predictions.reading.fix_commands import shell_line
    from ..teaching import exports, folders
    from ..teaching.assign import selection
    from .reporting import program

    names = selection.lessons_named(lessons)
    made = exports.export(names, format, variants, exercises, extra, title, minutes)
    with folders.changing(out, _progress) as changes:
        for name, content in made.files.items():
            changes.write(name, content)
    for line in made.account:
        print(line)
    if made.chosen:
        given = {"format": format, "out": out, "variants": variants, "extra": extra}
        given |= {"title": title and " ".join(title.split()), "minutes": minutes}
        options = [f"--{name}={value}" for name, value in given.items() if value]
        words = [*program(), "export", *(name[:2] for name in names), *options, "--exercises"]
        print("To make it again, or to change it, name its problems:")
        print(f"  {shell_line([*words, *made.chosen])}")
    for slug, reason in made.left_out.items():
        print(f"Left out {slug}: {reason}.")
    print("Wrote", ", ".join(str(out / name) for name in made.files))
    for note in made.notes:
        print(note)


def links(repo_url: str | None, ref: str | None, hub: str | None) -> None:
    for lesson, url in linking.links(repo_url, ref, hub).items():
        print(f"{lesson}  {url}")


def site(folder: Path, repo: str | None, ref: str | None, url: str | None) -> None:
    from ...predictions.reading.fix_commands import shell_line
    from ..site import building

    with tidying_up():  # its workers and its temporary folder
        building.build(folder, repo, ref, url, _progress)
    print(f"Wrote the site to {folder}. To look at it, run this, and open http://127.0.0.1:8000")
    server = ["-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder)]
    print(f"  {shell_line([sys.executable, *server])}")


def refresh(lessons: list[str]) -> None:
    from ..authoring import refresh as refreshing

    scripts = refreshing.scripts()
    named = [sources.resolve(name, scripts) for name in lessons]
    with tidying_up():
        for path in refreshing.refresh(named or scripts):
            print(f"Refreshed {path.name}", flush=True)


def _insist_on(folder: Path, changes: list["Change"]) -> None:
    _say_what_changed(folder, changes)
    if any(change.action == "failed" for change in changes):
        raise sources.CourseError(f"Check that you can write to {folder}, and try again.")


def _say_what_changed(folder: Path, changes: list["Change"]) -> None:
    from ..copies.extra_notebooks import is_extra

    for change in changes:
        name, detail = change.path.name, change.detail
        if change.action == "refreshed":
            print(f"Refreshed {name}, which you had not edited.")
        elif change.action == "updated":
            print(f"Updated {name}, with your work in it. The file as it was is {detail}.")
        elif change.action == "put beside":
            print(f"Left {change.lesson}.ipynb alone, because {detail}. The newest is {name}.")
        elif change.action == "left alone":
            _warn(
                f"{change.path} is not as the course gave it, so it was left alone. The lessons "
                "expect the course's file. To get that, rename yours, and run this again."
            )
        elif change.action == "failed":
            print(f"Could not write the newest {name}: {detail}.")
    added = sum(change.action == "added" and not is_extra(change.lesson) for change in changes)
    news = f"Added {added} lesson{'s' * (added > 1)}. " if added else ""
    state = "not up to date" if any(c.action == "failed" for c in changes) else "up to date"
    print(f"{news}Your copy in {folder} is {state}.", flush=True)


def _printable(text: str) -> str:
    """A student's file name could hold codes that a terminal would obey."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _warn(message: str) -> None:
    _progress(f"Warning: {message}")


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
