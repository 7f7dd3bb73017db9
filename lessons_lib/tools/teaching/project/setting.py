"""A project as it is set: the students' files, and what stays in the teacher's folder."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from ....project.data import ProjectData, frame_of
from ....tables import decoding
from . import reading, splitting, trials
from .held_back import HeldBack
from .trials import Findings
from .worked import Model

NAME = "project"
LABELS_FILE = "held-back.csv"


@dataclass(frozen=True, eq=False)
class Setting:
    """`labels` is the file of them. `classes` has what 0 and 1 stand for, if that needs saying."""

    held_back: HeldBack
    labels: bytes
    findings: Findings
    classes: list[str]
    brief: str

    @classmethod
    def from_saved(cls, saved: dict[str, Any], files: Mapping[str, bytes], labels: bytes) -> Self:
        findings = Findings(**saved["findings"] | {"model": Model(**saved["findings"]["model"])})
        return cls(_held_back(files, labels), labels, findings, saved["classes"], saved["brief"])

    @property
    def account(self) -> str:
        """For the teacher."""
        data, measure = self.held_back.data, self.held_back.data.design.measure
        coding = "A label of 1 stands for {1!r}, and 0 for {0!r}.\n"
        return (coding.format(*self.classes) if self.classes else "") + (
            f"Each student gets {data.sample_size:,} of {len(data.labelled):,} labelled rows, and "
            f"predicts {len(data.new_rows):,} others.\n"
            f"The figure is the {measure.name}. The baseline gets "
            f"{measure.shown(self.held_back.baseline)}, and the worked project about "
            f"{measure.shown(self.findings.figure)}."
        )

    def as_saved(self) -> dict[str, Any]:
        return {"findings": asdict(self.findings), "classes": self.classes, "brief": self.brief}


def prepare(
    request: reading.Request, earlier: Setting | None, warn: Callable[[str], None]
) -> tuple[Setting, dict[str, bytes]]:
    """Also gives the students' files. The trials of an `earlier` setting are not run again."""
    source = reading.read(request, warn, earlier.held_back.data.design if earlier else None)
    files, labels = splitting.split(source.frame, source.design, warn)
    held_back, text = _held_back(files, labels), source.brief
    if brief := request.brief:
        decoded = decoding.decode(brief.read_bytes())
        text = decoded.utf8.decode().strip()
        if decoded.warning:
            warn(f"{brief} is not Unicode, and was read as {decoded.encoding}. Check its accents.")
    findings = earlier.findings if earlier else trials.run(held_back, warn)
    return Setting(held_back, labels, findings, source.classes, text), files


def _held_back(files: Mapping[str, bytes], labels: bytes) -> HeldBack:
    data = ProjectData.read(files.__getitem__)
    column = frame_of(labels, data.design.codes)[data.design.label]
    if len(column) != len(data.new_rows):
        raise ValueError(f"{LABELS_FILE} does not have a label for each new row")
    return HeldBack(data, column)
