"""A folder of versions as it is found before adding to it: its history and its files, even broken ones."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from ...problems import Message, PaigowError, Problem, Remedy, in_one_line, listing, quote
from ...ruleset.folders import files_in
from ...ruleset.loading import LoadedRuleset, read_ruleset
from ...ruleset.lookup import RulesetText, read_bytes
from ...ruleset.tampering import Inspection
from ...ruleset.versions import Versions

Reading = tuple[LoadedRuleset | None, tuple[Problem, ...]]


class Shelf:
    """`versions` has each dated ruleset with its record, by its file's name; `broken` has the other versions.

    The folder need not exist. `read` reads one of its files, where the caller keeps a cache of them.
    """

    def __init__(
        self, folder: Path, encoding: str | None = None, read: Callable[[Path], Reading] | None = None
    ) -> None:
        paths = files_in(folder)
        self.folder, self.encoding, self.inspection = folder, encoding, Inspection(folder, paths)
        self.history = self.inspection.history
        self.faults = [*self.inspection.faults, *self.inspection.lost_history()]
        self.versions: dict[str, LoadedRuleset] = {}
        self.broken: dict[str, str] = {}
        for path in paths:
            if path not in self.inspection.drafts:
                self._add(path, read or (lambda path: read_ruleset(path, encoding=encoding)))

    def source(self, name: str) -> RulesetText:
        return RulesetText(name, read_bytes(self.folder / name), self.folder)

    def name_of(self, ruleset: LoadedRuleset) -> str:
        return next(name for name, version in self.versions.items() if version is ruleset)

    def of(self, id: str) -> list[LoadedRuleset]:
        return [ruleset for ruleset in self.versions.values() if ruleset.identity.id == id]

    def in_order(self, id: str) -> Versions | None:
        """One ruleset's versions, if it has any."""
        return Versions(self.folder, self.of(id), ()) if self.of(id) else None

    def taken(self, id: str) -> dict[str, str]:
        """The file of each version that a ruleset has or had. Windows takes 1.0A and 1.0a for one name."""
        found = {entry.version: name for name, entry in self.history.versions.items() if entry.id == id}
        found |= {
            each.identity.version: name for name, each in self.versions.items() if each.identity.id == id
        }
        return {version.casefold(): name for version, name in found.items()}

    def named(self, version: str, id: str | None) -> str:
        """The file of a version, which is given by its number or by that file's name."""
        among = {name: each for name, each in self.versions.items() if id in (None, each.identity.id)}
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

    def _add(self, path: Path, read: Callable[[Path], Reading]) -> None:
        try:
            ruleset, problems = read(path)
            causes = [in_one_line(problem) for problem in problems if problem.severity == "error"]
        except PaigowError as error:
            ruleset, causes = None, [error.message]
        self.faults += self.inspection.faults_of(ruleset, path.name)
        if ruleset is None:
            self.broken[path.name] = causes[0]
        elif ruleset.effective:
            self.versions[path.name] = self.inspection.with_record(ruleset, path.name)
