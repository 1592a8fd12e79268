"""What can happen in a game: a player's move, or dice landing."""

from dataclasses import dataclass

from dicerules.exact import Dice, dice_text


@dataclass(frozen=True, slots=True)
class Landed:
    """The chance step: the faces of the dice that were just thrown."""

    dice: Dice

    def __str__(self) -> str:
        return dice_text(self.dice)


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep these dice and roll the others again."""

    dice: Dice

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", tuple(sorted(self.dice)))

    def __str__(self) -> str:
        return f"keep {dice_text(self.dice)}"


@dataclass(frozen=True, slots=True)
class Fill:
    """Score the dice in this box."""

    box: str

    def __str__(self) -> str:
        return f"fill {self.box}"


@dataclass(frozen=True, slots=True)
class Throw:
    """Hog: throw this many dice."""

    count: int

    def __str__(self) -> str:
        return f"throw {self.count}"


@dataclass(frozen=True, slots=True)
class Roll:
    """Pig: roll, putting the turn total at risk."""

    def __str__(self) -> str:
        return "roll"


@dataclass(frozen=True, slots=True)
class Hold:
    """Pig: bank the turn total."""

    def __str__(self) -> str:
        return "hold"


@dataclass(frozen=True, slots=True)
class Sit:
    """SKUNK: these players, counted from 0, sit down together. The rest stay standing."""

    players: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(sorted(set(self.players))))

    def __str__(self) -> str:
        return f"sit {dice_text(player + 1 for player in self.players)}"


Move = Keep | Fill | Throw | Roll | Hold | Sit
Step = Move | Landed
