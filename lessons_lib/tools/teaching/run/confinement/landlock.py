"""Have Linux keep this process, and all that it starts, to some files. See landlock(7)."""

import ctypes
import os
import struct
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # on every architecture that we support
_ASK_VERSION = _PATH_BENEATH = 1
_NO_NEW_PRIVILEGES = 38
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_FOR_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_KINDS_OF_ACCESS = {1: 13, 2: 14, 3: 15, 4: 15}  # by version. Later ones have at least 16
SCOPES_SIGNALS, LIMITS_TRUNCATING = 6, 3  # the first versions that do
_SIGNALS = 2


def version() -> int:
    try:
        return system_call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def restrict(readable: list[Path], writable: list[Path], version: int) -> None:
    everything = (1 << _KINDS_OF_ACCESS.get(version, 16)) - 1
    handled = struct.pack("QQQ", everything, 0, _SIGNALS * (version >= SCOPES_SIGNALS))
    ruleset = system_call(_CREATE_RULESET, handled, len(handled), 0)
    for paths, access in ((readable, _EXECUTE | _READ_FILE | _READ_DIR), (writable, everything)):
        for path in paths:
            place = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", access if path.is_dir() else access & _FOR_FILES, place)
            system_call(_ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
            if not path.is_relative_to("/proc"):  # where a rule lasts only while its file is open
                os.close(place)
    call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    system_call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def system_call(number: int, *arguments: int | bytes | None) -> int:
    return call("syscall", number, *arguments)


def call(function: str, *arguments: int | bytes | None) -> int:
    """A function of the C library, which raises OSError if it fails."""
    wide = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*wide)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
