import pytest

from paigow_rules.library.validation import proof_of
from paigow_rules.ruleset.loading import load_one
from paigow_rules.ruleset.lookup import RulesetText

HEAD = "format: 1\nid: ours\nversion: 1.0.0\ntitle: Ours\nextends: trump-plaza\nhouse_way:\n"
CODES = ("run-left-out", "always-true")


def warnings(*rules):
    lines = [f"  - {{id: r{at}, when: '{when}', play: '{play}'}}\n" for at, (when, play) in enumerate(rules)]
    text = HEAD + "".join(lines) + "  - {id: rest, when: otherwise, play: any}\n"
    problems = proof_of(load_one(RulesetText("ours.yaml", text.encode())), ())
    return [(problem.code, problem.rule) for problem in problems if problem.code in CODES]


@pytest.mark.parametrize(
    ("when", "play", "code"),
    [
        ("straight or flush", "any", "run-left-out"),
        ("can play (back is straight or flush)", "any", "run-left-out"),
        ("best >= straight", "straight or flush", "run-left-out"),
        ("best is one of (straight, flush)", "any", None),
        ("straight or flush or straight flush or royal flush", "any", None),
        ("quad rank in 7..T and can play (front >= pair of 7)", "any", "always-true"),
        ("quads = 1 and can play (front >= pair of 7)", "any", None),
        ("quad rank in 7..T and can play (back is quads and front >= pair of 7)", "any", None),
    ],
)
def test_a_misleading_condition_is_warned_of(when, play, code):
    assert warnings((when, play)) == ([(code, "r0")] if code else [])


def test_a_condition_is_judged_on_the_hands_that_reach_it():
    found = warnings(
        ("best >= straight flush or quad rank <= 6", "any"),
        ("straight or flush", "any"),
        ("quads = 1 and can play (front >= pair of 7)", "any"),
    )
    assert found == [("always-true", "r2")]
