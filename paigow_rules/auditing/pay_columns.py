"""Find out from a log's rows what its money columns hold, and read them all as the amount returned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ..engine.hands import Array
from ..engine.settlement.outcomes import LOSE, PUSH, WIN
from ..logs.account import Account
from ..logs.blocks import Block
from ..logs.columns import PAYS, UNSURE, envy_column, side_columns
from ..logs.dealt import UNKNOWN, BadCell
from ..logs.values import currency_of, is_void_outcome, outcome_of, signed_cents
from ..problems import Message, PaigowError, Remedy, counted, listing, quote
from .batches import Batch
from .expected import Due
from .unlisted import UNLISTED_BET, UNSEEN_ENVY, Totals, with_unseen_envy

_FEWEST_TO_OVERRULE = 3
"""A column's name gives way to a meaning that this many rows fit, and four times as many as fit the name."""


class Meaning(NamedTuple):
    """What a money column holds: one of the kinds in _WORDS, on the main bet alone or on all bets."""

    kind: str
    with_side_bets: bool = False


_WORDS = {
    "returned": "the amount returned, with the bet",
    "net": "the player's net win, without the bet",
    "winnings": "the winnings, without the bet and with nothing for a loss",
    "gross": "the winnings before commission, without the bet and with nothing for a loss",
    "house": "the house's net win",
    "gross returned": "the amount returned before the commission that is logged beside it",
    "returned on a win": "the amount returned on a win, with the bet, and nothing for a push",
}
_TOTALS = ("returned", "net", "house")
"""The kinds that may include side bets."""
_MEANINGS = [*map(Meaning, _WORDS), *(Meaning(kind, True) for kind in _TOTALS)]
_BY_NAME = {
    "returned": Meaning("returned"),
    "net": Meaning("net", True),
    "winnings": Meaning("winnings"),
    "gross_winnings": Meaning("gross"),
    "house_net": Meaning("house", True),
}


class PayColumns:
    """The money columns of one log. The first batch that has cells in a column settles its meaning.

    A column that the user has `chosen` keeps its meaning. If the rows fit another, `doubts` says so.
    """

    def __init__(self, log: str, account: Account, chosen: Collection[str]) -> None:
        self.log, self.account, self.chosen = log, account, chosen
        self.doubts: list[Message] = []
        self.unlisted: dict[str, None] = {}
        """The titles of the side bets that the log does not list, and that a column seems to include."""
        self._contents: dict[str, str | None] = {}
        self._meanings: dict[str, Meaning] = {}
        self._currencies: set[str] = set()

    def classify(self, block: Block) -> None:
        """Take each column of unclear heading as the outcome or as a pay, or drop it with a warning."""
        for name in [name for name in block.columns if name.startswith(UNSURE) and block.filled(name).any()]:
            if name not in self._contents:
                # A void says nothing of what the column holds, and is understood in place of money too.
                cells = Counter(cell for cell in block[name].tolist() if cell and not is_void_outcome(cell))
                if not cells:
                    continue
                self._contents[name] = self._content(block, name, cells)
            if self._contents[name] == "outcome":
                block.columns["outcome"] = np.where(block.filled("outcome"), block["outcome"], block[name])
            if self._contents[name] != "pay":
                del block.columns[name]

    def _content(self, block: Block, name: str, cells: Counter[str]) -> str | None:
        unread = f"The column {quote(name[1:])} is not read"
        for content, fits, rivals in (("outcome", outcome_of, ["outcome"]), ("pay", _is_money, PAYS)):
            if 2 * sum(count for cell, count in cells.items() if fits(cell)) >= cells.total():
                if not any((block.filled(name) & block.filled(rival)).any() for rival in rivals):
                    return content
                self.account.not_checked(f"{unread}: another gives the {content}.")
                return None
        commonest = quote(cells.most_common(1)[0][0])
        self.account.not_checked(f"{unread}: {commonest} is neither an amount nor win, push or lose.")
        return None

    def note_currencies(self, batch: Batch) -> None:
        cells = [cell for name in ("bet", *batch.amounts) for cell in batch.dealt.distinct(name)[0]]
        signs = (currency_of(cell) for cell in cells if not cell.replace(".", "").isdecimal())
        self._currencies.update(filter(None, signs))

    def returned(self, batch: Batch, due: Due, *, is_a_trial: bool = False) -> Array:
        """What the log says went back on each main bet. Where columns disagree, a wrong one is taken.

        Any column of envy is first added to its side bet's returns. What the log leaves out excuses nothing
        in a trial of other rules.
        """
        while batch.envy:
            self._add_envy(batch, due, *batch.envy.popitem())
        found = np.full(len(batch.bet), UNKNOWN)
        for name, column in batch.amounts.items():
            usable = (column != UNKNOWN) & batch.playable & ((batch.bet != UNKNOWN) | batch.banks)
            if usable.any():
                claims = _Claims(batch, due, column)
                if name not in self._meanings:
                    self._meanings[name] = self._best_meaning(name, claims, usable & ~batch.banks)
                claim = claims.under(self._meanings[name])
                if self._meanings[name].kind == "returned":
                    usable &= ~_refuse_negative(batch, name, usable & ~batch.banks & (column < 0))
                if self._meanings[name].kind in _TOTALS and not is_a_trial:
                    self._take_out_unlisted(name, claims, claim, usable)
                replaceable = (found == UNKNOWN) | ((found == due.main.returned) & ~batch.banks)
                found = np.where(usable & replaceable, claim, found)
        return found

    def _add_envy(self, batch: Batch, due: Due, name: str, envy: Array) -> None:
        """Add a column of envy to a side bet's returns, unless most of those have it already."""
        (bets, paid), side = batch.side_bets[name], due.side_bets[name]
        own_pay, returns = side.returned - side.envy, side_columns(name)[1]
        has_envy, envy = batch.playable & (envy > 0), envy.clip(0)
        if returns in batch.block.columns:
            # An empty cell will do for a bet that lost.
            paid = np.where((paid == UNKNOWN) & has_envy & (own_pay == 0), 0, paid)
        if (has_envy & (paid == own_pay + envy)).sum() > (has_envy & (paid == own_pay)).sum():
            self.account.warn(f"The envy in {quote(envy_column(name))} is read as part of {quote(returns)}.")
        else:
            batch.side_bets[name] = bets, np.where(paid == UNKNOWN, UNKNOWN, paid + envy)

    def _take_out_unlisted(self, name: str, claims: _Claims, claim: Array, usable: Array) -> None:
        """Cut each `claim` down to the main bet's pay, where what the log leaves out explains the rest."""
        batch, meaning, pay = claims.batch, self._meanings[name], claims.due.main.returned
        totals = claims.totals(meaning, usable)
        self.unlisted |= totals.titles if totals.show_side_bets else {}
        cuts = totals.excused if self.unlisted or totals.suggest_side_bets else {}
        excused = {row: (UNLISTED_BET, cut) for row, cut in cuts.items()}
        # A column that is read as the main bet's may have the listed side bets too, unless it shows not to.
        with_listed = claims.under(Meaning(meaning.kind, True))
        has_them, lacks_them = (
            usable & (with_listed != claim) & (own == pay) for own in (with_listed, claim)
        )
        if has_them.sum() >= lacks_them.sum():
            excused |= {row: (UNLISTED_BET, pay[row]) for row in np.flatnonzero(has_them).tolist()}
            extra = (with_listed - pay) * (usable & (claim != pay))
            excused |= {row: (UNSEEN_ENVY, pay[row]) for row in with_unseen_envy(batch, claims.due, extra)}
        for row, (reason, cut) in excused.items():
            claim[row] = cut
            batch.excuse(row, reason)

    def _best_meaning(self, name: str, claims: _Claims, usable: Array) -> Meaning:
        """The meaning that most rows fit. A column's own name is preferred, and a doubt is an error."""
        fits = {meaning: claims.fit(meaning) & usable for meaning in _MEANINGS}
        own = _BY_NAME.get(name)
        best = max([*filter(None, [own]), *_MEANINGS], key=lambda meaning: fits[meaning].sum())
        if own:
            for_best, for_own = ((fits[a] & ~fits[b]).sum() for a, b in ((best, own), (own, best)))
            if best.kind != own.kind and for_best < max(_FEWEST_TO_OVERRULE, 4 * for_own):
                return own
            if best == own or (own.kind == "returned" and for_best < _FEWEST_TO_OVERRULE):
                return own
            if best.kind != own.kind and own.kind in _TOTALS and claims.totals(own, usable).show_side_bets:
                return own
        count, rows = int(fits[best].sum()), int(usable.sum())
        rivals = [m for m in _MEANINGS if fits[m].sum() == count and (fits[m] != fits[best]).any()]
        heading = name.removeprefix(UNSURE)
        fit = f"{count:,} of {counted(rows, 'row')} fit that"
        if own and name in self.chosen and best.kind != own.kind:
            cause = (
                f"The column that you named '{name}' seems to hold {_WORDS[best.kind]}: {fit}. "
                "It is read as you said."
            )
            self.doubts.append(Message(cause, Remedy("Say what it holds", "--column")))
            return own
        if not own and (2 * count < rows or rivals or not count):
            cause = (
                f"{self.log}: the rows don't show whether {quote(heading)} is the amount returned, with the "
                "bet, or the net win, or the winnings, where a loss is written as nothing."
            )
            remedy = Remedy("Say which", "--column", tuple(f"{heading}={name}" for name in PAYS[:3]))
            raise PaigowError("ambiguous-column", Message(cause, remedy))
        bets = ""
        if claims.batch.side_bets:
            bets = " on all the seat's bets" if best.with_side_bets else " on the main bet"
        self.account.warn(f"The column {quote(heading)} is read as {_WORDS[best.kind]}{bets}: {fit}.")
        return best

    def finish(self) -> None:
        if len(self._currencies) > 1:
            signs = listing(sorted(self._currencies), "and")
            self.account.warn(f"The log has amounts in {signs}. They are all taken to be one currency.")


def _refuse_negative(batch: Batch, name: str, is_negative: Array) -> Array:
    remedy = Remedy("If the column is the net win, say so", "--column")
    for row in np.flatnonzero(is_negative).tolist():
        cause = f"The amount returned {quote(batch.block.cell(name, row))} is negative."
        batch.bad_cells[row].append(BadCell(name, PaigowError("bad-amount", Message(cause, remedy))))
    return is_negative


def _is_money(cell: str) -> bool:
    try:
        signed_cents(cell, "")
    except PaigowError:
        return False
    return True


class _Claims:
    """What one column says went back on the main bet, under each meaning that it might have."""

    def __init__(self, batch: Batch, due: Due, column: Array) -> None:
        self.batch, self.due, self.column = batch, due, column
        self.bet = np.maximum(batch.bet, 0)
        self.outcome = np.where(batch.outcome == UNKNOWN, due.as_set, batch.outcome)
        self.commission = np.where(batch.commission == UNKNOWN, due.main.commission, batch.commission)

    def under(self, meaning: Meaning) -> Array:
        bet, column = self.bet, self.column
        side_bets = side_returns = np.zeros_like(bet)
        for name, (bets, paid) in self.batch.side_bets.items() if meaning.with_side_bets else ():
            side_bets = side_bets + np.maximum(bets, 0)
            side_returns = side_returns + np.where(paid == UNKNOWN, self.due.side_bets[name].returned, paid)
        if meaning.kind == "returned":
            return np.asarray(column - side_returns)
        if meaning.kind == "gross returned":
            return np.asarray(column - self.batch.commission.clip(0))
        if meaning.kind == "returned on a win":
            return np.asarray(column + bet * (self.outcome == PUSH))
        if meaning.kind in ("net", "house"):
            fee = np.where(self.batch.fee == UNKNOWN, self.due.main.fee, self.batch.fee)
            net = column if meaning.kind == "net" else -column
            return np.asarray(bet + net + fee + side_bets - side_returns)
        taken = self.commission * (column > 0) if meaning.kind == "gross" else 0
        claim = np.where((column == 0) & (self.outcome == LOSE), 0, bet + column - taken)
        # A seat loses its bet, but nothing in this column says how much a bank lost.
        bank_lost = self.batch.banks & (self.due.main.outcome == LOSE)
        return np.where((column == 0) & bank_lost, UNKNOWN, claim)

    def totals(self, meaning: Meaning, usable: Array) -> Totals:
        return Totals(self.batch, self.due, self.under(meaning), usable, is_net=meaning.kind != "returned")

    def fit(self, meaning: Meaning) -> Array:
        """Where the claim is what was due, or follows from the row's own outcome and commission."""
        due, bet = self.due, self.bet
        winnings = np.where(due.as_set == WIN, due.main.returned + due.main.commission - bet, bet)
        as_recorded = np.where(
            self.outcome == WIN, bet + winnings - self.commission, bet * (self.outcome != LOSE)
        )
        claim, signed = self.under(meaning), meaning.kind in ("net", "house")
        return np.asarray(
            ((claim == due.main.returned) | (claim == as_recorded)) & (signed | (self.column >= 0))
        )
