"""The work that runs as jobs. Each calls the library as its command does, for the same JSON and page."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal

from ...auditing.audit import AuditOptions
from ...auditing.findings import Audit
from ...counting.odds import Player
from ...counting.pairs.deals import Progress
from ...engine.hands import Array
from ...improving.improvement import Aim, improve
from ...language import Language
from ...library.audits import preview_log
from ...library.changes import compare_rulesets, find_change
from ...library.forecasts import WrittenPlan, forecast_table
from ...library.identifying import identify_log
from ...library.odds import count_edges, count_odds
from ...library.workspace.findings import FILTERS, FindingsFile
from ...library.workspace.reviewing import count_books
from ...logs.log import NamedLog
from ...problems import PaigowError
from ...reports.builders.audit import audit_report
from ...reports.builders.card import TOO_LONG, TOO_LONG_FOR_A_POCKET, card_report
from ...reports.builders.change import change_report
from ...reports.builders.comparison import comparison_report
from ...reports.builders.forecast import forecast_report
from ...reports.builders.identification import identification_report
from ...reports.builders.manual import manual_report
from ...reports.builders.odds import odds_report
from ...reports.builders.proposal import proposal_report
from ...reports.builders.quiz import quiz_report
from ...reports.exports import export_findings, file_stem
from ...reports.json.analyses import comparison_json, diff_json, improvement_json, quiz_json
from ...reports.json.common import fields_json
from ...reports.manual import manual
from ...reports.pages import page
from ...ruleset.lookup import RulesetText, VersionsOf
from ...ruleset.versions import load_all, load_ruleset
from ...training.quiz import make_quiz
from ..notices import notice
from . import audit_views, views
from .jobs import Finished

Found = RulesetText | Path | VersionsOf
Opponent = Found | Literal["best"] | None
PaperKind = Literal["manual", "card", "pocket"]


def _player(player: Opponent) -> Player:
    return player if player is None or player == "best" else load_ruleset(player)


def price(
    drafts: Sequence[RulesetText], saved: RulesetText, counted: dict[Hashable, Array], progress: Progress
) -> Finished:
    return Finished(kept=count_books(drafts, saved, counted, progress))


def odds(source: Found, player: Opponent, options: Mapping[str, Any], progress: Progress) -> Finished:
    """`options` are those of `count_odds`."""
    ruleset = load_ruleset(source)
    counted = count_odds(ruleset, _player(player), progress=progress, **options)
    return Finished(fields_json(counted), page(odds_report(ruleset, counted)))


def diff(a: Found, b: Found, priced: bool, language: Language, progress: Progress) -> Finished:
    change = find_change(load_ruleset(a), load_ruleset(b))
    if priced:
        change = change.priced(progress=progress)
    return Finished(diff_json(change.diff), page(change_report(change, language, for_a_page=True)))


def compare(
    sources: Sequence[Found], player: Opponent, own_ways: bool, bet: str | None, progress: Progress
) -> Finished:
    rulesets = list(map(load_ruleset, sources))
    result = compare_rulesets(rulesets, _player(player), own_ways, bet, progress)
    return Finished(comparison_json(result), page(comparison_report(rulesets, result)))


def forecast(source: Found, plan: WrittenPlan, progress: Progress) -> Finished:
    ruleset = load_ruleset(source)
    result = forecast_table(ruleset, plan, None, progress)
    return Finished(fields_json(result), page(forecast_report(ruleset, result)))


def suggest(source: Found, aim: Aim, player: Found | None, progress: Progress) -> Finished:
    ruleset, aim = load_ruleset(source), replace(aim, player=load_ruleset(player) if player else None)
    result, proposal = improve(ruleset, aim, progress)
    report = proposal_report(ruleset, result, proposal)
    return Finished(improvement_json(result) | views.suggestions(result, proposal), page(report))


def paper(source: Found, kind: PaperKind, language: Language, progress: Progress) -> Finished:
    ruleset = load_ruleset(source)
    if kind == "manual":
        return Finished(page=page(manual_report(manual(ruleset, language, count_edges(ruleset, progress)))))
    content, pocket = manual(ruleset, language), kind == "pocket"
    warnings = [] if content.fits_a_card else [TOO_LONG_FOR_A_POCKET if pocket else TOO_LONG]
    return Finished({"warnings": warnings}, page(card_report(content, pocket=pocket)))


def quiz(source: Found, since: Found | None, language: Language, _: Progress) -> Finished:
    new, old = load_ruleset(source), load_ruleset(since) if since else None
    test = make_quiz(new, old, None, None, language)
    return Finished(quiz_json(test), page(quiz_report(new, old, test, language)))


def columns(rules: Found | None, log: NamedLog, encoding: str | None, _: Progress) -> Finished:
    found = preview_log(rules, log, encoding)
    return Finished(asdict(found) | {"notes": list(map(notice, found.notes))})


def audit(
    rules: Found, log: NamedLog, options: AuditOptions, store: FindingsFile, progress: Progress
) -> Finished:
    found = store.fill(load_all(rules), log, options, progress)
    kept = audit_views.Audited(replace(found, findings=()), store)
    return Finished(audit_views.summary(found), page(audit_report(found, for_a_page=True)), kept)


def identify(sources: Sequence[Found], log: NamedLog, options: AuditOptions, progress: Progress) -> Finished:
    """A ruleset of the folder that can't be loaded is left out, and the report says so."""
    own, left_out = [], []
    for source in sources:
        try:
            own.append(load_ruleset(source))
        except PaigowError as error:
            left_out.append(f"A ruleset of yours has a fault, and was not tried. {error.message}")
    found = identify_log(log, own, options, progress)
    found = replace(found, warnings=(*left_out, *found.warnings))
    return Finished(fields_json(found), page(identification_report(found)))


def export(
    summary: Audit, store: FindingsFile, wanted: Mapping[str, str], path: Path, _: Progress
) -> Finished:
    everything = tuple(store.some({}).values())
    chosen = list(store.some(wanted).values()) if any(wanted.values()) else None
    export_findings(replace(summary, findings=everything), path, chosen)
    filters = [value for name, value in wanted.items() if name in FILTERS]
    others = "some" if any(value for name, value in wanted.items() if name not in FILTERS) else ""
    return Finished({"name": file_stem(summary, *filters, others, "findings") + path.suffix}, kept=path)
