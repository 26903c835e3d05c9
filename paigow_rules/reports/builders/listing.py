"""The list of the shipped rulesets."""

from __future__ import annotations

from collections.abc import Sequence

from ...library.starting import GROUPS, group_of
from ...money import dollars
from ...ruleset.loading import LoadedRuleset
from ..blocks import Report, Section, Table, Verbatim

_NEXT_STEPS = (
    "To start your own from one of these: paigow new my-casino.yaml --from ID",
    "To add one of their side bets, write under 'wagers' a line such as  insurance: {from: ez-pai-gow}",
)


def list_report(rulesets: Sequence[LoadedRuleset]) -> Report:
    def section(group: str) -> Section:
        rows = [_row(ruleset) for ruleset in rulesets if group_of(ruleset) == group]
        return Section(group, [Table(["Id", "Version", "Title", "Bets", "Side bets"], rows, "<<<<<")])

    return Report(map(section, GROUPS), [Verbatim(_NEXT_STEPS)])


def _row(ruleset: LoadedRuleset) -> list[str]:
    identity, limits = ruleset.identity, ruleset.game.wager.limits
    bets = f"{dollars(limits.minimum)} to {dollars(limits.maximum)}"
    return [identity.id, identity.version, ruleset.title, bets, ", ".join(ruleset.game.side_bets)]
