import io
import random
import re
from decimal import Decimal

import pytest
from support import JACKS_AND_FOURS, LOSER, ROOT, WINNER, shipped

from paigow_rules import PaigowError, audit
from paigow_rules.cards import NAMES

ROUND = (
    "settle",
    "atlantic-city",
    "--player",
    "Ks Qd Qh Qc 8c 5s 3h",
    "--front",
    "Ks Qd",
    "--dealer",
    JACKS_AND_FOURS,
)


def test_a_mis_set_hand_as_dealt_and_as_it_should_have_been(paigow):
    arguments = (*ROUND, "--bet", "25", "--dealer-front", "4c 4s", "--paid", "$25")
    answer = paigow(*arguments, "--json").json
    assert (answer["as_dealt"]["outcome"], answer["outcome"]) == ("push", "lose")
    assert (answer["paid"], answer["returned"], answer["difference"]) == ("25.00", "0.00", "25.00")
    assert [(finding["code"], finding["rule"]) for finding in answer["findings"]] == [
        ("house-way", "two-pair[2,1]")
    ]
    shown = paigow(*arguments)
    assert shown.status == 0
    assert all(
        part in shown.out for part in ("As it was dealt", "As it should have been", "overpaid by $25.00")
    )


def test_a_short_pay():
    dispute = shipped("atlantic-city").dispute(WINNER, LOSER, 10, paid=19)
    assert dispute.difference == Decimal("-0.50")
    assert [(finding.code, finding.cost_to_player) for finding in dispute.findings] == [
        ("wrong-pay", Decimal("0.50"))
    ]


def test_a_round_that_was_right(paigow):
    arguments = (*ROUND, "--bet", "25", "--dealer-front", "9c Ah")
    assert "Nothing is owed. That is if the round was paid as the cards lay." in paigow(*arguments).out
    assert paigow(*arguments, "--paid", "0").out.strip().endswith("Nothing is owed.")


def test_a_ruling_names_the_approval_and_any_reason_to_doubt_its_rules(paigow, child):
    fingerprint = shipped("atlantic-city").fingerprint
    approved = "effective: 2026-02-01\n"
    approved += (
        f"approval: {{authority: Board, reference: R7, date: 2026-01-01, fingerprint: '{fingerprint}'}}"
    )

    def ruling(text, day):
        return words_of(paigow("settle", child(text), *ROUND[2:], "--bet", 25, "--paid", 0, "--at", day))

    sound = ruling(approved, "2026-03-01")
    assert "Approval Board, R7, 2026-01-01" in sound and "Nothing is owed. No split" in sound
    doubtful = ruling(approved + "\nwagers: {main: {commission: {rate: 0.5}}}", "2026-01-15")
    for doubt in ("into force after the round", "changed since they were approved", "50% of a win. Write"):
        assert doubt in doubtful


def test_a_dealers_front_must_be_from_the_dealers_hand(paigow):
    assert paigow(*ROUND, "--bet", "25", "--dealer-front", "Ks Ah", "--json").error[0] == "front-not-in-hand"


def test_limits_for_a_shift(paigow):
    assert paigow(*ROUND, "--bet", "502.50").status == 2
    answer = paigow(*ROUND, "--bet", "502.50", "--maximum", "1000", "--step", "2.50", "--paid", "0", "--json")
    assert (answer.status, answer.json["findings"]) == (0, [])


def test_a_dispute_states_no_total_but_the_one_that_is_due():
    def pay_finding(**dealt):
        hands = "Ks Qd Qh Qc 8c 5s 3h", JACKS_AND_FOURS
        found = shipped("fortune").dispute(
            *hands, 100, front="Ks Qd", side_bets={"fortune": 5}, paid=110, **dealt
        )
        return found.due.total_returned, found.findings[-1].message

    assert pay_finding() == (120, "The player was handed $110.00, which is $10.00 too little.")
    assert pay_finding(dealer_front="Ah 9c") == (
        120,
        "The player was handed $110.00, which is $90.00 too much even as the cards lay. "
        "With the cards set rightly, it is $10.00 too little.",
    )


def words_of(answer):
    return " ".join(answer.out.split())


def test_a_ruling_has_one_total_and_the_cost_of_the_mis_set_hand(paigow):
    arguments = ("--bet", 100, "--side", "fortune=5", "--dealer-front", "Ah 9c", "--paid", 20)
    shown = words_of(paigow("settle", "fortune", *ROUND[2:], *arguments))
    assert "a push for the player into a loss, which is $100.00 worse for the player" in shown
    assert "Player $120.00 $20.00 $100.00 too little" in shown and shown.count("in all") == 1
    assert "The house owes the player $100.00." in shown and "Returned" not in shown


def test_a_mis_set_hand_that_was_paid_rightly_costs_nothing():
    hands = "Ks Qd Qh Qc 8c 5s 3h", JACKS_AND_FOURS
    found = shipped("atlantic-city").dispute(*hands, 25, front="Ks Qd", dealer_front="4c 4s", paid=0)
    ((finding,), difference) = found.findings, found.difference
    assert (difference, finding.cost_to_house, finding.result_changed) == (0, 0, True)
    assert finding.message.endswith("but the pay did not go by it.")


@pytest.mark.parametrize(
    ("rules", "said", "verdict"),
    [
        ("foxwoods", "Under these rules a foul loses the main bet.", "Nothing is owed."),
        ("atlantic-city", "It should have been set again", "The house owes the player $19.50."),
    ],
)
def test_a_players_foul_is_named(paigow, rules, said, verdict):
    hands = ("--player", "As Ah Kd Kc 8c 7s 3h", "--front", "As Ah", "--dealer", "Qc Jd 9h 6c 5d 4s 2h")
    shown = words_of(paigow("settle", rules, *hands, "--bet", 10, "--paid", 0))
    assert "a foul: the front, one pair A-A, outranks the back" in shown
    assert said in shown and verdict in shown


def test_a_bet_outside_the_limits_is_settled_and_named():
    rules = shipped("fortune")
    found = rules.dispute(WINNER, LOSER, 20_000, side_bets={"fortune": 200}, paid=0)
    assert found.due.returned == 39_000
    assert [finding.code for finding in found.findings] == ["bet-limit", "bet-limit", "wrong-pay"]
    assert "Fortune Bonus is above the maximum of $100.00" in found.findings[1].message
    with pytest.raises(PaigowError, match="below the minimum"):
        rules.dispute(WINNER, LOSER, 0)


JACKPOT = ("settle", "fortune", "--player", "9d 8d 7d 6d 5d 4d 3d", "--dealer", "Kc Js 9h 8c 5s 4s 2h")
JACKPOT += ("--bet", 10, "--side", "progressive=5")


def test_a_ruling_asks_for_the_meter_that_pays_and_for_no_other(paigow):
    refused = paigow(*JACKPOT, "--paid", 0, "--meter", "minor=900", "--json")
    assert refused.error[0] == "missing-meter" and "500,0" not in refused.out
    shown = words_of(paigow(*JACKPOT, "--paid", 0, "--meter", "MEGA=123456"))
    assert "The house owes the player $123,466.00." in shown and "Meter mega $123,456.00, as given" in shown
    assert shipped("fortune").dispute(WINNER, LOSER, 10, side_bets={"progressive": 5}).difference == 0


def test_settling_says_when_a_pay_is_from_the_rulesets_own_meter(paigow):
    assert "The meter mega was not given" in paigow(*JACKPOT).err
    assert paigow(*JACKPOT, "--meter", "mega=1").err == ""
    seat = {"seat": 1, "cards": JACKPOT[3], "bet": 10, "side_bets": {"progressive": 5}}
    with pytest.warns(UserWarning, match="The meter mega was not given"):
        shipped("fortune").settle_round({"dealer": JACKPOT[5], "seats": [seat]})


def table_with(write, *changes):
    text = (ROOT / "examples" / "round.yaml").read_text()
    for old, new in changes:
        text = text.replace(old, f"{old}\n{new}")
    return write("round.yaml", text)


def test_a_whole_table_with_a_banker_and_unpaid_envy(paigow, write, tmp_path):
    settled = paigow("settle", "fortune", "--round", ROOT / "examples" / "round.yaml", "--json").json
    nets = {seat["seat"]: Decimal(seat["net"]) for seat in settled["seats"]}
    file = table_with(write, ("bet: 100", "    paid: 0"), ("front: Ts Th", f"    net: {nets[2] - 200}"))
    place = ("--table", "<b>7", "--dealer-id", "Ana", "--at", "2026-06-01 21:30")
    answer = paigow("settle", "fortune", "--round", file, *place, "--html", tmp_path / "r.html", "--json")
    differences = [(account["seat"], account["difference"]) for account in answer.json["accounts"]]
    assert differences == [(1, "0.00"), (2, "-200.00"), (4, "-5.00")]
    assert answer.json["seats"] == settled["seats"]
    page = (tmp_path / "r.html").read_text()
    shown = " ".join(re.sub("<[^>]*>", " ", page).split())
    assert "Seat 2 is owed $200.00 by the house. Seat 4 is owed $5.00 by the house." in shown
    assert "<b>7" not in page
    assert "envy for the four of a kind of seat 1. $5.00" in shown and "No pay was given for seat 1" in shown
    assert "Dealt 2026-06-01 21:30 Table &lt;b&gt;7 Dealer Ana" in shown and "Ruled by" in shown
    assert "Signatures for this ruling, 2026-06-01 21:30, table &lt;b&gt;7" in shown


@pytest.mark.parametrize(
    ("side_bets", "paid", "verdict"),
    [
        ("{}", 10, "Seat 1 is owed $9.50 by the bank of seat 2."),
        ("{}", 20, "Seat 1 was overpaid by $0.50, which goes back to the bank of seat 2."),
        ("{fortune: 5}", 19.5, "Seat 1 is owed $130.00 by the house."),
        ("{fortune: 5}", 140, "Seat 1 is owed $9.50 by the bank of seat 2."),
        ("{fortune: 5}", 147.5, "$2.00 by the bank of seat 2 for any part on the main bet, and the house"),
        # Only the bets went back. That is more than either payer could owe alone.
        ("{fortune: 5}", 15, "$134.50 by the bank of seat 2 for any part on the main bet, and the house"),
    ],
)
def test_a_verdict_names_the_payer_where_a_player_banks(paigow, write, side_bets, paid, verdict):
    seats = [
        f"{{seat: 1, cards: As Ah Ad Ac 7s 6d 3c, bet: 10, side_bets: {side_bets}, paid: {paid}}}",
        "{seat: 2, cards: Ks Js 8d 7h 5c 3d 2c}",
    ]
    file = write("round.yaml", f"{{dealer: Kc Jd 9h 8c 5d 4s 2h, banker: 2, seats: [{', '.join(seats)}]}}")
    assert verdict in " ".join(paigow("settle", "fortune", "--round", file).out.split())


def test_a_co_bankers_split_is_held_to_the_house_way(paigow, write):
    seats = [
        "{seat: 1, cards: Qs Qh Ts Th 9c 6s 2d, front: 9c 6s}",
        "{seat: 2, cards: Js Jh Ac Kd 7h 5c 3d, bet: 100, paid: 100}",
    ]
    file = write("round.yaml", f"{{dealer: {LOSER}, banker: 1, co_bank: true, seats: [{', '.join(seats)}]}}")
    answer = paigow("settle", "foxwoods", "--round", file, "--json").json
    assert [(found["code"], found["seat"]) for found in answer["findings"]] == [("house-way", "1")]
    assert [account["difference"] for account in answer["accounts"]] == ["-47.50", "100.00"]


def test_a_banker_has_a_net_and_not_a_pay(paigow, write):
    file = table_with(write, ("front: Ts Th", "    paid: 5"))
    code, message = paigow("settle", "fortune", "--round", file, "--json").error
    assert code == "bad-round" and re.search(r"round.yaml:\d+:\d+: A banker has a 'net'", message)


def test_a_ruling_shares_out_the_money_as_the_audit_does():
    rules, chance, lines, expected = shipped("foxwoods"), random.Random(23), [], []
    for line in range(2, 42):
        cards = chance.sample(NAMES, 14)
        player, paid = rules.set_hand(cards[:7]), chance.choice(["0", "20", "39", "15"])
        hands = player.front, player.back, cards[7:9], cards[9:]
        lines.append(",".join([*map(" ".join, hands), "20", paid]))
        found = rules.dispute(cards[:7], cards[7:], 20, dealer_front=cards[7:9], paid=paid)
        expected += [(line, f.code, f.cost_to_house, f.cost_to_player) for f in found.findings]
        assert sum(f.cost_to_house - f.cost_to_player for f in found.findings) == found.difference
    log = "\n".join(["player_front,player_back,dealer_front,dealer_back,bet,returned", *lines])
    audited = audit(rules, io.StringIO(log)).findings
    assert [(f.line, f.code, f.cost_to_house, f.cost_to_player) for f in audited] == expected


def test_a_shortfall_names_the_bet_whose_pay_it_equals(paigow):
    cards = ("--player", "As Ah Ad Ac 7s 6d 3c", "--dealer", "Kc Jd 9h 8c 5d 4s 2h")
    shown = paigow("settle", "fortune", *cards, "--bet", 10, "--side", "fortune=5", "--paid", "19.50").out
    assert "$130.00 too little. That is the amount of the pay on Fortune Bonus." in shown
