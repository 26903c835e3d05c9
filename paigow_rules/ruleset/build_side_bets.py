"""Build the side bets of a resolved document: their limits, meters, lines and examples."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction

from ..cards import check_one_deck, parse_hand
from ..dsl.checker import Checker, Use
from ..dsl.tree import Subject, subjects_of
from ..dsl.vocabulary import normal
from ..engine.side_bet import FixedSum, LineExample, MeterShare, Multiple, Pay, PayLine, SideBet
from ..engine.wager import MAIN
from ..money import dollars
from ..problems import PaigowError, Problems, Text, closest, did_you_mean, quote
from .build_wagers import blame, build_limits
from .build_way import checker_for
from .nodes import Map, Node
from .values import amount, parse_rate, section, unless_none

MOST_SIDE_BETS, MOST_LINES, MOST_METERS = 20, 50, 10

_NAME = re.compile(r"[0-9A-Za-z][0-9A-Za-z_.-]{0,63}")
_NUMBER = r"([1-9]\d{0,6}(?:\.\d{1,2})?|[1-9]\d{0,2}(?:,\d{3}){1,2})"
_MULTIPLE = re.compile(rf"{_NUMBER} ?(to|:|for) ?([1-9]\d{{0,3}})", re.ASCII)
_SHARE = re.compile(r"(\d{1,3}(?:[.,]\d{1,6})? ?%) of (?:the )?(.+)", re.ASCII)
_PAYS = "Write '3 to 1', 'push', '4 for 1', a sum such as '$375', or a share such as '10% of mega'."


def side_bet_entries(document: Map) -> list[tuple[Text, Map]]:
    entries = document.map("wagers").entries()
    return [(key, bet) for key, bet in entries if key.value != MAIN and isinstance(bet, Map)]


def use_of_lines(bet: Map) -> Use:
    return "line as set" if bet.word("looks_at") == "hand as set" else "line"


def has_too_many_bets(document: Map, problems: Problems) -> bool:
    bets = side_bet_entries(document)
    sizes = [(len(bets), MOST_SIDE_BETS, "side bets", document.map("wagers"))]
    for _, bet in bets:
        sizes.append((len(bet.items("lines") or bet.map("lines").values), MOST_LINES, "lines", bet))
        sizes.append((len(bet.map("meters").values), MOST_METERS, "meters", bet))
    for size, most, what, holder in sizes:
        if size > most:
            problems.add("too-large", f"There are {size:,} {what} here; the limit is {most}.", holder.place)
            return True
    return False


def build_side_bets(document: Map, checker: Checker) -> dict[str, SideBet]:
    """Those that can be built. The faults of the rest are reported."""
    problems, entries = checker.problems, side_bet_entries(document)
    if has_too_many_bets(document, problems):
        return {}
    _check_names([key for key, _ in entries], "side bet", problems, taken=MAIN)
    built = {}
    for key, bet in entries:
        if "lines" not in bet and closest(key.value, [MAIN]):
            message = f"A side bet needs 'lines', and {quote(key.value)} has none. Did you mean 'main'?"
            problems.add("missing-key", message, key.place)
            continue
        section(document.map("wagers"), key.value, ("minimum", "maximum", "lines"), problems)
        own = checker_for([document, bet], checker.categories, problems) if "terms" in bet else checker
        own.all_terms()
        if side_bet := _side_bet(key, bet, own):
            built[key.value] = side_bet
    return built


def _check_names(names: list[Text], what: str, problems: Problems, taken: str = "") -> None:
    """These are typed on command lines and in the headings of logs, where case and dashes don't count."""
    seen = {taken}
    for name in names:
        plain = re.sub(r"[\W_]", "", name.value.casefold())
        if not _NAME.fullmatch(name.value):
            message = f"A {what} is named with letters, digits and dashes, not {quote(name.value)}."
            problems.add("bad-value", message, name.place)
        elif plain in seen:
            problems.add("duplicate-id", f"{quote(name.value)} is too like another name here.", name.place)
        seen.add(plain)


def _side_bet(key: Text, bet: Map, checker: Checker) -> SideBet | None:
    problems = checker.problems
    limits = build_limits(bet, problems)
    envy_from, cap = (amount(unless_none(bet.text(k)), f"'{k}'", problems) for k in ("envy_from", "cap"))
    if limits and envy_from and envy_from > limits.maximum:
        message = f"Envy needs a bet of {dollars(envy_from)}, above the maximum, {dollars(limits.maximum)}."
        problems.add("bad-limits", message, blame(bet, "envy_from", "maximum"))
    written = bet.map("meters")
    _check_names([name for name, _ in written.entries()], "meter", problems)
    meters = {
        name.casefold(): amount(written.text(name), "meter", problems, may_be_zero=True) or 0
        for name in written.values
    }
    lines = _lines(bet, meters, checker)
    if not (limits and lines):
        return None
    title = bet.word("title") or key.value
    least, as_set = max(envy_from or 0, limits.minimum), use_of_lines(bet) == "line as set"
    return SideBet(key.value, title, limits, least, cap, meters, lines, key.place, as_set)


def _lines(bet: Map, meters: Mapping[str, int], checker: Checker) -> tuple[PayLine, ...]:
    problems, entries, use = checker.problems, bet.maps("lines"), use_of_lines(bet)
    conditions = [checker.check(use, text) if (text := entry.text("when")) else None for entry in entries]
    subjects = frozenset[Subject]().union(*(subjects_of(when) for when in conditions if when))
    lines, names, groups = [], set(), dict[str, str]()
    for entry, when in zip(entries, conditions, strict=True):
        name, pays = entry.text("name"), read_pay(entry.text("pays"), meters, problems)
        envy = amount(unless_none(entry.text("envy")), "envy", problems, may_be_zero=True)
        if when and use == "line as set" and subjects_of(when) & {"suits", "dealer"}:
            message = (
                "A bet on the hand as set can't also look at the dealer's cards, at suited fronts or at "
                "colours: the best way to set for it could not be counted exactly. Make it two bets."
            )
            problems.add("uncountable-bet", message, entry.values["when"].place)
        elif when and "suits" in subjects_of(when) and {"cards", "dealer"} <= subjects:
            message = (
                "This bet looks at both the player's and the dealer's cards, so it can't also look at suits "
                "or colours: its odds could not be counted exactly. Make it two bets, or leave this out."
            )
            problems.add("uncountable-bet", message, entry.values["when"].place)
        if name and normal(name.value) in names:
            problems.add("duplicate-id", f"There are two lines named {quote(name.value)}.", name.place)
        names.add(name and normal(name.value))
        examples = [_example(item, subjects, problems) for item in entry.items("examples") if all(conditions)]
        if name and when and pays:
            kept = tuple(filter(None, examples))
            # A line that a child changed is reported in the child.
            place = name.place if name.place.file == entry.place.file else entry.place
            group = " ".join((entry.word("group") or "").split())
            group = groups.setdefault(normal(group), group)
            lines.append(PayLine(" ".join(name.value.split()), when, pays, envy or 0, kept, place, group))
    return tuple(lines) if len(lines) == len(entries) else ()


def read_pay(text: Text | None, meters: Mapping[str, int], problems: Problems) -> Pay | None:
    if text is None:
        return None
    words = normal(text.value)
    if words == "push":
        return Multiple(Fraction(0), with_stake=True)
    if match := _MULTIPLE.fullmatch(words):
        return Multiple(Fraction(match[1].replace(",", "")) / int(match[3]), with_stake=match[2] != "for")
    if "$" in words or "usd" in words:
        return FixedSum(amount(text, "pay", problems) or 0)
    if match := _SHARE.fullmatch(words):
        share, meter = parse_rate(match[1]), match[2]
        if meter not in meters:
            hint = did_you_mean(meter, meters) or " Give its value under 'meters'."
            problems.add("unknown-name", f"This bet has no meter {quote(meter)}.{hint}", text.place)
        elif not 0 < share <= 1:
            problems.add("bad-value", "A share of a meter is above 0%, and 100% at most.", text.place)
        return MeterShare(share, meter)
    problems.add("bad-value", f"{quote(text.value)} is not a pay. {_PAYS}", text.place)
    return None


def _example(node: Node, subjects: frozenset[Subject], problems: Problems) -> LineExample | None:
    """Seven cards alone are the hand that the bet looks at."""
    needed = ["hand"]
    if "dealer" in subjects:
        needed = ["hand", "dealer"] if "cards" in subjects else ["dealer"]
    if not isinstance(node, Text | Map):
        return None
    given = (
        {needed[0]: node.value} if isinstance(node, Text) else {key: node.word(key) for key in node.values}
    )
    labels = {"hand": "The player's hand", "dealer": "The dealer's hand"}
    try:
        if not all(map(given.get, needed)):
            form = ", ".join(f"{key}: CARDS" for key in needed)
            raise PaigowError("bad-example", f"An example of this bet is written {{{form}}}.")
        hands = {labels[key]: parse_hand(cards, 7, labels[key]) for key, cards in given.items() if cards}
        check_one_deck(hands)
    except PaigowError as error:
        problems.add("bad-example", error.message, node.place)
        return None
    return LineExample(hands.get(labels["hand"], ()), hands.get(labels["dealer"], ()), node.place)
