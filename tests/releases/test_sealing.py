"""A released version needs no other file, and says all that its draft said."""

import pytest
from releasing import SIGNED, change, draft, files, let_out

from paigow_rules import load, validate
from paigow_rules.editing.spans import values_in
from paigow_rules.library.releases.sealing import seal
from paigow_rules.ruleset.lookup import RulesetText, shipped
from paigow_rules.ruleset.schema import schema


def test_the_plain_case(paigow, casino):
    path = draft(
        casino, "1.0.0  # the first", "# Ours is the group's.\nextends: base.yaml  # shared\nnotes: [Ours]"
    )
    answer = paigow("release", path, "--into", "new/pit", "--effective", "2099-01-01", *SIGNED, "--json")
    assert (answer.status, answer.err) == (0, "")
    text = (casino / answer.json["file"]).read_text()
    assert all(kept in text for kept in ("# the first", "# Ours is the group's.", "# shared", "[Ours]"))
    assert f"# Built on: base 1 (base.yaml), {load('base.yaml').fingerprint}" in text
    assert answer.json["ruleset"]["fingerprint"] == load(path).fingerprint
    assert validate("new/pit", strict=True).ok and paigow("verify", "new/pit").status == 0


def test_no_edit_of_a_parent_reaches_a_release(paigow, casino):
    before = load("base.yaml").fingerprint
    change(casino / "base.yaml", "atlantic-city", "foxwoods\ncopies: player")
    assert load("north", at="2026-03-10").fingerprint == before
    (casino / "base.yaml").unlink()
    audit = paigow("audit", "north", "log.csv", "--strict", "--json")
    assert (audit.status, audit.json["rounds"], paigow("verify", "north").status) == (0, 1, 0)


def left_to_defaults(values, part):
    """The keys that the schema has a default for, and that the values leave out."""
    part = schema()["$defs"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part
    if isinstance(values, list):
        return {key for item in values for key in left_to_defaults(item, part.get("items", {}))}
    if not isinstance(values, dict):
        return set()
    known, others = part.get("properties", {}), part.get("additionalProperties") or {}
    missing = {key for key in known if "default" in known[key] and key not in values}
    missing -= set() if "sequence" in values.get("is", "") else {"wheel"}
    return missing.union(*(left_to_defaults(value, known.get(key, others)) for key, value in values.items()))


def test_a_sealed_file_leans_on_no_parent_and_no_default():
    name = "fortune"
    source = RulesetText(f"{name}.yaml", shipped()[name].read_bytes())
    sealed = seal(source)
    assert sealed.ruleset.identity.fingerprint == load(name).fingerprint and not sealed.ruleset.files
    assert left_to_defaults(values_in(source.data.decode()), schema())
    assert left_to_defaults(values_in(sealed.file.data.decode()), schema()) == set()
    assert seal(sealed.file).file.data.count(b"# Sealed as") == 1


@pytest.mark.parametrize(
    ("body", "more", "code"),
    [
        ("", ["--version", "2.0.0"], "file-exists"),
        ("", ["--version", "../3"], "bad-value"),
        ("", ["--effective", "2026-04-01"], "same-effective"),
        ("", ["--effective", "soon"], "bad-time"),
        ("", ["--reason", " "], "bad-value"),
        ("", ["--by", "Ann\x1b"], "bad-value"),
        ("", ["--authority", "The Board"], "bad-value"),
        ("", ["--authority", "B", "--reference", "R", "--date", "2098-01-01"], "future-approval"),
        ("", ["--into", "base.yaml"], "unwritable-file"),
        ("", ["--carry", "2.0.0"], "unknown-version"),
        ("house_way: [{id: only, when: pairs = 1, play: any}]", [], "uncovered-hands"),
    ],
)
def test_a_refused_release_writes_nothing(paigow, casino, body, more, code):
    path, before = draft(casino, "3.0.0", f"extends: base.yaml\n{body}"), files(casino / "north")
    answer = paigow("release", path, "--into", "north", "--effective", "2099-01-01", *SIGNED, *more, "--json")
    assert (answer.status, answer.json["error"]["code"], files(casino / "north")) == (2, code, before)


def test_a_guessed_encoding_is_not_made_permanent(paigow, casino):
    (casino / "d.yaml").write_bytes(
        "format: 1\nid: a\nversion: 1\ntitle: 莊家規則\nextends: foxwoods".encode("big5")
    )
    command = ("release", "d.yaml", "--into", "a", "--effective", "now", *SIGNED, "--json")
    assert paigow(*command).json["error"]["code"] == "unconfirmed-encoding" and not (casino / "a").exists()
    assert not paigow(*command, "--encoding", "big5").json["backdated"] and load("a").title == "莊家規則"


def test_an_approval_does_not_pass_to_other_words_or_other_rules(paigow, casino):
    approved = (casino / "north" / "north-1.0.0.yaml").read_text()
    for number, (old, new, why) in enumerate(
        [("text: ", "text: Never split. ", "words"), ("banker", "player", "rules")]
    ):
        (casino / "d.yaml").write_text(approved.replace(old, new, 1))
        when = ("--effective", f"2099-01-0{number + 1}", "--version", f"3.{number}")
        answer = paigow("release", "d.yaml", "--into", "north", *when, *SIGNED, "--json").json
        assert why in answer["warnings"][0] and "approval" not in values_in(
            (casino / answer["file"]).read_text()
        )


def test_an_old_instruction_to_the_author_reaches_no_paper(paigow, casino):
    source = "source: Copied from foxwoods 1.0.0. Name your own manual here."
    change(casino / "base.yaml", "extends", f"{source}\nextends")
    manual = paigow("show", draft(casino, "3", "extends: base.yaml")).out
    assert "(source: Copied from foxwoods 1.0.0.)" in manual and "Name your own" not in manual
    released = let_out(casino, "3", "2099-01-01", f"{source}\nextends: base.yaml")
    assert released.ruleset.source == "Copied from foxwoods 1.0.0."
