"""Pay tables that were designed to order, side by side with the table as it is."""

from __future__ import annotations

from ...designing.design import NEAR, Design, DesignedTable
from ...money import dollars
from ...problems import listing
from ...ruleset.loading import LoadedRuleset
from ...ruleset.writer import block_yaml
from ..blocks import Blocks, Paragraph, Report, Section, Span, Table, Text, Verbatim
from ..figures import percent
from .parts import footer


def design_report(ruleset: LoadedRuleset, design: Design) -> Report:
    name = f"{design.title}: pay tables"
    return Report(_body(ruleset, design), title=design.title, kind="Pay tables to order", name=name)


def _body(ruleset: LoadedRuleset, design: Design) -> Blocks:
    yield Paragraph(verdict(design), "lead")
    rows: list[list[Text]] = [
        [name, design.now.pays[name], *(_pay(design, table, name) for table in design.tables)]
        for group in design.order
        for name in group
    ]
    rows += [[Span(label, "strong"), *cells] for label, cells in figures(design).items()]
    yield Table(["Line", "Now", *(f"Table {number}" for number, _ in enumerate(design.tables, 1))], rows)
    yield Paragraph(f"* is a changed pay. {basis(design)}", "soft")
    if changed := design.tables[0].changes_from(design.now):
        written = block_yaml({"wagers": {design.id: {"lines": {**changed}}}})
        how = Paragraph("Put this in a ruleset that extends this one, or change these pays in the file.")
        yield Section("To use table 1", [how, Verbatim(written.splitlines())])
    yield footer(ruleset.identity)


def _pay(design: Design, table: DesignedTable, name: str) -> Text:
    pay = table.pays[name]
    return pay if pay == design.now.pays[name] else Span(f"* {pay}", "strong")


def verdict(design: Design) -> str:
    wanted, near = f"{float(design.wanted * 100):g}%", f"{float(NEAR * 100):g} points"
    if design.near:
        return f"Round pays with a house edge within {near} of {wanted}, the nearest first."
    return f"No round pays give a house edge within {near} of {wanted}. These come nearest."


def figures(design: Design) -> dict[str, list[str]]:
    """Each figure, for the table as it is now and then for each one on offer."""
    tables = design.now, *design.tables
    by_way = [percent(table.house_edge_by_way) for table in tables if table.house_edge_by_way is not None]
    return {
        "House edge": [percent(table.house_edge) for table in tables],
        **({"Edge, by the house way": by_way} if by_way else {}),
        "Hit rate": [percent(table.hit_rate) for table in tables],
        "Deviation, in bets": [f"{table.deviation:.4f}" for table in tables],
    }


def basis(design: Design) -> str:
    """What the figures assume, and what the tables were held to."""
    is_as_set = design.now.house_edge_by_way is not None
    play = "for a player who sets for this bet" if is_as_set else "however the hand is set"
    said = [f"The figures are exact, at a bet of {dollars(design.bet)}, {play}."]
    if design.envy_worth:
        worth = percent(design.envy_worth)
        said.append(f"Envy is left out of the edge, and each other player takes up to {worth} off it.")
    said.append(f"No line pays less than one below it{' in its group' if len(design.order) > 1 else ''}.")
    if design.held:
        said.append(f"Held: {listing(design.held, 'and')}.")
    if design.top:
        said.append(f"The top prize is {design.top} at most, any meter aside.")
    return " ".join(said)
