"""A rule's `also` permits a second split, which every part of the product accepts and shows."""

import io
import re
from random import Random

import pytest
from random_ways import PLAYS, TESTS, random_way_text
from support import HEAD, JACKS_AND_FOURS, ROOT, bet_of, rule, shipped

from paigow_rules import audit, diff, load, quiz, validate
from paigow_rules.auditing.exhibits import Exhibit, LoggedHand, as_due
from paigow_rules.cards import parse_cards
from paigow_rules.importing.ruleset import import_text
from paigow_rules.language import LANGUAGES
from paigow_rules.library import practice
from paigow_rules.proof.lab_hands import lab_hands
from paigow_rules.wording.writer import write_way

EXAMPLE = ROOT / "examples/second-split.yaml"
FIRST, SECOND, NEITHER = "4c 4s", "Ah 9c", "Ah 2d"
LINE = "Also allowed for two pair, with a lone ace: keep both pairs in back."


@pytest.fixture(scope="module")
def choice():
    return load(EXAMPLE)


def test_set_gives_the_first_and_names_the_second(paigow):
    answer = paigow("set", EXAMPLE, JACKS_AND_FOURS, "--json").json
    assert (answer["front_ranks"], answer["second_split"]["front_ranks"]) == ("4-4", "A-9")
    assert "second_split" not in paigow("set", EXAMPLE, "Jh Jd 4c 4s Kh 9c 2d", "--json").json


def test_the_drill_and_the_quiz_take_either(choice):
    game = choice._ruleset.game
    verdicts = [practice.mark(game, JACKS_AND_FOURS, front) for front in (FIRST, SECOND, NEITHER)]
    assert [verdict.right for verdict in verdicts] == [True, True, False]
    assert "Also allowed" in practice.words_for_verdict(game, verdicts[2])
    seconds = {hand.answer.rule for hand in quiz(choice, seed=1).hands if hand.second_split}
    assert seconds == {"two-pair[3,1]"}
    assert [bool(hand.second_split) for hand in quiz(choice, since="foxwoods").hands] == [True]


def test_a_change_of_permission_alone_is_a_change(paigow, choice):
    found = diff("foxwoods", choice)
    (change,) = found.second_splits
    assert (found.same_way, found.differing, change.a_split) == (False, 0, None)
    kept = load(io.StringIO(EXAMPLE.read_text().replace("[split, split, split]", "[keep, split, split]")))
    assert change.hands == diff("foxwoods", kept).differing
    without = load(io.StringIO(EXAMPLE.read_text().replace("      also: keep and top single = A\n", "")))
    assert without.fingerprint != choice.fingerprint and diff("foxwoods", without).same_way
    shown = paigow("diff", "foxwoods", EXAMPLE)
    assert shown.status == 1 and f"differs for {change.hands:,} hands" in " ".join(shown.out.split())


def test_validate_points_from_or_to_also_and_warns_of_an_idle_permission(child):
    either = validate(child(rule("pairs = 2", "keep or split")))
    assert either.ok and "under 'also'" in either.hints[0]
    idle = validate(child(rule("pairs = 2", "split\n    also: front is pair of low pair")))
    assert not idle.hints and "idle-permission" in [problem.code for problem in idle.problems]


def test_the_papers_show_both_in_each_language(paigow, choice):
    assert LINE in paigow("show", EXAMPLE, "--words").out
    plain = shipped("foxwoods")._ruleset.game
    for language in LANGUAGES.values():
        lines, before = (
            str(write_way(game, language)).splitlines() for game in (choice._ruleset.game, plain)
        )
        assert len(set(lines) - set(before)) == 2 and language.say("way.define-also") in lines


def with_random_permissions(seed):
    random = Random(seed)

    def permitted(found):
        plays = [*PLAYS, "back is two pair", "back is straight", "back is flush or front is one pair"]
        also = " and ".join([*random.sample(TESTS, random.randint(0, 1)), f"({random.choice(plays)})"])
        also = also.format(low=random.choice("2345678"), high=random.choice("9TJQKA"))
        return f"{found[0]}    also: {also}\n" if random.random() < 0.4 else found[0]

    return load(io.StringIO(re.sub(r"(?m)^  - id: .*\n", permitted, random_way_text(seed))))


@pytest.mark.parametrize("seed", [None, pytest.param(2, marks=pytest.mark.whole_deck)])
def test_the_words_read_back_as_the_same_two_splits(choice, seed):
    ruleset = (choice if seed is None else with_random_permissions(seed))._ruleset
    imported = import_text(str(write_way(ruleset.game)), "Read back", ruleset, {})
    assert {line.status for line in imported.lines} == {"read"} and not imported.questions
    ours, theirs = ruleset.game, imported.ruleset.game
    assert ours.has_second_split.any() and (theirs.by_class.right == ours.by_class.right).all()
    assert (theirs.second.by_class.right == ours.second.by_class.right).all()


def test_an_audit_and_a_dispute_accept_either_and_settle_as_it_lay(choice, write):
    """The player's K-Q and two queens push with the first split, and lose to the second."""
    hand, player = JACKS_AND_FOURS.split(), "Ks Qd,Qh Qc 8c 5s 3h"
    rows = [
        f"{player},{front},{' '.join(card for card in hand if card not in front)},10,{outcome}"
        for front, outcome in ((FIRST, "push"), (SECOND, "lose"), (NEITHER, "lose"), (SECOND, "push"))
    ]
    log = write(
        "log.csv", "\n".join(["player_front,player_back,dealer_front,dealer_back,bet,outcome", *rows])
    )
    found = [(finding.line, finding.code) for finding in audit(choice, log).findings]
    assert found == [(4, "house-way"), (5, "wrong-outcome")]
    assert [finding.line for finding in audit("foxwoods", log).findings] == [3, 4, 5]
    cards = player.replace(",", " ")
    ruled = [
        choice.dispute(cards, hand, 10, front="Ks Qd", dealer_front=front) for front in (SECOND, NEITHER)
    ]
    assert [(len(each.findings), each.due.outcome) for each in ruled] == [(0, "lose"), (1, "push")]


def test_a_bet_on_the_dealers_front_reads_the_second_split_if_it_was_played(write):
    rules = load(write("a.yaml", EXAMPLE.read_text() + bet_of([("dealer (front top = A)", "3 to 1")])))
    ruled = [
        rules.dispute("Ks Qd Qh Qc 8c 5s 3h", JACKS_AND_FOURS, 10, dealer_front=front, side_bets={"mine": 5})
        for front in (FIRST, SECOND, NEITHER)
    ]
    assert [each.as_dealt.side_bets[0].returned for each in ruled] == [0, 20, 0]


def test_a_laboratory_is_told_of_the_second_split():
    game = load(
        io.StringIO(f"{HEAD}extends: foxwoods\n" + rule("pairs = 2", "split\n    also: keep"))
    )._ruleset.game
    two_pairs = [hand for hand in lab_hands(game) if hand.split.rule == "first"]
    seconds = [game.named_second_split(parse_cards(hand.cards)) for hand in two_pairs]
    assert two_pairs and all(
        set(second.front) in map(set, hand.other_fronts)
        for hand, second in zip(two_pairs, seconds, strict=True)
    )


def test_the_round_beside_a_finding_is_due_by_the_second_split_if_that_was_played(choice):
    player = LoggedHand(
        2, "", list(parse_cards("Ks Qd Qh Qc 8c 5s 3h")), [], False, 1000, None, None, None, {}
    )
    outcomes = [
        as_due(choice._ruleset.game, Exhibit("", 0, list(parse_cards(laid)), None, False, [player]))
        .seats[0]
        .outcome
        for laid in ("Ah 9c Jh Jd 4c 4s 2d", "Ah 2d Jh Jd 4c 4s 9c")
    ]
    assert outcomes == ["lose", "push"]
