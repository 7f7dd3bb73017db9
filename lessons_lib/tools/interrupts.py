"""What Ctrl-C does. It stops a command at once, except where there is something to tidy up.

That loses no work, since files are replaced whole. It is also the only quiet way: libraries that
are loading swallow a KeyboardInterrupt, print it, or call it an ImportError.
"""

import contextlib
import signal
from collections.abc import Iterator
from typing import Any


def stopping_at_once() -> contextlib.AbstractContextManager[None]:
    """Ctrl-C ends the process without raising."""
    return _replacing(signal.default_int_handler, signal.SIG_DFL)


def tidying_up() -> contextlib.AbstractContextManager[None]:
    """Ctrl-C raises KeyboardInterrupt again, so that `finally` and `with` blocks are run."""
    return _replacing(signal.SIG_DFL, signal.default_int_handler)


@contextlib.contextmanager
def _replacing(old: Any, new: Any) -> Iterator[None]:
    if signal.getsignal(signal.SIGINT) is not old:
        yield  # ignored, as in a shell's background job, or someone else's to handle
        return
    signal.signal(signal.SIGINT, new)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, old)
