"""Which known house ways fit the dealer's hands in a log, and where the dealers depart from the best."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import get_args

import numpy as np

from ..dsl.tree import Always
from ..dsl.words import Wording
from ..engine.game import Game
from ..engine.hands import Array, arrange
from ..engine.house_way import Rule
from ..engine.interpreter import NONE, Decisions
from ..engine.settlement.outcomes import SetHands
from ..engine.splits import Split
from ..logs.account import PassedOver
from ..problems import PaigowError, counted
from ..proof.chart import DealtCell, dealt_chart
from ..ruleset.loading import Identity, LoadedRuleset
from ..wording.rules import words_of_rule
from ..wording.writer import words_for_hand
from .dealers_hands import DealersHands, UnreadRow
from .habits import DealerCount, Verdict, verdict_on

_MOST_CELLS_NAMED = 2


@dataclass(frozen=True)
class WayFit:
    """Of the dealer's `hands`, a way sets `agree` as the dealer did.

    Those `alike` agree on the very same hands, so the log can't tell them from it.
    """

    id: str
    title: str
    agree: int
    hands: int
    alike: tuple[str, ...]
    ruleset: Identity


@dataclass(frozen=True)
class Departure:
    """Of the `hands` under a rule of the best way, those that `departed`, with the first as an example."""

    rule: str
    words: str
    verdict: Verdict
    hands: int
    departed: int
    dealers: tuple[DealerCount, ...]
    sheet: str | None
    line: int
    dealt: Split
    by_way: Split


@dataclass(frozen=True)
class UnseenRule:
    """A rule or a cell that decided none of the log's hands; or a grid with many such `cells`."""

    rule: str
    words: str
    cells: tuple[str, ...] = ()


@dataclass(frozen=True)
class Identification:
    """The `ways` come best first. The `departures` and the `unseen_rules` are those of the first."""

    log: str
    hands: int
    ways: tuple[WayFit, ...]
    dealers: tuple[str, ...]
    unnamed: int
    """The hands with no dealer's name."""
    chart: list[list[DealtCell]]
    departures: tuple[Departure, ...]
    unseen_rules: tuple[UnseenRule, ...]
    unread: tuple[UnreadRow, ...]
    passed_over: tuple[PassedOver, ...]
    read_as: tuple[str, ...]
    warnings: tuple[str, ...]


def identify(known: Sequence[LoadedRuleset], hands: DealersHands, log: str) -> Identification:
    """Ways that fit equally well stay in the order of `known`."""
    count = len(hands.dealers)
    if not count:
        raise _nothing_to_judge(hands, log)
    arranged, _ = arrange(np.ascontiguousarray(hands.cards))
    games = [way.game for way in known]
    agreeing = [SetHands.of(game, hands.cards).follow_the_way(game, game.decide(arranged)) for game in games]
    order, names = sorted(range(len(known)), key=lambda at: -int(agreeing[at].sum())), _names(known)

    def fit(at: int) -> WayFit:
        alike = [names[other] for other in order if other != at and (agreeing[other] == agreeing[at]).all()]
        return WayFit(
            names[at], known[at].title, int(agreeing[at].sum()), count, tuple(alike), known[at].identity
        )

    game, account = games[order[0]], hands.account
    decided = game.decide(arranged)
    if unset := int((decided.split == NONE).sum()):
        account.warn(f"{names[order[0]]} has no play for {counted(unset, 'hand')} of the log.")
    as_set = replace(decided, front=SetHands.of(game, hands.cards).front, split=np.zeros(count, dtype=int))
    return Identification(
        log=log,
        hands=count,
        ways=tuple(map(fit, order)),
        dealers=tuple(filter(None, dict.fromkeys(hands.dealers))),
        unnamed=hands.dealers.count(None),
        chart=dealt_chart(game.ranking, arranged, as_set),
        departures=_departures(game, hands, decided, agreeing[order[0]]),
        unseen_rules=_unseen_rules(game, decided),
        unread=tuple(hands.unread),
        passed_over=account.passed_over,
        read_as=tuple(account.read_as),
        warnings=tuple(account.warnings),
    )


def _nothing_to_judge(hands: DealersHands, log: str) -> PaigowError:
    if not hands.unread:
        return PaigowError("no-rounds", f"{log} has no rounds, so there is nothing to identify.")
    first = hands.unread[0]
    return PaigowError(
        "no-rounds", f"{log} has no dealer's hand that can be read. Line {first.line}: {first.reason}"
    )


def _names(known: Sequence[LoadedRuleset]) -> list[str]:
    """Each way's id, with its version where two share one, and then a number if they share that too."""
    ids = Counter(way.identity.id for way in known)
    used: Counter[str] = Counter()
    names = []
    for identity in (way.identity for way in known):
        name = identity.id if ids[identity.id] == 1 else f"{identity.id} {identity.version}"
        used[name] += 1
        names.append(name if used[name] == 1 else f"{name} ({used[name]})")
    return names


def _departures(game: Game, hands: DealersHands, decided: Decisions, agrees: Array) -> tuple[Departure, ...]:
    """Habits first, and then the most frequent."""
    found, departs = [], ~agrees & (decided.split != NONE)
    for index in np.unique(decided.rule[departs]).tolist():
        under = np.flatnonzero(decided.rule == index)
        wrong = under[departs[under]]
        dealt, departed = (Counter(hands.dealers[at] for at in rows) for rows in (under, wrong))
        dealers = tuple(DealerCount(name, count, departed[name]) for name, count in dealt.items() if name)
        cards, (sheet, line) = hands.cards[:, wrong[0]].tolist(), hands.places[wrong[0]]
        found.append(
            Departure(
                rule=game.way.rules[index].id,
                words=words_for_hand(game, cards),
                verdict=verdict_on(dealers),
                hands=len(under),
                departed=len(wrong),
                dealers=dealers,
                sheet=sheet,
                line=line,
                dealt=game.named(game.as_set(cards[:2], cards[2:])),
                by_way=game.named(game.set_hand(cards)),
            )
        )
    return tuple(sorted(found, key=lambda one: (get_args(Verdict).index(one.verdict), -one.departed)))


def _unseen_rules(game: Game, decided: Decisions) -> tuple[UnseenRule, ...]:
    """A cell that no hand of the deck reaches is left out, since no log could show it."""
    reached, seen = np.setdiff1d(game.by_class.rule, [NONE]).tolist(), set(decided.rule.tolist())
    found = []
    for clause, group in groupby(reached, lambda index: game.way.rules[index].clause):
        own = list(group)
        unseen = [game.way.rules[index] for index in own if index not in seen]
        if len(unseen) > _MOST_CELLS_NAMED:
            share = "any" if len(unseen) == len(own) else len(unseen)
            words = f"A chart, with no hand in {share} of its {len(own)} cells."
            found.append(UnseenRule(clause.id, words, tuple(rule.id for rule in unseen)))
        else:
            found += [UnseenRule(rule.id, _words(game, rule)) for rule in unseen]
    return tuple(found)


def _words(game: Game, rule: Rule) -> str:
    """Several cells of a grid may share one line of the manual, so a cell also says which case it is."""
    words = words_of_rule(game, rule)
    if not rule.cell:
        return words
    column = rule.cell[-1]
    case = "the grid's last case" if column == Always() else f"where {Wording().of(column)}"
    return f"{words} Not seen: {case}."
