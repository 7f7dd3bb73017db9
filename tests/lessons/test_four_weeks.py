import re
from pathlib import Path

from lessons_lib.tools import sources
from lessons_lib.tools.authoring import headers

GUIDE = Path(__file__).parents[2] / "docs/teaching.md"


def test_the_plan_of_four_weeks_keeps_to_the_lessons_minutes_and_needs():
    course = {name[:2]: headers.of(name, sources.read(name)) for name in sources.lessons()}
    plan = GUIDE.read_text(encoding="utf-8").split("### Four weeks")[1].split("###")[0]
    classes = re.findall(r"\| ([\d, ]+): [^|]+ \((\d+)\)", plan)
    taught = []
    for (listed, minutes), room in zip(classes, [75, 75, 120] * 4, strict=True):
        numbers = listed.split(", ")
        assert sum(course[number].minutes for number in numbers) == int(minutes) < room
        for number in numbers:
            assert set(course[number].needs) <= set(taught)
            taught.append(number)
