"""Correct Hog, Pig and SKUNK, cut into small methods so that a fault replaces just one."""

from .entries import Game, require


class Throwing(Game):
    """A game whose throws score, bust or wipe."""

    bust_points = 0
    moves = ()

    def __init__(self, players):
        self.banked = [0] * players
        self.turn_total = 0
        self.turns = 0

    @classmethod
    def functions(cls):
        scorer = cls(1)
        return {
            "throw": {"score": lambda dice: scorer.score(list(dice))},
            "turn": {"turn": cls.one_turn},
            "game": {
                "start": cls,
                "roll": cls.roll_scripted if cls.own_dice else cls.roll,
                "totals": cls.totals,
                "winners": cls.winners,
                **{name: getattr(cls, name) for name in cls.moves},
            },
        }

    @classmethod
    def one_turn(cls, total, rolls):
        game = cls(1)
        game.banked[0] = total
        for dice in rolls:
            game.play(list(dice))
            if game.turns:
                return game.banked[0]
        game.stop()
        return game.banked[0]

    def wipes(self, dice):
        return False

    def busts(self, dice):
        return 1 in dice

    def points(self, dice):
        return sum(dice)

    def score(self, dice):
        if self.wipes(dice):
            return 0
        return self.bust_points if self.busts(dice) else self.points(dice)

    def roll(self, dice):
        self.check_roll(len(dice))
        self.play(list(dice))

    def roll_scripted(self, dice):
        from dicerules.verify import scripted

        with scripted(dice, sides=self.sides):
            self.check_roll(len(dice))
            self.play(self.draw(len(dice)))

    def totals(self):
        return list(self.banked)


class Race(Throwing):
    goal = 100
    equal_turns = False

    def __init__(self, players):
        super().__init__(players)
        self.player = 0
        self.ended = False

    @classmethod
    def functions(cls):
        functions = super().functions()
        functions["game"]["player"] = lambda game: game.player
        return functions

    def can_roll(self):
        return not self.ended

    def check_roll(self, count):
        require(self.can_roll(), "the game is over")
        require(self.can_throw(count), "not that many dice")

    def bank(self, points):
        self.banked[self.player] += points

    def wipe(self):
        self.banked[self.player] = 0

    def reached(self):
        return max(self.banked) >= self.goal

    def round_done(self):
        return self.player == len(self.banked) - 1

    def ends(self):
        return self.reached() and (not self.equal_turns or self.round_done())

    def end_turn(self):
        self.turns += 1
        self.ended = self.ended or self.ends()
        self.player = self.next_player()

    def over(self):
        return self.ended


class Hog(Race):
    rules = "hog"
    equal_turns = True
    max_dice = 10

    def can_throw(self, count):
        return 1 <= count <= self.max_dice

    def play(self, dice):
        if self.wipes(dice):
            self.wipe()
        else:
            self.bank(self.score(dice))
        self.end_turn()


class SuddenHog(Hog):
    rules = "hog-sudden-win"
    equal_turns = False


class BustedHog(Hog):
    rules = "busted-hog"

    def wipes(self, dice):
        return dice.count(1) >= 3


class Pig(Race):
    rules = "pig"
    moves = ("hold",)
    count = 1
    throws = 0

    def can_throw(self, count):
        return count == self.count

    def play(self, dice):
        self.throws += 1
        if self.wipes(dice):
            self.wipe()
            self.bust()
        elif self.busts(dice):
            self.bust()
        else:
            self.add(self.points(dice))

    def add(self, points):
        self.turn_total += points

    def bust(self):
        self.turn_total = self.throws = 0
        self.end_turn()

    def can_hold(self):
        return self.throws > 0

    def hold(self):
        require(not self.ended, "the game is over")
        require(self.can_hold(), "roll first")
        self.stop()

    def stop(self):
        self.bank(self.turn_total)
        self.turn_total = self.throws = 0
        self.end_turn()


class TwoDicePig(Pig):
    rules = "two-dice-pig"
    count = 2

    def wipes(self, dice):
        return dice == [1, 1]


class BigPig(Pig):
    rules = "big-pig"
    count = 2

    def busts(self, dice):
        return dice.count(1) == 1

    def double_ones(self):
        return 25

    def doubles(self, face):
        return 4 * face

    def points(self, dice):
        if dice == [1, 1]:
            return self.double_ones()
        return self.doubles(dice[0]) if dice[0] == dice[1] else sum(dice)


class Skunk(Throwing):
    rules = "skunk"
    moves = ("sit",)
    rounds = 5

    def __init__(self, players):
        super().__init__(players)
        self.standing = self.everyone()
        self.choosing = False

    def everyone(self):
        return set(range(len(self.banked)))

    def wipes(self, dice):
        return dice == [1, 1]

    def can_roll(self):
        return not self.over()

    def check_roll(self, count):
        require(self.can_roll(), "the game is over")
        require(not self.choosing, "the players must choose first")
        require(count == 2, "there are two dice")

    def wiped(self):
        return self.standing

    def play(self, dice):
        if self.wipes(dice):
            for player in self.wiped():
                self.banked[player] = 0
            self.end_round()
        elif self.busts(dice):
            self.bust()
        else:
            self.add(self.points(dice))
            self.choosing = True

    def add(self, points):
        self.turn_total += points

    def bust(self):
        self.end_round()

    def can_sit(self):
        return self.choosing

    def stands(self, players):
        return set(players) <= self.standing

    def pay(self, players):
        for player in players:
            self.banked[player] += self.turn_total

    def round_done(self):
        return not self.standing

    def sit(self, players):
        require(not self.over(), "the game is over")
        require(self.can_sit(), "roll first")
        require(self.stands(players), "already seated")
        self.pay(list(players))
        self.standing -= set(players)
        self.choosing = False
        if self.round_done():
            self.end_round()

    def stop(self):
        self.pay([0])
        self.end_round()

    def next_standing(self):
        return self.everyone()

    def end_round(self):
        self.turns += 1
        self.turn_total = 0
        self.standing = self.next_standing()
        self.choosing = False

    def over(self):
        return self.turns >= self.rounds
