"""The routes that release a draft, and that read and add to its folder's history."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from ...library.releases import entries
from ...library.releases.entries import Recorded
from ...library.releases.recording import Author
from ...library.releases.releasing import NewVersion, Released
from ...library.workspace import releasing
from ..guard import Short, reply
from . import release_views, views
from .edits import Edit
from .state import WorkbenchState


class _Signed(Edit):
    by: Short = ""
    reason: Annotated[str, Field(max_length=2000)] = ""


class _Approved(_Signed):
    approval: dict[str, Short]


class _Version(_Signed):
    version: Short
    effective: Short
    approval: dict[str, Short] | None = None
    carry_into: list[Short] = Field(default_factory=list)


def release_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(), workbench.drafts

    def author(body: _Signed) -> Author:
        return Author(body.by, body.reason, drafts.now())

    def shown(key: str, done: Recorded | Released | None) -> Response:
        return reply(views.draft(drafts, drafts.open(key)) | release_views.outcome(drafts, done))

    @router.get("/draft/history")
    def history(key: str, effective: str = "") -> Response:
        return reply(release_views.history(drafts, drafts.open(key), effective))

    @router.post("/draft/release")
    def release(body: _Version) -> Response:
        new = NewVersion(body.version, body.effective, body.approval, body.carry_into)
        with drafts.holding(body.key, body.revision) as draft:
            released = releasing.save_version(drafts, draft, new, author(body))
            return shown(drafts.folder.key_of(released.file), released)

    @router.post("/draft/approve")
    def approve(body: _Approved) -> Response:
        with drafts.holding(body.key, body.revision) as draft:
            return shown(body.key, releasing.approve(drafts, draft, body.approval, author(body)))

    @router.post("/draft/withdraw")
    def withdraw(body: _Signed) -> Response:
        with drafts.holding(body.key, body.revision):
            return shown(body.key, releasing.withdraw(drafts, body.key, author(body)))

    @router.post("/draft/adopt")
    def adopt(body: _Signed) -> Response:
        with drafts.holding(body.key, body.revision) as draft:
            return shown(body.key, entries.adopt(releasing.shelf_of(drafts, draft), author(body)))

    return router
