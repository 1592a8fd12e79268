"""The requests for each level of a scorecard game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, islice, product

from dicerules.diagnose.requests import Case, Request, request
from dicerules.exact import Dice, sub_multisets
from dicerules.rules import Card, ScorecardRules
from dicerules.verify.card_cases import CardCases, Play, shuffled

MAX_ORDERINGS = 60_000
RANDOM_GAMES = 12


def orderings(rules: ScorecardRules, every: bool) -> list[Dice]:
    """Every order of every roll if there are few enough, or else three orders of each."""
    if every and rules.sides**rules.dice <= MAX_ORDERINGS:
        return list(product(range(1, rules.sides + 1), repeat=rules.dice))
    orders = ((dice, shuffled(dice), dice[::-1]) for dice in rules.all_rolls)
    return list(dict.fromkeys(chain.from_iterable(orders)))


def on_a_card(play: Play) -> Case:
    fills = (request("fill", shuffled(dice), box=box) for dice, box in play)
    return request("new"), *fills


def _turn(dice: Dice, box: str) -> list[Request]:
    return [request("roll", (), shuffled(dice)), request("take", box=box)]


class GameCases:
    """Cases for the game level: turns with rerolls, and several players."""

    def __init__(self, cards: CardCases, player_counts: Sequence[int]) -> None:
        self.cards, self.rules, self.counts = cards, cards.rules, player_counts

    def at_a_table(self, plays: Sequence[Play], rest: Iterable[Request] = ()) -> Case:
        """Players take turns through their plays, until one has none left."""
        steps, turns = [request("start", (len(plays),))], list(map(iter, plays))
        filled: list[set[str]] = [set() for _ in plays]
        for player in cycle(range(len(plays))):
            entry = next(
                (e for e in turns[player] if e[1] not in filled[player] or len(plays) == 1), None
            )
            if entry is None:
                break
            filled[player].add(entry[1])
            steps += _turn(*entry)
        return (*steps, *rest)

    def seated(self, play: Play, number: int = 0) -> Case:
        """One player's play, while any others fill their cards plainly. `number` picks the seat."""
        players = self.counts[number % len(self.counts[:3])]
        seat, filler = number // 3 % players, self.cards.filling(self.rules.boxes)
        steps, card = [request("start", (players,))], Card.empty(self.rules)
        for dice, box in play:
            others = _turn(*filler[len(card.filled) % len(filler)])
            steps += others * seat + _turn(dice, box)
            if not card.open_boxes or box not in card.scores(dice):
                break
            steps += others * (players - 1 - seat)
            card = card.fill(dice, box)
        return tuple(steps)

    def before_the_first_roll(self) -> Iterator[Case]:
        """Last turn's dice may be neither kept nor scored."""
        first, *others = self.cards.filling(self.rules.boxes, high=True)
        for players, (_, box) in product(self.counts[:2], others[-1:]):
            start = request("start", (players,)), *_turn(*first)
            yield *start, request("take", box=box)
            yield *start, request("roll", first[0][:1], first[0][1:])

    def _before_turn(self, players: int, turn: int, rest: Iterable[Request]) -> Case:
        filler = self.cards.filling(self.rules.boxes)
        plays = [filler[: turn // players + (seat < turn % players)] for seat in range(players)]
        return self.at_a_table(plays, rest)

    def _rerolls(self, dice: Dice, keeps: Iterable[int]) -> Iterator[Request]:
        """A first roll, then a reroll for each number of dice to keep."""
        yield request("roll", (), dice)
        for count in keeps:
            new = tuple(face % self.rules.sides + 1 for face in dice[count:])
            yield request("roll", dice[:count], new)
            dice = new + dice[:count]

    def keeps(self) -> Iterator[Case]:
        rules, start = self.rules, request("start", (self.counts[0],))
        boxes = cycle(rules.box_names)
        for dice in self.cards.rolls[:: len(self.cards.rolls) // 24 + 1]:
            first = request("roll", (), shuffled(dice))
            for kept in sub_multisets(dice):
                new = tuple(rules.sides + 1 - face for face in dice[len(kept) :])
                second, take = request("roll", kept[::-1], new), request("take", box=next(boxes))
                yield start, first, second, take
                yield start, first, second, request("roll", new, dice[: len(kept)]), take
            for face in range(1, rules.sides + 1):
                if (kept := (face,) * (dice.count(face) + 1))[: rules.dice] == kept:
                    wrong, take = (
                        request("roll", kept, dice[len(kept) :]),
                        request("take", box=next(boxes)),
                    )
                    yield (
                        start,
                        first,
                        wrong,
                        *list(self._rerolls(dice, [0] * (rules.rolls - 1)))[1:],
                        take,
                    )

    def roll_limits(self) -> Iterator[Case]:
        rules, names = self.rules, list(self.rules.box_names)
        dice = shuffled(self.cards.rolls[len(self.cards.rolls) // 3])
        for players in self.counts[:3]:
            for turn, count in product(
                range(players * len(names)), (0, rules.dice // 2, rules.dice)
            ):
                if players > 1 and players <= turn < players * (len(names) - 1) and turn % 5:
                    continue
                rolls = list(self._rerolls(dice, [count] * rules.rolls))
                take = request("take", box=names[turn // players])
                yield self._before_turn(players, turn, [*rolls, take])
                yield self._before_turn(players, turn, [*rolls[:-1], take, *rolls])

    def many_rolls(self) -> Iterator[Case]:
        """A turn from which another limit on rolls, or the lack of one, can be read."""
        dice = shuffled(self.cards.rolls[len(self.cards.rolls) // 3])
        rolls = self._rerolls(dice, [self.rules.dice // 2] * (self.rules.rolls + 6))
        yield request("start", (self.counts[0],)), *rolls

    def _random_turn(self, card: Card) -> tuple[list[Request], Card]:
        random, rules = self.cards.random, self.rules
        steps: list[Request] = []
        dice: Dice = ()
        for _ in range(random.randint(1, rules.rolls)):
            kept = tuple(face for face in dice if random.randrange(2))
            landed = tuple(random.choices(range(1, rules.sides + 1), k=rules.dice - len(kept)))
            steps.append(request("roll", kept, landed))
            dice = kept + landed
            if not landed:
                break
        box = random.choice(list(card.scores(dice)))
        return [*steps, request("take", box=box)], card.fill(dice, box)

    def random_games(self) -> Iterator[Case]:
        """Whole games with rerolls."""
        for number in range(RANDOM_GAMES):
            players = self.counts[number % len(self.counts[:2])]
            steps, cards = [request("start", (players,))], [Card.empty(self.rules)] * players
            for _, seat in product(self.rules.boxes, range(players)):
                turn, cards[seat] = self._random_turn(cards[seat])
                steps += turn
            yield tuple(steps)

    def refused_boxes(self) -> Iterator[Case]:
        """A box that is refused in mid-turn neither gives rolls nor takes them away."""
        rules, names = self.rules, list(self.rules.box_names)
        dice = shuffled(self.cards.rolls[len(self.cards.rolls) // 3])
        rolls = list(self._rerolls(dice, [rules.dice // 2] * rules.rolls))
        used, still_open = (request("take", box=name) for name in (names[0], names[-1]))
        for players, made in product(self.counts[:2], range(1, rules.rolls + 1)):
            turn = [*rolls[:made], used, *rolls[made:], still_open]
            yield self._before_turn(players, players, turn)

    def five_alike_in_passing(self) -> Iterator[Case]:
        """Five alike that are held, rolled away, or completed by a reroll."""
        rules, trigger = self.rules, self.cards.five_alike_box
        for dice, high in product(self.cards.alike, (False, True)):
            before = self.seated([self.cards.plain(trigger, high)])
            box = next((b.name for b in rules.boxes if b.face == dice[0]), rules.boxes[0].name)
            other = (dice[0] % rules.sides + 1,)
            five, four = request("roll", (), dice), request("roll", (), dice[1:] + other)
            hold, spoil = request("roll", dice, ()), request("roll", dice[1:], other)
            complete = request("roll", dice[1:], dice[:1])
            for rolls in (
                [five, hold, hold],
                [five, spoil],
                [four, complete],
                [four, complete, spoil],
                [five, spoil, complete],
            ):
                yield *before, *rolls[: rules.rolls], request("take", box=box)

    def tables(self) -> Iterator[Case]:
        """Whole games: ties, each seat winning, a win by the bonus, and a move after the end."""
        cards, boxes = self.cards, self.rules.boxes
        low, high = cards.filling(boxes), cards.filling(boxes[::-1], high=True)
        close = [*low[:-1], cards.plain(boxes[-1], True)]
        whole = list(islice(chain(cards.extreme_games(), cards.upper_sections()), 0, None, 7))
        whole += [play for play in cards.random_games() if len(play) == len(boxes)][:24]
        after = _turn(*low[0])
        for players in self.counts:
            for plays in product((low, high, close)[: 3 if players < 3 else 2], repeat=players):
                yield self.at_a_table(plays, after)
            for first in range(0, len(whole), players if players > 2 else 1):
                yield self.at_a_table(
                    [whole[(first + 5 * seat) % len(whole)] for seat in range(players)]
                )
        if 2 in self.counts:
            for play in islice(cards.upper_sections(), 0, None, 9):
                rival = cards.filling(cards.upper) + cards.filling(cards.lower, high=True)
                yield self.at_a_table([play, rival])

    def default(self) -> Iterator[Case]:
        turns = self.keeps(), self.roll_limits(), self.refused_boxes(), self.five_alike_in_passing()
        return chain(*turns, self.tables())
