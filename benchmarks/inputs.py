"""Seeded inputs for the benchmarks."""

import csv
from pathlib import Path

import numpy as np

from paigow_rules.cards import written
from paigow_rules.engine.bulk import set_hands
from paigow_rules.engine.hands import Array
from paigow_rules.engine.settlement.outcomes import OUTCOMES, SetHands, resolve
from paigow_rules.money import to_decimal
from paigow_rules.ruleset.versions import load_ruleset

BATCH = 100_000


def random_cards(count: int, size: int = 7, seed: int = 1) -> Array:
    generator, deck = np.random.default_rng(seed), np.arange(53, dtype=np.uint8)
    sizes = [min(BATCH, count - start) for start in range(0, count, BATCH)]
    return np.concatenate([generator.permuted(np.tile(deck, (n, 1)), axis=1)[:, :size].copy() for n in sizes])


def write_hands(path: Path, count: int) -> None:
    path.write_text("".join(f"{written(hand)}\n" for hand in random_cards(count).tolist()))


def write_log(path: Path, count: int, *, overpaid: bool = False) -> None:
    """Rounds under atlantic-city, with every column but the fingerprint. All are clean, or all `overpaid`."""
    game = load_ruleset("atlantic-city").game
    with path.open("w", newline="") as file:
        log = csv.writer(file)
        hands = ["player_front", "player_back", "dealer_front", "dealer_back"]
        log.writerow(
            ["round", "time", "table", "dealer_id", *hands, "bet", "outcome", "commission", "returned"]
        )
        for start in range(0, count, BATCH):
            cards = random_cards(min(BATCH, count - start), 14, seed=start)
            sides = [set_hands(game, half) for half in (cards[:, :7], cards[:, 7:])]
            parts = [part for side in sides for part in (side.front, side.back)]
            strengths = [game.ranking.strength_of(part.T) for part in parts]
            won = resolve(game, SetHands(*strengths[:2]), SetHands(*strengths[2:])).outcome
            rows = zip(won.tolist(), *(part.tolist() for part in parts), strict=True)
            for number, (result, *dealt) in enumerate(rows, start):
                bet, outcome = 100 * (5 + number % 296), OUTCOMES[result]
                labels = (
                    number,
                    np.datetime64("2026-02-01T00:00:00") + number,
                    f"PG-{number % 9}",
                    number % 40,
                )
                won = game.wager.winnings(bet) if outcome == "win" else 0
                commission = game.wager.commission_on(won)
                returned = 0 if outcome == "lose" else bet + won - commission
                paid = map(to_decimal, (commission, returned + overpaid * (1 + number % 997)))
                log.writerow([*labels, *map(written, dealt), to_decimal(bet), outcome, *paid])
