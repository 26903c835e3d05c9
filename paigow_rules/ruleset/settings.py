"""Every setting of a game, declared once, beside the sentence that states it.

The fingerprint, `diff` and the price book read the settings, and the manual reads the sentences. A new
setting needs a `default`, which keeps it out of the fingerprints of the rulesets that don't use it.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..cards import a_card, rank_letter
from ..dsl.tree import Always
from ..dsl.vocabulary import normal
from ..dsl.words import Wording
from ..engine.game import Game
from ..engine.ranking import Ranking
from ..engine.settlement.views import push_words
from ..engine.side_bet import SideBet
from ..engine.wager import BetLimits, Commission
from ..money import dollars, rate_text, to_decimal
from ..problems import listing
from .spelling import Digests, pattern_text

_WHEEL = {
    "lowest": "A-2-3-4-5 is the lowest",
    "second": "A-2-3-4-5 ranks just below A-K-Q-J-10",
    "highest": "A-2-3-4-5 is the highest",
}
_ROUNDING = {"up": "up to", "down": "down to", "nearest": "to the nearest"}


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


def category_statements(ranking: Ranking) -> list[Statement]:
    statements = []
    for index, category in enumerate(ranking.categories):
        path = f"ranking.{normal(category.name)}"
        words = "any other five cards" if category.pattern == Always() else Wording().of(category.pattern)
        words += f"; {_WHEEL[category.wheel]}" if ranking.holds_wheel(index) else ""
        pattern = Setting(f"{path}.is", pattern_text(category.pattern))
        wheel = [Setting(f"{path}.wheel", category.wheel, "lowest")] if category.is_sequence else []
        statements.append(Statement(category.name, words, (pattern, *wheel)))
    return statements


def game_statements(game: Game) -> list[Statement]:
    return [
        state(game)
        for state in (_joker, _copies, _foul, _dealer_hand, _banking, _limits, _pay, _commission, _push)
    ]


def _joker(game: Game) -> Statement:
    joker = game.ranking.joker
    own = f"counts as {a_card(joker.counts_as)}"
    if len(joker.completes) == len(game.ranking.categories):
        back = f"In back it is fully wild. Where a rule counts pairs and lone cards, it {own}."
    elif joker.completes:
        made = listing(reversed(joker.completes))
        back = f"It completes a {made}, as whichever card ranks the hand highest, and otherwise {own}."
    else:
        back = f"It {own}."
    flush = "an ace, even beside an ace" if joker.doubles_ace else "the highest card that the flush lacks"
    front = f"is {a_card(joker.in_front)}" if joker.in_front else "pairs the other card"
    rank = rank_letter(joker.counts_as)
    return Statement(
        "Joker",
        f"{back} {f'In a flush it is {flush}. ' if joker.completes else ''}In front it {front}.",
        (
            Setting("joker.counts_as", rank, "A"),
            Setting("joker.completes", ", ".join(sorted(map(normal, joker.completes)))),
            Setting("joker.in_flush", "ace" if joker.doubles_ace else "highest missing", "highest missing"),
            Setting("joker.in_front", rank_letter(joker.in_front) if joker.in_front else "wild", rank),
        ),
        ("joker",),
    )


def _copies(game: Game) -> Statement:
    words = f"An exact tie in either hand goes to the {game.copies}."
    return Statement("Copies", words, (Setting("copies", game.copies, "banker"),))


def _foul(game: Game) -> Statement:
    foul = "is refused, and the player sets again" if game.foul == "refused" else "loses the bet"
    return Statement(
        "Setting",
        "Seven cards are split into a five-card back and a two-card front. The back must outrank the "
        f"front; otherwise the split is a foul, which {foul}.",
        (Setting("foul", game.foul, "refused", decides_outcome=False),),
    )


def _dealer_hand(game: Game) -> Statement:
    words = "The dealer sets first, and shows both hands before the players set theirs."
    setting = Setting("dealer_hand", game.dealer_hand, "face down")
    return Statement("Face up", words if game.dealer_hand == "face up" else "", (setting,))


def _banking(game: Game) -> Statement:
    words = "The house always banks; a player may not." if game.banking == "none" else ""
    return Statement("Banking", words, (Setting("banking", game.banking, "allowed", decides_outcome=False),))


def _limits(game: Game) -> Statement:
    return Statement("Limits", *_bet_limits("wagers.main", game.wager.limits), ("wagers", "main"))


def _bet_limits(path: str, limits: BetLimits) -> tuple[str, tuple[Setting, ...]]:
    return f"{dollars(limits.minimum)} to {dollars(limits.maximum)}, in steps of {dollars(limits.step)}.", (
        _of_money(f"{path}.minimum", _amount(limits.minimum)),
        _of_money(f"{path}.maximum", _amount(limits.maximum)),
        _of_money(f"{path}.step", _amount(limits.step), "0.01"),
    )


def _pay(game: Game) -> Statement:
    pays = f"{game.wager.pays.numerator} to {game.wager.pays.denominator}"
    return Statement(
        "Result",
        f"The player wins by taking both hands, and is paid {pays}. One hand each is a push. "
        "Otherwise the bet is lost.",
        (_of_money("wagers.main.pays", pays, "1 to 1"),),
    )


def _commission(game: Game) -> Statement:
    charge = game.wager.commission or Commission(Fraction(0), 1, "nearest")
    rate, rounding = rate_text(charge.rate), f"{_ROUNDING[charge.rounding]} {dollars(charge.unit)}"
    return Statement(
        "Commission",
        f"{rate} of the winnings, rounded {rounding}." if charge.rate else "None.",
        (
            _of_money("wagers.main.commission.rate", rate, "0%"),
            _of_money("wagers.main.commission.unit", _amount(charge.unit), "0.01"),
            _of_money("wagers.main.commission.round", charge.rounding, "nearest"),
        ),
        ("wagers", "main", "commission"),
    )


def _push(game: Game) -> Statement:
    when, reason = game.wager.push_when, push_words(game)
    fouls = " and even over a foul" if game.foul == "loses" else ""
    words = f"The main bet pushes, whatever the player holds{fouls}, when {reason}."
    setting = Setting("wagers.main.push_when", Digests().of(when) if when else "none", "none", reason)
    return Statement("Push", words if when else "", (setting,))


def side_bet_statement(bet: SideBet) -> Statement:
    path, least = f"wagers.{bet.id}", _amount(bet.limits.minimum)
    limits, stated = _bet_limits(path, bet.limits)
    words = [
        f"Exactly {dollars(bet.limits.minimum)}." if bet.limits.minimum == bet.limits.maximum else limits
    ]
    if bet.has_envy:
        words.append(
            f"A bet of {dollars(bet.envy_from)} or more earns the envy of each other player's hand, "
            "whether or not that player made this bet."
        )
    if bet.cap:
        words.append(f"One bet wins {dollars(bet.cap)} at most.")
    if bet.meters:
        words.append(f"Meters: {listing((f'{name} {dollars(v)}' for name, v in bet.meters.items()), 'and')}.")
    stated += (
        _of_money(f"{path}.envy_from", _amount(bet.envy_from), least),
        _of_money(f"{path}.cap", _amount(bet.cap) if bet.cap else "none", "none"),
        *(_of_money(f"{path}.meters.{name}", _amount(value)) for name, value in bet.meters.items()),
    )
    return Statement(bet.title, " ".join(words), stated, ("wagers", bet.id))


def _amount(cents: int) -> str:
    return str(to_decimal(cents))
