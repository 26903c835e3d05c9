"""Replay the examples that stand beside the lines of side bets."""

from __future__ import annotations

from dataclasses import dataclass

from ..cards import written
from ..engine.settlement.outcomes import paying_lines
from ..engine.side_bet import LineExample, PayLine, SideBet
from ..problems import Problems, quote
from .loading import LoadedRuleset


@dataclass(frozen=True)
class LineReplay:
    """`fault` says why the example does not hold."""

    side_bet: SideBet
    line: PayLine
    example: LineExample
    fault: str | None
    lapsed: bool
    """An inherited example that no longer holds, which the manual and the flat YAML leave out."""


def replay_lines(ruleset: LoadedRuleset) -> list[LineReplay]:
    replays = []
    for side_bet in ruleset.game.side_bets.values():
        examples = [(line, example) for line in side_bet.lines for example in line.examples]
        if not examples:
            continue
        paying = paying_lines(ruleset.game, side_bet, [(shown.player, shown.dealer) for _, shown in examples])
        for (line, example), hit in zip(examples, map(side_bet.hit, paying), strict=True):
            fault = f"line {quote(hit.name)} pays it" if hit.name else "no line fits it"
            fault += ", with its first two cards in front" if side_bet.as_set else ""
            holds = line in hit.lines
            lapsed = not holds and example.place.file != ruleset.file
            replays.append(LineReplay(side_bet, line, example, None if holds else fault, lapsed))
    return replays


def check_line_examples(ruleset: LoadedRuleset, problems: Problems) -> None:
    for replay in replay_lines(ruleset):
        example, of = replay.example, f"example of line {quote(replay.line.name)} of '{replay.side_bet.id}'"
        hand = written(example.player or example.dealer)
        if replay.lapsed:
            message = (
                f"Under {ruleset.identity.id}, this inherited {of} no longer holds: {replay.fault}. "
                "If that is intended, give the line new 'examples'."
            )
            problems.add("inherited-example", message, example.place, "warning", hand=hand)
        elif replay.fault:
            problems.add(
                "example-fails", f"This {of} does not hold: {replay.fault}.", example.place, hand=hand
            )
