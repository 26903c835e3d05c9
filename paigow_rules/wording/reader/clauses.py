"""Join a sentence's parsed stretches into rules, each with its exceptions."""

from __future__ import annotations

from dataclasses import dataclass, field

from .parsing import Parse, Phrase, Unreadable
from .plays import ACTIONS
from .rewording import fits
from .stretches import Stretch


@dataclass
class Clause:
    """A play with its cases. Each inner list of `cases` holds alternatives, and `excluded` are left out."""

    cases: list[list[tuple[Phrase, bool]]] = field(default_factory=list)
    play: Phrase | None = None
    excluded: list[Phrase] = field(default_factory=list)

    def add(self, case: Phrase, follows: bool, joints: tuple[str, ...] = ()) -> None:
        if "OR" in joints and self.cases:
            self.cases[-1].append((case, follows))
        else:
            self.cases.append([(case, follows)])


@dataclass
class Rule:
    """ "For `head`: `main` if ..., unless `exceptions`, otherwise `rest`"."""

    head: Clause = field(default_factory=Clause)
    main: Clause = field(default_factory=Clause)
    exceptions: list[Clause] = field(default_factory=list)
    rest: list[Clause] = field(default_factory=list)
    only_if: bool = False
    standing: int = 0


class Misjoined(Unreadable):
    def __init__(self) -> None:
        super().__init__("It is not clear how its parts are joined.")


def _with_listed_conditions(stretches: list[Stretch], reading: tuple[Parse, ...]) -> list[Stretch]:
    """In "if A, if B, or if C", the comma means what the last joint does.

    With no such joint, both must hold, but only if the first names a hand or the second compares fronts.
    """
    joined = list(stretches)
    for at in reversed(range(1, len(joined))):
        is_listed = (
            joined[at].joints == ("COMMA", "IF")
            and "IF" in "".join(joined[at - 1].joints)
            and not reading[at - 1].play
        )
        if is_listed and not reading[at].play:
            last = [
                joint
                for stretch in joined[at + 1 : at + 2]
                for joint in stretch.joints
                if joint in ("OR", "AND")
            ]
            narrows = fits("WITH? KIND/TRIPS/QUADS", joined[at - 1].words) or fits(
                ".* IMPROVES .*", joined[at].words
            )
            if not (last or narrows):
                raise Misjoined
            joined[at] = joined[at]._replace(joints=(*(last or ["AND"]), "IF"))
    return joined


def rules_of(stretches: list[Stretch], reading: tuple[Parse, ...]) -> tuple[Clause, list[Rule]]:
    """The label before a colon, and the rules after it."""
    stretches = _with_listed_conditions(stretches, reading)
    label, rules = Clause(), [Rule()]
    clause = rules[0].head
    for (joints, _), (before, play, after) in zip(stretches, reading, strict=True):
        rule, given = rules[-1], set(joints)
        follows = bool(given & {"IF", "ONLYIF", "UNLESS", "EXCEPT"})
        if rule.main.play is None:
            if "EXCLUDING" in given and rule.head.cases and not given & {"COLON", "SEMICOLON"}:
                if not before or clause is not rule.head:
                    raise Misjoined
                clause.excluded.append(before)
                before, given = None, set()
            if "COLON" in given and len(rules) == 1 and clause is rule.head:
                label = Clause(label.cases + clause.cases, excluded=label.excluded + clause.excluded)
                rule.head = clause = Clause()
            if "OTHERWISE" in given and rule.head.cases:
                raise Misjoined
            rule.standing = 1 if "EXCEPT" in given else -1 if "OTHERWISE" in given else rule.standing
            if "ONLYIF" in given or ("UNLESS" in given and not before):
                raise Misjoined
            if "UNLESS" in given:
                rule.exceptions.append(clause := Clause())
            if before:
                clause.add(before, follows or rule.standing > 0, joints)
            if play:
                rule.main.play, clause = play, rule.main
        elif "OTHERWISE" in given:
            rule.rest.append(clause := Clause(play=play))
            if before:
                clause.add(before, True)
        elif given & {"UNLESS", "EXCEPT"}:
            if (
                clause.play
                and clause is not rule.main
                and (clause.cases or rule.rest)
                and "UNLESS" in given
                and "OR" not in given
            ):
                raise Misjoined
            rule.exceptions.append(clause := Clause(play=play))
            if before:
                clause.add(before, True)
        elif clause.play is None and not ("SEMICOLON" in given and "THEN" not in given and play):
            if before and not follows:
                raise Misjoined
            if before:
                clause.add(before, True, joints)
            clause.play = play
        elif (before and follows and not play and not given & {"SEMICOLON", "OPEN", "AND"}) or (
            before and not play and follows and "AND" in given and clause.cases
        ):
            if "OR" in given and not clause.cases:
                raise Misjoined
            if clause.cases and not given & {"COMMA", "AND", "OR"} and clause is rule.main:
                raise Misjoined
            clause.add(before, True, joints)
            rule.only_if |= "ONLYIF" in given and clause is rule.main
        elif not before and clause.play and play and not follows and not after and not starts_a_rule(play):
            clause.play = Phrase("play", (clause.play, play))
        elif "ONLYIF" in given or ("IF" in given and not (before and len(given) > 1)):
            raise Misjoined
        else:
            rules.append(Rule(standing=int("OPEN" in given)))
            if before:
                rules[-1].head.add(before, follows or "OPEN" in given)
            rules[-1].main.play, clause = play, rules[-1].main if play else rules[-1].head
        if after:
            clause.add(after, True)
    if any(rule.main.play is None for rule in rules[1:]) or any(
        not (c.cases or (c.play and starts_a_rule(c.play))) for r in rules for c in r.exceptions
    ):
        raise Misjoined
    if any(other.play is None for rule in rules for other in rule.rest) or (
        rules[0].main.play is None and rules[0].exceptions
    ):
        raise Misjoined
    return label, rules


def starts_a_rule(play: Phrase) -> bool:
    """ "Split jacks through kings" names hands of its own, where "the third goes in front" carries on."""
    action = play.inside(*ACTIONS)[0]
    has_ranks = any(word.kind == "RANKS" and (word.is_plural or len(word.ranks) > 1) for word in action.words)
    return (
        action.rule == "the_one"
        or any(word.value == "may" for word in action.words)
        or (action.rule in ("kept", "split") and (has_ranks or bool(action.inside("band_alone"))))
    )
