"""Compare the pay tables of two rulesets, by what they pay on every deal."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..cards import names
from ..counting.side_bets.as_set import tally_of_splits
from ..counting.side_bets.odds import usual_bets
from ..counting.side_bets.tally import Tally, line_queries, tally
from ..engine.game import Game
from ..engine.settlement.outcomes import paying_lines
from ..engine.side_bet import SideBet
from ..language import ENGLISH, Language
from ..money import dollars
from ..problems import PaigowError
from ..ruleset.fingerprint import fingerprint


@dataclass(frozen=True)
class PayGroup:
    """The hands that one pair of lines pays differently. A line is None where the bet loses.

    The example is the player's cards and the dealer's; one that plays no part is empty. Where lines add up,
    `a_line` and `b_line` join the names in `a_lines` and `b_lines`.
    """

    a_line: str | None
    b_line: str | None
    a_pays: str
    b_pays: str
    count: int
    example: tuple[str, ...]
    dealer_example: tuple[str, ...]
    a_lines: tuple[str, ...] = ()
    b_lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class PayTableChange:
    """Counts are of hands; of deals, for a bet on both hands; or of splits, for a bet on the hand as set.

    They are None if they can't be made.
    """

    id: str
    unit: str
    total: int | None
    differing: int | None
    groups: tuple[PayGroup, ...]


def pay_table_changes(a: Game, b: Game) -> tuple[PayTableChange, ...]:
    """For the side bets that both offer. One that is added or dropped shows among the settings."""
    shared = [name for name in a.side_bets if name in b.side_bets]
    if shared and fingerprint(a) == fingerprint(b):
        return ()
    changes = (_compare(a, b, name) for name in shared)
    return tuple(change for change in changes if change.differing != 0)


def _compare(a: Game, b: Game, name: str) -> PayTableChange:
    old, new = a.side_bets[name], b.side_bets[name]
    try:
        if old.as_set or new.as_set:
            counted: Tally = tally_of_splits((a, old), (b, new))
        else:
            counted = tally([*line_queries(a, old), *line_queries(b, new)])
    except PaigowError as error:
        if error.code != "uncountable-bet":
            raise
        return PayTableChange(name, "deal", None, None, ())
    before, after = old.hits(counted.truth[: len(old.lines)]), new.hits(counted.truth[len(old.lines) :])
    # The odd cent tells apart pays that round alike at the limits.
    bets = {*usual_bets(old), *usual_bets(new), old.limits.minimum + 1}
    groups = []
    for was, becomes in np.unique(np.array([before, after])[:, counted.deals > 0], axis=1).T.tolist():
        same_pay = all(old.returned(was, bet) == new.returned(becomes, bet) for bet in bets)
        if same_pay and old.envy(was) == new.envy(becomes):
            continue
        chosen = (before == was) & (after == becomes)
        example = counted.example(chosen)
        if example and paying_lines(a, old, [example]) + paying_lines(b, new, [example]) != [was, becomes]:
            raise AssertionError(f"{example} does not replay as it was counted")
        hits = old.hit(was), new.hit(becomes)
        player, dealer = map(names, example or ([], []))
        pays = pay_of_hit(old, was), pay_of_hit(new, becomes)
        each = (tuple(line.name for line in hit.lines) for hit in hits)
        groups.append(
            PayGroup(hits[0].name, hits[1].name, *pays, counted.count(chosen), player, dealer, *each)
        )
    groups.sort(key=lambda group: -group.count)
    total, differing = counted.count(counted.deals > 0), sum(group.count for group in groups)
    return PayTableChange(name, counted.unit, total, differing, tuple(groups))


def pay_of_hit(side_bet: SideBet, number: int, language: Language = ENGLISH) -> str:
    """All that a hit pays, with any cap and envy."""
    hit = side_bet.hit(number)
    words = " + ".join(side_bet.pay_words(line.pays, language) for line in hit.lines)
    if side_bet.cap and side_bet.is_capped(number, side_bet.limits.maximum):
        words = language.say("prices.capped", pays=words, amount=dollars(side_bet.cap))
    if hit.envy:
        words = language.say("prices.with-envy", pays=words, amount=dollars(hit.envy))
    return words or language.say("prices.loses")
