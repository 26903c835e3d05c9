"""Choose the rules for each round: by its fingerprint, or else by its time."""

from __future__ import annotations

from datetime import datetime, timedelta

import numpy as np

from ..engine.hands import Array
from ..logs.account import Account
from ..logs.round_times import clock_seconds
from ..problems import Message, PaigowError, Remedy, counted, prefixed, quote
from ..ruleset.loading import LoadedRuleset
from ..ruleset.versions import Versions, each_of, moment_of
from ..times import show_time
from .batches import Batch
from .findings import Fault, with_sentence

NO_VERSION = -1


class RulesInForce:
    """Chooses each round's version of the rules. `at` is the time of rounds with no time or fingerprint."""

    def __init__(
        self, rules: LoadedRuleset | Versions, at: datetime | None, log: str, account: Account
    ) -> None:
        self.versions = rules if isinstance(rules, Versions) else None
        self.rulesets = each_of(rules)
        self.fingerprints = [ruleset.identity.fingerprint for ruleset in self.rulesets]
        self.at, self.now, self.log, self.account = at, moment_of(None), log, account
        self.undated = self.unclear = 0
        self._unclear_days: set[str] = set()
        self._ambiguous = False

    def choose(self, batch: Batch) -> tuple[Array, Array]:
        """By round: the index of its ruleset, and of another that may apply as well; or NO_VERSION."""
        times, first = batch.times, batch.first
        chosen, other = np.zeros(len(first), dtype=int), np.full(len(first), NO_VERSION)
        odd = np.isin(first, list(times.errors))
        if self.versions:
            starts = list(map(clock_seconds, self.versions.clock_times))
            chosen = np.searchsorted(starts, times.clock[first], "right") - 1
            odd |= (chosen == NO_VERSION) | np.isin(first, [*times.zoned, *times.whole_day])
        if any(given := batch.block["fingerprint"]):
            expected = [self.fingerprints[at] for at in chosen.tolist()]
            odd |= np.array(
                [given[row] not in ("", mark) for row, mark in zip(first.tolist(), expected, strict=True)]
            )
        has_cards = np.logical_or.reduceat(batch.playable, first)
        for number in np.flatnonzero(odd & has_cards).tolist():
            chosen[number], other[number] = self._choose(batch, int(first[number]))
            if chosen[number] == NO_VERSION:
                batch.set_aside(batch.rows_of(number))
        return np.where(has_cards, chosen, NO_VERSION), other

    def _choose(self, batch: Batch, row: int) -> tuple[int, int]:
        def report(code: str, message: str, cause: object) -> None:
            batch.faults.append(Fault(row, code, message, of_the_round=True, cause=(code, cause)))

        given, error = batch.block.cell("fingerprint", row).lower(), batch.times.errors.get(row)
        matching = [at for at, fingerprint in enumerate(self.fingerprints) if fingerprint == given]
        if given and not matching:
            known = f"any version in {self.versions.folder}" if self.versions else self.rulesets[0].label
            message = f"The round's fingerprint, {quote(given, 26)}, is not that of {known}."
            report("unknown-fingerprint", message, given)
        needs_time = self.versions is not None and not matching
        if error and error.code == "ambiguous-date":
            self._ambiguous_date(error, batch.block.lines[row], needs_time)
        elif error:
            report("unreadable-row", prefixed("The time can't be read. ", error.message), None)
        if self.versions is None or error:
            return (NO_VERSION if needs_time else matching[0] if matching else 0), NO_VERSION

        moment = batch.times.moment(row)
        if matching and moment is None:
            return matching[0], NO_VERSION
        if moment is None:
            self.undated += 1
            moment = self.at or self.now
        possible = [self.versions.started(moment) - 1]
        if row in batch.times.whole_day:
            # Any version that was in force at some time of that day may apply.
            possible = list(range(possible[0], self.versions.started(moment + timedelta(seconds=86399))))
        if matching:
            return self._by_fingerprint(batch, row, matching, moment, possible), NO_VERSION
        if possible[-1] == NO_VERSION:
            report("no-version", self.versions.before_the_first(moment).message, None)
            return NO_VERSION, NO_VERSION
        if len({self.fingerprints[at] if at >= 0 else None for at in possible}) > 1:
            self.unclear += 1
            self._unclear_days.add(show_time(moment))
        usable = [at for at in possible if at != NO_VERSION]
        return usable[0], usable[-1] if len(usable) > 1 else NO_VERSION

    def _by_fingerprint(
        self, batch: Batch, row: int, matching: list[int], moment: datetime, possible: list[int]
    ) -> int:
        """The version that a round was dealt by. It is a fault if that was not in force."""
        if in_force := [at for at in matching if at in possible]:
            return in_force[0]
        used = next((at for at in reversed(matching) if at < possible[0]), matching[0])
        state = "no longer" if used < possible[0] else "not yet"
        right = "none was" if possible[-1] == NO_VERSION else f"{self.rulesets[possible[-1]].label} was"
        message = (
            f"The round was dealt by {self.rulesets[used].label}, which was {state} in force at "
            f"{show_time(moment)}; {right}. The dealer is held to the rules that it was dealt by."
        )
        batch.faults.append(Fault(row, "stale-rules", message, of_the_round=True, cause=(used, possible[-1])))
        return used

    def _ambiguous_date(self, error: PaigowError, line: int, needs_time: bool) -> None:
        if needs_time:
            raise PaigowError(error.code, prefixed(f"{self.log}:{line}: ", error.message))
        if not self._ambiguous and self.versions:
            gap = "Until that is clear, rules that were out of force can't be found."
            self.account.not_checked(with_sentence(error.message, gap))
        elif not self._ambiguous:
            self.account.warn(with_sentence(error.message, "No result here depends on it."))
        self._ambiguous = True

    def finish(self) -> None:
        if self.undated:
            rounds = counted(self.undated, "round")
            went = f"{rounds} had no time or fingerprint, and went by the version in force"
            remedy = Remedy("Give another time", "--at")
            self.account.warn(f"{went} at the time given." if self.at else Message(f"{went} now.", remedy))
        if self.unclear:
            self.account.not_checked(
                f"{counted(self.unclear, 'round')} had a date but no time, on a day when the rules changed "
                f"({', '.join(sorted(self._unclear_days))}). Either version may apply, so what is right "
                "under either is taken to be right."
            )
