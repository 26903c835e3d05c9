"""Write a file whole or not at all."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .files import cause_of, decode, reading
from .problems import PaigowError

_DATA_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".xls", ".xlsx", ".jsonl", ".sqlite")


def write_text(path: Path, text: str, *, replace: bool) -> None:
    with whole_file(path, replace=replace) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")


@contextmanager
def whole_file(path: Path, *, replace: bool) -> Iterator[Path]:
    """Gives the path of a hidden draft, which takes the file's name only once it is complete."""
    try:
        if replace and (path.is_char_device() or path.is_fifo()):
            yield path
            return
        target = Path(os.path.realpath(path)) if replace else path
        if replace and target.exists():
            # A rename would get past a file's own protection.
            target.open("ab").close()
        draft = target.parent / f".paigow-{secrets.token_hex(6)}.part"
        try:
            draft.touch(exist_ok=False)
            yield draft
            with draft.open("ab") as written:
                os.fsync(written.fileno())
            if replace and target.exists():
                shutil.copymode(target, draft)
            if replace or not _linked(draft, target):
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise PaigowError("file-exists", f"{path} exists already, and was left as it is.") from None
    except (OSError, ValueError) as error:
        raise PaigowError("unwritable-file", f"Can't write {path}: {cause_of(error)}.") from None


def _linked(draft: Path, target: Path) -> bool:
    """Take a name that must be free. A disk with no hard links gets an empty file, to be replaced."""
    try:
        target.hardlink_to(draft)
    except (OSError, NotImplementedError):
        target.touch(exist_ok=False)
        return False
    return True


def check_page_target(path: Path) -> None:
    """A page may take the place of an earlier page, and of nothing else."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return
    with reading(path) as stream:
        start = decode(stream.read(512)).lstrip().lower()
    is_page = start.startswith(("<!doctype html", "<html")) or not path.stat().st_size
    if not is_page or path.suffix.lower() in _DATA_SUFFIXES:
        raise PaigowError("file-exists", f"{path} is not a page, and was left as it is. Name an .html file.")


def write_page(path: Path, page: str) -> None:
    check_page_target(path)
    write_text(path, page, replace=True)
