"""Text files as editors and spreadsheets save them, and the files that ship with the package."""

from __future__ import annotations

import codecs
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

from .problems import Message, PaigowError, Remedy, listing, quote
from .windows import patiently

Stream = IO[str] | IO[bytes]

LONGEST_LINE = 64 * 1024
TOO_LONG = "The line is longer than 64 KB."

_PACKAGE = Path(__file__).parent
# A wheel carries rulesets/ and schemas/ inside the package; a checkout has them at its top.
SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

CODE_PAGES = ("Windows-1252", "Windows-1258", "Big5", "GB18030", "CP932", "CP949")
"""What Windows calls ANSI in the West, Vietnam, Taiwan, China, Japan and Korea. Others must be named."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
# Files that go by these names often hold characters that only the wider codec has.
_WIDER = {"ascii": "utf-8", "utf-8": "utf-8-sig", "big5": "cp950", "gbk": "gb18030", "gb2312": "gb18030"}


class Decoder:
    """Turns one file's bytes into text, all at once or piece by piece.

    `named` is the encoding of a file that isn't Unicode, and with `insist` of any file. Bytes that don't
    fit it raise an error with this `code`. With no name, chardet guesses, and `warn` is told the guess.
    """

    def __init__(
        self,
        file: str = "The file",
        named: str | None = None,
        warn: Callable[[Message], object] = lambda message: None,
        *,
        code: str = "bad-encoding",
        insist: bool = False,
    ) -> None:
        self._file, self._named, self._warn, self._code = file, named, warn, code
        self._codec = _codec_for(named or "utf-8")
        self._has_warned = False
        self.encoding = named if insist else None
        """None for as long as all has been ASCII, which reads the same in any of them."""

    def decode(self, data: bytes, *, final: bool = True) -> str:
        """The text, with its line endings as they were. Unless `final`, more bytes may follow."""
        if self.encoding is None:
            self.encoding = self._choose(data)
            if self.encoding is None:
                return data.decode()
            self._codec = _codec_for(self.encoding)
        state = self._codec.getstate()
        try:
            text = self._codec.decode(data, final)
        except UnicodeError as error:
            if self._named:
                found = error.object[error.start :] if isinstance(error, UnicodeDecodeError) else data
                cause = f"{self._file} is not in {self.encoding}: it has the bytes {found[:4].hex(' ')}."
                raise PaigowError(self._code, Message(cause, Remedy("Name another", "--encoding"))) from None
            self._codec.setstate(state)
            self._codec.errors = "replace"
            text = self._codec.decode(data, final)
        if self.is_doubtful:
            # Windows-1258 keeps accents apart from their letters.
            text = unicodedata.normalize("NFC", text)
            if not (self._named or self._has_warned):
                self._has_warned = True
                cause = f"{self._file} is read as {self.encoding}, which gives {sample_of(text)}."
                self._warn(Message(cause, Remedy("If that is wrong, name its encoding", "--encoding")))
        return text

    @property
    def is_doubtful(self) -> bool:
        """Whether the file is anything but sound Unicode."""
        return (self.encoding or "ascii").lower() not in _UNICODE or self._codec.errors == "replace"

    def _choose(self, data: bytes) -> str | None:
        # Lines of ASCII would only drown the few that tell. A zero byte may be part of UTF-16 or UTF-32.
        if b"\0" not in data:
            if data.isascii():
                return None
            data = b"".join(line for line in data.splitlines(keepends=True) if not line.isascii())
        import chardet  # Loading it takes a tenth of a second.

        found = chardet.detect(data, max_bytes=len(data), include_encodings=_UNICODE + CODE_PAGES)["encoding"]
        if found and found.lower() in _UNICODE:
            return found
        return self._named or (found or "utf-8").replace("cp125", "Windows-125")


def _codec_for(encoding: str) -> codecs.IncrementalDecoder:
    try:
        b"\0\0\0\0".decode(encoding, "replace")
    except (LookupError, ValueError):
        message = f"{quote(encoding)} is not an encoding. Try utf-8, big5, gbk or cp1252."
        raise PaigowError("usage", message) from None
    return codecs.getincrementaldecoder(_WIDER.get(codecs.lookup(encoding).name, encoding))()


def sample_of(text: str) -> str:
    """Quotations that show how a text was read: its first few lost bytes, or else what is not ASCII.

    >>> sample_of("id: cafe\\ntitle: Le Café Royal\\nsource: £5")
    "'Le Café Royal' and '£5'"
    """
    odd = re.compile("\ufffd" if "\ufffd" in text else r"[^\0-\x7f]")
    cells = dict.fromkeys(cell.strip(" ") for cell in re.split(r'[,;:#|"\t\r\n]', text))
    samples = [cell[max(found.start() - 20, 0) :] for cell in cells if (found := odd.search(cell))]
    return listing(map(quote, samples[:3]), "and") or "only ASCII"


def decode(data: bytes, decoder: Decoder | None = None) -> str:
    """The text of a whole file, with plain line endings.

    >>> decode("é\\r\\n".encode("utf-16")), decode("Café Royal".encode("cp1252"))
    ('é\\n', 'Café Royal')
    """
    return (decoder or Decoder()).decode(data).replace("\r\n", "\n").replace("\r", "\n")


def read_line_groups(stream: BinaryIO, decoder: Decoder) -> Iterator[list[str | None]]:
    """The lines that each read brings, so that a pipe's lines can be answered before waiting for more.

    Lines keep their endings, and one over `LONGEST_LINE` is None.
    """
    read = getattr(stream, "read1", stream.read)
    endings = io.IncrementalNewlineDecoder(None, translate=True)
    held, unfinished = b"", ""
    while data := read(LONGEST_LINE):
        # The decoder gets whole lines, since half a character or a lone accent would mislead it.
        # UTF-16 and UTF-32, which have zero bytes, can't be cut at a byte, and need not be.
        data = held + data
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        held = data[end:]
        if len(held) > LONGEST_LINE or (end and b"\0" in data):
            held = b""
        text = endings.decode(decoder.decode(data.removesuffix(held), final=False))
        *lines, unfinished = (unfinished + text).split("\n")
        unfinished = unfinished[: LONGEST_LINE + 1]
        yield [line + "\n" if len(line) <= LONGEST_LINE else None for line in lines]
    if last := unfinished + endings.decode(decoder.decode(held), final=True):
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
        if Path(name).is_dir():
            # Windows would say only that access is denied.
            raise IsADirectoryError("it is a folder")
        stream = patiently(lambda: Path(name).open("rb"))  # noqa: SIM115
    except FileNotFoundError:
        raise PaigowError("missing-file", f"There is no file {name}.") from None
    except (OSError, ValueError) as error:
        raise PaigowError("unreadable-file", f"Can't read {name}: {cause_of(error)}.") from None
    with stream:
        yield stream


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
