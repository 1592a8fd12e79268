"""Hog in which a player who ends a turn one or two points behind moves again."""

from dataclasses import replace

from dicerules.rules import HOG

RULES = replace(HOG, name="close-chase", again=lambda own, other: other - own in (1, 2))
