import decimal
from decimal import Decimal

import pytest
from support import LOSER, WINNER, shipped

from paigow_rules import PaigowError
from paigow_rules.money import parse_cents


@pytest.mark.parametrize(
    ("name", "bet", "commission", "returned"),
    [
        ("atlantic-city", 10, "0.50", "19.50"),
        ("atlantic-city", 6, "0.50", "11.50"),
        ("atlantic-city", 11, "0.75", "21.25"),
        ("atlantic-city", "$300.00", "15.00", "585.00"),
        ("online-variant", Decimal(1), "0.05", "1.95"),
        ("online-variant", 11, "0.55", "21.45"),
    ],
)
def test_a_win(name, bet, commission, returned):
    with decimal.localcontext(prec=2):
        played = shipped(name).settle(WINNER, LOSER, bet)
    assert isinstance(played.returned, Decimal)
    assert (str(played.commission), str(played.returned)) == (commission, returned)


@pytest.mark.parametrize(
    ("bet", "limit"), [("4", "minimum of $5.00"), ("301", "maximum of $300.00"), ("5.50", "step, $1.00")]
)
def test_a_refused_bet_names_its_limit(paigow, bet, limit):
    code, message = paigow(
        "settle", "atlantic-city", "--player", WINNER, "--dealer", LOSER, "--bet", bet, "--json"
    ).error
    assert code == "bet-refused" and limit in message


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("$1,000.00", 100000),
        ("1,000", 100000),
        ("1.000,00", 100000),
        ("1\u00a0000,5", 100050),
        ("19,5 $", 1950),
        ("USD 7", 700),
        (".25", 25),
        ("0.250", 25),
        ("5.0000", 500),
        ("１０", 1000),
        ("010", 1000),
        (Decimal("1.500"), 150),
    ],
)
def test_amounts_as_people_write_them(text, cents):
    assert parse_cents(text) == cents


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        (10.0, "never a float"),
        (True, "never a float"),
        ("1.000", "ambiguous"),
        ("-5", "negative"),
        ("($5.00)", "negative"),
        ("0.125", "fraction of a cent"),
        ("1e3", "not an amount"),
        ("NaN", "not an amount"),
        (Decimal("NaN"), "not an amount"),
        ("1,00,0", "not an amount"),
        ("", "not an amount"),
        ("9" * 5000, "too large"),
        (Decimal("1e999999"), "out of range"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_an_amount(amount, cause):
    with pytest.raises(PaigowError, match=cause):
        parse_cents(amount)
