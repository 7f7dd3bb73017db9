"""What a project's students are given: labelled rows, rows to predict, and the columns' jobs."""

import io
import json
import random
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ..exercises.personal import normal_id
from . import measures

FOLDER = "project-data"
DESIGN, LABELLED, NEW_ROWS = (
    f"{FOLDER}/{name}" for name in ("design.json", "labelled.csv", "new_rows.csv")
)
SHARE_IN_A_SAMPLE = 0.7
MOST_IN_A_SAMPLE = 4_000  # the placebo tests fit a student's model 10 to 20 times


@dataclass(frozen=True)
class Design:
    """`codes` are columns that must stay text, such as postcodes."""

    label: str
    metric: str
    groups: str | None = None
    time: str | None = None
    known_later: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)

    @property
    def measure(self) -> measures.Measure:
        return measures.BY_NAME[self.metric]

    def as_json(self) -> str:
        saved = asdict(self)
        if not self.codes:  # as in an older folder, whose files `assign` must make again exactly
            del saved["codes"]
        return json.dumps(saved, indent=1) + "\n"


@dataclass(frozen=True, eq=False)
class ProjectData:
    """`labelled` and `new_rows` are DataFrames."""

    design: Design
    labelled: Any
    new_rows: Any

    @classmethod
    def read(cls, bytes_of: Callable[[str], bytes]) -> Self:
        design = Design(**json.loads(bytes_of(DESIGN)))
        files = bytes_of(LABELLED), bytes_of(NEW_ROWS)
        labelled, new_rows = (frame_of(each, design.codes) for each in files)
        # A column that is text in one file may have only numbers or gaps in the other.
        numbers = set(labelled.select_dtypes(["number", "bool"]))
        unlike = (numbers & set(new_rows)) ^ set(new_rows.select_dtypes(["number", "bool"]))
        if unlike:
            labelled, new_rows = (frame_of(each, [*design.codes, *unlike]) for each in files)
        return cls(design, labelled, new_rows)

    @property
    def sample_size(self) -> int:
        return min(round(SHARE_IN_A_SAMPLE * len(self.labelled)), MOST_IN_A_SAMPLE)

    def sample_for(self, student: str) -> Any:
        """It never changes, since Python promises the stream of `random()` for a seed."""
        rng = random.Random(f"project/{normal_id(student)}")
        drawn = sorted(range(len(self.labelled)), key=lambda _: rng.random())[: self.sample_size]
        return self.labelled.take(sorted(drawn)).reset_index(drop=True)


def frame_of(csv: bytes, as_text: Iterable[str] = ()) -> Any:
    """Only an empty cell is missing, since None may be a kind of garage."""
    import pandas as pd

    return pd.read_csv(
        io.BytesIO(csv),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
        dtype=dict.fromkeys(as_text, str),
    )
