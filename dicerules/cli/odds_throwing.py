"""Print the odds of one roll, or of one turn of Hog, Pig or SKUNK."""

from dataclasses import replace
from typing import cast

from dicerules.cli.odds_typed import Typed
from dicerules.cli.output import ranking_table, table
from dicerules.cli.parameters import read_scores, refuse
from dicerules.cli.printout import Printout
from dicerules.errors import InputError, whole
from dicerules.exact import Distribution, die, fraction, longest_straight, sum_of
from dicerules.model.throws import Throwing
from dicerules.odds import TurnOdds, dice_counts, turn_odds
from dicerules.odds.throwing import Scores, checked_scores
from dicerules.rules.loading import load, load_throwing
from dicerules.rules.strategies import MAX_HOLD

ABOUT_ANY_TURN = ("set", "sides", "banked", "scores", "at_least", "exactly", "explain")
USUAL_DICE = 5
USUAL_SIDES = 6


def about_one_roll(typed: Typed) -> Printout:
    question = f"{typed.subject}, which is about one roll"
    typed.allow_only(question, "count", "sides", "at_least", "exactly")
    count = USUAL_DICE if typed.count is None else typed.count
    one_die = die(USUAL_SIDES if typed.sides is None else typed.sides)
    if typed.subject == "sum":
        outcomes = sum_of(count, one_die)
        printout = Printout([f"The sum of {count} dice"])
    else:
        outcomes = longest_straight(count, one_die)
        printout = Printout([f"The longest straight in {count} dice"])
    typed.add_chance(printout, "value", outcomes)
    printout.number("value" if typed.bound is None else "mean", "Mean", outcomes.mean(), False)
    printout.distribution(typed.subject, outcomes)
    return printout


def _hog_turn(rules: Throwing, typed: Typed, scores: Scores | None) -> tuple[Printout, TurnOdds]:
    typed.allow_only(f"{rules.name}, which takes --count", "count", *ABOUT_ANY_TURN)
    printout = Printout()
    banked = typed.banked or 0
    if typed.count is None and typed.bound is not None:
        raise InputError("Say how many dice are thrown, as in --count 5.")
    turn = turn_odds(rules, typed.count, banked=banked, scores=scores)
    if typed.count is None:
        printout.data["counts"] = ranking = dice_counts(rules, banked, scores)
        printout.lines += [ranking_table(ranking, "mean"), ""]
    dice = "1 die" if turn.choice == 1 else f"{turn.choice} dice"
    printout.lines.append(f"One turn of {rules.name} with {dice}")
    return printout, turn


def _pig_turn(rules: Throwing, typed: Typed, scores: Scores | None) -> tuple[Printout, TurnOdds]:
    typed.allow_only(
        f"{rules.name}, which takes --hold-at", "hold_at", "turn_total", *ABOUT_ANY_TURN
    )
    hold = typed.hold_at
    if hold is None and typed.bound:
        hold = whole(typed.bound, typed.bound_option, 0, MAX_HOLD)
    turn = turn_odds(
        rules,
        hold,
        turn_total=typed.turn_total or 0,
        banked=typed.banked or 0,
        scores=scores,
        listed_to=typed.bound or 0,
    )
    start = f" from a turn total of {typed.turn_total}" if typed.turn_total else ""
    why = ", which has the best mean" if hold is None else ""
    if why and scores and getattr(rules, "adjust", None):
        why += " before the totals are adjusted"
    return Printout([f"One turn of {rules.name}{start}, holding at {turn.choice}{why}"]), turn


def _explain_chance(printout: Printout, points: Distribution[int], typed: Typed) -> None:
    rows = [(score, fraction(chance)) for score, chance in points.items() if typed.counts(score)]
    printout.paragraph(
        table([("points", "chance"), *rows]), "  These add up to the chance asked for."
    )


def _explain_mean(printout: Printout, turn: TurnOdds) -> None:
    listed = [(score, chance) for score, chance in turn.points.items() if score != turn.open_end]
    rows = [(str(score), fraction(chance), fraction(score * chance)) for score, chance in listed]
    if turn.open_end is not None:
        rest = turn.mean - sum(score * chance for score, chance in listed)
        rows.append(
            (f"{turn.open_end} or more", fraction(turn.points[turn.open_end]), fraction(rest))
        )
    heading = "points", "chance", "product"
    printout.paragraph(table([heading, *rows]), "  The products add up to the mean.")


def _with_options(named: Throwing, typed: Typed) -> Throwing:
    options = typed.set or []
    if typed.sides is None:
        return load_throwing(load(named, options))
    if not getattr(named, "sides_at", None):
        return load_throwing(load(named, [*options, f"sides={typed.sides}"]))
    if typed.scores is not None:
        refuse(f"{named.name} with --scores, which decide the dice", sides=typed.sides)
    return replace(load_throwing(load(named, options)), sides=typed.sides)


def about_a_turn(named: Throwing, typed: Typed) -> Printout:
    rules = _with_options(named, typed)
    scores = checked_scores(cast("Scores | None", read_scores(typed.scores)))
    printout, turn = (_pig_turn if rules.roll_or_hold else _hog_turn)(rules, typed, scores)
    if scores:
        printout.lines.append(f"The change in a total of {scores[0]}, against {scores[1]}")
    elif getattr(rules, "for_two", False):
        printout.lines.append(
            f"With {rules.sides}-sided dice, and without the rules that look at both totals. "
            "--scores includes them."
        )
    printout.number("value", "Mean", turn.mean, chance=False)
    printout.number("variance", "Variance", turn.variance, chance=False)
    printout.number("bust", "Chance of a bust", turn.bust_chance)
    if turn.wipe_chance:
        lost = scores[0] if scores else typed.banked or 0
        label = f"Chance of a wipe (a bust too, counted as losing {lost} banked)"
        printout.number("wipe", label, turn.wipe_chance)
    typed.add_chance(printout, "chance", turn.points)
    printout.distribution("points", turn.points)
    if turn.open_end is not None:
        printout.data["open_end"] = turn.open_end
        printout.lines.append(f"  Every score of {turn.open_end} or more is listed as that.")
    if typed.explain and typed.bound is not None:
        _explain_chance(printout, turn.points, typed)
    elif typed.explain:
        _explain_mean(printout, turn)
    return printout
