"""Set a hand from each line of a stream."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from ..cards import parse_hand
from ..engine.explain import Explanation, explain
from ..engine.game import Game
from ..engine.splits import Split
from ..files import TOO_LONG, read_line_groups
from ..problems import PaigowError


class BatchLine(NamedTuple):
    number: int
    result: Split | PaigowError
    explanation: Explanation | None = None


def set_batch(game: Game, stream: BinaryIO, name: str, *, explained: bool) -> Iterator[list[BatchLine]]:
    """The answers come in groups. After each, the stream may have to be waited for."""
    number = answered = 0
    for lines in read_line_groups(stream):
        hands = [(at, hand) for at, line in enumerate(lines, number + 1) if (hand := _hand(line))]
        number, answered = number + len(lines), answered + len(hands)
        splits = game.set_each([hand for _, hand in hands if isinstance(hand, tuple)])
        group = []
        for at, hand in hands:
            result = hand if isinstance(hand, PaigowError) else next(splits)
            if isinstance(result, PaigowError):
                group.append(BatchLine(at, PaigowError(result.code, f"line {at}: {result.message}")))
            else:
                group.append(
                    BatchLine(at, game.named(result), explain(game, result.cards) if explained else None)
                )
        yield group
    if not answered:
        raise PaigowError("no-hands", f"{name} has no hands.")


def _hand(line: str | None) -> tuple[int, ...] | PaigowError | None:
    """None for a line that is empty, or only a comment."""
    if line is None:
        return PaigowError("line-too-long", TOO_LONG)
    text = line.partition("#")[0]
    try:
        return parse_hand(text) if text.strip().strip(',;\t "\x1a\ufeff') else None
    except PaigowError as error:
        return error
