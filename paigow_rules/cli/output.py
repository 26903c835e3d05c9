"""What every command shares in its answers: JSON, problems, errors, pages and exit statuses."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from ..files import write_text
from ..problems import PaigowError, Problem, RulesetError, position
from ..reports.data import error_data, to_data
from .terminal import say

if TYPE_CHECKING:
    from ..ruleset.rulebook import Identity

FOUND_SOMETHING = 1
NO_ANSWER = 2
INTERRUPTED = 130


def print_json(*parts: Any, one_line: bool = False, **more: Any) -> None:
    """One object, with the keys of all the parts."""
    merged = {key: value for part in (*parts, more) for key, value in to_data(part).items()}
    print(json.dumps(merged, indent=None if one_line else 2))


def report_error(error: PaigowError, as_json: bool) -> None:
    if as_json:
        print_json(error_data(error))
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


def write_page(path: Path, page: str, inputs: Iterable[Path]) -> None:
    """A page replaces an earlier page, but never a ruleset or a log."""
    is_data = path.suffix.lower() in (".yaml", ".yml", ".csv", ".xlsx", ".jsonl")
    if path.exists() and (is_data or any(source.exists() and path.samefile(source) for source in inputs)):
        raise PaigowError(
            "file-exists", f"{path} holds rules or rounds, and was left as it is. Name an .html file."
        )
    write_text(path, page, replace=True)
    say((f"Wrote {path}", "dim"), to=sys.stderr)
