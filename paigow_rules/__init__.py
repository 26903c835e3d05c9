"""A Pai Gow Poker engine whose rules are data and whose answers are exact.

>>> import paigow_rules
>>> print(paigow_rules.load("atlantic-city").set_hand("As Jk Qs Qh Qd 7s 2s"))
As Jk / Qs Qh Qd 7s 2s

The names in `__all__` are the public library. Every submodule is internal.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .auditing.dispute import Dispute
    from .auditing.findings import Audit
    from .counting.advice import Advice
    from .counting.odds import Odds
    from .counting.prices.comparison import Comparison
    from .engine.bulk import Splits, WeightedHands
    from .engine.settlement.views import Round, Table
    from .engine.splits import Split
    from .forecasting.forecast import Forecast
    from .improving.improvement import Improvement
    from .library.analyses import compare, diff, forecast, improve, quiz
    from .library.public import Ruleset, audit, card_names, card_numbers, hand_classes, load, validate
    from .library.validation import Validation
    from .problems import PaigowError, Problem, RulesetError
    from .proof.difference import Diff
    from .training.quiz import Quiz
    from .wording.explain import Explanation

__all__ = [
    "Advice",
    "Audit",
    "Comparison",
    "Diff",
    "Dispute",
    "Explanation",
    "Forecast",
    "Improvement",
    "Odds",
    "PaigowError",
    "Problem",
    "Quiz",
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
    "compare",
    "diff",
    "forecast",
    "hand_classes",
    "improve",
    "load",
    "quiz",
    "validate",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import the library on first use, so that each command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = (".problems", ".library.public", ".library.analyses")
        modules = (import_module(home, __name__) for home in homes)
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return __all__
