"""The races that the sources describe. In each, a turn changes only the mover's own total."""

HOGS = ("hog", "hog-sudden-win", "busted-hog")
PIGS = ("pig", "two-dice-pig", "big-pig")
SOURCES_RACES = HOGS + PIGS
WITH_EQUAL_TURNS = ("hog", "busted-hog")
WITH_WIPES = ("busted-hog", "two-dice-pig")
