"""Audit a log under a ruleset, or under a folder of its versions."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from ..auditing.audit import AuditOptions, audit, naming_for
from ..auditing.causes.trials import Rivals
from ..auditing.findings import Audit
from ..logs.log import LogSource, open_log
from ..logs.preview import Preview, preview
from ..problems import PaigowError
from ..ruleset.loading import LoadedRuleset, load_one
from ..ruleset.lookup import Reference, shipped
from ..ruleset.versions import Versions, each_of, load_all


def audit_log(
    rules: LoadedRuleset | Versions | Reference,
    log: LogSource,
    options: AuditOptions,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    loaded = rules if isinstance(rules, LoadedRuleset | Versions) else load_all(rules)
    return audit(loaded, log, options, partial(_rivals, loaded), progress)


def _rivals(rules: LoadedRuleset | Versions) -> Rivals:
    from ..importing.nearest import shipped_way, shipped_ways  # Most audits never need the manuals' reader.

    ways = {name: partial(shipped_way, name) for name in shipped_ways()}
    return Rivals(_versions(rules), shipped_games(), ways)


@cache
def shipped_games() -> list[LoadedRuleset]:
    """Those with a way of their own come first."""
    from ..importing.nearest import shipped_ways

    own = shipped_ways()
    return [*own.values(), *(load_one(path) for name, path in shipped().items() if name not in own)]


def _versions(rules: LoadedRuleset | Versions) -> list[LoadedRuleset]:
    """All the versions of the rules. Those of one dated file are beside it, in a folder of versions."""
    if isinstance(rules, Versions):
        return rules.rulesets
    folders = [path.parent for path in rules.files if rules.effective and path.name == Path(rules.file).name]
    try:
        found = [version for folder in folders for version in each_of(load_all(folder))]
    except PaigowError:
        return []
    return [version for version in found if version.identity.id == rules.identity.id]


def preview_log(rules: Reference | None, source: LogSource, encoding: str | None) -> Preview:
    """With no rules, no side bet's columns are known."""
    naming = naming_for([ruleset.game for ruleset in each_of(load_all(rules))] if rules else [], {})
    with open_log(source, naming, encoding) as log:
        return preview(log)
