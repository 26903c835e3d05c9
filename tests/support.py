"""Facts and small helpers that several test files use."""

import csv
import json
from functools import cache
from pathlib import Path

import pytest

from paigow_rules import RulesetError, load

ROOT = Path(__file__).parent.parent
REFERENCE = Path(__file__).with_name("reference")
COUNTS = json.loads((REFERENCE / "counts.json").read_text())
HANDS, MORE_HANDS = (
    list(csv.DictReader((REFERENCE / name).read_text().splitlines()))
    for name in ("hands.csv", "more-hands.csv")
)
GAMES = json.loads((REFERENCE / "games.json").read_text())
WAYS = list(HANDS[0])[1:]
SHIPPED = [*WAYS, "california", "face-up", "ez-pai-gow", "commission-free", "fortune", "emperors-challenge"]
ALL_HANDS = 154_143_080

HEAD = "format: 1\nid: child\nversion: 1.0.0\n"
WINNER, LOSER = "As Jk Qs Qh Qd 7s 2s", "Kc Jd 9h 8c 5d 4s 2h"
JACKS_AND_FOURS = "Jh Jd 4c 4s Ah 9c 2d"
ANY_SPLIT = "house_way: [{id: any, when: otherwise, play: any}]\n"
FULLY_WILD = "joker: {completes: everything, in_front: wild}\n" + ANY_SPLIT
MARKUP = "<script>alert(1)</script>[bold]&amp;"

shipped = cache(load)


def shipped_text(name):
    return (ROOT / "rulesets" / f"{name}.yaml").read_text()


def edited(name, old, new):
    text = shipped_text(name)
    assert old in text
    return text.replace(old, new, 1)


def rule(when="otherwise", play="any"):
    """A house way whose first rule has its `when` on line 7 of a child, and its `play` on line 8."""
    first = f"  - id: first\n    when: {when}\n    play: {play}\n"
    return f"house_way:\n{first}  - {{id: rest, when: any, play: any}}\n"


def bet_of(lines, **more):
    """A side bet `mine`, from each line's `when`, `pays` and any examples."""
    keys = "".join(f"    {key}: {value}\n" for key, value in ({"minimum": 1, "maximum": 100} | more).items())
    rows = [
        f"      - {{name: line {number}, when: '{when}', pays: '{pays}', examples: [{', '.join(hands)}]}}\n"
        for number, (when, pays, *hands) in enumerate(lines, 1)
    ]
    return f"wagers:\n  mine:\n{keys}    lines:\n{''.join(rows)}"


def problems_of(path):
    with pytest.raises(RulesetError) as caught:
        load(path)
    return caught.value.problems


def marked(path):
    """Each problem of a broken ruleset: its code, its line, and the text underlined."""
    return [(p.code, p.line, p.excerpt[slice(*p.underline)]) for p in problems_of(path)]
