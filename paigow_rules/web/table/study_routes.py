"""The routes for checking a hand, and for the drill."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from ...cards import parse_hand
from ...engine.game import Game
from ...library import practice
from ...reports.json.common import identity_json, split_json
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ...training.drill import drill_rules
from ...training.exercises import Exercise, ExerciseKind, kinds_for, settle_exercise
from ..guard import Body, download, reply
from . import drill_record, saved_rulesets, views
from .database import Database
from .payout import payout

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


def find_ruleset(database: Database, key: str) -> LoadedRuleset:
    with database.transaction() as db:
        return saved_rulesets.find(db, key)


def reply_under(ruleset: LoadedRuleset, answer: Json) -> Response:
    return reply(answer | {"ruleset": identity_json(ruleset.identity)})


def study_routes(database: Database, now: Callable[[], datetime]) -> APIRouter:
    router = APIRouter()

    @router.post("/check")
    def check(body: _Hand) -> Response:
        hand = parse_hand(body.cards)
        with database.transaction() as db:
            rulesets = [saved_rulesets.find(db, key) for key in saved_rulesets.keys(db)]
        names = saved_rulesets.distinct_names((ruleset.title, ruleset.identity) for ruleset in rulesets)
        splits = [
            {"ruleset": identity_json(r.identity), "title": r.title, "name": names[r.title, r.identity]}
            | views.by_house_way(r.game, r.game.named(r.game.set_hand(hand)))
            for r in rulesets
        ]
        return reply({"splits": splits})

    @router.get("/rulesets/{key}/drill")
    def question(key: str, rule: str | None = None) -> Response:
        ruleset = find_ruleset(database, key)
        cards = practice.ask(ruleset.game, "set", rule).hands[0].split()
        return reply_under(ruleset, {"cards": cards, "rules": list(drill_rules(ruleset.game))})

    @router.post("/rulesets/{key}/drill")
    def answer(key: str, body: _Answer) -> Response:
        ruleset = find_ruleset(database, key)
        return reply_under(
            ruleset, _verdict(ruleset.game, practice.mark(ruleset.game, body.cards, body.front))
        )

    @router.get("/rulesets/{key}/exercises")
    def score(key: str) -> Response:
        ruleset = find_ruleset(database, key)
        game = ruleset.game
        rules = [
            {"id": name, "words": game.way.rules[first].clause.text or game.way.rules[first].in_words}
            for name, (first, *_) in drill_rules(game).items()
        ]
        with database.transaction() as db:
            return reply({"kinds": kinds_for(game), "rules": rules, "score": drill_record.score(db, ruleset)})

    @router.post("/rulesets/{key}/exercises")
    def ask(key: str, body: _Asked) -> Response:
        ruleset = find_ruleset(database, key)
        if body.again:
            with database.transaction() as db:
                exercise = drill_record.exercise_of(drill_record.numbered(db, ruleset, body.again))
        else:
            exercise = practice.ask(ruleset.game, body.kind, body.rule)
        with database.transaction() as db:
            number = drill_record.add(db, ruleset, exercise, now())
        return reply({"number": number} | _question(ruleset.game, exercise))

    @router.post("/rulesets/{key}/exercises/clear")
    def clear(key: str) -> Response:
        with database.transaction() as db:
            drill_record.clear(db, saved_rulesets.find(db, key))
        return score(key)

    @router.get("/rulesets/{key}/exercises/sheet")
    def sheet(key: str) -> Response:
        ruleset = find_ruleset(database, key)
        with database.transaction() as db:
            return download(
                drill_record.as_sheet(db, ruleset), f"{ruleset.identity.id}-drill.csv", "text/csv"
            )

    @router.post("/rulesets/{key}/exercises/{number}")
    def mark(key: str, number: Annotated[int, Path(ge=1, lt=2**53)], body: _Given) -> Response:
        ruleset = find_ruleset(database, key)
        with database.transaction() as db:
            marked = drill_record.answer(db, ruleset, number, body.answer)
            found = {"right": marked.right, "given": marked.given, "answer": marked.answer}
            found["score"] = drill_record.score(db, ruleset)
        if isinstance(marked.why, practice.Verdict):
            return reply(found | _verdict(ruleset.game, marked.why))
        return reply(found | {"payout": payout(ruleset.game, marked.why)})

    return router


def _verdict(game: Game, verdict: practice.Verdict) -> Json:
    return {
        "right": verdict.right,
        "reason": verdict.reason,
        "split": split_json(verdict.given),
        "house_way": views.by_house_way(game, verdict.house_way),
    }


def _question(game: Game, exercise: Exercise) -> Json:
    if exercise.kind == "set":
        return {"kind": exercise.kind, "cards": exercise.hands[0].split()}
    table = settle_exercise(game, exercise)
    seats = [
        {"seat": seat.seat, "split": split_json(seat.split), "bet": seat.bet}
        | {"side_bets": [{"id": side.id, "title": side.title, "bet": side.bet} for side in seat.side_bets]}
        for seat in table.seats
    ]
    bank = {"co_bank": table.co_bank, "dealer_bet": table.dealer_bet}
    return {"kind": exercise.kind, "dealer": split_json(table.dealer), "seats": seats} | bank
