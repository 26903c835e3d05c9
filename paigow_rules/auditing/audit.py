"""Audit a log of dealt rounds, each under the rules that were in force."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.wager import ShiftLimits
from ..logs.account import Account
from ..logs.blocks import Block
from ..logs.columns import Naming, side_columns
from ..logs.dealt import UNKNOWN, Dealt, Readings
from ..logs.grouping import in_rounds
from ..logs.log import Log, LogSource, open_log
from ..logs.round_times import RoundTimes, clock_moment
from ..money import Amount
from ..problems import PaigowError, counted, in_one_line
from ..ruleset.loading import LoadedRuleset
from ..ruleset.versions import Moment, Versions, each_of, moment_of
from ..times import DateOrder
from .attribute_costs import FindingCollector
from .batches import Batch
from .checks import Steps
from .exhibits import Exhibit, exhibit_of
from .expected import Due
from .find_faults import find_faults
from .findings import DEALERS_FAULTS, Audit, Fault, PassedOver, VersionUse
from .in_force import NO_VERSION, RulesInForce
from .join_rows import RowJoiner
from .log_faults import note_unreadable_cells, set_aside_unplayable
from .pay_columns import PayColumns
from .setting import setting_faults
from .totals import dealer_totals, total, totals_by


@dataclass(frozen=True)
class AuditOptions:
    """How to read and check a log. `columns` maps a heading to a column's name.

    `exhibits` is given each round that has a fault. `every_round` turns screening off, for tests.
    """

    at: Moment = None
    limits: ShiftLimits = field(default_factory=ShiftLimits)
    date_order: DateOrder | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    meters: Mapping[str, Amount] = field(default_factory=dict)
    every_round: bool = False
    exhibits: Callable[[Exhibit], None] | None = None


def audit(
    rules: LoadedRuleset | Versions,
    source: LogSource,
    options: AuditOptions,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    """Check every round of a log. It is read a second time if the rows of some round lie far apart."""
    games = _games(each_of(rules), options)
    with open_log(source, naming_for(games, options.columns), options.encoding) as log:
        auditor = _Auditor(rules, games, log, options, RowJoiner())
        auditor.read(progress)
        if len(scattered := auditor.joiner.scattered()):
            auditor = _Auditor(rules, games, log, options, RowJoiner(scattered))
            auditor.read(progress)
        return auditor.report()


def naming_for(games: Sequence[Game], chosen: Mapping[str, str]) -> Naming:
    return Naming({bet.id: bet.title for game in games for bet in game.side_bets.values()}, chosen)


def _games(rulesets: Sequence[LoadedRuleset], options: AuditOptions) -> list[Game]:
    """Each ruleset's game, with the limits and meters of the shift."""
    games = [ruleset.game.with_limits(options.limits) for ruleset in rulesets]
    everything = {
        f"{at}:{name}": bet for at, game in enumerate(games) for name, bet in game.side_bets.items()
    }
    metered = replace(games[0], side_bets=everything).side_bets_with(options.meters)
    return [
        replace(game, side_bets={name: metered[f"{at}:{name}"] for name in game.side_bets})
        for at, game in enumerate(games)
    ]


class _Auditor:
    """One pass over a log."""

    def __init__(
        self,
        rules: LoadedRuleset | Versions,
        games: list[Game],
        log: Log,
        options: AuditOptions,
        joiner: RowJoiner,
    ) -> None:
        self.log, self.joiner, self.account, self.collector = log, joiner, Account(), FindingCollector()
        at = None if options.at is None else moment_of(options.at)
        self.rules = RulesInForce(rules, at, log.name, self.account)
        self.times = RoundTimes(log, options.date_order)
        self.pay_columns = PayColumns(log.name, self.account)
        self.games, self.options = games, options
        self.side_bets = dict.fromkeys(name for game in games for name in game.side_bets)
        self.readings: Readings = {}
        self.hands = self.unchecked = self.setting_only = 0
        self.used: Counter[int] = Counter()
        self.lacking: Counter[str] = Counter()
        """The hands with nothing to check, by what they lack."""
        self.rounds: dict[str, Counter[str | None]] = defaultdict(Counter)
        """Rounds by table, dealer, code and rule; and by dealer, those not checked and those with errors."""
        self.clock_ends: list[int] = []

    def read(self, progress: Callable[[float], None] | None) -> None:
        for block in in_rounds(self.log.blocks(self.account), self.account):
            self._check(block)
            if progress:
                progress(self.log.progress)
        self._check(self.joiner.release())

    def _check(self, block: Block) -> None:
        if not block:
            return
        self.pay_columns.classify(block)
        dealt, times = Dealt(block, self.readings), self.times.of(block)
        joined = self.joiner.join(dealt, times)
        if not joined:
            return
        if joined is not block:
            dealt, times = Dealt(joined, self.readings), self.times.of(joined)
        batch = Batch(dealt, times, self.side_bets)
        set_aside_unplayable(batch, every_round=self.options.every_round)
        amounts = self.pay_columns.read(batch)
        versions, others = self.rules.choose(batch)
        batch.set_apart_dealers_hands()
        steps, faults = self._examine(batch, amounts, versions)
        if unclear := [number for number in faults if others[number] != NO_VERSION]:
            _, later = self._examine(batch, amounts, np.where(others == NO_VERSION, versions, others))
            for number in unclear:
                if len(later.get(number, ())) < len(faults[number]):
                    faults[number], versions[number] = later.get(number, []), others[number]
        self._record(batch, [fault for found in faults.values() for fault in found], steps.returned, versions)
        self._count(batch, steps, versions)

    def _examine(
        self, batch: Batch, amounts: dict[str, Array], versions: Array
    ) -> tuple[Steps, dict[int, list[Fault]]]:
        """Compare what was logged with what was due, and give the dealer's faults by round."""
        due, meters = Due(batch, self.games, versions), [name.casefold() for name in self.options.meters]
        steps = Steps(batch, due, self.pay_columns.returned(batch, due, amounts))
        faults = find_faults(self.games, steps, versions, meters, every_round=self.options.every_round)
        return steps, faults | setting_faults(self.games, batch, versions)

    def _record(self, batch: Batch, dealers_faults: list[Fault], returned: Array, versions: Array) -> None:
        of_the_rules = len(batch.faults)
        note_unreadable_cells(batch)
        faults = [*batch.faults, *dealers_faults]
        marked: set[tuple[str, str | None, int]] = set()
        for at, fault in enumerate(faults):
            number = int(batch.round[fault.row])
            has_rules = versions[number] != NO_VERSION and not of_the_rules <= at < len(batch.faults)
            self.collector.add(
                fault, batch, self.rules.rulesets[versions[number]].identity if has_rules else None
            )
            marked |= {("code", fault.code, number), ("rule", fault.rule.id if fault.rule else None, number)}
            if fault.code in DEALERS_FAULTS:
                marked.add(
                    ("errors", self.collector.dealers.of(batch.block.cell("dealer_id", fault.row)), number)
                )
        for kind, name, _ in marked:
            self.rounds[kind][name] += 1
        if self.options.exhibits:
            for number in {number for _, _, number in marked}:
                self.options.exhibits(exhibit_of(batch, number, int(versions[number]), returned))

    def _count(self, batch: Batch, steps: Steps, versions: Array) -> None:
        """Add a batch to the counts of rounds and hands, and of what could not be checked."""
        checked, block = batch.playable | batch.setting_only, batch.block
        whole = checked & ~batch.partly_checked
        self.setting_only += int(batch.setting_only.sum())
        self.hands += len(block)
        self.unchecked += int((~whole).sum())
        self.used += Counter(
            dict(enumerate(np.bincount(versions[np.logical_or.reduceat(whole, batch.first)]).tolist()))
        )
        for kind, column, names in (
            ("table", "table", self.collector.tables),
            ("dealer", "dealer_id", self.collector.dealers),
        ):
            keys = batch.dealt.names(column)[batch.first]
            _, rounds, counts = np.unique(keys, return_index=True, return_counts=True)
            for row, count in sorted(zip(batch.first[rounds].tolist(), counts.tolist(), strict=True)):
                self.rounds[kind][names.of(block.cell(column, row))] += count
        for row in batch.first[~np.logical_or.reduceat(checked, batch.first)].tolist():
            self.rounds["unchecked"][self.collector.dealers.of(block.cell("dealer_id", row))] += 1

        no_pay = whole & batch.playable & (steps.returned == UNKNOWN)
        self.lacking["outcome"] += int((no_pay & (batch.outcome == UNKNOWN)).sum())
        self.lacking["amount returned"] += int(no_pay.sum())
        for name, (bets, returns) in batch.side_bets.items():
            # In a column that is there, an empty cell will do for a bet that lost.
            wins = (steps.due.side_bets[name].returned > 0) | (side_columns(name)[1] not in block.columns)
            self.lacking[f"amount returned on {name}"] += int(
                (whole & (bets > 0) & (returns == UNKNOWN) & wins).sum()
            )
        clocks = batch.times.clock[batch.times.clock != UNKNOWN]
        self.clock_ends += [int(clocks.min()), int(clocks.max())] if len(clocks) else []

    def report(self) -> Audit:
        if not self.hands:
            raise PaigowError("no-rounds", f"{self.log.name} has no rounds, so nothing was audited.")
        findings, rounds, rulesets = self.collector.findings(self.hands), self.rounds, self.rules.rulesets
        whole = total(None, findings, rounds["table"].total())
        not_checked = self._not_checked("round" if whole.rounds == self.hands else "hand")
        doubts = [*(self.rules.versions.doubts if self.rules.versions else ())]
        doubts += [warning for at in self.used for warning in rulesets[at].warnings]
        days = [clock_moment(end(self.clock_ends)).date() for end in (min, max)] if self.clock_ends else []
        return Audit(
            ok=not findings,
            log=self.log.name,
            rounds=whole.rounds,
            findings=findings,
            cost_to_house=whole.cost_to_house,
            cost_to_player=whole.cost_to_player,
            by_code=totals_by(findings, lambda finding: finding.code, rounds["code"]),
            by_rule=totals_by((f for f in findings if f.rule), lambda finding: finding.rule, rounds["rule"]),
            by_table=totals_by(findings, lambda finding: finding.table, rounds["table"]),
            by_dealer=dealer_totals(
                findings, rounds["dealer"], rounds["dealer"] - rounds["unchecked"], rounds["errors"]
            ),
            versions=tuple(
                VersionUse(ruleset.identity, self.used[at]) for at, ruleset in enumerate(rulesets)
            ),
            warnings=tuple(dict.fromkeys([*map(in_one_line, doubts), *self.account.warnings])),
            title=rulesets[max(self.used, default=-1)].title,
            period=(days[0], days[1]) if days else None,
            hands=self.hands,
            unchecked=self.unchecked,
            not_checked=not_checked,
            passed_over=tuple(
                PassedOver(*key, tuple(lines)) for key, lines in self.account.passed_over.items()
            ),
            read_as=tuple(self.account.read_as),
            unknown_cost=whole.unknown_cost,
            at_stake=whole.at_stake,
        )

    def _not_checked(self, noun: str) -> tuple[str, ...]:
        """A sentence for each thing that was not checked. `noun` is what a row is called."""
        self.rules.finish()
        self.pay_columns.finish()
        if again := self.joiner.numbers_used_again():
            rounds = counted(again, "round")
            self.account.warn(
                f"{rounds} had the number of an earlier one, with other cards, and stood on their own."
            )
        if self.setting_only:
            self.account.not_checked(
                f"{counted(self.setting_only, noun)} had the dealer's hand alone, so only its setting was "
                "checked: not the player's cards, the bets, who won or what was paid."
            )
        for what, count in (+self.lacking).items():
            self.account.not_checked(f"{counted(count, noun)} had no {what} to check.")
        rows = [f"{counted(self.unchecked, noun)} could not be checked in full."] if self.unchecked else []
        return (*rows, *self.account.gaps)
