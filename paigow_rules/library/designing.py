"""Design a pay table to an order as someone typed it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from ..designing.design import Design, design
from ..designing.ladders import is_fixed
from ..dsl.vocabulary import normal
from ..editing.felt import stored_pay
from ..engine.game import Game
from ..engine.side_bet import Pay, SideBet
from ..problems import PaigowError, Problems, Text, did_you_mean, listing, quote
from ..ruleset.build_side_bets import read_pay
from ..ruleset.values import parse_rate


def design_pays(
    game: Game, side_bet: SideBet, edge: str, held: Iterable[str] = (), top: str | None = None
) -> Design:
    """Each of the `held` is a line's name, which keeps its pay, or `NAME=PAY`."""
    most = _pay(side_bet, top) if top else None
    if most and is_fixed(most):
        raise PaigowError("usage", f"The top prize is a pay such as '1000 to 1' or '$50,000', not '{most}'.")
    return design(game, side_bet, _edge(edge), dict(_held(side_bet, text) for text in held), most)


def _edge(typed: str) -> Fraction:
    """With no percent sign, a number below 1 is a fraction, as for a commission's rate."""
    if not re.fullmatch(r"-?(?:\d{1,3}(?:[.,]\d{1,8})?|[.,]\d{1,8}) ?%?", typed := typed.strip(), re.ASCII):
        raise PaigowError("usage", f"The edge is a percentage, such as 6% or 2.5%, not {quote(typed)}.")
    rate = parse_rate(typed)
    if rate < 0:
        raise PaigowError("usage", f"An edge of {typed} would favour the player. Ask for 0% or more.")
    return rate / 100 if rate >= 1 and "%" not in typed else rate


def _held(side_bet: SideBet, typed: str) -> tuple[int, Pay]:
    places = {normal(line.name): at for at, line in enumerate(side_bet.lines)}
    name, pay = (typed, "") if normal(typed) in places or "=" not in typed else typed.rsplit("=", 1)
    if normal(name) not in places:
        hint = did_you_mean(normal(name), places) or f" It has {listing(map(quote, places), 'and')}."
        raise PaigowError("unknown-line", f"The side bet '{side_bet.id}' has no line {quote(name)}.{hint}")
    at = places[normal(name)]
    return at, _pay(side_bet, pay) if pay.strip() else side_bet.lines[at].pays


def _pay(side_bet: SideBet, typed: str) -> Pay:
    problems = Problems()
    pay = read_pay(Text(stored_pay(typed, side_bet.meters)), side_bet.meters, problems)
    if pay is None or problems.failed:
        raise PaigowError("usage", problems.in_order()[0].message)
    return pay
