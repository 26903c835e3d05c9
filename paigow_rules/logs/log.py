"""Open a log of any supported kind."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ..files import Decoder, Stream, decode, name_of, read_line_groups, read_some, reading
from .account import Account
from .blocks import Block
from .columns import Naming
from .delimited import read_delimited
from .header import HeaderSearch
from .json_lines import read_json_lines
from .other_kinds import OLD_WORKBOOK, WEB_PAGE, not_a_log, other_kind
from .player_dealer import with_player_dealers_hands
from .workbook import read_workbook

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass
class Log:
    """Its rows can be read more than once. A copy of it has a `progress` of its own."""

    path: Path
    name: str
    naming: Naming
    encoding: str | None
    _stream: BinaryIO | None = None

    def blocks(self, account: Account, search: HeaderSearch | None = None) -> Iterator[Block]:
        blocks = self._as_written(account, search)
        return map(with_player_dealers_hands, blocks) if self.naming.for_card_room else blocks

    def _as_written(self, account: Account, search: HeaderSearch | None) -> Iterator[Block]:
        with reading(self.path) as stream:
            self._stream = stream
            head, search = stream.read(8192), search or HeaderSearch(self.name, self.naming)
            stream.seek(0)
            if kind := OLD_WORKBOOK if head.startswith(_OLD_EXCEL) else other_kind(head):
                raise not_a_log(self.name, kind)
            if head.startswith(_ZIP):
                yield from read_workbook(stream, search, account)
            elif head:
                decoder = Decoder(self.name, self.encoding, account.warn, code="bad-log", insist=True)
                lines = read_line_groups(stream, decoder)
                start = decode(head[:1024]).lstrip()[:1]
                if start == "<":
                    raise not_a_log(self.name, WEB_PAGE)
                if start == "{" or self.name.lower().endswith((".jsonl", ".ndjson", ".json")):
                    yield from read_json_lines(lines, self.name, self.naming, account)
                else:
                    yield from read_delimited(lines, search, account)

    @property
    def progress(self) -> float:
        if self._stream is None or self._stream.closed:
            return float(self._stream is not None)
        return self._stream.tell() / max(os.fstat(self._stream.fileno()).st_size, 1)


@dataclass(frozen=True)
class NamedLog:
    """A file that is kept under another name than the one that its owner knows."""

    path: Path
    name: str


LogSource = str | os.PathLike[str] | Stream | NamedLog


@contextmanager
def open_log(source: LogSource, naming: Naming, encoding: str | None = None) -> Iterator[Log]:
    """A stream or a pipe is copied to a temporary file first, since it can be read only once."""
    if isinstance(source, NamedLog):
        yield Log(source.path, source.name, naming, encoding)
    elif not isinstance(source, str | os.PathLike):
        with _copy_of(source) as copy:
            yield Log(copy, name_of(source, "the log"), naming, encoding)
    elif Path(source).is_file():
        yield Log(Path(source), os.fspath(source), naming, encoding)
    else:
        with reading(source) as pipe, _copy_of(pipe) as copy:
            yield Log(copy, os.fspath(source), naming, encoding)


@contextmanager
def _copy_of(stream: Stream) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder) / "log"
        with copy.open("wb") as target:
            while data := read_some(stream, 1 << 20):
                target.write(data)
        yield copy
