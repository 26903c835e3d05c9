"""The `paigow` command, as a process: its streams, its signals and its exit status.

Nothing heavy is imported here, so that even an early Ctrl-C is handled.
"""

from __future__ import annotations

import gc
import io
import os
import signal
import sys

FOUND_SOMETHING = 1
NO_ANSWER = 2
INTERRUPTED = 130


def main() -> None:
    interrupted = False

    def on_interrupt(*_: object) -> None:
        """Raises KeyboardInterrupt at Ctrl-C, as Python does, and remembers it."""
        nonlocal interrupted
        interrupted = True
        # In a callback from C, Python would print the exception and carry on.
        sys.unraisablehook = lambda _: os._exit(INTERRUPTED)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, on_interrupt)
    try:
        _tune()
        from .app import run_process

        status = run_process(sys.argv[1:], lambda: interrupted) if _prepare_streams() else NO_ANSWER
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    except BaseException:
        # Ctrl-C in the middle of an import can come out as any error.
        if not interrupted:
            raise
        status = INTERRUPTED
    # This spares Python a last search of every object for cycles.
    gc.freeze()
    sys.exit(status)


def _tune() -> None:
    # Imports, parsing and audits make many objects and few cycles; collecting less often is quicker.
    gc.set_threshold(500_000)
    # Nothing here uses BLAS, whose threads are slow to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _prepare_streams() -> bool:
    """False if there is nowhere to put an answer."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        print("error: Standard output is closed, so no answer can be given.", file=sys.stderr)
        return False
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its local code page, and lose other scripts.
            as_it_is = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors="backslashreplace")
    return True
