"""A ruling on a disputed round: who owes what, why, and a place to sign."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from ...auditing.dispute import Ruling, gap_words, owed_words, shares_by_payer
from ...engine.settlement.views import SeatResult, envied_lines, meters_that_pay
from ...engine.splits import foul_words
from ...language import ENGLISH
from ...money import dollars, to_cents
from ...problems import in_one_line, listing
from ...ruleset.loading import LoadedRuleset
from ...ruleset.settings import money_statements
from ...times import show_time
from ...wording.writer import words_for_hand
from ..blocks import Blocks, Facts, Numbered, Paragraph, Report, Section, Span, Table, Text
from ..figures import ONE_SEAT_IN_A_CARD_ROOM, VERBS, commission_words, main_bet_words, side_words, signed
from .parts import BLANK, identity
from .provenance import cautions

_OWN_BETS = ("bet", "banker's share")
_TO_FILL_IN = Span("_" * 24, "soft")


@dataclass(frozen=True)
class Occasion:
    """When and where a round was dealt, and what was disputed. The paper has a line for what is left out."""

    time: datetime | None = None
    table: str = ""
    dealer: str = ""
    complaint: str = ""


def verdict_words(ruling: Ruling) -> str:
    overpaid = {one.seat: to_cents(one.difference) for one in ruling.accounts}
    proviso = "" if ruling.dealt.paid else " That is if the round was paid as the cards lay."
    debts = list(_debts_with_a_bank(ruling)) if ruling.dealt.bank or ruling.dealt.game.is_card_room else []
    return (" ".join(debts) or owed_words(ruling.dealt, overpaid, "was overpaid by")) + proviso


def _debts_with_a_bank(ruling: Ruling) -> Iterator[str]:
    for account in ruling.accounts:
        name = ruling.dealt.name_of(account.seat).capitalize()
        for payer, cents in shares_by_payer(ruling, account).items():
            if cents > 0:
                yield f"{name} was overpaid by {dollars(cents)}, which goes back to {payer}."
            else:
                yield f"{name} is owed {dollars(-cents)} by {payer}."


def ruling_name(occasion: Occasion) -> str:
    """What the paper is called in a browser, and as a file."""
    day = occasion.time.date().isoformat() if occasion.time else ""
    return ", ".join(filter(None, ["Ruling", day, occasion.table and f"table {occasion.table}"]))


def ruling_report(
    ruleset: LoadedRuleset, ruling: Ruling, occasion: Occasion, *, for_a_page: bool = False
) -> Report:
    """A page adds lines to fill in and to sign."""
    body: Blocks = [
        _particulars(ruleset, ruling, occasion, _TO_FILL_IN if for_a_page else None),
        Section("What was found", _findings(ruling)),
        Section("The hands", _hands(ruling), "whole"),
        Section("What is due", _money(ruling), "whole"),
        Section("The rules that were applied", _rules(ruleset, ruling), "whole"),
        _signatures(ruling, occasion) if for_a_page else None,
    ]
    summary = [
        Paragraph(Span(verdict_words(ruling), "strong"), "lead"),
        *_doubts(ruleset, occasion),
        *(Paragraph(words, "assumed") for words in _assumptions(ruling)),
    ]
    return Report(
        body,
        summary,
        title="Ruling on a disputed round",
        kind="Pai Gow Poker",
        name=ruling_name(occasion),
        style="ruling",
    )


def _particulars(ruleset: LoadedRuleset, ruling: Ruling, occasion: Occasion, blank: Text) -> Facts:
    seats = ruling.dealt.seats
    return Facts(
        [
            ("Game", ruleset.title),
            ("Dealt", show_time(occasion.time) if occasion.time else blank),
            ("Table", occasion.table or blank),
            ("Dealer", occasion.dealer or blank),
            ("Seat", str(seats[0].number or "") or blank if len(seats) == 1 else None),
            ("In dispute", occasion.complaint and Span(occasion.complaint, "notes")),
        ]
    )


def _doubts(ruleset: LoadedRuleset, occasion: Occasion) -> Blocks:
    """Any reason to think that these rules are not the ones to go by."""
    since = ruleset.effective
    if since and occasion.time and occasion.time.replace(tzinfo=None) < since.replace(tzinfo=None):
        yield Paragraph("This version of the rules came into force after the round was dealt.", "alert")
    if ruleset.approval_holds is False:
        yield Paragraph("These rules have changed since they were approved.", "alert")
    for doubt in ruleset.doubts:
        yield Paragraph(in_one_line(doubt), "alert")
    yield from cautions(ruleset.record, ENGLISH)


def _assumptions(ruling: Ruling) -> Iterator[str]:
    dealt = ruling.dealt
    unpaid = [dealt.name_of(seat.number) for seat in dealt.seats if seat.number not in dealt.paid]
    if unpaid and dealt.paid:
        yield f"No pay was given for {listing(unpaid, 'and')}, so it is taken to have gone as the cards lay."
    unseen = [dealt.name_of(seat.number) for seat in dealt.seats if seat.hand.rule]
    if unseen := ["the dealer", *unseen] if dealt.dealer.rule and dealt.has_dealers_hand else unseen:
        yield f"No split was given for {listing(unseen, 'and')}, so the house way's is taken."
    for lay, right in zip(dealt.seats, ruling.right.seats, strict=True):
        if lay.hand != right.hand and not dealt.banks(lay.number):
            yield f"The foul of {dealt.name_of(lay.number)} is settled as if set again by the house way."
    if any(finding.code == "bet-limit" for finding in ruling.findings):
        yield "A bet outside the limits is settled in full. The casino's procedures may say otherwise."
    if dealt.bank:
        yield "The bank's net is from the seats on this paper alone."
    elif dealt.game.is_card_room:
        yield ONE_SEAT_IN_A_CARD_ROOM
    sides = [(side, dealt.game.side_bets[side.id]) for seat in ruling.due.seats for side in seat.side_bets]
    if dealt.game.table_cap and any(side.net > 0 for side, _ in sides):
        yield "The table cap is shared only among the wins on this paper."
    if any(bet.has_envy and to_cents(side.bet) >= bet.envy_from for side, bet in sides):
        yield "Envy is counted only from the hands on this paper."


def _findings(ruling: Ruling) -> Blocks:
    found = [*_fouls_that_stand(ruling), *(finding.message for finding in ruling.findings)]
    if len(found) > 1:
        yield Numbered(found)
    else:
        yield from map(Paragraph, found)
    if not ruling.findings:
        yield Paragraph("No mistake by the dealer was found in what was given.")


def _fouls_that_stand(ruling: Ruling) -> Iterator[str]:
    """A foul that the rules settle, and so is no mistake of the dealer's."""
    dealt = ruling.dealt
    for seat in ruling.right.seats:
        if seat.hand.is_foul:
            split = dealt.game.named(seat.hand)
            if dealt.banks(seat.number):
                effect = f"A {dealt.game.banker}'s foul is set again by the house way."
            elif dealt.game.foul == "house way":
                effect = "Under these rules a foul is set again by the house way."
            elif ruling.due.automatic_push:
                effect = "The automatic push stands even over a foul."
            else:
                effect = "Under these rules a foul loses the main bet."
            name = dealt.name_of(seat.number).capitalize()
            yield f"{name} set {split}, a foul: {foul_words(split)}. {effect}"


def _label(ruling: Ruling, seat: int) -> str:
    name = ruling.dealt.name_of(seat).removeprefix("the ").capitalize()
    if not ruling.dealt.banks(seat):
        return name
    return f"{name}, {'co-banking' if ruling.due.co_bank else 'banking'}"


def _hands(ruling: Ruling) -> Blocks:
    game, dealt = ruling.dealt.game, ruling.dealt
    hands = [("Dealer", dealt.dealer, ruling.due.dealer)] if dealt.has_dealers_hand else []
    for seat, due in zip(dealt.seats, ruling.due.seats, strict=True):
        hands.append((_label(ruling, seat.number), seat.hand, due.split))
    rows: list[list[Text]] = [
        [name, game.named(lay), None if game.named(lay) == right else right] for name, lay, right in hands
    ]
    if any(right for *_, right in rows):
        rows = [[name, lay, right or Span("The same", "soft")] for name, lay, right in rows]
    yield Table(["", "As it was dealt", "As it should have been"], rows, "<<<")


def _money(ruling: Ruling) -> Blocks:
    due = ruling.due
    if due.automatic_push:
        yield Paragraph(f"Every main bet pushes, because {due.push_reason}.")
    rows: list[list[Text]] = []
    if due.dealer_bet and due.dealer_outcome:
        rows.append(["Dealer", f"The dealer's bet of {dollars(due.dealer_bet)} {VERBS[due.dealer_outcome]}."])
    if due.stake:
        yield Paragraph(f"The {ruling.dealt.game.banker}'s stake is {dollars(due.stake)}.")
    seats = {seat.seat: seat for seat in due.seats}
    for seat in (seats[n] for n in dict.fromkeys(t.seat for t in due.transfers if t.reason in _OWN_BETS)):
        for at, (words, amount) in enumerate(_bets(ruling, seat)):
            rows.append([None if at else _label(ruling, seat.seat), words, amount])
    yield Table(["", "Each bet, in the order of paying", "Due"], rows, "<<")
    accounts: list[list[Text]] = []
    for account in ruling.accounts:
        shown = signed if account.seat == due.banker else dollars
        paid = shown(account.paid) + ("" if account.seat in ruling.dealt.paid else ", assumed")
        difference = Span(gap_words(to_cents(account.difference)), "strong") if account.difference else "none"
        accounts.append([_label(ruling, account.seat), shown(account.due), paid, difference])
    yield Table(["", "Due in all", "Paid", "Difference"], accounts)
    banked = f" A {ruling.dealt.game.banker}'s are net gains or losses."
    if any(seat.side_bets for seat in due.seats) or not ruling.dealt.game.is_card_room:
        banked += " The bank pays main bets, and the house pays side bets."
    fees = " A player's fee was paid before the deal, and is in none of them."
    notes = (banked if due.banker else "") + (fees if ruling.dealt.game.wager.fees else "")
    yield Paragraph(f"Amounts include the bets that go back.{notes}", "soft")


def _bets(ruling: Ruling, seat: SeatResult) -> Iterator[tuple[str, str]]:
    """Each of a seat's bets in words, with what is due on it."""
    due, banks = ruling.due, seat.bet is None
    if seat.bet is not None:
        result = f"The main bet of {main_bet_words(seat)}."
        yield f"{result}{_why(ruling, seat)}", dollars(seat.returned)
    elif due.bank_won is not None:
        result = f"The bank {'wins' if due.bank_won >= 0 else 'loses'} {dollars(due.bank_won.copy_abs())} net"
        result = result if due.bank_won else "The bank breaks even"
        half = ", half of it this seat's" if due.co_bank else ""
        yield f"{result}{half}{commission_words(seat)}.", signed(seat.main_net)
        if seat.fee:
            yield "The fee for banking.", signed(-seat.fee)
    for side in seat.side_bets:
        amount = signed(side.net) if banks else dollars(side.returned)
        yield f"{side.title}, {dollars(side.bet)}: {side_words(side)}.", amount
        if side.envy:
            hands = envied_lines(ruling.dealt.game, due, seat.seat, side.id)
            causes = [f"the {line.name} of seat {other}" for other, line in hands.items()]
            amount = signed(side.envy) if banks else dollars(side.envy)
            yield f"{side.title}: envy for {listing(causes, 'and')}.", amount


def _why(ruling: Ruling, seat: SeatResult) -> str:
    if ruling.due.automatic_push or not seat.in_action:
        return ""
    if seat.foul and ruling.dealt.game.foul != "house way":
        return " The hand is a foul."
    other = ruling.dealt.game.banker if ruling.due.banker else ruling.dealt.game.opponent
    taker = "player" if ruling.dealt.game.copies == "player" else other
    words = {"player": "wins", "dealer": "loses", "copy": f"is a copy, which goes to the {taker}"}
    return f" Against the {other}, the front {words[seat.front]}; the back {words[seat.back]}."


def _rules(ruleset: LoadedRuleset, ruling: Ruling) -> Blocks:
    game, limits = ruling.dealt.game, ruling.dealt.game.wager.limits
    since, approval, cards = ruleset.effective, ruleset.approval, ruling.dealt.dealer.cards
    meters = meters_that_pay(game, [side for seat in ruling.due.seats for side in seat.side_bets])
    given = "" if limits == ruleset.game.wager.limits else ", as given for this table"
    facts: list[tuple[Text, Text]] = [
        (
            "Dealer's rule" if ruling.dealt.has_dealers_hand else "Player-dealer's rule",
            f"{words_for_hand(game, cards)} (Rule {game.set_hand(cards).rule}.)",
        ),
        ("Main bets", f"{dollars(limits.minimum)} to {dollars(limits.maximum)}{given}"),
        *((stated.name, stated.words) for stated in money_statements(game)),
        *((f"Meter {name}", f"{dollars(cents)}, as given") for name, cents in meters.items()),
        ("Version", identity(ruleset.identity)),
        ("In force from", show_time(since) if since else None),
        ("Approval", f"{approval.authority}, {approval.reference}, {approval.date}" if approval else None),
    ]
    yield Facts(facts)


def _signatures(ruling: Ruling, occasion: Occasion) -> Section:
    """Of several players, those sign whose money changes. The heading ties a loose sheet to its round."""
    when = show_time(occasion.time) if occasion.time else ""
    where = occasion.table and f"table {occasion.table}"
    title = ", ".join(filter(None, ["Signatures for this ruling", when, where]))
    seats = [ruling.dealt.name_of(one.seat) for one in ruling.accounts if one.difference] or ["the player"]
    roles = ["Ruled by", "Dealer", *(name.removeprefix("the ").capitalize() for name in seats)]
    rows: list[list[Text]] = [[role, BLANK, BLANK, BLANK] for role in roles]
    return Section(title, [Table(["", "Name", "Signature", "Date"], rows, "<<<<", "sign")], "whole")
