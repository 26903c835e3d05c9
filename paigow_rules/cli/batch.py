"""paigow set --batch"""

from __future__ import annotations

import sys
from contextlib import nullcontext

from ..files import reading
from ..library.batches import BatchLine, set_batch
from ..problems import PaigowError
from ..reports.builders.explanation import explanation
from ..reports.json.common import error_json, fields_json
from ..ruleset.loading import LoadedRuleset
from . import FOUND_SOMETHING
from .output import Common, print_json, report_error, warn
from .printing import print_blocks
from .terminal import cards, say


def run_batch(common: Common, ruleset: LoadedRuleset, file: str, *, explained: bool) -> int:
    if file == "-" and sys.stdin is None:
        raise PaigowError("unreadable-file", "Standard input is closed, so it has no hands to read.")
    status, name = 0, "Standard input" if file == "-" else file
    with nullcontext(sys.stdin.buffer) if file == "-" else reading(file) as stream:
        groups = set_batch(
            ruleset.game, stream, name, explained=explained, encoding=common.encoding, warn=warn
        )
        for group in groups:
            for line in group:
                status = FOUND_SOMETHING if isinstance(line.result, PaigowError) else status
                _print_json(line, ruleset) if common.as_json else _print(line)
            sys.stdout.flush()
    return status


def _print_json(line: BatchLine, ruleset: LoadedRuleset) -> None:
    number, result, why = line
    if isinstance(result, PaigowError):
        print_json({"line": number} | error_json(result), one_line=True)
    else:
        more = {"explanation": fields_json(why)} if why else {}
        print_json({"line": number} | vars(result) | more, ruleset.identity, one_line=True)


def _print(line: BatchLine) -> None:
    _, result, why = line
    if isinstance(result, PaigowError):
        sys.stdout.flush()
        report_error(result, as_json=False)
        return
    names = f"  {result.front_name} / {result.back_name}  {result.rule}"
    say(cards(result.front), " / ", cards(result.back), names)
    if why:
        print_blocks(explanation(why), "  ")
        say()
