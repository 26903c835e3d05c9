"""The table's routes. docs/reference/routes.md lists them."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import fastapi
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from ...cards import parse_hand
from ...library import practice
from ...library.odds import advise_on
from ...library.validation import require_valid
from ...problems import PaigowError, in_one_line
from ...reports.forms.common import identity_json
from ...reports.forms.odds import advice_json
from ...reports.json_text import Json
from ...reports.manual import manual
from ...reports.pages import manual_page
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText
from ...ruleset.writer import flat_yaml
from ..guard import Body, printable, reply
from . import history, personal_limit, rounds, saved_rulesets, views
from .database import Database

Clock = Callable[[], datetime]
RoundNumber = Annotated[int, fastapi.Path(ge=1, lt=2**53)]
CardList = Annotated[list[Annotated[str, Field(max_length=16)]], Field(max_length=16)]

_STATIC = Path(__file__).with_name("static")


class _Deal(Body):
    bet: str
    ruleset: str | None = None


class _Split(Body):
    front: CardList | None = None
    house_way: bool = False
    accept_foul: bool = False


class _Choice(Body):
    ruleset: str


class _Limit(Body):
    maximum: str | None
    pin: str


class _Hand(Body):
    cards: CardList


class _Answer(_Hand):
    front: CardList


def utc_now() -> datetime:
    return datetime.now(UTC)


def add_table(app: FastAPI, database: Database, now: Clock, draw: rounds.Shuffle) -> None:
    for router in (_play(database, now, draw), _rulesets(database, now), _study(database)):
        app.include_router(router, prefix="/api")

    @app.get("/")
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=_STATIC))


def _find(database: Database, key: str) -> LoadedRuleset:
    with database.transaction() as db:
        return saved_rulesets.find(db, key)


def _reply_under(ruleset: LoadedRuleset, answer: Json) -> Response:
    return reply(answer | {"ruleset": identity_json(ruleset.identity)})


def _play(database: Database, now: Clock, draw: rounds.Shuffle) -> APIRouter:
    router = APIRouter()

    @router.get("/state")
    def state() -> Response:
        with database.transaction() as db:
            return reply(views.state(db, now()))

    @router.post("/rounds/{number}/deal")
    def deal(number: RoundNumber, body: _Deal) -> Response:
        with database.transaction() as db:
            rounds.deal(db, number, body.ruleset, body.bet, now(), draw)
        return state()

    @router.post("/rounds/{number}/split")
    def split(number: RoundNumber, body: _Split) -> Response:
        if body.house_way == (body.front is not None):
            raise PaigowError("bad-request", "Give either 'front' or 'house_way'.")
        with database.transaction() as db:
            rounds.finish(db, number, body.front, body.accept_foul, now())
        return state()

    @router.get("/rounds/{number}/hint")
    def hint(number: RoundNumber) -> Response:
        with database.transaction() as db:
            row = rounds.numbered(db, number)
            ruleset = rounds.rules_of(db, row)
        return _reply_under(ruleset, advice_json(advise_on(ruleset, row["player"])))

    @router.post("/bankroll")
    def bankroll() -> Response:
        with database.transaction() as db:
            rounds.start_bankroll(db, now())
        return state()

    @router.post("/limit")
    def limit(body: _Limit) -> Response:
        with database.transaction() as db:
            accepted = personal_limit.change(db, body.maximum, body.pin, now())
        if not accepted:
            raise PaigowError("wrong-pin", "That is not your PIN.")
        return state()

    @router.get("/history")
    def past_rounds() -> Response:
        with database.transaction() as db:
            return reply(history.summary(db))

    return router


def _rulesets(database: Database, now: Clock) -> APIRouter:
    router = APIRouter()

    def sit_at(choice: str | LoadedRuleset) -> Response:
        with database.transaction() as db:
            rounds.change_ruleset(db, choice)
            # A saved copy is whole, so it no longer shows what was doubtful about its file.
            used = saved_rulesets.current(db) if isinstance(choice, str) else choice
            return reply(views.state(db, now()) | {"warnings": list(map(in_one_line, used.warnings))})

    def download(text: str, name: str, media_type: str) -> Response:
        return Response(
            text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
        )

    @router.get("/rulesets")
    def offered() -> Response:
        with database.transaction() as db:
            return reply({"rulesets": [views.table_of(db, key) for key in saved_rulesets.keys(db)]})

    @router.post("/table")
    def choose(body: _Choice) -> Response:
        return sit_at(body.ruleset)

    @router.post("/rulesets")
    async def upload(
        request: Request, name: Annotated[str, Query(max_length=255)] = "ruleset.yaml"
    ) -> Response:
        content = await request.body()
        return await run_in_threadpool(lambda: sit_at(require_valid(load_one(RulesetText(name, content)))))

    @router.get("/rulesets/{key}/manual")
    def rules_page(key: str) -> Response:
        return printable(manual_page(manual(_find(database, key))))

    @router.get("/rulesets/{key}/yaml")
    def rules_file(key: str) -> Response:
        ruleset = _find(database, key)
        return download(flat_yaml(ruleset), f"{ruleset.identity.id}.yaml", "application/yaml")

    @router.get("/rulesets/{key}/log")
    def log(key: str) -> Response:
        with database.transaction() as db:
            identity = saved_rulesets.find(db, key).identity
            return download(history.as_log(db, identity), f"{identity.id}-rounds.csv", "text/csv")

    return router


def _study(database: Database) -> APIRouter:
    router = APIRouter()

    @router.post("/check")
    def check(body: _Hand) -> Response:
        hand = parse_hand(body.cards)
        with database.transaction() as db:
            rulesets = [saved_rulesets.find(db, key) for key in saved_rulesets.keys(db)]
        splits = [
            {"ruleset": identity_json(ruleset.identity), "title": ruleset.title}
            | views.by_house_way(ruleset.game, ruleset.game.named(ruleset.game.set_hand(hand)))
            for ruleset in rulesets
        ]
        return reply({"splits": splits})

    @router.get("/rulesets/{key}/drill")
    def question(key: str, rule: str | None = None) -> Response:
        ruleset = _find(database, key)
        asked = practice.ask(ruleset.game, rule)
        return _reply_under(ruleset, {"cards": asked.cards, "rules": asked.rules})

    @router.post("/rulesets/{key}/drill")
    def answer(key: str, body: _Answer) -> Response:
        ruleset = _find(database, key)
        verdict = practice.mark(ruleset.game, body.cards, body.front)
        house_way = views.by_house_way(ruleset.game, verdict.house_way)
        return _reply_under(ruleset, {"right": verdict.right, "house_way": house_way})

    return router
