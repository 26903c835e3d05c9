"""Rules that may not be what their author thinks are never used in silence."""

import pytest
from support import JACKS_AND_FOURS, LOSER, ROOT, WINNER

from paigow_rules import load

LOG = ROOT / "tests/formats/1/rounds.csv"
LAPSED = (
    f"approval: {{authority: Board, reference: R, date: 2025-01-01, fingerprint: 'sha256-v1:{'0' * 64}'}}"
)
BARE = "wagers:\n  main:\n    commission:\n      # rate: 4%"
USES = [
    ("set", "{}", WINNER),
    ("settle", "{}", "--player", WINNER, "--dealer", LOSER, "--bet", "10"),
    ("show", "{}", "--flat"),
    ("advise", "{}", WINNER),
    ("odds", "{}"),
    ("odds", "atlantic-city", "--player", "{}"),
    ("diff", "atlantic-city", "{}"),
    ("audit", "{}", LOG, "--at", "2026-06-01"),
    ("new", "copy.yaml", "--from", "{}"),
]


@pytest.fixture(params=["empty-value", "approval-mismatch", "skipped-file", "unclear-time"])
def doubtful(request, child, write, tmp_path, monkeypatch):
    """A folder of one version, and the code of the one doubt about it."""
    monkeypatch.chdir(tmp_path)
    start = "2025-03-09 02:30" if request.param == "unclear-time" else "2025-03-09 06:00"
    body = {"empty-value": BARE, "approval-mismatch": LAPSED}.get(request.param, "")
    child(f"effective: {start} America/New_York\n{body}", name="versions/a.yaml")
    if request.param == "skipped-file":
        child(name="versions/b.yaml.txt")
    return "versions", request.param


def test_every_command_warns(paigow, doubtful):
    folder, code = doubtful
    for use in USES:
        answer = paigow(*(str(word).format(folder) for word in use), "--json")
        assert sum(f"[{code}]" in warning for warning in answer.json["warnings"]) == 1, use
        assert use[0] == "audit" or f"[{code}]" in answer.err
    assert f"[{code}]" in paigow("audit", folder, LOG).out
    assert [problem["code"] for problem in paigow("validate", folder, "--json").json["problems"]] == [code]
    assert (
        paigow("validate", folder, "--strict").status
        == paigow("diff", folder, folder, "--strict").status
        == 1
    )


def test_the_library_and_the_pages_warn(paigow, doubtful, tmp_path):
    folder, code = doubtful
    with pytest.warns(UserWarning, match=code):
        assert [problem.code for problem in load(folder).warnings] == [code]
    paigow("diff", "foxwoods", folder, "--html", "diff.html")
    paigow("show", folder, "--no-odds", "--html", "manual.html")
    assert code in (tmp_path / "diff.html").read_text()
    assert 'class="alert"' in (tmp_path / "manual.html").read_text()


@pytest.mark.parametrize("value", ["", "~", "null"])
def test_a_bare_commission_keeps_its_released_meaning(paigow, child, value):
    path = child(f"wagers:\n  main:\n    commission: {value}")
    meant = child("wagers: {main: {commission: none}}", name="meant.yaml")
    heir = child(parent="child.yaml", name="heir.yaml")
    mended = child("wagers: {main: {commission: {rate: 5%}}}", parent="child.yaml", name="mended.yaml")
    assert paigow("diff", path, meant).status == 0
    assert all("child.yaml:7:5" in paigow("set", file, WINNER).err for file in (path, heir))
    assert [paigow("set", file, WINNER).err for file in (meant, mended)] == ["", ""]


@pytest.mark.parametrize(
    ("name", "warned"),
    [
        *((name, True) for name in ("b.yaml.txt", "b.YML.bak", "b.txt", "b", "b.yaml ", "b.yam")),
        *((name, False) for name in ("a.yaml~", "a.yaml.bak", ".b.yaml", "~$b.yaml")),
    ],
)
def test_which_files_in_a_folder_are_missed(paigow, child, write, tmp_path, name, warned):
    child("effective: 2026-01-01", name="a.yaml")
    child("effective: 2026-02-01", name=name)
    write("notes.txt", "Ask about the format: is it right?\n")
    write("rounds.csv", LOG.read_text())
    shown = paigow("set", tmp_path, JACKS_AND_FOURS).err.splitlines()
    assert [f"{name}: This file looks like a ruleset" in line for line in shown] == [True] * warned


def test_a_folder_whose_only_ruleset_is_misnamed(paigow, child, tmp_path):
    child(name="a.yaml.txt")
    assert "a.yaml.txt looks like a ruleset" in paigow("show", tmp_path, "--json").error[1]


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (
            "2026-03-08 02:30 America/New_York",
            "skips this time in America/New_York; it is read as 02:30 -0500",
        ),
        (
            "2026-11-01 01:30 America/New_York",
            "repeats this time in America/New_York; it is read as 01:30 -0400",
        ),
        ("2026-11-01 01:30", "repeats"),
        ("2026-11-01 01:30 -0500", None),
    ],
)
def test_a_start_that_daylight_saving_makes_unclear(paigow, child, tmp_path, start, words):
    child("effective: 2026-01-01 06:00 America/New_York", name="a.yaml")
    child(f"effective: {start}", name="b.yaml")
    shown = paigow("set", tmp_path, WINNER, "--at", "2026-02-01").err
    assert words in shown if words else shown == ""


def test_a_repeated_option_is_named(paigow):
    hands = ("--player", LOSER, "--player", WINNER, "--dealer", LOSER)
    answer = paigow("settle", "atlantic-city", *hands, "--bet=5", "--bet", "10", "--json", "--json")
    assert answer.json["returned"] == "19.50" and answer.json["warnings"] == [
        f"{flag} is given 2 times; only the last is used." for flag in ("--player", "--bet")
    ]
    assert (
        "warning: --at is given 3 times" in paigow("set", "foxwoods", WINNER, *["--at", "2026-01-01"] * 3).err
    )
