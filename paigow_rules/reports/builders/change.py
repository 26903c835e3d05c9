"""The change report: all that differs from one ruleset to another, and what that is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...cards import parse_hand
from ...counting.prices.changes import ChangeAtBet, EdgeChange
from ...engine.game import Game
from ...engine.side_bet import SideBet
from ...engine.splits import Split
from ...language import ENGLISH, Language
from ...library.changes import Change
from ...money import dollars
from ...problems import in_one_line, prefixed
from ...proof.difference import one_in
from ...proof.pay_tables import PayTableChange, pay_of_hit
from ...proof.rewording import WordingChange
from ...ruleset.loading import LoadedRuleset
from ...ruleset.settings import Statement, category_statements, game_statements, side_bet_statement
from ...times import show_time
from ...wording.writer import words_for_hand
from .. import figures
from ..blocks import Blocks, Facts, Paragraph, Report, Section, Span, Table, Text, Tiles
from ..figures import percent, share, signed
from .charts import changed_charts
from .names import Names, distinct_names
from .parts import deal, identity, labelled, model_made, sign_off, split_in
from .provenance import cautions, history_line
from .way_edits import WayEdits

_ASSUMED_OF = {"joker": "game.joker", "commission": "game.commission", "main": "game.limits"}


def change_report(change: Change, language: Language = ENGLISH, *, for_a_page: bool = False) -> Report:
    """A page is passed round for approval, so it adds the manual's lines, the charts and a sign-off."""
    a, b = names = distinct_names(change.a, change.b, language)
    return Report(
        _body(change, names, language, for_a_page),
        _summary(change, names, language),
        title=language.say("change.title", a=a, b=b),
        kind=language.say("change.kind"),
        name=language.say("change.name", a=a, b=b),
        language=language,
    )


def _summary(change: Change, names: Names, language: Language) -> Blocks:
    diff, say = change.diff, language.say
    yield model_made(language)
    yield from (Paragraph(warning, "alert") for warning in _warnings(change, names, language))
    for ruleset in (change.a, change.b):
        yield from cautions(ruleset.record, language)
    hands, differing, portion = f"{diff.hands:,}", f"{diff.differing:,}", share(diff.differing, diff.hands)
    if diff.same_way:
        rate, verdict = say("change.tile-same"), [say("change.same-way", hands=hands)]
    elif not diff.differing:
        rate, verdict = say("change.none"), [say("change.same-first", hands=hands)]
    else:
        rate = say("change.one-in", hands=f"{one_in(diff.differing):,}")
        verdict = [say("change.differing", differing=differing, hands=hands, share=portion, rate=rate)]
    tiles = [
        (differing, say("change.tile-hands", hands=hands)),
        (rate, say("change.tile-share", share=portion)),
        (str(len(diff.settings)), say("change.tile-settings", count=len(diff.settings))),
    ]
    if seconds := sum(change.hands for change in diff.second_splits):
        tiles.append((f"{seconds:,}", say("change.tile-second")))
        verdict.append(say("change.second-differs", hands=f"{seconds:,}"))
    if diff.same_settings:
        verdict.append(say("change.same-settings"))
    if diff.settings:
        verdict.append(say("change.settings-differ", count=len(diff.settings)))
    if diff.side_bets:
        tiles.append((str(len(diff.side_bets)), say("change.tile-tables", count=len(diff.side_bets))))
        bets = say("common.comma").join(table.id for table in diff.side_bets)
        verdict.append(say("change.paid-differently", bets=bets))
    if diff.wording:
        tiles.append((str(len(diff.wording)), say("change.tile-wording", count=len(diff.wording))))
        verdict.append(say("change.wording-differs", count=len(diff.wording)))
    yield Tiles(tiles)
    yield Paragraph(language.paragraph(verdict))
    if diff.odds:
        yield Paragraph(figures.edge_change_words(diff.odds, language), "lead")
        yield Paragraph(say("prices.against", players=_players(change, diff.odds, names, language)))


def _warnings(change: Change, names: Names, language: Language) -> Iterator[str]:
    """A problem that is found in reading a file has only English words, and is marked so."""
    if change.diff.version_unchanged:
        yield language.say("change.same-version", version=change.diff.a.version)
    if language == ENGLISH:
        yield from change.diff.warnings
        return
    for name, ruleset in zip(names, (change.a, change.b), strict=True):
        if ruleset.approval and not ruleset.approval_holds:
            yield language.say("change.unapproved", name=name, **vars(ruleset.approval))
    for doubt in dict.fromkeys(map(in_one_line, (*change.a.doubts, *change.b.doubts))):
        yield prefixed(language.say("change.in-english"), doubt)


def _body(change: Change, names: Names, language: Language, for_a_page: bool) -> Blocks:
    a, b, diff, say = change.a, change.b, change.diff, language.say
    before, after = say("change.before"), say("change.after")
    titles = (
        say("change.labelled", label=before, words=names[0]),
        say("change.labelled", label=after, words=names[1]),
    )
    yield Facts([(before, _version(a, language)), (after, _version(b, language))])
    yield history_line(b.record or a.record, language)
    if diff.odds:
        yield Section(say("change.edge"), _price(change, diff.odds, names, language), "whole")
    if topics := changed_topics((a.game, b.game), language):
        yield Section(say("change.game"), [Table(["", *titles], topics, "<<<", "prose")])
    if diff.settings:
        none = say("change.none")
        rows = [[found.setting, found.a or none, found.b or none] for found in diff.settings]
        settings = Table([say("change.setting"), *titles], rows, "<<<", "prose")
        yield Section(say("change.settings"), [settings], "code" if topics else "")
    for table in diff.side_bets:
        old, new = a.game.side_bets[table.id], b.game.side_bets[table.id]
        title = say("change.pay-table", title=language.category(new.title))
        yield Section(title, _pay_table(table, old, new, language))
    yield from WayEdits(change, language, for_a_page=for_a_page).sections(titles)
    if diff.second_splits:
        yield Section(say("change.second-splits"), [_second_splits(change, titles, language)])
    if for_a_page:
        yield changed_charts(a.game, b.game, titles, language)
    if diff.wording:
        yield _wording(diff.wording, language)
    if for_a_page:
        yield sign_off(diff.b, language)


def _second_splits(change: Change, titles: tuple[str, str], language: Language) -> Table:
    """For a hand of each group: the manual's lines, and the second split, before and after."""

    def side(game: Game, hand: str, split: Split | None) -> Text:
        shown = split_in(split, language) if split else Span(language.say("change.no-second"), "strong")
        return [words_for_hand(game, parse_hand(hand), language), " ", shown]

    rows: list[list[Text]] = [
        [
            side(change.a.game, found.example, found.a_split),
            side(change.b.game, found.example, found.b_split),
            f"{found.hands:,}",
        ]
        for found in change.diff.second_splits
    ]
    return Table([*titles, language.say("change.hands")], rows, "<<>", "pays prose")


def _version(ruleset: LoadedRuleset, language: Language) -> Text:
    since = language.say("change.in-force", time=show_time(ruleset.effective)) if ruleset.effective else ""
    return [since, identity(ruleset.identity)]


def _players(change: Change, price: EdgeChange, names: Names, language: Language) -> str:
    known = {change.b.identity: names[1], change.a.identity: names[0]}
    return figures.players_words(price, names, language, known)


def _price(change: Change, price: EdgeChange, names: Names, language: Language) -> Blocks:
    say, players = language.say, _players(change, price, names, language)
    rounding = figures.rounding_words(price.a.bet, language)
    yield Paragraph(say("change.exact", deals=f"{price.a.deals:,}", players=players, rounding=rounding))
    yield Paragraph(figures.counted_split_words(change.a.game, change.b.game, language=language))
    rows = [
        [name, *(share(n, odds.deals) for n in (odds.win, odds.push, odds.lose)), percent(odds.house_edge)]
        for name, odds in zip(names, (price.a, price.b), strict=True)
    ]
    yield Table([*_head(language, "dealer", "wins", "pushes", "loses"), say("manual.edge")], rows)
    if len(price.by_bet) > 1:
        worth = "worth" if price.a.house_banks and price.b.house_banks else "players-loss"
        title = say("change.by-size" if price.a.fees_at or price.b.fees_at else "change.by-bet")
        yield Section(title, [_by_bet(price.by_bet, language, worth)])
    for side in price.side_bets:
        words = Paragraph(figures.side_change_words(side, names, language))
        yield Section(say("change.side-bet", title=side.id), [words, _by_bet(side.by_bet, language)])


def _head(language: Language, *keys: str) -> list[str]:
    return [language.say(f"change.{key}") for key in keys]


def _by_bet(changes: Sequence[ChangeAtBet], language: Language, worth: str = "worth") -> Table:
    rows = [[dollars(at.bet), percent(at.a), percent(at.b), signed(at.per_million)] for at in changes]
    return Table(_head(language, "bet", "edge-before", "edge-after", worth), rows, ">")


def _pay_table(table: PayTableChange, old: SideBet, new: SideBet, language: Language) -> Blocks:
    rows: list[list[Text]] = [
        [
            _pay_line(old, group.a_lines, language),
            _pay_line(new, group.b_lines, language),
            f"{group.count:,}",
            deal(group.example, group.dealer_example, language, as_set=table.unit == "split"),
        ]
        for group in table.groups
    ]
    yield Paragraph(figures.pay_table_words(table, language))
    head = [*_head(language, "before", "after", f"{table.unit}s"), language.say("manual.example")]
    yield Table(head, rows, "<<><", "pays prose")


def _pay_line(bet: SideBet, names: Sequence[str], language: Language) -> Text:
    hit = bet.hit_of([at for at, line in enumerate(bet.lines) if line.name in names])
    shown = " + ".join(map(language.category, names)) or language.say("change.no-line")
    return labelled(shown, pay_of_hit(bet, hit, language), language)


def _wording(changes: Sequence[WordingChange], language: Language) -> Section:
    def quoted(text: str | None) -> Text:
        return language.say("common.named", name=text) if text else Span(language.say("change.none"), "soft")

    rows = [[_wording_label(found, language), quoted(found.a), quoted(found.b)] for found in changes]
    table = Table(["", *_head(language, "before", "after")], rows, "<<<", "pays")
    return Section(language.say("change.wording"), [table], note=language.say("change.wording-note"))


def _wording_label(found: WordingChange, language: Language) -> str:
    name = found.of or ""
    if found.kind == "assumed":
        name = language.say(_ASSUMED_OF[name]) if name in _ASSUMED_OF else language.category(name)
    return language.say(f"change.of-{found.kind}", name=name)


def changed_topics(games: Sequence[Game], language: Language = ENGLISH) -> list[tuple[str, ...]]:
    """Each topic that is not the same in all the games: its name, and how each one's manual puts it."""
    sides = [dict(_topics(game, language)) for game in games]
    names = {key: stated.name for side in sides for key, stated in side.items()}
    rows, absent = [], language.sentence(language.say("manual.no-play"))
    for key, name in names.items():
        said = [side[key].words if key in side else "" for side in sides]
        if len(set(said)) > 1:
            rows.append((name, *(words or absent for words in said)))
    return rows


def _topics(game: Game, language: Language) -> Iterator[tuple[tuple[str, str], Statement]]:
    """A side bet is known by its id, since a new title is only a change of wording."""
    names = (language.category(category.name) for category in game.ranking.categories)
    order = Statement(language.say("manual.ranking"), language.say("common.comma").join(names), ())
    yield ("game", order.name), order
    yield from ((("category", s.name), s) for s in category_statements(game.ranking, language))
    yield from ((("game", s.name), s) for s in game_statements(game, language))
    yield from ((("side bet", bet.id), side_bet_statement(bet, language)) for bet in game.side_bets.values())
