"""The routes that lead from a casino's manual to a draft."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from starlette.requests import ClientDisconnect

from ...cards import parse_hand
from ...library.workspace.draft_store import FROM_A_MANUAL
from ...problems import PaigowError, counted
from ...reports.json.common import fields_json
from ..guard import Body, reply
from . import manual_tasks
from .job_routes import started
from .state import WorkbenchState

_Short = Annotated[str, Field(max_length=255)]


class _Manual(Body):
    text: str
    title: Annotated[str, Field(max_length=100)]
    ruleset: str
    file: _Short = ""
    answers: dict[_Short, _Short] = Field(default_factory=dict)


class _Set(Body):
    ruleset: str
    cards: _Short
    front: _Short


class _Read(Body):
    job: _Short


def manual_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts, jobs = APIRouter(prefix="/manuals"), workbench.drafts, workbench.jobs

    @router.post("/file")
    async def upload(request: Request, name: Annotated[str, Query(min_length=1, max_length=255)]) -> Response:
        try:
            data = await request.body()
        except ClientDisconnect:
            raise PaigowError("bad-request", "The manual did not arrive whole.") from None
        return started(jobs, partial(manual_tasks.text_of_file, name, data))

    @router.post("/read")
    def read(body: _Manual) -> Response:
        base = drafts.find(body.ruleset)
        return started(jobs, partial(manual_tasks.read, body.text, body.title, base, body.answers, body.file))

    @router.post("/split")
    def split(body: _Set) -> Response:
        game = drafts.load(body.ruleset).game
        chosen = game.with_front(parse_hand(body.cards), parse_hand(body.front, 2), "The front")
        return reply({"split": fields_json(game.named(chosen)), "is_foul": bool(chosen.is_foul)})

    @router.post("/draft")
    def begin(body: _Read) -> Response:
        manual = jobs.finished(body.job).kept
        if not isinstance(manual, manual_tasks.ReadManual):
            raise PaigowError("not-found", "That work was not the reading of a manual.")
        if manual.open_questions:
            raise PaigowError("bad-value", f"Answer {counted(manual.open_questions, 'question')} first.")
        return reply({"key": drafts.begin_with(manual.title, manual.yaml, FROM_A_MANUAL).key})

    return router
