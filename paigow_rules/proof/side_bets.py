"""Check each side bet against every deal."""

from __future__ import annotations

from ..cards import written
from ..counting.side_bets.as_set import tally_of_splits
from ..counting.side_bets.odds import best_play, envy_worth, least_edge, usual_bets
from ..counting.side_bets.tally import Hands
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.side_bet import SideBet
from ..money import dollars
from ..problems import PaigowError, Place, Problems, counted, listing, quote


def prove_side_bets(game: Game, problems: Problems) -> None:
    for side_bet in game.side_bets.values():
        try:
            proof = _BetProof(game, side_bet, problems)
        except PaigowError as error:
            # Where the house way has no split for the dealer, that has been reported in its own right.
            message = f"The side bet '{side_bet.id}' is not proved, because the house way is not whole."
            whole = error.code == "uncountable-bet"
            problems.add("uncountable-bet", error.message if whole else message, side_bet.place)
            continue
        proof.lines_that_never_pay()
        proof.lines_that_underpay()
        proof.edge()


def hands_words(hands: Hands, *, as_set: bool = False) -> str:
    player, dealer = hands
    if as_set:
        return f"{written(player[:2])} / {written(player[2:])}"
    return " against ".join(
        [*([written(player)] if player else []), *([f"the dealer's {written(dealer)}"] if dealer else [])]
    )


class _BetProof:
    """The lines of a bet on the hand as set are checked on every split, since a player may choose any."""

    def __init__(self, game: Game, side_bet: SideBet, problems: Problems) -> None:
        self.game, self.bet, self.problems = game, side_bet, problems
        counted, _ = best_play(game, side_bet, side_bet.limits.minimum)
        self.tally = tally_of_splits((game, side_bet)) if side_bet.as_set else counted
        self.fits = self.tally.truth & (self.tally.deals > 0)
        self.group_of = {at: group for group in side_bet.groups for at in group}
        self.pays = [
            self.fits[at] & ~self.fits[[other for other in self.group_of[at] if other < at]].any(axis=0)
            for at in range(len(side_bet.lines))
        ]
        """For each line, the cases in which it is the first of its group to fit."""

    def lines_that_never_pay(self) -> None:
        for at, line in enumerate(self.bet.lines):
            if self.pays[at].any():
                continue
            start = f"Line {quote(line.name)} of '{self.bet.id}' never pays"
            if self.fits[at].any():
                earlier = (other for other in self.group_of[at] if self.pays[other][self.fits[at]].any())
                hiders = [quote(self.bet.lines[other].name) for other in earlier]
                cause = f", but they are all paid as {listing(hiders)}."
                self._warn("hidden-line", line.place, self.fits[at], f"{start}. It fits ", cause)
            else:
                message = f"{start}: no hand fits its condition."
                self.problems.add("hidden-line", message, line.place, "warning", hands=0)

    def lines_that_underpay(self) -> None:
        """A later line that never pays at all has been reported for that."""
        paying = [at for at, cases in enumerate(self.pays) if cases.any()]
        for at in paying:
            for later in paying:
                taken = self.pays[at] & self.fits[later]
                if later in self.group_of[at] and taken.any() and self._pays_less(at, later):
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
        game, others = self.game, self.game.seats - 1
        edge, bet = min((least_edge(game, self.bet, bet), bet) for bet in usual_bets(self.bet))
        envy = ""
        if edge >= 0:
            bet, envy = self.bet.envy_from, f", with the envy of {others} other players"
        _, chances = best_play(game, self.bet, bet)
        if envy:
            edge = least_edge(game, self.bet, bet) - others * envy_worth(self.bet, chances)
        if edge < 0:
            hit = max(chances, key=lambda made: chances[made] * self.bet.returned(made, bet))
            most = max(self.bet.places_of(hit), key=lambda at: self.bet.returned(at, bet))
            self._warn(
                "player-advantage",
                self.bet.place,
                self.pays[most],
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
        shown = f", such as {hands_words(example, as_set=self.bet.as_set)}" if example else ""
        self.problems.add(
            code,
            f"{before}{counted(count, self.tally.unit)}{shown}{after}",
            place,
            "warning",
            hand=written(example[0] or example[1]) if example else None,
            hands=count if self.tally.unit == "hand" else None,
        )
