"""The route that says how the text in a rule's box is read, while it is being typed."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from ...editing.outline import outline_of
from ...library.workspace.sentences import boxes_of
from ...wording.reader.parsing import Unreadable
from ..guard import Body, reply
from .state import WorkbenchState


class _Typed(Body):
    """`path` leads to a box of a rule in the draft. With none, it is the `box` of a new rule."""

    key: str
    typed: str
    path: Annotated[list[str | int], Field(max_length=10)] | None = None
    box: Literal["when", "play"] = "when"
    when: str = ""


def sentence_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(), workbench.drafts

    @router.post("/draft/read")
    def read(body: _Typed) -> Response:
        outline = outline_of(drafts.source_of(drafts.open(body.key)))
        if outline is None:
            return reply({"fault": "The text has a fault that keeps it from being read."})
        boxes = boxes_of(drafts, body.key, outline)
        try:
            filled = (
                boxes.read_at(body.path, body.typed)
                if body.path
                else boxes.read(body.box, body.typed, body.when)
            )
        except Unreadable as fault:
            return reply({"fault": str(fault)})
        return reply({"words": boxes.in_words(filled), "says_the_play": "play" in filled})

    return router
