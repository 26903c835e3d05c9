"""Change a house way through its two-pair or quads chart.

The tidiest rewriting is tried first. One is taken only if the interpreter then sets every hand as wanted.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any, Literal

import numpy as np

from ..cards import parse_cards, parse_rank
from ..dsl.vocabulary import quoted_if_needed
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.interpreter import NONE
from ..problems import PaigowError, quote
from ..proof.chart import KEEP, SPARES, SPLIT, ChartHands, quads_hands, two_pair_hands
from ..ruleset.examples import replay_examples
from ..ruleset.loading import LoadedRuleset, load_one
from ..wording.kinds import run_categories
from .amending import amend
from .chart_grid import ALWAYS, NEVER, Phrases, offered, worth, write_play
from .outline import Outline
from .renewing import drop_idle, renew_examples

ChartName = Literal["two-pair", "quads"]

_WAY = "house_way"
_HANDS = {"two-pair": two_pair_hands, "quads": quads_hands}
_KINDS = {"two-pair": "pairs = 2 and trips = 0", "quads": "quads = 1"}

_Attempt = tuple[list[Any], str, Array]
"""New rules, the id of the one that was written, and the chart's hands that are to follow the need."""


def set_cells(outline: Outline, chart: ChartName, cells: Collection[tuple[str, str]], need: str) -> str:
    """The text, with some cells kept together only behind the front that they `need`.

    A cell is a higher and a lower pair, or the rank of quads and their spare. A need is "split", "keep",
    a lone card such as "K", two such as "A-J", or a pair such as "7-7".
    """
    if (ruleset := outline.ruleset) is None:
        raise PaigowError("not-editable", "The charts can be changed once the draft's errors are mended.")
    change = _Change(outline, ruleset.game, chart, cells, _floor(need))
    if not change.touched:
        return outline.text
    for rules, rule_id, following in change.attempts():
        changed = _outline_with(outline, amend(outline, [_WAY], rules))
        if (new := changed.ruleset) and change.is_made_by(new.game, following):
            return _tidied(changed, ruleset.game, new, rule_id)
    message = "No rule was found that changes those cells and no other hand. Change them under House way."
    raise PaigowError("not-editable", message)


def _floor(need: str) -> int:
    if need in ("keep", "split"):
        return ALWAYS if need == "keep" else NEVER
    match [parse_rank(rank) for rank in need.split("-")]:
        case [int(top)]:
            return int(worth(top, 0))
        case [int(top), int(second)] if top >= second:
            return int(worth(top, second))
    raise PaigowError("bad-request", f"{quote(need)} is not a front that a cell can need.")


def _in_cells(hands: ChartHands, chart: ChartName, cells: Collection[tuple[str, str]]) -> Array:
    spares: dict[str, int] = {name: at for at, name in enumerate(SPARES)}
    chosen = np.zeros(len(hands.classes), dtype=bool)
    for major, minor in cells:
        across = spares.get(minor) if chart == "quads" else parse_rank(minor)
        here = (hands.major == parse_rank(major)) & (hands.minor == across)
        if not here.any():
            raise PaigowError("bad-request", f"The chart has no cell for {quote(major)} with {quote(minor)}.")
        chosen |= here
    return chosen


class _Change:
    """One edit to a chart: what is wanted of each hand, and the rewritings that might give that."""

    def __init__(
        self, outline: Outline, game: Game, chart: ChartName, cells: Collection[tuple[str, str]], floor: int
    ) -> None:
        self._game, self._chart, self._floor = game, chart, floor
        self._rules: list[Any] = outline.values[_WAY]
        self._phrases = _phrases(game, chart, outline.values.get("terms") or {})
        self._hands = hands = _HANDS[chart](game)
        self._place = game.clause_by_class[hands.classes]
        self._following = _in_cells(hands, chart, cells) & self._described()
        self._wanted = np.where(self._following, np.where(offered(hands) >= floor, KEEP, SPLIT), hands.plays)
        self.touched: list[int] = np.unique(self._place[self._wanted != hands.plays]).tolist()

    def _described(self) -> Array:
        """The ordinary hands, and those with a run that the same rules set just as they set the ordinary."""
        hands, ranking = self._hands, self._game.ranking
        cell = hands.major.astype(int) * 16 + hands.minor
        front = cell * NEVER + offered(hands)

        def is_usual(key: Array) -> Array:
            return np.isin(key, key[hands.ordinary])

        has_run_in_back = ranking.is_among(self._game.by_class.back[hands.classes], run_categories(ranking))
        same_rule = is_usual(cell * (len(self._rules) + 1) + self._place)
        same_play = is_usual(front * 16 + hands.plays) | ~is_usual(front)
        plays_its_run = has_run_in_back & (hands.plays != SPLIT)
        return np.asarray(hands.ordinary | (same_rule & same_play & ~plays_its_run))

    def attempts(self) -> Iterator[_Attempt]:
        elsewhere = {*np.delete(self._game.clause_by_class, self._hands.classes).tolist(), len(self._rules)}
        own = sorted(set(self._place[self._hands.ordinary].tolist()) - elsewhere)
        if set(self.touched) <= set(own):
            is_one_grid = len(self.touched) == 1 and "table" in self._rules[self.touched[0]]
            # Several plain rules for two pair are one chart, and are tidier as one grid.
            if is_one_grid or len(own) == 1 or (len(self.touched) == 1 and self._chart == "quads"):
                yield from self._in_place_of(self.touched)
            if len(own) > 1:
                yield from self._in_place_of(own)
        yield from self._ahead()

    def _in_place_of(self, places: list[int]) -> Iterator[_Attempt]:
        play = self._play(np.isin(self._place, places), no_others=False)
        old = [self._rules[at] for at in places]
        # Rules that permit different second splits can't be made one.
        if play is None or len({entry.get("also") for entry in old}) > 1:
            return
        rule = {key: value for key, value in old[0].items() if key not in ("play", "table", "prefer")}
        rule.pop("examples", None)
        for note in ("text", "reading"):
            if notes := [entry[note] for entry in old if entry.get(note)]:
                rule[note] = " ".join(notes)
        examples = [example for entry in old for example in entry.get("examples") or ()]
        rule |= play | ({"examples": examples} if examples else {})
        others = [entry for entry in self._rules if entry not in old]
        if len(old) == 1:
            choices = [(rule["when"], places[0])]
        else:
            rule["id"] = _free_id(self._chart, others)
            ends = dict.fromkeys([places[-1] - len(old) + 1, places[0]])
            choices = [(when, at) for when in (_KINDS[self._chart], _either(old)) for at in ends]
        for when, at in choices:
            yield [*others[:at], rule | {"when": when}, *others[at:]], rule["id"], self._following

    def _ahead(self) -> Iterator[_Attempt]:
        """A new rule for the chosen cells. The last leaves every hand with a run as it was."""
        kind, at = _KINDS[self._chart], self.touched[0]
        rule_id = _free_id(f"{self._chart}-chart", self._rules)
        old = [self._rules[place] for place in self.touched if place < len(self._rules)]
        choices = [(kind, self._following)]
        if old:
            choices.append((f"{kind} and ({_either(old)})", self._following))
        choices.append((f"{kind} and {self._ordinary()}", self._following & self._hands.ordinary))
        for when, following in choices:
            if play := self._play(following, no_others=True):
                rule = {"id": rule_id, "when": when} | play
                yield [*self._rules[:at], rule, *self._rules[at:]], rule_id, following

    def _ordinary(self) -> str:
        if self._chart == "two-pair":
            return f"best is {_category(self._game, self._chart)}"
        runs = ", ".join(map(quoted_if_needed, run_categories(self._game.ranking)))
        return f"not can play (back is one of ({runs}))"

    def _play(self, covered: Array, *, no_others: bool) -> dict[str, Any] | None:
        keeps = self._wanted == KEEP
        return write_play(self._hands, covered, keeps, self._phrases, self._floor, no_others=no_others)

    def is_made_by(self, game: Game, following: Array) -> bool:
        """Whether the hands that are `following` are set as wanted, and every other is set as it was."""
        old, new = self._game.by_class, game.by_class
        is_same = (old.split == NONE) == (new.split == NONE)
        is_same &= (old.split == NONE) | ((old.front == new.front) & (old.back == new.back))
        is_same[self._hands.classes[following]] = True
        return bool(is_same.all() and (_HANDS[self._chart](game).plays == self._wanted)[following].all())


def _category(game: Game, chart: ChartName) -> str:
    """The ranking's name for a back that is kept together."""
    cards = parse_cards("2c 2d 2h 2s 7h" if chart == "quads" else "2c 2d 3c 3d 7h")
    return quoted_if_needed(game.ranking.value_of(game.ranking.strength(cards)).name)


def _phrases(game: Game, chart: ChartName, terms: dict[str, Any]) -> Phrases:
    """By the ruleset's own terms, where it has them."""
    keep = f"back is {_category(game, chart)}"
    split = f"front is pair of {'quad rank' if chart == 'quads' else 'low pair'}"
    names = {str(meaning): name for name, meaning in terms.items()}
    return Phrases(chart == "quads", names.get(keep, keep), names.get(split, split))


def _either(rules: list[Any]) -> str:
    conditions = list(dict.fromkeys(rule["when"] for rule in rules))
    return " or ".join(f"({when})" if len(conditions) > 1 else when for when in conditions)


def _free_id(name: str, rules: list[Any]) -> str:
    taken = {rule["id"] for rule in rules}
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name not in taken)


def _outline_with(outline: Outline, text: str) -> Outline:
    changed = outline.with_text(text)
    if changed is None:
        raise PaigowError("not-editable", "The change could not be written into this file.")
    return changed


def _tidied(outline: Outline, old: Game, new: LoadedRuleset, rule_id: str) -> str:
    """The text without the rules and cells that the change left idle, and with examples that hold."""
    written = {rule.id for rule in new.game.way.rules if rule.clause.id == rule_id}
    idle = (old.deciding_ids | written) - new.game.deciding_ids
    if (text := drop_idle(outline, new.game, idle)) != outline.text:
        outline = _outline_with(outline, text)
        new = load_one(outline.source)
    failing = [replay.clause.id for replay in replay_examples(new) if replay.fault and not replay.inherited]
    return renew_examples(outline, [rule_id, *failing])
