"""Files that are taken for logs and are not: each is refused by name, with how to get a log from it."""

from __future__ import annotations

import filetype  # type: ignore[import-untyped]

from ..problems import PaigowError

_SAVE_AGAIN = "Open it in a spreadsheet program, and save it as .xlsx or CSV."
_COPY_OUT = "Put its rounds in a spreadsheet, and save that as .xlsx or CSV."
_PICTURES = ("png", "jpg", "gif", "tif", "webp", "heic")
_BY_EXTENSION = {
    **{kind: f"a picture (.{kind}). {_COPY_OUT}" for kind in _PICTURES},
    **{kind: f"a Word document (.{kind}). {_COPY_OUT}" for kind in ("docx", "rtf")},
    "pdf": f"a PDF. {_COPY_OUT}",
    "odt": f"an OpenDocument text (.odt). {_COPY_OUT}",
    "ods": f"an OpenDocument spreadsheet (.ods). {_SAVE_AGAIN}",
}
WEB_PAGE = f"a web page, or XML. {_SAVE_AGAIN}"
BINARY_WORKBOOK = f"a binary Excel workbook (.xlsb). {_SAVE_AGAIN}"
OLD_WORKBOOK = "an old .xls workbook, or has a password. Save it as .xlsx or CSV."


def other_kind(head: bytes) -> str | None:
    """What a file is, if it starts as a picture or a document does."""
    return _BY_EXTENSION.get(filetype.guess_extension(head))


def not_a_log(name: str, kind: str) -> PaigowError:
    return PaigowError("bad-log", f"{name} can't be read as a log: it is {kind}")
