"""What every request passes through: the guard against other sites, and the answers to errors."""

from __future__ import annotations

import sqlite3
from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from ..problems import PaigowError, quote
from ..reports.forms.common import error_json
from ..reports.json_text import Json, dumps
from ..ruleset.lookup import LARGEST_FILE

_STATUSES = {
    "wrong-host": 403,
    "wrong-origin": 403,
    "wrong-pin": 403,
    "not-found": 404,
    "out-of-step": 409,
    "not-out": 409,
    "limit-locked": 409,
    "length-required": 411,
    "too-large": 413,
    "wrong-type": 415,
    "too-many-tries": 429,
    "database-failed": 503,
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def reply(answer: Json, status: int = 200) -> Response:
    return Response(dumps(answer), status, media_type="application/json")


def refusal(error: PaigowError, status: int | None = None) -> Response:
    return reply(error_json(error), status or _STATUSES.get(error.code, 422))


def protect(app: FastAPI, port: int) -> None:
    # Browsers leave the port out of both headers where it is the default one.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    @app.middleware("http")
    async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        fault = _fault(request, hosts)
        response = refusal(fault) if fault else await proceed(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.exception_handler(PaigowError)
    def refused(_: Request, error: PaigowError) -> Response:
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
        return PaigowError("wrong-host", f"The table answers only at {min(hosts)}.")
    # A link from elsewhere may open the page, and do nothing more.
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.url.path != "/"
    if from_elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        return PaigowError("wrong-origin", "Only the table's own page may use it.")
    if request.method != "POST":
        return None
    # A form on another site can't send these types, whatever its browser leaves out.
    if headers.get("content-type", "").partition(";")[0].strip() not in (
        "application/json",
        "application/yaml",
    ):
        return PaigowError("wrong-type", "Send application/json, or application/yaml for a ruleset.")
    length = headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in headers:
        return PaigowError("length-required", "The request needs a Content-Length.")
    return PaigowError("too-large", "A request may be 1 MB at most.") if int(length) > LARGEST_FILE else None
