"""Audit a log of dealt rounds, each under the rules that were in force."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..logs.account import Account
from ..logs.columns import FEE, STAKES, Naming
from ..logs.log import LogSource, open_log
from ..problems import PaigowError, in_one_line, listing
from ..ruleset.loading import LoadedRuleset
from ..ruleset.versions import NO_VERSION, Versions, each_of
from .attribute_costs import FindingCollector
from .batches import Batch
from .causes.judging import Judge
from .causes.sample import Sample
from .causes.trials import Rivals
from .checks import Steps
from .counts import Counts
from .exhibits import exhibit_of
from .expected import Due
from .find_faults import find_faults
from .findings import DEALERS_FAULTS, Audit, Fault, VersionUse
from .in_force import RulesInForce
from .log_faults import note_unreadable_cells, set_aside_misread, set_aside_unplayable
from .options import AuditOptions as AuditOptions
from .pay_columns import PayColumns
from .rounds.join_rows import RowJoiner
from .totals import dealer_totals, total, totals_by
from .unlisted import UNLISTED_BET, cause_words

_WHO_BEARS_IT = (
    "The house never banks this game, so what one seat was overpaid on a main bet was another seat's money. "
    "One mistake can then show twice: as overpaid, and as underpaid."
)


def audit(
    rules: LoadedRuleset | Versions,
    source: LogSource,
    options: AuditOptions,
    rivals: Callable[[], Rivals],
    progress: Callable[[float], None] | None = None,
) -> Audit:
    """Check every round of a log. `rivals` gives other rules to try, and is called only if much is found.

    The log is read again if its rows turn out to be out of order, or its columns to be misread.
    """
    games = _games(each_of(rules), options)
    with open_log(source, naming_for(games, options.columns), options.encoding) as log:
        joiner = RowJoiner(log, options.date_order, progress)
        while joiner.must_read():
            auditor = _Auditor(rules, games, joiner, options).read()
        if auditor.pay_columns.doubts:
            return auditor.report(auditor.pay_columns.doubts)
        judge = Judge(auditor.sample, games, joiner.times, auditor.pay_columns)
        causes = judge.causes(rivals, auditor.counts.rounds["code"])
        if judge.finds_it_misread:
            auditor = _Auditor(rules, games, joiner, options).read(is_misread=True)
        return auditor.report(causes)


def naming_for(games: Sequence[Game], chosen: Mapping[str, str]) -> Naming:
    titles = {bet.id: bet.title for game in games for bet in game.side_bets.values()}
    fees = FEE if any(game.wager.fees or game.wager.bank.fee or game.is_card_room for game in games) else ()
    stakes = STAKES if any(game.wager.bank.has_stake for game in games) else ()
    envied = {bet.id for game in games for bet in game.side_bets.values() if bet.has_envy}
    is_card_room = any(game.is_card_room for game in games)
    return Naming(titles, chosen, (*fees, *stakes), with_envy=envied, for_card_room=is_card_room)


def _title(rulesets: Sequence[LoadedRuleset], used: Collection[int]) -> str:
    """That of the latest version used. With none used, it names each ruleset that may be meant."""
    if used:
        return rulesets[max(used)].title
    return listing(sorted({each.identity.id: each.title for each in rulesets}.values()), "or")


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
        self, rules: LoadedRuleset | Versions, games: list[Game], joiner: RowJoiner, options: AuditOptions
    ) -> None:
        self.log, self.joiner, self.account = joiner.log, joiner, Account()
        self.collector = FindingCollector()
        self.rules = RulesInForce(rules, options.at, self.log.name, self.account)
        self.pay_columns = PayColumns(self.log.name, self.account, set(self.log.naming.chosen.values()))
        self.games, self.options = games, options
        self.counts, self.sample = Counts(self.collector.tables, self.collector.dealers), Sample()

    def read(self, *, is_misread: bool = False) -> _Auditor:
        """If the log `is_misread`, its rounds are counted, and none is checked."""
        for dealt, times, unsure, may_lack_a_seat in self.joiner.read(
            self.account, self.pay_columns.classify
        ):
            batch = Batch(dealt, times, self.games)
            batch.is_unsure = unsure[batch.first]
            batch.has_every_seat = ~batch.in_any_row(unsure | may_lack_a_seat)
            set_aside_unplayable(batch, every_round=self.options.every_round)
            if is_misread:
                set_aside_misread(batch)
            self._check(batch)
        return self

    def _check(self, batch: Batch) -> None:
        self.pay_columns.note_currencies(batch)
        is_faulty = batch.in_any_row(~(batch.playable | batch.void))
        versions, others = self.rules.choose(batch)
        batch.set_apart_dealers_hands()
        steps, faults = self._examine(batch, versions)
        if unclear := [number for number in faults if others[number] != NO_VERSION]:
            _, later = self._examine(batch, np.where(others == NO_VERSION, versions, others))
            for number in unclear:
                if len(later.get(number, ())) < len(faults[number]):
                    faults[number], versions[number] = later.get(number, []), others[number]
        self._record(batch, [fault for found in faults.values() for fault in found], steps.returned, versions)
        self.counts.add(steps, versions)
        is_faulty[[number for number, found in faults.items() if found]] = True
        self.sample.add(batch, versions, is_faulty)

    def _examine(self, batch: Batch, versions: Array) -> tuple[Steps, dict[int, list[Fault]]]:
        """Compare what was logged with what was due, and give the dealer's faults by round."""
        due, meters = Due(batch, self.games, versions), [name.casefold() for name in self.options.meters]
        steps = Steps(batch, due, self.pay_columns.returned(batch, due))
        return steps, find_faults(steps, meters, every_round=self.options.every_round)

    def _record(self, batch: Batch, dealers_faults: list[Fault], returned: Array, versions: Array) -> None:
        of_the_rules = len(batch.faults)
        note_unreadable_cells(batch)
        rounds: dict[tuple[str, str | None], set[int]] = defaultdict(set)
        for at, fault in enumerate([*batch.faults, *dealers_faults]):
            number = batch.round.item(fault.row)
            version = NO_VERSION if of_the_rules <= at < len(batch.faults) else versions.item(number)
            ruleset = None if version == NO_VERSION else self.rules.rulesets[version].identity
            self.collector.add(fault, batch, ruleset)
            rounds["code", fault.code].add(number)
            rounds["rule", fault.rule].add(number)
            if fault.code in DEALERS_FAULTS:
                dealer = self.collector.dealers.of(batch.block.cell("dealer_id", fault.row))
                rounds["errors", dealer].add(number)
        for (kind, name), numbers in rounds.items():
            self.counts.rounds[kind][name] += len(numbers)
        if self.options.exhibits:
            for number in set[int]().union(*rounds.values()):
                self.options.exhibits(exhibit_of(batch, number, int(versions[number]), returned))

    def report(self, causes: Sequence[str]) -> Audit:
        counts = self.counts
        if not counts.hands:
            raise PaigowError("no-rounds", f"{self.log.name} has no rounds, so nothing was audited.")
        if self.pay_columns.unlisted:
            causes = [cause_words(self.pay_columns.unlisted, len(counts.excused[UNLISTED_BET])), *causes]
        findings, rounds, rulesets = self.collector.findings(counts.hands), counts.rounds, self.rules.rulesets
        whole = total(None, findings, rounds["table"].total())
        self.rules.finish()
        self.pay_columns.finish()
        self.joiner.finish(self.account)
        house_banks = not any(self.games[at].is_card_room for at in counts.used)
        if whole.cost_to_house and not house_banks:
            self.account.warn(_WHO_BEARS_IT)
        not_checked = counts.not_checked(self.account)
        doubts = [*(self.rules.versions.doubts if self.rules.versions else ())]
        doubts += [warning for at in counts.used for warning in rulesets[at].warnings]
        return Audit(
            ok=not findings,
            log=self.log.name,
            rounds=whole.rounds,
            findings=findings,
            cost_to_house=whole.cost_to_house,
            cost_to_player=whole.cost_to_player,
            by_code=totals_by(findings, "code", rounds["code"]),
            by_rule=totals_by((f for f in findings if f.rule), "rule", rounds["rule"]),
            by_table=totals_by(findings, "table", rounds["table"]),
            by_dealer=dealer_totals(
                findings, rounds["dealer"], rounds["dealer"] - rounds["unchecked"], rounds["errors"]
            ),
            versions=tuple(
                VersionUse(ruleset.identity, counts.used[at]) for at, ruleset in enumerate(rulesets)
            ),
            warnings=tuple(dict.fromkeys([*causes, *map(in_one_line, doubts), *self.account.warnings])),
            title=_title(rulesets, counts.used),
            period=counts.period,
            hands=counts.hands,
            house_banks=house_banks,
            unchecked=counts.unchecked,
            not_checked=not_checked,
            passed_over=self.account.passed_over,
            read_as=tuple(self.account.read_as),
            unknown_cost=whole.unknown_cost,
            at_stake=whole.at_stake,
            causes=tuple(causes),
            options=self.options.in_words(),
            void_rounds=counts.void_rounds,
            void_hands=counts.void_hands,
        )
