"""Compare the pay tables of two rulesets, by what they pay on every deal."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..cards import names
from ..counting.side_bets.odds import usual_bets
from ..counting.side_bets.tally import line_queries, tally
from ..engine.game import Game
from ..engine.settlement.outcomes import paying_line, paying_lines
from ..engine.side_bet import NO_LINE, SideBet
from ..language import ENGLISH, Language
from ..money import dollars
from ..problems import PaigowError
from ..ruleset.fingerprint import fingerprint


@dataclass(frozen=True)
class PayGroup:
    """The hands that one pair of lines pays differently. A line is None where the bet loses.

    The example is the player's cards and the dealer's; one that plays no part is empty.
    """

    a_line: str | None
    b_line: str | None
    a_pays: str
    b_pays: str
    count: int
    example: tuple[str, ...]
    dealer_example: tuple[str, ...]


@dataclass(frozen=True)
class PayTableChange:
    """Counts are of hands or, for a bet on both hands, of deals. They are None if they can't be made."""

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
        counted = tally([*line_queries(a, old), *line_queries(b, new)])
    except PaigowError as error:
        if error.code != "uncountable-bet":
            raise
        return PayTableChange(name, "deal", None, None, ())
    before, after = map(paying_line, np.split(counted.truth, [len(old.lines)]))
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
        lines = _name(old, was), _name(new, becomes)
        pays = pay_of_line(old, was), pay_of_line(new, becomes)
        groups.append(PayGroup(*lines, *pays, counted.count(chosen), *map(names, example or ([], []))))
    groups.sort(key=lambda group: -group.count)
    total, differing = counted.count(counted.deals > 0), sum(group.count for group in groups)
    return PayTableChange(name, counted.unit, total, differing, tuple(groups))


def _name(side_bet: SideBet, line: int) -> str | None:
    return None if line == NO_LINE else side_bet.lines[line].name


def pay_of_line(side_bet: SideBet, index: int, language: Language = ENGLISH) -> str:
    """All that a line pays, with any cap and envy."""
    if index == NO_LINE:
        return language.say("prices.loses")
    line = side_bet.lines[index]
    words = side_bet.pay_words(line.pays, language)
    if side_bet.cap and side_bet.prize(line.pays, side_bet.limits.maximum) > side_bet.cap:
        words = language.say("prices.capped", pays=words, amount=dollars(side_bet.cap))
    return language.say("prices.with-envy", pays=words, amount=dollars(line.envy)) if line.envy else words
