"""From a manual's text to a ruleset's text, with the reading of each line and the questions that are left."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..cards import JOKER, Cards, written
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.house_way import Clause
from ..engine.interpreter import NONE
from ..problems import PaigowError
from ..ruleset.inherit import METADATA
from ..ruleset.loading import LoadedRuleset, load_one
from ..ruleset.lookup import RulesetText
from ..ruleset.nodes import Plain
from ..ruleset.schema import FORMAT
from ..ruleset.writer import as_yaml, current_values, id_for
from ..wording.reader.lines import Manual
from ..wording.reader.manual import read_manual
from ..wording.reader.own_words import read_permissions
from ..wording.reader.remarks import IN_ORDER
from ..wording.reader.statements import Deck
from .documents import without_hidden_marks
from .nearest import Comparison, Nearest, shipped_way
from .ordering import in_order
from .permissions import permissions_in, with_permissions, with_their_readings
from .questions import COMMON, Question, Questioner
from .readings import LineReading, cautions_of, overruled_in, readings_of
from .tidying import rules_of

COMMON_PRACTICE = "trump-plaza"
"""The shipped way that answers a question for which the user takes common practice."""
MOST_LETTERS, MOST_LINES = 40_000, 800


@dataclass(frozen=True)
class Imported:
    """`yaml` is the text of `ruleset`. It validates once no question is open."""

    yaml: str
    ruleset: LoadedRuleset
    lines: tuple[LineReading, ...]
    questions: tuple[Question, ...]
    answered: tuple[Question, ...]
    nearest: Nearest | None


def import_text(
    text: str,
    title: str,
    base: LoadedRuleset,
    answers: Mapping[str, Cards],
    *,
    assume: bool = False,
    source: str = "",
) -> Imported:
    """Read a manual into a ruleset, to which `base` lends all but the house way.

    `answers` are by question, and `assume` takes common practice for the rest.
    """
    if len(text) > MOST_LETTERS or len(text.strip().splitlines()) > MOST_LINES:
        limit = f"{MOST_LETTERS:,} characters and {MOST_LINES:,} lines"
        raise PaigowError("too-large", f"A manual may have {limit} at most. Give only its house way.")
    text, title, source = map(without_hidden_marks, (text, title, source))
    if not text.strip():
        raise PaigowError("no-text", "The manual has no text.")
    deck, title = Deck(base.game.ranking), " ".join(title.split()) or "My casino"
    permissions, text = read_permissions(text, deck)
    manual, common = read_manual(text, deck), shipped_way(COMMON_PRACTICE, base.game)
    if common is None:
        raise PaigowError(
            "bad-ruleset",
            f"A manual can't be read under the ranking of {base.label}, which lacks the usual hands.",
        )
    ordered = in_order(manual, deck)
    entries, questions = Questioner(manual, deck, common).settled(ordered, answers, assume=assume)
    spoken = {
        kind
        for kind, own in ordered.items()
        if IN_ORDER in manual.conventions or any(e.branch.is_about_runs for e in own)
    }
    rules = rules_of(entries, questions, deck, spoken | {"two-pair", "trips", "one-pair", "no-pair"})
    values = _document(title, source, base, rules, deck, manual, questions)
    game = _loaded(values).game
    if permitted := [*permissions, *permissions_in(manual)]:
        rules = with_permissions(rules, permitted, deck, game)
        values = _document(title, source, base, rules, deck, manual, questions)
    values["house_way"] = [
        _with_examples(rule, clause, game) for rule, clause in zip(rules, game.way.clauses, strict=True)
    ]
    ruleset = _loaded(values)
    still_open = tuple(question for question in questions if question.answer is None)
    answered = tuple(question for question in questions if question.answer is not None)
    comparison = Comparison(ruleset.game)
    cautions = cautions_of(entries, comparison.unusual(), deck, ruleset.game)
    cautions |= overruled_in(manual, entries, deck, ruleset.game)
    lines = with_their_readings(readings_of(manual, deck, ruleset.game, cautions), permissions)
    return Imported(as_yaml(values), ruleset, lines, still_open, answered, comparison.nearest())


def _loaded(values: dict[str, Plain]) -> LoadedRuleset:
    return load_one(RulesetText(f"{values['id']}.yaml", as_yaml(values).encode(errors="replace")))


def _document(
    title: str,
    source: str,
    base: LoadedRuleset,
    rules: list[Plain],
    deck: Deck,
    manual: Manual,
    questions: list[Question],
) -> dict[str, Plain]:
    lent = {key: value for key, value in current_values(base).items() if key not in (*METADATA, "house_way")}
    notes: list[Plain] = [
        f"Only the house way is from the manual. The ranking and the wagers are those of {base.label}."
    ]
    if unread := [str(line.numbers[0]) for line in manual.lines if line.faults]:
        notes.append(f"These lines of the manual were not read: {', '.join(unread)}.")
    if any(question.answer == COMMON and question.cause != "unread" for question in questions):
        notes.append(
            "Assumed: where the manual is silent, common practice is followed. Each such rule says so."
        )
    old_terms = lent.pop("terms", {})
    terms = _used({**(old_terms if isinstance(old_terms, dict) else {})}, str(lent.get("wagers")))
    terms |= _used(
        {**deck.terms},
        str(
            [
                {k: v for k, v in rule.items() if k in ("when", "play", "table", "also")}
                for rule in rules
                if isinstance(rule, dict)
            ]
        ),
    )
    head: dict[str, Plain] = {"format": str(FORMAT), "id": id_for(title), "version": "1.0.0", "title": title}
    head |= {"source": source or "The casino's own manual", "notes": notes}
    return head | lent | ({"terms": terms} if terms else {}) | {"house_way": rules}


def _used(terms: dict[str, Plain], conditions: str) -> dict[str, Plain]:
    """The terms that some conditions use, at first hand or through other terms."""
    used: dict[str, Plain] = {}
    while more := {
        name: term for name, term in terms.items() if name not in used and _names(name, conditions, terms)
    }:
        used |= more
        conditions += f" {list(more.values())}"
    return {name: term for name, term in terms.items() if name in used}


def _names(name: str, conditions: str, terms: Mapping[str, Plain]) -> bool:
    for longer in terms:
        if longer != name and name in longer:
            conditions = conditions.replace(longer, "")
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", conditions) is not None


def _with_examples(rule: Plain, clause: Clause, game: Game) -> Plain:
    """One example for a rule; and for a grid, one for each play of each row."""
    assert isinstance(rule, dict)
    decisions, shown = game.by_class, dict[object, Plain]()
    for at, own in enumerate(game.way.rules):
        key = own.cell[:1], own.play.source
        if (
            own.clause is clause
            and key not in shown
            and (chosen := (decisions.rule == at) & (decisions.split != NONE)).any()
        ):
            natural = chosen & (hand_classes().cards[6] != JOKER)
            hand = hand_classes().typical(natural if natural.any() else chosen)
            split = game.named(game.set_hand(hand))
            shown[key] = {
                "hand": written(hand),
                "front": split.front_ranks.replace("-", " "),
                "back": split.back_name,
            }
    return rule | {"examples": list(shown.values())} if shown else rule
