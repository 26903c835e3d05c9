"""The routes that take a change on disk into a draft."""

from fastapi import APIRouter, Response

from ...editing.merging import Choice
from ...library.workspace.disk_changes import merged_with_file, with_parents_seen, without_file_change
from ..guard import Body, reply
from . import views
from .state import WorkbenchState


class _Edit(Body):
    key: str
    revision: str


class _Seen(_Edit):
    digest: str


class _Merge(_Seen):
    choices: dict[str, Choice]


def merge_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(prefix="/draft"), workbench.drafts

    @router.post("/merge")
    def merge(body: _Merge) -> Response:
        merged = drafts.change(
            body.key, body.revision, lambda draft: merged_with_file(drafts, draft, body.digest, body.choices)
        )
        return reply(views.draft(drafts, merged))

    @router.post("/leave-out")
    def leave_out(body: _Seen) -> Response:
        kept = drafts.change(
            body.key, body.revision, lambda draft: without_file_change(drafts, draft, body.digest)
        )
        return reply(views.draft(drafts, kept))

    @router.post("/parents-seen")
    def parents_seen(body: _Edit) -> Response:
        return reply(views.draft(drafts, drafts.change(body.key, body.revision, with_parents_seen)))

    return router
