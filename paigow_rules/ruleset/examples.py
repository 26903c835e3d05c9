"""Replay the examples that a ruleset's authors wrote beside its rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..cards import rank_label, written
from ..engine.game import Game
from ..engine.house_way import Clause, Example
from ..engine.splits import SetHand, Split
from ..problems import Problems
from .loading import LoadedRuleset


@dataclass(frozen=True)
class Replay:
    """`fault` says why the example does not hold. `overruled` means that a child's rule decides it."""

    clause: Clause
    example: Example
    split: Split | None
    fault: str | None
    inherited: bool
    overruled: bool

    @property
    def lapsed(self) -> bool:
        """An inherited example that no longer holds, which the manual and the flat YAML leave out."""
        return self.inherited and self.fault is not None


def replay_examples(ruleset: LoadedRuleset) -> list[Replay]:
    game = ruleset.game
    examples = [(clause, example) for clause in game.way.clauses for example in clause.examples]
    replays = []
    for (clause, example), result in zip(examples, game.set_each([e.hand for _, e in examples]), strict=True):
        played = result if isinstance(result, SetHand) else None
        deciding = game.rules[played.rule] if played else None
        if played is None or deciding is None:
            fault: str | None = "the house way has no split for it"
        elif deciding.clause is not clause:
            fault = f"rule '{deciding.id}' decides it"
        else:
            fault = _mismatch(game, example, played)
        split = game.named(played) if played else None
        inherited = example.place.file != ruleset.file
        overruled = inherited and deciding is not None and deciding.place.file != example.place.file
        replays.append(Replay(clause, example, split, fault, inherited, overruled))
    return replays


def check_examples(ruleset: LoadedRuleset, problems: Problems) -> None:
    for replay in replay_examples(ruleset):
        if replay.fault is None or replay.overruled:
            continue
        rule, hand, place = replay.clause.id, written(replay.example.hand), replay.example.place
        if replay.inherited:
            message = (
                f"Under {ruleset.identity.id}, this inherited example of rule '{rule}' no longer holds: "
                f"{replay.fault}. If that is intended, replace the rule and give it a new example."
            )
            problems.add("inherited-example", message, place, "warning", rule=rule, hand=hand)
        else:
            message = f"This example of rule '{rule}' does not hold: {replay.fault}."
            problems.add("example-fails", message, place, rule=rule, hand=hand)


def example_of(game: Game, hand: Sequence[int]) -> dict[str, str]:
    """As it is written in a file."""
    split = game.named(game.set_hand(hand))
    return {"hand": written(hand), "front": " ".join(split.front), "back": split.back_name}


def _mismatch(game: Game, example: Example, played: SetHand) -> str | None:
    split = game.named(played)
    if example.front_cards:
        expected = game.with_front(example.hand, example.front_cards, "The front")
        if expected.worth != played.worth:
            return f"the rule plays {split}, not {game.named(expected)}"
    elif game.ranking.value_of(played.front_strength).ranks != example.front_ranks:
        return f"the rule plays {split}, not {'-'.join(map(rank_label, example.front_ranks))} in front"
    if example.back and example.back != split.back_name:
        return f"the rule plays {split}, whose back is {split.back_name}, not {example.back}"
    return None
