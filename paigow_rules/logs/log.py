"""Open a log of any supported kind."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..files import Stream, decode, name_of, read_some, reading
from ..problems import PaigowError
from .columns import Row
from .delimited import read_delimited
from .json_lines import read_json_lines

LogSource = str | os.PathLike[str] | Stream

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Log:
    """Rows can be read more than once. `notes` gathers what was passed over, such as unknown columns."""

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name = path, name
        self.notes: list[str] = []
        self._stream: BinaryIO | None = None

    def rows(self) -> Iterator[Row]:
        with reading(self.path) as stream:
            self._stream = stream
            head = stream.read(1024)
            stream.seek(0)
            if head.startswith(_OLD_EXCEL):
                message = f"{self.name} is an old .xls workbook, or has a password. Save it as .xlsx or CSV."
                raise PaigowError("bad-log", message)
            if not head:
                return
            if head.startswith(_ZIP):
                from .workbook import read_workbook

                yield from read_workbook(stream, self.name, self.notes)
            elif (
                self.name.lower().endswith((".jsonl", ".ndjson", ".json")) or decode(head).lstrip()[:1] == "{"
            ):
                yield from read_json_lines(stream, self.name, self.notes)
            else:
                yield from read_delimited(stream, self.name, self.notes)

    @property
    def progress(self) -> float:
        if self._stream is None or self._stream.closed:
            return float(self._stream is not None)
        return self._stream.tell() / max(os.fstat(self._stream.fileno()).st_size, 1)


@contextmanager
def open_log(source: LogSource) -> Iterator[Log]:
    """A stream or a pipe is copied to a temporary file first, since it can be read only once."""
    if not isinstance(source, str | os.PathLike):
        with _copy_of(source, name_of(source, "the log")) as log:
            yield log
    elif Path(source).is_file():
        yield Log(Path(source), os.fspath(source))
    else:
        with reading(source) as stream, _copy_of(stream, os.fspath(source)) as log:
            yield log


@contextmanager
def _copy_of(stream: Stream, name: str) -> Iterator[Log]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "log"
        with copy.open("wb") as target:
            while data := read_some(stream, 1 << 20):
                target.write(data)
        yield Log(copy, name)
