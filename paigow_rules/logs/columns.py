"""A log's columns, and the headings that they go by."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ..problems import PaigowError, closest, did_you_mean, listing, quote

PLAYER_CARDS = ("player_front", "player_back")
DEALER_CARDS = ("dealer_front", "dealer_back")
CARDS = (*PLAYER_CARDS, *DEALER_CARDS)
_BANK = ("banker", "dealer_bet", "co_bank")
_OF_A_STAKE = ("stake", "action")
_OF_ANY_ROUND = (*DEALER_CARDS, "round", "time", "date", "table", "dealer_id", "fingerprint", *_BANK)
OF_THE_ROUND = (*_OF_ANY_ROUND, *_OF_A_STAKE)
PAYS = ("returned", "net", "winnings", "gross_winnings", "house_net")
NAMES = (*PLAYER_CARDS, "bet", "outcome", "commission", *PAYS, "seat", "status", "notes", *_OF_ANY_ROUND)
FEE, STAKES = ("fee",), (*_OF_A_STAKE, "in_action")
"""Columns that are read only for a game that has fees, or a stake. Elsewhere a Stake is a bet."""
_OF_A_SEAT = (*PLAYER_CARDS, "bet", "outcome", "commission", *PAYS)
IGNORE = "ignore"
UNSURE = "?"
"""This and its heading name a column whose rows must show what it holds, such as Paid or Result."""

_FRONT = ("front", "low", "lo", "2card", "2cards", "twocard", "second", "top", "small", "低手")
_BACK = ("back", "high", "hi", "5card", "5cards", "fivecard", "bottom", "big", "高手")
_OWNERS = {
    "player": ("player", "players", "p", "", "玩家"),
    "dealer": ("dealer", "dealers", "house", "d", "莊家", "庄家"),
}
_OTHER_HEADINGS = {
    "bet": "wager stake mainbet mainwager betamount amountbet wageramount 賭金",
    "commission": "comm com vig juice 佣金",
    "returned": "return totalreturn totalreturned amountreturned",
    "net": "netwin netresult netwinloss playernet profit",
    "round": "hand handno handnumber handnum handid roundno roundnumber game gameno gamenumber gameid no",
    "time": "timeofday 時間 时间",
    "date": "day gamingday gamingdate 日期",
    "table": "tableno tablenumber tbl",
    "dealer_id": "dealer dealername dealerno dealernumber croupier 荷官",
    "seat": "spot position pos box seatno seatnumber spotno",
    "banker": "bankerseat bankingseat",
    "dealer_bet": "dealersbet dealerwager",
    "co_bank": "cobanker",
    "fee": "fees collection",
    "stake": "bankstake bankerstake bankersstake",
    "action": "actionseat firstseat",
    "notes": "note comment comments remark remarks observations 備註 备注",
}
_ENVY = [
    f"envy{ending}"
    for ending in (
        "",
        "paid",
        "pay",
        "pays",
        "payout",
        "bonus",
        "bonuspaid",
        "amount",
        "return",
        "returned",
        "win",
    )
]
_UNSURE_HEADINGS = {
    *("paid", "pay", "pays", "payout", "payoff", "payment", "paidout", "amountpaid"),
    *("win", "won", "result", "results", "winloss", "winlose", "wl", "wlp"),
}

_UNIT = re.compile(r"[(\[][^\w()\[\]]*(?:[a-z]{0,3}\$|usd|eur|gbp|hkd|twd|vnd|cny)?[)\]]")
_LONGEST_HEADING = 200


def plain(heading: str) -> str:
    """
    >>> plain(" Player's 2-Card"), plain("Bet ($)"), plain("Hand #")
    ('players2card', 'bet', 'hand')
    """
    return re.sub(
        r"[\W_]", "", _UNIT.sub("", unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).casefold())
    )


_OWN = {plain(name): name for name in NAMES}
_OWN |= {"timestamp": "time", "datetime": "time", "roundid": "round", "tableid": "table"}
_USUAL = {heading: name for name, headings in _OTHER_HEADINGS.items() for heading in headings.split()} | {
    heading: f"{owner}_{part}"
    for owner, prefixes in _OWNERS.items()
    for part, words in (("front", _FRONT), ("back", _BACK))
    for prefix in prefixes
    for word in words
    for hand in ("", "hand", "cards")
    for heading in (prefix + word + hand, word + hand + prefix)
}


def column_letters(at: int) -> str:
    """
    >>> column_letters(0), column_letters(27)
    ('A', 'AB')
    """
    return (column_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def labels_of(headings: Sequence[str]) -> list[str]:
    """What each column is called, so that one with a repeated heading, or with none, can be named.

    >>> labels_of(["Top", "", "top"])
    ['Top', 'Column B', 'top (2)']
    """
    seen: Counter[str] = Counter()
    labels = []
    for at, heading in enumerate(headings):
        words, key = " ".join(heading.split()), _key(heading)
        seen[key] += 1
        if not words:
            labels.append(f"Column {column_letters(at)}")
        else:
            labels.append(words if seen[key] == 1 else f"{words} ({seen[key]})")
    return labels


def side_columns(side_bet: str) -> tuple[str, str]:
    return f"{side_bet}_bet", f"{side_bet}_returned"


def envy_column(side_bet: str) -> str:
    return f"{side_bet}_envy"


class Naming:
    """Says which column each heading stands for.

    A heading that the user `chose` wins over a column's own name, and that over the usual other headings.
    """

    def __init__(
        self,
        side_bets: Mapping[str, str],
        chosen: Mapping[str, str],
        more: Collection[str] = (),
        *,
        with_envy: Collection[str] = (),
        for_setting: bool = False,
        for_card_room: bool = False,
    ) -> None:
        """`side_bets` has the title of each id, and `more` any of FEE and STAKES that the game needs.

        `for_setting` is for work on the dealer's cards alone. In a card room, the dealer may have no cards.
        The side bets `with_envy` may have a column for it, whose heading need not name the only such bet.
        """
        self.for_setting, self.for_card_room = for_setting, for_card_room
        own = {plain(name): name for side_bet in side_bets for name in side_columns(side_bet)} | _OWN
        own |= {plain(name): name for name in more}
        usual = {
            plain(name + ending): side_columns(side_bet)[ending == "return"]
            for side_bet, title in side_bets.items()
            for name in (side_bet, title)
            for ending in ("", "bet", "wager", "return")
        }
        for side_bet in sorted(with_envy):
            own[plain(envy_column(side_bet))] = envy_column(side_bet)
            names = (side_bet, side_bets[side_bet], *([""] if len(with_envy) == 1 else []))
            usual |= {plain(name + ending): envy_column(side_bet) for name in names for ending in _ENVY}
        self.names = list(dict.fromkeys(own.values()))
        self._chosen_headings = list(chosen)
        self.chosen = {_key(heading): self._column(name, own) for heading, name in chosen.items()}
        self._levels = [own, usual | {key: name for key, name in _USUAL.items() if name in self.names}]

    def _column(self, name: str, own: Mapping[str, str]) -> str:
        if plain(name) != IGNORE and plain(name) not in own:
            hint = did_you_mean(name, self.names) or f" They are {listing([*self.names, IGNORE], 'and')}."
            raise PaigowError("usage", f"{quote(name)} is not the name of a column.{hint}")
        return own.get(plain(name), IGNORE)

    def of(self, headings: Sequence[str]) -> list[str | None]:
        """The column of each heading, or None. A name comes twice only if it was written or chosen twice."""
        keys, found = list(map(_key, headings)), dict[int, str | None]()
        for at, own_keys in enumerate(_keys_of(headings) if self.chosen else ()):
            if name := next((self.chosen[key] for key in own_keys if key in self.chosen), None):
                found[at] = name
            elif self.chosen.get(keys[at]) == IGNORE:
                found[at] = IGNORE
        for level in self._levels:
            taken = set(found.values())
            for at, key in enumerate(keys):
                if at not in found and key in level:
                    found[at] = None if level[key] in taken - {IGNORE} else level[key]
                    taken |= {level[key]} if level is self._levels[-1] else set()
        for at, key in enumerate(keys):
            if at not in found and key in _UNSURE_HEADINGS and key not in keys[:at]:
                found[at] = UNSURE + " ".join(headings[at].split())
        if "bet" not in found.values():
            found |= {
                at: "bet"
                for at, key in enumerate(keys)
                if found.get(at) == key == "stake" and key not in self.chosen
            }
        return [found.get(at) for at in range(len(headings))]

    def cards_needed(self, names: Collection[str | None]) -> tuple[str, ...]:
        """The columns of cards that a log with these columns must have."""
        if self.for_setting or self.is_dealer_alone(names):
            return DEALER_CARDS
        has_player_dealer = self.for_card_room and "banker" in names and set(DEALER_CARDS).isdisjoint(names)
        return PLAYER_CARDS if has_player_dealer else CARDS

    def is_dealer_alone(self, names: Collection[str | None]) -> bool:
        """Whether these columns make a log of the dealer's hands alone.

        Bets or results with no player's cards are more likely a heading that was not understood.
        """
        if not set(DEALER_CARDS) <= set(names) or set(CARDS) <= set(names):
            return False
        return self.for_setting or set(_OF_A_SEAT).isdisjoint(names)

    def usual_name(self, heading: str) -> str | None:
        """The column that a heading stands for, when no other takes it first."""
        return next((level[_key(heading)] for level in self._levels if _key(heading) in level), None)

    def unread(self, heading: str, label: str) -> str:
        """A warning that a column is not read, with any likely reason."""
        start = f"The column {quote(label)} is not read"
        if taken := self.usual_name(heading):
            return f"{start}, since another is read as '{taken}'."
        meant = closest(heading, self.names)
        return f"{start}. Did you mean '{meant}'?" if meant else f"{start}."

    def check_chosen(self, log: str, *headers: Sequence[str]) -> None:
        """Refuse a chosen heading that none of the log's headers has."""
        keys = {key for headings in headers for own_keys in _keys_of(headings) for key in own_keys}
        for heading in self._chosen_headings:
            if _key(heading) not in keys:
                raise PaigowError(
                    "bad-log", f"{log} has no heading {quote(heading)}. {found_words(*headers)}"
                )


def _key(heading: str) -> str:
    return plain(heading) or heading.strip()


def _keys_of(headings: Sequence[str]) -> list[list[str]]:
    """The ways to name each column. One with no heading also goes by its letter or its number."""
    return [
        [_key(label)] if heading.strip() else [_key(label), _key(column_letters(at)), str(at + 1)]
        for at, (heading, label) in enumerate(zip(headings, labels_of(headings), strict=True))
    ]


def found_words(*headers: Sequence[str]) -> str:
    labels = [
        label
        for headings in headers
        for heading, label in zip(headings, labels_of(headings), strict=True)
        if heading.strip()
    ]
    shown = [quote(label, 30) for label in dict.fromkeys(labels)]
    return f"Its headings are {listing(shown[:40], 'and')}." if shown else "It has no headings."
