"""Check one file against one rule set."""

from pathlib import Path

from dicerules.check.race import check_race
from dicerules.check.reading import Certificate
from dicerules.check.scorecard import check_scorecard
from dicerules.check.skunk import check_skunk
from dicerules.check.verdict import Checked, Rejected
from dicerules.errors import InputError, brief, whole
from dicerules.exact import Enclosure, ratio
from dicerules.rules import RaceRules, RuleSet, ScorecardRules, SkunkRules, load


def check(rules: RuleSet | str | Path, path: str | Path, sample: int | None = None) -> Checked:
    """Accept a certificate, or raise `Rejected`; `InputError` if the file is not one.

    With `sample`, the equation and the successors are checked only at the start and at about
    that many other states. That finds accidents quickly, and proves nothing.
    """
    rules = load(rules)
    sample = None if sample is None else whole(sample, "The sample", 0, 10**12)
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        certificate = Certificate(file, sample)
        name, game = certificate.text("rules"), certificate.text("game")
        if game not in ("scorecard", "race", "solitaire", "skunk"):
            raise certificate.malformed("game must be scorecard, race, solitaire or skunk")
        above, below = certificate.row(certificate.header.get("value"), 2, "value")
        above, below = certificate.long(above, "value"), certificate.long(below, "value", least=1)
        if name != rules.name:
            raise Rejected(f"Wrong rule set: the file is for {brief(name)}, not {rules.name!r}.")
        match rules, game:
            case ScorecardRules() as cards, "scorecard":
                found = check_scorecard(cards, certificate)
            case RaceRules() as race, "race" | "solitaire":
                found = check_race(race, certificate, players=2 if game == "race" else 1)
            case SkunkRules() as skunk, "skunk":
                found = check_skunk(skunk, certificate)
            case _:
                raise Rejected(f"Wrong rule set: {rules.name} is not a {game} game.")
    if above * found.denominator != found.numerator * below:
        raise Rejected("Wrong header value: it is not the value listed for the start.")
    lower = ratio(found.numerator - found.error, found.denominator)
    upper = ratio(found.numerator + found.error, found.denominator)
    return Checked(
        game=game,
        value=Enclosure(lower, upper) if found.error else lower,
        evidence="enclosed" if found.error else "certified",
        states=certificate.states,
        checked=found.checked,
        sha256=certificate.digest.hexdigest(),
        turns_bound=found.turns_bound,
        stated=found.stated,
        start=certificate.text("start") if game == "scorecard" else "",
    )
