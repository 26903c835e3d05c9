"""A message as the workbench shows it. A job's process uses this, so it imports none of the server."""

from __future__ import annotations

import re

from ..problems import cause_only, remedy_of
from ..reports.json.text import Json


def notice(message: str) -> Json:
    """It shows no flag. `option` is one that would put the fault right."""
    remedy = remedy_of(message)
    return {"message": cause_only(message), "option": remedy and remedy.option}


def with_cells_named(message: str) -> str:
    """A message in which each cell of a grid goes by its row and column, and not by its id."""
    return re.sub(r"'([\w.+-]+)\[(\d+),(\d+)\]'", r"'\1' (row \2, column \3)", message)
