"""Run cells as a kernel would, in a process of their own, and judge what reaches `check`.

The worker (limits.py) is sent an event before each statement, so it can blame the one that hangs.
"""

import ast
import json
import linecache
import multiprocessing
import os
import random
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Loaded before a run is confined, since they keep caches: compiled code, and the list of fonts.
import ipykernel.debugger  # noqa: F401
import matplotlib.font_manager
import matplotlib.style  # noqa: F401
import numpy as np
import psutil
from ipykernel.inprocess.ipkernel import InProcessInteractiveShell, InProcessKernel
from traitlets.config import Config

from .... import homework, practice, project
from ....exercises import ProjectPart, Result, TableExercise, catalogue
from ....exercises.cell_code import CHECK_LINE, names_set_by
from ....paths import DATA
from ....practice import cells, record
from ....practice.restore_builtins import ToolKeeper
from ....project import parts
from ....project.data import ProjectData
from ..project import judging
from . import confinement
from .processes import bytes_in
from .verdicts import verdicts_on

_LONGEST_QUOTE = 200


class _Shell(InProcessInteractiveShell):
    """A kernel's own shell, with nobody to show anything to."""

    runner: "_Runner"

    async def run_ast_nodes(  # type: ignore[override]
        self, nodelist: list[ast.stmt], cell_name: str, interactivity: str = "last_expr", **how: Any
    ) -> bool:
        run_nodes = super().run_ast_nodes
        if not (cell := self.runner.take_cell()):  # a magic is running a cell inside a cell
            return bool(await run_nodes(nodelist, cell_name, interactivity, **how))
        for place, node in enumerate(nodelist):
            if self.runner.may_start(place, _as_typed(node, cell_name)):
                shows = interactivity if node is nodelist[-1] else "none"
                if not await run_nodes([node], cell_name, shows, **how):
                    continue
                self.runner.failed(how["result"].error_in_exec or how["result"].error_before_exec)
            # Past a failure to set the answer, `check` would see some earlier value.
            if not cell["forgiving"] or names_set_by(node) & set(cell["answer_names"]):
                return True
        return False

    def system(self, cmd: str) -> None:
        """A `!` line. IPython's own needs a terminal, which is out of reach."""
        self.user_ns["_exit_code"] = subprocess.call(self.var_expand(cmd, depth=1), shell=True)

    def showtraceback(self, *_: Any, **__: Any) -> None:
        pass

    def ask_exit(self) -> None:
        pass


def _as_typed(statement: ast.stmt, cell_name: str) -> str:
    """Its first line. IPython has made calls of the lines that began with ! or %."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), parts)):
            if sign := {"system": "!", "run_line_magic": "%"}.get(method):
                return sign + " ".join(str(p.value) for p in parts if isinstance(p, ast.Constant))
    return linecache.getline(cell_name, statement.lineno)


class _Announced:
    """A student's function that says when it is called. Verdicts still see its name and code."""

    def __init__(self, function: Callable[..., Any], announce: Callable[[], None]) -> None:
        self.__wrapped__, self._announce = function, announce

    def __call__(self, table: Any) -> Any:
        self._announce()
        return self.__wrapped__(table)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)


class _Runner:
    def __init__(self, job: dict[str, Any], own: Path, worker: socket.socket) -> None:
        self._job, self._own, self._worker, self._process = job, own, worker, psutil.Process()
        self._cell: dict[str, Any] = {}
        self._tried: set[tuple[str, str]] = set()
        self._is_taken, self._line, self._place = False, "", -1
        self._checked_in_statement: set[str] = set()
        config = Config(HistoryManager={"enabled": False})
        kernel: Any = InProcessKernel(shell_class=_Shell, config=config)
        self.shell = kernel.shell
        self.shell.runner = self
        self.shell.display_formatter.format = lambda *_, **__: ({}, {})
        ToolKeeper(self.shell)
        # However the student reaches `check`, they get ours. The teacher's file is loaded already.
        practice.check = homework.check_letter = self._check
        setattr(homework.Homework, "check", staticmethod(self._check))  # noqa: B010
        setattr(homework.Homework, "add", lambda *_: None)  # noqa: B010
        setattr(project.Project, "check", staticmethod(self._check))  # noqa: B010
        if job["is_project"]:
            catalogue.add(parts.PARTS.values())
            self._project = ProjectData.read(lambda name: Path(name).read_bytes())
            # So that a split or a forest with no seed earns the same marks each time.
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002

    def run(self) -> None:
        names = self.shell.user_ns
        start: dict[str, Any] = {}
        for cell in self._job["cells"]:
            self._cell, self._is_taken, self._line = cell, False, ""
            if cell["alone"]:
                start = start or dict(names)
                names.clear()
                names.update(start)
            if CHECK_LINE.search(cell["source"]):
                names["check"] = self._check
            self.report(starts=-1, line="")
            outcome = self.shell.run_cell(cell["source"], store_history=True)
            if (error := outcome.error_before_exec) and not self._is_taken:
                self._line = getattr(error, "text", None) or ""
                self.failed(error)
        self.report(done=True)

    def take_cell(self) -> dict[str, Any] | None:
        was_taken, self._is_taken = self._is_taken, True
        return None if was_taken else self._cell

    def may_start(self, place: int, line: str) -> bool:
        self._line, self._place = line, place
        self._checked_in_statement.clear()
        if [self._cell["key"], place] in self._job["left_out"]:
            return False
        self.report(starts=place, line=line.strip()[:_LONGEST_QUOTE])
        return True

    def failed(self, error: BaseException) -> None:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', None) or error}"
        self.report(error=cause[:_LONGEST_QUOTE], line=self._line.strip()[:_LONGEST_QUOTE])

    def tried(self, what: str) -> None:
        """The line reached outside its folder."""
        if (self._line, what) not in self._tried:
            self._tried.add((self._line, what))
            self._send(tried=what, line=self._line.strip()[:_LONGEST_QUOTE])

    def report(self, **event: Any) -> None:
        most_memory, most_written = self._job["most_memory"], self._job["most_written"]
        while (
            self._process.memory_info().rss > most_memory
            or bytes_in(self._own, most_written) >= most_written
        ):
            time.sleep(1)  # for the worker, which would otherwise blame a later statement
        self._send(**event)

    def _send(self, **event: Any) -> None:
        self._worker.sendall(json.dumps({"cell": self._cell.get("key"), **event}).encode() + b"\n")

    def _check(self, slug: str, answer: Any = ...) -> Result:
        if isinstance(slug, str) and slug in self._job["ids"]:
            item, so_far = catalogue.find(slug), cells.run_so_far()
            # Each call gets its own time. Only in the first check, or a loop of them would not end.
            is_first = slug not in self._checked_in_statement
            if is_first and isinstance(item, TableExercise | ProjectPart) and callable(answer):
                self._checked_in_statement.add(slug)
                answer = _Announced(answer, self._starts_a_call)
            own, others = self._job["ids"][slug]
            if isinstance(item, ProjectPart):
                self.report(slug=slug, **judging.verdict_on(item, answer, self._project, own[0]))
            else:
                self.report(slug=slug, **verdicts_on(item, answer, so_far, own, others))
        return Result("well formed", "")

    def _starts_a_call(self) -> None:
        self.report(starts=self._place, line=self._line.strip()[:_LONGEST_QUOTE], is_a_call=True)


def run(job: dict[str, Any], own: Path, worker: socket.socket) -> None:
    """It waits at the end, so that whatever the cells started can be found and stopped with it."""
    try:
        runner = _confined_runner(job, own, worker)
    except Exception as error:
        worker.sendall(json.dumps({"fault": str(error)}).encode() + b"\n")
        os._exit(1)
    watcher = threading.Thread(target=_end_with_the_worker, daemon=True)
    watcher.start()
    runner.run()
    watcher.join()


def _end_with_the_worker() -> None:
    """If that is killed, nothing else would stop an endless cell."""
    if worker := multiprocessing.parent_process():
        worker.join()
    os._exit(1)


def _confined_runner(job: dict[str, Any], own: Path, worker: socket.socket) -> _Runner:
    if sys.platform != "win32":
        os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)  # so a flood of output costs nothing
    for stream in range(3):
        os.dup2(nowhere, stream)
    readable = confinement.places.readable(list(map(Path, job["private"])))
    if not job["is_project"]:  # whose held-back labels may be among them
        _bring_tables([cell["source"] for cell in job["cells"]], own / confinement.WORK)
    shutil.copytree(job["data"], own / confinement.WORK, dirs_exist_ok=True)
    confinement.enter(own, readable, job["most_written"], job["kernel_support"])
    record.STARTED_IN = Path.cwd()
    runner = _Runner(job, own, worker)
    confinement.Guard(own, readable, bool(job["kernel_support"]), runner.tried).install()
    if job["extra"]:
        try:
            for item in catalogue.add_own(job["extra"], "Your file of exercises", is_audited=True):
                if isinstance(item, TableExercise):
                    item.fresh_table()
        except (catalogue.ContentError, OSError) as error:
            advice = "It travels inside the notebook. Name any file that it reads with --data."
            raise catalogue.ContentError(f"{error}\n{advice}") from error
    return runner


def _bring_tables(sources: list[str], folder: Path) -> None:
    """Those that the notebook may read, since a student may have worked beside data/."""
    for table in DATA.glob("*.*"):
        if any("data/" in source or table.name in source for source in sources):
            os.makedirs(folder / DATA.name, exist_ok=True)
            shutil.copyfile(table, folder / DATA.name / table.name)
