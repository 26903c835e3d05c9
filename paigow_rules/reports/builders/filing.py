"""What is said when a filing is written, and when one is verified."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...library.filings.comparing import FIGURES, is_a_paper
from ...problems import counted, listing
from ..blocks import Blocks, Facts, Paragraph, Report, Span
from .parts import identity
from .validation import problem_lines

if TYPE_CHECKING:
    from ...library.filings.checking import FilingCheck
    from ...library.filings.filing import Filing

_NOT_SIGNED = (
    "A filing is not signed. Compare these with the fingerprint and digests that its sender gave you."
)


def filing_warnings(filing: Filing) -> list[str]:
    if filing.faults:
        return ["The history fails its check. The filing says so, and will not verify."]
    return [] if filing.history else ["This ruleset has no history, and the filing says so."]


def filed_report(filing: Filing, file: str, names: Sequence[str], digest: str) -> Report:
    since = identity(filing.change.a.identity) if filing.change else "Nothing, so there is no change report."
    facts = [
        ("Ruleset", identity(filing.ruleset.identity)),
        ("Compared with", since),
        ("Holds", ", ".join(names)),
        ("Test hands", f"{len(filing.hands):,}"),
        ("The zip's digest", Span(digest, "fingerprint")),
    ]
    return Report([Facts(facts)], [Paragraph(["Wrote ", Span(file, "strong")])])


def filing_check_report(check: FilingCheck) -> Report:
    body: Blocks = [*map(problem_lines, check.problems), *map(Paragraph, check.notes)]
    return Report(body, _verdict(check))


def _verdict(check: FilingCheck) -> Blocks:
    errors = [problem for problem in check.problems if problem.severity == "error"]
    papers = listing((problem.file for problem in errors or check.problems), "and")
    if not check.problems:
        said = (
            f": all {len(check.files)} files are as they were filed. The rules were proved again, and the "
            "figures, the papers and the test hands are what they give."
        )
        yield Paragraph([Span("Verified", "good"), said])
    elif check.ok:
        said = (
            ": every figure and word is what the rules give. Another build made the filing, so only the "
            f"layout of {papers} could not be compared."
        )
        yield Paragraph([Span("Verified, but for layout", "good"), said])
    elif all(problem.code == "not-reproduced" and is_a_paper(problem.file) for problem in errors):
        said = (
            f": the rules, {FIGURES} and the test hands hold. Another build made the filing, and {papers} "
            "could not be confirmed. Verify it with that build, or print the papers from its ruleset.yaml."
        )
        yield Paragraph([Span("Partly verified", "bad"), said])
    else:
        yield Paragraph([Span("Not verified", "bad"), f": {counted(len(errors), 'fault')}."])
    yield Facts(
        [
            ("Reproduced", listing(check.reproduced, "and") or None),
            ("No fault in", None if check.ok else ", ".join(check.files) or None),
            ("Ruleset", identity(check.ruleset) if check.ruleset else None),
            ("The history's digest", Span(check.head, "fingerprint") if check.head else None),
            ("The zip's digest", Span(check.digest, "fingerprint")),
        ]
    )
    yield Paragraph(_NOT_SIGNED, "soft")
