"""What the routes that change a draft share: the request, and the answer, which is the draft afterwards."""

from collections.abc import Callable

from fastapi import Response

from ...editing.outline import Outline
from ...library.workspace.draft_store import DraftStore
from ...library.workspace.drafts import Draft
from ..guard import Body, reply
from . import views


class Edit(Body):
    """A request to change a draft. It names the revision that it was made to."""

    key: str
    revision: str

    def change(self, drafts: DraftStore, step: Callable[[Draft], Draft]) -> Response:
        return reply(views.draft(drafts, drafts.change(self.key, self.revision, step)))

    def rewrite(self, drafts: DraftStore, new_text: Callable[[Outline], str]) -> Response:
        return reply(views.draft(drafts, drafts.edit(self.key, self.revision, new_text)))
