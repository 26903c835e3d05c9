"""An audit's report, and the sentences of it that an export and the workbench also show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import PurePath

from ...auditing.findings import Audit, DealerTotal, Finding, Total, lines_words
from ...logs.account import PassedOver
from ...money import dollars
from ...problems import counted, listing
from ..blocks import Blocks, Facts, Paragraph, Report, Section, Span, Table, Text, Tiles
from .parts import identity

_ROWS = {
    "title": "title row",
    "header": "header row",
    "totals": "totals row",
    "remark": "remark",
    "no hand": "row",
}
_MOST_ON_A_PAGE = 2000


def audit_report(audit: Audit, *, for_a_page: bool = False) -> Report:
    """A page has only the first findings, last, and leaves out the log's folder. A terminal has them all.

    Both start with any cause that may lie behind the findings.
    """
    period = period_words(audit)
    totals = [
        Section(title, [Paragraph(meaning, "soft") if meaning else None, table])
        for title, meaning, table in totals_tables(audit)
    ]
    shown = audit.findings[:_MOST_ON_A_PAGE] if for_a_page else audit.findings
    findings = Section("Findings", _findings(audit, shown)) if shown else None
    reading = _what_was_read(audit, PurePath(audit.log).name if for_a_page else audit.log)
    causes = [
        Paragraph([Span("Also possible. " if at else "Read this first. ", "strong"), cause], "alert")
        for at, cause in enumerate(audit.causes)
    ]
    return Report(
        [*totals, reading, findings] if for_a_page else [*causes, findings, *totals, reading],
        [*causes, *_summary(audit)] if for_a_page else _summary(audit),
        title=audit.title,
        subtitle=period,
        kind="Pai Gow Poker audit",
        name=f"{audit.title}: audit, {period}" if period else f"{audit.title}: audit",
    )


def _summary(audit: Audit) -> Blocks:
    count, size = len(audit.findings), size_words(audit)
    if audit.not_checked:
        gaps = [[" ", gap] for gap in audit.not_checked]
        yield Paragraph([Span("Not everything was checked.", "strong"), gaps], "alert")
    for warning in other_warnings(audit):
        yield Paragraph([Span("Note: ", "strong"), warning], "assumed")
    if audit.options:
        yield Paragraph(options_words(audit), "assumed")
    tiles = [_count_tile(size), _count_tile(counted(count, "finding"))]
    if count:
        tiles += [_cost_tile(audit, cost, name.lower()) for name, cost in _named_costs(audit).items()]
    yield Tiles(tiles)
    headline, voids = f"{headline_words(audit)}.", void_words(audit)
    if count:
        caution = "Read the top of this report before you act on them." if audit.causes else ""
        more = [[" ", words] for words in (cost_words(audit), voids, caution) if words]
        yield Paragraph([Span(headline, "bad"), more])
    elif audit.not_checked:
        yield Paragraph(f"{headline} {voids}".strip(), "warning")
    elif voids:
        rest = " Everything else in the log was checked." if audit.void_hands < audit.hands else ""
        yield Paragraph(f"{headline} {voids}{rest}", "good")
    else:
        yield Paragraph(f"{headline} Everything in the log was checked.", "good")


def headline_words(audit: Audit) -> str:
    if audit.findings:
        return f"{counted(len(audit.findings), 'finding')} in {size_words(audit)}"
    return f"No findings in {'what was checked of ' if audit.not_checked else ''}{size_words(audit)}"


def other_warnings(audit: Audit) -> list[str]:
    """Those that are neither a cause nor something that was not checked."""
    return [warning for warning in audit.warnings if warning not in (*audit.causes, *audit.not_checked)]


def options_words(audit: Audit) -> str:
    return f"Options in effect: {'; '.join(audit.options)}." if audit.options else ""


def void_words(audit: Audit) -> str:
    """How much was void. Hands are counted too, where they are not simply the rounds."""
    rounds, hands = audit.void_rounds, audit.void_hands
    if not hands:
        return ""
    if not rounds:
        return f"{counted(hands, 'hand')} {'was' if hands == 1 else 'were'} void."
    in_all = f", with {hands:,} void hands in all" if hands > rounds else ""
    return f"{counted(rounds, 'round')} {'was' if rounds == 1 else 'were'} void{in_all}."


def _count_tile(words: str) -> tuple[str, str]:
    figure, _, caption = words.partition(" ")
    return figure, caption


def _named_costs(audit: Audit) -> dict[str, Decimal]:
    """Where players bank for each other, a seat's overpay is no cost to the house."""
    if audit.house_banks:
        return {"Cost to the house": audit.cost_to_house, "Cost to players": audit.cost_to_player}
    return {"Sum overpaid": audit.cost_to_house, "Sum underpaid": audit.cost_to_player}


def _cost_tile(audit: Audit, cost: Decimal, name: str) -> tuple[str, str]:
    if not audit.unknown_cost:
        return dollars(cost), name
    return (dollars(cost), f"known {name}") if cost else ("Not known", name)


def totals_tables(audit: Audit) -> Iterator[tuple[str, str, Table]]:
    """Each table of totals, after its title and any words on how to read it."""
    costs = _named_costs(audit)
    if any(dealer.name for dealer in audit.by_dealer):
        meaning = (
            "An error is a round with a fault of the dealer's; faults of the log don't count. The true rate "
            "is likely, at 95%, to lie in the range shown. Where two dealers' ranges overlap widely, this "
            "log does not tell them apart."
        )
        if audit.causes:
            meaning = f"Hold nobody to these rates until the likely cause, above, is ruled out. {meaning}"
        head = ["Dealer", "Rounds checked", "Errors", "Error rate", *costs, "Rules most often broken"]
        yield "By dealer", meaning, Table(head, list(map(_dealer_row, audit.by_dealer)), "<>>>>><")
    for name, totals in {"kind": audit.by_code, "rule": audit.by_rule, "table": audit.by_table}.items():
        if any(total.name for total in totals):
            head = [name.capitalize(), "Findings", *costs, "At stake, where unknown"]
            yield f"By {name}", "", Table(head, list(map(_total_row, totals)))


def _total_row(total: Total) -> list[str]:
    stake = dollars(total.at_stake) if total.at_stake else ""
    return [total.name or "(not given)", f"{total.findings:,}", *_costs(total), stake]


def _dealer_row(dealer: DealerTotal) -> list[str]:
    checked = f"{dealer.checked:,}" + (f" of {dealer.rounds:,}" if dealer.checked < dealer.rounds else "")
    rate = "none checked"
    if dealer.error_rate is not None and dealer.interval is not None:
        rate = f"{float(dealer.error_rate):.2%} ({dealer.interval[0]:.2%} to {dealer.interval[1]:.2%})"
    rules = ", ".join(f"{rule} ({count:,})" for rule, count in dealer.rules)
    return [dealer.name or "(not given)", checked, f"{dealer.errors:,}", rate, *_costs(dealer), rules]


def _costs(total: Total) -> list[str]:
    """A cost that is not known is never shown as nothing."""
    costs = total.cost_to_house, total.cost_to_player
    if not total.unknown_cost:
        return list(map(dollars, costs))
    return [f"{dollars(cost)} + unknown" if cost else "unknown" for cost in costs]


def _findings(audit: Audit, shown: Sequence[Finding]) -> Blocks:
    if len(shown) < len(audit.findings):
        first = f"These are the first {len(shown):,} of {len(audit.findings):,}."
        yield Paragraph(f"{first} The totals above count them all, and an export lists them all.", "alert")
    for finding in shown:
        lines, under = line_words(finding), finding.ruleset if len(audit.versions) > 1 else None
        note = f"{finding.code}, {lines}" + (f", under {under.id} {under.version}" if under else "")
        blocks = [Paragraph([finding.message, " ", Span(finding.settlement, "strong")])]
        if finding.rule_text:
            blocks.append(Paragraph(f"{finding.rule}: {finding.rule_text}", "soft"))
        if finding.notes:
            blocks.append(Paragraph([Span("Notes: ", "strong"), finding.notes], "notes"))
        yield Section(place_words(finding) or lines[0].upper() + lines[1:], blocks, "boxed finding", note)


def _what_was_read(audit: Audit, log: str) -> Section:
    notes = [[" ", note] for note in (passed_over_words(audit.passed_over), *audit.read_as) if note]
    facts: list[tuple[str, Text]] = [
        ("Log", log),
        ("Rows", [size_words(audit), ".", notes]),
    ]
    facts += [("Rules", [counted(v.rounds, "round"), " under ", identity(v.ruleset)]) for v in audit.versions]
    return Section("What was read", [Facts(facts)], "whole")


def place_words(finding: Finding) -> str:
    labels = {
        "round ": finding.round,
        "": finding.time,
        "table ": finding.table,
        "dealer ": finding.dealer_id,
        "seat ": finding.seat,
    }
    words = ", ".join(f"{label}{' '.join(value.split())}" for label, value in labels.items() if value)
    return words[:1].upper() + words[1:]


def line_words(finding: Finding) -> str:
    sheet = f"sheet {finding.sheet}, " if finding.sheet else ""
    return f"{sheet}{lines_words((finding.line or 0, *finding.other_lines))}"


def size_words(audit: Audit) -> str:
    rounds = counted(audit.rounds, "round")
    return f"{rounds} of {counted(audit.hands, 'hand')}" if audit.hands > audit.rounds else rounds


def period_words(audit: Audit) -> str:
    days = dict.fromkeys(f"{day.day} {day:%B %Y}" for day in audit.period or ())
    return " to ".join(days)


def passed_over_words(passed_over: Sequence[PassedOver]) -> str:
    counts: Counter[str] = Counter()
    for rows in passed_over:
        counts[rows.reason] += len(rows.lines)
    places = {rows.reason: rows.lines for rows in passed_over if not rows.sheet and rows.reason != "header"}
    parts = [
        counted(count, _ROWS[reason])
        + (" with no hand" if reason == "no hand" else "")
        + (f" ({lines_words(places[reason])})" if reason in places else "")
        for reason, count in counts.items()
    ]
    return f"Passed over: {listing(parts, 'and')}." if parts else ""


def cost_words(audit: Audit) -> str:
    """What the findings cost, and what that leaves out."""
    stake = f", with {dollars(audit.at_stake)} at stake" if audit.at_stake else ""
    if audit.unknown_cost == len(audit.findings):
        return f"The cost is not known{stake}."
    costs = {"the house": audit.cost_to_house, "players": audit.cost_to_player}
    verb = "cost"
    if not audit.house_banks:
        costs, verb = {"overpaid by": audit.cost_to_house, "underpaid by": audit.cost_to_player}, "left seats"
    known = [f"{who} {dollars(cost)}" for who, cost in costs.items() if cost or not audit.unknown_cost]
    priced = f"{verb} {listing(known, 'and')}" if known else "cost nothing"
    if not audit.unknown_cost:
        return f"{'It' if len(audit.findings) == 1 else 'They'} {priced}."
    left_out = f"That leaves out {counted(audit.unknown_cost, 'finding')} whose cost is not known{stake}."
    return f"Those that can be priced {priced}. {left_out}"
