"""A folder's history, what verifying it found, and what a command has just added to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...problems import counted
from ..blocks import Blocks, Facts, Paragraph, Report, Section, Span, Text
from .parts import footer
from .validation import problem_lines

if TYPE_CHECKING:
    from ...library.releases.entries import Recorded
    from ...library.releases.releasing import Plan
    from ...library.releases.verifying import Verification
    from ...ruleset.history import Entry

NOT_A_LOGIN = (
    "Names are as they were typed, and times are by the computer's clock. A typed name is not a login."
)
LIMIT = (
    "Whoever can write in the folder could make a whole new history. To rule that out, compare the digest "
    "with one on a paper that was kept elsewhere."
)


def entry_words(entry: Entry) -> str:
    """What an entry did."""
    if entry.action == "approval":
        return f"{entry.label} approved by {entry.authority}, {entry.reference}, on {entry.approved}"
    if entry.action == "withdrawal":
        return f"{entry.label} withdrawn from {entry.effective}"
    verb = "released" if entry.action == "release" else "adopted"
    return f"{entry.label} {verb}, in force from {entry.effective}"


def history_report(result: Verification) -> Report:
    body = [*_entries(result.entries), *_findings(result), Paragraph(NOT_A_LOGIN, "soft")]
    return Report(
        body, _verdict(result), title=result.folder, kind="History", name=f"History of {result.folder}"
    )


def verification_report(result: Verification) -> Report:
    return Report(_findings(result), _verdict(result))


def recorded_report(result: Recorded) -> Report:
    body = [*_entries(result.entries), *map(Paragraph, result.effects)]
    return Report(body, [_head(result.entries[-1].digest), Paragraph(NOT_A_LOGIN, "soft")])


def release_report(plan: Plan, recorded: Recorded | None) -> Report:
    """With nothing `recorded`, it is of a dry run."""
    if recorded is None:
        body = [*map(Paragraph, plan.effects), footer(plan.ruleset.identity)]
        return Report(body, [Paragraph("It can be released like this. Nothing was written.")])
    report = recorded_report(recorded)
    written = [Paragraph(["Wrote ", Span(str(file), "strong")]) for file in plan.files]
    return Report([*report.body, *written, footer(plan.ruleset.identity)], report.summary)


def _entries(entries: Sequence[Entry]) -> Blocks:
    for entry in entries:
        when: Text = [entry.recorded, Span("  Backdated", "warning") if entry.backdated else None]
        facts = [("By", entry.by), ("When", when), ("Why", entry.reason)]
        facts += [("Built on", line) for line in entry.built_on]
        yield Section(f"{entry.number}. {entry_words(entry)}", [Facts(facts)], "whole")


def _findings(result: Verification) -> Blocks:
    yield from map(problem_lines, result.problems)
    yield from map(Paragraph, result.notes)


def _verdict(result: Verification) -> Blocks:
    if result.ok:
        versions = counted(sum(entry.adds_a_version for entry in result.entries), "version")
        said = (
            f": nothing was altered, removed or slipped in. The history ends at entry {len(result.entries)}"
        )
        yield Paragraph([Span("Verified", "good"), f"{said}, and has {versions}."])
    elif faults := sum(problem.severity == "error" for problem in result.problems):
        yield Paragraph([Span("Not verified", "bad"), f": {counted(faults, 'fault')}."])
    else:
        yield Paragraph([Span("Nothing could be checked", "warning"), ". The folder works as it is."])
    if result.head:
        yield _head(result.head)
        yield Paragraph(LIMIT, "soft")


def _head(digest: str) -> Paragraph:
    return Paragraph(["The history's digest is ", Span(digest, "fingerprint")])
