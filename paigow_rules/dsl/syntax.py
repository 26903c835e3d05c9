"""Parse an expression, and put Lark's errors into the project's words."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from importlib.util import cache_from_source
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ..problems import Problems, Text, listing, quote

Syntax = Tree[Token]

GRAMMAR = Path(__file__).with_name("grammar.lark")

DEEPEST = 50
TOO_DEEP = f"Brackets, 'not' and terms nest more than {DEEPEST} deep here."

_NESTING = re.compile(rf'["“][^"“”]*["”]|[()]|(?<=\s)(?:not\s+){{{DEEPEST + 1}}}', re.IGNORECASE)
_TERMINALS = {
    "WORD": "a name or a value",
    "COMPARISON": "a comparison such as '>='",
    "_IS": "'is'",
    "_IN": "'in'",
    "_AND": "'and'",
    "_OR": "'or'",
    "LPAR": "'('",
    "RPAR": "')'",
    "COMMA": "','",
}
_HABITS = {"&": "Write 'and'.", "|": "Write 'or'.", "!": "Write 'not'.", ".": "A range is written 7..T."}


def build_parser(*, strict: bool = False) -> Lark:
    # Lark keeps its tables beside Python's bytecode, if it can, and checks them against the grammar.
    tables = False if strict else cache_from_source(str(GRAMMAR)).removesuffix(".pyc") + ".lark"
    # The contextual lexer would read `a order` as `a or der`.
    grammar = GRAMMAR.read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True, strict=strict, cache=tables)


_parser = cache(build_parser)


@lru_cache(maxsize=1024)
def _parsed(phrase: str) -> Tree[Token]:
    """A ruleset repeats its phrases, and a draft is read again after every edit."""
    return _parser().parse(phrase)


def parse(text: Text, problems: Problems) -> Syntax | None:
    if (deep := _too_deep_at(text.value)) is not None:
        problems.add("too-deep", TOO_DEEP, text.locate(deep, deep + 1))
        return None
    try:
        return _parsed(text.value)
    except UnexpectedCharacters as error:
        start = error.pos_in_stream or 0
        message = f"{quote(error.char)} has no meaning in a condition. {_HABITS.get(error.char, '')}"
        problems.add("dsl-syntax", message.strip(), text.locate(start, start + 1))
    except UnexpectedToken as error:
        wanted = listing(words for name, words in _TERMINALS.items() if name in error.accepts)
        token = error.token
        if token.type == "$END":
            end = len(text.value.rstrip())
            message = f"The condition stops short; it needs {wanted} next."
            problems.add("dsl-syntax", message, text.locate(max(end - 1, 0), end))
        else:
            message = f"{quote(token)} can't stand here; expected {wanted}."
            problems.add("dsl-syntax", message, text.locate(token.start_pos or 0, token.end_pos or 0))
    return None


def _too_deep_at(text: str) -> int | None:
    """Spot runaway nesting before spending time on parsing it. The checker applies the exact limit."""
    depth = 0
    for match in _NESTING.finditer(text):
        depth += {"(": 1, ")": -1}.get(match[0], 0)
        if depth > DEEPEST + 1 or match[0][0] in "nN":
            return match.start()
    return None
