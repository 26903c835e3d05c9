"""A proposal: where a house way gives money away, and the rules that would win it back."""

from __future__ import annotations

import re

from ...improving.improvement import Improvement, RuleGain, Simplification
from ...improving.proposal import Proposal
from ...money import dollars
from ...problems import counted
from ...proof.difference import one_in
from ...ruleset.loading import LoadedRuleset
from ..blocks import Bar, Blocks, Facts, Paragraph, Report, Section, Table, Text, Tiles
from ..figures import counted_split_words, percent, player_words, signed
from .charts import changed_charts
from .parts import which_rules

_SENTENCE = re.compile(r"\S.*?(?:\.(?= )|$)")


def proposal_report(old: LoadedRuleset, result: Improvement, proposal: Proposal | None = None) -> Report:
    """Given the `proposal`, as a page is, it adds the two-pair charts, before and after."""
    charts = changed_charts(old.game, proposal.ruleset.game, ("Now", "Proposed")) if proposal else None
    aim = "a better house way" if result.for_ == "house" else "a player's strategy"
    tiles = [
        (percent(result.house_edge), f"{_edge(old)} now"),
        (percent(result.new_house_edge), f"with {counted(len(result.changes), 'change')}"),
        (percent(result.ceiling), "with the best split for every kind of hand"),
        (signed(result.gained), f"for the {_gainer(old, result)} per $1,000,000 wagered"),
    ]
    return Report(
        _body(old, result, charts),
        [Paragraph(verdict(old, result), "lead"), Tiles(tiles)],
        title=old.title,
        subtitle=aim.capitalize(),
        kind="Pai Gow Poker proposal",
        name=f"{old.title}: {aim}",
    )


def verdict(old: LoadedRuleset, result: Improvement) -> str:
    if not (result.changes and result.share):
        return f"No change was found that gains $1 per $1,000,000 {_against(old, result)}."
    return (
        f"{counted(len(result.changes), 'change')} would gain the {_gainer(old, result)} "
        f"{dollars(result.gained)} per $1,000,000 wagered {_against(old, result)}. That closes "
        f"{float(result.share):.0%} of the gap, and makes the {_edge(old)} {percent(result.new_house_edge)}."
    )


def _gainer(old: LoadedRuleset, result: Improvement) -> str:
    return "player-dealer" if old.game.is_card_room and result.for_ == "house" else result.for_


def _edge(old: LoadedRuleset) -> str:
    """No split changes a fee, so a proposal leaves fees out, where `odds` counts them."""
    edge = "player-dealer's edge" if old.game.is_card_room else "house edge"
    return f"{edge} before fees" if old.game.wager.fees else edge


def _against(old: LoadedRuleset, result: Improvement) -> str:
    someone = "a player" if result.for_ == "house" else f"a {old.game.opponent}"
    return f"against {someone} who {player_words(result.opponent, opponent=old.game.opponent)}"


def _body(old: LoadedRuleset, result: Improvement, charts: Section | None) -> Blocks:
    unit = f"In dollars for the {_gainer(old, result)} per $1,000,000 wagered, {_against(old, result)}."
    yield Paragraph(_ceiling(old, result), "soft")
    if counted_split := counted_split_words(old.game):
        yield Paragraph(f"{counted_split} A hand that a new rule takes has no second split.", "soft")
    yield Paragraph(_shares(result))
    if result.changes:
        title = "What should change" if result.for_ == "house" else "Follow the house way, except"
        yield Section(title, _changes(result, unit))
    yield charts
    if result.leaks:
        yield Section("Where the way leaks", _leaks(result, unit))
    if result.simplifications is not None:
        yield Section("What could go", _simplifications(result.simplifications, unit))
    if result.definitions:
        yield Section("What the words mean", [Paragraph(" ".join(result.definitions))])
    yield which_rules([("Now", result.ruleset), ("Proposed", result.proposal), ("Opponent", result.opponent)])


def _ceiling(old: LoadedRuleset, result: Improvement) -> str:
    words = (
        f"The {_edge(old)} is {percent(result.house_edge)} {_against(old, result)}. The best split for every "
        f"kind of hand would make it {percent(result.ceiling)}, which is {dollars(result.gap)} more for the "
        f"{_gainer(old, result)} per $1,000,000 wagered. Every figure is exact over all deals, with "
        "unrounded commission."
    )
    if old.game.is_card_room:
        words += " The house never banks here, and the player-dealer's stake is taken to cover every bet."
    if result.for_ == "house" and result.opponent:
        words += " Players who adapt would take some of the gain back."
    if result.could_steer:
        words += " The best split here is never one that turns a bad hand into an automatic push."
    return f"{words} The rules come from a search, so a better list may exist."


def _shares(result: Improvement) -> str | None:
    simple, full = result.shares.simple, result.shares.full
    if simple is None or full is None:
        return None
    return (
        "The simple search, for a two-pair chart and rules of at most two conditions, closes "
        f"{float(simple):.0%} of the gap. The full search, whose rules may have any number of conditions, "
        f"closes {float(full):.0%}. This proposal is from the {'simple' if result.simple else 'full'} search."
    )


def _changes(result: Improvement, unit: str) -> Blocks:
    yield Paragraph(
        f"{unit} The new rules come ahead of the old ones, and the first that fits decides.", "soft"
    )
    if result.simple and all(new.play for new in result.changes):
        yield Paragraph("No new two-pair chart was found that gains on the present way.")
    for number, new in enumerate(result.changes, 1):
        splits = {"Now": new.now, "Proposed": new.then}
        sides = [Section(name, [Paragraph(split)], "side") for name, split in splits.items() if split]
        size = f"{counted(new.hands, 'hand')}, 1 in {one_in(new.hands):,}"
        blocks: Blocks = [*map(Paragraph, _SENTENCE.findall(new.text)), Section("", sides, "pair")]
        yield Section(f"Change {number}: {signed(new.per_million)}", blocks, "boxed", size)


def _leaks(result: Improvement, unit: str) -> Blocks:
    rows: list[list[Text]] = []
    for leak in result.leaks:
        bar = Bar(float(leak.points / result.leaks[0].points))
        rows.append([leak.rule, _amount(leak), bar, leak.now, leak.then])
    yield Paragraph(f"{unit} In all, {dollars(result.gap)}.", "soft")
    yield Table(
        ["Rule", "Gives up", "", "An example as it is set now", "Its best split"], rows, "<><<<", "pays"
    )
    yield Section("What those rules say", [Facts([(leak.rule, leak.text) for leak in result.leaks])])


def _simplifications(cuts: tuple[Simplification, ...], unit: str) -> Blocks:
    rows = [[_price(cut), f"{cut.hands:,}", cut.text] for cut in cuts]
    yield Paragraph(f"{unit} Each is priced as if it were the only change.", "soft")
    yield Table(["Price", "Hands", "Change"], rows, ">><") or Paragraph("Nothing can be dropped or merged.")


def _price(moved: RuleGain) -> str:
    return f"{'gains' if moved.points > 0 else 'costs'} {_amount(moved)}" if moved.points else "nothing"


def _amount(moved: RuleGain) -> str:
    """Never $0.00 for what is only small."""
    return dollars(abs(moved.per_million)) if moved.per_million else "under $0.01"
