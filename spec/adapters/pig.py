"""A game of Pig that rolls its own die. It stands for your own code."""

import random

GOAL = 100


class IllegalMove(Exception):
    pass


def roll_die() -> int:
    return random.randint(1, 6)


class Pig:
    def __init__(self, players: int) -> None:
        self.scores = [0] * players
        self.current = 0
        self.turn_total = 0

    def winners(self) -> list[int]:
        return [player for player, score in enumerate(self.scores) if score >= GOAL]

    def roll(self) -> None:
        if self.winners():
            raise IllegalMove("the game is over")
        face = roll_die()
        if face == 1:
            self.pass_die()
        else:
            self.turn_total += face

    def hold(self) -> None:
        if self.turn_total == 0:
            raise IllegalMove("there is nothing to hold")
        self.scores[self.current] += self.turn_total
        self.pass_die()

    def pass_die(self) -> None:
        self.turn_total = 0
        self.current = (self.current + 1) % len(self.scores)
