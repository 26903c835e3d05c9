"""The table's routes. docs/reference/routes.md lists them."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from ...cards import parse_cards, written
from ...counting.advice import advise
from ...engine.game import Game
from ...language import Language
from ...library.validation import require_valid
from ...money import to_decimal
from ...problems import PaigowError, in_one_line
from ...reports.builders.manual import manual_report
from ...reports.json.analyses import advice_json
from ...reports.manual import manual
from ...reports.pages import page
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText
from ...ruleset.writer import flat_yaml
from ...wording.layout import layout_of
from ...wording.writer import words_for_hand
from ..guard import Body, download, printable, reply
from . import history, personal_limit, rounds, saved_rulesets, views
from .database import Database
from .felt import table_of
from .languages import AskedLanguage, shared_texts
from .stakes import WrittenStakes
from .study_routes import CardList, NamedRuleset, PathNumber, reply_under, study_routes

Clock = Callable[[], datetime]

_STATIC = Path(__file__).with_name("static")


class _Split(Body):
    front: CardList | None = None
    house_way: bool = False
    accept_foul: bool = False


class _Choice(Body):
    ruleset: str


class _Maximum(Body):
    maximum: str | None


class _Preview(_Maximum):
    pin: str | None = None


class _Limit(_Maximum):
    pin: str


def utc_now() -> datetime:
    return datetime.now(UTC)


def add_table(app: FastAPI, database: Database, now: Clock, draw: rounds.Shuffle) -> None:
    app.state.database = database
    for router in (_play(database, now, draw), _rulesets(database, now), study_routes(database, now)):
        app.include_router(router, prefix="/api")

    @app.get("/")
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/phrases.json")
    def phrases() -> Response:
        return reply(shared_texts())

    app.mount("/static", StaticFiles(directory=_STATIC))


def _prepare_words(game: Game) -> None:
    """Lay the way out while the player bets, so that the first round does not wait for its words."""
    layout_of(game).sections()


def _play(database: Database, now: Clock, draw: rounds.Shuffle) -> APIRouter:
    router = APIRouter()

    @router.get("/state")
    def state(language: AskedLanguage, afterwards: BackgroundTasks) -> Response:
        with database.transaction() as db:
            afterwards.add_task(_prepare_words, saved_rulesets.current(db).game)
        return as_it_stands(language)

    def as_it_stands(language: Language, **more: bool) -> Response:
        with database.transaction() as db:
            return reply(views.state(db, now(), language) | more)

    @router.post("/rounds/{number}/deal")
    def deal(number: PathNumber, body: WrittenStakes, language: AskedLanguage) -> Response:
        with database.transaction() as db:
            is_new = rounds.deal(db, number, body, now(), draw)
        return as_it_stands(language, repeated=not is_new)

    @router.post("/rounds/{number}/split")
    def split(number: PathNumber, body: _Split, language: AskedLanguage) -> Response:
        if body.house_way == (body.front is not None):
            raise PaigowError("bad-request", "Give either 'front' or 'house_way'.")
        with database.transaction() as db:
            is_new = rounds.finish(db, number, body.front, body.accept_foul, now())
        return as_it_stands(language, repeated=not is_new)

    @router.get("/rounds/{number}/hint")
    def hint(number: PathNumber, language: AskedLanguage) -> Response:
        with database.transaction() as db:
            dealt = rounds.numbered(db, number)
            game = views.game_with_words(db, dealt)
        cards, banking = dealt.row["player"], bool(dealt.row["bank"])
        shown = None if banking and dealt.seats else dealt.shown_hand
        advice = advise(dealt.game, cards, written(shown) if shown else None, banking=banking)
        words = words_for_hand(game, parse_cards(cards), language)
        return reply_under(dealt.ruleset, advice_json(advice) | {"words": words})

    @router.post("/bankroll")
    def bankroll(language: AskedLanguage) -> Response:
        with database.transaction() as db:
            rounds.start_bankroll(db, now())
        return as_it_stands(language)

    @router.post("/limit/preview")
    def preview(body: _Preview) -> Response:
        if body.pin is not None:
            with database.transaction() as db:
                personal_limit.check_change(db, body.maximum, body.pin, now())
        cents, until = personal_limit.read_maximum(body.maximum), personal_limit.week_turns_after(now())
        return reply({"maximum": cents and to_decimal(cents), "locked_until": until.isoformat()})

    @router.post("/limit")
    def limit(body: _Limit, language: AskedLanguage) -> Response:
        with database.transaction() as db:
            accepted = personal_limit.change(db, body.maximum, body.pin, now())
        if not accepted:
            raise PaigowError("wrong-pin", "That is not your PIN.")
        return as_it_stands(language)

    @router.get("/history")
    def past_rounds(language: AskedLanguage) -> Response:
        with database.transaction() as db:
            return reply(history.summary(db, language))

    return router


def _rulesets(database: Database, now: Clock) -> APIRouter:
    router = APIRouter()

    def sit_at(choice: str | LoadedRuleset, language: Language, afterwards: BackgroundTasks) -> Response:
        with database.transaction() as db:
            rounds.change_ruleset(db, choice)
            afterwards.add_task(_prepare_words, saved_rulesets.current(db).game)
            # A saved copy is whole, so it no longer shows what was doubtful about its file.
            used = saved_rulesets.current(db) if isinstance(choice, str) else choice
            warnings = list(map(in_one_line, used.warnings))
            return reply(views.state(db, now(), language) | {"warnings": warnings})

    @router.get("/rulesets")
    def offered(language: AskedLanguage) -> Response:
        with database.transaction() as db:
            return reply({"rulesets": [table_of(db, key, language) for key in saved_rulesets.keys(db)]})

    @router.post("/rulesets/{key}/remove")
    def remove(key: str, language: AskedLanguage) -> Response:
        with database.transaction() as db:
            saved_rulesets.unlist(db, key)
        return offered(language)

    @router.post("/table")
    def choose(body: _Choice, language: AskedLanguage, afterwards: BackgroundTasks) -> Response:
        return sit_at(body.ruleset, language, afterwards)

    @router.post("/rulesets")
    async def upload(
        request: Request,
        language: AskedLanguage,
        afterwards: BackgroundTasks,
        name: Annotated[str, Query(max_length=255)] = "ruleset.yaml",
    ) -> Response:
        content = await request.body()
        ruleset = await run_in_threadpool(lambda: require_valid(load_one(RulesetText(name, content))))
        return await run_in_threadpool(sit_at, ruleset, language, afterwards)

    @router.get("/rulesets/{key}/manual")
    def rules_page(ruleset: NamedRuleset, language: AskedLanguage) -> Response:
        return printable(page(manual_report(manual(ruleset, language))))

    @router.get("/rulesets/{key}/yaml")
    def rules_file(ruleset: NamedRuleset) -> Response:
        return download(flat_yaml(ruleset), f"{ruleset.identity.id}.yaml", "application/yaml")

    @router.get("/rulesets/{key}/log")
    def log(ruleset: NamedRuleset) -> Response:
        with database.transaction() as db:
            return download(history.as_log(db, ruleset), f"{ruleset.identity.id}-rounds.csv", "text/csv")

    return router
