"""Stands for your own hog.py. It borrows the rules from dicerules, so it is no solution."""

from collections.abc import Callable

from dicerules.rules import CS61A_HOG, Effect

Die = Callable[[], int]
Strategy = Callable[[int, int], int]


def roll_dice(num_rolls: int, dice: Die) -> int:
    effect = CS61A_HOG.effect(tuple(sorted(dice() for _ in range(num_rolls))))
    return CS61A_HOG.total_after(0, 0, effect)


def sus_update(num_rolls: int, player_score: int, opponent_score: int, dice: Die) -> int:
    assert 0 <= num_rolls <= 10
    if num_rolls == 0:
        effect = CS61A_HOG.no_dice_effect(player_score, opponent_score)
    else:
        effect = Effect("score", roll_dice(num_rolls, dice))
    return CS61A_HOG.adjusted((player_score + effect.points, opponent_score), 0)[0]


def play(
    strategy0: Strategy,
    strategy1: Strategy,
    update: Callable[[int, int, int, Die], int],
    *,
    dice: Die,
) -> tuple[int, ...]:
    scores, who = [0, 0], 0
    while not CS61A_HOG.ends(tuple(scores), who):
        own, other = scores[who], scores[1 - who]
        scores[who] = update((strategy0, strategy1)[who](own, other), own, other, dice)
        who = 1 - who
    return tuple(scores)
