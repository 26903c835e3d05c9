"""Questions on pay and commission, answered by the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

from ..engine.game import Game
from ..engine.settlement.ledger import lone_bets
from ..engine.settlement.outcomes import WIN
from ..engine.settlement.views import push_words
from ..engine.side_bet import FixedSum, MeterShare
from ..engine.wager import BetLimits, Wager
from ..language import Language
from ..money import dollars
from ..ruleset.settings import bank_statement, of_the_banker, table_cap_statement

_MAIN_BETS, _LINES_A_BET = 3, 2
_SMALL_BETS = 120


@dataclass(frozen=True)
class PayQuestion:
    question: str
    answer: str


def pay_questions(game: Game, old: Game | None, random: Random, language: Language) -> list[PayQuestion]:
    """With an `old` game, only those whose answer has changed."""

    def changed(ask: Callable[..., Iterable[PayQuestion]], *about: object) -> list[PayQuestion]:
        known = set(ask(old, language, *about)) if old else set()
        return [question for question in ask(game, language, *about) if question not in known]

    chosen = changed(_wins, some_bets(game.wager.limits, random))[:_MAIN_BETS]
    sizes = [bet for each in (game, old) if each and each.wager.fees for bet in bets_about_fees(each.wager)]
    chosen += changed(_fees, sorted(set(filter(game.wager.limits.allows, sizes))))[:_MAIN_BETS]
    chosen += changed(_of_the_game, old is not None)
    for name, side_bet in game.side_bets.items():
        lines = changed(_lines, name, some_bets(side_bet.limits, random)[0])
        was_offered = old is not None and name in old.side_bets
        chosen += lines if was_offered else random.sample(lines, min(_LINES_A_BET, len(lines)))
    return chosen


def some_bets(limits: BetLimits, random: Random) -> list[int]:
    """Small ones, where rounding matters, in random order; in whole dollars where the step allows."""
    step = 100 if 100 % limits.step == 0 else limits.step
    bets = list(range(limits.minimum, limits.maximum + 1, step)[:_SMALL_BETS])
    return random.sample(bets, len(bets))


def bets_about_fees(wager: Wager) -> list[int]:
    """The bets on either side of each change of fee, where a dealer is likeliest to slip."""
    sizes = {bet - below for bet in wager.bets_by_fee for below in (0, wager.limits.step)}
    return sorted(filter(wager.limits.allows, sizes))


def _fees(game: Game, language: Language, bets: list[int]) -> Iterator[PayQuestion]:
    for bet in bets:
        fee = language.say("common.sentence", words=dollars(game.wager.fee_on(bet)))
        yield PayQuestion(language.say("quiz.fee", bet=dollars(bet)), fee)


def _wins(game: Game, language: Language, bets: list[int]) -> Iterator[PayQuestion]:
    ledger = lone_bets(game, bets, WIN)
    for bet, commission, returned in zip(
        bets, ledger.commission.tolist(), ledger.returned().tolist(), strict=True
    ):
        key = "quiz.win-answer" if commission else "quiz.win-answer-free"
        answer = language.say(key, commission=dollars(commission), returned=dollars(returned))
        yield PayQuestion(language.say("quiz.win", bet=dollars(bet)), answer)


def _of_the_game(game: Game, language: Language, everything: bool) -> Iterator[PayQuestion]:
    """The copies, and rules that few games have. With `everything`, also their absence, and the limits."""
    say, limits, reason = language.say, game.wager.limits, push_words(game, language)
    if reason or everything:
        yield PayQuestion(
            say("quiz.push"), say("quiz.push-when" if reason else "quiz.push-never", reason=reason)
        )
    yield PayQuestion(say("quiz.copy"), say(f"quiz.copy-{game.copies}"))
    for question, stated in (
        (of_the_banker(game, language, "quiz.bank"), bank_statement(game, language)),
        (say("quiz.table-cap"), table_cap_statement(game, language)),
    ):
        if stated.words or everything:
            yield PayQuestion(question, stated.words or say("quiz.no-such-rule"))
    if game.foul == "house way" or everything:
        yield PayQuestion(say("quiz.foul"), say(f"game.foul-{game.foul.replace(' ', '-')}"))
    waiver = game.wager.commission and game.wager.commission.waived_with
    if waiver or everything:
        title = language.category(game.side_bets[waiver].title) if waiver else ""
        yield PayQuestion(
            say("quiz.waived"), say("game.commission-waived" if waiver else "quiz.no-such-rule", title=title)
        )
    if everything:
        between = say("conditions.from-to", lowest=dollars(limits.minimum), highest=dollars(limits.maximum))
        yield PayQuestion(say("quiz.limits"), language.sentence(between))


def _lines(game: Game, language: Language, name: str, bet: int) -> Iterator[PayQuestion]:
    if name not in game.side_bets:
        return
    side_bet, say = game.side_bets[name], language.say
    title = language.category(side_bet.title)
    together = [side_bet.hit_of([group[-1] for group in side_bet.groups[:2]])] if side_bet.adds_up else []
    for at in (*range(len(side_bet.lines)), *together):
        hit = side_bet.hit(at)
        names, pays = [language.category(line.name) for line in hit.lines], [line.pays for line in hit.lines]
        question = [say("quiz.hits", bet=dollars(bet), title=title, line=language.listing(names, "and"))]
        for meter in (pay.meter for pay in pays if isinstance(pay, MeterShare)):
            question.append(say("quiz.meter", meter=meter, amount=dollars(side_bet.meters[meter])))
        question.append(say("quiz.how-much"))
        returned = side_bet.returned(at, bet)
        key = "quiz.returned-fixed" if pays == [FixedSum(returned)] else "quiz.returned"
        paid = " + ".join(side_bet.pay_words(pay, language) for pay in pays)
        answer = [say(key, returned=dollars(returned), pays=paid)]
        if returned - bet == game.table_cap:
            answer.append(table_cap_statement(game, language).words)
        if hit.envy:
            answer.append(say("quiz.envy", amount=dollars(hit.envy)))
        yield PayQuestion(language.paragraph(question), language.paragraph(answer))
