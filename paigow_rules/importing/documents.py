"""The text of a manual, from a text file, a Word document or a PDF."""

from __future__ import annotations

import io
import logging
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import PurePath

from ..files import Decoder, decode
from ..problems import PaigowError

LARGEST_MANUAL = 10 * 2**20
_MOST_PAGES, _LARGEST_UNPACKED = 30, 40 * 2**20
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_PASTE = "Open it, copy the house way, and paste that or save it as .txt."


def without_hidden_marks(text: str) -> str:
    """Pasted text brings soft hyphens and other marks that take no room, and control characters."""
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return _CONTROL.sub(" ", text)


def text_of_manual(name: str, data: bytes, decoder: Decoder) -> str:
    """The kind of file goes by the end of its `name`. `decoder` is for one that is plain text."""
    suffix = PurePath(name).suffix.lower()
    if len(data) > LARGEST_MANUAL:
        raise PaigowError("too-large", f"{name} is over 10 MB. {_PASTE}")
    if suffix in (
        ".doc",
        ".rtf",
        ".odt",
        ".pages",
        ".xls",
        ".xlsx",
        ".htm",
        ".html",
        ".png",
        ".jpg",
        ".jpeg",
    ):
        raise PaigowError("unreadable-file", f"A {suffix} file can't be read as a manual. {_PASTE}")
    if suffix not in (".docx", ".pdf"):
        return decode(data, decoder)
    try:
        text = "\n".join(_word_lines(name, data) if suffix == ".docx" else _pdf_pages(name, data))
    except PaigowError:
        raise
    except Exception:
        # Each library raises errors of many kinds for a damaged file.
        cause = f"{name} is damaged, has a password, or is not a {suffix} file."
        raise PaigowError("unreadable-file", f"{cause} {_PASTE}") from None
    if not text.strip():
        raise PaigowError(
            "no-text", f"{name} has no text, and may be a scan. Type its house way out, and paste that."
        )
    return text


def _word_lines(name: str, data: bytes) -> Iterator[str]:
    """Headings, lists and tables keep their shape, since that says which line stands under which."""
    import docx
    from docx.table import Table

    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        if sum(part.file_size for part in parts.infolist()) > _LARGEST_UNPACKED:
            raise PaigowError("too-large", f"{name} is too large once it is unpacked. {_PASTE}")
    for block in docx.Document(io.BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            yield from ("\t".join(" ".join(cell.text.split()) for cell in row.cells) for row in block.rows)
            continue
        style = (block.style.name or "") if block.style else ""
        level = int(style[-1]) if style[-1:].isdecimal() else 1
        listed = block._p.xpath("./w:pPr/w:numPr/w:ilvl/@w:val")
        if style.startswith("Heading") and block.text.strip():
            yield f"{'#' * level} {block.text}"
        elif listed or style.startswith("List"):
            yield f"{'  ' * (int(listed[0]) if listed else level - 1)}- {block.text}"
        else:
            indent = block.paragraph_format.left_indent
            yield " " * max(0, round(indent.pt / 9) if indent else 0) + block.text


def _pdf_pages(name: str, data: bytes) -> Iterator[str]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages = pypdf.PdfReader(io.BytesIO(data)).pages
    if len(pages) > _MOST_PAGES:
        raise PaigowError("too-large", f"{name} has over {_MOST_PAGES} pages. {_PASTE}")
    for page in pages:
        yield page.extract_text()
