"""A Pai Gow Poker engine whose rules are data and whose answers are exact.

>>> import paigow_rules
>>> print(paigow_rules.load("atlantic-city").set_hand("As Jk Qs Qh Qd 7s 2s"))
As Jk / Qs Qh Qd 7s 2s

The names in `__all__` are the public library. Every submodule is internal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .library.public import (
        Advice,
        Audit,
        Diff,
        Dispute,
        Explanation,
        Odds,
        Round,
        Ruleset,
        Split,
        Splits,
        Table,
        Validation,
        WeightedHands,
        audit,
        card_names,
        card_numbers,
        diff,
        hand_classes,
        load,
        validate,
    )
    from .problems import PaigowError, Problem, RulesetError

__all__ = [
    "Advice",
    "Audit",
    "Diff",
    "Dispute",
    "Explanation",
    "Odds",
    "PaigowError",
    "Problem",
    "Round",
    "Ruleset",
    "RulesetError",
    "Split",
    "Splits",
    "Table",
    "Validation",
    "WeightedHands",
    "audit",
    "card_names",
    "card_numbers",
    "diff",
    "hand_classes",
    "load",
    "validate",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import the library on first use, so that each command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import problems

        if hasattr(problems, name):
            return getattr(problems, name)
        from .library import public

        return getattr(public, name)

    def __dir__() -> list[str]:
        return __all__
