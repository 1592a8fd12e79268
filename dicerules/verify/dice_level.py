"""The dice level: are the adapter's own dice fair?"""

from dicerules import progress
from dicerules.diagnose.requests import Case, request
from dicerules.verify import fairness
from dicerules.verify.evidence import Evidence, Witness
from dicerules.verify.levels import failure_at
from dicerules.verify.protocol import line_of, parse_answer
from dicerules.verify.run import Run

FAIR = "dice.fair"
REQUESTS_PER_BATCH = 100


def check_dice(run: Run) -> None:
    asked = request("dice", (fairness.PER_REQUEST,))
    if not run.offers(asked):
        return
    faces: list[int | str] = []
    batches = fairness.THROWS // fairness.PER_REQUEST // REQUESTS_PER_BATCH
    for _ in progress.track(range(batches), "Rolling dice"):
        run.requests += REQUESTS_PER_BATCH
        for line in run.connection.send([line_of(asked)] * REQUESTS_PER_BATCH)():
            # No line comes twice, so none is worth remembering.
            answer = parse_answer.__wrapped__(line)
            if isinstance(answer, str) or len(answer) != fairness.PER_REQUEST:
                raise failure_at((asked,), line)
            faces += answer
    run.coverage["dice"] = f"sampled: {len(faces):,} throws; under 1 false alarm in 1,000,000 runs"
    if unfair := fairness.unfairness(faces, run.rules.sides):
        example = Witness((asked,), unfair.expected, unfair.got, {})
        run.evidence.append(Evidence(FAIR, unfair.name, unfair.says, 1, example))


def check_ranges(run: Run, game: Case) -> None:
    """A scripted die always lands well, so ask from how many numbers the code would have drawn."""
    case = (*game, request("ranges"))
    ranges = run.ask(case)[-1]
    if isinstance(ranges, str) or not ranges:
        return
    if any(evidence.rule == FAIR for evidence in run.evidence):
        return
    wrong = f"a die drawn from {run.rules.sides} numbers", f"one drawn from {ranges[0]}"
    says = "A die is drawn from too many or too few numbers, as by randint(1, 7)."
    run.evidence.append(Evidence(FAIR, f"range-of-{ranges[0]}", says, 1, Witness(case, *wrong, {})))
