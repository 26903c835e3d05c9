"""Read and settle a whole table, from a round file, in YAML or JSON, or from the same as a mapping."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ..auditing.dispute import DealtRound
from ..cards import check_one_deck, parse_hand
from ..engine.game import Game
from ..engine.settlement.views import Bank, Seat, Table, refuse_foul
from ..engine.splits import SetHand
from ..engine.wager import MAIN
from ..files import Decoder, Stream, decode, name_of, read_some
from ..money import Amount, dollars, parse_cents
from ..problems import PaigowError, Problems, did_you_mean, listing, position, prefixed, quote
from ..ruleset.lookup import LARGEST_FILE, read_bytes
from ..ruleset.nodes import Map, Node, Seq, plain
from ..ruleset.reader import read_yaml
from ..ruleset.source import Source
from .rounds import accept_side_bets, chosen_split, meter_warnings, staked

RoundSource = str | os.PathLike[str] | Stream | Mapping[str, Any]
_KeyPath = tuple[str | int, ...]

_KEYS = ("dealer", "seats", "banker", "dealer_bet", "co_bank", "stake", "action", "meters")
_SEAT_KEYS = ("seat", "cards", "front", "bet", "side_bets")
_DISPUTE_KEYS, _DISPUTED_SEAT_KEYS = ("dealer_front",), ("paid", "net")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_bad_round = partial(PaigowError, "bad-round")


class RoundFile:
    """A round as it is written, and any `warnings` about it."""

    def __init__(self, source: RoundSource, encoding: str | None = None) -> None:
        self.warnings: list[str] = []
        self._node = None if isinstance(source, Mapping) else _read(source, encoding, self.warnings.append)
        self._written: Any = source if self._node is None else plain(self._node)

    @property
    def is_disputed(self) -> bool:
        """Whether it says how the dealer set, or what anybody was paid."""
        if not isinstance(self._written, Mapping):
            return False
        seats = self._written.get("seats")
        parts = [self._written, *(seats if isinstance(seats, list) else [])]
        keys = {*_DISPUTE_KEYS, *_DISPUTED_SEAT_KEYS}
        return any(keys & part.keys() for part in parts if isinstance(part, Mapping))

    def dealt(self, game: Game, meters: Mapping[str, Amount], *, disputed: bool) -> DealtRound:
        """`meters` win over those in the file. A `disputed` round may break the limits and the house way."""
        return _RoundReader(game, self._place_of, self.warnings.append, disputed).read(self._written, meters)

    def settled(self, game: Game, meters: Mapping[str, Amount]) -> Table:
        dealt = self.dealt(game, meters, disputed=False)
        table = dealt.settled()
        sides = [side for seat in table.seats for side in seat.side_bets]
        self.warnings += meter_warnings(dealt.game, sides, dealt.meters)
        return table

    def _place_of(self, path: _KeyPath) -> str:
        """The place of `path` in the file, or of as much of it as is there."""
        node = self._node
        if node is None:
            steps = [f"entry {step + 1}" if isinstance(step, int) else str(step) for step in path]
            return f"{', '.join(steps) or 'The round'}: "
        for step in path:
            if isinstance(node, Map):
                node = node.values.get(str(step), node)
            elif isinstance(node, Seq) and isinstance(step, int):
                node = node.items[step]
        return f"{node.place.file}:{node.place.line}:{node.place.column}: "


def read_form(game: Game, written: Mapping[str, Any]) -> DealtRound:
    """A disputed round from a form, whose errors name a seat and not a place in a file."""

    def place_of(path: _KeyPath) -> str:
        match path:
            case ("seats", int(at), "bet" | "side_bets" | "paid" | "net"):
                return f"Seat {written['seats'][at]['seat']}: "
        return ""

    def refuse(warning: str) -> None:
        raise _bad_round(warning)

    return _RoundReader(game, place_of, refuse, disputed=True).read(written, {})


def _read(source: str | os.PathLike[str] | Stream, encoding: str | None, warn: Callable[[str], None]) -> Node:
    if isinstance(source, str | os.PathLike):
        name, data = os.fspath(source), read_bytes(Path(source))
    else:
        name, data = name_of(source, "the round"), read_some(source, LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise _bad_round(f"{name} is over 1 MB, and so is not one round.")
    problems = Problems()
    node = read_yaml(Source(name, decode(data, Decoder(name, encoding, warn))), problems)
    if node is None or problems.failed:
        first = problems.in_order()[0]
        raise _bad_round(prefixed(f"{position(first)}: ", first.message))
    return node


class _RoundReader:
    """`place_of` gives the words that go before an error."""

    def __init__(
        self, game: Game, place_of: Callable[[_KeyPath], str], warn: Callable[[str], None], disputed: bool
    ) -> None:
        self.game, self.place_of, self.warn, self.disputed = game, place_of, warn, disputed
        self.dealt: dict[str, tuple[int, ...]] = {}
        self.paid: dict[int, int] = {}

    def read(self, written: Any, meters: Mapping[str, Amount]) -> DealtRound:
        keys, most = _KEYS + _DISPUTE_KEYS if self.disputed else _KEYS, self.game.seats
        if self.game.is_card_room:
            self._check_keys(written, "The house never banks, so a round", keys, ("banker", "seats"))
        else:
            self._check_keys(written, "A round", keys, ("dealer", "seats"))
        with self._at("meters"):
            own_meters = _amounts(written.get("meters"))
            self.game = self.game.with_meters(own_meters)
        self.game = self.game.with_meters(meters)
        dealer = self._dealer(written)
        with self._at("seats"):
            if not (isinstance(written["seats"], list | tuple) and 0 < len(written["seats"]) <= most):
                raise _bad_round(f"'seats' is a list of 1 to {most} seats.")
        bank = self._bank(written)
        seats = [self._seat(entry, at, bank) for at, entry in enumerate(written["seats"])]
        with self._at("banker"):
            if bank and bank.seat not in [seat.number for seat in seats]:
                raise _bad_round(f"Seat {bank.seat} banks, and is not among the seats.")
            if self.game.is_card_room and len(seats) == 1:
                raise _bad_round("The player-dealer needs another seat to play against.")
        seats.sort(key=lambda seat: seat.number)
        dealer = dealer or next(seat.hand for seat in seats if bank and seat.number == bank.seat)
        dealt = DealtRound(self.game, seats, dealer, bank, self.paid, frozenset([*own_meters, *meters]))
        if bank and bank.stake and bank.action is None and any(s.came_back for s in dealt.settled().seats):
            self._doubt(
                "The stake ran out, and 'action', the seat that was settled first, is not given.",
                f"It is taken to be the one after the {self.game.banker}.",
            )
        return dealt

    def _doubt(self, cause: str, assumption: str) -> None:
        """A ruling can't rest on a guess."""
        if self.disputed:
            raise _bad_round(cause)
        self.warn(f"{cause} {assumption}")

    def _dealer(self, written: Mapping[str, Any]) -> SetHand | None:
        if self.game.is_card_room:
            if any(written.get(key) is not None for key in ("dealer", "dealer_front")):
                self.warn("The house never banks, so the dealer's hand is not played.")
            return None
        with self._at("dealer"):
            cards = self._deal(written["dealer"], "The dealer's hand")
        with self._at("dealer_front" if "dealer_front" in written else "dealer"):
            return chosen_split(self.game, cards, written.get("dealer_front"), "The dealer's front")

    def _bank(self, written: Mapping[str, Any]) -> Bank | None:
        with self._at("co_bank"):
            co_bank = _TRUTHS.get(str(written.get("co_bank") or False).casefold())
            if co_bank is None:
                raise _bad_round("'co_bank' is true or false.")
            if co_bank:
                self.game.require_co_banking()
        with self._at("dealer_bet"):
            bet = parse_cents(written.get("dealer_bet") or 0, "The dealer's bet")
            if bet and self.game.is_card_room:
                raise _bad_round("The house never banks or plays, so the dealer has no bet.")
            if bet and co_bank:
                raise _bad_round("With a co-banker, the dealer has no bet.")
            if bet > self.game.wager.limits.maximum and not self.disputed:
                most = dollars(self.game.wager.limits.maximum)
                raise PaigowError("bet-refused", f"The dealer's bet is above the maximum of {most}.")
        with self._at("banker"):
            if written.get("banker") is None:
                if bet or co_bank:
                    raise _bad_round("'dealer_bet' and 'co_bank' need a 'banker', the seat that banks.")
                if any(written.get(key) is not None for key in ("stake", "action")):
                    raise _bad_round("'stake' and 'action' need a 'banker', the seat that banks.")
                return None
            self.game.require_banking()
            banker = self._seat_number(written["banker"])
            if self.game.wager.bank.has_stake and written.get("stake") is None:
                raise _bad_round(
                    f"The {self.game.banker} needs a 'stake': the most that the bank wins or loses."
                )
        with self._at("stake"):
            stake = None if written.get("stake") is None else self.game.accept_stake(written["stake"])
        with self._at("action"):
            action = None if written.get("action") is None else self._seat_number(written["action"])
        return Bank(banker, bet, co_bank, stake, action)

    def _seat_number(self, written: Any) -> int:
        if str(written) not in map(str, range(1, self.game.seats + 1)):
            raise _bad_round(f"A seat is a number from 1 to {self.game.seats}, not {quote(str(written))}.")
        return int(written)

    def _seat(self, written: Any, at: int, bank: Bank | None) -> Seat:
        keys = _SEAT_KEYS + _DISPUTED_SEAT_KEYS if self.disputed else _SEAT_KEYS
        self._check_keys(written, "A seat", keys, _SEAT_KEYS[:2], "seats", at)
        with self._at("seats", at, "seat"):
            number = self._seat_number(written["seat"])
            if f"Seat {number}" in self.dealt:
                raise _bad_round(f"Seat {number} is given twice.")
        banks = bank is not None and bank.seat == number
        with self._at("seats", at, "cards"):
            cards = self._deal(written["cards"], f"Seat {number}")
        with self._at("seats", at, "front"):
            hand = chosen_split(self.game, cards, written.get("front"), f"The front of seat {number}")
            if not self.disputed:
                self._check_split(hand, bank if banks else None)
        with self._at("seats", at, "side_bets"):
            amounts = _amounts(written.get("side_bets"))
            bets = accept_side_bets(self.game, amounts, banking=banks, any_size=self.disputed)
        with self._at("seats", at, "bet"):
            if not banks:
                if written.get("bet") is None:
                    raise _bad_round(f"Seat {number} needs a 'bet'.")
                bets[MAIN] = staked(self.game.wager.limits, written["bet"], any_size=self.disputed)
            elif written.get("bet") is not None:
                self.warn(f"Seat {number} banks, so its 'bet' is not played.")
        for key in _DISPUTED_SEAT_KEYS:
            if written.get(key) is not None:
                with self._at("seats", at, key):
                    self.paid[number] = _paid(key, written[key], self.game.banker, banks=banks)
        return Seat(number, hand, bets)

    def _check_split(self, hand: SetHand, own_bank: Bank | None) -> None:
        if own_bank is None:
            refuse_foul(self.game, hand)
        elif (own_bank.co_bank or self.game.is_card_room) and not self.game.permits(hand):
            right = self.game.set_hand(hand.cards)
            sets = "A co-banker sets" if own_bank.co_bank else "The player-dealer's hand is set"
            raise _bad_round(f"{sets} by the house way, which plays {self.game.named(right)}.")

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
                    raise _bad_round(f"{quote(str(key))} is not a key here.{hint}")
        with self._at(*path):
            if not isinstance(written, Mapping) or any(written.get(key) is None for key in needed):
                raise _bad_round(f"{what} needs {listing(map(quote, needed), 'and')}.")

    @contextmanager
    def _at(self, *path: str | int) -> Iterator[None]:
        """Put the place of `path` before any error."""
        try:
            yield
        except PaigowError as error:
            raise PaigowError(error.code, prefixed(self.place_of(path), error.message)) from None


def _paid(key: str, written: Any, banker: str, *, banks: bool) -> int:
    """What went back to a seat, or a banker's net, which may have a sign."""
    if banks != (key == "net"):
        raise _bad_round(f"A {banker} has a 'net', and any other seat has 'paid'.")
    if not banks:
        return parse_cents(written, "The amount paid")
    text = str(written).strip() if isinstance(written, Amount) else written
    if isinstance(text, str) and text.startswith(("-", "−", "+")):
        return parse_cents(text[1:], f"The {banker}'s net") * (1 if text[0] == "+" else -1)
    return parse_cents(text, f"The {banker}'s net")


def _amounts(written: Any) -> Mapping[str, Amount]:
    if written is not None and not isinstance(written, Mapping):
        raise _bad_round("Write each name with its amount, as in {name: 5}.")
    return {str(name): amount for name, amount in (written or {}).items()}
