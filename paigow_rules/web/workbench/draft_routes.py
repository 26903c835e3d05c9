"""The routes for the folder and its drafts."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from ...cards import names, parse_cards, parse_hand
from ...editing.amending import amend, swap_way
from ...editing.offers import PhraseKind
from ...editing.outline import Outline, outline_of
from ...editing.renewing import add_rule_ahead, renew_examples, take_suggestion
from ...importing.documents import LARGEST_MANUAL
from ...importing.ruleset import COMMON_PRACTICE
from ...language import language_of
from ...library.validation import require_valid
from ...library.workspace import releasing
from ...library.workspace.drafts import Draft
from ...library.workspace.folder import read_once
from ...library.workspace.launcher import write_launcher
from ...library.workspace.pay_lines import PayLines, side_bet_at
from ...library.workspace.reviewing import review
from ...library.workspace.sentences import box_at, boxes_of
from ..guard import LARGEST_LOG, Body, Short, reply
from ..table import rounds
from ..table.database import Database
from . import views, word_views
from .edits import Edit
from .state import WorkbenchState


class _Start(Body):
    title: Annotated[str, Field(max_length=100)]
    ruleset: str


class _Named(Body):
    ruleset: str


class _Typed(Body):
    cards: Short


class _Tried(_Named, _Typed):
    pass


class _NewText(Edit):
    text: str


class _NewValue(Edit):
    path: Annotated[list[str | int], Field(min_length=1, max_length=10)]
    value: str | list[Any] | dict[str, Any] | None


class _Encoding(Edit):
    encoding: Short


class _Confirmed(Edit):
    seal: Short


class _Swap(Edit, _Named):
    pass


class _Renewal(Edit):
    rules: list[str]


class _Taken(Edit):
    rule: dict[str, Any]
    after: list[str]
    is_suggested: bool = False


def draft_routes(workbench: WorkbenchState, database: Database) -> APIRouter:
    router, drafts = APIRouter(), workbench.drafts

    def shown(draft: Draft) -> Response:
        return reply(views.draft(drafts, draft))

    @router.get("/folder")
    def folder() -> Response:
        limits = {"largest_log": LARGEST_LOG, "largest_manual": LARGEST_MANUAL}
        return reply(views.folder(drafts) | limits | {"usual_lender": f"shipped:{COMMON_PRACTICE}"})

    @router.post("/launcher")
    def launcher() -> Response:
        return reply({"name": write_launcher(drafts.folder.root).name})

    @router.post("/drafts")
    def begin(body: _Start) -> Response:
        return shown(drafts.begin(body.title, body.ruleset))

    @router.get("/draft")
    def opened(key: str) -> Response:
        return shown(drafts.open(key))

    @router.get("/draft/review")
    def reviewed(key: str) -> Response:
        draft = drafts.open(key)
        found = review(*drafts.sources_of(draft))
        return reply(views.review(drafts, draft, found, workbench.prices.of(found)))

    @router.get("/draft/offers")
    def offers(key: str, scope: PhraseKind, side_bet: str = "") -> Response:
        source = drafts.source_of(drafts.open(key))
        outline, (ruleset, _) = outline_of(source), read_once(source)
        return reply(
            {"offers": views.phrasebook(outline, side_bet, ruleset).offers(scope) if outline else []}
        )

    @router.get("/draft/rule-words")
    def rule_words(key: str) -> Response:
        return reply(views.of_the_rules(drafts, key, word_views.rules))

    @router.get("/draft/way-words")
    def way_words(key: str, language: str = "en") -> Response:
        write = partial(word_views.whole_way, language=language_of(language))
        return reply(views.of_the_rules(drafts, key, write))

    @router.post("/draft/text")
    def retype(body: _NewText) -> Response:
        return body.change(drafts, lambda draft: drafts.with_text(draft, body.text))

    @router.post("/draft/confirm-note")
    def confirm_note(body: _Confirmed) -> Response:
        return body.change(drafts, partial(drafts.confirm_note, seal=body.seal))

    @router.post("/draft/undo")
    def undo(body: Edit) -> Response:
        return body.change(drafts, Draft.undone)

    @router.post("/draft/redo")
    def redo(body: Edit) -> Response:
        return body.change(drafts, Draft.redone)

    @router.post("/draft/encoding")
    def read_as(body: _Encoding) -> Response:
        return body.change(drafts, lambda draft: drafts.read_as(draft, body.encoding))

    @router.post("/draft/confirm-encoding")
    def confirm_encoding(body: Edit) -> Response:
        return body.change(drafts, lambda draft: replace(draft, is_confirmed=True))

    @router.post("/draft/set")
    def set_value(body: _NewValue) -> Response:
        def amended(outline: Outline) -> str:
            if box_at(body.path):
                return boxes_of(drafts, body.key, outline).amended(body.path, body.value)
            if isinstance(body.value, str) and (side_bet := side_bet_at(body.path)):
                return PayLines(outline, side_bet).amended(body.path, body.value)
            return amend(outline, body.path, body.value)

        return body.rewrite(drafts, amended)

    @router.post("/draft/swap")
    def swap(body: _Swap) -> Response:
        donor = drafts.load(body.ruleset)
        return body.rewrite(drafts, lambda outline: swap_way(outline, donor))

    @router.post("/draft/renew")
    def renew(body: _Renewal) -> Response:
        return body.rewrite(drafts, lambda outline: renew_examples(outline, body.rules))

    @router.post("/draft/take")
    def take(body: _Taken) -> Response:
        def added(outline: Outline) -> str:
            if body.is_suggested:
                return take_suggestion(outline, body.rule, body.after)
            rule = boxes_of(drafts, body.key, outline).new_rule(body.rule, body.after)
            return add_rule_ahead(outline, rule, body.after)

        return body.rewrite(drafts, added)

    @router.post("/draft/discard")
    def discard(body: Edit) -> Response:
        with drafts.holding(body.key, body.revision):
            drafts.files.drop(body.key)
        return reply({})

    @router.post("/draft/save")
    def save(body: Edit) -> Response:
        with drafts.holding(body.key, body.revision) as draft:
            return shown(releasing.save_over(drafts, draft))

    @router.post("/cards")
    def cards(body: _Typed) -> Response:
        return reply({"cards": names(parse_cards(body.cards))})

    @router.post("/hand")
    def hand(body: _Tried) -> Response:
        return reply(views.hand(drafts.load(body.ruleset).game, parse_hand(body.cards)))

    @router.post("/table")
    def sit(body: _Named) -> Response:
        ruleset = require_valid(drafts.load(body.ruleset))
        with database.transaction() as db:
            rounds.change_ruleset(db, ruleset)
        return reply({})

    return router
