"""Edits to a ruleset's text, the phrases on offer, and the book that prices an edit."""

import difflib
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_decks import small_deck
from support import HEAD, MARKUP, SHIPPED, edited, shipped_text

from paigow_rules import PaigowError
from paigow_rules.counting.odds import by_outcome, sighted_counts
from paigow_rules.counting.pairs.deals import by_house_way, count_deals
from paigow_rules.counting.prices.price_book import count_book
from paigow_rules.counting.side_bets.odds import side_odds
from paigow_rules.editing.amending import amend
from paigow_rules.editing.offers import Phrasebook
from paigow_rules.editing.outline import outline_of, value_at
from paigow_rules.editing.rewriting import rewrite
from paigow_rules.editing.spans import values_in
from paigow_rules.engine.settlement.outcomes import pushing_classes
from paigow_rules.ruleset.loading import load_one
from paigow_rules.ruleset.lookup import RulesetText

REMARKED = """# The top
a: 1   # beside a

list:
  # above x
  - {id: x, n: 1}  # beside x
  - id: y
    text: >-
      Long words
      on two lines.
    n: 2  # beside y's n
  # above z
  - {id: z,
     n: 3}
last: "quoted"
# The end
"""
AWKWARD = [
    MARKUP,
    "a: b",
    "#1",
    "- x",
    'it\'s "so"',
    "[a, b]",
    "null",
    "007",
    "*",
    "牌九",
    "word " * 40 + "end",
    "%5",
]


def source(text):
    return RulesetText("ours.yaml", text.encode())


def amended(text, path, value):
    return amend(outline_of(source(text)), path, value)


def new_lines(before, after):
    return [line[2:] for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] == "+"]


def paths_in(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path] * bool(path) + [found for step, item in inner for found in paths_in(item, (*path, step))]


def test_comments_move_with_their_entries():
    values = values_in(REMARKED)
    x, y, z = values["list"]
    text = rewrite(REMARKED, values | {"a": "2", "list": [z, y | {"n": "5"}, x]})
    assert text.startswith("# The top\na: 2   # beside a\n\nlist:\n  # above z\n  - {id: z,\n     n: 3}\n")
    assert text.endswith(
        """n: 5  # beside y's n\n  # above x\n  - {id: x, n: 1}  # beside x\nlast: "quoted"\n# The end\n"""
    )


@given(data=st.data(), text=st.sampled_from([REMARKED, *map(shipped_text, ("foxwoods", "fortune"))]))
def test_any_edit_reads_back_and_keeps_the_comments(data, text):
    wanted = deepcopy(values_in(text))
    *parents, last = data.draw(st.sampled_from(paths_in(wanted)))
    holder, word = value_at(wanted, parents), data.draw(st.sampled_from(AWKWARD))
    if isinstance(holder[last], str):
        holder[last] = word
    elif isinstance(holder[last], list):
        holder[last] = data.draw(st.permutations([*holder[last], {"id": word, "more": [word]}]))
    else:
        holder[last][word] = word
    after = rewrite(text, wanted)
    assert repr(values_in(after)) == repr(wanted)
    remarks = [line[line.index("# ") :] for line in text.splitlines() if "# " in line]
    assert [remark for remark in remarks if remark not in after] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_any_shipped_ruleset_takes_a_new_limit_order_and_rule(name):
    text = amended(shipped_text(name), ["wagers", "main", "maximum"], "777")
    assert {line.strip() for line in new_lines(shipped_text(name), text)} <= {
        "",
        "wagers:",
        "main:",
        "maximum: 777",
    }
    first, second, *rest = outline_of(source(text)).values["house_way"]
    text = amended(
        text, ["house_way"], [second, {"id": "new", "when": "has A", "play": "any"}, first, *rest[1:]]
    )
    game = load_one(source(text)).game
    ids = [second["id"], "new", first["id"], *(rule["id"] for rule in rest[1:])]
    assert [clause.id for clause in game.way.clauses] == ids and game.wager.limits.maximum == 777_00


def test_an_inherited_rule_or_pay_is_changed_without_copying_the_rest():
    text = f"{HEAD}extends: fortune\n"
    wagers = values_in(amended(text, ["wagers", "fortune", "lines", 8, "pays"], "5 to 1"))["wagers"]
    assert wagers == {"fortune": {"lines": {"flush": {"pays": "5 to 1"}}}}
    way = values_in(amended(text, ["house_way", 0, "play"], "any"))["house_way"]
    assert list(way) == ["replace"] and [rule["id"] for rule in way["replace"]] == ["five-aces-kings"]
    assert list(load_one(source(amended(text, ["wagers", "fortune"], None))).game.side_bets) == [
        "progressive"
    ]
    with pytest.raises(PaigowError, match="not removed"):
        amended(text, ["wagers", "main", "maximum"], None)


@pytest.mark.parametrize(
    ("scope", "offered", "wrong"),
    [
        ("when", "can play (back is flush)", "keep"),
        ("play", "keep", "dealer (has joker)"),
        ("line", "red cards >= 6", "back is flush"),
        ("push", "dealer (has joker)", "has joker"),
        ("pattern", "groups 3-2", "pairs = 1"),
    ],
)
def test_phrases_are_offered_where_they_can_be_used(scope, offered, wrong):
    book = Phrasebook(outline_of(source(shipped_text("foxwoods"))).document)
    offers = dict(book.offers(scope))
    assert offers[offered] == book.reading(scope, offered) != offered
    assert wrong not in offers and book.reading(scope, wrong) is None


@pytest.mark.parametrize(
    "more", ["", "wagers: {main: {push_when: dealer (has joker)}}", "dealer_hand: face up"]
)
def test_one_book_prices_any_cell_as_a_fresh_count_does(more):
    text, deck = shipped_text("foxwoods") + more, small_deck("279JQA").classes
    rules = outline_of(source(text)).values["house_way"]
    at, grid = next((at, rule["table"]) for at, rule in enumerate(rules) if rule["id"] == "two-pair")
    row = ["house_way", at, "table", "rows", list(grid["rows"])[-1]]
    once = amended(text, [*row, len(grid["columns"]) - 1], "keep")
    saved, first, second = (load_one(source(each)) for each in (text, once, amended(once, [*row, 0], "keep")))
    book = count_book(first, saved, None, None, deck)
    assert book.covers(second.game)
    counts = set()
    for draft in (saved, first, second):
        game = draft.game
        dealer = by_house_way(game, pushing_classes(game))
        if game.dealer_hand == "face up":
            win, lose = sighted_counts(game, dealer, deck=deck)
        else:
            lose, _, win = by_outcome(game, count_deals(by_house_way(saved.game), dealer, deck=deck))
        odds = book.odds(draft, saved)
        assert (odds.win, odds.lose) == (win, lose)
        counts.add((win, lose))
    assert len(counts) == 3


def test_a_side_bet_is_counted_afresh_when_its_meaning_changes():
    def hits(text, line="dealer (front is one pair)"):
        bet = f"wagers:\n  b: {{minimum: 1, maximum: 1, lines: [{{name: a, when: {line}, pays: 1 to 1}}]}}\n"
        game = load_one(source(text + bet)).game
        return side_odds(game, game.side_bets["b"]).hit_rate

    text = shipped_text("foxwoods")
    other_way = edited("foxwoods", "J..A: [split, split, split]", "J..A: [keep, split, split]")
    assert hits(other_way) < hits(text) == hits(text + "copies: player\n")
    assert hits(text, "best is flush") != hits(text + "joker: {completes: [straight]}\n", "best is flush")
