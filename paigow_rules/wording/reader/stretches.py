"""Cut a sentence at "unless", "if" and its other joints, and rank the parses of the stretches between."""

from __future__ import annotations

from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from .alternatives import TESTS
from .cases import names_a_hand
from .lexicon import Word
from .parsing import Parse, Phrase, Unreadable, parses_of
from .plays import ACTIONS
from .things import THINGS

_JOINTS = ("COLON", "SEMICOLON", "IF", "ONLYIF", "UNLESS", "EXCEPT", "OTHERWISE", "THEN", "OPEN", "CLOSE")
_EXCLUDING = (
    "except",
    "other than",
    "apart from",
    "aside from",
    "save",
    "excluding",
    "barring",
    "all but",
    "anything but",
    "with the exception of",
)
_MOST_STRETCHES, _MOST_READINGS, _SLACK = 12, 400, 6


class Stretch(NamedTuple):
    """The words between two joints. `joints` are those before it, with any "or" and "and" among them.

    EXCLUDING follows an EXCEPT that can take hands out of those just named, as "other than" does.
    """

    joints: tuple[str, ...]
    words: list[Word]


def stretches_of(words: list[Word]) -> list[Stretch]:
    found, joints, current = list[Stretch](), list[str](), list[Word]()
    for word, after in pairwise([*words, Word("SEMICOLON", ""), Word("", "")]):
        if word.kind not in _JOINTS:
            current.append(word)
            continue
        trailing = []
        while current and current[-1].kind in ("COMMA", "AND", "OR"):
            trailing.append(current.pop().kind)
        while current and current[0].kind in ("COMMA", "AND", "OR"):
            joints.append(current.pop(0).kind)
        if current:
            found.append(Stretch(tuple(joints), current))
            joints, current = [], []
        joints += [*trailing, word.kind]
        if word.text.startswith(_EXCLUDING) or (word.text == "but" and after.ranks):
            joints += ["EXCLUDING"] if word.kind == "EXCEPT" and after.kind != "COLON" else []
    if set(joints) & {"IF", "ONLYIF", "UNLESS", "EXCEPT"} and found:
        raise Unreadable("It stops short.")
    if "OTHERWISE" in joints and found:
        raise Unreadable("It is not clear what its last words refer to.")
    return found


def parsed(stretches: list[Stretch]) -> list[list[Parse]]:
    """The parses of each stretch."""
    if len(stretches) > _MOST_STRETCHES:
        raise Unreadable("It is too long to follow. Break it into shorter sentences.")
    if unknown := [
        word.text for stretch in stretches for word in stretch.words if word.kind in ("UNKNOWN", "CHAT")
    ]:
        raise Unreadable(f"It has words that are not known: {', '.join(list(dict.fromkeys(unknown))[:6])}.")
    found = [
        [parse for parse in parses_of(words) if not _is_strained(parse, joints)]
        for joints, words in stretches
    ]
    for stretch, parses in zip(stretches, found, strict=True):
        if not parses:
            raise Unreadable(
                f"These words are not understood: “{' '.join(word.text for word in stretch.words)}”."
            )
    return found


def _is_strained(parse: Parse, joints: tuple[str, ...]) -> bool:
    """Whether a parse fits the grammar, but not English."""
    before, play, _ = parse
    if play is None:
        return False
    # "Keep the higher pair in back" is not "keep; the higher pair in back".
    first, *others = play.parts
    is_bare = isinstance(first, Phrase) and [word.kind for word in first.words] == ["KEEP"]
    if is_bare and others and isinstance(others[0], Phrase) and others[0].rule == "placed":
        return True
    if isinstance(first, Phrase) and first.rule == "the_one" and others and not _is_a_joint(others[0]):
        return True
    # "Keep 2s to 6s, and keep 7s to 10s with an ace" is two rules.
    if len({word.ranks for word in play.words if word.ranks and word.is_plural}) > 1 and any(
        isinstance(part, Phrase) and part.rule in ("kept", "split") and part.first("RANKS") for part in others
    ):
        return True
    if before is None:
        return False
    # In "an ace goes in back", it is the ace that goes there.
    last, verb = before.words[-1], play.words[0]
    if last.ranks and last.after_a and verb.text in ("goes", "stays", "remains") and len(before.words) == 1:
        return True
    # With no "if" before them, "make the best front" are the words of a play.
    return bool(before.inside("improves")) and not {"IF", "ONLYIF", "UNLESS"} & set(joints)


def _is_a_joint(part: Phrase | Word) -> bool:
    return isinstance(part, Phrase) and part.rule == "then"


def starts_with_a_hand(parses: list[list[Parse]]) -> bool:
    return any(parse.before is not None and names_a_hand(parse.before) for parse in parses[0])


def plainest(stretches: list[Stretch], parses: list[list[Parse]]) -> list[tuple[int, tuple[Parse, ...]]]:
    """Each choice of a parse for every stretch that is not too far-fetched, plainest first, with its cost."""
    readings: list[tuple[int, tuple[Parse, ...]]] = [(0, ())]
    for choices, stretch, following in zip(parses, stretches, [*stretches[1:], None], strict=True):
        costs = [_cost(parse, stretch, following) for parse in choices]
        extras = [(cost - min(costs), parse) for cost, parse in zip(costs, choices, strict=True)]
        longer = [(cost + extra, (*start, parse)) for cost, start in readings for extra, parse in extras]
        readings = sorted((one for one in longer if one[0] <= _SLACK), key=itemgetter(0))
        if len(readings) > _MOST_READINGS:
            readings = [one for one in readings if one[0] < readings[_MOST_READINGS][0]]
    if not readings:
        raise Unreadable("Its words can be grouped in too many ways.")
    return readings


def _cost(parse: Parse, stretch: Stretch, following: Stretch | None) -> int:
    """How far-fetched a parse is: it counts the phrases, and more for those that need words left unsaid."""
    before, play, after = parse
    is_condition = bool(set(stretch.joints) & {"IF", "ONLYIF", "UNLESS"})
    cost = 4 * (play is not None and following is not None and "COLON" in following.joints)
    if before and play and not _follows_a_comma(play, stretch):
        cost += 1 if play.words[0].kind in ("PUT", "KEEP", "SPLIT", "NEVER") else 2
    if play and not before and is_condition:
        cost += 4
    for phrase in filter(None, parse):
        steps = phrase.inside(*TESTS, *ACTIONS)
        cost += (
            2 * len(steps)
            + len(phrase.inside(*THINGS))
            + len(phrase.inside("band_alone", "one_of", "the_one"))
        )
        cost += max(0, len(steps) - 1 - len(phrase.inside("joint", "then")))
        cost += 0 if is_condition else 9 * len(phrase.inside("improves"))
        for wish in phrase.inside("can_do"):
            place = phrase.parts.index(wish)
            is_led = (place == 0 and is_condition) or (
                place > 0
                and phrase.parts[place - 1] != _COMMA
                and (is_condition or phrase.words[0].kind == "WITH")
            )
            cost += 0 if is_led or wish.first("CAN", "CANNOT") else 5
    return cost + (after is not None)


def _follows_a_comma(play: Phrase, stretch: Stretch) -> bool:
    return any(word.kind == "COMMA" and after is play.words[0] for word, after in pairwise(stretch.words))


_COMMA = Phrase("joint", (Word("COMMA", ","),))
