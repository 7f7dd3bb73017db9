"""Open the course: `python3 start.py`. Run a tool in its environment: `python3 start.py pytest`."""

# Any Python 3 from 3.5 must get far enough to say what to install: no f-strings, and quoted types.
import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
# Written after a whole install: hashes of the folder's path and of pyproject.toml.
STAMP = VENV / "installed-for.txt"
# `exclude-newer` in pyproject.toml holds back the packages, but not uv itself.
UV_VERSION = "0.13.10"

IS_OLD = sys.version_info < (3, 11)
GET_PYTHON = (
    "The course needs Python 3.11 or later: install it from https://www.python.org/downloads/ "
    "and run this again."
)
# What uv or pip printed, and what that means. The first to match is the cause, since a download
# or a build also fails when the disk is full.
CAUSES = [
    (
        r"No space left|quota exceeded|os error 112|WinError 112",
        "The disk is full. Free about 1 GB, and try again.",
    ),
    (
        r"invalid peer certificate|CERTIFICATE_VERIFY_FAILED",
        "This network's certificate is not trusted. Try another network for the first start.",
    ),
    (
        r"Failed to fetch|error sending request|connection broken by|network (timeout|.*disabled)",
        "The packages could not be reached. Check your network connection, and try again.",
    ),
    (
        r"Permission denied|Read-only file system|os error 5\)|WinError 5\]",
        "A file could not be written. Close the course if it is open, and use a folder of yours.",
    ),
    (
        r"(Failed to build|Distribution) `(?P<package>[\w.-]+)==",
        r"\g<package> has no wheel (a ready-made build) for this computer and this Python. "
        "docs/install.md lists those that have every wheel.",
    ),
    (r"No module named pip", "This Python has no pip. Install pip or uv, and try again."),
]


def every_uv() -> "list[str]":
    own = os.pathsep.join(str(ROOT / ".uv" / folder) for folder in ("bin", "Scripts"))
    return [uv for uv in (shutil.which("uv", path=own), shutil.which("uv")) if uv]


def find_uv() -> "str | None":
    """The tested version, here or on PATH."""
    for uv in every_uv():
        said = subprocess.run([uv, "--version"], stdout=subprocess.PIPE).stdout.decode()
        if said.split()[:2] == ["uv", UV_VERSION]:
            return uv
    return None


def install_uv() -> str:
    print("Installing uv " + UV_VERSION + ", which installs the course.", flush=True)
    theirs = shutil.which("uv")  # whoever has it may have no pip
    pip = [theirs, "pip"] if theirs else [sys.executable, "-m", "pip"]
    pip += ["install", "--quiet", "--upgrade", "--force-reinstall", "--only-binary=:all:"]
    # --target, because Debian's Python refuses a plain `pip install`.
    errors = errors_of([*pip, "--target", str(ROOT / ".uv"), "uv==" + UV_VERSION]) or ""
    # With no network, another version can still open what is installed.
    for uv in every_uv():
        return uv
    sys.exit(GET_PYTHON if IS_OLD else errors + cause_of(errors))


def cause_of(errors: str) -> str:
    for sign, cause in CAUSES:
        found = re.search(sign, errors, re.IGNORECASE)
        if found:
            return "Could not install the course. " + found.expand(cause)
    return "Could not install the course. The reason is above."


def errors_of(command: "list[str]") -> "str | None":
    """Run a command out of sight. What it printed if it failed, or else None."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.stdout.decode(errors="replace") if done.returncode else None


def run_installer(command: "list[str]") -> None:
    """Show its progress, and stop with the cause if it fails."""
    printed = ""
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        for line in process.stderr or []:
            printed += line.decode(errors="replace")
            print(line.decode(errors="replace"), end="", file=sys.stderr, flush=True)
    if process.returncode:
        sys.exit(cause_of(printed))


def needs(arguments: "list[str]") -> "list[str]":
    """uv's options for what a command needs. Only tools need the test tools."""
    if arguments[0] != "lessons":
        return []
    extra = {"refresh": "author", "site": "site"}.get("".join(arguments[1:2]))
    return ["--no-dev", "--extra", extra] if extra else ["--no-dev"]


def make_venv(uv: str) -> None:
    """Make it, or point the `activate` scripts of one that has moved at their new folder."""
    command = [uv, "venv", "--project", str(ROOT), "--allow-existing", str(VENV)]
    if (VENV / "pyvenv.cfg").exists() and errors_of([*command, "--python", str(VENV)]) is None:
        return
    if IS_OLD:
        print("This Python is too old for the course. Looking for a newer one.", flush=True)
    errors = errors_of(command if IS_OLD else [*command, "--python", sys.executable])
    if errors is not None:
        sys.exit(GET_PYTHON if IS_OLD else errors + cause_of(errors))


def was_made_here() -> bool:
    """For an environment with no stamp, such as one that a plain `uv sync` made."""
    scripts = VENV.glob("*/activate")
    return any(os.fsencode(str(VENV)) in script.read_bytes() for script in scripts)


def install(uv: str, options: "list[str]") -> None:
    """Add what is missing, without the network if that can be done."""
    folder = hashlib.sha256(os.fsencode(str(ROOT))).hexdigest()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.exists() else []

    # Unlike `uv sync`, this keeps what other commands installed, and lists no packages.
    sync, nothing = [uv, "run", "--project", str(ROOT), *options], ["python", "-I", "-c", "pass"]
    if not (folder in stamp if STAMP.exists() else was_made_here()):
        # An environment's scripts name its folder, so after a move none of them may stay.
        make_venv(uv)
        STAMP.touch()
        sync += ["--reinstall", "--exact"]

    offline = ["--offline", "--frozen" if project in stamp else "--locked"]
    if errors_of(sync + offline + nothing) is not None:
        run_installer(sync + nothing)
    if stamp != [folder, project]:
        STAMP.write_text(folder + "\n" + project + "\n")


def main(arguments: "list[str]") -> None:
    if not arguments or arguments[0].startswith("-"):
        arguments = ["lessons", "--folder", str(ROOT / "my-lessons"), *arguments]
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(VENV)
    os.environ.pop("VIRTUAL_ENV", None)  # uv would warn that it is not the one in use
    uv = find_uv() or install_uv()
    install(uv, needs(arguments))

    command = [uv, "run", "--project", str(ROOT), "--no-sync", *arguments]
    if os.name == "nt":  # exec would hand the prompt back while JupyterLab still runs
        signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too, and decides
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)  # what a shell reports for Ctrl-C
    except OSError as error:
        sys.exit("Could not start the course: " + str(error))
