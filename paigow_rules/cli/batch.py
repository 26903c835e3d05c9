"""paigow set --batch"""

from __future__ import annotations

import select
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import BinaryIO

from ..cards import parse_hand
from ..engine.explain import Explanation, explain
from ..engine.game import Game, Split
from ..files import TOO_LONG, read_lines, reading
from ..problems import PaigowError
from ..reports.data import error_data
from ..ruleset.rulebook import Rulebook
from .output import FOUND_SOMETHING, print_json, report_error
from .terminal import paragraph, say, split_cards

_LARGEST_GROUP = 2048

_Line = tuple[int, tuple[int, ...] | PaigowError]


def set_batch(
    rulebook: Rulebook, name: str, print_explanation: Callable[[Explanation], None] | None, as_json: bool
) -> int:
    lines = bad = 0
    with nullcontext(sys.stdin.buffer) if name == "-" else reading(name) as stream:
        for group in _groups(stream):
            for number, result in _results(rulebook.game, group):
                lines += 1
                if isinstance(result, PaigowError):
                    bad += 1
                    _print_error(result, number, as_json)
                    continue
                why = (
                    explain(rulebook.game, parse_hand(result.front + result.back))
                    if print_explanation
                    else None
                )
                if as_json:
                    more = {"explanation": why} if why else {}
                    print_json({"line": number}, result, more, ruleset=rulebook.identity, one_line=True)
                    continue
                say(split_cards(result), f"  {result.front_name} / {result.back_name}  {result.rule}")
                if why and print_explanation:
                    paragraph(why.text, 2, "text     ")
                    print_explanation(why)
            sys.stdout.flush()
    if not lines:
        raise PaigowError("no-hands", f"{'Standard input' if name == '-' else name} has no hands.")
    return FOUND_SOMETHING if bad else 0


def _print_error(error: PaigowError, number: int, as_json: bool) -> None:
    located = PaigowError(error.code, f"line {number}: {error.message}")
    if as_json:
        print_json({"line": number}, error_data(located), one_line=True)
    else:
        sys.stdout.flush()
        report_error(located, as_json=False)


def _groups(stream: BinaryIO) -> Iterator[list[_Line]]:
    """Lines in groups for the interpreter. A group ends early if more input would mean a wait."""
    group: list[_Line] = []
    may_wait = not stream.seekable()
    for number, line in enumerate(read_lines(stream), 1):
        try:
            if line is None:
                raise PaigowError("line-too-long", TOO_LONG)
            text = line.partition("#")[0]
            if text.strip().strip(',;\t "\x1a\ufeff'):
                group.append((number, parse_hand(text)))
        except PaigowError as error:
            group.append((number, error))
        if group and (len(group) == _LARGEST_GROUP or (may_wait and not _has_more(stream))):
            yield group
            group = []
    yield group


def _has_more(stream: BinaryIO) -> bool:
    try:
        return bool(select.select([stream], [], [], 0)[0])
    except (OSError, ValueError):
        return not stream.isatty()


def _results(game: Game, group: list[_Line]) -> Iterator[tuple[int, Split | PaigowError]]:
    splits = game.set_each([hand for _, hand in group if isinstance(hand, tuple)])
    return ((number, hand if isinstance(hand, PaigowError) else next(splits)) for number, hand in group)
