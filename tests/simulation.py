"""Simulated rounds, dealt and paid by the naive implementation, and faults to plant in them."""

import csv
import io
import random
from decimal import Decimal

import naive

HANDS = ("player_front", "player_back", "dealer_front", "dealer_back")


def pay(bet, outcome):
    """Under atlantic-city's wager: 5% of a win, rounded up to a quarter."""
    commission = Decimal(-(-bet // 5)) / 4 if outcome == "win" else Decimal(0)
    returned = {"win": 2 * bet - commission, "push": Decimal(bet), "lose": Decimal(0)}[outcome]
    return {
        "bet": f"{bet}.00",
        "outcome": outcome,
        "commission": f"{commission:.2f}",
        "returned": f"{returned:.2f}",
    }


def settled(player, dealer, bet):
    hands = dict(zip(HANDS, map(" ".join, (*player[2:], *dealer[2:])), strict=True))
    return hands | pay(bet, naive.outcome(player, dealer))


class Simulation:
    """Every method returns one row. `way` is the dealer's; the ranking is always atlantic-city's."""

    def __init__(self, seed, way="atlantic-city"):
        self.random, self.way = random.Random(seed), way

    def deal(self):
        while True:
            cards = self.random.sample(naive.DECK, 14)
            player, dealer = naive.house_way(cards[:7], "atlantic-city"), naive.house_way(cards[7:], self.way)
            # The other ways are written for another place of A-2-3-4-5, so such hands are left out.
            if dealer[:2] == naive.values(*dealer[2:], "atlantic-city"):
                return player, dealer, self.random.choice([5, 6, 10, 11, 25, 40, 100, 300])

    def clean(self):
        return settled(*self.deal())

    def _other_split(self, split, foul):
        others = naive.splits(split[2] + split[3], "atlantic-city")
        return next((s for s in others if s[:2] != split[:2] and (s[1] <= s[0]) == foul), None)

    def house_way(self, changes_result=True):
        while True:
            player, dealer, bet = self.deal()
            wrong = self._other_split(dealer, foul=False)
            if wrong and (naive.outcome(player, wrong) != naive.outcome(player, dealer)) == changes_result:
                return settled(player, wrong, bet)

    def dealer_foul(self):
        while True:
            player, dealer, bet = self.deal()
            if wrong := self._other_split(dealer, foul=True):
                return settled(player, wrong, bet)

    def foul(self):
        while True:
            player, dealer, bet = self.deal()
            if wrong := self._other_split(player, foul=True):
                return settled(wrong, dealer, bet)

    def impossible_cards(self):
        row = self.clean()
        return row | {"dealer_front": f"{row['player_back'][:2]} {row['dealer_front'][3:]}"}

    def bet_limit(self):
        return settled(*self.deal()[:2], self.random.choice([4, 301]))

    def wrong_outcome(self):
        while (row := self.clean())["outcome"] != "push":
            pass
        return row | pay(int(Decimal(row["bet"])), self.random.choice(["win", "lose"]))

    def wrong_pay(self):
        while (row := self.clean())["outcome"] != "win":
            pass
        return row | {"commission": "0.00", "returned": f"{2 * Decimal(row['bet']):.2f}"}

    def unreadable_row(self):
        return self.clean() | {"bet": "ten"}


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n", **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
