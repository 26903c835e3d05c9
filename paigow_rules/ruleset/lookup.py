"""Find the ruleset that someone names or hands over, and read it within the size limit."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..files import SHIPPED, Stream, name_of, read_some, reading
from ..problems import Message, PaigowError, Remedy, did_you_mean, quote

LARGEST_FILE = 1024 * 1024
SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class RulesetText:
    """A ruleset that is not in a file. With no `folder`, it can build on shipped rulesets only."""

    name: str
    data: bytes
    folder: Path | None = None


@dataclass(frozen=True)
class VersionsOf(os.PathLike[str]):
    """The versions of one ruleset, in a folder that may hold those of several."""

    folder: Path
    id: str

    def __fspath__(self) -> str:
        return str(self.folder)


Reference = str | os.PathLike[str] | Stream | RulesetText


@cache
def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted((SHIPPED / "rulesets").glob("*.yaml"))}


def shipped_id(file: str) -> str | None:
    return next((name for name, path in shipped().items() if real(path) == real(Path(file))), None)


def find(reference: Reference) -> Path | RulesetText:
    """The file or folder that a shipped id or a path names, or a stream's text. An id wins over a path."""
    if isinstance(reference, RulesetText):
        return reference
    if not isinstance(reference, str | os.PathLike):
        return RulesetText(name_of(reference, "ruleset.yaml"), read_some(reference, LARGEST_FILE + 1))
    name = os.fspath(reference)
    if isinstance(reference, str) and name in shipped():
        return shipped()[name]
    if name and os.path.lexists(name):
        return Path(name)
    cause = f"There is no ruleset or file {quote(name, 300)}."
    if hint := did_you_mean(name, shipped()):
        raise PaigowError("missing-file", cause + hint)
    raise PaigowError("missing-file", Message(cause, Remedy("See the shipped ones", "paigow list")))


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


def bytes_if_any(path: Path) -> bytes | None:
    try:
        return read_bytes(path)
    except PaigowError:
        return None
