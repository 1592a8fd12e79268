"""The solvers, against yatzy-solver, Storm and OpenSpiel."""

import json
import random
from tempfile import TemporaryDirectory

from dicerules.exact import fraction
from dicerules.rules import Card, load
from dicerules.solve import RaceSolver, ScorecardSolver
from tests.benchmarks.timing import command, process, seconds, timed, times

OURS = """
import time
from dicerules.solve import ScorecardSolver
ScorecardSolver("yacht", cache=False).value()
start = time.perf_counter()
value = ScorecardSolver("{name}", cache=False, threads={threads}).value()
print(time.perf_counter() - start, value.p / value.q)
"""
THEIRS = """
import time, yatzy_solver
start = time.perf_counter()
solver = yatzy_solver.Solver.build(yatzy_solver.Variant("{name}"))
print(time.perf_counter() - start, solver.state_value("upper 0 | filled -"))
"""
RACE = """
import time
from dicerules.rules import load
from dicerules.solve import RaceSolver
RaceSolver(load("{name}", dict(goal=12)), cache=False).value()
start = time.perf_counter()
solver = RaceSolver(load("{name}", dict(goal={goal})), cache=False)
solver.bounds()
proved = time.perf_counter() - start
digits = len(str(solver.value()).partition("/")[2])
print(proved, time.perf_counter() - start, digits)
"""


def scorecards():
    """Whole scorecard games, exact, against yatzy-solver's floats (start-up apart)"""
    yield "Work", "dicerules", "yatzy-solver", "Ratio", "Our peak memory"
    games = [("yahtzee", "american+forced-joker", 1), ("yahtzee", "american+forced-joker", 2)]
    for name, variant, threads in [*games, ("yatzy", "yatzy-scandinavian", 2)]:
        _, memory, output = process("-c", OURS.format(name=name, threads=threads))
        ours, value = map(float, output.split())
        output = process("-c", THEIRS.format(name=variant), RAYON_NUM_THREADS=str(threads))[2]
        theirs, their_value = map(float, output.split())
        assert abs(value - their_value) < 1e-9
        work = f"{name}, {threads} thread{'s' * (threads > 1)}"
        yield work, seconds(ours), seconds(theirs), times(theirs / ours), f"{memory} MB"


def advice():
    """Yahtzee: start-up and advice"""
    yield "Work", "Time"
    with TemporaryDirectory() as folder:
        for name in ("First `solve yahtzee`, compiling", "`solve yahtzee --no-cache`, compiled"):
            time, _, _ = command("solve", "yahtzee", "--no-cache", NUMBA_CACHE_DIR=folder)
            yield name, seconds(time)
    solver, chooser, cards = ScorecardSolver("yahtzee"), random.Random(1), []
    solver.value()
    for number in range(300):
        card = Card.empty(solver.rules)
        for _ in range(number % 13):
            dice = chooser.choices(range(1, 7), k=5)
            card = card.fill(dice, chooser.choice(list(card.scores(dice))))
        cards.append((chooser.choices(range(1, 7), k=5), 2, card))
    _, time = timed(
        lambda: [solver.advise(*position) for position in cards], solver.turn.cache_clear
    )
    yield "One position in Python, over 300 different cards", seconds(time / len(cards))
    late = "ones=3 twos=6 full-house=25 small-straight=30 large-straight=40 "
    late += "four-of-a-kind=0 yahtzee=50 threes=9"
    _, time = timed(lambda: ScorecardSolver("yahtzee").advise("11256", 2, late, need=280), budget=0)
    yield "`need`, with five turns left", seconds(time)


def races():
    """Races, against Storm's exact mode and OpenSpiel's float value iteration"""
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    from tests.benchmarks.storm import best_reply

    yield "Work", "dicerules", "Peer", "Ratio"
    RaceSolver(load("pig", {"goal": 5}), cache=False).value()
    for game, goal, against in (("hog-sudden-win", 100, "always-5"), ("pig", 50, "hold-at-20")):
        rules = load(game, {"goal": goal})
        value, ours = timed(lambda: RaceSolver(rules, None, against, cache=False).value())  # noqa: B023
        text, theirs = timed(lambda: best_reply(game, goal), budget=0)  # noqa: B023
        assert fraction(value, whole=True) == text
        yield (
            f"Best reply to {against}, {game} to {goal} (Storm)",
            seconds(ours),
            seconds(theirs),
            times(theirs / ours),
        )
    value, ours = timed(lambda: RaceSolver(load("pig", {"goal": 50}), cache=False).value())
    game = pyspiel.load_game("pig", {"winscore": 50})
    values, theirs = timed(lambda: value_iteration(game, -1, 1e-6, cyclic_game=True), budget=0)
    assert abs((values[str(game.new_initial_state())] + 1) / 2 - value.p / value.q) < 1e-3
    yield "Pig to 50 (OpenSpiel)", seconds(ours), seconds(theirs), times(theirs / ours)


def growth():
    """Races by goal (start-up apart)"""
    yield "Game", "Goal", "Proved policy", "Exact fraction too", "Digits", "Peak memory"
    with_wipes = "busted-hog", "two-dice-pig"
    games = "hog", "hog-sudden-win", "cs61a-hog", "pig", "big-pig", *with_wipes
    for name in games:
        for goal in (50, 100) if name in with_wipes else (50, 100, 200):
            _, memory, output = process("-c", RACE.format(name=name, goal=goal))
            proved, exact, digits = map(json.loads, output.split())
            yield name, goal, seconds(proved), seconds(exact), f"{digits:,}", f"{memory} MB"
