"""The routes for logs and audits."""

import secrets
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field
from starlette.requests import ClientDisconnect

from ...auditing.audit import AuditOptions
from ...engine.wager import ShiftLimits
from ...library.workspace.findings import FindingsFile
from ...logs.log import NamedLog
from ...problems import PaigowError
from ...saving import whole_file
from ...times import DateOrder
from ..guard import Body, reply
from . import audit_views, tasks
from .job_routes import started
from .state import WorkbenchState

_PAGE = 50


class _Log(Body):
    log: str
    rules: str
    encoding: str = ""


class _Audit(_Log):
    columns: dict[str, str]
    date_order: DateOrder | Literal[""] = ""
    at: str = ""
    minimum: str = ""
    maximum: str = ""
    step: str = ""
    meters: dict[str, str] = Field(default_factory=dict)


class _Identify(Body):
    log: str
    rulesets: Annotated[list[str], Field(max_length=1000)]
    columns: dict[str, str]
    encoding: str = ""
    date_order: DateOrder | Literal[""] = ""


class _Filtered(Body):
    filter: dict[str, str]
    start: Annotated[int, Field(ge=0, lt=2**53)] = 0


class _Export(_Filtered):
    kind: Literal["csv", "xlsx"]


def audit_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts, jobs = APIRouter(), workbench.drafts, workbench.jobs

    def log_of(body: _Log | _Identify) -> NamedLog:
        if body.log not in workbench.logs:
            raise PaigowError("not-found", "That log is no longer kept. Choose its file again.")
        return workbench.logs[body.log]

    def audited(name: str) -> audit_views.Audited:
        if isinstance(kept := jobs.finished(name).kept, audit_views.Audited):
            return kept
        raise PaigowError("not-found", "That work was not an audit.")

    @router.post("/logs")
    async def upload(request: Request, name: Annotated[str, Query(min_length=1, max_length=255)]) -> Response:
        log, path = secrets.token_hex(8), workbench.scratch.new_file()
        try:
            with whole_file(path, replace=False) as draft, draft.open("wb") as copy:
                async for piece in request.stream():
                    await run_in_threadpool(copy.write, piece)
        except ClientDisconnect:
            raise PaigowError("bad-request", "The log did not arrive whole.") from None
        workbench.logs[log] = NamedLog(path, name)
        return reply({"log": log})

    @router.post("/jobs/columns")
    def columns(body: _Log) -> Response:
        rules = drafts.find(body.rules) if body.rules else None
        return started(jobs, partial(tasks.columns, rules, log_of(body), body.encoding or None))

    @router.post("/jobs/audit")
    def audit(body: _Audit) -> Response:
        limits = ShiftLimits(body.minimum or None, body.maximum or None, body.step or None)
        options = AuditOptions(
            body.at or None, limits, body.date_order or None, body.columns, body.encoding or None, body.meters
        )
        store = FindingsFile(workbench.scratch.new_file(".sqlite"))
        return started(jobs, partial(tasks.audit, drafts.find(body.rules), log_of(body), options, store))

    @router.post("/jobs/identify")
    def identify(body: _Identify) -> Response:
        options = AuditOptions(
            date_order=body.date_order or None, columns=body.columns, encoding=body.encoding or None
        )
        own = list(map(drafts.find, body.rulesets))
        return started(jobs, partial(tasks.identify, own, log_of(body), options))

    @router.post("/audits/{name}/findings")
    def findings(name: str, body: _Filtered) -> Response:
        store = audited(name).store
        found = store.some(body.filter, body.start, _PAGE)
        shown = [audit_views.finding(finding) | {"number": number} for number, finding in found.items()]
        return reply(
            {"count": store.count(body.filter), "start": body.start, "page": _PAGE, "findings": shown}
        )

    @router.get("/audits/{name}/findings/{number}")
    def exhibit(name: str, number: Annotated[int, Path(ge=1, lt=2**53)]) -> Response:
        finding, logged, game = audited(name).store.numbered(number)
        return reply(audit_views.finding(finding) | audit_views.exhibit(game, logged))

    @router.post("/audits/{name}/export")
    def export(name: str, body: _Export) -> Response:
        kept, path = audited(name), workbench.scratch.new_file(f".{body.kind}")
        return started(jobs, partial(tasks.export, kept.summary, kept.store, body.filter, path))

    return router
