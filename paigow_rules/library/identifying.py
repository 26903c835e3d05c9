"""Find which house ways fit a log, among the shipped ones and the user's own."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..auditing.audit import AuditOptions
from ..auditing.dealers_hands import DealersHands
from ..auditing.identify import Identification, identify
from ..auditing.rounds.join_rows import RowJoiner
from ..importing.ruleset import COMMON_PRACTICE
from ..logs.columns import Naming
from ..logs.log import LogSource, open_log
from ..ruleset.loading import LoadedRuleset
from .audits import shipped_games


def identify_log(
    source: LogSource,
    own: Sequence[LoadedRuleset],
    options: AuditOptions,
    progress: Callable[[float], None] | None = None,
) -> Identification:
    """Of the options, only those for reading a log apply.

    Among ways that fit equally, the user's `own` come first, then common practice, and last the games
    that borrow their way.
    """
    shipped = sorted(shipped_games(), key=lambda way: way.identity.id != COMMON_PRACTICE)
    known = list({way.identity: way for way in [*own, *shipped]}.values())
    side_bets = {bet.id: bet.title for way in known for bet in way.game.side_bets.values()}
    with open_log(source, Naming(side_bets, options.columns, for_setting=True), options.encoding) as log:
        joiner = RowJoiner(log, options.date_order, progress)
        while joiner.must_read():
            hands = DealersHands(joiner)
        return identify(known, hands, log.name)
