"""The work that runs as jobs. Each calls the library as its command does, for the same JSON and page."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from ...auditing.audit import AuditOptions
from ...auditing.findings import Audit
from ...counting.odds import Player
from ...counting.pairs.deals import Progress, part_of
from ...counting.prices.changes import edge_change
from ...engine.hands import Array
from ...improving import improvement
from ...language import ENGLISH
from ...library.audits import preview_log
from ...library.changes import compare_rulesets, find_change
from ...library.forecasts import WrittenPlan, forecast_table
from ...library.identifying import identify_log
from ...library.odds import count_edges, count_odds
from ...library.workspace.draft_store import Found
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
from ...reports.figures import percent, signed
from ...reports.json.analyses import comparison_json, diff_json, improvement_json, quiz_json
from ...reports.json.common import fields_json
from ...reports.manual import manual
from ...reports.pages import page
from ...ruleset.lookup import RulesetText
from ...ruleset.versions import load_all, load_ruleset
from ...training.quiz import make_quiz
from ..notices import notice
from . import audit_views, views
from .jobs import Finished
from .parameters import InLanguage, MaybeSource, Opponent, Opponents, Source

_PaperKind = Literal["manual", "card", "pocket"]
_Amounts = Annotated[Sequence[str], Field(max_length=20)]
_Changes = Annotated[int, Field(ge=1, le=100)]
_Several = Annotated[list[Source], Field(max_length=40)]


def _player(player: Opponent) -> Player:
    return player if player is None or player == "best" else load_ruleset(player)


def price(
    drafts: Sequence[RulesetText], saved: RulesetText, counted: dict[Hashable, Array], progress: Progress
) -> Finished:
    return Finished(kept=count_books(drafts, saved, counted, progress))


def price_swaps(swaps: Mapping[str, tuple[RulesetText, RulesetText]], progress: Progress) -> Finished:
    """The price of going from one ruleset to another, at each property of a group."""
    prices = {}
    for at, (id, texts) in enumerate(swaps.items()):
        before, after = map(load_ruleset, texts)
        change = edge_change(before, after, progress=part_of(progress, at, len(swaps)))
        prices[id] = views.price(change, after.game, before.game, before.label)
    return Finished(prices)


def edges(dealt: Mapping[str, RulesetText], progress: Progress) -> Finished:
    """Each property's edge, against a player who follows the first ruleset, which is the shared way."""
    rulesets = list(map(load_ruleset, dealt.values()))
    result = compare_rulesets(rulesets, None, False, None, progress)
    rows = [{"edge": percent(row.house_edge), "gain": signed(row.per_million)} for row in result.rulesets]
    return Finished(dict(zip(dealt, rows, strict=True)), page(comparison_report(rulesets, result)))


def odds(
    progress: Progress,
    ruleset: Source,
    player: Opponent = None,
    bets: _Amounts = (),
    banking: bool = False,
    stakes: _Amounts = (),
    seats: int | None = None,
) -> Finished:
    loaded = load_ruleset(ruleset)
    counted = count_odds(loaded, _player(player), bets, progress, banking=banking, stakes=stakes, seats=seats)
    return Finished(fields_json(counted), page(odds_report(loaded, counted)))


def diff(
    progress: Progress, ruleset: Source, since: Source, priced: bool = True, language: InLanguage = ENGLISH
) -> Finished:
    change = find_change(load_ruleset(since), load_ruleset(ruleset))
    if priced:
        change = change.priced(progress=progress)
    return Finished(diff_json(change.diff), page(change_report(change, language, for_a_page=True)))


def compare(progress: Progress, rulesets: _Several, player: Opponents = None, bet: str = "") -> Finished:
    loaded = list(map(load_ruleset, rulesets))
    followed = None if player == "own" else _player(player)
    result = compare_rulesets(loaded, followed, player == "own", bet or None, progress)
    return Finished(comparison_json(result), page(comparison_report(loaded, result)))


def forecast(
    progress: Progress,
    ruleset: Source,
    bets: list[str],
    side_bets: dict[str, str],
    rounds_an_hour: int,
    shift_hours: int,
    shifts_a_month: int,
    seats: int | None = None,
    stake: str | None = None,
) -> Finished:
    loaded = load_ruleset(ruleset)
    plan = WrittenPlan(seats, bets, side_bets, {}, rounds_an_hour, shift_hours, shifts_a_month, stake=stake)
    result = forecast_table(loaded, plan, None, progress)
    return Finished(fields_json(result), page(forecast_report(loaded, result)))


def improve(
    progress: Progress,
    ruleset: Source,
    changes: _Changes,
    simplify: bool = False,
    simple: bool = False,
    player: MaybeSource = None,
) -> Finished:
    loaded, followed = load_ruleset(ruleset), load_ruleset(player) if player else None
    aim = improvement.Aim(changes=changes, simplify=simplify, simple=simple, player=followed)
    result, proposal = improvement.improve(loaded, aim, progress)
    report = proposal_report(loaded, result, proposal)
    return Finished(improvement_json(result) | views.suggestions(loaded, result, proposal), page(report))


def paper(progress: Progress, ruleset: Source, kind: _PaperKind, language: InLanguage = ENGLISH) -> Finished:
    loaded = load_ruleset(ruleset)
    if kind == "manual":
        return Finished(page=page(manual_report(manual(loaded, language, count_edges(loaded, progress)))))
    content, pocket = manual(loaded, language), kind == "pocket"
    warnings = [] if content.fits_a_card else [TOO_LONG_FOR_A_POCKET if pocket else TOO_LONG]
    return Finished({"warnings": warnings}, page(card_report(content, pocket=pocket)))


def quiz(_: Progress, ruleset: Source, since: MaybeSource = None, language: InLanguage = ENGLISH) -> Finished:
    new, old = load_ruleset(ruleset), load_ruleset(since) if since else None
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
