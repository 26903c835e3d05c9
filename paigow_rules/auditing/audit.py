"""Audit a log of dealt rounds, each under the rules that were in force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from itertools import islice

from ..engine.wager import ShiftLimits
from ..logs.columns import Cells, Row
from ..logs.log import Log, LogSource, open_log
from ..logs.round_times import RoundTimes, written_time
from ..logs.rounds import Dealt, read_round
from ..problems import PaigowError, counted, in_one_line, quote
from ..ruleset.loading import LoadedRuleset
from ..ruleset.versions import Moment, Versions, moment_of
from ..times import DateOrder
from .checks import Fault, examine
from .findings import Audit, Finding, VersionUse, total, totals_by

_BATCH = 4096
_CODES = {
    "card-count": "impossible-cards",
    "duplicate-card": "impossible-cards",
    "before-first-version": "no-version",
}


def audit(
    rules: LoadedRuleset | Versions,
    log: LogSource,
    *,
    at: Moment = None,
    limits: ShiftLimits | None = None,
    date_order: DateOrder | None = None,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    """With `Versions`, `at` is the time of the rounds that have no time or fingerprint."""
    with open_log(log) as opened:
        auditor = _Auditor(
            rules, opened, None if at is None else moment_of(at), limits or ShiftLimits(), date_order
        )
        rows = opened.rows()
        while batch := list(islice(rows, _BATCH)):
            auditor.check(batch)
            if progress:
                progress(opened.progress)
        return auditor.report()


class _Auditor:
    def __init__(
        self,
        rules: LoadedRuleset | Versions,
        log: Log,
        at: datetime | None,
        limits: ShiftLimits,
        order: DateOrder | None,
    ) -> None:
        self.versions = rules if isinstance(rules, Versions) else None
        self.rulesets = rules.rulesets if isinstance(rules, Versions) else [rules]
        self.games = [ruleset.game.with_limits(limits) for ruleset in self.rulesets]
        self.by_fingerprint: dict[str, list[int]] = {}
        for index, ruleset in enumerate(self.rulesets):
            self.by_fingerprint.setdefault(ruleset.identity.fingerprint, []).append(index)
        self.log, self.at, self.now, self.times = log, at, moment_of(None), RoundTimes(log, order)
        self.findings: list[Finding] = []
        self.used: Counter[int] = Counter()
        self.rounds = self.undated = self.no_outcome = self.no_pay = 0
        self.ambiguity: str | None = None

    def check(self, rows: list[Row]) -> None:
        self.rounds += len(rows)
        faults: list[list[Fault]] = [[] for _ in rows]
        chosen: dict[int, int] = {}
        waiting: dict[int, dict[int, Dealt]] = {}
        for at, row in enumerate(rows):
            try:
                if isinstance(row.content, str):
                    raise PaigowError("bad-row", row.content)
                dealt = read_round(row.content)
                chosen[at] = self._version(row.content, faults[at])
            except PaigowError as error:
                if error.code == "ambiguous-date":
                    raise PaigowError(error.code, f"{self.log.name}:{row.line}: {error.message}") from None
                faults[at].append(_unusable(error))
                continue
            waiting.setdefault(chosen[at], {})[at] = dealt
            self.no_outcome += dealt.outcome is None and dealt.returned is None
            self.no_pay += dealt.returned is None
        for version, rounds in waiting.items():
            self.used[version] += len(rounds)
            for at, found in zip(rounds, examine(self.games[version], list(rounds.values())), strict=True):
                faults[at] += found
        for at, row in enumerate(rows):
            if faults[at]:
                self._record(row, faults[at], chosen.get(at))

    def _record(self, row: Row, faults: list[Fault], version: int | None) -> None:
        cells = Cells._make([""] * len(Cells._fields)) if isinstance(row.content, str) else row.content
        labels = (cells.round or None, cells.table or None, cells.dealer_id or None)
        identity = None if version is None else self.rulesets[version].identity
        self.findings += [Finding.of(fault, identity, row.line, row.sheet, labels) for fault in faults]

    def _version(self, cells: Cells, faults: list[Fault]) -> int:
        """The ruleset to check a round by: the one with its fingerprint, or else by its time."""
        matching = self.by_fingerprint.get(cells.fingerprint.lower(), [])
        if cells.fingerprint and not matching:
            given = f"any version in {self.versions.folder}" if self.versions else self.rulesets[0].label
            message = f"The round's fingerprint, {quote(cells.fingerprint, 26)}, is not that of {given}."
            faults.append(Fault("unknown-fingerprint", message))
        text = written_time(cells)
        if self.versions is None or len(matching) == 1:
            if text:
                self._check_unused_time(text, faults)
            return matching[0] if matching else 0
        if matching:
            # The same rules were in force more than once; the time only says which file to cite.
            moment = self._check_unused_time(text, faults) if text else None
            started = [at for at in matching if moment and at < self.versions.started(moment)]
            return started[-1] if started else matching[0]
        if text:
            return self.versions.index_at(self.times.read(text))
        self.undated += 1
        return self.versions.index_at(self.at or self.now)

    def _check_unused_time(self, text: str, faults: list[Fault]) -> datetime | None:
        """A time that picks no rules can't stop the audit, but its faults are still reported."""
        try:
            return self.times.read(text)
        except PaigowError as error:
            if error.code == "ambiguous-date":
                self.ambiguity = self.ambiguity or f"{error.message} No result here depends on it."
            else:
                faults.append(Fault("unreadable-row", f"The time can't be read. {error.message}"))
            return None

    def report(self) -> Audit:
        if not self.rounds:
            raise PaigowError("no-rounds", f"{self.log.name} has no rounds, so nothing was audited.")
        findings, whole = self.findings, total(None, self.findings)
        return Audit(
            ok=not findings,
            log=self.log.name,
            rounds=self.rounds,
            findings=tuple(findings),
            cost_to_house=whole.cost_to_house,
            cost_to_player=whole.cost_to_player,
            by_code=totals_by(findings, lambda finding: finding.code),
            by_rule=totals_by(
                (finding for finding in findings if finding.rule), lambda finding: finding.rule
            ),
            by_table=totals_by(findings, lambda finding: finding.table),
            by_dealer=totals_by(findings, lambda finding: finding.dealer_id),
            versions=tuple(VersionUse(b.identity, self.used[at]) for at, b in enumerate(self.rulesets)),
            warnings=tuple(dict.fromkeys([*self.log.notes, *self._notes()])),
        )

    def _notes(self) -> list[str]:
        used = [self.rulesets[at] for at in self.used]
        doubts = [*(self.versions.doubts if self.versions else ()), *(w for r in used for w in r.warnings)]
        notes = [*map(in_one_line, doubts), *([self.ambiguity] if self.ambiguity else [])]
        if self.undated:
            when = "at the time given" if self.at else "now; --at gives another time"
            rounds = counted(self.undated, "round")
            notes.append(f"{rounds} had no time or fingerprint, and went by the version in force {when}.")
        if self.no_outcome:
            notes.append(f"{counted(self.no_outcome, 'round')} had no outcome to check.")
        if self.no_pay:
            notes.append(f"{counted(self.no_pay, 'round')} had no amount returned to check.")
        return notes


def _unusable(error: PaigowError) -> Fault:
    code = _CODES.get(error.code)
    return Fault(code, error.message) if code else Fault("unreadable-row", f"The row can't be read. {error}")
