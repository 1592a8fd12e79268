"""The right answer to every request, from the rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from dicerules.errors import InputError
from dicerules.exact import Dice, parse_dice
from dicerules.rules import (
    Card,
    Effect,
    Hold,
    IllegalMove,
    Keep,
    Landed,
    RaceRules,
    Roll,
    RuleSet,
    ScorecardGame,
    ScorecardRules,
    Sit,
    SkunkRules,
    Throw,
)
from dicerules.rules.game import next_player
from dicerules.verify.protocol import OK, REFUSED, Answer, Request

Known = Mapping[tuple[str, Dice], int]
"""Box scores that an adapter is known to get wrong, by box and by dice in their order."""


@lru_cache(maxsize=20_000)
def _filled(card: Card, dice: Dice, box: str) -> Card:
    return card.fill(dice, box)


def throw_points(rules: RaceRules | SkunkRules, effect: Effect) -> int:
    return getattr(rules, "bust_points", 0) if effect.kind == "bust" else effect.points


class Reference:
    """Plays along with an adapter. After a refusal, `refusal` names the rule.

    Scores in `known` are taken as the adapter has them, so that they hide no other fault.
    """

    def __init__(self, rules: RuleSet, known: Known | None = None) -> None:
        self.rules, self.known = rules, known or {}
        self.game: Any = None
        self.showing: Dice = ()
        self.refusal = ""

    def answer(self, asked: Request) -> Answer:
        if self.game is None and asked.verb not in ("score", "turn", "new", "start"):
            raise InputError(f"{asked} needs a game: put new or start before it.")
        try:
            if asked.verb in ("totals", "player", "winners", "start"):
                return self._about_the_game(asked)
            if isinstance(self.rules, ScorecardRules):
                return self._on_a_card(self.rules, asked)
            return self._by_throws(self.rules, asked)
        except IllegalMove as illegal:
            self.refusal = illegal.rule
            return REFUSED

    def _about_the_game(self, asked: Request) -> Answer:
        match asked.verb:
            case "totals":
                return tuple(self.game.totals)
            case "player":
                return (self.game.player + 1,)
            case "winners":
                result = self.game.result()
                return tuple(winner + 1 for winner in result.winners) if result else ()
        self.game = self.rules.start(*asked.numbers[:1])
        return OK

    def _on_a_card(self, rules: ScorecardRules, asked: Request) -> Answer:
        match asked.verb, asked.groups:
            case "score", (dice,):
                return (
                    rules.points(rules.box(asked.box), parse_dice(dice, rules.sides, rules.dice)),
                )
            case "new", _:
                self.game = rules.start(1)
                return OK
            case "fill", (dice,):
                self._fill(dice, asked.box)
                return tuple(self.game.totals)
            case "roll", (kept, dice):
                if kept and self.game.in_the_air:
                    raise IllegalMove("scorecard.turn.first-roll", "No dice have been rolled.")
                game = self.game.apply(Keep(kept)) if kept or self.game.dice else self.game
                self.game = game.apply(Landed(dice)) if dice or game.in_the_air else game
                self.showing = kept + dice
                return tuple(self.game.dice)
            case "take", _:
                if self.game.in_the_air:
                    raise IllegalMove("scorecard.turn.first-roll", "No dice have been rolled.")
                self._fill(self.showing, asked.box)
                return OK
        raise InputError(f"{rules.name} has no request {asked}.")

    def _fill(self, dice: Dice, box: str) -> None:
        game = self.game
        if game.over:
            raise IllegalMove("game.over", "The game is over.")
        card = _filled(game.card, dice, box)
        if (box, dice) in self.known:
            offer = game.card.offer(tuple(sorted(dice)))
            if not (offer.full_value and game.rules.box(box).joker_points is not None):
                entries = card.filled | {box: self.known[box, dice]}
                card = replace(card, entries=tuple(map(entries.get, game.rules.box_names)))
        cards = (*game.cards[: game.player], card, *game.cards[game.player + 1 :])
        self.game = ScorecardGame.turn_of(next_player(game.player, len(cards)), cards)

    def _thrown(self, game: Any, dice: Dice) -> Any:
        if isinstance(self.rules, RaceRules):
            game = game.apply(Roll() if self.rules.roll_or_hold else Throw(len(dice)))
        elif not game.in_the_air and not game.over:
            game = game.apply(Sit())
        return game.apply(Landed(dice))

    def _by_throws(self, rules: RaceRules | SkunkRules, asked: Request) -> Answer:
        match asked.verb, asked.groups:
            case "score", (dice,):
                return (throw_points(rules, rules.effect(parse_dice(dice, rules.sides))),)
            case "turn", ((total,), *throws):
                game = replace(rules.start(2), totals=(total, 0))
                for dice in throws:
                    game = self._thrown(game, dice)
                if game.turn_total or getattr(game, "has_rolled", False):
                    game = game.apply(Hold() if isinstance(rules, RaceRules) else Sit((0,)))
                return game.totals[:1]
            case "roll", (dice,):
                self.game = self._thrown(self.game, dice)
            case "hold", _:
                self.game = self.game.apply(Hold())
            case "sit", (players,):
                if self.game.in_the_air:
                    raise IllegalMove("skunk.round.start", "A round starts with a roll.")
                self.game = self.game.apply(Sit(tuple(player - 1 for player in players)))
            case _:
                raise InputError(f"{rules.name} has no request {asked}.")
        return OK
