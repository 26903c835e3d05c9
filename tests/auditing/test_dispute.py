from decimal import Decimal

from support import JACKS_AND_FOURS, LOSER, WINNER, shipped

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
    assert "Nothing is owed." in paigow(*ROUND, "--bet", "25", "--dealer-front", "9c Ah").out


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

    assert pay_finding() == (120, "The bets return $120.00 in all, not $110.00.")
    assert pay_finding(dealer_front="Ah 9c") == (
        120,
        "Even with the main bet taken as a loss, $90.00 too much was paid.",
    )
