"""What the page is told about the folder, a draft and its review. Every figure comes ready to show."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...counting.prices.changes import EdgeChange, is_moved
from ...editing.offers import Phrasebook, PhraseKind
from ...editing.outline import Outline, outline_of, value_at
from ...engine.game import Game
from ...engine.wager import MAIN
from ...files import sample_of
from ...improving.improvement import Improvement
from ...improving.proposal import Proposal
from ...library.forecasts import WrittenPlan
from ...library.starting import group_of
from ...library.workspace.disk_changes import file_change, parent_changes
from ...library.workspace.draft_store import DraftStore
from ...library.workspace.drafts import Draft
from ...library.workspace.folder import RulesetFile
from ...library.workspace.launcher import launcher_of
from ...library.workspace.protection import built_on
from ...library.workspace.releasing import next_version, why_not_saved_over
from ...library.workspace.reviewing import Review
from ...problems import Problem, counted
from ...proof.census import hands_by_rule
from ...proof.difference import how_often, one_in
from ...reports import figures
from ...reports.builders.change import changed_topics
from ...reports.builders.proposal import verdict
from ...reports.json.analyses import price_json
from ...reports.json.common import fields_json
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ...ruleset.lookup import shipped
from ...ruleset.schema import schema
from ...wording.explain import explain
from ..notices import with_cells_named
from . import group_views, release_views, word_views

_MOST_GROUPS = 3
_ENCODINGS = {
    "Windows-1252": "Western European",
    "Windows-1258": "Vietnamese",
    "Big5": "Traditional Chinese",
    "GB18030": "Simplified Chinese",
    "CP932": "Japanese",
    "CP949": "Korean",
    "CP874": "Thai",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Mac-Roman": "Western European, from an old Mac",
}


def folder(drafts: DraftStore) -> Json:
    kept, faults = drafts.files.all()
    changed = {draft.key: draft for draft in kept if draft.is_changed}
    found = drafts.folder.families(drafts.now())
    families = [
        {
            "title": family.title,
            "versions": family.versions,
            "faults": [drafts.folder.shortened(fault) for fault in family.faults],
            "files": [_file(drafts, file) | {"has_draft": file.key in changed} for file in family.files],
        }
        for family in found
    ]
    fileless = changed.keys() - {file.key for family in found for file in family.files}
    launcher = launcher_of(drafts.folder.root)
    return {
        "path": str(drafts.folder.root),
        "families": families,
        "groups": group_views.summaries(drafts, found),
        "drafts": [
            {"key": key, "title": _title(drafts, draft), "origin": draft.origin}
            for key, draft in changed.items()
            if key in fileless
        ],
        "faults": faults,
        "shipped": [_shipped(drafts.load(f"shipped:{name}")) for name in shipped()],
        "launcher": {"name": launcher.name, "exists": launcher.exists()},
        "plan": {name: value for name, value in vars(WrittenPlan()).items() if isinstance(value, int)},
    }


def _file(drafts: DraftStore, file: RulesetFile) -> Json:
    if file.ruleset:
        return release_views.version(file) | _about(file.ruleset)
    return {"key": file.key, "standing": file.standing, "fault": drafts.folder.shortened(str(file.fault))}


def _about(ruleset: LoadedRuleset) -> Json:
    side_bets = [
        {"id": bet.id, "title": bet.title, "meters": list(bet.meters)}
        for bet in ruleset.game.side_bets.values()
    ]
    game = ruleset.game
    table = {
        "seats": game.seats,
        "banking": game.banking,
        "co_banking": game.allows_co_banking,
        "has_stake": game.wager.bank.has_stake,
    }
    return fields_json(ruleset.identity) | {"title": ruleset.title, "side_bets": side_bets, "table": table}


def _shipped(ruleset: LoadedRuleset) -> Json:
    return _about(ruleset) | {"group": group_of(ruleset), "source": ruleset.source}


def _title(drafts: DraftStore, draft: Draft) -> str:
    if ruleset := drafts.ruleset_of(draft):
        return ruleset.title
    outline = outline_of(drafts.source_of(draft))
    return (outline and outline.document.word("title")) or draft.key


def draft(drafts: DraftStore, draft: Draft) -> Json:
    outline, ruleset = outline_of(drafts.source_of(draft)), drafts.ruleset_of(draft)
    return {
        "key": draft.key,
        "title": _title(drafts, draft),
        "revision": draft.revision,
        "text": draft.text,
        "changed": draft.is_changed,
        "can_undo": bool(draft.undo),
        "can_redo": bool(draft.redo),
        "origin": draft.origin,
        "group": group_views.part_in_a_group(drafts, draft),
        "moved_on": (change := file_change(drafts, draft)) and fields_json(change),
        "changed_parents": list(map(fields_json, parent_changes(drafts, draft))),
        "protected": why_not_saved_over(drafts, draft),
        "built_on_by": built_on(drafts.folder, drafts.folder.root / draft.key) if draft.digest else [],
        "read_as": _read_as(draft) if draft.needs_confirming else None,
        "next_version": ruleset and next_version(drafts, draft, ruleset),
        "values": outline and outline.values,
        "defaults": dict(_defaults(schema(), "")),
        "readings": _readings(outline, ruleset) if outline else {},
        "marks": list(map(word_views.mark, drafts.marks(draft))),
    }


def of_the_rules(drafts: DraftStore, draft: Draft, write: Callable[[LoadedRuleset], Json]) -> Json:
    """Words and charts take longer than a review, so are asked for apart. A draft with errors has none."""
    ruleset = drafts.ruleset_of(draft)
    return {"revision": draft.revision} | (write(ruleset) if ruleset else {})


def phrasebook(outline: Outline, side_bet: str, ruleset: LoadedRuleset | None) -> Phrasebook:
    return Phrasebook(outline.document, side_bet, ruleset.game.ranking if ruleset else None)


def _read_as(draft: Draft) -> Json:
    return {"encoding": draft.encoding, "sample": sample_of(draft.saved), "choices": _ENCODINGS}


def _defaults(part: Json, path: str) -> Iterator[tuple[str, str]]:
    if "default" in part:
        yield path[1:], str(part["default"])
    for key, inner in part.get("properties", {}).items():
        yield from _defaults(inner, f"{path}.{key}")


def _readings(outline: Outline, ruleset: LoadedRuleset | None) -> dict[str, str | None]:
    """Each condition of the forms in words, by `scope/side bet/phrase`."""

    def listed(*path: str | int) -> list[Any]:
        found = value_at(outline.values, path)
        return list(found) if isinstance(found, list | dict) else []

    wanted: list[tuple[PhraseKind, str, Any]] = [
        ("push", "", value_at(outline.values, ["wagers", MAIN, "push_when"]))
    ]
    wanted += [("pattern", "", value_at(category, ["is"])) for category in listed("ranking")]
    for at, rule in enumerate(listed("house_way")):
        rows = listed("house_way", at, "table", "rows")
        cells = [cell for row in rows for cell in listed("house_way", at, "table", "rows", row)]
        headings = [*rows, *listed("house_way", at, "table", "columns")]
        wanted += [("when", "", phrase) for phrase in (value_at(rule, ["when"]), *headings)]
        wanted += [
            ("play", "", phrase) for phrase in (value_at(rule, ["play"]), value_at(rule, ["also"]), *cells)
        ]
    for name in listed("wagers"):
        wanted += [("line", name, value_at(line, ["when"])) for line in listed("wagers", name, "lines")]
    books = {name: phrasebook(outline, name, ruleset) for name in {name for _, name, _ in wanted}}
    return {
        f"{scope}/{name}/{phrase}": books[name].reading(scope, phrase)
        for scope, name, phrase in dict.fromkeys(entry for entry in wanted if isinstance(entry[2], str))
    }


def review(drafts: DraftStore, draft: Draft, found: Review, change: EdgeChange | None) -> Json:
    outline = outline_of(drafts.source_of(draft)) if found.problems else None
    answer = {
        "revision": draft.revision,
        "proved": found.is_proved,
        "ruleset": found.draft and fields_json(found.draft.identity),
        "problems": [_problem(drafts, draft, problem, outline, found.draft) for problem in found.problems],
        "shares": _shares(found.draft.game) if found.draft else {},
        "why_not": found.why_not,
    }
    if not (found.diff and found.saved and found.draft):
        return answer | {"diff": None}
    diff, bets = found.diff, {**found.saved.game.side_bets, **found.draft.game.side_bets}
    topics = [(name, now) for name, _, now in changed_topics((found.saved.game, found.draft.game))]
    if seconds := sum(each.hands for each in diff.second_splits):
        topics.append(("Second splits", f"What is also allowed differs for {counted(seconds, 'hand')}."))
    return answer | {
        "diff": {
            "same": diff.same_way and diff.same_settings,
            "differing": diff.differing,
            "words": how_often(diff.differing),
            "topics": [{"name": name, "now": now} for name, now in topics],
            "pay_tables": [
                f"{bets[each.id].title}: {figures.pay_table_words(each)}" for each in diff.side_bets
            ],
            "groups": list(map(fields_json, diff.groups[:_MOST_GROUPS])),
            "more_groups": len(diff.groups[_MOST_GROUPS:]),
        },
        "price": change and price(change, found.draft.game, found.saved.game, draft.origin),
    }


def _shares(game: Game) -> dict[str, str]:
    """How often each written rule decides."""
    by_rule, hands = hands_by_rule(game), dict.fromkeys((clause.id for clause in game.way.clauses), 0)
    for rule in game.way.rules:
        hands[rule.clause.id] += by_rule[rule.id]
    return {name: f"1 hand in {one_in(count):,}" if count else "No hands" for name, count in hands.items()}


def _problem(
    drafts: DraftStore, draft: Draft, problem: Problem, outline: Outline | None, ruleset: LoadedRuleset | None
) -> Json:
    start, end = problem.underline
    return fields_json(problem) | {
        "message": with_cells_named(drafts.folder.shortened(problem.message)),
        "in_text": problem.file == drafts.source_of(draft).name,
        "length": max(end - start, 1),
        "path": outline and outline.path_of(problem),
        "cards": problem.hand and problem.hand.split(),
        "renews": problem.rule
        if ruleset and problem.code in ("example-fails", "no-example", "inherited-example")
        else None,
    }


def price(change: EdgeChange, game: Game, saved: Game, origin: str | None) -> Json:
    names = (origin or "the saved version", "the draft")
    titles = {name: bet.title for name, bet in (*saved.side_bets.items(), *game.side_bets.items())}
    depends_on_bet = any(at.per_million != change.per_million for at in change.by_bet)
    return price_json(change) | {
        "amount": figures.price_words(change),
        "edges": [figures.percent(odds.house_edge) for odds in (change.a, change.b)],
        "against": f"a player who follows {origin or 'the saved way'}"
        if change.a.player and change.b.player
        else figures.players_words(change, names),
        "rounding": figures.edge_change_words(change)
        if depends_on_bet
        else figures.edge_basis([change.a, change.b]) or None,
        "house_banks": change.a.house_banks and change.b.house_banks,
        "side_words": [
            f"{titles[side.id]}: {figures.side_change_words(side, names)}"
            for side in filter(is_moved, change.side_bets)
        ],
    }


def hand(game: Game, cards: tuple[int, ...]) -> Json:
    why = explain(game, cards)
    clause = game.rules[why.rule].clause
    return fields_json(why, rule=clause.id, number=game.way.clauses.index(clause) + 1)


def suggestions(ruleset: LoadedRuleset, result: Improvement, proposal: Proposal | None) -> Json:
    """`entry` is the rule as it goes into a draft."""
    shares = {"simple": result.shares.simple, "full": result.shares.full}
    return {
        "verdict": verdict(ruleset, result),
        "share_words": {name: f"{float(share):.0%}" for name, share in shares.items() if share is not None},
        "suggestions": [
            {
                "entry": entry,
                "worth": figures.signed(new.per_million),
                "hands": f"1 hand in {one_in(new.hands):,}",
                "now": new.now and fields_json(new.now),
                "then": new.then and fields_json(new.then),
            }
            for new, entry in zip(result.changes, proposal.entries if proposal else (), strict=True)
        ],
    }
