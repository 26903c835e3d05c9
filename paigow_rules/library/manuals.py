"""Import a casino's manual from a file, and write it as a ruleset."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from ..files import Decoder, read_some, reading
from ..importing.documents import LARGEST_MANUAL, text_of_manual
from ..importing.ruleset import Imported
from ..problems import Message, PaigowError, Problem, Remedy
from ..ruleset.lookup import read_bytes
from ..saving import write_text
from .improving import check_proposal_target
from .validation import proof_of

_MARK_OF_AN_IMPORT = b"Only the house way is from the manual."


def manual_in(file: Path, encoding: str | None, warn: Callable[[Message], object]) -> str:
    with reading(file) as stream:
        return text_of_manual(
            str(file), read_some(stream, LARGEST_MANUAL + 1), Decoder(str(file), encoding, warn)
        )


def check_import_target(file: Path, *, replace: bool) -> None:
    """With `replace`, an earlier import may be written over, unless it has been dated or approved since."""
    old = read_bytes(file) if file.is_file() else b""
    if _MARK_OF_AN_IMPORT not in old or b"\neffective:" in old or b"\napproval:" in old:
        check_proposal_target(file)
    elif not replace:
        cause = f"{file} is from an earlier import, and was left as it is."
        raise PaigowError("file-exists", Message(cause, Remedy("Write over it", "--replace")))


def save_import(imported: Imported, file: Path, *, replace: bool) -> None:
    check_import_target(file, replace=replace)
    write_text(file, imported.yaml, replace=replace)


def proof_of_import(imported: Imported) -> tuple[Problem, ...]:
    """What `validate` finds, apart from the rules that stand for open questions."""
    problems = proof_of(imported.ruleset, ())
    return tuple(problem for problem in problems if not (problem.rule or "").startswith("question-"))
