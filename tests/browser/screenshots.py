"""See a lesson as a learner does: python -m tests.browser.screenshots 05 OUT [--dark] [--narrow]"""

import argparse
import tempfile
from pathlib import Path

from lessons_lib.tools import sources

from . import lab

HEIGHT = 1500


def photograph(session, lesson, folder):
    session.open(lesson)
    assert session.run_all(), f"A cell of {lesson} raised."
    scroller = session.page.locator(".jp-WindowedPanel-outer:visible")
    for number in range(100):
        top = number * (HEIGHT - 220)
        scroller.evaluate("(node, top) => node.scrollTo(0, top)", top)
        session.page.wait_for_timeout(1500 if number == 0 else 500)
        scroller.evaluate("(node, top) => node.scrollTo(0, top)", top)
        session.page.screenshot(path=folder / f"{lesson[:2]}-{number:02}.png")
        if scroller.evaluate("n => n.scrollTop + n.clientHeight >= n.scrollHeight - 5"):
            break
    print(f"{lesson}: {number + 1} pictures in {folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+")
    parser.add_argument("out", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--narrow", action="store_true", help="a window 700 pixels wide")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        lab.server(Path(scratch)) as address,
        lab.browser(address, 700 if given.narrow else 960, HEIGHT) as session,
    ):
        session.wait_for_kernel()
        session.command("application:toggle-left-area")
        if given.dark:
            session.command("apputils:change-theme", theme="JupyterLab Dark")
        for name in given.lessons:
            photograph(session, sources.resolve(name, sources.lessons()), given.out)
