"""List the names that users are shown, and so may rely on.

`python -m tests.public_api` adds new lines to this record, and to that of `lesson_facts`.
"""

import argparse
import enum
import importlib
import inspect
import re
from pathlib import Path

from lessons_lib.exercises.text import without_comments
from lessons_lib.tools import cli
from lessons_lib.tools.teaching.assign import handouts
from lessons_lib.tools.teaching.project import handout, worked

from .stored_work import lesson_facts

ROOT = Path(__file__).parents[1]
RECORD = Path(__file__).with_suffix(".txt")
NO_LONGER_TRUE = (
    "These lines no longer hold, which breaks code or notebooks that people have. If they are only "
    "a draft's, run `git checkout tests/public_api.txt tests/stored_work/lesson_facts.txt` and "
    "record again."
)
NOT_RECORDED = "Record these with: python -m tests.public_api"
MODULES = ["datasets", "examples", "explorers", "metrics", "plots", "practice", "predictions"]
MODULES += ["deliveries", "example_scores", "homework", "splits", "style", "uncertainty"]
MODULES += ["airline", "audit", "exercises", "linked_rows", "project"]
FOR_DEVELOPERS = ["architecture.md", "benchmarks.md"]
NOT_OURS = {"judge"}  # a variable of lesson 19's


def recorded(record):
    return set(record.read_text(encoding="utf-8").splitlines())


def available():
    """The lines for every name, shown or not. One that leaves the docs must still work."""
    return _lines(lambda name, owner: True)


def shown():
    """The lines for the names in the README, the guides, the lessons and handed-out notebooks."""
    files = [ROOT / "README.md", Path(handouts.__file__), *ROOT.glob("notebooks/py/*.py")]
    files += [Path(handout.__file__), Path(worked.__file__)]
    files += [*ROOT.glob("docs/*.md"), *ROOT.glob("docs/*.py")]
    texts = [file.read_text(encoding="utf-8") for file in files if file.name not in FOR_DEVELOPERS]
    text = without_comments("\n".join(texts))
    imported = re.findall(r"\w+", " ".join(re.findall(r"from lessons_lib\S* import (.*)", text)))
    by_itself = {*imported, *re.findall(r"`(\w+)[`(]", text)} - NOT_OURS
    dotted = set(re.findall(r"(?=(\.\w+))", text)) | set(re.findall(r"(?=\b(\w+\.\w+))", text))
    return _lines(lambda name, owner: name in by_itself or f"{owner}.{name}" in dotted)


def _lines(is_shown):
    """`is_shown` is given a name and its module's, or "" for an attribute of any object."""
    lines = set(_commands(cli.parser()))
    for path in MODULES:
        members = _members(importlib.import_module(f"lessons_lib.{path}"))
        named = {name: value for name, value in members.items() if is_shown(name, path)}
        # A class may never be named, and yet be what a function gives.
        given = [getattr(f, "__annotations__", {}).get("return") for f in named.values()]
        for name, value in members.items():
            if name in named:
                lines |= set(_described(f"{path}.{name}", value))
            if inspect.isclass(value) and (name in named or value in given):
                for each in filter(lambda each: is_shown(each, ""), _attributes(value)):
                    lines |= set(_described(f"{path}.{name}.{each}", getattr(value, each, None)))
    return lines


def _members(module):
    names = getattr(module, "__all__", None) or [
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (name.isupper() or getattr(value, "__module__", "") == module.__name__)
    ]
    return {name: getattr(module, name) for name in names}


def _attributes(kind):
    if issubclass(kind, enum.Enum):
        return list(kind.__members__)
    names = [*getattr(kind, "__dataclass_fields__", []), *vars(kind)]
    return [name for name in names if not name.startswith("_")]


def _described(name, value):
    """A line for each parameter, so that adding an optional one changes no recorded line."""
    yield name
    is_called = inspect.isclass(value) and not issubclass(value, Exception | enum.Enum)
    if is_called or inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        yield f"{name} requires {[p.name for p in parameters if p.default is p.empty]}"
        for position, p in enumerate(parameters):
            place = "keyword" if p.kind is p.KEYWORD_ONLY else position
            written = re.sub(r" at 0x\w+", "", str(p.replace(annotation=p.empty)))
            yield f"{name}({place}: {written})"


def _commands(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from _commands(command)
        else:
            yield from (
                f"command {parser.prog} {o}" for o in action.option_strings or [action.dest]
            )


def _record(record, wanted, still_true):
    before = recorded(record)
    record.write_text("\n".join(sorted(before | wanted)) + "\n", encoding="utf-8")
    print(f"Recorded {len(wanted - before)} new lines in {record.name}.")
    if before - still_true:
        print(NO_LONGER_TRUE, *sorted(before - still_true), sep="\n")


if __name__ == "__main__":
    _record(RECORD, shown(), available())
    facts = lesson_facts.current()
    _record(lesson_facts.RECORD, facts, facts)
