"""Any report as a self-contained HTML page. All its text is escaped."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from ..problems import without_remedy
from .blocks import Report

TEMPLATES = Path(__file__).with_name("templates")


def page(report: Report, *, code: bool = False) -> str:
    """A page gives each warning without its flag, since its reader may have no command line."""
    return _template().render(report=report, code=code)


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"without_remedy": without_remedy, "kind": lambda part: type(part).__name__}
    return environment.get_template("page.html")
