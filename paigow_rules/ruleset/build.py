"""Build a `Game` from a resolved document, checking that its settings make sense."""

from __future__ import annotations

from dataclasses import replace

from ..cards import ACE, parse_rank
from ..dsl.patterns import PatternChecker
from ..dsl.tree import shape_of
from ..dsl.vocabulary import normal
from ..engine.cache import Latest
from ..engine.game import Game
from ..engine.ranking import Category, Joker, Ranking, UnrankedHand
from ..engine.wager import MOST_HANDS, MOST_SEATS
from ..problems import Problems, Text, did_you_mean, quote
from .build_side_bets import build_side_bets
from .build_wagers import blame, build_wager
from .build_way import build_way, checker_for
from .nodes import Broken, Map
from .values import amount, choice, section, unless_none

_rankings = Latest[Ranking](8)
"""Most rulesets, and nearly all drafts of one, have the same ranking."""


def build_game(document: Map, problems: Problems) -> Game | None:
    """None if anything is wrong; every fault is then in `problems`."""
    names = _category_names(document, problems)
    categories = [_category(entry, problems) for entry in document.maps("ranking")]
    joker = _joker(document, names, problems)
    ranking = None
    if names and joker and all(categories):
        ranking = _ranking(document, [category for category in categories if category], joker, problems)
    checker = checker_for([document], names, problems)
    wager, side_bets = build_wager(document, checker), build_side_bets(document, checker)
    way = build_way(document, checker)
    seats = _seats(document, problems)
    table_cap = amount(unless_none(document.text("table_cap")), "table cap", problems)
    if problems.failed or not (ranking and wager and way):
        return None
    return Game(
        ranking,
        way,
        wager,
        copies=choice(document, "copies", "banker"),
        foul=choice(document, "foul", "refused"),
        dealer_hand=choice(document, "dealer_hand", "face down"),
        banking=choice(document, "banking", "allowed"),
        side_bets={name: replace(bet, table_cap=table_cap) for name, bet in side_bets.items()},
        seats=seats,
        table_cap=table_cap,
    )


def _seats(document: Map, problems: Problems) -> int:
    is_card_room = document.word("banking") == "required"
    most = MOST_HANDS if is_card_room else MOST_SEATS
    seats = int(document.word("seats") or most)
    if seats > most and not isinstance(document.values.get("banking"), Broken):
        message = (
            f"One deck makes {MOST_HANDS} hands, and one is the dealer's, so there are {most} seats at most. "
            "A seventh needs 'banking: required'."
        )
        problems.add("bad-value", message, blame(document, "seats", "banking"))
    if is_card_room and seats < 2:
        message = "Where the house never banks, a table needs 2 seats at least."
        problems.add("bad-value", message, blame(document, "seats", "banking"))
    return seats


def _category_names(document: Map, problems: Problems) -> list[str] | None:
    names: dict[str, str] = {}
    for name in filter(None, (entry.text("name") for entry in document.maps("ranking"))):
        if normal(name.value) in names:
            problems.add("duplicate-id", f"The ranking has {quote(name.value)} twice.", name.place)
        names[normal(name.value)] = " ".join(name.value.split())
    whole = names and len(names) == len(document.items("ranking"))
    return list(names.values()) if whole else None


def _category(entry: Map, problems: Problems) -> Category | None:
    name, written, wheel = entry.word("name"), entry.text("is"), entry.text("wheel")
    pattern = written and PatternChecker(written, problems).check()
    if not (name and pattern):
        return None
    category = Category(" ".join(name.split()), pattern, choice(entry, "wheel", "lowest"))
    if wheel and not category.is_sequence:
        message = f"'wheel' places A-2-3-4-5 among sequences, and {quote(name)} is not a sequence."
        problems.add("bad-value", message, wheel.place)
    return category


def _ranking(document: Map, categories: list[Category], joker: Joker, problems: Problems) -> Ranking | None:
    words = joker, *((c.name, c.pattern.source, shape_of(c.pattern), c.wheel) for c in categories)
    try:
        ranking = _rankings.get(words, lambda: Ranking(categories, joker))
    except UnrankedHand as error:
        message = f"No category fits {error}. Every five cards need one."
        problems.add("unranked-hand", message, document.values["ranking"].place)
        return None
    for index in ranking.unused_categories():
        message = f"No hand is {quote(categories[index].name)}: none fits it, or a category above takes them."
        problems.add("unused-category", message, document.maps("ranking")[index].place, "warning")
    return ranking


def _joker(document: Map, names: list[str] | None, problems: Problems) -> Joker | None:
    written = section(document, "joker", ("completes",), problems)
    known = {normal(name): name for name in names or ()}
    completes = set(known) if written.word("completes") else set()
    for name in written.texts("completes") if names else ():
        completes.add(normal(name.value))
        if normal(name.value) not in known:
            message = f"The ranking has no category {quote(name.value)}.{did_you_mean(name.value, known)}"
            problems.add("unknown-category", message, name.place)
    counts_as = _rank(written.text("counts_as"), ACE, "", problems)
    wild = normal(written.word("in_front") or "") == "wild"
    in_front = None if wild else _rank(written.text("in_front"), counts_as, ", or 'wild'", problems)
    if "completes" not in written or isinstance(written.values["completes"], Broken):
        return None
    in_order = tuple(name for key, name in known.items() if key in completes)
    return Joker(counts_as, in_order, written.word("in_flush") == "ace", in_front)


def _rank(text: Text | None, default: int, alternative: str, problems: Problems) -> int:
    rank = text and parse_rank(text.value)
    if text and not rank:
        message = f"A rank (2 to 9, T, J, Q, K or A){alternative} is needed here, not {quote(text.value)}."
        problems.add("bad-value", message, text.place)
    return rank or default
