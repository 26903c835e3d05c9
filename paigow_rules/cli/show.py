"""paigow show"""

from __future__ import annotations

import click

from ..reports.json.rulesets import manual_json
from . import options
from .output import Common, print_json, warn


@options.command
@options.ruleset
@options.html
@options.code
@click.option("--card", is_flag=True, help="The way, its chart and its pays alone: one sheet, with --html.")
@click.option("--flat", is_flag=True, help="Print the resolved YAML, as one whole file.")
@options.common
def run(common: Common, reference: str, card: bool, flat: bool) -> None:
    """Print a ruleset as a manual."""
    from ..reports.builders.card import TOO_LONG, card_report
    from ..reports.builders.manual import manual_report
    from ..reports.manual import manual
    from ..ruleset.writer import flat_yaml

    ruleset, build = common.load(reference), card_report if card else manual_report
    if common.html or not flat:
        content = manual(ruleset)
        if common.html and card and not content.fits_a_card:
            warn(TOO_LONG)
        if not flat:
            common.present(lambda: build(content), manual_json(content), is_paper=True)
            return
        common.save_page(lambda: build(content))
    if common.as_json:
        print_json({"yaml": flat_yaml(ruleset)}, ruleset.identity)
    else:
        click.echo(flat_yaml(ruleset).encode(), nl=False)
