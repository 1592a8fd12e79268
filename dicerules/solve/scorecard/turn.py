"""The exact value of every position within one turn, given what each ending is worth."""

from collections.abc import Callable, Collection, Mapping, Sequence
from operator import mul

from dicerules.exact import Dice, sub_multisets
from dicerules.rules import Fill, Keep
from dicerules.solve.scorecard.space import Space, State

Worth = Callable[[State, int], int]
"""From the state after a turn and the points gained in it, to a numerator."""
Limits = Sequence[Mapping[int, Collection[Keep | Fill]]]
"""For each number of rerolls left, the rolls on which only some moves are allowed."""


def _box_values(space: Space, state: State, worth: Worth) -> dict[str, list[int]]:
    columns = {}
    for place in space.places(state.open):
        by_points = {p: worth(*space.after(state, place, p)) for p in space.possible[place]}
        columns[space.rules.boxes[place].name] = list(
            map(by_points.__getitem__, space.points[place])
        )
    return columns


class TurnValues:
    """Numerators that grow by a factor `roll_ways` with each reroll left.

    `rolls[r][roll]` is for dice that show with r rerolls left, and `keeps[r][keep]` for a keep
    made then. Each stage is worked out when it is first needed.
    """

    def __init__(self, space: Space, state: State, worth: Worth, limits: Limits = ()) -> None:
        self.space, self.state, self.limits = space, state, limits
        self._boxes = _box_values(space, state, worth)
        first, *others = self._boxes.values()
        final = list(map(max, first, *others)) if others else first.copy()
        self._five_alike: dict[Dice, dict[str, int]] = {}
        for roll in space.alike if 0 <= space.yahtzee_place not in space.places(state.open) else ():
            fills = space.fills(state, space.rolls[roll])
            offered = {box: worth(following, gain) for box, following, gain in fills}
            self._five_alike[space.rolls[roll]], final[roll] = offered, max(offered.values())
        self.keeps: list[list[int]] = [[]]
        self.rolls = [final]
        self._restrict(0)

    def _restrict(self, rerolls: int) -> None:
        for roll, moves in self.limits[rerolls].items() if self.limits else ():
            self.rolls[rerolls][roll] = max(self.of_moves(self.space.rolls[roll], rerolls, moves))

    def _stage(self, rerolls: int) -> list[int]:
        lattice = self.space.lattice
        while len(self.rolls) <= rerolls:
            self.keeps.append(lattice.average(self.rolls[-1], [1] * self.space.rules.sides))
            self.rolls.append(lattice.best_within(self.keeps[-1]))
            self._restrict(len(self.rolls) - 1)
        return self.rolls[rerolls]

    @property
    def start(self) -> int:
        """The value of the turn before its first roll."""
        return sum(map(mul, self.space.ways, self._stage(self.space.rules.rolls - 1)))

    def best(self, dice: Dice, rerolls: int) -> int:
        return self._stage(rerolls)[self.space.roll_place[dice]]

    def kept(self, keep: Dice, rerolls: int) -> int:
        self._stage(rerolls)
        return self.keeps[rerolls][self.space.keep_place[keep]]

    def moves(self, dice: Dice, keeps: bool) -> list[Keep | Fill]:
        """The legal keeps or the legal boxes, in the order that breaks ties."""
        if keeps:
            return [Keep(keep) for keep in reversed(sub_multisets(dice))]
        return [Fill(box) for box in self._boxes if box in self._five_alike.get(dice, self._boxes)]

    def of_moves(self, dice: Dice, rerolls: int, moves: Collection[Keep | Fill]) -> list[int]:
        space, joker = self.space, self._five_alike.get(dice)
        roll, scale = space.roll_place[dice], space.roll_ways**rerolls
        return [
            self.kept(move.dice, rerolls)
            if isinstance(move, Keep)
            else scale * (joker[move.box] if joker else self._boxes[move.box][roll])
            for move in moves
        ]

    def best_of(self, dice: Dice, rerolls: int, moves: Collection[Keep | Fill]) -> Keep | Fill:
        values = self.of_moves(dice, rerolls, moves)
        return list(moves)[values.index(max(values))]
