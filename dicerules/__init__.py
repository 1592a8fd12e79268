"""The executable rules of Yahtzee, Hog and Pig, with exact odds and best play."""

from dicerules.errors import InputError

__all__ = ["InputError"]
