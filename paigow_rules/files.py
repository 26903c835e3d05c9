"""Text files as editors and spreadsheets save them, and the files that ship with the package."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

from .problems import PaigowError

Stream = IO[str] | IO[bytes]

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


def encoding_of(head: bytes) -> tuple[str, str]:
    """The encoding that a file's first bytes show, and how to treat bytes that don't fit it."""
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
    return data.decode(*encoding_of(data)).replace("\r\n", "\n").replace("\r", "\n")


def read_line_groups(stream: BinaryIO, chosen: tuple[str, str] | None = None) -> Iterator[list[str | None]]:
    """The lines that each read brings, so that a pipe's lines can be answered before waiting for more.

    Lines keep their endings, and one over `LONGEST_LINE` is None. `chosen` is as from `encoding_of`.
    """
    read = getattr(stream, "read1", stream.read)
    data = read(LONGEST_LINE)
    encoding, errors = chosen or encoding_of(data)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    unfinished = ""
    while data:
        *lines, unfinished = (unfinished + decoder.decode(data)).split("\n")
        unfinished = unfinished[: LONGEST_LINE + 1]
        yield [line + "\n" if len(line) <= LONGEST_LINE else None for line in lines]
        data = read(LONGEST_LINE)
    if last := unfinished + decoder.decode(b"", final=True):
        yield [last if len(last.removesuffix("\n")) <= LONGEST_LINE else None]


def name_of(stream: Stream, default: str) -> str:
    name = getattr(stream, "name", None)
    return name if isinstance(name, str) else default


def read_some(stream: Stream, size: int) -> bytes:
    """`size` bytes or characters of a binary or text stream, or all that is left."""
    data = b""
    try:
        while len(data) < size and (piece := stream.read(size - len(data))):
            data += piece.encode(errors="replace") if isinstance(piece, str) else piece
    except (OSError, ValueError, AttributeError) as error:
        message = f"Can't read {name_of(stream, 'the stream')}: {cause_of(error)}."
        raise PaigowError("unreadable-file", message) from None
    return data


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


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
