"""Open a folder of lessons in JupyterLab."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import quote

SETTINGS = Path(__file__).with_name("lab_settings")  # a hub's configuration uses this too


def lab_arguments(notebook: Path, options: list[str]) -> list[str]:
    """Our settings, except those that the user's `options` set, and then the options."""
    folder = notebook.parent.resolve()
    ours = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder,
        "LabApp.default_url": f"/lab/tree/{quote(notebook.name)}",
        # Its own tabs, and not those of whatever JupyterLab last showed.
        "LabApp.workspaces_dir": folder / ".workspaces",
        "LabApp.app_settings_dir": SETTINGS,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    if not os.access(folder, os.W_OK):
        del ours["LabApp.workspaces_dir"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["ServerApp.allow_root"] = "True"
    theirs = {_setting(option) for option in options if option.startswith("--")}
    kept = [f"--{name}={value}" for name, value in ours.items() if _setting(name) not in theirs]
    return [*kept, *options]


def open_lab(notebook: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(lab_arguments(notebook, options))


def warm_up() -> None:
    """Import what the first lessons need, while the browser opens and the learner reads.

    A first import compiles the package and lists the fonts, which would hold up the first cell.
    """
    modules = "ipykernel.kernelapp, lessons_lib.explorers, lessons_lib.practice, sklearn.svm"
    threading.Thread(
        target=subprocess.run,
        args=[[sys.executable, "-P", "-c", f"import {modules}"]],  # -P: not from this folder
        kwargs={"capture_output": True, "stdin": subprocess.DEVNULL},
        daemon=True,
    ).start()


def _setting(option: str) -> str:
    """What an option sets, however it is spelt.

    >>> _setting("--ServerApp.allow_root=True"), _setting("--allow-root")
    ('allow_root', 'allow_root')
    """
    name = option.split("=")[0].lstrip("-").split(".")[-1].replace("-", "_")
    return "root_dir" if name == "notebook_dir" else name
