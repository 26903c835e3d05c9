"""The routes that set a group up, compare its properties, and release to them."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from ...library.groups import founding
from ...library.groups.effects import as_a_text, effects_of
from ...library.groups.layout import Group, read_group
from ...library.groups.rolling_out import Order, plan_rollout, roll_out
from ...library.releases.recording import Author
from ...reports.json.text import Json
from ..guard import Short
from . import group_views, tasks
from .parameters import Loaded, Title
from .routing import Routes


def group_routes(routes: Routes) -> None:
    """A `key` names a draft of the shared way or of some exceptions. With none, it is the newest edition."""
    drafts = routes.drafts

    def read(group: str) -> Group:
        return read_group(drafts.folder, group, drafts.now())

    @routes.get("/group")
    def comparison(group: str) -> Json:
        return group_views.comparison(drafts, read(group))

    @routes.post("/group/begin")
    def begin(title: Title, ruleset: Loaded) -> Json:
        with drafts.lock:
            return {"key": founding.begin_group(drafts, title, ruleset)}

    @routes.post("/group/add")
    def add(group: str, title: Title, ruleset: str = "") -> None:
        with drafts.lock:
            founding.add_property(drafts, read(group), title, drafts.load(ruleset) if ruleset else None)

    @routes.post("/group/follow-last")
    def follow_last(group: str, id: str) -> None:
        with drafts.lock:
            founding.follow_last_version(drafts, read(group).property(id))

    @routes.get("/group/effects")
    def effects(group: str, key: str = "") -> Json:
        return group_views.effects(effects_of(drafts, read(group), drafts.open(key) if key else None))

    @routes.post("/group/prices")
    def prices(group: str, key: str = "") -> Json:
        found = effects_of(drafts, read(group), drafts.open(key) if key else None)
        swaps = {id: (as_a_text(a), as_a_text(b)) for id, (a, b) in group_views.swaps_of(found).items()}
        return routes.start(partial(tasks.price_swaps, swaps))

    @routes.post("/group/edges")
    def edges(group: str) -> Json:
        found = read(group)
        dealt = {"": found.shared} | group_views.compared(found)
        return routes.start(partial(tasks.edges, {id: as_a_text(ruleset) for id, ruleset in dealt.items()}))

    @routes.post("/group/{action}")
    def release(
        action: Literal["plan", "release"],
        group: str,
        effective: Short,
        by: str,
        reason: str,
        key: str = "",
        revision: str = "",
        properties: Sequence[str] = (),
        carries: bool = False,
        brings_forward: bool = False,
    ) -> Json:
        order = Order(effective, Author(by, reason, drafts.now()), carries, brings_forward)
        with drafts.lock:
            draft = drafts.as_last_seen(key, revision) if key else None
            edition, deliveries = plan_rollout(drafts, read(group), draft, properties, order)
            if action == "plan":
                return {"releases": [group_views.planned(drafts, each) for each in deliveries]}
            roll_out(drafts, draft, edition, deliveries)
            return {"released": [each.plan.ruleset.label for each in deliveries]}
