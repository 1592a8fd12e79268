"""`rules` and `score`."""

from textwrap import fill
from typing import Annotated

from dicerules.cli.output import say, say_json, table
from dicerules.cli.parameters import Card, Json, Rules, Set, argument, one_card, option, refuse


def _one_rule(rule_id: str, as_json: bool) -> None:
    from dicerules import catalog

    rule = catalog.rule(rule_id)
    if as_json:
        return say_json(rule)
    rulings = [f"\n{fill(f'Ruling: {ruling}', 92)}" for ruling in rule.rulings]
    examples = [(each.rules, each.start, each.play, each.result) for each in rule.examples]
    heading = "rules", "start", "play", "result"
    return say(
        f"{rule.id}: {rule.title}\n", fill(rule.text, 92), *rulings, "", table([heading, *examples])
    )


def rules(
    name: Annotated[str | None, argument("A rule set or a rule's ID.", "[RULES | RULE-ID]")] = None,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """List the rule sets, print one, or print one rule with its examples."""
    from dicerules import catalog
    from dicerules.rules import RULE_SETS, load, rule_ids
    from dicerules.rules.options import options_of

    if name is None:
        refuse("the list of rule sets", set=options)
        return say_json({"rule_sets": list(RULE_SETS)}) if as_json else say(*RULE_SETS)
    if "." in name and not name.lower().endswith(".py"):
        refuse("a single rule", set=options)
        return _one_rule(name, as_json)
    loaded = load(name, options or ())
    in_force = list(map(catalog.rule, rule_ids(loaded)))
    settings = options_of(loaded)
    boxes = list(getattr(loaded, "box_names", ()))
    if as_json:
        current = {name: setting.current(loaded) for name, setting in settings.items()}
        return say_json(
            {"name": loaded.name, "boxes": boxes, "options": current, "rules": in_force}
        )
    indented = {"initial_indent": "  ", "subsequent_indent": "  "}
    say(loaded.name, "", *(f"{rule.id}\n{fill(rule.text, 92, **indented)}" for rule in in_force))  # type: ignore[arg-type]
    say(*([f"\nBoxes: {' '.join(boxes)}"] if boxes else []), "\nOptions, as they are now set:")
    rows = [(f"{n}={s.current(loaded)}", ", ".join(s.choices or ())) for n, s in settings.items()]
    return say(table(rows))


def score(
    rules: Rules,
    dice: Annotated[str, option("The dice, as in 33311.", "DICE", "--dice")],
    card: Card = None,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """Score a roll in every box that it may take."""
    from dicerules.exact import parse_dice
    from dicerules.rules import load, parse_card, score

    loaded = load(rules, options or ())
    parsed = parse_card(loaded, one_card(card))
    boxes = score(loaded, dice, parsed)
    roll = parse_dice(dice, parsed.rules.sides)
    bonus = parsed.rules.extra_yahtzee_bonus(parsed.yahtzee_scored, roll)
    offer = parsed.offer(roll)
    if as_json:
        return say_json({"boxes": boxes, "yahtzee_bonus": bonus, "rule": offer.rule})
    say(table(boxes.items(), indent=""))
    if parsed.rules.is_joker(parsed.open_boxes, parsed.yahtzee_scored, roll):
        say(f"\nSee {offer.rule}." + f" These dice also earn a bonus of {bonus}." * (bonus > 0))
    return None
