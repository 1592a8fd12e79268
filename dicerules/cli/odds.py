"""`odds`: questions about one turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from dicerules.cli.answer import Answer
from dicerules.cli.output import ranking_table, table
from dicerules.cli.parameters import Dice, Json, Rerolls, Set, argument, option, refuse
from dicerules.errors import InputError, pick, slug

if TYPE_CHECKING:
    from dicerules.odds import Odds
    from dicerules.rules import RaceRules, ScorecardRules, SkunkRules

POOLS = ("face", "alike", "sum", "straight")


def _rolls(count: int) -> str:
    return f"{count} roll{'s' * (count != 1)}"


def _roll_and_keep(odds: Odds, goal: str, chance: bool, explain: bool) -> Answer:
    from dicerules.exact import dice_text, fraction, show

    at, answer = odds.position, Answer()
    where = f"{at.count} dice" if at.dice is None else f"From {dice_text(at.dice)}"
    where += f", keeping {dice_text(at.keep)}" if at.keep is not None else ""
    answer.lines.append(f"{where}, with {_rolls(at.rolls_to_come)} to come")
    answer.number("value", goal, odds.value, chance)
    if odds.keeps:
        answer.data |= {"keeps": odds.keeps, "best": odds.keeps.best}
        answer.lines.append(f"Best: {' or '.join(map(str, odds.keeps.best))}")
    if explain:
        answer.data["cases"] = odds.cases
        if odds.keeps and len(odds.keeps) > 1:
            answer.lines += ["", ranking_table(odds.keeps, "chance" if chance else "mean")]
        rows = [
            (
                dice_text(c.example),
                *map(fraction, (c.chance, c.value, c.chance * c.value)),
            )
            for c in odds.cases
        ]
        heading = "a next roll like", "their chance", "then worth", "product"
        answer.lines += [
            "",
            table([heading, *rows]),
            f"  The products add up to {show(odds.value)}.",
        ]
    return answer


def _every_box(rules: ScorecardRules, asked: dict[str, Any]) -> Answer:
    from dicerules.exact import decimal, fraction, one_in
    from dicerules.odds import box_odds

    boxes = {name: box_odds(rules, name, **asked) for name in rules.box_names}
    rows = [
        (
            name,
            decimal(o.value),
            "" if asked["points"] else one_in(o.value),
            fraction(o.value),
            o.keeps.best[0] if o.keeps else "",
        )
        for name, o in boxes.items()
    ]
    what = "Mean score" if asked["points"] else "Chance to score"
    data = {"boxes": {name: odds.value for name, odds in boxes.items()}}
    return Answer(data, [f"{what}, in a turn played for that box alone", table(rows)])


def _throwing(
    rules: RaceRules | SkunkRules,
    count: int | None,
    hold: int | None,
    banked: int,
    start: int | None,
    at_least: int | None,
    exactly: int | None,
    explain: bool,
) -> Answer:
    from dicerules.errors import whole
    from dicerules.exact import fraction, ratio
    from dicerules.odds import best_holds, dice_counts, holding, throw
    from dicerules.odds.race import chooses_dice

    answer, banked = Answer(), whole(banked, "--banked", 0, 10**6)
    if chooses_dice(rules):
        refuse(f"{rules.name}, which takes --count", hold_at=hold, turn_total=start)
        if count is None:
            if at_least is not None or exactly is not None:
                raise InputError("Say how many dice are thrown, as in --count 5.")
            answer.data["counts"] = ranking = dice_counts(rules, banked)
            answer.lines += [ranking_table(ranking, "mean"), ""]
            count = ranking[0].move.count
        turn = throw(rules, count)
        answer.lines.append(
            f"One turn of {rules.name} with {count} {'dice' if count > 1 else 'die'}"
        )
    else:
        refuse(f"{rules.name}, which takes --hold-at", count=count)
        best = "" if hold is not None or at_least or exactly else ", which has the best mean"
        hold = hold if hold is not None else at_least or exactly or best_holds(rules, banked)[0]
        turn = holding(rules, hold, start or 0)
        answer.lines.append(f"One turn of {rules.name}, holding at {hold}{best}")
    points = turn.points(banked)
    answer.number("value", "Mean", points.mean(), chance=False)
    answer.number("variance", "Variance", points.variance(), chance=False)
    answer.number("bust", "Chance of a bust", turn.bust_chance)
    if turn.wipe:
        answer.number(
            "wipe", f"Chance of a wipe (counted as losing {banked} banked)", turn.wipe_chance
        )
    answer.tail("chance", points, at_least, exactly)
    answer.distribution("points", points)
    if explain and "chance" in answer.data:
        wanted = [
            (n, p)
            for n, p in points.items()
            if (n >= at_least if at_least is not None else n == exactly)
        ]
        rows = [("points", "chance"), *((n, fraction(p)) for n, p in wanted)]
        answer.lines += ["", table(rows), "  These add up to the chance asked for."]
    elif explain:
        cases = [(n, fraction(chance), fraction(chance * ratio(n))) for n, chance in points.items()]
        answer.lines += [
            "",
            table([("points", "chance", "product"), *cases]),
            "  The products add up to the mean.",
        ]
    return answer


def _one_roll(
    kind: str, count: int, sides: int, at_least: int | None, exactly: int | None
) -> Answer:
    from dicerules.exact import die, longest_straight, sum_of

    pool = (sum_of if kind == "sum" else longest_straight)(count, die(sides))
    answer = Answer(
        lines=[f"The {'sum of' if kind == 'sum' else 'longest straight in'} {count} dice"]
    )
    answer.tail("value", pool, at_least, exactly)
    answer.number("mean" if answer.data else "value", "Mean", pool.mean(), chance=False)
    answer.distribution(kind, pool)
    return answer


def odds(
    subject: Annotated[str, argument(f"A rule set, or {', '.join(POOLS)}.", "RULES")],
    words: Annotated[
        list[str] | None, argument("A box, or after `face` the face.", "[BOX | FACE]")
    ] = None,
    dice: Dice = None,
    keep: Annotated[str | None, option("Keep these dice first, or none.", "DICE")] = None,
    rerolls: Rerolls = None,
    rolls: Annotated[int | None, option("Rolls in all, the first included.", "N")] = None,
    count: Annotated[int | None, option("How many dice are thrown.", "N")] = None,
    sides: Annotated[int | None, option("How many sides each die has.", "N")] = None,
    at_least: Annotated[int | None, option("The chance of K or more.", "K")] = None,
    exactly: Annotated[int | None, option("The chance of exactly K.", "K")] = None,
    hold_at: Annotated[int | None, option("Pig and SKUNK: hold at this turn total.", "N")] = None,
    turn_total: Annotated[int | None, option("Pig and SKUNK: points already at risk.", "N")] = None,
    banked: Annotated[int | None, option("The points that a wipe would lose.", "N")] = None,
    mean: Annotated[bool, option("Play for a box's mean score.", None, "--mean")] = False,
    explain: Annotated[bool, option("Show the answer case by case.", None, "--explain")] = False,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """Exact odds for one turn.

    \b
    dicerules odds yahtzee large-straight --dice 54431
    dicerules odds hog --count 5 --at-least 20
    dicerules odds pig --hold-at 20
    dicerules odds face 6 --at-least 3 --count 5 --rolls 3
    dicerules odds alike --exactly 4 --count 8
    dicerules odds sum --count 3 --sides 8
    """
    from dicerules.errors import whole
    from dicerules.exact import parse_dice
    from dicerules.odds import alike_odds, box_odds, face_odds
    from dicerules.odds.questions import FaceOdds
    from dicerules.rules import RULE_SETS, ScorecardRules, load
    from dicerules.rules.library import OTHER_NAMES

    what = " ".join(words) if words else None
    if rolls is not None:
        refuse("--rolls, which says the same", rerolls=rerolls)
        rerolls = whole(rolls, "--rolls", 1, 1000) - 1
    if not subject.lower().endswith(".py"):
        subject = pick(subject, [*RULE_SETS, *OTHER_NAMES, *POOLS], "rule set or question")
    rules = (
        None
        if subject in POOLS
        else load(subject, [*(options or ()), *[f"sides={sides}"] * (sides is not None)])
    )
    tail: dict[str, Any] = {"at_least": at_least, "exactly": exactly}
    asked: dict[str, Any] = {"dice": dice, "keep": keep, "rerolls": rerolls}
    wanted = f"at least {at_least}" if exactly is None else f"exactly {exactly}"
    found: Odds | None = None
    if rules is None or isinstance(rules, ScorecardRules):
        refuse(subject, hold_at=hold_at, turn_total=turn_total, banked=banked)
    if what is not None and subject != "face" and not isinstance(rules, ScorecardRules):
        raise InputError(f"Nothing follows {subject} but options, as in --count 5 or --hold-at 20.")
    if isinstance(rules, ScorecardRules):
        refuse(f"{subject}, which has {rules.dice} dice", count=count)
        box = rules.box(what) if what else None
        if box and box.face and (at_least, exactly) != (None, None):
            refuse("a number of dice", mean=mean)
            at = box_odds(rules, box.name, **asked).position
            asked["rerolls"] = at.rerolls
            found = face_odds(box.face, count=at.count, sides=at.sides, **tail, **asked)
        else:
            refuse("this question: it counts dice, in an upper box or with `odds alike`", **tail)
            if box is None:
                refuse("the table of all boxes", explain=explain)
                answer = _every_box(rules, asked | {"points": mean})
            else:
                scored = box_odds(rules, box.name, points=mean, **asked)
                goal = f"Mean in {box.name}" if mean else f"Chance that {box.name} scores"
                answer = _roll_and_keep(scored, f"{goal}, with best play", not mean, explain)
                if mean:
                    answer.distribution("points", scored.distribution)
    elif rules is not None:
        refuse(f"{subject}, which takes --count or --hold-at", mean=mean, **asked)
        answer = _throwing(
            rules, count, hold_at, banked or 0, turn_total, at_least, exactly, explain
        )
    else:
        refuse(subject, mean=mean, set=options)
        sides = 6 if sides is None else sides
        shown = len(parse_dice(dice, whole(sides, "--sides", 2, 1000))) if dice else 5
        pool: dict[str, Any] = {"count": shown if count is None else count, "sides": sides}
        if slug(subject) in ("sum", "straight"):
            refuse(f"{subject}, which is about one roll", explain=explain, **asked)
            answer = _one_roll(subject, pool["count"], sides, at_least, exactly)
        else:
            asked["rerolls"] = (
                rerolls if rerolls is not None else 2 * (dice is not None or keep is not None)
            )
            if subject == "face":
                found = face_odds(
                    whole(what, "The face, as in `odds face 6`,", 1, sides), **pool, **tail, **asked
                )
            else:
                alike = alike_odds(**pool, **tail, **asked)
                answer = _roll_and_keep(
                    alike,
                    f"Chance that the largest set has {wanted} alike, with best play",
                    True,
                    explain,
                )
    if isinstance(found, FaceOdds):
        answer = _roll_and_keep(
            found,
            f"Chance of {wanted} showing {found.face}, keeping every {found.face}",
            True,
            explain,
        )
        if (
            exactly is not None
            and found.position.rerolls
            and found.position.count * found.position.rerolls <= 300
        ):
            answer.number(
                "best_value",
                "Playing for exactly that many, which may stop early",
                found.best_value,
            )
        answer.distribution("dice", found.distribution)
    answer.print(as_json)
