"""Seal a draft: make one proved file of it, which needs no other file and leans on no default."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...dsl.vocabulary import normal
from ...editing.amending import in_usual_order
from ...editing.rewriting import rewrite
from ...editing.spans import Layout, values_in
from ...engine.game import Game
from ...engine.wager import MAIN
from ...files import Decoder, decode
from ...problems import Message, PaigowError, Remedy, RulesetError, cause_only
from ...ruleset.inherit import without_instruction
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, read_bytes, real, shipped_id
from ...ruleset.settings import settings
from ...ruleset.tampering import SEALED_AS
from ...ruleset.writer import as_yaml, current_values
from ..validation import require_valid

_BUILT_ON = "# Built on: "
_HEADING = re.compile(rf"^(?:{SEALED_AS}|{_BUILT_ON}).*\n", re.MULTILINE)
_OF_THIS_VERSION = ("id", "version", "effective", "approval")


@dataclass(frozen=True)
class Sealed:
    """A version's file, ready to be written. `built_on` says what it took rules from."""

    file: RulesetText
    ruleset: LoadedRuleset
    built_on: tuple[str, ...]


def seal(
    source: RulesetText,
    *,
    version: str | None = None,
    effective: str | None = None,
    approval: Mapping[str, str] | None = None,
    encoding: str | None = None,
    made_from: Mapping[str, LoadedRuleset] | None = None,
) -> Sealed:
    """The sealed form of a draft. It has the given `approval` or none, and keeps the draft's comments.

    `made_from` has any versions that the draft was copied from, by the names of their files.
    """
    draft = load_one(source, encoding=encoding)
    _refuse_a_guessed_encoding(draft)
    version = draft.identity.version if version is None else _checked_version(version)
    values = whole_values(draft)
    values.pop("approval", None)
    values |= {"version": version}
    if effective:
        values["effective"] = effective
    if approval:
        values["approval"] = {**approval, "fingerprint": draft.identity.fingerprint}

    copied = [_citation(earlier, file) for file, earlier in (made_from or {}).items()]
    parents = [citation_of(path, encoding) for path in parents_of(draft, source)]
    built_on = tuple(dict.fromkeys([*copied, *parents]))
    name = f"{draft.identity.id}-{version}.yaml"
    heading = [f"{SEALED_AS}{name}. Don't edit it: release a new version."]
    heading += [_BUILT_ON + line for line in built_on]
    own = _HEADING.sub("", decode(source.data, Decoder(source.name, encoding)))
    text = "\n".join([*heading, _with_values(own, values)]).rstrip("\n") + "\n"
    file = RulesetText(name, text.encode(errors="replace"))
    ruleset = load_one(file)
    if ruleset.identity.fingerprint != draft.identity.fingerprint:
        raise PaigowError("internal", "Sealing would change these rules, so nothing was written.")
    _require_proof(ruleset, draft)
    return Sealed(file, ruleset, built_on)


def sealed_name_in(text: str) -> str | None:
    """The name of the released file that a text was copied from, if its heading is still there."""
    found = re.search(rf"^{SEALED_AS}(\S+\.yaml)\.", text, re.MULTILINE)
    return found[1] if found else None


def whole_values(ruleset: LoadedRuleset) -> dict[str, Any]:
    """A ruleset's values, with all that it inherits, and with every default written out."""
    values: dict[str, Any] = current_values(ruleset)
    game = ruleset.game
    for section, key, value in _settings_in(values, game):
        if section.get(key) is None:
            section[key] = value
    for name in game.side_bets:
        values["wagers"][name]["lines"] = values["wagers"][name].pop("lines")
    for rule, clause in zip(values["house_way"], game.way.clauses, strict=True):
        examples = rule.pop("examples", None)
        rule.setdefault("prefer", "back" if clause.prefer_back else "front")
        if examples:
            rule["examples"] = examples
    if source := without_instruction(values.get("source", "")):
        values["source"] = source if source != " ".join(values["source"].split()) else values["source"]
    else:
        values.pop("source", None)
    return values


def shared_values(ruleset: LoadedRuleset) -> dict[str, Any]:
    """The whole values, less those in which any two versions differ."""
    return {key: value for key, value in whole_values(ruleset).items() if key not in _OF_THIS_VERSION}


def parents_of(ruleset: LoadedRuleset, source: RulesetText) -> list[Path]:
    """The files that a ruleset takes rules from, at any remove."""
    own = real(source.folder / Path(source.name).name) if source.folder else None
    return sorted(ruleset.files - {own})


def citation_of(path: Path, encoding: str | None) -> str:
    """A line that names a parent, with its version and fingerprint."""
    try:
        parent = load_one(RulesetText(path.name, read_bytes(path), path.parent), encoding=encoding)
    except RulesetError:
        # A base may be only part of a game, and then has no fingerprint.
        parent = None
    return _citation(parent, "shipped" if shipped_id(str(path)) else path.name)


def _citation(ruleset: LoadedRuleset | None, place: str) -> str:
    place = "".join(letter if letter.isprintable() else "?" for letter in place.strip())
    return f"{ruleset.label} ({place}), {ruleset.identity.fingerprint}" if ruleset else place


def _settings_in(values: dict[str, Any], game: Game) -> list[tuple[dict[str, Any], str, str]]:
    """Each setting that has a default: the section that would hold it, its key, and its value."""
    wagers, main = values["wagers"], values["wagers"][MAIN]
    sections = {"": values, "joker": values["joker"]}
    sections |= {f"ranking.{normal(category['name'])}": category for category in values["ranking"]}
    sections |= {f"wagers.{name}": wager for name, wager in wagers.items()}
    if isinstance(main.get("commission"), dict):
        sections[f"wagers.{MAIN}.commission"] = main["commission"]
    found = [(main, "commission", "none")]
    # Where no line pays envy, the least bet for it decides nothing, and should go on following the minimum.
    unused = {f"wagers.{name}.envy_from" for name, bet in game.side_bets.items() if not bet.has_envy}
    for setting in settings(game):
        section, _, key = setting.path.rpartition(".")
        if setting.default is not None and section in sections and setting.path not in unused:
            found.append((sections[section], key, setting.value))
    return found


def _with_values(text: str, values: dict[str, Any]) -> str:
    """The text with other values. A comment that loses its place goes to the top."""
    own = values_in(text) or {}
    order = [key for key in own if key in values] + [key for key in values if key not in own]
    wanted = in_usual_order({key: values[key] for key in order}, own)
    try:
        written = rewrite(text, wanted)
    except PaigowError:
        written = as_yaml(wanted)
    comments = Layout(text, own).comments(0, len(text)) if own else []
    return "\n".join([*(comment for comment in comments if comment not in written), written])


def _checked_version(version: str) -> str:
    if not re.fullmatch(r"[0-9A-Za-z][0-9A-Za-z.+_-]{0,63}", version.strip()):
        raise PaigowError("bad-value", "A version is letters, digits, dots and dashes, such as 1.1.0.")
    return version.strip()


def _refuse_a_guessed_encoding(draft: LoadedRuleset) -> None:
    for doubt in draft.doubts:
        if doubt.code == "guessed-encoding":
            cause = f"{cause_only(doubt.message)} A release would make that reading permanent."
            remedy = Remedy("Confirm it, or name the right one,", "--encoding")
            raise PaigowError("unconfirmed-encoding", Message(cause, remedy))


def _require_proof(sealed: LoadedRuleset, draft: LoadedRuleset) -> None:
    """Problems are reported at their places in the draft, since the sealed text is in no file."""
    try:
        require_valid(sealed)
    except RulesetError:
        require_valid(replace(draft, document=draft.document.without("approval")))
        raise
