"""Find which levels an adapter offers, and check each."""

from collections.abc import Iterable
from itertools import chain, count, islice

from dicerules import progress
from dicerules.rules import RaceRules, ScorecardRules, SkunkRules
from dicerules.verify import fairness
from dicerules.verify.blame import Blame
from dicerules.verify.boxes import check_boxes, single
from dicerules.verify.card_cases import CardCases, Play
from dicerules.verify.connection import AdapterFailed
from dicerules.verify.judging import Mismatch
from dicerules.verify.leftovers import first_finished, leaves_state
from dicerules.verify.protocol import (
    LOOKS,
    OK,
    REFUSED,
    UNSUPPORTED,
    parse_answer,
    request,
)
from dicerules.verify.run import Run
from dicerules.verify.sampled import hypothesis_games
from dicerules.verify.scorecard_cases import GameCases, on_a_card, without_rerolls
from dicerules.verify.tally import Evidence
from dicerules.verify.throw_cases import RaceCases, Script, ThrowCases, skunk_games

NOT_OFFERED = "not checked: the adapter does not offer it"
LEAVES_STATE = "not checked: each game depends on the one before"


def _looks(run: Run) -> list[str]:
    return [look for look in LOOKS if look != "player" or not isinstance(run.rules, SkunkRules)]


def player_counts(run: Run) -> list[int]:
    """The numbers of players that the adapter can seat, and what it can say about a game."""
    starts = [request("start", (players,)) for players in (1, 2, 3, 4)]
    answers = zip(starts, map(parse_answer, run.ask(starts)), strict=True)
    counts = [start.numbers[0] for start, answer in answers if answer == OK]
    if not counts:
        if parse_answer(line := run.ask(starts[1:2])[0]) != UNSUPPORTED:
            run.fail((starts[1],), line, 0)
        return []
    start = request("start", (counts[0],))
    run.looks = [request(look) for look in _looks(run) if run.offers(start, request(look))]
    if request("totals") not in run.looks:
        raise AdapterFailed("The game level needs `totals`.", [], "totals", UNSUPPORTED)
    return counts


def _game_coverage(run: Run, games: int, counts: list[int]) -> str:
    unasked = [look for look in _looks(run) if request(look) not in run.looks]
    without = f"; without {' and '.join(unasked)}" if unasked else ""
    return f"sampled: {games:,} games of {', '.join(map(str, counts))} players{without}"


def _boxes(run: Run, rules: ScorecardRules, verb: str, players: int = 1) -> None:
    """Every level starts with the boxes, and the first that is offered tries every order."""
    first = run.coverage["boxes"] == NOT_OFFERED
    scores = check_boxes(run, rules, verb, first and verb != "take", players)
    if first:
        complete = scores == len(rules.boxes) * rules.sides**rules.dice
        run.coverage["boxes"] = f"{'exhaustive' if complete else 'sampled'}: {scores:,} scores"


def _offers_boxes(run: Run, rules: ScorecardRules, verb: str) -> bool:
    return run.offers(*single(verb, rules.boxes[0].name, next(iter(rules.all_rolls)), 1))


def _card(run: Run, cards: CardCases, further: Iterable[Play], how: str) -> None:
    rules = cards.rules
    if run.offers(request("new")) and leaves_state(run, list(map(on_a_card, cards.lasting()))):
        run.coverage["card"] = LEAVES_STATE
    elif _offers_boxes(run, rules, "fill"):
        _boxes(run, rules, "fill")
        drawn = map(without_rerolls, hypothesis_games(rules, 1, 25))
        games = run.play("card", map(on_a_card, chain(cards.default(), drawn, further)))
        run.coverage["card"] = f"{how}: {games:,} games, built from the rules or drawn at random"


def _table(run: Run, cards: CardCases, further: Iterable[Play], counts: list[int]) -> None:
    rules, table = cards.rules, GameCases(cards, counts)
    lasting = [*islice(table.roll_limits(), 2), *(table.seated(p, 1) for p in cards.lasting())]
    if leaves_state(run, lasting):
        run.coverage["game"] = LEAVES_STATE
        return
    _boxes(run, rules, "take", counts[0])
    # A game that rolls by itself has dice from the start, so it cannot be caught out here.
    too_soon = run.ask([request("start", (counts[0],)), request("take", box=rules.boxes[0].name)])
    early = table.before_the_first_roll() if parse_answer(too_soon[1]) == REFUSED else ()
    stride = 1 if run.coverage["card"].startswith("not") else 11
    seated = map(table.seated, chain(islice(cards.default(), 0, None, stride), further), count())
    drawn = hypothesis_games(rules, counts[len(counts) > 1], 10)
    games = run.play("game", chain(table.default(), early, seated, drawn))
    run.coverage["game"] = _game_coverage(run, games, counts)


def _scorecard(run: Run, rules: ScorecardRules, exhaustive: bool) -> None:
    cards = CardCases(rules)
    further = cards.exhaustive() if exhaustive else iter(())
    run.coverage = dict.fromkeys(("boxes", "card", "game", "dice"), NOT_OFFERED)
    if _offers_boxes(run, rules, "score"):
        _boxes(run, rules, "score")
    _card(
        run, cards, further, "exhaustive in jokers and upper sections" if exhaustive else "sampled"
    )
    if counts := player_counts(run):
        _table(run, cards, further, counts)


def _throwing(run: Run, rules: RaceRules | SkunkRules) -> None:
    cases = ThrowCases(rules)
    run.coverage = dict.fromkeys(("throw", "turn", "game", "dice"), NOT_OFFERED)
    if run.offers(*next(cases.scores())):
        throws = run.play("throw", cases.scores())
        run.coverage["throw"] = (
            f"{'exhaustive' if cases.complete else 'sampled'}: {throws:,} throws"
        )
    if run.offers(*next(cases.turns())):
        run.coverage["turn"] = f"sampled: {run.play('turn', cases.turns()):,} turns"
    if counts := player_counts(run):
        players = counts[len(counts) > 1]
        if isinstance(rules, RaceRules):
            race = RaceCases(cases, rules, counts)
            built = race.default()
            lasting = [Script(cases, players).probe(), *first_finished(rules, race.endings())]
        else:
            built = skunk_games(cases, counts)
            lasting = first_finished(rules, skunk_games(cases, [players]))
        if leaves_state(run, lasting):
            run.coverage["game"] = LEAVES_STATE
            return
        drawn = hypothesis_games(rules, players, 20)
        run.coverage["game"] = _game_coverage(run, run.play("game", chain(built, drawn)), counts)


def check_dice(run: Run) -> None:
    asked = request("dice", (fairness.PER_REQUEST,))
    if not run.offers(asked):
        return
    faces: list[int | str] = []
    for _ in progress.track(range(fairness.THROWS // fairness.PER_REQUEST // 100), "Rolling dice"):
        for line in run.ask([asked] * 100):
            answer = parse_answer.__wrapped__(line)
            if isinstance(answer, str) or len(answer) != fairness.PER_REQUEST:
                return run.fail((asked,), line, 0)
            faces += answer
    run.coverage["dice"] = f"sampled: {len(faces):,} throws; under 1 false alarm in 1,000,000 runs"
    if unfair := fairness.unfairness(faces, run.rules.sides):
        blame = Blame("dice.fair")
        run.tally.setdefault(blame, Evidence()).add((asked,), Mismatch(blame, 0, *unfair))
    return None


def check_levels(run: Run, exhaustive: bool) -> None:
    if isinstance(run.rules, ScorecardRules):
        _scorecard(run, run.rules, exhaustive)
    else:
        _throwing(run, run.rules)
    check_dice(run)
    if set(run.coverage.values()) == {NOT_OFFERED} and not run.failure:
        raise AdapterFailed(
            "It offers no level at all, so nothing was checked.", [], "", UNSUPPORTED
        )
