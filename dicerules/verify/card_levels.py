"""The levels of a game on a card: boxes, card and game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, islice
from typing import cast

from dicerules.diagnose.explanation import Explanation
from dicerules.diagnose.requests import REFUSED, UNSUPPORTED, Case, Given, request
from dicerules.diagnose.scorecard.box_faults import other_game
from dicerules.rules import RuleSet, ScorecardRules
from dicerules.verify.boxes import Boxes, single
from dicerules.verify.card_cases import CardCases, Play
from dicerules.verify.evidence import Evidence
from dicerules.verify.leftovers import leaves_state
from dicerules.verify.levels import LEAVES_STATE, NOT_OFFERED, Levels, listed
from dicerules.verify.live_cards import CardPlayer
from dicerules.verify.run import Run
from dicerules.verify.scorecard_cases import GameCases, on_a_card

ALSO_SEATED = 11
"""One in so many of the card level's games is played again at the game level."""


class CardLevels(Levels):
    def __init__(self, run: Run, rules: ScorecardRules) -> None:
        super().__init__(run, ("boxes", "card", "game"))
        self.rules = rules
        self.boxes = Boxes(run, rules)
        self.given: dict[str, Given] = {}
        """The wrong box scores of each level whose games were played."""
        self.any_roll = next(iter(rules.all_rolls))
        self.player: CardPlayer | None = None
        self.rolls_by_itself = False

    def _boxes_offered(self, verb: str) -> list[str]:
        players = self.counts[0] if verb == "take" else 1
        cases = {name: single(verb, name, self.any_roll, players) for name in self.rules.box_names}
        return [name for name, case in cases.items() if self.run.offers(*case)]

    def _make_do_with(self, names: list[str]) -> None:
        """Check the game that these boxes make up, and list the others as unchecked."""
        rules = self.rules
        missing = [name for name in rules.box_names if name not in names]
        if missing:
            noun = "boxes" if len(missing) > 1 else "box"
            self.run.gaps.append(f"the {noun} {listed(missing)}")
            yahtzee_box = rules.yahtzee_box if rules.yahtzee_box in names else None
            boxes = tuple(map(rules.box, names))
            self.rules = replace(rules, boxes=boxes, yahtzee_box=yahtzee_box)
            self.run.use(self.rules)
            self.boxes = Boxes(self.run, self.rules)

    def _check_boxes(self, verb: str, players: int = 1) -> Given:
        """Every level starts with the boxes, and the first that is offered tries every order."""
        coverage, rules = self.run.coverage, self.rules
        first = coverage["boxes"] == NOT_OFFERED
        scores, given = self.boxes.check(verb, first and verb != "take", players)
        if first:
            complete = scores == len(rules.boxes) * rules.sides**rules.dice
            coverage["boxes"] = f"{'exhaustive' if complete else 'sampled'}: {scores:,} scores"
        return given

    def _offered(self) -> dict[str, list[str]]:
        """The boxes that each level's own verb takes."""
        run, rules, cards = self.run, self.rules, CardCases(self.rules)
        first_roll = request("roll", (), self.any_roll)
        offered = {"score": self._boxes_offered("score"), "fill": [], "take": []}
        if run.offers(request("new")):
            # This comes first, since asking about the boxes would leave state of its own.
            self._card_leaves_state(cards)
            offered["fill"] = self._boxes_offered("fill")
            if not offered["fill"]:
                self.insist_on(*single("fill", rules.boxes[0].name, self.any_roll, 1))
        else:
            self.refuse_half_a_level(request("new"), request("fill"))
        if self.take_seats((1, 2, 3, 4)):
            start = request("start", (self.counts[0],))
            if not run.offers(start, first_roll) and run.offers(start, request("throw")):
                self.player = CardPlayer(run, self.counts)
                return offered
            self.insist_on(start, first_roll)
            self._game_leaves_state(cards)
            offered["take"] = self._boxes_offered("take")
            if not offered["take"]:
                self.insist_on(*single("take", rules.boxes[0].name, self.any_roll, self.counts[0]))
        return offered

    def check(self) -> None:
        offered = {verb: names for verb, names in self._offered().items() if names}
        everywhere = [
            n for n in self.rules.box_names if all(n in each for each in offered.values())
        ]
        if not everywhere:
            self.insist_on(*single("fill", offered["score"][0], self.any_roll, 1))
        self._make_do_with(everywhere)
        cards = CardCases(self.rules)
        if "score" in offered:
            self._check_boxes("score")
        if "fill" in offered:
            self._check_card(cards)
        if "take" in offered:
            self._check_game(cards)
        if self.player:
            self.run.coverage["game"] = self.player.play(self.run.by_the_rules)

    def _leaves_state(self, level: str, games: list[Case]) -> bool:
        coverage = self.run.coverage
        if coverage[level] != LEAVES_STATE and leaves_state(self.run, games):
            coverage[level] = LEAVES_STATE
        return coverage[level] == LEAVES_STATE

    def _card_leaves_state(self, cards: CardCases) -> bool:
        return self._leaves_state("card", list(map(on_a_card, cards.lasting())))

    def _game_leaves_state(self, cards: CardCases) -> bool:
        table = GameCases(cards, self.counts)
        seated = [table.seated(play, 1) for play in cards.lasting()]
        return self._leaves_state("game", [*islice(table.roll_limits(), 2), *seated])

    def _check_card(self, cards: CardCases) -> None:
        run = self.run
        if self._card_leaves_state(cards):
            return
        self.given["card"] = self._check_boxes("fill")
        games = run.play("card", map(on_a_card, cards.default()), self.given["card"])
        run.coverage["card"] = f"sampled: {games:,} games, built from the rules or drawn at random"

    def _check_game(self, cards: CardCases) -> None:
        run = self.run
        if self._game_leaves_state(cards):
            return
        self.given["game"] = self._check_boxes("take", self.counts[0])
        self.rolls_by_itself = self._rolls_by_itself()
        if self.rolls_by_itself:
            run.gaps.append("a box before the first roll, since the game seems to roll by itself")
        games = run.play("game", self._games(cards), self.given["game"])
        run.coverage["game"] = f"sampled: {self.games_text(games)}"

    def _rolls_by_itself(self) -> bool:
        """Such a game has dice from the start, which score in a box that every roll scores in."""
        rules = self.rules
        sure_boxes = [box for box in rules.boxes if rules.possible_points(box)[0] > 0]
        box = (sure_boxes or rules.boxes)[0]
        start = request("start", (self.counts[0],))
        *_, taken, totals = self.run.ask((start, request("take", box=box.name), request("totals")))
        return taken != REFUSED and (not sure_boxes or totals[0] in rules.possible_points(box))

    def _seated(self, cards: CardCases, plays: Iterable[Play]) -> Iterator[Case]:
        return map(GameCases(cards, self.counts).seated, plays, count())

    def _games(self, cards: CardCases) -> Iterator[Case]:
        table = GameCases(cards, self.counts)
        at_once = (
            request("start", (self.counts[0],)),
            request("take", box=cards.rules.boxes[0].name),
        )
        early = () if self.rolls_by_itself else (at_once, *table.before_the_first_roll())
        stride = ALSO_SEATED if "card" in self.given else 1
        seated = self._seated(cards, islice(cards.default(), 0, None, stride))
        return chain(table.default(), table.many_rolls(), early, seated, table.random_games())

    def check_under(self, variant: Explanation) -> None:
        cards = CardCases(cast("ScorecardRules", variant.rules))
        if "card" in self.given:
            self.run.play("card", map(on_a_card, cards.default()), self.given["card"], variant)
        if "game" in self.given:
            self.run.play("game", self._games(cards), self.given["game"], variant)
        if self.player:
            self.player.play(variant)

    def exhaust(self, explanation: Explanation) -> bool:
        level = next(iter(self.given), None)
        if level is None:
            return False
        cards = CardCases(cast("ScorecardRules", explanation.rules))
        plays = cards.exhaustive()
        cases = map(on_a_card, plays) if level == "card" else self._seated(cards, plays)
        games = self.run.sift(level, cases, self.given[level], explanation)
        self.run.coverage[level] = f"exhaustive in jokers and upper sections: {games:,} games"
        return True

    def replay(self, case: Case) -> None:
        verb = {"new": "fill", "start": "take"}.get(case[0].verb, "score")
        given: Given = {}
        if sum(bool(step.box) for step in case) > 1:
            # The boxes' own faults are needed to tell them from others, but were not asked about.
            aside = Run(self.rules, self.run.connection)
            if UNSUPPORTED not in aside.ask(case):
                used = tuple(dict.fromkeys(self.rules.box(step.box) for step in case if step.box))
                only_those = replace(self.rules, boxes=used, yahtzee_box=None)
                _, given = Boxes(aside, only_those).check(verb, False, *case[0].numbers)
        self.run.play("replayed", [case], given)

    def evidence(self) -> Iterator[Evidence]:
        return chain(self.boxes.evidence(), super().evidence())

    def fits(self, variant: RuleSet) -> bool:
        return self.boxes.all_fit(cast("ScorecardRules", variant))

    def other_game(self, seen: RuleSet) -> str:
        return other_game(self.rules, cast("ScorecardRules", seen))
