"""How a manual was read, what it leaves open, and the shipped way that it is most like."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...importing.nearest import Nearest
from ...importing.questions import Question
from ...importing.readings import LineReading
from ...importing.ruleset import Imported
from ...language import ENGLISH
from ...problems import Problem, counted
from ...wording.kinds import run_categories
from ..blocks import Blocks, Facts, Hand, Paragraph, Report, Section, Span, Table, Text
from .validation import problem_lines

_TONES = {"read": "good", "unread": "bad", "passed over": "soft"}
_HOW_TO_ANSWER = (
    'Import it again with --answer NUMBER="FRONT" for each, or with --assume to take common practice, '
    "and with --replace. In the workbench you answer by moving the cards."
)


def import_report(imported: Imported, problems: Sequence[Problem]) -> Report:
    title = imported.ruleset.title
    return Report(
        _body(imported, problems),
        _summary(imported, problems),
        title,
        kind="Pai Gow Poker manual, as it was read",
    )


def tally(imported: Imported) -> str:
    counts = Counter(line.status for line in imported.lines)
    read, unread, passed = counts["read"], counts["unread"], counts["passed over"]
    return f"{counted(read, 'line')} read, {unread:,} unread and {passed:,} passed over."


def to_check(imported: Imported) -> str:
    """Names the lines that have a caution, if any has."""
    numbers = [str(line.line) for line in imported.lines if line.caution and not line.continues]
    lines = "line" if len(numbers) == 1 else "lines"
    return f"Check {lines} {ENGLISH.listing(numbers, 'and')} with care." if numbers else ""


def key_to_readings(imported: Imported) -> str:
    """The words of the readings and questions that a manual may not use."""
    runs = map(ENGLISH.category, reversed(run_categories(imported.ruleset.game.ranking)))
    run = ENGLISH.say("way.define-run", names=ENGLISH.listing(runs))
    return f"The front is the two-card hand, and the back is the five-card hand. {run}"


def nearest_words(nearest: Nearest, *, is_whole: bool) -> str:
    among = "" if is_whole else ", among the hands that it sets so far"
    if not nearest.hands:
        return f"It is the way of {nearest.title} ({nearest.id}){among}."
    differing = f"They set {counted(nearest.hands, 'hand')} differently{among}."
    return f"The nearest shipped way is {nearest.title} ({nearest.id}). {differing}"


def _body(imported: Imported, problems: Sequence[Problem]) -> Blocks:
    lines = [_line(line) for line in imported.lines if not line.continues]
    yield Section("How each line was read", [Paragraph(Span(key_to_readings(imported), "soft")), *lines])
    if imported.questions:
        yield Section("Questions, the most frequent first", [*map(_question, imported.questions)])
    if imported.nearest and imported.nearest.differences:
        rows = [[f"{one.hands:,}", one.yours, one.theirs] for one in imported.nearest.differences]
        yield Section(
            f"Where it differs most from {imported.nearest.title}",
            [Table(["Hands", "Yours", "Theirs"], rows, "><<")],
        )
    yield from map(problem_lines, problems)


def _line(line: LineReading) -> Facts:
    hands: list[tuple[Text, Text]] = [
        ("", shown.split or [Hand(shown.cards), Span("  is outside this line", "soft")])
        for shown in line.examples
    ]
    caution = [(Span(f"{'CAUTION':<11}", "warning"), Span(line.caution, "warning"))] if line.caution else []
    return Facts(
        [
            (f"Line {line.line:<6}", line.text),
            (
                Span(f"{line.status:<11}", _TONES[line.status]),
                line.reading.removesuffix(line.caution).strip(),
            ),
            *caution,
            *hands,
        ]
    )


def _question(question: Question) -> Facts:
    usual: Text = ["Common practice puts ", Hand(question.common), " in front."]
    if question.cause == "unread":
        usual = [f"If it changes nothing, answer {question.number}=common."]
    return Facts(
        [
            (f"{question.number}.", question.words),
            ("", [Hand(question.cards), f"  {question.about}"]),
            ("", usual),
        ]
    )


def _summary(imported: Imported, problems: Sequence[Problem]) -> Blocks:
    yield Paragraph(tally(imported))
    if doubted := to_check(imported):
        yield Paragraph(Span(doubted, "warning"))
    if imported.nearest:
        yield Paragraph(nearest_words(imported.nearest, is_whole=not imported.questions))
    if assumed := sum(
        question.answer == "common" and question.cause != "unread" for question in imported.answered
    ):
        yield Paragraph(
            f"Common practice is assumed for {counted(assumed, 'question')}, and the ruleset says so."
        )
    if imported.questions:
        still = (
            f"{counted(len(imported.questions), 'question')} must be answered before the ruleset is valid."
        )
        yield Paragraph([Span(still, "warning"), f" {_HOW_TO_ANSWER}"])
    elif any(problem.severity == "error" for problem in problems):
        yield Paragraph(Span("The ruleset is not valid.", "bad"))
    else:
        yield Paragraph(
            [
                Span("Proved", "good"),
                ": every hand has a rule and a split. Check each reading before you use it.",
            ]
        )
