"""Self-contained HTML pages. Everything from a ruleset or a log is escaped."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..analysis.chart import EXCEPTION_NOTE, LEGEND
from ..money import dollars
from ..problems import counted
from . import figures

TEMPLATES = Path(__file__).with_name("templates")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "dollars": dollars,
        "counted": counted,
        "commas": "{:,}".format,
        "percent": figures.percent,
        "share": figures.share,
        "cost": figures.cost_words,
        "place": figures.finding_place,
        "edge_change": figures.edge_change_words,
    }
    environment.globals |= {"legend": LEGEND, "exception_note": EXCEPTION_NOTE}
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)
