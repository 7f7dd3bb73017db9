"""What every format is given, and what it gives back."""

from dataclasses import dataclass, field

from ....exercises import Item


@dataclass(frozen=True)
class Sheet:
    """`name` is safe in a file's name. `variants` is how many sets of numbers are wanted."""

    name: str
    title: str
    items: list[Item]
    variants: int


@dataclass
class Export:
    """`files` maps names to contents, and `left_out` maps slugs to reasons.

    `notes` are sentences for the teacher, such as what to do with the files.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
