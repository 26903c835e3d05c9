"""What every request passes through: the guard against other sites, and the answers to errors."""

from __future__ import annotations

import sqlite3
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

from ..importing.documents import LARGEST_MANUAL
from ..money import AmountError
from ..problems import PaigowError, RulesetError, cause_only, position, quote, unexpected
from ..reports.json.common import error_json
from ..reports.json.text import Json, dumps
from ..ruleset.lookup import LARGEST_FILE
from .notices import notice

WORKBENCH, LOG_UPLOADS = "/workbench", "/api/workbench/logs"
LARGEST_LOG = 500 * 1024 * 1024
_UPLOADS = {LOG_UPLOADS: ("log", LARGEST_LOG), "/api/workbench/manuals/file": ("manual", LARGEST_MANUAL)}

_STATUSES = {
    "wrong-host": 403,
    "wrong-origin": 403,
    "wrong-pin": 403,
    "not-found": 404,
    "out-of-step": 409,
    "not-out": 409,
    "in-use": 409,
    "limit-locked": 409,
    "protected-file": 409,
    "length-required": 411,
    "too-large": 413,
    "wrong-type": 415,
    "too-many-tries": 429,
    "internal": 500,
    "database-failed": 503,
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Short = Annotated[str, Field(max_length=200)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


def reply(answer: Json, status: int = 200) -> Response:
    return Response(dumps(answer), status, media_type="application/json")


def download(text: str, name: str, media_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.encode(errors="replace"), media_type=media_type, headers=headers)


def printable(page: str) -> Response:
    """A report, which runs no script and may be shown inside the page."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
    return HTMLResponse(page.encode(errors="replace"), headers={"Content-Security-Policy": policy})


def error_notice(error: PaigowError) -> Json:
    if isinstance(error, RulesetError):
        errors = [found for found in error.problems if found.severity == "error"]
        message = "\n".join(f"{position(found)}: {cause_only(found.message)}" for found in errors)
        return {"error": {"code": error.code, "message": message}}
    return {"error": {"code": error.code} | notice(error.message)}


def refusal(error: PaigowError, status: int | None = None) -> Response:
    answer = error_json(error)
    if isinstance(error, AmountError):
        answer["error"]["kind"] = error.kind
    return reply(answer, status or _STATUSES.get(error.code, 422))


def protect(app: FastAPI, port: int) -> None:
    # Browsers leave the port out of both headers where it is the default one.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    @app.middleware("http")
    async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        fault = _fault(request, hosts)
        try:
            response = refusal(fault) if fault else await proceed(request)
        except Exception as error:
            response = refusal(unexpected(error))
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.exception_handler(PaigowError)
    def refused(request: Request, error: PaigowError) -> Response:
        if request.url.path.startswith(f"/api{WORKBENCH}"):
            return reply(error_notice(error), _STATUSES.get(error.code, 422))
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = [f"{quote('.'.join(map(str, e['loc'])))}: {e['msg']}." for e in error.errors()[:5]]
        return refusal(PaigowError("bad-request", " ".join(faults)))

    @app.exception_handler(HTTPException)
    def unrouted(_: Request, error: HTTPException) -> Response:
        code = "not-found" if error.status_code == 404 else "bad-request"
        return refusal(PaigowError(code, f"{error.detail}."), error.status_code)

    @app.exception_handler(sqlite3.Error)
    def failed(_: Request, error: sqlite3.Error) -> Response:
        return refusal(PaigowError("database-failed", f"The database failed ({error}); nothing was changed."))


def _fault(request: Request, hosts: set[str]) -> PaigowError | None:
    headers = request.headers
    host = headers.get("host", "").lower()
    if host not in hosts:
        return PaigowError("wrong-host", f"This server answers only at {min(hosts)}.")
    # A link from elsewhere may open the page, and do nothing more.
    is_page = request.url.path in ("/", WORKBENCH)
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_page
    if from_elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        return PaigowError("wrong-origin", "Only this server's own pages may use it.")
    if request.method != "POST":
        return None
    is_file = request.url.path in _UPLOADS
    # A form on another site can't send these types, whatever its browser leaves out.
    types = ["application/octet-stream"] if is_file else ["application/json", "application/yaml"]
    if headers.get("content-type", "").partition(";")[0].strip() not in types:
        return PaigowError("wrong-type", f"Send {', or '.join(types)}{'' if is_file else ' for a ruleset'}.")
    length = headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in headers:
        return PaigowError("length-required", "The request needs a Content-Length.")
    what, most = _UPLOADS.get(request.url.path, ("request", LARGEST_FILE))
    return (
        PaigowError("too-large", f"A {what} may be {most >> 20} MB at most.") if int(length) > most else None
    )
