"""Pig at the keyboard. It stands for your own script, which needs no change."""

from random import randint

scores = [0, 0]
player = 0
while max(scores) < 100:
    turn_total = 0
    while input(f"Player {player + 1}, roll or hold? ").lower().startswith("r"):
        face = randint(1, 6)
        print("You rolled", face)
        if face == 1:
            turn_total = 0
            break
        turn_total += face
    scores[player] += turn_total
    print("Scores:", *scores)
    player = 1 - player
print("Player", scores.index(max(scores)) + 1, "wins!")
