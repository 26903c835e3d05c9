"""The table's routes. docs/table.md lists them."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import fastapi
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field

from ..analysis.advice import advise
from ..analysis.drill import draw_hand, drill_rules
from ..cards import names, parse_cards, parse_hand
from ..problems import PaigowError
from ..reports.manual import manual
from ..reports.manual_page import manual_page
from ..reports.pages import TEMPLATES
from ..ruleset.rulebook import Rulebook, load_content
from ..ruleset.writer import flat_yaml
from . import catalogue, history, personal_limit, rounds, views
from .database import Database
from .web import protect, reply

Clock = Callable[[], datetime]
RoundNumber = Annotated[int, fastapi.Path(ge=1, lt=2**53)]
CardList = Annotated[list[Annotated[str, Field(max_length=16)]], Field(max_length=16)]

_STATIC = Path(__file__).with_name("static")
_MANUAL_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Deal(_Body):
    bet: str
    ruleset: str | None = None


class _Split(_Body):
    front: CardList | None = None
    house_way: bool = False
    accept_foul: bool = False


class _Choice(_Body):
    ruleset: str


class _Limit(_Body):
    maximum: str | None
    pin: str


class _Hand(_Body):
    cards: CardList


class _Answer(_Hand):
    front: CardList


def utc_now() -> datetime:
    return datetime.now(UTC)


def create_app(
    database: Database, port: int, now: Clock = utc_now, draw: rounds.Shuffle = rounds.shuffle
) -> FastAPI:
    app = FastAPI(openapi_url=None)
    protect(app, port)
    for router in (_play(database, now, draw), _rulesets(database, now), _study(database)):
        app.include_router(router, prefix="/api")

    @app.get("/")
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/static/suits.svg")
    def suits() -> Response:
        return FileResponse(TEMPLATES / "suits.svg")

    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


def _find(database: Database, key: str) -> Rulebook:
    with database.transaction() as db:
        return catalogue.find(db, key)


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
            rulebook = rounds.rules_of(db, row)
        return reply(vars(advise(rulebook.game, parse_cards(row["player"]))) | {"ruleset": rulebook.identity})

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

    def sit_at(choice: str | Rulebook) -> Response:
        with database.transaction() as db:
            if rounds.is_in_play(db):
                raise PaigowError("out-of-step", "Finish this round before changing the ruleset.")
            catalogue.select(db, choice if isinstance(choice, str) else catalogue.add(db, choice))
            return reply(views.state(db, now()))

    def download(text: str, name: str, media_type: str) -> Response:
        return Response(
            text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
        )

    @router.get("/rulesets")
    def offered() -> Response:
        with database.transaction() as db:
            return reply({"rulesets": [views.ruleset(db, key) for key in catalogue.keys(db)]})

    @router.post("/table")
    def choose(body: _Choice) -> Response:
        return sit_at(body.ruleset)

    @router.post("/rulesets")
    async def upload(
        request: Request, name: Annotated[str, Query(max_length=255)] = "ruleset.yaml"
    ) -> Response:
        content = await request.body()
        return await run_in_threadpool(lambda: sit_at(load_content(content, name)))

    @router.get("/rulesets/{key}/manual")
    def rules_page(key: str) -> Response:
        page = manual_page(manual(_find(database, key)))
        return HTMLResponse(page, headers={"Content-Security-Policy": _MANUAL_POLICY})

    @router.get("/rulesets/{key}/yaml")
    def rules_file(key: str) -> Response:
        rulebook = _find(database, key)
        return download(flat_yaml(rulebook), f"{rulebook.identity.id}.yaml", "application/yaml")

    @router.get("/rulesets/{key}/log")
    def log(key: str) -> Response:
        with database.transaction() as db:
            identity = catalogue.find(db, key).identity
            return download(history.as_log(db, identity), f"{identity.id}-rounds.csv", "text/csv")

    return router


def _study(database: Database) -> APIRouter:
    router = APIRouter()

    @router.post("/check")
    def check(body: _Hand) -> Response:
        hand = parse_hand(body.cards)
        with database.transaction() as db:
            rulebooks = [catalogue.find(db, key) for key in catalogue.keys(db)]
        splits = [
            {"ruleset": book.identity, "title": book.title}
            | views.by_house_way(book.game, book.game.set_hand(hand))
            for book in rulebooks
        ]
        return reply({"splits": splits})

    @router.get("/rulesets/{key}/drill")
    def question(key: str, rule: str | None = None) -> Response:
        rulebook = _find(database, key)
        cards = names(draw_hand(rulebook.game, rule, secrets.SystemRandom()))
        return reply(
            {"cards": cards, "rules": list(drill_rules(rulebook.game)), "ruleset": rulebook.identity}
        )

    @router.post("/rulesets/{key}/drill")
    def answer(key: str, body: _Answer) -> Response:
        rulebook, hand = _find(database, key), parse_hand(body.cards)
        game = rulebook.game
        given, due = game.split_with(hand, body.front, "The front"), game.set_hand(hand)
        right = game.strengths(given) == game.strengths(due)
        return reply(
            {"right": right, "house_way": views.by_house_way(game, due), "ruleset": rulebook.identity}
        )

    return router
