"""The change report: all that differs from one ruleset to another, and what that is worth."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from ...counting.prices.changes import ChangeAtBet, EdgeChange
from ...engine.game import Game
from ...language import ENGLISH, Language
from ...library.changes import Change
from ...money import dollars
from ...problems import counted
from ...proof.difference import one_in
from ...proof.pay_tables import PayTableChange
from ...ruleset.loading import LoadedRuleset
from ...ruleset.settings import Statement, category_statements, game_statements, side_bet_statement
from ...times import show_time
from .. import figures
from ..blocks import Bar, Blocks, Facts, Paragraph, Report, Section, Span, Table, Text, Tiles
from ..figures import percent, price_words, share, signed
from .charts import changed_charts
from .parts import deal, identity, sign_off

_ABSENT = "Does not apply."
_WORTH = "For the house, per $1,000,000"


def change_report(change: Change, language: Language = ENGLISH, *, for_a_page: bool = False) -> Report:
    """A page is passed round for approval, so it adds the charts, more examples and a sign-off."""
    names = _names(change.a, change.b)
    return Report(
        _body(change, names, for_a_page),
        _summary(change),
        title=f"From {names[0]} to {names[1]}",
        kind="Pai Gow Poker change report",
        name=f"From {names[0]} to {names[1]}: change report",
        language=language.tag,
    )


def _summary(change: Change) -> Blocks:
    diff = change.diff
    if diff.version_unchanged:
        yield Paragraph(f"The rules changed, and 'version' did not: both are {diff.a.version}.", "alert")
    for warning in diff.warnings:
        yield Paragraph(warning, "alert")
    hands, portion = f"of {diff.hands:,} hands are set differently", share(diff.differing, diff.hands)
    rate = "Same way" if diff.same_way else f"1 in {one_in(diff.differing):,}"
    settings = "setting differs" if len(diff.settings) == 1 else "settings differ"
    tiles = [
        (f"{diff.differing:,}", hands),
        (rate, f"{portion} of all hands"),
        (f"{len(diff.settings)}", settings),
    ]
    if diff.side_bets:
        tables = "pay table differs" if len(diff.side_bets) == 1 else "pay tables differ"
        tiles.append((f"{len(diff.side_bets)}", tables))
    yield Tiles(tiles)
    verdict = f"{diff.differing:,} {hands} ({portion}, {rate})."
    if diff.same_way:
        verdict = f"The same way: all {diff.hands:,} hands are set alike."
    others = [f" {len(diff.settings)} {settings}."] if diff.settings else []
    if diff.side_bets:
        others.append(f" Paid differently: {', '.join(table.id for table in diff.side_bets)}.")
    yield Paragraph([verdict, " The settings are the same." if diff.same_settings else others])
    if change.price:
        yield Paragraph(figures.edge_change_words(change.price), "lead")


def _body(change: Change, names: tuple[str, str], for_a_page: bool) -> Blocks:
    a, b, diff = change.a, change.b, change.diff
    titles = f"Before: {names[0]}", f"After: {names[1]}"
    yield Facts([("Before", _version(a)), ("After", _version(b))])
    if change.price:
        yield Section("What it does to the edge", _price(change.price, names), "whole")
    if topics := changed_topics(a.game, b.game):
        yield Section("Changes to the game", [Table(["", *titles], topics, "<<<", "prose")])
    if diff.settings:
        rows = [[found.setting, found.a or "(none)", found.b or "(none)"] for found in diff.settings]
        yield Section(
            "Settings", [Table(["Setting", *titles], rows, "<<<", "prose")], "code" if topics else ""
        )
    for table in diff.side_bets:
        bet = b.game.side_bets.get(table.id) or a.game.side_bets[table.id]
        yield Section(f"Pay table of {bet.title}", _pay_table(table))
    if for_a_page:
        yield changed_charts(a.game, b.game, titles)
    if diff.groups:
        yield Section("Where the hands are", _overview(change))
        yield Section("What the dealer does differently", _groups(change, titles, for_a_page))
    if for_a_page:
        yield sign_off(diff.b)


def _version(ruleset: LoadedRuleset) -> Text:
    since = f"In force from {show_time(ruleset.effective)}: " if ruleset.effective else ""
    return [since, identity(ruleset.identity)]


def _price(price: EdgeChange, names: tuple[str, str]) -> Blocks:
    players, rounding = figures.players_words(price, names), figures.rounding_words(price.a.bet)
    yield Paragraph(f"Exact over all {price.a.deals:,} deals, against {players}, {rounding}.")
    rows = [
        [name, *(share(n, odds.deals) for n in (odds.win, odds.push, odds.lose)), percent(odds.house_edge)]
        for name, odds in zip(names, (price.a, price.b), strict=True)
    ]
    yield Table(["Dealer", "Player wins", "Pushes", "Player loses", "House edge"], rows)
    if len(price.by_bet) > 1:
        yield Section("With rounding, bet by bet", [_by_bet(price.by_bet)])
    for side in price.side_bets:
        words = Paragraph(figures.side_change_words(side, names))
        yield Section(f"Side bet {side.id}", [words, _by_bet(side.by_bet)])


def _by_bet(changes: Sequence[ChangeAtBet]) -> Table:
    rows = [[dollars(at.bet), percent(at.a), percent(at.b), signed(at.per_million)] for at in changes]
    return Table(["Bet", "Edge before", "Edge after", _WORTH], rows, ">")


def _pay_table(table: PayTableChange) -> Blocks:
    rows: list[list[Text]] = [
        [
            [Span(f"{group.a_line or 'No line'}: ", "strong"), group.a_pays],
            [Span(f"{group.b_line or 'No line'}: ", "strong"), group.b_pays],
            f"{group.count:,}",
            deal(group.example, group.dealer_example),
        ]
        for group in table.groups
    ]
    yield Paragraph(figures.pay_table_words(table))
    yield Table(["Before", "After", f"{table.unit.capitalize()}s", "Example"], rows, "<<><", "pays prose")


def _overview(change: Change) -> Blocks:
    groups, prices = change.diff.groups, change.group_prices
    rows: list[list[Text]] = []
    for at, group in enumerate(groups):
        worth = price_words(prices.groups[at]) if prices else ""
        sizes: list[Text] = [
            f"{group.hands:,}",
            f"{group.one_in:,}",
            worth,
            Bar(group.hands / groups[0].hands),
        ]
        rows.append([Span(str(at + 1), "link"), group.a_rule, group.b_rule, *sizes])
    yield Table(["", "Rule before", "Rule after", "Hands", "1 in", _WORTH, ""], rows, "<<<")
    if prices and prices.settings.points:
        rest = f"The new settings make up the rest: {price_words(prices.settings)}."
        yield Paragraph(f"The groups are priced under the old settings. {rest}")


def _groups(change: Change, titles: tuple[str, str], more_examples: bool) -> Blocks:
    for at, group in enumerate(change.diff.groups):
        examples = change.examples[at] if more_examples else [(group.a_split, group.b_split)]
        rules = change.a.game.rules[group.a_rule], change.b.game.rules[group.b_rule]
        sides = []
        for title, rule, splits in zip(titles, rules, zip(*examples, strict=True), strict=True):
            hands = Section("", map(Paragraph, splits), "examples")
            sides.append(Section(title, [Paragraph(rule.in_words), hands], "side", f"rule {rule.id}"))
        note = counted(group.hands, "hand")
        if change.group_prices:
            note += f"; {price_words(change.group_prices.groups[at])} for the house per $1,000,000"
        title = f"Change {at + 1}: 1 hand in {group.one_in:,}"
        yield Section(title, [Section("", sides, "pair")], "boxed", note, anchor=str(at + 1))


def _names(a: LoadedRuleset, b: LoadedRuleset) -> tuple[str, str]:
    """What to call the two: by title and version; if those are the same, by file or by order."""
    first, second = (f"{ruleset.title} {ruleset.identity.version}" for ruleset in (a, b))
    if first != second:
        return first, second
    marks = [PurePath(ruleset.file).name for ruleset in (a, b)]
    before, after = marks if marks[0] != marks[1] else ("before", "after")
    return f"{first} ({before})", f"{second} ({after})"


def changed_topics(a: Game, b: Game) -> list[tuple[str, str, str]]:
    """Each topic that differs, as the manual puts it before and after."""
    old, new = (dict(_topics(game)) for game in (a, b))
    return [
        (key[1], old.get(key) or _ABSENT, new.get(key) or _ABSENT)
        for key in old | new
        if old.get(key, "") != new.get(key, "")
    ]


def _topics(game: Game) -> Iterator[tuple[tuple[str, str], str]]:
    def of(kind: str, statements: Iterable[Statement]) -> Iterator[tuple[tuple[str, str], str]]:
        return (((kind, stated.name), stated.words) for stated in statements)

    yield ("game", "Ranking, best first"), ", ".join(category.name for category in game.ranking.categories)
    yield from of("category", category_statements(game.ranking))
    yield from of("game", game_statements(game))
    yield from of("side bet", map(side_bet_statement, game.side_bets.values()))
