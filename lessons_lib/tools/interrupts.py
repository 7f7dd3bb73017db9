"""Let Ctrl-C stop a program quietly while it starts."""

import contextlib
import signal
from collections.abc import Iterator


@contextlib.contextmanager
def stopping_at_once() -> Iterator[None]:
    """Ctrl-C ends the process without raising, so use this only where nothing needs tidying up.

    Libraries that are loading swallow a KeyboardInterrupt, print it, or call it an ImportError.
    """
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # ignored, as in a shell's background job, or someone else's to handle
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
