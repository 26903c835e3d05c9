"""Wordings that are easily misread. Each must mean what a plainer one does, or be marked unread."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from support import shipped

from paigow_rules.importing.ordering import claimed, in_order
from paigow_rules.wording.reader.manual import read_manual
from paigow_rules.wording.reader.rewording import REWRITES, reworded
from paigow_rules.wording.reader.statements import KIND_TESTS, Deck, sample_of_classes
from paigow_rules.wording.reader.tokens import words_of

BANDS = "Low is 2-6, medium is 7-10.\n"


@pytest.fixture(scope="module")
def deck():
    return Deck(shipped("trump-plaza")._ruleset.game.ranking, sample_of_classes())


def plays(text, deck):
    """The play that each class of hands gets, or "" if it gets none."""
    manual = read_manual(text, deck)
    assert [line.faults for line in manual.lines if line.faults] == []
    found = np.full(len(deck.passing(())), "", dtype=object)
    for entries in in_order(manual, deck).values():
        for entry, hands in zip(entries, claimed(entries, deck), strict=True):
            found[hands] = str(entry.branch.play)
    assert found.any()
    return found


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Three of a kind other than aces: keep in back", "Three of a kind, 2s to kings: keep in back"),
        ("Three of a kind (except aces) stays in back", "Three of a kind, 2s to kings: keep in back"),
        ("Four of a kind, 5s & under: keep", "Four of a kind, 2s to 5s: keep"),
        ("Four of a kind between 7s and 10s: split", "Four of a kind, 7s to 10s: split"),
        ("Five aces with kings - kings in front", "Five aces with a pair of kings: put the kings in front"),
        ("STR / FLUSH / STR FLUSH: best front", "Straight or flush: play the best front"),
        ("STRAIGHT / FLUSH / STR. FLUSH: best front", "Straight or flush: play the best front"),
        ("Two pr. w. an ace: keep", "Two pair with an ace: keep"),
        (
            "A straight or flush (this includes straight flushes and royals): play the best front",
            "Straight or flush: play the best front",
        ),
        (
            "Straight or flush:\n  The dealer is to make the best low hand that leaves one of them in back",
            "Straight or flush: play the best front",
        ),
        (
            "Two pair: split if it has a lone ace, a pair of aces, or jacks or above with 6s or above.",
            "Two pair with an ace: split\nTwo pair, the higher pair aces: split\n"
            "Two pair, jacks or above with 6s or above: split",
        ),
        (
            BANDS + "Two pair, low and low, or low and medium, together with a king: keep",
            BANDS + "Two pair, low and low with a king: keep\nTwo pair, low and medium with a king: keep",
        ),
        (
            "Two pair: keep together if both pairs are 6s or lower and you have an ace (or the joker) too.",
            "Two pair, both pairs 6s or lower, with an ace: keep together",
        ),
        (
            "Two pair: split, provided that with an ace the pairs shall be kept together",
            "Two pair: split unless you have an ace",
        ),
        (
            "Two pair: split as follows.\n  Both pairs 6s or lower: never split.\n"
            "  All others: split unless you have an ace.",
            "Two pair: split unless you have an ace.\nTwo pair, both pairs 6s or lower: keep.",
        ),
        (
            "Quads with another pair or trips stay down. Otherwise, 2s through 5s stay down. "
            "Any other quads get split.",
            "Quads with a pair or trips: keep.\nQuads, 2s to 5s: keep.\nQuads, 6s to aces: split.",
        ),
        (
            "Two pair\nHigher pair | Single ace | No single ace\n6s or lower | Together | Together\n"
            "7s-10s | Together | Split",
            "Two pair, higher pair 6s or lower: keep.\n"
            "Two pair, higher pair 7s-10s: split unless you have an ace.",
        ),
        (
            "Quads, 7 thru 10: split\n  Any quads with a pair or trips: keep together",
            "Quads with a pair or trips: keep together\nQuads, 7 thru 10: split",
        ),
        ("Full house, pr of 2s + AK: keep together", "Full house with a pair of 2s and A-K: keep together"),
        (
            "Three of a kind\nAces? Play one in front. Two sets? Play a pair from the higher set in front.",
            "Three aces: one ace in front.\nTwo sets: a pair from the higher set in front.",
        ),
        (
            "Two pair\nAlways split aces and any pair. Always split face cards and a pair of 7s or higher. "
            "Split all other two pair hands unless you have an ace.",
            "Two pair, aces with any pair: split.\nTwo pair, face cards with 7s or higher: split.\n"
            "Two pair: split unless you have an ace.",
        ),
        ("Quads: split unless lone A or side pair/trips", "Quads: split unless you have an ace or a pair"),
        (
            "Ref\tHand\tRule\n3a\tThree pair\tHighest pair in front\n3b\tFull house\tSplit",
            "TG-1.01: Three pair: highest pair in front.\nTG-1.02: Full house: split.",
        ),
        (
            "Two pair: split. Both pairs stay in back, however, when you have an ace.",
            "Two pair: split unless you have an ace.",
        ),
        (
            "Five aces: the low hand shall consist of two aces or, if you hold two kings, the kings.",
            "Five aces: two aces in front.\nFive aces with a pair of kings: the kings in front.",
        ),
        (
            "Quads 7s-10s are split (keep together with a lone ace)",
            "Quads, 7s to 10s: split unless you have a lone ace",
        ),
        ("Quads 7-10 = split (Hi w/ ace or any pair)", "Quads 7-10: split unless you have an ace or a pair"),
        (
            "With a straight or flush, we play the best front.\nWe split a full house.",
            "Straight or flush: best front.\nFull house: split.",
        ),
        (
            "Quads: keep four 2s to 6s together, and keep four 7s to 10s with a lone ace.",
            "Quads, 2s to 6s: keep.\nQuads, 7s to 10s, with a lone ace: keep.",
        ),
        (
            "Straights and flushes\nWith a six-card straight, play the best front.",
            "Straight with no flush: play the straight with the best front.",
        ),
        (
            "Quads: split, unless A pair can go in front.",
            "Quads: split, unless a pair can go in front.",
        ),
        (
            "Two pair: split.\nSet two pair this way even if you can see a straight or flush.",
            "Two pair: split, even with a straight or flush.",
        ),
        (
            "Straight or flush:\n  - With no pair: best front.\nPage 2 of 3\nLucky Star Casino Manual\n"
            "  - With one pair: best front.",
            "Straight or flush:\n  - With no pair: best front.\n  - With one pair: best front.",
        ),
        (
            "Two pair\n  Always split:\n    - aces with any pair\n    - both pairs jacks or better",
            "Two pair, aces with any pair: split.\nTwo pair, both pairs jacks or better: split.",
        ),
        (
            "Two pair: keep with a lone ace, with a pair of 2s, or with both pairs 10s or lower.",
            "Two pair with a lone ace: keep.\nTwo pair with a pair of 2s: keep.\nTwo pair, both pairs 10s "
            "or lower: keep.",
        ),
        (
            "Quads: four 2s to 5s stay together only with a king, four 6s to 9s stay together only with an "
            "ace.",
            "Quads, 2s to 5s: keep only with a king.\nQuads, 6s to 9s: keep only with an ace.",
        ),
        (
            BANDS + "Two pair: with two low pairs or a low and a medium, keep them together.",
            BANDS + "Two pair, low and low: keep.\nTwo pair, low and medium: keep.",
        ),
        (
            BANDS + "Two pair: keep if they consist of two low pairs, or of a low pair and a medium "
            "pair, and an ace is available for the low hand.",
            BANDS + "Two pair, low and low with an ace: keep.\nTwo pair, low and medium with an ace: keep.",
        ),
        (
            "Two pair of tens or better: split.",
            "Two pair, both pairs 10s or better: split.",
        ),
        (
            "Two pair, higher pair jacks to kings: split if the other pair is 6s or above.",
            "Two pair, higher pair jacks to kings, lower pair 6s or above: split.",
        ),
        (
            "Quads: sevens through tens are split. With an ace, keep them together.",
            "Quads, 7s to 10s: split unless you have an ace.",
        ),
        (
            "Quads, aces: split unless you have 7s or better.",
            "Quads, aces: split unless you have a pair of 7s or better.",
        ),
        (
            "Two pair: split. Except: single ace = keep.",
            "Two pair: split unless you have an ace.",
        ),
        (
            "Three of a kind is only split when it is aces.",
            "Three of a kind: keep.\nThree aces: one ace in front.",
        ),
        (
            "Quads with a pair, keep: the pair goes in front.",
            "Quads with a pair: keep.",
        ),
        (
            "A full house is always divided, with the pair going to the two-card hand.",
            "Full house: split.",
        ),
        (
            "Straight or flush: with both a straight and a flush, play the best front.",
            "Straight with a flush: keep a straight or flush with the best front.",
        ),
        (
            "Straight or flush: don't break a royal unless you can improve the front to a king or better.",
            "Royal flush: break it only if the front improves to a king or better.",
        ),
        (
            "Straight or flush: best front, except that with one pair of 10s to kings, keep the pair in "
            "back.",
            "Straight or flush: best front.\nStraight or flush with one pair of 10s to kings: keep the "
            "pair in back.",
        ),
        (
            "Two pair. Class A pairs are kings to jacks. Class B pairs are tens to sevens. Class C pairs "
            "are sixes to deuces.\n  Class B with class C: keep.",
            BANDS + "Two pair, medium and low: keep.",
        ),
        (
            "Use the first line that fits.\nTwo pair with aces: split.\nTwo pair with a lone king: keep.",
            "Two pair with a lone king: keep.\nException: two pair with aces: split.",
        ),
        (
            "Two pair\n  Do you have an ace?\n    Yes: keep.\n    No: split.",
            "Two pair: split unless you have an ace.",
        ),
        (
            "Straights and flushes\n  Two pair and full houses come before this rule.",
            "Straight or flush with two pair or a full house: ignore the straight or flush.",
        ),
        (
            "Quads: split unless there is a side pair, a king or an ace.",
            "Quads: split unless a king or better can go in front.",
        ),
        ("Quads: keep w/ K, A or pair; else split", "Quads: split unless a king or better can go in front."),
        (
            "Two pair\nKicker | 2-6 | J-A\nAce | Keep | Split",
            "Two pair, 2s to 6s, with an ace: keep.\nTwo pair, jacks to aces, with an ace: split.",
        ),
        (
            "Quads\n  Got another pair? Keep them.\n  Queens or better: split.",
            "Quads with a pair: keep.\nQuads, queens or better: split.",
        ),
        ("Quads: if its rank is jack, queen or king, split.", "Quads, jacks to kings: split."),
        (
            "Straights and flushes\nPlay the best front.\nWith a full house, split it.",
            "Straight or flush: best front.\nFull house: split.",
        ),
        ('Two pair with aces: split.\n"Keep" leaves both pairs high.', "Two pair with aces: split."),
        (
            "Straights and flushes\n1. No pair: best front.\n2. One pair: keep it in back.\n"
            "Full house\nSplit.",
            "Straight or flush with no pair: best front.\nStraight or flush with one pair: keep it in back.\n"
            "Full house: split.",
        ),
        (
            "Two pair: split unless (a) both pairs are 6s or lower, or (b) you have an ace.",
            "Two pair: split unless both pairs are 6s or lower, or if you have an ace",
        ),
        (
            "Two pair: keep if (a) both pairs are 6s or lower, and (b) you have an ace.",
            "Two pair, both pairs 6s or lower, with an ace: keep",
        ),
        (
            "Quads: (a) 2s to 6s: keep; (b) 7s or better: split.",
            "Quads, 2s to 6s: keep\nQuads, 7s or better: split",
        ),
        (
            "Two pair: split aces from any other pair. Never split when both pairs are 6s or lower.",
            "Two pair, the higher pair aces: split\nTwo pair, both pairs 6s or lower: keep",
        ),
        (
            "Two pair: 6s or lower: keep. Anything else (including aces): split.",
            "Two pair, both pairs 6s or lower: keep\nTwo pair, the higher pair 7s or better: split",
        ),
        (
            "Two pair: if the higher pair is jacks or higher, split. If it is 7s to 10s, keep.",
            "Two pair, the higher pair jacks or better: split\nTwo pair, the higher pair 7s to 10s: keep",
        ),
        (
            "Two pair: split unless it has a high enough card.\n  Higher pair 3s to 5s: a queen or better",
            "Two pair, the higher pair 3s to 5s: split unless you have a queen or better",
        ),
        (
            "Two pair. The house either keeps both pairs or splits.\n  Both pairs 6s or lower: keep",
            "Two pair, both pairs 6s or lower: keep",
        ),
        (
            "Two pair: split\nQuads alone: treat as two pairs of equal rank and follow the two pair rules",
            "Two pair: split\nQuads alone: split",
        ),
        (
            "When is four of a kind split?\nNever if the hand also has a pair.",
            "Four of a kind with a pair: keep",
        ),
        (
            "THREE OF A KIND\nTwo sets: a pair from the higher set in front.\nAll others: keep.",
            "Two sets of trips: a pair from the higher set in front\nThree of a kind: keep",
        ),
        (
            "Straight or flush: keep on the bottom whichever one frees the two best cards for the top.",
            "Straight or flush: play the best front",
        ),
        (
            "Straight or flush: play the best front\n  With two pair: the straight or flush rule is applied",
            "Straight or flush: play the best front\n  With two pair: keep the straight or flush",
        ),
    ],
)
def test_a_wording_means_what_its_plain_form_does(text, plain, deck):
    assert (plays(text, deck) == plays(plain, deck)).all()


@pytest.mark.parametrize(
    "text",
    [
        "Two pair: split*",
        "Two pair: split, unless A-9, A-Q or A-K can go on top.",
        "Two pair: split at dusk.",
        "Two pair: baby pairs stay together.",
        "2-6 -> keep",
        "Two pair: split 9s, split 8s.",
        "Quads: split. Small ones are kept.",
        "Straight or flush: best front. This holds with two pair too.",
        "Straight or flush: best front. Use this rule with two pair.",
        "Straight or flush: best front. The two pair rule does not apply.",
        "Quads 7s-10s are split; with an ace keep them together.",
        "Full house: split unless you have the joker/a flush.",
        "Two pair: not always split.",
        "Two pair: split if necessary.",
        "Two pair: split unless you have a king, an ace or a pair.",
        "Two pair: split when exactly one pair is jacks or better.",
        "Two pair: keep together with a queen or lower.",
        "Two pair: keep the higher pair in back.",
        "Two pair: split the higher pair.",
        "Two pair: split unless an ace goes in back.",
        "Two pair: split. This rule does not apply with the joker.",
        "Straight: if ace-joker is the only pair, play the hand as one pair.",
        "Straight or flush: when two pair is split, keep the best front.",
        "Two pair: the straight takes priority.",
        "Two pair: use the straight rule with care.",
        "Straight or flush: play the one with the lowest front.",
        "Straight or flush: the rank of the straight does not matter.",
        "Full house: with two pairs, use the lower or the higher.",
        "Quads: 2s to 6s are kept. 7s to 10s are split. With an ace, keep them.",
        "Two pair: split, except 10s or lower with an ace and 6s or lower with a king.",
        "Lower quads are never split.",
        "Two pair: never split 6s or lower with a king, or 7s through 10s with an ace.",
        "Quads: keep 2s to 6s with a queen; otherwise split unless you have an ace.",
        "Two pair: keep if (a) both pairs are 6s or lower, (b) you have an ace.",
        "Two pair: keep if you don't have (a) an ace or (b) a king.",
        "Two pair, 7s to 10s: keep or split.",
        "Two pair. The house may either keep or split.",
        "Two pair. The house either keeps both pairs or splits by playing the higher pair in front.",
        "Four of a kind: treat as three pair and follow the two pair rules.",
        '"Split", in relation to two pairs, means to place the higher pair in the front hand.',
        "Straight or flush: keep on the top whichever one frees the two best cards for the bottom.",
        "Two pair: usually split.",
        "Two pair: keep if the pairs total 9 or less.",
        "Lay your second and third highest cards aside.",
        f"Two pair: {'pair with pair or pair and ' * 40}split.",
    ],
)
def test_a_line_that_is_not_wholly_understood_is_unread(text, deck):
    assert [line.status for line in read_manual(text, deck).lines] == ["unread"]


def test_a_flush_is_given_up_only_for_a_better_front_and_a_straight_flush_is_left_alone(deck):
    found = plays(
        "Straight or flush: play the strongest type. Exceptions:\n"
        "  Flush: play a straight instead if it gives a better front of at least king high.",
        deck,
    )
    lone = deck.passing([*KIND_TESTS["no-pair"], "can play (back is straight and front >= K high)"])
    has_a_straight_flush = deck.passing(["can play (back is one of (straight flush, royal flush))"])
    has_a_flush = deck.passing(["can play (back is flush)"]) & ~has_a_straight_flush
    assert set(found[lone & has_a_flush]) == {"back is flush or back is straight"}
    assert set(found[lone & has_a_straight_flush]) <= {"back is straight flush", "back is royal flush"}


def test_each_rewrite_changes_the_wording_that_it_is_there_for():
    def without(wording):
        return reworded(words_of(wording), [one for other, one in REWRITES.items() if other != wording])

    assert [wording for wording in REWRITES if without(wording) == reworded(words_of(wording))] == []


def test_an_unread_sentence_holds_back_the_hands_of_its_paragraph(deck):
    (line,) = read_manual("Full house: split. We spare a pair of deuces.", deck).lines
    assert line.is_qualifying and "full-house" in [scope.kind for scope in line.doubts]


def test_a_heading_that_was_not_read_holds_back_the_hands_below_it(deck):
    heading, below = read_manual("On Sundays, split unless told:\n  Full house: keep.", deck).lines
    assert (heading.status, below.status) == ("unread", "read")
    assert heading.is_qualifying and "full-house" in [scope.kind for scope in heading.doubts]


def test_otherwise_holds_its_hands_back_after_a_line_that_was_not_read(deck):
    _, first, _ = read_manual("Two pair\n  Baby pairs stay together.\n  Otherwise split.", deck).lines
    assert first.is_qualifying and "two-pair" in [scope.kind for scope in first.doubts]


def test_every_line_of_a_garbled_manual_gets_a_status(deck):
    chance = random.Random(1)
    for path in sorted((Path(__file__).parent / "more_manuals").iterdir()):
        lines = [line for line in path.read_text("utf-8").splitlines() if line.strip()]
        pieces = re.findall(
            r"\s+|\w+|\S", "\n".join(lines[(start := chance.randrange(len(lines))) : start + 3])
        )
        for _ in range(3):
            pieces[chance.randrange(len(pieces))] = f" {chance.choice(pieces).strip()} "
        text = "".join(pieces)
        numbers = [number for line in read_manual(text, deck).lines for number in line.numbers]
        assert sorted(numbers) == [at for at, line in enumerate(text.splitlines(), 1) if line.strip()]
