"""The change report, as a reader sees it."""

import html
import re

import pytest
from support import HEAD, MARKUP

from paigow_rules.library.changes import find_change
from paigow_rules.ruleset.versions import load_ruleset

CODE = re.compile(r"high pair|top single|pairs = |wagers\.|can play \(|groups of")


@pytest.fixture
def page(paigow, tmp_path):
    """The words of a command's page."""

    def call(*arguments):
        assert paigow(*arguments, "--html", tmp_path / "page.html").status in (0, 1)
        body = (tmp_path / "page.html").read_text().partition("<main>")[2]
        assert "<script" not in body
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())

    return call


def test_the_change_report(page, write):
    old = write("old.yaml", f"{HEAD}title: '{MARKUP}'\nextends: trump-plaza")
    new = write("new.yaml", f"{HEAD}title: '{MARKUP}'\nextends: foxwoods\nwagers: {{main: {{maximum: 900}}}}")
    shown = page("diff", old, new)
    assert f"Before: {MARKUP} 1.0.0 (old.yaml)" in shown and "$900" in shown and "Approved by" in shown
    assert not CODE.search(shown) and "wagers.main.maximum" in page("diff", old, new, "--code")


def test_the_reports_examples_vary_and_really_differ():
    change = find_change(load_ruleset("atlantic-city"), load_ruleset("online-variant"))
    pairs = [pair for group in change.examples for pair in group]
    for group, examples in zip(change.diff.groups, change.examples, strict=True):
        assert {(old.rule, new.rule) for old, new in examples} == {(group.a_rule, group.b_rule)}
    assert all(set(old.front) != set(new.front) for old, new in pairs)
    assert sum(any(card[0] == "2" for card in old.front + old.back) for old, _ in pairs) < len(pairs) * 0.7


def test_diff_with_three_rulesets(paigow):
    assert "paigow compare" in paigow("diff", "foxwoods", "stones", "ballys", "--json").error[1]
