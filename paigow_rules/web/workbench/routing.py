"""Make a route of a function. Its parameters are the keys of the request, and it returns the answer.

A request is checked strictly against the parameters' types. The types below also look up what a key names.
"""

import inspect
from collections.abc import Callable
from functools import cache, partial
from operator import call
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field, PlainValidator, ValidationError, create_model

from ...language import Language, language_of
from ...library.workspace.draft_store import DraftStore, Found
from ...library.workspace.drafts import Draft
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ..guard import Body, reply
from . import views
from .state import WorkbenchState

Handler = Callable[..., Any]
Decorator = Callable[[Handler], None]


def _looked_up(look_up: Callable[[DraftStore, str], object], *words: str) -> PlainValidator:
    """Each of the `words` is taken as it is, and an empty one as None."""
    return PlainValidator(
        lambda name, info: (name or None) if name in words else look_up(info.context, str(name))
    )


Opened = Annotated[Draft, Field(alias="key"), _looked_up(DraftStore.open)]
Loaded = Annotated[LoadedRuleset, _looked_up(DraftStore.load)]
Source = Annotated[Found, _looked_up(DraftStore.find)]
MaybeSource = Annotated[Found | None, _looked_up(DraftStore.find, "")]
Opponent = Annotated[Found | Literal["best"] | None, _looked_up(DraftStore.find, "", "best")]
Opponents = Annotated[Found | Literal["best", "own"] | None, _looked_up(DraftStore.find, "", "best", "own")]
InLanguage = Annotated[Language, PlainValidator(language_of)]
Title = Annotated[str, Field(max_length=100)]


class Routes:
    """Each method gives a decorator. A route that returns nothing answers with an empty object."""

    def __init__(self, workbench: WorkbenchState) -> None:
        self.workbench, self.drafts, self.router = workbench, workbench.drafts, APIRouter()

    def get(self, path: str) -> Decorator:
        return partial(self._add, "GET", path, call, 0, {})

    def post(self, path: str) -> Decorator:
        return partial(self._add, "POST", path, call, 0, {})

    def job(self, path: str) -> Decorator:
        """The function runs in a process of its own. Its first argument is where to report its progress."""

        def start(task: Handler, **given: object) -> Json:
            return self.workbench.jobs.start(partial(task, **given)).shown()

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
