"""Bring a sentence's terminals into the few shapes that the grammar knows, without changing what it says.

Each rewrite is a pattern over the names of the terminals, and the groups of it that stay, in their new order.
A name in capitals among them is a terminal that is put in.
"""

from __future__ import annotations

import re

from .tokens import Word

_CLAUSE = r"(?:(?!COMMA|SEMICOLON|COLON|OPEN|CLOSE|OTHERWISE|UNLESS)\w+ )*"
_THING = r"(?:(?:PAIR|TRIPS|NUMBER|RANKS|CARD|OF|HIGHER|LOWER|THEM|OTHER) )+"
_KINDS = r"(?:(?:KIND|TRIPS|QUADS|COMMA|OR|AND) )+"
_BELOW_A_RUN = r"(?:KIND|PAIR) OR (?:WITH )?TRIPS "

_REWRITES: list[tuple[str, tuple[int | str, ...]]] = [
    # A reason, or a pointer to other lines, adds nothing: "since the other cards supply a pair".
    (rf"(?:COMMA )?BECAUSE {_CLAUSE}(?=$|SEMICOLON)", ()),
    (r"(?:COMMA )?(?:SUBJECT|FOLLOW) (?:(?:UNKNOWN|NUMBER|RANKS)? ?CLOSE (?:AND |TO )?)+$", ()),
    (r"^NOTWITHSTANDING (?:(?!COMMA)\w+ )*COMMA ", ("EXCEPT",)),
    # "Even with a straight" says that runs don't matter. Any other "even if" adds nothing.
    (rf"(?:COMMA |OPEN )?REGARDLESS {_CLAUSE}RUN {_CLAUSE}(?:CLOSE )?", ("RUNSTOO",)),
    (r"^(DOIT )REGARDLESS ", (1,)),
    (rf"(?:COMMA |OPEN )?REGARDLESS {_CLAUSE}(?:CLOSE )?", ()),
    (r"(?:COMMA )?RUN (?:ORNOT|OR NO RUN) ", ("RUNSTOO",)),
    # "(including royals)" after a run, and "(any pair qualifies)" after a front.
    (r"(RUN )(?:OPEN|COMMA) (?:UNKNOWN |COMMA )*(?:INCLUDING )?RUN (?:ALSO )?CLOSE ", (1,)),
    (r"(RUN )OPEN RUN INCLUDING CLOSE ", (1,)),
    (r"(RUN )(?:COMMA )?INCLUDING RUN (?:COMMA (?=IS))?", (1,)),
    (r"(?:OPEN|COMMA) (?:ANY )?PAIR (?:ALSO )?QUALIFIES (?:ALSO )?(?:CLOSE )?", ()),
    (r"(?:OPEN|COMMA) (?:FRONT CLOSE|BACK CLOSE) ", ()),
    (r"(PAIR |TRIPS |CARD )OFRANK_HIGHER ", ("HIGHER", 1)),
    (r"(PAIR |TRIPS |CARD )OFRANK_LOWER ", ("LOWER", 1)),
    (r"(TRIPS )TWICE ", ("TWOTRIPS",)),
    # "Take a pair from the higher set and put it in front."
    (rf"(PUT {_THING})(?:COMMA )?AND PUT THEM (FRONT |LOW |BACK |HIGH )", (1, 2)),
    (rf"(PUT {_THING})(?:COMMA )?(?:AND )?PUT (FRONT |BACK )", (1, 2)),
    # "Play a straight instead of a flush" gives the flush up.
    (r"(?:PUT|KEEP) (RUN )(?:BACK )?INSTEADOF (RUN )", ("SPLIT", 2, 1)),
    (
        r"(?:COMMA )?INSTEADOF (?:SPLIT |KEEP |PUT )?(?:RUN |THEM |PAIR )?(?:BACK )?"
        r"(?=$|COMMA|IF|ONLYIF|SEMICOLON)",
        (),
    ),
    # "You need an ace to keep them."
    (rf"NEED ({_CLAUSE}?)(KEEP {_CLAUSE})", (2, "ONLYIF", "WITH", 1)),
    # "They are kept with an ace, and split if not."
    (rf"(?:COMMA )?(?:AND|SEMICOLON) (?:IS )?((?:SPLIT|KEEP) {_CLAUSE})OTHERWISE $", ("OTHERWISE", 1)),
    # "Three aces, one of which goes in front with the best single."
    (r"(NUMBER |HIGHER |LOWER )OF (?=PUT|JOINS|IS PUT)", (1,)),
    (rf"({_THING})JOINS ({_CLAUSE}?)(FRONT |LOW )", (1, "AND", 2, 3)),
    (r"INCLUDING ", ("WITH",)),
    (r"(?:COMMA )?RUN NOTWITHSTANDING ", ("RUNSTOO",)),
    # "Another pair, 10s or better, ..."; "2s as the pair"; "the cards ranking second and third".
    (r"((?:PAIR|TRIPS|QUADS) )COMMA (RANKS )COMMA (?=CAN|KEEP|IS|PUT)", (1, 2)),
    (r"(RANKS )AS (PAIR )(?!FRONT|BACK|LOW|HIGH|PUT)", (2, "IS", 1)),
    (r"(CARD )(ORDINAL AND ORDINAL )", (2, 1)),
    (r"RULE ((?:OR|AND) (?:KIND|TRIPS|QUADS) RULE )", (1,)),
    # "Two aces go in front, unless you have kings, in which case the kings do."
    (r"((?:FRONT|LOW) (?:COMMA )?(?:UNLESS|EXCEPT) (?:\w+ )*?THEN (?:RANKS|THEM|PAIR) )$", (1, "FRONT")),
    # "It is the highest pair that goes there"; "the best front, a pair if you can".
    (rf"THEM IS ({_THING}PUT )", (1,)),
    (r"(HIGHER FRONT )COMMA PAIR IF CAN $", (1,)),
    # "Aces are the exception: ..."; "two pair takes precedence over a straight".
    (r"^((?:\w+ )+?)DIFFERENT (COLON |COMMA |SEMICOLON )", ("EXCEPT", 1, "COLON")),
    (rf"^({_KINDS})(?:RULE )?OVERRIDES (RUN )$", (2, "COLON", "FOLLOW", 1, "RULE")),
    # "One of three aces goes in front"; "only three aces get broken: ..."; "two or three pair".
    (r"(EXCEPT )(NUMBER )OF (NUMBER RANKS )(PUT )", (1, "WITH", 3, "COMMA", 2, 4)),
    (r"^(NUMBER RANKS )SPLIT (COLON )", ("EXCEPT", 1, 2)),
    (r"COMMA (WITH HIGHER (?:OTHER |LONE )?CARD )$", (1,)),
    (r"(CARD )BOTH (IS RANKS )", (1, 2)),
    # "The pair goes in front, or the higher pair when there are two" is what a full house does anyway.
    (r"(PAIR PUT FRONT )COMMA OR HIGHER (?:PAIR )?IF WITH NUMBER $", (1,)),
    (r"(PAIR |KIND )COMMA (OF RANKS )(?:COMMA )?", (1, 2)),
    (r"(SAME )AS RUN $", (1,)),
    (r"(AND (?:LOW|MIDDLE|HIGH) )SLASH (?=(?:LOW|MIDDLE|HIGH) AND)", (1, "OR")),
    (r"(HIGHER FRONT )THEM (CAN )$", (1, 2)),
    (r"(COMMA )CHOICE (WHICHEVER )", (1, 2)),
    # "Use the pair as the front"; "make that the front"; "whichever leaves the best cards in front".
    (r"AS (FRONT |BACK )", (1,)),
    (r"(COMMA )GIVES (FRONT )$", (1, "PUT", "THEM", 2)),
    (r"(WHICHEVER (?:RUN )?(?:GIVES|KEEP) HIGHER )(?:NUMBER )?CARD (?:FRONT|LOW) ", (1, "FRONT")),
    # "Of two pairs, the higher"; "if of rank 7 to 10"; "aces up:"; "neither pair is above 6".
    (r"(^|SEMICOLON )OF ((?:KIND|NUMBER RANKS) COMMA )", (1, "WITH", 2)),
    (r"(IF )OF (RANKS )", (1, "THEM", "IS", 2)),
    (r"^(RANKS )FRONT (COLON )", ("HIGHER", "PAIR", 1, 2)),
    (r"NEITHER (PAIR )(?:IS )?(RANKS )", ("BOTH", 1, "IS", "NEVER", 2)),
    (r"NEITHER ", ("NO",)),
    (r"SEMICOLON IF COMMA (IF )", ("EXCEPT", 1)),
    # "If the other three cards hold a pair"; "a pair for the front from the other three".
    (r"(IF )OTHER (?:NUMBER )?CARD (?:WITH|GIVES) (?=PAIR)", (1, "WITH")),
    (r"(PAIR FRONT )OF OTHER NUMBER (?:CARD )?", (1,)),
    # "Unless the others are A-K, which then go in front" only names the other play.
    (r"(UNLESS (?:\w+ )*TWOCARDS )COMMA (?:IS |PUT |THEN )+FRONT $", (1,)),
    # A line for runs covers one pair and three of a kind, whether or not it says so.
    (
        rf"^((?:(?!KIND|PAIR|TRIPS)\w+ )*(?:BACK|FRONT) )COMMA (?:ALSO IF |WITH )+{_BELOW_A_RUN}(?:IS )?$",
        (1,),
    ),
    # "(See the two pair rule)" after a play.
    (rf"(AS KIND )OPEN FOLLOW {_KINDS}RULE CLOSE ", (1,)),
    # "Put up the best front" names the front twice.
    (r"(PUT )FRONT (HIGHER FRONT )", (1, 2)),
    (r"(COMMA )(?:COMMA )+", (1,)),
    (r"^COMMA ", ()),
]
_STARTING_A_RULE = ("KEEP", "SPLIT", "NEVER", "PUT", "RANKS", "WITH")
_PUT_IN = {"TWOTRIPS": Word("KIND", "two sets", "two-trips")}


def as_several_rules(words: list[Word]) -> list[Word]:
    """The words, with a semicolon for each comma or "and" before "keep", "split" or "play"."""
    joints = {at for at, word in enumerate(words[:-1]) if word.kind in ("COMMA", "AND") and at}
    starts = {at for at in joints if words[at + 1].kind in _STARTING_A_RULE}
    acted = next(
        (at for at, word in enumerate(words) if word.kind in ("KEEP", "SPLIT", "FRONT", "BACK", "RULE")),
        len(words),
    )
    return [
        word._replace(kind="SEMICOLON") if at in starts and at > acted else word
        for at, word in enumerate(words)
    ]


def reworded(words: list[Word]) -> list[Word]:
    for pattern, kept in _REWRITES:
        # Each rewrite shortens the sentence or uses up a word, so a few rounds are enough.
        for _ in range(4):
            kinds = "".join(f"{word.kind} " for word in words)
            match = re.search(rf"(?<![A-Z_]){pattern}", kinds)
            if match is None or not match[0]:
                break
            new = []
            for part in kept:
                if isinstance(part, str):
                    new.append(_PUT_IN.get(part) or Word(part, ""))
                else:
                    new += words[kinds[: match.start(part)].count(" ") : kinds[: match.end(part)].count(" ")]
            words = (
                words[: kinds[: match.start()].count(" ")] + new + words[kinds[: match.end()].count(" ") :]
            )
    return words
