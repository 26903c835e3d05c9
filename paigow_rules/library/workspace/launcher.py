"""The shortcut: a file in the folder that opens the workbench at a double click.

It is the same for everyone who shares the folder. It finds the folder by its own place, and the program by
a note in each user's own profile, which names that user's Python.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path

from ... import windows
from ...files import cause_of
from ...problems import PaigowError
from ...ruleset.lookup import read_bytes
from ...saving import whole_file, write_text

_COMMAND = "-m paigow_rules workbench"
_NOT_SET_UP = "Open this folder once with the command in the README of paigow-rules. Then this file works."

# cmd reads a script as it goes, so each start ends on its own line, in case the file is made again meanwhile.
_BATCH_FILE = rf"""@echo off
rem Opens the paigow-rules workbench on the folder that this file is in.
setlocal
chcp 65001 >nul
set "note=%LOCALAPPDATA%\paigow-rules\python.txt"
set "python="
if exist "%note%" set /p python=<"%note%"
if exist "%python%" goto by_note
for %%p in (paigow.exe) do if not "%%~$PATH:p"=="" goto by_path
echo {_NOT_SET_UP}
pause
exit /b 1
:by_note
("%python%" -P {_COMMAND} "%~dp0." --port 0 || pause) & exit /b
:by_path
(paigow.exe workbench "%~dp0." --port 0 || pause) & exit /b
""".replace("\n", "\r\n")

_SHELL_SCRIPT = f"""#!/bin/sh
# Opens the paigow-rules workbench on the folder that this file is in.
cd "$(dirname "$0")" || exit
python=$(cat "$HOME/.local/state/paigow-rules/python.txt" 2>/dev/null)
[ -x "$python" ] && exec "$python" -P {_COMMAND} . --port 0
command -v paigow >/dev/null && exec paigow workbench . --port 0
echo "{_NOT_SET_UP}" >&2
exit 1
"""


def launcher_of(root: Path) -> Path:
    if windows.IS_WINDOWS:
        return root / "Open workbench.bat"
    return root / ("Open workbench.command" if sys.platform == "darwin" else "Open workbench.sh")


def write_launcher(root: Path) -> Path:
    """Make the shortcut, in place of any earlier one, but of no other file."""
    path = launcher_of(root)
    is_earlier = path.is_file() and not path.is_symlink() and _COMMAND.encode() in read_bytes(path)
    _note_this_python()
    with whole_file(path, replace=is_earlier) as written:
        written.write_bytes((_BATCH_FILE if windows.IS_WINDOWS else _SHELL_SCRIPT).encode())
        written.chmod(0o755)
    if not os.access(path, os.X_OK):
        # It took over the mode of an earlier one, which a copy or a sync tool had lost.
        path.chmod(0o755)
    return path


def renew_shortcut(root: Path) -> list[str]:
    """Have a folder's shortcut, whoever made it, start this installation for this user. Gives any warning."""
    try:
        if launcher_of(root).exists():
            _note_this_python()
    except PaigowError as error:
        return [f"The folder's shortcut may not work for you. {error.message}"]
    return []


def _note_this_python() -> None:
    if windows.IS_WINDOWS:
        profile = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    else:
        profile = Path.home() / ".local" / "state"
    place = profile / "paigow-rules"
    try:
        place.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PaigowError("unwritable-file", f"Can't make the folder {place}: {cause_of(error)}.") from None
    write_text(place / "python.txt", sys.executable, replace=True)
