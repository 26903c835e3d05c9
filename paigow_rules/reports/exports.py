"""An audit's findings as CSV or as a workbook. Text from a log stays text, and never runs as a formula."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from operator import attrgetter
from pathlib import Path, PurePath
from typing import Any

from ..auditing.findings import Audit, Finding
from ..files import decode, reading
from ..logs.xlsx import Workbook
from ..problems import PaigowError, without_remedy
from ..saving import whole_file
from .builders.audit import cost_words, options_words, passed_over_words, period_words, size_words, void_words

_Value = str | int | Decimal | None

_COLUMNS = (
    *("round", "time", "table", "dealer_id", "seat", "code", "message", "settlement"),
    *("cost_to_house", "cost_to_player", "at_stake", "rule", "notes"),
    *("sheet", "line", "other_lines", "ruleset"),
)
_WIDTHS = {"message": 80, "settlement": 45, "notes": 30}
_STARTS_A_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_ROWS, _LONGEST_CELL = 1_048_575, 32_767


def check_export_target(path: Path) -> None:
    """An export may take the place of an earlier export, and of nothing else."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise PaigowError("usage", f"An export is a .csv or an .xlsx file, and {path} is neither.")
    if path.is_file() and path.stat().st_size and _first_row(path) != list(_COLUMNS):
        raise PaigowError("file-exists", f"{path} is not an earlier export, and was left as it is.")


def export_findings(audit: Audit, path: Path, chosen: Sequence[Finding] | None = None) -> None:
    """All of them, or the `chosen` ones."""
    findings = audit.findings if chosen is None else chosen
    check_export_target(path)
    with whole_file(path, replace=True) as draft:
        if path.suffix.lower() == ".csv":
            _write_csv(findings, draft)
        else:
            _write_workbook(audit, findings, draft)


def file_stem(audit: Audit, *endings: str) -> str:
    """A name for a saved audit that says its log, its rules and its days, and is allowed on any system."""
    rules = max(audit.versions, key=lambda used: used.rounds).ruleset.id
    days = "-to-".join(dict.fromkeys(day.isoformat() for day in audit.period or ()))
    parts = (
        re.sub(r"\W+", "-", part)[:40].strip("-")
        for part in (PurePath(audit.log).stem, rules, days, *endings)
    )
    return "-".join(filter(None, ["audit", *parts]))[:150]


def _first_row(path: Path) -> list[str]:
    with reading(path) as stream, suppress(Exception):
        if path.suffix.lower() == ".csv":
            return decode(stream.readline(4096)).strip().split(",")
        book = Workbook(stream, path.name)
        return next(book.rows(book.tabs[0]))[1]
    return []


def _rows(findings: Sequence[Finding]) -> Iterator[list[_Value]]:
    yield list(_COLUMNS)
    for *cells, other_lines, ruleset in map(attrgetter(*_COLUMNS), findings):
        yield [*cells, " ".join(map(str, other_lines)) or None, ruleset and f"{ruleset.id} {ruleset.version}"]


def as_text(value: _Value) -> _Value:
    """For a cell of CSV. An apostrophe keeps it from being a formula."""
    return f"'{value}" if isinstance(value, str) and _STARTS_A_FORMULA.match(value) else value


def _write_csv(findings: Sequence[Finding], path: Path) -> None:
    """The mark at its start tells Excel that it is UTF-8."""
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
        csv.writer(stream).writerows(map(as_text, row) for row in _rows(findings))


def _write_workbook(audit: Audit, chosen: Sequence[Finding], path: Path) -> None:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    if len(chosen) > _MOST_ROWS:
        raise PaigowError("too-large", f"A sheet holds {_MOST_ROWS:,} findings at most. Export them as CSV.")
    book = openpyxl.Workbook(write_only=True)
    findings, summary = book.create_sheet("Findings"), book.create_sheet("Summary")

    def cell(sheet: Any, value: Any) -> Any:
        made = WriteOnlyCell(
            sheet, _NOT_IN_XML.sub(" ", value)[:_LONGEST_CELL] if isinstance(value, str) else value
        )
        if isinstance(value, str):
            made.data_type = "s"
        elif isinstance(value, Decimal):
            made.number_format = "#,##0.00"
        return made

    findings.freeze_panes = "A2"
    for letter, name in zip("ABCDEFGHIJKLMNOPQ", _COLUMNS, strict=True):
        findings.column_dimensions[letter].width = _WIDTHS.get(name, 17)
    for row in _rows(chosen):
        findings.append([cell(findings, value) for value in row])
    facts = [audit.title, period_words(audit), audit.log, *audit.causes, options_words(audit)]
    facts += [size_words(audit), void_words(audit), passed_over_words(audit.passed_over)]
    facts.append(cost_words(audit) if audit.findings else "")
    if len(chosen) < len(audit.findings):
        facts.append(
            f"That is the whole audit. This file has {len(chosen):,} of {len(audit.findings):,} findings."
        )
    for fact in filter(None, dict.fromkeys([*facts, *audit.not_checked, *audit.warnings, *audit.read_as])):
        summary.append([cell(summary, without_remedy(fact))])
    book.save(path)
