"""Set a hand from each line of a stream."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from ..cards import parse_hand
from ..engine.game import Game
from ..engine.splits import SetHand, Split
from ..files import TOO_LONG, Decoder, read_line_groups
from ..problems import PaigowError, prefixed
from ..wording.explain import Explanation, explain


class BatchLine(NamedTuple):
    """The answer to one line of a batch: its split, or why it has none."""

    number: int
    result: Split | PaigowError
    explanation: Explanation | None = None


def set_batch(
    game: Game,
    stream: BinaryIO,
    name: str,
    *,
    explained: bool,
    encoding: str | None = None,
    warn: Callable[[str], object] = warnings.warn,
) -> Iterator[list[BatchLine]]:
    """Set each line's hand. The answers come in groups, after each of which the stream may be waited for.

    `warn` is told how the stream was read, if it isn't Unicode and no `encoding` is named.
    """

    def answer(at: int, result: SetHand | PaigowError) -> BatchLine:
        if isinstance(result, PaigowError):
            return BatchLine(at, PaigowError(result.code, prefixed(f"line {at}: ", result.message)))
        return BatchLine(at, game.named(result), explain(game, result.cards) if explained else None)

    number = answered = 0
    for lines in read_line_groups(stream, Decoder(name, encoding, warn)):
        hands = [(at, hand) for at, line in enumerate(lines, number + 1) if (hand := _hand(line))]
        number, answered = number + len(lines), answered + len(hands)
        splits = game.set_each([hand for _, hand in hands if isinstance(hand, tuple)])
        yield [answer(at, hand if isinstance(hand, PaigowError) else next(splits)) for at, hand in hands]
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
