"""Audit a log under a ruleset, or under a folder of its versions."""

from __future__ import annotations

from collections.abc import Callable

from ..auditing.audit import AuditOptions, audit
from ..auditing.findings import Audit
from ..logs.log import LogSource
from ..ruleset.loading import LoadedRuleset
from ..ruleset.lookup import Reference
from ..ruleset.versions import load_all


def audit_log(
    rules: LoadedRuleset | Reference,
    log: LogSource,
    options: AuditOptions,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    return audit(rules if isinstance(rules, LoadedRuleset) else load_all(rules), log, options, progress)
