"""Validate rulesets: the files, their examples, their approvals, and the proof over all hands."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ..engine.classes import ALL_HANDS
from ..importing.disagreeing import check_words
from ..problems import PaigowError, Problem, Problems, RulesetError
from ..proof.census import hands_by_category, hands_by_rule
from ..proof.house_way import prove
from ..proof.second_splits import hints_on_or
from ..proof.side_bets import prove_side_bets
from ..ruleset.examples import check_examples
from ..ruleset.folders import is_a_group, ruleset_files
from ..ruleset.line_examples import check_line_examples
from ..ruleset.loading import Identity, LoadedRuleset, read_ruleset
from ..ruleset.lookup import Reference, RulesetText, find
from ..ruleset.shelf import Shelf
from ..ruleset.tampering import TAMPERING, Inspection
from ..ruleset.versions import Moment, moment_of, require_id, versions_in, with_history, with_id


@dataclass(frozen=True)
class RuleShare:
    """The number of hands that one rule decides."""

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
    """Every problem that was found, and how each ruleset that could be read divides the hands.

    `hints` are about rules that are valid and may be meant otherwise. Not even `strict` fails on one.
    """

    ok: bool
    problems: tuple[Problem, ...]
    rulesets: tuple[Coverage, ...]
    hints: tuple[str, ...] = ()


def validate(
    references: Iterable[Reference],
    at: Moment = None,
    *,
    strict: bool = False,
    encoding: str | None = None,
    id: str | None = None,
) -> Validation:
    """Check and prove rulesets. Of a folder, that is every version, or the one in force `at` a time."""
    if at is not None:
        at = moment_of(at)
    everything, coverage, hints = Problems(), [], []
    sources = [find(reference) for reference in references]
    folders = [found for found in sources if isinstance(found, Path) and found.is_dir()]
    for found in sources:
        if isinstance(found, Path) and found in folders:
            rulesets = _folder(found, at, everything, encoding, id)
        else:
            single = _file(found, everything, encoding)
            rulesets = [single and require_id(single, None if folders else id)]
        for ruleset in filter(None, rulesets):
            _check(ruleset, everything)
            check_words(ruleset.game, everything)
            coverage.append(_coverage(ruleset))
            hints += hints_on_or(ruleset.game, ruleset.file)
    ok = not (len(everything) if strict else everything.failed)
    return Validation(ok, everything.in_order(), tuple(coverage), tuple(dict.fromkeys(hints)))


def proof_of(ruleset: LoadedRuleset, found: Iterable[Problem]) -> tuple[Problem, ...]:
    """What `validate` finds in a ruleset that has been read, with what was `found` in reading it.

    The rules are not compared with their text. That gives only warnings, and is too slow for every edit.
    """
    problems = Problems()
    problems.extend(found)
    _check(ruleset, problems)
    return problems.in_order()


def require_valid(ruleset: LoadedRuleset) -> LoadedRuleset:
    """Refuse what `validate` rejects, with the same problems."""
    problems = Problems()
    problems.extend(ruleset.doubts)
    _check(ruleset, problems)
    if problems.failed:
        check_words(ruleset.game, problems)
        refusal = RulesetError(problems.in_order())
        # A hand with no split has had its own code since the first release.
        codes = {problem.code for problem in refusal.problems}
        refusal.code = next((c for c in ("uncovered-hands", "impossible-play") if c in codes), refusal.code)
        raise refusal
    return ruleset


def _check(ruleset: LoadedRuleset, problems: Problems) -> None:
    check_examples(ruleset, problems)
    problems.extend(ruleset.approval_problems("error"))
    prove(ruleset.game, problems)
    check_line_examples(ruleset, problems)
    prove_side_bets(ruleset.game, problems)


def _read(source: Path | RulesetText, everything: Problems, encoding: str | None) -> LoadedRuleset | None:
    ruleset, problems = read_ruleset(source, encoding=encoding)
    everything.extend(problems)
    return ruleset


def _file(source: Path | RulesetText, problems: Problems, encoding: str | None) -> LoadedRuleset | None:
    ruleset = _read(source, problems, encoding)
    ruleset = ruleset and with_history(ruleset, source)
    problems.extend(_as_errors(ruleset.doubts) if ruleset else ())
    return ruleset


def _as_errors(doubts: Iterable[Problem]) -> list[Problem]:
    """Other commands warn of a folder that is not as its history has it. Here that is an error."""
    return [replace(doubt, severity="error") if doubt.code in TAMPERING else doubt for doubt in doubts]


def _folder(
    folder: Path, at: Moment, problems: Problems, encoding: str | None, id: str | None
) -> list[LoadedRuleset | None]:
    paths, skipped = ruleset_files(folder)
    problems.extend(skipped)
    inspection = Inspection(folder, paths)
    problems.extend(inspection.faults)
    read = [_read(path, problems, encoding) for path in paths]
    rulesets = [ruleset for ruleset in read if ruleset]
    if len(rulesets) < len(read):
        return read
    # Undated rulesets with different ids are only a collection, and need no order.
    undated = [ruleset for ruleset in rulesets if not ruleset.effective]
    are_apart = len({ruleset.label for ruleset in undated}) == len(read)
    if is_a_group(folder) or (are_apart and len({ruleset.identity.id for ruleset in undated}) > 1):
        return read if id is None else [*with_id(rulesets, id, folder)]
    # The files are read and inspected already.
    shelf = Shelf(folder, load=dict(zip(paths, rulesets, strict=True)).__getitem__)
    shelf.inspection = inspection
    try:
        versions = versions_in(shelf, id)
    except PaigowError as error:
        if error.code == "unknown-id":
            raise
        problems.extend([Problem(error.code, "error", error.message, str(folder))])
        return read
    problems.extend(_as_errors(versions.doubts))
    first: dict[str, LoadedRuleset] = {}
    for ruleset in versions.rulesets:
        other = first.setdefault(ruleset.label, ruleset)
        if other.identity != ruleset.identity:
            message = f"The rules differ from those of {other.file}, but 'version' is the same."
            problems.add("version-unchanged", message, ruleset.document.values["version"].place, "warning")
    return [versions.at(at)] if at else list(versions.rulesets)


def _coverage(ruleset: LoadedRuleset) -> Coverage:
    rules = tuple(RuleShare(*share) for share in hands_by_rule(ruleset.game).items())
    categories = hands_by_category(ruleset.game)
    return Coverage(ruleset.identity.id, ruleset.identity, ruleset.file, ALL_HANDS, rules, categories)
