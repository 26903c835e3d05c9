"""list, new, set and settle, and what all commands share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import HEAD, JACKS_AND_FOURS, LOSER, MARKUP, ROOT, SHIPPED, WINNER, rule, shipped

import paigow_rules

PAIGOW = [sys.executable, "-m", "paigow_rules"]
SETTLE = ("settle", "atlantic-city", "--bet", "10")


def on_a_terminal(*arguments):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm", "PYTHONIOENCODING": "utf-8", "PAIGOW_CACHE": os.environ["PAIGOW_CACHE"]}
    with subprocess.Popen([*PAIGOW, *map(str, arguments)], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:
            pass
    os.close(ours)
    return shown.decode()


def test_list(paigow):
    assert [entry["id"] for entry in paigow("list", "--json").json["rulesets"]] == sorted(SHIPPED)
    assert "$5.00 to $300.00" in paigow("list").out


def test_new_writes_a_commented_copy_and_never_overwrites(paigow, tmp_path):
    path = tmp_path / "Lucky Star.yaml"
    identity = paigow("new", path, "--from", "claridge", "--json").json["ruleset"]
    assert identity == {
        "id": "lucky-star",
        "version": "1.0.0",
        "fingerprint": shipped("claridge").fingerprint,
    }
    text = path.read_text()
    assert "# Who takes an exact tie" in text and paigow("validate", path, "--strict").status == 0
    assert paigow("new", path, "--json").error[0] == "file-exists" and path.read_text() == text


def test_set_as_json(paigow):
    assert paigow("set", "atlantic-city", *WINNER.split(), "--json").json == {
        "front": ["As", "Jk"],
        "back": ["Qs", "Qh", "Qd", "7s", "2s"],
        "front_name": "one pair",
        "back_name": "three of a kind",
        "front_ranks": "A-A",
        "back_ranks": "Q-Q-Q-7-2",
        "rule": "full-house",
        "ruleset": {
            "id": "atlantic-city",
            "version": "1.0.0",
            "fingerprint": shipped("atlantic-city").fingerprint,
        },
    }


@pytest.mark.parametrize(
    "typed",
    [
        "AS, joker, 10H, td, 9c, 3d, 2s",
        "A♠ 🃏 10♥️ T♦ 9♣ 3♢ 2♤",
        "AsJkThTd9c3d2s",
        "“As\u00a0JK 10h Td 9c 3d 2s”",
        "A ♠; Joker; 10 ♥; 10 ♦; 9 ♣; 3 ♦; 2 ♠",
    ],
)
def test_cards_as_people_type_them(paigow, typed):
    assert paigow("set", "foxwoods", typed).out == paigow("set", "foxwoods", "As Jk Th Td 9c 3d 2s").out != ""


def test_cards_are_plain_in_a_pipe_and_drawn_on_a_terminal(paigow):
    piped = paigow("set", "atlantic-city", WINNER).out
    assert "Qs Qh Qd 7s 2s" in piped and "\x1b" not in piped
    assert "\x1b[1;31mQ♥\x1b[0m" in on_a_terminal("set", "atlantic-city", WINNER)


def test_a_rulesets_text_is_not_markup_on_a_terminal(child):
    path = child(f"house_way: [{{id: a, reading: '{MARKUP}', when: any, play: any}}]")
    assert MARKUP in on_a_terminal("set", path, WINNER, "--explain")


def test_long_work_shows_progress_on_a_terminal_only(paigow):
    arguments = ("audit", "foxwoods", ROOT / "examples" / "simulated-rounds.csv")
    assert "Auditing" in on_a_terminal(*arguments)
    assert paigow(*arguments).err == ""


def test_explain_cites_the_rule_and_what_failed_before_it(paigow):
    why = paigow("set", "foxwoods", JACKS_AND_FOURS, "--explain", "--json").json["explanation"]
    assert why["rule"] == "two-pair[3,1]" and why["text"].startswith("With two pair")
    assert "high pair in J..A" in Path(why["file"]).read_text().splitlines()[why["line"] - 1]
    earlier = {passed["rule"]: (passed["failed"], passed["because"]) for passed in why["earlier"]}
    assert earlier["quads"] == ("quads = 1", "the hand has no sets of four")
    assert earlier["two-pair[2,1]"] == ("high pair in 7..T", "the highest pair is jacks")
    assert "high pair = 2  (the highest pair is aces)" in paigow("set", "ballys", WINNER, "--explain").out
    shown = paigow("set", "trump-plaza", "Ts 6c Qs 8s 9s 7s 3h", "--explain").out
    assert "the third goes in front. (The casino's own note, which nothing checks.)" in shown


def test_settle_shows_both_hands_copies_and_money(paigow):
    hands = ("--player", "Ad Qd 9c 9d 7h 4s 2c", "--dealer", "Ks Qs 9h 9s 7d 4c 2d")
    shown = paigow(*SETTLE, *hands).out
    assert all(
        part in shown for part in ("Ad Qd", "9s 9h 7d 4c 2d", "copy, to the dealer", "returned $10.00")
    )
    answer = paigow(*SETTLE, "--player", WINNER, "--dealer", LOSER, "--front", "Qh Qd", "--json").json
    assert (answer["outcome"], answer["commission"], answer["returned"]) == ("win", "0.50", "19.50")
    assert (answer["player"]["back_name"], answer["player"]["rule"]) == ("flush", None)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("set", "foxwoods", "As Ks Qs Js Ts 9s"), "card-count", "has 6"),
        (("set", "foxwoods", "As As Qs Js Ts 9s 8s"), "duplicate-card", "As twice"),
        (("set", "foxwoods", "Jk Joker Qs Js Ts 9s 8s"), "duplicate-card", "the joker twice"),
        (("set", "foxwoods", "1s Ks Qs Js Ts 9s 8s"), "bad-card", "'1s'"),
        (("set", "foxwood", WINNER), "missing-file", "Did you mean 'foxwoods'?"),
        (("set", "foxwoods"), "usage", "seven cards"),
        (("set", "foxwoods", "--batch", "absent.txt"), "missing-file", "absent.txt"),
        (("set", "foxwoods", "--batch", "."), "unreadable-file", "it is a folder"),
        (("set", "foxwoods", WINNER, "--at", "soon"), "bad-time", "'soon'"),
        (("validate", "absent.yaml"), "missing-file", "absent.yaml"),
        (("show", "foxwoods", "--html", "absent/a.html"), "unwritable-file", "absent/a.html"),
        (("deal",), "usage", "deal"),
        ((*SETTLE, "--player", WINNER), "usage", "--dealer"),
        ((*SETTLE, "--dealer", LOSER, "--player", *WINNER.split()), "usage", "quotes"),
        (
            (*SETTLE, "--player", WINNER, "--dealer", LOSER.replace("2h", "2s")),
            "duplicate-card",
            "both have 2s",
        ),
        ((*SETTLE, "--player", WINNER, "--dealer", LOSER, "--front", "Ah As"), "front-not-in-hand", "Ah"),
        ((*SETTLE, "--player", LOSER, "--dealer", WINNER, "--front", "Kc Jd"), "foul", "outranks"),
    ],
)
def test_bad_input(paigow, arguments, code, words):
    found, message = paigow(*arguments, "--json").error
    assert found == code and words in message
    plain = paigow(*arguments)
    assert (plain.status, plain.out) == (2, "") and words in plain.err


def test_a_broken_ruleset_is_shown_with_its_line_underlined(paigow, child):
    path = child(rule("pears = 2"))
    answer = paigow("set", path, WINNER)
    assert answer.status == 2
    assert answer.err.splitlines() == [
        f"{path}:7:11: error: 'pears' is not a count or a rank of the hand. "
        "Did you mean 'pairs'? [unknown-name]",
        "     7 |     when: pears = 2",
        "       |           ^^^^^",
    ]
    assert paigow("set", path, WINNER, "--json").json["problems"][0]["column"] == 11
    assert paigow("validate", path).status == 1


def test_a_rule_with_no_split_never_falls_through(paigow, child):
    code, message = paigow("set", child(rule(play="back is flush")), LOSER, "--json").error
    assert code == "impossible-play" and "'first'" in message and LOSER in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_reports_bad_lines_and_runs_the_rest(paigow, write, encoding):
    path = write(
        "hands.txt", f"{WINNER}\t\r\n\r\nAs Ks\r\n{'x' * 70000}\r\n# a note\r\n{LOSER}".encode(encoding)
    )
    answer = paigow("set", "foxwoods", "--batch", path, "--json")
    lines = [json.loads(line) for line in answer.out.splitlines()]
    assert answer.status == 1
    assert [(line["line"], line.get("rule") or line["error"]["code"]) for line in lines] == [
        *((1, "full-house"), (3, "card-count"), (4, "line-too-long"), (6, "no-pair"))
    ]
    plain = paigow("set", "foxwoods", "--batch", path)
    assert len(plain.out.splitlines()) == 2 and "line 3: " in plain.err


def test_a_batch_answers_each_line_of_standard_input_as_it_comes():
    command = [*PAIGOW, "set", "foxwoods", "--batch", "-", "--json", "--explain"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for hand, expected in ((WINNER, "full-house"), (LOSER, "no-pair")):
            print(hand, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["explanation"]["rule"] == expected
    assert process.returncode == 0


def test_set_imports_only_what_it_uses():
    script = f"from paigow_rules.cli.app import run; run(['set', 'foxwoods', '{WINNER}'])"
    script += "; import sys; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "lark" in loaded and not {"numba", "fastapi", "jinja2", "openpyxl"} & set(loaded)


def test_every_public_name_exists():
    assert [getattr(paigow_rules, name).__name__ for name in paigow_rules.__all__] == paigow_rules.__all__


def test_each_command_has_its_own_help(paigow):
    listed = paigow("--help").out.partition("Commands:")[2].strip().splitlines()
    assert len({line.split(maxsplit=1)[1] for line in listed}) == len(listed) > 10


def test_an_error_carries_its_remedy(paigow):
    error = paigow("set", "nowhere-at-all", WINNER, "--json").json["error"]
    assert error["remedy"] == {"action": "See the shipped ones", "option": "paigow list", "values": []}
    assert "with 'paigow list'." in paigow("set", "nowhere-at-all", WINNER).err


@pytest.mark.parametrize("command", [("set", WINNER), ("show", "--flat"), ("validate", "--quiet")])
def test_a_ruleset_that_is_not_unicode_is_noted_unless_its_encoding_is_named(paigow, write, command):
    path = write("old.yaml", f"{HEAD}title: Café Señor\nextends: foxwoods\n".encode("cp1252"))
    guessed, named = (paigow(command[0], path, command[1], *more) for more in ([], ["--encoding", "cp1252"]))
    assert "--encoding" in guessed.out + guessed.err
    assert named.status == 0 and "--encoding" not in named.out + named.err


def test_a_batch_that_is_not_unicode_is_noted_unless_its_encoding_is_named(paigow, write):
    batch = ("set", "foxwoods", "--batch", write("hands.txt", f"# Café Señor\n{WINNER}\n".encode("cp1252")))
    assert "--encoding" in paigow(*batch).err and paigow(*batch, "--encoding", "cp1252").err == ""


@pytest.mark.parametrize(("copies", "words"), [("banker", "and takes"), ("player", "who takes")])
def test_who_takes_a_bankers_copies_follows_the_ruleset(paigow, child, copies, words):
    shown = paigow("advise", child(f"copies: {copies}", "foxwoods"), WINNER, "--banking").out
    assert f"alone against the dealer, {words} the copies." in shown
