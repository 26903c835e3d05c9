"""What the public analyses return. Fields are named as the JSON keys of the matching command."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ..counting.prices.changes import EdgeChange, Price
from ..counting.side_bets.odds import SideOdds
from ..engine.splits import Split
from ..forecasting.bankers import BankerEdge
from ..forecasting.estimates import Estimate
from ..forecasting.expectation import BetForecast
from ..forecasting.forecast import Bar
from ..improving.improvement import Beneficiary, Shares
from ..proof import difference
from ..proof.edits import Kind, Part
from ..proof.rewording import WordingChange
from ..ruleset.loading import Identity
from ..training.pay_questions import PayQuestion
from ..training.quiz import HandQuestion


@dataclass(frozen=True)
class Group(difference.Group):
    """The hands that one pair of rules sets differently and, if it was priced, what the house gains."""

    points: Fraction | None = None
    per_million: Decimal | None = None


@dataclass(frozen=True)
class RuleEdit:
    """What was done to one rule. `groups` index those of the diff."""

    kind: Kind
    rule: str | None
    number: int | None
    groups: tuple[int, ...]
    parts: tuple[Part, ...]
    cells: tuple[tuple[int, int], ...]
    moved: bool
    keeps_old_text: bool


@dataclass(frozen=True)
class Diff(difference.Diff):
    """How two rulesets differ. `odds` prices the swap, and `settings_price` is the part in no group."""

    groups: tuple[Group, ...]
    odds: EdgeChange | None = None
    settings_price: Price | None = None
    wording: tuple[WordingChange, ...] = ()
    edits: tuple[RuleEdit, ...] = ()


@dataclass(frozen=True)
class RuleGain:
    """What is gained by setting some of a rule's hands another way. `now` and `then` show one of them."""

    rule: str
    text: str
    hands: int
    points: Fraction
    per_million: Decimal
    now: Split | None
    then: Split | None


@dataclass(frozen=True)
class ProposedRule(RuleGain):
    """`play` is None for the two-pair chart, which has a play in each cell."""

    when: str
    play: str | None


@dataclass(frozen=True)
class Simplification(RuleGain):
    kind: str


@dataclass(frozen=True)
class Improvement:
    """Where a way leaks, and better rules. `yaml` is the proposed ruleset, or None if nothing gains."""

    ruleset: Identity
    for_: Beneficiary
    opponent: Identity | None
    house_edge: Fraction
    new_house_edge: Fraction
    ceiling: Fraction
    could_steer: bool
    gap: Decimal
    gained: Decimal
    share: Fraction | None
    leaks: tuple[RuleGain, ...]
    changes: tuple[ProposedRule, ...]
    simplifications: tuple[Simplification, ...] | None
    proposal: Identity | None
    yaml: str | None
    simple: bool = False
    shares: Shares | None = None
    definitions: tuple[str, ...] = ()


@dataclass(frozen=True)
class ComparedRuleset:
    ruleset: Identity
    player: Identity | None
    best_play: bool
    win: int
    push: int
    lose: int
    house_edge: Fraction
    per_million: Decimal
    side_bets: tuple[SideOdds, ...]


@dataclass(frozen=True)
class Comparison:
    """The edges of several rulesets against one player. Each `per_million` is the gain over the first."""

    bet: Decimal | None
    rulesets: tuple[ComparedRuleset, ...]


@dataclass(frozen=True)
class Deviation:
    value: Decimal
    interval: tuple[Decimal, Decimal] | None


@dataclass(frozen=True)
class Period:
    rounds: int
    wagered: Decimal
    expected: Decimal
    deviation: Deviation
    losing: Estimate
    percentiles: dict[int, Decimal]
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Forecast:
    """A table's win over a shift and a month. Averages are exact; a figure with an interval is simulated."""

    ruleset: Identity
    player: Identity | None
    seats: int
    rounds_an_hour: int
    shift_hours: int
    shifts_a_month: int
    seed: int
    simulated_rounds: int
    bets: tuple[BetForecast, ...]
    shift: Period
    month: Period
    bank_bet: Decimal
    bankers: tuple[BankerEdge, ...]


@dataclass(frozen=True)
class Quiz:
    """A test for dealers, with its key. `left_out` is how many rules, or changes, have no hand in it."""

    ruleset: Identity
    since: Identity | None
    seed: int
    hands: tuple[HandQuestion, ...]
    pays: tuple[PayQuestion, ...]
    left_out: int
    definitions: tuple[str, ...] = ()
