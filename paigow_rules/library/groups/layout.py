"""A group's folder, and where each of its properties stands.

The folder holds each edition of the shared way, and a file of exceptions for each property, which extends the
edition that the property has taken. None of these is ever in force: a property deals its own sealed versions.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from ...editing.differences import Difference
from ...editing.parts import value_words
from ...editing.spans import values_in
from ...files import decode
from ...problems import PaigowError, first_in_one_line, quote
from ...ruleset.folders import is_a_group
from ...ruleset.inherit import METADATA
from ...ruleset.loading import LoadedRuleset
from ...ruleset.lookup import SUFFIXES, read_bytes
from ...ruleset.merging import NOT_ASSUMED
from ...ruleset.shelf import Shelf
from ..releases.outlook import changes_between, version_changes
from ..releases.rule_words import worded
from ..releases.sealing import whole_values
from ..workspace.drafts import Draft
from ..workspace.folder import Family, Folder, RulesetFile

State = Literal["up to date", "behind", "not released", "differs", "broken"]
"""A property "differs" when its last version is not what its exceptions give."""


@dataclass(frozen=True)
class Property:
    """One casino of a group. `ruleset` is its exceptions over `shared`, the edition that they extend.

    `family` has its versions, which are in `directory`. `fault` says why it can't be released to.
    """

    id: str
    path: Path
    ruleset: LoadedRuleset | None
    shared: LoadedRuleset | None
    is_behind: bool
    directory: Path
    family: Family | None
    fault: str | None

    @property
    def title(self) -> str:
        return self.ruleset.title if self.ruleset else self.id

    def versions(self, *standings: str) -> list[RulesetFile]:
        """Those with any of some standings, the latest first."""
        return [file for file in self.family.files if file.standing in standings] if self.family else []

    @property
    def last(self) -> LoadedRuleset | None:
        """The version that it will deal once all that are scheduled have begun."""
        return next((file.ruleset for file in self.versions("scheduled", "in force")), None)

    @property
    def exceptions(self) -> list[str]:
        return exceptions_to(self.shared, self.ruleset) if self.shared and self.ruleset else []

    @cached_property
    def unreleased(self) -> list[Difference]:
        """What leads from its last version to what its exceptions give."""
        if not (self.last and self.ruleset):
            return []
        return list(worded(version_changes(self.last, self.ruleset), self.last, self.ruleset))

    @property
    def state(self) -> State:
        if self.fault:
            return "broken"
        if not self.last:
            return "not released"
        if self.unreleased:
            return "differs"
        return "behind" if self.is_behind else "up to date"


@dataclass(frozen=True)
class Group:
    """`shared` is the newest edition of the shared way, which is in the file at `path`."""

    key: str
    path: Path
    shared: LoadedRuleset
    properties: tuple[Property, ...]
    faults: tuple[str, ...]

    def owner_of(self, draft: Draft | None) -> Property | None:
        """The property whose exceptions a draft is of. None for one of the shared way."""
        if draft and (draft.key.rpartition("/")[0] or ".") != self.key:
            raise PaigowError("not-found", "That draft is not of this group.")
        return next(
            (each for each in self.properties if draft and each.path.name == Path(draft.key).name), None
        )

    def property(self, id: str) -> Property:
        for found in self.properties:
            if found.id == id:
                return found
        raise PaigowError("not-found", f"{self.shared.title} has no property {quote(id)}.")


def parent_named_in(text: str) -> str | None:
    """The file beside it that a text extends. In a group's folder, only a property's exceptions have one."""
    parent = (values_in(text) or {}).get("extends")
    name = parent.get("from") if isinstance(parent, dict) else parent
    return name if isinstance(name, str) and name.lower().endswith(SUFFIXES) else None


def read_group(folder: Folder, key: str, now: datetime, families: list[Family] | None = None) -> Group:
    """`families` are those of the whole folder, if the caller has them already."""
    directory = folder.directory(key)
    if not is_a_group(directory):
        raise PaigowError("not-found", f"There is no group {quote(key)} here.")
    shelf = folder.shelf(directory)
    copies = {Path(copy.file): copy.message for copy in shelf.skipped if copy.code == "conflict-copy"}
    faults = [f"{path.name}: {message}" for path, message in copies.items()]
    editions, children = {}, {}
    for path in shelf.paths:
        if path in copies:
            continue
        if parent := parent_named_in(decode(read_bytes(path))):
            children[path] = parent
        elif path.name in shelf.rulesets:
            editions[path.name] = shelf.rulesets[path.name]
        else:
            faults.append(first_in_one_line(shelf.errors[path.name]))
    if not editions:
        raise PaigowError("bad-ruleset", " ".join([f"The shared way in {key} can't be found.", *faults]))
    newest = max(editions, key=lambda name: _in_order(editions[name].identity.version))
    families = folder.families(now) if families is None else families
    found = [
        _property(folder.root, shelf, path, editions.get(parent), parent != newest, families)
        for path, parent in children.items()
    ]
    ids = [each.id for each in found]
    twice = "Two files in the group's folder have this property's id. Move one away."
    properties = tuple(replace(each, fault=twice) if ids.count(each.id) > 1 else each for each in found)
    return Group(key, directory / newest, editions[newest], properties, tuple(faults))


def rule_changes(old: LoadedRuleset, new: LoadedRuleset) -> list[Difference]:
    """What differs among the parts that a property inherits."""
    return changes_between(inherited_values(old), inherited_values(new))


def exceptions_to(shared: LoadedRuleset, ruleset: LoadedRuleset) -> list[str]:
    """The settings and rules that are a property's own. A rule is its own as a whole, so it is named once."""
    changes = rule_changes(shared, ruleset)
    own = (change.place for change in changes if not _comes_with_another(change, changes))
    return list(dict.fromkeys(re.sub(r"^(Rule '.*?'), .*", r"\1", place) for place in own))


def _comes_with_another(change: Difference, changes: list[Difference]) -> bool:
    """Whether this is a note of what was assumed, which a change to its section has ended or added to."""
    section = change.place.removesuffix("what was assumed")
    is_unwritten = change.after == value_words(None) or change.after.endswith(NOT_ASSUMED)
    others = (other.place for other in changes if other != change)
    return section != change.place and is_unwritten and any(place.startswith(section) for place in others)


def inherited_values(ruleset: LoadedRuleset) -> dict[str, Any]:
    return {key: value for key, value in whole_values(ruleset).items() if key not in METADATA}


def _property(
    root: Path,
    shelf: Shelf,
    path: Path,
    shared: LoadedRuleset | None,
    is_behind: bool,
    families: list[Family],
) -> Property:
    ruleset = shelf.rulesets.get(path.name)
    id = ruleset.identity.id if ruleset else path.stem
    found = [family for family in families if any(_is_a_version_of(id, file) for file in family.files)]
    family, fault = found[0] if found else None, None
    directory = (root / family.files[0].key).parent if family else root / id
    if ruleset is None:
        fault = first_in_one_line(shelf.errors[path.name])
    elif shared is None:
        fault = f"{path.name} does not extend an edition of the shared way."
    elif len(found) > 1:
        fault = f"Its versions are in more than one folder: {', '.join(each.files[0].key for each in found)}."
    elif family and family.versions is None:
        fault = f"Its versions can't be put in order. {family.faults[0]}"
    elif directory.is_symlink() or is_a_group(directory):
        fault = f"Its versions would go in {directory.name}, which is a link or a group's own folder."
    return Property(id, path, ruleset, shared, is_behind, directory, family, fault)


def _is_a_version_of(id: str, file: RulesetFile) -> bool:
    return bool(file.ruleset and file.ruleset.effective and file.ruleset.identity.id == id)


def _in_order(version: str) -> list[tuple[int, str]]:
    """So that 1.10 comes after 1.9."""
    return [(int(digits or 0), letters) for digits, letters in re.findall(r"([0-9]+)|([^0-9]+)", version)]
