"""paigow import"""

from __future__ import annotations

from pathlib import Path

import click

from . import FOUND_SOMETHING, options
from .output import Common, say_written, warn


@options.command
@click.argument("file", type=options.PATH, help="A house way in English: .txt, .md, .docx or .pdf.")
@click.option("--out", type=options.PATH, metavar="FILE", help="Write the ruleset, such as my-casino.yaml.")
@options.ruleset_option("--on", "base", help="Take the ranking and wagers from this. Default: trump-plaza.")
@options.pairs_option(
    "--answer",
    "answers",
    metavar="NUMBER=FRONT",
    help="The two cards that a question's hand puts in front, or 'common'.",
)
@click.option("--assume", is_flag=True, help="Take common practice for what the manual leaves open.")
@click.option("--replace", is_flag=True, help="Write over an earlier import.")
@options.html
@options.common
def run(
    common: Common,
    file: Path,
    out: Path | None,
    base: str | None,
    answers: dict[str, str],
    assume: bool,
    replace: bool,
) -> int:
    """Read a casino's manual, and write it as a proved ruleset."""
    from ..importing.ruleset import COMMON_PRACTICE, import_text
    from ..library.manuals import check_import_target, manual_in, proof_of_import, save_import
    from ..reports.builders.imported import import_report
    from ..reports.json.imported import import_json

    if out:
        check_import_target(out, replace=replace)
    text, lender = manual_in(file, common.encoding, warn), common.load(base or COMMON_PRACTICE)
    imported = import_text(
        text, (out or file).stem, lender, answers, assume=assume, source=f"Imported from {file.name}"
    )
    problems = proof_of_import(imported)
    if out:
        save_import(imported, out, replace=replace)
        say_written(out)
    answer = import_json(imported, problems) | {"file": str(out) if out else None}
    common.present(lambda: import_report(imported, problems), answer, imported.ruleset.identity)
    return 0 if answer["ok"] and all(line.status != "unread" for line in imported.lines) else FOUND_SOMETHING
