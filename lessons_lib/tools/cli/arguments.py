"""The `lessons` command's arguments. Each is passed by name to a function in `commands.py`."""

import argparse
import os
from pathlib import Path

_ENCODING_HELP = "the file's encoding, such as cp1250 (default: Unicode or Windows-1252)"


def parser() -> argparse.ArgumentParser:
    from . import commands

    lessons = argparse.ArgumentParser(
        prog="lessons",
        description="Make your copy of the course and open it in JupyterLab. "
        "JupyterLab's own options, such as --no-browser and --port, pass through.",
        parents=[open_options()],
    )
    others = lessons.add_subparsers(title="other commands", metavar="COMMAND", required=True)

    copy = others.add_parser("copy", help="make or update a copy, keeping your work")
    copy.add_argument("folder", metavar="DIR", type=_path)
    copy.add_argument(
        "--lessons", metavar="LESSON", nargs="+", help="only these, by name or number; or all"
    )
    copy.set_defaults(run=commands.copy)

    map_ = others.add_parser("progress", help="show what you have done, and what is next")
    map_.add_argument("--folder", metavar="DIR", type=_path, help="your copy (default: my-lessons)")
    map_.set_defaults(run=commands.progress)

    _add_report(others.add_parser("report", help="judge the predictions in a CSV or xlsx file"))

    _add_assign(others.add_parser("assign", help="for teachers: make homework, or a project"))

    grade = others.add_parser("grade", help="for teachers: grade homework, running students' code")
    grade.add_argument("folder", metavar="DIR", type=_path, help="the folder that assign made")
    grade.add_argument(
        "submissions",
        metavar="SUBMISSIONS",
        nargs="?",
        type=_path,
        help="a folder or a zip; without it, only your own changes are taken in",
    )
    grade.add_argument(
        "--rubric", metavar="FILE", type=_path, help="the marks that recommendations.html saved"
    )
    grade.add_argument("--column", metavar="NAME", help="the Canvas assignment to fill")
    grade.add_argument(
        "--replace-marks",
        action="store_true",
        help="replace marks that were set in Canvas or Moodle",
    )
    grade.set_defaults(run=commands.grade)

    term = others.add_parser("term", help="for teachers: each student across homework folders")
    term.add_argument("folders", metavar="DIR", nargs="+", type=_path)
    term.add_argument(
        "--out", metavar="FILE", type=_path, default=Path("term.html"), help="default: term.html"
    )
    term.set_defaults(run=commands.term)

    listed = others.add_parser(
        "list", help="for teachers: each exercise and question, with minutes"
    )
    listed.add_argument("lessons", metavar="LESSON", nargs="*", help="name or number; default all")
    listed.set_defaults(run=commands.list_problems)

    export = others.add_parser("export", help="for teachers: exercises on paper, or as a quiz")
    export.add_argument("lessons", metavar="LESSON", nargs="+", help="its name or number")
    export.add_argument("--format", choices=("paper", "moodle", "canvas"), required=True)
    export.add_argument("--out", metavar="DIR", type=_path, required=True)
    export.add_argument(
        "--variants", metavar="N", type=int, default=1, help="sets of numbers (default: 1)"
    )
    export.add_argument(
        "--exercises", metavar="SLUG", nargs="+", help="default: all, and questions"
    )
    export.add_argument("--extra", metavar="FILE", type=_path, help="exercises of your own")
    export.add_argument("--title", metavar="TEXT", help="the heading, and the files' name")
    export.add_argument(
        "--minutes", metavar="N", type=int, help="choose a balanced paper of this length"
    )
    export.set_defaults(run=commands.export)

    solved = others.add_parser("solutions", help="for teachers: write the lessons, solved")
    solved.add_argument("folder", metavar="DIR", type=_path)
    solved.set_defaults(run=commands.solutions)

    link = others.add_parser("links", help="for teachers: a Binder or hub link to each lesson")
    link.add_argument(
        "repo_url", metavar="REPO_URL", nargs="?", help="default: this clone's remote"
    )
    link.add_argument("--ref", help="a branch or tag")
    link.add_argument("--hub", metavar="URL", help="a JupyterHub with nbgitpuller")
    link.set_defaults(run=commands.links)

    site = others.add_parser("site", help="write the course as a web site that needs no server")
    site.add_argument("folder", metavar="DIR", type=_path, help="new, empty, or an earlier build")
    site.add_argument("--repo", metavar="URL", help="for Binder (default: this clone's remote)")
    site.add_argument("--ref", help="the branch or tag for Binder to open")
    site.add_argument("--url", help="the site's own address, for pictures in previews of links")
    site.set_defaults(run=commands.site)

    rebuild = others.add_parser("refresh", help="for authors: rebuild notebooks from their .py")
    rebuild.add_argument("lessons", metavar="LESSON", nargs="*", help="name or number; default all")
    rebuild.set_defaults(run=commands.refresh)
    return lessons


def open_options() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(prog="lessons", add_help=False, allow_abbrev=False)
    options.add_argument(
        "--folder",
        metavar="DIR",
        type=_path,
        default=argparse.SUPPRESS,
        help="where your copy is kept (default: my-lessons)",
    )
    return options


def _add_assign(assign: argparse.ArgumentParser) -> None:
    from . import commands

    add = assign.add_argument
    add("--roster", metavar="FILE", type=_path, required=True)
    add("--out", metavar="DIR", type=_path, required=True)
    add("--encoding", metavar="NAME", help=_ENCODING_HELP)

    add = assign.add_argument_group("homework").add_argument
    add("lesson", metavar="LESSON", nargs="*", help="its name or number")
    add("--short", action="store_true", help="just the problems; several lessons imply it")
    add("--exercises", metavar="SLUG", nargs="+", help="default: every exercise")
    add("--extra", metavar="FILE", type=_path, help="exercises of your own")
    add("--data", metavar="FILE", nargs="+", type=_path, help="files to go beside the notebook")

    add = assign.add_argument_group("a project").add_argument
    add("--project", metavar="TABLE", type=_path, help="a CSV or xlsx file, or the word flights")
    add("--label", metavar="COL", help="the column to predict")
    add("--groups", metavar="COL", help="a column whose values will be new when a model is used")
    add("--time", metavar="COL", help="a number or date; the latest rows are held back")
    add(
        "--known-later",
        metavar="COL",
        nargs="+",
        action="extend",
        help="columns that are not yet known when a model is used",
    )
    add("--brief", metavar="FILE", type=_path, help="your description of the task, in Markdown")
    add("--task", choices=("multiclass", "regression"), help="if the label could be either")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--decimal", metavar="CHAR", help="the decimal mark: . or ,")
    assign.set_defaults(run=commands.assign)


def _add_report(report: argparse.ArgumentParser) -> None:
    from ...predictions.reading.choices import AGAINST_OF, SCORE_OF, TASKS
    from ...tables.first_line import FIRST_LINES
    from . import reporting

    add = report.add_argument
    add("file", metavar="FILE", type=_path)
    add(
        "more_files",
        metavar="SECOND_FILE",
        nargs="*",
        type=_path,
        help="if the truth and the predictions are in two files",
    )
    add("--truth", metavar="COL", help="the column of true labels or values")
    add(
        "--predicted",
        metavar="COL",
        action="append",
        help="the column of predicted labels or values",
    )
    add(
        "--score",
        metavar="COL",
        action="append",
        help="the column of scores for the positive class",
    )
    add("--positive", metavar="LABEL", help="the class that you are looking for")
    add("--ignore", metavar="COL", action="append", help="leave a column out; may be repeated")
    add("--score-of", choices=SCORE_OF, help="the class whose probability the score is")
    add(
        "--recode",
        metavar="PREDICTED=TRUE",
        action="append",
        help="read a predicted label as a true one; may be repeated",
    )
    add(
        "--labels",
        metavar="LABEL",
        nargs="+",
        action="extend",
        help="the classes; any other output, or a blank, counts as wrong",
    )
    add("--exact-labels", action="store_true", help="keep NA, or a and A, as classes")
    add("--task", choices=TASKS)
    add("--threshold", metavar="T", type=float, help="flag scores of T or more")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--decimal", metavar="CHAR", help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help=_ENCODING_HELP)
    add("--drop-missing", action="store_true", help="leave out rows with a missing value")
    add(
        "--drop-rows",
        metavar="COL=VALUE",
        action="append",
        help="leave out the rows with this value; may be repeated",
    )
    add("--first-line", choices=FIRST_LINES, help="what the first line is, if that is unclear")
    add("--against", metavar="COL", help="a second model's column, to compare with")
    add("--against-of", choices=AGAINST_OF, help="the class that the second model's scores are for")
    add("--by", metavar="COL", help="report on each group in this column")
    add("--cluster", metavar="COL", help="rows that share a value here are not independent")
    add(
        "--costs",
        metavar=("MISS", "ALARM"),
        nargs=2,
        type=float,
        help="what a miss and a false alarm cost",
    )
    add("--json", action="store_true", help="print JSON")
    add("--html", metavar="OUT", type=_path, help="also write one self-contained page")
    report.set_defaults(run=reporting.report)


def _path(text: str) -> Path:
    """Windows' shells leave ~ as it is, and so does any shell after the = of an option."""
    return Path(os.path.expanduser(text))
