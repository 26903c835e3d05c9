"""What a child can do to wagers beyond merging: borrow a side bet, drop one, or change some of its lines."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..dsl.vocabulary import normal
from ..engine.wager import MAIN
from ..problems import Problems, Text, did_you_mean, listing, quote
from .build_side_bets import side_bet_entries
from .merging import add_terms, merge, short_for
from .nodes import Broken, Map, Node, Seq
from .values import is_none


def resolve_wagers(inherited: Map, own: Map, donors: Mapping[str, Map], problems: Problems) -> Map:
    """`inherited` and `own` are `wagers` sections. `donors` has the document that each `from` names."""
    wagers = inherited.without()
    wagers.place = own.place
    for key, value in own.entries():
        if key.value != MAIN and is_none(value):
            if wagers.values.pop(key.value, None) is None:
                hint = did_you_mean(key.value, inherited.values)
                problems.add(
                    "unknown-wager", f"There is no side bet {quote(key.value)} to drop.{hint}", key.place
                )
        elif not isinstance(value, Map):
            wagers.put(key, value)
        elif key.value == MAIN:
            # Half of one schedule of fees and half of another would be neither.
            inherited_main = (
                wagers.map(MAIN).without("fee", "assumed") if "fee" in value else wagers.map(MAIN)
            )
            wagers.put(key, merge(inherited_main, _with_commission_in_full(value)))
        elif key.value not in donors:
            wagers.put(key, _changed(wagers.map(key.value), value, problems))
        else:
            borrowed = _borrowed(key, value, donors[key.value], problems)
            wagers.put(key, _changed(borrowed, value, problems) if borrowed else Broken(value.place))
    return wagers


def _with_commission_in_full(main: Map) -> Map:
    rate, full = main.text("commission"), main.without()
    if rate and not is_none(rate):
        full.values["commission"] = short_for("rate", rate)
    return full


def _borrowed(key: Text, own: Map, donor: Map, problems: Problems) -> Map | None:
    """The donor's bet, with the terms that it uses there, so that it means what it meant."""
    offered = {name.value: bet for name, bet in side_bet_entries(donor)}
    if key.value not in offered:
        others = f"It has {listing(map(quote, offered), 'and')}." if offered else "It has no side bets."
        message = f"{donor.word('id')} has no side bet {quote(key.value)}. {others}"
        problems.add("unknown-wager", message, own.values["from"].place)
        return None
    bet = offered[key.value]
    texts = [line.word("when") or "" for line in bet.maps("lines")]
    texts += [text.value for _, text in bet.map("terms").entries() if isinstance(text, Text)]
    terms, by_name = Map(bet.place), {normal(name): name for name in donor.map("terms").values}
    while texts:
        for phrase in re.split(r"[()]|(?<![\w'-])(?:and|or|not)(?![\w'-])", normal(texts.pop())):
            name = by_name.pop(normal(re.sub('["“”]', " ", phrase)), None)
            if name is not None:
                terms.put(donor.map("terms").keys[name], donor.map("terms").values[name])
                texts.append(donor.map("terms").word(name) or "")
    whole = bet.without("terms")
    if terms.values:
        whole.put(donor.keys["terms"], terms)
    add_terms(whole, bet)
    return whole


def _changed(bet: Map, own: Map, problems: Problems) -> Map:
    if "fingerprint" in own and "from" not in own:
        problems.add("bad-edit", "'fingerprint' pins the ruleset named by 'from'.", own.place)
    changed = merge(bet, own.without("from", "fingerprint"))
    if isinstance(edits := own.values.get("lines"), Map):
        changed.values["lines"] = _edited_lines(bet.maps("lines"), edits, problems)
    return changed


def _edited_lines(inherited: list[Map], edits: Map, problems: Problems) -> Node:
    lines = {normal(line.word("name") or ""): line for line in inherited}
    for key, change in edits.entries():
        name = normal(key.value)
        if name not in lines:
            hint = did_you_mean(name, lines) or " To add a line, write 'lines' as a whole list."
            problems.add("unknown-line", f"There is no line {quote(key.value)} to change.{hint}", key.place)
        elif is_none(change):
            del lines[name]
        elif isinstance(change, Text | Map):
            lines[name] = merge(
                lines[name], short_for("pays", change) if isinstance(change, Text) else change
            )
    if inherited and not lines:
        problems.add(
            "bad-edit", "This leaves no lines. To drop the bet, write 'none' after its name.", edits.place
        )
    return Seq(edits.place, list(lines.values())) if lines else Broken(edits.place)
