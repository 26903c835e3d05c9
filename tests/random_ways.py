"""Seeded random house ways: a shipped way with cells of its grids changed, and with new rules put in."""

import io
from random import Random

from support import HEAD, WAYS, shipped

from paigow_rules import load
from paigow_rules.ruleset.writer import flat_yaml

KINDS = [
    "singles = 7",
    "pairs = 1 and singles = 5",
    "pairs = 2",
    "pairs = 3",
    "trips = 1",
    "quads = 1",
    "any",
]
TESTS = [
    "can play (back >= straight)",
    "not can play (back is flush)",
    "can play (back is straight and front >= {high}-{low})",
    "can play (back is flush and joker in front)",
    "has joker",
    "not has joker",
    "has {high}",
    "count of {low} >= 2",
    "top single >= {high}",
    "top single in {low}..{high}",
    "second single <= {low}",
    "high pair in {low}..{high}",
    "low pair != {low}",
    "(high trips >= {high} or low single = {low})",
    "high pair + low pair <= 15",
    "high pair > top single",
    "best >= flush",
]
PLAYS = [
    "any",
    "front >= {high} high",
    "front is one pair",
    "back >= straight",
    "joker in back",
    "front top < {high}",
]
SWAPS = {"keep": "split", "split": "keep", "keep quads": "split quads", "split quads": "keep quads"}


def random_rule(random, name):
    ranks = {"low": random.choice("2345678"), "high": random.choice("9TJQKA")}
    play = random.choice(PLAYS)
    when = [random.choice(KINDS), *random.sample(TESTS, random.randint(1, 2)), f"can play ({play})"]
    prefer = random.choice(["front", "front", "back"])
    rule = f"  - id: {name}\n    when: {' and '.join(when)}\n    play: {play}\n    prefer: {prefer}\n"
    return rule.format(**ranks)


def random_way_text(seed):
    """A whole ruleset that sets every hand. Its rules keep the `text` that they had before the edits."""
    random = Random(seed)
    head, _, way = flat_yaml(shipped(random.choice(WAYS))._ruleset).partition("\nhouse_way:\n")
    lines = way.splitlines(keepends=True)
    rows = [at for at, line in enumerate(lines) if line.rstrip().endswith(("split]", "keep]", "quads]"))]
    for at in random.sample(rows, random.randint(1, 3)):
        heading, _, cells = lines[at].rpartition("[")
        cells = cells.rstrip("]\n").split(", ")
        chosen = random.choice([place for place, cell in enumerate(cells) if cell in SWAPS])
        cells[chosen] = SWAPS[cells[chosen]]
        lines[at] = f"{heading}[{', '.join(cells)}]\n"
    starts = [at for at, line in enumerate(lines) if line.startswith("  - id:")]
    for at in sorted(random.sample(starts, random.randint(0, 3)), reverse=True):
        lines.insert(at, random_rule(random, f"new-{at}"))
    return f"{head}\nhouse_way:\n{''.join(lines)}"


def random_way(seed):
    return load(io.StringIO(random_way_text(seed)))


def child_of(parent, body):
    return load(io.StringIO(f"{HEAD}extends: {parent}\n{body}"))
