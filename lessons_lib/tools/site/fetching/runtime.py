"""What a visitor's browser needs from elsewhere: Pyodide, numpy, this library, and fonts."""

import importlib.metadata
import shutil
import sys
import zipfile
from pathlib import Path

from ....exercises.catalogue import course_map
from ....paths import ANSWERS, DATA, LIBRARY
from . import npm

PYODIDE = "314.0.8"
NUMPY = "2.6.0"
FOLDER = f"_python/{PYODIDE}-{NUMPY}"

_FROM_NPM = [
    npm.Package(
        f"pyodide@{PYODIDE}",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
        (
            "pyodide.mjs",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "pyodide-lock.json",
            "python_stdlib.zip",
            "package.json",  # which names its licence and its source
        ),
        FOLDER,
    ),
    npm.Package(
        "@fontsource/stix-two-math@5.3.0",
        "948de1b5470fbbd745fedbe6135797454fe833d94feecc6f2073cd771fe2f5fd",
        ("files/stix-two-math-latin-400-normal.woff2", "LICENSE"),
        "_static/maths",
    ),
    npm.Package(
        "@fontsource-variable/fraunces@5.3.2",
        "45e482371436403de974752ad6e837acfcca9165c8ca4bf66d5026f4ca0c8c47",
        ("files/fraunces-latin-wght-normal.woff2", "LICENSE"),
        "_static/headings",
    ),
    npm.Package(
        "@fontsource-variable/source-sans-3@5.3.2",
        "da1a5c9149222b5b58abdaf30866bcb4ef821bacf8d4302037b6e088f3300a19",
        (
            "files/source-sans-3-latin-wght-normal.woff2",
            "files/source-sans-3-latin-wght-italic.woff2",
            "LICENSE",
        ),
        "_static/text",
    ),
]
_NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
_PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
_DRAW_A_CARD = ("jinja2", "latex2mathml", "markupsafe", "mistune")


def fetch(site: Path) -> None:
    npm.fetch(_FROM_NPM, site)
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *_PLATFORM]
    numpy = f"numpy=={NUMPY}"
    with npm.downloaded(pip, {numpy: _NUMPY_SHA256}) as wheels:
        shutil.copyfile(wheels[numpy], site / FOLDER / "numpy.zip")


def write_library(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in own_files().items():
            if file.suffix in (".py", ".json", ".csv") or file.name == "card.html":
                archive.writestr(_entry(Path(LIBRARY.name, name)), file.read_bytes())
        notebooks = Path(LIBRARY.name, "notebooks")
        for lesson in course_map.lessons():  # enough for the course's map, and no more to fetch
            archive.writestr(_entry(notebooks / f"py/{lesson}.py"), course_map.outline(lesson))
            archive.writestr(_entry(notebooks / f"{lesson}.ipynb"), "")
        for package in _DRAW_A_CARD:
            for each in importlib.metadata.files(package) or []:
                if each.suffix in (".py", ".txt") or each.name.startswith(("LICENSE", "METADATA")):
                    archive.writestr(_entry(Path(each)), each.read_binary())


def write_data(path: Path) -> None:
    """The tables, to unzip beside a downloaded notebook."""
    with zipfile.ZipFile(path, "w") as archive:
        for file in sorted(DATA.glob("[!.]*")):
            archive.writestr(_entry(file.relative_to(DATA.parent)), file.read_bytes())


def own_files() -> dict[Path, Path]:
    """The library's files and the answers, by their places in a wheel."""
    left_out = {"__pycache__", "notebooks"}
    files = {path.relative_to(LIBRARY): path for path in sorted(LIBRARY.rglob("*.*"))}
    files = {name: path for name, path in files.items() if left_out.isdisjoint(name.parts)}
    return files | {Path("notebooks/answers", p.name): p for p in sorted(ANSWERS.glob("*.py"))}


def _entry(path: Path) -> zipfile.ZipInfo:
    """With no date, so that two builds are alike."""
    entry = zipfile.ZipInfo(path.as_posix())
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry
