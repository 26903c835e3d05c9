"""Self-contained HTML pages. Everything from a ruleset or a log is escaped."""

from __future__ import annotations

from functools import cache
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..counting.prices.changes import per_million
from ..money import dollars
from ..problems import counted
from ..proof.chart import EXCEPTION_NOTE, LEGEND, two_pair_chart
from ..proof.difference import one_in
from ..times import show_time
from . import audit_words, comparison_words, figures, forecast_words, improvement_words, odds_words
from .change_words import changed_topics, names_of
from .manual import SIDE_BET_RULES, SIGN_OFF, Manual

if TYPE_CHECKING:
    from ..auditing.findings import Audit
    from ..counting.odds import Odds
    from ..counting.prices.comparison import SideBySide
    from ..forecasting.forecast import Forecast
    from ..improving.improvement import Improvement
    from ..library.changes import Change
    from ..ruleset.loading import LoadedRuleset
    from ..training.quiz import Quiz

TEMPLATES = Path(__file__).with_name("templates")

_MOST_FINDINGS = 2000


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "dollars": dollars,
        "counted": counted,
        "commas": "{:,}".format,
        "percent": figures.percent,
        "signed": figures.signed,
        "price": figures.price_words,
        "players": figures.players_words,
        "side_change": figures.side_change_words,
        "pay_table_change": figures.pay_table_words,
        "share": figures.share,
        "edge_change": figures.edge_change_words,
    }
    environment.globals |= {"legend": LEGEND, "exception_note": EXCEPTION_NOTE}
    return environment


def manual_page(manual: Manual, *, code: bool = False) -> str:
    return _render("manual.html", manual=manual, code=code, sign_off=SIGN_OFF, side_bet_rules=SIDE_BET_RULES)


def card_page(manual: Manual) -> str:
    return _render("card.html", manual=manual)


def quiz_page(quiz: Quiz) -> str:
    return _render("quiz.html", quiz=quiz)


def change_page(change: Change, *, code: bool = False) -> str:
    a, b = change.a, change.b
    return _render(
        "diff.html",
        a=a,
        b=b,
        names=names_of(a, b),
        topics=changed_topics(a.game, b.game),
        diff=change.diff,
        examples=change.examples,
        change=change.price,
        prices=change.group_prices,
        charts=[two_pair_chart(ruleset.game) for ruleset in (a, b)],
        one_in=one_in,
        show_time=show_time,
        sign_off=SIGN_OFF,
        code=code,
    )


def odds_page(ruleset: LoadedRuleset, odds: Odds) -> str:
    return _render("odds.html", ruleset=ruleset, odds=odds, words=odds_words)


def proposal_page(result: Improvement) -> str:
    rulesets = (result.old, result.proposal.ruleset if result.proposal else result.old)
    charts = [two_pair_chart(ruleset.game) for ruleset in rulesets]
    return _render("proposal.html", result=result, charts=charts, words=improvement_words, one_in=one_in)


def comparison_page(result: SideBySide) -> str:
    return _render("comparison.html", result=result, words=comparison_words, per_million=per_million)


def forecast_page(result: Forecast) -> str:
    return _render("forecast.html", result=result, words=forecast_words)


def audit_page(audit: Audit) -> str:
    return _render(
        "audit.html", audit=audit, name=PurePath(audit.log).name, words=audit_words, most=_MOST_FINDINGS
    )


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)
