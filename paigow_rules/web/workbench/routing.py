"""Make a route of a function. Its parameters are the keys of the request, and it returns the answer.

A request is checked strictly against their types. The types in `parameters.py` also look up what is named.
"""

import inspect
from collections.abc import Callable
from functools import cache, partial
from operator import call
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError, create_model

from ...library.workspace.drafts import Draft
from ...reports.json.text import Json
from ..guard import Body, error_notice, reply
from . import views
from .jobs import Job, Work
from .state import WorkbenchState

Handler = Callable[..., Any]
Decorator = Callable[[Handler], None]


def shown(job: Job) -> Json:
    answer = {"id": job.id, "state": job.state, "progress": job.progress}
    if job.finished:
        return answer | {"answer": job.finished.answer}
    return answer | error_notice(job.error) if job.error else answer


class Routes:
    """`get`, `post`, `job` and `step` give decorators. For a route that returns nothing, `{}` is sent."""

    def __init__(self, workbench: WorkbenchState) -> None:
        self.workbench, self.drafts, self.router = workbench, workbench.drafts, APIRouter()

    def start(self, work: Work, keep: Callable[[Any], None] | None = None) -> Json:
        """The answer of a route that starts a job."""
        return shown(self.workbench.jobs.start(work, keep))

    def get(self, path: str) -> Decorator:
        return partial(self._add, "GET", path, call, 0, {})

    def post(self, path: str) -> Decorator:
        return partial(self._add, "POST", path, call, 0, {})

    def job(self, path: str) -> Decorator:
        """The function runs in a process of its own. Its first argument is where to report its progress."""

        def start(task: Handler, **given: object) -> Json:
            return self.start(partial(task, **given))

        return partial(self._add, "POST", path, start, 1, {})

    def step(self, name: str) -> Decorator:
        """The request names a draft and its revision, and that draft is held as the first argument.

        If the function returns a draft, or a new text for it, that is kept and shown.
        """

        def take(step: Handler, key: str, revision: str, **given: object) -> object:
            with self.drafts.lock:
                draft = self.drafts.as_last_seen(key, revision)
                result = step(draft, **given)
                if isinstance(result, str):
                    result = self.drafts.with_text(draft, result)
                if not isinstance(result, Draft):
                    return result
                draft = self.drafts.keep(result)
            return views.draft(self.drafts, draft)

        return partial(self._add, "POST", f"/draft/{name}", take, 1, {"key": str, "revision": str})

    def _add(
        self, method: str, path: str, run: Handler, supplied: int, keys: dict[str, Any], function: Handler
    ) -> None:
        """`run` calls the function, and has the first `supplied` of its arguments. It takes `keys` itself."""

        @cache
        def model() -> type[Body]:
            fields = dict(keys)
            for each in list(inspect.signature(function, eval_str=True).parameters.values())[supplied:]:
                fields[each.name] = each.annotation, ... if each.default is each.empty else None
            return create_model("Request", __base__=Body, **fields)

        def endpoint(request: Request, body: dict[str, Any] | None = None) -> Response:
            sent = {**request.query_params, **(body or {}), **request.path_params}
            try:
                checked = model().model_validate(sent, context=self.drafts)
            except ValidationError as error:
                raise RequestValidationError(error.errors()) from None
            answer = run(function, **{name: getattr(checked, name) for name in checked.model_fields_set})
            return answer if isinstance(answer, Response) else reply(answer or {})

        self.router.add_api_route(path, endpoint, methods=[method])
