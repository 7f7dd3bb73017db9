"""Refuse what Python is asked to do outside a notebook's folder. See `sys.addaudithook`.

Compiled code is not seen, so by itself this stops a careless notebook and not a determined one.
"""

import errno
import os
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

from .places import is_within

# For each event, the places of the arguments that are paths.
_READS = dict.fromkeys(["os.chdir", "os.listdir", "os.scandir", "_winapi.CopyFile2"], (0,))
_CHANGES = {
    **dict.fromkeys(["os.chflags", "os.chmod", "os.chown", "os.truncate", "os.utime"], (0,)),
    **dict.fromkeys(["os.mkdir", "os.remove", "os.rmdir", "shutil.rmtree"], (0,)),
    **dict.fromkeys(["os.removexattr", "os.setxattr"], (0,)),
    **dict.fromkeys(["os.link", "os.rename"], (0, 1)),
    **dict.fromkeys(["os.symlink", "_winapi.CopyFile2", "_winapi.CreateJunction"], (1,)),
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_NETWORK = {
    *("socket.bind", "socket.connect", "socket.sendmsg", "socket.sendto"),
    *("socket.getaddrinfo", "socket.gethostbyaddr", "socket.gethostbyname", "socket.getnameinfo"),
}
_INTERNET = (socket.AF_INET, socket.AF_INET6)
_PROGRAMS = {
    *("os.exec", "os.posix_spawn", "os.spawn", "os.startfile", "os.system"),
    *("subprocess.Popen", "_winapi.CreateProcess"),
}
_REGISTRY = ("winreg.Create", "winreg.Delete", "winreg.Load", "winreg.Save", "winreg.Set")


@dataclass
class Guard:
    """`tell` is given what was tried. Another program may run only if the kernel confines it."""

    own: Path
    readable: list[Path]
    allows_programs: bool
    tell: Callable[[str], None]

    def install(self) -> None:
        sys.addaudithook(self._check)
        if sys.platform != "win32" and not self.allows_programs:
            import _posixsubprocess  # multiprocessing calls this itself, and raises no event

            _posixsubprocess.fork_exec = lambda *_: self._refuse("start another program")

    def _check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._check_path(arguments[0], changes=bool(arguments[2] & _WRITING))
        elif event in _READS or event in _CHANGES:
            for place in _READS.get(event, ()):
                self._check_path(arguments[place], changes=False)
            for place in _CHANGES.get(event, ()):
                self._check_path(arguments[place], changes=True)
        elif event == "sqlite3.connect":
            name = os.fsdecode(arguments[0])
            is_uri = name.startswith("file:")
            self._check_path(unquote(urlsplit(name).path) if is_uri else name, changes=True)
        elif event in _NETWORK or (event == "socket.__new__" and arguments[1] in _INTERNET):
            self._refuse("use the network")
        elif event in _PROGRAMS:
            if not self.allows_programs:
                self._refuse("start another program")
            self.tell("started another program, which was confined too")
        elif event in ("os.kill", "os.killpg") and not _is_ours(arguments[0]):
            self._refuse("stop another program")
        elif event.startswith(_REGISTRY):
            self._refuse("change Windows' registry")

    def _check_path(self, path: Any, changes: bool) -> None:
        if isinstance(path, int):  # it is open already
            return
        name = os.fsdecode(path or ".")
        allowed = [self.own] if changes else [self.own, *self.readable]
        if name != os.devnull and not is_within(name, allowed):
            self._refuse(f"{'change' if changes else 'read'} a file outside its own folder", name)

    def _refuse(self, action: str, path: str | None = None) -> NoReturn:
        self.tell(f"tried to {action}, and was stopped")
        raise PermissionError(errno.EACCES, f"In grading, a notebook may not {action}", path)


def _is_ours(process: int) -> bool:
    if sys.platform == "win32":
        return process == os.getpid()
    return process >= 0 and os.getsid(process) == os.getsid(0)
