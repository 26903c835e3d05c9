"""Choose the rules for each round: by its fingerprint, or else by its time."""

from __future__ import annotations

from collections import Counter
from datetime import datetime, timedelta

import numpy as np

from ..engine.hands import Array
from ..logs.account import Account
from ..logs.dealt import UNKNOWN
from ..logs.round_times import clock_seconds
from ..problems import Message, PaigowError, Remedy, counted, listing, prefixed, quote
from ..ruleset.loading import LoadedRuleset
from ..ruleset.versions import NO_VERSION, Moment, Versions, each_of, moment_of
from ..times import parse_time, show_time
from .batches import Batch
from .findings import Fault, with_sentence


class RulesInForce:
    """Chooses each round's version of the rules. `at` is the time of rounds with no time or fingerprint."""

    def __init__(self, rules: LoadedRuleset | Versions, at: Moment, log: str, account: Account) -> None:
        self.versions = rules if isinstance(rules, Versions) else None
        self.rulesets = each_of(rules)
        self.fingerprints = [ruleset.identity.fingerprint for ruleset in self.rulesets]
        self.at, self.is_at_given, self.log, self.account = moment_of(at), at is not None, log, account
        self.undated = self.unclear = 0
        self._unclear_days: set[str] = set()
        self._ambiguous = False
        self._before_release: Counter[int] = Counter()
        """By version, the rounds that it judges although they were dealt before it was released."""

    def choose(self, batch: Batch) -> tuple[Array, Array]:
        """By round: the index of its ruleset, and of another that may apply as well; or NO_VERSION."""
        times, first = batch.times, batch.first
        chosen, other = np.zeros(len(first), dtype=int), np.full(len(first), NO_VERSION)
        has_cards = batch.in_any_row(batch.playable)
        if self.versions and len(self.versions.ids) > 1:
            self._check_none(batch, has_cards, self.versions)
            return np.full(len(first), NO_VERSION), other
        odd = np.isin(first, list(times.errors))
        if self.versions:
            starts = list(map(clock_seconds, self.versions.clock_times))
            holders = np.array([NO_VERSION, *self.versions.holders])
            chosen = holders[np.searchsorted(starts, times.clock[first], "right")]
            odd |= (chosen == NO_VERSION) | np.isin(first, [*times.zoned, *times.whole_day])
        if (is_given := batch.block.filled("fingerprint")[first]).any():
            odd |= is_given & (batch.block["fingerprint"][first] != np.array(self.fingerprints)[chosen])
        for number in np.flatnonzero(odd & has_cards).tolist():
            chosen[number], other[number] = self._choose(batch, int(first[number]))
            if chosen[number] == NO_VERSION:
                batch.set_aside(number)
        chosen = np.where(has_cards, chosen, NO_VERSION)
        self._hold_to_the_history(batch, chosen)
        return chosen, other

    def _check_none(self, batch: Batch, has_cards: Array, versions: Versions) -> None:
        """Nothing says whose rules a round was dealt by, so no dealer may be held to any."""
        cause = (
            f"{versions.folder} holds the rules of {listing(versions.ids, 'and')}, so the round was not "
            "checked, and no dealer is charged."
        )
        message = Message(cause, Remedy("Choose whose log this is", "--id", tuple(versions.ids)))
        batch.set_aside_all(has_cards, "no-version", message, "ids")

    def _hold_to_the_history(self, batch: Batch, chosen: Array) -> None:
        """Set aside the rounds whose rules are not those on record, and count those that were backdated."""
        clocks = batch.times.clock[batch.first]
        for at in np.unique(chosen[chosen != NO_VERSION]).tolist():
            record = self.rulesets[at].record
            if record and record.unsure_from:
                message = (
                    f"The history does not have {self.rulesets[at].label}, as its file now is, in force for "
                    "this round. So the round was not checked, and no dealer is charged."
                )
                told = np.where(clocks == UNKNOWN, clock_seconds(self.at), clocks)
                unsure = (chosen == at) & (told >= clock_seconds(record.unsure_from))
                batch.set_aside_all(unsure, "no-version", message, at)
                chosen[unsure] = NO_VERSION
            if record and record.entry and record.entry.backdated:
                released = clock_seconds(parse_time(record.entry.recorded))
                self._before_release[at] += int(((chosen == at) & (clocks < released)).sum())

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
            moment = self.at
        # Of a date alone, any version that was in force at some time of that day may apply.
        last = moment + timedelta(seconds=86399) if row in batch.times.whole_day else moment
        possible = self.versions.during(moment, last)
        if matching:
            return self._by_fingerprint(batch, row, matching, moment, possible), NO_VERSION
        if max(possible) == NO_VERSION:
            report("no-version", self.versions.none_in_force(moment).message, None)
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
        assert self.versions
        begun = [at for at in matching if self.versions.has_begun(at, moment)]
        used, state = (begun[-1], "no longer") if begun else (matching[0], "not yet")
        if self.versions.is_withdrawn(used, moment):
            state = "withdrawn, and not"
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
        for at, count in (+self._before_release).items():
            record = self.rulesets[at].record
            assert record and record.entry
            entry = record.entry
            self.account.warn(
                f"{counted(count, 'round')} went by {entry.label}, which was backdated: {entry.by} put it "
                f"in force from {entry.effective}, but only at {entry.recorded}. "
                f"The reason given: {entry.reason}"
            )
        if self.undated:
            rounds = counted(self.undated, "round")
            went = f"{rounds} had no time or fingerprint, and went by the version in force"
            remedy = Remedy("Give another time", "--at")
            self.account.warn(
                f"{went} at the time given." if self.is_at_given else Message(f"{went} now.", remedy)
            )
        if self.unclear:
            self.account.not_checked(
                f"{counted(self.unclear, 'round')} had a date but no time, on a day when the rules changed "
                f"({', '.join(sorted(self._unclear_days))}). Either version may apply, so what is right "
                "under either is taken to be right."
            )
