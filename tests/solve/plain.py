"""Plain, slow solvers in fractions. They use the state machines and nothing of the solvers."""

from fractions import Fraction
from functools import cache

from dicerules.rules import Card, Fill, RaceGame, ScorecardGame


def exact(value):
    return Fraction(int(value.p), int(value.q))


def chances(game):
    outcomes = game.chance_outcomes()
    return [(step, Fraction(weight, outcomes.total)) for step, weight in outcomes.weights.items()]


def best_value(game, payoff):
    """Expectimax over a game that has no cycles."""

    @cache
    def value(game):
        if game.over:
            return Fraction(payoff(game))
        if game.in_the_air:
            return sum(chance * value(game.apply(step)) for step, chance in chances(game))
        return max(value(game.apply(move)) for move in game.legal_moves())

    return value(game)


def turn_of(card: Card):
    return ScorecardGame.turn_of(0, (card,))


def followed(game, choose):
    """The distribution of the final card when `choose(card, dice, rerolls)` moves."""
    finals, live = {}, {game: Fraction(1)}
    while live:
        following = {}
        for game, reach in live.items():
            if game.over:
                finals[game.card] = finals.get(game.card, 0) + reach
                continue
            moves = (
                chances(game)
                if game.in_the_air
                else [(choose(game.card, game.dice, game.rerolls), 1)]
            )
            for step, chance in moves:
                after = game.apply(step)
                following[after] = following.get(after, 0) + reach * chance
        live = following
    return finals


def first_box(card, dice, rerolls):
    return Fill(next(iter(card.scores(dice))))


def _solve_linear(rows):
    """Gauss-Jordan on rows {unknown: coefficient, None: constant}: each unknown equals its row."""
    for unknown, row in rows.items():
        scale = 1 / (1 - row.pop(unknown, Fraction(0)))
        for key in row:
            row[key] *= scale
        for other in rows.values():
            if factor := other.pop(unknown, 0):
                for key, value in row.items():
                    other[key] = other.get(key, 0) + factor * value
    return {unknown: row.get(None, Fraction(0)) for unknown, row in rows.items()}


class Race:
    """Every decision of a small race. Values are the first player's, or minus the turns."""

    def __init__(self, rules, players, stated=None):
        self.players, self.options = players, {}
        waiting = [rules.start(players)]
        while waiting:
            if (game := waiting.pop()) in self.options or game.over:
                continue
            moves = game.legal_moves()
            if game.totals[game.player] + game.turn_total >= rules.goal:
                moves = moves[-1:]
            elif stated and game.player in stated and len(moves) > 1:
                moves = [stated[game.player](game)]
            self.options[game] = {move: self._ends(game.apply(move)) for move in moves}
            waiting += [end for ends in self.options[game].values() for end, _ in ends]
        self.values = self._optimise()

    @staticmethod
    def _ends(game: RaceGame):
        return (
            [(game.apply(step), p) for step, p in chances(game)] if game.in_the_air else [(game, 1)]
        )

    def _row(self, game, move):
        row = {None: Fraction(-1 if self.players == 1 and not game.has_rolled else 0)}
        for end, chance in self.options[game][move]:
            if not end.over:
                row[end] = row.get(end, 0) + chance
            elif self.players == 2:
                row[None] += chance * Fraction(0 in end.result().winners, len(end.result().winners))
        return row

    def worth(self, game, move, values=None):
        values = values or self.values
        return sum(weight * values.get(end, 1) for end, weight in self._row(game, move).items())

    def _optimise(self):
        """Hoffman and Karp: the second player replies in full before the first changes."""
        policy = {game: next(iter(moves)) for game, moves in self.options.items()}
        while True:
            values = _solve_linear(
                {game: self._row(game, policy[game]) for game in reversed(policy)}
            )
            for player, sign in ((1, -1), (0, 1)):
                better = {}
                for game in (game for game in policy if game.player == player):
                    move = max(self.options[game], key=lambda m: sign * self.worth(game, m, values))
                    if self.worth(game, move, values) != values[game]:
                        better[game] = move
                if better:
                    break
            else:
                return values
            policy |= better
