"""Audit a log under a ruleset, or under a folder of its versions."""

from __future__ import annotations

from collections.abc import Callable

from ..auditing.audit import AuditOptions, audit, naming_for
from ..auditing.findings import Audit
from ..logs.log import LogSource, open_log
from ..logs.preview import Preview, preview
from ..ruleset.loading import LoadedRuleset
from ..ruleset.lookup import Reference
from ..ruleset.versions import Versions, each_of, load_all


def audit_log(
    rules: LoadedRuleset | Versions | Reference,
    log: LogSource,
    options: AuditOptions,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    loaded = rules if isinstance(rules, LoadedRuleset | Versions) else load_all(rules)
    return audit(loaded, log, options, progress)


def preview_log(rules: Reference, source: LogSource, encoding: str | None) -> Preview:
    naming = naming_for([ruleset.game for ruleset in each_of(load_all(rules))], {})
    with open_log(source, naming, encoding) as log:
        return preview(log)
