"""Build a `Game` from a resolved document, checking that its settings make sense."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from ..cards import ACE, parse_rank
from ..dsl.patterns import PatternChecker
from ..dsl.vocabulary import normal
from ..engine.game import Game
from ..engine.ranking import Category, Joker, Ranking, UnrankedHand
from ..engine.wager import Commission, Wager
from ..money import dollars, parse_cents
from ..problems import PaigowError, Problems, Text, did_you_mean, quote
from .build_way import build_way
from .nodes import Broken, Empty, Map


def build_game(document: Map, problems: Problems) -> Game | None:
    """None if anything is wrong; every fault is then in `problems`."""
    names = _category_names(document, problems)
    categories = [_category(entry, problems) for entry in document.maps("ranking")]
    joker = _joker(document, names, problems)
    ranking = None
    if names and joker and all(categories):
        ranking = _ranking(document, [category for category in categories if category], joker, problems)
    wager = _wager(document, problems)
    way = build_way(document, names, problems)
    if problems.failed or not (ranking and wager and way):
        return None
    return Game(
        ranking, way, wager, _choice(document, "copies", "banker"), _choice(document, "foul", "refused")
    )


def _choice(section: Map, key: str, default: str) -> Any:
    """One of the words that the schema allows for `key`."""
    return section.word(key) or default


def _section(parent: Map, key: str, needs: tuple[str, ...], problems: Problems) -> Map:
    """A section, with the keys that the schema lets a child leave out but the whole must have."""
    section = parent.map(key)
    for needed in needs:
        if isinstance(parent.values.get(key), Map) and needed not in section:
            problems.add("missing-key", f"'{key}' needs '{needed}'.", section.place)
    return section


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
    category = Category(" ".join(name.split()), pattern, _choice(entry, "wheel", "lowest"))
    if wheel and not category.is_sequence:
        message = f"'wheel' places A-2-3-4-5 among sequences, and {quote(name)} is not a sequence."
        problems.add("bad-value", message, wheel.place)
    return category


def _ranking(document: Map, categories: list[Category], joker: Joker, problems: Problems) -> Ranking | None:
    try:
        ranking = Ranking(categories, joker)
    except UnrankedHand as error:
        message = f"No category fits {error}. Every five cards need one."
        problems.add("unranked-hand", message, document.values["ranking"].place)
        return None
    for index in ranking.unused_categories():
        message = f"No hand is {quote(categories[index].name)}: none fits it, or a category above takes them."
        problems.add("unused-category", message, document.maps("ranking")[index].place, "warning")
    return ranking


def _joker(document: Map, names: list[str] | None, problems: Problems) -> Joker | None:
    section = _section(document, "joker", ("completes",), problems)
    known = {normal(name): name for name in names or ()}
    completes = set(known) if section.word("completes") else set()
    for name in section.texts("completes") if names else ():
        completes.add(normal(name.value))
        if normal(name.value) not in known:
            message = f"The ranking has no category {quote(name.value)}.{did_you_mean(name.value, known)}"
            problems.add("unknown-category", message, name.place)
    counts_as = _rank(section.text("counts_as"), ACE, "", problems)
    wild = normal(section.word("in_front") or "") == "wild"
    in_front = None if wild else _rank(section.text("in_front"), counts_as, ", or 'wild'", problems)
    if "completes" not in section or isinstance(section.values["completes"], Broken):
        return None
    in_order = tuple(name for key, name in known.items() if key in completes)
    return Joker(counts_as, in_order, section.word("in_flush") == "ace", in_front)


def _rank(text: Text | None, default: int, alternative: str, problems: Problems) -> int:
    rank = text and parse_rank(text.value)
    if text and not rank:
        message = f"A rank (2 to 9, T, J, Q, K or A){alternative} is needed here, not {quote(text.value)}."
        problems.add("bad-value", message, text.place)
    return rank or default


def _wager(document: Map, problems: Problems) -> Wager | None:
    wagers = _section(document, "wagers", ("main",), problems)
    main = _section(wagers, "main", ("minimum", "maximum"), problems)
    minimum, maximum, step = (_amount(main, key, problems) for key in ("minimum", "maximum", "step"))
    if isinstance(bare := main.values.get("commission"), Empty):
        message = (
            "'commission' has no value, so this game takes none, even if the ruleset that it extends does. "
            "Write 'commission: none' if that is meant; otherwise give its rate, or delete the line."
        )
        problems.add("empty-value", message, bare.place, "warning")
    commission = _commission(_section(main, "commission", ("rate",), problems), problems)
    if not (minimum and maximum):
        return None

    def blame(*keys: str) -> Any:
        """Of several values that clash, point at one in the file that was loaded."""
        places = [main.values[key].place for key in keys]
        return next((place for place in places if place.file == main.place.file), places[0])

    if minimum > maximum:
        message = f"The minimum, {dollars(minimum)}, is above the maximum, {dollars(maximum)}."
        problems.add("bad-limits", message, blame("minimum", "maximum"))
    for key, limit in (("minimum", minimum), ("maximum", maximum)):
        if step and limit % step:
            message = f"The {key}, {dollars(limit)}, is not a multiple of the step, {dollars(step)}."
            problems.add("bad-limits", message, blame(key, "step"))
    pays = Fraction(*map(int, re.findall(r"\d+", main.word("pays") or "1 to 1")))
    return Wager(minimum, maximum, step or 1, pays, commission)


def _commission(section: Map, problems: Problems) -> Commission | None:
    written, unit = section.word("rate") or "0", _amount(section, "unit", problems)
    rate = Fraction(written.rstrip("% ").replace(",", ".")) / (100 if "%" in written else 1)
    return Commission(rate, unit or 1, _choice(section, "round", "nearest")) if rate else None


def _amount(section: Map, key: str, problems: Problems) -> int | None:
    text = section.text(key)
    if text is None:
        return None
    try:
        cents = parse_cents(text.value, f"The {key}")
    except PaigowError as error:
        problems.add("bad-value", error.message, text.place)
        return None
    if not cents:
        problems.add("bad-value", f"The {key} must be more than $0.", text.place)
    return cents
