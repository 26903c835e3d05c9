"""The parts of a filing, as the bytes that go into its zip. Verifying one writes them all again."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from ..counting.pairs.deals import Progress
from ..language import language_of
from ..library.filings.archive import MANIFEST, check_filing_target, digest_of, write_archive
from ..library.filings.basis import Basis
from ..library.filings.comparing import FIGURES, TEST_HANDS
from ..library.filings.filing import Filing, work_out
from ..proof.census import hands_by_rule
from ..proof.lab_hands import LabHand
from .builders.card import card_report
from .builders.change import change_report
from .builders.manual import manual_report
from .builders.odds import odds_report
from .exports import as_text
from .filing_readme import read_me
from .json.analyses import diff_json
from .json.common import fields_json
from .json.text import Json, pieces
from .manual import manual
from .pages import page

_COLUMNS = ("hand", "front", "back", "rule", "other_right_fronts", "front_is", "back_is", "tests")


def write_filing(basis: Basis, path: Path, progress: Progress | None = None) -> tuple[Filing, list[str], str]:
    """Work a filing out and write it. Returns it, the names of its parts, and the digest of its zip."""
    check_filing_target(path)
    filing = work_out(basis, progress)
    parts = filing_parts(filing)
    return filing, [*parts, MANIFEST], write_archive(path, filing, parts)


def filing_parts(filing: Filing) -> dict[str, bytes]:
    """Every part but the manifest."""
    ruleset, language = filing.ruleset, language_of(filing.basis.language)
    content = manual(ruleset, language, filing.edges)
    texts = {
        "manual.html": page(manual_report(content)),
        "card.html": page(card_report(content)),
        "odds.html": page(odds_report(ruleset, filing.odds)),
    }
    if filing.change:
        texts["changes.html"] = page(change_report(filing.change, language, for_a_page=True))
    texts[TEST_HANDS] = _hands_csv(filing.hands)
    texts[FIGURES] = "".join(pieces(_figures(filing)))
    written = {name: text.encode(errors="replace") for name, text in texts.items()} | filing.basis.parts()
    return {"README.txt": read_me(filing, written).encode(errors="replace")} | written


def _figures(filing: Filing) -> Json:
    return {
        "ruleset": fields_json(filing.ruleset.identity),
        "worked_from": {name: digest_of(data) for name, data in filing.basis.parts().items()},
        "hands_by_rule": hands_by_rule(filing.ruleset.game),
        "odds": fields_json(filing.odds),
        "change": filing.change and diff_json(filing.change.diff),
    }


def _hands_csv(hands: Sequence[LabHand]) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(_COLUMNS)
    for hand in hands:
        split = hand.split
        cards = map(" ".join, (hand.cards, split.front, split.back))
        others = "; ".join(map(" ".join, hand.other_fronts))
        worth = f"{split.front_name} {split.front_ranks}", f"{split.back_name} {split.back_ranks}"
        writer.writerow(map(as_text, (*cards, split.rule, others, *worth, "; ".join(hand.tests))))
    text = stream.getvalue()
    # The mark tells Excel that it is UTF-8. Plain ASCII goes without, for a laboratory's own programs.
    return text if text.isascii() else f"\ufeff{text}"
