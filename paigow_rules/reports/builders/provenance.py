"""What every paper says of where its rules come from: their history, and any reason to doubt them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...language import ENGLISH, Language
from ...problems import Problem, in_one_line, position
from ...times import parse_time
from ..blocks import Blocks, Paragraph, Span, Text

if TYPE_CHECKING:
    from ...ruleset.history import Entry, Record

# "sha256:" and 32 digits: short enough for a pocket card, and far too many to forge.
_SHORT_DIGEST = 39


def doubt_words(problem: Problem, language: Language) -> str:
    """A translation gives the place and the kind of doubt; its details exist in English alone."""
    if language == ENGLISH:
        return in_one_line(problem)
    key = f"manual.{problem.code}"
    return language.say(key if language.knows(key) else f"history.{problem.code}", place=position(problem))


def cautions(record: Record | None, language: Language) -> Blocks:
    """That a version was backdated or withdrawn."""
    if record and record.entry and record.entry.backdated:
        yield Paragraph(_said("history.backdated", record.entry, language), "alert")
    if record and record.withdrawal:
        yield Paragraph(_said("history.withdrawn", record.withdrawal, language), "alert")


def history_line(record: Record | None, language: Language) -> Paragraph | None:
    """The start of the history's digest, for `verify --head`."""
    if record is None:
        return None
    label = language.say("history.up-to", entries=record.entries)
    return Paragraph([label, Span(record.head[:_SHORT_DIGEST], "fingerprint")], "soft")


def history_facts(record: Record | None, language: Language) -> list[tuple[str, Text]]:
    """For a manual: who released the version and why, what it was built on, and the history's digest."""
    if record is None:
        return []
    say, facts = language.say, list[tuple[str, Text]]()
    if entry := record.entry:
        facts.append((say(f"history.{entry.action}"), _said("history.signed", entry, language)))
        facts += [(say("manual.built-on"), line) for line in entry.built_on if entry.action == "release"]
    facts += [
        (say("manual.approval"), _said("history.earlier", each, language)) for each in record.approvals[:-1]
    ]
    head: Text = [say("history.up-to", entries=record.entries), Span(record.head, "fingerprint")]
    return [*facts, (say("history.digest"), head)]


def approval_scope(record: Record | None, language: Language, *, holds: bool) -> str:
    """What an approval is known to cover. A fingerprint alone says nothing of words or dates."""
    if not holds:
        return language.say("history.covers-nothing")
    if record is None or record.entry is None:
        return language.say("history.covers-rules")
    if not record.approvals:
        return language.say("history.covers-since-adoption")
    approval = record.approvals[-1]
    is_late = parse_time(record.entry.effective).date() < parse_time(approval.approved).date()
    late = language.say("history.came-late") if is_late else ""
    return language.paragraph([_said("history.covers-all", approval, language), late])


def _said(key: str, entry: Entry, language: Language) -> str:
    return language.say(key, label=entry.label, **vars(entry))
