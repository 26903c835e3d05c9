"""The command as a process: closed streams, signals, encodings, and a damaged cache."""

import os
import select
import signal
import subprocess
import sys
from math import comb

import pytest
from support import ROOT, WINNER

from paigow_rules.cli.paths import expand_wildcards

PAIGOW = [sys.executable, "-m", "paigow_rules"]
CLOSE = {"in": 0, "out": 1, "err": 2}


def call(*arguments, closed=None, **environment):
    return subprocess.run(
        [*PAIGOW, *map(str, arguments)],
        capture_output=True,
        env=os.environ | environment,
        preexec_fn=closed and (lambda: os.close(CLOSE[closed])),
    )


@pytest.mark.parametrize(
    "arguments",
    [("set", "foxwoods", WINNER), ("show", "foxwoods"), ("show", "foxwoods", "--flat"), ("--help",)],
)
def test_a_closed_pipe_is_no_answer_and_no_finding(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*PAIGOW, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (2, b"")


@pytest.mark.parametrize(
    ("closed", "arguments", "status", "words"),
    [
        ("in", ("set", "foxwoods", "--batch", "-"), 2, b"error: Standard input is closed"),
        ("out", ("set", "foxwoods", WINNER), 2, b"error: Standard output is closed"),
        (
            "err",
            ("diff", "foxwoods", "foxwoods", "--at", "2026-01-01", "--at", "2026-01-01"),
            0,
            b"From Foxwoods",
        ),
    ],
)
def test_a_closed_stream(closed, arguments, status, words):
    ended = call(*arguments, closed=closed)
    assert ended.returncode == status and (ended.stderr or ended.stdout).startswith(words)


@pytest.mark.parametrize("module", ["click", "numpy", "lark", "numba"])
@pytest.mark.parametrize("turned_into", ["KeyboardInterrupt", "ImportError"])
def test_ctrl_c_during_an_import(module, turned_into, nothing_kept):
    script = f"""
import signal, sys
from paigow_rules.cli import main
class Finder:
    def find_spec(self, name, *_):
        if name == "{module}":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {turned_into}
sys.meta_path.insert(0, Finder())
sys.argv[1:] = ["odds", "foxwoods"]
main()
"""
    ended = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (ended.returncode, ended.stderr) == (130, b"")


COUNT_A_SMALL_DECK = """
from paigow_rules.counting.pairs.deals import by_house_way, count_deals
from paigow_rules.ruleset.versions import load_ruleset
from small_decks import small_deck
plays = by_house_way(load_ruleset("foxwoods").game)
print(sum(map(sum, count_deals(plays, plays, deck=small_deck("JQKA").classes))))
"""


@pytest.mark.whole_deck
def test_a_damaged_numba_cache_is_made_again(tmp_path):
    def deals(kept):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(ROOT / "tests")}
        environment["PAIGOW_CACHE"] = str(tmp_path / kept)
        return int(subprocess.check_output([sys.executable, "-c", COUNT_A_SMALL_DECK], env=environment))

    first = deals("first")
    for at, path in enumerate(sorted(tmp_path.rglob("*.nb?"))):
        path.write_bytes(path.read_bytes()[: 60 * (at % 3)])
    assert deals("second") == first == comb(17, 7) * comb(10, 7)
    assert min(path.stat().st_size for path in tmp_path.rglob("*.nbi")) > 120


def test_redirected_output_keeps_other_scripts(child):
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert call("show", child("title: 牌九撲克"), **legacy).stdout.decode().startswith("牌九撲克")


def test_wildcards_as_windows_hands_them_over(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.yaml", "a.yaml", "[1].csv"):
        write(name, "")
    typed = ["validate", "*.yaml", "[1].cs?", "none-*.yaml"]
    assert expand_wildcards(typed) == ["validate", "a.yaml", "b.yaml", "[1].csv", "none-*.yaml"]


def test_a_batch_answers_each_line_where_select_takes_no_pipes():
    script = "import select; select.select = None; from paigow_rules.cli import main; main()"
    command = [sys.executable, "-c", script, "set", "foxwoods", "--batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(WINNER, file=process.stdin, flush=True)
        assert select.select([process.stdout], [], [], 120)[0] and process.stdout.readline().startswith(
            "As Jk"
        )
