"""A table whose clock and cards a test controls."""

from datetime import datetime

from support import LOSER, WINNER

from paigow_rules.cards import parse_cards
from paigow_rules.web.server import open_table


class House:
    def __init__(self, folder):
        self.folder = folder
        self.database, _ = open_table(folder, None)
        self.time = "2026-07-01T12:00:00Z"
        self.player, self.dealer = WINNER, LOSER
        self.deals = 0

    def now(self):
        return datetime.fromisoformat(self.time)

    def draw(self):
        self.deals += 1
        return parse_cards(f"{self.player} {self.dealer}")

    def query(self, sql):
        with self.database.transaction() as db:
            return [tuple(row) for row in db.execute(sql)]


def deal(client, bet="10"):
    return client.post(f"/api/rounds/{client.get('/api/state').json()['next_round']}/deal", json={"bet": bet})


def play(client, bet="10", **split):
    number = deal(client, bet).json()["round"]["number"]
    return client.post(f"/api/rounds/{number}/split", json=split or {"house_way": True})


def upload(client, text):
    return client.post(
        "/api/rulesets?name=mine.yaml", content=text, headers={"Content-Type": "application/yaml"}
    )
