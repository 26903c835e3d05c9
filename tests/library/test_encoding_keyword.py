"""The library reads a file in the encoding that its caller names."""

import warnings

import pytest
from support import HEAD, ROOT, shipped

from paigow_rules import load, validate

TITLE = "莊家規則"


def test_a_ruleset(tmp_path):
    path = tmp_path / "big5.yaml"
    path.write_bytes(f"{HEAD}title: {TITLE}\nextends: foxwoods\n".encode("big5"))
    assert load(path, encoding="big5").title == TITLE != load(path, encoding="latin-1").title
    assert validate(path, encoding="big5").problems == () != validate(path).problems


def test_a_round_file(tmp_path):
    path = tmp_path / "round.yaml"
    path.write_bytes(f"# {TITLE}\n".encode("big5") + (ROOT / "examples" / "round.yaml").read_bytes())
    with pytest.warns(UserWarning, match="encoding"):
        guessed = shipped("fortune").settle_round(path)
    with warnings.catch_warnings(action="error"):
        assert shipped("fortune").settle_round(path, encoding="big5") == guessed
