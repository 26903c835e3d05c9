"""Write a resolved ruleset back out as YAML: as it is, or as the start of a new one."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Mapping
from copy import deepcopy
from typing import Any

import yaml

from .build_way import NOT_APPLICABLE
from .examples import replay_examples
from .inherit import METADATA
from .line_examples import replay_lines
from .loading import LoadedRuleset
from .lookup import LARGEST_FILE
from .nodes import Map, Node, Plain, Seq, plain
from .schema import FORMAT, schema
from .source import with_plain_spaces

_STRING = "tag:yaml.org,2002:str"
_NEEDS_QUOTES = re.compile(r"(?i)~|null|true|false|-|[“‘].*")
_NOTES = {
    "ranking": "The hand categories, best first. The first pattern that fits five cards names them. "
    "'wheel' places A-2-3-4-5: lowest, second or highest.",
    "joker": "The joker is the rank in counts_as, except in the categories that it completes. "
    "completes: a list of categories, or everything. in_flush: highest missing, or ace. "
    "in_front: a rank, or wild.",
    "copies": "Who takes an exact tie in either hand: banker or player.",
    "foul": "A player's split whose front outranks its back: refused (the player sets again), loses, "
    "or house way (the dealer sets it again).",
    "dealer_hand": "face down, or face up: the dealer sets first, and shows both hands.",
    "seats": "The most players at the table: up to 6, or 7 where the house never banks.",
    "banking": "Whether a player may bank: allowed, none, or required, where the house never banks.",
    "bank": "How a banker's stake limits the round: action, net or none. The fee is for each round banked.",
    "table_cap": "The most that all the side bets of one round win, or none.",
    "wagers": "Limits and pay, in dollars. Commission is rounded up, down or to the nearest unit; "
    "write 'commission: none' for a game without it. Rewrite or delete each 'assumed' note as you check it. "
    "Beside 'main', a line such as 'fortune: {from: fortune}' adds a side bet; 'paigow list' shows "
    "those that ship. The first of a bet's lines that fits pays.",
    "terms": "Names for conditions that the rules below use.",
    "house_way": "The dealer's rules. The first whose 'when' holds for the seven cards decides. Of the legal "
    "splits that fit its 'play', the dealer takes the best front, then the best back. In a 'table', each "
    "cell is the play for its row and column. To deal another casino's way, replace the whole list, and "
    "the terms above, with one line such as 'house_way: {from: foxwoods}'.",
}


def flat_yaml(ruleset: LoadedRuleset) -> str:
    """One self-contained file with the same fingerprint."""
    return as_yaml(current_values(ruleset))


def as_yaml(values: dict[str, Plain]) -> str:
    """With an empty line before each key that holds rules."""
    head = block_yaml({key: values[key] for key in METADATA if key in values})
    return "\n".join([head, *(block_yaml({key: values[key]}) for key in _sections(values))])


def starter_yaml(ruleset: LoadedRuleset, name: str, schema_file: str | None = None) -> str:
    """A commented copy under a new id, taken from the file's name. Editors follow its link to the schema."""
    values = current_values(ruleset)
    head: dict[str, Plain] = {"format": str(FORMAT), "id": id_for(name), "version": "1.0.0", "title": name}
    head["source"] = f"Copied from {ruleset.label}."
    parts = [
        (f"# yaml-language-server: $schema={schema_file}\n" if schema_file else "")
        + _comment(
            "Edit this file, then check it with 'paigow validate'. Change 'version' with every change. "
            "Under 'source', name the manual that your rules come from."
        )
        + block_yaml(head)
        + "# effective: 2026-01-01 06:00 America/New_York\n"
    ]
    parts += [_comment(_NOTES[key]) + block_yaml({key: values[key]}) for key in _sections(values)]
    return "\n".join(parts)


def copied_id(starter: Mapping[str, Plain]) -> str | None:
    """The id of the ruleset that the values of a `starter_yaml` were copied from."""
    found = re.match(r"Copied from (\S+) ", str(starter.get("source")))
    return found[1] if found else None


def id_for(name: str) -> str:
    return re.sub(r"[^0-9a-z]+", "-", name.lower()).strip("-")[:64] or "my-casino"


def _sections(values: dict[str, Plain]) -> list[str]:
    """The keys that hold rules, in the schema's order, so that a new one can't be left out."""
    return [key for key in schema()["properties"] if key in values and key not in METADATA]


def current_values(ruleset: LoadedRuleset) -> dict[str, Plain]:
    """The document, less the inherited examples that no longer hold."""
    lapsed = {r.example.place for r in replay_examples(ruleset) if r.lapsed}
    lapsed |= {r.example.place for r in replay_lines(ruleset) if r.lapsed}

    def holds(example: Node) -> bool:
        hand = example.values.get("hand", example) if isinstance(example, Map) else example
        return not lapsed & {example.place, hand.place}

    def current(node: Node, key: str) -> Plain:
        if isinstance(node, Map):
            return {name: current(value, name) for name, value in node.values.items()}
        if isinstance(node, Seq):
            return [current(item, "") for item in node.items if key != "examples" or holds(item)]
        return plain(node)

    return {key: current(value, key) for key, value in ruleset.document.values.items()}


def without_cells(rule: dict[str, Any], cell_ids: Collection[str]) -> dict[str, Any]:
    """A rule as it is written, with some cells of its grid marked as not applicable."""
    rule = deepcopy(rule)
    for down, cells in enumerate(rule["table"]["rows"].values() if "table" in rule else (), 1):
        for across in range(1, len(cells) + 1):
            if f"{rule['id']}[{down},{across}]" in cell_ids:
                cells[across - 1] = NOT_APPLICABLE[0]
    return rule


def _comment(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="# ", subsequent_indent="# ") + "\n"


class _Dumper(yaml.BaseDumper):
    """Quotes nothing that the reader takes as text, and indents lists under their keys."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def block_yaml(values: Plain, indent: int = 0, key: str = "") -> str:
    """`indent` is how far in the lines will stand, and `key` what they will stand under."""
    return _serialized(_node(values, key, in_lines=True), 108 - indent)


def inline_yaml(value: Plain, *, in_flow: bool) -> str:
    """On one line, as it would be written after a key; or `in_flow`, inside brackets."""
    if in_flow or not isinstance(value, str):
        return _serialized(_node([value], "", in_lines=False), LARGEST_FILE)[1:-2]
    return _serialized(_node({"a": value}, ""), LARGEST_FILE).removeprefix("a: ")[:-1]


def _serialized(node: Any, width: int) -> str:
    return str(yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, width=width))


def _node(value: Plain, key: str, *, in_lines: bool | None = None) -> Any:
    """`in_lines` says whether a list takes a line for each item. By default, one of texts does not."""
    if isinstance(value, dict):
        pairs = [(_node(name, ""), _node(item, name)) for name, item in value.items()]
        one_line = key in ("ranking", "examples") and "assumed" not in value
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=one_line)
    if isinstance(value, list):
        if in_lines is None:
            in_lines = key == "notes" or not all(isinstance(item, str) for item in value)
        items = [_node(item, key) for item in value]
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=not in_lines)
    # Whether a text needs quotes depends on its spaces as they will be read.
    text = "none" if value is None else with_plain_spaces(value).strip()
    return yaml.ScalarNode(_STRING, text, style="'" if _NEEDS_QUOTES.fullmatch(text) else None)
