"""The routes for checking a hand, and for the drill."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request, Response
from pydantic import Field

from ...cards import parse_hand
from ...engine.game import Game
from ...language import Language
from ...library import practice
from ...reports.json.common import fields_json, identity_json, some_fields, split_json
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ...training.drill import drill_rules
from ...training.exercises import Exercise, ExerciseKind, kinds_for, settle_exercise
from ...wording.rules import words_of_deciding_rule
from ..guard import Body, download, reply
from . import drill_record, saved_rulesets, views
from .database import Database
from .languages import AskedLanguage
from .payout import payout

PathNumber = Annotated[int, Path(ge=1, lt=2**53)]
CardList = Annotated[list[Annotated[str, Field(max_length=16)]], Field(max_length=16)]


class _Hand(Body):
    cards: CardList


class _Answer(_Hand):
    front: CardList


class _Asked(Body):
    kind: ExerciseKind = "set"
    rule: str | None = None
    again: Annotated[int, Field(ge=1, lt=2**53)] | None = None


class _Given(Body):
    answer: Annotated[str, Field(max_length=100)]


def _named(key: str, request: Request) -> LoadedRuleset:
    with request.app.state.database.transaction() as db:
        return saved_rulesets.find(db, key)


NamedRuleset = Annotated[LoadedRuleset, Depends(_named)]
"""The ruleset whose `key` is in a route's path."""


def reply_under(ruleset: LoadedRuleset, answer: Json) -> Response:
    return reply(answer | {"ruleset": identity_json(ruleset.identity)})


def study_routes(database: Database, now: Callable[[], datetime]) -> APIRouter:
    router = APIRouter()

    @router.post("/check")
    def check(body: _Hand, language: AskedLanguage) -> Response:
        hand = parse_hand(body.cards)
        with database.transaction() as db:
            rulesets = [saved_rulesets.find(db, key) for key in saved_rulesets.keys(db)]
        names = saved_rulesets.distinct_names((ruleset.title, ruleset.identity) for ruleset in rulesets)
        splits = [
            {"ruleset": identity_json(r.identity), "title": r.title, "name": names[r.title, r.identity]}
            | _checked(r.game, hand, language)
            for r in rulesets
        ]
        return reply({"splits": splits})

    @router.get("/rulesets/{key}/drill")
    def question(ruleset: NamedRuleset, rule: str | None = None) -> Response:
        cards = practice.ask(ruleset.game, "set", rule).hands[0].split()
        return reply_under(ruleset, {"cards": cards, "rules": list(drill_rules(ruleset.game))})

    @router.post("/rulesets/{key}/drill")
    def answer(ruleset: NamedRuleset, body: _Answer, language: AskedLanguage) -> Response:
        verdict = practice.mark(ruleset.game, body.cards, body.front)
        return reply_under(ruleset, _verdict(ruleset.game, verdict, language))

    @router.get("/rulesets/{key}/exercises")
    def score(ruleset: NamedRuleset, language: AskedLanguage) -> Response:
        game = ruleset.game
        rules = list(map(asdict, practice.rules_to_practise(game, language)))
        with database.transaction() as db:
            return reply({"kinds": kinds_for(game), "rules": rules, "score": drill_record.score(db, ruleset)})

    @router.post("/rulesets/{key}/exercises")
    def ask(ruleset: NamedRuleset, body: _Asked) -> Response:
        if body.again:
            with database.transaction() as db:
                exercise = drill_record.exercise_of(drill_record.numbered(db, ruleset, body.again))
        else:
            exercise = practice.ask(ruleset.game, body.kind, body.rule)
        with database.transaction() as db:
            number = drill_record.add(db, ruleset, exercise, now())
        return reply({"number": number} | _question(ruleset.game, exercise))

    @router.post("/rulesets/{key}/exercises/clear")
    def clear(ruleset: NamedRuleset, language: AskedLanguage) -> Response:
        with database.transaction() as db:
            drill_record.clear(db, ruleset)
        return score(ruleset, language)

    @router.get("/rulesets/{key}/exercises/sheet")
    def sheet(ruleset: NamedRuleset) -> Response:
        with database.transaction() as db:
            text = drill_record.as_sheet(db, ruleset)
        return download(text, f"{ruleset.identity.id}-drill.csv", "text/csv")

    @router.post("/rulesets/{key}/exercises/{number}")
    def mark(ruleset: NamedRuleset, number: PathNumber, body: _Given, language: AskedLanguage) -> Response:
        with database.transaction() as db:
            marked = drill_record.answer(db, ruleset, number, body.answer)
            found = fields_json(marked, "why", score=drill_record.score(db, ruleset))
        if isinstance(marked.why, practice.Verdict):
            return reply(found | _verdict(ruleset.game, marked.why, language))
        return reply(found | {"payout": payout(ruleset.game, marked.why, language)})

    return router


def _checked(game: Game, hand: Sequence[int], language: Language) -> Json:
    """With the deciding rule and not the manual's line, since laying out every way would take seconds."""
    played = game.set_hand(hand)
    words = words_of_deciding_rule(game, hand, game.rules[played.rule], language)
    if second := game.named_second_split(hand):
        words = language.paragraph([words, language.say("drill.also", split=second)])
    return views.by_house_way(game, game.named(played), words)


def _verdict(game: Game, verdict: practice.Verdict, language: Language) -> Json:
    words = practice.words_for_verdict(game, verdict, language)
    return some_fields(verdict, "right", "reason", "second_split") | {
        "split": split_json(verdict.given),
        "house_way": views.by_house_way(game, verdict.house_way, words),
    }


def _question(game: Game, exercise: Exercise) -> Json:
    if exercise.kind == "set":
        return {"kind": exercise.kind, "cards": exercise.hands[0].split()}
    table = settle_exercise(game, exercise)
    seats = [
        some_fields(seat, "seat", "split", "bet")
        | {"side_bets": [some_fields(side, "id", "title", "bet") for side in seat.side_bets]}
        for seat in table.seats
    ]
    shown = some_fields(table, "dealer", "co_bank", "dealer_bet", "stake", "action")
    return {"kind": exercise.kind, "seats": seats} | shown
