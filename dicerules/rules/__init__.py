"""Every rule set as a pure, immutable state machine."""

from dicerules.rules.game import Game, Result
from dicerules.rules.ids import IllegalMove
from dicerules.rules.library import (
    BIG_PIG,
    BUSTED_HOG,
    CS61A_HOG,
    HOG,
    HOG_SUDDEN_WIN,
    KNIFFEL,
    PIG,
    RULE_SETS,
    SKUNK,
    TWO_DICE_PIG,
    YACHT,
    YACHT_DICE,
    YAHTZEE,
    YAHTZEE_FREE_JOKER,
    YAHTZEE_NO_JOKER,
    YATZY,
    RuleSet,
)
from dicerules.rules.loading import load, rule_ids
from dicerules.rules.moves import Fill, Hold, Keep, Landed, Move, Roll, Sit, Step, Throw
from dicerules.rules.notation import parse_card, parse_step, score
from dicerules.rules.race.rules import RaceGame, RaceRules
from dicerules.rules.scorecard.boxes import Box
from dicerules.rules.scorecard.card import Card
from dicerules.rules.scorecard.game import ScorecardGame
from dicerules.rules.scorecard.jokers import Joker, Offer, forced_joker, free_joker, no_joker
from dicerules.rules.scorecard.rules import ScorecardRules
from dicerules.rules.skunk.rules import SkunkGame, SkunkRules
from dicerules.rules.throws import Effect

__all__ = [
    "BIG_PIG",
    "BUSTED_HOG",
    "CS61A_HOG",
    "HOG",
    "HOG_SUDDEN_WIN",
    "KNIFFEL",
    "PIG",
    "RULE_SETS",
    "SKUNK",
    "TWO_DICE_PIG",
    "YACHT",
    "YACHT_DICE",
    "YAHTZEE",
    "YAHTZEE_FREE_JOKER",
    "YAHTZEE_NO_JOKER",
    "YATZY",
    "Box",
    "Card",
    "Effect",
    "Fill",
    "Game",
    "Hold",
    "IllegalMove",
    "Joker",
    "Keep",
    "Landed",
    "Move",
    "Offer",
    "RaceGame",
    "RaceRules",
    "Result",
    "Roll",
    "RuleSet",
    "ScorecardGame",
    "ScorecardRules",
    "Sit",
    "SkunkGame",
    "SkunkRules",
    "Step",
    "Throw",
    "forced_joker",
    "free_joker",
    "load",
    "no_joker",
    "parse_card",
    "parse_step",
    "rule_ids",
    "score",
]
