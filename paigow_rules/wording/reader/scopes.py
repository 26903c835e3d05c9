"""Some hands of one kind, as a heading or a case names them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...cards import RANKS
from .parsing import Unreadable
from .statements import BELOW_A_RUN, among
from .wishes import Wish

Bands = Mapping[str, tuple[int, ...]]


class Mismatch(Unreadable):
    """A case is about another kind of hand than its heading."""


@dataclass(frozen=True)
class Scope:
    """Some hands of one kind; or, with no `kind`, of any that is below a run.

    `run` has the categories that they hold. `ranks` has what is known of each value, for a play that names a
    rank. `wishes` and `improves` wait for the play, which gives them their meaning.
    """

    kind: str | None = None
    when: tuple[str, ...] = ()
    run: str | None = None
    ranks: tuple[tuple[str, tuple[int, ...]], ...] = ()
    is_optional: bool = False
    names_the_spare: bool = False
    ignores_runs: bool = False
    by_higher_pair: bool = False
    has_choice: bool = False
    wishes: tuple[tuple[Wish, ...], ...] = ()
    improves: bool = False

    def asking(self, *tests: str) -> Scope:
        return replace(self, when=tuple(dict.fromkeys([*self.when, *tests])))

    def ranked(self, value: str, ranks: Iterable[int]) -> Scope:
        chosen, known = tuple(ranks), dict(self.ranks)
        is_too_high = (
            value == "low pair"
            and self.kind == "two-pair"
            and min(chosen) >= max(known.get("high pair", RANKS))
        )
        if is_too_high or not set(chosen) & set(known.get(value, chosen)):
            raise Mismatch("No hand fits it.")
        return replace(self.asking(among(value, chosen)), ranks=(*self.ranks, (value, chosen)))

    def by_kind(self) -> list[Scope]:
        """Itself; or for a run beside nothing that is named, one scope for each kind below a run."""
        if self.kind:
            return [self]
        if not self.run:
            raise Unreadable("It does not say which kind of hand it is about.")
        return [replace(self, kind=kind, is_optional=True) for kind in BELOW_A_RUN]


class Setting(NamedTuple):
    """Where a case stands. One that `follows` a word such as "with" adds to its heading's hand.

    Where it is tried on only `some_kinds` of its rule's, an alternative may fit none of them.
    """

    bands: Bands
    follows: bool
    some_kinds: bool = False
