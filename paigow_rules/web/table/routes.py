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

from ...cards import written
from ...engine.wager import MOST_SEATS
from ...library.odds import advise_on
from ...library.validation import require_valid
from ...money import to_decimal
from ...problems import PaigowError, in_one_line
from ...reports.json.odds import advice_json
from ...reports.manual import manual
from ...reports.pages import manual_page
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText
from ...ruleset.writer import flat_yaml
from ..guard import Body, download, printable, reply
from . import history, personal_limit, rounds, saved_rulesets, views
from .database import Database
from .felt import table_of
from .stakes import Banking, WrittenStakes, seat_rows
from .study_routes import CardList, find_ruleset, reply_under, study_routes

Clock = Callable[[], datetime]
RoundNumber = Annotated[int, fastapi.Path(ge=1, lt=2**53)]

_STATIC = Path(__file__).with_name("static")


class _Deal(Body):
    bet: str
    ruleset: str | None = None
    side_bets: dict[str, str] = Field(default_factory=dict)
    other_seats: Annotated[int, Field(ge=0, lt=MOST_SEATS)] = 0
    bank: Banking | None = None


class _Split(Body):
    front: CardList | None = None
    house_way: bool = False
    accept_foul: bool = False


class _Choice(Body):
    ruleset: str


class _Maximum(Body):
    maximum: str | None


class _Limit(_Maximum):
    pin: str


def utc_now() -> datetime:
    return datetime.now(UTC)


def add_table(app: FastAPI, database: Database, now: Clock, draw: rounds.Shuffle) -> None:
    for router in (_play(database, now, draw), _rulesets(database, now), study_routes(database, now)):
        app.include_router(router, prefix="/api")

    @app.get("/")
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=_STATIC))


def _play(database: Database, now: Clock, draw: rounds.Shuffle) -> APIRouter:
    router = APIRouter()

    @router.get("/state")
    def state() -> Response:
        with database.transaction() as db:
            return reply(views.state(db, now()))

    def after_step(is_new: bool) -> Response:
        with database.transaction() as db:
            return reply(views.state(db, now()) | {"repeated": not is_new})

    @router.post("/rounds/{number}/deal")
    def deal(number: RoundNumber, body: _Deal) -> Response:
        asked = WrittenStakes(body.bet, body.side_bets, body.other_seats, body.bank)
        with database.transaction() as db:
            is_new = rounds.deal(db, number, body.ruleset, asked, now(), draw)
        return after_step(is_new)

    @router.post("/rounds/{number}/split")
    def split(number: RoundNumber, body: _Split) -> Response:
        if body.house_way == (body.front is not None):
            raise PaigowError("bad-request", "Give either 'front' or 'house_way'.")
        with database.transaction() as db:
            is_new = rounds.finish(db, number, body.front, body.accept_foul, now())
        return after_step(is_new)

    @router.get("/rounds/{number}/hint")
    def hint(number: RoundNumber) -> Response:
        with database.transaction() as db:
            row = rounds.numbered(db, number)
            ruleset = rounds.rules_of(db, row)
            faces_others = row["bank"] and seat_rows(db, number)
        shown = None if faces_others else rounds.dealers_shown_hand(ruleset.game, row)
        advice = advise_on(
            ruleset, row["player"], written(shown) if shown else None, banking=bool(row["bank"])
        )
        return reply_under(ruleset, advice_json(advice))

    @router.post("/bankroll")
    def bankroll() -> Response:
        with database.transaction() as db:
            rounds.start_bankroll(db, now())
        return state()

    @router.post("/limit/preview")
    def preview(body: _Maximum) -> Response:
        cents, until = personal_limit.read_maximum(body.maximum), personal_limit.week_turns_after(now())
        return reply({"maximum": cents and to_decimal(cents), "locked_until": until.isoformat()})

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

    @router.get("/rulesets")
    def offered() -> Response:
        with database.transaction() as db:
            return reply({"rulesets": [table_of(db, key) for key in saved_rulesets.keys(db)]})

    @router.post("/rulesets/{key}/remove")
    def remove(key: str) -> Response:
        with database.transaction() as db:
            saved_rulesets.unlist(db, key)
        return offered()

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
        return printable(manual_page(manual(find_ruleset(database, key))))

    @router.get("/rulesets/{key}/yaml")
    def rules_file(key: str) -> Response:
        ruleset = find_ruleset(database, key)
        return download(flat_yaml(ruleset), f"{ruleset.identity.id}.yaml", "application/yaml")

    @router.get("/rulesets/{key}/log")
    def log(key: str) -> Response:
        with database.transaction() as db:
            ruleset = saved_rulesets.find(db, key)
            return download(history.as_log(db, ruleset), f"{ruleset.identity.id}-rounds.csv", "text/csv")

    return router
