"""Paths as people type them. Windows' shells leave `~` and wildcards to each program."""

from __future__ import annotations

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from .. import windows


def as_meant(typed: str) -> str:
    """A path with the home folder in place of a first part that is `~`. `~old.yaml` is a file's name."""
    if windows.IS_WINDOWS:
        # PowerShell 5 and cmd hand over "My rules\\" with a quote in place of its last backslash.
        typed = typed.removesuffix('"')
    if typed == "~" or typed.startswith(("~/", f"~{os.sep}")):
        return os.path.expanduser(typed)  # noqa: PTH111 (a Path would drop a closing slash)
    return typed


def typed_path(typed: str) -> Path:
    """What is wrong with a path is found when it is used, and said in the project's own words."""
    return Path(as_meant(typed))


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """The arguments, with each pattern's files in its place. What matches no file stays as it was typed."""

    def matches(argument: str) -> list[str]:
        is_joker = argument == "*" and arguments[0] in ("set", "advise")
        is_pattern = ("*" in argument or "?" in argument) and not is_joker
        # Brackets are ordinary characters in a Windows name.
        pattern = as_meant(argument).replace("[", "[[]")
        return sorted(glob.glob(pattern)) if is_pattern else []  # noqa: PTH207

    return [found for argument in arguments for found in matches(argument) or [argument]]
