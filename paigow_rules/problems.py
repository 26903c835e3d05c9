"""Errors, and problems that point at a place in a file."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from .windows import typed_in_a_shell

Severity = Literal["error", "warning"]

_EXCERPT = 130


@dataclass(frozen=True)
class Remedy:
    """What puts a fault right. `option` is a flag or a command, and `values` are what it might be given.

    The command line shows the option as it is typed. The workbench shows its own control for it.
    """

    action: str
    option: str
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        """
        >>> print(Remedy("Choose the order of dates", "--date-order", ("day-first", "month-first")))
        Choose the order of dates with --date-order day-first or --date-order month-first.
        """
        typed = listing(f"{self.option} {typed_in_a_shell(value)}" for value in self.values) or self.option
        return f"{self.action} with {typed if self.option.startswith('-') else repr(typed)}."


class Message(str):
    """The text of an error or a warning, which also holds its `cause` apart from its `remedy` and `code`."""

    cause: str
    remedy: Remedy | None
    code: str

    def __new__(cls, cause: str, remedy: Remedy | None, code: str = "") -> Message:
        text = f"{cause} {remedy}" if remedy else cause
        message = super().__new__(cls, f"{text} [{code}]" if code else text)
        message.cause, message.remedy, message.code = cause, remedy, code
        return message

    def __reduce__(self) -> tuple[type[Message], tuple[str, Remedy | None, str]]:
        return Message, (self.cause, self.remedy, self.code)


def without_remedy(message: str) -> str:
    """A message for a page or an export, whose reader may have no command line."""
    return Message(message.cause, None, message.code) if isinstance(message, Message) else message


def cause_only(message: str) -> str:
    """A message with neither its remedy nor its code, as the workbench shows it."""
    return message.cause if isinstance(message, Message) else message


def remedy_of(message: str) -> Remedy | None:
    return message.remedy if isinstance(message, Message) else None


def prefixed(prefix: str, message: str) -> str:
    """A message with a place put before it, which keeps any remedy."""
    if isinstance(message, Message):
        return Message(prefix + message.cause, message.remedy, message.code)
    return prefix + message


class PaigowError(Exception):
    """No answer can be given. `code` is stable; `message` is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def unexpected(error: Exception) -> PaigowError:
    if isinstance(error, OSError | MemoryError):
        return PaigowError("system", str(error) or "There is not enough memory.")
    return PaigowError(
        "internal", f"This is a fault in paigow-rules, not in your input; please report it. {error!r}"
    )


@dataclass(frozen=True)
class Problem:
    """One fault in a ruleset. `excerpt` is from its line, and `underline` is a slice of that."""

    code: str
    severity: Severity
    message: str
    file: str
    line: int | None = None
    column: int | None = None
    excerpt: str = ""
    underline: tuple[int, int] = (0, 0)
    rule: str | None = None
    hand: str | None = None
    hands: int | None = None

    def __str__(self) -> str:
        return f"{position(self)}: {self.severity}: {self.message} [{self.code}]"


def position(problem: Problem) -> str:
    return f"{problem.file}:{problem.line}:{problem.column}" if problem.line else problem.file


def in_one_line(problem: Problem) -> str:
    """For a list of warnings, which needs no severity."""
    cause = f"{position(problem)}: {cause_only(problem.message)}"
    return Message(cause, remedy_of(problem.message), problem.code)


class RulesetError(PaigowError):
    """A ruleset is broken. `problems` holds everything that was found."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = tuple(problems)
        errors = [str(problem) for problem in problems if problem.severity == "error"]
        super().__init__("bad-ruleset", "\n".join(errors))

    def __reduce__(self) -> tuple[type[RulesetError], tuple[tuple[Problem, ...]]]:
        return RulesetError, (self.problems,)


def first_cause(error: PaigowError) -> str:
    """An error's message, or of a broken ruleset's errors the first."""
    if isinstance(error, RulesetError):
        return next(problem.message for problem in error.problems if problem.severity == "error")
    return error.message


def first_in_one_line(error: PaigowError) -> str:
    """`first_cause`, with the place of a broken ruleset's error."""
    if isinstance(error, RulesetError):
        return next(in_one_line(problem) for problem in error.problems if problem.severity == "error")
    return error.message


@dataclass(frozen=True)
class Place:
    """A stretch of one line of a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    length: int
    excerpt: str


NOWHERE = Place("", 1, 1, 1, "")
"""The place of what was not written in a file."""


@dataclass(frozen=True, eq=False)
class Text:
    """A string from a file, which can say where any slice of it was written."""

    value: str
    locate: Callable[[int, int], Place] = lambda start, end: NOWHERE

    @property
    def place(self) -> Place:
        return self.locate(0, len(self.value))


def located(code: str, message: str, at: Place, severity: Severity = "error") -> Problem:
    start = at.column - 1
    cut = start - _EXCERPT // 2 if start > _EXCERPT - 20 else 0
    excerpt = at.excerpt[cut : cut + _EXCERPT]
    underline = (start - cut, min(start - cut + at.length, len(excerpt)))
    return Problem(code, severity, message, at.file, at.line, at.column, excerpt, underline)


class TooManyProblems(Exception):
    """Checking stops: no one would read further, and each suggestion takes time."""


class Problems:
    """Collects problems, so that one run reports them all."""

    def __init__(self, limit: int | None = None) -> None:
        self._limit = limit
        self._found: dict[Problem, None] = {}

    def add(self, code: str, message: str, at: Place, severity: Severity = "error", **shown: Any) -> None:
        """`shown` has any `rule`, `hand` and `hands` that show the problem."""
        self._found[replace(located(code, message, at, severity), **shown)] = None
        if self._limit and len(self._found) >= self._limit:
            raise TooManyProblems

    def extend(self, problems: Iterable[Problem]) -> None:
        self._found.update(dict.fromkeys(problems))

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._found)

    def __len__(self) -> int:
        return len(self._found)

    def in_order(self) -> tuple[Problem, ...]:
        return tuple(sorted(self._found, key=lambda p: (p.file, p.line or 0, p.column or 0)))


def closest(word: str, choices: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(word.casefold()[:80], list(choices)[:500], n=1, cutoff=0.65)
    return matches[0] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing.

    >>> did_you_mean("flsh", ["flush", "straight"])
    " Did you mean 'flush'?"
    """
    match = closest(word, choices)
    return f" Did you mean '{match}'?" if match else ""


def quote(text: str, limit: int = 60) -> str:
    """Someone's text inside a message: short, on one line, and with no control characters."""
    shown = text if len(text) <= limit else text[: limit - 3] + "..."
    return "'" + "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in shown) + "'"


def quote_apart(a: str, b: str, limit: int) -> tuple[str, str]:
    """Two texts, each quoted so that the first place where they differ is in sight.

    >>> quote_apart("Keep two pair behind a king", "Keep two pair behind an ace", 22)
    ("'…behind a king'", "'…behind an ace'")
    """
    alike = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    is_hidden = max(len(a), len(b)) > limit and alike > limit // 2
    start = alike - limit // 3 if is_hidden else 0
    start = max(a.rfind(" ", max(start - limit // 4, 0), start) + 1 or start, 0)
    first, second = (quote(f"…{text[start:]}" if start else text, limit) for text in (a, b))
    return first, second


def listing(items: Iterable[str], joint: str = "or") -> str:
    """
    >>> listing(["a", "b", "c"])
    'a, b or c'
    """
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def first_few(items: Sequence[object], most: int = 5) -> str:
    """
    >>> first_few([3, 4]), first_few(range(9), 2)
    ('3 and 4', '0, 1 and 7 more')
    """
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listing([*map(str, items[:most]), *more], "and")


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "hand"), counted(1128, "hand")
    ('1 hand', '1,128 hands')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
