"""The source's tips for Pig, each made precise and judged."""

from functools import cache, partial

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import Enclosure, decimal
from dicerules.rules import PIG, Game, Hold, Landed, Roll
from dicerules.solve import Position, RaceSolver
from proofs.shared.bounds import difference, lower, upper
from proofs.shared.scores import SIDES
from proofs.shared.solvers import race
from proofs.shared.sources import NELLER, PIG_TIPS
from proofs.tips import _pig_bounds
from proofs.tips._pig_bounds import GOAL, SCORING_FACES, chance_to_win
from proofs.tips._pig_matches import LEAST_TURN_TOTAL, SCORES, Holds, disadvantage

DISADVANTAGE = "1 minus twice the chance to win, averaged over both seats"

Scores = tuple[int, int]

pig_tip = partial(
    claim,
    source=PIG_TIPS,
    assumptions="Fair dice. Two players, to 100. The opponent plays best, and holds on a tie.",
    rules="pig",
)


@cache
def solvers_holds() -> dict[Scores, set[int]]:
    """By own and other score, the turn totals short of the goal at which the solver holds."""
    holds: dict[Scores, set[int]] = {(own, other): set() for own in SCORES for other in SCORES}
    _header, *rows = race("pig").policy_rows()
    for _seat, *numbers, move in rows:
        own, other, first, last = (int(str(number)) for number in numbers)
        if move == "hold":
            holds[own, other].update(range(first, last + 1))
    return holds


def first_holds(holds: Holds) -> dict[Scores, int]:
    """The least turn total at which a strategy holds, or the one that reaches the goal."""
    first = {}
    for own in SCORES:
        for other in SCORES:
            totals = range(LEAST_TURN_TOTAL, GOAL - own)
            first[own, other] = next((t for t in totals if holds(own, other, t)), GOAL - own)
    return first


def solver_holds(own: int, other: int, turn_total: int) -> bool:
    return turn_total in solvers_holds()[own, other]


def counting_rolls(bound: str) -> Rational:
    """A bound on the first player's chance, if the first turn's moves may depend on its rolls."""

    def ending_on(score: int) -> Rational:
        opponent = chance_to_win(0, score)
        return 1 - (opponent.upper if bound == "lower" else opponent.lower)

    @cache
    def chance(turn_total: int, rolls: int) -> Rational:
        if turn_total >= GOAL:
            return Rational(1)
        onward = sum(chance(turn_total + face, rolls + 1) for face in SCORING_FACES)
        rolling = (ending_on(0) + onward) / SIDES
        return max(rolling, ending_on(turn_total)) if rolls else rolling

    return chance(0, 0)


@pig_tip(
    "tip.pig.ignore-rolls",
    "In Pig the number of rolls so far does not matter: only the scores and the turn total do. "
    "The value is what ignoring it costs.",
)
def ignore_rolls(proof: Proof) -> Rational:
    reached: dict[int, Game] = {}
    frontier = {PIG.start()}
    while frontier:
        rolled = [game.apply(Roll()) for game in frontier]
        games = {game.apply(Landed((face,))) for game in rolled for face in SCORING_FACES}
        for game in games:
            proof.agree(reached.setdefault(game.turn_total, game), game)
        frontier = {game for game in games if game.turn_total < GOAL}
    proof.step(
        f"Play out every sequence of rolls up to the goal. They lead to {len(reached)} turn "
        "totals, and all sequences with one total lead to the very same state of the game. What "
        "can happen next depends on the state alone, and so does the best move. So the cost is 0."
    )
    proof.step(
        "As a check, solve the first turn again with a separate choice for each turn total and "
        "number of rolls. The solver, which ignores the rolls, has the same chance to win."
    )
    counting = Enclosure(counting_rolls("lower"), counting_rolls("upper"))
    proof.verdict("true")
    return proof.agree(Rational(0), difference(counting, race("pig").value()))


def holding_at(hold: int) -> Holds:
    return lambda own, other, turn_total: turn_total >= hold


@pig_tip(
    "tip.pig.fixed-hold",
    "A good fixed hold value exists in Pig: against best play, one hold value does better than "
    f"all others. The value is its disadvantage: {DISADVANTAGE}.",
    evidence="enclosed",
)
def fixed_hold(proof: Proof) -> Rational:
    holds = range(LEAST_TURN_TOTAL, GOAL + 1) if proof.thorough else range(24, 27)
    matches = ((hold, RaceSolver("pig", f"hold-at-{hold}", "best")) for hold in holds)
    losses = {hold: difference(match.bounds(seat=1), match.bounds()) for hold, match in matches}
    best, runner_up, *_ = sorted(losses, key=lambda hold: lower(losses[hold]))
    proof.require(upper(losses[best]) < lower(losses[runner_up]), "one hold value is best")
    proof.require(holds[0] < best < holds[-1], "both lower and higher hold values do worse")
    rows = [(hold, decimal(loss)) for hold, loss in losses.items()]
    proof.table(f"Holding at {best} does best:", ("Hold at", "Disadvantage"), rows)
    match = RaceSolver("pig", f"hold-at-{best}", "best")
    loss = disadvantage(proof, match, f"pig hold-at-{best} best", holding_at(best))
    if not proof.thorough:
        proof.sampled(f"hold values {holds[0]} to {holds[-1]} only, and some states of the best")
    proof.verdict("true")
    return proof.agree(loss, losses[best])


def adjusting(level: int, best_holds: Holds) -> Holds:
    """Best play, except that it holds by `level` when ahead and not below it when behind."""

    def holds(own: int, other: int, turn_total: int) -> bool:
        if own > other and turn_total >= level:
            return True
        if own < other and turn_total < level:
            return False
        return best_holds(own, other, turn_total)

    return holds


def show_exceptions(proof: Proof, first: dict[Scores, int], level: int) -> None:
    """Find where the tip first parts from best play in a turn, and judge it by the worst case."""
    wrong: dict[tuple[int, int, int], Hold | Roll] = {}
    for (own, other), hold in first.items():
        if own > other and hold > level:
            wrong[own, other, level] = Hold()
        elif own < other and hold < min(level, GOAL - own):
            wrong[own, other, hold] = Roll()
    proof.step(
        f"Here h is {level}. The tip is wrong at {len(wrong):,} of {len(first):,} pairs of scores."
    )
    rows = []
    for score in SCORES:
        others = [other for own, other, _ in wrong if own == score]
        if others:
            rows.append((score, f"{min(others)} to {max(others)}", len(others)))
    proof.table("The exceptions:", ("Own score", "Opposing scores", "How many"), rows)

    solver = race("pig")
    losses = {at: solver.advise(*at, exact=False).option(move).loss for at, move in wrong.items()}
    own, other, turn_total = worst = max(losses, key=lambda at: lower(losses[at]))
    proof.agree(losses[worst], _pig_bounds.at_stake(own, other, turn_total))
    proof.verdict(
        "true except in listed cases",
        f"At {own} to {other} with a turn total of {turn_total}, the tip says {wrong[worst]}, "
        f"which loses {decimal(losses[worst], 6)} of the chance to win.",
    )


@pig_tip(
    "tip.pig.adjust-to-the-score",
    "Hold lower when ahead and risk more when behind. Precisely: with h the turn total at which "
    "best play holds at 0 to 0, hold by h when ahead, and when behind do not hold below h short of "
    f"the goal. The value is the disadvantage of otherwise best moves: {DISADVANTAGE}.",
    evidence="enclosed",
)
def adjust(proof: Proof) -> Rational:
    first = proof.agree(first_holds(solver_holds), first_holds(_pig_bounds.holds))
    level = first[0, 0]
    show_exceptions(proof, first, level)
    holds = adjusting(level, solver_holds)

    def strategy(at: Position) -> str:
        return "hold" if holds(at.own, at.other, at.turn_total) else "roll"

    match = RaceSolver("pig", strategy, "best")
    return disadvantage(proof, match, "pig adjusting best", adjusting(level, _pig_bounds.holds))


def holding_short(holds: Holds) -> dict[Scores, int]:
    """The scores at which a strategy ever holds short of the goal, and where it first does."""
    return {
        (own, other): hold for (own, other), hold in first_holds(holds).items() if own + hold < GOAL
    }


@pig_tip(
    "tip.pig.go-for-the-goal",
    "Past some opposing score, go for the goal in one turn. The value is the least opposing score "
    "from which best play never holds short of the goal, whatever its own score.",
    unit="points",
)
def go_for_the_goal(proof: Proof) -> int:
    derived = holding_short(_pig_bounds.holds)
    holding = proof.agree(holding_short(solver_holds), derived)
    last = max(other for _, other in holding)
    own = min(own for own, other in holding if other == last)
    proof.agree(race("pig").advise(own, last, holding[own, last]).best, (Hold(),))
    proof.step(
        f"The certified policy never holds short of the goal against {last + 1} or more. Against "
        f"{last} it still does: with {own} points and a turn total of {holding[own, last]}, "
        "holding is best. A second solver, written from the prose of the rules, finds the same."
    )
    rows = [
        (score, max((other + 1 for own, other in holding if own == score), default=0))
        for score in range(0, GOAL, 10)
    ]
    proof.table("With more points of one's own, it starts sooner:", ("Own", "From opposing"), rows)
    proof.verdict("true")
    return proof.agree(last + 1, max(other for _, other in derived) + 1)


def keeping_pace(own: int, other: int, turn_total: int) -> bool:
    """From 71 on either side, roll for the goal. Else hold at 21 plus an eighth of the lead.

    The lead is the opponent's, and its eighth is rounded half up.
    """
    return max(own, other) < 71 and 8 * (turn_total - 21) + 4 > other - own


def declare_match(strategy: str, holds: Holds) -> None:
    @pig_tip(
        f"pig.game.{strategy}",
        f"The disadvantage of {strategy} against best play in Pig: {DISADVANTAGE}.",
        source=NELLER,
        evidence="enclosed",
        long=True,
    )
    def against_best_play(proof: Proof) -> Rational:
        match = RaceSolver("pig", strategy, "best")
        return disadvantage(proof, match, f"pig {strategy} best", holds)


declare_match("hold-at-20", holding_at(20))
declare_match("keep-pace", keeping_pace)
