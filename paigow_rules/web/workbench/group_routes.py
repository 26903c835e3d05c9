"""The routes that set a group up, compare its properties, and release to them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from ...library.groups import founding
from ...library.groups.effects import Effect, as_a_text, effect_at
from ...library.groups.layout import Group, Property, read_group
from ...library.groups.rolling_out import Order, Rollout, plan_exceptions, plan_shared, roll_out
from ...library.releases.recording import Author
from ...library.workspace.drafts import Draft
from ...library.workspace.releasing import load_proved
from ...problems import PaigowError
from ..guard import Body, reply
from . import group_views
from .job_routes import started
from .state import WorkbenchState

_Name = Annotated[str, Field(max_length=100)]


class _Begun(Body):
    title: _Name
    ruleset: str


class _Of(Body):
    group: str


class _Added(_Of):
    title: _Name
    ruleset: str = ""


class _Member(_Of):
    id: str


class _Change(_Of):
    """`key` names a draft of the shared way or of a property's exceptions. With none, the newest edition."""

    key: str = ""


class _Release(_Change):
    revision: str = ""
    properties: list[str] = Field(default_factory=list)
    effective: Annotated[str, Field(max_length=200)]
    by: str
    reason: str
    carries: bool = False


def group_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(prefix="/group"), workbench.drafts

    def group_of(key: str) -> Group:
        return read_group(drafts.folder, key, drafts.now())

    def owner_of(group: Group, draft: Draft | None) -> Property | None:
        path = draft and drafts.folder.root / draft.key
        if path and path.parent != group.path.parent:
            raise PaigowError("not-found", "That draft is not of this group.")
        return next((member for member in group.properties if member.path == path), None)

    def effects_of(group: Group, key: str) -> list[Effect]:
        draft = drafts.open(key) if key else None
        member = owner_of(group, draft)
        if draft and member:
            return [effect_at(drafts.folder, member, member.shared or group.shared, draft.text)]
        shared = load_proved(drafts.source_of(draft)) if draft else group.shared
        return [effect_at(drafts.folder, each, shared) for each in group.properties]

    @contextmanager
    def planning(body: _Release) -> Iterator[Rollout]:
        order = Order(body.effective, Author(body.by, body.reason, drafts.now()), body.carries)
        with drafts.holding(body.key, body.revision) if body.key else drafts.alone() as draft:
            group = group_of(body.group)
            member = owner_of(group, draft)
            if draft and member:
                yield plan_exceptions(drafts, member, draft, order)
            else:
                yield plan_shared(drafts, group, draft, body.properties, order)

    @router.get("")
    def comparison(group: str) -> Response:
        return reply(group_views.comparison(drafts, group_of(group)))

    @router.post("/begin")
    def begin(body: _Begun) -> Response:
        with drafts.alone():
            return reply({"key": founding.begin_group(drafts, body.title, drafts.load(body.ruleset))})

    @router.post("/add")
    def add(body: _Added) -> Response:
        with drafts.alone():
            dealt = drafts.load(body.ruleset) if body.ruleset else None
            founding.add_property(drafts, group_of(body.group), body.title, dealt)
        return reply({})

    @router.post("/follow-last")
    def follow_last(body: _Member) -> Response:
        member = group_of(body.group).property(body.id)
        founding.follow_last_version(drafts, member)
        return reply({})

    @router.get("/effects")
    def effects(group: str, key: str = "") -> Response:
        found = effects_of(group_of(group), key)
        return reply({"effects": list(map(group_views.effect, found)), "stamp": group_views.stamp_of(found)})

    @router.post("/prices")
    def prices(body: _Change) -> Response:
        swaps = {
            found.member.id: (as_a_text(found.before), as_a_text(found.after))
            for found in effects_of(group_of(body.group), body.key)
            if found.before and found.after and group_views.needs_a_price(found)
        }
        return started(workbench.jobs, partial(group_views.prices, swaps))

    @router.post("/edges")
    def edges(body: _Of) -> Response:
        group = group_of(body.group)
        dealt = {id: as_a_text(ruleset) for id, ruleset in group_views.compared(group).items()}
        return started(workbench.jobs, partial(group_views.edges, as_a_text(group.shared), dealt))

    @router.post("/plan")
    def plan(body: _Release) -> Response:
        with planning(body) as rollout:
            return reply(group_views.planned(drafts, rollout))

    @router.post("/release")
    def release(body: _Release) -> Response:
        with planning(body) as rollout:
            return reply({"released": [each.ruleset.label for each in roll_out(drafts, rollout)]})

    return router
