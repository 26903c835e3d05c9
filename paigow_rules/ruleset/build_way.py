"""Build a `HouseWay` from a resolved document: its terms, rules, grids and examples."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..cards import parse_hand, parse_rank, written
from ..dsl.checker import Checker
from ..dsl.tree import Always, Condition
from ..dsl.vocabulary import KEYWORDS, normal
from ..engine.house_way import Clause, Example, Grid, GridCell, HouseWay
from ..problems import PaigowError, Problems, Text, counted, did_you_mean, quote
from .like_rules import played_like
from .nodes import Map, Seq

MOST_RULES = 2000
NOT_APPLICABLE = ("n/a", "-")

_TERM_NAME = re.compile(r"\w[\w'-]*(?: \w[\w'-]*)*")
_TWO_RANKS = re.compile(r"(10|\w)[\s,–-]*(10|\w)")


def checker_for(holders: Sequence[Map], categories: Sequence[str] | None, problems: Problems) -> Checker:
    """With the `terms` of each holder. Later ones win."""
    terms = [entry for holder in holders for entry in _terms(holder.map("terms"), problems).items()]
    return Checker(categories, dict(terms), problems)


def build_way(document: Map, checker: Checker, *, borrowed: bool = False) -> HouseWay | None:
    """A `borrowed` way runs under another ruleset's ranking: only what its rules use has to fit."""
    way, problems = document.values.get("house_way"), checker.problems
    terms = () if borrowed else checker.all_terms()
    if not isinstance(way, Seq):
        return None
    entries = document.maps("house_way")
    if has_too_many_rules(document, problems):
        return None
    _check_ids(entries, problems)
    clauses = [_clause(entry.without("examples") if borrowed else entry, checker) for entry in entries]
    models = {
        _spaced(entry.word("id") or ""): clause
        for entry, clause in zip(entries, clauses, strict=True)
        if not _model_named(entry, checker)
    }
    cells = 0
    for at, (entry, clause) in enumerate(zip(entries, clauses, strict=True)):
        if clause and (name := _model_named(entry, checker)):
            model, place = models.get(name), entry.values["play"].place
            if name not in models:
                known = [f"as {other.id}" for other in models.values() if other]
                message = f"There is no rule {quote(name)} with a play of its own."
                problems.add("unknown-rule", message + did_you_mean(f"as {name}", known), place)
            elif model and (cells := cells + len(HouseWay((model,), (), place).rules)) > MOST_RULES:
                problems.add(
                    "too-large", f"Rules that play 'as' others have over {MOST_RULES:,} cells.", place
                )
                return None
            clauses[at] = model and played_like(clause, model, checker.names)
    return HouseWay(tuple(filter(None, clauses)), terms, way.place) if all(clauses) else None


def _spaced(rule_id: str) -> str:
    return normal(rule_id).replace("-", " ")


def _model_named(entry: Map, checker: Checker) -> str | None:
    """The rule in `play: as two-pair`. A term whose name starts with "as" is still a term."""
    words = normal(entry.word("play") or "")
    is_term = any(name.startswith("as ") and words.startswith(name) for name in checker.written)
    return _spaced(words[3:]) if re.fullmatch(r"as [\w .-]+", words) and not is_term else None


def has_too_many_rules(document: Map, problems: Problems) -> bool:
    edits = document.map("house_way")
    size = sum(map(_rule_count, document.maps("house_way") + edits.maps("replace") + edits.maps("insert")))
    if size > MOST_RULES:
        message = f"This house way has {size:,} rules, counting each cell; the limit is {MOST_RULES:,}."
        problems.add("too-large", message, document.values["house_way"].place)
    return size > MOST_RULES


def _rule_count(entry: Map) -> int:
    rows = entry.map("table").map("rows")
    return sum(len(rows.items(row)) for row in rows.values) or 1


def _terms(section: Map, problems: Problems) -> dict[str, Text | None]:
    seen = set()
    for key, _ in section.entries():
        name = normal(key.value)
        if not _TERM_NAME.fullmatch(name) or set(name.split()) & set(KEYWORDS):
            message = "A term's name is one or more words, without 'and', 'or', 'not', 'is' or 'in'."
            problems.add("bad-value", f"{message} Join words with dashes, as in ace-in-front.", key.place)
        elif name in seen:
            problems.add("duplicate-id", f"There are two terms named {quote(name)}.", key.place)
        seen.add(name)
    return {name: section.text(name) for name in section.values}


def _check_ids(entries: list[Map], problems: Problems) -> None:
    first: dict[str, Text] = {}
    for rule_id in filter(None, (entry.text("id") for entry in entries)):
        other = first.setdefault(rule_id.value, rule_id)
        if other is not rule_id:
            where = f"{other.place.file}:{other.place.line}"
            message = f"The id {quote(rule_id.value)} is used twice; it is also at {where}."
            problems.add("duplicate-id", message, rule_id.place)


def _clause(entry: Map, checker: Checker) -> Clause | None:
    problems = checker.problems
    for key in ("before", "after"):
        if key in entry:
            problems.add("bad-edit", f"'{key}' belongs to a rule under 'insert'.", entry.keys[key].place)
    if "play" in entry and "table" in entry:
        problems.add("bad-value", "A rule has 'play' or 'table', not both.", entry.keys["table"].place)
    rule_id, when_text, play_text = entry.text("id"), entry.text("when"), entry.text("play")
    when = when_text and checker.when(when_text)
    if _model_named(entry, checker):
        # Its model's play takes this one's place, once every rule is built.
        play: Condition | Grid | None = Always()
    else:
        play = checker.play(play_text) if play_text else _grid(entry.map("table"), checker)
    also = checker.play(also_text) if (also_text := entry.text("also")) else None
    examples = [_example(example, checker) for example in entry.maps("examples")]
    if not (rule_id and when and play) or (also_text and not also):
        return None
    return Clause(
        rule_id.value,
        entry.word("text") or "",
        entry.word("reading"),
        when,
        play,
        entry.word("prefer") == "back",
        tuple(filter(None, examples)),
        rule_id.place,
        also=also,
    )


def _grid(table: Map, checker: Checker) -> Grid | None:
    columns = [checker.when(column) for column in table.texts("columns")]
    width = len(table.items("columns"))
    rows: list[tuple[Condition, tuple[GridCell, ...]]] = []
    written_rows = table.map("rows")
    for key, cells in written_rows.entries():
        row = checker.when(key)
        plays = [_cell(cell, checker) for cell in written_rows.texts(key.value)]
        if isinstance(cells, Seq) and width and len(cells.items) != width:
            sizes = f"{counted(len(cells.items), 'cell')}, and the table has {counted(width, 'column')}"
            checker.problems.add("bad-table", f"This row has {sizes}.", key.place)
        elif row and all(plays) and len(plays) == width:
            rows.append((row, tuple(filter(None, plays))))
    whole = rows and len(rows) == len(written_rows.values) and all(columns) and len(columns) == width
    return Grid(tuple(filter(None, columns)), tuple(rows)) if whole else None


def _cell(text: Text, checker: Checker) -> GridCell | None:
    if normal(text.value) in NOT_APPLICABLE:
        return GridCell(None, text.place)
    play = checker.play(text)
    return GridCell(play, text.place) if play else None


def _example(entry: Map, checker: Checker) -> Example | None:
    hand_text, front_text, back = entry.text("hand"), entry.text("front"), entry.text("back")
    if not (hand_text and front_text):
        return None
    known = {normal(name): name for name in checker.categories or ()}
    if back and known and normal(back.value) not in known:
        message = f"The ranking has no category {quote(back.value)}.{did_you_mean(back.value, known)}"
        checker.problems.add("unknown-category", message, back.place)
    reading = hand_text
    try:
        hand = parse_hand(hand_text.value, label="The example")
        reading = front_text
        cards, ranks = _front(front_text.value, hand)
    except PaigowError as error:
        checker.problems.add("bad-example", error.message, reading.place)
        return None
    return Example(hand, cards, ranks, known.get(normal(back.value)) if back else None, hand_text.place)


def _front(text: str, hand: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    match = _TWO_RANKS.fullmatch(text)
    ranks = [parse_rank(rank) or 0 for rank in match.groups()] if match else [0]
    if all(ranks):
        return (), tuple(sorted(ranks, reverse=True))
    try:
        cards = parse_hand(text, 2)
    except PaigowError:
        message = f"A front is two ranks (A 5) or two cards (As 5d), not {quote(text)}."
        raise PaigowError("bad-example", message) from None
    if not set(cards) <= set(hand):
        raise PaigowError("bad-example", f"The front {written(cards)} is not from the example's hand.")
    return cards, ()
