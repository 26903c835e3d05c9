"""Resolve `extends`, and each `from`, into one document."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..dsl.vocabulary import normal
from ..files import Decoder, decode
from ..problems import Message, PaigowError, Problem, Problems, Remedy, Text, did_you_mean, quote
from .build import build_game
from .build_side_bets import has_too_many_bets, side_bet_entries
from .build_way import has_too_many_rules
from .edits import edit_rules
from .fingerprint import fingerprint
from .inherit_wagers import resolve_wagers
from .lookup import LARGEST_FILE, SUFFIXES, RulesetText, bytes_if_any, display_name, read_bytes, real, shipped
from .merging import add_terms, merge
from .nodes import Broken, Map, Node, Seq
from .reader import read_yaml
from .schema import check_schema
from .source import Source

MOST_LEVELS = 10
METADATA = ("format", "id", "version", "title", "source", "notes", "effective", "approval")
"""What a ruleset says about itself. None of it is inherited."""
INSTRUCTION = "Name your own manual here"
"""What earlier releases put in the `source` of a new ruleset. It is for the author, and not for a paper."""


@dataclass(frozen=True)
class Resolved:
    """`lineage` says in words what the document was built on; `files` are all that went into it."""

    document: Map
    lineage: tuple[str, ...]
    files: frozenset[Path]
    levels: int


class Resolver:
    """Reads a ruleset and all that it refers to. Each file is read once."""

    def __init__(
        self, problems: Problems, known: Mapping[str, Resolved] | None = None, encoding: str | None = None
    ) -> None:
        """`known` has rulesets that are loaded already, by the names that refer to them.

        `encoding` is that of every file that isn't Unicode.
        """
        self.problems, self._known, self._encoding = problems, known or {}, encoding
        self._open: list[Path] = []
        self._done: dict[Path, Resolved | None] = {}
        self.neighbours: dict[Path, bytes | None] = {}
        """Each file that was asked for by its name, with its bytes if it could be read."""

    @property
    def files_read(self) -> frozenset[Path]:
        """The files that have been reached so far, even if they are broken."""
        return frozenset(self._done)

    def file(self, path: Path) -> Resolved | None:
        key = real(path)
        if key not in self._done:
            data = read_bytes(path)
            self._open.append(key)
            self._done[key] = self.content(RulesetText(display_name(path), data, path.parent))
            self._open.pop()
        return self._done[key]

    def _read(self, given: RulesetText) -> Node | None:
        if len(given.data) > LARGEST_FILE:
            message = "A ruleset may be 1 MB at most."
            self.problems.extend([Problem("too-large", "error", message, given.name, 1, 1)])
            return None

        guesses: list[str] = []
        text = decode(given.data, Decoder(Path(given.name).name, self._encoding, guesses.append))
        # A file with a zero byte is not text in any encoding, as the reader will say.
        if guesses and "\0" not in text:
            self.problems.extend([Problem("guessed-encoding", "warning", guesses[0], given.name)])
        return read_yaml(Source(given.name, text), self.problems)

    def content(self, given: RulesetText) -> Resolved | None:
        node, folder = self._read(given), given.folder
        if isinstance(node, Map) and (
            has_too_many_rules(node, self.problems) or has_too_many_bets(node, self.problems)
        ):
            return None
        own = check_schema(node, self.problems) if node else None
        if own is None:
            return None

        pinned = own.map("extends")
        parent = self._other(own.text("extends") or pinned.text("from"), pinned, folder)
        edits = own.map("house_way")
        donor = self._other(edits.text("from"), edits, folder)
        borrowed = [(key.value, bet) for key, bet in side_bet_entries(own) if "from" in bet]
        lenders = {
            name: found for name, bet in borrowed if (found := self._other(bet.text("from"), bet, folder))
        }
        if (
            ("extends" in own and not parent)
            or ("from" in edits and not donor)
            or len(lenders) < len(borrowed)
        ):
            return None
        base = parent.document.without(*METADATA) if parent else Map(own.place)
        document = merge(base, own.without("extends"))
        if isinstance(own.values.get("wagers"), Map):
            lent = {name: lender.document for name, lender in lenders.items()}
            document.values["wagers"] = resolve_wagers(
                base.map("wagers"), own.map("wagers"), lent, self.problems
            )
        if donor:
            self._take_terms(document, own, donor.document)
        if isinstance(own.values.get("house_way"), Map):
            self._edit_way(document, edits, donor.document if donor else base)

        used = [(how, other) for how, other in (("Extends", parent), ("House way from", donor)) if other]
        used += [(f"Side bet {name} from", lender) for name, lender in lenders.items()]
        return Resolved(
            document,
            tuple(f"{how} {_citation(other.document)}" for how, other in used),
            frozenset(self._open[-1:]).union(*(other.files for _, other in used)),
            max((other.levels + 1 for _, other in used), default=0),
        )

    def _other(self, name: Text | None, holder: Map, folder: Path | None) -> Resolved | None:
        if name is None:
            return None
        try:
            other = self._follow(name.value, folder)
        except PaigowError as error:
            self.problems.add(error.code, error.message, name.place)
            return None
        pin = holder.text("fingerprint")
        game = build_game(other.document, self.problems) if other and pin else None
        if game and pin and fingerprint(game) != pin.value:
            message = (
                f"The rules of {quote(name.value)} are not the ones pinned here; its fingerprint is now "
                f"{fingerprint(game)}. Review the change, then update the pin."
            )
            self.problems.add("pin-mismatch", message, pin.place)
        return other

    def _follow(self, name: str, folder: Path | None) -> Resolved | None:
        if name in self._known:
            return self._known[name]
        path = shipped().get(name)
        if path is None:
            if not name.lower().endswith(SUFFIXES) or "/" in name or "\\" in name:
                raise PaigowError(
                    "unknown-ruleset",
                    f"{quote(name)} is neither a shipped id nor the name of a .yaml file beside this one."
                    + did_you_mean(name, shipped()),
                )
            if folder is None:
                remedy = Remedy("Make one whole file", "paigow show --flat")
                raise PaigowError(
                    "unknown-ruleset", Message(f"{quote(name)} can't be reached from here.", remedy)
                )
            path = folder / name
            self.neighbours.setdefault(path, bytes_if_any(path))
        if real(path) in self._open:
            cycle = " -> ".join(step.name for step in [*self._open[self._open.index(real(path)) :], path])
            raise PaigowError("extends-cycle", f"These rulesets depend on each other in a circle: {cycle}.")
        too_deep = PaigowError(
            "too-deep", f"Rulesets build on each other more than {MOST_LEVELS} levels deep."
        )
        if len(self._open) > MOST_LEVELS:
            raise too_deep
        other = self.file(path)
        if other and other.levels >= MOST_LEVELS:
            raise too_deep
        return other

    def _take_terms(self, document: Map, own: Map, donor: Map) -> None:
        """The donor's rules mean what they meant there, so its terms win over this file's."""
        theirs = {normal(key.value): value for key, value in donor.map("terms").entries()}
        for key, value in own.map("terms").entries():
            other = theirs.get(normal(key.value))
            if (
                isinstance(other, Text)
                and isinstance(value, Text)
                and normal(other.value) != normal(value.value)
            ):
                message = (
                    f"The house way brings its own {quote(key.value)}, so this one is not used. "
                    "To change that term, move this line under 'house_way: terms'."
                )
                self.problems.add("unused-term", message, key.place, "warning")
        add_terms(document, donor)

    def _edit_way(self, document: Map, edits: Map, base: Map) -> None:
        add_terms(document, edits)
        if "fingerprint" in edits and "from" not in edits:
            self.problems.add("bad-edit", "'fingerprint' pins the ruleset named by 'from'.", edits.place)
        if "house_way" not in base:
            message = "There are no rules to change: give a list of rules, or 'from', or 'extends'."
            self.problems.add("bad-edit", message, edits.place)
        if isinstance(base.values.get("house_way"), Seq):
            rules = edit_rules(base.items("house_way"), edits, self.problems)
            document.values["house_way"] = Seq(edits.place, rules)
        else:
            document.values["house_way"] = Broken(edits.place)


def without_instruction(source: str) -> str:
    return " ".join(source.replace(f"{INSTRUCTION}.", "").replace(INSTRUCTION, "").split())


def _citation(document: Map) -> str:
    source = without_instruction(document.word("source") or "")
    return f"{document.word('id')} {document.word('version')}" + (f" (source: {source})" if source else "")
