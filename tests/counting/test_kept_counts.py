"""Counts that are kept on disk: what is used again, what never is, and what becomes of the folder."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from small_decks import small_deck
from support import ROOT, bet_of

from paigow_rules.counting import kept
from paigow_rules.counting.odds import sighted_counts
from paigow_rules.counting.pairs.deals import by_house_way, count_deals
from paigow_rules.counting.side_bets.tally import line_queries, tally
from paigow_rules.counting.splits.split_values import Matchup
from paigow_rules.engine.cache import Latest
from paigow_rules.engine.hands import SPLIT_BITS
from paigow_rules.ruleset.versions import load_ruleset

ARRAYS = [np.arange(6).reshape(2, 3), np.array([True, False])]
KEY, OTHER_KEY = kept.key_of("one"), kept.key_of("other")


def recalled(key=KEY):
    arrays = kept.recall(key)
    return arrays and [array.tolist() for array in arrays]


def file_of(folder, key=KEY):
    return folder / "counts" / f"{key}.counts"


def test_a_key_tells_apart_all_that_differs():
    flat = np.arange(4, dtype=np.int16)
    alike = [(flat,), (flat.reshape(2, 2),), (flat.reshape(2, 2).T,), (flat.view(np.uint16),)]
    alike += [(flat[:1], flat[1:]), (flat[:2], flat[2:]), (1, 23), (12, 3), ("1", 23), (None,), ()]
    assert len({kept.key_of(*parts) for parts in alike}) == len(alike)


@pytest.mark.parametrize("file", ["counting/pairs/kernel.py", "engine/ranking.py", "dsl/tree.py"])
def test_other_code_has_other_keys(monkeypatch, file):
    read = Path.read_bytes
    changed = ROOT / "paigow_rules" / file
    monkeypatch.setattr(Path, "read_bytes", lambda path: b"#" if path == changed else read(path))
    monkeypatch.setattr(kept, "_CODE", kept._digest_of_the_code())
    assert kept.key_of("one") != KEY


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:-1] + b"\1",
        lambda data: bytes(len(data)),
    ],
)
def test_a_damaged_file_is_counted_again(nothing_kept, damage):
    kept.keep(KEY, ARRAYS)
    whole = file_of(nothing_kept).read_bytes()
    assert recalled() == [[[0, 1, 2], [3, 4, 5]], [True, False]]
    file_of(nothing_kept).write_bytes(damage(whole))
    assert kept.recall_or_count(KEY, lambda: ARRAYS) is ARRAYS
    assert file_of(nothing_kept).read_bytes() == whole


def test_a_file_under_another_name_is_not_used(nothing_kept):
    kept.keep(OTHER_KEY, ARRAYS)
    file_of(nothing_kept, OTHER_KEY).rename(file_of(nothing_kept))
    assert recalled() is None


@pytest.mark.parametrize("obstacle", ["a file for the folder", "a folder for the file"])
def test_where_nothing_can_be_written_the_count_is_given(nothing_kept, obstacle):
    if obstacle == "a file for the folder":
        nothing_kept.write_text("Mine")
    else:
        file_of(nothing_kept).mkdir(parents=True)
    assert kept.recall_or_count(KEY, lambda: ARRAYS) is ARRAYS and recalled() is None


@pytest.mark.parametrize("bound", ["MOST_BYTES", "MOST_FILES"])
def test_the_longest_unused_make_way_and_other_files_stay(nothing_kept, monkeypatch, bound):
    kept.keep(KEY, ARRAYS)
    kept.keep(OTHER_KEY, ARRAYS)
    first, second = file_of(nothing_kept), file_of(nothing_kept, OTHER_KEY)
    foreign, abandoned = first.with_name("notes.txt"), first.with_name(".paigow-0a.part")
    for seconds, path in enumerate((foreign, abandoned, first, second)):
        path.open("ab").close()
        os.utime(path, (seconds, seconds))
    monkeypatch.setattr(kept, bound, {"MOST_BYTES": 2 * first.stat().st_size, "MOST_FILES": 2}[bound])
    assert recalled()
    kept.keep(third := kept.key_of("third"), ARRAYS)
    assert set(first.parent.iterdir()) == {foreign, first, file_of(nothing_kept, third)}


def test_writers_and_readers_at_once_get_whole_results(nothing_kept, monkeypatch):
    def use(number):
        key, expected = kept.key_of(number % 3), np.full(50_000, number % 3)
        return (kept.recall_or_count(key, lambda: [expected])[0] == expected).all()

    monkeypatch.setattr(kept, "MOST_FILES", 2)
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(use, range(60)))


def test_without_a_named_folder_it_is_the_users_cache_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PAIGOW_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name, appauthor: str(tmp_path / name))
    kept.keep(KEY, ARRAYS)
    assert file_of(tmp_path / "paigow-rules").is_file()


def test_another_process_finds_a_side_bets_groups(nothing_kept):
    """Each process orders its sets in its own way, which must not show in a key."""
    script = "import paigow_rules as p; assert p.validate('commission-free').ok"
    found = []
    for seed in ("1", "2"):
        subprocess.run([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        found.append({path: path.stat().st_ino for path in nothing_kept.rglob("*.counts")})
    assert found[0] and found[0] == found[1]


def test_each_kind_of_count_is_made_once(nothing_kept, child, monkeypatch):
    game = load_ruleset(child(bet_of([("has joker and dealer (has A)", "1 to 1")]))).game
    deck, plays = small_deck("JQKA").classes, by_house_way(game)

    def counts():
        for module in ("pairs.deals", "side_bets.hand_groups"):
            monkeypatch.setattr(f"paigow_rules.counting.{module}._recent", Latest(8))
        player = Matchup(game, "player", game, deck)
        return (
            count_deals(plays, plays, deck=deck),
            sighted_counts(game, plays, deck=deck),
            player.best_play([None]),
            player.split_values(game.by_class.right).table[0].sum(axis=1).tolist(),
            tally(line_queries(game, game.side_bets["mine"]), deck).deals.tolist(),
        )

    first = counts()
    for counter in (
        "pairs.deals._count",
        "odds.face_up_plays",
        "splits.split_values.SplitCounts",
        "side_bets.hand_groups._bounds",
    ):
        monkeypatch.setattr(f"paigow_rules.counting.{counter}", None)
    assert counts() == first


def test_splits_that_are_kept_change_no_other_answer(nothing_kept, monkeypatch):
    game, other = (load_ruleset(name).game for name in ("foxwoods", "stones"))
    deck = small_deck("JQKA").classes
    ours, theirs = (SPLIT_BITS[way.by_class.split] for way in (game, other))

    def values(matchup, splits):
        found = matchup.split_values(splits)
        return found.table[:, :, deck].tolist()

    usual = Matchup(game, "dealer", game, deck)
    asked = [
        (usual, ours),
        (usual, theirs),
        (replace(usual, opponent=other), ours),
        (replace(usual, game=replace(game, copies="player")), ours),
    ]
    in_turn = [values(*question) for question in asked]
    assert values(usual, ours) == in_turn[0]
    for number, question in enumerate(asked[1:], 1):
        monkeypatch.setenv("PAIGOW_CACHE", str(nothing_kept / str(number)))
        assert values(*question) == in_turn[number] != in_turn[0]
