"""The library's diff, improve, compare, forecast and quiz give the answers of the commands."""

import dataclasses
import io
import pkgutil
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest
from small_decks import small_deck
from support import ROOT

import paigow_rules
from paigow_rules import Diff, PaigowError, compare, diff, forecast, improve, load, quiz
from paigow_rules.counting.splits.split_values import Matchup
from paigow_rules.engine.game import Game
from paigow_rules.ruleset.loading import LoadedRuleset


def assert_same(value, answer, path=""):
    """Each key of a command's JSON is a field of the result, with the same value."""
    if isinstance(answer, dict):
        for key, part in answer.items():
            field = (
                value[int(key)] if isinstance(value, dict) else getattr(value, {"for": "for_"}.get(key, key))
            )
            assert_same(field, part, f"{path}/{key}")
    elif isinstance(answer, list):
        for at, (item, part) in enumerate(zip(value, answer, strict=True)):
            assert_same(item, part, f"{path}/{at}")
    elif path.startswith("/odds/side_bets") and dataclasses.is_dataclass(value):
        assert float(value.house_edge) == answer, path
    elif isinstance(value, Decimal):
        assert value == Decimal(answer), path
    else:
        assert (float(value) if isinstance(value, Fraction) else value) == answer, path


def assert_public(value):
    """A result is frozen, and holds none of the engine's own objects."""
    assert not isinstance(value, LoadedRuleset | Game)
    if dataclasses.is_dataclass(value):
        assert value.__dataclass_params__.frozen
        value = tuple(vars(value).values())
    for item in value if isinstance(value, tuple) else ():
        assert_public(item)


@pytest.fixture
def few_ranks(monkeypatch):
    """Splits are priced on a small deck, for the library and the commands alike."""
    deck = small_deck("9TJQK").classes
    monkeypatch.setattr("paigow_rules.improving.search.NEXT_TO_NOTHING", 1e-12)
    monkeypatch.setattr("paigow_rules.improving.improvement.Matchup", partial(Matchup, deck=deck))
    monkeypatch.setattr("paigow_rules.counting.prices.changes.Matchup", partial(Matchup, deck=deck))


def test_a_priced_diff(paigow, child, few_ranks):
    other = child("wagers: {main: {commission: {rate: 4%}}}\nhouse_way: {from: atlantic-city}", "fortune")
    result = diff("fortune", other, odds=True, player="foxwoods", bets=[25])
    answer = paigow("diff", "fortune", other, "--odds", "--player", "foxwoods", "--bet", "25", "--json").json
    assert answer.pop("ruleset") == answer["a"] and answer["odds"]["side_bets"]
    assert_same(result, answer)
    assert_public(result)
    assert isinstance(result, Diff) and any(group.points for group in result.groups)


def test_a_diff_with_no_price():
    result = diff("trump-plaza", "claridge")
    assert (result.odds, result.settings_price, result.groups[0].per_million) == (None, None, None)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"simplify": True, "player": "claridge"}, "--simplify --player claridge"),
        ({"for_": "player", "simple": True}, "--for player --simple"),
    ],
)
@pytest.mark.whole_deck
def test_improve(paigow, tmp_path, few_ranks, keywords, flags):
    result, out = improve(load("foxwoods"), changes=2, **keywords), tmp_path / "new.yaml"
    assert_same(
        result, paigow("improve", "foxwoods", "--changes", "2", *flags.split(), "--out", out, "--json").json
    )
    assert_public(result)
    assert result.changes and result.yaml == out.read_text()


def test_the_proposal_for_a_file_loads_anywhere(child, few_ranks):
    result = improve(child("copies: player", "foxwoods"), changes=1)
    assert (
        load(io.StringIO(result.yaml)).fingerprint
        == result.proposal.fingerprint
        != result.ruleset.fingerprint
    )


def test_compare(paigow):
    result = compare(["fortune", load("foxwoods")], player="foxwoods", bet=25)
    answer = paigow("compare", "fortune", "foxwoods", "--player", "foxwoods", "--bet", "25", "--json").json
    assert answer.pop("ruleset") == answer["rulesets"][0]["ruleset"]
    assert_same(result, answer)
    assert_public(result)


def test_forecast(paigow):
    plan = {"seats": 2, "rounds_an_hour": 20, "shift_hours": 6, "shifts_a_month": 10, "seed": 7}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in plan.items()]
    flags += ["--bet=25@60%", "--bet=10", "--side=progressive=5", "--meter=mega=600000", "--json"]
    result = forecast(
        "fortune", bets=["25@60%", 10], side_bets={"progressive": 5}, meters={"mega": 600000}, **plan
    )
    assert_same(result, paigow("forecast", "fortune", *flags).json)
    assert_public(result)


def test_quiz(paigow):
    result = quiz("foxwoods", since=load("claridge"), hands=3, seed=5)
    answer = paigow("quiz", "foxwoods", "--since", "claridge", "--hands", "3", "--seed", "5", "--json").json
    assert f"leaves out {result.left_out} case" in answer.pop("warnings")[0]
    assert_same(result, answer)
    assert_public(result)


def test_a_folder_gives_the_version_in_force():
    folder = ROOT / "examples" / "versions"
    versions = [quiz(folder, hands=1, at=at).ruleset.version for at in ("2026-01-15", "2026-12-01")]
    assert versions == [load(folder, at=at).version for at in ("2026-01-15", "2026-12-01")]
    assert len(set(versions)) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (partial(diff, "foxwoods", "claridge", bets=[5]), "go with odds=True"),
        (partial(diff, "foxwoods", "claridge", odds=True, bets="25"), "is a list"),
        (partial(diff, "foxwoods", "claridge", odds=True, player="best"), "Only odds and compare"),
        (partial(improve, "foxwoods", changes=0), "from 1 to 100"),
        (partial(improve, "foxwoods", changes="3"), "whole number"),
        (partial(improve, "foxwoods", for_="dealer"), "'house' or 'player'"),
        (partial(improve, "foxwoods", for_="player", player="claridge"), "has no use"),
        (partial(improve, "face-up", for_="player"), "needs no strategy"),
        (partial(improve, None), "Can't read"),
        (partial(compare, "foxwoods"), "is a list"),
        (partial(compare, ["foxwoods"]), "two rulesets or more"),
        (partial(compare, ["foxwoods", "claridge"], bet=2.5), "never a float"),
        (partial(forecast, "foxwoods", bets=25), "is a list"),
        (partial(forecast, "foxwoods", bets=[25.0]), "never a float"),
        (partial(forecast, "foxwoods", seats=2.5), "whole number"),
        (partial(forecast, "fortune", side_bets=["fortune"]), "maps names to amounts"),
        (partial(quiz, "foxwoods", hands=True), "whole number"),
        (partial(quiz, "foxwoods", seed=-1), "0 or more"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(PaigowError, match=cause):
        call()


def test_no_submodule_hides_a_public_name():
    assert not {module.name for module in pkgutil.iter_modules(paigow_rules.__path__)} & {
        *paigow_rules.__all__
    }
    assert all(getattr(paigow_rules, name).__name__ == name for name in paigow_rules.__all__)
