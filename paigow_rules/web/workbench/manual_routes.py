"""The routes that lead from a casino's manual to a draft."""

from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response
from starlette.requests import ClientDisconnect

from ...cards import parse_hand
from ...library.workspace.draft_store import FROM_A_MANUAL
from ...problems import PaigowError, counted
from ...reports.json.common import fields_json
from ...reports.json.text import Json
from . import manual_tasks
from .job_routes import started
from .manual_tasks import Name
from .parameters import Loaded
from .routing import Routes


def manual_routes(routes: Routes) -> None:
    jobs = routes.workbench.jobs
    routes.job("/manuals/read")(manual_tasks.read)

    @routes.router.post("/manuals/file")
    async def upload(request: Request, name: Annotated[str, Query(min_length=1, max_length=255)]) -> Response:
        try:
            data = await request.body()
        except ClientDisconnect:
            raise PaigowError("bad-request", "The manual did not arrive whole.") from None
        return started(jobs, partial(manual_tasks.text_of_file, name, data))

    @routes.post("/manuals/split")
    def split(ruleset: Loaded, cards: Name, front: Name) -> Json:
        chosen = ruleset.game.with_front(parse_hand(cards), parse_hand(front, 2), "The front")
        return {"split": fields_json(ruleset.game.named(chosen)), "is_foul": bool(chosen.is_foul)}

    @routes.post("/manuals/draft")
    def begin(job: Name) -> Json:
        manual = jobs.finished(job).kept
        if not isinstance(manual, manual_tasks.ReadManual):
            raise PaigowError("not-found", "That work was not the reading of a manual.")
        if manual.open_questions:
            raise PaigowError("bad-value", f"Answer {counted(manual.open_questions, 'question')} first.")
        return {"key": routes.drafts.begin_with(manual.title, manual.yaml, FROM_A_MANUAL).key}
