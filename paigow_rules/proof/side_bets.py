"""Check each side bet against every deal."""

from __future__ import annotations

import numpy as np

from ..cards import written
from ..counting.side_bets.odds import envy_worth, line_chances, side_edge, tally_of, usual_bets
from ..counting.side_bets.tally import Hands, Tally
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.outcomes import paying_line
from ..engine.side_bet import NO_LINE, SideBet
from ..engine.wager import MOST_SEATS
from ..money import dollars
from ..problems import PaigowError, Place, Problems, counted, listing, quote


def prove_side_bets(game: Game, problems: Problems) -> None:
    for side_bet in game.side_bets.values():
        try:
            proof = _BetProof(side_bet, tally_of(game, side_bet), problems)
        except PaigowError as error:
            # Where the house way has no split for the dealer, that has been reported in its own right.
            message = f"The side bet '{side_bet.id}' is not proved, because the house way is not whole."
            whole = error.code == "uncountable-bet"
            problems.add("uncountable-bet", error.message if whole else message, side_bet.place)
            continue
        proof.lines_that_never_pay()
        proof.lines_that_underpay()
        proof.edge()


def hands_words(hands: Hands) -> str:
    player, dealer = hands
    return " against ".join(
        [*([written(player)] if player else []), *([f"the dealer's {written(dealer)}"] if dealer else [])]
    )


class _BetProof:
    def __init__(self, side_bet: SideBet, tally: Tally, problems: Problems) -> None:
        self.bet, self.tally, self.problems = side_bet, tally, problems
        self.fits = tally.truth & (tally.deals > 0)
        self.paying = paying_line(self.fits)

    def lines_that_never_pay(self) -> None:
        for at, line in enumerate(self.bet.lines):
            if (self.paying == at).any():
                continue
            start = f"Line {quote(line.name)} of '{self.bet.id}' never pays"
            if self.fits[at].any():
                hiders = [
                    quote(self.bet.lines[other].name) for other in np.unique(self.paying[self.fits[at]])
                ]
                cause = f", but they are all paid as {listing(hiders)}."
                self._warn("hidden-line", line.place, self.fits[at], f"{start}. It fits ", cause)
            else:
                message = f"{start}: no hand fits its condition."
                self.problems.add("hidden-line", message, line.place, "warning", hands=0)

    def lines_that_underpay(self) -> None:
        """A later line that never pays at all has been reported for that."""
        paying = [at for at in np.unique(self.paying).tolist() if at != NO_LINE]
        for at in paying:
            for later in paying:
                taken = (self.paying == at) & self.fits[later]
                if taken.any() and self._pays_less(at, later):
                    line, better = self.bet.lines[at], self.bet.lines[later]
                    self._warn(
                        "underpaying-line",
                        better.place if line.place.file != self.bet.place.file else line.place,
                        taken,
                        f"Line {quote(line.name)} of '{self.bet.id}' pays {line.pays} on ",
                        f", which the later line {quote(better.name)} would pay {better.pays}. "
                        "Put that one first.",
                    )

    def edge(self) -> None:
        chances, others = line_chances(self.tally), MOST_SEATS - 1
        edge, bet = min((side_edge(self.bet, chances, bet), bet) for bet in usual_bets(self.bet))
        envy = ""
        if edge >= 0:
            bet, envy = self.bet.envy_from, f", with the envy of {others} other players"
            edge = side_edge(self.bet, chances, bet) - others * envy_worth(self.bet, chances)
        if edge < 0:
            most = max(range(len(chances)), key=lambda at: chances[at] * self.bet.returned(at, bet))
            self._warn(
                "player-advantage",
                self.bet.place,
                self.paying == most,
                f"The side bet '{self.bet.id}' favours the player by {float(-edge):.4%} "
                f"at {dollars(bet)}{envy}. "
                f"The line that gives back most is {quote(self.bet.lines[most].name)}, on ",
                ".",
            )

    def _pays_less(self, line: int, other: int) -> bool:
        return any(
            self.bet.returned(line, bet) < self.bet.returned(other, bet) for bet in usual_bets(self.bet)
        )

    def _warn(self, code: str, place: Place, chosen: Array, before: str, after: str) -> None:
        """The number of the chosen hands, and one of them, go between the two parts of the message."""
        count, example = self.tally.count(chosen), self.tally.example(chosen)
        shown = f", such as {hands_words(example)}" if example else ""
        self.problems.add(
            code,
            f"{before}{counted(count, self.tally.unit)}{shown}{after}",
            place,
            "warning",
            hand=written(example[0] or example[1]) if example else None,
            hands=count if self.tally.unit == "hand" else None,
        )
