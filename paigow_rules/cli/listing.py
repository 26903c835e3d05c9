"""paigow list"""

from __future__ import annotations

from ..reports.json.rulesets import listed_json
from . import options
from .output import Common


@options.command
@options.as_json
def run(common: Common) -> None:
    """List the shipped rulesets."""
    from ..library.starting import group_of, shipped_rulesets
    from ..reports.builders.listing import list_report

    rulesets = shipped_rulesets()
    listed = [listed_json(ruleset, group_of(ruleset)) for ruleset in rulesets]
    common.present(lambda: list_report(rulesets), {"rulesets": listed})
