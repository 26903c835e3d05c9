"""The jobs that take the text from a manual's file, and read a manual into a ruleset."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ...counting.pairs.deals import Progress
from ...files import Decoder
from ...importing.documents import text_of_manual
from ...importing.ruleset import MOST_LETTERS, import_text
from ...library.manuals import proof_of_import
from ...problems import Message, PaigowError, cause_only
from ...reports.builders.imported import key_to_readings, nearest_words, tally, to_check
from ...reports.json.imported import import_json
from ...ruleset.versions import load_ruleset
from .jobs import Finished
from .parameters import Source, Title

Name = Annotated[str, Field(max_length=255)]

# A text that is too long to read is still shown, up to a point, so that the user can cut it down.
_MOST_SHOWN = 5 * MOST_LETTERS


@dataclass(frozen=True)
class ReadManual:
    """The ruleset that a manual gave, kept until it is made a draft."""

    title: str
    yaml: str
    open_questions: int


def text_of_file(name: str, data: bytes, _: Progress) -> Finished:
    warnings: list[Message] = []
    text = text_of_manual(name, data, Decoder(name, warn=warnings.append))
    if not text.strip():
        raise PaigowError("no-text", f"{name} has no text.")
    if len(text) > _MOST_SHOWN:
        cause = f"{name} has {len(text):,} characters, and a manual may have {MOST_LETTERS:,} at most."
        raise PaigowError("too-large", f"{cause} Open it, copy the house way, and paste that.")
    return Finished({"text": "\n".join(text.splitlines()), "warnings": list(map(cause_only, warnings))})


def read(
    _: Progress, text: str, title: Title, ruleset: Source, answers: dict[Name, Name], file: Name = ""
) -> Finished:
    """`file` names where the text came from, unless it was pasted."""
    source = f"Imported from {file}" if file else ""
    imported = import_text(text, title, load_ruleset(ruleset), answers, source=source)
    nearest = imported.nearest and nearest_words(imported.nearest, is_whole=not imported.questions)
    words = {
        "tally": tally(imported),
        "to_check": to_check(imported),
        "key": key_to_readings(imported),
        "nearest_words": nearest,
    }
    kept = ReadManual(imported.ruleset.title, imported.yaml, len(imported.questions))
    return Finished(import_json(imported, proof_of_import(imported)) | words, kept=kept)
