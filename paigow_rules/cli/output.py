"""What every command shares: loading its rules, and giving its answer, its warnings or an error."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..problems import PaigowError, RulesetError, in_one_line
from ..reports.blocks import Report, Span
from ..reports.json.common import error_json
from ..reports.json.text import Json, dumps, pieces
from .printing import print_report
from .terminal import say

if TYPE_CHECKING:
    from ..counting.odds import Player
    from ..ruleset.loading import Identity, LoadedRuleset
    from ..web.server import Server

_warnings: list[str] = []


@dataclass
class Common:
    """The options that commands have in common, which say how to read rules and how to give an answer."""

    at: str | None = None
    id: str | None = None
    encoding: str | None = None
    as_json: bool = False
    html: Path | None = None
    code: bool = False
    named: tuple[str, ...] = ()
    """Every ruleset, file or folder that the command names."""

    def id_for(self, reference: str) -> str | None:
        """Where a command names a folder, --id is for that. Otherwise it is for each single ruleset."""
        from ..ruleset.lookup import shipped

        folders = [name for name in self.named if name not in shipped() and Path(name).is_dir()]
        return None if folders and reference not in folders else self.id

    def load(self, reference: str) -> LoadedRuleset:
        from ..ruleset.versions import load_ruleset

        ruleset = load_ruleset(reference, self.at, encoding=self.encoding, id=self.id_for(reference))
        warn(*map(in_one_line, ruleset.warnings))
        return ruleset

    def load_each(self, reference: str) -> list[LoadedRuleset]:
        """A ruleset, or every version in a folder."""
        from ..ruleset.versions import each_of, load_all

        rules = load_all(reference, encoding=self.encoding, id=self.id_for(reference))
        warn(*map(in_one_line, rules.doubts))
        return each_of(rules)

    def load_way(self, reference: str | None) -> LoadedRuleset | None:
        """The ruleset of --player, in a command that can't count best play."""
        if reference == "best":
            message = "Only 'odds' and 'compare' take --player best. For a file of that name, write ./best."
            raise PaigowError("usage", message)
        return None if reference is None else self.load(reference)

    def load_player(self, reference: str | None) -> Player:
        return "best" if reference == "best" else self.load_way(reference)

    def present(
        self,
        report: Callable[[], Report],
        answer: Json,
        ruleset: Identity | None = None,
        *,
        page: Callable[[], Report] | None = None,
        is_paper: bool = False,
    ) -> None:
        """Write any page, then print the JSON or else the report. A report is built only if it is shown.

        `page` is for a report that has a fuller form on a page. A paper is not printed as well as written.
        """
        self.save_page(page or report)
        if self.as_json:
            print_json(answer, ruleset)
        elif not (is_paper and self.html):
            print_report(report())

    def announce(self, server: Server, name: str, note: str, answer: Json) -> None:
        """Say where a server can be reached, before it runs."""
        warn(*server.notices)
        if self.as_json:
            print_json({"url": server.url} | answer, one_line=True)
        else:
            say(f"{name} is at ", Span(server.url, "strong"), "  Press Ctrl+C to close it.")
            say(Span(note, "soft"))
        sys.stdout.flush()

    def save_page(self, report: Callable[[], Report]) -> None:
        if self.html:
            from ..reports.pages import page
            from ..saving import write_page

            write_page(self.html, page(report(), code=self.code))
            say_written(self.html)


def warnings_given() -> list[str]:
    """Those of the command line that is being run."""
    return _warnings


def warn(*messages: str) -> None:
    """Each once, on standard error, and again in any JSON."""
    for message in messages:
        if message not in warnings_given():
            warnings_given().append(message)
            say(Span("warning: ", "warning"), message, to=sys.stderr)


def print_json(answer: Json, ruleset: Identity | None = None, *, one_line: bool = False) -> None:
    """`ruleset` is the rules that gave the answer."""
    if ruleset:
        answer = answer | {"ruleset": vars(ruleset)}
    if warnings_given():
        answer = answer | {"warnings": [*warnings_given(), *answer.get("warnings", ())]}
    sys.stdout.writelines([dumps(answer) + "\n"] if one_line else pieces(answer))


def report_error(error: PaigowError, as_json: bool) -> None:
    if as_json:
        print_json(error_json(error))
    elif isinstance(error, RulesetError):
        from ..reports.builders.validation import problem_lines

        for problem in error.problems:
            for line in problem_lines(problem).lines:
                say(line, to=sys.stderr)
    else:
        for number, text in enumerate(error.message.split("\n")):
            say(None if number else Span("error: ", "bad"), text, to=sys.stderr)


def say_written(path: Path) -> None:
    say(Span(f"Wrote {path}", "soft"), to=sys.stderr)
