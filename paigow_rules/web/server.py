"""Start and stop the server, which has the table and may have the workbench."""

from __future__ import annotations

import asyncio
import errno
import mimetypes
import socket
import sqlite3
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from ..cards import parse_hand
from ..files import cause_of
from ..library.validation import require_valid
from ..library.workspace.launcher import renew_shortcut
from ..problems import Message, PaigowError, Remedy, in_one_line
from ..reports.pages import TEMPLATES
from ..ruleset.loading import LoadedRuleset
from .closing import stopping_with_the_terminal
from .guard import WORKBENCH, protect, reply
from .table import rounds, saved_rulesets, views
from .table.database import Database
from .table.routes import Clock, add_table, utc_now
from .table.stored_round import StoredRound
from .workbench.claim import claiming, refuse_if_open
from .workbench.routes import add_workbench
from .workbench.state import WorkbenchState

MEDIA_TYPES = {
    ".css": "text/css",
    ".csv": "text/csv",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}
"""For every kind of file that is served. Windows' registry may call any of them plain text."""

# A request that is under way when the server is stopped gets this long.
_SECONDS_TO_FINISH = 2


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

    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    protect(app, port)
    add_table(app, database, now, draw)
    if workbench:
        add_workbench(app, workbench, database)

    @app.get("/links.json")
    def links() -> Response:
        return reply({"workbench": WORKBENCH if workbench else None})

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
            dealt = StoredRound(db, last)
            dealers = [] if dealt.as_player_dealer else [last["dealer"]]
            hands = [last["player"], *dealers, *(seat["cards"] for seat in dealt.seats)]
            parse_hand(" ".join(hands), 7 * len(hands))
    except (PaigowError, ValueError, TypeError, LookupError, AttributeError):
        raise database.damaged("its last round or a saved ruleset can't be read") from None


class Server:
    """The port is taken first, so that a start that fails changes no data.

    With a `folder` of rulesets, it serves the workbench too, or raises `AlreadyOpen`.
    """

    def __init__(
        self, ruleset: LoadedRuleset | None, port: int, data: Path, folder: Path | None = None
    ) -> None:
        if ruleset:
            require_valid(ruleset)
        if folder:
            # The workbench that has the folder probably has the port too.
            refuse_if_open(folder, data)
        self.notices: list[str] = []
        with ExitStack() as self._held:
            self._socket = self._held.enter_context(_listen(port))
            self._port = int(self._socket.getsockname()[1])
            self.url = f"http://127.0.0.1:{self._port}{WORKBENCH if folder else '/'}"
            self._bench = self._open_workbench(folder, data) if folder else None
            self._database, seated = open_table(data, ruleset)
            self._held = self._held.pop_all()
        self.ruleset = seated.identity
        self.notices += [*self._database.notices, *map(in_one_line, () if ruleset else seated.warnings)]
        self.database = self._database.path

    def _open_workbench(self, folder: Path, data: Path) -> WorkbenchState:
        bench = WorkbenchState(folder, data, utc_now)
        doubts = self._held.enter_context(claiming(folder, data, self.url))
        self._held.callback(bench.close)
        self.notices += [*doubts, *renew_shortcut(folder)]
        return bench

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def run(self, *, open_browser: bool) -> None:
        config = uvicorn.Config(
            create_app(self._database, self._port, workbench=self._bench),
            log_level="warning",
            proxy_headers=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        server = uvicorn.Server(config)

        def stop() -> None:
            server.should_exit = True

        if open_browser:
            threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()
        # Windows' default loop prints a traceback whenever a browser drops a connection.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with stopping_with_the_terminal(stop), self._held, suppress(KeyboardInterrupt), runner:
            runner.run(server.serve([self._socket]))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        in_use = "it is in use, perhaps by another table or workbench"
        cause = in_use if error.errno == errno.EADDRINUSE else cause_of(error)
        remedy = Remedy("Choose another, or 0 for any,", "--port")
        raise PaigowError("port-busy", Message(f"Can't listen on port {port}: {cause}.", remedy)) from None
