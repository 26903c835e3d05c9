"""paigow improve"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..money import dollars
from ..problems import counted, in_one_line
from ..reports import improvement_words as words
from ..reports.figures import signed
from ..reports.json.planning import improvement_json
from . import options
from .output import load, load_way, print_identity, print_json, save_page, warn
from .terminal import Piece, Styled, heading, paragraph, progress, say, split_cards, table

if TYPE_CHECKING:
    from ..improving.improvement import Beneficiary, Improvement, Moved

_MOST_LEAKS, _BAR = 12, 12


@options.command
@options.ruleset
@click.option(
    "--changes", type=click.IntRange(1, 100), default=10, metavar="N", help="The most new rules. Default: 10."
)
@click.option("--simplify", is_flag=True, help="Also list what could be dropped or merged.")
@click.option(
    "--for", "side", type=click.Choice(["house", "player"]), default="house", help="Whose way to improve."
)
@options.player_way
@click.option("--out", type=options.PATH, metavar="FILE", help="Write the new ruleset. Never overwrites.")
@options.html
@options.at
@options.as_json
def run(
    reference: str,
    changes: int,
    simplify: bool,
    side: Beneficiary,
    player: str | None,
    out: Path | None,
    html: Path | None,
    at: str | None,
    as_json: bool,
) -> None:
    """Find where a house way gives money away, and propose better rules."""
    from ..library.improving import Aim, check_proposal_target, improve, save_proposal
    from ..saving import check_page_target

    ruleset, aim = load(reference, at), Aim(side, load_way(player, at), changes, simplify)
    if out:
        check_proposal_target(out)
    if html:
        check_page_target(html)
    with progress("Pricing every split") as report:
        result = improve(ruleset, aim, report)
    if out:
        notes, problems = save_proposal(result, out)
        for note in (*notes, *map(in_one_line, problems)):
            warn(note)
        if result.proposal:
            say((f"Wrote {out}", "dim"), to=sys.stderr)
    if html:
        from ..reports.pages import proposal_page

        save_page(html, proposal_page(result))
    if as_json:
        print_json(improvement_json(result), ruleset.identity)
    else:
        _print(result)


def _print(result: Improvement) -> None:
    print_identity(result.old.identity)
    paragraph(words.ceiling(result))
    if result.leaks:
        _print_leaks(result)
    if result.changes:
        heading("What should change" if result.side == "house" else "Follow the house way, except")
        paragraph(f"{words.unit(result)} {words.ORDER}", 2, style="dim")
    for number, new in enumerate(result.changes, 1):
        paragraph(new.text, 2, f"{number:>2}. ")
        say(
            "      ",
            (signed(new.moved.per_million), "bold"),
            f" on {counted(new.moved.hands, 'hand')}, such as ",
            _example(new.moved),
        )
    if result.simplifications is not None:
        heading("What could go")
        paragraph(f"{words.unit(result)} {words.EACH_ALONE}", 2, style="dim")
        rows = [[words.price(cut.moved), f"{cut.moved.hands:,}", cut.text] for cut in result.simplifications]
        table(
            [["Price", "Hands", "Change" if rows else "Nothing can be dropped or merged."], *rows],
            ">><",
            indent=2,
        )
    say()
    paragraph(words.verdict(result), style="bold")


def _print_leaks(result: Improvement) -> None:
    heading("Where it leaks")
    paragraph(words.unit(result), 2, style="dim")
    rows: list[list[Styled]] = [["Rule", "Gives up", "", "Best split, for example"]]
    for leak in result.leaks[:_MOST_LEAKS]:
        bar = "#" * round(_BAR * leak.moved.gain / result.leaks[0].moved.gain)
        rows.append([leak.rule, dollars(leak.moved.per_million), (bar, "green"), _example(leak.moved)])
    if rest := result.leaks[_MOST_LEAKS:]:
        rows.append([f"{len(rest)} more", dollars(sum(leak.moved.per_million for leak in rest))])
    table(rows, "<><<", indent=2)


def _example(moved: Moved) -> list[Piece]:
    if not (moved.now and moved.then):
        return []
    return [*split_cards(moved.then), (f"  (now {' '.join(moved.now.front)} in front)", "dim")]
