"""Save the ruleset that `improve` proposes."""

from __future__ import annotations

import os
from pathlib import Path

from ..improving.proposal import Proposal
from ..problems import PaigowError, Problem
from ..ruleset.lookup import SUFFIXES, real, shipped_id
from ..ruleset.writer import flat_yaml
from ..saving import write_text
from .validation import validate


def check_proposal_target(file: Path) -> None:
    """Refuse before the long count what would be refused after it."""
    if file.suffix.lower() not in SUFFIXES:
        raise PaigowError("usage", f"A ruleset's name ends in .yaml, and {file} does not.")
    if os.path.lexists(file):
        raise PaigowError("file-exists", f"{file} exists already, and was left as it is.")
    if not file.parent.is_dir():
        raise PaigowError("unwritable-file", f"Can't write {file}: there is no folder {file.parent}.")


def save_proposal(proposal: Proposal | None, file: Path) -> tuple[list[str], tuple[Problem, ...]]:
    """Write the new ruleset. Returns what its reader should know, and what `validate` finds in it."""
    if proposal is None:
        return [f"No change is worth making, so {file} was not written."], ()
    old, text, notes = proposal.old, proposal.text, []
    beside = Path(old.file).is_file() and real(Path(old.file).parent) == real(file.parent)
    if not (shipped_id(old.file) or (beside and old.file.lower().endswith(SUFFIXES))):
        text = flat_yaml(proposal.ruleset)
        notes.append(f"{file} is not beside {old.file}, so it holds all the rules, and extends nothing.")
    elif beside and old.effective:
        notes.append(f"{file} has no 'effective' time. It needs one to stay in a folder of versions.")
    write_text(file, text, replace=False)
    return notes, validate([file]).problems
