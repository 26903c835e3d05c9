"""Write a file whole or not at all, and remove one."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from . import windows
from .files import cause_of, decode, reading
from .problems import PaigowError
from .windows import patiently

_DATA_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".xls", ".xlsx", ".jsonl", ".sqlite")


def write_text(path: Path, text: str, *, replace: bool) -> None:
    """The same text gives the same bytes on every system, and so the same digest."""
    with whole_file(path, replace=replace) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace", newline="\n")


@contextmanager
def whole_file(path: Path, *, replace: bool) -> Iterator[Path]:
    """Gives the path of a hidden draft, which takes the file's name only once it is complete."""
    try:
        if replace and (path.is_char_device() or path.is_fifo()):
            yield path
            return
        if windows.IS_WINDOWS and (fault := windows.fault_in_name(path.name)):
            raise ValueError(fault)
        target = Path(os.path.realpath(path)) if replace else path
        if replace and target.exists():
            # A rename would get past a file's own protection.
            patiently(lambda: target.open("ab")).close()
        draft = target.parent / f".paigow-{secrets.token_hex(6)}.part"
        try:
            draft.touch(exist_ok=False)
            yield draft
            with patiently(lambda: draft.open("ab")) as written:
                os.fsync(written.fileno())
            if replace:
                _replace(draft, target)
            else:
                _take_free_name(draft, target)
        finally:
            # A draft that can't be removed does no harm, and must not hide whether the file was written.
            with suppress(PaigowError):
                remove_file(draft)
    except FileExistsError:
        raise PaigowError("file-exists", f"{path} exists already, and was left as it is.") from None
    except (OSError, ValueError) as error:
        raise PaigowError("unwritable-file", f"Can't write {path}: {cause_of(error)}.") from None


def remove_file(path: Path) -> None:
    """Remove a file, if it is there."""
    try:
        patiently(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise PaigowError("unwritable-file", f"Can't remove {path}: {cause_of(error)}.") from None


def discard_folder(path: Path) -> None:
    """Remove a folder of our own passing files, or as much of it as can be removed."""
    try:
        patiently(lambda: shutil.rmtree(path))
    except OSError:
        shutil.rmtree(path, ignore_errors=True)


def _replace(draft: Path, target: Path) -> None:
    """Whatever holds the target may be saving it, and its change must not be lost while we wait."""
    before = _stamp(target)
    if before:
        shutil.copymode(target, draft)

    def replace_if_unchanged() -> None:
        if _stamp(target) != before:
            raise ValueError("another program changed it just now, so it was left as it is")
        draft.replace(target)

    patiently(replace_if_unchanged)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_mtime_ns, found.st_size


def _take_free_name(draft: Path, target: Path) -> None:
    """A disk with no hard links gets an empty file first, which holds the name."""
    try:
        target.hardlink_to(draft)
    except (OSError, NotImplementedError):
        target.touch(exist_ok=False)
        try:
            patiently(lambda: draft.replace(target))
        except OSError:
            remove_file(target)
            raise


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
