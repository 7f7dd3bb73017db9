"""The three parts that the lessons fall into."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """`first` is the number of its first lesson."""

    first: str
    number: str
    title: str
    subject: str


PARTS = (
    Part("00", "Part one", "The metrics", "Work out each one by hand, and learn what it hides."),
    Part("15", "Part two", "In practice", "The trouble that real models and real data bring."),
    Part("20", "Part three", "On the job", "Real tables, and nobody to say which metric to use."),
)


def part_of(lesson: str) -> Part:
    return [part for part in PARTS if part.first <= lesson][-1]
