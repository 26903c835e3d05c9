"""Verify a filing: its digests, and then everything in it, by working it out again from its rulesets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ...counting.pairs.deals import Progress
from ...problems import PaigowError, Problem, RulesetError, quote
from ...ruleset.loading import Identity
from ..releases.verifying import backdating_note, entry_with
from .archive import MANIFEST, Archive, Manifest, digest_of, manifest_in, manifest_of, read_archive
from .basis import HISTORY_TEXT, PREVIOUS, RULESET, this_program
from .comparing import FIGURES, TEST_HANDS, figures_that_agree, first_difference, from_another_build
from .filing import Filing, work_out

Papers = Callable[[Filing], Mapping[str, bytes]]
"""Writes every part of a filing but its manifest."""

_NOT_WORKED_OUT = "The proof, the figures, the papers and the test hands were not worked out again."


@dataclass(frozen=True)
class FilingCheck:
    """`digest` is of the zip, and `head` that of its history. `files` are those that were found to be right.

    `notes` are of things that are no fault, but should be known. `reproduced` names what was worked out again
    and found as it was filed. A problem that is only a warning is of a paper with another build's layout.
    """

    ok: bool
    file: str
    digest: str
    ruleset: Identity | None
    head: str | None
    files: tuple[str, ...]
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]
    reproduced: tuple[str, ...] = ()


def verify_filing(
    path: Path, papers: Papers, progress: Progress | None = None, *, head: str | None = None
) -> FilingCheck:
    """`head` is a digest from a paper, which the filing's history must hold."""
    archive = read_archive(path)
    if not archive.parts.keys() & {MANIFEST, RULESET}:
        raise PaigowError("bad-filing", f"{path} is not a filing: it has no {MANIFEST} and no {RULESET}.")

    def stopped(*problems: Problem) -> FilingCheck:
        return FilingCheck(False, str(path), archive.digest, None, None, (), problems, (_NOT_WORKED_OUT,))

    if MANIFEST not in archive.parts:
        return stopped(Problem("removed", "error", "The manifest was removed.", MANIFEST))
    manifest = manifest_in(archive.parts[MANIFEST])
    if manifest is None:
        message = "The manifest can't be read. It was altered, or is from a later release of paigow-rules."
        return stopped(Problem("altered", "error", message, MANIFEST))
    problems = list(_against_the_manifest(archive, manifest))
    if any(problem.file in (RULESET, PREVIOUS) for problem in problems):
        return stopped(*problems)
    try:
        filing = work_out(manifest.basis(archive.parts), progress)
    except RulesetError as error:
        return stopped(*problems, *(problem for problem in error.problems if problem.severity == "error"))
    except PaigowError as error:
        return stopped(*problems, Problem(error.code, "error", error.message, RULESET))

    due, known = papers(filing), {problem.file for problem in problems}
    problems += [
        problem for problem in _against_what_is_due(archive, due, manifest) if problem.file not in known
    ]
    problems += _of_the_manifest(manifest, manifest_of(filing, due))
    problems += [replace(fault, severity="error") for fault in filing.faults]
    if head is not None and not entry_with(filing.history, head):
        message = f"No entry of the filing's history has the digest {quote(head, 80)}."
        problems.append(Problem("broken-history", "error", message, HISTORY_TEXT))
    faulty = {problem.file for problem in problems if problem.severity == "error"}
    right = tuple(name for name in archive.parts if name not in faulty)
    reproduced = (
        "the proof over every hand",
        *figures_that_agree(archive.parts.get(FIGURES, b""), due[FIGURES]),
        *(["the test hands"] if TEST_HANDS in right else []),
    )
    last = filing.history.head if filing.history.entries else None
    notes = tuple(_notes(filing, manifest))
    identity = filing.ruleset.identity
    return FilingCheck(
        not faulty, str(path), archive.digest, identity, last, right, tuple(problems), notes, reproduced
    )


def _against_the_manifest(archive: Archive, manifest: Manifest) -> Iterator[Problem]:
    digests = manifest.files
    for name in dict.fromkeys([*digests, RULESET]):
        if name not in archive.parts:
            yield Problem("removed", "error", "This file was removed from the filing.", name)
        elif name in digests and digest_of(archive.parts[name]) != digests[name]:
            yield Problem("altered", "error", "This file was altered: it does not fit its digest.", name)
    for name in archive.parts:
        if name != MANIFEST and name not in digests:
            message = "This file was slipped in: the manifest does not list it."
            yield Problem("slipped-in", "error", message, name)
    for name in archive.repeated:
        yield Problem("slipped-in", "error", "A second file of this name was slipped in.", name)


def _against_what_is_due(archive: Archive, due: Mapping[str, bytes], manifest: Manifest) -> Iterator[Problem]:
    """What a manifest that was altered to match would hide."""
    for name, data in due.items():
        if name not in archive.parts:
            message = "This file was removed, and so was its line in the manifest."
            yield Problem("removed", "error", message, name)
        elif archive.parts[name] != data:
            if manifest.made_with == this_program():
                line, difference = first_difference(name, archive.parts[name], data)
                message = f"This is not what the rules give, though it fits the manifest. {difference}"
                yield Problem("altered", "error", message, name, line, 1)
            else:
                yield from from_another_build(name, archive.parts[name], data)
    for name in archive.parts:
        if name != MANIFEST and name not in due:
            message = "This file was slipped in: the manifest lists it, but it is no part of this filing."
            yield Problem("slipped-in", "error", message, name)


def _of_the_manifest(manifest: Manifest, due: Manifest) -> Iterator[Problem]:
    for key, value in manifest:
        if key != "files" and value != getattr(due, key):
            yield Problem("altered", "error", f"What the manifest says under '{key}' is not so.", MANIFEST)


def _notes(filing: Filing, manifest: Manifest) -> Iterator[str]:
    if manifest.made_with != this_program():
        yield f"It says that it was made with {quote(manifest.made_with, 80)}. This is {this_program()}."
    if not filing.history:
        yield "The filing has no history, so it does not show who released these rules, or when."
    yield from (backdating_note(entry) for entry in filing.history.entries if entry.backdated)
