from math import comb

import pytest
from support import ALL_HANDS, COUNTS, MARKUP, edited, shipped, shipped_text

from paigow_rules import diff


@pytest.mark.parametrize("expected", COUNTS["diffs"], ids=lambda row: f"{row['a']}-{row['b']}")
def test_reference_counts(paigow, expected):
    answer = paigow("diff", expected["a"], expected["b"], "--json")
    result, sizes = answer.json, [group["hands"] for group in answer.json["groups"]]
    assert (answer.status, result["hands"], result["differing"]) == (1, ALL_HANDS, expected["differing"])
    assert sum(sizes) == expected["differing"] and sizes == sorted(sizes, reverse=True)
    assert result["same_way"] == (expected["differing"] == 0)
    for group in result["groups"]:
        a, b = (shipped(expected[side]).set_hand(group["example"]) for side in "ab")
        assert (a.rule, b.rule) == (group["a_rule"], group["b_rule"])
        assert (list(a.front), list(b.front)) == (group["a_split"]["front"], group["b_split"]["front"])
        assert a.front != b.front and group["one_in"] == round(ALL_HANDS / group["hands"])


def test_a_threshold_moved_by_one_rank(paigow, write):
    text = edited("foxwoods", "quad rank in 2..6", "quad rank in 2..7")
    answer = paigow("diff", "foxwoods", write("a.yaml", text), "--json").json
    # Four 7s, with three lone cards from the ten other ranks below the king.
    assert answer["differing"] == comb(10, 3) * 4**3
    (group,) = answer["groups"]
    assert (group["a_rule"], group["b_rule"], group["example"].count("7")) == ("quads[2,2]", "quads[1,2]", 4)
    assert answer["version_unchanged"] and answer["same_settings"]
    assert "'version' did not" in paigow("diff", "foxwoods", write("a.yaml", text)).out
    assert not diff("foxwoods", write("a.yaml", text.replace("1.0.0", "1.1.0"))).version_unchanged


def test_other_words_and_another_order_are_the_same_way(paigow, write):
    text = shipped_text("online-variant").replace(
        "back is three of a kind", "front top = top single and back >= two pair"
    )
    start, middle, end = (text.index(f"  - id: {name}\n") for name in ("two-trips", "three-pair", "two-pair"))
    path = write("a.yaml", text[:start] + text[middle:end] + text[start:middle] + text[end:])
    answer = paigow("diff", "online-variant", path)
    assert answer.status == 0 and "all 154,143,080 hands are set alike" in answer.out
    assert paigow("diff", "online-variant", path, "--strict").status == 1


def test_settings_that_differ_and_metadata_that_does_not_count(child):
    result = diff(
        "atlantic-city", child("title: Other\nfoul: loses\nwagers: {main: {commission: {rate: 4%}}}")
    )
    assert [(change.setting, change.a, change.b) for change in result.settings] == [
        ("foul", "refused", "loses"),
        ("wagers.main.commission.rate", "5%", "4%"),
    ]
    assert result.same_way and not result.same_settings


def test_the_page_is_self_contained_and_keeps_text_as_text(paigow, child, tmp_path):
    path = child(f"title: '{MARKUP}'\nhouse_way: [{{id: a, text: '{MARKUP}', when: any, play: any}}]")
    paigow("diff", "foxwoods", path, "--html", tmp_path / "diff.html")
    page = (tmp_path / "diff.html").read_text()
    assert "&lt;script&gt;alert(1)&lt;/script&gt;[bold]&amp;amp;" in page and 'class="card' in page
    assert "<script" not in page and "src=" not in page and 'href="http' not in page


def test_a_page_never_replaces_a_ruleset(paigow, child):
    path = child()
    assert paigow("diff", "foxwoods", path, "--html", path, "--json").error[0] == "file-exists"
    assert path.read_text().startswith("format: 1")
