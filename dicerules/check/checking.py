"""Check one file against one rule set."""

from pathlib import Path
from typing import BinaryIO

from dicerules.check.race import check_race, check_solitaire
from dicerules.check.reading import Certificate
from dicerules.check.scorecard import check_scorecard
from dicerules.check.skunk import check_skunk
from dicerules.check.verdict import Assurance, Checked, Rejected, StartValue
from dicerules.errors import InputError, brief, whole
from dicerules.exact import Enclosure, ratio
from dicerules.rules import RaceRules, RuleSet, ScorecardRules, SkunkRules, load

MILLION = 1_000_000


def check(rules: RuleSet | str | Path, path: str | Path, sample: int | None = None) -> Checked:
    """Accept a certificate, or raise `Rejected`; `InputError` if the file is not one.

    With `sample`, the equation is checked only at the start and at about that many other
    states. That finds accidents quickly, and proves nothing.
    """
    rules = load(rules)
    if sample is not None:
        sample = whole(sample, "The sample", 0, 10**12)
    with _open(path) as file:
        certificate = Certificate(file, sample)
        name = certificate.text("rules")
        game = _read_game(certificate)
        claimed_numerator, claimed_denominator = _read_claim(certificate)
        if name != rules.name:
            raise Rejected(f"Wrong rule set: the file is for {brief(name)}, not {rules.name!r}.")
        match rules, game:
            case ScorecardRules() as scorecard, "scorecard":
                start = check_scorecard(scorecard, certificate)
            case RaceRules() as race, "race":
                start = check_race(race, certificate)
            case RaceRules() as race, "solitaire":
                start = check_solitaire(race, certificate)
            case SkunkRules() as skunk, "skunk":
                start = check_skunk(skunk, certificate)
            case _:
                raise Rejected(f"Wrong rule set: {rules.name} is not a {game} game.")
    _confirm_claim(claimed_numerator, claimed_denominator, start)
    lower = ratio(start.numerator - start.error, start.denominator)
    upper = ratio(start.numerator + start.error, start.denominator)
    return Checked(
        game=game,
        value=Enclosure(lower, upper) if start.error else lower,
        evidence=_assurance(start, certificate),
        states=certificate.states,
        checked=start.states_checked,
        sha256=certificate.digest.hexdigest(),
        turns_bound=start.turns_bound,
        stated=start.stated_seats,
        start=start.card,
    )


def _open(path: str | Path) -> BinaryIO:
    try:
        return Path(path).open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _read_game(certificate: Certificate) -> str:
    game = certificate.text("game")
    if game not in ("scorecard", "race", "solitaire", "skunk"):
        raise certificate.malformed("game must be scorecard, race, solitaire or skunk")
    return game


def _read_claim(certificate: Certificate) -> tuple[int, int]:
    numerator, denominator = certificate.row(certificate.header.get("value"), 2, "value")
    return certificate.long(numerator, "value"), certificate.long(denominator, "value", least=1)


def _confirm_claim(numerator: int, denominator: int, start: StartValue) -> None:
    """The header must give the start's listed value, and the true one must be close to that."""
    if numerator * start.denominator != start.numerator * denominator:
        raise Rejected("Wrong header value: it is not the value listed for the start.")
    if start.error * MILLION > start.denominator:
        raise Rejected(
            "Loose bounds: the tolerance is too large to confirm the header's value "
            "to within one millionth."
        )


def _assurance(start: StartValue, certificate: Certificate) -> Assurance:
    if start.states_checked < certificate.states:
        return "sampled"
    return "enclosed" if start.error else "certified"
