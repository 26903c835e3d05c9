"""Put a manual's statements in the order in which a dealer would let them decide.

Within a kind of hand, what is said of runs comes first, then exceptions, and then the narrower of two lines.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..engine.hands import Array
from ..wording.reader.lines import Manual
from ..wording.reader.plays import NO_RUN
from ..wording.reader.remarks import EXCEPTIONS_FIRST, FIRST_FITS, IN_ORDER
from ..wording.reader.statements import AS_TWO_PAIR, HAS_RUN, KIND_TESTS, Branch, Deck, Statement, negated


@dataclass(frozen=True, eq=False)
class Entry:
    """One rule to be: for hands of a `kind` that pass `when`, the play of `branch`.

    It comes from a `statement`, or it stands for the `question` with that id, or both.
    """

    kind: str
    when: tuple[str, ...]
    branch: Branch
    statement: Statement | None = None
    question: str | None = None

    @property
    def tests(self) -> tuple[str, ...]:
        return (*KIND_TESTS[self.kind], *self.when)


def in_order(manual: Manual, deck: Deck) -> dict[str, list[Entry]]:
    statements = list(dict.fromkeys(statement for line in manual.lines for statement in line.statements))
    ordered = {kind: _sorted([s for s in statements if s.kind == kind], manual, deck) for kind in KIND_TESTS}
    two_pair = [entry for entry in ordered["two-pair"] if not entry.branch.is_about_runs]
    ordered["quads"] = [made for entry in ordered["quads"] for made in _as_two_pair(entry, two_pair)]
    by_category = [entry for entry in ordered["no-pair"] if entry.statement and entry.statement.standing[2]]
    ordered["two-pair"] = [made for entry in ordered["two-pair"] for made in _by_category(entry, by_category)]
    return ordered


def claimed(entries: list[Entry], deck: Deck) -> list[Array]:
    """The classes that each entry decides, if the first that fits decides."""
    left, found = deck.passing(()), []
    for entry in entries:
        found.append(left & deck.passing(entry.tests))
        left &= ~found[-1]
    return found


def shielded(entries: list[Entry], deck: Deck) -> list[Entry]:
    """The entries, less those that send a run to the kind's own rule. Later ones for runs leave those out."""
    kept, sent = list[Entry](), list[Entry]()
    for entry in entries:
        if entry.branch.play is None:
            sent.append(entry)
            continue
        for other in sent if entry.branch.is_about_runs else ():
            if deck.passing(entry.tests + other.when).any():
                own = [test for test in other.when if test not in entry.when]
                entry = replace(entry, when=(*entry.when, negated(own)))
        kept.append(entry)
    return [entry for entry, hands in zip(kept, claimed(kept, deck), strict=True) if hands.any()]


def _sorted(statements: list[Statement], manual: Manual, deck: Deck) -> list[Entry]:
    keyed, covered = [], list(map(deck.covered, statements))
    for at, statement in enumerate(statements):
        spare, standing, strength = statement.standing
        size = int(np.count_nonzero(covered[at]))
        for other, its_hands in zip(statements, covered, strict=True):
            # A line that starts with "otherwise" gives way to other lines, but not to one that takes it in.
            if other.standing[1] < standing == 0 and not (its_hands & ~covered[at]).any():
                standing = other.standing[1]
        if standing > 0 and manual.conventions & {EXCEPTIONS_FIRST, IN_ORDER}:
            size = strength = 0
        if FIRST_FITS in manual.conventions:
            # A line that an earlier one takes in can only be an exception to it.
            first = next(place for place, hands in enumerate(covered) if not (covered[at] & ~hands).any())
            size += first * len(covered[at])
        if statement.ignores_runs:
            entry = Entry(statement.kind, (*statement.scope, HAS_RUN), NO_RUN, statement)
            keyed.append(((False, -spare, -standing, 0, size, 0, at), entry))
        is_about_runs = True
        for branch in statement.branches:
            is_about_runs &= branch.is_about_runs
            entry = Entry(
                statement.kind,
                (*statement.scope, *branch.when),
                replace(branch, is_about_runs=is_about_runs),
                statement,
            )
            is_later = not is_about_runs and IN_ORDER not in manual.conventions
            branches = 0 if IN_ORDER in manual.conventions else len(statement.branches)
            keyed.append(((is_later, -spare, -standing, -strength, size, -branches, at), entry))
    return [entry for _, entry in sorted(keyed, key=lambda pair: pair[0])]


def _as_two_pair(entry: Entry, two_pair: list[Entry]) -> Iterator[Entry]:
    """Four of a kind "as two pair" takes the lines for two pair, with both pairs of its own rank."""
    if entry.branch.play != AS_TWO_PAIR:
        yield entry
        return
    for model in two_pair:
        when = tuple(re.sub("(high|low) pair", "quad rank", test) for test in model.when)
        is_split = model.branch.name == "split-pairs"
        branch = Branch((), "split quads", "split-quads") if is_split else Branch((), "keep", "keep-quads")
        yield Entry("quads", (*entry.when, *when), branch, entry.statement)


def _by_category(entry: Entry, lines: list[Entry]) -> Iterator[Entry]:
    """Where two pair plays a run without saying which, the lines for each category of run say so."""
    if entry.branch.play == "run" and entry.branch.leaves_choice:
        for line in lines:
            yield replace(line, kind=entry.kind, when=tuple(dict.fromkeys(entry.when + line.when)))
    yield entry
