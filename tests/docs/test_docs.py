"""The docs say what the product does."""

import doctest
import re
import shlex

import pytest
from support import ROOT

from paigow_rules import validate
from paigow_rules.dsl.vocabulary import ALWAYS, VALUES

DOCS = ROOT / "docs"
# These never leave the audit, which reports them as `unreadable-row`.


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


@pytest.mark.whole_deck
def test_the_tutorial(paigow, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = write("manual.txt", (ROOT / "examples" / "manual.txt").read_text())
    report = paigow("import", manual, "--on", "atlantic-city").out
    quoted = re.findall(r"^> (.*)", (DOCS / "tutorial.md").read_text(), re.MULTILINE)
    assert len(quoted) == 3 and [words for words in quoted if words not in report] == []
    assert "The nearest shipped way is Stones Gambling Hall" in report
    run_sessions(paigow, "tutorial.md")


@pytest.mark.whole_deck
def test_writing_a_ruleset_by_hand(paigow, write, tmp_path, monkeypatch):
    first, second, approval = blocks("by-hand.md", "yaml")
    monkeypatch.chdir(tmp_path)
    write("riverside-1.yaml", first)
    write("riverside-2.yaml", second.replace("before:", "after:"))
    (warning,) = blocks("by-hand.md", "text")
    assert " ".join(warning.split()) in paigow("validate", "riverside-2.yaml").out
    write("riverside-2.yaml", second + approval)
    assert validate(tmp_path).problems == ()
    run_sessions(paigow, "by-hand.md")


def run_sessions(paigow, page):
    for session in blocks(page, "console"):
        command, *expected = session.splitlines()
        shown = paigow(*shlex.split(command)[2:]).out.splitlines()
        assert [line for line in shown if line in expected] == expected


def test_from_the_felt_to_the_edge(paigow, write, child, tmp_path, monkeypatch):
    (felt, *lines_alone, borrowed), (warning,) = (
        blocks("side-bets.md", "yaml"),
        blocks("side-bets.md", "text"),
    )
    monkeypatch.chdir(tmp_path)
    assert [problem.message for problem in validate(write("riverside.yaml", felt)).problems] == [
        " ".join(warning.split())
    ]
    *lines, straight, trips = felt.splitlines()
    assert validate(write("riverside.yaml", "\n".join([*lines, trips, straight]))).problems == ()
    run_sessions(paigow, "side-bets.md")
    assert validate(child(borrowed)).problems == ()
    for lines in lines_alone:
        assert validate(child(f"wagers:\n  mine:\n    minimum: 1\n    maximum: 5\n{lines}")).problems == ()


def test_only_pages_that_are_run_show_sessions():
    pages = [
        page.name for page in (ROOT / "README.md", *DOCS.rglob("*.md")) if "```console" in page.read_text()
    ]
    assert sorted(pages) == ["by-hand.md", "side-bets.md", "tutorial.md"]


@pytest.mark.parametrize("page", ["library.md", "counting.md"])
def test_the_reference_pages_run(page):
    failed, attempted = doctest.testfile(str(DOCS / "reference" / page), module_relative=False)
    assert failed == 0 < attempted


def test_every_code_and_phrase_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "paigow_rules").rglob("*.py"))
    makers = r"(?:PaigowError|\.add|Refused|Problem|Fault|located|_report)\(\s*(?:[\w\[\]]+,\s*)?"
    codes = set(re.findall(makers + r'"([a-z]+(?:-[a-z]+)*)"', source))
    pages = "".join((DOCS / page).read_text() for page in ("problems.md", "audit.md", "reference/routes.md"))
    assert len(codes) > 80 and [code for code in codes if f"`{code}`" not in pages] == []
    language = (DOCS / "language.md").read_text()
    assert [phrase for phrase in (*VALUES, *ALWAYS) if f"`{phrase}`" not in language] == []


def test_links_lead_somewhere():
    broken = []
    for page in (ROOT / "README.md", *DOCS.rglob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_the_round_file_is_the_example():
    assert blocks("whole-table.md", "yaml") == [(ROOT / "examples" / "round.yaml").read_text()]
