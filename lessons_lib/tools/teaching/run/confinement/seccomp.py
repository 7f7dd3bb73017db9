"""Have Linux refuse what Landlock does not cover: sockets, and changes to a file's attributes.

The filter is a short program, which the kernel runs at each system call. See seccomp(2).
"""

import ctypes
import errno
import platform
import socket
import struct
import sys

from . import landlock

_MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# Each call's number on those two machines.
_SOCKETPAIR, _KILL, _TRUNCATE = (53, 199), (62, 129), (76, 45)
_REFUSED = {
    "socket": (41, 198),
    "io_uring_setup": (425, 425),  # which could make one
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
}
# A filter cannot see a path. These seem to succeed, or copying a file of one's own would fail.
_IGNORED = {
    "chmod": ([90, 91, 268, 452], [52, 53, 452]),
    "chown": ([92, 93, 94, 260], [54, 55]),
    "utime": ([132, 235, 261, 280], [88]),
    "setxattr": ([188, 189, 190, 463, 469], [5, 6, 7, 463, 469]),
    "removexattr": ([197, 198, 199, 466], [14, 15, 16, 466]),
}
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _MACHINE, _SECOND_ARGUMENT = 0, 4, 24  # places in what the kernel shows the filter
_ALLOW, _IGNORE, _REFUSE = 0x7FFF0000, 0x50000, 0x50000 | errno.EACCES
_X32_CALLS, _SOCKET_TYPE = 0x40000000, 0xF
_GET_SECCOMP, _SET_SECCOMP, _FILTER, _CAPABILITIES_VERSION = 21, 22, 2, 0x20080522

_Step = tuple[int, int, int, int]  # an operation, steps to skip if true and if false, and a value


def is_available() -> bool:
    try:
        landlock.call("prctl", _GET_SECCOMP, 0, 0, 0, 0)
    except OSError:
        return False
    return platform.machine() in _MACHINES and sys.maxsize > 2**32


def restrict(landlock_version: int) -> None:
    """Root gives up its powers too, for a teacher who grades in a container."""
    landlock.call("capset", struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24))
    steps = _filter(platform.machine(), landlock_version)
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    landlock.call("prctl", _SET_SECCOMP, _FILTER, program, 0, 0)


def _filter(machine: str, landlock_version: int) -> list[_Step]:
    which = list(_MACHINES).index(machine)
    refused = list(_REFUSED.values())
    refused += [_KILL] * (landlock_version < landlock.SCOPES_SIGNALS)
    refused += [_TRUNCATE] * (landlock_version < landlock.LIMITS_TRUNCATING)
    results = {numbers[which]: _REFUSE for numbers in refused}
    results |= {number: _IGNORE for numbers in _IGNORED.values() for number in numbers[which]}

    steps = [(_LOAD, 0, 0, _MACHINE), (_IF_EQUAL, 1, 0, _MACHINES[machine]), _result(_REFUSE)]
    steps += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32_CALLS), _result(_REFUSE)]
    for number, result in results.items():
        steps += [(_IF_EQUAL, 0, 1, number), _result(result)]
    # Python needs pairs of streams. Any other kind of pair could be sent elsewhere.
    steps += [(_IF_EQUAL, 0, 4, _SOCKETPAIR[which]), (_LOAD, 0, 0, _SECOND_ARGUMENT)]
    steps += [(_AND, 0, 0, _SOCKET_TYPE), (_IF_EQUAL, 1, 0, socket.SOCK_STREAM), _result(_REFUSE)]
    return [*steps, _result(_ALLOW)]


def _result(value: int) -> _Step:
    return _RETURN, 0, 0, value
