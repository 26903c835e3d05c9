"""The plain text that opens a filing: what is filed, what each part is, and how to check it."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Iterator

from ..engine.classes import ALL_HANDS
from ..library.filings.archive import MANIFEST
from ..library.filings.basis import HISTORY_TEXT, PREVIOUS, RULESET, is_checked_word_for_word
from ..library.filings.filing import Filing
from ..money import dollars
from ..problems import Problem, cause_only, position
from ..proof.difference import one_in
from ..times import show_time
from .builders.change import changed_topics
from .builders.history import NOT_A_LOGIN, entry_words
from .figures import (
    counted_split_words,
    edge_change_words,
    opponent_in,
    percent,
    player_words,
    players_words,
    side_edge_basis,
)

_WIDTH, _LABEL = 88, 16
_PARTS = {
    "manual.html": "The whole game in words. Open it in a browser.",
    "card.html": "The house way on one sheet, as the dealers have it.",
    "odds.html": "The house edge of each bet, counted over every deal.",
    "changes.html": "What differs from the earlier ruleset, and what that is worth.",
    "test-hands.csv": "Hands for checking an electronic table. Open it in a spreadsheet.",
    "figures.json": "The same counts, for programs.",
    RULESET: "The rules themselves, whole. The papers are written from this file.",
    PREVIOUS: "The earlier ruleset.",
    HISTORY_TEXT: "Each release, approval and withdrawal: who, when and why.",
    MANIFEST: "The SHA-256 digest of each of these files.",
}
_TEST_HANDS = (
    "Give each hand to the table as the dealer's. It is set rightly if its front is the one under 'front', "
    "or any under 'other_right_fronts', which are worth the same or are a second split that the way allows. "
    "The other five cards are the back. T is a ten, Jk is the joker, and s, h, d and c are the suits. A rule "
    "such as two-pair[2,1] is row 2, column 1 of a grid. 'tests' says why the hand is listed.",
    "The hands cover every rule and cell that decides any hand, and both sides of each boundary that makes a "
    "difference. They test how hands are set, and not how bets are paid.",
)
_CHECKING = (
    "That checks each file's digest. It then proves the rules again, counts the odds again, and writes every "
    "paper and test hand again, to compare them with these. It names whatever differs.",
    "It shows that the papers are true of the rules, and not who sent them: a filing is not signed. Compare "
    "the fingerprint and the digests that it prints with those that the casino gave you.",
)


def read_me(filing: Filing, parts: Collection[str]) -> str:
    contents = [_labelled(name, words) for name, words in _PARTS.items() if name in (*parts, MANIFEST)]
    sections = {
        f"Pai Gow Poker filing: {filing.ruleset.title}": ["\n".join(_facts(filing))],
        "History": list(map(_filled, _history(filing))),
        "Warnings": [_filled(_fault(problem)) for problem in filing.warnings],
        "What is in this filing": ["\n".join(contents)],
        "The test hands": list(
            map(_filled, (f"There are {len(filing.hands):,}. {_TEST_HANDS[0]}", _TEST_HANDS[1]))
        ),
        "How to check this filing": [
            f"With {filing.basis.made_with}, run:",
            "    paigow verify FILE.zip",
            *map(_filled, _CHECKING),
        ],
    }
    shown = [f"{title}\n{'-' * len(title)}\n" + "\n\n".join(body) for title, body in sections.items() if body]
    return "\n\n\n".join(shown) + "\n"


def _facts(filing: Filing) -> Iterator[str]:
    ruleset, odds = filing.ruleset, filing.odds
    yield _labelled("Ruleset", ruleset.label)
    yield _labelled("Fingerprint", ruleset.identity.fingerprint)
    yield _labelled("In force from", show_time(ruleset.effective) if ruleset.effective else "No time is set.")
    entry = ruleset.record and ruleset.record.entry
    for line in entry.built_on if entry else filing.basis.built_on:
        yield _labelled("Built on", line)
    if approval := ruleset.approval:
        lapse = "" if ruleset.approval_holds else " It does NOT cover these rules as they are."
        yield _labelled("Approval", f"{approval.authority}, {approval.reference}, {approval.date}.{lapse}")
    else:
        yield _labelled("Approval", "None is recorded.")
    yield _labelled("Proof", f"The house way sets each of the {ALL_HANDS:,} hands, and never fouls.")
    player = player_words(odds.player, best_play=odds.best_play, opponent=opponent_in(odds))
    yield _labelled(
        "House edge", f"{percent(odds.house_edge)} of the main bet, against a player who {player}."
    )
    if counted_split := counted_split_words(filing.ruleset.game):
        yield _labelled("Counted", counted_split)
    for side in odds.side_bets:
        edge = f"{percent(side.house_edge)} at a bet of {dollars(side.bet)}, {side_edge_basis(side)}"
        yield _labelled("Side bet", f"{side.id}: the house edge is {edge}.")
    yield _labelled("Change", _change_words(filing))


def _change_words(filing: Filing) -> str:
    change = filing.change
    if not (change and change.diff.odds):
        return "There is no change report, since no earlier ruleset was named or found."
    diff, price = change.diff, change.diff.odds
    hands = f"1 hand in {one_in(diff.differing):,} is" if diff.differing else "no hand is"
    topics = [name for name, *_ in changed_topics((change.a.game, change.b.game))]
    differing = "; ".join([*topics, *(f"the pays of {table.id}" for table in diff.side_bets)])
    settings = (
        "no setting or pay differs" if diff.same_settings else f"these differ: {differing or 'settings'}"
    )
    if diff.second_splits:
        settings += ". The second splits that are allowed differ"
    players = players_words(price, (change.a.label, change.b.label))
    worth = f"{edge_change_words(price)} That is exact, against {players}. See changes.html."
    return f"Since {change.a.label}, {hands} set differently, and {settings}. {worth}"


def _history(filing: Filing) -> Iterator[str]:
    record = filing.ruleset.record
    if filing.faults:
        yield "THE HISTORY FAILS ITS CHECK. Don't rely on it until the casino has explained this:"
        yield from map(_fault, filing.faults)
    elif record:
        yield "The history holds. When this was filed, no fault was found in its folder."
    if record is None:
        yield "THIS RULESET HAS NO HISTORY. Nothing here shows who released it, when or why."
        return
    for entry in (each for each in filing.history.entries if each.id == filing.ruleset.identity.id):
        backdated = " It was BACKDATED." if entry.backdated else ""
        yield (
            f"Entry {entry.number}: {entry_words(entry)}. Recorded by {entry.by} at {entry.recorded}."
            f"{backdated} Reason: {entry.reason}"
        )
    if record.entry and not is_checked_word_for_word(record.entry):
        yield (
            "This version was adopted along with files that it builds on, so this filing can tie its rules "
            "and its date to the history, but not its wording."
        )
    yield f"The history ends at entry {record.entries}, and its digest is {record.head}"
    yield NOT_A_LOGIN


def _fault(problem: Problem) -> str:
    return f"* {position(problem)}: {cause_only(problem.message)}"


def _filled(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _labelled(label: str, text: str) -> str:
    return _filled(text, label.ljust(_LABEL), " " * _LABEL)
