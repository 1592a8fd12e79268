"""One roll and one turn of Pig, Two-Dice Pig and Big Pig, and one round of SKUNK."""

from functools import partial

from sympy import Add, Rational, Symbol, ceiling, latex

from dicerules.claims import Proof, claim
from dicerules.odds import best_holds, holding, throw
from proofs.shared.pig import BUST, GAMES, HOLDS, WIPE, Pig
from proofs.shared.scores import FACES
from proofs.shared.sources import WIKIPEDIA
from proofs.shared.worked import Worked, conclude, listed, number, over, total, work

NOTHING_BANKED = "Fair dice. Nothing is banked yet, and no goal cuts the rolling short."


def show_rolls(proof: Proof, game: Pig) -> None:
    if game.dice == 1:
        rows = [(face, game.effect((face,))) for face in FACES]
        proof.table("What each of the equally likely faces does.", ("Face", "Effect"), rows)
    else:
        proof.table(
            f"What each of the {game.rolls} equally likely rolls does.",
            ("First die", *(f"Second {face}" for face in FACES)),
            [(a, *(game.effect((a, b)) for b in FACES)) for a in FACES],
        )


def mean_gain(game: Pig) -> Worked:
    terms = (k if ways == 1 else number(ways) * k for k, ways in game.scores.items())
    return over(total(terms), game.rolls)


def declare_roll(rules: str, game: Pig) -> None:
    declare = partial(claim, source=WIKIPEDIA, rules=rules)
    prefix, about = f"{rules}.turn.roll", f"In {game.name}, {game.rule}."

    @declare(f"{prefix}.distribution", f"{about} The chance of each outcome of one roll.")
    def distribution(proof: Proof) -> None:
        show_rolls(proof, game)
        outcomes: list[int | str] = [BUST, WIPE, *game.scores]
        ways = [(outcome, game.ways[outcome]) for outcome in outcomes if game.ways[outcome]]
        rows = [(outcome, n, Rational(n, game.rolls)) for outcome, n in ways]
        proof.table("Collect equal outcomes.", ("Outcome", "Rolls", "Chance"), rows)
        roll = throw(rules)
        found = (roll.bust, roll.wipe, roll.scores, roll.total)
        proof.agree(found, (game.ways[BUST], game.ways[WIPE], game.scores, game.rolls))

    @declare(f"{prefix}.bust", f"{about} The chance that one roll loses the {game.turn}.")
    def bust(proof: Proof) -> Rational:
        show_rolls(proof, game)
        text = f"Count the busts{' and the wipe' if game.ways[WIPE] else ''}."
        return proof.agree(
            throw(rules).bust_chance, conclude(proof, text, over(game.losing, game.rolls))
        )

    @declare(
        f"{prefix}.mean",
        f"{about} The mean number of points that one roll adds, counting a losing roll as 0.",
        unit="points",
    )
    def mean(proof: Proof) -> Rational:
        show_rolls(proof, game)
        derived = conclude(proof, "Add the points, and divide by the rolls.", mean_gain(game))
        return proof.agree(throw(rules).points().mean(), derived)

    if game.effect((1,) * game.dice) == WIPE:

        @declare(f"{prefix}.wipe", f"{about} The chance that one roll wipes the banked total.")
        def wipe(proof: Proof) -> Rational:
            derived = conclude(proof, "Each die must show a 1.", over(1, len(FACES)) ** game.dice)
            return proof.agree(throw(rules).wipe_chance, derived)


def show_series(proof: Proof, game: Pig) -> None:
    x = Symbol("x")
    roll = Add(*(ways * x**points for points, ways in game.scores.items()))
    proof.step(
        "Let the coefficient of x^k in g(x) be the chance that one roll adds k points.",
        "g(x)",
        rf"\frac{{{latex(roll, order='rev-lex')}}}{{{game.rolls}}}",
    )
    proof.step(
        "The n-th power of g describes n scoring rolls in a row. So the coefficient of x^t in the "
        "sum of all powers is the chance that a player who never holds passes through exactly t.",
        "U(x)",
        r"1 + g(x) + g(x)^{2} + \cdots",
        r"\frac{1}{1 - g(x)}",
    )
    proof.step(
        "A player who holds at h rolls from just the totals below h, so cut U off before x^h. "
        "The totals that are reached, less those that are rolled from, are the totals held. Their "
        f"chances are the coefficients of F, and all remaining chance is a lost {game.turn}.",
        "F(x)",
        "1 + g(x) U_{h}(x) - U_{h}(x)",
    )


def show_best_holds(proof: Proof, game: Pig) -> list[int]:
    gain = work(proof, "One more roll adds this much on average.", mean_gain(game))
    risk = work(
        proof, "It loses the points at stake with this chance.", over(game.losing, game.rolls)
    )
    text = "So a roll gains on average while less than this is at stake, and loses beyond it."
    even = conclude(proof, text, over(gain, risk))
    best = [hold for hold in HOLDS if game.means[hold] == max(game.means.values())]
    proof.agree(best, list(range(ceiling(even), int(even) + 2)))
    tie = f" At exactly {even}, rolling and holding are equally good." if even.q == 1 else ""
    proof.step(
        "The stake only grows, so once a roll stops paying no later roll pays. It is best to hold "
        f"at {listed(best, 'or at')}.{tie}"
    )
    return best


def best_hold(game: Pig) -> int:
    return max(HOLDS, key=game.means.__getitem__)


def declare_turn(rules: str, game: Pig) -> None:
    declare = partial(claim, source=WIKIPEDIA, assumptions=NOTHING_BANKED, rules=rules)
    prefix = f"{rules}.turn"
    about = f"In {game.name}, {game.rule}. Holding at h means stopping at h points or more."
    least_best = f"the lowest hold value that gives one {game.turn} its highest mean score"

    @declare(
        f"{prefix}.holds",
        f"{about} The distribution of one {game.turn}'s score for each h from 1 to 100, with its "
        "chance of scoring nothing and its mean.",
    )
    def holds(proof: Proof) -> None:
        show_series(proof, game)
        for hold in HOLDS:
            found, endings = holding(rules, hold), game.endings[hold]
            proof.agree(found.points().items(), list(endings.items()))
            proof.agree(found.wipe_chance, endings[0] * game.ways[WIPE] / game.losing)
        if game.ways[WIPE]:
            share = over(game.ways[WIPE], game.losing)
            work(proof, f"For any h, this share of the lost {game.turn}s ends in a wipe.", share)
        proof.table(
            "The whole distribution was compared for each hold value. In summary:",
            ("Hold at", "Chance of nothing", "Mean"),
            [(hold, game.endings[hold][0], game.means[hold]) for hold in HOLDS],
        )

    @declare(f"{prefix}.best-hold", f"{about} This is {least_best}.", unit="points")
    def best(proof: Proof) -> int:
        derived = show_best_holds(proof, game)
        proof.table(
            "The means of the hold values nearby.",
            ("Hold at", "Mean"),
            [(hold, game.means[hold]) for hold in range(derived[0] - 2, derived[-1] + 3)],
        )
        found = proof.agree(list(best_holds(rules)), derived)
        return proof.agree(found[0], derived[0])

    @declare(
        f"{prefix}.best-hold.mean",
        f"{about} The highest mean score of one {game.turn} with any hold value.",
        unit="points",
    )
    def mean(proof: Proof) -> Rational:
        hold = show_best_holds(proof, game)[0]
        gain, risk = mean_gain(game).value, Rational(game.losing, game.rolls)
        rows = [(t, game.passing(t), gain - risk * t) for t in range(hold) if game.passing(t)]
        proof.table(
            "The totals from which the player rolls. The chance of passing through a total is the "
            "sum, over the totals one roll before it, of their chance times that roll's chance.",
            ("Total", "Chance of passing through", "Mean gain of a roll from there"),
            rows,
        )
        text = "The mean score is the sum of all these gains, each times its chance."
        derived = conclude(proof, text, number(sum(chance * step for _, chance, step in rows)))
        proof.agree(game.means[hold], derived)
        return proof.agree(holding(rules, best_holds(rules)[0]).points().mean(), derived)

    @declare(
        f"{prefix}.best-hold.bust",
        f"{about} The chance of scoring nothing, when h is {least_best}.",
    )
    def bust(proof: Proof) -> Rational:
        hold = best_hold(game)
        show_series(proof, game)
        text = f"Cut U off at h = {hold}. Its coefficients add up to the mean number of rolls."
        rolls = conclude(proof, text, number(sum(map(game.passing, range(hold)))))
        text = f"Each roll has the same chance of losing, and a {game.turn} is lost at most once."
        derived = conclude(proof, text, over(game.losing, game.rolls) * rolls)
        return proof.agree(holding(rules, best_holds(rules)[0]).bust_chance, derived)

    @declare(
        f"{prefix}.best-hold.distribution",
        f"{about} The whole distribution of the score, when h is {least_best}.",
    )
    def distribution(proof: Proof) -> None:
        hold = best_hold(game)
        show_series(proof, game)
        endings = list(game.endings[hold].items())
        proof.table(f"The scores when holding at {hold}.", ("Score", "Chance"), endings)
        proof.agree(holding(rules, best_holds(rules)[0]).points().items(), endings)


for each_rules, each_game in GAMES.items():
    declare_roll(each_rules, each_game)
    declare_turn(each_rules, each_game)
