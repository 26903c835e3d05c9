"""A folder of versions as it is found: its files, even broken ones, and what its history says of them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from ..problems import Message, PaigowError, Problem, Remedy, listing, quote
from .folders import ruleset_files
from .history import History
from .loading import LoadedRuleset, load_one
from .lookup import RulesetText, read_bytes, real
from .tampering import Inspection


class Shelf:
    """Each file of a folder is in `rulesets` or in `errors`, by its name. With none, `why_empty` says why.

    The folder need not exist. `load` loads one of its files, where the caller keeps a cache of them.
    """

    def __init__(
        self, folder: Path, encoding: str | None = None, load: Callable[[Path], LoadedRuleset] | None = None
    ) -> None:
        self.folder, self.encoding = folder, encoding
        self.why_empty: PaigowError | None = None
        try:
            self.paths, self.skipped = ruleset_files(folder)
        except PaigowError as error:
            self.paths, self.skipped, self.why_empty = [], [], error
        self.rulesets: dict[str, LoadedRuleset] = {}
        self.errors: dict[str, PaigowError] = {}
        load = load or partial(load_one, encoding=encoding)
        for path in self.paths:
            try:
                self.rulesets[path.name] = load(path)
            except PaigowError as error:
                self.errors[path.name] = error

    @cached_property
    def inspection(self) -> Inspection:
        return Inspection(self.folder, self.paths)

    @property
    def history(self) -> History:
        return self.inspection.history

    @cached_property
    def versions(self) -> dict[str, LoadedRuleset]:
        """Each ruleset that has an `effective` time, with its record."""
        dated = {name: ruleset for name, ruleset in self.rulesets.items() if ruleset.effective}
        return {name: self.inspection.with_record(ruleset, name) for name, ruleset in dated.items()}

    @property
    def broken(self) -> list[PaigowError]:
        """The errors of what may be versions. A draft that is kept beside a history is not one."""
        return [error for name, error in self.errors.items() if name not in self.inspection.drafts]

    @cached_property
    def faults(self) -> list[Problem]:
        """Each way in which the folder is not as its history has it."""
        faults = [*self.inspection.faults, *self.inspection.lost_history()]
        for path in self.paths:
            faults += self.inspection.faults_of(self.rulesets.get(path.name), path.name)
        return faults

    @property
    def ids(self) -> list[str]:
        return sorted({ruleset.identity.id for ruleset in self.versions.values()})

    def is_a_base(self, name: str) -> bool:
        """Whether another file builds on this one."""
        file = real(self.folder / name)
        return any(file in ruleset.files for other, ruleset in self.rulesets.items() if other != name)

    def source(self, name: str) -> RulesetText:
        return RulesetText(name, read_bytes(self.folder / name), self.folder)

    def name_of(self, ruleset: LoadedRuleset) -> str:
        return next(name for name, version in self.versions.items() if version is ruleset)

    def of(self, id: str | None) -> dict[str, LoadedRuleset]:
        """The versions of one ruleset, or with no id of all."""
        return {name: each for name, each in self.versions.items() if id in (None, each.identity.id)}

    def taken(self, id: str) -> dict[str, str]:
        """The file of each version that a ruleset has or had. Windows takes 1.0A and 1.0a for one name."""
        found = {entry.version: name for name, entry in self.history.versions.items() if entry.id == id}
        found |= {each.identity.version: name for name, each in self.of(id).items()}
        return {version.casefold(): name for version, name in found.items()}

    def named(self, version: str, id: str | None) -> str:
        """The file of a version, which is given by its number or by that file's name."""
        among = self.of(id)
        found = [name for name, each in among.items() if version in (each.identity.version, name)]
        if not found:
            known = listing([each.label for each in among.values()][-10:], "and") or "none that can be read"
            raise PaigowError(
                "unknown-version", f"{self.folder} has no version {quote(version)}. It has {known}."
            )
        if len(found) > 1:
            ids = tuple(sorted({among[name].identity.id for name in found}))
            cause = f"{listing(found, 'and')} are each version {version}."
            if len(ids) == 1:
                raise PaigowError("unknown-version", f"{cause} Give the file's name in its place.")
            raise PaigowError("several-ids", Message(cause, Remedy("Choose one", "--id", ids)))
        return found[0]
