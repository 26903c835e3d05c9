"""A file in the folder that opens the workbench at a double click, so that no one needs a terminal again."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path

from ...saving import whole_file

_COMMAND = "-m paigow_rules workbench . --port 0"


def launcher_of(root: Path) -> Path:
    suffix = {"win32": ".bat", "darwin": ".command"}.get(sys.platform, ".sh")
    return root / f"Open workbench{suffix}"


def write_launcher(root: Path) -> Path:
    """It names this installation's Python, and finds the folder by its own place."""
    path = launcher_of(root)
    if path.suffix == ".bat":
        python = sys.executable.replace("%", "%%")
        script = f'@chcp 65001 >nul\r\n@pushd "%~dp0"\r\n@"{python}" -P {_COMMAND} || pause\r\n'
    else:
        script = f'#!/bin/sh\ncd "$(dirname "$0")" && exec {shlex.quote(sys.executable)} -P {_COMMAND}\n'
    with whole_file(path, replace=False) as written:
        written.write_bytes(script.encode())
        written.chmod(0o755)
    return path
