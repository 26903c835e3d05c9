"""The measurements that are taken inside one process. Each prints its seconds."""

import sys
import time
from itertools import combinations
from pathlib import Path

from inputs import random_cards, write_hands, write_log

from paigow_rules import load, validate
from paigow_rules.cards import written
from paigow_rules.counting.pairs.deals import by_house_way, count_deals
from paigow_rules.counting.side_bets.odds import side_odds
from paigow_rules.counting.splits.split_values import Matchup
from paigow_rules.engine.classes import hand_classes
from paigow_rules.ruleset.versions import load_ruleset


def unit() -> float:
    """phevaluator scores the 21 backs of 100,000 hands. It has no joker, so none is dealt."""
    from phevaluator import evaluate_cards

    hands = [[card for card in hand if card != 52][:7] for hand in random_cards(100_000, 8).tolist()]
    start = time.perf_counter()
    for hand in hands:
        for back in combinations(hand, 5):
            evaluate_cards(*back)
    return time.perf_counter() - start


def array() -> float:
    ruleset, hands = load("atlantic-city"), random_cards(5_000_000)
    ruleset.set_hands(hands[:1])
    start = time.perf_counter()
    ruleset.set_hands(hands)
    return time.perf_counter() - start


def further_advice() -> float:
    ruleset, (first, *hands) = load("foxwoods"), map(written, random_cards(41).tolist())
    ruleset.advise(first)
    start = time.perf_counter()
    for hand in hands:
        ruleset.advise(hand)
    return (time.perf_counter() - start) / len(hands)


def side_bet_edge() -> float:
    """The Fortune Bonus, from reading its ruleset on."""
    start = time.perf_counter()
    game = load_ruleset("fortune").game
    side_bet = game.side_bet("fortune")
    side_odds(game, side_bet)
    return time.perf_counter() - start


def prepare(*inputs: str) -> float:
    """Write the inputs, whose names say what they hold. Then leave the grammars and the loops compiled."""
    start = time.perf_counter()
    for path in map(Path, inputs):
        kind, count = path.stem.split("-")
        if kind == "hands":
            write_hands(path, int(count))
        else:
            write_log(path, int(count), overpaid=kind == "overpaid")
    validate("foxwoods")
    game, deck = load_ruleset("foxwoods").game, (hand_classes().cards >= 40).all(axis=0)
    count_deals(by_house_way(game), by_house_way(game), deck=deck)
    Matchup(game, "player", game, deck).best_play([None])
    return time.perf_counter() - start


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (unit, array, further_advice, side_bet_edge, prepare)}
    print(tasks[sys.argv[1]](*sys.argv[2:]))
