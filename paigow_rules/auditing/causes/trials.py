"""The causes that are tried. They come in families, and at most one of a family is reported."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from typing import Any, get_args

import numpy as np

from ...engine.game import Game
from ...engine.settlement.outcomes import LOSE, WIN
from ...engine.side_bet import NO_LINE, Multiple, SideBet
from ...engine.wager import BetLimits, Commission, Rounding
from ...logs.columns import DEALER_CARDS, PAYS, PLAYER_CARDS, UNSURE, side_columns
from ...logs.dealt import UNKNOWN
from ...money import dollars, rate_text
from ...problems import Remedy, listing, quote
from ...ruleset.loading import LoadedRuleset
from ..batches import Batch
from ..checks import Steps

_COIN_UNITS = (1, 5, 10, 25, 50, 100)
_RATES = [Fraction(percent, 100) for percent in range(26)] + [Fraction(half, 200) for half in range(1, 50, 2)]
_MOST_PAYS_FITTED = 20
_NO_MAXIMUM = 1 << 60


@dataclass(frozen=True)
class Trial:
    """One possible cause, with the `words` that say it. It changes the rules, or how the log is read.

    `renamed` gives some columns other names, and `reread` changes a batch's values. Either makes it a fault
    of the log, in the `columns` named. A trial that `only_excuses` can't make a sound round wrong.
    """

    words: str
    remedy: Remedy | None = None
    change: Callable[[Game], Game | None] = lambda game: game
    renamed: Mapping[str, str] = field(default_factory=dict)
    reread: Callable[[Batch], None] = lambda batch: None
    columns: Collection[str] = ()
    only_excuses: bool = False
    rival: str = ""
    """The shipped ruleset that is tried, if one is."""


@dataclass(frozen=True)
class Rivals:
    """Other rules that a log may have been dealt by: the casino's own `versions`, and the `known` games.

    Each of the `ways` gives a game with a known way in place of its own, or None if that does not suit it.
    """

    versions: Sequence[LoadedRuleset]
    known: Sequence[LoadedRuleset]
    ways: Mapping[str, Callable[[Game], Game | None]]


def other_games(
    game: Game, faulty: Sequence[Steps], runs: Set[str | None], rivals: Callable[[], Rivals]
) -> Iterator[Iterable[Trial]]:
    """The families of changes to the rules that could explain `runs`, which are codes of findings."""
    if runs & {"house-way", "wrong-outcome", "wrong-pay", "wrong-side-pay"}:
        yield _other_rules(rivals(), runs)
    if runs & {"wrong-outcome", "wrong-pay"}:
        words = "Copies seem to have gone to the"
        yield (Trial(f"{words} {who}", change=partial(replace, copies=who)) for who in ("player", "banker"))
    if "wrong-pay" in runs:
        yield _other_commission(game, faulty)
    if "bet-limit" in runs:
        yield from ([trial] for trial in _other_limits(game, faulty))
    if "wrong-side-pay" in runs:
        yield from (_other_side_pays(game, faulty, name) for name in game.side_bets)
        yield (_without_envy(bet) for bet in game.side_bets.values() if bet.has_envy)


def _other_rules(rivals: Rivals, runs: Set[str | None]) -> Iterator[Trial]:
    for ruleset in rivals.versions:
        yield Trial(
            f"The log fits {ruleset.label} better than these rules", change=partial(_as_version, ruleset.game)
        )
    for ruleset in rivals.known if runs != {"wrong-side-pay"} else ():
        name = ruleset.identity.id
        yield Trial(
            f"The log fits {name} better than these rules",
            change=partial(_as_rival, ruleset.game),
            rival=name,
        )
    for name, with_way in rivals.ways.items() if "house-way" in runs else ():
        words = f"The dealers' hands fit the house way of {name} better than that of these rules"
        yield Trial(words, change=with_way, rival=name)


def _other_commission(game: Game, faulty: Sequence[Steps]) -> Iterator[Trial]:
    """The commission that best fits the wins that were paid wrongly."""
    taken: Counter[tuple[int, int]] = Counter()
    for steps in faulty:
        batch, due = steps.batch, steps.due.main
        short = np.where(
            steps.returned == UNKNOWN, batch.commission - due.commission, due.returned - steps.returned
        )
        is_logged = (steps.returned != UNKNOWN) | (batch.commission != UNKNOWN)
        rows = batch.playable & ~batch.banks & (due.outcome == WIN) & is_logged & (short != 0)
        winnings = due.returned + due.commission - batch.bet
        taken.update(zip(winnings[rows].tolist(), (due.commission + short)[rows].tolist(), strict=True))
    if not taken:
        return
    own = game.wager.commission or Commission(Fraction(0), 1, "up")
    pays = taken.most_common(_MOST_PAYS_FITTED)
    # Among those that fit equally, the one that is most like the ruleset's comes first.
    roundings = [(own.unit, own.rounding), *product(_COIN_UNITS, get_args(Rounding))]
    best = max(
        (Commission(rate, *rounding) for rounding in roundings for rate in (own.rate, *_RATES)),
        key=lambda commission: sum(count for (won, cents), count in pays if commission.on(won) == cents),
    )
    towards = "to the nearest" if best.rounding == "nearest" else f"{best.rounding} to"
    rounded = f", rounded {towards} {dollars(best.unit)}" if best.unit > 1 else ""
    words = f"a commission of {rate_text(best.rate)}{rounded}"
    yield Trial(
        f"Wins seem to have been paid with {words if best.rate else 'no commission'}",
        change=lambda game: replace(game, wager=replace(game.wager, commission=best)),
    )


def _other_limits(game: Game, faulty: Sequence[Steps]) -> Iterator[Trial]:
    """The minimum, the maximum, the step and each side bet's limits, lifted in turn."""
    bets = np.concatenate([steps.batch.bet[steps.batch.playable] for steps in faulty])
    bets, own = bets[bets > 0], game.wager.limits
    seen = (bets.min(), bets.max(), np.gcd.reduce(bets)) if len(bets) else ()
    for name, lifted, used in zip(("minimum", "maximum", "step"), (0, _NO_MAXIMUM, 1), seen, strict=False):
        words = (
            f"The {name} of {dollars(getattr(own, name))} may not be the one that was in effect, since the "
            f"bets fit a {name} of {dollars(int(used))}"
        )
        remedy = Remedy(f"Give the shift's {name}", f"--{name}")
        yield Trial(words, remedy, partial(_with_limit, name, lifted), only_excuses=True)
    for name, side_bet in game.side_bets.items():
        words = f"The limits of {side_bet.title} may not be those that were in effect"
        change = partial(_with_side_bet, name, limits=BetLimits(0, _NO_MAXIMUM, 1))
        yield Trial(words, change=change, only_excuses=True)


def _other_side_pays(game: Game, faulty: Sequence[Steps], name: str) -> Iterator[Trial]:
    """A side bet's pay table, with each line as it was most often paid when it was paid wrongly."""
    lines, paid_at = list(game.side_bets[name].lines), Counter[tuple[int, Fraction]]()
    for steps in (steps for steps in faulty if name in steps.batch.side_bets):
        (bets, paid), due = steps.batch.side_bets[name], steps.due.side_bets[name]
        for row in np.flatnonzero((bets > 0) & (due.line != NO_LINE) & (paid > 0) & (paid != due.returned)):
            paid_at[int(due.line[row]), Fraction(int(paid[row] - due.envy[row]), int(bets[row])) - 1] += 1
    changed: dict[int, str] = {}
    for (at, times), count in paid_at.most_common():
        if count > 1 and times > 0 and at < len(lines) and at not in changed:
            lines[at] = replace(lines[at], pays=Multiple(times, with_stake=True))
            changed[at] = f"{lines[at].name} at {lines[at].pays}"
    if changed:
        words = f"{game.side_bets[name].title} seems to have had another pay table, with "
        yield Trial(
            words + listing(changed.values(), "and"), change=partial(_with_side_bet, name, lines=tuple(lines))
        )


def _without_envy(side_bet: SideBet) -> Trial:
    lines = tuple(replace(line, envy=0) for line in side_bet.lines)
    words = f"Envy on {side_bet.title} is not in the amounts returned, and may have been recorded elsewhere"
    return Trial(words, change=partial(_with_side_bet, side_bet.id, lines=lines))


def misread_columns(batch: Batch) -> Iterator[Trial]:
    """Columns that hold each other's values, or that hold their own from another point of view."""
    present = batch.block.columns
    sides = [column for name in batch.side_bets for column in side_columns(name)]
    money = [
        name for name in present if name in ("bet", "commission", *PAYS, *sides) or name.startswith(UNSURE)
    ]
    fronts_and_backs = [PLAYER_CARDS, DEALER_CARDS]
    owners = list(zip(PLAYER_CARDS, DEALER_CARDS, strict=True))
    swaps = [
        owners,
        fronts_and_backs,
        *([pair] for pair in (*owners, *fronts_and_backs, *combinations(money, 2))),
    ]
    for pairs in swaps:
        renamed = dict(pairs) | {b: a for a, b in pairs}
        if renamed.keys() <= present.keys():
            named = [" and ".join(quote(name.removeprefix(UNSURE)) for name in pair) for pair in pairs]
            words = (
                f"The columns {', and also '.join(named)}{',' if len(named) > 1 else ''} seem to be swapped"
            )
            yield Trial(words, Remedy("Say which is which", "--column"), renamed=renamed, columns=renamed)
    remedy = Remedy("Leave that column out", "--column")
    if "outcome" in present:
        words = "The outcomes seem to be the house's, and not the player's"
        yield Trial(words, remedy, reread=_turn_outcomes, columns=["outcome"])
    for name in batch.side_bets:
        column = side_columns(name)[1]
        words = f"The column {quote(column)} seems to hold the winnings alone, without the bet"
        yield Trial(words, remedy, reread=partial(_add_the_stake, name), columns=[column])


def _turn_outcomes(batch: Batch) -> None:
    batch.outcome = np.where(batch.outcome == UNKNOWN, UNKNOWN, WIN + LOSE - batch.outcome)


def _add_the_stake(name: str, batch: Batch) -> None:
    if name in batch.side_bets:
        bets, paid = batch.side_bets[name]
        batch.side_bets[name] = bets, np.where((paid > 0) & (bets > 0), paid + bets, paid)


def _as_version(version: Game, game: Game) -> Game:
    return replace(version, wager=replace(version.wager, limits=game.wager.limits))


def _as_rival(rival: Game, game: Game) -> Game:
    return replace(_as_version(rival, game), side_bets=game.side_bets, banking=game.banking)


def _with_limit(name: str, cents: int, game: Game) -> Game:
    return replace(game, wager=replace(game.wager, limits=replace(game.wager.limits, **{name: cents})))


def _with_side_bet(name: str, game: Game, **changes: Any) -> Game:
    changed = {own: replace(bet, **changes) if own == name else bet for own, bet in game.side_bets.items()}
    return replace(game, side_bets=changed)
