"""The JSON of an imported manual."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .common import fields_json
from .text import Json

if TYPE_CHECKING:
    from ...importing.ruleset import Imported
    from ...problems import Problem


def import_json(imported: Imported, problems: Sequence[Problem]) -> Json:
    is_proved = not (imported.questions or any(problem.severity == "error" for problem in problems))
    return fields_json(imported, "yaml", "ruleset") | {
        "ok": is_proved,
        "problems": list(map(fields_json, problems)),
    }
