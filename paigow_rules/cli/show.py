"""paigow show"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from ..language import ENGLISH, Language
from ..problems import PaigowError
from ..reports.blocks import Report, Verbatim
from ..reports.json.rulesets import manual_json
from . import options
from .output import Common, print_json, warn
from .terminal import progress

if TYPE_CHECKING:
    from ..reports.json.text import Json
    from ..ruleset.loading import LoadedRuleset


@options.command
@options.ruleset
@options.html
@options.code
@options.language
@click.option("--words", is_flag=True, help="Print the house way alone, as plain text.")
@click.option("--card", is_flag=True, help="The way, its charts and its pays alone: one sheet, with --html.")
@click.option("--pocket", is_flag=True, help="The card, at 3.5 by 5.5 inches a side, to cut out and fold.")
@click.option("--odds", is_flag=True, help="Count the house edge, which takes seconds. --html does so too.")
@click.option("--no-odds", is_flag=True, help="Write the manual's page without the house edge.")
@click.option("--flat", is_flag=True, help="Print the resolved YAML, as one whole file.")
@options.common
def run(
    common: Common,
    reference: str,
    language: Language,
    words: bool,
    card: bool,
    pocket: bool,
    odds: bool,
    no_odds: bool,
    flat: bool,
) -> None:
    """Print a ruleset as a manual."""
    card = card or pocket
    if words and (card or flat or odds or common.html):
        raise PaigowError(
            "usage", "--words prints plain text alone, with no --card, --flat, --odds or --html."
        )
    if odds and (no_odds or card):
        raise PaigowError("usage", "--odds is for the manual, and can't go with --no-odds or --card.")
    ruleset = common.load(reference)
    if words:
        _print_words(common, ruleset, language)
        return
    if common.html or not flat:
        counts = odds or bool(common.html and not (card or no_odds))
        report, answer = _paper(common, ruleset, language, card=card, pocket=pocket, counts=counts)
        if not flat:
            common.present(report, answer, is_paper=True)
            return
        common.save_page(report)
    _print_flat(common, ruleset)


def _paper(
    common: Common, ruleset: LoadedRuleset, language: Language, *, card: bool, pocket: bool, counts: bool
) -> tuple[Callable[[], Report], Json]:
    from ..library.odds import count_edges
    from ..reports.builders.card import TOO_LONG, TOO_LONG_FOR_A_POCKET, card_report
    from ..reports.builders.manual import manual_report
    from ..reports.manual import manual

    edges = None
    if counts:
        with progress("Counting the house edge") as advance:
            edges = count_edges(ruleset, advance)
    content = manual(ruleset, language, edges)
    if not card:
        code = common.code or language == ENGLISH
        return lambda: manual_report(content, code=code), manual_json(content)
    if common.html and not content.fits_a_card:
        warn(TOO_LONG_FOR_A_POCKET if pocket else TOO_LONG)
    return lambda: card_report(content, pocket=pocket and bool(common.html)), manual_json(content)


def _print_words(common: Common, ruleset: LoadedRuleset, language: Language) -> None:
    from ..reports.manual import plain_words
    from ..wording.writer import write_way

    words = plain_words(write_way(ruleset.game, language))
    common.present(lambda: Report([Verbatim(words.split("\n"))]), {"words": words}, ruleset.identity)


def _print_flat(common: Common, ruleset: LoadedRuleset) -> None:
    from ..ruleset.writer import flat_yaml

    if common.as_json:
        print_json({"yaml": flat_yaml(ruleset)}, ruleset.identity)
    else:
        click.echo(flat_yaml(ruleset).encode(), nl=False)
