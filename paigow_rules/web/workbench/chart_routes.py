"""The routes that show a draft's two-pair and quads charts, and change their cells."""

from dataclasses import asdict
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from ...editing.charting import ChartName, set_cells
from ...library.workspace.drafts import Draft
from ...proof.chart import quads_chart, two_pair_chart
from ...reports.builders.charts import cell_label
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from . import views
from .parameters import Opened
from .routing import Routes

_Word = Annotated[str, Field(max_length=10)]
_Cell = Annotated[list[_Word], Field(min_length=2, max_length=2)]


@lru_cache(maxsize=4)
def _charts(ruleset: LoadedRuleset) -> Json:
    """Each cell has its `name`, by which an edit chooses it, and its `label` on the dealer's card."""
    pairs = [
        [asdict(cell) | {"name": [cell.high, cell.low], "label": cell_label(cell, cell.lone)} for cell in row]
        for row in two_pair_chart(ruleset.game)
    ]
    quads = [
        [asdict(at) | {"name": [at.rank, at.spare], "label": cell_label(at, at.least)} for at in row]
        for row in quads_chart(ruleset.game)
    ]
    return {"charts": {"two-pair": pairs, "quads": quads}}


def chart_routes(routes: Routes) -> None:
    @routes.get("/draft/charts")
    def charts(draft: Opened) -> Json:
        return views.of_the_rules(routes.drafts, draft, _charts)

    @routes.step("cells")
    def change_cells(
        draft: Draft, chart: ChartName, cells: Annotated[list[_Cell], Field(max_length=100)], need: _Word
    ) -> str:
        return set_cells(
            routes.drafts.outline_of(draft), chart, [(major, minor) for major, minor in cells], need
        )
