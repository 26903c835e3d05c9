"""A second implementation, card by card, that shares no code with the package.

It is written from the prose of the game and of each house way, and is slow on purpose.
"""

from collections import Counter
from functools import cache
from itertools import combinations

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"] + ["Jk"]
NAMES = [
    *("high card", "one pair", "two pair", "three of a kind", "straight", "flush"),
    *("full house", "four of a kind", "straight flush", "royal flush", "five aces"),
]
HIGH, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL, FIVE = range(11)
RUNS = (STRAIGHT, FLUSH, STRAIGHT_FLUSH, ROYAL)
J, Q, K, A = 11, 12, 13, 14
PLAIN_FIVE_ACES = ("santa-ana-star", "stones")


def rank(card):
    return A if card == "Jk" else "23456789TJQKA".index(card[0]) + 2


def natural(ranks, suited, low_wheel):
    counts = Counter(ranks)
    order = tuple(sorted(ranks, key=lambda r: (counts[r], r), reverse=True))
    shape = sorted(counts.values(), reverse=True)
    wheel = order == (A, 5, 4, 3, 2)
    if wheel or (len(counts) == 5 and order[0] - order[4] == 4):
        top = (5 if low_wheel else 13.5) if wheel else order[0]
        return (ROYAL if top == A else STRAIGHT_FLUSH) if suited else STRAIGHT, (top,)
    if suited:
        return FLUSH, order
    kinds = {(5,): FIVE, (4, 1): QUADS, (3, 2): FULL_HOUSE, (3, 1): TRIPS, (2, 2): TWO_PAIR, (2, 1): PAIR}
    return kinds.get(tuple(shape[:2]), HIGH), order


@cache
def back_value(cards, low_wheel):
    real = [card for card in cards if card != "Jk"]
    ranks, suited = [rank(card) for card in real], len({card[1] for card in real}) == 1
    if len(real) == 5:
        return natural(ranks, suited, low_wheel)
    tries = [natural([*ranks, r], suited and r not in ranks, low_wheel) for r in range(2, 15)]
    return max([natural([*ranks, A], False, low_wheel), *(value for value in tries if value[0] in RUNS)])


def front_value(cards):
    ranks = tuple(sorted(map(rank, cards), reverse=True))
    return PAIR if ranks[0] == ranks[1] else HIGH, ranks


def values(front, back, name):
    return front_value(front), back_value(frozenset(back), name == "atlantic-city")


def splits(hand, name):
    """Every split, as (front value, back value, front, back)."""
    for front in combinations(hand, 2):
        back = tuple(card for card in hand if card not in front)
        yield *values(front, back, name), front, back


def outcome(player, dealer):
    """Each side is (front value, back value). Copies go to the dealer."""
    return ("lose", "push", "win")[(player[0] > dealer[0]) + (player[1] > dealer[1])]


def house_way(hand, name):
    legal = [split for split in splits(hand, name) if split[1] > split[0]]
    counts = Counter(map(rank, hand))
    lone, pairs, trips, quads, fives = (
        sorted((r for r in counts if counts[r] == size), reverse=True) for size in range(1, 6)
    )
    runs = [split for split in legal if split[1][0] in RUNS]

    def front(*ranks):
        return max(split for split in legal if split[0][1] == ranks)

    if fives:
        return front(K, K) if pairs == [K] and name not in PLAIN_FIVE_ACES else front(A, A)
    if quads:
        spare = (pairs + trips)[:1] * 2
        kept = tuple(spare or lone[:2])
        return front(*kept) if keeps_quads(name, quads[0], kept) else front(quads[0], quads[0])
    if len(trips) == 2:
        return front(trips[0], trips[0])
    if trips and pairs == [2] and lone == [A, K] and name not in ("claridge", "foxwoods", *PLAIN_FIVE_ACES):
        return front(A, K)
    if (trips and pairs) or len(pairs) == 3:
        return front(pairs[0], pairs[0])
    if name == "stones" and len(pairs) == 2 and runs and max(runs)[0][0] == PAIR:
        return max(runs)
    if len(pairs) == 2 and not (runs and runs_with_two_pair(name, *pairs, lone[0])):
        return front(*lone[:2]) if keeps_two_pair(name, *pairs, *lone[:2]) else front(pairs[1], pairs[1])
    if runs:
        if name == "foxwoods" and len(pairs) == 1 and 10 <= pairs[0] <= K and lone[0] == A:
            return front(*lone[:2]) if front(*lone[:2])[0] > max(runs)[0] else max(runs)
        if name == "mgm-grand" and len(pairs) == 1 and 10 <= pairs[0] <= K and lone[0] == A:
            return max(runs) if max(runs)[0] >= (HIGH, (A, 2)) else front(*lone[:2])
        broadway = all(r[1] in ((STRAIGHT, (A,)), (ROYAL, (A,))) and "Jk" in r[3] for r in runs)
        if name == "ballys" and pairs == [A] and "Jk" in hand and broadway:
            return front(*lone[:2])
        return choose_run(name, runs)
    if trips == [A]:
        return front(A, lone[0])
    return front(*lone[:2]) if trips or pairs else front(*lone[1:3])


def keeps_quads(name, quad, kept):
    spare = kept[0] if kept[0] == kept[1] else 0
    if name in ("online-variant", "golden-nugget", "flamingo"):
        middle = spare or kept >= ((A, J) if name == "flamingo" else (A, 2))
        return quad <= 6 or (middle if quad <= 10 else spare >= (7 if quad == A else 10))
    if name == "ballys":
        return spare == K if quad == A else spare or quad <= 9 or kept[0] == A
    if name == "mgm-grand":
        return spare == K if quad == A else spare or quad <= 6 or (quad <= 10 and kept[0] == A)
    if name == "santa-ana-star":
        return spare or keeps_two_pair(name, quad, quad, *kept)
    if name == "stones":
        return spare or quad <= 5 or (quad <= J and kept[0] >= (Q if quad <= 8 else K))
    middle_needs = A if name == "claridge" else K
    high_keeps = name not in ("claridge", "foxwoods") and kept[0] == A
    return spare or quad <= 6 or (kept[0] >= middle_needs if quad <= 10 else high_keeps)


def keeps_two_pair(name, high, low, top, second=2):
    if name == "mgm-grand":
        return high <= 6 or (top == A and (high <= 10 or low <= 6))
    if name == "stones":
        return high <= J and top >= (Q if high <= 5 else K if high <= 8 else A)
    if name == "santa-ana-star":
        size = sum(0 if pair <= 5 else 1 if pair <= 9 else 2 for pair in (high, low))
        return high != A and (top >= K if size <= 1 else size == 2 and top == A and second >= J)
    if name in ("online-variant", "golden-nugget", "flamingo"):
        return high <= 6 or (top == A and (high <= 10 or low <= 5))
    if name == "foxwoods":
        return top >= K if high <= 6 else high <= 10 and top == A
    size = sum(0 if pair <= 6 else 1 if pair <= 10 else 2 for pair in (high, low))
    return high != A and (top >= K if size <= 1 else size == 2 and top == A)


def runs_with_two_pair(name, high, low, top):
    if name == "mgm-grand":
        return high <= 6 and top != A
    if name in ("online-variant", "golden-nugget"):
        return not (top == A or high == A or (high >= J and low >= 6))
    return name == "flamingo" and not (high == A or low >= 10 or (high <= 10 and top == A))


def choose_run(name, runs):
    kind = max(run[1][0] for run in runs)
    needs = {
        "online-variant": {ROYAL: (K, 2)},
        "golden-nugget": {ROYAL: (K, 2), STRAIGHT_FLUSH: (J, 2)},
        "flamingo": {ROYAL: (K, 2), STRAIGHT_FLUSH: (A, J), FLUSH: (K, 2)},
    }.get(name, {})
    if max(runs)[0] >= (HIGH, needs.get(kind, (0, 0))):
        return max(runs)
    return max(run for run in runs if run[1][0] == kind)
