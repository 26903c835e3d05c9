"""Files as people save them, and YAML's traps."""

from random import Random

import pytest
from support import ANY_SPLIT, HEAD, edited, marked, problems_of, rule, shipped, shipped_text

from paigow_rules import load
from paigow_rules.problems import Problems
from paigow_rules.ruleset.nodes import plain
from paigow_rules.ruleset.reader import read_yaml
from paigow_rules.ruleset.source import Source
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.ruleset.writer import block_yaml, inline_yaml

TEXT = shipped_text("foxwoods").replace("title: Foxwoods", "title: Café")


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\t\n"),
        TEXT.replace(": ", ":\t"),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace("Café", "“Café”").replace("when: pairs = 2", "when: “pairs = 2”"),
        f"---\n{TEXT}---\n",
    ],
    ids=range(11),
)
def test_ordinary_files_just_work(write, content):
    ruleset = load_ruleset(write("a.yaml", content))
    assert (ruleset.title, ruleset.identity.fingerprint) == ("Café", shipped("foxwoods").fingerprint)


@pytest.mark.parametrize("word", ["1.10", "no", "010", "3:2", "1e3", "0x10", "2026-13-45", "true"])
def test_a_scalar_stays_as_it_was_written(child, word):
    assert load(child(f"title: {word}")).title == word


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("copies: player\ncopies: banker", ("duplicate-key", 6, "copies")),
        (rule("!has joker"), ("yaml-tag", 7, "!")),
        (rule("! has joker"), ("yaml-tag", 7, "!")),
        ("title: !!python/object:os.system x", ("yaml-tag", 5, "!")),
        ("title: &a x", ("yaml-alias", 5, "&")),
        ("title: *a", ("yaml-alias", 5, "*")),
        ("title: a: b", ("yaml-syntax", 5, ":")),
        ('title: "open', ("yaml-syntax", 5, '"')),
        ("notes: [a, b\ncopies: player", ("yaml-syntax", 5, "[")),
        ("joker:\n\tin_flush: ace", ("yaml-syntax", 6, "\t")),
        ("title: a\x00b", ("yaml-syntax", 5, "\x00")),
        ('title: "\\e[31m"', ("yaml-syntax", 5, "\\e[31m")),
        ("? [a]\n: b", ("yaml-syntax", 5, "[")),
        ("---\nid: other", ("yaml-documents", 6, "i")),
        ("notes: " + "[" * 51 + "]" * 51, ("too-deep", 5, "[")),
        ("notes: " + "[" * 5000, ("too-deep", 5, "[")),
        ("copes: player", ("unknown-key", 5, "copes")),
        ("effective: 2026-02-30", ("bad-value", 5, "2026-02-30")),
        ("effective: 2026-01-01 06:00 Mars/Olympus", ("bad-value", 5, "2026-01-01 06:00 Mars/Olympus")),
        ("wagers: {main: {minimum: 400}}", ("bad-limits", 5, "400")),
        ("wagers: {main: {step: 2}}", ("bad-limits", 5, "2")),
        ("wagers: {main: {minimum: 0}}", ("bad-value", 5, "0")),
        ("wagers: {main: {maximum: .inf}}", ("bad-value", 5, ".inf")),
        ("joker: {completes: [strait]}", ("unknown-category", 5, "strait")),
        ("joker: {in_front: X}", ("bad-value", 5, "X")),
        ("terms: {this or that: any}", ("bad-value", 5, "this or that")),
        ("terms: {mine: any, MINE: any}", ("duplicate-id", 5, "MINE")),
        (rule().replace("rest", "first"), ("duplicate-id", 9, "first")),
        (
            "house_way: [{id: a, when: any, table: {columns: [any], rows: {any: [any, any]}}}]",
            ("bad-table", 5, "any"),
        ),
        (ANY_SPLIT.replace("}", ", examples: [{hand: As, front: A K}]}"), ("bad-example", 5, "As")),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_is_located(child, body, expected):
    assert marked(child(body)) == [expected]


@pytest.mark.parametrize("escape", ["\\UFFFFFFFF", "\\ud800", "\\q"])
def test_a_bad_escape(child, escape):
    assert [code for code, *_ in marked(child(f'title: "{escape}"'))] == ["yaml-syntax"]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "not-a-ruleset"),
        ("- a\n- b", "not-a-ruleset"),
        (bytes(range(256)), "yaml-syntax"),
        ("format: 2\nfuture: key", "newer-format"),
        (HEAD + "#" * 2**20, "too-large"),
        (HEAD + "house_way:\n" + "- {id: a}\n" * 2001, "too-large"),
        (edited("atlantic-city", "is: groups 5}", "is: groups 4-1}"), "unranked-hand"),
        (edited("atlantic-city", "is: suited}", "is: suited, wheel: second}"), "bad-value"),
        (edited("atlantic-city", "    maximum: 300\n", ""), "missing-key"),
    ],
    ids=range(9),
)
def test_a_file_with_one_fault(write, content, code):
    assert [problem.code for problem in problems_of(write("a.yaml", content))] == [code]


def test_checking_stops_after_a_thousand_problems(child):
    problems = problems_of(child(rule(" or ".join(f"u{n}" for n in range(1500)))))
    assert len(problems) == 1001 and max(len(problem.excerpt) for problem in problems) < 200


@pytest.mark.parametrize(
    ("body", "notes"),
    [
        ("notes: [What now?, b]", ["What now?", "b"]),
        ("notes: [a,\n \tb]", ["a", "b"]),
        ("notes:\n- a\n  \tb", ["a b"]),
        ("notes:\n- >-\n   \ta", ["a"]),
        ("notes:\n- >-# folded\n  a", ["a"]),
    ],
)
def test_question_marks_tabs_and_comments_in_odd_places(paigow, child, body, notes):
    assert paigow("show", child(body), "--flat").out.count("notes:") == 1
    assert [note.value for note in load_ruleset(child(body)).document.texts("notes")] == notes


def test_a_colon_may_touch_a_bracket(child):
    assert (
        load_ruleset(child("wagers: {main:{commission:{rate: 4%}, minimum: 10}}")).game.wager.limits.minimum
        == 1000
    )
    (problem,) = problems_of(child("wagers: {main:{commission:{rate: 4%}, minimum: lots}}"))
    assert (problem.line, problem.column, problem.excerpt[slice(*problem.underline)]) == (5, 48, "lots")
    (problem,) = problems_of(child('wagers: {main:{commission:{rate: "4%}}}'))
    assert (problem.code, problem.line, problem.column) == ("yaml-syntax", 5, 34)


def test_any_text_that_is_written_is_read_back_with_the_same_words():
    random = Random(1)
    pieces = [*"ab :#-?,[]{}'\"“”|>&*!%@\\~\t\r\n\xa0\u2009\u3000\x85\u2028", "null", "word " * 30]
    texts = ["Exception:\xa0with an ace", *("".join(random.choices(pieces, k=4)) for _ in range(400))]
    for text in filter(str.strip, texts):
        for written in (block_yaml({"a": [text]}), f"a: [{inline_yaml(text, in_flow=True)}]"):
            problems = Problems()
            read = read_yaml(Source("x.yaml", written), problems)
            assert not len(problems), written
            assert plain(read)["a"][0].split() == text.split()
