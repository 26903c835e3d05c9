"""Tell which sense a word has, such as "set" or "hold", from its neighbours."""

from __future__ import annotations

from .lexicon import Word

_REACH = 60


def in_context(words: list[Word], last_side: str) -> list[Word]:
    """Settle the words that have two uses by their neighbours."""
    settled: list[Word] = []
    for at, word in enumerate(words):
        before = words[at - 1] if at else Word("", "")
        after = words[at + 1] if at + 1 < len(words) else Word("", "")
        if word.kind == "SETNOUN":
            is_noun = (
                word.after_a
                or word.text == "sets"
                or before.kind in ("HIGHER", "LOWER", "TOP", "OTHER", "NUMBER")
            )
            is_verb = (
                before.text.startswith(("dealer", "house", "she", "he", "croupier")) or after.text == "the"
            )
            is_noun = (is_noun and not is_verb) or before.text == "the"
            word = word._replace(kind="TRIPS" if is_noun else "PUT")
        elif word.kind in ("TOP", "BOTTOM") and (
            before.text in ("on", "in", "at")
            or after.kind in _AFTER_A_SIDE
            or (before.text == "the" and after.kind in ("AND", "WITH", "WHICHEVER", "REGARDLESS"))
            or after.kind in ("EXCEPT", "ONLYIF", "COLON")
        ):
            word = word._replace(kind="FRONT" if word.kind == "TOP" else "BACK")
        elif kind := _by_neighbours(word, words[max(at - _REACH, 0) : at], words[at + 1 : at + _REACH]):
            word = word._replace(
                kind=kind,
                value={"NUMBER": "1", "PAIR": "", "TOGETHER": ""}.get(kind, word.value),
            )
        elif word.text == "there" and (
            sides := [one.kind for one in settled if one.kind in ("FRONT", "BACK")]
        ):
            word = word._replace(kind=sides[-1])
        elif word.text == "there" and last_side and any(one.kind == "PUT" for one in settled[-3:]):
            word = word._replace(kind=last_side)
        elif word.kind == "REST" and word.text == "others" and before.kind == "NUMBER":
            word = word._replace(kind="CARD")
        elif word.kind == "COMMA" and after.kind in ("UP", "DOWN"):
            continue
        elif word.text == "off" and before.kind in ("PAIR", "NUMBER", "CARD") and after.kind != "AND":
            word = word._replace(kind="OF")
        elif (word.kind == "BOTH" and after.after_a) or (word.text == "following" and after.kind != "NUMBER"):
            continue
        elif word.text == "behind" and after.after_a:
            word = word._replace(kind="WITH")
        elif word.kind == "TO" and not before.ranks and word.text.startswith("up"):
            word = word._replace(kind="ATMOST")
        elif word.text == "to" and before.ranks and after.ranks:
            word = word._replace(kind="TO")
        elif word.kind == "PLUS":
            is_floor = bool(before.ranks) and before.kind != "PAIR" and after.kind not in STARTING_A_THING
            word = word._replace(kind="UP" if is_floor else "AND")
        elif word.kind in ("ABOVE", "BELOW") and not after.ranks and len(word.text.split()) == 1:
            is_side = word.text == "below" and before.kind not in ("RULE", "FOLLOW")
            is_of_ranks = any(one.kind == "RANKS" for one in words[max(at - 2, 0) : at]) and not is_side
            word = word._replace(kind="BACK" if is_side else "UNKNOWN" if is_of_ranks else "FILLER")
        settled.append(word)
    return settled


def _only_leads_in(earlier: list[Word], hand: Word) -> bool:
    """Whether "other" starts a line for the rest of a kind of hand, and does not add a group to a hand."""
    leading = ("FILLER", "ANY", "WITH") if hand.value == "two-pair" else ("FILLER", "ANY")
    return hand.value != "one-pair" and all(word.kind in leading for word in earlier)


def _by_neighbours(word: Word, earlier: list[Word], following: list[Word]) -> str | None:
    """The other terminal of a word such as "hold" or "separate", where its neighbours call for that."""
    before = earlier[-1] if earlier else Word("", "")
    after = next((other for other in following if other.kind != "FILLER"), Word("", ""))
    starts_a_clause = before.kind in _BEFORE_AN_ORDER or before.text in ("always", "shall", "must")
    match word.text:
        case "hold" if starts_a_clause:
            return "KEEP"
        case "held" | "hold" if after.kind in ("FRONT", "BACK", "TOGETHER"):
            return "KEEP"
        case "hold" if "TOGETHER" in (one.kind for one in following[:3]):
            return "KEEP"
        case "have" | "has" | "got" if before.text in ("you", "we", "he", "she") and after.kind in (
            "FRONT",
            "BACK",
            "",
        ):
            return "FILLER"
        case "alone" if any(one.kind == "KEEP" for one in earlier[-3:]):
            return "TOGETHER"
        case "left" if before.kind == "CARD" and after.kind in ("PUT", "GIVES", "FRONT", "LOW", ""):
            return "FILLER"
        case "held" if before.kind in ("IS", "ALSO") or after.kind == "WITH":
            return "FILLER"
        case "up" if before.kind == "SPLIT":
            return "FILLER"
        case "separate" if not ((word.after_a or before.text == "the") and after.kind in STARTING_A_THING):
            return "SPLIT"
        case "singleton" if after.kind == "RANKS":
            return "LONE"
        case "ranking" if before.text in ("the", "two") and after.kind in ("PAIR", "SETNOUN", "LONE", "CARD"):
            return "HIGHER"
        case "low" if (
            before.kind == "HIGHER"
            and before.text in ("best", "better", "stronger", "strongest")
            and (after.kind not in ("PAIR", "CARD"))
        ):
            return "FRONT"
        case "high" | "low" if before.kind in ("BOTH", "NUMBER") and after.kind in ("IF", "UNLESS", "ONLYIF"):
            return "BACK" if word.kind == "HIGH" else "FRONT"
        case "without" if not following or following[0].kind in ("COMMA", "COLON"):
            return "OTHERWISE"
        case "one pair" if (
            after.kind in ("OF", "IS")
            and any(one.kind == "RANKS" for one in following[:4])
            and "other" in (one.text for one in following)
        ):
            return "PAIR"
        case "one of the pairs" | "either pair" if after.kind == "RANKS":
            return "PAIR"
        case "count" if after.kind == "TRIPS":
            return "FOLLOW"
        case "then" if before.kind == "IS":
            return "FILLER"
        case "other" | "remaining" if after.kind in ("KIND", "TRIPS", "QUADS") and _only_leads_in(
            earlier, after
        ):
            return "FILLER"
        case "up to" | "down to" if after.kind in ("FRONT", "BACK", "TOP", "BOTTOM"):
            return "FILLER"
        case "only" if before.text in ("the", "your", "its") and after.kind == "RUN":
            return "UNKNOWN"
        case "only" if after.kind in ("KEEP", "SPLIT", "PUT", "IS", "CAN"):
            return "ONLY"
        case "joker" if before.kind == "RANKS":
            return "UNKNOWN"
        case "include" | "includes" if after.kind in ("RUN", "RUNS") and any(
            one.kind in ("RUN", "RUNS") for one in earlier
        ):
            return "INCLUDING"
        case "top" if (before.text == "the" and after.kind == "GIVES") or (
            before.kind == "HIGHER" and after.kind in ("OF", "THEM", "CAN")
        ):
            return "FRONT"
        case "back to" if before.text in ("in", "the"):
            return "BACK"
        case "one of them" | "one of these" | "one of which" if any(
            one.value == "two-pair" for one in earlier
        ) and (after.kind == "RANKS" or [one.kind for one in following[:2]] == ["IS", "RANKS"]):
            return "PAIR"
        case "cards" if after.text.startswith(
            ("also", "contain", "includ", "hold", "consist", "compris", "do not")
        ) and (before.kind == "FILLER" and all(one.kind not in STARTING_A_THING for one in earlier[-3:])):
            return "FILLER"
        case "it takes" if after.kind in ("HIGHER", "PAIR", "LOWER"):
            return "PUT"
        case "comprise" | "comprises" if any(one.kind in ("IF", "UNLESS") for one in earlier[-4:]):
            return "WITH"
        case "though" if after.kind == "COLON":
            return "FILLER"
        case "if possible" | "where possible" | "when possible" if before.kind == "TOGETHER":
            return "UNKNOWN"
        case "should" if not before.kind:
            return "IF"
        case "neither" if after.kind == "IS":
            return "UNKNOWN"
        case "one of them" | "one of these" | "one of those" if "FRONT" in (
            one.kind for one in following[:3]
        ):
            return "NUMBER"
    return None


_BEFORE_AN_ORDER = ("", "COMMA", "COLON", "SEMICOLON", "THEN", "OTHERWISE")
_AFTER_A_SIDE = (
    "",
    "COMMA",
    "SEMICOLON",
    "IF",
    "UNLESS",
    "OPEN",
    "CLOSE",
    "KEEP",
    "IS",
    "IMPROVES",
    "FILLER",
)
STARTING_A_THING = (
    "TWOCARDS",
    "KIND",
    "PAIR",
    "TRIPS",
    "QUADS",
    "RUN",
    "RUNS",
    "RANKS",
    "NUMBER",
    "ORDINAL",
    "FACE",
    "ANY",
    "OTHER",
    "HIGHER",
    "NEXT",
    "TOP",
)
