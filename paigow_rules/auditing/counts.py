"""Count a log's rounds and hands as they are audited, with all that could not be checked."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

import numpy as np

from ..engine.hands import Array
from ..logs.account import Account
from ..logs.columns import envy_column, side_columns
from ..logs.dealt import UNKNOWN
from ..logs.round_times import clock_moment
from ..problems import counted
from .attribute_costs import Spellings
from .checks import Steps
from .findings import lines_words

_MOST_LINES_NAMED = 50


class Counts:
    """The counts of one pass over a log. A void hand is neither checked nor unchecked."""

    def __init__(self, tables: Spellings, dealers: Spellings) -> None:
        self._tables, self._dealers = tables, dealers
        self.hands = self.unchecked = self.void_hands = self.void_rounds = 0
        self.used: Counter[int] = Counter()
        """Rounds by the index of their rules."""
        self.rounds: dict[str, Counter[str | None]] = defaultdict(Counter)
        """Rounds by table, dealer, code and rule; and by dealer, those not checked and those with errors."""
        self._setting_only = self._not_put_together = 0
        self.excused: dict[str, list[int]] = defaultdict(list)
        """The lines whose pay was not checked, by what it may include."""
        self._lacking: Counter[str] = Counter()
        """The hands with nothing to check, by what they lack."""
        self._paid_though_void: list[int] = []
        self._clock_ends: list[int] = []

    def add(self, steps: Steps, versions: Array) -> None:
        batch = steps.batch
        checked = batch.playable | batch.setting_only
        whole = checked & ~batch.partly_checked
        self.hands += len(batch.block)
        self.unchecked += int((~(whole | batch.void) | batch.void_with_money).sum())
        self.void_hands += int(batch.void.sum())
        self.void_rounds += int(np.logical_and.reduceat(batch.void, batch.first).sum())
        self.used += Counter(dict(enumerate(np.bincount(versions[batch.in_any_row(whole)]).tolist())))
        for kind, column, names, rows in (
            ("table", "table", self._tables, batch.first),
            ("dealer", "dealer_id", self._dealers, batch.first),
            ("unchecked", "dealer_id", self._dealers, batch.first[~batch.in_any_row(checked)]),
        ):
            cells, which = batch.dealt.distinct(column)
            for at, count in Counter(which[rows].tolist()).items():
                self.rounds[kind][names.of(cells[at])] += count
        clocks = batch.times.clock[batch.times.clock != UNKNOWN]
        self._clock_ends += [int(clocks.min()), int(clocks.max())] if len(clocks) else []
        self._setting_only += int(batch.setting_only.sum())
        self._paid_though_void += batch.block.lines[batch.void_with_money].tolist()
        in_doubt = batch.in_any_row(batch.playable & batch.partly_checked)
        self._not_put_together += int((in_doubt & ~batch.has_every_seat).sum())
        for reason, excused in batch.excused.items():
            self.excused[reason] += batch.block.lines[list(excused)].tolist()
        self._lacking.update({what: int(rows.sum()) for what, rows in _lacking(steps, whole)})

    @property
    def period(self) -> tuple[date, date] | None:
        ends = self._clock_ends
        return (clock_moment(min(ends)).date(), clock_moment(max(ends)).date()) if ends else None

    def not_checked(self, account: Account) -> tuple[str, ...]:
        """A sentence for each thing that was not checked, with those that the account has already."""
        noun = "round" if self.rounds["table"].total() == self.hands else "hand"
        if self._setting_only:
            account.not_checked(
                f"{counted(self._setting_only, noun)} had the dealer's hand alone, so only its setting was "
                "checked: not the player's cards, the bets, who won or what was paid."
            )
        if self._not_put_together:
            account.not_checked(
                f"{counted(self._not_put_together, 'round')} could not be put together for certain, so envy "
                "and a bank's net, which depend on the other seats, were not checked there."
            )
        for reason, lines in sorted(self.excused.items(), reverse=True):
            account.not_checked(
                f"{counted(len(lines), noun)} had {reason}, so that pay was not checked: "
                f"{lines_words(sorted(lines), _MOST_LINES_NAMED)}."
            )
        if lines := self._paid_though_void:
            account.not_checked(
                f"{counted(len(lines), f'void {noun}')} showed other money than the bets going back, which "
                f"was not checked: {lines_words(sorted(lines), _MOST_LINES_NAMED)}."
            )
        for what, count in (+self._lacking).items():
            account.not_checked(f"{counted(count, noun)} had no {what} to check.")
        rows = [f"{counted(self.unchecked, noun)} could not be checked in full."] if self.unchecked else []
        return (*rows, *account.gaps)


def _lacking(steps: Steps, whole: Array) -> Iterator[tuple[str, Array]]:
    """Each thing that a log may not give, with the rows that lack it. `whole` rows were otherwise checked."""
    batch, due = steps.batch, steps.due
    no_pay = whole & batch.playable & (steps.returned == UNKNOWN)
    yield "outcome", no_pay & (batch.outcome == UNKNOWN)
    yield "amount returned", no_pay
    yield "fee", whole & (due.main.fee > 0) & (batch.fee == UNKNOWN)
    yield "stake or order of settling", batch.playable & due.reach_unknown
    may_be_waived = due.may_be_waived & (due.main.commission > 0)
    yield "side bet that waives commission", batch.partly_checked & may_be_waived
    for name in sorted({name for game, *_ in due.groups for name in game.side_bets} - batch.side_bets.keys()):
        yield f"bet on {name}, beside its envy,", batch.block.filled(envy_column(name))
    for name, (bets, returns) in batch.side_bets.items():
        # In a column that is there, an empty cell will do for a bet that lost.
        wins = (due.side_bets[name].returned > 0) | (side_columns(name)[1] not in batch.block.columns)
        yield f"amount returned on {name}", whole & (bets > 0) & (returns == UNKNOWN) & wins
