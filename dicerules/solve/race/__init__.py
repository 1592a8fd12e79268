"""Best play and stated strategies in Hog, Pig and their variants.

`spec/methods/race.md` gives the method. To read the code in its order:

1. `objective`: what a player is after.
2. `policy`, with `hog` and `pig`: a move for every position, and one step of looking ahead.
3. `ending`: the proof that the game ends, which makes every error bound finite.
4. `equations` and `evaluation`: a policy's values. `refinement` helps where totals can fall.
5. `improvement`: change moves until none is better.
6. `solver`: the questions that users ask.
"""
