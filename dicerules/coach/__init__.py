"""Review recorded games, and practise against best play."""

from dicerules.coach.practice import Practice
from dicerules.coach.review import Review, review

__all__ = ["Practice", "Review", "review"]
