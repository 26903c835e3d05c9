"""`extends`, `house_way: {from: ...}`, and the fingerprint."""

import hashlib
import json
import re

import pytest
from support import ANY_SPLIT, HEAD, JACKS_AND_FOURS, SHIPPED, edited, marked, rule, shipped, shipped_text

from paigow_rules import load, validate

PINNED = {
    "california": "sha256-v1:97b4f3d926052da88be82c93be714c01ba8a404b79ae7f0e21e22f8bcf8d1f73",
    "atlantic-city": "sha256-v1:555ff649f863282ab61bc1eb7ece315c36b683629101772491be0a616c38a974",
    "online-variant": "sha256-v1:348e4c933df20769fcecf0286831ffb1d91c59539864d3611692755eb4d1a61a",
    "foxwoods": "sha256-v1:e18c04f490c34b6af9d91c6c7e45e0bdd094b6411075106863959746226d1dde",
    "trump-plaza": "sha256-v1:e447852842358c5982db17b74ac67f2ef3a331c8a869903969d2a124f484bb32",
    "claridge": "sha256-v1:1bb48a6ec37585795d20415584634ef62bde767f8bfa894c100c6628754e2d7a",
    "ballys": "sha256-v1:a55139c8e91c028354ae3eaad2ba5c49dc7fa797b648e427d98a0b52a3bed32d",
    "golden-nugget": "sha256-v1:42cd23955c5de2c7955fa1a934be085d3dc988c33846f8ee1c99b13c6317724e",
    "mgm-grand": "sha256-v1:31b0eb0200d6691071e6182255207930f6914a87e1eebec5bd2c445d22c6d758",
    "santa-ana-star": "sha256-v1:5a282fdfa707ad1f747f923ce37786cf6ddc4c9a4dc55f86bab7d954d398e7ca",
    "stones": "sha256-v1:9aea981487312f9dcd80428fc54da6d4da4d80a8ec35ad05260af155c1b60241",
    "face-up": "sha256-v1:2144b3c5bdb60849a6df540ea52ce0972478b9b49324e33cd6adfb1b3cbd023b",
    "ez-pai-gow": "sha256-v1:1f27ea062d378710404464981a9e04a91d3f902c2f45c848887d1a1a82d85837",
    "commission-free": "sha256-v1:bc2d931e112d278bf9e8181a4aa8d41ae40826a9b9bf03b2b79bdc5b75340d10",
    "fortune": "sha256-v1:34d78b6d95c7c09ef28a0b8afbf7d5ed8bce76ecb3336ded020b4260c4d0f494",
    "emperors-challenge": "sha256-v1:0a76e24496055617ff1c3e6c13c17ae91751bdaba4af7947e65bddc41863f70c",
    "flamingo": "sha256-v1:005715de206fe690fac1f62b1b082d8c966320cb63fb2e9400aed3119dce1c2d",
}


def order(path):
    return [share.id for share in validate(path).rulesets[0].rules if "[" not in share.id]


def test_rules_are_removed_replaced_and_inserted_by_id(child):
    child("house_way: [" + ", ".join(f"{{id: {n}, when: any, play: any}}" for n in "abc") + "]", name="p.yml")
    edits = """house_way:
      remove: [a]
      replace: [{id: b, when: pairs = 2, play: split}]
      insert:
        - {id: x, after: b, when: any, play: any}
        - {id: y, after: b, when: any, play: any}
        - {id: w, before: a, when: quads = 1, play: any}"""
    path = child(edits, parent="p.yml")
    assert order(path) == ["w", "b", "x", "y", "c"]
    assert load(path).set_hand(JACKS_AND_FOURS).front_ranks == "4-4"


@pytest.mark.parametrize(("place", "expected"), [("before: a", "bac"), ("after: c", "acb")])
def test_a_rule_that_is_removed_and_inserted_is_moved(child, place, expected):
    child("house_way: [" + ", ".join(f"{{id: {n}, when: any, play: any}}" for n in "abc") + "]", name="p.yml")
    edits = f"house_way: {{remove: [b], insert: [{{id: b, {place}, when: any, play: any}}]}}"
    assert order(child(edits, parent="p.yml")) == list(expected)


def test_metadata_and_lapsed_assumptions_are_not_inherited(paigow, child):
    approved = PINNED["atlantic-city"]
    approval = f"approval: {{authority: A, reference: R, date: 2026-01-01, fingerprint: '{approved}'}}"
    child(f"title: T\nsource: S\neffective: 2026-01-01\n{approval}", name="p.yaml")
    manual = paigow(
        "show", child("wagers: {main: {commission: {round: down}}}", parent="p.yaml"), "--json"
    ).json
    assert [manual[key] for key in ("title", "source", "effective", "approval")] == [
        "child",
        None,
        None,
        None,
    ]
    assumed = {topic["name"] for topic in manual["topics"] if topic["assumed"]}
    assert assumed == {"Joker", "Limits"}


@pytest.mark.parametrize(
    ("parent", "body", "expected"),
    [
        ("foxwood", "", ("unknown-ruleset", 4, "foxwood")),
        ("../other.yaml", "", ("unknown-ruleset", 4, "../other.yaml")),
        ("absent.yaml", "", ("missing-file", 4, "absent.yaml")),
        ("child.yaml", "", ("extends-cycle", 4, "child.yaml")),
        ("foxwoods", "house_way: {from: child.yaml}", ("extends-cycle", 5, "child.yaml")),
        ("foxwoods", "house_way: {remove: [two-par]}", ("unknown-rule", 5, "two-par")),
        ("foxwoods", "house_way: {insert: [{id: a, when: any, play: any}]}", ("bad-edit", 5, "{")),
        ("foxwoods", ANY_SPLIT.replace("id:", "after: run, id:"), ("bad-edit", 5, "after")),
    ],
)
def test_a_bad_reference(child, parent, body, expected):
    assert marked(child(body, parent)) == [expected]


def test_a_cycle_is_spelt_out(child, paigow):
    child(parent="a.yaml", name="b.yaml")
    assert "a.yaml -> b.yaml -> a.yaml" in paigow("validate", child(parent="b.yaml", name="a.yaml")).out


def test_ten_levels_and_no_more(child):
    paths = [child(parent="online-variant", name="1.yaml")]
    paths += [child(parent=f"{n - 1}.yaml", name=f"{n}.yaml") for n in range(2, 12)]
    assert load(paths[9]).fingerprint == PINNED["online-variant"]
    assert [code for code, *_ in marked(paths[10])] == ["too-deep"]


def test_a_pin_holds_a_parent_still(child):
    def pinned(name):
        return f"{{from: foxwoods, fingerprint: '{PINNED[name]}'}}"

    assert load(child(parent=pinned("foxwoods"))).fingerprint == PINNED["foxwoods"]
    assert marked(child(parent=pinned("claridge")))[0][:2] == ("pin-mismatch", 4)
    assert marked(child(f"house_way: {pinned('claridge')}"))[0][:2] == ("pin-mismatch", 5)


def test_a_swap_is_not_bent_by_terms_left_behind(child):
    path = child("terms: {split: back is two pair}\nhouse_way: {from: foxwoods}")
    assert load(path).set_hand(JACKS_AND_FOURS).front_ranks == "4-4"
    assert [(p.code, p.line) for p in validate(path).problems] == [("unused-term", 5)]
    meant = child("house_way: {from: foxwoods, terms: {split: back is two pair}}")
    assert load(meant).set_hand(JACKS_AND_FOURS).front_ranks == "A-9"


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_fingerprints_never_move(name):
    assert shipped(name).fingerprint == PINNED[name]


@pytest.mark.parametrize("name", SHIPPED)
def test_flat_yaml_stands_alone_with_the_same_fingerprint(paigow, write, name):
    flat = paigow("show", name, "--flat").out
    assert "extends" not in flat and not re.search(r"\bfrom:", flat)
    result = validate(write("flat.yaml", flat))
    assert (result.problems, result.rulesets[0].ruleset.fingerprint) == ((), PINNED[name])


@pytest.mark.parametrize(
    ("old", "new", "moves"),
    [
        ("version: 1.0.0", "version: 2.0.0 # new", False),
        ("text: Split a full house", "text: Break a full house", False),
        ("id: three-pair", "id: three-pairs", False),
        ("front: K J, back: high card", "front: K J", False),
        ("copies: banker\n", "", False),
        ("groups 2-1-1-1", "groups 2", False),
        ("      round: nearest\n", "", False),
        ("rate: 5%", "rate: 0.050", False),
        ("minimum: 1\n", "minimum: $1.00\n", False),
        ("when: pairs = 3", "when: (PAIRS   is 3)", False),
        ("high pair in 7..T:", "high pair in (7, 8, 9, 10):", False),
        ("play: run", "play: back is one of (royal flush, straight, flush, straight flush)", False),
        ("terms:", "terms:\n  spare: has joker", False),
        ("copies: banker", "copies: player", True),
        ("maximum: 500", "maximum: 501", True),
        ("wheel: second", "wheel: lowest", True),
        ("in_front: A", "in_front: wild", True),
        ("high pair in 7..T:", "high pair in 7..9:", True),
        ("play: run", "play: run\n    prefer: back", True),
        ("keep: back is two pair", "keep: back >= two pair", True),
    ],
)
def test_what_moves_a_fingerprint(write, old, new, moves):
    path = write("a.yaml", edited("online-variant", old, new))
    assert (load(path).fingerprint != PINNED["online-variant"]) == moves


def test_the_fingerprint_follows_its_documented_form(write):
    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()

    head = HEAD + "ranking: [{name: Any, is: otherwise}]\njoker: {completes: []}\n"
    head += "wagers: {main: {minimum: 1, maximum: 2}}\n"
    settings = {"ranking": "any", "ranking.any.is": "otherwise", "joker.completes": ""}
    settings |= {"wagers.main.minimum": "1.00", "wagers.main.maximum": "2.00"}
    when = digest(f"{digest('has joker')} and {digest('high pair in 9,T')}")
    rules = [[when, digest("front >= K,2")], [digest("otherwise")] * 2]
    form = json.dumps({"rules": rules, "settings": settings}, sort_keys=True, separators=(",", ":"))
    path = write("a.yaml", head + rule("has joker and high pair in 9..10", "front >= K high"))
    assert load(path).fingerprint == "sha256-v1:" + digest(form)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_rule_has_its_wording_and_an_example(paigow, name):
    manual = paigow("show", name, "--json").json
    assert manual["source"] and f"id: {name}\n" in shipped_text(name)
    assert all(entry["text"] and entry["examples"] for entry in manual["rules"])


@pytest.mark.parametrize(
    ("own", "note"),
    [
        (
            "{minimum: 10}",
            "Bets are in whole dollars. The maximum is not assumed. The minimum is not assumed.",
        ),
        ("{maximum: 800}", "Bets are in whole dollars. The maximum is not assumed."),
        ("{assumed: none}", None),
        ("{maximum: 800, assumed: The step.}", "The step."),
    ],
)
def test_a_note_outlives_a_new_limit_for_what_is_still_assumed(paigow, child, own, note):
    child("wagers: {main: {maximum: 900}}", name="p.yaml")
    manual = paigow("show", child(f"wagers: {{main: {own}}}", parent="p.yaml"), "--json").json
    assert [topic["assumed"] for topic in manual["topics"] if topic["name"] == "Limits"] == [note]
