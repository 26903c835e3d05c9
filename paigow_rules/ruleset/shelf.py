"""Find ruleset files, and read them within the size limit."""

from __future__ import annotations

import os
from pathlib import Path

from ..files import SHIPPED, decode, reading
from ..problems import PaigowError, did_you_mean, quote

LARGEST_FILE = 1024 * 1024
SUFFIXES = (".yaml", ".yml")

Reference = str | os.PathLike[str]


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted((SHIPPED / "rulesets").glob("*.yaml"))}


def find(reference: Reference) -> Path:
    """The file or folder that a shipped id or a path names. A shipped id wins over a path."""
    name = os.fspath(reference)
    if isinstance(reference, str) and name in shipped():
        return shipped()[name]
    if name and os.path.lexists(name):
        return Path(name)
    hint = did_you_mean(name, shipped()) or " 'paigow list' shows the shipped ones."
    raise PaigowError("missing-file", f"There is no ruleset or file {quote(name, 300)}.{hint}")


def real(path: Path) -> Path:
    """One name for each file. Unlike `Path.resolve`, this does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def display_name(path: Path) -> str:
    """A path as people can open it: short, where it lies under the working folder."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def read_bytes(path: Path) -> bytes:
    """A file's bytes, or enough of them to show that it is too large."""
    with reading(path) as stream:
        return stream.read(LARGEST_FILE + 1)


def text_of(data: bytes) -> str | None:
    return decode(data) if len(data) <= LARGEST_FILE else None
