"""paigow set --batch"""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import nullcontext

from ..engine.explain import Explanation
from ..files import reading
from ..library.batches import BatchLine, set_batch
from ..problems import PaigowError
from ..reports.json.common import error_json, split_json
from ..reports.json.rounds import explanation_json
from ..ruleset.loading import LoadedRuleset
from . import FOUND_SOMETHING
from .output import print_json, report_error
from .terminal import paragraph, say, split_cards

_Explainer = Callable[[Explanation], None]


def run_batch(ruleset: LoadedRuleset, name: str, print_explanation: _Explainer | None, as_json: bool) -> int:
    if name == "-" and sys.stdin is None:
        raise PaigowError("unreadable-file", "Standard input is closed, so it has no hands to read.")
    status, explained = 0, print_explanation is not None
    with nullcontext(sys.stdin.buffer) if name == "-" else reading(name) as stream:
        for group in set_batch(
            ruleset.game, stream, "Standard input" if name == "-" else name, explained=explained
        ):
            for line in group:
                status = FOUND_SOMETHING if isinstance(line.result, PaigowError) else status
                _print_json(line, ruleset) if as_json else _print(line, print_explanation)
            sys.stdout.flush()
    return status


def _print_json(line: BatchLine, ruleset: LoadedRuleset) -> None:
    number, result, why = line
    if isinstance(result, PaigowError):
        print_json({"line": number} | error_json(result), one_line=True)
    else:
        more = {"explanation": explanation_json(why)} if why else {}
        print_json({"line": number} | split_json(result) | more, ruleset.identity, one_line=True)


def _print(line: BatchLine, print_explanation: _Explainer | None) -> None:
    _, result, why = line
    if isinstance(result, PaigowError):
        sys.stdout.flush()
        report_error(result, as_json=False)
        return
    say(split_cards(result), f"  {result.front_name} / {result.back_name}  {result.rule}")
    if why and print_explanation:
        paragraph(why.text, 2, "text     ")
        print_explanation(why)
