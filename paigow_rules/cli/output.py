"""What every command shares: loading its rules, and giving warnings, JSON, problems, errors and pages."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ..problems import PaigowError, Problem, RulesetError, in_one_line, position
from ..reports.json.common import error_json, identity_json
from ..reports.json.text import Json, dumps, pieces
from .terminal import say

if TYPE_CHECKING:
    from ..counting.odds import Player
    from ..ruleset.loading import Identity, LoadedRuleset

_warnings: ContextVar[list[str]] = ContextVar("warnings")


@contextmanager
def collecting_warnings() -> Iterator[None]:
    token = _warnings.set([])
    try:
        yield
    finally:
        _warnings.reset(token)


def warnings_given() -> list[str]:
    return _warnings.get([])


def warn(message: str) -> None:
    """Once, on standard error, and again in any JSON."""
    if message not in warnings_given():
        warnings_given().append(message)
        say(("warning: ", "bold yellow"), message, to=sys.stderr)


def load(reference: str, at: str | None) -> LoadedRuleset:
    from ..ruleset.versions import load_ruleset

    ruleset = load_ruleset(reference, at)
    for problem in ruleset.warnings:
        warn(in_one_line(problem))
    return ruleset


def load_way(reference: str | None, at: str | None) -> LoadedRuleset | None:
    """The ruleset of --player, in a command that can't count best play."""
    if reference == "best":
        message = "Only 'odds' and 'compare' take --player best. For a file of that name, write ./best."
        raise PaigowError("usage", message)
    return None if reference is None else load(reference, at)


def load_player(reference: str | None, at: str | None) -> Player:
    return "best" if reference == "best" else load_way(reference, at)


def print_json(answer: Json, ruleset: Identity | None = None, *, one_line: bool = False) -> None:
    """`ruleset` is the rules that gave the answer."""
    if ruleset:
        answer = answer | {"ruleset": identity_json(ruleset)}
    if warnings_given():
        answer = answer | {"warnings": [*warnings_given(), *answer.get("warnings", ())]}
    sys.stdout.writelines([dumps(answer) + "\n"] if one_line else pieces(answer))


def report_error(error: PaigowError, as_json: bool) -> None:
    if as_json:
        print_json(error_json(error))
    elif isinstance(error, RulesetError):
        for problem in error.problems:
            print_problem(problem, sys.stderr)
    else:
        say(("error: ", "bold red"), error.message, to=sys.stderr)


def print_problem(problem: Problem, to: TextIO) -> None:
    where = position(problem)
    severity = (problem.severity, "bold red" if problem.severity == "error" else "bold yellow")
    say((where, "bold"), ": ", severity, f": {problem.message} ", (f"[{problem.code}]", "dim"), to=to)
    if problem.excerpt and problem.column:
        from rich.cells import cell_len

        shown, (start, end) = problem.excerpt, problem.underline
        before, marked = shown[:start], shown[start:end]
        say((f"{problem.line:>6} | ", "dim"), shown, to=to)
        say(
            ("       | ", "dim"), " " * cell_len(before), ("^" * max(cell_len(marked), 1), severity[1]), to=to
        )


def print_identity(identity: Identity, label: str = "") -> None:
    say((f"{label}{identity.id} {identity.version}  {identity.fingerprint}", "dim"))


def save_page(path: Path, page: str) -> None:
    from ..saving import write_page

    write_page(path, page)
    say((f"Wrote {path}", "dim"), to=sys.stderr)
