"""Text files as editors and spreadsheets save them, and the files that ship with the package."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .problems import PaigowError

LONGEST_LINE = 64 * 1024
TOO_LONG = "The line is longer than 64 KB."

_PACKAGE = Path(__file__).parent
# A wheel carries rulesets/ and schemas/ inside the package; a checkout has them at its top.
SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are read as Windows-1252, which Notepad and Excel call ANSI."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("paigow-windows", _as_windows_text)


def _encoding(head: bytes) -> tuple[str, str]:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, "replace"
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[start:200:2].count(0) > len(head[:200]) // 4 and 0 not in head[1 - start : 8 : 2]:
            return encoding, "replace"
    return "utf-8-sig", "paigow-windows"


def decode(data: bytes) -> str:
    """
    >>> decode("é\\r\\n".encode("utf-16")), decode("é".encode("cp1252"))
    ('é\\n', 'é')
    """
    return data.decode(*_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")


def read_lines(stream: BinaryIO) -> Iterator[str | None]:
    """Stream lines with their endings. A line over `LONGEST_LINE` is passed over and given as None."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding, errors = _encoding(buffered.peek(200))
    text = io.TextIOWrapper(buffered, encoding, errors)
    try:
        while line := text.readline(LONGEST_LINE + 1):
            if len(line) <= LONGEST_LINE or line[-1] == "\n":
                yield line
                continue
            while line and line[-1] != "\n":
                line = text.readline(LONGEST_LINE)
            yield None
    finally:
        if not buffered.closed:
            text.detach()


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    name = os.fspath(path)
    try:
        stream = Path(name).open("rb")  # noqa: SIM115
    except FileNotFoundError:
        raise PaigowError("missing-file", f"There is no file {name}.") from None
    except (OSError, ValueError) as error:
        raise PaigowError("unreadable-file", f"Can't read {name}: {cause_of(error)}.") from None
    with stream:
        yield stream


def write_text(path: Path, text: str, *, replace: bool) -> None:
    try:
        with path.open("w" if replace else "x", encoding="utf-8", errors="replace") as stream:
            stream.write(text)
    except FileExistsError:
        raise PaigowError("file-exists", f"{path} exists already, and was left as it is.") from None
    except OSError as error:
        raise PaigowError("unwritable-file", f"Can't write {path}: {cause_of(error)}.") from None


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
