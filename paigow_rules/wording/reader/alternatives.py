"""Tell how far each "or" and each comma of a case reaches."""

from __future__ import annotations

import re
from itertools import product

from .parsing import Phrase, Unreadable

TESTS = ("holds", "lacks", "ranked", "they_are", "can_do", "regardless", "improves", "choice")
_PICKING_A_PAIR = ("HIGHER", "LOWER", "TOP", "BOTTOM", "NO")


def choices_of(case: Phrase, *, tightly: bool) -> list[list[Phrase]]:
    """A case as lists of tests, of which one list must hold."""
    tests, joints = list[Phrase](), list[set[str]]()
    joint: set[str] = set()
    for part in case.parts:
        if isinstance(part, Phrase) and part.rule in TESTS:
            tests, joints, joint = [*tests, part], [*joints, joint], set()
        elif isinstance(part, Phrase) and part.rule == "joint":
            joint = {word.kind for word in part.words}
    if any(
        not joint and test.words[-1].kind in ("OTHER", "ANY")
        for test, joint in zip(tests, joints[1:], strict=False)
    ):
        raise Unreadable("It is not clear which hands it is about.")
    for before, after, joint in zip(tests, tests[1:], joints[1:], strict=False):
        if joint == {"SLASH"} and not all(
            test.first("HIGH", "MIDDLE", "LOW", "ANY") or any(word.ranks for word in test.words)
            for test in (before, after)
        ):
            raise Unreadable("The stroke could mean “and” or “or”.")
    # In "no pair, one pair or trips", the commas mean "or".
    for at in reversed(range(1, len(tests))):
        is_list = all(_is_plain_kind(test) for test in tests[at - 1 : at + 1])
        if (
            is_list
            and (
                "OR" in joints[at]
                or (
                    joints[at] <= {"COMMA", "WITH"}
                    and "COMMA" in joints[at]
                    and joints[at + 1 : at + 2] == [{"OR"}]
                )
            )
        ) or (joints[at] == {"OR", "WITH"} and "WITH" in joints[at - 1]):
            joints[at] = {"OR"}
    if any(joint == {"COMMA", "OR", "WITH"} for joint in joints) and case.words[0].kind == "WITH":
        last = joints.index({"COMMA", "OR", "WITH"})
        if not _is_plain_kind(tests[0]):
            joints = [
                {"COMMA", "OR"} if "COMMA" in one and at < last else one for at, one in enumerate(joints)
            ]
    # So they do in "an ace, a pair of aces, or two high pairs", unless its parts could describe one hand.
    first, last_word = tests[0].words[0], tests[-1].words[-1]
    lists_things = first.after_a or (first.kind == "RANKS" and not (first.is_plural or first.value))
    if (
        lists_things
        and last_word.value == "list"
        and last_word.after_a
        and joints[1:] == [{"COMMA"}] * (len(tests) - 1)
    ):
        # The "or" of "a pair, a king or an ace" is inside its last terminal.
        joints[-1] = {"COMMA", "OR"} if len(tests) > 1 else joints[-1]
    ors = [
        at
        for at, joint in enumerate(joints)
        if joint == {"COMMA", "OR"} or (joint == {"OR"} and lists_things)
    ]
    if ors and not (case.first(*_PICKING_A_PAIR) or tests[0].first("KIND", "TRIPS", "QUADS", "RUN")):
        last = ors[0]
        joints = [
            {"COMMA", "OR"} if at < last and joint == {"COMMA"} else joint for at, joint in enumerate(joints)
        ]
    alternatives: list[list[list[Phrase]]] = []
    for at, (test, joint) in enumerate(zip(tests, joints, strict=True)):
        is_next_pair = (
            not tightly and joint == {"COMMA"} and len(alternatives[-1]) == 2 and len(tests) % 2 == 0
        )
        if not alternatives or is_next_pair or ("OR" in joint and not (tightly and joint == {"OR"})):
            alternatives.append([[test]])
        elif "OR" in joint:
            alternatives[-1][-1].append(test)
        elif joint == {"COMMA"} and {"COMMA", "OR"} in joints[at:] and not _is_plain_kind(tests[at - 1]):
            raise Unreadable("It is not clear whether the commas in its list mean “and” or “or”.")
        else:
            alternatives[-1].append([test])
    # In "two pair, A, or B", both are about two pair.
    if len(alternatives[0]) > 1 and len(alternatives[0][0]) == 1 and _is_plain_kind(tests[0]):
        for groups in alternatives[1:]:
            if not groups[0][0].first("KIND", "TRIPS", "QUADS", "RUN"):
                groups.insert(0, [tests[0]])
    # In "A, or B, with a king", the king goes with both, unless A has such an ending of its own.
    is_bare = {"COMMA", "OR"} not in joints
    endings = [
        test
        for test, joint in zip(tests, joints, strict=True)
        if joint == {"COMMA", "WITH"}
        or ("OR" not in joint and joint and (is_bare or "COMMA" in joint) and _is_about_lone_cards(test))
    ]
    starts = [at for at, group in enumerate(alternatives[-1]) if endings and group[0] is endings[0]]
    if starts and len(alternatives) > 2 and "WITH" not in joints[tests.index(endings[0])]:
        raise Unreadable("It is not clear how far its last condition reaches.")
    for groups in alternatives[:-1] if starts else ():
        groups += alternatives[-1][starts[0] :]
    if sum(len(group) > 1 for groups in alternatives for group in groups) > 3:
        raise Unreadable("It has too many alternatives to follow.")
    choices = [
        list(chosen) for groups in alternatives for chosen in product(*map(_with_lacks_shared, groups))
    ]
    # In "10s with an ace and 6s with a king", the "and" joins two cases.
    if any(re.search("LG+L", "".join("GL"[_is_about_lone_cards(test)] for test in one)) for one in choices):
        raise Unreadable("It is not clear whether its “and” means “or”.")
    return choices


def _with_lacks_shared(group: list[Phrase]) -> list[Phrase]:
    if len(group) > 1 and group[0].rule == "lacks":
        raise Unreadable("It is not clear how far “no” reaches.")
    return group


def _is_about_lone_cards(test: Phrase) -> bool:
    is_one_card = any(word.ranks and word.after_a and not word.is_plural for word in test.words)
    return test.rule == "can_do" or (not test.first("PAIR") and bool(is_one_card or test.first("LONE")))


def _is_plain_kind(test: Phrase) -> bool:
    return test.rule == "holds" and [word.kind for word in test.words] in (
        ["KIND"],
        ["TRIPS"],
        ["QUADS"],
        ["PAIR"],
    )
