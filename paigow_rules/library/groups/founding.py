"""Begin a group, add a property to it, and write a property's exceptions from a ruleset that it has."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ...editing.overriding import overriding
from ...files import cause_of
from ...problems import PaigowError, quote
from ...ruleset.folders import GROUP_MARKER
from ...ruleset.inherit import METADATA
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText
from ...ruleset.nodes import Plain
from ...ruleset.schema import FORMAT
from ...ruleset.writer import as_yaml, block_yaml, current_values
from ...saving import write_text
from ..releases.sealing import whole_values
from ..validation import require_valid
from ..workspace.draft_store import DraftStore
from .layout import Group, Property, inherited_values

_FIRST = "1.0.0"
_ABOUT = """\
This folder is a group's. The workbench knows that by this file.

It holds each edition of the shared way, and one file of exceptions for each property.
None of them is ever in force. A property's versions are in a folder of its own.
"""


def begin_group(drafts: DraftStore, title: str, original: LoadedRuleset) -> str:
    """A group whose shared way is a copy of a ruleset. Returns the key of its folder."""
    title = _checked(title, "group")
    id, values = drafts.free_id(title), current_values(require_valid(original))
    rules = {key: value for key, value in values.items() if key not in METADATA}
    directory = drafts.folder.root / id
    try:
        directory.mkdir()
    except OSError as error:
        raise PaigowError("unwritable-file", f"Can't make {directory}: {cause_of(error)}.") from None
    write_text(directory / f"{id}-{_FIRST}.yaml", as_yaml(_head(id, _FIRST, title) | rules), replace=False)
    write_text(directory / GROUP_MARKER, _ABOUT, replace=False)
    return id


def add_property(drafts: DraftStore, group: Group, title: str, dealt: LoadedRuleset | None) -> None:
    """A property whose exceptions are all that `dealt` has otherwise than the shared way.

    Where that is a version in the folder, the property is that ruleset, and keeps its versions and history.
    """
    title = _checked(title, "property")
    if any(other.title.casefold() == title.casefold() for other in group.properties):
        raise PaigowError("bad-value", f"{group.shared.title} has a property {quote(title)} already.")
    if dealt and dealt.effective:
        id, version = dealt.identity.id, dealt.identity.version
        if any(other.id == id for other in group.properties):
            message = f"{dealt.label} is a version of a property that the group has already. Choose another."
            raise PaigowError("bad-value", message)
    else:
        id, version = drafts.free_id(title), _FIRST
    text = exceptions_text(_head(id, version, title), group.path, group.shared, dealt)
    write_text(group.path.with_name(f"{id}.yaml"), text, replace=False)


def follow_last_version(drafts: DraftStore, member: Property) -> None:
    """Write a property's exceptions afresh, so that they give its last version."""
    if not (member.last and member.shared):
        raise PaigowError("not-found", f"{member.title} has no version to take its exceptions from.")
    head = _head(member.id, member.last.identity.version, member.last.title)
    text = exceptions_text(head, drafts.folder.root / member.shared.file, member.shared, member.last)
    write_text(member.path, text, replace=True)


def exceptions_text(
    head: dict[str, Plain], path: Path, shared: LoadedRuleset, dealt: LoadedRuleset | None
) -> str:
    """A file that extends the `shared` way at `path`, and overrides all that `dealt` has otherwise."""
    own_words = whole_values(dealt) if dealt and dealt.effective else {}
    head = head | {key: own_words[key] for key in ("source", "notes") if key in own_words}
    text = block_yaml(head | {"extends": path.name})
    if dealt is None:
        return text
    child = RulesetText(f"{head['id']}.yaml", text.encode(), path.parent)
    text = overriding(child, inherited_values(shared), inherited_values(dealt))
    if load_one(replace(child, data=text.encode())).identity.fingerprint != dealt.identity.fingerprint:
        raise PaigowError("not-editable", f"{dealt.label} can't be written as exceptions to the shared way.")
    return text


def _head(id: str, version: str, title: str) -> dict[str, Plain]:
    return {"format": str(FORMAT), "id": id, "version": version, "title": title}


def _checked(title: str, kind: str) -> str:
    title = " ".join(title.split())
    if not (title and title.isprintable()):
        raise PaigowError("bad-value", f"Give the {kind} a name.")
    return title
