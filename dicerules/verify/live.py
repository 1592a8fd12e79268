"""Play against an implementation whose dice cannot be scripted, and write down what happened.

The adapter answers `throw` with the dice that fell. That is written down as the `roll` that
scripts those dice, so the diagnosis reads these games like any others.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from dicerules import progress
from dicerules.diagnose.explanation import Explanation
from dicerules.diagnose.requests import REFUSED, Answer, Request, Transcript, request
from dicerules.diagnose.table import Table
from dicerules.exact import Dice
from dicerules.rules import RuleSet
from dicerules.verify.evidence import Evidence, Witness
from dicerules.verify.levels import failure_at, listed
from dicerules.verify.run import Run

GAMES = 400
MAX_MOVES = 600


class Abandoned(Exception):
    """The adapter's game has left the rules', so nothing more can be learned from it."""


class LivePlayer(ABC):
    """Chooses its moves from what has fallen, to reach rare situations."""

    table: Table[RuleSet]

    def __init__(self, run: Run, counts: Sequence[int]) -> None:
        self.run = run
        self.counts = counts
        self.random = Random(0)
        self.reached: Counter[str] = Counter()
        self._steps: list[Request] = []
        self._answers: list[Answer] = []

    @abstractmethod
    def situations(self) -> Iterable[str]:
        """What this player tries to reach."""

    @abstractmethod
    def play_on(self, game: int) -> None:
        """Make the next few moves."""

    @abstractmethod
    def try_a_move_after_the_end(self) -> None: ...

    def sometimes(self, one_in: int) -> bool:
        return self.random.randrange(one_in) == 0

    def note(self, situation: str) -> None:
        self.reached[situation] += 1

    def write_down(self, step: Request, answer: Answer) -> None:
        self._steps.append(step)
        self._answers.append(answer)
        if self.table.answer(step) != answer:
            raise Abandoned

    def look(self) -> None:
        over = self.table.over()
        looks = [look for look in self.run.looks if look.verb in ("totals", "winners") or not over]
        self._steps += looks
        self._answers += self.run.ask(looks)

    def move(self, step: Request) -> None:
        (answer,) = self.run.ask([step])
        self.write_down(step, answer)
        self.look()

    def thrown(self, step: Request) -> Dice | None:
        """The dice that a `throw` shows, or None if it is refused."""
        (answer,) = self.run.ask([step])
        if answer == REFUSED:
            return None
        faces = tuple(face for face in answer if isinstance(face, int))
        if len(faces) < len(answer):
            raise failure_at((*self._steps[:1], step), answer)
        sides = self.table.sides()
        if strays := [face for face in faces if not 1 <= face <= sides]:
            wrong = f"faces from 1 to {sides}", f"a face of {strays[0]}"
            example = Witness((*self._steps[:1], step), *wrong, {}, repeatable=False)
            says = "A die showed a face that it should not have."
            self.run.evidence.append(Evidence("dice.fair", "stray-face", says, 1, example))
            raise Abandoned
        return faces

    def _one_game(self, game: int, rules: Explanation) -> None:
        self.table = rules.table()
        self._steps, self._answers = [], []
        few_players = self.counts[:2]
        try:
            self.move(request("start", (few_players[game // 4 % len(few_players)],)))
            for _ in range(MAX_MOVES):
                if self.table.over():
                    self.note("the end of a game")
                    self.try_a_move_after_the_end()
                    break
                self.play_on(game)
        except Abandoned:
            pass
        self.run.keep(Transcript(tuple(self._steps), tuple(self._answers), {}, repeatable=False))

    def play(self, rules: Explanation) -> str:
        """Play the games, and say what they reached."""
        for game in progress.track(range(GAMES), "Playing with the adapter's own dice"):
            self._one_game(game, rules)
        situations = [*self.situations(), "the end of a game"]
        reached = [f"{name} ({self.reached[name]:,})" for name in situations if self.reached[name]]
        missed = [name for name in situations if not self.reached[name]]
        if rules is self.run.by_the_rules:
            self.run.gaps += missed
        text = (
            f"observed: {GAMES} games with its own dice; reached {listed(reached or ['nothing'])}"
        )
        return f"{text}; not reached: {listed(missed)}" if missed else text
