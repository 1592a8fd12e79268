"""The race games, Hog and Pig and their variants, as one rule set and one state machine."""

from __future__ import annotations

from dataclasses import dataclass, replace

from dicerules.exact import Dice
from dicerules.rules.game import Game, next_player, seats
from dicerules.rules.ids import IllegalMove, rule
from dicerules.rules.moves import Hold, Move, Roll, Throw
from dicerules.rules.scorecard import settle
from dicerules.rules.throws import Effect, ThrowRules

MAX_GOAL = 1_000_000
MAX_DICE = 2000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RaceRules(ThrowRules):
    """A race to a goal. Make a house rule with `dataclasses.replace`."""

    goal: int = 100
    roll_or_hold: bool = False
    """True for Pig, which rolls `dice` dice until a hold; False for Hog's single throw."""
    dice: int = 1
    max_dice: int = 10
    bust_points: int = 0
    equal_turns: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        settle(self, "goal", 1, MAX_GOAL)
        settle(self, "dice", 1, 10)
        settle(self, "max_dice", 1, MAX_DICE)
        settle(self, "bust_points", 0, 100)

    @property
    def dice_counts(self) -> range:
        """How many dice one throw may have."""
        return range(self.dice, self.dice + 1) if self.roll_or_hold else range(1, self.max_dice + 1)

    @rule("race.turn.bank")
    def total_after(self, total: int, turn_total: int, effect: Effect) -> int:
        """A player's total when the turn ends on this throw."""
        match effect.kind:
            case "wipe":
                return 0
            case "bust":
                return total + self.bust_points
            case "score":
                return total + turn_total + effect.points

    @rule("race.end.equal-turns", "race.end.sudden-win")
    def ends(self, totals: tuple[int, ...], player_to_move: int) -> bool:
        """Whether the game is over between two turns."""
        round_complete = player_to_move == 0
        return max(totals) >= self.goal and (round_complete or not self.equal_turns)

    @rule("game.start")
    def start(self, players: int = 2) -> RaceGame:
        """A new game, with the first player to move."""
        return RaceGame(self, (0,) * seats(players))


@dataclass(frozen=True)
class RaceGame(Game):
    """The totals, whose turn it is, and in Pig the points at risk."""

    rules: RaceRules
    totals: tuple[int, ...]
    player: int = 0
    turn_total: int = 0
    has_rolled: bool = False
    in_the_air: int = 0

    @property
    def sides(self) -> int:
        return self.rules.sides

    @property
    def over(self) -> bool:  # type: ignore[override]
        return self.rules.ends(self.totals, self.player)

    def _moves(self) -> tuple[Move, ...]:
        if self.rules.roll_or_hold:
            return (Roll(), Hold()) if self.has_rolled else (Roll(),)
        return tuple(map(Throw, self.rules.dice_counts))

    def _move(self, move: Move) -> RaceGame:
        return self._roll_or_hold(move) if self.rules.roll_or_hold else self._throw(move)

    @rule("hog.turn.dice-count")
    def _throw(self, move: Move) -> RaceGame:
        if not isinstance(move, Throw) or move.count not in self.rules.dice_counts:
            reason = f"Cannot {move}: throw 1 to {self.rules.max_dice} dice."
            raise IllegalMove("hog.turn.dice-count", reason)
        return replace(self, in_the_air=move.count)

    @rule("pig.turn.roll-or-hold", "pig.turn.roll-first", "pig.end.hold-to-win")
    def _roll_or_hold(self, move: Move) -> RaceGame:
        match move:
            case Roll():
                return replace(self, in_the_air=self.rules.dice)
            case Hold() if self.has_rolled:
                return self._end_turn(Effect("score"))
            case Hold():
                raise IllegalMove("pig.turn.roll-first", "Cannot hold before rolling.")
        raise IllegalMove("pig.turn.roll-or-hold", f"Cannot {move}: roll or hold.")

    @rule("hog.turn.one-throw")
    def _land(self, dice: Dice) -> RaceGame:
        effect = self.rules.effect(dice)
        if effect.kind == "score" and self.rules.roll_or_hold:
            turn_total = self.turn_total + effect.points
            return replace(self, turn_total=turn_total, has_rolled=True, in_the_air=0)
        return self._end_turn(effect)

    def _end_turn(self, effect: Effect) -> RaceGame:
        totals = list(self.totals)
        totals[self.player] = self.rules.total_after(totals[self.player], self.turn_total, effect)
        return RaceGame(self.rules, tuple(totals), next_player(self.player, len(totals)))
