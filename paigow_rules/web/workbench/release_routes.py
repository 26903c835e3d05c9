"""The routes that release a draft, and that read and add to its folder's history."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ...library.releases import entries
from ...library.releases.entries import Recorded
from ...library.releases.recording import Author
from ...library.releases.releasing import NewVersion, Plan
from ...library.workspace import releasing
from ...library.workspace.drafts import Draft
from ...reports.json.text import Json
from ..guard import Short
from . import release_views, views
from .parameters import Opened
from .routing import Routes

_Reason = Annotated[str, Field(max_length=2000)]
_Approval = dict[str, Short]


def release_routes(routes: Routes) -> None:
    drafts, folder = routes.drafts, routes.drafts.folder

    def shown(key: str, done: Recorded | Plan | None) -> Json:
        """The draft of a file, with what has just been done to it."""
        effects, warnings = (done.effects, done.warnings) if done else ((), ())
        outcome = {"effects": effects, "warnings": list(map(folder.shortened, warnings))}
        return views.draft(drafts, drafts.open(key)) | outcome

    @routes.get("/draft/history")
    def history(draft: Opened, effective: str = "") -> Json:
        return release_views.history(drafts, draft, effective)

    @routes.step("release")
    def release(
        draft: Draft,
        by: Short,
        reason: _Reason,
        version: Short,
        effective: Short,
        approval: _Approval | None = None,
        carry_into: Sequence[Short] = (),
    ) -> Json:
        new = NewVersion(version, effective, approval, carry_into)
        plan = releasing.save_version(drafts, draft, new, Author(by, reason, drafts.now()))
        follows = plan.outlook.follows and f"file:{plan.outlook.follows.file}"
        return shown(folder.key_of(plan.files[0]), plan) | {"follows": follows}

    @routes.step("approve")
    def approve(draft: Draft, approval: _Approval, by: Short = "", reason: _Reason = "") -> Json:
        return shown(draft.key, releasing.approve(drafts, draft, approval, Author(by, reason, drafts.now())))

    @routes.step("withdraw")
    def withdraw(draft: Draft, by: Short, reason: _Reason) -> Json:
        path, author = folder.path_of(draft.key), Author(by, reason, drafts.now())
        return shown(draft.key, entries.withdraw(folder.shelf(path.parent), path.name, author))

    @routes.step("adopt")
    def adopt(draft: Draft, by: Short, reason: _Reason) -> Json:
        shelf = releasing.shelf_of(drafts, draft)
        return shown(draft.key, entries.adopt(shelf, Author(by, reason, drafts.now())))
