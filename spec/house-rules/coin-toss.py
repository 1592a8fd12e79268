"""A Pig player who tosses a coin to roll or hold."""

from dicerules.solve import Position


def strategy(position: Position) -> dict[str, int]:
    return {"roll": 1, "hold": 1}
