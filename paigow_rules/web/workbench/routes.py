"""The workbench's page, and its routes. They serve that page alone, and may change in any release."""

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from ..guard import WORKBENCH
from ..table.database import Database
from .audit_routes import audit_routes
from .chart_routes import chart_routes
from .dispute_routes import dispute_routes
from .draft_routes import draft_routes
from .filing_routes import filing_routes
from .group_routes import group_routes
from .job_routes import job_routes
from .manual_routes import manual_routes
from .offer_routes import offer_routes
from .pay_table_routes import pay_table_routes
from .release_routes import release_routes
from .routing import Routes
from .state import WorkbenchState

_STATIC = Path(__file__).with_name("static")


def add_workbench(app: FastAPI, workbench: WorkbenchState, database: Database) -> None:
    routes = Routes(workbench)
    draft_routes(routes, database)
    chart_routes(routes)
    dispute_routes(routes)
    filing_routes(routes)
    group_routes(routes)
    job_routes(routes)
    manual_routes(routes)
    offer_routes(routes)
    pay_table_routes(routes)
    release_routes(routes)
    for router in (routes.router, audit_routes(workbench)):
        app.include_router(router, prefix=f"/api{WORKBENCH}")

    @app.get(WORKBENCH)
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    app.mount(f"{WORKBENCH}/static", StaticFiles(directory=_STATIC))
