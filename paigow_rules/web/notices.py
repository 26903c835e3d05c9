"""A message as the workbench shows it. A job's process uses this, so it imports none of the server."""

from __future__ import annotations

from ..problems import cause_only, remedy_of
from ..reports.json.text import Json


def notice(message: str) -> Json:
    """It shows no flag. `option` is one that would put the fault right."""
    remedy = remedy_of(message)
    return {"message": cause_only(message), "option": remedy and remedy.option}
