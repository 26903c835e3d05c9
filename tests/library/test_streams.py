"""The library takes text and streams wherever it takes a path."""

import io

import pytest
from support import HEAD, ROOT, shipped, shipped_text

from paigow_rules import PaigowError, RulesetError, audit, diff, load, validate

ONE = ROOT / "tests/formats/1"


@pytest.mark.parametrize("stream", [io.StringIO, lambda text: io.BytesIO(text.encode("utf-16"))])
def test_rulesets_and_logs(stream):
    text = shipped_text("claridge")
    assert load(stream(text)).fingerprint == shipped("claridge").fingerprint
    assert validate(stream(text), strict=True).ok and diff("trump-plaza", stream(text)).differing == 29_520
    result = audit(stream((ONE / "ruleset.yaml").read_text()), stream((ONE / "rounds.csv").read_text()))
    assert (result.rounds, result.ok) == (4, True)


def test_a_stream_has_no_folder():
    with pytest.raises(RulesetError, match=r"ruleset.yaml:4:10: .* can't be reached from here"):
        load(io.StringIO(f"{HEAD}extends: other.yaml"))


def test_a_closed_stream():
    with io.StringIO() as stream:
        pass
    with pytest.raises(PaigowError, match="Can't read the stream"):
        load(stream)
