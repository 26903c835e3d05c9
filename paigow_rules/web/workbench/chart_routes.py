"""The routes that show a draft's two-pair and quads charts, and change their cells."""

from dataclasses import asdict
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from ...editing.charting import ChartName, set_cells
from ...proof.chart import quads_chart, two_pair_chart
from ...reports.builders.charts import cell_label
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ..guard import reply
from . import views
from .edits import Edit
from .state import WorkbenchState

_Word = Annotated[str, Field(max_length=10)]


class _Cells(Edit):
    chart: ChartName
    cells: Annotated[list[Annotated[list[_Word], Field(min_length=2, max_length=2)]], Field(max_length=100)]
    need: _Word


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


def chart_routes(workbench: WorkbenchState) -> APIRouter:
    router, drafts = APIRouter(), workbench.drafts

    @router.get("/draft/charts")
    def charts(key: str) -> Response:
        return reply(views.of_the_rules(drafts, key, _charts))

    @router.post("/draft/cells")
    def change_cells(body: _Cells) -> Response:
        cells = [(major, minor) for major, minor in body.cells]
        return body.rewrite(drafts, lambda outline: set_cells(outline, body.chart, cells, body.need))

    return router
