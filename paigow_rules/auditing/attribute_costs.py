"""Turn faults into findings: where each was, who owes whom, and one finding for one cause."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..logs.blocks import SHEET
from ..logs.player_dealer import PLAYER_DEALER
from ..logs.sheets import UNCALCULATED
from ..logs.values import name_key
from ..money import dollars, to_decimal
from ..problems import Message, counted
from ..ruleset.loading import Identity
from ..times import show_time
from .batches import Batch
from .findings import Fault, Finding, costs_of, debt_words, with_sentence

# Faults of one cause become one finding if they are many, or are a few that make up a tenth of the log.
_MOST_APART, _FEWEST_TOGETHER = 50, 5


class Spellings:
    """The names of tables, or of dealers. Each goes by the first spelling that the log has of it."""

    def __init__(self) -> None:
        self._spelt: dict[str, str | None] = {"": None, UNCALCULATED: None}
        self._by_key: dict[str, str] = {}

    def of(self, cell: str) -> str | None:
        if cell not in self._spelt:
            self._spelt[cell] = self._by_key.setdefault(name_key(cell), " ".join(cell.split()))
        return self._spelt[cell]


def _unknown_words(stake: int | None) -> str:
    return "The cost is not known" + ("." if stake is None else f"; {dollars(stake)} was at stake.")


def _owed_words(batch: Batch, overpaid: Mapping[int, int], code: str) -> str:
    """In a card room the money of a main bet is not the house's."""
    with_the_house = PLAYER_DEALER not in batch.block.columns or code in ("wrong-fee", "wrong-side-pay")
    debts = [
        debt_words(batch.seat_words(row), cents, with_the_house=with_the_house)
        for row, cents in overpaid.items()
        if cents
    ]
    return " ".join(debts) or "Nothing is owed."


@dataclass
class _Cause:
    findings: list[Finding] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    stakes: list[int] = field(default_factory=list)


class FindingCollector:
    """Collects the findings of a whole log, and merges those that have one cause."""

    def __init__(self) -> None:
        self.tables, self.dealers = Spellings(), Spellings()
        self._findings: list[Finding] = []
        self._causes: dict[Hashable, _Cause] = {}
        self._sheets: dict[str | None, int] = {}

    def add(self, fault: Fault, batch: Batch, ruleset: Identity | None) -> None:
        block, row, kept = batch.block, fault.row, self._findings
        sheet = block.cell(SHEET, row) or None
        self._sheets.setdefault(sheet, len(self._sheets))
        whole = batch.rows_of(batch.round[row]) if fault.of_the_round else (row,)
        if fault.cause is not None:
            cause = self._causes.setdefault((fault.code, fault.cause, sheet), _Cause())
            cause.lines.append(block.lines[row])
            cause.stakes += [] if (stake := batch.stake(whole)) is None else [stake]
            if len(cause.lines) > _MOST_APART:
                return
            kept = cause.findings
        kept.append(
            self._finding(fault, batch, (row, *fault.more_rows) if fault.more_rows else whole, ruleset)
        )

    def _finding(self, fault: Fault, batch: Batch, rows: Sequence[int], ruleset: Identity | None) -> Finding:
        """A fault of some rows with its place in the log, its cost in dollars, and who owes whom."""
        block, row = batch.block, fault.row

        def cell(name: str, at: int = row) -> str | None:
            return block.cell(name, at).replace(UNCALCULATED, "") or None

        if fault.overpaid is None:
            house, player, stake = None, None, batch.stake(rows)
            settlement = _unknown_words(stake)
        else:
            (house, player), stake = costs_of(fault.overpaid.values()), None
            settlement = _owed_words(batch, fault.overpaid, fault.code)
        moment = batch.times.moment(row)
        notes = [cell("notes", at) for at in rows] if "notes" in block.columns else ()
        return Finding(
            line=block.lines[row],
            code=fault.code,
            message=fault.message if isinstance(fault.message, Message) else sys.intern(fault.message),
            cost_to_house=house,
            cost_to_player=player,
            rule=fault.rule,
            rule_text=fault.rule_words,
            result_changed=fault.result_changed,
            sheet=cell(SHEET),
            round=cell("round"),
            table=self.tables.of(block.cell("table", row)),
            dealer_id=self.dealers.of(block.cell("dealer_id", row)),
            ruleset=ruleset,
            time=show_time(moment)
            if moment
            else " ".join(filter(None, (cell("date"), cell("time")))) or None,
            seat=None if fault.of_the_round and len(rows) > 1 else cell("seat"),
            notes="\n".join(dict.fromkeys(filter(None, notes))) or None,
            at_stake=None if stake is None else to_decimal(stake),
            settlement=sys.intern(settlement),
            other_lines=tuple(map(block.lines.item, fault.more_rows)),
        )

    def findings(self, hands: int) -> tuple[Finding, ...]:
        """All the findings in the order of the log, which has so many `hands`."""
        for cause in self._causes.values():
            count = len(cause.lines)
            together = count > _MOST_APART or count >= max(_FEWEST_TOGETHER, hands / 10)
            self._findings += [_as_one(cause)] if together else cause.findings
        self._findings.sort(key=lambda finding: self._sheets[finding.sheet] << 40 | (finding.line or 0))
        return tuple(self._findings)


def _as_one(cause: _Cause) -> Finding:
    first, stake = cause.findings[0], sum(cause.stakes) if cause.stakes else None
    return replace(
        first,
        message=with_sentence(
            first.message, f"{counted(len(cause.lines) - 1, 'more row')} have the same fault."
        ),
        at_stake=None if stake is None else to_decimal(stake),
        settlement=_unknown_words(stake),
        other_lines=tuple(cause.lines[1:]),
    )
