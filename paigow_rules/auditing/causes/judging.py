"""Try each possible cause on a sample of the log, and say which explain a run of findings.

A cause must put right several rounds, and spoil at most a quarter as many. If it does not hold for the whole
log, it may for one table, dealer or stretch of time that has nearly all the rounds that it puts right.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...engine.game import Game
from ...engine.hands import Array
from ...logs.account import Account
from ...logs.blocks import Block
from ...logs.dealt import UNKNOWN, Dealt
from ...logs.round_times import RoundTimes, clock_moment
from ...problems import Message, PaigowError, counted, listing
from ...times import show_time
from ..batches import Batch
from ..checks import Steps
from ..expected import Due
from ..find_faults import disagreeing_rows
from ..log_faults import set_aside_unplayable
from ..pay_columns import PayColumns
from . import trials
from .sample import Part, Sample
from .trials import Rivals, Trial

_FEWEST, _FEWEST_IN_A_SCOPE, _PLENTY = 3, 5, 10
_LEAST_SHARE_EXCUSED = 1 / 20
"""Of the rounds. Lifting a limit spoils nothing, so it is a cause only if the limit was often broken."""


def _enough(faulty_rounds: int) -> float:
    """How many rounds make a run."""
    return max(_FEWEST, min(_PLENTY, faulty_rounds / 2))


class _Result(NamedTuple):
    """The rounds that a trial mends and spoils within a `scope`, which is empty for the whole log."""

    trial: Trial
    scope: str
    mended: float
    spoilt: float
    is_overwhelming: bool
    equals: Sequence[str] = ()
    """Other shipped rulesets that fit just as well."""

    @property
    def worth(self) -> tuple[bool, float]:
        return not self.scope, self.mended - self.spoilt


class Judge:
    """Tries causes on the sample of one log. `games` are those that it was audited by."""

    def __init__(
        self, sample: Sample, games: Sequence[Game], times: RoundTimes, pay_columns: PayColumns
    ) -> None:
        self.sample, self.games, self.pay_columns = sample, games, pay_columns
        self.times, self.finds_it_misread = times, False
        """Set where columns are so surely misread that nobody can be blamed."""

    def causes(self, rivals: Callable[[], Rivals], codes: Mapping[str | None, int]) -> list[Message]:
        """`codes` has the rounds with each kind of finding. A cause is tried only on a run of its kind.

        A column that the user named is taken at the user's word, and never voids the audit.
        """
        runs = {code for code, rounds in codes.items() if rounds >= _enough(self.sample.faulty.rounds)}
        if not (runs and self.sample.faulty.rounds):
            return []
        faulty = self._try_as_audited()
        if misread := self._best(trials.misread_columns(self.batches[0])):
            is_named = any(name in self.pay_columns.chosen for name in misread.trial.columns)
            self.finds_it_misread = misread.is_overwhelming and not is_named
            return [self._words(misread)]
        game = self.games[int(np.bincount(self.parts[0].versions % len(self.games)).argmax())]
        families = trials.other_games(game, faulty, runs, rivals)
        results = sorted(filter(None, map(self._best, families)), key=lambda found: found.worth, reverse=True)
        return list(map(self._words, results))

    def _try_as_audited(self) -> list[Steps]:
        """Set up the sample's arrays, which are by round, and give the steps of its faulty parts."""
        faulty = list(self.sample.faulty.parts())
        self.parts = [*faulty, *self.sample.sound.parts()]
        self.batches = [self._batch(part, Trial("")) for part in self.parts]
        steps, misfits = zip(*self._each_part(Trial("")), strict=True)
        self.misfits = np.concatenate(misfits)
        self.is_faulty = np.arange(len(self.misfits)) < sum(map(len, misfits[: len(faulty)]))
        faulty_weight = self.sample.faulty.rounds / max(int(self.is_faulty.sum()), 1)
        sound_weight = self.sample.sound.rounds / max(int((~self.is_faulty).sum()), 1)
        self.weight = np.where(self.is_faulty, faulty_weight, sound_weight)
        self.sound_weight = max(sound_weight, 1)
        return list(steps[: len(faulty)])

    def _batch(self, part: Part, trial: Trial) -> Batch:
        columns = {trial.renamed.get(name, name): cells for name, cells in part.block.columns.items()}
        block = Block(part.block.lines, columns)
        batch = Batch(Dealt(block), self.times.of(block), self.games)
        set_aside_unplayable(batch)
        batch.set_apart_dealers_hands()
        trial.reread(batch)
        return batch

    def _each_part(self, trial: Trial) -> Iterator[tuple[Steps, Array]]:
        """Each part's steps under a trial, and which of its rounds don't fit."""
        games = [trial.change(game) or game for game in self.games]
        # Columns that are read in another way must show their meanings afresh.
        afresh = PayColumns("", Account(), self.pay_columns.chosen)
        pay_columns = afresh if trial.columns else self.pay_columns
        for part, audited in zip(self.parts, self.batches, strict=True):
            batch = self._batch(part, trial) if trial.columns else audited
            due = Due(batch, games, part.versions[batch.first] % len(games))
            steps = Steps(batch, due, pay_columns.returned(batch, due, is_a_trial=True))
            wrong = np.where(batch.playable | batch.setting_only, disagreeing_rows(steps), ~batch.void)
            yield steps, batch.in_any_row(wrong)

    def _best(self, family: Iterable[Trial]) -> _Result | None:
        results = list(filter(None, map(self._result, family)))
        best = max(results, key=lambda found: found.worth, default=None)
        if not (best and best.trial.rival):
            return best
        equals = dict.fromkeys(found.trial.rival for found in results if found.worth == best.worth)
        return best._replace(equals=list(equals)[1:])

    def _result(self, trial: Trial) -> _Result | None:
        if not any(map(trial.change, self.games)):
            return None
        parts, misfits = self._each_part(trial), np.zeros(0, dtype=bool)
        wrong_before = self.is_faulty & self.misfits
        try:
            for _, wrong in parts:
                misfits = np.append(misfits, wrong)
                # Most trials mend too little, and the sound rounds need not be tried.
                mended = wrong_before[: len(misfits)] & ~misfits
                if len(misfits) >= self.is_faulty.sum() and mended.sum() < _enough(wrong_before.sum()):
                    return None
        except PaigowError:
            return None
        spoilt = misfits & ~self.misfits
        for scope, inside in self._scopes(mended):
            gain, loss, size = (
                float(self.weight[rounds & inside].sum()) for rounds in (mended, spoilt, inside)
            )
            # A thin sample may have missed a sound round that is spoilt.
            needed = size * _LEAST_SHARE_EXCUSED if trial.only_excuses else 4 * (loss + self.sound_weight - 1)
            if gain >= needed:
                deals = set(self._cells("dealer_back")[mended])
                is_overwhelming = not scope and 3 * gain >= size and len(deals) >= _PLENTY
                return _Result(trial, scope, gain, loss, is_overwhelming)
        return None

    def _scopes(self, mended: Array) -> Iterator[tuple[str, Array]]:
        """The whole log, and then each part of it that has nearly all the mended rounds."""
        yield "", np.ones(len(mended), dtype=bool)
        if mended.sum() < _FEWEST_IN_A_SCOPE:
            return
        for column, words in (("table", "at table"), ("dealer_id", "dealt by")):
            keys = np.concatenate([batch.dealt.names(column)[batch.first] for batch in self.batches])
            cells = self._cells(column)
            _, examples, counts = np.unique(keys[mended], return_index=True, return_counts=True)
            example = np.flatnonzero(mended)[examples[counts.argmax()]]
            if cells[example] and counts.max() >= 0.9 * mended.sum():
                yield f"{words} {' '.join(cells[example].split())}", keys == keys[example]
        clock = np.concatenate([batch.times.clock[batch.first] for batch in self.batches])
        start, end = int(clock[mended].min()), int(clock[mended].max())
        if start != UNKNOWN:
            span = f"from {show_time(clock_moment(start))} to {show_time(clock_moment(end))}"
            yield span, (start <= clock) & (clock <= end)

    def _cells(self, column: str) -> Array:
        return np.concatenate([batch.block[column][batch.first] for batch in self.batches])

    def _words(self, found: _Result) -> Message:
        sample = self.sample
        about = "about " if min(sample.faulty.chance, sample.sound.chance) < 1 else ""
        scope = f", in the rounds {found.scope}" if found.scope else ""
        mended = min(round(found.mended), sample.faulty.rounds)
        effect = f"That would explain {about}{mended:,} of the {sample.faulty.rounds:,} rounds with findings"
        if found.spoilt:
            effect += f", though {about}{counted(round(found.spoilt), 'other round')} would then have one"
        if found.equals:
            effect += f". The log fits {listing(found.equals, 'and')} just as well"
        return Message(f"{found.trial.words}{scope}. {effect}.", found.trial.remedy)
