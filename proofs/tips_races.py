"""The source's tips for Pig and Hog, each made precise and judged."""

from functools import cache
from typing import Any

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import Enclosure, decimal
from dicerules.exact.values import bounds, difference
from dicerules.rules import HOG, PIG, Hold, Landed, Roll, Throw, load
from dicerules.solve import Position, RaceSolver
from proofs._certified import HOG_SOURCE, PIG_SOURCE, certify, race

GOAL = PIG.goal
SCORES = [0, *range(2, GOAL)]
TWO_PLAYERS = "Fair dice. Two players, to 100. The opponent plays best, and holds on a tie."
PIG_TIP: dict[str, Any] = {"source": PIG_SOURCE, "assumptions": TWO_PLAYERS, "rules": "pig"}
DISADVANTAGE = "1 minus twice the chance to win, averaged over both seats"


def _disadvantage(match: RaceSolver) -> Rational:
    """The stated first player's, against the second: going first, and going second."""
    return match.value(seat=1) - match.value(seat=0)


@cache
def _first_holds() -> dict[tuple[int, int], int]:
    """The least turn total at which best play holds, or the one that reaches the goal."""
    first = {(own, other): GOAL - own for own in SCORES for other in SCORES}
    for _, own, other, start, _, move in reversed(list(race("pig").policy_rows())):
        if move == "hold":
            first[own, other] = start  # type: ignore
    return first


@claim(
    "tip.pig.ignore-rolls",
    "In Pig the number of rolls so far does not matter: only the scores and the turn total do. "
    "The value is what ignoring it costs.",
    **PIG_TIP,
)
def ignore_rolls(proof: Proof) -> int:
    reached, frontier = dict[int, object](), {PIG.start()}
    while frontier:
        games = {
            game.apply(Roll()).apply(Landed((face,))) for game in frontier for face in range(2, 7)
        }
        for game in games:
            proof.agree(reached.setdefault(game.turn_total, game), game)
        frontier = {game for game in games if game.turn_total < GOAL}
    proof.step(
        f"Play out every sequence of rolls up to the goal. They lead to {len(reached)} turn "
        "totals, "
        "and all sequences with one total lead to the very same state of the game. What can happen "
        "next depends on the state alone, and so does the best move."
    )
    proof.verdict("true")
    return 0


@claim(
    "tip.pig.fixed-hold",
    "A good fixed hold value exists in Pig: against best play, one hold value does better than "
    f"all others. The value is its disadvantage: {DISADVANTAGE}.",
    evidence="enclosed",
    **PIG_TIP,
)
def fixed_hold(proof: Proof) -> Rational:
    holds = range(2, GOAL + 1) if proof.thorough else range(24, 27)
    matches = ((hold, RaceSolver("pig", f"hold-at-{hold}", "best")) for hold in holds)
    losses = {hold: difference(match.bounds(seat=1), match.bounds()) for hold, match in matches}
    best, runner_up, *_ = sorted(losses, key=lambda hold: losses[hold].lower)
    proof.require(losses[best].upper < losses[runner_up].lower, "one hold value is best")
    proof.require(holds[0] < best < holds[-1], "both lower and higher hold values do worse")
    rows = [(hold, decimal(loss)) for hold, loss in losses.items()]
    proof.table(f"Holding at {best} does best:", ("Hold at", "Disadvantage"), rows)
    match = RaceSolver("pig", f"hold-at-{best}", "best")
    certify(proof, match, f"pig hold-at-{best} best", exact=False)
    if not proof.thorough:
        proof.sampled(f"hold values {holds[0]} to {holds[-1]} only, and some states of the best")
    proof.verdict("true")
    return proof.agree(_disadvantage(match), losses[best])


@claim(
    "tip.pig.adjust-to-the-score",
    "Hold lower when ahead and risk more when behind. Precisely: with h the turn total at which "
    "best play holds at 0 to 0, hold by h when ahead, and when behind do not hold below h short of "
    f"the goal. The value is the disadvantage of otherwise best moves: {DISADVANTAGE}.",
    evidence="enclosed",
    **PIG_TIP,
)
def adjust(proof: Proof) -> Rational:
    solver, first = race("pig"), _first_holds()
    level = first[0, 0]
    wrong = {}
    for (own, other), hold in first.items():
        if own > other and hold > level:
            wrong[own, other, level] = Hold()
        elif own < other and hold < min(level, GOAL - own):
            wrong[own, other, hold] = Roll()  # type: ignore[assignment]
    losses = {at: solver.advise(*at, exact=False).option(move).loss for at, move in wrong.items()}
    own, other, total = worst = max(losses, key=lambda at: bounds(losses[at])[0])
    proof.step(
        f"Here h is {level}. The tip is wrong at {len(wrong):,} of {len(first):,} pairs of scores."
    )
    rows = [
        (score, f"{min(others)} to {max(others)}", len(others))
        for score in SCORES
        if (others := [b for a, b, _ in wrong if a == score])
    ]
    proof.table("The exceptions:", ("Own score", "Opposing scores", "How many"), rows)

    def obeying(at: Position) -> Hold | Roll:
        if at.own != at.other and (at.own > at.other) == (at.turn_total >= level):
            return Hold() if at.own > at.other else Roll()
        return Hold() if solver.policy.moves[at.other, at.own, at.turn_total] else Roll()

    match = RaceSolver("pig", obeying, "best")
    certify(proof, match, "pig adjusting best", exact=False)
    proof.verdict(
        "true except in listed cases",
        f"At {own} to {other} with a turn total of {total}, the tip says {wrong[worst]}, which "
        f"loses {decimal(losses[worst], 6)} of the chance to win.",
    )
    return _disadvantage(match)


@claim(
    "tip.pig.go-for-the-goal",
    "Past some opposing score, go for the goal in one turn. The value is the least opposing score "
    "from which best play never holds short of the goal, whatever its own score.",
    unit="points",
    **PIG_TIP,
)
def go_for_the_goal(proof: Proof) -> int:
    solver = race("pig")
    holding = {at: hold for at, hold in _first_holds().items() if at[0] + hold < GOAL}
    last = max(other for _, other in holding)
    own, hold = next((own, hold) for (own, other), hold in holding.items() if other == last)
    proof.agree(solver.advise(own, last, hold).best, (Hold(),))
    proof.step(
        f"The certified policy never holds short of the goal against {last + 1} or more. Against "
        f"{last} it still does: with {own} points and a turn total of {hold}, holding is best."
    )
    rows = [
        (a, max((b + 1 for at, b in holding if at == a), default=0)) for a in range(0, GOAL, 10)
    ]
    proof.table("With more points of one's own, it starts sooner:", ("Own", "From opposing"), rows)
    proof.verdict("true")
    return last + 1


def _match(name: str, first: str) -> None:
    @claim(
        f"pig.game.{name}",
        f"The disadvantage of {first} against best play in Pig: {DISADVANTAGE}.",
        source="Neller and Presser, on practical play of Pig",
        assumptions=TWO_PLAYERS,
        rules="pig",
        evidence="enclosed",
        long=True,
    )
    def disadvantage(proof: Proof) -> Rational:
        match = RaceSolver("pig", first, "best")
        certify(proof, match, f"pig {first} best", exact=False)
        return _disadvantage(match)


_match("hold-at-20", "hold-at-20")
_match("keep-pace", "keep-pace")


def _more_dice(most: int) -> None:
    @claim(
        f"tip.hog.ten-dice.{most}",
        f"Ten dice are enough in Hog: with {most} on offer, more than ten are never best. The "
        "value is how much the extra dice add to the first player's chance to win.",
        source=HOG_SOURCE,
        assumptions="Fair dice. Two players, to 100, both playing best.",
        rules=f"hog max-dice={most}",
        evidence="enclosed",
        unit="of the chance to win",
    )
    def enough(proof: Proof) -> Enclosure:
        solver, ten = RaceSolver(load("hog", {"max-dice": most})), HOG.max_dice
        rows: list[Any] = list(solver.policy_rows())[1:]
        more = [row for row in rows if row[3] > ten]
        # A loss is at most the whole chance to win, so the hopeless positions need no ranking.
        chances = {row: solver.bounds(row[1], row[2], row[0] - 1).upper for row in more}
        losses: dict[Any, Any] = {}
        for row in sorted(more, key=chances.__getitem__, reverse=True):
            if losses and chances[row] < max(bounds(loss)[0] for loss in losses.values()):
                break
            ranking: Any = solver.advise(row[1], row[2], seat=row[0] - 1, exact=False)
            proof.require(Throw(row[3]) in ranking.best, "the policy's move ranks first")
            losses[row] = next(option.loss for option in ranking if option.move.count <= ten)
        seat, own, other, count = worst = max(losses, key=lambda at: bounds(losses[at])[0])
        proof.step(
            f"More than ten dice are best in {len(more):,} of {len(rows):,} positions, where the "
            "player is far behind."
        )
        if proof.thorough:
            certify(proof, solver, solver.rules.name, exact=False)
        else:
            proof.sampled("no state was checked, and the solver's own bounds were used")
        proof.verdict(
            "false",
            f"Player {seat}, with {own} against {other}, should throw {count} dice. Ten or fewer "
            f"lose {decimal(losses[worst], 6)} of the chance to win.",
        )
        return difference(solver.bounds(), race("hog").bounds())


_more_dice(15)
_more_dice(30)


def _favoured(name: str, ending: str, seat: str) -> None:
    @claim(
        f"tip.hog.favoured.{ending}",
        f"With the {ending} ending, Hog favours the {seat} player. The value is their chance to "
        "win.",
        source=HOG_SOURCE,
        assumptions="Fair dice. Two players, to 100, both playing best. "
        "A shared win counts one half.",
        rules=name,
    )
    def favoured(proof: Proof) -> Rational:
        first = race(name).value()
        chance = first if seat == "first" else 1 - first
        proof.step(f"This follows from the certified claim {name}.game.value.")
        proof.require(2 * chance > 1, "the chance is over one half")
        proof.verdict("true")
        return chance


_favoured("hog", "equal-turns", "second")
_favoured("hog-sudden-win", "sudden-win", "first")
