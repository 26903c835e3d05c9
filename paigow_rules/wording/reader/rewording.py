"""Bring a sentence's terminals into the few shapes that the grammar knows, without changing what it says.

Each rewrite is a pattern over the names of the terminals, and the groups of it that stay, in their new order.
A name in capitals among them is a terminal that is put in.
"""

from __future__ import annotations

import re

from .lexicon import Word, terminals_of

_CLAUSE = r"(?:(?!COMMA|SEMICOLON|COLON|OPEN|CLOSE|OTHERWISE|UNLESS)\w+ )*"
_THING = r"(?:(?:PAIR|TRIPS|NUMBER|RANKS|CARD|OF|HIGHER|LOWER|THEM|OTHER) )+"
_KINDS = r"(?:(?:KIND|TRIPS|QUADS|COMMA|OR|AND) )+"
_POINTER = r"(?:(?:RULE|OPEN|CLOSE|UNKNOWN|NUMBER|RANKS|AND|TO|BACK) )*"
_IDLE = r"(?:(?:CHAT|IS|THEM|PUT|WITH|GIVES|AND|OF|ALSO|CAN|IGNORE|IF|NUMBER) )*"
_SMALL_TALK = rf"{_IDLE}CHAT {_IDLE}"
_A_NAMED_PAIR = r"(?:(?:PAIR OF |NUMBER )?RANKS |TWOCARDS |PAIR )"
_THE_HIGHER_OF_TWO = (
    r"(?:OR )?HIGHER (?:PAIR |NUMBER )?(?:OF (?:KIND|NUMBER) |(?:COMMA )?IF (?:WITH |IS )?(?:NUMBER|KIND) )"
)
_KIND = r"(?:KIND|TRIPS|QUADS) "
_RANKED = r"(?:RANKS|LOW|MIDDLE|HIGH) (?:CARD )?"
_BAND = r"(?:LOW|MIDDLE|HIGH) (?:PAIR )?"
_BELOW_A_RUN = r"(?:KIND|PAIR) OR (?:WITH )?TRIPS "

_REWRITES: list[tuple[str, tuple[int | str, ...]]] = [
    # Beside four of a kind, a pair may always come from three of a kind.
    (
        r"(PAIR (?:OF )?(?:OTHER )?)(?:COMMA|OPEN) (?:OR|INCLUDING) (?:NUMBER (?:CARD )?|PAIR )(?:PUT "
        r")?OF TRIPS "
        r"(?:OF TRIPS )?(?:COMMA |CLOSE )?",
        (1,),
    ),
    (r"(PAIR )OPEN (?:NUMBER|PAIR) (?:PUT )?OF TRIPS QUALIFIES CLOSE ", (1,)),
    (r"PAIR OF OTHER (?!CARD|NUMBER|PAIR|TRIPS)", ("OTHER", "PAIR")),
    # An alternative in brackets stands for the words just before it, and not for all of its clause.
    (r"OPEN (OR (?:(?!COMMA|IF|UNLESS|OPEN|CLOSE|FRONT|BACK|PUT|HIGHER)\w+ )+)CLOSE (?!$)", (1,)),
    # "(See the two pair rule)" after a play.
    (rf"(AS KIND )OPEN FOLLOW {_KINDS}RULE CLOSE ", (1,)),
    # A reason, or a pointer to other lines, adds nothing: "since the other cards supply a pair".
    (rf"(?:COMMA )?BECAUSE {_CLAUSE}(?=$|SEMICOLON)", ()),
    (r"(?:COMMA )?(?:SUBJECT|FOLLOW) (?:(?:UNKNOWN|NUMBER|RANKS)? ?CLOSE (?:AND |TO )?)+$", ()),
    (r"^NOTWITHSTANDING (?:(?!COMMA)\w+ )*COMMA ", ("EXCEPT",)),
    (rf"^REGARDLESS {_POINTER}COMMA ", ("EXCEPT",)),
    (rf"^RULE {_POINTER}NEVER FOLLOW (IF (?:\w+ )+THEN )", ("EXCEPT", 1)),
    (r"(?:COMMA )?COLON (EXCEPT COLON )(?:COLON )?$", (1,)),
    (r"(?:SEMICOLON |COMMA )AND OTHERWISE $", ()),
    (r"(?:COMMA )?AND (?:IS )?(OTHERWISE )", (1,)),
    (r"(SPLIT )(?:COMMA )EXCEPT (COLON )(?=NUMBER)", (1, 2)),
    # Small talk: "students often miss this:", "three pair is easy:".
    (rf"COMMA THEN {_SMALL_TALK}(?=COLON $|OPEN)", ()),
    (rf"(^|COLON |SEMICOLON |COMMA |OPEN ){_SMALL_TALK}(?:COLON |SEMICOLON |COMMA |$|(?=CLOSE))", (1,)),
    (rf"^({_KINDS}|RUN ){_SMALL_TALK}(?=COLON|$)", (1,)),
    (rf"^(?:PAIR )?{_SMALL_TALK}(?:(?:PAIR|OTHER) {_IDLE})?(?:COLON )?$", ()),
    (rf"^({_KIND}COLON ){_SMALL_TALK}{_KIND}(?:COLON )?$", (1,)),
    (r"OPEN CLOSE ", ()),
    (r"(RUNSTOO )(?:COMMA )?RUNSTOO ", (1,)),
    (r"COMMA (RUNSTOO )", (1,)),
    (rf"^({_KIND})OTHERWISE (COLON )", (1, 2)),
    (r"(^|COLON )(BACK |TOGETHER )(?=COMMA|SEMICOLON|$|WITH|IF|UNLESS|EXCEPT|ONLYIF)", (1, "KEEP", 2)),
    (r"(WHICHEVER )NUMBER CARD ", (1,)),
    (r"((?:PAIR|TRIPS|KIND) )(?:IS )?WITH THEM (?=COMMA|$|COLON|SEMICOLON)", (1,)),
    (r"(IF (?:OTHER )?PAIR OR TRIPS )(?:CAN )?GIVES PAIR (?:FRONT |LOW )?", (1,)),
    (r"(?:COMMA |OPEN )(?:ANY )?PAIR INCLUDING (?:CLOSE )?", ("OR", "PAIR")),
    (r"(PAIR )OPEN OR HIGHER PAIR CLOSE ", ("HIGHER", 1)),
    (r"(HIGHER )(?:NUMBER )?CARD (?:KEEP|GIVES) (RUN BACK )", (1, "FRONT", "WITH", 2)),
    (
        rf"OPEN ({_A_NAMED_PAIR})(?:FRONT |LOW )?(?:COMMA )?IFSO CLOSE ",
        ("EXCEPT", "WITH", 1, "THEN", 1, "FRONT"),
    ),
    # "Low and high; medium and medium: ..."; "one pair / two pair".
    (
        rf"({_BAND}(?:WITH|AND|SLASH) {_BAND})SEMICOLON (?={_BAND}(?:WITH|AND|SLASH) |RANKS (?:WITH|AND) )",
        (1, "COMMA", "OR"),
    ),
    (rf"^({_KIND})SLASH ({_KIND})$", (1, "OR", 2)),
    (r"^((?:KEEP|PUT) )?(RUN (?:KEEP|GIVES) HIGHER FRONT )$", ("KEEP", 2)),
    (r"BACK (?:PUT|KEEP|GIVES) (WHICHEVER )", ("KEEP", 1)),
    # "You have: ...", "You play: ...", "Exception 2: ...".
    (r"^(?:WITH|PUT) COLON ", ()),
    (r"^(EXCEPT )NUMBER (COLON )", (1, 2)),
    (r"NEVER (?:IS )?KEEP (?:THEM )?TOGETHER (?=$|SEMICOLON)", ("SPLIT",)),
    (r"(SPLIT )NO (RANKS )$", (1, "UNLESS", "WITH", 2)),
    (rf"NEED ({_CLAUSE})(?:COMMA )?(OTHERWISE SPLIT )", ("KEEP", "IF", "WITH", 1, 2)),
    (
        r"(COLON |COMMA )(?:DOIT |THEM PUT )?(?<!BACK COMMA )"
        r"(ONLYIF (?:\w+ )+OTHERWISE (?:\w+ )*(?:RULE|AS KIND|FOLLOW KIND) )",
        (1, "KEEP", 2),
    ),
    (r"AS IF (RUN )NOTTHERE ", ("IGNORE", 1)),
    # The reader takes these for granted: a tie goes to the run, and the joker is an ace.
    (r"(?:^|SEMICOLON |COMMA )TIE (?:COMMA )?(?:KEEP|PUT) (?:WITH )?RUN (?:BACK )?$", ()),
    (r"OPEN JOKER (?:QUALIFIES|INCLUDING) (?:ALSO )?CLOSE ", ()),
    (
        rf"({_RANKED})((?:IS )?KEEP (?:TOGETHER |BACK )?)((?:ONLYIF|IF) {_CLAUSE})"
        rf"SEMICOLON ({_RANKED})COMMA (?=IF|ONLYIF)",
        (1, 2, 3, "SEMICOLON", 4, 2),
    ),
    (r"(OR )OF ", (1,)),
    (
        r"(^|OPEN )((?:LOWER|LOW) (?:PAIR )?(?:PUT )?(?:FRONT|LOW) )(?:COMMA )?"
        r"(IF SPLIT )(?:THEM |COMMA )?(?=CLOSE|$)",
        (1, 3, "COMMA", 2),
    ),
    (r"^WITH (QUADS )COMMA (TRIPS (?:PUT|MEANS|FOLLOW) (?:AS )?PAIR )$", (2,)),
    (r"(?:SPLIT|PUT) (THEM )?(?:AS )?SPLIT ", ("SPLIT",)),
    (r"^REST (?:IS )?(?=SPLIT|KEEP)", ("OTHERWISE",)),
    (r"((?:IF|ONLYIF) )HIGHER CARD PUT (FRONT )", (1, "IMPROVES", 2)),
    (r"GIVES HIGHER (FRONT )(?:IS |OF )(RANKS |TWOCARDS )", ("IMPROVES", 1, 2)),
    (r"(THEM )(?:IS )?(PUT )(?=ONLYIF|IF|UNLESS)", (2, 1)),
    (r"ONLYTIME ((?:\w+ )+?)IS IF ", (1, "ONLYIF")),
    # "Split 6s to 8s unless ..., and 9s to jacks unless ..." leaves its verb out the second time.
    (
        rf"(SPLIT |KEEP )({_RANKED}(?:UNLESS|ONLYIF|IF) {_CLAUSE})"
        rf"COMMA (?:AND )?({_RANKED}(?:UNLESS|ONLYIF|IF) )",
        (1, 2, "SEMICOLON", 1, 3),
    ),
    # "Keep the pair in back and give up the straight"; "a royal may be broken to play a flush".
    (r"(PAIR (?:BACK|HIGH) )AND SPLIT RUN ", (1,)),
    (r"SPLIT RUN AND ((?:KEEP|PUT) (?:PAIR|AS KIND) )", (1,)),
    (r"(RUN )CAN IS SPLIT (?:PUT |GIVES )?((?:OTHER |LOWER )?RUN )(?=ONLYIF)", ("SPLIT", 1, 2)),
    (r"(?:THEM )?(SPLIT RUN )TO (?=RUN)", (1,)),
    (rf"(SPLIT )(RUN RUN ONLYIF {_CLAUSE})COMMA AND (RUN ONLYIF )", (1, 2, "SEMICOLON", 1, 3)),
    # "Three pair and full houses follow their own rules, even with a straight"; "it never plays over them".
    (r"(KIND )AND (KIND (?:RULE )?(?:FOLLOW|IS PUT|IS FOLLOW|OVERRIDES) )", (1, "OR", 2)),
    (
        rf"^(?:THEM (?:NEVER PUT|IS NEVER PUT) INSTEADOF |NEVER IF (?:ALSO |WITH )*)({_KINDS})$",
        ("WITH", 1, "COMMA", "IGNORE", "THEM"),
    ),
    (rf"^({_KINDS})(?:RULE )?OVERRIDES (?:RULE|THEM) $", ("WITH", 1, "COMMA", "IGNORE", "THEM")),
    # "This does not apply with two pair"; "unless the rule for two pair applies, ...".
    (
        rf"(^|EXCEPT )(?:RULE )?NEVER (?:FOLLOW|PUT) (?:IF |ALSO |WITH )*({_KINDS})$",
        (1, "WITH", 2, "COMMA", "IGNORE", "THEM"),
    ),
    (
        rf"^UNLESS ({_KINDS})RULE FOLLOW COMMA ((?:\w+ )+)$",
        (2, "EXCEPT", "WITH", 1, "COMMA", "FOLLOW", "RULE"),
    ),
    # "Kings in front if you have them"; "two aces in front, or kings if you can".
    (rf"COMMA OR (?:PUT )?({_A_NAMED_PAIR})(?:FRONT |LOW )?IFSO ", ("EXCEPT", "WITH", 1, "THEN", 1, "FRONT")),
    (
        rf"(?:PUT )?({_A_NAMED_PAIR})(?:PUT )?(?:FRONT |LOW )(?:COMMA )?IFSO ",
        ("IF", "WITH", 1, "THEN", 1, "FRONT"),
    ),
    (rf"(?:PUT )?FRONT ({_A_NAMED_PAIR})IFSO ", ("IF", "WITH", 1, "THEN", 1, "FRONT")),
    (rf"({_A_NAMED_PAIR})COMMA IFSO COMMA ", ("WITH", 1, "COMMA", 1)),
    (r"(HIGHER FRONT )(?:COMMA |OPEN )PAIR IFSO (?:CLOSE )?", (1,)),
    (r"(RUN (?:BACK )?)(?:COMMA )?IFSO ", (1,)),
    # "The pair (the higher, if there are two)".
    (r"(PAIR FRONT COMMA )PUT (HIGHER IF (?:WITH |IS )NUMBER )$", (1, 2)),
    (rf"(PAIR )((?:\w+ ){{0,3}}?)(?:OPEN|COMMA) {_THE_HIGHER_OF_TWO}(?:CLOSE |COMMA |$)", ("HIGHER", 1, 2)),
    (rf"^(?:PUT )?{_THE_HIGHER_OF_TWO}$", ("WITH", "TWOPAIR", "COMMA", "HIGHER", "PAIR", "FRONT")),
    # "They are kept with an ace, and split if not."
    (rf"(?:COMMA AND|COMMA|AND|SEMICOLON) (?:IS )?((?:SPLIT|KEEP) {_CLAUSE})OTHERWISE $", ("OTHERWISE", 1)),
    # "Kept with an ace in front, otherwise split" gives a condition, and not what goes with them.
    (rf"((?:BACK|HIGH|TOGETHER|KEEP) )(WITH {_CLAUSE}(?:COMMA |SEMICOLON )?OTHERWISE )", (1, "IF", 2)),
    (r"(RUN )IS NEVER SPLIT ", (1, "IS", "KEEP")),
    (r"(NUMBER CARD )OFRANK_HIGHER ", (1, "OF", "HIGHER")),
    # "Side pair/trips"; "kings over 6s"; "as line 11".
    (r"(PAIR )SLASH (TRIPS )", (1, "OR", 2)),
    (rf"^({_KIND}COMMA RANKS )INSTEADOF (RANKS |ANY )", (1, "WITH", 2)),
    (r"(COLON )AS (RUN )RULE $", (1, "KEEP", 2)),
    (r"(HIGHER FRONT )(?:THEM )?CAN KEEP (?=$|COMMA|RUNSTOO|SEMICOLON)", (1,)),
    (r"((?:IF|COMMA) (?:RANKS|OTHER|ANY OTHER|KIND|KIND IS) COMMA )WITH (?=(?:\w+ )+(?:FRONT|BACK) $)", (1,)),
    (r"(COMMA )WHICHEVER $", ()),
    (r"(FRONT )COMMA INCLUDING PAIR OF TRIPS ", (1,)),
    # "High over low"; "check for a flush"; "two aces or, with kings, the kings".
    (r"(^|COMMA )(RANKS |HIGH |MIDDLE |LOW )INSTEADOF (?=HIGH|MIDDLE|LOW|ANY)", (1, 2, "WITH")),
    (r"^CHAT ((?:KIND|RUN|TRIPS|QUADS) )$", (1,)),
    (r"OR COMMA (IF (?:\w+ )+RANKS COMMA RANKS )$", ("EXCEPT", 1, "FRONT")),
    (
        r"(SPLIT )OPEN (?:BOTH )?(?:HIGH|BACK) (WITH (?:(?!CLOSE|FRONT|BACK|LOW)\w+ )+)CLOSE ",
        (1, "UNLESS", 2),
    ),
    # "Drop from a flush to a straight" gives the flush up.
    (r"PUT OF (RUN )((?:ANY )?(?:OTHER |LOWER )?RUN )", ("SPLIT", 1, 2)),
    # "Even with a straight" says that runs don't matter. Any other "even if" adds nothing.
    (rf"(?:COMMA |OPEN )?REGARDLESS {_CLAUSE}RUN {_CLAUSE}(?:CLOSE )?", ("RUNSTOO",)),
    (rf"^({_KINDS})(?:IS )?(?:PUT |FOLLOW )+(?:RULE )?RUNSTOO $", ("WITH", 1, "COMMA", "IGNORE", "ANYRUN")),
    (rf"^PUT ({_KINDS})(?:SAME |RULE )?RUNSTOO $", ("WITH", 1, "COMMA", "IGNORE", "ANYRUN")),
    (r"^(DOIT )REGARDLESS ", (1,)),
    (rf"(?:COMMA |OPEN )?REGARDLESS {_CLAUSE}(?:CLOSE )?", ()),
    (r"(?:COMMA )?RUN (?:ORNOT|OR NO RUN) ", ("RUNSTOO",)),
    # "(including royals)" after a run, and "(any pair qualifies)" after a front.
    (r"(RUN )(?:OPEN|COMMA) (?:UNKNOWN |COMMA )*(?:INCLUDING )?RUN (?:ALSO )?CLOSE ", (1,)),
    (r"(RUN )OPEN (?:RUN INCLUDING|INCLUDING RUN AND RUN) CLOSE ", (1,)),
    (r"(RUN )(?:COMMA )?INCLUDING RUN (?:COMMA (?=IS))?", (1,)),
    (r"((?:TWOCARDS|RANKS) )(?:OPEN|COMMA) INCLUDING (?:ANY )?PAIR (?:CLOSE |COMMA )?", (1, "OR", "PAIR")),
    (r"(?:OPEN|COMMA) (?:ANY )?PAIR (?:ALSO )?QUALIFIES (?:ALSO )?(?:CLOSE )?", ()),
    (r"(?:OPEN|COMMA) (?:FRONT CLOSE|BACK CLOSE) ", ()),
    (r"(PAIR |TRIPS |CARD )OFRANK_HIGHER ", ("HIGHER", 1)),
    (r"(PAIR |TRIPS |CARD )OFRANK_LOWER ", ("LOWER", 1)),
    (r"(TRIPS )(?:COMMA )?TWICE ", ("TWOTRIPS",)),
    # "High quads and four aces"; "low with low, and low with high"; "aces and whatever".
    (r"(QUADS )AND (NUMBER RANKS )", (1, "OR", 2)),
    (rf"({_BAND}(?:WITH|AND) {_BAND})COMMA (?:AND )?(?={_BAND}(?:WITH|AND) )", (1, "COMMA", "OR")),
    (r"(RANKS (?:AND |WITH |UP )?)WHICHEVER (?=COLON)", (1, "ANY")),
    (rf"({_KIND}COMMA (?:{_KIND}COMMA )*{_KIND})(?:COMMA )?AND ({_KIND})", (1, "OR", 2)),
    # "The cards left over"; "the higher set supplies a pair"; "kings in front, otherwise aces".
    (r"(CARD )OTHER (?=PUT|FRONT|LOW|GIVES|IS|$)", (1,)),
    (r"(HIGHER (?:TRIPS )?)(?:IS SPLIT )?(?:GIVES|PUT) (PAIR (?=FRONT|LOW))", (2, "OF", 1)),
    (rf"((?:FRONT|LOW) (?:COMMA |SEMICOLON )?OTHERWISE {_A_NAMED_PAIR})$", (1, "FRONT")),
    (rf"(PUT FRONT (?:\w+ )+OTHERWISE )((?:LOW|LOWER) PAIR |{_A_NAMED_PAIR})$", (1, 2, "FRONT")),
    # "The lower pair is the one that goes in front"; "if it gives a better front than the straight would".
    (r"IS WHICHEVER (PUT )", (1,)),
    (r"(HIGHER FRONT )THAN RUN (?:GIVES )?$", (1,)),
    # "Don't play a straight over two pair."
    (
        rf"^NEVER (?:PUT|KEEP) (RUN )(?:INSTEADOF|WITH|IF WITH) ({_KINDS})(?:RULE )?$",
        ("WITH", 2, "COMMA", "IGNORE", 1),
    ),
    (
        r"^(PUT |KEEP )?OF (?:KEEP|GIVES|PUT) (RUN BACK )COMMA PUT WHICHEVER GIVES (HIGHER FRONT )$",
        ("KEEP", 2, "WITH", 3),
    ),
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
    (
        rf"NEED ({_CLAUSE}?)(KEEP {_CLAUSE}?)(?=$|COMMA|SEMICOLON|OTHERWISE|AND (?:QUADS|RANKS))",
        (2, "ONLYIF", "WITH", 1),
    ),
    # "Three aces, one of which goes in front with the best single."
    (r"(NUMBER |HIGHER |LOWER )OF (?=PUT|JOINS|IS PUT)", (1,)),
    (rf"({_THING})JOINS ({_CLAUSE}?)(FRONT |LOW )", (1, "AND", 2, 3)),
    (r"(CHOICE )(?:COMMA|OPEN) INCLUDING CHOICE (RUN )(?:CLOSE )?", (1, 2)),
    (r"(?<!COMMA )(?<!OPEN )INCLUDING ", ("WITH",)),
    (r"(?:COMMA )?AND SAME (?:RUNSTOO )?$", ()),
    (r"^SAME AS RUN COMMA EXCEPT ", ()),
    (rf"(RANKS |{_KIND})(?:IS )?PUT WITH ({_CLAUSE}(?:FRONT|LOW|BACK) )", (1, "THEN", 2)),
    (
        rf"({_BAND}SLASH {_BAND})(?:COMMA AND |COMMA |AND )(?={_BAND}SLASH |RANKS (?:WITH|AND|SLASH) )",
        (1, "COMMA", "OR"),
    ),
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
    # "Aces are the exception: ..."; "two pair takes precedence over a straight".
    (r"^((?:\w+ )+?)DIFFERENT (COLON |COMMA |SEMICOLON )", ("EXCEPT", 1, "COLON")),
    (rf"^({_KINDS})(?:RULE )?OVERRIDES (RUN )$", (2, "COLON", "FOLLOW", 1, "RULE")),
    # "One of three aces goes in front"; "only three aces get broken: ..."; "two or three pair".
    (r"(EXCEPT )(NUMBER )OF (NUMBER RANKS )(PUT )", (1, "WITH", 3, "COMMA", 2, 4)),
    (r"^(NUMBER RANKS )SPLIT (COLON )", ("EXCEPT", 1, 2)),
    (r"COMMA (WITH HIGHER (?:OTHER |LONE )?CARD )$", (1,)),
    (r"(CARD )BOTH (IS RANKS )", (1, 2)),
    (r"(PAIR |KIND )COMMA (OF RANKS )(?:COMMA )?", (1, 2)),
    (r"(SAME )AS RUN $", (1,)),
    (r"(AND (?:LOW|MIDDLE|HIGH) )SLASH (?=(?:LOW|MIDDLE|HIGH) AND)", (1, "OR")),
    (r"(HIGHER FRONT )THEM (CAN )$", (1, 2)),
    (
        rf"(ONLYIF {_CLAUSE})(?:COMMA )?AND ((?:QUADS )?RANKS )NEED ({_CLAUSE})$",
        (1, "SEMICOLON", 2, "KEEP", "ONLYIF", "WITH", 3),
    ),
    (r"(COMMA )CHOICE (WHICHEVER )", (1, 2)),
    # "Use the pair as the front"; "make that the front"; "whichever leaves the best cards in front".
    (r"AS (FRONT |BACK )", (1,)),
    (r"(COMMA )GIVES (FRONT )$", (1, "PUT", "THEM", 2)),
    (r"(WHICHEVER (?:RUN )?(?:GIVES|KEEP) HIGHER )(?:NUMBER )?CARD (?:FRONT|LOW) ", (1, "FRONT")),
    # "Of two pairs, the higher"; "if of rank 7 to 10"; "aces up:"; "neither pair is above 6".
    (r"(^|SEMICOLON )OF ((?:KIND|NUMBER RANKS) COMMA )", (1, "WITH", 2)),
    (r"(IF )OF (RANKS )", (1, "THEM", "IS", 2)),
    (r"^(RANKS )FRONT (COLON )", ("HIGHER", "PAIR", 1, 2)),
    (r"NEITHER (?:PAIR |IS )+(RANKS )", ("BOTH", "PAIR", "IS", "NEVER", 1)),
    (r"NEITHER ", ("NO",)),
    (r"SEMICOLON IF COMMA (IF )", ("EXCEPT", 1)),
    # "If the other three cards hold a pair"; "a pair for the front from the other three".
    (r"(IF )OTHER (?:NUMBER )?CARD (?:WITH|GIVES) (?=PAIR)", (1, "WITH")),
    (r"(PAIR FRONT )OF OTHER NUMBER (?:CARD )?", (1,)),
    # "Unless the others are A-K, which then go in front" only names the other play.
    (r"(UNLESS (?:\w+ )*(?:TWOCARDS|RANKS) )COMMA (?:IS |PUT |THEN )+(?:FRONT |LOW )?$", (1,)),
    # A line for runs covers one pair and three of a kind, whether or not it says so.
    (
        rf"^((?:(?!KIND|PAIR|TRIPS)\w+ )*(?:BACK|FRONT) )COMMA (?:ALSO IF |WITH )+{_BELOW_A_RUN}(?:IS )?$",
        (1,),
    ),
    # "(Takes priority over a straight)"; "disregard when holding two pair"; "skip the highest card".
    (r"OPEN (?:OVERRIDES RUN (?:RULE )?|FOLLOW RUNSTOO )CLOSE ", ("RUNSTOO",)),
    (r"(OPEN )FOLLOW (RUNSTOO )SEMICOLON ", (2, 1)),
    (rf"^(IGNORE )(?:IF|WITH) (?:WITH )?({_KINDS})$", ("WITH", 2, "COMMA", 1, "THEM")),
    (r"IGNORE (HIGHER CARD )(?=AND PUT NEXT)", ("KEEP", 1)),
    # "The front gets a pair"; "if your other cards are two kings".
    (r"(FRONT )GIVES (PAIR OF )", (1, "IS", 2)),
    (r"(^|COLON |COMMA )(?:IF )?(OTHER CARD IS )NUMBER (RANKS )", (1, "IF", 2, 3)),
    (
        r"(?:SAME AS|SAME|PUT FOLLOW|FOLLOW|PUT) (RUN )RULE (?=$|COMMA EXCEPT|EXCEPT|COMMA UNLESS|UNLESS)",
        ("KEEP", 1),
    ),
    (r"(OTHERWISE COLON )(RUN )RULE $", (1, "KEEP", 2)),
    (r"(SPLIT )COMMA NUMBER BOTH ", (1,)),
    (r"(HIGHER FRONT )OTHER $", (1,)),
    (r"^(?:CAN GIVES|THEM CAN IS GIVES|WITH) (CHOICE (?:OF )?RUN )$", (1,)),
    (r"^(WHICHEVER (?:GIVES|KEEP) HIGHER FRONT )(?:RUNSTOO )?$", (1,)),
    (r"(^|COMMA )IS (?=GIVES HIGHER)", (1,)),
    (r"^HIGH CARD (COLON )", ("NOPAIR", 1)),
    # "Aces are split, and so are kings."
    (
        r"((?:IS )?(?:NEVER )?(?:SPLIT|KEEP TOGETHER|KEEP) )(?:COMMA )?AND SAME ((?:(?!SPLIT|KEEP|"
        r"PUT)\w+ )*RANKS (?:(?!SPLIT|KEEP|PUT)\w+ )*)$",
        (1, "SEMICOLON", 2, 1),
    ),
    # "Never split: both pairs 6s or under"; "all others, including aces, are split"; "two pair rules apply".
    (
        r"^((?:NEVER )?SPLIT |KEEP (?:TOGETHER )?)(COLON )((?:(?!PUT|KEEP|SPLIT|FRONT|BACK|COLON)\w+ )"
        r"*RANKS (?:(?:WITH|ANY|PAIR|OTHER) )*)$",
        (3, 2, 1),
    ),
    (rf"^(OTHERWISE |REST (?:GIVES )?SPLIT )COMMA INCLUDING {_CLAUSE}(COMMA |$)", (1, 2)),
    (r"^REST (?:GIVES )?(?=SPLIT)", ("OTHERWISE",)),
    (r"^(OTHERWISE )(?:COMMA )?IS (?=SPLIT|KEEP)", (1,)),
    (rf"((?:COLON|COMMA|THEN) {_KINDS})(FOLLOW )$", (1, "RULE", 2)),
    (r"^(SPLIT )OTHERWISE (?=COMMA|$)", ("OTHERWISE", 1)),
    (rf"^(?:IF )?(?:WITH )?({_KINDS})COMMA RULE NEVER FOLLOW $", ("WITH", 1, "COMMA", "IGNORE", "THEM")),
    (rf"((?:FRONT|BACK) )COMMA INCLUDING IF (?:WITH )?{_BELOW_A_RUN}(?:IS )?$", (1,)),
    (r"(IF (?:WITH )?KIND (?:COMMA )?)THEM IS (HIGHER (?:NUMBER |PAIR )?)$", (1, "PUT", 2)),
    (r"(UNLESS (?:\w+ )+)COMMA AND (THEN )", (1, 2)),
    (r"(TRIPS COLON (?:PUT|KEEP) RUN BACK )COMMA (PAIR OR RANKS FRONT )$", (1, "WITH", 2)),
    (r"(PUT PAIR )(FRONT |LOW )(OF (?:HIGHER |LOWER )?TRIPS )", (1, 3, 2)),
    (r"(HIGHER (?:NUMBER CARD|FRONT) )OPEN PAIR (?:OR KIND|ORNOT) CLOSE ", (1,)),
    # "In back behind the two best cards"; "unless a pair of 7s can"; "from which the front is formed".
    (r"(BACK )BACK (NUMBER HIGHER (?:LONE |OTHER )?CARD )", (1, "WITH", 2, "FRONT")),
    (r"(FRONT (?:\w+ )+UNLESS (?:OTHER )?PAIR OF RANKS CAN )$", (1, "PUT", "FRONT")),
    (r"(PAIR OR TRIPS )COMMA OF FRONT IS PUT ", (1,)),
    (r"(^|COLON |COMMA |PUT )(NUMBER )OFRANK_HIGHER ", (1, 2, "OF", "HIGHER")),
    (rf"({_BAND})COMMA ({_BAND}(?:COMMA )?OR {_BAND})(?=COLON|KEEP|IS|SPLIT)", (1, "OR", 2)),
    # "If the higher pair is 6s ..., or if it is 7s ..."
    (r"((HIGHER PAIR )IS RANKS (?:(?!LOWER|OTHER|FRONT)\w+ )*OR IF )THEM (?=IS RANKS)", (1, 2)),
    # "Subparagraph (i) does not apply to two pair, which is set under its own paragraph."
    (
        rf"^RULE (?:OPEN \w* ?CLOSE )?NEVER FOLLOW (?:WITH )?({_KINDS}?)(?:COMMA (?:IS |FOLLOW |PUT )+"
        r"RULE (?:FOLLOW |WITH )*)?$",
        ("WITH", 1, "COMMA", "IGNORE", "THEM"),
    ),
    # "Put up the best front" names the front twice.
    (r"(PUT )FRONT (HIGHER FRONT )", (1, 2)),
    (r"(COMMA )(?:COMMA )+", (1,)),
    (r"^COMMA ", ()),
]
_STARTING_A_RULE = ("KEEP", "SPLIT", "NEVER", "PUT", "RANKS", "WITH")
_ENDING_A_SUBJECT = ("IS", "PUT", "KEEP", "SPLIT", "NEVER", "FOLLOW", "COLON")
_PUT_IN = {
    "TWOTRIPS": Word("KIND", "two sets", "two-trips"),
    "ANYRUN": Word("RUN", "run", "any"),
    "NOPAIR": Word("KIND", "high card", "no-pair"),
    "TWOPAIR": Word("KIND", "two pair", "two-pair"),
}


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


def as_alternatives(words: list[Word]) -> list[Word]:
    """The words, with "or" for each "and" in their subject, as in "low quads and four aces are kept"."""
    end = next((at for at, word in enumerate(words) if word.kind in _ENDING_A_SUBJECT), len(words))
    ands = [at for at in range(end) if words[at].kind == "AND"]
    ands = [at for at in ands if words[at - 1].kind == "COMMA"] or ands
    return [word._replace(kind="OR") if at in ands else word for at, word in enumerate(words)]


def closing_play(words: list[Word]) -> list[Word]:
    """The play that ends a sentence of one rule, for a next sentence that says "the same goes for kings"."""
    plays = [at for at, word in enumerate(words) if word.kind in ("SPLIT", "KEEP", "NEVER")]
    is_one_play = bool(plays) and plays[0] > 0 and words[plays[0] - 1].kind in ("IS", "COMMA", "THEN")
    return words[plays[0] :] if is_one_play and "SEMICOLON" not in (word.kind for word in words) else []


def with_what_it_is_needed_for(words: list[Word]) -> list[Word]:
    """After a line on what keeps a hand together, "7s to 10s need an ace" is about the same."""
    kinds = [word.kind for word in words]
    if "NEED" not in kinds or {"KEEP", "TOGETHER", "SPLIT", "BACK"} & set(kinds):
        return words
    return reworded([*words, Word("KEEP", "")])


def reworded(words: list[Word]) -> list[Word]:
    kinds = terminals_of(words)
    for pattern, kept in _REWRITES:
        # Each rewrite shortens the sentence or uses up a word, so a few rounds are enough.
        for _ in range(4):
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
            kinds = terminals_of(words)
    return words
