"""The usual names of hands, pay lines, side bets and meters are translated, and a casino's own are not."""

import pytest
from support import SHIPPED, shipped

from paigow_rules.language import language_of


@pytest.mark.parametrize("code", ["zh", "vi"])
def test_every_name_in_a_shipped_ruleset_is_translated(code):
    language, names = language_of(code), set()
    for game in (shipped(key)._ruleset.game for key in SHIPPED):
        names.update(category.name for category in game.ranking.categories)
        for side_bet in game.side_bets.values():
            names.update([side_bet.title, *side_bet.meters, *(line.name for line in side_bet.lines)])
    assert "royal match" in names and [name for name in names if language.category(name) == name] == []
    assert len(set(map(language.category, names))) == len(names)
    assert language.category("Riverside Rainbow") == "Riverside Rainbow"
