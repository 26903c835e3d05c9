"""What a filing rests on: the texts of its rulesets, and their history. All else is worked out from these."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from ...problems import PaigowError, Problem, cause_only
from ...ruleset.history import HISTORY, Entry, History, contents_digest, parse_history, with_plain_line_ends
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, bytes_if_any, read_bytes
from ...ruleset.shelf import Shelf
from ...ruleset.tampering import as_doubts
from ...ruleset.versions import in_order
from ...ruleset.writer import flat_yaml
from ...times import show_time

RULESET, PREVIOUS, HISTORY_TEXT = "ruleset.yaml", "previous.yaml", "history.txt"

# Whether it is given depends on the day, so a later check could not work it out again.
_OF_THE_DAY = "future-approval"
_SOURCES = (".py", ".toml", ".lark", ".html", ".css")


@dataclass(frozen=True)
class Basis:
    """The bytes of a filing's rulesets and history, and what else its papers depend on.

    `made_with`, `built_on` and `doubts` were known where it was made, and can't be worked out from the zip.
    """

    ruleset: bytes
    previous: bytes | None
    history: bytes | None
    language: str
    encoding: str | None
    made_with: str
    built_on: tuple[str, ...]
    doubts: tuple[Problem, ...] = ()

    def parts(self) -> dict[str, bytes]:
        given = {RULESET: self.ruleset, PREVIOUS: self.previous, HISTORY_TEXT: self.history}
        return {name: data for name, data in given.items() if data is not None}


@cache
def this_program() -> str:
    """The program's version, and a digest of the code and phrases that write its papers."""
    found = (path for path in Path(__file__).parents[2].rglob("*") if path.suffix in _SOURCES)
    # Lark keeps its compiled grammar among the bytecode, under the same suffix.
    files = (path for path in found if path.parent.name != "__pycache__")
    code = "".join(sorted(path.read_text("utf-8") for path in files))
    return f"paigow-rules {version('paigow-rules')}, build {sha256(code.encode()).hexdigest()[:12]}"


def basis_of(
    ruleset: LoadedRuleset,
    since: LoadedRuleset | None = None,
    *,
    language: str = "en",
    encoding: str | None = None,
    root: Path = Path(),
) -> Basis:
    """With no `since`, a version is compared with the one that it followed. Files are named from `root`."""
    folder = (root / ruleset.file).parent
    previous = _flat(since, root) if since else _followed_by(ruleset, folder, encoding)
    history = bytes_if_any(folder / HISTORY) if ruleset.record else None
    basis = Basis(
        _flat(ruleset, root),
        previous,
        with_plain_line_ends(history) if history else None,
        language,
        encoding,
        this_program(),
        ruleset.lineage,
    )
    known = {(doubt.code, cause_only(doubt.message)) for doubt in load_basis(basis)[0].doubts}
    doubts = [_with_no_path(doubt) for doubt in ruleset.doubts]
    return replace(basis, doubts=tuple(doubt for doubt in doubts if (doubt.code, doubt.message) not in known))


def load_basis(basis: Basis) -> tuple[LoadedRuleset, LoadedRuleset | None, History]:
    """The ruleset, any earlier one, and the history. The faults of all three are among the first's doubts."""
    history = parse_history((basis.history or b"").decode(errors="replace"), HISTORY_TEXT)
    ruleset, faults = _with_record(RULESET, basis.ruleset, history, basis.encoding)
    if history and not (ruleset.record and ruleset.record.entry):
        message = f"The history has no release of {ruleset.label}."
        faults.append(Problem("slipped-in", "error", message, RULESET))
    previous = None
    if basis.previous is not None:
        previous, more = _with_record(PREVIOUS, basis.previous, history, basis.encoding)
        faults += more
        if not (previous.record and previous.record.entry):
            previous = replace(previous, record=None)
    doubts = (*as_doubts([*history.faults, *faults]), *basis.doubts, *ruleset.doubts)
    return replace(ruleset, doubts=doubts), previous, history


def is_checked_word_for_word(entry: Entry) -> bool:
    """A version that was adopted along with its parents is filed flat, and so not as its file was written."""
    return entry.action == "release" or not entry.built_on


def _with_record(
    name: str, data: bytes, history: History, encoding: str | None
) -> tuple[LoadedRuleset, list[Problem]]:
    ruleset = load_one(RulesetText(name, data), encoding=encoding)
    ruleset = replace(ruleset, doubts=tuple(doubt for doubt in ruleset.doubts if doubt.code != _OF_THE_DAY))
    if not history.entries:
        return ruleset, []
    namesakes = [entry for entry in history.versions.values() if entry.label == ruleset.label]
    entry = next((entry for entry in namesakes if _fits(entry, ruleset, data)), None)
    if entry or not namesakes:
        return replace(ruleset, record=history.record_of(entry.file if entry else "", is_altered=False)), []
    entry = namesakes[0]
    message = f"{ruleset.label} is not as it was at its {entry.action}, in entry {entry.number}."
    record = history.record_of(entry.file, is_altered=True)
    return replace(ruleset, record=record), [Problem("altered", "error", message, name)]


def _fits(entry: Entry, ruleset: LoadedRuleset, data: bytes) -> bool:
    if is_checked_word_for_word(entry) and contents_digest(data) != entry.contents:
        return False
    effective = show_time(ruleset.effective) if ruleset.effective else None
    return (ruleset.identity.fingerprint, effective) == (entry.fingerprint, entry.effective)


def _flat(ruleset: LoadedRuleset, root: Path) -> bytes:
    """A file that is whole already goes in as it is, so that it still has the digest in its history."""
    return flat_yaml(ruleset).encode(errors="replace") if ruleset.lineage else read_bytes(root / ruleset.file)


def _followed_by(ruleset: LoadedRuleset, folder: Path, encoding: str | None) -> bytes | None:
    """The text of the version that was in force just before this one, if its folder has it."""
    with suppress(PaigowError):
        if ruleset.effective:
            versions = in_order(Shelf(folder, encoding), ruleset.identity.id)
            if earlier := versions.ruleset_at(ruleset.effective - timedelta(microseconds=1)):
                return _flat(earlier, Path())
    return None


def _with_no_path(doubt: Problem) -> Problem:
    """A filing goes to other people, who have no use for the paths of this computer."""
    return Problem(
        doubt.code, "warning", str(cause_only(doubt.message)), Path(doubt.file).name, doubt.line, doubt.column
    )
