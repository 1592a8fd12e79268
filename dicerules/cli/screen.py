"""What a practice game shows and asks."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from dicerules.cli.output import clear_progress
from dicerules.cli.review import UNITS
from dicerules.coach import Practice
from dicerules.errors import InputError, pick, slug
from dicerules.exact import Dice, decimal, dice_text
from dicerules.rules import (
    Fill,
    Hold,
    Keep,
    Landed,
    Move,
    Roll,
    ScorecardRules,
    Sit,
    SkunkRules,
    Step,
    parse_step,
)
from dicerules.rules.moves import move_text

T = TypeVar("T")
HINTS = 5


class Screen:
    def __init__(self, practice: Practice, real_dice: bool) -> None:
        self.practice, self.real_dice, self.rules = practice, real_dice, practice.rules
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.skunk = isinstance(self.rules, SkunkRules)

    def _say(self, thing: Any, style: str = "") -> None:
        clear_progress()
        self.console.print(thing, style=style)

    def _ask(self, prompt: str, read: Callable[[str], T | None]) -> T:
        while True:
            clear_progress()
            typed = self.console.input(Text(f"{prompt} > ", "bold"), markup=False)
            if slug(typed) in ("quit", "q", "exit"):
                raise EOFError
            try:
                if (answer := read(typed.strip())) is not None:
                    return answer
            except InputError as error:
                self._say(
                    f"{str(error).partition(' Allowed:')[0]} Type help for what to type.", "red"
                )

    def _dice(self, dice: Dice) -> Table:
        table = Table(box=box.ROUNDED, show_header=False, style="cyan")
        table.add_row(*(Text(str(face), "bold") for face in dice))
        return table

    def _card(self) -> Columns:
        game = self.practice.game
        card, rules = game.card, game.rules
        offered = card.scores(game.dice) if not game.in_the_air and not game.over else {}
        upper, lower = (Table(box=box.ROUNDED, show_header=False) for _ in range(2))
        for each in rules.boxes:
            if each.name in card.filled:
                cells = Text(each.name, "dim"), Text(str(card.filled[each.name]), "bold")
            else:
                points = f"({offered[each.name]})" if each.name in offered else ""
                cells = Text(each.name), Text(points, "green" if offered.get(each.name) else "dim")
            (upper if each.face else lower).add_row(*cells)
        upper.add_section()
        if rules.upper_bonus:
            upper.add_row(f"bonus at {rules.upper_threshold}", f"{card.upper_total} so far")
        upper.add_row(Text("total", "bold"), Text(str(card.total), "bold"))
        return Columns([upper, lower])

    def _standings(self) -> str:
        practice, game = self.practice, self.practice.game
        totals = ", ".join(
            f"{name} {total}" for name, total in zip(practice.names, game.totals, strict=True)
        )
        stage = f"Round {game.rounds_played + 1}" if self.skunk else f"Goal {game.rules.goal}"
        at_risk = f". Turn total {game.turn_total}" if game.turn_total else ""
        return f"{'Final' if game.over else stage}: {totals}{at_risk}"

    def _choices(self) -> str:
        game = self.practice.game
        if isinstance(self.rules, ScorecardRules):
            keeps = f"Dice to keep (rerolls left: {game.rerolls}), none, or a box"
            return keeps if game.rerolls else "A box"
        if self.skunk:
            return "sit or stand"
        return (
            "roll or hold"
            if game.rules.roll_or_hold
            else f"How many dice, 1 to {game.rules.max_dice}"
        )

    def _parse(self, typed: str) -> Step:
        rules, word = self.rules, slug(typed)
        if self.skunk:
            return Hold() if pick(typed, ("sit", "stand"), "move") == "sit" else Roll()
        if not isinstance(rules, ScorecardRules):
            if not self.practice.game.rules.roll_or_hold:
                return parse_step(rules, f"throw {word.removeprefix('throw-')}")
            short = {"r": "roll", "h": "hold"}.get(word, typed)
            return parse_step(rules, pick(short, ("roll", "hold"), "move"))
        if word in ("all", "keep-all"):
            return Keep(self.practice.game.dice)
        if word.startswith(("keep", "fill")):
            return parse_step(rules, typed)
        is_dice = word == "none" or not re.search(r"[^\W\d]", typed)
        return parse_step(rules, f"{'keep' if is_dice else 'fill'} {typed}")

    def _read_move(self, typed: str) -> Move | None:
        if slug(typed) == "help":
            self._say(f"{self._choices()}. hint ranks the moves, and quit saves and stops.")
            return None
        if slug(typed) in ("hint", "?"):
            chance = self.practice.grader and self.practice.grader.unit == "chance"
            table = Table(
                "move", "chance to win" if chance else "expected total", "loses", box=box.SIMPLE
            )
            for each in self.practice.hints()[:HINTS]:
                loses = "best" if each.loss == 0 else decimal(each.loss, 4)
                table.add_row(move_text(each.move, self.skunk), decimal(each.value, 4), loses)
            return self._say(table)  # type: ignore[func-returns-value]
        if not typed:
            return None
        move = self._parse(typed)
        if isinstance(move, Landed):
            raise InputError(f"That is no move. Type: {self._choices()}.")
        self.practice.game.apply(Sit() if self.skunk else move)
        return move

    def _your_move(self) -> Move:
        practice = self.practice
        if isinstance(self.rules, ScorecardRules):
            self._say(self._card())
            self._say(self._dice(practice.game.dice))
        else:
            self._say(self._standings(), "bold")
        move = self._ask(self._choices(), self._read_move)
        if practice.grader and (cost := practice.cost(move)):
            loss, best = cost
            lost = f"That costs {decimal(loss, 4)} {UNITS[practice.grader.unit]}."
            advice = f"{lost} Best was: {move_text(best.move, self.skunk)}."
            self._say(*(("Best move.", "green") if loss == 0 else (advice, "yellow")))
        return move

    def _land(self) -> None:
        practice, game = self.practice, self.practice.game
        prompt = f"The {game.in_the_air} dice just thrown" if game.in_the_air > 1 else "The die"
        landed = self._ask(prompt, practice.thrown) if self.real_dice else practice.thrown()
        practice.apply(landed)
        if not isinstance(self.rules, ScorecardRules):
            who = (
                f"Round {game.rounds_played + 1}:"
                if self.skunk
                else f"{practice.names[game.player].title()} rolled"
            )
            kind = self.rules.effect(landed.dice).kind
            self._say(
                f"  {who} {dice_text(landed.dice)}{'' if kind == 'score' else f': {kind}!'}",
                "cyan" if kind == "score" else "red",
            )

    def run(self) -> None:
        practice = self.practice
        self._say(f"{self.rules.name}. Type hint for the best moves, or quit to stop.", "bold")
        if isinstance(self.rules, ScorecardRules):
            self._say("Brackets show what the dice would score in each open box.")
        while not practice.game.over:
            if practice.game.in_the_air:
                self._land()
                continue
            yours = self._your_move() if practice.your_move else None
            move, total = (
                practice.completed(yours),
                practice.game.turn_total if not isinstance(self.rules, ScorecardRules) else 0,
            )
            practice.apply(move)
            if (yours is None and move == Hold()) or (
                isinstance(move, Sit) and 1 - practice.seat in move.players
            ):
                self._say(f"  Opponent banks {total}.")
            if yours == Hold():
                self._say(f"  You bank {total}.")
            if isinstance(move, Fill):
                self.console.rule()
        if isinstance(self.rules, ScorecardRules):
            return self._say(self._card())
        winners = [practice.names[seat] for seat in practice.game.result().winners]
        ending = (
            "A shared win."
            if len(winners) > 1
            else "You win."
            if winners == ["you"]
            else "You lose."
        )
        return self._say(f"{self._standings()}. {ending}", "bold")
