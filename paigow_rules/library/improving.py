"""Improve a house way, and save the proposal."""

from __future__ import annotations

import os
from pathlib import Path

from ..improving.improvement import Aim, Improvement, improve
from ..improving.proposal import Proposal
from ..problems import PaigowError, Problem
from ..ruleset.loading import LoadedRuleset
from ..ruleset.lookup import SUFFIXES, real, shipped_id
from ..ruleset.writer import flat_yaml
from ..saving import write_text
from .validation import validate

__all__ = ["Aim", "Improvement", "check_proposal_target", "improve", "portable_text", "save_proposal"]


def check_proposal_target(file: Path) -> None:
    """Refuse before the long count what would be refused after it."""
    if file.suffix.lower() not in SUFFIXES:
        raise PaigowError("usage", f"A ruleset's name ends in .yaml, and {file} does not.")
    if os.path.lexists(file):
        raise PaigowError("file-exists", f"{file} exists already, and was left as it is.")
    if not file.parent.is_dir():
        raise PaigowError("unwritable-file", f"Can't write {file}: there is no folder {file.parent}.")


def portable_text(old: LoadedRuleset, proposal: Proposal) -> str:
    """The proposal as YAML that loads from any folder: it extends a shipped ruleset, or holds every rule."""
    return proposal.text if shipped_id(old.file) else flat_yaml(proposal.ruleset)


def save_proposal(improvement: Improvement, file: Path) -> tuple[list[str], tuple[Problem, ...]]:
    """Write the new ruleset. Returns what its reader should know, and what `validate` finds in it."""
    old, proposal, notes = improvement.old, improvement.proposal, []
    if proposal is None:
        return [f"No change is worth making, so {file} was not written."], ()
    text = proposal.text
    beside = Path(old.file).is_file() and real(Path(old.file).parent) == real(file.parent)
    if not (shipped_id(old.file) or (beside and old.file.lower().endswith(SUFFIXES))):
        text = flat_yaml(proposal.ruleset)
        notes.append(f"{file} is not beside {old.file}, so it holds all the rules, and extends nothing.")
    elif beside and old.effective:
        notes.append(f"{file} has no 'effective' time. It needs one to stay in a folder of versions.")
    write_text(file, text, replace=False)
    return notes, validate([file]).problems
