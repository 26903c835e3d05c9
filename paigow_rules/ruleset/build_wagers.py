"""Build the main wager from a resolved document, and the limits that every bet has."""

from __future__ import annotations

import re
from fractions import Fraction
from itertools import pairwise

from ..dsl.checker import Checker
from ..engine.wager import MAIN, BankRules, BetLimits, Commission, Wager
from ..money import dollars, rate_text
from ..problems import Place, Problems, Text, did_you_mean, quote
from .nodes import Empty, Map
from .values import amount, choice, parse_rate, section, unless_none

_DOUBTFUL_RATE = Fraction(1, 10)
"""With no percent sign, a rate so high may well be a percentage below 1."""


def build_wager(document: Map, checker: Checker) -> Wager | None:
    problems = checker.problems
    main = section(section(document, "wagers", (MAIN,), problems), MAIN, ("minimum", "maximum"), problems)
    limits, commission = build_limits(main, problems), _commission(main, document.map("wagers"), problems)
    pays = Fraction(*map(int, re.findall(r"\d+", main.word("pays") or "1 to 1")))
    pushes = unless_none(main.text("push_when"))
    push_when = checker.check("push", pushes) if pushes else None
    fees, bank = _fees(main, problems), _bank(document, problems)
    return Wager(limits, pays, commission, push_when, fees, bank) if limits else None


def _fee(written: Text | None, problems: Problems) -> int:
    return amount(unless_none(written), "fee", problems, may_be_zero=True) or 0


def _fees(main: Map, problems: Problems) -> tuple[tuple[int, int], ...]:
    """Only the sizes at which the fee changes are kept. One sum is the fee from a cent up."""
    schedule = {1: _fee(main.text("fee"), problems)} if main.text("fee") else {}
    for size, _ in main.map("fee").entries():
        least = amount(size, "size of bet", problems, may_be_zero=True)
        if least is None:
            continue
        if max(least, 1) in schedule:
            problems.add("duplicate-key", f"The fee from {dollars(least)} is given twice.", size.place)
        schedule[max(least, 1)] = _fee(main.map("fee").text(size.value), problems)
    steps = pairwise([(0, 0), *sorted(schedule.items())])
    return tuple((least, fee) for (_, before), (least, fee) in steps if fee != before)


def _bank(document: Map, problems: Problems) -> BankRules:
    written = document.map("bank")
    bank = BankRules(choice(written, "limit", "none"), _fee(written.text("fee"), problems))
    if bank != BankRules() and document.word("banking") == "none":
        message = "No player may bank, so a bank can have no limit or fee. Make each of them 'none'."
        problems.add("bad-value", message, blame(document, "bank", "banking"))
    return bank


def build_limits(bet: Map, problems: Problems) -> BetLimits | None:
    minimum, maximum, step = (amount(bet.text(key), key, problems) for key in ("minimum", "maximum", "step"))
    if not (minimum and maximum):
        return None
    if minimum > maximum:
        message = f"The minimum, {dollars(minimum)}, is above the maximum, {dollars(maximum)}."
        problems.add("bad-limits", message, blame(bet, "minimum", "maximum"))
    for key, limit in (("minimum", minimum), ("maximum", maximum)):
        if step and limit % step:
            message = f"The {key}, {dollars(limit)}, is not a multiple of the step, {dollars(step)}."
            problems.add("bad-limits", message, blame(bet, key, "step"))
    return BetLimits(minimum, maximum, step or 1)


def blame(bet: Map, *keys: str) -> Place:
    """Of several values that clash, point at one in the file that was loaded."""
    places = [bet.values[key].place for key in keys if key in bet]
    return next((place for place in places if place.file == bet.place.file), places[0])


def _commission(main: Map, wagers: Map, problems: Problems) -> Commission | None:
    if isinstance(bare := main.values.get("commission"), Empty):
        message = (
            "'commission' has no value, so this game takes none, even if the ruleset that it extends does. "
            "Write 'commission: none' if that is meant; otherwise give its rate, or delete the line."
        )
        problems.add("empty-value", message, bare.place, "warning")
    written = section(main, "commission", ("rate",), problems)
    rate, unit = parse_rate(written.word("rate") or "0"), amount(written.text("unit"), "unit", problems)
    if (text := written.text("rate")) and "%" not in text.value and rate >= _DOUBTFUL_RATE:
        message = (
            f"A rate of {text.value} is a fraction, so the commission is {rate_text(rate)} of a win. "
            f"Write {rate_text(rate)} if that is meant, or else {rate_text(rate / 100)}."
        )
        problems.add("doubtful-rate", message, text.place, "warning")
    waiver, offered = unless_none(written.text("waived_with")), list(wagers.without(MAIN).values)
    waived_with = next(
        (name for name in offered if waiver and name.casefold() == waiver.value.casefold()), None
    )
    if waiver and not waived_with:
        message = f"There is no side bet {quote(waiver.value)}.{did_you_mean(waiver.value, offered)}"
        problems.add("unknown-wager", message, waiver.place)
    return Commission(rate, unit or 1, choice(written, "round", "nearest"), waived_with) if rate else None
