"""Start and stop the server, which has the table and may have the workbench."""

from __future__ import annotations

import errno
import mimetypes
import socket
import sqlite3
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from ..cards import parse_hand
from ..files import cause_of
from ..library.validation import require_valid
from ..problems import Message, PaigowError, Remedy, in_one_line
from ..reports.pages import TEMPLATES
from ..ruleset.loading import LoadedRuleset
from .guard import WORKBENCH, protect
from .table import rounds, saved_rulesets, views
from .table.database import Database
from .table.routes import Clock, add_table, utc_now
from .table.stakes import seat_rows
from .workbench.routes import add_workbench
from .workbench.state import WorkbenchState


def create_app(
    database: Database,
    port: int,
    now: Clock = utc_now,
    draw: rounds.Shuffle = rounds.shuffle,
    workbench: WorkbenchState | None = None,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        if workbench:
            workbench.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    protect(app, port)
    add_table(app, database, now, draw)
    if workbench:
        add_workbench(app, workbench, database)

    @app.get("/shared/suits.svg")
    def suits() -> Response:
        return FileResponse(TEMPLATES / "suits.svg")

    app.mount("/shared", StaticFiles(directory=Path(__file__).with_name("shared")))
    return app


def open_table(folder: Path, ruleset: LoadedRuleset | None) -> tuple[Database, LoadedRuleset]:
    """Open or make the database, and seat the player at a ruleset. An open round keeps its own."""
    database = Database(folder)
    try:
        with database.transaction() as db:
            _check_contents(database, db)
            if ruleset:
                saved_rulesets.select(db, saved_rulesets.add(db, ruleset))
            if not db.execute("SELECT 1 FROM ledger").fetchone():
                rounds.start_bankroll(db, utc_now())
            return database, saved_rulesets.current(db)
    except sqlite3.Error as error:
        raise database.refusal(error) from None


def _check_contents(database: Database, db: sqlite3.Connection) -> None:
    """SQLite checks its own structure, but not the cards and rules that the table resumes from."""
    last = rounds.latest(db)
    try:
        views.state(db, utc_now())
        for key in saved_rulesets.keys(db):
            saved_rulesets.find(db, key)
        if last:
            hands = [
                last["player"],
                last["dealer"],
                *(seat["cards"] for seat in seat_rows(db, last["number"])),
            ]
            parse_hand(" ".join(hands), 7 * len(hands))
    except (PaigowError, ValueError, TypeError, LookupError, AttributeError):
        raise database.damaged("its last round or a saved ruleset can't be read") from None


class Server:
    """The port is taken first, so that a start that fails changes no data.

    With a `folder` of rulesets, it serves the workbench too.
    """

    def __init__(
        self, ruleset: LoadedRuleset | None, port: int, data: Path, folder: Path | None = None
    ) -> None:
        if ruleset:
            require_valid(ruleset)
        self._socket = _listen(port)
        try:
            self._bench = WorkbenchState(folder, data, utc_now) if folder else None
            self._database, seated = open_table(data, ruleset)
        except PaigowError:
            self._socket.close()
            raise
        self.ruleset = seated.identity
        self.notices = [*self._database.notices, *map(in_one_line, () if ruleset else seated.warnings)]
        self.database = self._database.path
        self._port = int(self._socket.getsockname()[1])
        self.url = f"http://127.0.0.1:{self._port}{WORKBENCH if folder else '/'}"

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def run(self, *, open_browser: bool) -> None:
        # Windows can have .js registered as plain text, which browsers refuse to run as a module.
        mimetypes.add_type("text/javascript", ".js")
        config = uvicorn.Config(
            create_app(self._database, self._port, workbench=self._bench),
            log_level="warning",
            proxy_headers=False,
        )
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([self._socket])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        in_use = "it is in use, perhaps by another table or workbench"
        cause = in_use if error.errno == errno.EADDRINUSE else cause_of(error)
        remedy = Remedy("Choose another, or 0 for any,", "--port")
        raise PaigowError("port-busy", Message(f"Can't listen on port {port}: {cause}.", remedy)) from None
