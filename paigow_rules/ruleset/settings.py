"""Every setting of a game, declared once, beside the sentence that states it.

The fingerprint, `diff` and the price book read the settings, and the manual reads the sentences. A new
setting needs a `default`, which keeps it out of the fingerprints of the rulesets that don't use it.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from ..cards import rank_letter
from ..dsl.tree import Always
from ..dsl.vocabulary import normal
from ..dsl.words import Wording
from ..engine.game import Game
from ..engine.ranking import Ranking
from ..engine.side_bet import SideBet
from ..engine.wager import MOST_HANDS, MOST_SEATS, BetLimits, Commission, Wager
from ..language import ENGLISH, Language
from ..money import dollars, rate_text, to_decimal
from .spelling import digest, pattern_text


@dataclass(frozen=True)
class Setting:
    """One setting. `path` is its place in the file; `value` and `default` are spelt as in the fingerprint.

    `shown` is for people, where that spelling is a digest. `decides_outcome` is false only where the setting
    can't change whether a legal split wins the main bet, so that an edit of it is priced with no new count.
    """

    path: str
    value: str
    default: str | None = None
    shown: str | None = None
    decides_outcome: bool = True


@dataclass(frozen=True)
class Statement:
    """Some settings, and what the manual says of them. `section` is where their `assumed` note stands.

    The manual leaves out a statement with no `words`.
    """

    name: str
    words: str
    settings: tuple[Setting, ...]
    section: tuple[str, ...] | None = None


def _of_money(path: str, value: str, default: str | None = None) -> Setting:
    """A setting of how much is bet or paid, which has no say in who wins."""
    return Setting(path, value, default, decides_outcome=False)


def settings(game: Game) -> list[Setting]:
    """Everything but the house way and the lines of side bets, in the order of the file."""
    order = Setting("ranking", ", ".join(normal(category.name) for category in game.ranking.categories))
    stated = (
        *category_statements(game.ranking),
        *game_statements(game),
        *map(side_bet_statement, game.side_bets.values()),
    )
    return [order, *(setting for statement in stated for setting in statement.settings)]


def category_statements(ranking: Ranking, language: Language = ENGLISH) -> list[Statement]:
    statements = []
    for index, category in enumerate(ranking.categories):
        path = f"ranking.{normal(category.name)}"
        is_rest = category.pattern == Always()
        words = language.say("game.any-five") if is_rest else Wording(language).of(category.pattern)
        if place := wheel_words(ranking, index, language):
            words = language.say("game.with-wheel", pattern=words, wheel=place)
        pattern = Setting(f"{path}.is", pattern_text(category.pattern))
        wheel = [Setting(f"{path}.wheel", category.wheel, "lowest")] if category.is_sequence else []
        statements.append(Statement(language.category(category.name), words, (pattern, *wheel)))
    return statements


def wheel_words(ranking: Ranking, index: int, language: Language = ENGLISH) -> str | None:
    """The place of A-2-3-4-5, in a category that has it."""
    if index not in ranking.wheel_categories:
        return None
    return language.say(f"game.wheel-{ranking.categories[index].wheel}")


def game_statements(game: Game, language: Language = ENGLISH) -> list[Statement]:
    of_the_table = _joker, _copies, _foul, _dealer_hand, _seats, _banking, bank_statement
    of_the_bets = _limits, _fee, _pay, _commission, _push, table_cap_statement
    return [state(game, language) for state in (*of_the_table, *of_the_bets)]


def money_statements(game: Game) -> list[Statement]:
    """Those that say what a round is charged, and how far it is paid."""
    stated = (state(game, ENGLISH) for state in (_fee, _commission, bank_statement, table_cap_statement))
    return [each for each in stated if each.words]


def _joker(game: Game, language: Language) -> Statement:
    joker, say = game.ranking.joker, language.say
    card, rank = language.card(joker.counts_as), rank_letter(joker.counts_as)
    if len(joker.completes) == len(game.ranking.categories):
        words = [say("game.joker-wild", card=card)]
    elif joker.completes:
        made = language.listing(map(language.category, reversed(joker.completes)))
        words = [say("game.joker-completes", hands=made, card=card)]
    else:
        words = [say("game.joker-plain", card=card)]
    if joker.completes:
        words.append(say("game.flush-ace" if joker.doubles_ace else "game.flush-missing"))
    if joker.in_front:
        words.append(say("game.front-is", card=language.card(joker.in_front)))
    else:
        words.append(say("game.front-pairs"))
    return Statement(
        say("game.joker"),
        language.paragraph(words),
        (
            Setting("joker.counts_as", rank, "A"),
            Setting("joker.completes", ", ".join(sorted(map(normal, joker.completes)))),
            Setting("joker.in_flush", "ace" if joker.doubles_ace else "highest missing", "highest missing"),
            Setting("joker.in_front", rank_letter(joker.in_front) if joker.in_front else "wild", rank),
        ),
        ("joker",),
    )


def of_the_banker(game: Game, language: Language, key: str, **gaps: object) -> str:
    """A phrase whose gap `banker` has the game's own word for one."""
    words = language.say(key, banker=language.say(f"conditions.{game.banker}"), **gaps)
    return words[0].upper() + words[1:]


def _copies(game: Game, language: Language) -> Statement:
    words = of_the_banker(game, language, f"game.copies-{game.copies}")
    return Statement(language.say("game.copies"), words, (Setting("copies", game.copies, "banker"),))


def _foul(game: Game, language: Language) -> Statement:
    return Statement(
        language.say("game.setting"),
        language.paragraph(
            [language.say("game.split"), language.say(f"game.foul-{game.foul.replace(' ', '-')}")]
        ),
        (Setting("foul", game.foul, "refused", decides_outcome=False),),
    )


def _dealer_hand(game: Game, language: Language) -> Statement:
    shows = "game.player-dealer-shows" if game.is_card_room else "game.dealer-shows"
    words = language.say(shows) if game.dealer_hand == "face up" else ""
    setting = Setting("dealer_hand", game.dealer_hand, "face down")
    return Statement(language.say("game.face-up"), words, (setting,))


def _banking(game: Game, language: Language) -> Statement:
    words = language.say(f"game.banking-{game.banking}")
    setting = Setting("banking", game.banking, "allowed", decides_outcome=False)
    return Statement(language.say("game.banking"), words, (setting,))


def _seats(game: Game, language: Language) -> Statement:
    most = MOST_HANDS if game.is_card_room else MOST_SEATS
    key = "game.seats-with-bank" if game.is_card_room else "game.seats-most"
    words = language.say(key, count=game.seats) if game.seats != MOST_SEATS or game.is_card_room else ""
    return Statement(language.say("game.seats"), words, (_of_money("seats", str(game.seats), str(most)),))


def bank_statement(game: Game, language: Language) -> Statement:
    bank, say = game.wager.bank, partial(of_the_banker, game, language)
    words = [say("game.bank-fee", amount=dollars(bank.fee))] if bank.fee else []
    if bank.has_stake:
        words += [say("game.stake"), say("game.dice"), say(f"game.stake-{bank.limit}")]
    elif game.is_card_room or bank.fee:
        words.append(say("game.stake-none"))
    stated = _of_money("bank.limit", bank.limit, "none"), _of_money("bank.fee", _or_none(bank.fee), "none")
    return Statement(say("game.bank"), language.paragraph(words), stated, ("bank",))


def _fee(game: Game, language: Language) -> Statement:
    fees = game.wager.fees
    value = ", ".join(_amount(fee) + (f" from {_amount(least)}" if least > 1 else "") for least, fee in fees)
    words = language.say("game.fee-taken", fees=fee_words(game.wager, language)) if fees else ""
    return Statement(
        language.say("game.fee"), words, (_of_money("wagers.main.fee", value or "none", "none"),)
    )


def fee_words(wager: Wager, language: Language = ENGLISH) -> str:
    """The fee on a bet; or where that varies within the limits, the fee from each size of bet."""
    bets = wager.bets_by_fee
    if len(bets) == 1:
        return language.say("game.fee-each", fee=dollars(wager.fee_on(bets[0])))
    sizes = (language.say("game.fee-from", fee=dollars(wager.fee_on(bet)), bet=dollars(bet)) for bet in bets)
    return language.listing(sizes, "and")


def table_cap_statement(game: Game, language: Language) -> Statement:
    words = language.say("game.table-cap-shared", amount=dollars(game.table_cap)) if game.table_cap else ""
    setting = _of_money("table_cap", _or_none(game.table_cap), "none")
    return Statement(language.say("game.table-cap"), words, (setting,))


def _limits(game: Game, language: Language) -> Statement:
    words, stated = _bet_limits("wagers.main", game.wager.limits, language)
    return Statement(language.say("game.limits"), words, stated, ("wagers", "main"))


def _bet_limits(path: str, limits: BetLimits, language: Language) -> tuple[str, tuple[Setting, ...]]:
    least, most, step = map(dollars, (limits.minimum, limits.maximum, limits.step))
    return language.say("game.from-to", minimum=least, maximum=most, step=step), (
        _of_money(f"{path}.minimum", _amount(limits.minimum)),
        _of_money(f"{path}.maximum", _amount(limits.maximum)),
        _of_money(f"{path}.step", _amount(limits.step), "0.01"),
    )


def _pay(game: Game, language: Language) -> Statement:
    win, stake = game.wager.pays.as_integer_ratio()
    return Statement(
        language.say("game.result"),
        language.say("game.wins", pays=language.say("game.pay-to", win=win, stake=stake)),
        (_of_money("wagers.main.pays", f"{win} to {stake}", "1 to 1"),),
    )


def _commission(game: Game, language: Language) -> Statement:
    charge = game.wager.commission or Commission(Fraction(0), 1, "nearest")
    rate, rounding = rate_text(charge.rate), charge.rounding if charge.rate else "none"
    words = [language.say(f"game.commission-{rounding}", rate=rate, unit=dollars(charge.unit))]
    if charge.waived_with:
        title = language.category(game.side_bets[charge.waived_with].title)
        words.append(language.say("game.commission-waived", title=title))
    return Statement(
        language.say("game.commission"),
        language.paragraph(words),
        (
            _of_money("wagers.main.commission.rate", rate, "0%"),
            _of_money("wagers.main.commission.unit", _amount(charge.unit), "0.01"),
            _of_money("wagers.main.commission.round", charge.rounding, "nearest"),
            _of_money("wagers.main.commission.waived_with", charge.waived_with or "none", "none"),
        ),
        ("wagers", "main", "commission"),
    )


def _push(game: Game, language: Language) -> Statement:
    when = game.wager.push_when
    reason = Wording(language, holder=game.opponent).of(when) if when else None
    words = language.say("game.pushes-over-foul" if game.foul == "loses" else "game.pushes", reason=reason)
    setting = Setting("wagers.main.push_when", digest(when) if when else "none", "none", reason)
    return Statement(language.say("game.push"), words if when else "", (setting,))


def side_bet_statement(bet: SideBet, language: Language = ENGLISH) -> Statement:
    path, least, say = f"wagers.{bet.id}", _amount(bet.limits.minimum), language.say
    limits, stated = _bet_limits(path, bet.limits, language)
    is_fixed = bet.limits.minimum == bet.limits.maximum
    words = [say("game.exactly", amount=dollars(bet.limits.minimum)) if is_fixed else limits]
    if bet.as_set:
        words.append(say("game.as-set"))
    if bet.adds_up:
        words.append(say("game.adds-up"))
    if bet.has_envy:
        words.append(say("game.envy-from", amount=dollars(bet.envy_from)))
    if bet.cap:
        words.append(say("game.cap", amount=dollars(bet.cap)))
    if bet.meters:
        meters = (f"{name} {dollars(value)}" for name, value in bet.meters.items())
        words.append(say("game.meters", meters=language.listing(meters, "and")))
    stated += (
        _of_money(f"{path}.looks_at", "hand as set" if bet.as_set else "seven cards", "seven cards"),
        _of_money(f"{path}.envy_from", _amount(bet.envy_from), least),
        _of_money(f"{path}.cap", _or_none(bet.cap), "none"),
        *(_of_money(f"{path}.meters.{name}", _amount(value)) for name, value in bet.meters.items()),
    )
    return Statement(language.category(bet.title), language.paragraph(words), stated, ("wagers", bet.id))


def _or_none(cents: int | None) -> str:
    return _amount(cents) if cents else "none"


def _amount(cents: int) -> str:
    return str(to_decimal(cents))
