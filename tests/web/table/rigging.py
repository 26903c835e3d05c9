"""A table whose clock and cards a test controls."""

from datetime import datetime
from random import Random

from support import LOSER, WINNER

from paigow_rules.cards import parse_cards
from paigow_rules.web.server import open_table

QUADS = "3c 3d 3h 3s 9c Td 6h"
"""A hand for another seat, beside WINNER and LOSER."""


class House:
    def __init__(self, folder):
        self.folder = folder
        self.database, _ = open_table(folder, None)
        self.time = "2026-07-01T12:00:00Z"
        self.player, self.dealer, self.others = WINNER, LOSER, ""
        self.random = Random(1)
        self.deals = 0

    def now(self):
        return datetime.fromisoformat(self.time)

    def draw(self):
        self.deals += 1
        chosen = parse_cards(f"{self.player} {self.dealer} {self.others}")
        return [*chosen, *(card for card in self.random.sample(range(53), 53) if card not in chosen)]

    def query(self, sql):
        with self.database.transaction() as db:
            return [tuple(row) for row in db.execute(sql)]


def sit(client, key):
    return client.post("/api/table", json={"ruleset": key}).json()


def deal(client, bet="10", **stakes):
    number = client.get("/api/state").json()["next_round"]
    return client.post(f"/api/rounds/{number}/deal", json={"bet": bet} | stakes)


def finish(client, **split):
    number = client.get("/api/state").json()["round"]["number"]
    return client.post(f"/api/rounds/{number}/split", json=split or {"house_way": True})


def play(client, bet="10", **split):
    deal(client, bet)
    return finish(client, **split)


def upload(client, text):
    return client.post(
        "/api/rulesets?name=mine.yaml", content=text, headers={"Content-Type": "application/yaml"}
    )
