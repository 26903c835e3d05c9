"""The routes for the folder and its drafts."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from ...cards import names, parse_cards, parse_hand
from ...editing.amending import amend, swap_way
from ...editing.offers import PhraseKind
from ...editing.outline import outline_of
from ...editing.renewing import add_rule_ahead, renew_examples, take_suggestion
from ...importing.documents import LARGEST_MANUAL
from ...importing.ruleset import COMMON_PRACTICE
from ...language import ENGLISH
from ...library.validation import require_valid
from ...library.workspace import releasing
from ...library.workspace.disk_changes import merged_with_file, with_parents_seen, without_file_change
from ...library.workspace.drafts import Draft
from ...library.workspace.launcher import write_launcher
from ...library.workspace.marking import confirming
from ...library.workspace.pay_lines import PayLines, side_bet_at
from ...library.workspace.reviewing import review
from ...library.workspace.sentences import RuleBoxes, box_at
from ...problems import PaigowError
from ...reports.json.text import Json
from ...wording.reader.parsing import Unreadable
from ..guard import LARGEST_LOG, Short
from ..table import rounds
from ..table.database import Database
from . import views, word_views
from .parameters import InLanguage, Loaded, Opened, Title
from .routing import Routes

_Path = Annotated[list[str | int], Field(min_length=1, max_length=10)]


def draft_routes(routes: Routes, database: Database) -> None:
    drafts = routes.drafts

    @routes.get("/folder")
    def folder() -> Json:
        limits = {"largest_log": LARGEST_LOG, "largest_manual": LARGEST_MANUAL}
        return views.folder(drafts) | limits | {"usual_lender": f"shipped:{COMMON_PRACTICE}"}

    @routes.post("/launcher")
    def launcher() -> Json:
        return {"name": write_launcher(drafts.folder.root).name}

    @routes.post("/drafts")
    def begin(title: Title, ruleset: str) -> Json:
        return views.draft(drafts, drafts.begin(title, ruleset))

    @routes.get("/draft")
    def opened(draft: Opened) -> Json:
        return views.draft(drafts, draft)

    @routes.get("/draft/review")
    def reviewed(draft: Opened) -> Json:
        found = review(*drafts.sources_of(draft))
        return views.review(drafts, draft, found, routes.workbench.prices.of(found))

    @routes.get("/draft/offers")
    def offers(draft: Opened, scope: PhraseKind, side_bet: str = "") -> Json:
        outline, ruleset = outline_of(drafts.source_of(draft)), drafts.ruleset_of(draft)
        return {"offers": views.phrasebook(outline, side_bet, ruleset).offers(scope) if outline else []}

    @routes.get("/draft/rule-words")
    def rule_words(draft: Opened) -> Json:
        return views.of_the_rules(drafts, draft, word_views.rules)

    @routes.get("/draft/way-words")
    def way_words(draft: Opened, language: InLanguage = ENGLISH) -> Json:
        return views.of_the_rules(drafts, draft, partial(word_views.whole_way, language=language))

    @routes.post("/draft/read")
    def read(
        draft: Opened,
        typed: str,
        path: _Path | None = None,
        box: Literal["when", "play"] = "when",
        when: str = "",
    ) -> Json:
        """How some text is read in the box of a rule at `path`; or with none, in the `box` of a new rule."""
        try:
            boxes = RuleBoxes(drafts, draft)
            filled = boxes.read_at(path, typed) if path else boxes.read(box, typed, when)
        except (Unreadable, PaigowError) as fault:
            return {"fault": str(fault)}
        return {"words": boxes.in_words(filled), "says_the_play": "play" in filled}

    routes.step("undo")(Draft.undone)
    routes.step("redo")(Draft.redone)
    routes.step("text")(drafts.with_text)
    routes.step("merge")(partial(merged_with_file, drafts))
    routes.step("leave-out")(partial(without_file_change, drafts))
    routes.step("parents-seen")(with_parents_seen)

    @routes.step("confirm-note")
    def confirm_note(draft: Draft, seal: Short) -> Draft:
        return confirming(draft, drafts.marks(draft), seal)

    @routes.step("encoding")
    def read_as(draft: Draft, encoding: Short) -> Draft:
        return drafts.read_as(draft, encoding)

    @routes.step("confirm-encoding")
    def confirm_encoding(draft: Draft) -> Draft:
        return replace(draft, is_confirmed=True)

    @routes.step("set")
    def set_value(draft: Draft, path: _Path, value: str | list[Any] | dict[str, Any] | None) -> str:
        if box_at(path):
            return RuleBoxes(drafts, draft).amended(path, value)
        if isinstance(value, str) and (side_bet := side_bet_at(path)):
            return PayLines(drafts.outline_of(draft), side_bet).amended(path, value)
        return amend(drafts.outline_of(draft), path, value)

    @routes.step("swap")
    def swap(draft: Draft, ruleset: Loaded) -> str:
        return swap_way(drafts.outline_of(draft), ruleset)

    @routes.step("renew")
    def renew(draft: Draft, rules: list[str]) -> str:
        return renew_examples(drafts.outline_of(draft), rules)

    @routes.step("take")
    def take(draft: Draft, rule: dict[str, Any], after: list[str], is_suggested: bool = False) -> str:
        if is_suggested:
            return take_suggestion(drafts.outline_of(draft), rule, after)
        return add_rule_ahead(drafts.outline_of(draft), RuleBoxes(drafts, draft).new_rule(rule, after), after)

    @routes.step("discard")
    def discard(draft: Draft) -> None:
        drafts.files.drop(draft.key)

    @routes.step("save")
    def save(draft: Draft) -> Json:
        return views.draft(drafts, releasing.save_over(drafts, draft))

    @routes.post("/cards")
    def typed_cards(cards: Short) -> Json:
        return {"cards": names(parse_cards(cards))}

    @routes.post("/hand")
    def hand(ruleset: Loaded, cards: Short) -> Json:
        return views.hand(ruleset.game, parse_hand(cards))

    @routes.post("/table")
    def sit(ruleset: Loaded) -> None:
        require_valid(ruleset)
        with database.transaction() as db:
            rounds.change_ruleset(db, ruleset)
