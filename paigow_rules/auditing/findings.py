"""What an audit reports."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..logs.account import PassedOver
from ..money import dollars, to_decimal
from ..problems import Message, first_few
from ..ruleset.loading import Identity

DEALERS_FAULTS = frozenset(
    (
        "house-way",
        "dealer-foul",
        "foul",
        "wrong-outcome",
        "wrong-pay",
        "wrong-side-pay",
        "wrong-fee",
        "bet-limit",
        "no-banking",
    )
)
"""The other codes are faults of the log, or of the rules at the table, and don't count against a dealer."""


def with_sentence(message: str, sentence: str) -> str:
    """A message with one more sentence. Any remedy is kept, and stays last."""
    if isinstance(message, Message):
        return Message(f"{message.cause} {sentence}", message.remedy)
    return f"{message} {sentence}"


def lines_words(lines: Sequence[int], most: int = 5) -> str:
    return f"{'lines' if len(lines) > 1 else 'line'} {first_few(lines, most)}"


def costs_of(overpaid: Iterable[int]) -> tuple[Decimal, Decimal]:
    """The cost to the house and the cost to players, from the cents that each got beyond their due."""
    house = player = 0
    for cents in overpaid:
        house, player = house + max(cents, 0), player - min(cents, 0)
    return to_decimal(house), to_decimal(player)


def debt_words(name: str, overpaid: int, *, with_the_house: bool, too_much: str = "owes the house") -> str:
    """What one player owes or is owed. Where the money is not all the house's, no payer is named."""
    subject, amount = name[0].upper() + name[1:], dollars(abs(overpaid))
    if overpaid > 0:
        return f"{subject} {too_much if with_the_house else 'was overpaid by'} {amount}."
    return f"The house owes {name} {amount}." if with_the_house else f"{subject} is owed {amount}."


class Fault(NamedTuple):
    """Something wrong at one `row` of a batch, before it is given its place in the log as a Finding.

    `overpaid` is what each row got beyond its due, in cents; None if that is unknown. A fault `of_the_round`
    names no seat. Faults with the same `cause` may become one finding. `more_rows` share the fault.
    """

    row: int
    code: str
    message: str
    overpaid: Mapping[int, int] | None = None
    rule: str | None = None
    result_changed: bool | None = None
    of_the_round: bool = False
    cause: Hashable = None
    more_rows: tuple[int, ...] = ()
    rule_words: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. The costs are None where they can't be known; `at_stake` is then what was bet, if that is.

    `settlement` says who owes whom. `other_lines` are those of further rows with the same fault.
    """

    line: int | None
    code: str
    message: str
    cost_to_house: Decimal | None
    cost_to_player: Decimal | None
    rule: str | None = None
    rule_text: str | None = None
    result_changed: bool | None = None
    sheet: str | None = None
    round: str | None = None
    table: str | None = None
    dealer_id: str | None = None
    ruleset: Identity | None = None
    time: str | None = None
    seat: str | None = None
    notes: str | None = None
    at_stake: Decimal | None = None
    settlement: str = ""
    other_lines: tuple[int, ...] = ()


@dataclass(frozen=True)
class Total:
    """The findings of one kind, rule, table or dealer, added up. `name` is None if the log gives none.

    `rounds` is all the rounds of a table or a dealer; for a kind or a rule, those with such a finding. The
    costs leave out the findings of `unknown_cost`, which had `at_stake`.
    """

    name: str | None
    findings: int
    cost_to_house: Decimal
    cost_to_player: Decimal
    rounds: int
    unknown_cost: int
    at_stake: Decimal


@dataclass(frozen=True)
class DealerTotal(Total):
    """The total of a dealer's own faults. `errors` is the rounds with one, among those `checked`.

    `interval` is the 95% Wilson interval of the `error_rate`. `rules` has those most often broken, with
    counts.
    """

    checked: int
    errors: int
    error_rate: Fraction | None
    interval: tuple[float, float] | None
    rules: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class VersionUse:
    """How many rounds were checked by one version of the rules."""

    ruleset: Identity
    rounds: int


@dataclass(frozen=True)
class Audit:
    """The result of auditing a log. `period` is the first and last day of its rounds.

    `hands` counts every row that should hold a hand, readable or not, and `unchecked` those that could not be
    wholly checked. `rounds` counts a round's rows once. `not_checked` says all that was left unchecked.
    `causes` may explain many of the findings, and are also the first `warnings`. `options` are those given.
    Unless `house_banks` in every version used, a `cost_to_house` is an overpay that a seat may have borne.
    """

    ok: bool
    log: str
    rounds: int
    findings: tuple[Finding, ...]
    cost_to_house: Decimal
    cost_to_player: Decimal
    by_code: tuple[Total, ...]
    by_rule: tuple[Total, ...]
    by_table: tuple[Total, ...]
    by_dealer: tuple[DealerTotal, ...]
    versions: tuple[VersionUse, ...]
    warnings: tuple[str, ...]
    title: str
    period: tuple[date, date] | None
    hands: int
    unchecked: int
    not_checked: tuple[str, ...]
    passed_over: tuple[PassedOver, ...]
    read_as: tuple[str, ...]
    unknown_cost: int
    at_stake: Decimal
    causes: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    void_rounds: int = 0
    void_hands: int = 0
    house_banks: bool = True
