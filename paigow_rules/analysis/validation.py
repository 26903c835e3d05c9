"""Validate rulesets: the files, their examples, their approvals, and the proof over all hands."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..engine.classes import ALL_HANDS
from ..problems import PaigowError, Problem, Problems
from ..ruleset.examples import check_examples
from ..ruleset.rulebook import Identity, Rulebook, read_file
from ..ruleset.shelf import Reference, find
from ..ruleset.versions import Moment, Versions, moment_of, version_files
from .census import hands_by_category, hands_by_rule
from .proof import prove


@dataclass(frozen=True)
class RuleShare:
    id: str
    hands: int


@dataclass(frozen=True)
class Coverage:
    """How a ruleset divides all hands: by deciding rule, and by the best five cards of the seven."""

    id: str
    ruleset: Identity
    file: str
    hands: int
    rules: tuple[RuleShare, ...]
    categories: dict[str, int]


@dataclass(frozen=True)
class Validation:
    ok: bool
    problems: tuple[Problem, ...]
    rulesets: tuple[Coverage, ...]


def validate(references: Iterable[Reference], at: Moment = None, *, strict: bool = False) -> Validation:
    """A folder has all its versions validated, or with `at` the one in force then."""
    if at is not None:
        at = moment_of(at)
    everything, coverage = Problems(), []
    for path in [find(reference) for reference in references]:
        for rulebook in _folder(path, at, everything) if path.is_dir() else [_read(path, everything)]:
            if rulebook:
                _check(rulebook, everything)
                coverage.append(_coverage(rulebook))
    ok = not (len(everything) if strict else everything.failed)
    return Validation(ok, everything.in_order(), tuple(coverage))


def _check(rulebook: Rulebook, problems: Problems) -> None:
    check_examples(rulebook, problems)
    approval = rulebook.approval
    if approval and not rulebook.approval_holds:
        message = (
            f"The rules have changed since {approval.authority} approved them ({approval.reference}, "
            f"{approval.date}). Their fingerprint is now {rulebook.identity.fingerprint}."
        )
        problems.add(
            "approval-mismatch", message, rulebook.document.map("approval").values["fingerprint"].place
        )
    prove(rulebook.game, problems)


def _read(path: Path, everything: Problems) -> Rulebook | None:
    rulebook, problems = read_file(path)
    everything.extend(problems)
    return rulebook


def _folder(folder: Path, at: Moment, problems: Problems) -> list[Rulebook | None]:
    paths = version_files(folder)
    read = [_read(path, problems) for path in paths]
    rulebooks = [rulebook for rulebook in read if rulebook]
    # Undated rulesets with different ids are only a collection, and need no order.
    collection = len({book.identity.id for book in rulebooks if not book.effective}) == len(read) > 1
    if len(rulebooks) < len(read) or collection:
        return read
    try:
        versions = Versions(folder, rulebooks, paths)
    except PaigowError as error:
        problems.extend([Problem(error.code, "error", error.message, str(folder))])
        return read
    first: dict[str, Rulebook] = {}
    for rulebook in versions.rulebooks:
        other = first.setdefault(rulebook.label, rulebook)
        if other.identity != rulebook.identity:
            message = f"The rules differ from those of {other.file}, but 'version' is the same."
            problems.add("version-unchanged", message, rulebook.document.values["version"].place, "warning")
    return [versions.at(at)] if at else list(versions.rulebooks)


def _coverage(rulebook: Rulebook) -> Coverage:
    rules = tuple(RuleShare(*share) for share in hands_by_rule(rulebook.game).items())
    categories = hands_by_category(rulebook.game.ranking)
    return Coverage(rulebook.identity.id, rulebook.identity, rulebook.file, ALL_HANDS, rules, categories)
