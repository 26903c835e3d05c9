"""The routes that start, follow and cancel long work on rulesets."""

from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from pydantic import Field

from ...improving.improvement import Aim
from ...language import language_of
from ...library.forecasts import WrittenPlan
from ...problems import PaigowError
from ..guard import Body, error_notice, printable, reply
from . import tasks
from .jobs import Job, Jobs, Work
from .state import WorkbenchState


class _Priced(Body):
    key: str


class _Of(Body):
    ruleset: str


class _Odds(_Of):
    player: str = ""
    bets: list[str] = Field(default_factory=list, max_length=20)
    banking: bool = False
    stakes: list[str] = Field(default_factory=list, max_length=20)
    seats: int | None = None


class _Paper(_Of):
    language: str = "en"


class _Diff(_Paper):
    since: str
    priced: bool = True


class _Compare(Body):
    rulesets: Annotated[list[str], Field(max_length=40)]
    player: str = ""
    bet: str = ""


class _Forecast(_Of):
    seats: int | None = None
    stake: str | None = None
    bets: list[str]
    side_bets: dict[str, str]
    rounds_an_hour: int
    shift_hours: int
    shifts_a_month: int


class _Improve(_Of):
    changes: Annotated[int, Field(ge=1, le=100)]
    simplify: bool = False
    simple: bool = False
    player: str = ""


class _Quiz(_Paper):
    since: str = ""


def job_reply(job: Job) -> Response:
    answer = {"id": job.id, "state": job.state, "progress": job.progress}
    if job.finished:
        return reply(answer | {"answer": job.finished.answer})
    if job.error:
        return reply(answer | error_notice(job.error))
    return reply(answer)


def started(jobs: Jobs, work: Work) -> Response:
    return job_reply(jobs.start(work))


def job_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts, jobs = APIRouter(prefix="/jobs"), workbench.drafts, workbench.jobs
    prices = workbench.prices

    def optional(reference: str) -> tasks.Found | None:
        return drafts.find(reference) if reference else None

    def opponent(player: str) -> tasks.Opponent:
        return "best" if player == "best" else optional(player)

    @router.post("/price")
    def price(body: _Priced) -> Response:
        source, saved = drafts.sources_of(drafts.open(body.key))
        if prices.recall(source, saved):
            return job_reply(jobs.done_already())
        return job_reply(jobs.start(partial(tasks.price, [source], saved, prices.counted()), prices.add))

    @router.post("/odds")
    def odds(body: _Odds) -> Response:
        options = body.model_dump(include={"bets", "banking", "stakes", "seats"})
        work = partial(tasks.odds, drafts.find(body.ruleset), opponent(body.player), options)
        return started(jobs, work)

    @router.post("/diff")
    def diff(body: _Diff) -> Response:
        sources = drafts.find(body.since), drafts.find(body.ruleset)
        return started(jobs, partial(tasks.diff, *sources, body.priced, language_of(body.language)))

    @router.post("/compare")
    def compare(body: _Compare) -> Response:
        sources = list(map(drafts.find, body.rulesets))
        own_ways = body.player == "own"
        player = None if own_ways else opponent(body.player)
        return started(jobs, partial(tasks.compare, sources, player, own_ways, body.bet or None))

    @router.post("/forecast")
    def forecast(body: _Forecast) -> Response:
        plan = WrittenPlan(**body.model_dump(exclude={"ruleset"}))
        return started(jobs, partial(tasks.forecast, drafts.find(body.ruleset), plan))

    @router.post("/improve")
    def improve(body: _Improve) -> Response:
        aim = Aim(changes=body.changes, simplify=body.simplify, simple=body.simple)
        return started(jobs, partial(tasks.suggest, drafts.find(body.ruleset), aim, optional(body.player)))

    @router.post("/quiz")
    def quiz(body: _Quiz) -> Response:
        sources = drafts.find(body.ruleset), optional(body.since)
        return started(jobs, partial(tasks.quiz, *sources, language_of(body.language)))

    @router.post("/papers/{kind}")
    def paper(kind: tasks.PaperKind, body: _Paper) -> Response:
        return started(
            jobs, partial(tasks.paper, drafts.find(body.ruleset), kind, language_of(body.language))
        )

    @router.get("/{name}")
    def follow(name: str) -> Response:
        return job_reply(jobs.get(name))

    @router.post("/{name}/cancel")
    def cancel(name: str) -> Response:
        jobs.cancel(jobs.get(name))
        return job_reply(jobs.get(name))

    @router.get("/{name}/page")
    def page(name: str) -> Response:
        if text := jobs.finished(name).page:
            return printable(text)
        raise PaigowError("not-found", "That work made no page.")

    @router.get("/{name}/file")
    def file(name: str) -> Response:
        finished = jobs.finished(name)
        if isinstance(finished.kept, Path):
            return FileResponse(finished.kept, filename=finished.answer["name"])
        raise PaigowError("not-found", "That work made no file.")

    return router
