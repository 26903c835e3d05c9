"""What a validation found: each rule's share of the hands, and each problem under its line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...problems import Problem, counted, position
from ..blocks import Blocks, Paragraph, Report, Span, Table, Text, Verbatim
from ..figures import share
from .parts import footer

if TYPE_CHECKING:
    from ...library.validation import Validation


def validation_report(result: Validation, *, with_shares: bool) -> Report:
    errors = sum(problem.severity == "error" for problem in result.problems)
    tally = f"{counted(errors, 'error')}, {counted(len(result.problems) - errors, 'warning')}."
    verdict: Text = [Span("Not valid", "bad"), f": {tally}"]
    if result.ok:
        proved = f"all {result.rulesets[0].hands:,} hands have a rule and a split"
        verdict = [Span("Valid", "good"), f": {proved}. {tally}"]
    return Report(_body(result, with_shares), [Paragraph(verdict)])


def _body(result: Validation, with_shares: bool) -> Blocks:
    for coverage in result.rulesets:
        yield footer(coverage.ruleset)
        if with_shares:
            counts = [(rule.id, rule.hands) for rule in coverage.rules]
            if uncovered := coverage.hands - sum(hands for _, hands in counts):
                counts.append(("(no rule)", uncovered))
            rows = [[name, f"{hands:,}", share(hands, coverage.hands)] for name, hands in counts]
            yield Table(["Rule", "Hands", "Share"], rows)
    yield from map(problem_lines, result.problems)
    yield from (Paragraph([Span("Hint: ", "strong"), hint]) for hint in result.hints)


def problem_lines(problem: Problem) -> Verbatim:
    tone = "bad" if problem.severity == "error" else "warning"
    lead: Text = [Span(position(problem), "strong"), ": ", Span(problem.severity, tone), ": "]
    lines: list[Text] = [[lead, problem.message, Span(f" [{problem.code}]", "soft")]]
    if problem.excerpt and problem.column:
        from rich.cells import cell_len

        excerpt, (start, end) = problem.excerpt, problem.underline
        carets = Span("^" * max(cell_len(excerpt[start:end]), 1), tone)
        lines.append([Span(f"{problem.line:>6} | ", "soft"), excerpt])
        lines.append([Span("       | ", "soft"), " " * cell_len(excerpt[:start]), carets])
    return Verbatim(lines)
