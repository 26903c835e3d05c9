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
from .merge_routes import merge_routes
from .offer_routes import offer_routes
from .pay_table_routes import pay_table_routes
from .release_routes import release_routes
from .sentence_routes import sentence_routes
from .state import WorkbenchState

_STATIC = Path(__file__).with_name("static")


def add_workbench(app: FastAPI, workbench: WorkbenchState, database: Database) -> None:
    for router in (draft_routes(workbench, database), job_routes(workbench), audit_routes(workbench)):
        app.include_router(router, prefix=f"/api{WORKBENCH}")
    app.include_router(chart_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(dispute_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(filing_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(group_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(manual_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(merge_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(offer_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(release_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(pay_table_routes(workbench), prefix=f"/api{WORKBENCH}")
    app.include_router(sentence_routes(workbench), prefix=f"/api{WORKBENCH}")

    @app.get(WORKBENCH)
    def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    app.mount(f"{WORKBENCH}/static", StaticFiles(directory=_STATIC))
