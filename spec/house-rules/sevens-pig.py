"""Pig with two dice in which a sum of 7 busts, and 1s are harmless."""

from dataclasses import replace

from dicerules.rules import PIG

RULES = replace(PIG, name="sevens-pig", dice=2, busts=lambda dice: sum(dice) == 7)
