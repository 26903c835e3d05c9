"""Give a play its meaning for one kind of hand.

A kind has only a few fronts worth naming. Each part of the play rules some out, and exactly one must be left.
In the patterns here, H, M and L are the higher, middle and lower pair; T and U the higher and lower trips; Q
and F four and five of a kind; and a, b, c the lone cards from the best.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ...cards import ACE
from .parsing import Phrase, Unreadable
from .scopes import Scope
from .statements import AS_TWO_PAIR, BELOW_A_RUN, HAS_RUN, Branch, Deck
from .things import Thing, things_in
from .wishes import ANY_PAIR, back_of, is_front, points_to_runs

ACTIONS = (
    "placed",
    "it_placed",
    "kept",
    "split",
    "played",
    "best_play",
    "either",
    "referred",
    "the_one",
    "ignoring",
    "as_wished",
)


class Fronts(NamedTuple):
    """A kind's cards, and its plays by front. `kept` and `split` are the fronts that those two words mean."""

    cards: str
    plays: dict[str, Branch]
    kept: str = ""
    split: str = ""


def _play(condition: str, name: str | None = None) -> Branch:
    return Branch((), condition, name)


_HIGH, _LOW = _play("front is pair of high pair"), _play("front is pair of low pair")
_FROM_TRIPS, _SPLIT_QUADS = _play("front is pair of high trips"), _play("split quads", "split-quads")
_SECOND_AND_THIRD = _play("front top = second single and front bottom = third single", "second-and-third")

_NO_ACE_IN_FRONT = "front top != A"
FRONTS = {
    "no-pair": Fronts("abcdefg", {"bc": _SECOND_AND_THIRD}),
    "one-pair": Fronts("HHabcde", {"ab": _play("keep", "keep-pair")}, "ab"),
    "two-pair": Fronts(
        "HHLLabc", {"ab": _play("keep", "keep-pairs"), "LL": _play("split", "split-pairs")}, "ab", "LL"
    ),
    "three-pair": Fronts("HHMMLLa", {"HH": _HIGH, "MM": _play("front is pair of second pair"), "LL": _LOW}),
    "trips": Fronts(
        "TTTabcd", {"ab": _play("keep", "keep-trips"), "Ta": _play("break trips", "one-of-trips")}, "ab", "Ta"
    ),
    "two-trips": Fronts("TTTUUUa", {"TT": _FROM_TRIPS, "UU": _play("front is pair of low trips")}),
    "full-house": Fronts("TTTHHab", {"HH": _HIGH, "ab": _play("keep", "keep-full-house")}, "ab", "HH"),
    "trips-two-pairs": Fronts("TTTHHLL", {"HH": _HIGH, "LL": _LOW}, "", "HH"),
    "quads": Fronts("QQQQabc", {"ab": _play("keep", "keep-quads"), "QQ": _SPLIT_QUADS}, "ab", "QQ"),
    "quads-pair": Fronts(
        "QQQQHHa", {"HH": _play("keep quads", "keep-quads-pair"), "QQ": _SPLIT_QUADS}, "HH", "QQ"
    ),
    "five-of-a-kind": Fronts(
        "FFFFFHH", {"FF": _play("front is pair of A"), "HH": _play(_NO_ACE_IN_FRONT)}, "HH", "FF"
    ),
}
BEST_RUN = Branch((), "run", is_about_runs=True)
NO_RUN = Branch((), None, is_about_runs=True)

_SLOTS = {"high pair": "H", "low pair": "L", "high trips": "T", "quad rank": "Q", "top single": "a"}
_SLOTS |= {"second single": "b", "lone": "b"}
_WHOLE = {
    "two-pair": "HHLL",
    "trips": "TTT",
    "full-house": "TTTHH",
    "quads": "QQQQ",
    "five-of-a-kind": "FFFFF",
}
_NOT_UNDERSTOOD = "It is not clear which two cards go in front."

_Rule = Callable[[str], bool]


def play_of(play: Phrase, scope: Scope) -> Branch:
    """The play for the hands of a scope, with no condition."""
    actions = play.inside(*ACTIONS)
    plain = tuple(action for action in actions if action.rule != "ignoring")
    if len(plain) < len(actions):
        is_ignored = any(action.first("IGNORE") for action in actions)
        if not scope.run and any(action.rule == "ignoring" and action.first("THEM") for action in actions):
            raise Unreadable("It is not clear what is to be ignored.")
        if all(action.rule == "referred" for action in plain) and (is_ignored or plain):
            return replace(NO_RUN, when=(HAS_RUN,))
        return play_of(Phrase("play", plain), replace(scope, run=None) if is_ignored else scope)
    if [action.rule for action in actions] == ["as_wished"]:
        return _as_wished(scope)
    if any(action.rule == "referred" for action in actions):
        return _referred(actions, scope)
    if any(action.rule == "either" for action in actions):
        return _either(actions, scope)
    if (
        [action.rule for action in actions] == ["split"]
        and things_in(play) == [Thing("run", "any")]
        and scope.run == "any"
    ):
        return NO_RUN
    if _keeps_a_run(actions, scope):
        return _run_play(actions, scope)
    return _group_play(actions, scope)


def opposite_of(play: Branch, scope: Scope) -> Branch:
    """What "unless" leaves unsaid: a split hand is kept, a kept one is split, and a run is given up."""
    fronts = FRONTS[scope.kind or ""]
    if scope.run and play.play is None:
        return replace(BEST_RUN, leaves_choice=True)
    if scope.kind == "two-pair" and play.play in ("back is straight", "back is flush"):
        return NO_RUN
    if scope.run not in (None, "any") and play.is_about_runs:
        kept = back_of(scope.run or "")
        return BEST_RUN if play.play == kept else Branch((), kept, leaves_choice=True, is_about_runs=True)
    # With both a straight and a flush, to give up one is to play the other.
    is_one_run = play.is_about_runs and str(play.play).startswith("back is")
    if is_one_run or (play.play == f"run and {ANY_PAIR}" and scope.kind in BELOW_A_RUN):
        return BEST_RUN
    if play.is_about_runs and play.name is None:
        return NO_RUN
    if scope.run and scope.kind in BELOW_A_RUN:
        return BEST_RUN
    pair = [fronts.plays.get(front) for front in (fronts.kept, fronts.split)]
    others = [other for other in pair if other and other.play != play.play]
    if len(others) != 1 or not all(pair):
        raise Unreadable("It does not say what to do instead.")
    return others[0]


def _as_wished(scope: Scope) -> Branch:
    """ "If a pair can go in front of the straight, do it."""
    wishes = [wish for (wish,) in scope.wishes]
    fronts = FRONTS[scope.kind or ""]
    if [(wish.holds, wish.is_intact) for wish in wishes] == [(True, True)] and fronts.kept:
        return fronts.plays[fronts.kept]
    if len(wishes) != 1 or not (wishes[0].holds and wishes[0].back):
        raise Unreadable(_NOT_UNDERSTOOD)
    return Branch((), " and ".join(filter(None, (wishes[0].back, wishes[0].front))), is_about_runs=True)


def _referred(actions: list[Phrase], scope: Scope) -> Branch:
    named = [
        word
        for action in actions
        for kinds in action.inside("kinds")
        for word in kinds.words
        if word.kind not in ("OR", "AND", "COMMA")
    ]
    kinds = {
        {"PAIR": "one-pair", "TRIPS": "trips", "QUADS": "quads"}.get(word.kind, word.value) for word in named
    }
    if (
        {action.rule for action in actions} == {"referred"}
        and kinds == {"two-pair"}
        and scope.kind == "quads"
    ):
        return Branch((), AS_TWO_PAIR)
    own = {scope.kind, {"quads-pair": "quads", "trips-two-pairs": "full-house"}.get(scope.kind or "")}
    # "The rule for the pairs" is that of two pair, or of three.
    own |= (
        {"one-pair"}
        if any(word.kind == "PAIR" for word in named) and scope.kind in ("two-pair", "three-pair")
        else set()
    )
    if any(
        action.rule != "referred" or any(word.value == "this" for word in action.words) for action in actions
    ):
        raise Unreadable("It is not clear which rule it refers to.")
    if not scope.run or (kinds and not own & kinds):
        raise Unreadable("It is not clear which rule it refers to.")
    return NO_RUN


def _either(actions: list[Phrase], scope: Scope) -> Branch:
    things = things_in(actions[0])
    if len(actions) > 1 or not _is_best_front(actions[0]):
        raise Unreadable(_NOT_UNDERSTOOD)
    plays = [back_of(thing.name) if thing.sort == "run" else _kept(thing, scope) for thing in things]
    return Branch((), " or ".join(plays), is_about_runs=any(thing.sort == "run" for thing in things))


def _kept(thing: Thing, scope: Scope) -> str:
    fronts = FRONTS[scope.kind or ""]
    if not fronts.kept or not _in_back(thing, scope)(fronts.kept):
        raise Unreadable(_NOT_UNDERSTOOD)
    return fronts.plays[fronts.kept].play or ""


def _is_best_front(action: Phrase) -> bool:
    kinds = {word.kind for word in action.inside("best")[0].words}
    if "LOWER" in kinds and "FRONT" in kinds:
        raise Unreadable(_NOT_UNDERSTOOD)
    return "FRONT" in kinds or "LOWER" in kinds


def _keeps_a_run(actions: list[Phrase], scope: Scope) -> bool:
    """Whether a play leaves a run in back, as "keep it" and "pair in front" do under a heading for runs."""
    if not scope.run and points_to_runs([word for action in actions for word in action.words]):
        raise Unreadable("It is not clear what “them” refers to.")
    if any(thing.sort == "run" for action in actions for thing in things_in(action)):
        return True
    wished = any(wish.back for wishes in scope.wishes for wish in wishes)
    if not (scope.run or wished):
        return False
    for action in actions:
        things = things_in(action)
        in_front = action.rule == "placed" and is_front(action)
        if (
            action.rule == "split"
            and (things or scope.run in (None, "any"))
            and not (things and things[0].sort == "them" and scope.run != "any")
        ):
            return False
        if not in_front and not all(map(_stands_for_the_run, things)):
            return False
        if (
            in_front
            and scope.kind not in BELOW_A_RUN
            and (not wished or any(thing.which and thing.sort != "lone" for thing in things))
        ):
            return False
    return True


def _stands_for_the_run(thing: Thing) -> bool:
    """Under a heading for runs, so do "it", "one" and "the rest"."""
    return thing.sort in ("run", "them", "rest") or thing == Thing("some", count=1)


def _run_play(actions: list[Phrase], scope: Scope) -> Branch:
    runs, front, prefer, is_given_up = list[str](), None, None, False
    for action in actions:
        things = things_in(action)
        in_front = action.rule in ("placed", "it_placed") and is_front(action)
        if action.rule == "best_play":
            prefer = "front" if _is_best_front(action) else "back"
            runs += [word.value for word in action.words if word.kind == "RUN"]
        elif action.rule == "split":
            is_given_up = True
            if scope.run in (None, "any") or len(things) > 2:
                raise Unreadable("It does not say what to play in place of the run.")
        elif in_front:
            front, prefer = _front_beside_a_run(things, front), prefer or "front"
        elif action.rule == "the_one":
            if action.first("PAIR"):
                raise Unreadable(_NOT_UNDERSTOOD)
            prefer = "front" if action.first("LOWER", "LOW") else "back"
        else:
            if not all(map(_stands_for_the_run, things)):
                raise Unreadable(_NOT_UNDERSTOOD)
            runs += [thing.name for thing in things if thing.sort == "run"]
            for which in {thing.which for thing in things} - {""}:
                prefer = prefer or ("front" if which == "low" else "back")
    wished = [wish.back for wishes in scope.wishes for wish in wishes if wish.back and wish.holds]
    if len(set(runs)) > 1 or (scope.has_choice and prefer != "front"):
        raise Unreadable("It is not clear which run to play.")
    back = (
        back_of(runs[0]) if runs else "run" if is_given_up else back_of(scope.run) if scope.run else wished[0]
    )
    leaves_choice = prefer is None and not is_given_up
    return Branch((), f"{back} and {front}" if front else back, None, prefer == "back", leaves_choice, True)


def _front_beside_a_run(things: list[Thing], front: str | None) -> str | None:
    for thing in things:
        is_pair = thing.name in ("pair", "one-pair") or (thing.sort == "some" and thing.count == 2)
        if is_pair and not thing.which:
            front = ANY_PAIR
        elif thing.sort not in ("lone", "rest") or (
            thing.sort == "lone" and not thing.which and len(things) > 1
        ):
            raise Unreadable(_NOT_UNDERSTOOD)
    if not things:
        raise Unreadable(_NOT_UNDERSTOOD)
    return front


def _group_play(actions: list[Phrase], scope: Scope) -> Branch:
    fronts, rules = FRONTS[scope.kind or ""], list[_Rule]()
    for action in actions:
        rules += _rules_of(action, scope)
    left = [front for front in fronts.plays if all(rule(front) for rule in rules)]
    if not rules and actions and scope.kind in ("no-pair", "one-pair") and actions[0].rule == "best_play":
        return next(iter(fronts.plays.values()))
    # Where either of two pairs could go in front, a manual means the better front.
    if not rules or not left or (len(left) > 1 and scope.kind != "trips-two-pairs"):
        raise Unreadable(_NOT_UNDERSTOOD if left else "No split of that hand fits all that it says.")
    return replace(fronts.plays[left[0]], is_about_runs=scope.run is not None)


def _rules_of(action: Phrase, scope: Scope) -> list[_Rule]:
    """What one part of a play asks of the front."""
    fronts, things = FRONTS[scope.kind or ""], things_in(action)
    is_vague = (one.name in _WHOLE and one.which and not (one.band or one.ranks) for one in things)
    if any(is_vague) and scope.kind not in ("two-trips", "three-pair"):
        raise Unreadable("It does not say which ranks are the higher or the lower.")
    match action.rule:
        case "kept" if (
            things and things[0].sort == "ranks" and scope.kind == "two-pair" and not _is_one_card(things[0])
        ):
            return [lambda front: front == fronts.kept]
        case "placed":
            placed = _in_front if is_front(action) else _in_back
            if is_front(action) and action.inside("least"):
                raise Unreadable(_NOT_UNDERSTOOD)
            return [placed(thing, scope) for thing in things if _says_something(thing)]
        case "it_placed":
            return [(_in_front if is_front(action) else _in_back)(Thing("them"), scope)]
        case "played" if (scope.kind == "trips-two-pairs" and things[0].which) or (
            scope.kind == "two-trips" and things[0].count == 2
        ):
            return [_in_front(things[0], scope)]
        case "played" if scope.kind != "one-pair" and things[0].name not in _WHOLE:
            # "Play the kings" does not say where.
            raise Unreadable(_NOT_UNDERSTOOD)
        case "kept" if things and things[0].ranks and _is_one_card(things[0]):
            # "Ace: keep" does not say that it is the ace which stays in back.
            raise Unreadable(_NOT_UNDERSTOOD)
        case "kept" | "played" if things and _says_something(things[0]):
            return [_in_back(things[0], scope)]
        case "kept":
            return [lambda front: front == fronts.kept]
        case "split" if scope.kind == "two-trips" and things and things[0].which:
            return [lambda front: front == ("TT" if things[0].which == "high" else "UU")]
        case "split" if scope.kind in ("two-trips", "three-pair") or (
            scope.kind == "trips" and not dict(scope.ranks)
        ):
            return []
        case "split" if (
            scope.kind == "two-pair"
            and things
            and things[0].which
            and not (things[0].band or things[0].ranks)
        ):
            raise Unreadable(_NOT_UNDERSTOOD)
        case "split":
            return [lambda front: front == fronts.split]
        case "the_one":
            return [
                _in_front(
                    Thing("group", "pair", things_in(Phrase("", (Phrase("one_of", action.parts),)))[0].which),
                    scope,
                )
            ]
        case "best_play" if _is_best_front(action):
            return []
    raise Unreadable(_NOT_UNDERSTOOD)


def _is_one_card(thing: Thing) -> bool:
    return (
        thing.sort == "ranks" and thing.ranks is not None and not (thing.ranks.is_plural or thing.ranks.value)
    )


def _says_something(thing: Thing) -> bool:
    """ "The rest" and "the other two cards" go wherever is left."""
    is_rest = (
        thing.sort in ("lone", "some")
        and not (thing.which or thing.ranks)
        and (thing.is_other or thing.sort == "lone")
    )
    return thing.sort != "rest" and not is_rest


def _in_front(thing: Thing, scope: Scope) -> _Rule:
    if thing.sort == "them":
        thing = Thing("group", "pair", is_other=True)
    choices = _cards_of(thing, scope)
    return lambda front: any(Counter(cards) <= Counter(front) for cards in choices)


def _in_back(thing: Thing, scope: Scope) -> _Rule:
    """Two of three aces in back means exactly two, so a part of a group must leave the rest in front."""
    hand, choices = Counter(FRONTS[scope.kind or ""].cards), _cards_of(thing, scope)

    def fits(cards: Counter[str], back: Counter[str]) -> bool:
        return all(back[slot] == count for slot, count in cards.items())

    return lambda front: any(fits(Counter(cards), hand - Counter(front)) for cards in choices)


def _cards_of(thing: Thing, scope: Scope) -> list[str]:
    """The cards of the hand that a thing could be."""
    kind = scope.kind or ""
    cards = FRONTS[kind].cards
    chief, whole = (
        cards[0],
        _WHOLE.get({"quads-pair": "quads"}.get(kind, kind), "HH" if kind == "one-pair" else ""),
    )
    if thing.sort == "them" or thing.name == "both":
        return [whole] if whole else []
    if thing.sort == "places":
        return ["bc"]
    if thing.sort == "lone":
        if thing.count == 1:
            return ["b" if kind == "no-pair" and thing.is_other else "a"]
        return ["bc" if kind == "no-pair" and thing.is_other else "ab"] + ["HH"] * (
            kind in ("quads-pair", "five-of-a-kind")
        )
    if (thing.ranks and thing.sort != "group") or (thing.ranks and thing.name == "pair"):
        return _by_rank(thing, scope)
    if thing.sort == "some":
        if thing.count == 4 and kind == "two-pair":
            return [whole]
        if thing.name == "from trips" and kind == "quads-pair":
            return ["HH"]
        if thing.name == "from " and scope.names_the_spare:
            return ["QQ", "HH"]
        groups = {"high": "T", "low": "U"}.get(thing.which, "TU") if kind == "two-trips" else chief
        return [group * thing.count for group in groups] if chief != "H" or kind == "one-pair" else []
    if thing.sort != "group":
        return []
    if kind == "three-pair" and (thing.name == "two-pair" or thing.count == 2):
        return {"low": ["MMLL"], "high": ["HHMM"]}.get(thing.which, ["MMLL", "HHLL", "HHMM"])
    if kind == "trips-two-pairs" and thing.name == "full-house":
        return ["TTTHH", "TTTLL"]
    if thing.name == "pair" and (
        thing.count == 2 or (thing.is_plural and kind == "two-pair" and not thing.which)
    ):
        return ["HHLL"]
    if thing.name in ("pair", "one-pair", ""):
        return _pairs(thing, scope)
    if thing.name == "trips":
        return [{"high": "TTT", "low": "UUU"}.get(thing.which, "TTT")] + ["UUU"] * (not thing.which) + ["FFF"]
    return [_WHOLE[thing.name]] if thing.name in _WHOLE else []


def _pairs(thing: Thing, scope: Scope) -> list[str]:
    cards = FRONTS[scope.kind or ""].cards
    pairs = [slot * 2 for slot in "HML" if slot in cards]
    if scope.kind == "two-trips":
        groups = {"high": "T", "low": "U"}.get(thing.which, "TU")
        return [group * size for group in groups for size in ((2,) if thing.name else (2, 3))]
    if thing.which and not thing.is_other and len(pairs) > 1:
        return [{"high": "HH", "middle": "MM", "low": "LL"}[thing.which]]
    if thing.which and not thing.name:
        return []
    if scope.kind == "five-of-a-kind":
        return ["HH" if "pairs = 1" in scope.when or dict(scope.ranks) or thing.is_other else "FF"]
    if scope.kind == "quads-pair" and not (scope.names_the_spare or thing.is_other):
        return ["QQ", "HH"]
    return pairs or [cards[0] * 2]


def _by_rank(thing: Thing, scope: Scope) -> list[str]:
    """Cards that are named by a rank which the scope has given to one of its groups or lone cards."""
    word, cards = thing.ranks, FRONTS[scope.kind or ""].cards
    assert word
    known = {_SLOTS[value]: set(ranks) for value, ranks in scope.ranks if value in _SLOTS}
    known |= {"F": {ACE}} if "F" in cards else {}
    if word.kind == "TWOCARDS" and word.ranks[0] != word.ranks[1]:
        return ["ab"] if known.get("a") == {word.ranks[0]} and known.get("b") == {word.ranks[1]} else []
    is_pair = thing.name == "pair" or word.kind == "TWOCARDS"
    found = []
    for slot, ranks in known.items():
        if ranks <= set(word.ranks) and slot in cards:
            size = 2 if is_pair else thing.count or (cards.count(slot) if word.is_plural else 1)
            found += [slot * size] * (size <= cards.count(slot))
    return found


def naming_the_pair(play: Branch, when: tuple[str, ...], deck: Deck) -> Branch:
    """To keep five aces together is to put the pair in front, `when` every such hand has one."""
    if play.play != _NO_ACE_IN_FRONT or deck.passing(("quints = 1", "pairs = 0", *when)).any():
        return play
    return replace(play, play="front is pair of high pair")
