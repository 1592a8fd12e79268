"""What was typed after `odds`."""

from dataclasses import asdict, dataclass

from dicerules.cli.parameters import refuse
from dicerules.cli.printout import Printout
from dicerules.errors import InputError, whole
from dicerules.exact import Distribution


@dataclass(frozen=True)
class Typed:
    """Each field but the first two is named as its option is."""

    subject: str
    word: str | None
    dice: str | None
    keep: str | None
    rerolls: int | None
    rolls: int | None
    count: int | None
    sides: int | None
    at_least: int | None
    exactly: int | None
    hold_at: int | None
    turn_total: int | None
    banked: int | None
    scores: str | None
    mean: bool
    explain: bool
    set: list[str] | None

    def allow_only(self, question: str, *allowed: str) -> None:
        """Refuse every other option that was typed, by its own name."""
        given = asdict(self)
        if given.pop("word") is not None and "word" not in allowed:
            raise InputError(f"Nothing follows {self.subject} but options, as in --count 5.")
        del given["subject"]
        refuse(question, **{name: value for name, value in given.items() if name not in allowed})
        if self.at_least is not None and self.exactly is not None:
            raise InputError("Give either --at-least or --exactly, not both.")

    def rerolls_left(self, most_rolls: int, usual: int) -> int:
        """From `--rolls` or `--rerolls`, whichever was typed."""
        if self.rolls is not None:
            refuse("--rolls, which says the same", rerolls=self.rerolls)
            return whole(self.rolls, "--rolls", 1, most_rolls) - 1
        return (
            usual if self.rerolls is None else whole(self.rerolls, "--rerolls", 0, most_rolls - 1)
        )

    @property
    def bound(self) -> int | None:
        """The K of `--at-least` or `--exactly`."""
        return self.exactly if self.at_least is None else self.at_least

    @property
    def bound_option(self) -> str:
        return "--exactly" if self.at_least is None else "--at-least"

    @property
    def wanted(self) -> str:
        return f"exactly {self.exactly}" if self.at_least is None else f"at least {self.at_least}"

    def counts(self, outcome: int) -> bool:
        return outcome == self.exactly if self.at_least is None else outcome >= self.at_least

    def add_chance(self, printout: Printout, key: str, outcomes: Distribution[int]) -> None:
        if self.bound is not None:
            printout.number(key, f"Chance of {self.wanted}", outcomes.chance(self.counts))
