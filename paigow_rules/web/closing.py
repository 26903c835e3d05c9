"""Stop a server in good order when its terminal window is closed."""

from __future__ import annotations

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CLOSE, _LOG_OFF, _SHUT_DOWN = 2, 5, 6
# Windows ends the process five seconds after its window is closed.
_MOST_SECONDS = 4.5


@contextmanager
def stopping_with_the_terminal(stop: Callable[[], None]) -> Iterator[None]:
    """`stop` must only ask the work in this block to end. The process lives until the block is left."""
    if sys.platform == "win32":
        ended = threading.Event()
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(console_handler(stop, ended))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ended.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        before = signal.getsignal(signal.SIGHUP)
        # `nohup` asks for a server that outlives its terminal.
        if before is not signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: stop())
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, before)


def console_handler(stop: Callable[[], None], ended: threading.Event) -> Callable[[int], bool]:
    """What Windows calls, in a thread of its own. It ends the process as soon as that call returns."""

    def handle(event: int) -> bool:
        if event not in (_CLOSE, _LOG_OFF, _SHUT_DOWN):
            return False
        stop()
        ended.wait(_MOST_SECONDS)
        return True

    return handle
