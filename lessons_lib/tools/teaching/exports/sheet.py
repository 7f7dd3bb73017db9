"""What every format is given, and what it gives back."""

from dataclasses import dataclass, field

from ....exercises import Item


@dataclass(frozen=True)
class Sheet:
    """`name` is safe in a file's name. `variants` is how many sets of numbers are wanted.

    `minutes` is the time allowed.
    """

    name: str
    title: str
    items: list[Item]
    variants: int
    minutes: int | None = None


@dataclass
class Export:
    """`files` maps names to contents, and `left_out` maps slugs to reasons.

    `notes` are sentences for the teacher, such as what to do with the files. For a paper of a
    given length, `chosen` has its slugs, and `account` says how they were chosen.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)
    account: list[str] = field(default_factory=list)
