"""Settle a whole table from a round file, in YAML or JSON, or from the same as a mapping."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..cards import check_one_deck, parse_hand
from ..engine.game import Game
from ..engine.settlement.views import Bank, Seat, Table, refuse_foul, settle_table
from ..engine.wager import MAIN, MOST_SEATS, ShiftLimits
from ..files import Decoder, Stream, decode, name_of, read_some
from ..money import Amount, dollars, parse_cents
from ..problems import PaigowError, Problems, did_you_mean, listing, position, prefixed, quote
from ..ruleset.lookup import LARGEST_FILE, read_bytes
from ..ruleset.nodes import Map, Node, Seq, plain
from ..ruleset.reader import read_yaml
from ..ruleset.source import Source
from .rounds import accept_side_bets, chosen_split

RoundSource = str | os.PathLike[str] | Stream | Mapping[str, Any]

_KEYS = ("dealer", "seats", "banker", "dealer_bet", "co_bank", "meters")
_SEAT_KEYS = ("seat", "cards", "front", "bet", "side_bets")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def settle_round_file(
    game: Game,
    source: RoundSource,
    limits: ShiftLimits,
    meters: Mapping[str, Amount],
    *,
    encoding: str | None = None,
) -> tuple[Table, list[str]]:
    """The settled round, and any warnings. `meters` win over those in the file."""
    warnings: list[str] = []
    node = None if isinstance(source, Mapping) else _read(source, encoding, warnings.append)
    reader = _RoundReader(game.with_limits(limits), node)
    table = reader.settle(source if node is None else plain(node), meters)
    return table, warnings + reader.warnings


def _read(source: str | os.PathLike[str] | Stream, encoding: str | None, warn: Callable[[str], None]) -> Node:
    if isinstance(source, str | os.PathLike):
        name, data = os.fspath(source), read_bytes(Path(source))
    else:
        name, data = name_of(source, "the round"), read_some(source, LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise PaigowError("bad-round", f"{name} is over 1 MB, and so is not one round.")
    problems = Problems()
    node = read_yaml(Source(name, decode(data, Decoder(name, encoding, warn))), problems)
    if node is None or problems.failed:
        first = problems.in_order()[0]
        raise PaigowError("bad-round", prefixed(f"{position(first)}: ", first.message))
    return node


class _RoundReader:
    def __init__(self, game: Game, node: Node | None) -> None:
        self.game, self.node = game, node
        self.warnings: list[str] = []
        self.dealt: dict[str, tuple[int, ...]] = {}

    def settle(self, written: Any, meters: Mapping[str, Amount]) -> Table:
        self._check_keys(written, "A round", _KEYS, _KEYS[:2])
        with self._at("meters"):
            self.game = self.game.with_meters(_amounts(written.get("meters")))
        self.game = self.game.with_meters(meters)
        with self._at("dealer"):
            dealer = self.game.set_hand(self._deal(written["dealer"], "The dealer's hand"))
        with self._at("seats"):
            if not (isinstance(written["seats"], list | tuple) and 0 < len(written["seats"]) <= MOST_SEATS):
                raise PaigowError("bad-round", f"'seats' is a list of 1 to {MOST_SEATS} seats.")
        bank = self._bank(written)
        seats = [self._seat(entry, at, bank) for at, entry in enumerate(written["seats"])]
        with self._at("banker"):
            if bank and bank.seat not in [seat.number for seat in seats]:
                raise PaigowError("bad-round", f"Seat {bank.seat} banks, and is not among the seats.")
        return settle_table(self.game, sorted(seats, key=lambda seat: seat.number), dealer, bank)

    def _bank(self, written: Mapping[str, Any]) -> Bank | None:
        with self._at("co_bank"):
            co_bank = _TRUTHS.get(str(written.get("co_bank") or False).casefold())
            if co_bank is None:
                raise PaigowError("bad-round", "'co_bank' is true or false.")
        with self._at("dealer_bet"):
            bet = parse_cents(written.get("dealer_bet") or 0, "The dealer's bet")
            if bet and co_bank:
                raise PaigowError("bad-round", "With a co-banker, the dealer has no bet.")
            if bet > self.game.wager.limits.maximum:
                most = dollars(self.game.wager.limits.maximum)
                raise PaigowError("bet-refused", f"The dealer's bet is above the maximum of {most}.")
        with self._at("banker"):
            if written.get("banker") is None:
                if bet or co_bank:
                    raise PaigowError(
                        "bad-round", "'dealer_bet' and 'co_bank' need a 'banker', the seat that banks."
                    )
                return None
            self.game.require_banking()
            return Bank(_seat_number(written["banker"]), bet, co_bank)

    def _seat(self, written: Any, at: int, bank: Bank | None) -> Seat:
        self._check_keys(written, "A seat", _SEAT_KEYS, _SEAT_KEYS[:2], "seats", at)
        with self._at("seats", at, "seat"):
            number = _seat_number(written["seat"])
            if f"Seat {number}" in self.dealt:
                raise PaigowError("bad-round", f"Seat {number} is given twice.")
        banks = bank is not None and bank.seat == number
        with self._at("seats", at, "cards"):
            cards = self._deal(written["cards"], f"Seat {number}")
        with self._at("seats", at, "front"):
            hand = chosen_split(self.game, cards, written.get("front"), f"The front of seat {number}")
            if not banks:
                refuse_foul(self.game, hand)
            elif bank and bank.co_bank and hand.worth != self.game.set_hand(cards).worth:
                right = self.game.named(self.game.set_hand(cards))
                raise PaigowError("bad-round", f"A co-banker sets by the house way, which plays {right}.")
        with self._at("seats", at, "side_bets"):
            bets = accept_side_bets(self.game, _amounts(written.get("side_bets")), banking=bool(banks))
        with self._at("seats", at, "bet"):
            if not banks:
                if written.get("bet") is None:
                    raise PaigowError("bad-round", f"Seat {number} needs a 'bet'.")
                bets[MAIN] = self.game.wager.limits.accept(written["bet"])
            elif written.get("bet") is not None:
                self.warnings.append(f"Seat {number} banks, so its 'bet' is not played.")
        return Seat(number, hand, bets)

    def _deal(self, cards: Any, label: str) -> tuple[int, ...]:
        self.dealt[label] = parse_hand(cards, 7, label)
        check_one_deck(self.dealt)
        return self.dealt[label]

    def _check_keys(
        self, written: Any, what: str, keys: tuple[str, ...], needed: tuple[str, ...], *path: str | int
    ) -> None:
        for key in written if isinstance(written, Mapping) else ():
            with self._at(*path, key):
                if key not in keys:
                    hint = did_you_mean(str(key), keys) or f" The keys are {listing(keys, 'and')}."
                    raise PaigowError("bad-round", f"{quote(str(key))} is not a key here.{hint}")
        with self._at(*path):
            if not isinstance(written, Mapping) or any(written.get(key) is None for key in needed):
                raise PaigowError("bad-round", f"{what} needs {listing(map(quote, needed), 'and')}.")

    @contextmanager
    def _at(self, *path: str | int) -> Iterator[None]:
        """Put a place in the file before any error: that of `path`, or of as much of it as is there."""
        try:
            yield
        except PaigowError as error:
            raise PaigowError(error.code, prefixed(f"{self._place_of(path)}: ", error.message)) from None

    def _place_of(self, path: tuple[str | int, ...]) -> str:
        node = self.node
        if node is None:
            steps = [f"entry {step + 1}" if isinstance(step, int) else str(step) for step in path]
            return ", ".join(steps) or "The round"
        for step in path:
            if isinstance(node, Map):
                node = node.values.get(str(step), node)
            elif isinstance(node, Seq) and isinstance(step, int):
                node = node.items[step]
        return f"{node.place.file}:{node.place.line}:{node.place.column}"


def _seat_number(written: Any) -> int:
    if str(written) not in map(str, range(1, MOST_SEATS + 1)):
        raise PaigowError(
            "bad-round", f"A seat is a number from 1 to {MOST_SEATS}, not {quote(str(written))}."
        )
    return int(written)


def _amounts(written: Any) -> Mapping[str, Amount]:
    if written is not None and not isinstance(written, Mapping):
        raise PaigowError("bad-round", "Write each name with its amount, as in {name: 5}.")
    return {str(name): amount for name, amount in (written or {}).items()}
