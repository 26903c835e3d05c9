"""The routes that take a change on disk into a draft."""

from fastapi import APIRouter, Response

from ...editing.merging import Choice
from ...library.workspace.disk_changes import merged_with_file, with_parents_seen, without_file_change
from .edits import Edit
from .state import WorkbenchState


class _Seen(Edit):
    digest: str


class _Merge(_Seen):
    choices: dict[str, Choice]


def merge_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(prefix="/draft"), workbench.drafts

    @router.post("/merge")
    def merge(body: _Merge) -> Response:
        return body.change(drafts, lambda draft: merged_with_file(drafts, draft, body.digest, body.choices))

    @router.post("/leave-out")
    def leave_out(body: _Seen) -> Response:
        return body.change(drafts, lambda draft: without_file_change(drafts, draft, body.digest))

    @router.post("/parents-seen")
    def parents_seen(body: Edit) -> Response:
        return body.change(drafts, with_parents_seen)

    return router
