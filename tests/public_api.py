"""List what users may rely on. `python -m tests.public_api` adds new lines to the record."""

import argparse
import importlib
import inspect
import re
from pathlib import Path

from lessons_lib import explorers
from lessons_lib.exercises import ByHand, WriteFunction, catalogue
from lessons_lib.tools import cli, sources

RECORD = Path(__file__).with_name("public_api.txt")
NO_LONGER_TRUE = (
    "These lines no longer hold, which breaks code or notebooks that people have. If they are only "
    "a draft's, run `git checkout tests/public_api.txt` and record again."
)
MODULES = ["datasets", "examples", "explorers", "metrics", "plots", "practice", "predictions"]
MODULES += ["deliveries", "example_scores", "homework", "splits", "style", "uncertainty"]
MODULES += ["linked_rows"]


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def current():
    lines = {f"lesson {lesson}" for lesson in sources.lessons()}
    lines |= {
        _slug(lesson, i) for lesson in catalogue.lessons() for i in catalogue.of_lesson(lesson)
    }
    lines |= {
        f"draws of {slug} avoid {[mistake.name for mistake in item.first_mistakes]}"
        for slug, item in catalogue.by_slug().items()
        if isinstance(item, ByHand) and item.draw
    }
    lines |= set(_commands(cli.parser()))
    for name in explorers.__all__:
        lines |= {f"explorers.{name}().controls[{c!r}]" for c in getattr(explorers, name)().values}
    for name in MODULES:
        module = importlib.import_module(f"lessons_lib.{name}")
        for member in getattr(module, "__all__", None) or _own_names(module):
            lines |= set(_described(f"{name}.{member}", getattr(module, member)))
    return lines


def _own_names(module):
    return [
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (name.isupper() or getattr(value, "__module__", "") == module.__name__)
    ]


def _described(name, value):
    """A line for each parameter, so that adding an optional one changes no recorded line."""
    yield name
    if inspect.isclass(value):
        fields = getattr(value, "__dataclass_fields__", [])
        yield from (f"{name}.{field}" for field in fields)
        for member, each in vars(value).items():
            if not member.startswith("_"):
                yield from _described(f"{name}.{member}", each)
    is_error = inspect.isclass(value) and issubclass(value, Exception)
    if (inspect.isclass(value) and not is_error) or inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        yield f"{name} requires {[p.name for p in parameters if p.default is p.empty]}"
        for position, p in enumerate(parameters):
            place = "keyword" if p.kind is p.KEYWORD_ONLY else position
            written = re.sub(r" at 0x\w+", "", str(p.replace(annotation=p.empty)))
            yield f"{name}({place}: {written})"


def _slug(lesson, item):
    if isinstance(item, ByHand):
        return f"exercise {lesson} {item.slug} {dict(item.numbers)} {item.numbers_for('ada')}"
    if isinstance(item, WriteFunction):
        return f"exercise {lesson} {item.slug} {list(inspect.signature(item.reference).parameters)}"
    return f"question {lesson} {item.slug} {item.right_letter}"


def _commands(parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from _commands(command)
        else:
            yield from (
                f"command {parser.prog} {o}" for o in action.option_strings or [action.dest]
            )


if __name__ == "__main__":
    before, now = recorded(), current()
    RECORD.write_text("\n".join(sorted(before | now)) + "\n", encoding="utf-8")
    print(f"Recorded {len(now - before)} new lines.")
    if before - now:
        print(NO_LONGER_TRUE, *sorted(before - now), sep="\n")
